//! Cuts faces into triangles.

use earcut::Earcut;
use glam::{DVec2, DVec3};

use super::{Corner, MAX_CONCAVE_CORNERS};
use crate::files::Fault;

/// Appends triangles that wind as `corners` do. A face of fewer than three corners has none.
pub fn triangulate(corners: &[Corner], triangles: &mut Vec<[Corner; 3]>) -> Result<(), Fault> {
    let Some((&last, others)) = corners.split_last() else { return Ok(()) };
    let outline = if corners.len() > 3 { flattened(corners) } else { Vec::new() };
    if is_convex(&outline) {
        triangles.extend(others.array_windows().map(|&[a, b]| [last, a, b]));
        return Ok(());
    }

    // A fan would spill outside a concave face, so its ears are clipped.
    if corners.len() > MAX_CONCAVE_CORNERS {
        return Err(Fault::TooManyCorners);
    }
    let mut indices = Vec::<usize>::new();
    Earcut::new().earcut(outline.iter().map(DVec2::to_array), &[], &mut indices);
    for &[a, b, c] in indices.as_chunks().0 {
        // earcut does not promise a winding.
        let anticlockwise = if turn(outline[a], outline[b], outline[c]) < 0.0 { [a, c, b] } else { [a, b, c] };
        triangles.push(anticlockwise.map(|index| corners[index]));
    }
    Ok(())
}

/// The corners in the face's own plane, seen from the side on which they run anticlockwise.
fn flattened(corners: &[Corner]) -> Vec<DVec2> {
    let origin = corners[0].position.as_dvec3();
    let offset = |corner: &Corner| corner.position.as_dvec3() - origin;
    let normal: DVec3 = corners.array_windows().map(|[a, b]| offset(a).cross(offset(b))).sum();
    let normal = normal.normalize_or(DVec3::Z);
    let right = normal.any_orthonormal_vector();
    let up = normal.cross(right);
    corners.iter().map(offset).map(|offset| DVec2::new(offset.dot(right), offset.dot(up))).collect()
}

/// Whether every corner turns left. One that runs straight on counts, though rounding may have bent it either way.
fn is_convex(outline: &[DVec2]) -> bool {
    const STRAIGHT: f64 = -1e-9;
    (0..outline.len()).all(|at| {
        let [a, b, c] = [at, at + 1, at + 2].map(|index| outline[index % outline.len()]);
        // A repeated point could hide a concave corner.
        a != b && turn(a, b, c) >= STRAIGHT * a.distance_squared(c)
    })
}

/// Positive if the way from `a` through `b` to `c` turns left.
fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - b)
}
