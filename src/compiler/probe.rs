//! The places at which the debugger can look.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProbeId(u32);

impl ProbeId {
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A place in the student's code where the debugger can see a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    pub kind: ProbeKind,
    /// The target as written (`len`, `o.uv`, `pt.y`), a sampler's name, or `if`, `return` and the like.
    pub name: String,
    /// The value's type as Cg spells it.
    pub type_name: String,
    /// How many numbers the value has.
    pub len: usize,
    pub span: Span,
    /// The functions being run, from the stage's entry inwards.
    pub calls: Vec<String>,
    /// An index into [`super::Program::passes`].
    pub pass: usize,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProbeKind {
    /// A vertex attribute or an interpolated input, as the stage receives it.
    Input,
    /// A helper's parameter, as the call begins.
    Parameter,
    Assignment,
    /// The test of an `if` or a loop.
    Condition,
    Return,
    Discard,
    /// A texture read. Its values are u, v, the mip level, and the colour.
    Sample,
    /// An operation that can make a NaN or an infinity from finite numbers.
    Hazard(Risk),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Risk {
    Division,
    Normalize,
    Root,
    Power,
    Logarithm,
    /// `asin` or `acos` outside −1 to 1, or `atan2` of zeros.
    Angle,
    Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Fragment,
}
