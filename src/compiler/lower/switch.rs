//! `switch`. Each case is entered by its own mask, and all leave by `break`.

use rustc_hash::FxHashMap;

use super::flow::{Flow, Jump};
use super::{Lowered, Lowerer};
use crate::compiler::ir::{Id, Op, Scalar};
use crate::compiler::syntax::ast::{Case, Stmt, Switch};
use crate::compiler::types::Type;
use crate::compiler::{ProbeKind, Problem, Span};

impl Lowerer<'_> {
    pub(super) fn switch(&mut self, Switch { selector, cases, must_branch }: &Switch) -> Lowered<()> {
        let value = self.expr(selector)?;
        let mut value = self.convert(value, &Type::scalar(Scalar::Int), selector.span)?;
        self.read(&mut value.ids, selector.span);
        self.probe(ProbeKind::Condition, || "switch".to_owned(), selector.span, &value);
        let labels = self.checked_labels(cases)?;
        let mut equals = |label: u32| {
            let label = self.ir.constant(label, Scalar::Int);
            self.ir.op(Op::BitsEqual, &[value.ids[0], label])
        };
        let matches: Vec<Option<Id>> = labels.into_iter().map(|label| label.map(&mut equals)).collect();
        let any = matches.iter().flatten().fold(self.ir.bool(false), |any, &one| self.ir.or(any, one));
        let unmatched = self.ir.not(any);

        let outer_masks = self.forced_branch;
        self.forced_branch = must_branch.then_some([self.flow.alive, unmatched]).or(outer_masks);
        self.with_jump_target(Jump::Break, |this| {
            let start = this.flow.clone();
            let enter = |this: &mut Self, selected: Id| {
                let alive = this.ir.and(start.alive, selected);
                this.merge(selected, Flow { alive, cells: start.cells.clone() }, true);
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
        self.forced_branch = outer_masks;
        Ok(())
    }

    /// Each case's number, with `None` for `default`. Only an empty case may run on into the next.
    fn checked_labels(&mut self, cases: &[Case]) -> Lowered<Vec<Option<u32>>> {
        let (mut labels, mut places) = (Vec::new(), FxHashMap::default());
        for (position, case) in cases.iter().enumerate() {
            let label =
                case.label.as_ref().map(|label| self.constant_int(label)).transpose()?.map(|label| label as u32);
            let shares_next = case.body.is_empty() && position + 1 < cases.len();
            if let Some(earlier) = places.insert(label, case.span) {
                self.report_if_reachable(Problem::RepeatedCase { line: self.unit.sources.line(earlier) }, case.span);
            } else if !shares_next && !case.body.iter().any(Stmt::always_jumps) {
                self.report_if_reachable(Problem::FallsThrough { end: case.end }, case.span);
            }
            labels.push(label);
        }
        Ok(labels)
    }

    /// A loop's `break` target lies just under its `continue` target, so one above that is a switch's.
    pub(super) fn continue_loop(&mut self, span: Span) -> Lowered<()> {
        if self.target(Jump::Continue).is_some_and(|target| self.target(Jump::Break) > Some(target)) {
            self.report_if_reachable(Problem::ContinueInSwitch, span);
        }
        self.jump(Jump::Continue, span)
    }
}
