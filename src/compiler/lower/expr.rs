//! Expressions.

use super::place::{Place, parts};
use super::scope::Symbol;
use super::termination::IndexUse;
use super::{Lowered, Lowerer, Value};
use crate::compiler::ir::{Id, Node, Scalar};
use crate::compiler::syntax::ast::{Binary, Expr, ExprKind};
use crate::compiler::syntax::token::Token;
use crate::compiler::types::{Shape, Type};
use crate::compiler::{ProbeKind, Problem, Span};

impl Lowerer<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Lowered<Value> {
        let span = expr.span;
        self.nested(span, |this| match &expr.kind {
            &ExprKind::Literal(scalar, bits) => {
                let id = this.ir.constant(bits, scalar);
                Ok(this.scalar(id))
            }
            ExprKind::Name(name) => {
                this.note_name(name);
                this.name(name)
            }
            ExprKind::Unary(op, operand) => this.expr(operand).and_then(|value| this.unary(*op, value, span)),
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (this.expr(left), this.expr(right));
                this.binary(*op, left?, right?, span)
            }
            ExprKind::Assign(op, target, value) => this.assignment(*op, target, value, span),
            ExprKind::Step { op, target, gives_old } => this.step(*op, target, *gives_old, span),
            ExprKind::Conditional(condition, yes, no) => this.conditional(condition, yes, no, span),
            ExprKind::Call(name, arguments) => this.call(name, arguments, span),
            ExprKind::MethodCall(name, arguments) => this.method_call(name, arguments, span),
            ExprKind::Cast { type_name, dimensions, operand } => {
                let ty = this.array_type(type_name, dimensions, None, span)?;
                this.expr(operand).and_then(|value| this.cast(value, &ty, span))
            }
            ExprKind::Member(base, member) => this.part(base, member),
            ExprKind::Index(base, index) => this.element(base, index),
            ExprKind::Sequence(list) => this.sequence(list, span),
            ExprKind::List(_) => unreachable!("the parser takes a list only as an initialiser"),
        })
    }

    /// The value in front of a `.` or a `[`, of which only a part is used.
    fn whole(&mut self, base: &Expr) -> Lowered<Value> {
        if let ExprKind::Name(name) = &base.kind { self.name(name) } else { self.expr(base) }
    }

    /// A field, a swizzle, or the `.Length` of an array or a vector.
    fn part(&mut self, base: &Expr, member: &Token) -> Lowered<Value> {
        self.check_csharp_class(base, member)?;
        let whole = self.whole(base)?;
        if member.is("Length")
            && let Some((_, count)) = parts(&whole.ty)
        {
            let count = self.ir.uint(count as u32);
            return Ok(self.scalar(count));
        }
        let (ty, places) = self.member(base, &whole.ty, member)?;
        Ok(Value { ty, ids: places.into_iter().map(|place| whole.ids[place]).collect() })
    }

    fn sequence(&mut self, list: &[Expr], span: Span) -> Lowered<Value> {
        let mut values = list.iter().map(|expr| self.expr(expr)).collect::<Lowered<Vec<_>>>()?;
        self.lint_sequence(list, &values, span);
        Ok(values.pop().expect("a sequence has several parts"))
    }

    fn name(&mut self, name: &Token) -> Lowered<Value> {
        let value = match self.symbol(name)? {
            Symbol::Variable { ty, start } => Value { ids: self.flow.cells[start..][..ty.len()].to_vec(), ty },
            Symbol::Constant(value) | Symbol::ReadOnly(value) => Value::clone(&value),
            Symbol::Initialising(ty) => self.unset_value(name, &ty),
            Symbol::Uniform(ty) => self.uniform(name, &ty)?,
            Symbol::Type(_) | Symbol::Poisoned => {
                return self.fail(Problem::NotAValue(name.text.to_string()), name.span);
            }
        };
        self.count_steps(value.ids.len() / 16, name.span)?;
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
            let old = self.load_to_update(&place, op, span)?;
            given = self.binary(op, old, given, span)?;
        }
        self.store(&place, given, target, value.span)
    }

    fn step(&mut self, op: Binary, target: &Expr, gives_old: bool, span: Span) -> Lowered<Value> {
        let place = self.place(target)?;
        let old = self.load_to_update(&place, op, span)?;
        let one = self.ir.constant(1, Scalar::Int);
        let stepped = self.binary(op, old.clone(), self.scalar(one), span)?;
        let new = self.store(&place, stepped, target, span)?;
        Ok(if gives_old { old } else { new })
    }

    /// The old value of the variable in a `+=`, a `++` or one of their kin.
    fn load_to_update(&mut self, place: &Place, op: Binary, span: Span) -> Lowered<Value> {
        let mut old = self.load(place);
        let is_bitwise = matches!(op, Binary::BitAnd | Binary::BitOr | Binary::BitXor);
        if matches!(old.ty, Type::Numeric(Scalar::Bool, _)) && !is_bitwise {
            return self.fail(Problem::ArithmeticOnBool, span);
        }
        self.read_with(&mut old.ids, span, matches!(op, Binary::Add | Binary::Subtract));
        Ok(old)
    }

    /// Both sides are evaluated, and chosen between for each component. A side that no component
    /// chooses runs no loops and reports no hazards.
    fn conditional(&mut self, condition: &Expr, yes: &Expr, no: &Expr, span: Span) -> Lowered<Value> {
        let mut mask = self.expr(condition)?;
        self.read(&mut mask.ids, condition.span);
        let (_, mask_shape) = self.numeric(&mask, condition.span)?;
        let mask = self.retyped(&Type::Numeric(Scalar::Bool, mask_shape), mask.ids);
        let opposite: Vec<Id> = mask.ids.iter().map(|&id| self.ir.not(id)).collect();
        let [yes, no] = [(yes, &mask.ids), (no, &opposite)].map(|(side, chosen)| {
            let alive = self.flow.alive;
            let chosen = chosen.iter().copied().reduce(|a, b| self.ir.or(a, b)).expect("a mask has a component");
            self.flow.alive = self.ir.and(alive, chosen);
            let mut value = self.expr(side);
            value.iter_mut().for_each(|value| self.read(&mut value.ids, side.span));
            self.flow.alive = alive;
            value
        });
        let (yes, no) = (yes?, no?);
        let ty = self.type_of_choice(mask_shape, &yes.ty, &no.ty, span)?;
        let mask_shape = if let Type::Numeric(_, shape) = ty { shape } else { Shape::SCALAR };
        let mask = self.convert(mask, &Type::Numeric(Scalar::Bool, mask_shape), condition.span)?;
        let (yes, no) = (self.convert(yes, &ty, span)?, self.convert(no, &ty, span)?);
        let sides = yes.ids.into_iter().zip(no.ids);
        Ok(Value {
            ids: sides.zip(mask.ids.iter().cycle()).map(|((yes, no), &mask)| self.ir.select(mask, yes, no)).collect(),
            ty,
        })
    }

    /// The type of a `?:`. A vector condition must be as long as the sides, unless those are scalars.
    fn type_of_choice(&mut self, mask: Shape, yes: &Type, no: &Type, span: Span) -> Lowered<Type> {
        match (yes, no) {
            (&Type::Numeric(a, a_shape), &Type::Numeric(b, b_shape)) if let Some(shape) = a_shape.common(b_shape) => {
                match (mask, shape) {
                    (Shape::SCALAR, shape) | (shape, Shape::SCALAR) => Ok(Type::Numeric(a.max(b), shape)),
                    _ if mask == shape => Ok(Type::Numeric(a.max(b), shape)),
                    _ => self.fail(Problem::ChoiceLength { condition: mask.len(), sides: shape.len() }, span),
                }
            }
            (Type::Struct(_) | Type::Array(..), _) => self.fail(Problem::ChoiceOfAggregates(yes.to_string()), span),
            _ => Ok(yes.clone()),
        }
    }

    fn element(&mut self, base: &Expr, index: &Expr) -> Lowered<Value> {
        let mut whole = self.whole(base)?;
        let Some((ty, count)) = parts(&whole.ty) else {
            return self.fail(Problem::NotIndexable(whole.ty.to_string()), base.span);
        };
        let index = self.index(index, count)?;
        if self.ir.code.constant(index).is_none() {
            // Outside a loop that could be unrolled, a GPU picks a vector's component by computing with all of them.
            if matches!(whole.ty, Type::Numeric(..)) && !self.loops.is_rolled {
                self.read(&mut whole.ids, base.span);
            }
            self.count_steps(whole.ids.len(), base.span)?;
            whole.ids = self.moved_to_buffer(whole.ids, base.span)?;
        }
        let pick = |(offset, scalar)| {
            let options = whole.ids[offset..].iter().step_by(ty.len()).copied().collect();
            self.ir.add(Node::Pick { index, options }, scalar)
        };
        Ok(Value { ids: ty.scalars().enumerate().map(pick).collect(), ty })
    }

    /// An index as a uint. A constant one is checked now, and one in a rolled loop when that loop is.
    pub(super) fn index(&mut self, expr: &Expr, count: usize) -> Lowered<Id> {
        let mut value = self.expr(expr)?;
        if self.numeric(&value, expr.span)?.1.len() > 1 {
            return self.fail(Problem::Mismatch { found: value.ty.to_string(), wanted: "int".to_owned() }, expr.span);
        }
        self.read(&mut value.ids, expr.span);
        let index = self.ir.convert(value.ids[0], Scalar::Int);
        match self.ir.code.constant(index) {
            Some(bits) if bits as usize >= count => {
                self.report_if_reachable(Problem::IndexOutOfRange { index: bits.cast_signed(), count }, expr.span);
            }
            None if self.loops.is_rolled => {
                let (alive, span) = (self.flow.alive, self.students_span(expr.span));
                self.deferred.indices.push(IndexUse { index, count, alive, span });
            }
            _ => {}
        }
        Ok(self.ir.convert(index, Scalar::Uint))
    }

    /// The test of an `if` or a loop.
    pub(super) fn condition(&mut self, expr: &Expr, keyword: &str) -> Lowered<Id> {
        if matches!(&expr.kind, ExprKind::Assign(None, target, _) if target.span.start == expr.span.start) {
            self.report(Problem::AssignmentAsCondition, expr.span);
        }
        let mut value = self.expr(expr)?;
        self.read(&mut value.ids, expr.span);
        if self.numeric(&value, expr.span)?.1.len() > 1 {
            return self.fail(Problem::VectorCondition(value.ty.to_string()), expr.span);
        }
        let truth = self.retyped(&Type::scalar(Scalar::Bool), value.ids);
        self.probe(ProbeKind::Condition, || keyword.to_owned(), expr.span, &truth);
        Ok(truth.ids[0])
    }
}
