//! Cuts faces into triangles. A fan would spill outside a concave face, so its ears are clipped.

use glam::Vec3;

use super::Corner;

/// Clipping is quadratic at best, so a face with more corners is taken to be convex.
const MAX_CLIPPED_CORNERS: usize = 256;

pub fn triangulate(mut corners: Vec<Corner>, triangles: &mut Vec<[Corner; 3]>) {
    let origin = corners[0].position;
    let normal: Vec3 = corners.array_windows().map(|[a, b]| (a.position - origin).cross(b.position - origin)).sum();
    while (4..=MAX_CLIPPED_CORNERS).contains(&corners.len())
        && let Some(tip) = (0..corners.len()).find(|&tip| is_ear(&corners, tip, normal))
    {
        triangles.push(triangle_at(&corners, tip));
        corners.remove(tip);
    }
    triangles.extend(corners[1..].array_windows().map(|&[b, c]| [corners[0], b, c]));
}

fn triangle_at(corners: &[Corner], tip: usize) -> [Corner; 3] {
    [tip + corners.len() - 1, tip, tip + 1].map(|index| corners[index % corners.len()])
}

/// Whether the corner is convex, and no other corner lies in the triangle that it would cut off.
fn is_ear(corners: &[Corner], tip: usize, normal: Vec3) -> bool {
    let [a, b, c] = triangle_at(corners, tip).map(|corner| corner.position);
    let turn = |from: Vec3, to: Vec3, point: Vec3| (to - from).cross(point - from).dot(normal);
    let is_inside = |point| [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| turn(from, to, point) >= 0.0);
    let mut others = corners.iter().map(|corner| corner.position).filter(|point| ![a, b, c].contains(point));
    turn(a, b, c) > 0.0 && !others.any(is_inside)
}
