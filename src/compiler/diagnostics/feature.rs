//! The parts of Unity that a shader may ask for and that are not here.

use crate::language::Language;
use crate::tr;

/// A part of Unity that we do not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Feature {
    Surface,
    Urp,
    Glsl,
    FixedFunction,
    GeometryStage,
    GrabPass,
    UsePass,
    DepthTexture,
    TextureObject,
    VolumeTexture,
    Buffer,
    Method,
    Shadows,
    Fog,
    Reflections,
    /// Both stages are compiled from one text, so no macro can tell them apart.
    StageMacro,
    /// A pass with this `LightMode`.
    Pass(String),
    /// A ShaderLab command of this name.
    Command(String),
    /// One of Unity's includes, or a name that one of them declares.
    Lacking(String),
}

impl Feature {
    /// The feature that a type, variable or macro of this name belongs to.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "SurfaceOutput" | "SurfaceOutputStandard" | "SurfaceOutputStandardSpecular" => Self::Surface,
            "TriangleStream" | "LineStream" | "PointStream" | "InputPatch" | "OutputPatch" => Self::GeometryStage,
            "_CameraDepthTexture"
            | "_CameraDepthNormalsTexture"
            | "_LastCameraDepthTexture"
            | "_CameraMotionVectorsTexture" => Self::DepthTexture,
            "Texture2D"
            | "Texture2DMS"
            | "Texture2DMSArray"
            | "TextureCube"
            | "TextureCubeArray"
            | "SamplerComparisonState"
            | "SamplerState"
            | "TEXTURE2D"
            | "SAMPLER"
            | "UNITY_DECLARE_TEX2D"
            | "UNITY_DECLARE_TEX2D_NOSAMPLER" => Self::TextureObject,
            "sampler3D" | "Texture3D" | "Texture2DArray" | "tex3D" | "tex3Dlod" | "UNITY_DECLARE_TEX2DARRAY" => {
                Self::VolumeTexture
            }
            "StructuredBuffer" | "RWStructuredBuffer" | "Buffer" | "ByteAddressBuffer" | "RWTexture2D" => Self::Buffer,
            "class" | "interface" => Self::Method,
            "unity_SpecCube0" => Self::Reflections,
            // These must stay undefined, as they are on OpenGL, so no include can list them.
            "UNITY_REVERSED_Z" | "UNITY_UV_STARTS_AT_TOP" => Self::Lacking(name.to_owned()),
            _ => return None,
        })
    }

    /// The feature to blame for a name that only Unity's version of an include has.
    pub(crate) fn lacking(name: &str) -> Self {
        Self::named(name).unwrap_or_else(|| Self::Lacking(name.to_owned()))
    }

    pub(super) fn describe(&self, language: Language) -> String {
        match self {
            Self::Surface => tr!(language, shaderlab.feature_surface),
            Self::Urp => tr!(language, shaderlab.feature_urp),
            Self::Glsl => tr!(language, shaderlab.feature_glsl),
            Self::FixedFunction => tr!(language, shaderlab.feature_fixed_function),
            Self::GeometryStage => tr!(language, shaderlab.feature_geometry_stage),
            Self::GrabPass => tr!(language, shaderlab.feature_grab_pass),
            Self::UsePass => tr!(language, shaderlab.feature_use_pass),
            Self::DepthTexture => tr!(language, shaderlab.feature_depth_texture),
            Self::TextureObject => tr!(language, shaderlab.feature_texture_object),
            Self::VolumeTexture => tr!(language, shaderlab.feature_volume_texture),
            Self::Buffer => tr!(language, shaderlab.feature_buffer),
            Self::Method => tr!(language, shaderlab.feature_method),
            Self::Shadows => tr!(language, shaderlab.feature_shadows),
            Self::Fog => tr!(language, shaderlab.feature_fog),
            Self::Reflections => tr!(language, shaderlab.feature_reflections),
            Self::StageMacro => tr!(language, shaderlab.feature_stage_macro),
            Self::Pass(mode) => tr!(language, shaderlab.feature_pass, mode),
            Self::Command(name) => tr!(language, shaderlab.feature_command, name),
            Self::Lacking(name) => tr!(language, shaderlab.feature_lacking, name),
        }
    }
}
