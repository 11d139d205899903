//! Everything that can be wrong with a shader, as data.

use super::{Diagnostic, Limit, Severity, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    // Text and syntax
    StrayCharacter {
        found: char,
        meant: Option<&'static str>,
    },
    BadNumber(String),
    DecimalComma,
    PowerOperator,
    OutsideFunction,
    Missing(&'static str),
    Unclosed(&'static str, &'static str),
    Expected {
        wanted: Wanted,
        found: String,
    },
    UnknownWord {
        word: String,
        suggestion: Option<String>,
    },

    // ShaderLab and the preprocessor
    SemicolonInProperties,
    RepeatedProperty(String),
    /// With an example of the form that is needed.
    PropertyDefault(&'static str),
    ProgramOutsidePass,
    NoPass,
    MissingPragma(&'static str),
    WithoutIf(String),
    ErrorDirective(String),
    IncludeNotFound {
        name: String,
        suggestion: Option<String>,
    },
    IncludeUnreadable(Box<super::Unreadable>),
    IncludeCycle(String),

    // Names
    UnknownName {
        name: String,
        suggestion: Option<String>,
    },
    UndeclaredProperty {
        name: String,
        type_name: &'static str,
    },
    AssignsUndeclared {
        name: String,
        type_name: String,
    },
    NeedsInclude {
        name: String,
        include: &'static str,
    },
    GlslName {
        name: String,
        cg: &'static str,
    },
    DeclaredLater(String),
    Redeclared {
        name: String,
        line: usize,
    },
    NotAValue(String),
    NotAFunction(String),
    NoMember {
        type_name: String,
        member: String,
        available: String,
        suggestion: Option<String>,
    },

    // Types
    Mismatch {
        found: String,
        wanted: String,
    },
    PropertyType {
        name: String,
        declared: String,
    },
    Operands {
        symbol: &'static str,
        left: String,
        right: String,
    },
    ComponentCount {
        type_name: String,
        wanted: usize,
        given: usize,
    },
    ArgumentCount {
        name: String,
        wanted: usize,
        given: usize,
    },
    Arguments {
        name: String,
        wanted: String,
        given: String,
    },
    NoValue,
    NotNumeric(String),
    NotIndexable(String),
    NotConstant,
    BitsOfFloat(&'static str),
    VectorCondition(String),
    ArrayLength,
    IndexOutOfRange {
        index: i32,
        count: usize,
    },
    NotAssignable,
    ReadOnly(String),
    RepeatedComponent(String),
    VaryingSampler,

    // Functions and stages
    MissingReturn(String),
    JumpOutsideLoop,
    Recursion(String),
    NoBody(String),
    NoEntry {
        name: String,
        suggestion: Option<String>,
    },
    FragmentOnly(String),
    MissingSemantic(String),
    UnknownSemantic {
        word: String,
        known: String,
        suggestion: Option<String>,
    },
    RepeatedSemantic {
        name: String,
        semantic: String,
    },
    MissingOutput(&'static str),
    NotPassed(String),
    EndlessLoop,
    OverLimit(Limit),
    Unsupported(Feature),

    // Warnings
    LeftOut(Feature),
    InitialisedUniform(String),
    UnsoundDerivative,
    AssignmentAsCondition,
    ChainedComparison,
    WholeDivision {
        dividend: u32,
        divisor: u32,
    },
}

/// What a parser was looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Shader,
    Command,
    Property,
    Text,
    Number,
    Name,
    Type,
    Semantic,
    Value,
    Operator,
    Case,
    End,
}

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
    pub(super) fn named(name: &str) -> Option<Self> {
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
}

impl Problem {
    pub(super) fn at(self, span: Span) -> Diagnostic {
        Diagnostic { span, problem: self }
    }

    pub(super) fn severity(&self) -> Severity {
        match self {
            Self::LeftOut(_)
            | Self::InitialisedUniform(_)
            | Self::UnsoundDerivative
            | Self::AssignmentAsCondition
            | Self::ChainedComparison
            | Self::WholeDivision { .. } => Severity::Warning,
            _ => Severity::Error,
        }
    }

    pub(super) fn suggestion(&self) -> Option<&str> {
        match self {
            Self::UnknownWord { suggestion, .. }
            | Self::IncludeNotFound { suggestion, .. }
            | Self::UnknownName { suggestion, .. }
            | Self::NoMember { suggestion, .. }
            | Self::NoEntry { suggestion, .. }
            | Self::UnknownSemantic { suggestion, .. } => suggestion.as_deref(),
            _ => None,
        }
    }

    pub(super) fn fix(&self) -> Option<String> {
        match self {
            Self::StrayCharacter { meant, .. } => meant.map(str::to_owned),
            Self::Missing(";") => Some(";".to_owned()),
            Self::SemicolonInProperties => Some(String::new()),
            Self::IncludeNotFound { suggestion, .. } => suggestion.as_ref().map(|name| format!("\"{name}\"")),
            _ => self.suggestion().map(str::to_owned),
        }
    }
}
