//! Statements other than loops.

use super::flow::{DISCARDED, Flow, Jump};
use super::{Lowered, Lowerer};
use crate::compiler::ir::{Id, Op, Scalar};
use crate::compiler::syntax::ast::{Case, Expr, Stmt, StmtKind};
use crate::compiler::types::Type;
use crate::compiler::{ProbeKind, Problem, Span, Stage};

impl Lowerer<'_> {
    pub(super) fn statements(&mut self, stmts: &[Stmt]) {
        self.in_sequence(stmts, Self::statement);
    }

    /// A mistake ends only the statement that it is in.
    pub(super) fn statement(&mut self, stmt: &Stmt) {
        // The student's unreachable code is still checked. Ours need not be.
        if self.is_unreachable() && self.in_library() {
            return;
        }
        let span = stmt.span;
        let _ = self.nested(span, |this| {
            match &stmt.kind {
                StmtKind::Block(stmts) => this.scoped(|this| this.statements(stmts)),
                StmtKind::Struct(it) => this.structure(it),
                StmtKind::Declare(variables) => variables.iter().for_each(|variable| this.local(variable)),
                StmtKind::Expr(expr) => drop(this.expr(expr)?),
                StmtKind::If(condition, yes, no) => this.branch(condition, yes, no.as_deref()),
                StmtKind::Loop(it) => this.loosely_scoped(|this| this.looped(it, span)),
                StmtKind::Switch(selector, cases) => this.switch(selector, cases)?,
                StmtKind::Break => this.jump(Jump::Break, span)?,
                StmtKind::Continue => this.jump(Jump::Continue, span)?,
                StmtKind::Discard => this.discard(span)?,
                StmtKind::Return(value) => {
                    let given = this.give(value.as_ref(), span);
                    this.take_way_out();
                    given.and(this.jump(Jump::Return, span))?
                }
            }
            Ok(())
        });
    }

    /// An unknown truth stands in for a condition with a mistake, so that both sides are checked.
    pub(super) fn condition_or_unknown(&mut self, expr: &Expr, keyword: &str) -> Id {
        self.condition(expr, keyword).unwrap_or_else(|_| self.unknown_scalar(Scalar::Bool))
    }

    pub(super) fn unknown_scalar(&mut self, scalar: Scalar) -> Id {
        let zero = self.ir.constant(0, scalar);
        self.ir.var(zero)
    }

    fn branch(&mut self, condition: &Expr, yes: &Stmt, no: Option<&Stmt>) {
        let taken = self.condition_or_unknown(condition, "if");
        let not_taken = self.ir.not(taken);
        self.rejoining(|this| {
            let otherwise = Flow { alive: this.ir.and(this.flow.alive, not_taken), cells: this.flow.cells.clone() };
            this.flow.alive = this.ir.and(this.flow.alive, taken);
            this.guarded(|this| this.scoped(|this| this.statement(yes)));
            let after_yes = std::mem::replace(&mut this.flow, otherwise);
            if let Some(no) = no {
                this.guarded(|this| this.scoped(|this| this.statement(no)));
            }
            this.join(taken, after_yes);
        });
    }

    fn switch(&mut self, selector: &Expr, cases: &[Case]) -> Lowered<()> {
        let value = self.expr(selector)?;
        let value = self.convert(value, &Type::scalar(Scalar::Int), selector.span)?;
        self.probe(ProbeKind::Condition, || "switch".to_owned(), selector.span, &value);
        let mut matches = |label: &Expr| {
            let label = self.constant_int(label)?;
            let label = self.ir.constant(label as u32, Scalar::Int);
            Ok(self.ir.op(Op::BitsEqual, &[value.ids[0], label]))
        };
        let matches: Vec<Option<Id>> =
            cases.iter().map(|case| case.label.as_ref().map(&mut matches).transpose()).collect::<Lowered<_>>()?;
        let any = matches.iter().flatten().fold(self.ir.bool(false), |any, &one| self.ir.or(any, one));
        let unmatched = self.ir.not(any);

        self.landing(Jump::Break, |this| {
            let start = this.flow.clone();
            let enter = |this: &mut Self, selected: Id| {
                let alive = this.ir.and(start.alive, selected);
                this.join(selected, Flow { alive, cells: start.cells.clone() });
            };
            this.flow.alive = this.ir.bool(false);
            for (case, matched) in cases.iter().zip(&matches) {
                enter(this, matched.unwrap_or(unmatched));
                this.guarded(|this| this.scoped(|this| this.statements(&case.body)));
            }
            if !matches.contains(&None) {
                enter(this, unmatched);
            }
        });
        Ok(())
    }

    /// Only sets a flag: the pixel runs on, since its neighbours' derivatives need it.
    fn discard(&mut self, span: Span) -> Lowered<()> {
        if self.stage == Stage::Vertex {
            return self.fail(Problem::FragmentOnly(self.library_call().unwrap_or("discard").to_owned()), span);
        }
        let truth = self.ir.bool(true);
        self.probe_from_anywhere(ProbeKind::Discard, "discard".to_owned(), span, &self.scalar(truth));
        self.flow.cells[DISCARDED] = self.ir.or(self.flow.cells[DISCARDED], self.flow.alive);
        Ok(())
    }

    /// Puts what a `return` gives into the function's result.
    fn give(&mut self, expr: Option<&Expr>, span: Span) -> Lowered<()> {
        let frame = self.frame();
        let (ty, start) = (frame.result.clone(), frame.result_start);
        let value = match expr {
            Some(expr) => self.expr(expr).and_then(|value| self.convert(value, &ty, expr.span))?,
            None if ty == Type::Void => return Ok(()),
            None => return self.fail(Problem::MissingReturn(ty.to_string()), span),
        };
        self.probe(ProbeKind::Return, || "return".to_owned(), span, &value);
        self.flow.cells[start..][..ty.len()].copy_from_slice(&value.ids);
        Ok(())
    }
}
