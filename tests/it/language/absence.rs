//! Why nothing is drawn.

use glam::{UVec2, Vec3, Vec4};
use shadebook::cpu::{self, Absence, Cause};
use shadebook::language::Language;
use shadebook::scene::{Camera, Scene, Shape, View};

use super::{flat, pass, program, shader};

/// A white pass whose vertex shader, on the third line, returns `position`.
fn placing(state: &str, position: &str) -> String {
    let vertex = format!("float4 vert(float4 v : POSITION) : SV_POSITION {{ return {position}; }}");
    pass(state, "vert", &format!("{vertex} float4 frag() : SV_Target {{ return 1; }}"))
}

/// In the whole frame, and at one pixel.
fn absences(passes: &str, scene: &Scene, pixel: [u32; 2]) -> [Option<Absence>; 2] {
    let program = program(&shader("", passes));
    let in_frame = cpu::why_empty(&program, scene, &false.into()).unwrap();
    [in_frame, cpu::trace(&program, scene, pixel.into()).unwrap().absence]
}

fn causes(passes: &str, scene: &Scene, pixel: [u32; 2]) -> [Option<Cause>; 2] {
    absences(passes, scene, pixel).map(|absence| Some(absence?.cause))
}

#[test]
fn an_empty_frame_names_its_cause() {
    for (state, position, cause) in [
        ("", "float4(-v.x, v.y, 0, 1)", Cause::BackFaceCulled),
        ("Cull Front", "v", Cause::FrontFaceCulled),
        ("", "float4(v.xy, v.z / v.z, 1)", Cause::NotFinite),
        ("", "float4(v.xy / v.z, 0, 1)", Cause::NotFinite),
        ("", "float4(v.xy, 0, 0)", Cause::ZeroW),
        ("", "0", Cause::ZeroW),
        ("", "float4(v.xy, 0, -1)", Cause::BehindCamera),
        ("", "float4(v.xy, -1.5, 1)", Cause::BeforeNearPlane),
        ("", "float4(v.xy, 1.5, 1)", Cause::BeyondFarPlane),
        ("", "float4(v.x + 2, v.y, 0, 1)", Cause::OutsideView),
        ("", "float4(-v.x, v.y - 1e6, 0, 1)", Cause::OutsideView),
        ("", "float4(v.xx, 0, 1)", Cause::NoArea),
        ("", "float4(v.xy / 100, 0, 1)", Cause::NoArea),
    ] {
        assert_eq!(causes(&placing(state, position), &flat(8, 8), [4, 4]), [Some(cause); 2], "{position}");
    }
}

#[test]
fn a_closed_mesh_is_not_blamed_on_the_faces_that_are_always_culled() {
    let cube = Scene::solid(UVec2::splat(32), Shape::Cube.mesh());
    for (moved, expected) in [
        ("v", [None, Some(Cause::Elsewhere)]),
        ("v.xyz / 1000", [Some(Cause::NoArea); 2]),
        ("_WorldSpaceCameraPos * 3 + v.xyz", [Some(Cause::BehindCamera); 2]),
        ("_WorldSpaceCameraPos * -2000 + v.xyz", [Some(Cause::BeyondFarPlane); 2]),
    ] {
        assert_eq!(causes(&placing("", &format!("UnityObjectToClipPos({moved})")), &cube, [0, 0]), expected, "{moved}");
    }
    let inside = Scene { camera: Camera::Perspective { position: Vec3::new(0.0, 0.0, -0.1) }, ..cube };
    assert_eq!(causes(&placing("", "UnityObjectToClipPos(v)"), &inside, [9, 9]), [Some(Cause::BackFaceCulled); 2]);
}

#[test]
fn a_pixel_of_a_frame_that_is_drawn_names_its_own_cause() {
    let sloped = placing("", "float4(2 * v.xy, 4 * v.x, 1)");
    // Mirrors the top left corner through the centre, which turns one of the quad's two triangles over.
    let folded = placing("", "float4(v.y > v.x ? float2(1, -1) : v.xy, 0, 1)");
    for (passes, pixel, cause) in [
        (&sloped, [1, 8], Some(Cause::BeforeNearPlane)),
        (&sloped, [8, 8], None),
        (&sloped, [14, 8], Some(Cause::BeyondFarPlane)),
        (&folded, [13, 13], Some(Cause::BackFaceCulled)),
        (&folded, [1, 1], Some(Cause::Elsewhere)),
        (&placing("ZTest Greater", "v"), [8, 8], Some(Cause::FailsTest)),
        (&(placing("Cull Front", "v") + &placing("", "v")), [0, 0], Some(Cause::Elsewhere)),
    ] {
        assert_eq!(causes(passes, &flat(16, 16), pixel), [None, cause], "{pixel:?} of {passes}");
    }
    let wires = Scene { view: View::Wireframe, ..flat(16, 16) };
    assert_eq!(causes(&placing("", "v"), &wires, [8, 8]), [None; 2]);
}

#[test]
fn the_vertex_comes_with_its_values_and_the_line_that_made_a_nan() {
    let [_, nearest] = absences(&placing("", "float4(v.xy, 0.25, 1)"), &flat(16, 16), [0, 0]);
    assert_eq!(nearest.unwrap().corner.clip_position, Vec4::new(-0.5, 0.5, 0.25, 1.0));

    let program = program(&shader("", &placing("", "float4(v.xy, v.z / v.z, 1)")));
    let absence = cpu::why_empty(&program, &flat(8, 8), &false.into()).unwrap().unwrap();
    assert!(!absence.corner.run.steps.is_empty());
    for language in Language::ALL {
        let evidence = absence.evidence(&program, language);
        assert!(["z = NaN", "test.shader:3", "0/0"].iter().all(|part| evidence.contains(part)), "{evidence}");
    }
}
