//! Everything besides the program that decides a frame.
//!
//! The conventions are Unity's: left-handed, +Y up, clockwise in front, uv (0, 0) at the bottom
//! left, and colours in gamma space.

mod bindings;
mod camera;
mod mesh;
mod texture;
mod values;

use std::sync::Arc;

use glam::{UVec2, Vec3};

pub use bindings::Bindings;
pub use camera::Camera;
pub use mesh::{Mesh, Shape, Vertex};
pub use texture::{Filter, Level, Slot, Texture, Wrap};
pub use values::{Event, Value, Values};

use crate::compiler::ir::Output;
use crate::compiler::state::{Compare, Cull};
use crate::compiler::{Pass, Program, Switches};

/// RGBA8 with straight alpha, from the top row down.
pub type Picture<Bytes = Vec<u8>> = image::ImageBuffer<image::Rgba<u8>, Bytes>;

/// Cheap to clone and to compare: meshes and textures are shared, and equal only to themselves.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// In pixels, each side from 1 to [`Scene::MAX_SIDE`].
    pub size: UVec2,
    /// In seconds.
    pub time: f32,
    pub mesh: Arc<Mesh>,
    pub camera: Camera,
    pub light: Light,
    pub background: Vec3,
    pub view: View,
    /// A property that is missing here has the shader's default.
    pub values: Values,
    /// Applied over `values`, in this order, once their time has come.
    pub events: Vec<Event>,
}

impl Scene {
    /// The largest target that every wgpu device allows.
    pub const MAX_SIDE: u32 = 8192;

    /// Unity's quad, exactly filling the frame.
    pub fn flat(size: UVec2) -> Self {
        Self {
            size,
            time: 0.0,
            mesh: Shape::Quad.mesh(),
            camera: Camera::Flat,
            light: Light::default(),
            background: Vec3::ZERO,
            view: View::Shaded,
            values: Values::new(),
            events: Vec::new(),
        }
    }

    /// A mesh, seen from three quarters.
    pub fn solid(size: UVec2, mesh: Arc<Mesh>) -> Self {
        Self { camera: Camera::framing(&mesh), mesh, ..Self::flat(size) }
    }

    /// What a property holds at the scene's time, unless it is left at its default.
    pub fn value(&self, name: &str) -> Option<&Value> {
        let fired = self.events.iter().rev().filter(|event| event.time <= self.time);
        fired.map(|event| &event.values).chain([&self.values]).find_map(|values| values.get(name))
    }

    /// The numbers that choose a shader's keywords and render state when it is compiled.
    pub fn switches(&self) -> Switches {
        let assigned = self.events.iter().flat_map(|event| event.values.keys());
        let names = self.values.keys().chain(assigned);
        names.filter_map(|name| Some((name.clone(), self.value(name)?.as_number()?))).collect()
    }

    /// The background as the render target stores it.
    pub fn clear_color(&self) -> [u8; 4] {
        self.background.extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8)
    }

    /// Whether depth can be left out because it decides nothing. That is so for one ordinary pass on
    /// the quad: where its two triangles overlap they face opposite ways, and one is culled.
    pub fn ignores_depth(&self, program: &Program) -> bool {
        let is_ordinary = |Pass { state, stages, .. }: &Pass| {
            matches!(state.depth_test, Compare::LessEqual | Compare::Always)
                && state.cull != Cull::Off
                && !state.uses_stencil()
                && stages.fragment.output(Output::Depth).is_none()
        };
        self.view == View::Shaded
            && self.mesh == Shape::Quad.mesh()
            && matches!(&program.passes[..], [pass] if is_ordinary(pass))
    }

    /// What the renderers draw, in order, each pass with its mesh.
    pub fn draws<'a>(&'a self, program: &'a Program) -> Vec<(&'a Pass, &'a Arc<Mesh>)> {
        let shaded = program.passes.iter().map(|pass| (pass, &self.mesh));
        let wires = |pass| (pass, self.mesh.unwelded());
        match self.view {
            View::Shaded => shaded.collect(),
            View::Wireframe => vec![wires(&program.wireframe.alone)],
            View::ShadedWireframe => shaded.chain([wires(&program.wireframe.overlay)]).collect(),
        }
    }
}

/// One directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Towards the light, of any length.
    pub direction: Vec3,
    pub color: Vec3,
}

impl Default for Light {
    /// The light of a new Unity scene.
    fn default() -> Self {
        Self { direction: Vec3::new(0.321, 0.766, -0.557), color: Vec3::new(255.0, 244.0, 214.0) / 255.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    #[default]
    Shaded,
    Wireframe,
    ShadedWireframe,
}
