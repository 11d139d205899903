//! Loops: written out if they are short, and otherwise kept, with a budget unless provably finite.

use rustc_hash::FxHashSet;

use super::deferred::{LoopCheck, UnrollRequest};
use super::flow::Jump;
use super::rolled::{Pace, Rolled};
use super::scope::Symbol;
use super::termination::UNROLL_LIMIT;
use super::{Lowerer, Unit};
use crate::compiler::ir::{FALSE, Id, Op};
use crate::compiler::syntax::ast::{Binary, Body, Expr, ExprKind, Item, Loop, Part, Stmt, StmtKind, Unrolling};
use crate::compiler::syntax::token::Name;
use crate::compiler::types::Type;
use crate::compiler::{Problem, Span};

/// Written out, a loop's counter is a constant, and its derivatives survive a `break`.
const MAX_UNROLLED_TURNS: u32 = 16;
const MAX_UNROLLED_COPIES: u32 = 128;
/// How far the compiler counts a loop's turns, and how many turns in all may go without a budget.
const MAX_COUNTED_TURNS: u32 = 1024;
const MAX_UNBUDGETED_TURNS: u32 = 4096;

/// What is known of the loops around the code being lowered.
#[derive(Clone, Copy)]
pub struct LoopContext {
    /// How many times the code is written out.
    copies: u32,
    /// How many times it runs, or `None` if a loop around it is on the budget.
    repeats: Option<u32>,
    /// The turns so far, in the whole stage, of the loops that are not on the budget.
    unbudgeted_turns: u32,
    /// The innermost loop's `[unroll(n)]`.
    limit: Option<Limit>,
    /// Which invocations came to the end of the innermost loop's body, with no jump.
    reached_end: Option<Id>,
    /// Whether any loop around the code is rolled.
    pub is_rolled: bool,
    /// Whether the code is a loop's header, which is being run alone to count the turns.
    pub is_counting: bool,
}

/// A loop ends after `turns` successful tests, which are counted in `cell`.
#[derive(Clone, Copy)]
struct Limit {
    cell: usize,
    turns: u32,
}

impl Default for LoopContext {
    fn default() -> Self {
        Self {
            copies: 1,
            repeats: Some(1),
            unbudgeted_turns: 0,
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

/// Adds the variables that a piece of code assigns to, passes to an `out` parameter, or calls a method of.
fn assigned_by<'a>(part: Part<'a>, is_out: impl Fn(&Name, usize) -> bool, names: &mut FxHashSet<Name>) {
    let Part::Expr(expr) = part else { return };
    let mut add = |target: &'a Expr| names.extend(target.root().map(|name| name.text.clone()));
    match &expr.kind {
        ExprKind::Assign(_, target, _) | ExprKind::Step { target, .. } => add(target),
        ExprKind::Call(name, arguments) => {
            arguments
                .iter()
                .enumerate()
                .filter(|&(position, _)| is_out(&name.text, position))
                .for_each(|(_, argument)| add(argument));
        }
        ExprKind::MethodCall(_, arguments) => arguments.iter().for_each(add),
        _ => {}
    }
}

/// Every name that any of the student's functions may assign to.
pub fn assigned_anywhere(unit: &Unit) -> FxHashSet<Name> {
    let functions =
        || unit.items.iter().filter_map(|item| if let Item::Function(function) = item { Some(function) } else { None });
    let mut outs = FxHashSet::default();
    for function in functions() {
        let positions = function.parameters.iter().enumerate().filter(|(_, parameter)| parameter.qualifiers.is_out);
        outs.extend(positions.map(|(position, _)| (function.signature.name.text.clone(), position)));
    }
    let mut names = FxHashSet::default();
    for function in functions().filter(|function| !unit.sources.is_built_in(function.signature.name.span.file)) {
        if let Body::Block(stmts) = &function.body {
            let is_out = |name: &Name, position| outs.contains(&(name.clone(), position));
            stmts.iter().for_each(|stmt| stmt.visit(&mut |part| assigned_by(part, is_out, &mut names)));
        }
    }
    names
}

/// Whether a piece of code is more than a sum, a product, or a function that a GPU gets for almost nothing.
fn is_costly(part: Part) -> bool {
    match part {
        Part::Stmt(stmt) => matches!(stmt.kind, StmtKind::If(_) | StmtKind::Switch(..) | StmtKind::Loop(_)),
        Part::Expr(Expr { kind: ExprKind::Call(name, _), .. }) => {
            Type::named(&name.text).is_none() && !["abs", "min", "max"].contains(&&*name.text)
        }
        Part::Expr(expr) => matches!(expr.kind, ExprKind::Binary(Binary::Divide, ..) | ExprKind::MethodCall(..)),
    }
}

/// What a loop does, as far as its text shows.
#[derive(Default)]
struct Effects {
    assigned_in_body: FxHashSet<Name>,
    /// The names in its condition and step, and those of them that are assigned there.
    header: FxHashSet<Name>,
    assigned_in_header: FxHashSet<Name>,
    leaves_early: bool,
    /// Whether the body does more than plain arithmetic.
    is_costly: bool,
    /// How many statements and expressions the body has.
    size: usize,
}

impl Lowerer<'_> {
    pub(super) fn looped(&mut self, it: &Loop, span: Span) {
        it.setup.iter().for_each(|setup| self.loop_setup(setup));
        let effects = self.effects(it);
        if self.spend(effects.size / 4, span).is_err() {
            return;
        }
        let outer = self.loops;
        self.loops.limit = self.limit(it);
        let turns = self.count_turns(it, &effects);
        let assigned = self.cells_of(effects.assigned_in_body.union(&effects.assigned_in_header));
        let may_diverge = effects.leaves_early || self.ir.code.constant(self.flow.alive).is_none();
        let must_roll = matches!(it.unrolling, Unrolling::Never) && may_diverge;
        let is_short =
            |turns: &u32| (1..=MAX_UNROLLED_TURNS).contains(turns) && outer.copies * turns <= MAX_UNROLLED_COPIES;
        let copies = turns.filter(is_short).filter(|_| !must_roll);
        // Unity's compiler sees a first iteration only in a loop that it unrolls. It does so when it is told to, and when
        // that is cheaper than looping.
        let is_first_known = match it.unrolling {
            Unrolling::Never => false,
            Unrolling::Fully | Unrolling::UpTo(_) => copies.is_some() || !effects.is_costly,
            Unrolling::Unspecified => turns.is_some_and(|turns| turns <= 1 || !effects.is_costly),
        };
        self.with_uncertain_cells(if is_first_known { &[] } else { &assigned }, |this| match copies {
            Some(copies) => this.unrolled(it, copies),
            None => this.rolled_with_checks(it, turns, &effects, assigned.clone(), span),
        });
        self.loops = LoopContext { unbudgeted_turns: self.loops.unbudgeted_turns, ..outer };
    }

    fn loop_setup(&mut self, setup: &Stmt) {
        let StmtKind::Declare(None, variables) = &setup.kind else { return self.statement(setup) };
        for variable in variables {
            let symbol = self.local(variable);
            self.define_counter(&variable.name, symbol);
        }
    }

    /// Gives a loop with `[unroll(n)]` a cell to count in. An n of 0 sets no limit.
    fn limit(&mut self, it: &Loop) -> Option<Limit> {
        let Unrolling::UpTo(expr) = &it.unrolling else { return None };
        let turns =
            u32::try_from(self.constant_int(expr).ok()?).map_err(|_| self.report(Problem::NotConstant, expr.span));
        let turns = turns.ok().filter(|&turns| turns > 0)?;
        let zero = self.ir.uint(0);
        self.flow.cells.push(zero);
        Some(Limit { cell: self.flow.cells.len() - 1, turns })
    }

    /// Keeps a loop as a loop, and notes what must be checked of it when the stage is complete.
    fn rolled_with_checks(
        &mut self,
        it: &Loop,
        turns: Option<u32>,
        effects: &Effects,
        mut assigned: Vec<usize>,
        span: Span,
    ) {
        let outer = self.loops;
        let all_turns = turns.zip(outer.repeats).map(|(turns, repeats)| turns * repeats);
        self.loops.repeats = all_turns.filter(|turns| outer.unbudgeted_turns + turns <= MAX_UNBUDGETED_TURNS);
        self.loops.unbudgeted_turns += self.loops.repeats.unwrap_or(0);
        self.loops.is_rolled = true;
        let pace = match self.loops.repeats {
            None => Pace::Budgeted { is_outermost: outer.repeats.is_some() },
            Some(_) if effects.leaves_early => Pace::Counted,
            Some(_) => Pace::Lockstep,
        };
        let changes_something = !assigned.is_empty();
        assigned.extend(outer.limit.map(|limit| limit.cell));
        let entered = self.flow.alive;
        let (earlier_derivatives, earlier_indices) = (self.derivatives, self.deferred.indices.len());
        let Rolled { start, has_no_exit } = self.rolled(it, assigned, pace, span);
        let indices = self.deferred.indices.split_off(earlier_indices);
        if self.in_library() || self.ir.code.constant(entered) == Some(FALSE) {
            return;
        }
        if has_no_exit && changes_something {
            self.report(Problem::LoopWithoutExit, span);
            return;
        }
        let is_counted = turns.is_some_and(|turns| turns < UNROLL_LIMIT);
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

    fn effects(&self, it: &Loop) -> Effects {
        let mut effects = Effects::default();
        let is_out = |name: &Name, position| self.may_write_argument(name, position);
        it.body.visit(&mut |part| {
            assigned_by(part, is_out, &mut effects.assigned_in_body);
            effects.leaves_early |=
                matches!(part, Part::Stmt(Stmt { kind: StmtKind::Break | StmtKind::Return(_), .. }));
            effects.is_costly |= is_costly(part);
            effects.size += 1;
        });
        for expr in it.condition.iter().chain(&it.step) {
            expr.visit(&mut |part| {
                assigned_by(part, is_out, &mut effects.assigned_in_header);
                if let Part::Expr(Expr { kind: ExprKind::Name(name), .. }) = part {
                    effects.header.insert(name.text.clone());
                }
            });
        }
        effects
    }

    fn cells_of<'n>(&self, names: impl IntoIterator<Item = &'n Name>) -> Vec<usize> {
        let cells = |name: &Name| match self.find(name) {
            Some(Symbol::Variable { ty, start }) => *start..start + ty.len(),
            _ => 0..0,
        };
        names.into_iter().flat_map(cells).collect()
    }

    /// Runs the condition and the step alone, for as long as the condition stays a constant.
    fn count_turns(&mut self, it: &Loop, effects: &Effects) -> Option<u32> {
        let condition = it
            .condition
            .as_ref()
            .filter(|_| it.tests_first && effects.header.is_disjoint(&effects.assigned_in_body))?;
        let start = self.flow.clone();
        for cell in self.cells_that_calls_change() {
            self.flow.cells[cell] = self.unknown_scalar(self.ir.code.scalar(self.flow.cells[cell]));
        }
        self.flow.alive = self.ir.bool(true);
        let muted = std::mem::replace(&mut self.muted, true);
        let was_counting = std::mem::replace(&mut self.loops.is_counting, true);
        let mut goes_on = || {
            let truth = self.condition(condition, "").ok()?;
            let truth = self.within_limit(truth);
            it.step.as_ref().map(|step| self.expr(step)).transpose().ok()?;
            self.ir.code.constant(truth).map(|truth| truth != FALSE)
        };
        let turns = (0..=MAX_COUNTED_TURNS).map(|turn| (turn, goes_on())).find(|&(_, goes_on)| goes_on != Some(true));
        self.flow = start;
        self.muted = muted;
        self.loops.is_counting = was_counting;
        turns.and_then(|(turns, goes_on)| goes_on.map(|_| turns))
    }

    /// The cells that may change though the code does not name them.
    pub(super) fn cells_that_calls_change(&mut self) -> Vec<usize> {
        self.frame().receiver.clone().chain(self.changing_globals.iter().copied()).collect()
    }

    /// Whether the loop takes another turn.
    pub(super) fn test(&mut self, it: &Loop) -> Id {
        let truth = match &it.condition {
            Some(condition) => self.condition_or_unknown(condition, if it.setup.is_some() { "for" } else { "while" }),
            None => self.ir.bool(true),
        };
        self.within_limit(truth)
    }

    fn within_limit(&mut self, truth: Id) -> Id {
        let Some(Limit { cell, turns }) = self.loops.limit else { return truth };
        let (so_far, one) = (self.flow.cells[cell], self.ir.uint(1));
        self.flow.cells[cell] = self.ir.op(Op::IntAdd, &[so_far, one]);
        let may_go_on = self.turns_below(so_far, turns);
        self.ir.and(truth, may_go_on)
    }

    /// One turn, and the test for the next.
    pub(super) fn turn(&mut self, it: &Loop) -> Id {
        self.landing(Jump::Continue, |this| {
            this.substatement(&it.body);
            this.loops.reached_end = Some(this.flow.alive);
        });
        it.step.iter().for_each(|step| drop(self.expr(step)));
        self.test(it)
    }

    fn unrolled(&mut self, it: &Loop, turns: u32) {
        self.loops.copies *= turns;
        self.test(it);
        self.landing(Jump::Break, |this| this.in_sequence(0..turns, |this, _| _ = this.turn(it)));
    }
}
