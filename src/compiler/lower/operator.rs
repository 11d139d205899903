//! Unary and binary operators. All of them act on each component, `*` between matrices too.

use super::lint::VectorSource;
use super::{Lowered, Lowerer, Value};
use crate::compiler::ir::{Id, Op, Scalar};
use crate::compiler::syntax::ast::{Binary, Unary};
use crate::compiler::types::Type;
use crate::compiler::{Problem, Risk, Span};

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, op: Unary, mut value: Value, span: Span) -> Lowered<Value> {
        let (scalar, shape) = self.numeric(&value, span)?;
        self.read(&mut value.ids, span);
        if op == Unary::Complement && scalar == Scalar::Float {
            return self.fail(Problem::BitsOfFloat("~"), span);
        }
        let scalar = if op == Unary::Not { Scalar::Bool } else { scalar.max(Scalar::Int) };
        let mut value = self.retyped(&Type::Numeric(scalar, shape), value.ids);
        for id in &mut value.ids {
            *id = match op {
                Unary::Plus => *id,
                Unary::Not | Unary::Complement => self.ir.not(*id),
                Unary::Negate if scalar == Scalar::Float => self.ir.op(Op::Neg, &[*id]),
                Unary::Negate => {
                    let zero = self.ir.constant(0, scalar);
                    self.ir.op(Op::IntSub, &[zero, *id])
                }
            };
        }
        Ok(value)
    }

    pub(super) fn binary(&mut self, op: Binary, mut left: Value, mut right: Value, span: Span) -> Lowered<Value> {
        use Binary::*;
        let ((a, a_shape), (b, b_shape)) = (self.numeric(&left, span)?, self.numeric(&right, span)?);
        let Some(shape) = a_shape.common(b_shape) else {
            return self.fail(
                Problem::Operands { symbol: op.symbol(), left: left.ty.to_string(), right: right.ty.to_string() },
                span,
            );
        };
        self.read(&mut left.ids, span);
        self.read(&mut right.ids, span);
        let scalar = match op {
            And | Or => Scalar::Bool,
            BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight if a.max(b) == Scalar::Float => {
                return self.fail(Problem::BitsOfFloat(op.symbol()), span);
            }
            ShiftLeft | ShiftRight => a.max(Scalar::Int),
            _ => a.max(b).max(Scalar::Int),
        };
        let ty = Type::Numeric(scalar, shape);
        let (left, right) = (self.convert(left, &ty, span)?, self.convert(right, &ty, span)?);
        if matches!(op, Divide | Remainder) {
            self.check_divisor(&right, span);
        } else if op == Multiply && a_shape.len().min(b_shape.len()) > 1 {
            self.note_vector(VectorSource::Product, span);
        }
        let ids: Vec<Id> =
            left.ids.iter().zip(&right.ids).map(|(&a, &b)| self.scalar_binary(op, scalar, a, b)).collect();
        let result = Value { ty: Type::Numeric(self.ir.code.scalar(ids[0]), shape), ids };
        let right_is = |is_harmless: fn(f32) -> bool| {
            right
                .ids
                .iter()
                .all(|&id| self.ir.code.constant(id).is_some_and(|bits| is_harmless(f32::from_bits(bits).abs())))
        };
        let risk = match op {
            Add | Subtract if right_is(|size| size < 1e30) => None,
            Divide if right_is(|size| size >= 1.0) => None,
            Divide | Remainder => Some(Risk::Division),
            _ => Some(Risk::Overflow),
        };
        if let Some(risk) = risk {
            self.hazard(risk, op.symbol(), span, &result, &[left, right]);
        }
        Ok(result)
    }

    /// A divisor that is zero in one iteration of a loop is no constant to Unity's compiler, which may keep the loop.
    fn check_divisor(&mut self, divisor: &Value, span: Span) {
        let code = &self.ir.code;
        let zero =
            divisor.ids.iter().find(|&&id| code.constant(id).is_some_and(|bits| code.scalar(id).number(bits) == 0.0));
        if let Some(&zero) = zero.filter(|_| !self.in_library() && !self.loops.is_unrolled() && !self.loops.is_counting)
        {
            let is_float = code.scalar(zero) == Scalar::Float;
            self.report_if_reachable(
                if is_float { Problem::DivisionByZero } else { Problem::WholeDivisionByZero },
                span,
            );
        }
    }

    pub(super) fn scalar_binary(&mut self, op: Binary, scalar: Scalar, a: Id, b: Id) -> Id {
        let by_type = |float, int, uint| match scalar {
            Scalar::Float => float,
            Scalar::Int => int,
            Scalar::Uint | Scalar::Bool => uint,
        };
        let primitive = match op {
            Binary::Add => by_type(Op::Add, Op::IntAdd, Op::IntAdd),
            Binary::Subtract => by_type(Op::Sub, Op::IntSub, Op::IntSub),
            Binary::Multiply => by_type(Op::Mul, Op::IntMul, Op::IntMul),
            Binary::Divide => by_type(Op::Div, Op::IntDiv, Op::UintDiv),
            Binary::Less => by_type(Op::Less, Op::IntLess, Op::UintLess),
            Binary::Equal => by_type(Op::Equal, Op::BitsEqual, Op::BitsEqual),
            Binary::LessEqual if scalar == Scalar::Float => Op::LessEqual,
            Binary::BitAnd | Binary::And => Op::And,
            Binary::BitOr | Binary::Or => Op::Or,
            Binary::BitXor => Op::Xor,
            Binary::Greater => return self.scalar_binary(Binary::Less, scalar, b, a),
            Binary::GreaterEqual => return self.scalar_binary(Binary::LessEqual, scalar, b, a),
            Binary::LessEqual | Binary::NotEqual => {
                let opposite = self.scalar_binary(
                    if op == Binary::NotEqual { Binary::Equal } else { Binary::Greater },
                    scalar,
                    a,
                    b,
                );
                return self.ir.not(opposite);
            }
            Binary::ShiftLeft | Binary::ShiftRight => {
                // Only five bits of the amount count. Vulkan leaves larger shifts undefined.
                let five_bits = self.ir.constant(31, scalar);
                let amount = self.ir.and(b, five_bits);
                let right = if scalar == Scalar::Int { Op::IntShiftRight } else { Op::UintShiftRight };
                return self.ir.op(if op == Binary::ShiftLeft { Op::ShiftLeft } else { right }, &[a, amount]);
            }
            Binary::Remainder => {
                let quotient = self.scalar_binary(Binary::Divide, scalar, a, b);
                if scalar != Scalar::Float {
                    return self.ir.remainder(a, b, quotient);
                }
                let quotient = self.ir.op(Op::Trunc, &[quotient]);
                let whole = self.scalar_binary(Binary::Multiply, scalar, quotient, b);
                return self.scalar_binary(Binary::Subtract, scalar, a, whole);
            }
        };
        self.ir.op(primitive, &[a, b])
    }
}
