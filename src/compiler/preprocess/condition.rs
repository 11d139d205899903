//! The condition of an `#if`, read by the Cg parser and worked out in whole numbers.

use super::macros::Macros;
use crate::compiler::diagnostics::Wanted;
use crate::compiler::syntax::ast::{Binary, Expr, ExprKind, Unary};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::parser;
use crate::compiler::syntax::token::{Cursor, Token};
use crate::compiler::{Diagnostic, Problem, Span};

/// Whether the condition that makes up `line` is true.
pub fn holds(line: &[Token], directive: Span, macros: &mut Macros) -> Result<bool, Diagnostic> {
    let number =
        |truth: bool, token: Token| Token { kind: Kind::Number, text: u8::from(truth).to_string().into(), ..token };
    let end = line.last().map_or(directive, |last| last.span).after();
    let mut cursor = Cursor::new(line, end);
    // `defined` is answered first, since its operand must not be expanded.
    let mut answered = Vec::new();
    while !cursor.is_done() {
        let token = cursor.take();
        answered.push(if token.is("defined") {
            let bracketed = cursor.eat("(");
            let name = cursor.expect_kind(Kind::Word, Wanted::Name)?;
            if bracketed {
                cursor.expect(")")?;
            }
            number(macros.is_defined(&name.text), token)
        } else {
            token
        });
    }
    // A name that is no macro counts as 0.
    let known = |token: Token| if token.kind == Kind::Word { number(token.is("true"), token) } else { token };
    let tokens: Vec<_> = macros.expand(&answered, &mut Vec::new())?.into_iter().map(known).collect();
    Ok(value(&parser::expression(&tokens, end)?)? != 0)
}

fn value(expr: &Expr) -> Result<i64, Diagnostic> {
    Ok(match &expr.kind {
        &ExprKind::Literal(scalar, bits) => scalar.number(bits) as i64,
        ExprKind::Unary(op, operand) => match op {
            Unary::Plus => value(operand)?,
            Unary::Negate => value(operand)?.wrapping_neg(),
            Unary::Not => (value(operand)? == 0).into(),
            Unary::Complement => !value(operand)?,
        },
        ExprKind::Binary(op, left, right) => {
            let (a, b) = (value(left)?, value(right)?);
            match op {
                Binary::Add => a.wrapping_add(b),
                Binary::Subtract => a.wrapping_sub(b),
                Binary::Multiply => a.wrapping_mul(b),
                Binary::Divide => a.checked_div(b).unwrap_or(0),
                Binary::Remainder => a.checked_rem(b).unwrap_or(0),
                Binary::ShiftLeft => a.wrapping_shl(b as u32),
                Binary::ShiftRight => a.wrapping_shr(b as u32),
                Binary::BitAnd => a & b,
                Binary::BitOr => a | b,
                Binary::BitXor => a ^ b,
                Binary::Less => (a < b).into(),
                Binary::LessEqual => (a <= b).into(),
                Binary::Greater => (a > b).into(),
                Binary::GreaterEqual => (a >= b).into(),
                Binary::Equal => (a == b).into(),
                Binary::NotEqual => (a != b).into(),
                Binary::And => (a != 0 && b != 0).into(),
                Binary::Or => (a != 0 || b != 0).into(),
            }
        }
        ExprKind::Conditional(condition, yes, no) => value(if value(condition)? != 0 { yes } else { no })?,
        _ => return Err(Problem::NotConstant.at(expr.span)),
    })
}
