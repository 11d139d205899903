//! Normals for a mesh that has none: smooth across gentle bends, and sharp at edges.

use std::cell::OnceCell;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{Corner, bits};

/// The cosine of 60°, Unity's default smoothing angle.
const GENTLE: f32 = 0.5;
/// Keeps the cost linear where thousands of triangles meet at a point.
const MAX_NEIGHBOURS: usize = 256;

/// At each position, the normal of every triangle that meets there and the angle that it spans.
type Around = FxHashMap<[u32; 3], Vec<(Vec3, f32)>>;

pub struct Smoothing<'a> {
    triangles: &'a [[Corner; 3]],
    around: OnceCell<Around>,
}

impl<'a> Smoothing<'a> {
    pub fn of(triangles: &'a [[Corner; 3]]) -> Self {
        Self { triangles, around: OnceCell::new() }
    }

    /// Weighs faces by angle, so the result does not depend on how they were cut into triangles.
    pub fn normal(&self, triangle: usize, position: Vec3) -> Vec3 {
        let own = face_normal(self.triangles[triangle]);
        let around = &self.around.get_or_init(|| self.gather())[&bits(position)];
        let sampled = around.iter().step_by(around.len().div_ceil(MAX_NEIGHBOURS));
        let gentle = sampled.filter(|(normal, _)| normal.dot(own) > GENTLE);
        gentle.map(|&(normal, angle)| normal * angle).sum::<Vec3>().normalize_or(own)
    }

    fn gather(&self) -> Around {
        let mut around = Around::default();
        for &triangle in self.triangles {
            let [a, b, c] = triangle.map(|corner| corner.position);
            for (here, next, previous) in [(a, b, c), (b, c, a), (c, a, b)] {
                let cosine = (next - here).normalize_or_zero().dot((previous - here).normalize_or_zero());
                around.entry(bits(here)).or_default().push((face_normal(triangle), cosine.clamp(-1.0, 1.0).acos()));
            }
        }
        around
    }
}

fn face_normal(triangle: [Corner; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|corner| corner.position);
    (b - a).cross(c - a).normalize_or(Vec3::Y)
}
