//! The uniforms and textures of one frame, worked out once for both renderers.

use glam::{Mat4, Vec3, Vec4};

use super::{Camera, Filter, Scene, Slot, Texture, Value};
use crate::compiler::{BuiltIn, Program, TextureInfo};

/// The ambient light of a new Unity scene: from above, from the sides and from below.
const AMBIENT_SKY: Vec4 = Vec4::new(0.212, 0.227, 0.259, 1.0);
const AMBIENT_EQUATOR: Vec4 = Vec4::new(0.114, 0.125, 0.133, 1.0);
const AMBIENT_GROUND: Vec4 = Vec4::new(0.047, 0.043, 0.035, 1.0);

pub struct Bindings {
    /// Laid out as [`Program::uniforms`] says.
    pub uniforms: Vec<f32>,
    /// One for each of [`Program::textures`].
    pub slots: Vec<Slot>,
}

impl Bindings {
    pub fn new(program: &Program, scene: &Scene) -> Self {
        let mut uniforms = vec![0.0; program.uniform_len()];
        for uniform in &program.uniforms {
            let name = &uniform.name;
            let value = BuiltIn::named(name)
                .map(|uniform| built_in(uniform, scene))
                .or_else(|| property(name, program, scene))
                .or_else(|| texture_info(name, program, scene));
            let numbers = value.as_ref().map_or(bytemuck::cast_slice(&uniform.table), Value::numbers);
            for (place, &number) in uniforms[uniform.offset..][..uniform.len].iter_mut().zip(numbers) {
                *place = number;
            }
        }
        let slots = program.textures.iter().map(|name| slot(name, program, scene)).collect();
        Self { uniforms, slots }
    }
}

/// The scene's value, or the shader's default where the scene has none of the right kind.
fn property(name: &str, program: &Program, scene: &Scene) -> Option<Value> {
    let default = program.property(name).map(Value::default_of);
    let is_texture = |value: &Value| value.as_slot().is_some();
    let fits = |value: &&Value| default.as_ref().is_none_or(|default| is_texture(default) == is_texture(value));
    scene.value(name).filter(fits).cloned().or(default)
}

fn slot(name: &str, program: &Program, scene: &Scene) -> Slot {
    match property(name, program, scene) {
        Some(Value::Texture(slot)) => slot,
        _ => Slot::new(Texture::named("gray")),
    }
}

fn texture_info(name: &str, program: &Program, scene: &Scene) -> Option<Value> {
    let (texture, info) = TextureInfo::named(name)?;
    let Slot { texture, filter, tiling, offset, .. } = slot(texture, program, scene);
    let size = texture.size().as_vec2();
    let vector = match info {
        TextureInfo::ScaleOffset => Vec4::from((tiling, offset)),
        TextureInfo::TexelSize => Vec4::from((size.recip(), size)),
        TextureInfo::Hdr => Vec4::new(1.0, 1.0, 0.0, 0.0),
        TextureInfo::Mips => {
            Vec4::from((size, (texture.levels().len() - 1) as f32, f32::from(filter == Filter::Trilinear)))
        }
    };
    Some(vector.into())
}

fn built_in(uniform: BuiltIn, scene: &Scene) -> Value {
    let by_rows = |matrix: Mat4| Value::Numbers(matrix.transpose().to_cols_array().into());
    let model = scene.mesh.object_to_world();
    let view = || scene.camera.view();
    let projection = || scene.camera.projection(scene.size);
    // Unlike the view matrix, the camera's own space looks down +Z.
    let world_to_camera = || Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)) * view();
    let (t, size) = (scene.time, scene.size.as_vec2());
    let slow_to_fast = Vec4::new(t / 8.0, t / 4.0, t / 2.0, t);
    let (near, far) = (Camera::NEAR, Camera::FAR);
    match uniform {
        BuiltIn::Time => Vec4::new(t / 20.0, t, t * 2.0, t * 3.0).into(),
        BuiltIn::SinTime => slow_to_fast.map(f32::sin).into(),
        BuiltIn::CosTime => slow_to_fast.map(f32::cos).into(),
        BuiltIn::DeltaTime => Vec4::new(1.0 / 60.0, 60.0, 1.0 / 60.0, 60.0).into(),
        BuiltIn::ScreenParams => Vec4::from((size, 1.0 + size.recip())).into(),
        BuiltIn::ProjectionParams => Vec4::new(1.0, near, far, 1.0 / far).into(),
        BuiltIn::ZBufferParams => Vec4::new(1.0 - far / near, far / near, 1.0 / far - 1.0 / near, 1.0 / near).into(),
        BuiltIn::OrthoParams => Vec4::new(0.5, 0.5, 0.0, f32::from(scene.camera == Camera::Flat)).into(),
        BuiltIn::CameraPosition => scene.camera.position().extend(1.0).into(),
        BuiltIn::LightPosition => scene.light.direction.normalize_or_zero().extend(0.0).into(),
        BuiltIn::LightColor => scene.light.color.extend(1.0).into(),
        BuiltIn::AmbientSky => AMBIENT_SKY.into(),
        BuiltIn::AmbientEquator => AMBIENT_EQUATOR.into(),
        BuiltIn::AmbientGround => AMBIENT_GROUND.into(),
        BuiltIn::HarmonicsRed => even_harmonics(AMBIENT_SKY.x),
        BuiltIn::HarmonicsGreen => even_harmonics(AMBIENT_SKY.y),
        BuiltIn::HarmonicsBlue => even_harmonics(AMBIENT_SKY.z),
        BuiltIn::WorldTransformParams => Vec4::W.into(),
        BuiltIn::ObjectToWorld => by_rows(model),
        BuiltIn::WorldToObject => by_rows(model.inverse()),
        BuiltIn::View => by_rows(view()),
        BuiltIn::InverseView => by_rows(view().inverse()),
        BuiltIn::Projection => by_rows(projection()),
        BuiltIn::InverseProjection => by_rows(projection().inverse()),
        BuiltIn::WorldToCamera => by_rows(world_to_camera()),
        BuiltIn::CameraToWorld => by_rows(world_to_camera().inverse()),
        BuiltIn::ViewProjection => by_rows(projection() * view()),
        BuiltIn::ModelView => by_rows(view() * model),
        BuiltIn::TransposedModelView => by_rows((view() * model).transpose()),
        BuiltIn::InverseTransposedModelView => by_rows((view() * model).inverse().transpose()),
        BuiltIn::ModelViewProjection => by_rows(projection() * view() * model),
    }
}

/// One channel of the spherical harmonics of light that is the same from all sides: only the constant term, which Unity
/// keeps in linear space.
fn even_harmonics(gamma: f32) -> Value {
    (Vec4::W * ((gamma + 0.055) / 1.055).powf(2.4)).into()
}
