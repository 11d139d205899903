//! The code that both renderers run: one flat list of scalar operations for each stage.
//!
//! By the time code is in this form, calls are inlined, vectors and structs are split into scalars,
//! and every branch is a [`Op::Select`] between both of its outcomes. Neighbouring pixels therefore
//! always compute the same things, which is what keeps a derivative valid inside a branch.
//! Only two kinds of region remain: loops, and guards that let a renderer skip unneeded work.

mod analysis;
mod builder;
mod forms;
mod lists;
pub mod math;
mod op;
mod optimise;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use builder::Builder;
pub use lists::Lists;
pub(crate) use op::bisect;
pub use op::{Kernel, Op, definition};

use super::{ProbeId, Span};

pub const FALSE: u32 = 0;
pub const TRUE: u32 = u32::MAX;

/// In order of promotion: an operator works in the greater of its operands' types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    Int,
    Uint,
    Float,
}

impl Scalar {
    pub fn number(self, bits: u32) -> f64 {
        match self {
            Self::Bool => f64::from(bits != FALSE),
            Self::Int => bits.cast_signed().into(),
            Self::Uint => bits.into(),
            Self::Float => f32::from_bits(bits).into(),
        }
    }
}

/// A node, and the value that it computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(u32);

impl Id {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    Right,
    Down,
}

/// What a stage is given for each vertex or pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// One float of a [`crate::scene::Vertex`].
    Attribute(usize),
    /// One of [`super::Stages::varyings`].
    Varying(usize),
    /// The pixel's centre from the top left, its depth from 0 to 1, or 1/w.
    Position(usize),
    FrontFacing,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Const(u32),
    /// One float of the uniform buffer.
    Uniform(usize),
    Input(Input),
    /// Operands beyond the operation's arity repeat the first.
    Op(Op, [Id; 3]),
    /// The difference across the pixel's own row or column of its 2×2 quad.
    Derivative(Axis, Id),
    /// Reads a texture at u, v and a mip level. The `Channel`s straight after it take its result.
    Sample {
        texture: usize,
        at: [Id; 3],
    },
    Channel(Id, usize),
    /// An array's element. The index is a uint, and past the end gives the last.
    Pick {
        index: Id,
        options: Box<[Id]>,
    },
    /// A value that changes, with what it starts as.
    Var(Id),
    /// The `Var` takes the value where `when` is true.
    Set {
        var: Id,
        value: Id,
        when: Id,
    },
    /// Up to its `End`, values matter only where this bool is true.
    Guard(Id),
    /// Repeats up to its `End` while the `Var` is true. Only `Var`s carry values out.
    Loop {
        running: Id,
        span: Span,
    },
    End,
    /// Shows values to the debugger.
    Probe {
        probe: ProbeId,
        when: Id,
        values: Box<[Id]>,
    },
}

impl Node {
    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = Id> {
        use std::slice::from_ref as one;
        let parts: [&[Id]; 3] = match self {
            Self::Const(_) | Self::Uniform(_) | Self::Input(_) | Self::End => [&[]; 3],
            Self::Op(op, operands) => [&operands[..op.arity()], &[], &[]],
            Self::Sample { at, .. } => [at, &[], &[]],
            Self::Derivative(_, id)
            | Self::Channel(id, _)
            | Self::Var(id)
            | Self::Guard(id)
            | Self::Loop { running: id, .. } => [one(id), &[], &[]],
            Self::Set { var, value, when } => [one(var), one(value), one(when)],
            Self::Pick { index: id, options: list } | Self::Probe { when: id, values: list, .. } => {
                [one(id), list, &[]]
            }
        };
        parts[0].iter().chain(parts[1]).chain(parts[2]).copied()
    }

    fn renumbered(&self, new: impl Fn(Id) -> Id) -> Self {
        let list = |ids: &[Id]| ids.iter().map(|&id| new(id)).collect();
        match *self {
            Self::Const(_) | Self::Uniform(_) | Self::Input(_) | Self::End => self.clone(),
            Self::Op(op, operands) => Self::Op(op, operands.map(&new)),
            Self::Derivative(axis, id) => Self::Derivative(axis, new(id)),
            Self::Sample { texture, at } => Self::Sample { texture, at: at.map(&new) },
            Self::Channel(sample, channel) => Self::Channel(new(sample), channel),
            Self::Pick { index, ref options } => Self::Pick { index: new(index), options: list(options) },
            Self::Var(initial) => Self::Var(new(initial)),
            Self::Set { var, value, when } => Self::Set { var: new(var), value: new(value), when: new(when) },
            Self::Guard(mask) => Self::Guard(new(mask)),
            Self::Loop { running, span } => Self::Loop { running: new(running), span },
            Self::Probe { probe, when, ref values } => Self::Probe { probe, when: new(when), values: list(values) },
        }
    }

    /// Leaves belong to no region: they can be used anywhere, wherever they stand in the list.
    pub fn is_leaf(&self) -> bool {
        matches!(self, Self::Const(_) | Self::Uniform(_) | Self::Input(_))
    }
}

/// What a stage gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    /// A component of the clip position, whose depth runs from 0 to w.
    Position(usize),
    Varying(usize),
    /// A channel. The renderer saturates it, as it does the depth.
    Color(usize),
    Depth,
    Discarded,
    /// One more than the index in [`super::Program::loops`] of a loop that ran out of turns, or 0.
    Runaway,
    /// What the debugger paints instead of the colour.
    Watched,
}

#[derive(Clone, Debug, Default)]
pub struct Code {
    nodes: Vec<(Node, Scalar)>,
    /// The student's names for values.
    names: FxHashMap<Id, Arc<str>>,
    pub outputs: Vec<(Output, Id)>,
    /// Pairs of a loop's `Var`s that are equal in whoever is still running. The second is declared first.
    pub twins: Vec<(Id, Id)>,
}

impl Code {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id, &Node)> {
        self.nodes.iter().enumerate().map(|(index, (node, _))| (Id(index as u32), node))
    }

    pub fn after(&self, id: Id) -> impl Iterator<Item = (Id, &Node)> {
        (id.0 + 1..).map(Id).zip(self.nodes[id.index() + 1..].iter().map(|(node, _)| node))
    }

    pub fn scalar(&self, id: Id) -> Scalar {
        self.nodes[id.index()].1
    }

    pub fn name(&self, id: Id) -> Option<&Arc<str>> {
        self.names.get(&id)
    }

    pub fn constant(&self, id: Id) -> Option<u32> {
        if let Node::Const(bits) = self[id] { Some(bits) } else { None }
    }

    pub fn output(&self, wanted: Output) -> Option<Id> {
        self.outputs.iter().find(|&&(output, _)| output == wanted).map(|&(_, id)| id)
    }

    pub fn inputs(&self) -> impl Iterator<Item = (Input, Id)> {
        self.iter().filter_map(|(id, node)| if let &Node::Input(input) = node { Some((input, id)) } else { None })
    }
}

impl std::ops::Index<Id> for Code {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.index()].0
    }
}
