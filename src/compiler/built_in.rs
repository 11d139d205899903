//! The names of the uniforms that Unity sets. The scene gives their values.

macro_rules! built_ins {
    ($($variant:ident: $($name:literal)|+,)*) => {
        /// A uniform that Unity sets for every shader.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BuiltIn { $($variant),* }

        impl BuiltIn {
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($($name)|+ => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

built_ins! {
    Time: "_Time",
    SinTime: "_SinTime",
    CosTime: "_CosTime",
    DeltaTime: "unity_DeltaTime",

    ScreenParams: "_ScreenParams",
    ProjectionParams: "_ProjectionParams",
    ZBufferParams: "_ZBufferParams",
    OrthoParams: "unity_OrthoParams",
    CameraPosition: "_WorldSpaceCameraPos",

    LightPosition: "_WorldSpaceLightPos0",
    LightColor: "_LightColor0",
    AmbientSky: "unity_AmbientSky" | "UNITY_LIGHTMODEL_AMBIENT",
    AmbientEquator: "unity_AmbientEquator",
    AmbientGround: "unity_AmbientGround",
    HarmonicsRed: "unity_SHAr",
    HarmonicsGreen: "unity_SHAg",
    HarmonicsBlue: "unity_SHAb",

    WorldTransformParams: "unity_WorldTransformParams",
    ObjectToWorld: "unity_ObjectToWorld",
    WorldToObject: "unity_WorldToObject",
    WorldToCamera: "unity_WorldToCamera",
    CameraToWorld: "unity_CameraToWorld",
    View: "UNITY_MATRIX_V",
    InverseView: "UNITY_MATRIX_I_V",
    Projection: "UNITY_MATRIX_P" | "unity_CameraProjection",
    InverseProjection: "unity_CameraInvProjection",
    ViewProjection: "UNITY_MATRIX_VP",
    ModelView: "UNITY_MATRIX_MV",
    TransposedModelView: "UNITY_MATRIX_T_MV",
    InverseTransposedModelView: "UNITY_MATRIX_IT_MV",
    ModelViewProjection: "UNITY_MATRIX_MVP",
}

/// A uniform that describes a texture, and is named by a suffix to the texture's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureInfo {
    /// Tiling and offset.
    ScaleOffset,
    TexelSize,
    /// How to decode a high dynamic range.
    Hdr,
    /// Ours, for choosing a mip level: the size, the last level, and whether levels are blended.
    Mips,
}

impl TextureInfo {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::ScaleOffset => "_ST",
            Self::TexelSize => "_TexelSize",
            Self::Hdr => "_HDR",
            Self::Mips => "_Mips",
        }
    }

    /// The name of the texture that a uniform describes, and what it says of it.
    pub fn named(name: &str) -> Option<(&str, Self)> {
        let all = [Self::ScaleOffset, Self::TexelSize, Self::Hdr, Self::Mips];
        all.into_iter().find_map(|info| Some((name.strip_suffix(info.suffix())?, info)))
    }
}

/// Whether a uniform needs no control. Those of Unity's that the table lacks are zero, as for lights that are absent.
pub fn is_set_by_unity(name: &str) -> bool {
    // The student chooses the reflection probe's picture.
    let is_reserved = ["unity_", "UNITY_"].iter().any(|prefix| name.starts_with(prefix)) && name != "unity_SpecCube0";
    is_reserved
        || BuiltIn::named(name).is_some()
        || TextureInfo::named(name).is_some_and(|(_, info)| info != TextureInfo::Mips)
}
