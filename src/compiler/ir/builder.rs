//! Appends nodes, folding constants and sharing repeated work on the way.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Code, FALSE, Id, Node, Op, Scalar, TRUE};

#[derive(Default)]
pub struct Builder {
    pub code: Code,
    /// The nodes that can be reused at this point, so that none is computed twice.
    known: FxHashMap<(Node, Scalar), Id>,
    /// For each open region, the values to forget at its end, since it may have been skipped.
    regions: Vec<Vec<Id>>,
}

impl From<Code> for Builder {
    /// For adding to finished code.
    fn from(code: Code) -> Self {
        Self { code, ..Self::default() }
    }
}

impl Builder {
    pub(super) fn reserve(&mut self, nodes: usize) {
        self.code.nodes.reserve(nodes);
        self.known.reserve(nodes);
    }

    /// Gives the id of the node's value, which may be an earlier node's or a constant.
    pub fn add(&mut self, node: Node, scalar: Scalar) -> Id {
        let node = match self.simplify(node) {
            Ok(existing) => return existing,
            Err(node) => node,
        };
        let id = Id(self.code.len() as u32);
        match node {
            Node::Guard(_) | Node::Loop { .. } => self.regions.push(Vec::new()),
            Node::End => {
                for inner in self.regions.pop().expect("an end closes a region") {
                    self.known.remove(&self.code.nodes[inner.index()]);
                }
            }
            Node::Var(_) | Node::Set { .. } | Node::Probe { .. } | Node::Op(Op::Copy, _) => {}
            _ => {
                let shared = *self.known.entry((node.clone(), scalar)).or_insert(id);
                if shared != id {
                    return shared;
                }
                if let Some(region) = self.regions.last_mut().filter(|_| !node.is_leaf()) {
                    region.push(id);
                }
            }
        }
        self.code.nodes.push((node, scalar));
        id
    }

    /// Adds a node that has no value.
    pub fn statement(&mut self, node: Node) {
        self.add(node, Scalar::Bool);
    }

    pub fn constant(&mut self, bits: u32, scalar: Scalar) -> Id {
        self.add(Node::Const(bits), scalar)
    }

    pub fn float(&mut self, value: f32) -> Id {
        self.constant(value.to_bits(), Scalar::Float)
    }

    pub fn uint(&mut self, value: u32) -> Id {
        self.constant(value, Scalar::Uint)
    }

    pub fn bool(&mut self, value: bool) -> Id {
        self.constant(if value { TRUE } else { FALSE }, Scalar::Bool)
    }

    pub fn op(&mut self, op: Op, operands: &[Id]) -> Id {
        let scalar = op.result().unwrap_or_else(|| self.code.scalar(operands[op.arity() - 1]));
        self.add(Node::Op(op, std::array::from_fn(|index| *operands.get(index).unwrap_or(&operands[0]))), scalar)
    }

    pub fn and(&mut self, a: Id, b: Id) -> Id {
        self.op(Op::And, &[a, b])
    }

    pub fn or(&mut self, a: Id, b: Id) -> Id {
        self.op(Op::Or, &[a, b])
    }

    pub fn not(&mut self, a: Id) -> Id {
        self.op(Op::Not, &[a])
    }

    pub fn select(&mut self, mask: Id, yes: Id, no: Id) -> Id {
        self.op(Op::Select, &[mask, yes, no])
    }

    /// For whole numbers. By zero, Direct3D gives the same remainder as quotient.
    pub fn remainder(&mut self, a: Id, b: Id, quotient: Id) -> Id {
        let multiple = self.op(Op::IntMul, &[quotient, b]);
        let rest = self.op(Op::IntSub, &[a, multiple]);
        let has_divisor = self.convert(b, Scalar::Bool);
        self.select(has_divisor, rest, quotient)
    }

    pub fn var(&mut self, initial: Id) -> Id {
        self.add(Node::Var(initial), self.code.scalar(initial))
    }

    /// The value as another type, by Cg's rules.
    pub fn convert(&mut self, id: Id, to: Scalar) -> Id {
        use Scalar::*;
        let op = match (self.code.scalar(id), to) {
            (Bool, Bool) | (Int, Int) | (Uint, Uint) | (Float, Float) => return id,
            (Bool, _) => {
                let [one, zero] = [1, 0].map(|number| {
                    let number = self.uint(number);
                    self.convert(number, to)
                });
                return self.select(id, one, zero);
            }
            (from, Bool) => {
                let zero = self.constant(0, from);
                let is_zero = self.op(if from == Float { Op::Equal } else { Op::BitsEqual }, &[id, zero]);
                return self.not(is_zero);
            }
            (Int, Uint) => Op::AsUint,
            (Uint, Int) => Op::AsInt,
            (Int, Float) => Op::IntToFloat,
            (Uint, Float) => Op::UintToFloat,
            (Float, Int) => Op::FloatToInt,
            (Float, Uint) => Op::FloatToUint,
        };
        self.op(op, &[id])
    }

    /// The first name that a value is given stays.
    pub fn name<T: Into<Arc<str>>>(&mut self, id: Id, name: impl FnOnce() -> T) {
        if self.code.constant(id).is_none() {
            self.code.names.entry(id).or_insert_with(|| name().into());
        }
    }

    pub fn name_after(&mut self, id: Id, namesake: Id) {
        if let Some(name) = self.code.name(namesake).cloned() {
            self.name(id, || name);
        }
    }

    /// A value that already equals the node, or else the node in its usual form.
    fn simplify(&mut self, node: Node) -> Result<Id, Node> {
        let constant = |id: Id| self.code.constant(id);
        match node {
            Node::Op(op, mut operands) => {
                if let [Some(a), Some(b), Some(c)] = operands.map(constant) {
                    let scalar = op.result().unwrap_or(self.code.scalar(operands[op.arity() - 1]));
                    return Ok(self.constant(op.eval([a, b, c]), scalar));
                }
                let [a, b, _] = operands;
                if op.commutes() && (constant(a).is_some(), a) > (constant(b).is_some(), b) {
                    operands = [b, a, b];
                }
                if matches!(op, Op::AsFloat | Op::AsInt | Op::AsUint) && op.result() == Some(self.code.scalar(a)) {
                    return Ok(a);
                }
                self.identity(op, operands).ok_or(Node::Op(op, operands))
            }
            Node::Derivative(_, id) if matches!(self.code[id], Node::Const(_) | Node::Uniform(_)) => {
                Ok(self.float(0.0))
            }
            Node::Pick { index, ref options } => match constant(index) {
                Some(index) => Ok(options[(options.len() - 1).min(index as usize)]),
                None if options.iter().all(|&option| option == options[0]) => Ok(options[0]),
                // Picking first keeps an array of uniforms recognisable, and converts one element only.
                None if let Some((op, inner)) = self.converted_from(options) => {
                    let picked = self.add(Node::Pick { index, options: inner }, Scalar::Float);
                    Ok(self.op(op, &[picked]))
                }
                None => Err(node),
            },
            _ => Err(node),
        }
    }

    /// The conversion that made each of these whole numbers, with the floats that it made them from.
    fn converted_from(&self, ids: &[Id]) -> Option<(Op, Box<[Id]>)> {
        let Node::Op(op @ (Op::FloatToInt | Op::FloatToUint | Op::AsInt | Op::AsUint), _) = self.code[ids[0]] else {
            return None;
        };
        let operand = |&id: &Id| match self.code[id] {
            Node::Op(same, [operand, ..]) if same == op && self.code.scalar(operand) == Scalar::Float => Some(operand),
            _ => None,
        };
        Some((op, ids.iter().map(operand).collect::<Option<_>>()?))
    }

    /// Gives `rest` if `both` is `known & rest`. A `both` from a region that has ended does not count, since it holds
    /// garbage wherever that region was skipped.
    pub fn rest_of(&self, both: Id, known: Id) -> Option<Id> {
        let entry @ (Node::Op(Op::And, [a, b, _]), _) = &self.code.nodes[both.index()] else { return None };
        let rest = [[a, b], [b, a]].into_iter().find(|&[&one, _]| one == known).map(|[_, &rest]| rest);
        rest.filter(|_| self.known.get(entry) == Some(&both))
    }

    fn is_below_sign_bit(&self, id: Id) -> bool {
        match self.code[id] {
            Node::Op(Op::And, [_, mask, _]) => self.code.constant(mask).is_some_and(|mask| mask.cast_signed() >= 0),
            Node::Op(Op::UintShiftRight, [_, by, _]) => self.code.constant(by).is_some_and(|by| by > 0),
            _ => false,
        }
    }

    /// A simpler value that equals the operation, by a rule that holds for NaN and infinity too: x·0 is not among them.
    fn identity(&mut self, op: Op, [a, b, c]: [Id; 3]) -> Option<Id> {
        use Op::*;
        const ONE: u32 = 1_f32.to_bits();
        let negated = |id: Id| if let Node::Op(Not, [inner, ..]) = self.code[id] { Some(inner) } else { None };
        Some(match (op, [a, b, c].map(|id| self.code.constant(id))) {
            (Add | Sub | IntAdd | IntSub | Or | Xor | ShiftLeft | IntShiftRight | UintShiftRight, [_, Some(0), _])
            | (Mul | Div, [_, Some(ONE), _])
            | (IntMul | IntDiv | UintDiv, [_, Some(1), _])
            | (And, [_, Some(TRUE), _]) => a,
            (And | IntMul, [_, Some(0), _]) | (Or, [_, Some(TRUE), _]) | (Select, [Some(TRUE), ..]) => b,
            (Select, [Some(FALSE), ..]) => c,
            (And | Or | Min | Max, _) if a == b => a,
            (And, _) if self.rest_of(a, b).is_some() => a,
            (And, _) if self.rest_of(b, a).is_some() => b,
            (Select, _) if b == c => b,
            (Select, [_, Some(TRUE), _]) if self.code.scalar(b) == Scalar::Bool => self.or(a, c),
            (Select, [_, _, Some(FALSE)]) if self.code.scalar(b) == Scalar::Bool => self.and(a, b),
            (Select, _) => self.select(negated(a)?, c, b),
            (Not, _) => negated(a)?,
            // Before AVX-512, x86 converts only signed numbers in one instruction.
            (UintToFloat, _) if self.is_below_sign_bit(a) => {
                let signed = self.op(AsInt, &[a]);
                self.op(IntToFloat, &[signed])
            }
            // Dividing by a power of two is exactly a multiplication.
            (Div, [_, Some(divisor), _]) if divisor << 9 == 0 && f32::from_bits(divisor).recip().is_normal() => {
                let reciprocal = self.float(f32::from_bits(divisor).recip());
                self.op(Mul, &[a, reciprocal])
            }
            _ => return None,
        })
    }
}
