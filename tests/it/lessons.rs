//! Every step of the built-in course on both renderers, and the finished effects against their
//! formulas, worked out here in f64.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2, Vec3};
use shadebook::compare::{Comparison, TOLERANCE};
use shadebook::compiler::{NoIncludes, Program, Source, Switches, compile};
use shadebook::course::{Course, ScenePatch, Step};
use shadebook::cpu;
use shadebook::gpu::Gpu;
use shadebook::scene::{Camera, Picture, Scene, Slot, Texture, Value, View};

const ODD_AND_EVEN: [UVec2; 2] = [UVec2::new(97, 61), UVec2::new(128, 96)];

fn program(source: &Source, scene: &Scene) -> Arc<Program> {
    Arc::new(compile(source, &NoIncludes, &scene.switches()).unwrap_or_else(|report| panic!("{report}")))
}

fn scene(step: &Step, size: UVec2, patch: &str) -> Scene {
    let mut scene = step.spec.scene(size);
    patch.parse::<ScenePatch>().unwrap().apply(&mut scene);
    scene
}

type Renderer<'a> = &'a mut dyn FnMut(&Arc<Program>, &Scene) -> Picture;

/// A picture that is a formula: smooth and repeating, so that filtering leaves its values alone,
/// yet steep enough that a lookup which is 0.005 out is caught.
#[derive(Clone, Copy)]
struct Waves(f64);

impl Waves {
    fn at(self, uv: DVec2) -> DVec3 {
        let phases = DVec3::new(uv.x + self.0, uv.y + 2.0 * self.0, uv.x - uv.y);
        phases.map(|phase| 0.5 + 0.45 * (TAU * phase).sin())
    }

    /// Smaller than the frames, so that lookups stay out of the mip chain, which the formula ignores.
    fn slot(self) -> Value {
        const SIDE: u32 = 64;
        let texel = |x, y| {
            let uv = (UVec2::new(x, SIDE - 1 - y).as_dvec2() + 0.5) / f64::from(SIDE);
            self.at(uv).extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8).into()
        };
        Slot::new(Texture::new(&Picture::from_fn(SIDE, SIDE, texel))).into()
    }
}

const FIRST: Waves = Waves(0.1);
const SECOND: Waves = Waves(0.45);

/// Compares a lesson's finished effect with `formula`, which gives a pixel's colour from its uv.
fn holds(render: Renderer, lesson: &str, patch: &str, formula: impl Fn(DVec2, &Scene) -> DVec3) {
    let course = Course::built_in();
    let step = course.find(lesson).unwrap();
    // Casting rays at a mesh is slow, and a flat frame has to be larger than its picture.
    let is_flat = scene(step, UVec2::ONE, patch).camera == Camera::Flat;
    for size in ODD_AND_EVEN.map(|size| if is_flat { size * 3 } else { size }) {
        let mut scene = scene(step, size, patch);
        scene.events.clear();
        scene.view = View::Shaded;
        let slots = [("_MainTex", FIRST), ("_TextureA", FIRST), ("_TextureB", SECOND)];
        scene.values.extend(slots.map(|(name, waves)| (name.into(), waves.slot())));

        let expected = Picture::from_fn(size.x, size.y, |x, y| {
            let uv = (UVec2::new(x, size.y - 1 - y).as_dvec2() + 0.5) / size.as_dvec2();
            formula(uv, &scene).extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8).into()
        });
        let found = Comparison::of(&render(&program(&step.shader, &scene), &scene), &expected);
        assert!(found.within_tolerance >= 0.999, "lesson {lesson} at {size} with {patch}: {found:?}");
    }
}

fn rotation(render: Renderer) {
    let cases = [
        ("time=0", 0.0, 4.0 / 3.0),
        ("time=1.3", 1.3, 4.0 / 3.0),
        ("time=2&_Theta=-0.4&_Spin=0&_Aspect=1", -0.4, 1.0),
        ("time=4&_Theta=0.5&_Spin=0.5&_Aspect=0.7", 2.5, 0.7),
    ];
    for (patch, angle, aspect) in cases {
        holds(render, "27", patch, |uv, _| {
            let unit = DVec2::new(1.0, aspect);
            let uv = DVec2::from_angle(angle).rotate((uv - 0.5) / unit) * unit + 0.5;
            if uv.min_element() < 0.0 || uv.max_element() > 1.0 { DVec3::ZERO } else { FIRST.at(uv) }
        });
    }
}

/// Where a pixel reads when the water is `calm`, from 0 to 1.
fn rippled(uv: DVec2, time: f64, calm: f64) -> DVec2 {
    let from_centre = 2.0 * uv - 1.0;
    uv + from_centre.normalize_or_zero() * 0.03 * (12.0 * from_centre.length() - 4.0 * time).cos() * (1.0 - calm)
}

fn ripple(render: Renderer) {
    let cases = [("time=0", 6.0), ("time=1.5", 6.0), ("time=10.4", 6.0), ("time=7.3&_Duration=2.5", 2.5)];
    for (patch, duration) in cases {
        holds(render, "28", patch, |uv, scene| {
            let time = f64::from(scene.time);
            FIRST.at(rippled(uv, time, ((TAU * time / duration).sin() + 1.0) / 2.0))
        });
    }
    holds(render, "28", "time=2&_Duration=0", |uv, _| FIRST.at(rippled(uv, 2.0, 0.5)));
}

fn wipe(render: Renderer) {
    let cases = [
        ("time=0", 0.0, 0.0),
        ("time=1.5", 1.5, 0.25),
        ("time=9", 9.0, 1.0),
        ("time=3&_StartTime=3", 0.0, 0.0),
        ("time=4&_StartTime=3&_Duration=2.5", 1.0, 0.4),
        ("time=3&_StartTime=3&_Duration=0", 0.0, 1.0),
    ];
    for (patch, time, delta) in cases {
        holds(render, "29", patch, |uv, _| {
            let across = ((2.0 * uv - 1.0).length() - 1.4 * delta) / (1.1 * delta);
            let x = if across > 0.0 { f64::min(across, 1.0) } else { 0.0 };
            let uv = rippled(uv, time, delta);
            SECOND.at(uv).lerp(FIRST.at(uv), x * x * (3.0 - 2.0 * x))
        });
    }
}

/// The morphed box's triangles in the world, each corner with its blended normal.
fn morphed_box(time: f64, radius: f64) -> Vec<[(DVec3, DVec3); 3]> {
    let delta = (time.sin() + 1.0) / 2.0;
    let mesh = shadebook::scene::Shape::Box.mesh();
    let corner = |index: u32| {
        let vertex = mesh.vertices()[index as usize];
        let (on_box, flat) = (vertex.position.truncate().as_dvec3() * 100.0, vertex.normal.truncate().as_dvec3());
        (on_box.lerp(on_box.normalize() * radius, delta), flat.lerp(on_box.normalize(), delta).normalize())
    };
    mesh.triangles().iter().map(|triangle| triangle.map(corner)).collect()
}

/// Casts a ray where the renderers rasterise, and blends `shade` of the normals where it first hits.
fn cast(triangles: &[[(DVec3, DVec3); 3]], uv: DVec2, scene: &Scene, shade: impl Fn(DVec3) -> DVec3) -> DVec3 {
    let eye = scene.camera.position().as_dvec3();
    let forward = -eye.normalize();
    let right = DVec3::Y.cross(forward).normalize();
    let shape = DVec2::new(f64::from(scene.size.x) / f64::from(scene.size.y), 1.0);
    let slope = (2.0 * uv - 1.0) * shape * 30_f64.to_radians().tan();
    let ray = forward + right * slope.x + forward.cross(right) * slope.y;

    let hits = triangles.iter().filter_map(|triangle| {
        let [a, b, c] = triangle.map(|(position, _)| position - eye);
        let volumes = DVec3::new(ray.dot(b.cross(c)), ray.dot(c.cross(a)), ray.dot(a.cross(b)));
        (volumes.max_element() <= 0.0).then(|| {
            let weights = volumes / volumes.element_sum();
            let blend = |[a, b, c]: [DVec3; 3]| a * weights.x + b * weights.y + c * weights.z;
            (blend([a, b, c]).length(), blend(triangle.map(|(_, normal)| shade(normal))))
        })
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(scene.background.as_dvec3(), |(_, color)| color)
}

fn morph(render: Renderer) {
    for (patch, time, radius) in [("time=0", 0.0, 1.0), ("time=1.5", 1.5, 1.0), ("time=3.6&_Radius=1.9", 3.6, 1.9)] {
        let triangles = morphed_box(time, radius);
        holds(render, "30", patch, |uv, scene| cast(&triangles, uv, scene, |_| DVec3::ONE));
    }
}

fn lambert(render: Renderer) {
    let sun = DVec3::new(0.321, 0.766, -0.557);
    let cases = [
        ("time=0", 0.0, 1.0, sun),
        ("time=4.7", 4.7, 1.0, sun),
        ("time=2&_Radius=1.5&light=[-2,1,-1]&camera=[-1,-2,-3]", 2.0, 1.5, DVec3::new(-2.0, 1.0, -1.0)),
    ];
    for (patch, time, radius, light) in cases {
        let triangles = morphed_box(time, radius);
        let shade = |normal: DVec3| DVec3::new(255.0, 244.0, 214.0) / 255.0 * normal.dot(light.normalize()).max(0.0);
        holds(render, "31", patch, |uv, scene| cast(&triangles, uv, scene, shade));
    }
}

macro_rules! on_both_renderers {
    ($($effect:ident),*) => {$(
        mod $effect {
            use super::*;

            #[test]
            fn follows_its_formula_on_the_cpu() {
                $effect(&mut |program, scene| cpu::render(program, scene).unwrap());
            }

            #[test]
            #[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
            fn follows_its_formula_on_the_gpu() {
                let mut gpu = Gpu::headless().unwrap();
                $effect(&mut |program, scene| gpu.render(program, scene).unwrap());
            }
        }
    )*};
}
on_both_renderers!(rotation, ripple, wipe, morph, lambert);

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn the_renderers_agree_on_every_step_even_with_a_sharp_picture_in_a_small_pane() {
    let sharp = Texture::new(&Picture::from_fn(1024, 1024, |x, y| {
        let on = |is_on: bool| u8::from(is_on) * u8::MAX;
        [on(x % 16 < 2 || y % 16 < 2), on((x / 3 + y / 3) % 2 == 0), on((x / 64 + y / 32) % 2 == 0), u8::MAX].into()
    }));
    let mut gpu = Gpu::headless().unwrap();
    for step in Course::built_in().steps() {
        let mut sharpened = scene(step, UVec2::new(351, 263), "time=2.3");
        sharpened.events.clear();
        for value in sharpened.values.iter_mut().filter(|(name, _)| name.contains("Tex")).map(|(_, value)| value) {
            *value = Slot::new(sharp.clone()).into();
        }
        let program = program(&step.shader, &sharpened);
        for scene in
            [scene(step, UVec2::new(201, 151), "time=0"), scene(step, UVec2::new(240, 180), "time=4.4"), sharpened]
        {
            let found = Comparison::of(&gpu.render(&program, &scene).unwrap(), &cpu::render(&program, &scene).unwrap());
            assert!(found.within_tolerance >= 0.999, "step {} at {}: {found:?}", step.number, scene.size);
        }
    }
}

#[test]
fn a_traced_pixel_has_the_frames_colour_on_every_step() {
    let mut random = fastrand::Rng::with_seed(27);
    for step in Course::built_in().steps() {
        let scene = scene(step, ODD_AND_EVEN[0], "time=1.7");
        let program = program(&step.shader, &scene);
        let frame = cpu::render(&program, &scene).unwrap();
        let scattered = (0..6).map(|_| UVec2::new(random.u32(..scene.size.x), random.u32(..scene.size.y)));
        for pixel in scattered.chain([UVec2::ZERO, scene.size / 2, scene.size - 1]) {
            let trace = cpu::trace(&program, &scene, pixel).unwrap();
            assert_eq!(trace.color, frame[pixel.into()].0, "step {} at {pixel}", step.number);
        }
    }
}

#[test]
fn no_step_makes_a_nan_at_its_centre_pixel_or_with_a_duration_of_zero() {
    for step in Course::built_in().steps() {
        for patch in ["time=0", "time=2.2", "time=0&_Duration=0"] {
            let scene = scene(step, UVec2::new(33, 25), patch);
            let hazards = cpu::hazards(&program(&step.shader, &scene), &scene, &false.into()).unwrap();
            assert_eq!(hazards.iter().flatten().next(), None, "step {} with {patch}", step.number);
        }
    }
}

#[test]
fn the_lava_ball_is_hot_and_cold_and_keeps_moving() {
    let course = Course::built_in();
    let step = course.find("32").unwrap();
    let [now, later] = ["time=0", "time=1"].map(|patch| {
        let scene = Scene { background: Vec3::Z, ..scene(step, ODD_AND_EVEN[1], patch) };
        cpu::render(&program(&step.shader, &scene), &scene).unwrap()
    });
    let count = |is: fn([u8; 4]) -> bool| now.pixels().filter(|pixel| is(pixel.0)).count();
    assert!(count(|[r, g, b, _]| r.max(g).max(b) < 70) > 100, "crust");
    assert!(count(|[r, g, b, _]| r > 150 && g.max(b) < 80) > 100, "red heat");
    assert!(count(|[r, g, _, _]| r.min(g) > 190) > 10, "yellow heat");
    assert!(Comparison::of(&now, &later).max_error > 10 * TOLERANCE);
}

fn every_shader(course: &Course) -> Vec<&Source> {
    let exercises = course.steps().flat_map(|step| &step.exercise).flat_map(|it| [&it.starter, &it.solution]);
    let mut shaders: Vec<_> = course.steps().map(|step| &step.shader).chain(exercises).collect();
    shaders.sort_by_key(|shader| &shader.name);
    shaders.dedup();
    shaders
}

/// A program, or at least one diagnostic that can be shown.
fn compiles_or_explains(text: &str) -> Option<Program> {
    let result = compile(&Source::new("typed.shader", text), &NoIncludes, &Switches::new());
    if let Err(report) = &result {
        assert!(!report.diagnostics.is_empty() && report.to_string().contains("error"), "{text}");
    }
    result.ok()
}

#[test]
fn every_prefix_of_every_shader_gives_a_program_or_diagnostics() {
    for shader in every_shader(&Course::built_in()) {
        for (end, _) in shader.text.char_indices() {
            compiles_or_explains(&shader.text[..end]);
        }
        // A prefix seldom gets past ShaderLab, so close some, as they would be while the Cg is typed.
        for (end, _) in shader.text.char_indices().step_by(23) {
            compiles_or_explains(&format!("{}\nENDCG }} }} }}", &shader.text[..end]));
        }
    }
}

#[test]
fn random_edits_of_every_shader_give_diagnostics_or_a_picture_that_the_debugger_agrees_with() {
    let mut random = fastrand::Rng::with_seed(28);
    let course = Course::built_in();
    let mut pictures = 0;
    for step in course.steps() {
        let scene = step.spec.scene(UVec2::new(5, 3));
        let exercise = step.exercise.iter().flat_map(|exercise| [&exercise.starter, &exercise.solution]);
        for shader in exercise.chain([&step.shader]).flat_map(|shader| [shader; 40]) {
            let text = crate::course::mutated(&shader.text, &mut random);
            let Some(program) = compiles_or_explains(&text) else { continue };
            match cpu::render(&program, &scene) {
                Ok(frame) => {
                    pictures += 1;
                    assert_eq!(
                        cpu::trace(&program, &scene, UVec2::new(2, 1)).unwrap().color,
                        frame[(2, 1)].0,
                        "{text}"
                    );
                }
                // An edit may well have made a loop endless, and then the report must be on a loop's line.
                Err(stop) => {
                    let cpu::Stop::EndlessLoop(report) = stop else { panic!("{stop} in {text}") };
                    let line = text.lines().nth(report.sources.line(report.diagnostics[0].span) - 1).unwrap();
                    assert!(line.contains("for") || line.contains("while"), "{report}");
                }
            }
        }
    }
    assert!(pictures > 50, "only {pictures} edits compiled, so the renderer was hardly tried");
}
