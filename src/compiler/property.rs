//! A material's properties, from which the window makes its controls.

use glam::Vec4;

use super::Span;
use super::syntax::token::Token;

#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub name: String,
    /// What its control is called.
    pub label: String,
    pub kind: PropertyKind,
    pub origin: Origin,
    /// The heading above its control, from `[Header(…)]`.
    pub header: Option<String>,
    /// The help on its control, from `[Tooltip(…)]`.
    pub tooltip: Option<String>,
    /// It gets no control, because of `[HideInInspector]`.
    pub hidden: bool,
    /// The texture holds directions, not colours, so its bytes must not be converted. A shader says so with
    /// `[Normal]`, with the default `"bump"`, or by unpacking its texels as normals.
    pub is_normal_map: bool,
}

impl Property {
    pub(super) fn new(name: String, kind: PropertyKind, origin: Origin) -> Self {
        let is_normal_map = matches!(&kind, PropertyKind::Texture { default } if default.eq_ignore_ascii_case("bump"));
        Self { label: name.clone(), name, kind, origin, header: None, tooltip: None, hidden: false, is_normal_map }
    }

    pub fn is_texture(&self) -> bool {
        matches!(self.kind, PropertyKind::Texture { .. })
    }
}

/// Marks the textures that a program reads as in `UnpackNormal(tex2D(_Name, uv))`.
pub(super) fn mark_normal_maps(program: &[Token], properties: &mut [Property]) {
    for [unpack, _, read, _, texture] in program.array_windows() {
        if unpack.text.starts_with("Unpack") && unpack.text.contains("Normal") && read.text.starts_with("tex2D") {
            let named = properties.iter_mut().filter(|property| texture.is(&property.name));
            named.for_each(|property| property.is_normal_map = true);
        }
    }
}

/// Why the program has a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A line of the `Properties` block, whose default value is written at `default`.
    Declared { name: Span, default: Span },
    /// A `multi_compile` or `shader_feature` line that no declared property controls.
    Keyword,
    /// A uniform with no property, which in Unity a script would set.
    Script,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PropertyKind {
    Number {
        default: f32,
        range: Option<(f32, f32)>,
        /// It takes whole numbers only, because of `Int`, `Integer` or `[IntRange]`.
        whole: bool,
        /// The exponent of the slider's curve, from `[PowerSlider(…)]`. It is 1 for an even slider.
        power: f32,
    },
    /// A number that is 0 or 1.
    Toggle {
        default: f32,
    },
    /// One of several named numbers, from `[Enum(…)]` or `[KeywordEnum(…)]`.
    Choice {
        default: f32,
        options: Vec<(String, f32)>,
    },
    Color {
        default: Vec4,
    },
    Vector {
        default: Vec4,
    },
    /// A matrix, array or struct that a script would set. It starts as zeros.
    List {
        len: usize,
    },
    /// `default` names one of Unity's default textures.
    Texture {
        default: String,
    },
}
