//! Control flow as data.
//!
//! `alive` says which invocations have reached this point. A jump hands a copy of the flow to its
//! target and kills it here; the target selects each copy back in. The code after a jump thus runs
//! for every pixel with no mask on its assignments, and derivatives there stay valid.

use super::{Lowered, Lowerer};
use crate::compiler::ir::{Builder, FALSE, Id, Node};
use crate::compiler::{Problem, Span};

// The cells that every invocation has before its variables.
/// Whether a `discard` has been reached.
pub const DISCARDED: usize = 0;
/// How much of the budget of loop iterations is spent.
pub const ITERATIONS: usize = 1;
/// The number of the loop that is blamed for exhausting the budget, or 0.
pub const RUNAWAY: usize = 2;

/// Guards deeper than this save little, and drivers limit nesting.
const MAX_GUARD_DEPTH: usize = 24;

#[derive(Clone)]
pub struct Flow {
    pub alive: Id,
    pub cells: Vec<Id>,
}

impl Flow {
    pub fn start(ir: &mut Builder) -> Self {
        Self { alive: ir.bool(true), cells: vec![ir.bool(false), ir.uint(0), ir.uint(0)] }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    Continue,
    Break,
    Return,
}

pub struct Target {
    pub jump: Jump,
    /// How many cells are in scope where the jump leads.
    pub height: usize,
    /// The flow at each jump to this target so far.
    pub arrivals: Vec<Flow>,
}

/// An open guard, with how many arrivals each target had before it.
pub struct Guard {
    mask: Id,
    arrivals: Vec<usize>,
}

impl Lowerer<'_> {
    pub(super) fn is_unreachable(&self) -> bool {
        self.ir.code.constant(self.flow.alive) == Some(FALSE)
    }

    /// The innermost target of a jump, within the function being run.
    pub(super) fn target(&self, jump: Jump) -> Option<usize> {
        let found = self.targets.iter().rposition(|target| target.jump == jump || target.jump == Jump::Return)?;
        (self.targets[found].jump == jump).then_some(found)
    }

    pub(super) fn jump(&mut self, jump: Jump, span: Span) -> Lowered<()> {
        let Some(target) = self.target(jump) else { return self.fail(Problem::JumpOutsideLoop, span) };
        if !self.is_unreachable() {
            let Target { height, arrivals, .. } = &mut self.targets[target];
            arrivals.push(Flow { alive: self.flow.alive, cells: self.flow.cells[..*height].to_vec() });
        }
        self.flow.alive = self.ir.bool(false);
        self.count_steps(self.flow.cells.len() / 16, span)
    }

    /// Runs code whose jumps of this kind come out at its end.
    pub(super) fn with_jump_target<T>(&mut self, jump: Jump, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.rejoining(|this| {
            this.targets.push(Target { jump, height: this.flow.cells.len(), arrivals: Vec::new() });
            let result = lower(this);
            for arrival in this.targets.pop().into_iter().flat_map(|target| target.arrivals).rev() {
                this.arrive(arrival);
            }
            result
        })
    }

    /// If nothing jumps out of the code, whoever entered it also leaves it. Saying so keeps masks simple.
    pub(super) fn rejoining<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let jumps = |this: &Self| this.targets.iter().map(|target| target.arrivals.len()).sum::<usize>();
        let (alive, before) = (self.flow.alive, jumps(self));
        let result = lower(self);
        if jumps(self) == before {
            self.flow.alive = alive;
        }
        result
    }

    /// Merges in the flow of those who jumped here.
    pub(super) fn arrive(&mut self, arrival: Flow) {
        self.merge(arrival.alive, arrival, true);
    }

    /// Merges another flow into this one, taking its cells where `selector` is true. `by_jump` says that the GPU
    /// really parts the two, as opposed to computing both.
    pub(super) fn merge(&mut self, selector: Id, other: Flow, by_jump: bool) {
        if self.ir.code.constant(other.alive) == Some(FALSE) {
            return;
        }
        let selector = if self.is_unreachable() { self.ir.bool(true) } else { selector };
        self.interface.steps += other.cells.len() / 16;
        for (cell, theirs) in other.cells.into_iter().enumerate().take(self.flow.cells.len()) {
            let ours = self.flow.cells[cell];
            if ours != theirs {
                let merged = self.ir.select(selector, theirs, ours);
                [ours, theirs].into_iter().for_each(|namesake| self.ir.name_after(merged, namesake));
                self.merge_unset(merged, [ours, theirs], by_jump);
                self.flow.cells[cell] = merged;
            }
        }
        self.flow.alive = self.ir.or(self.flow.alive, other.alive);
    }

    /// Lets a renderer skip what follows wherever nothing is alive.
    pub(super) fn open_guard(&mut self) -> Option<Guard> {
        let mask = self.flow.alive;
        (self.ir.code.constant(mask).is_none() && self.open_guards < MAX_GUARD_DEPTH).then(|| {
            self.open_guards += 1;
            self.ir.statement(Node::Guard(mask));
            Guard { mask, arrivals: self.targets.iter().map(|target| target.arrivals.len()).collect() }
        })
    }

    /// Where the guard was skipped, the masks made inside it hold anything, so each is masked again.
    pub(super) fn close_guard(&mut self, Guard { mask, arrivals }: Guard) {
        self.open_guards -= 1;
        self.ir.statement(Node::End);
        let inside = self.targets.iter_mut().zip(arrivals).flat_map(|(target, before)| &mut target.arrivals[before..]);
        for flow in inside.chain([&mut self.flow]) {
            flow.alive = self.ir.and(mask, flow.alive);
        }
    }

    pub(super) fn guarded<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let guard = self.open_guard();
        let result = lower(self);
        guard.into_iter().for_each(|guard| self.close_guard(guard));
        result
    }

    /// Lowers things in order. Whenever one lets some invocations jump away, the rest is guarded.
    pub(super) fn in_sequence<T>(&mut self, things: impl IntoIterator<Item = T>, mut lower: impl FnMut(&mut Self, T)) {
        let (mut guards, mut alive) = (Vec::new(), self.flow.alive);
        for thing in things {
            if std::mem::replace(&mut alive, self.flow.alive) != self.flow.alive {
                guards.extend(self.open_guard());
            }
            lower(self, thing);
        }
        guards.into_iter().rev().for_each(|guard| self.close_guard(guard));
    }
}
