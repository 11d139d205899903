//! Rasterising, sampling and render state, against answers known by analysis.

use std::f32::consts::TAU;
use std::sync::atomic::AtomicBool;

use glam::{DVec3, Mat4, UVec2, Vec2, Vec3};
use shadebook::cpu::{self, Stop};
use shadebook::scene::{Camera, Filter, Mesh, Picture, Scene, Shape, Slot, Texture, Values, Vertex, View, Wrap};

use super::{Renderer, assert_color, flat, fragment, on_both_renderers, pass, program, shader};

fn colored(state: &str, body: &str) -> String {
    pass(state, "vert_img", &format!("sampler2D _T; float4 frag(v2f_img i) : SV_Target {{ {body} }}"))
}

fn textured(size: UVec2, slot: Slot) -> Scene {
    Scene { values: Values::from([("_T".into(), slot.into())]), ..Scene::flat(size) }
}

fn pixels(picture: &Picture) -> impl Iterator<Item = [u32; 2]> {
    picture.enumerate_pixels().map(|(x, y, _)| [x, y])
}

fn uv_and_position_follow_opengl(renderer: Renderer) {
    let uv = program(&shader("", &colored("", "return float4(i.uv, ddy(i.uv.y) * 3, 1);")));
    let position =
        program(&shader("", &colored("", "return float4(i.pos.xy / _ScreenParams.xy, ddx(i.pos.x) / 2, 1);")));
    for [width, height] in [[1, 1], [7, 5], [33, 2], [3, 70]] {
        for (program, blue) in [(&uv, 3.0 / f64::from(height)), (&position, 0.5)] {
            let picture = renderer.render(program, &flat(width, height));
            for [x, y] in pixels(&picture) {
                let (u, v) = ((f64::from(x) + 0.5) / f64::from(width), 1.0 - (f64::from(y) + 0.5) / f64::from(height));
                assert_color(&picture, [x, y], [u, v, blue]);
            }
        }
    }
}

/// A jittered grid over the whole frame, with vertices and edges that pass through pixel centres.
fn triangles_that_share_edges_draw_each_pixel_once(renderer: Renderer) {
    let adding = program(&shader("", &colored("Blend One One ZTest Always", "return 0.25;")));
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let vertex = |index: u32| {
            let jitter = Vec2::new(random.i32(-2..=2) as f32, random.i32(-2..=2) as f32) / 2.0;
            let pixel = Vec2::new((index % 9) as f32, (index / 9) as f32) * 6.0 - 8.0 + jitter;
            Vertex::new((pixel / 32.0 - 0.5).extend(0.0), Vec3::NEG_Z, Vec2::ZERO)
        };
        let triangles = (0..72).filter(|at| at % 9 < 8).flat_map(|at| [[at, at + 9, at + 10], [at, at + 10, at + 1]]);
        let mesh = Mesh::new((0..81).map(vertex).collect(), triangles.collect(), Mat4::IDENTITY);
        let picture = renderer.render(&adding, &Scene { mesh, ..flat(32, 32) });
        pixels(&picture).for_each(|pixel| assert_color(&picture, pixel, [0.25; 3]));
    }
}

/// A fan around a point of a frame of many tiles, whose rim lies from just outside it to far beyond the guard band.
fn long_triangles_draw_each_pixel_once(renderer: Renderer) {
    let adding = program(&shader("", &colored("Blend One One ZTest Always Cull Off", "return 0.25;")));
    for (seed, reach) in [2.0, 10.0, 25.0, 1000.0].into_iter().enumerate() {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let hub = Vec2::new(random.f32(), random.f32()) - 0.5;
        let rim = (0..24).map(|spoke| hub + reach * Vec2::from_angle((spoke as f32 + random.f32()) / 24.0 * TAU));
        let vertices = rim.chain([hub]).map(|at| Vertex::new(at.extend(0.0), Vec3::NEG_Z, Vec2::ZERO)).collect();
        let mesh = Mesh::new(vertices, (0..24).map(|spoke| [24, spoke, (spoke + 1) % 24]).collect(), Mat4::IDENTITY);
        let picture = renderer.render(&adding, &Scene { mesh, ..flat(301, 99) });
        pixels(&picture).for_each(|pixel| assert_color(&picture, pixel, [0.25; 3]));
    }
}

/// The first pass leaves a depth of a half. The second writes less, the same and more, in three columns.
fn each_depth_test_passes_what_its_name_says(renderer: Renderer) {
    let writing = |state: &str, depth: &str, color: &str| {
        let code =
            format!("float4 frag(v2f_img i, out float d : SV_Depth) : SV_Target {{ d = {depth}; return {color}; }}");
        pass(state, "vert_img", &code)
    };
    for (test, passes) in [
        ("Never", [0, 0, 0]),
        ("Less", [1, 0, 0]),
        ("Equal", [0, 1, 0]),
        ("LEqual", [1, 1, 0]),
        ("Greater", [0, 0, 1]),
        ("NotEqual", [1, 0, 1]),
        ("GEqual", [0, 1, 1]),
        ("Always", [1, 1, 1]),
    ] {
        let both = writing("", "0.5", "0") + &writing(&format!("ZTest {test}"), "floor(i.pos.x) / 2", "1");
        let picture = renderer.render(&program(&shader("", &both)), &flat(3, 1));
        (0..).zip(passes).for_each(|(x, passes)| assert_color(&picture, [x, 0], [f64::from(passes); 3]));
    }
}

/// A few scattered pixels turn for much longer than their neighbours, and take a branch of their own as they do.
fn pixels_leave_a_loop_each_in_its_own_turn(renderer: Renderer) {
    let code = "uint compute(int column, int row) {
        uint turns = (column * 7 + row * 13) % 97 == 0 ? column % 50 : column % 3, sum = 0;
        for (uint turn = 0; ; turn++) {
            if (turn >= turns) break;
            if (turn > 9 && row % 2 == 0) for (uint again = 0; again < turn; again++) sum += again;
            sum += turn * row;
        }
        return sum;
    }";
    for (row, sums) in (0..).zip(renderer.compute(code, 150, 37, Values::new())) {
        for (column, sum) in (0..).zip(sums) {
            let turns = if (column * 7 + row * 13) % 97 == 0 { column % 50 } else { column % 3 };
            let inner = |turn: u32| if turn > 9 && row % 2 == 0 { turn * (turn - 1) / 2 } else { 0 };
            assert_eq!(sum, (0..turns).map(|turn| inner(turn) + turn * row).sum::<u32>(), "at {column}, {row}");
        }
    }
}

/// The camera stands over the plane, which reaches behind it. Each pixel must show where its ray lands.
fn perspective_and_clipping_match_ray_casting(renderer: Renderer) {
    let code = "float4 vert(float4 v : POSITION, out float3 world : TEXCOORD0) : SV_POSITION { world = v; return UnityObjectToClipPos(v); }
        float4 frag(float3 world : TEXCOORD0) : SV_Target { return float4(world.xz / 10 + 0.5, 1, 1); }";
    let eye = DVec3::new(0.4, 0.2, -0.9);
    let scene = Scene {
        camera: Camera::Perspective { position: eye.as_vec3() },
        ..Scene::solid(UVec2::new(61, 41), Shape::Plane.mesh())
    };
    let picture = renderer.render(&program(&shader("", &pass("", "vert", code))), &scene);
    let forward = -eye.normalize();
    let right = DVec3::Y.cross(forward).normalize();
    for [x, y] in pixels(&picture) {
        let scale = 30_f64.to_radians().tan() / 20.5;
        let ray =
            forward + right * (f64::from(x) - 30.0) * scale + forward.cross(right) * (20.0 - f64::from(y)) * scale;
        let depth = -eye.y / ray.y;
        let hit = eye + ray * depth;
        match (depth, hit.abs().max_element()) {
            (0.305.., ..4.0) => assert_color(&picture, [x, y], [hit.x / 10.0 + 0.5, hit.z / 10.0 + 0.5, 1.0]),
            (..0.295, _) | (_, 6.0..) => assert_color(&picture, [x, y], [0.0; 3]),
            _ => {}
        }
    }
}

fn culling_and_depth_choose_the_face(renderer: Renderer) {
    let code =
        "float4 frag(v2f_img i, float facing : VFACE) : SV_Target { return float4(facing > 0, facing < 0, 0, 1); }";
    let (front, back, none) = ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0; 3]);
    for (state, expected) in
        [("", front), ("Cull Front", back), ("Cull Off", front), ("Cull Off ZTest Greater", none), ("ZTest Off", front)]
    {
        for shape in [Shape::Cube, Shape::Box, Shape::Sphere] {
            let picture = renderer.render(
                &program(&shader("", &pass(state, "vert_img", code))),
                &Scene::solid(UVec2::splat(24), shape.mesh()),
            );
            assert_color(&picture, [11, 12], expected);
        }
    }
}

fn passes_blend_in_order(renderer: Renderer) {
    let (under, over) = ("return float4(0.2, 0.4, 0.8, 0.6);", "return float4(1, 0.5, 0.25, 0.25);");
    for (state, expected) in [
        ("Blend SrcAlpha OneMinusSrcAlpha", [0.4, 0.425, 0.6625]),
        ("Blend One One", [1.0, 0.9, 1.0]),
        ("Blend DstColor Zero", [0.2, 0.2, 0.2]),
        ("Blend OneMinusDstColor SrcColor", [1.0, 0.5, 0.25]),
        ("Blend DstAlpha OneMinusDstAlpha", [0.68, 0.46, 0.47]),
        ("Blend SrcAlphaSaturate Zero", [0.25, 0.125, 0.0625]),
        ("BlendOp Min Blend One One", [0.2, 0.4, 0.25]),
        ("Blend One One BlendOp RevSub", [0.0, 0.0, 0.55]),
        ("ColorMask GA", [0.2, 0.5, 0.8]),
        ("ColorMask 0", [0.2, 0.4, 0.8]),
        ("ZTest Less", [0.2, 0.4, 0.8]),
        ("ZTest Less Offset 0, -64", [1.0, 0.5, 0.25]),
        ("Offset 0, 64", [0.2, 0.4, 0.8]),
        ("Tags { \"LightMode\" = \"ForwardAdd\" }", [0.2, 0.4, 0.8]),
    ] {
        let picture =
            renderer.render(&program(&shader("", &(colored("", under) + &colored(state, over)))), &flat(5, 5));
        assert_color(&picture, [2, 2], expected);
    }
}

fn stencil_discard_and_written_depth_mask_later_passes(renderer: Renderer) {
    let mark = |side| {
        colored(
            "ColorMask 0 ZWrite Off Stencil { Comp Always Pass IncrSat }",
            &format!("clip(i.uv.{side} - 0.5); return 0;"),
        )
    };
    let show =
        |test, color| colored(&format!("Stencil {{ Ref 1 Comp {test} }}"), &format!("return float4({color}, 1);"));
    let stencilled = shader("", &(mark("x") + &mark("y") + &show("Equal", "1, 0, 0") + &show("Less", "0, 1, 0")));
    let picture = renderer.render(&program(&stencilled), &flat(2, 2));
    for (pixel, expected) in
        [([0, 1], [0.0; 3]), ([0, 0], [1.0, 0.0, 0.0]), ([1, 1], [1.0, 0.0, 0.0]), ([1, 0], [0.0, 1.0, 0.0])]
    {
        assert_color(&picture, pixel, expected);
    }

    let sloped = "float4 frag(v2f_img i, out float depth : SV_Depth) : SV_Target { depth = i.uv.x - 0.5; return 1; }";
    let picture = renderer
        .render(&program(&shader("", &(pass("", "vert_img", sloped) + &colored("", "return 0.5;")))), &flat(2, 1));
    assert_color(&picture, [0, 0], [1.0; 3]);
    assert_color(&picture, [1, 0], [0.5; 3]);
}

/// Red grows to the right, green upwards, and blue is set in one corner.
fn wrapping_and_filtering(renderer: Renderer) {
    let color = |x: u32, y: u32| [255 * x, 120 * y, 255 * u32::from(x == 0 && y == 0), 255].map(|byte| byte as u8);
    let texture = Texture::new(&Picture::from_fn(2, 3, |x, y| color(x, 2 - y).into()));
    let reading = program(&shader("", &colored("", "return tex2Dlod(_T, float4(i.uv * 3 - 1, 0, 0));")));
    for wrap in [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror] {
        let wrapped = |index: i32, size: i32| match wrap {
            Wrap::Repeat => index.rem_euclid(size),
            Wrap::Clamp => index.clamp(0, size - 1),
            Wrap::Mirror => index.rem_euclid(2 * size).min((-1 - index).rem_euclid(2 * size)),
        };
        for filter in [Filter::Point, Filter::Bilinear] {
            let neighbours = |pixel: u32, size: i32| {
                let at = f64::from(size) * ((f64::from(pixel) + 0.5) / 12.0 - 1.0) - 0.5;
                let past = if filter == Filter::Point { (at - at.floor()).round() } else { at - at.floor() };
                [(0, 1.0 - past), (1, past)]
                    .map(|(step, weight)| (wrapped(at.floor() as i32 + step, size) as u32, weight))
            };
            let slot = Slot { wrap, filter, ..Slot::new(texture.clone()) };
            let picture = renderer.render(&reading, &textured(UVec2::splat(36), slot));
            for [x, y] in pixels(&picture) {
                let mut expected = [0.0; 3];
                for ((column, across), (row, up)) in
                    neighbours(x, 2).into_iter().flat_map(|it| neighbours(35 - y, 3).map(|other| (it, other)))
                {
                    expected
                        .iter_mut()
                        .zip(color(column, row))
                        .for_each(|(sum, byte)| *sum += across * up * f64::from(byte) / 255.0);
                }
                assert_color(&picture, [x, y], expected);
            }
        }
    }
}

/// Columns of black and white, read at the centre of a white texel: level 0 is white and the rest grey.
fn the_mip_level_survives_branches_returns_and_loops(renderer: Renderer) {
    let stripes = Slot::new(Texture::new(&Picture::from_fn(16, 16, |x, _| [[255; 4], [0; 4]][x as usize % 2].into())));
    let uv = "float2 uv = float2(0.5, i.pos.y * 1.4142136) / 16;";
    for body in [
        format!("{uv} if (i.pos.y % 2 < 1) return tex2D(_T, uv); return 0;"),
        format!("if (i.pos.y % 2 > 1) return 0; {uv} return tex2D(_T, uv);"),
        format!("clip(1 - i.pos.y % 2); {uv} return tex2D(_T, uv);"),
        format!(
            "float4 sum = 0; if (i.pos.y % 2 < 1) for (int k = 0; k < 20; k++) {{ {uv} sum += tex2D(_T, uv); }} return sum / 20;"
        ),
    ] {
        let program = program(&shader("", &colored("", &body)));
        assert!(program.report.diagnostics.is_empty(), "{}", program.report);
        let picture = renderer.render(&program, &textured(UVec2::splat(4), stripes.clone()));
        pixels(&picture).for_each(|[x, y]| assert_color(&picture, [x, y], [if y % 2 == 1 { 0.75 } else { 0.0 }; 3]));
    }
}

fn a_cube_map_is_a_panorama(renderer: Renderer) {
    let sky = Texture::new(&Picture::from_fn(64, 32, |x, y| [(4 * x + 2) as u8, (252 - 8 * y) as u8, 0, 255].into()));
    for (direction, expected) in [("1, 0, 0", [0.5, 0.5]), ("0, 0, 2", [0.25, 0.5]), ("0, 1, -1", [0.75, 0.75])] {
        let code = format!(
            "samplerCUBE _T; float4 frag(v2f_img i) : SV_Target {{ return texCUBE(_T, float3({direction})); }}"
        );
        let picture = renderer.render(&program(&fragment(&code)), &textured(UVec2::ONE, Slot::new(sky.clone())));
        assert_color(&picture, [0, 0], [expected[0], expected[1], 0.0]);
    }
}

fn flat_and_screen_linear_varyings(renderer: Renderer) {
    let code = "struct v2f { float4 at : SV_POSITION; noperspective float x : A; nointerpolation float first : B; int whole : C; };
        v2f vert(float4 v : POSITION, uint id : SV_VertexID) {
            v2f o = { float4(v.xy * 2, 0, 1) * (v.x + 1), v.x + 0.5, id + 0.25, -7 - id };
            return o;
        }
        float4 frag(v2f i) : SV_Target { return float4(i.x, i.first, i.whole == -7, 1); }";
    let picture = renderer.render(&program(&shader("", &pass("", "vert", code))), &flat(8, 8));
    pixels(&picture).for_each(|[x, y]| assert_color(&picture, [x, y], [(f64::from(x) + 0.5) / 8.0, 0.25, 1.0]));
}

fn wires_follow_the_triangles(renderer: Renderer) {
    let white = program(&shader("", &colored("", "return 1;")));
    for (view, between) in [(View::Wireframe, 0.0), (View::ShadedWireframe, 1.0)] {
        let picture = renderer.render(&white, &Scene { view, ..flat(21, 21) });
        assert_color(&picture, [10, 10], [0.16, 0.52, 0.86]);
        assert_color(&picture, [5, 5], [between; 3]);
    }
}

fn an_endless_loop_is_an_error_on_its_line(renderer: Renderer) {
    let line_of_error = |vertex: &str, code: &str| match renderer
        .try_render(&program(&shader("", &pass("", vertex, code))), &flat(301, 201))
    {
        Err(Stop::EndlessLoop(report)) => Some(report.sources.locate(report.diagnostics[0].span).line),
        other => other.map(|_| None).unwrap(),
    };
    for (body, line) in [
        ("\nwhile (true) {}", Some(4)),
        ("\nfor (int k = 0; k < 10; k--) x += 0.1;", Some(4)),
        ("\n\nwhile (all(floor(i.pos.xy) == float2(157, 93))) x++;", Some(5)),
        ("\nwhile (x > -1) {\nfor (int k = 0; k < 30; k++) x += 0.001; }", Some(4)),
        ("\nfor (int k = 0; k < 30 + x; k++) {\nwhile (x > -1) x += 0.001; }", Some(5)),
        ("if (x > 2) while (x > -1) x++;", None),
        ("clip(x - 2); while (x > -1) x++;", None),
        ("while (x < 0 || x > 1) x *= 2;", None),
    ] {
        let code = format!("float4 frag(v2f_img i) : SV_Target {{ float x = i.uv.x; {body} return x; }}");
        assert_eq!(line_of_error("vert_img", &code), line, "{body}");
    }
    let in_vertex = "float4 vert(float4 v : POSITION) : SV_POSITION {\ndo v.x++; while (v.y > 0); return v; } float4 frag() : COLOR { return 1; }";
    assert_eq!(line_of_error("vert", in_vertex), Some(4));
}

fn the_last_iteration_of_the_budget_may_be_used(renderer: Renderer) {
    for (first, second, is_allowed) in [(32_768, 0, true), (32_769, 0, false), (30_000, 2768, true), (32_768, 1, false)]
    {
        let body = format!(
            "int sum = 0, zero = i.uv.x;
            for (int k = zero; k < {first}; k++) sum++;
            for (int j = zero; j < {second}; j++) sum++;
            return sum == {first} + {second};"
        );
        match renderer.try_render(&program(&shader("", &colored("", &body))), &flat(1, 1)) {
            Ok(picture) if is_allowed => assert_color(&picture, [0, 0], [1.0; 3]),
            outcome => assert!(!is_allowed && matches!(outcome, Err(Stop::EndlessLoop(_))), "{first} and {second}"),
        }
    }
}

/// Written plainly, each of these would take llvmpipe days to compile.
fn many_loops_may_follow_each_other(renderer: Renderer) {
    let counted = "for (int k = 0; k < 20; k++) x = x * 3 + k;".repeat(40);
    let open = "for (int k = 0; k < 20 + zero; k++) x = x * 3 + k;".repeat(40);
    for (loops, count) in [(format!("for (int j = 0; j < 2 + zero; j++) {{ {open} }}"), 80), (counted, 40), (open, 40)]
    {
        let code =
            format!("uint compute(int column, int row) {{ uint x = column; int zero = row; {loops} return x; }}");
        let expected = |start: u32| (0..20 * count).fold(start, |x, k| x.wrapping_mul(3).wrapping_add(k % 20));
        assert_eq!(renderer.compute(&code, 2, 1, Values::new()), [[expected(0), expected(1)]]);
    }
}

/// The values of a new Unity scene's lighting settings.
fn ambient_light_has_three_colours(renderer: Renderer) {
    for (name, expected) in
        [("Sky", [54.0, 58.0, 66.0]), ("Equator", [29.0, 32.0, 34.0]), ("Ground", [12.0, 11.0, 9.0])]
    {
        let ambient = program(&shader("", &colored("", &format!("return unity_Ambient{name};"))));
        assert_color(&renderer.render(&ambient, &flat(1, 1)), [0, 0], expected.map(|byte| byte / 255.0));
    }
}

/// The GPU is spared such a shader, wherever in the frame its loop lies.
#[test]
fn checking_loops_meets_an_endless_loop_in_a_tenth_of_each_side() {
    let mut random = fastrand::Rng::with_seed(1);
    for size in [[40, 30], [301, 201], [1920, 1080]] {
        for _ in 0..4 {
            let (u, v) = (0.9 * random.f32(), 0.9 * random.f32());
            let body = format!("float x = 0; while (all(abs(i.uv - float2({u}, {v}) - 0.05) < 0.05)) x++; return x;");
            let endless = program(&shader("", &colored("", &body)));
            let outcome = cpu::check_loops(&endless, &flat(size[0], size[1]), &AtomicBool::new(false));
            assert!(matches!(outcome, Err(Stop::EndlessLoop(_))), "{size:?} at {u}, {v}");
        }
    }
}

fn wild_positions_draw_nothing_worse_than_a_wrong_shape(renderer: Renderer) {
    for position in ["sqrt(-1 - v.xxxx)", "v / (v.w - 1)", "float4(v.xy, 0, -1)", "0", "float4(v.xy * 1e30, 9, 1)"] {
        let code = format!(
            "float4 vert(float4 v : POSITION) : SV_POSITION {{ return {position}; }} float4 frag() : COLOR {{ return 1; }}"
        );
        let picture = renderer.render(&program(&shader("", &pass("Cull Off", "vert", &code))), &flat(9, 9));
        assert_color(&picture, [4, 4], [0.0; 3]);
    }
    let huge = "float4 vert(float4 v : POSITION) : SV_POSITION { return float4(v.xy * 1e5, 0, 1); } float4 frag() : COLOR { return 1; }";
    let picture = renderer.render(&program(&shader("", &pass("", "vert", huge))), &flat(9, 9));
    pixels(&picture).for_each(|pixel| assert_color(&picture, pixel, [1.0; 3]));
}

on_both_renderers! {
    uv_and_position_follow_opengl
    triangles_that_share_edges_draw_each_pixel_once
    long_triangles_draw_each_pixel_once
    each_depth_test_passes_what_its_name_says
    pixels_leave_a_loop_each_in_its_own_turn
    perspective_and_clipping_match_ray_casting
    culling_and_depth_choose_the_face
    passes_blend_in_order
    stencil_discard_and_written_depth_mask_later_passes
    wrapping_and_filtering
    the_mip_level_survives_branches_returns_and_loops
    a_cube_map_is_a_panorama
    flat_and_screen_linear_varyings
    wires_follow_the_triangles
    an_endless_loop_is_an_error_on_its_line
    the_last_iteration_of_the_budget_may_be_used
    many_loops_may_follow_each_other
    ambient_light_has_three_colours
    wild_positions_draw_nothing_worse_than_a_wrong_shape
}
