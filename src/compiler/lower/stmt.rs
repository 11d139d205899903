//! Statements other than loops and switches.

use super::flow::{DISCARDED, Flow, Jump};
use super::{Lowered, Lowerer};
use crate::compiler::ir::{Id, Scalar};
use crate::compiler::syntax::ast::{Expr, If, Stmt, StmtKind, Struct, Variable};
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
                StmtKind::Declare(structure, variables) => this.declaration(structure.as_deref(), variables),
                StmtKind::Typedef(aliases) => aliases.iter().for_each(|alias| this.typedef(alias)),
                StmtKind::Expr(expr) => drop(this.expr(expr)?),
                StmtKind::If(it) => this.branch(it),
                StmtKind::Loop(it) => this.loop_statement(it, span),
                StmtKind::Switch(it) => this.switch(it)?,
                StmtKind::Break => this.jump(Jump::Break, span)?,
                StmtKind::Continue => this.continue_loop(span)?,
                StmtKind::Discard => this.discard(span)?,
                StmtKind::Return(value) => {
                    let given = this.set_result(value.as_ref(), span);
                    this.record_loop_return();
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

    fn declaration(&mut self, structure: Option<&Struct>, variables: &[Variable]) {
        structure.into_iter().for_each(|it| self.structure(it));
        for variable in variables {
            let symbol = self.local(variable);
            self.define(&variable.name, symbol);
        }
    }

    fn branch(&mut self, If { condition, yes, no, must_branch }: &If) {
        let taken = self.condition_or_unknown(condition, "if");
        let not_taken = self.ir.not(taken);
        let outer_masks = self.forced_branch;
        self.forced_branch = must_branch.then_some([self.flow.alive, taken]).or(outer_masks);
        self.rejoining(|this| {
            let otherwise = Flow { alive: this.ir.and(this.flow.alive, not_taken), cells: this.flow.cells.clone() };
            this.flow.alive = this.ir.and(this.flow.alive, taken);
            this.guarded(|this| this.substatement(yes));
            let after_yes = std::mem::replace(&mut this.flow, otherwise);
            if let Some(no) = no {
                this.guarded(|this| this.substatement(no));
            }
            this.merge(taken, after_yes, *must_branch);
        });
        self.forced_branch = outer_masks;
    }

    /// A `discard` only sets a flag: the pixel runs on, since its neighbours' derivatives need it.
    fn discard(&mut self, span: Span) -> Lowered<()> {
        if self.stage == Stage::Vertex {
            self.report_if_reachable(Problem::FragmentOnly(self.library_call().unwrap_or("discard").to_owned()), span);
            return Ok(());
        }
        let truth = self.ir.bool(true);
        self.probe_from_anywhere(ProbeKind::Discard, "discard".to_owned(), span, &self.scalar(truth));
        self.flow.cells[DISCARDED] = self.ir.or(self.flow.cells[DISCARDED], self.flow.alive);
        Ok(())
    }

    /// Puts what a `return` gives into the function's result.
    fn set_result(&mut self, expr: Option<&Expr>, span: Span) -> Lowered<()> {
        let frame = self.frame();
        let (ty, start) = (frame.result.clone(), frame.result_start);
        frame.last_return = span;
        let value = match expr {
            Some(expr) if ty == Type::Void => return self.fail(Problem::ReturnsFromVoid, expr.span),
            Some(expr) => self.expr(expr).and_then(|value| self.convert(value, &ty, expr.span))?,
            None if ty == Type::Void => return Ok(()),
            None => return self.fail(Problem::ReturnWithoutValue(ty.to_string()), span),
        };
        self.probe(ProbeKind::Return, || "return".to_owned(), span, &value);
        self.flow.cells[start..][..ty.len()].copy_from_slice(&value.ids);
        Ok(())
    }
}
