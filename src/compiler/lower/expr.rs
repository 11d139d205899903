//! Expressions.

use super::place::parts;
use super::scope::Symbol;
use super::{Lowered, Lowerer, Value};
use crate::compiler::ir::{Id, Node, Scalar};
use crate::compiler::syntax::ast::{Binary, Expr, ExprKind};
use crate::compiler::syntax::token::Token;
use crate::compiler::types::{Shape, Type};
use crate::compiler::{Problem, Span};

impl Lowerer<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Lowered<Value> {
        let span = expr.span;
        self.nested(span, |this| match &expr.kind {
            &ExprKind::Literal(scalar, bits) => {
                let id = this.ir.constant(bits, scalar);
                Ok(this.scalar(id))
            }
            ExprKind::Name(name) => this.name(name),
            ExprKind::Unary(op, operand) => this.expr(operand).and_then(|value| this.unary(*op, value, span)),
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (this.expr(left), this.expr(right));
                this.binary(*op, left?, right?, span)
            }
            ExprKind::Assign(op, target, value) => this.assignment(*op, target, value, span),
            ExprKind::Step { op, target, gives_old } => this.step(*op, target, *gives_old, span),
            ExprKind::Conditional(condition, yes, no) => this.conditional(condition, yes, no, span),
            ExprKind::Call(name, arguments) => this.call(name, arguments, span),
            ExprKind::Cast(name, operand) => {
                let (ty, value) = (this.resolve_type(name)?, this.expr(operand)?);
                this.cast(value, &ty, span)
            }
            ExprKind::Member(base, member) => {
                let base = this.expr(base)?;
                let (ty, places) = this.member(&base.ty, member)?;
                Ok(Value { ty, ids: places.into_iter().map(|place| base.ids[place]).collect() })
            }
            ExprKind::Index(base, index) => this.element(base, index),
            ExprKind::Sequence(list) => {
                list.iter().try_fold(Value { ty: Type::Void, ids: Vec::new() }, |_, expr| this.expr(expr))
            }
            ExprKind::List(_) => unreachable!("the parser takes a list only as an initialiser"),
        })
    }

    fn name(&mut self, name: &Token) -> Lowered<Value> {
        let value = match self.symbol(name)? {
            Symbol::Variable { ty, start } => Value { ids: self.flow.cells[start..][..ty.len()].to_vec(), ty },
            Symbol::Constant(value) => Value::clone(&value),
            Symbol::Uniform(ty) => self.uniform(name, &ty)?,
            Symbol::Type(_) | Symbol::Poisoned => {
                return self.fail(Problem::NotAValue(name.text.to_string()), name.span);
            }
        };
        self.spend(value.ids.len() / 16, name.span)?;
        Ok(value)
    }

    fn assignment(&mut self, op: Option<Binary>, target: &Expr, value: &Expr, span: Span) -> Lowered<Value> {
        let given = self.expr(value);
        if let (None, ExprKind::Name(name), Ok(Value { ty, .. })) = (op, &target.kind, &given)
            && self.find(&name.text).is_none()
            && let Problem::UnknownName { name: text, suggestion: None } = self.explain(name, |_| true, [])
        {
            let type_name = ty.to_string();
            self.define(name, Symbol::Poisoned);
            return self.fail(Problem::AssignsUndeclared { name: text, type_name }, name.span);
        }
        let place = self.place(target);
        let (mut given, place) = (given?, place?);
        if let Some(op) = op {
            let old = self.load(&place);
            given = self.binary(op, old, given, span)?;
        }
        self.store(&place, given, target, value.span)
    }

    fn step(&mut self, op: Binary, target: &Expr, gives_old: bool, span: Span) -> Lowered<Value> {
        let place = self.place(target)?;
        let (old, one) = (self.load(&place), self.ir.constant(1, Scalar::Int));
        let stepped = self.binary(op, old.clone(), self.scalar(one), span)?;
        let new = self.store(&place, stepped, target, span)?;
        Ok(if gives_old { old } else { new })
    }

    /// Both sides are evaluated, and chosen between for each component. A side that no component
    /// chooses runs no loops and reports no hazards.
    fn conditional(&mut self, condition: &Expr, yes: &Expr, no: &Expr, span: Span) -> Lowered<Value> {
        let mask = self.expr(condition)?;
        let (_, mask_shape) = self.numeric(&mask, condition.span)?;
        let mask = self.retyped(&Type::Numeric(Scalar::Bool, mask_shape), mask.ids);
        let opposite: Vec<Id> = mask.ids.iter().map(|&id| self.ir.not(id)).collect();
        let [yes, no] = [(yes, &mask.ids), (no, &opposite)].map(|(side, chosen)| {
            let alive = self.flow.alive;
            let chosen = chosen.iter().copied().reduce(|a, b| self.ir.or(a, b)).expect("a mask has a component");
            self.flow.alive = self.ir.and(alive, chosen);
            let value = self.expr(side);
            self.flow.alive = alive;
            value
        });
        let (yes, no) = (yes?, no?);
        let ty = match (&yes.ty, &no.ty) {
            (&Type::Numeric(a, a_shape), &Type::Numeric(b, b_shape))
                if let Some(shape) = a_shape.common(b_shape).and_then(|shape| shape.common(mask_shape)) =>
            {
                Type::Numeric(a.max(b), shape)
            }
            (ty, _) => ty.clone(),
        };
        let mask_shape = if let Type::Numeric(_, shape) = ty { shape } else { Shape::SCALAR };
        let mask = self.convert(mask, &Type::Numeric(Scalar::Bool, mask_shape), condition.span)?;
        let (yes, no) = (self.convert(yes, &ty, span)?, self.convert(no, &ty, span)?);
        let sides = yes.ids.into_iter().zip(no.ids);
        Ok(Value {
            ids: sides.zip(mask.ids.iter().cycle()).map(|((yes, no), &mask)| self.ir.select(mask, yes, no)).collect(),
            ty,
        })
    }

    fn element(&mut self, base: &Expr, index: &Expr) -> Lowered<Value> {
        let mut whole = self.expr(base)?;
        let Some((ty, count)) = parts(&whole.ty) else {
            return self.fail(Problem::NotIndexable(whole.ty.to_string()), base.span);
        };
        let index = self.index(index, count)?;
        if self.ir.code.constant(index).is_none() {
            self.spend(whole.ids.len(), base.span)?;
            whole.ids = self.tabulated(whole.ids, base.span)?;
        }
        let pick = |(offset, scalar)| {
            let options = whole.ids[offset..].iter().step_by(ty.len()).copied().collect();
            self.ir.add(Node::Pick { index, options }, scalar)
        };
        Ok(Value { ids: ty.scalars().enumerate().map(pick).collect(), ty })
    }

    /// An index as a uint. A constant one is checked, where the code can be reached.
    pub(super) fn index(&mut self, expr: &Expr, count: usize) -> Lowered<Id> {
        let value = self.expr(expr)?;
        let index = self.convert(value, &Type::scalar(Scalar::Int), expr.span)?.ids[0];
        match self.ir.code.constant(index) {
            Some(bits) if bits as usize >= count && !self.is_unreachable() && !self.loops.is_unrolling() => {
                self.fail(Problem::IndexOutOfRange { index: bits.cast_signed(), count }, expr.span)
            }
            _ => Ok(self.ir.convert(index, Scalar::Uint)),
        }
    }

    /// The test of an `if` or a loop.
    pub(super) fn condition(&mut self, expr: &Expr, keyword: &str) -> Lowered<Id> {
        if matches!(&expr.kind, ExprKind::Assign(None, target, _) if target.span.start == expr.span.start) {
            self.report(Problem::AssignmentAsCondition, expr.span);
        }
        let value = self.expr(expr)?;
        if self.numeric(&value, expr.span)?.1 != Shape::SCALAR {
            return self.fail(Problem::VectorCondition(value.ty.to_string()), expr.span);
        }
        let truth = self.retyped(&Type::scalar(Scalar::Bool), value.ids);
        self.probe(crate::compiler::ProbeKind::Condition, || keyword.to_owned(), expr.span, &truth);
        Ok(truth.ids[0])
    }
}
