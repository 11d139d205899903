//! Number literals.

use super::{Parsed, Parser};
use crate::compiler::Problem;
use crate::compiler::ir::Scalar;
use crate::compiler::syntax::ast::ExprKind;

impl Parser<'_> {
    pub(super) fn number(&mut self) -> Parsed<ExprKind> {
        let token = self.cursor.take();
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let digits = token.text.strip_suffix(['f', 'F', 'h', 'H']).unwrap_or(&token.text);
        // Unity's compiler reads `1.xxx` as `1.` and a stray name.
        let is_swizzled = self.cursor.at(".") && self.cursor.peek().span.start == token.span.end;
        if is_digits(digits) && (digits.len() < token.text.len() || is_swizzled) {
            self.report(Problem::NeedsDecimalPoint(digits.to_owned()), token.span);
            return Ok(ExprKind::Literal(Scalar::Float, 0));
        }
        match literal(&token.text.to_ascii_lowercase()) {
            Some((scalar, bits)) => Ok(ExprKind::Literal(scalar, bits)),
            None if is_digits(&token.text) => Err(Problem::BadWholeNumber(token.text.to_string()).at(token.span)),
            None => Err(Problem::BadNumber(token.text.to_string()).at(token.span)),
        }
    }
}

/// The type and the bits of a literal in lower case.
fn literal(text: &str) -> Option<(Scalar, u32)> {
    if text.contains(['.', 'e']) && !text.starts_with("0x") {
        let float = match text {
            "1.#inf" => f32::INFINITY,
            "1.#ind" | "1.#qnan" => f32::NAN,
            _ => text.strip_suffix(['f', 'h', 'l']).unwrap_or(text).parse().ok()?,
        };
        return Some((Scalar::Float, float.to_bits()));
    }
    let digits = text.trim_end_matches(['u', 'l']);
    let bits = match digits.as_bytes() {
        [b'0', b'x', ..] => u32::from_str_radix(&digits[2..], 16),
        [b'0', _, ..] => u32::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    let bits = bits.ok()?;
    Some((if text.contains('u') || i32::try_from(bits).is_err() { Scalar::Uint } else { Scalar::Int }, bits))
}
