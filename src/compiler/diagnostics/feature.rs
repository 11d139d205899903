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
    /// A pass with this `LightMode`.
    Pass(String),
    Command(String),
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
            | "_CameraMotionVectorsTexture"
            | "UNITY_DECLARE_DEPTH_TEXTURE"
            | "SAMPLE_DEPTH_TEXTURE"
            | "SAMPLE_DEPTH_TEXTURE_PROJ" => Self::DepthTexture,
            "Texture2D"
            | "TextureCube"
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
            _ => return None,
        })
    }

    pub(super) fn describe(&self, language: Language) -> String {
        let (english, chinese) = match self {
            Self::Surface => ("surface shaders (`#pragma surface`)", "表面着色器（`#pragma surface`）"),
            Self::Urp => ("shaders for URP or HDRP", " URP 或 HDRP 着色器"),
            Self::Glsl => ("`GLSLPROGRAM` blocks", " `GLSLPROGRAM` 代码块"),
            Self::FixedFunction => {
                ("fixed-function passes, which have no `CGPROGRAM`", "没有 `CGPROGRAM` 的固定管线 Pass")
            }
            Self::GeometryStage => ("geometry or tessellation stages", "几何或曲面细分阶段"),
            Self::GrabPass => ("`GrabPass`", " `GrabPass`"),
            Self::UsePass => ("`UsePass`", " `UsePass`"),
            Self::DepthTexture => ("the camera's depth textures", "摄像机的深度纹理"),
            Self::TextureObject => ("`Texture2D` objects (use `sampler2D`)", " `Texture2D` 对象（请改用 `sampler2D`）"),
            Self::VolumeTexture => ("3D textures or texture arrays", " 3D 纹理或纹理数组"),
            Self::Buffer => ("compute buffers", "计算缓冲区"),
            Self::Method => ("classes, or functions inside structs", "类或结构体里的函数"),
            Self::Shadows => ("shadows", "阴影"),
            Self::Fog => ("fog", "雾效"),
            Self::Reflections => ("reflection probes (a picture slot stands in)", "反射探针（用一个图片槽代替）"),
            Self::Pass(mode) => return tr!(language, "this `{mode}` pass", "这个 `{mode}` Pass"),
            Self::Command(name) => return tr!(language, "`{name}`", " `{name}`"),
        };
        language.pick(english, chinese).to_owned()
    }
}
