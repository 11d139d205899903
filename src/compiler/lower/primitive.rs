//! The functions that cannot be written in Cg. All others are in `shaders/include/`.

use super::{Lowered, Lowerer, Value};
use crate::compiler::ir::{Axis, Id, Node, Op, Scalar};
use crate::compiler::syntax::ast::Binary;
use crate::compiler::syntax::token::Token;
use crate::compiler::types::{Shape, Type};
use crate::compiler::{ProbeKind, Problem, Risk, Span, Stage, TextureInfo};

/// The intrinsics whose types no Cg signature can state.
pub const NATIVE: [&str; 4] = ["mul", "transpose", "any", "all"];

impl Lowerer<'_> {
    /// A function that the library declares without a body.
    pub(super) fn primitive(&mut self, name: &Token, arguments: &[Value], span: Span) -> Lowered<Value> {
        let mut ids: Vec<Id> = arguments.iter().flat_map(|argument| argument.ids.iter().copied()).collect();
        self.read(&mut ids, span);
        let op = match &*name.text {
            "abs" => Op::Abs,
            "min" => Op::Min,
            "max" => Op::Max,
            "saturate" => Op::Saturate,
            "floor" => Op::Floor,
            "ceil" => Op::Ceil,
            "trunc" => Op::Trunc,
            "round" => Op::Round,
            "frac" => Op::Frac,
            "sqrt" => Op::Sqrt,
            "sin" => Op::Sin,
            "cos" => Op::Cos,
            "exp2" => Op::Exp2,
            "log2" => Op::Log2,
            "asfloat" => Op::AsFloat,
            "asint" => Op::AsInt,
            "asuint" => Op::AsUint,
            "__across" => return Ok(self.derivative(Axis::Right, ids[0], span)),
            "__down" => return Ok(self.derivative(Axis::Down, ids[0], span)),
            "__is_constant" => {
                let truth = self.ir.bool(self.ir.code.constant(ids[0]).is_some());
                return Ok(self.scalar(truth));
            }
            "__mips" => {
                let (_, texture) = self.texture(ids[0], span)?;
                return self.numbers(&format!("{texture}{}", TextureInfo::Mips.suffix()), &Type::floats(4), span);
            }
            "__sample" => return self.sample(ids[0], [ids[1], ids[2], ids[3]], span),
            other => unreachable!("the library declares {other} without a body"),
        };
        let id = self.ir.op(op, &ids);
        Ok(self.scalar(id))
    }

    fn derivative(&mut self, axis: Axis, of: Id, span: Span) -> Value {
        let id = if self.stage == Stage::Vertex {
            let zero = self.ir.float(0.0);
            self.report_if_needed(zero, Problem::FragmentOnly(self.library_call().unwrap_or("ddx").to_owned()), span)
        } else {
            self.derivatives += usize::from(!self.is_unreachable());
            self.ir.add(Node::Derivative(axis, of), Scalar::Float)
        };
        self.scalar(id)
    }

    /// The index and the name of a sampler's texture.
    fn texture(&mut self, sampler: Id, span: Span) -> Lowered<(usize, String)> {
        let index = self.ir.code.constant(sampler).map(|index| index as usize);
        match index.and_then(|index| Some((index, self.interface.textures.get(index)?.clone()))) {
            Some(found) => Ok(found),
            None => self.fail(Problem::VaryingSampler, span),
        }
    }

    fn sample(&mut self, sampler: Id, at: [Id; 3], span: Span) -> Lowered<Value> {
        let (texture, name) = self.texture(sampler, span)?;
        // The branch around a `tex2D` cannot be skipped, for the sake of its derivatives. The read itself can.
        let ids: Vec<Id> = self.guarded(|this| {
            let sample = this.ir.add(Node::Sample { texture, at }, Scalar::Float);
            (0..4).map(|channel| this.ir.add(Node::Channel(sample, channel), Scalar::Float)).collect()
        });
        self.probe_from_anywhere(
            ProbeKind::Sample,
            name,
            span,
            &Value { ty: Type::floats(4), ids: [&at[..], &ids].concat() },
        );
        Ok(Value { ty: Type::floats(4), ids })
    }

    pub(super) fn native(&mut self, name: &Token, mut arguments: Vec<Value>, span: Span) -> Lowered<Value> {
        arguments.iter_mut().for_each(|argument| self.read(&mut argument.ids, span));
        match (&*name.text, &arguments[..]) {
            ("mul", [left, right]) => self.multiply(left, right, span),
            ("transpose", [matrix]) => match self.numeric(matrix, span)? {
                (scalar, Shape::Matrix { rows, columns }) => Ok(Value {
                    ty: Type::Numeric(scalar, Shape::Matrix { rows: columns, columns: rows }),
                    ids: (0..rows * columns).map(|at| matrix.ids[at % rows * columns + at / rows]).collect(),
                }),
                (_, Shape::SCALAR) => Ok(matrix.clone()),
                _ => self.fail(Problem::Mismatch { found: matrix.ty.to_string(), wanted: "matrix".to_owned() }, span),
            },
            ("any" | "all", [value]) => {
                let (_, shape) = self.numeric(value, span)?;
                let truths = self.retyped(&Type::Numeric(Scalar::Bool, shape), value.ids.clone()).ids;
                let op = if name.is("any") { Op::Or } else { Op::And };
                let truth =
                    truths.into_iter().reduce(|a, b| self.ir.op(op, &[a, b])).expect("a number has a component");
                Ok(self.scalar(truth))
            }
            _ => {
                let wanted = if name.is("mul") { 2 } else { 1 };
                self.fail(Problem::ArgumentCount { name: name.text.to_string(), wanted, given: arguments.len() }, span)
            }
        }
    }

    /// `mul`. A vector on the left is a row, and on the right a column. Where the two sides differ in
    /// length the longer is cut, as Unity's compiler does.
    fn multiply(&mut self, left: &Value, right: &Value, span: Span) -> Lowered<Value> {
        let ((a, a_shape), (b, b_shape)) = (self.numeric(left, span)?, self.numeric(right, span)?);
        let (shape, rows, a_columns, b_rows, columns) = match (a_shape, b_shape) {
            (Shape::SCALAR, _) | (_, Shape::SCALAR) => {
                return self.binary(Binary::Multiply, left.clone(), right.clone(), span);
            }
            (Shape::Vector(m), Shape::Vector(n)) => (Shape::SCALAR, 1, m, n, 1),
            (Shape::Vector(len), Shape::Matrix { rows, columns }) => (Shape::Vector(columns), 1, len, rows, columns),
            (Shape::Matrix { rows, columns }, Shape::Vector(len)) => (Shape::Vector(rows), rows, columns, len, 1),
            (Shape::Matrix { rows, columns: m }, Shape::Matrix { rows: n, columns }) => {
                (Shape::Matrix { rows, columns }, rows, m, n, columns)
            }
        };
        let scalar = a.max(b).max(Scalar::Int);
        let sides = [(left, a_shape), (right, b_shape)]
            .map(|(side, shape)| self.retyped(&Type::Numeric(scalar, shape), side.ids.clone()));
        let mut ids = Vec::new();
        for (row, column) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
            let mut sum = self.ir.constant(0, scalar);
            for k in 0..a_columns.min(b_rows) {
                let product = self.scalar_binary(
                    Binary::Multiply,
                    scalar,
                    sides[0].ids[row * a_columns + k],
                    sides[1].ids[k * columns + column],
                );
                sum = self.scalar_binary(Binary::Add, scalar, sum, product);
            }
            ids.push(sum);
        }
        self.count_steps(ids.len() * a_columns, span)?;
        let result = Value { ty: Type::Numeric(scalar, shape), ids };
        if let (Shape::Matrix { .. }, Shape::Vector(_)) = (a_shape, b_shape) {
            self.note_product(right, &result);
        }
        self.hazard(Risk::Overflow, "mul", span, &result, &sides);
        Ok(result)
    }
}
