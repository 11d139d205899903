//! The CPU renderer against the GPU path, and the compiler, the debugger and grading against the clock.
//!
//! On Mesa's lavapipe, the GPU path is llvmpipe on the same cores, which is the baseline to beat.

mod compiler;
#[allow(dead_code, unused_imports, reason = "the benchmark needs only its blocking calls")]
#[path = "../../src/gpu/mod.rs"]
mod drivers_mips;

use std::f32::consts::TAU;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use glam::{DVec3, Mat4, UVec2, Vec2, Vec3};
use shadebook::compare::Comparison;
use shadebook::compiler::{NoIncludes, ProbeKind, Program, Source, compile};
use shadebook::course::Course;
use shadebook::cpu::SimdLevel;
use shadebook::gpu::Gpu;
use shadebook::scene::{Mesh, Picture, Scene, Slot, Vertex};
use shadebook::{cpu, disk, files, scene};

const FULL_HD: UVec2 = UVec2::new(1920, 1080);
const PANE: UVec2 = UVec2::splat(512);
const TIME: f32 = 1.3;
const MESH: &str = "100,000 triangles";

static NEVER: AtomicBool = AtomicBool::new(false);

struct Case {
    name: String,
    source: Source,
    scene: Scene,
}

impl Case {
    fn program(&self) -> Arc<Program> {
        Arc::new(compile(&self.source, &NoIncludes, &self.scene.switches()).unwrap())
    }

    fn at(&self, size: UVec2) -> Scene {
        Scene { size, time: TIME, ..self.scene.clone() }
    }

    fn on_cpu(&self, size: UVec2) -> Trial<'static> {
        self.on_cpu_at(SimdLevel::new(), size)
    }

    fn on_cpu_at(&self, simd: SimdLevel, size: UVec2) -> Trial<'static> {
        let (program, scene, mut picture) = (self.program(), self.at(size), Picture::default());
        clocked(move || cpu::render_at(simd, &program, &scene, &mut picture).unwrap())
    }

    /// From submit to completion, with no read-back.
    fn on_gpu<'a>(&self, gpu: &'a mut Gpu, size: UVec2) -> Trial<'a> {
        let (program, scene) = (self.program(), self.at(size));
        Box::new(move || gpu.time(&program, &scene).unwrap())
    }

    fn with_drivers_mips<'a>(&self, gpu: &'a mut drivers_mips::Gpu, size: UVec2) -> Trial<'a> {
        let program = Arc::new(compiler::Program(Arc::into_inner(self.program()).unwrap()));
        let scene = self.at(size);
        Box::new(move || gpu.time(&program, &scene).unwrap())
    }

    fn agreement(&self, gpu: &mut Gpu, size: UVec2) -> f64 {
        let (program, scene) = (self.program(), self.at(size));
        Comparison::of(&gpu.render(&program, &scene).unwrap(), &cpu::render(&program, &scene).unwrap()).within_tolerance
    }
}

fn main() {
    let course = Course::built_in();
    let lesson = |number: &str| {
        let step = course.find(number).unwrap();
        Case { name: format!("lesson {number}"), source: step.shader.clone(), scene: step.spec.scene(PANE) }
    };
    let lessons = ["27", "28", "29", "30", "31", "32"].map(lesson);
    let mut gpus = (Gpu::headless().unwrap(), drivers_mips::Gpu::headless().unwrap());
    println!("{} threads, {}, {}", rayon::current_num_threads(), name_of(SimdLevel::new()), gpus.0.adapter_name());
    race(&mut gpus, &lessons, FULL_HD);
    race(&mut gpus, &lessons, PANE);
    let others = others();
    race(&mut gpus, &others, FULL_HD);
    growth(lessons.iter().chain(others.iter().filter(|case| ["sponge", MESH].contains(&&*case.name))));
    tools(&lessons);

    let grading_ms = |step: &shadebook::course::Step| {
        let exercise = step.exercise.as_ref()?;
        Some(
            [&exercise.solution, &exercise.starter]
                .map(|answer| timed(|| drop(exercise.grade(answer, &NoIncludes).unwrap()))),
        )
    };
    let slowest =
        course.steps().filter_map(grading_ms).fold([0.0, 0.0], |[a, b], [right, wrong]| [right.max(a), wrong.max(b)]);
    println!("\nGrading, slowest exercise: a right answer {:.0} ms, a wrong one {:.0} ms", slowest[0], slowest[1]);
}

/// The narrower SIMD level stands for older processors.
fn race((gpu, drivers): &mut (Gpu, drivers_mips::Gpu), cases: &[Case], size: UVec2) {
    let narrower = cpu::simd_levels().into_iter().nth_back(1).unwrap_or(SimdLevel::new());
    println!(
        "\n| {}×{} | CPU | GPU path | CPU's speed | driver's own mip level | with {} | within 2/255 |",
        size.x,
        size.y,
        name_of(narrower)
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut logarithms = DVec3::ZERO;
    for case in cases {
        let [cpu, narrow, ours, drivers] = medians_ms([
            case.on_cpu(size),
            case.on_cpu_at(narrower, size),
            case.on_gpu(gpu, size),
            case.with_drivers_mips(drivers, size),
        ]);
        let drivers = Some(drivers).filter(|&drivers| drivers < ours && !case.program().textures.is_empty());
        let beside = drivers.map_or("–".into(), |drivers| format!("{drivers:.2} ms, {:.2}×", drivers / cpu));
        let speeds = DVec3::new(ours / cpu, drivers.unwrap_or(ours) / cpu, ours / narrow);
        let agreement = 100.0 * case.agreement(gpu, size);
        println!(
            "| {} | {cpu:.2} ms | {ours:.2} ms | {:.2}× | {beside} | {:.2}× | {agreement:.3}% |",
            case.name, speeds.x, speeds.z
        );
        logarithms += speeds.ln();
    }
    let [ours, drivers, narrow] = (logarithms / cases.len() as f64).exp().to_array();
    println!("| geometric mean | | | {ours:.2}× | {drivers:.2}× | {narrow:.2}× | |");
}

fn name_of(simd: SimdLevel) -> String {
    format!("{simd:?}").chars().take_while(|&letter| letter != '(').collect()
}

/// The last column is the most that the machine gives: each of its threads draws frames of its own.
fn growth<'a>(cases: impl Iterator<Item = &'a Case>) {
    let one_thread = || rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let pools: Vec<_> = std::iter::repeat_with(one_thread).take(rayon::current_num_threads()).collect();
    println!(
        "\n| CPU renderer | 3840×2160 over 1920×1080 | all threads over one | separate frames over one |\n|---|--:|--:|--:|"
    );
    for case in cases {
        let mut trials: Vec<_> = pools.iter().map(|_| case.on_cpu(FULL_HD)).collect();
        let mut single = case.on_cpu(FULL_HD);
        let separately = || {
            std::thread::scope(|scope| {
                let threads: Vec<_> =
                    pools.iter().zip(&mut trials).map(|(pool, trial)| scope.spawn(|| pool.install(trial))).collect();
                threads.into_iter().map(|thread| thread.join().unwrap()).sum::<Duration>() / pools.len().pow(2) as u32
            })
        };
        let [usual, large, alone, separate] = medians_ms([
            case.on_cpu(FULL_HD),
            case.on_cpu(2 * FULL_HD),
            Box::new(|| pools[0].install(&mut single)),
            Box::new(separately),
        ]);
        println!("| {} | {:.2}× | {:.1}× | {:.1}× |", case.name, large / usual, alone / usual, alone / separate);
    }
}

fn tools(cases: &[Case]) {
    println!("\n| 512×512 | compile | trace | slowest variable as a picture, over a frame |\n|---|--:|--:|--:|");
    for case in cases {
        let (program, scene) = (case.program(), case.at(PANE));
        let (compile, trace) =
            (timed(|| drop(case.program())), timed(|| drop(cpu::trace(&program, &scene, PANE / 2).unwrap())));
        // The last few depend on the most.
        let variables: Vec<_> =
            program.probe_ids().filter(|&id| program.probe(id).kind == ProbeKind::Assignment).collect();
        let watch = |&probe| timed(|| drop(cpu::watch(&program, &scene, probe, 0, &NEVER).unwrap()));
        let slowest = variables.iter().rev().take(4).map(watch).fold(0.0, f64::max);
        println!(
            "| {} | {compile:.1} ms | {trace:.2} ms | {:.2}× |",
            case.name,
            slowest / medians_ms([case.on_cpu(PANE)])[0]
        );
    }
}

/// Kinds of shader that the lessons do not have.
fn others() -> Vec<Case> {
    let case = |name: &str, scene: Scene| {
        let path = Path::new("benches/shaders").join(name).with_extension("shader");
        Case { name: name.into(), source: disk::read_source(&path).unwrap(), scene }
    };
    let mut flat = Scene::flat(PANE);
    flat.values.insert("_MainTex".into(), Slot::new(files::samples::get("uv-grid").unwrap()).into());
    let names = ["clouds", "cells", "marble", "mandelbrot", "newton", "marcher", "sponge", "blur", "oil"];
    let mut cases = Vec::from(names.map(|name| case(name, flat.clone())));
    cases.push(Case { name: MESH.into(), ..case("shiny", Scene::solid(PANE, torus(400, 125))) });
    cases
}

fn torus(around: u32, through: u32) -> Arc<Mesh> {
    let cells = || (0..around).flat_map(|i| (0..through).map(move |j| (i, j)));
    let vertex = |(i, j): (u32, u32)| {
        let [ring, tube] =
            [i as f32 / around as f32, j as f32 / through as f32].map(|turns| Vec2::from_angle(turns * TAU));
        let outward = Vec3::new(ring.x, 0.0, ring.y);
        let normal = outward * tube.x + Vec3::Y * tube.y;
        Vertex::new(outward + normal * 0.45, normal, Vec2::ZERO)
    };
    let index = |i: u32, j: u32| i % around * through + j % through;
    let quad = |(i, j)| {
        [[index(i, j), index(i, j + 1), index(i + 1, j + 1)], [index(i, j), index(i + 1, j + 1), index(i + 1, j)]]
    };
    Mesh::new(cells().map(vertex).collect(), cells().flat_map(quad).collect(), Mat4::IDENTITY)
}

/// Does something once, and says how long that took.
type Trial<'a> = Box<dyn FnMut() -> Duration + Send + 'a>;

fn clocked<'a>(mut work: impl FnMut() + Send + 'a) -> Trial<'a> {
    Box::new(move || {
        let start = Instant::now();
        work();
        start.elapsed()
    })
}

fn timed(work: impl FnMut() + Send) -> f64 {
    medians_ms([clocked(work)])[0]
}

/// Of 21 runs each. The trials take turns of seven, so that a busy spell of the machine falls on them
/// alike, and each turn starts with two that warm up.
fn medians_ms<const N: usize>(mut trials: [Trial; N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..3 {
        for (trial, times) in trials.iter_mut().zip(&mut times) {
            times.extend(
                std::iter::repeat_with(trial).take(9).enumerate().filter(|&(run, _)| run >= 2).map(|(_, time)| time),
            );
        }
    }
    times.map(|mut times| times.select_nth_unstable(10).1.as_secs_f64() * 1e3)
}
