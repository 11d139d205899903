//! A loop that is kept as a loop: the `Var`s that carry values round it and out of it, and its budget.
//!
//! A group of invocations goes round together until the last has left, so the body also runs for those that are done.
//! Each changing cell therefore gets two `Var`s. The inner one is what the next iteration starts from: it needs no
//! mask, since whoever has left never reads it again. The outer one keeps what each invocation left with. The optimiser
//! drops the outer unless code after the loop reads it, and in that case mostly does without the inner.

use super::Lowerer;
use super::flow::{DISCARDED, Flow, ITERATIONS, Jump, RUNAWAY};
use crate::compiler::Span;
use crate::compiler::ir::{FALSE, Id, Node, Op, Scalar, TRUE};
use crate::compiler::limits::LOOP_ITERATIONS;
use crate::compiler::syntax::ast::Loop;

/// A loop may take this iteration, which tells it from one that ends on the last iteration of the budget.
const ONE_TOO_MANY: u32 = LOOP_ITERATIONS + 1;

#[derive(Clone, Copy, PartialEq)]
pub enum LoopKind {
    /// The loop iterates for every pixel alike, so derivatives in it are valid even in a branch.
    Lockstep,
    /// The loop has a known number of iterations, but may be left sooner.
    Counted,
    /// The loop counts its iterations against the budget that all such loops share.
    Budgeted { is_outermost: bool },
}

pub struct Rolled {
    /// The loop's [`Node::Loop`].
    pub start: Id,
    /// Whether the condition is always true, and no `break` or `return` can be reached.
    pub has_no_exit: bool,
}

/// The `Var`s that carry a `return` out of a function's loops. They are set where the `return` stands, so an iteration
/// on which nobody returns can skip them.
#[derive(Clone)]
pub struct LoopReturn {
    is_taken: Id,
    /// Each cell of the function's result, with its `Var`.
    result: Vec<(usize, Id)>,
}

impl Lowerer<'_> {
    pub(super) fn rolled(&mut self, it: &Loop, assigned: Vec<usize>, kind: LoopKind, span: Span) -> Rolled {
        let first = if it.tests_first { self.test(it) } else { self.ir.bool(true) };
        let may_start = self.ir.code.constant(first) != Some(FALSE);
        let first = self.may_iterate(first, kind);
        let Flow { alive: entered, cells: before } = self.flow.clone();

        let carried = self.carried_cells(assigned);
        let mut outer = before.clone();
        for &cell in &carried {
            outer[cell] = self.ir.var(before[cell]);
            self.flow.cells[cell] = if kind == LoopKind::Lockstep { outer[cell] } else { self.ir.var(before[cell]) };
            self.inherit_unset(self.flow.cells[cell], before[cell]);
        }
        let inner = self.flow.cells.clone();
        let running = self.ir.var(first);
        let enclosing = self.frame().loop_return.clone();
        let loop_return = enclosing.clone().unwrap_or_else(|| self.new_loop_return());
        self.frame().loop_return = Some(loop_return.clone());

        let start = self.ir.add(Node::Loop { running, span }, Scalar::Bool);
        self.flow.alive = if kind == LoopKind::Lockstep { entered } else { running };
        if let LoopKind::Budgeted { .. } = kind {
            let one = self.ir.uint(1);
            self.flow.cells[ITERATIONS] = self.ir.op(Op::IntAdd, &[inner[ITERATIONS], one]);
        }
        let function = self.target(Jump::Return).expect("statements are inside functions");
        let earlier_returns = self.targets[function].arrivals.len();
        let (truth, next, may_break) = self.with_jump_target(Jump::Break, |this| {
            let truth = this.iteration(it);
            (truth, this.flow.clone(), this.targets.last().is_some_and(|target| !target.arrivals.is_empty()))
        });
        // A `return` ends the loop as a `break` does, and goes on to its target afterwards.
        let returns = self.targets[function].arrivals.split_off(earlier_returns);
        let may_return = !returns.is_empty();
        returns.into_iter().for_each(|arrival| self.arrive(arrival));

        let left = std::mem::replace(&mut self.flow, next).cells;
        // The two `Var`s differ only in invocations that have left. One may stand in for the other, unless a
        // derivative reads those neighbours.
        let has_derivative = self.ir.code.after(running).any(|(_, node)| matches!(node, Node::Derivative(..)));
        let mut updates = Vec::new();
        for cell in carried {
            let next = self.flow.cells[cell];
            updates.push((inner[cell], next));
            // After the loop, a cell that it assigns to counts as set.
            self.unset.remove(&inner[cell]);
            if left[cell] == inner[cell] && next == inner[cell] {
                outer[cell] = before[cell];
            } else if kind != LoopKind::Lockstep {
                updates.push(self.update_where(running, outer[cell], left[cell]));
                self.ir.code.twins.extend((!has_derivative).then_some((inner[cell], outer[cell])));
            }
        }
        updates.push((running, self.may_iterate(truth, kind)));
        self.set_all(updates);
        self.ir.statement(Node::End);

        self.flow = Flow { alive: entered, cells: outer };
        self.frame().loop_return = enclosing;
        if let LoopKind::Budgeted { is_outermost } = kind {
            self.record_runaway(before[ITERATIONS], span, is_outermost);
        }
        if may_return {
            self.return_after_loop(loop_return, span);
        }
        let is_always_true = may_start && self.ir.code.constant(truth) == Some(TRUE);
        Rolled { start, has_no_exit: is_always_true && !may_break && !may_return }
    }

    /// Just after the loop, those who reached a `return` in it return, and the rest go on.
    fn return_after_loop(&mut self, LoopReturn { is_taken, result }: LoopReturn, span: Span) {
        result.into_iter().for_each(|(cell, var)| self.flow.cells[cell] = var);
        // An enclosing loop may set the `Var` again.
        let returned = self.ir.op(Op::Copy, &[is_taken]);
        let entered = self.flow.alive;
        self.flow.alive = self.ir.and(entered, returned);
        let _ = self.jump(Jump::Return, span);
        let stayed = self.ir.not(returned);
        self.flow.alive = self.ir.and(entered, stayed);
    }

    fn new_loop_return(&mut self) -> LoopReturn {
        let never = self.ir.bool(false);
        let start = self.frame().result_start;
        let cells = start..start + self.frame().result.len();
        self.interface.steps += cells.len();
        LoopReturn {
            is_taken: self.ir.var(never),
            result: cells.map(|cell| (cell, self.ir.var(self.flow.cells[cell]))).collect(),
        }
    }

    /// Call when a `return` has given its result.
    pub(super) fn record_loop_return(&mut self) {
        let Some(LoopReturn { is_taken, result }) = self.frame().loop_return.clone() else { return };
        let (alive, taken) = (self.flow.alive, self.ir.bool(true));
        let mut updates = vec![self.update_where(alive, is_taken, taken)];
        updates.extend(result.into_iter().map(|(cell, var)| self.update_where(alive, var, self.flow.cells[cell])));
        self.set_all(updates);
    }

    /// All the cells that can differ from one iteration to the next, given those that the loop assigns to by name.
    fn carried_cells(&mut self, mut cells: Vec<usize>) -> Vec<usize> {
        cells.extend([DISCARDED, ITERATIONS, RUNAWAY].into_iter().chain(self.cells_that_calls_change()));
        cells.sort_unstable();
        cells.dedup();
        self.interface.steps += cells.len() + self.flow.cells.len() / 16;
        cells
    }

    /// Whether an invocation whose condition is `truth` takes another iteration.
    fn may_iterate(&mut self, truth: Id, kind: LoopKind) -> Id {
        let mut goes_on = if kind == LoopKind::Lockstep { truth } else { self.ir.and(self.flow.alive, truth) };
        if let LoopKind::Budgeted { .. } = kind {
            let kept = self.ir.not(self.flow.cells[DISCARDED]);
            let affordable = self.is_below(self.flow.cells[ITERATIONS], ONE_TOO_MANY);
            let masks = [kept, affordable].into_iter().filter(|&mask| self.ir.code.constant(mask).is_none());
            self.deferred.budget_masks.extend(masks);
            goes_on = [kept, affordable].into_iter().fold(goes_on, |all, one| self.ir.and(all, one));
        }
        goes_on
    }

    pub(super) fn is_below(&mut self, iterations: Id, limit: u32) -> Id {
        let limit = self.ir.uint(limit);
        self.ir.op(Op::UintLess, &[iterations, limit])
    }

    /// An update for [`Self::set_all`] that leaves the `Var` as it is outside the mask.
    fn update_where(&mut self, mask: Id, var: Id, value: Id) -> (Id, Id) {
        self.ir.name_after(var, value);
        (var, self.ir.select(mask, value, var))
    }

    /// All new values are copied before any is set, since one may be another's old value.
    fn set_all(&mut self, mut updates: Vec<(Id, Id)>) {
        let when = self.ir.bool(true);
        updates.retain(|(var, value)| var != value);
        for (var, value) in &mut updates {
            self.ir.name_after(*var, *value);
            *value = self.ir.op(Op::Copy, &[*value]);
        }
        updates.into_iter().for_each(|(var, value)| self.ir.statement(Node::Set { var, value, when }));
    }

    /// An exhausted budget ends every open loop. The culprit is the innermost that spent most of it.
    fn record_runaway(&mut self, iterations_before: Id, span: Span, is_outermost: bool) {
        let (iterations, earlier) = (self.flow.cells[ITERATIONS], self.flow.cells[RUNAWAY]);
        let spent = self.ir.op(Op::IntSub, &[iterations, iterations_before]);
        let is_within_budget = self.is_below(iterations, ONE_TOO_MANY);
        let spent_little = self.is_below(spent, if is_outermost { 1 } else { LOOP_ITERATIONS / 2 });
        let is_first = self.is_below(earlier, 1);
        let is_not_runaway = self.ir.or(is_within_budget, spent_little);

        self.interface.loops.push(self.students_span(span));
        let number = self.ir.uint(self.interface.loops.len() as u32);
        let blamed = self.ir.select(is_not_runaway, earlier, number);
        self.flow.cells[RUNAWAY] = self.ir.select(is_first, blamed, earlier);
    }
}
