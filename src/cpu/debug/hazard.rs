//! Where a NaN or an infinity is first made: a result that is not finite, from operands that are.

use crate::compiler::ir::{Builder, Id, Op};
use crate::compiler::{ProbeId, Risk};
use crate::language::Language;
use crate::tr;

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
    /// Which hazard an operation met, judging by its values, or `None` if it met none.
    pub(in crate::cpu) fn of(risk: Risk, results: &[f64], operands: &[f64]) -> Option<Self> {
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
    pub fn name(self, language: Language) -> String {
        match self {
            Self::ZeroOverZero => tr!(language, renderers.hazard_zero_over_zero),
            Self::DivisionByZero => tr!(language, renderers.hazard_division_by_zero),
            Self::NormalizeZero => tr!(language, renderers.hazard_normalize_zero),
            Self::RootOfNegative => tr!(language, renderers.hazard_root_of_negative),
            Self::PowerOfNegative => tr!(language, renderers.hazard_power_of_negative),
            Self::Logarithm => tr!(language, renderers.hazard_logarithm),
            Self::Angle => tr!(language, renderers.hazard_angle),
            Self::Overflow => tr!(language, renderers.hazard_overflow),
        }
    }
}

/// Builds code that tests whether an operation met a hazard, to run at every pixel.
pub(in crate::cpu) fn test(ir: &mut Builder, results: &[Id], operands: &[Id]) -> Id {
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
