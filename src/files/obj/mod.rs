//! Wavefront OBJ meshes, brought into Unity's left-handed space as Unity's importer does: x is
//! negated and the winding reversed.

mod normals;
mod parse;
mod polygon;

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{Error, text};
use crate::scene::{Mesh, Vertex};

/// As many as fit in one GPU buffer once the wireframe has unwelded them.
pub const MAX_TRIANGLES: usize = 1_000_000;
/// Cutting a concave face into triangles can take quadratic time.
pub const MAX_CONCAVE_CORNERS: usize = 20_000;
/// The largest file that is worth reading as a mesh.
pub const MAX_MIB: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// A mesh that the camera could not frame is moved and scaled by its object-to-world matrix.
    InView,
    /// The mesh stays where the file has it, for a camera that was chosen to suit.
    AsWritten,
}

pub fn decode(name: &str, bytes: &[u8], placement: Placement) -> Result<Arc<Mesh>, Error> {
    let triangles = parse::triangles(&text::decode(name, bytes)?).map_err(|fault| fault.in_file(name))?;
    let bounds = Bounds::of(&triangles);
    let smoothing = normals::Smoothing::of(&triangles);

    // Corners that agree in everything become one vertex.
    let mut vertices = Vec::new();
    let mut known = FxHashMap::default();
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
    let object_to_world = match placement {
        Placement::InView => bounds.into_view(),
        Placement::AsWritten => Mat4::IDENTITY,
    };
    Ok(Mesh::new(vertices, indices, object_to_world))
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
