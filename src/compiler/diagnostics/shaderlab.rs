//! What can be wrong with the ShaderLab around a program, with its directives or with its includes.

use super::{Diagnostic, Feature, Problem, Severity};
use crate::compiler::{Span, Unreadable};
use crate::language::Language;
use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum ShaderlabProblem {
    ShaderGraph,
    Shadertoy,
    ProgramOutsidePass,
    /// A word stands in a block of the kind `found`, and belongs in one of the kind `wanted`.
    Misplaced {
        word: String,
        wanted: &'static str,
        found: &'static str,
    },
    NoPass,
    SemicolonInProperties,
    RepeatedProperty(String),
    /// A property's default value is missing or has the wrong form. This holds an example of the right one.
    PropertyDefault(&'static str),
    MissingPragma(&'static str),
    WithoutIf(String),
    ErrorDirective(String),
    IncludeNotFound {
        name: String,
        suggestion: Option<String>,
    },
    IncludeUnreadable(Box<Unreadable>),
    IncludeCycle(String),
    NeedsInclude {
        name: String,
        include: &'static str,
        insertion: Option<Box<Insertion>>,
    },
    DeclaredByUnity {
        name: String,
        include: &'static str,
        /// The declaration, if deleting it is all that it takes.
        deletion: Option<Span>,
    },
    NoFixed {
        name: String,
        half: String,
    },
    /// The program has an error only when shadows or fog are on.
    BreaksWhenOn {
        feature: Feature,
        cause: Box<Problem>,
    },

    // Warnings
    WarningDirective(String),
    MisspeltTag {
        word: String,
        /// The whole key or value as it should be, with its quotes.
        mended: String,
    },
    MisspeltVariable {
        name: String,
        property: String,
        /// Where the property's name stands.
        place: Span,
    },
    MisspeltKeyword {
        name: String,
        property: String,
        keyword: String,
    },
    NoSuchProperty {
        name: String,
        /// The whole word as it should be, with a suffix such as `_ST`.
        mended: String,
    },
    UndeclaredKeyword(String),
    LightWithoutLightMode(String),
    CoveredBySky,
}

/// Where a new line can go, with the line break and the indentation that it needs on either side.
#[derive(Clone, Debug, PartialEq)]
pub struct Insertion {
    pub at: Span,
    pub before: String,
    pub after: String,
}

impl ShaderlabProblem {
    pub(crate) fn at(self, span: Span) -> Diagnostic {
        Problem::Shaderlab(self).at(span)
    }

    pub(super) fn severity(&self) -> Severity {
        match self {
            Self::WarningDirective(_)
            | Self::MisspeltTag { .. }
            | Self::MisspeltVariable { .. }
            | Self::MisspeltKeyword { .. }
            | Self::NoSuchProperty { .. }
            | Self::UndeclaredKeyword(_)
            | Self::LightWithoutLightMode(_)
            | Self::CoveredBySky => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// A name that was probably meant, which the message ends by offering.
    pub(super) fn suggestion(&self) -> Option<&str> {
        match self {
            Self::IncludeNotFound { suggestion, .. } => suggestion.as_deref(),
            _ => None,
        }
    }

    /// Text that mends the mistake when it replaces what the diagnostic points at.
    pub(super) fn fix(&self) -> Option<String> {
        match self {
            Self::SemicolonInProperties => Some(String::new()),
            Self::IncludeNotFound { suggestion, .. } => suggestion.as_ref().map(|name| format!("\"{name}\"")),
            Self::NoFixed { half: text, .. }
            | Self::MisspeltTag { mended: text, .. }
            | Self::NoSuchProperty { mended: text, .. }
            | Self::MisspeltKeyword { keyword: text, .. } => Some(text.clone()),
            _ => None,
        }
    }

    /// A change to some other text that mends the mistake.
    pub(super) fn edit_elsewhere(&self) -> Option<(Span, String)> {
        match self {
            Self::NeedsInclude { include, insertion: Some(line), .. } => {
                Some((line.at, format!("{}#include \"{include}\"{}", line.before, line.after)))
            }
            &Self::DeclaredByUnity { deletion: Some(span), .. } => Some((span, String::new())),
            // The property's name stands in one place, and the variable's perhaps in many.
            Self::MisspeltVariable { name, place, .. } => Some((*place, name.clone())),
            _ => None,
        }
    }

    pub(super) fn statement(&self, language: Language) -> String {
        match self {
            Self::ShaderGraph => tr!(language, shaderlab.shader_graph),
            Self::Shadertoy => tr!(language, shaderlab.shadertoy),
            Self::ProgramOutsidePass => tr!(language, shaderlab.program_outside_pass),
            Self::Misplaced { word, wanted, found } => tr!(language, shaderlab.misplaced, word, wanted, found),
            Self::NoPass => tr!(language, shaderlab.no_pass),
            Self::SemicolonInProperties => tr!(language, shaderlab.semicolon_in_properties),
            Self::RepeatedProperty(name) => tr!(language, shaderlab.repeated_property, name),
            Self::PropertyDefault(example) => tr!(language, shaderlab.property_default, example),
            Self::MissingPragma(stage) => tr!(language, shaderlab.missing_pragma, stage),
            Self::WithoutIf(name) => tr!(language, shaderlab.without_if, name),
            Self::ErrorDirective(text) => tr!(language, shaderlab.error_directive, text),
            Self::IncludeNotFound { name, .. } => tr!(language, shaderlab.include_not_found, name),
            Self::IncludeUnreadable(why) => why.0[language as usize].clone(),
            Self::IncludeCycle(name) => tr!(language, shaderlab.include_cycle, name),
            Self::NeedsInclude { name, include, .. } => tr!(language, shaderlab.needs_include, name, include),
            Self::DeclaredByUnity { name, include, .. } => tr!(language, shaderlab.declared_by_unity, name, include),
            Self::NoFixed { name, half } => tr!(language, shaderlab.no_fixed, name, half),
            Self::BreaksWhenOn { feature: Feature::Fog, cause } => {
                tr!(language, shaderlab.breaks_with_fog, cause = cause.message(language))
            }
            Self::BreaksWhenOn { cause, .. } => {
                tr!(language, shaderlab.breaks_with_shadows, cause = cause.message(language))
            }
            Self::WarningDirective(text) => tr!(language, shaderlab.warning_directive, text),
            Self::MisspeltTag { word, mended } => {
                tr!(language, shaderlab.misspelt_tag, word, mended = mended.trim_matches('"'))
            }
            Self::MisspeltVariable { name, property, .. } => tr!(language, shaderlab.misspelt_variable, name, property),
            Self::MisspeltKeyword { name, property, keyword } => {
                tr!(language, shaderlab.misspelt_keyword, name, property, keyword)
            }
            Self::NoSuchProperty { name, mended } => tr!(language, shaderlab.no_such_property, name, mended),
            Self::UndeclaredKeyword(keyword) => tr!(language, shaderlab.undeclared_keyword, keyword),
            Self::LightWithoutLightMode(name) => tr!(language, shaderlab.light_without_light_mode, name),
            Self::CoveredBySky => tr!(language, shaderlab.covered_by_sky),
        }
    }
}
