//! Loops. A short one is unrolled. Any other stays rolled, and counts against a budget unless it is provably finite.

use super::Lowerer;
use super::deferred::{LoopCheck, UnrollRequest};
use super::effects::Effects;
use super::flow::Jump;
use super::rolled::{LoopKind, Rolled};
use super::termination::UNROLL_LIMIT;
use crate::compiler::ir::{FALSE, Id, Op};
use crate::compiler::syntax::ast::{Loop, Stmt, StmtKind, Unrolling};
use crate::compiler::{Problem, Span};

/// Unrolled, a loop's counter is a constant, and its derivatives survive a `break`.
const MAX_UNROLLED_ITERATIONS: u32 = 16;
/// How many copies nested loops may make of their innermost body.
const MAX_UNROLLED_COPIES: u32 = 128;
/// How far the compiler counts a loop's iterations.
const MAX_COUNTED_ITERATIONS: u32 = 1024;
/// How many iterations of a stage's loops may go without a budget.
const MAX_UNBUDGETED_ITERATIONS: u32 = 4096;

/// What is known of the loops around the code being lowered.
#[derive(Clone, Copy)]
pub struct LoopContext {
    /// How many times the code is written out.
    copies: u32,
    /// How many times it runs, or `None` if a loop around it is on the budget.
    repeats: Option<u32>,
    /// The iterations so far, in the whole stage, of the loops that are not on the budget.
    unbudgeted_iterations: u32,
    /// The innermost loop's `[unroll(n)]`.
    limit: Option<IterationLimit>,
    /// Which invocations came to the end of the innermost loop's body, with no jump.
    reached_end: Option<Id>,
    /// Whether any loop around the code is rolled.
    pub is_rolled: bool,
    /// Whether the code is a loop's header, which is being run alone to count the iterations.
    pub is_counting: bool,
}

/// A loop ends after `iterations` successful tests, which are counted in `cell`.
#[derive(Clone, Copy)]
struct IterationLimit {
    cell: usize,
    iterations: u32,
}

impl Default for LoopContext {
    fn default() -> Self {
        Self {
            copies: 1,
            repeats: Some(1),
            unbudgeted_iterations: 0,
            limit: None,
            reached_end: None,
            is_rolled: false,
            is_counting: false,
        }
    }
}

impl LoopContext {
    pub fn is_unrolled(&self) -> bool {
        self.copies > 1
    }
}

impl Lowerer<'_> {
    pub(super) fn loop_statement(&mut self, it: &Loop, span: Span) {
        it.setup.iter().for_each(|setup| self.loop_setup(setup));
        let effects = self.effects(it);
        if self.count_steps(effects.size / 4, span).is_err() {
            return;
        }
        let outer = self.loops;
        self.loops.limit = self.limit(it);
        let iterations = self.count_iterations(it, &effects);
        let assigned = self.cells_of(effects.assigned_in_body.union(&effects.assigned_in_header));
        let may_diverge = effects.leaves_early || self.ir.code.constant(self.flow.alive).is_none();
        let must_roll = matches!(it.unrolling, Unrolling::Never) && may_diverge;
        let is_short = |iterations: &u32| {
            (1..=MAX_UNROLLED_ITERATIONS).contains(iterations) && outer.copies * iterations <= MAX_UNROLLED_COPIES
        };
        let copies = iterations.filter(is_short).filter(|_| !must_roll);
        // Unity's compiler sees a first iteration only in a loop that it unrolls. It does so when it is told to, and
        // when that is cheaper than looping.
        let is_first_known = match it.unrolling {
            Unrolling::Never => false,
            Unrolling::Fully | Unrolling::UpTo(_) => copies.is_some() || !effects.is_costly,
            Unrolling::Unspecified => iterations.is_some_and(|iterations| iterations <= 1 || !effects.is_costly),
        };
        self.with_uncertain_cells(if is_first_known { &[] } else { &assigned }, |this| match copies {
            Some(copies) => this.unrolled(it, copies),
            None => this.rolled_with_checks(it, iterations, &effects, assigned.clone(), span),
        });
        self.loops = LoopContext { unbudgeted_iterations: self.loops.unbudgeted_iterations, ..outer };
    }

    fn loop_setup(&mut self, setup: &Stmt) {
        let StmtKind::Declare(None, variables) = &setup.kind else { return self.statement(setup) };
        for variable in variables {
            if variable.qualifiers.is_static {
                self.report(Problem::CannotBeStatic(variable.name.text.to_string()), variable.name.span);
            }
            let symbol = self.local(variable);
            self.define_counter(&variable.name, symbol);
        }
    }

    /// Gives a loop with `[unroll(n)]` a cell to count in. An n of 0 sets no limit.
    fn limit(&mut self, it: &Loop) -> Option<IterationLimit> {
        let Unrolling::UpTo(expr) = &it.unrolling else { return None };
        let iterations =
            u32::try_from(self.constant_int(expr).ok()?).map_err(|_| self.report(Problem::NotConstant, expr.span));
        let iterations = iterations.ok().filter(|&iterations| iterations > 0)?;
        let zero = self.ir.uint(0);
        self.flow.cells.push(zero);
        Some(IterationLimit { cell: self.flow.cells.len() - 1, iterations })
    }

    /// Keeps a loop as a loop, and notes what must be checked of it when the stage is complete.
    fn rolled_with_checks(
        &mut self,
        it: &Loop,
        iterations: Option<u32>,
        effects: &Effects,
        mut assigned: Vec<usize>,
        span: Span,
    ) {
        let outer = self.loops;
        let all_iterations = iterations.zip(outer.repeats).map(|(iterations, repeats)| iterations * repeats);
        self.loops.repeats =
            all_iterations.filter(|iterations| outer.unbudgeted_iterations + iterations <= MAX_UNBUDGETED_ITERATIONS);
        self.loops.unbudgeted_iterations += self.loops.repeats.unwrap_or(0);
        self.loops.is_rolled = true;
        let kind = match self.loops.repeats {
            None => LoopKind::Budgeted { is_outermost: outer.repeats.is_some() },
            Some(_) if effects.leaves_early => LoopKind::Counted,
            Some(_) => LoopKind::Lockstep,
        };
        let changes_something = !assigned.is_empty();
        assigned.extend(outer.limit.map(|limit| limit.cell));
        let entered = self.flow.alive;
        let earlier_derivatives = self.derivatives;
        let earlier_indices = self.deferred.indices.len();
        let Rolled { start, has_no_exit } = self.rolled(it, assigned, kind, span);
        let indices = self.deferred.indices.split_off(earlier_indices);
        if self.in_library() || self.ir.code.constant(entered) == Some(FALSE) {
            return;
        }
        // The counter of an unrolled loop around this one is a constant only to us.
        let tests_outer_counter =
            it.setup.is_none() && outer.is_unrolled() && effects.header.iter().any(|name| self.is_counter(name));
        if has_no_exit && changes_something && !tests_outer_counter {
            self.report(Problem::LoopWithoutExit, span);
            return;
        }
        let is_counted = iterations.is_some_and(|iterations| iterations < UNROLL_LIMIT);
        let unrolling = match it.unrolling {
            _ if outer.limit.is_some() => return,
            Unrolling::Fully if is_counted => UnrollRequest::None,
            Unrolling::Fully => UnrollRequest::Must,
            Unrolling::Never => UnrollRequest::MustNot,
            Unrolling::Unspecified | Unrolling::UpTo(_) => UnrollRequest::None,
        };
        let masks = [entered, self.loops.reached_end.unwrap_or(entered)];
        let is_in_counted_loop = outer.is_rolled && outer.repeats.is_some();
        let has_derivative = self.derivatives > earlier_derivatives;
        if has_derivative || unrolling == UnrollRequest::Must || is_counted && !indices.is_empty() {
            self.deferred.loops.push(LoopCheck {
                start,
                span,
                masks,
                indices,
                is_counted,
                is_in_counted_loop,
                has_derivative,
                unrolling,
            });
        }
    }

    /// Runs the condition and the step alone, for as long as the condition stays a constant.
    fn count_iterations(&mut self, it: &Loop, effects: &Effects) -> Option<u32> {
        let condition = it
            .condition
            .as_ref()
            .filter(|_| it.tests_first && effects.header.is_disjoint(&effects.assigned_in_body))?;
        let start = self.flow.clone();
        for cell in self.cells_that_calls_change() {
            self.flow.cells[cell] = self.unknown_scalar(self.ir.code.scalar(self.flow.cells[cell]));
        }
        self.flow.alive = self.ir.bool(true);
        let probes_off = std::mem::replace(&mut self.probes_off, true);
        let was_counting = std::mem::replace(&mut self.loops.is_counting, true);
        let mut goes_on = || {
            let truth = self.condition(condition, "").ok()?;
            let truth = self.within_limit(truth);
            it.step.as_ref().map(|step| self.expr(step)).transpose().ok()?;
            self.ir.code.constant(truth).map(|truth| truth != FALSE)
        };
        let iterations = (0..=MAX_COUNTED_ITERATIONS)
            .map(|iteration| (iteration, goes_on()))
            .find(|&(_, goes_on)| goes_on != Some(true));
        self.flow = start;
        self.probes_off = probes_off;
        self.loops.is_counting = was_counting;
        iterations.and_then(|(iterations, goes_on)| goes_on.map(|_| iterations))
    }

    /// Whether the loop takes another iteration.
    pub(super) fn test(&mut self, it: &Loop) -> Id {
        let truth = match &it.condition {
            Some(condition) => self.condition_or_unknown(condition, if it.setup.is_some() { "for" } else { "while" }),
            None => self.ir.bool(true),
        };
        self.within_limit(truth)
    }

    fn within_limit(&mut self, truth: Id) -> Id {
        let Some(IterationLimit { cell, iterations }) = self.loops.limit else { return truth };
        let (so_far, one) = (self.flow.cells[cell], self.ir.uint(1));
        self.flow.cells[cell] = self.ir.op(Op::IntAdd, &[so_far, one]);
        let may_go_on = self.is_below(so_far, iterations);
        self.ir.and(truth, may_go_on)
    }

    /// One iteration, and the test for the next.
    pub(super) fn iteration(&mut self, it: &Loop) -> Id {
        self.with_jump_target(Jump::Continue, |this| {
            this.substatement(&it.body);
            this.loops.reached_end = Some(this.flow.alive);
        });
        it.step.iter().for_each(|step| drop(self.expr(step)));
        self.test(it)
    }

    fn unrolled(&mut self, it: &Loop, iterations: u32) {
        self.loops.copies *= iterations;
        self.test(it);
        self.with_jump_target(Jump::Break, |this| this.in_sequence(0..iterations, |this, _| _ = this.iteration(it)));
    }
}
