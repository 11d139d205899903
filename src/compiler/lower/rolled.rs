//! A loop that is kept as a loop: the `Var`s that carry values round it and out of it, and its budget.
//!
//! Each changing cell gets two `Var`s. The inner one is what the next turn starts from: it needs no
//! mask, since whoever has left never reads it again. The outer one keeps what each invocation left
//! with. Optimising drops the outer unless code after the loop wants it, and otherwise mostly the inner.

use super::Lowerer;
use super::call::Frame;
use super::flow::{DISCARDED, Flow, Jump, RUNAWAY, TURNS};
use crate::compiler::Span;
use crate::compiler::ir::{FALSE, Id, Node, Op, Scalar, TRUE};
use crate::compiler::limits::LOOP_TURNS;
use crate::compiler::syntax::ast::Loop;

/// A loop may take this turn, which tells it from one that ends on the last turn of the budget.
const ONE_TOO_MANY: u32 = LOOP_TURNS + 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// The loop turns for every pixel alike, so derivatives in it are valid even in a branch.
    Lockstep,
    /// The loop has a known number of turns, but may be left sooner.
    Counted,
    /// The loop counts its turns against the budget that all such loops share.
    Budgeted { is_outermost: bool },
}

pub struct Rolled {
    /// The loop's [`Node::Loop`].
    pub start: Id,
    /// Whether the condition is always true, and no `break` or `return` can be reached.
    pub has_no_exit: bool,
}

/// The `Var`s that carry a `return` out of a function's loops. They are set where it stands, so a turn on which
/// nobody returns can skip them.
#[derive(Clone)]
pub struct WayOut {
    is_taken: Id,
    /// Each cell of the function's result, with its `Var`.
    result: Vec<(usize, Id)>,
}

impl Lowerer<'_> {
    pub(super) fn rolled(&mut self, it: &Loop, assigned: Vec<usize>, pace: Pace, span: Span) -> Rolled {
        let first = if it.tests_first { self.test(it) } else { self.ir.bool(true) };
        let may_start = self.ir.code.constant(first) != Some(FALSE);
        let first = self.may_turn(first, pace);
        let Flow { alive: entered, cells: before } = self.flow.clone();

        let carried = self.carried_cells(assigned);
        let mut outer = before.clone();
        for &cell in &carried {
            outer[cell] = self.ir.var(before[cell]);
            self.flow.cells[cell] = if pace == Pace::Lockstep { outer[cell] } else { self.ir.var(before[cell]) };
            self.inherit_unset(self.flow.cells[cell], before[cell]);
        }
        let inner = self.flow.cells.clone();
        let (enclosing, running) = (self.frame().way_out.clone(), self.ir.var(first));
        let way_out = enclosing.clone().unwrap_or_else(|| self.new_way_out());
        self.frame().way_out = Some(way_out.clone());

        let start = self.ir.add(Node::Loop { running, span }, Scalar::Bool);
        self.flow.alive = if pace == Pace::Lockstep { entered } else { running };
        if let Pace::Budgeted { .. } = pace {
            let one = self.ir.uint(1);
            self.flow.cells[TURNS] = self.ir.op(Op::IntAdd, &[inner[TURNS], one]);
        }
        let function = self.target(Jump::Return).expect("statements are inside functions");
        let earlier_returns = self.targets[function].arrivals.len();
        let (truth, next, may_break) = self.landing(Jump::Break, |this| {
            let truth = this.turn(it);
            (truth, this.flow.clone(), this.targets.last().is_some_and(|target| !target.arrivals.is_empty()))
        });
        // A `return` ends the loop as a `break` does, and goes on to its target afterwards.
        let returns = self.targets[function].arrivals.split_off(earlier_returns);
        let may_return = !returns.is_empty();
        returns.into_iter().for_each(|arrival| self.arrive(arrival));

        let left = std::mem::replace(&mut self.flow, next).cells;
        // A derivative reads neighbours that have left, in which the two `Var`s differ.
        let has_derivative = self.ir.code.after(running).any(|(_, node)| matches!(node, Node::Derivative(..)));
        let mut updates = Vec::new();
        for cell in carried {
            let next = self.flow.cells[cell];
            updates.push((inner[cell], next));
            // After the loop, a cell that it assigns to counts as set.
            self.unset.remove(&inner[cell]);
            if left[cell] == inner[cell] && next == inner[cell] {
                outer[cell] = before[cell];
            } else if pace != Pace::Lockstep {
                updates.push(self.update_where(running, outer[cell], left[cell]));
                self.ir.code.twins.extend((!has_derivative).then_some((inner[cell], outer[cell])));
            }
        }
        updates.push((running, self.may_turn(truth, pace)));
        self.set_all(updates);
        self.ir.statement(Node::End);

        self.flow = Flow { alive: entered, cells: outer };
        self.frame().way_out = enclosing;
        if let Pace::Budgeted { is_outermost } = pace {
            self.blame_if_exhausted(before[TURNS], span, is_outermost);
        }
        if may_return {
            self.go_on_returning(way_out, span);
        }
        let is_always_true = may_start && self.ir.code.constant(truth) == Some(TRUE);
        Rolled { start, has_no_exit: is_always_true && !may_break && !may_return }
    }

    /// Just after the loop, those who took the way out return, and the rest go on.
    fn go_on_returning(&mut self, WayOut { is_taken, result }: WayOut, span: Span) {
        result.into_iter().for_each(|(cell, var)| self.flow.cells[cell] = var);
        // An enclosing loop may set the `Var` again.
        let (entered, returned) = (self.flow.alive, self.ir.op(Op::Copy, &[is_taken]));
        self.flow.alive = self.ir.and(entered, returned);
        let _ = self.jump(Jump::Return, span);
        let stayed = self.ir.not(returned);
        self.flow.alive = self.ir.and(entered, stayed);
    }

    pub(super) fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("statements are inside functions")
    }

    fn new_way_out(&mut self) -> WayOut {
        let (start, never) = (self.frame().result_start, self.ir.bool(false));
        let cells = start..start + self.frame().result.len();
        self.interface.steps += cells.len();
        WayOut {
            is_taken: self.ir.var(never),
            result: cells.map(|cell| (cell, self.ir.var(self.flow.cells[cell]))).collect(),
        }
    }

    /// Call when a `return` has given its result.
    pub(super) fn take_way_out(&mut self) {
        let Some(WayOut { is_taken, result }) = self.frame().way_out.clone() else { return };
        let (alive, taken) = (self.flow.alive, self.ir.bool(true));
        let mut updates = vec![self.update_where(alive, is_taken, taken)];
        updates.extend(result.into_iter().map(|(cell, var)| self.update_where(alive, var, self.flow.cells[cell])));
        self.set_all(updates);
    }

    fn carried_cells(&mut self, mut cells: Vec<usize>) -> Vec<usize> {
        cells.extend([DISCARDED, TURNS, RUNAWAY].into_iter().chain(self.cells_that_calls_change()));
        cells.sort_unstable();
        cells.dedup();
        self.interface.steps += cells.len() + self.flow.cells.len() / 16;
        cells
    }

    /// Whether an invocation whose condition is `truth` takes another turn.
    fn may_turn(&mut self, truth: Id, pace: Pace) -> Id {
        let mut turns = if pace == Pace::Lockstep { truth } else { self.ir.and(self.flow.alive, truth) };
        if let Pace::Budgeted { .. } = pace {
            let kept = self.ir.not(self.flow.cells[DISCARDED]);
            let affordable = self.turns_below(self.flow.cells[TURNS], ONE_TOO_MANY);
            let masks = [kept, affordable].into_iter().filter(|&mask| self.ir.code.constant(mask).is_none());
            self.deferred.budget_masks.extend(masks);
            turns = [kept, affordable].into_iter().fold(turns, |all, one| self.ir.and(all, one));
        }
        turns
    }

    pub(super) fn turns_below(&mut self, turns: Id, limit: u32) -> Id {
        let limit = self.ir.uint(limit);
        self.ir.op(Op::UintLess, &[turns, limit])
    }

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
    fn blame_if_exhausted(&mut self, turns_before: Id, span: Span, is_outermost: bool) {
        let (turns, earlier) = (self.flow.cells[TURNS], self.flow.cells[RUNAWAY]);
        let spent = self.ir.op(Op::IntSub, &[turns, turns_before]);
        let is_within_budget = self.turns_below(turns, ONE_TOO_MANY);
        let spent_little = self.turns_below(spent, if is_outermost { 1 } else { LOOP_TURNS / 2 });
        let is_first = self.turns_below(earlier, 1);
        let is_innocent = self.ir.or(is_within_budget, spent_little);

        self.interface.loops.push(self.blame(span));
        let number = self.ir.uint(self.interface.loops.len() as u32);
        let blamed = self.ir.select(is_innocent, earlier, number);
        self.flow.cells[RUNAWAY] = self.ir.select(is_first, blamed, earlier);
    }
}
