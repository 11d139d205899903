//! Everything that can be wrong with a shader, as data.

use super::{Diagnostic, Feature, Severity, ShaderlabProblem};
use crate::compiler::{Limit, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    // Text and syntax
    StrayCharacter { found: char, meant: Option<&'static str> },
    BadNumber(String),
    DecimalComma,
    PowerOperator,
    OutsideFunction,
    Missing(&'static str),
    Unclosed(&'static str, &'static str),
    Expected { wanted: Wanted, found: String },
    UnknownWord { word: String, suggestion: Option<String> },

    // ShaderLab and the preprocessor
    Shaderlab(ShaderlabProblem),

    // Names
    UnknownName { name: String, suggestion: Option<String> },
    UndeclaredProperty { name: String, type_name: &'static str },
    AssignsUndeclared { name: String, type_name: String },
    GlslName { name: String, cg: &'static str },
    DeclaredLater(String),
    Redeclared { name: String, line: usize },
    NotAValue(String),
    NotAFunction(String),
    NoMember { type_name: String, member: String, available: String, suggestion: Option<String> },

    // Types
    Mismatch { found: String, wanted: String },
    PropertyType { name: String, declared: String },
    Operands { symbol: &'static str, left: String, right: String },
    ComponentCount { type_name: String, wanted: usize, given: usize },
    ArgumentCount { name: String, wanted: usize, given: usize },
    Arguments { name: String, wanted: String, given: String },
    NoValue,
    NotNumeric(String),
    NotIndexable(String),
    NotConstant,
    BitsOfFloat(&'static str),
    VectorCondition(String),
    ArrayLength,
    IndexOutOfRange { index: i32, count: usize },
    NotAssignable,
    ReadOnly(String),
    RepeatedComponent(String),
    VaryingSampler,

    // Functions and stages
    MissingReturn(String),
    JumpOutsideLoop,
    Recursion(String),
    NoBody(String),
    NoEntry { name: String, suggestion: Option<String> },
    FragmentOnly(String),
    MissingSemantic(String),
    UnknownSemantic { word: String, known: String, suggestion: Option<String> },
    RepeatedSemantic { name: String, semantic: String },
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
    WholeDivision { dividend: u32, divisor: u32 },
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

impl Problem {
    pub(crate) fn at(self, span: Span) -> Diagnostic {
        Diagnostic { span, problem: self }
    }

    pub(super) fn severity(&self) -> Severity {
        match self {
            Self::Shaderlab(problem) => problem.severity(),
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
            | Self::UnknownName { suggestion, .. }
            | Self::NoMember { suggestion, .. }
            | Self::NoEntry { suggestion, .. }
            | Self::UnknownSemantic { suggestion, .. } => suggestion.as_deref(),
            Self::Shaderlab(problem) => problem.suggestion(),
            _ => None,
        }
    }

    pub(super) fn fix(&self) -> Option<String> {
        match self {
            Self::Shaderlab(problem) => problem.fix(),
            Self::StrayCharacter { meant, .. } => meant.map(str::to_owned),
            Self::Missing(";") => Some(";".to_owned()),
            _ => self.suggestion().map(str::to_owned),
        }
    }
}
