//! The uniforms and textures of one frame, worked out once for both renderers.

use glam::{Mat4, Vec3, Vec4};

use super::{Camera, Filter, Scene, Slot, Texture, Value};
use crate::compiler::Program;

/// The sky's share of the light in a new Unity scene.
const AMBIENT: Vec4 = Vec4::new(0.212, 0.227, 0.259, 1.0);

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
            let value = built_in(name, scene)
                .or_else(|| property(name, program, scene))
                .or_else(|| companion(name, program, scene));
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

/// The uniforms that describe a texture, named by a suffix to its name.
fn companion(name: &str, program: &Program, scene: &Scene) -> Option<Value> {
    let (texture, suffix) = name.rsplit_once('_')?;
    let Slot { texture, filter, tiling, offset, .. } = slot(texture, program, scene);
    let size = texture.size().as_vec2();
    let vector = match suffix {
        "ST" => Vec4::from((tiling, offset)),
        "TexelSize" => Vec4::from((size.recip(), size)),
        "HDR" => Vec4::new(1.0, 1.0, 0.0, 0.0),
        "Mips" => Vec4::from((size, (texture.levels().len() - 1) as f32, f32::from(filter == Filter::Trilinear))),
        _ => return None,
    };
    Some(vector.into())
}

/// The variables that Unity sets for every shader.
fn built_in(name: &str, scene: &Scene) -> Option<Value> {
    let by_rows = |matrix: Mat4| Value::Numbers(matrix.transpose().to_cols_array().into());
    let model = scene.mesh.object_to_world();
    let view = || scene.camera.view();
    let projection = || scene.camera.projection(scene.size);
    // Unlike the view matrix, the camera's own space looks down +Z.
    let world_to_camera = || Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)) * view();
    let (t, size) = (scene.time, scene.size.as_vec2());
    let slow_to_fast = Vec4::new(t / 8.0, t / 4.0, t / 2.0, t);
    let (near, far) = (Camera::NEAR, Camera::FAR);
    Some(match name {
        "_Time" => Vec4::new(t / 20.0, t, t * 2.0, t * 3.0).into(),
        "_SinTime" => slow_to_fast.map(f32::sin).into(),
        "_CosTime" => slow_to_fast.map(f32::cos).into(),
        "unity_DeltaTime" => Vec4::new(1.0 / 60.0, 60.0, 1.0 / 60.0, 60.0).into(),
        "_ScreenParams" => Vec4::from((size, 1.0 + size.recip())).into(),
        "_ProjectionParams" => Vec4::new(1.0, near, far, 1.0 / far).into(),
        "_ZBufferParams" => Vec4::new(1.0 - far / near, far / near, 1.0 / far - 1.0 / near, 1.0 / near).into(),
        "unity_OrthoParams" => Vec4::new(0.5, 0.5, 0.0, f32::from(scene.camera == Camera::Flat)).into(),
        "_WorldSpaceCameraPos" => scene.camera.position().extend(1.0).into(),
        "_WorldSpaceLightPos0" => scene.light.direction.normalize_or_zero().extend(0.0).into(),
        "_LightColor0" => scene.light.color.extend(1.0).into(),
        "unity_AmbientSky" | "unity_AmbientEquator" | "unity_AmbientGround" | "UNITY_LIGHTMODEL_AMBIENT" => {
            AMBIENT.into()
        }
        "unity_WorldTransformParams" => Vec4::W.into(),
        "unity_ObjectToWorld" => by_rows(model),
        "unity_WorldToObject" => by_rows(model.inverse()),
        "UNITY_MATRIX_V" => by_rows(view()),
        "UNITY_MATRIX_I_V" => by_rows(view().inverse()),
        "UNITY_MATRIX_P" | "unity_CameraProjection" => by_rows(projection()),
        "unity_CameraInvProjection" => by_rows(projection().inverse()),
        "unity_WorldToCamera" => by_rows(world_to_camera()),
        "unity_CameraToWorld" => by_rows(world_to_camera().inverse()),
        "UNITY_MATRIX_VP" => by_rows(projection() * view()),
        "UNITY_MATRIX_MV" => by_rows(view() * model),
        "UNITY_MATRIX_T_MV" => by_rows((view() * model).transpose()),
        "UNITY_MATRIX_IT_MV" => by_rows((view() * model).inverse().transpose()),
        "UNITY_MATRIX_MVP" => by_rows(projection() * view() * model),
        _ => return None,
    })
}
