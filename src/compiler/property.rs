//! What the controls are made from.

use glam::Vec4;

use super::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub name: String,
    pub label: String,
    pub kind: PropertyKind,
    pub origin: Origin,
    /// From `[Header(…)]`.
    pub header: Option<String>,
    /// From `[Tooltip(…)]`.
    pub tooltip: Option<String>,
    /// From `[HideInInspector]`.
    pub hidden: bool,
    /// The texture holds directions, not colours, so its bytes must not be converted. A shader says so with
    /// `[Normal]` or the default `"bump"`.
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
        /// From `Int`, `Integer` or `[IntRange]`.
        whole: bool,
        /// From `[PowerSlider(…)]`; 1 for an even slider.
        power: f32,
    },
    /// 0 or 1.
    Toggle {
        default: f32,
    },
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
