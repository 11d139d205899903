//! Triangle meshes, and the shapes that Unity and the lessons start from.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

/// One `float4` for each [`crate::compiler::Attribute`], in that order.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec4,
    pub normal: Vec4,
    pub tangent: Vec4,
    pub uv: Vec4,
    /// In an unwelded mesh, xyz says which corner of its triangle this is. w is `SV_VertexID`.
    pub corner: Vec4,
}

impl Vertex {
    /// The tangent is left for [`Mesh::new`] to work out.
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self {
            position: position.extend(1.0),
            normal: normal.extend(0.0),
            uv: uv.extend(0.0).extend(1.0),
            ..Self::zeroed()
        }
    }
}

pub struct Mesh {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    object_to_world: Mat4,
    unwelded: OnceLock<Arc<Mesh>>,
}

impl Mesh {
    /// Every index is that of a vertex, and triangles are clockwise from the front.
    pub fn new(mut vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>, object_to_world: Mat4) -> Arc<Self> {
        add_tangents(&mut vertices, &triangles);
        vertices.iter_mut().zip(0..).for_each(|(vertex, id)| vertex.corner.w = id as f32);
        Arc::new(Self { vertices, triangles, object_to_world, unwelded: OnceLock::new() })
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    pub fn object_to_world(&self) -> Mat4 {
        self.object_to_world
    }

    /// How far the mesh reaches from the world's origin.
    pub fn radius(&self) -> f32 {
        let reach = |vertex: &Vertex| (self.object_to_world * vertex.position).truncate().length();
        self.vertices.iter().map(reach).fold(0.0, f32::max)
    }

    /// The same triangles with no vertex shared, so that each corner has its barycentric.
    pub fn unwelded(&self) -> &Arc<Self> {
        self.unwelded.get_or_init(|| {
            let corners = self.triangles.iter().flat_map(|triangle| triangle.iter().zip(Vec3::AXES));
            let corner = |(&index, barycentric): (&u32, Vec3)| Vertex {
                corner: barycentric.extend(index as f32),
                ..self.vertices[index as usize]
            };
            Arc::new(Self {
                vertices: corners.map(corner).collect(),
                triangles: (0..self.triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(),
                object_to_world: self.object_to_world,
                unwelded: OnceLock::new(),
            })
        })
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Mesh {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Mesh({} triangles)", self.triangles.len())
    }
}

/// Points each tangent along +u, with w signed so that `cross(normal, tangent) * w` is along +v.
fn add_tangents(vertices: &mut [Vertex], triangles: &[[u32; 3]]) {
    let mut directions = vec![(Vec3::ZERO, Vec3::ZERO); vertices.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| vertices[index as usize]);
        let (ab, ac) = ((b.position - a.position).truncate(), (c.position - a.position).truncate());
        let (uv_ab, uv_ac) = (b.uv - a.uv, c.uv - a.uv);
        let orientation = (uv_ab.x * uv_ac.y - uv_ac.x * uv_ab.y).signum();
        for &index in triangle {
            let (along_u, along_v) = &mut directions[index as usize];
            *along_u += (ab * uv_ac.y - ac * uv_ab.y) * orientation;
            *along_v += (ac * uv_ab.x - ab * uv_ac.x) * orientation;
        }
    }
    for (vertex, (along_u, along_v)) in vertices.iter_mut().zip(directions) {
        let normal = vertex.normal.truncate().normalize_or(Vec3::Y);
        let tangent = along_u.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
        vertex.tangent = tangent.extend(normal.cross(tangent).dot(along_v).signum());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// 1×1 in XY, facing −Z.
    Quad,
    /// The lessons' box: 16×16 quads a face, ±0.01 in object space, scaled by 100.
    Box,
    /// Edge 1.
    Cube,
    /// Diameter 1.
    Sphere,
    /// 10×10 in XZ, with 11×11 vertices.
    Plane,
}

impl Shape {
    pub const ALL: [Self; 5] = [Self::Quad, Self::Box, Self::Cube, Self::Sphere, Self::Plane];

    pub fn mesh(self) -> Arc<Mesh> {
        static MESHES: [OnceLock<Arc<Mesh>>; Shape::ALL.len()] = [const { OnceLock::new() }; _];
        MESHES[self as usize].get_or_init(|| self.build()).clone()
    }

    fn build(self) -> Arc<Mesh> {
        let mut patches = Patches::default();
        match self {
            Self::Quad => patches.square(1, Vec3::ZERO, Vec3::X, Vec3::Y),
            Self::Box => patches.cube(16, 0.02),
            Self::Cube => patches.cube(1, 1.0),
            Self::Sphere => patches.sphere(128, 64),
            Self::Plane => patches.square(10, Vec3::ZERO, Vec3::X * -10.0, Vec3::Z * -10.0),
        }
        let scale = if self == Self::Box { 100.0 } else { 1.0 };
        Mesh::new(patches.vertices, patches.triangles, Mat4::from_scale(Vec3::splat(scale)))
    }
}

/// Grids of quads, whose front is the side from which u runs right and v up.
#[derive(Default)]
struct Patches {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
}

impl Patches {
    fn grid(&mut self, columns: u32, rows: u32, vertex_at: impl Fn(Vec2) -> Vertex) {
        for row in 0..=rows {
            for column in 0..=columns {
                let here = self.vertices.len() as u32;
                self.vertices.push(vertex_at(Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32)));
                if row < rows && column < columns {
                    let above = here + columns + 1;
                    self.triangles.extend([[here, above, above + 1], [here, above + 1, here + 1]]);
                }
            }
        }
    }

    fn square(&mut self, divisions: u32, centre: Vec3, right: Vec3, up: Vec3) {
        let normal = up.cross(right).normalize();
        self.grid(divisions, divisions, |uv| {
            Vertex::new(centre + right * (uv.x - 0.5) + up * (uv.y - 0.5), normal, uv)
        });
    }

    fn cube(&mut self, divisions: u32, edge: f32) {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        for (right, up) in [(x, y), (z, y), (-x, y), (-z, y), (x, z), (x, -z)] {
            self.square(divisions, up.cross(right) * edge / 2.0, right * edge, up * edge);
        }
    }

    fn sphere(&mut self, meridians: u32, parallels: u32) {
        self.grid(meridians, parallels, |uv| {
            // The seam and the poles repeat their positions exactly, so displacement cannot crack them.
            let (longitude, latitude) = (uv.x.fract() * TAU, (uv.y - 0.5) * PI);
            let ring = latitude.cos().max(0.0);
            let normal = Vec3::new(-ring * longitude.sin(), latitude.sin(), ring * longitude.cos());
            Vertex::new(normal / 2.0, normal, uv)
        });
    }
}
