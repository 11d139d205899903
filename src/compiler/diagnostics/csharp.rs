//! What students bring along from Unity's C# scripts, and what Cg has in its place.

use crate::language::Language;
use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum Habit {
    /// Code for which Cg has an equivalent, such as `Mathf.Sin` or `v.magnitude`.
    Translatable {
        csharp: String,
        cg: String,
    },
    /// A member of one of Unity's classes that has none.
    ScriptOnly(String),
    /// `new` before a constructor, with that constructor's name in Cg.
    New(String),
    /// `new Color` with no alpha.
    ColorWithoutAlpha,
    /// `var`, with the type that it would stand for.
    Var(String),
    /// `public` or one of its kin.
    Modifier(String),
    /// `float[] a`.
    ArrayType,
    Foreach,
}

impl Habit {
    fn translatable(csharp: &str, cg: &str) -> Self {
        Self::Translatable { csharp: csharp.to_owned(), cg: cg.to_owned() }
    }

    /// For a name that nothing declares.
    pub(crate) fn of_name(name: &str) -> Option<Self> {
        cg_type(name).map(|cg| Self::translatable(name, cg))
    }

    /// For `new name(…)` with `count` arguments.
    pub(crate) fn of_new(name: &str, count: usize) -> Self {
        match (name, count) {
            ("Color", 3) => Self::ColorWithoutAlpha,
            _ => Self::New(cg_type(name).unwrap_or(name).to_owned()),
        }
    }

    /// For `class.member`, if nothing declares `class`.
    pub(crate) fn of_member(class: &str, member: &str) -> Option<Self> {
        let is_maths = matches!(class, "Mathf" | "Math" | "MathF" | "math");
        if !is_maths
            && cg_type(class).is_none()
            && !["Time", "Screen", "Debug", "Random", "Input", "Quaternion", "Camera", "transform"].contains(&class)
        {
            return None;
        }
        let lowercase = member.to_lowercase();
        let cg = match (class, member) {
            ("Time", "time" | "timeSinceLevelLoad") => Some("_Time.y"),
            ("Time", "deltaTime") => Some("unity_DeltaTime.x"),
            ("Screen", "width") => Some("_ScreenParams.x"),
            ("Screen", "height") => Some("_ScreenParams.y"),
            _ if is_maths || cg_type(class).is_some() => cg_constant(class, member).or(cg_function(&lowercase)),
            _ => None,
        };
        let csharp = format!("{class}.{member}");
        Some(match cg {
            Some(cg) => Self::translatable(&csharp, cg),
            None => Self::ScriptOnly(csharp),
        })
    }

    /// For `vector.member`, where `vector` is code as it is written.
    pub(crate) fn of_property(vector: &str, member: &str) -> Option<Self> {
        let cg = match member {
            "magnitude" => format!("length({vector})"),
            "sqrMagnitude" => format!("dot({vector}, {vector})"),
            "normalized" => format!("normalize({vector})"),
            _ => return None,
        };
        Some(Self::translatable(&format!(".{member}"), &cg))
    }

    pub(super) fn fix(&self) -> Option<String> {
        match self {
            Self::Translatable { cg, .. } | Self::New(cg) | Self::Var(cg) => Some(cg.clone()),
            Self::Modifier(_) => Some(String::new()),
            Self::ScriptOnly(_) | Self::ColorWithoutAlpha | Self::ArrayType | Self::Foreach => None,
        }
    }

    pub(super) fn statement(&self, language: Language) -> String {
        match self {
            Self::Translatable { csharp, cg } => tr!(language, cg.csharp_translatable, csharp, cg),
            Self::ScriptOnly(csharp) => tr!(language, cg.csharp_script_only, csharp),
            Self::New(cg) => tr!(language, cg.csharp_new, cg),
            Self::ColorWithoutAlpha => tr!(language, cg.csharp_color_without_alpha),
            Self::Var(cg) => tr!(language, cg.csharp_var, cg),
            Self::Modifier(word) => tr!(language, cg.csharp_modifier, word),
            Self::ArrayType => tr!(language, cg.csharp_array_type),
            Self::Foreach => tr!(language, cg.csharp_foreach),
        }
    }
}

fn cg_type(csharp: &str) -> Option<&'static str> {
    Some(match csharp {
        "Vector2" => "float2",
        "Vector3" => "float3",
        "Vector4" | "Color" => "float4",
        "Vector2Int" => "int2",
        "Vector3Int" => "int3",
        "Matrix4x4" => "float4x4",
        _ => return None,
    })
}

fn cg_constant(class: &str, member: &str) -> Option<&'static str> {
    Some(match (class, member) {
        (_, "PI") => "UNITY_PI",
        (_, "Deg2Rad") => "radians(1)",
        (_, "Rad2Deg") => "degrees(1)",
        ("Vector2", "zero") => "float2(0, 0)",
        ("Vector2", "one") => "float2(1, 1)",
        ("Vector2", "right") => "float2(1, 0)",
        ("Vector2", "up") => "float2(0, 1)",
        ("Vector3", "zero") => "float3(0, 0, 0)",
        ("Vector3", "one") => "float3(1, 1, 1)",
        ("Vector3", "right") => "float3(1, 0, 0)",
        ("Vector3", "up") => "float3(0, 1, 0)",
        ("Vector3", "forward") => "float3(0, 0, 1)",
        ("Color", "black") => "float4(0, 0, 0, 1)",
        ("Color", "white") => "float4(1, 1, 1, 1)",
        ("Color", "red") => "float4(1, 0, 0, 1)",
        ("Color", "green") => "float4(0, 1, 0, 1)",
        ("Color", "blue") => "float4(0, 0, 1, 1)",
        _ => return None,
    })
}

/// The intrinsic that takes the same arguments. `SmoothStep` has none: it orders its arguments differently.
fn cg_function(lowercase: &str) -> Option<&str> {
    const SAME_NAME: &str = "abs acos asin atan atan2 ceil clamp cos cross distance dot exp floor lerp log log10 \
        max min normalize pow reflect round sign sin sqrt tan";
    match lowercase {
        "clamp01" => Some("saturate"),
        "lerpunclamped" => Some("lerp"),
        "magnitude" => Some("length"),
        _ => SAME_NAME.split(' ').find(|&name| name == lowercase),
    }
}
