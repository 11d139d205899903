//! Where a NaN or an infinity is first made: a result that is not finite, from operands that are.

use crate::compiler::ir::{Builder, Id, Op};
use crate::compiler::{ProbeId, Risk};
use crate::language::Language;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hazard {
    pub probe: ProbeId,
    pub kind: HazardKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HazardKind {
    ZeroOverZero,
    DivisionByZero,
    NormalizeZero,
    RootOfNegative,
    PowerOfNegative,
    Logarithm,
    Angle,
    Overflow,
}

impl HazardKind {
    pub(super) fn of(risk: Risk, results: &[f64], operands: &[f64]) -> Option<Self> {
        let all_finite = |values: &[f64]| values.iter().all(|value| value.is_finite());
        let is_nan = results.iter().any(|result| result.is_nan());
        let has_zero = |values: &[f64]| values.contains(&0.0);
        // An operator's operands have been spread to the result's size, so the divisor is the last run.
        let (first, last) =
            (&operands[..operands.len().min(results.len())], &operands[operands.len().saturating_sub(results.len())..]);
        (all_finite(operands) && !all_finite(results)).then(|| match risk {
            Risk::Division if is_nan && first.iter().zip(last).any(|(&a, &b)| a == 0.0 && b == 0.0) => {
                Self::ZeroOverZero
            }
            Risk::Division if has_zero(last) => Self::DivisionByZero,
            Risk::Root if is_nan => Self::RootOfNegative,
            Risk::Power if is_nan && first.iter().any(|&base| base < 0.0) => Self::PowerOfNegative,
            Risk::Power if is_nan => Self::ZeroOverZero,
            Risk::Root | Risk::Power if has_zero(first) => Self::DivisionByZero,
            Risk::Normalize => Self::NormalizeZero,
            Risk::Logarithm => Self::Logarithm,
            Risk::Angle => Self::Angle,
            _ => Self::Overflow,
        })
    }

    /// A short name, such as `0/0`.
    pub fn name(self, language: Language) -> &'static str {
        match self {
            Self::ZeroOverZero => "0/0",
            Self::DivisionByZero => language.pick("division by zero", "除以零"),
            Self::NormalizeZero => language.pick("normalising zero", "对零向量归一化"),
            Self::RootOfNegative => language.pick("root of a negative", "对负数开方"),
            Self::PowerOfNegative => language.pick("power of a negative", "对负数求幂"),
            Self::Logarithm => language.pick("logarithm of zero or less", "对非正数取对数"),
            Self::Angle => language.pick("no such angle", "角度不存在"),
            Self::Overflow => language.pick("overflow", "溢出"),
        }
    }
}

/// The same test as code, to run at every pixel.
pub(super) fn test(ir: &mut Builder, results: &[Id], operands: &[Id]) -> Id {
    let [finite_results, finite_operands] = [results, operands].map(|values| {
        values.iter().fold(ir.bool(true), |all, &value| {
            let (size, infinity) = (ir.op(Op::Abs, &[value]), ir.float(f32::INFINITY));
            let is_finite = ir.op(Op::Less, &[size, infinity]);
            ir.and(all, is_finite)
        })
    });
    let is_broken = ir.not(finite_results);
    ir.and(is_broken, finite_operands)
}
