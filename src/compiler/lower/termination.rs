//! Whether a rolled loop is sure to end, found as Unity's compiler finds it: by running the loop on ranges of numbers.
//!
//! In `k < lerp(4, 8, saturate(x))` nothing is known of `x`, yet the right side lies between 4 and 8, and so the
//! condition is surely false when `k` is 8.

use rustc_hash::FxHashSet;

use crate::compiler::ir::{Code, FALSE, Id, Node, Op, Scalar, TRUE};
use crate::compiler::{Diagnostic, Problem, Span};

/// Unity's compiler gives up unrolling a loop at this many iterations.
pub const UNROLL_LIMIT: u32 = 1024;

/// An array or a vector that a loop indexes with a computed number.
pub struct IndexUse {
    pub index: Id,
    pub count: usize,
    /// Which invocations come to the indexing.
    pub alive: Id,
    pub span: Span,
}

pub enum End {
    /// The loop's condition has become surely false.
    Condition,
    PastArray(Diagnostic),
    /// Neither happened within [`UNROLL_LIMIT`] iterations.
    Never,
}

pub struct Simulation<'a> {
    code: &'a Code,
    ranges: Vec<Range>,
    /// The nodes in the loop that matter, in order.
    body: Vec<Id>,
    /// The `Var`s that some other loop changes, and of which nothing is known.
    foreign: FxHashSet<Id>,
    /// How many nodes have been evaluated.
    pub steps: usize,
}

impl<'a> Simulation<'a> {
    /// Evaluates what comes before the loop at `start`. A node that does not matter is taken as unknown.
    pub fn new(code: &'a Code, start: Id, matters: &[bool]) -> Self {
        let (mut body, mut foreign) = (Vec::new(), FxHashSet::default());
        // Each open region, with the innermost loop that it is or lies in.
        let mut regions: Vec<(Id, Option<Id>)> = Vec::new();
        for (id, node) in code.iter() {
            let innermost_loop = regions.last().and_then(|&(_, innermost)| innermost);
            match *node {
                Node::Loop { .. } => regions.push((id, Some(id))),
                Node::Guard(_) => regions.push((id, innermost_loop)),
                Node::End => _ = regions.pop(),
                Node::Set { var, .. } if innermost_loop != Some(start) => _ = foreign.insert(var),
                _ if matters[id.index()] && regions.iter().any(|&(region, _)| region == start) => body.push(id),
                _ => {}
            }
        }
        let ranges = code.iter().map(|(id, _)| Range::of_any(code.scalar(id))).collect();
        let mut simulation = Self { code, ranges, body, foreign, steps: 0 };
        code.iter().filter(|&(id, _)| id < start && matters[id.index()]).for_each(|(id, _)| simulation.evaluate(id));
        simulation
    }

    pub fn run(&mut self, running: Id, indices: &[IndexUse]) -> End {
        let body = std::mem::take(&mut self.body);
        for _ in 0..UNROLL_LIMIT {
            if self.ranges[running.index()] == Range::FALSE {
                return End::Condition;
            }
            // The `Set`s come last. An index may be one of their `Var`s, so it is looked at before them.
            let sets = body.iter().position(|&id| matches!(self.code[id], Node::Set { .. })).unwrap_or(body.len());
            body[..sets].iter().for_each(|&id| self.evaluate(id));
            for &IndexUse { index, count, alive, span } in indices {
                let Range { low, high } = self.ranges[index.index()];
                if low == high && !(0.0..count as f64).contains(&low) && self.ranges[alive.index()] != Range::FALSE {
                    return End::PastArray(Problem::IndexOutOfRange { index: low as i32, count }.at(span));
                }
            }
            body[sets..].iter().for_each(|&id| self.evaluate(id));
        }
        End::Never
    }

    fn evaluate(&mut self, id: Id) {
        self.steps += 1;
        let scalar = self.code.scalar(id);
        let range = |id: Id| self.ranges[id.index()];
        let (target, value) = match self.code[id] {
            Node::Const(bits) => (id, Some(Range::exactly(scalar.number(bits)))),
            Node::Var(initial) if !self.foreign.contains(&id) => (id, Some(range(initial))),
            Node::Set { var, value, .. } if !self.foreign.contains(&var) => (var, Some(range(value))),
            Node::Pick { ref options, .. } => (id, options.iter().map(|&option| range(option)).reduce(Range::hull)),
            // The least and the greatest of two whole numbers are written as selections.
            Node::Op(Op::Select, [mask, yes, no])
                if let Node::Op(Op::IntLess | Op::UintLess, [a, b, _]) = self.code[mask]
                    && ([yes, no] == [a, b] || [yes, no] == [b, a]) =>
            {
                (id, Range::after(if yes == a { Op::Min } else { Op::Max }, scalar, [a, b, a].map(range)))
            }
            Node::Op(op, operands) => match operands.map(|operand| range(operand).bits(self.code.scalar(operand))) {
                [Some(a), Some(b), Some(c)] => (id, Some(Range::exactly(scalar.number(op.eval([a, b, c]))))),
                _ => (id, Range::after(op, scalar, operands.map(range))),
            },
            _ => return,
        };
        let known = value.filter(|range| range.low <= range.high);
        self.ranges[target.index()] = known.unwrap_or(Range::of_any(self.code.scalar(target)));
    }
}

/// The least and the greatest that a value can be. A bool is 0 or 1.
#[derive(Clone, Copy, PartialEq)]
struct Range {
    low: f64,
    high: f64,
}

impl Range {
    const FALSE: Self = Self::exactly(0.0);

    const fn exactly(number: f64) -> Self {
        Self { low: number, high: number }
    }

    fn of_any(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool => Self { low: 0.0, high: 1.0 },
            Scalar::Uint => Self { low: 0.0, high: f64::INFINITY },
            Scalar::Int | Scalar::Float => Self { low: f64::NEG_INFINITY, high: f64::INFINITY },
        }
    }

    fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The value as the code holds it, if the range is a single number.
    fn bits(self, scalar: Scalar) -> Option<u32> {
        (self.low == self.high).then(|| match scalar {
            Scalar::Bool if self == Self::FALSE => FALSE,
            Scalar::Bool => TRUE,
            Scalar::Int | Scalar::Uint => self.low as i64 as u32,
            Scalar::Float => (self.low as f32).to_bits(),
        })
    }

    /// The range of an operation's result, or `None` if its operands tell nothing about it.
    fn after(op: Op, scalar: Scalar, [a, b, c]: [Self; 3]) -> Option<Self> {
        // A function that is monotonic in each operand has its extremes at the ends of their ranges.
        let ends = |function: fn(f64, f64) -> f64| {
            let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
            corners.into_iter().map(|(a, b)| Self::exactly(function(a, b))).reduce(Self::hull)
        };
        let is_bool = scalar == Scalar::Bool;
        let keeps_sign = b.low > 0.0 || b.high < 0.0;
        match op {
            Op::Add | Op::IntAdd => ends(|a, b| a + b),
            Op::Sub | Op::IntSub => ends(|a, b| a - b),
            Op::Mul | Op::IntMul => ends(|a, b| a * b),
            Op::Div if keeps_sign => ends(|a, b| a / b),
            Op::IntDiv | Op::UintDiv if keeps_sign => ends(|a, b| (a / b).trunc()),
            Op::Min => ends(f64::min),
            Op::Max => ends(f64::max),
            Op::And if is_bool => ends(f64::min),
            Op::Or if is_bool => ends(f64::max),
            Op::Not if is_bool => ends(|a, _| 1.0 - a),
            Op::And if b.low >= 0.0 => Some(Self { low: 0.0, high: b.high }),
            Op::Less | Op::IntLess | Op::UintLess => ends(|a, b| f64::from(a < b)),
            Op::LessEqual => ends(|a, b| f64::from(a <= b)),
            Op::Equal | Op::BitsEqual if a.high < b.low || b.high < a.low => Some(Self::FALSE),
            Op::Neg => ends(|a, _| -a),
            Op::Abs => Some(Self { low: a.low.max(-a.high).max(0.0), high: a.high.max(-a.low) }),
            Op::Saturate => ends(|a, _| a.clamp(0.0, 1.0)),
            Op::Floor => ends(|a, _| a.floor()),
            Op::Ceil => ends(|a, _| a.ceil()),
            Op::Round => ends(|a, _| a.round_ties_even()),
            Op::Trunc | Op::FloatToInt => ends(|a, _| a.trunc()),
            Op::FloatToUint => ends(|a, _| a.max(0.0).trunc()),
            Op::Sqrt => ends(|a, _| a.max(0.0).sqrt()),
            Op::Exp2 => ends(|a, _| a.exp2()),
            Op::Frac => Some(Self { low: 0.0, high: 1.0 }),
            Op::Sin | Op::Cos => Some(Self { low: -1.0, high: 1.0 }),
            Op::Copy | Op::IntToFloat | Op::UintToFloat => Some(a),
            Op::AsInt | Op::AsUint if a.low >= 0.0 => Some(a),
            Op::Select if a == Self::FALSE => Some(c),
            Op::Select if a.low > 0.0 => Some(b),
            Op::Select => Some(b.hull(c)),
            _ => None,
        }
    }
}
