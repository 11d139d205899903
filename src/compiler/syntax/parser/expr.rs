//! Expressions, by precedence climbing.

use super::{Parsed, Parser};
use crate::compiler::diagnostics::{Habit, Wanted};
use crate::compiler::ir::{FALSE, Scalar, TRUE};
use crate::compiler::syntax::ast::{Binary, Expr, ExprKind, Unary};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::{Problem, Span};

impl Parser<'_> {
    /// An expression that began at `start` and ends with the last token taken.
    fn since(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: start.to(self.cursor.previous()) }
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let first = self.assignment()?;
        if !self.cursor.at(",") {
            return Ok(first);
        }
        let start = first.span;
        let mut list = vec![first];
        while self.cursor.eat(",") {
            list.push(self.assignment()?);
        }
        Ok(self.since(start, ExprKind::Sequence(list)))
    }

    pub(super) fn initialiser(&mut self) -> Parsed<Expr> {
        let start = self.cursor.peek().span;
        if !self.cursor.eat("{") {
            return self.assignment();
        }
        let list = self.nested(|parser| parser.arguments("}"))?;
        Ok(self.since(start, ExprKind::List(list)))
    }

    /// A list with commas, after its opening bracket. One in braces may nest, and end with a comma.
    pub(super) fn arguments(&mut self, close: &'static str) -> Parsed<Vec<Expr>> {
        let mut list = Vec::new();
        let mut more = !self.cursor.at(close);
        while more {
            list.push(if close == "}" { self.initialiser()? } else { self.assignment()? });
            more = self.cursor.eat(",") && !(close == "}" && self.cursor.at(close));
        }
        let another_follows =
            matches!(self.cursor.peek().kind, Kind::Word | Kind::Number) && !self.cursor.peek().starts_line;
        self.cursor.expect(if another_follows { "," } else { close })?;
        Ok(list)
    }

    pub(super) fn assignment(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let target = parser.conditional()?;
            let op = match parser.cursor.peek().text.strip_suffix('=') {
                Some("") => None,
                Some(symbol) if let Some(&(op, ..)) = Binary::ALL.iter().find(|&&(_, known, _)| known == symbol) => {
                    Some(op)
                }
                _ => return Ok(target),
            };
            parser.cursor.take();
            let value = parser.assignment()?;
            Ok(parser.since(target.span, ExprKind::Assign(op, Box::new(target), Box::new(value))))
        })
    }

    pub(super) fn conditional(&mut self) -> Parsed<Expr> {
        let condition = self.binary(0)?;
        if !self.cursor.eat("?") {
            return Ok(condition);
        }
        let yes = self.expression()?;
        self.cursor.expect(":")?;
        let no = self.assignment()?;
        Ok(self.since(condition.span, ExprKind::Conditional(Box::new(condition), Box::new(yes), Box::new(no))))
    }

    fn binary(&mut self, tighter_than: u8) -> Parsed<Expr> {
        let depth = self.depth;
        let mut left = self.unary()?;
        while self.cursor.peek().kind == Kind::Punctuation
            && let Some(&(op, _, precedence)) = Binary::ALL.iter().find(|&&(_, symbol, _)| self.cursor.at(symbol))
            && precedence > tighter_than
        {
            self.descend()?;
            self.cursor.take();
            if op == Binary::Multiply && self.cursor.at("*") {
                return Err(Problem::PowerOperator.at(self.cursor.previous().to(self.cursor.peek().span)));
            }
            let right = self.binary(precedence)?;
            self.diagnostics
                .extend(likely_mistake(op, &left, &right).map(|problem| problem.at(left.span.to(right.span))));
            left = self.since(left.span, ExprKind::Binary(op, Box::new(left), Box::new(right)));
        }
        self.depth = depth;
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let first = self.cursor.peek().clone();
        let operand = |parser: &mut Self, skipped: usize| {
            parser.cursor.position += skipped;
            parser.nested(Self::unary).map(Box::new)
        };
        let kind = match &*first.text {
            "+" => ExprKind::Unary(Unary::Plus, operand(self, 1)?),
            "-" => ExprKind::Unary(Unary::Negate, operand(self, 1)?),
            "!" => ExprKind::Unary(Unary::Not, operand(self, 1)?),
            "~" => ExprKind::Unary(Unary::Complement, operand(self, 1)?),
            "++" | "--" => ExprKind::Step { op: step(&first.text), target: operand(self, 1)?, gives_old: false },
            "(" if self.at_cast() => {
                self.cursor.take();
                let (type_name, dimensions) = (self.head()?.type_name, self.dimensions()?);
                self.cursor.expect(")")?;
                ExprKind::Cast { type_name, dimensions, operand: operand(self, 0)? }
            }
            "new" if self.cursor.ahead(1).kind == Kind::Word => {
                let name = self.cursor.ahead(1).clone();
                let constructor = *operand(self, 1)?;
                let count = if let ExprKind::Call(_, arguments) = &constructor.kind { arguments.len() } else { 0 };
                self.report(Problem::Csharp(Habit::of_new(&name.text, count)), first.span.to(name.span));
                self.is_damaged = true;
                return Ok(constructor);
            }
            _ => return self.postfix(),
        };
        Ok(self.since(first.span, kind))
    }

    /// Whether the `(` at the cursor holds a type. It tries reading one, since only its end tells `(float2)` from
    /// `(float2(1, 2))`.
    fn at_cast(&mut self) -> bool {
        let first = self.cursor.ahead(1);
        if !(self.is_type(first) || first.is("const") || first.is("unsigned") || self.cursor.ahead(2).is("::")) {
            return false;
        }
        let start = self.cursor.position;
        self.cursor.take();
        let is_type = self.head().is_ok_and(|head| self.is_type(&head.type_name));
        let is_cast = is_type && (self.cursor.at(")") || self.cursor.at("["));
        self.cursor.position = start;
        is_cast
    }

    fn postfix(&mut self) -> Parsed<Expr> {
        let depth = self.depth;
        let mut expr = self.primary()?;
        while [".", "[", "++", "--"].iter().any(|suffix| self.cursor.at(suffix)) {
            self.descend()?;
            let (start, base) = (expr.span, Box::new(expr));
            let kind = match &*self.cursor.take().text {
                "." => {
                    let name = self.word(Wanted::Name)?;
                    if self.cursor.eat("(") {
                        ExprKind::MethodCall(name, std::iter::once(*base).chain(self.arguments(")")?).collect())
                    } else {
                        ExprKind::Member(base, name)
                    }
                }
                "[" => {
                    let index = self.expression()?;
                    self.cursor.expect("]")?;
                    ExprKind::Index(base, Box::new(index))
                }
                symbol => ExprKind::Step { op: step(symbol), target: base, gives_old: true },
            };
            expr = self.since(start, kind);
        }
        self.depth = depth;
        Ok(expr)
    }

    /// Whether the cursor is at a type such as `vector<float, 3>`.
    pub(super) fn at_template(&self) -> bool {
        (self.cursor.at("vector") || self.cursor.at("matrix"))
            && self.cursor.ahead(1).is("<")
            && self.is_type(self.cursor.ahead(2))
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let first = self.cursor.peek().clone();
        let kind = if self.cursor.eat("(") {
            let inner = self.expression()?;
            self.cursor.expect(")")?;
            inner.kind
        } else if self.cursor.eat("true") || self.cursor.eat("false") {
            ExprKind::Literal(Scalar::Bool, if first.is("true") { TRUE } else { FALSE })
        } else if first.kind == Kind::Number {
            self.number()?
        } else {
            let name = if self.at_template() { self.type_name()? } else { self.path(Wanted::Value)? };
            if self.cursor.eat("(") { ExprKind::Call(name, self.arguments(")")?) } else { ExprKind::Name(name) }
        };
        Ok(self.since(first.span, kind))
    }
}

/// The warning for an operation that is legal, but seldom what a beginner means.
fn likely_mistake(op: Binary, left: &Expr, right: &Expr) -> Option<Problem> {
    let orders = |op| matches!(op, Binary::Less | Binary::LessEqual | Binary::Greater | Binary::GreaterEqual);
    match (op, &left.kind, &right.kind) {
        (_, ExprKind::Binary(inner, first, _), _)
            if orders(op) && orders(*inner) && first.span.start == left.span.start =>
        {
            Some(Problem::ChainedComparison)
        }
        (Binary::Divide, &ExprKind::Literal(Scalar::Int, dividend), &ExprKind::Literal(Scalar::Int, divisor))
            if left.span != right.span && dividend.checked_rem(divisor).is_some_and(|rest| rest != 0) =>
        {
            Some(Problem::WholeDivision { dividend, divisor })
        }
        _ => None,
    }
}

fn step(symbol: &str) -> Binary {
    if symbol == "++" { Binary::Add } else { Binary::Subtract }
}
