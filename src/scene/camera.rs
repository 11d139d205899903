//! The two cameras, with the matrices that Unity builds for OpenGL.

use glam::camera::{lh, rh};
use glam::{Mat4, UVec2, Vec3};

use super::Mesh;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Camera {
    /// Orthographic, with Unity's quad exactly filling the frame whatever its shape.
    Flat,
    /// Looking at the origin with +Y up.
    Perspective { position: Vec3 },
}

impl Camera {
    pub const NEAR: f32 = 0.3;
    pub const FAR: f32 = 1000.0;
    const VERTICAL_FOV: f32 = 60_f32.to_radians();

    /// A three-quarter view from which the mesh's bounding sphere fits the frame's height.
    pub fn framing(mesh: &Mesh) -> Self {
        const MARGIN: f32 = 1.15;
        let distance = MARGIN * mesh.radius() / (Self::VERTICAL_FOV / 2.0).sin();
        Self::Perspective { position: Vec3::new(0.55, 0.42, -0.72).normalize() * distance }
    }

    pub fn position(self) -> Vec3 {
        match self {
            Self::Flat => Vec3::new(0.0, 0.0, -10.0),
            Self::Perspective { position } => position,
        }
    }

    /// World to view space, where the camera looks down −Z.
    pub fn view(self) -> Mat4 {
        let forward = (-self.position()).normalize_or(Vec3::Z);
        let looks_along_y = forward.x == 0.0 && forward.z == 0.0;
        let up = if looks_along_y { Vec3::Z } else { Vec3::Y };
        Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)) * lh::view::look_to_mat4(self.position(), forward, up)
    }

    /// View to clip space, where depth runs from −w to w.
    pub fn projection(self, size: UVec2) -> Mat4 {
        use rh::proj::opengl::{orthographic, perspective};
        match self {
            Self::Flat => orthographic(-0.5, 0.5, -0.5, 0.5, Self::NEAR, Self::FAR),
            Self::Perspective { .. } => {
                perspective(Self::VERTICAL_FOV, size.x as f32 / size.y as f32, Self::NEAR, Self::FAR)
            }
        }
    }
}
