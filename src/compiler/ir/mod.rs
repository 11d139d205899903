//! The code that both renderers run: one flat list of scalar operations for each stage.
//!
//! By the time code is in this form, calls are inlined, vectors and structs are split into scalars,
//! and every branch is a [`Op::Select`] between both of its outcomes. Neighbouring pixels therefore
//! always compute the same things, which is what keeps a derivative valid inside a branch.
//! Only two kinds of region remain: loops, and guards that let a renderer skip unneeded work.

mod analysis;
mod builder;
mod lists;
pub mod math;
mod op;
mod optimise;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use builder::Builder;
pub use lists::Lists;
pub(crate) use op::with_op_names;
pub use op::{Arity, Op, definition};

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
    /// The value that `bits` stand for in this type.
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
pub enum Node<O = Op> {
    Const(u32),
    /// One float of the uniform buffer.
    Uniform(usize),
    Input(Input),
    /// Operands beyond the operation's arity repeat the first.
    Op(O, [Id; 3]),
    /// The difference across the pixel's own row or column of its 2×2 quad.
    Derivative(Axis, Id),
    /// Reads a texture at u, v and a mip level. The `Channel`s straight after it take its result.
    Sample {
        texture: usize,
        at: [Id; 3],
    },
    /// The red, green, blue or alpha of a `Sample`.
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
    /// Shows values to the debugger, where `when` is true.
    Probe {
        probe: ProbeId,
        when: Id,
        values: Box<[Id]>,
    },
}

impl<O: Arity> Node<O> {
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

    /// The same node for other code, in which its operands have `new` ids.
    fn renumbered<P: From<O>>(&self, new: impl Fn(Id) -> Id) -> Node<P> {
        let list = |ids: &[Id]| ids.iter().map(|&id| new(id)).collect();
        match *self {
            Self::Const(bits) => Node::Const(bits),
            Self::Uniform(offset) => Node::Uniform(offset),
            Self::Input(input) => Node::Input(input),
            Self::Op(op, operands) => Node::Op(op.into(), operands.map(&new)),
            Self::Derivative(axis, id) => Node::Derivative(axis, new(id)),
            Self::Sample { texture, at } => Node::Sample { texture, at: at.map(&new) },
            Self::Channel(sample, channel) => Node::Channel(new(sample), channel),
            Self::Pick { index, ref options } => Node::Pick { index: new(index), options: list(options) },
            Self::Var(initial) => Node::Var(new(initial)),
            Self::Set { var, value, when } => Node::Set { var: new(var), value: new(value), when: new(when) },
            Self::Guard(mask) => Node::Guard(new(mask)),
            Self::Loop { running, span } => Node::Loop { running: new(running), span },
            Self::End => Node::End,
            Self::Probe { probe, when, ref values } => Node::Probe { probe, when: new(when), values: list(values) },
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
    /// One more than the index in [`super::Program::loops`] of a loop that ran out of iterations, or 0.
    Runaway,
    /// What the debugger paints instead of the colour.
    Watched,
}

/// One stage's nodes, each after its operands, and each with the type of its value.
#[derive(Clone, Debug)]
pub struct Code<O = Op> {
    nodes: Vec<(Node<O>, Scalar)>,
    /// The student's names for values.
    names: FxHashMap<Id, Arc<str>>,
    pub outputs: Vec<(Output, Id)>,
    /// Pairs of a loop's `Var`s that are equal for every pixel or vertex that is still in the loop: the one that the
    /// next iteration reads, and the one that carries the value out. The second is declared first, and may replace the
    /// first.
    pub twins: Vec<(Id, Id)>,
}

impl<O> Default for Code<O> {
    fn default() -> Self {
        Self { nodes: Vec::new(), names: FxHashMap::default(), outputs: Vec::new(), twins: Vec::new() }
    }
}

impl<O: Arity> Code<O> {
    /// Appends a node as it is. [`Builder`] simplifies it first.
    pub fn push(&mut self, node: Node<O>, scalar: Scalar) -> Id {
        self.nodes.push((node, scalar));
        Id(self.len() as u32 - 1)
    }

    /// The code in a renderer's own operations. `translate` gives what replaces each node, and may push others first.
    pub fn translated<P: Arity + From<O>>(&self, translate: impl Fn(&mut Code<P>, Node<P>) -> Node<P>) -> Code<P> {
        let (mut code, mut new) = (Code::default(), Vec::with_capacity(self.len()));
        code.nodes.reserve(self.len() + self.len() / 4);
        for (node, scalar) in &self.nodes {
            let node = translate(&mut code, node.renumbered(|id| new[id.index()]));
            new.push(code.push(node, *scalar));
        }
        code.outputs = self.outputs.iter().map(|&(output, id)| (output, new[id.index()])).collect();
        code
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id, &Node<O>)> {
        self.nodes.iter().enumerate().map(|(index, (node, _))| (Id(index as u32), node))
    }

    /// The nodes that follow one.
    pub fn after(&self, id: Id) -> impl Iterator<Item = (Id, &Node<O>)> {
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

impl<O> std::ops::Index<Id> for Code<O> {
    type Output = Node<O>;

    fn index(&self, id: Id) -> &Node<O> {
        &self.nodes[id.index()].0
    }
}
