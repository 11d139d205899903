//! Students' own OBJ files.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use shadebook::files::obj::{self, Placement};
use shadebook::files::{Error, Fault};
use shadebook::scene::{Camera, Mesh};

use crate::text_files::dialects;

const CUBE: &str = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n\
                    f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 1 5 8 4\n";

fn load(text: impl AsRef<[u8]>) -> Result<Arc<Mesh>, Error> {
    obj::decode("model.obj", text.as_ref(), Placement::InView)
}

/// Each triangle's normal, scaled by its area. It points to the side from which the triangle is clockwise.
fn fronts(mesh: &Mesh) -> Vec<Vec3> {
    let corners =
        mesh.triangles().iter().map(|triangle| triangle.map(|at| mesh.vertices()[at as usize].position.truncate()));
    corners.map(|[a, b, c]| (b - a).cross(c - a) / 2.0).collect()
}

#[test]
fn right_handed_becomes_left_handed() {
    let mesh = load("v 1 -1 0\nv 0 1 0\nv -1 -1 0\nvt 0.25 0.75\nvn 3 0 4\nf 1/1/1 2/1/1 3/1/1\n").unwrap();
    let first = mesh.vertices().iter().find(|vertex| vertex.position.truncate() == Vec3::new(-1.0, -1.0, 0.0)).unwrap();
    assert!(first.normal.truncate().abs_diff_eq(Vec3::new(-0.6, 0.0, 0.8), 1e-6));
    assert_eq!(Vec2::new(first.uv.x, first.uv.y), Vec2::new(0.25, 0.75));
    assert_eq!(fronts(&mesh), [2.0 * Vec3::Z]);
    assert_eq!(mesh.object_to_world(), Mat4::IDENTITY);
}

#[test]
fn missing_normals_are_sharp_at_edges_and_smooth_over_bends() {
    let cube = load(CUBE).unwrap();
    assert_eq!((cube.vertices().len(), cube.triangles().len()), (24, 12));
    for vertex in cube.vertices() {
        assert_eq!(vertex.normal.dot(vertex.position), 1.0);
        assert!(
            Vec2::new(vertex.uv.x, vertex.uv.y).abs_diff_eq(vertex.position.truncate().truncate() / 2.0 + 0.5, 1e-6)
        );
    }

    let roof = load("v -1 0 1\nv 0 .2 1\nv 1 0 1\nv -1 0 -1\nv 0 .2 -1\nv 1 0 -1\nf 1 2 5 4\nf 2 3 6 5\n").unwrap();
    let ridge: Vec<_> = roof.vertices().iter().filter(|vertex| vertex.position.x == 0.0).collect();
    assert!(!ridge.is_empty() && ridge.iter().all(|vertex| vertex.normal.truncate().abs_diff_eq(Vec3::Y, 1e-5)));
}

#[test]
fn a_concave_face_keeps_its_outline() {
    let mut random = fastrand::Rng::with_seed(4);
    for count in (4..40).chain([260, 3000]) {
        let turn = std::f32::consts::TAU / count as f32;
        let radii: Vec<_> = (0..count).map(|_| 0.2 + random.f32()).collect();
        let points = radii.iter().enumerate().map(|(at, radius)| Vec2::from_angle(at as f32 * turn) * radius);
        let vertices: String = points.map(|point| format!("v {} {} 0\n", point.x, point.y)).collect();
        let face: String = (1..=count).map(|index| format!(" {index}")).collect();

        let fronts = fronts(&load(format!("{vertices}f{face}\n")).unwrap());
        assert!(fronts.iter().all(|front| front.z >= 0.0), "{count} corners");
        let area: f32 = (0..count).map(|at| radii[at] * radii[(at + 1) % count] * turn.sin() / 2.0).sum();
        assert!((fronts.iter().map(|front| front.length()).sum::<f32>() - area).abs() < 1e-4, "{count} corners");
    }
}

#[test]
fn only_a_concave_face_has_a_limit_on_its_corners() {
    let face = |dent: fn(usize) -> usize| {
        // Whole numbers on a line and then a parabola, so that rounding dents nothing.
        let count = obj::MAX_CONCAVE_CORNERS + 1;
        let height = |x: usize| x.saturating_sub(count - 1000).pow(2) + dent(x);
        let vertices: String = (0..count).map(|x| format!("v {x} {} 0\n", height(x))).collect();
        load(format!("{vertices}f{}\n", String::from_iter((1..=count).map(|index| format!(" {index}")))))
    };
    assert_eq!(face(|_| 0).unwrap().triangles().len(), obj::MAX_CONCAVE_CORNERS - 1);
    assert!(matches!(face(|x| x % 2).unwrap_err().fault, Fault::TooManyCorners));
}

#[test]
fn a_normal_or_uv_that_is_no_number_is_made_afresh_and_a_face_with_no_area_is_skipped() {
    let clean = load(CUBE).unwrap();
    for nan in ["-1.#IND00", "1.#QNAN", "1.#INF00", "nan", "-nan(ind)", "inf"] {
        let faces = CUBE.replace("f 4 3 2 1", "f 4/1/1 3/1/1 2/1/1 1/1/1#INFO: a comment");
        let mesh = load(format!("vn {nan} {nan} {nan}\nvt {nan} {nan}\n{faces}f 1 2\nf 3\nf\n")).unwrap();
        assert_eq!((mesh.vertices(), mesh.triangles()), (clean.vertices(), clean.triangles()), "{nan}");
        assert!(matches!(load(format!("v 0 0 {nan}\n{CUBE}")).unwrap_err().fault, Fault::BadMeshLine(1)), "{nan}");
    }
}

#[test]
fn any_size_and_place_is_brought_into_view() {
    for (size, offset) in [(1e-4, 0.0), (1.0, 0.0), (5e4, 0.0), (1.0, 3000.0)] {
        let [low, high] = [offset - size, offset + size];
        let mesh = load(format!("v {low} {low} 0\nv {high} {low} 0\nv {high} {high} 0\nf 1 2 3\n")).unwrap();
        let distance = Camera::framing(&mesh).position().length();
        assert!(distance - mesh.radius() > Camera::NEAR && distance + mesh.radius() < Camera::FAR);
        assert!(mesh.radius() < 1.5, "{size} at {offset}");
    }
}

#[test]
fn exporters_habits_change_nothing() {
    let clean = load(CUBE).unwrap();
    let decorated =
        format!("# 立方体\nmtllib gone.mtl\no Cube\nusemtl\ns off\n{}l 1 2\n", CUBE.replace('\n', " # note\n\t"));
    for file in
        dialects(CUBE).into_iter().chain([decorated, CUBE.replace("f 4 3 2 1", "f -5 -6 \\\n -7 -8")].map(Vec::from))
    {
        assert_eq!(load(file).unwrap().vertices(), clean.vertices());
    }
}

#[test]
fn a_bad_mesh_is_refused_with_its_cause() {
    let fault = |text: &str| load(text).unwrap_err().fault;
    assert!(matches!(fault("# a comment\nv 0 0 0\nv 1,5 0 0\nv 0 1 0\nf 1 2 3\n"), Fault::BadMeshLine(3)));
    for face in
        ["f 1 2 4", "f 0 1 2", "f -9 1 2", "vt 0 0\nf 1/2 2/1 3/1", "vn 0 0 1\nf 1//-5 2//1 3//1", "v nan 0 0\nf 1 2 4"]
    {
        assert!(matches!(fault(&format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{face}\n")), Fault::BadMeshLine(4 | 5)), "{face}");
    }
    assert!(matches!(fault("v 0 0 0\n"), Fault::NoTriangles));
    assert!(matches!(
        fault(&(CUBE.to_owned() + &"f 1 2 3\n".repeat(obj::MAX_TRIANGLES - 11))),
        Fault::TooManyTriangles
    ));
}
