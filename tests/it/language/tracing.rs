//! The debugger's library calls: traces, watched variables and hazards.

use std::sync::atomic::AtomicBool;

use glam::{UVec2, Vec2, Vec3};
use shadebook::compiler::{ProbeId, ProbeKind, Program};
use shadebook::cpu::{self, HazardKind, Run};
use shadebook::scene::{Picture, Scene, Shape, Slot, Texture};

use super::{flat, fragment, pass, program, shader};

fn story(program: &Program, run: &Run) -> Vec<String> {
    let tell = |step: &cpu::TraceStep| {
        let probe = program.probe(step.probe);
        format!("{} {} {:?}", probe.calls.join(">"), probe.name, step.value)
    };
    run.steps.iter().filter(|step| program.probe(step.probe).kind != ProbeKind::Input).map(tell).collect()
}

fn probe(program: &Program, name: &str) -> ProbeId {
    program.probe_ids().find(|&id| program.probe(id).name == name).unwrap()
}

#[test]
fn a_trace_goes_into_helpers_and_through_turns_and_skips_untaken_sides() {
    let program = program(&fragment(
        "float halved(float a) { return a / 2; }
        float4 frag(v2f_img i) : COLOR {
            float x = i.uv.x, unused = 7;
            while (x > 0.25) x = halved(x);
            if (x > 1) x = 1 / (x - x); else i.uv.y -= x;
            return x;
        }",
    ));
    let trace = cpu::trace(&program, &flat(2, 1), UVec2::new(1, 0)).unwrap();
    let turn = |from: f64| {
        let to = from / 2.0;
        [
            "frag while [1.0]".into(),
            format!("frag>halved a [{from}]"),
            format!("frag>halved return [{to}]"),
            format!("frag x [{to}]"),
        ]
    };
    let mut expected = vec!["frag x [0.75]".to_owned(), "frag unused [7.0]".into()];
    expected.extend([0.75, 0.375].map(turn).concat());
    expected.extend(
        ["frag while [0.0]", "frag if [0.0]", "frag i.uv.y [0.3125]", "frag return [0.1875, 0.1875, 0.1875, 0.1875]"]
            .map(String::from),
    );
    assert_eq!(story(&program, &trace.fragments[0].run), expected);
    assert_eq!((trace.color, trace.fragments[0].run.hazards.len()), ([48, 48, 48, 255], 0));
}

#[test]
fn dividing_by_the_radius_is_zero_over_zero_at_the_centre_alone() {
    let code = "float4 vert(float4 v : POSITION, out float2 at : TEXCOORD0) : SV_POSITION { at = v * 2; return UnityObjectToClipPos(v); }
        float4 frag(float2 at : TEXCOORD0) : COLOR {
            float radius = length(at);
            float2 guarded = radius > 0 ? at / radius : 0;
            float2 outward = at / radius * 0.03;
            return float4(outward + guarded, sin(outward) / 2);
        }";
    let program = program(&shader("", &pass("", "vert", code)));
    for size in [UVec2::new(1, 1), UVec2::new(65, 49), UVec2::new(401, 301), UVec2::new(333, 77)] {
        let field = cpu::hazards(&program, &Scene::flat(size), &AtomicBool::new(false)).unwrap();
        assert_eq!(field.iter().flatten().count(), 1);
        let hazards = cpu::trace(&program, &Scene::flat(size), size / 2).unwrap().fragments.remove(0).run.hazards;
        assert_eq!(hazards, [cpu::Hazard { probe: field.get(size / 2).unwrap(), kind: HazardKind::ZeroOverZero }]);
        assert_eq!(program.report.sources.locate(program.probe(hazards[0].probe).span).line, 7);
    }
}

#[test]
fn each_hazard_has_its_kind() {
    use HazardKind::*;
    for (expression, kind) in [
        ("1 / zero", Some(DivisionByZero)),
        ("fmod(3, zero)", Some(DivisionByZero)),
        ("normalize(zero.xxx).x", Some(NormalizeZero)),
        ("sqrt(zero - 1)", Some(RootOfNegative)),
        ("pow(zero - 2, 1.5)", Some(PowerOfNegative)),
        ("log(zero)", Some(Logarithm)),
        ("acos(zero + 2)", Some(Angle)),
        ("exp(zero + 200)", Some(Overflow)),
        ("smoothstep(zero, zero, zero) + pow(zero - 2, 2) + pow(zero, 1.5)", None),
    ] {
        let program = program(&fragment(&format!(
            "float4 frag(v2f_img i) : COLOR {{ float zero = i.uv.x - 0.5; return 2 * ({expression}); }}"
        )));
        let hazards = cpu::trace(&program, &flat(1, 1), UVec2::ZERO).unwrap().fragments.remove(0).run.hazards;
        assert_eq!(hazards.iter().map(|hazard| hazard.kind).collect::<Vec<_>>(), Vec::from_iter(kind), "{expression}");
    }
}

#[test]
fn a_watched_variable_is_its_last_value_and_absent_where_it_did_not_run() {
    let code = "float4 vert(inout float2 uv : TEXCOORD0) : SV_POSITION { float rise = uv.y * 10; return float4(uv * 2 - 1, 0, 1); }
        float4 frag(float2 uv : TEXCOORD0) : COLOR { for (int k = 1; k < uv.x * 8; k++) { int2 last = int2(0, -k); } return 1; }";
    let (program, scene, never) = (program(&shader("", &pass("", "vert", code))), flat(8, 2), AtomicBool::new(false));
    let last = cpu::watch(&program, &scene, probe(&program, "last"), 1, &never).unwrap();
    assert_eq!(last.iter().take(4).collect::<Vec<_>>(), [None, Some(-1.0), Some(-2.0), Some(-3.0)]);
    let rise = cpu::watch(&program, &scene, probe(&program, "rise"), 0, &never).unwrap();
    assert_eq!([0, 1].map(|y| rise.get(UVec2::new(3, y))), [Some(7.5), Some(2.5)]);
}

#[test]
fn a_samples_taps_add_up_to_its_colour() {
    let mut random = fastrand::Rng::with_seed(3);
    let slot = Slot::new(Texture::new(&Picture::from_fn(37, 20, |_, _| [(); 4].map(|()| random.u8(..)).into())));
    let program = program(&fragment("sampler2D _T; float4 frag(v2f_img i) : COLOR { return tex2D(_T, i.uv); }"));
    let scene = Scene { values: [("_T".into(), slot.clone().into())].into(), ..flat(13, 13) };
    for pixel in (0..13).map(|at| UVec2::new(at, 12 - at)) {
        let steps = cpu::trace(&program, &scene, pixel).unwrap().fragments.remove(0).run.steps;
        let read = &steps.iter().find(|step| program.probe(step.probe).kind == ProbeKind::Sample).unwrap().value;
        assert!((read[2] - (37_f64 / 13.0).log2()).abs() < 1e-4);
        let taps = cpu::taps(&slot, Vec2::new(read[0] as f32, read[1] as f32), read[2] as f32);
        for channel in 0..4 {
            let sum: f64 = taps.iter().map(|tap| f64::from(tap.weight) * f64::from(tap.color[channel]) / 255.0).sum();
            assert!((sum - read[3 + channel]).abs() < 1e-5);
        }
    }
}

#[test]
fn the_traced_triangle_is_the_visible_one() {
    let program =
        program(&shader("", &pass("Cull Off", "vert_img", "float4 frag(v2f_img i) : COLOR { return i.uv.xyxy; }")));
    let scene = Scene::solid(UVec2::splat(41), Shape::Cube.mesh());
    let fragment = cpu::trace(&program, &scene, UVec2::splat(20)).unwrap().fragments.remove(0);
    let point: Vec3 = fragment
        .corners
        .iter()
        .zip(fragment.weights.to_array())
        .map(|(corner, weight)| corner.world_position * weight)
        .sum();
    let eye = scene.camera.position();
    assert!(point.abs_diff_eq(eye * 0.5 / eye.abs().max_element(), 1e-3), "{point}");
    assert!(fragment.corners.iter().all(|corner| corner.world_normal == Vec3::NEG_Z));
    assert!(cpu::trace(&program, &scene, UVec2::ZERO).unwrap().fragments.is_empty());
}
