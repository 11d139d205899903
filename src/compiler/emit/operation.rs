//! Each [`Op`] as a naga expression, with Direct3D's results where WGSL's differ or are left open.

use naga::{BinaryOperator, Expression, Literal, MathFunction, UnaryOperator};

use super::body::{Body, Expr};
use super::naga_scalar;
use crate::compiler::ir::{Id, Op, Scalar};

impl Body<'_, '_> {
    pub fn operation(&mut self, op: Op, operands: [Id; 3]) -> Expression {
        let scalar = self.code.scalar(operands[op.arity() - 1]);
        let values: Vec<Expr> = operands[..op.arity()].iter().map(|&id| self.value(id)).collect();
        let (a, b) = (values[0], values.get(1).copied());
        let binary = |op| Expression::Binary { op, left: a, right: values[1] };
        let call = |function| math(function, a, b);
        let cast = |convert| Expression::As { expr: a, kind: naga_scalar(op.result().unwrap_or(scalar)).kind, convert };
        match op {
            Op::Add | Op::IntAdd => binary(BinaryOperator::Add),
            Op::Sub | Op::IntSub => binary(BinaryOperator::Subtract),
            Op::Mul | Op::IntMul => binary(BinaryOperator::Multiply),
            Op::IntDiv | Op::UintDiv if self.code.constant(operands[1]).is_none_or(|divisor| divisor == 0) => {
                self.guarded_quotient(a, values[1], scalar)
            }
            Op::Div | Op::IntDiv | Op::UintDiv => binary(BinaryOperator::Divide),
            Op::Less | Op::IntLess | Op::UintLess => binary(BinaryOperator::Less),
            Op::LessEqual => binary(BinaryOperator::LessEqual),
            Op::Equal | Op::BitsEqual => binary(BinaryOperator::Equal),
            Op::And => binary(BinaryOperator::And),
            Op::Or => binary(BinaryOperator::InclusiveOr),
            Op::Xor => binary(BinaryOperator::ExclusiveOr),
            Op::ShiftLeft | Op::IntShiftRight | Op::UintShiftRight => {
                let op = if op == Op::ShiftLeft { BinaryOperator::ShiftLeft } else { BinaryOperator::ShiftRight };
                Expression::Binary { op, left: a, right: self.bitcast(values[1], scalar, Scalar::Uint) }
            }
            Op::Neg => Expression::Unary { op: UnaryOperator::Negate, expr: a },
            Op::Not if scalar == Scalar::Bool => Expression::Unary { op: UnaryOperator::LogicalNot, expr: a },
            Op::Not => Expression::Unary { op: UnaryOperator::BitwiseNot, expr: a },
            Op::Abs => call(MathFunction::Abs),
            Op::Min => call(MathFunction::Min),
            Op::Max => call(MathFunction::Max),
            Op::Saturate => call(MathFunction::Saturate),
            Op::Floor => call(MathFunction::Floor),
            Op::Ceil => call(MathFunction::Ceil),
            Op::Trunc => call(MathFunction::Trunc),
            Op::Round => call(MathFunction::Round),
            Op::Frac => call(MathFunction::Fract),
            Op::Sqrt => call(MathFunction::Sqrt),
            Op::Sin => call(MathFunction::Sin),
            Op::Cos => call(MathFunction::Cos),
            Op::Exp2 => call(MathFunction::Exp2),
            Op::Log2 => call(MathFunction::Log2),
            Op::IntToFloat | Op::UintToFloat => cast(Some(4)),
            Op::FloatToInt => self.whole_number(a, Scalar::Int, i32::MAX.cast_unsigned()),
            Op::FloatToUint => self.whole_number(a, Scalar::Uint, u32::MAX),
            Op::AsFloat | Op::AsInt | Op::AsUint => cast(None),
            Op::Select => select(a, values[1], values[2]),
            Op::Copy => unreachable!("a copy is its operand"),
        }
    }

    /// WGSL's quotient by zero is the dividend. Ours is all ones, negated for a negative dividend.
    fn guarded_quotient(&mut self, a: Expr, b: Expr, scalar: Scalar) -> Expression {
        let quotient = self.binary(BinaryOperator::Divide, a, b);
        let [zero, one, mut by_zero] = [0, 1, u32::MAX].map(|bits| self.constant(bits, scalar));
        if scalar == Scalar::Int {
            let is_negative = self.binary(BinaryOperator::Less, a, zero);
            by_zero = self.push(select(is_negative, one, by_zero));
        }
        select(self.binary(BinaryOperator::Equal, b, zero), by_zero, quotient)
    }

    /// WGSL leaves NaN's result open, and saturates at the largest float that fits. Ours are 0 and `most`.
    fn whole_number(&mut self, float: Expr, to: Scalar, most: u32) -> Expression {
        let converted = self.push(Expression::As { expr: float, kind: naga_scalar(to).kind, convert: Some(4) });
        let limit = self.push(Expression::Literal(Literal::F32(most as f32)));
        let is_too_large = self.binary(BinaryOperator::GreaterEqual, float, limit);
        let most = self.constant(most, to);
        let saturated = self.push(select(is_too_large, most, converted));
        // A driver may assume that a float equals itself, so the test is on the bits.
        let bits = self.bitcast(float, Scalar::Float, Scalar::Uint);
        let size = self.with_uint(BinaryOperator::And, bits, 0x7fff_ffff);
        let is_nan = self.with_uint(BinaryOperator::Greater, size, f32::INFINITY.to_bits() as usize);
        select(is_nan, self.constant(0, to), saturated)
    }

    fn binary(&mut self, op: BinaryOperator, left: Expr, right: Expr) -> Expr {
        self.push(Expression::Binary { op, left, right })
    }

    pub fn with_uint(&mut self, op: BinaryOperator, left: Expr, right: usize) -> Expr {
        let right = self.constant(right as u32, Scalar::Uint);
        self.binary(op, left, right)
    }
}

fn select(condition: Expr, accept: Expr, reject: Expr) -> Expression {
    Expression::Select { condition, accept, reject }
}

pub fn math(fun: MathFunction, arg: Expr, arg1: Option<Expr>) -> Expression {
    Expression::Math { fun, arg, arg1, arg2: None, arg3: None }
}
