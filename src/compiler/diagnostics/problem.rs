//! Everything that can be wrong with a shader, as data.

use super::{Diagnostic, Feature, Habit, Severity, ShaderlabProblem};
use crate::compiler::{Limit, Span};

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
    BadWholeNumber(String),
    /// `1f` or `1.xxx`, with its digits.
    NeedsDecimalPoint(String),
    Csharp(Habit),

    // ShaderLab and the preprocessor
    Shaderlab(ShaderlabProblem),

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

    // Declarations
    ReservedWord(String),
    MisplacedQualifier(String),
    MisplacedSemantic(String),
    /// Such as `[Range(0, 1)] float _Size;`.
    AttributeOnGlobal(String),
    SemicolonInStruct,
    FieldWithValue(String),
    ConstWithoutValue(String),
    /// The initial value of a uniform, or a default argument, is not a literal.
    InitialValueVaries(String),
    /// A loop's counter, or a stage's function.
    CannotBeStatic(String),
    StaticFromLocal(String),
    DefaultBeforeRequired(String),
    DefaultAfterPrototype,
    /// A call of a function that a variable of the same name hides.
    HiddenFunction {
        name: String,
        line: usize,
    },
    HiddenByCounter {
        name: String,
        line: usize,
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

    // Expressions
    /// `function` does what was probably meant.
    NoMethod {
        type_name: String,
        name: String,
        function: Option<String>,
    },
    AmbiguousCall {
        name: String,
        given: String,
    },
    OutNeedsVariable(String),
    ArithmeticOnBool,
    ChoiceLength {
        condition: usize,
        sides: usize,
    },
    ChoiceOfAggregates(String),
    /// An assignment to `v[k]`, where `v` is a vector or a matrix and `k` no constant.
    ComputedComponent(String),
    WholeDivisionByZero,

    // Variables with no value
    /// `initialiser` is where an ` = 0` would mend it, if that is surely what was meant.
    Unset {
        name: String,
        initialiser: Option<Span>,
    },
    OutUnset(String),
    PositionUnset(String),

    // Statements
    ReturnWithoutValue(String),
    ReturnsFromVoid,
    /// `end` is the empty place after the case's last statement.
    FallsThrough {
        end: Span,
    },
    /// `[unroll]` and `[loop]` together, or one of them twice.
    RepeatedUnrolling,
    RepeatedCase {
        line: usize,
    },
    ContinueInSwitch,
    LoopWithoutExit,
    CannotUnroll,
    /// A derivative in a divergent loop that cannot be unrolled.
    DerivativeInOpenLoop,
    /// A derivative in a divergent loop that has `[loop]`.
    DerivativeInKeptLoop,
    /// A derivative in a divergent `if` that has `[branch]`.
    DerivativeInBranch,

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
    /// An intrinsic that needs `#pragma target 4.5`.
    NeedsTarget(String),
    EndlessLoop,
    OverLimit(Limit),
    Unsupported(Feature),

    // Semantics
    MissingSemantic(String),
    UnknownSemantic {
        word: String,
        known: String,
        suggestion: Option<String>,
    },
    SemanticType {
        semantic: String,
        wanted: String,
        found: String,
    },
    SemanticForManyFields(String),
    RepeatedSemantic {
        name: String,
        semantic: String,
        other: String,
    },
    /// `other` is a matrix or an array, and takes `count` numbers of the semantic.
    OverlappedSemantic {
        name: String,
        semantic: String,
        other: String,
        count: usize,
    },
    RepeatedSystemValue {
        semantic: String,
        other: String,
    },

    // Warnings
    /// A mistake that Unity overlooks for as long as nothing calls its function.
    OnceCalled(Box<Problem>),
    MaybeUnset {
        name: String,
        initialiser: Option<Span>,
    },
    OutputUnset(String),
    /// `fix` is where to write `static`.
    InitialisedUniform {
        name: String,
        fix: Option<Span>,
    },
    InitialisedProperty(String),
    UniformStruct {
        name: String,
        fix: Option<Span>,
    },
    CounterReplaces {
        name: String,
        line: usize,
    },
    IgnoredAttribute(String),
    /// With the type of the vector that was probably meant, and where to write it.
    CommaOperator {
        constructor: Option<(String, Span)>,
    },
    CutToNumber(String),
    ProductForDot(String),
    /// `_Time` or one of its kin with no component.
    WholeTime {
        name: String,
        component: &'static str,
    },
    NormalizedPoint,
    DivisionByZero,
    SemanticOnStruct(String),
    NotInMesh {
        word: String,
        known: String,
        suggestion: Option<String>,
    },
    NotPassed(String),
    NoPosition,
    NoColor,
    LeftOut(Feature),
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

impl Problem {
    pub(crate) fn at(self, span: Span) -> Diagnostic {
        Diagnostic { span, problem: self }
    }

    pub(super) fn severity(&self) -> Severity {
        match self {
            Self::Shaderlab(problem) => problem.severity(),
            Self::LeftOut(_)
            | Self::OnceCalled(_)
            | Self::MaybeUnset { .. }
            | Self::OutputUnset(_)
            | Self::InitialisedUniform { .. }
            | Self::InitialisedProperty(_)
            | Self::UniformStruct { .. }
            | Self::CounterReplaces { .. }
            | Self::IgnoredAttribute(_)
            | Self::CommaOperator { .. }
            | Self::CutToNumber(_)
            | Self::ProductForDot(_)
            | Self::WholeTime { .. }
            | Self::NormalizedPoint
            | Self::DivisionByZero
            | Self::SemanticOnStruct(_)
            | Self::NotInMesh { .. }
            | Self::NotPassed(_)
            | Self::NoPosition
            | Self::NoColor
            | Self::UnsoundDerivative
            | Self::AssignmentAsCondition
            | Self::ChainedComparison
            | Self::WholeDivision { .. } => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// Whether Unity's compiler finds the mistake only when it writes out a call of the function that has it.
    pub(crate) fn needs_a_call(&self) -> bool {
        matches!(
            self,
            Self::MissingReturn(_)
                | Self::Recursion(_)
                | Self::NoBody(_)
                | Self::NeedsTarget(_)
                | Self::JumpOutsideLoop
                | Self::IndexOutOfRange { .. }
                | Self::VaryingSampler
                | Self::ComputedComponent(_)
                | Self::WholeDivisionByZero
                | Self::OutUnset(_)
                | Self::FallsThrough { .. }
                | Self::RepeatedCase { .. }
                | Self::ContinueInSwitch
                | Self::LoopWithoutExit
        )
    }

    /// The variable that is read with no value, if that is the problem.
    pub(crate) fn unset_variable(&self) -> Option<&str> {
        if let Self::Unset { name, .. } | Self::MaybeUnset { name, .. } = self { Some(name) } else { None }
    }

    /// A name that was probably meant, which the message ends by offering.
    pub(super) fn suggestion(&self) -> Option<&str> {
        match self {
            Self::UnknownWord { suggestion, .. }
            | Self::UnknownName { suggestion, .. }
            | Self::NoMember { suggestion, .. }
            | Self::NoEntry { suggestion, .. }
            | Self::NotInMesh { suggestion, .. }
            | Self::UnknownSemantic { suggestion, .. } => suggestion.as_deref(),
            Self::Shaderlab(problem) => problem.suggestion(),
            _ => None,
        }
    }

    /// A change to some other text that mends the mistake.
    pub(super) fn edit_elsewhere(&self) -> Option<(Span, String)> {
        let (place, text) = match self {
            Self::Unset { initialiser, .. } | Self::MaybeUnset { initialiser, .. } => ((*initialiser)?, " = 0"),
            Self::InitialisedUniform { fix, .. } | Self::UniformStruct { fix, .. } => ((*fix)?, "static "),
            Self::CommaOperator { constructor: Some((type_name, place)) } => (*place, type_name.as_str()),
            Self::FallsThrough { end } => (*end, " break;"),
            Self::OnceCalled(problem) => return problem.edit_elsewhere(),
            Self::Shaderlab(problem) => return problem.edit_elsewhere(),
            _ => return None,
        };
        Some((place, text.to_owned()))
    }

    /// Text that mends the mistake when it replaces the diagnostic's span.
    pub(super) fn fix(&self) -> Option<String> {
        match self {
            Self::Shaderlab(problem) => problem.fix(),
            Self::StrayCharacter { meant, .. } => meant.map(str::to_owned),
            Self::Csharp(habit) => habit.fix(),
            Self::NeedsDecimalPoint(digits) => Some(format!("{digits}.0")),
            Self::MisplacedQualifier(_) | Self::SemicolonInStruct => Some(String::new()),
            Self::WholeTime { name, component } => Some(format!("{name}.{component}")),
            Self::Missing(";") => Some(";".to_owned()),
            _ => self.suggestion().map(str::to_owned),
        }
    }
}
