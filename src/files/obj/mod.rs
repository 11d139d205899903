//! Wavefront OBJ meshes, brought into Unity's left-handed space as Unity's importer does: x is
//! negated and the winding reversed.

mod normals;
mod parse;
mod polygon;

use std::path::Path;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{Error, text};
use crate::scene::{Mesh, Vertex};

/// As many as fit in one GPU buffer once the wireframe has unwelded them.
pub const MAX_TRIANGLES: usize = 1_000_000;
const MAX_FILE_MIB: u64 = 256;

/// A mesh that the camera could not frame is moved and scaled by its object-to-world matrix.
pub fn load(path: &Path) -> Result<Arc<Mesh>, Error> {
    load_placed(path, Bounds::into_view)
}

/// Leaves the mesh where the file has it, for a camera that was chosen to suit.
pub fn load_in_place(path: &Path) -> Result<Arc<Mesh>, Error> {
    load_placed(path, |_| Mat4::IDENTITY)
}

fn load_placed(path: &Path, place: fn(Bounds) -> Mat4) -> Result<Arc<Mesh>, Error> {
    let text = text::decode(&super::read(path, MAX_FILE_MIB)?);
    let triangles = parse::triangles(&text).map_err(|fault| fault.at(path))?;
    let bounds = Bounds::of(&triangles);
    let smoothing = normals::Smoothing::of(&triangles);

    let (mut vertices, mut known) = (Vec::new(), FxHashMap::default());
    let mut index_of = |triangle: usize, corner: Corner| {
        let Corner { position, normal, uv } = corner;
        let normal = normal.unwrap_or_else(|| smoothing.normal(triangle, position));
        let uv = uv.unwrap_or_else(|| bounds.project(position));
        *known.entry((bits(position), bits(normal), bits(uv.extend(0.0)))).or_insert_with(|| {
            vertices.push(Vertex::new(position, normal, uv));
            vertices.len() as u32 - 1
        })
    };
    let indices =
        triangles.iter().enumerate().map(|(at, corners)| corners.map(|corner| index_of(at, corner))).collect();
    Ok(Mesh::new(vertices, indices, place(bounds)))
}

/// A key for equal vectors. Adding zero makes −0 and 0 the same.
fn bits(vector: Vec3) -> [u32; 3] {
    (vector + 0.0).to_array().map(f32::to_bits)
}

#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    normal: Option<Vec3>,
    uv: Option<Vec2>,
}

#[derive(Clone, Copy)]
struct Bounds {
    min: Vec3,
    max: Vec3,
}

impl Bounds {
    fn of(triangles: &[[Corner; 3]]) -> Self {
        let positions = || triangles.as_flattened().iter().map(|corner| corner.position);
        Self { min: positions().fold(Vec3::MAX, Vec3::min), max: positions().fold(Vec3::MIN, Vec3::max) }
    }

    /// Uvs for a mesh that has none: the picture lies across its two longest sides.
    fn project(self, position: Vec3) -> Vec2 {
        let size = self.max - self.min;
        let Vec3 { x, y, z } = (position - self.min) / size.max(Vec3::splat(f32::MIN_POSITIVE));
        match size.min_element() {
            thinnest if thinnest == size.z => Vec2::new(x, y),
            thinnest if thinnest == size.y => Vec2::new(x, z),
            _ => Vec2::new(z, y),
        }
    }

    /// The camera circles the origin, and sees only what lies between its near and far planes.
    fn into_view(self) -> Mat4 {
        const FRAMED_RADII: std::ops::RangeInclusive<f32> = 0.25..=100.0;
        let (centre, radius) = (self.min.midpoint(self.max), self.min.distance(self.max) / 2.0);
        let is_framed = FRAMED_RADII.contains(&radius) && centre.length() <= radius / 2.0;
        if is_framed || !radius.is_normal() {
            return Mat4::IDENTITY;
        }
        Mat4::from_scale(Vec3::splat(radius.recip())) * Mat4::from_translation(-centre)
    }
}
