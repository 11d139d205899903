//! Loops: written out if they are short, and otherwise kept, with a budget unless provably finite.

use rustc_hash::FxHashSet;

use super::Lowerer;
use super::call::Frame;
use super::flow::{DISCARDED, Flow, Jump, RUNAWAY, TURNS};
use super::scope::Symbol;
use crate::compiler::Span;
use crate::compiler::ast::{Body, Expr, ExprKind, Item, Loop, Part, Stmt, StmtKind};
use crate::compiler::ir::{FALSE, Id, Node, Op};
use crate::compiler::limits::LOOP_TURNS;
use crate::compiler::token::Name;

/// Written out, a loop's counter is a constant, and its derivatives survive a `break`.
const MAX_UNROLLED_TURNS: u32 = 16;
const MAX_UNROLLED_COPIES: u32 = 128;
/// How far the compiler counts a loop's turns, and how many turns in all may go without a budget.
const MAX_COUNTED_TURNS: u32 = 1024;
const MAX_UNBUDGETED_TURNS: u32 = 4096;

#[derive(Clone, Copy)]
pub struct LoopCosts {
    /// How many times the code being lowered is written out.
    copies: u32,
    /// How many times it runs, unless a loop around it is on the budget.
    repeats: Option<u32>,
    unbudgeted_turns: u32,
}

impl Default for LoopCosts {
    fn default() -> Self {
        Self { copies: 1, repeats: Some(1), unbudgeted_turns: 0 }
    }
}

impl LoopCosts {
    pub fn is_unrolling(&self) -> bool {
        self.copies > 1
    }
}

/// The variable that a piece of code assigns to, or that it passes to an `out` parameter.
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
        _ => {}
    }
}

pub fn assigned_anywhere(items: &[Item]) -> FxHashSet<Name> {
    let functions =
        || items.iter().filter_map(|item| if let Item::Function(function) = item { Some(function) } else { None });
    let mut outs = FxHashSet::default();
    for function in functions() {
        let positions = function.parameters.iter().enumerate().filter(|(_, parameter)| parameter.qualifiers.is_out);
        outs.extend(positions.map(|(position, _)| (function.signature.name.text.clone(), position)));
    }
    let mut names = FxHashSet::default();
    for function in functions() {
        if let Body::Block(stmts) = &function.body {
            let is_out = |name: &Name, position| outs.contains(&(name.clone(), position));
            stmts.iter().for_each(|stmt| stmt.visit(&mut |part| assigned_by(part, is_out, &mut names)));
        }
    }
    names
}

/// The `Var`s that carry a `return` out of a function's loops. They are set where it stands, so a turn on which
/// nobody returns can skip them.
#[derive(Clone)]
pub struct WayOut {
    is_taken: Id,
    /// Each with its cell.
    result: Vec<(usize, Id)>,
}

/// What a loop does, as far as its text shows.
#[derive(Default)]
struct Effects {
    assigned_in_body: FxHashSet<Name>,
    /// The names in its condition and step, and those of them that are assigned there.
    header: FxHashSet<Name>,
    assigned_in_header: FxHashSet<Name>,
    leaves_early: bool,
    size: usize,
}

impl Lowerer<'_> {
    pub(super) fn looped(&mut self, it: &Loop, span: Span) {
        it.setup.iter().for_each(|setup| self.statement(setup));
        let effects = self.effects(it);
        if self.spend(effects.size / 4, span).is_err() {
            return;
        }
        let outer = self.loops;
        match self.count_turns(it, &effects) {
            Some(turns @ 1..=MAX_UNROLLED_TURNS) if outer.copies * turns <= MAX_UNROLLED_COPIES => {
                self.loops.copies *= turns;
                self.unrolled(it, turns);
            }
            turns => {
                let all_turns = turns.zip(outer.repeats).map(|(turns, repeats)| turns * repeats);
                self.loops.repeats = all_turns.filter(|turns| outer.unbudgeted_turns + turns <= MAX_UNBUDGETED_TURNS);
                self.loops.unbudgeted_turns += self.loops.repeats.unwrap_or(0);
                self.rolled(it, &effects, span, outer.repeats.is_some());
            }
        }
        self.loops = LoopCosts { unbudgeted_turns: self.loops.unbudgeted_turns, ..outer };
    }

    fn effects(&self, it: &Loop) -> Effects {
        let mut effects = Effects::default();
        let is_out = |name: &Name, position| self.may_write_argument(name, position);
        it.body.visit(&mut |part| {
            assigned_by(part, is_out, &mut effects.assigned_in_body);
            effects.leaves_early |=
                matches!(part, Part::Stmt(Stmt { kind: StmtKind::Break | StmtKind::Return(_), .. }));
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
        for cell in self.changing_globals.clone() {
            self.flow.cells[cell] = self.unknown_scalar(self.ir.code.scalar(self.flow.cells[cell]));
        }
        self.flow.alive = self.ir.bool(true);
        let muted = std::mem::replace(&mut self.muted, true);
        let mut goes_on = || {
            let truth = self.condition(condition, "").ok()?;
            it.step.as_ref().map(|step| self.expr(step)).transpose().ok()?;
            self.ir.code.constant(truth).map(|truth| truth != FALSE)
        };
        let turns = (0..=MAX_COUNTED_TURNS).map(|turn| (turn, goes_on())).find(|&(_, goes_on)| goes_on != Some(true));
        (self.flow, self.muted) = (start, muted);
        turns.and_then(|(turns, goes_on)| goes_on.map(|_| turns))
    }

    fn test(&mut self, it: &Loop) -> Id {
        match &it.condition {
            Some(condition) => self.condition_or_unknown(condition, if it.setup.is_some() { "for" } else { "while" }),
            None => self.ir.bool(true),
        }
    }

    /// One turn, and the test for the next.
    fn turn(&mut self, it: &Loop) -> Id {
        self.landing(Jump::Continue, |this| this.scoped(|this| this.statement(&it.body)));
        it.step.iter().for_each(|step| drop(self.expr(step)));
        self.test(it)
    }

    fn unrolled(&mut self, it: &Loop, turns: u32) {
        self.test(it);
        self.landing(Jump::Break, |this| this.in_sequence(0..turns, |this, _| _ = this.turn(it)));
    }

    /// Each changing cell gets two `Var`s. The inner one is what the next turn starts from: it needs
    /// no mask, since whoever has left never reads it again. The outer one keeps what each invocation
    /// left with, and disappears unless code after the loop wants that.
    fn rolled(&mut self, it: &Loop, effects: &Effects, span: Span, is_outermost_budgeted: bool) {
        let is_budgeted = self.loops.repeats.is_none();
        // A plain counted loop turns for every pixel alike, so derivatives in it are valid even in a branch.
        let is_lockstep = !is_budgeted && !effects.leaves_early;
        let first = if it.tests_first { self.test(it) } else { self.ir.bool(true) };
        let first = self.may_turn(first, is_lockstep, is_budgeted);
        let Flow { alive: entered, cells: before } = self.flow.clone();

        let carried = self.carried_cells(effects);
        let mut outer = before.clone();
        for &cell in &carried {
            outer[cell] = self.ir.var(before[cell]);
            self.flow.cells[cell] = if is_lockstep { outer[cell] } else { self.ir.var(before[cell]) };
        }
        let inner = self.flow.cells.clone();
        let (enclosing, running) = (self.frame().way_out.clone(), self.ir.var(first));
        let way_out = enclosing.clone().unwrap_or_else(|| self.new_way_out());
        self.frame().way_out = Some(way_out.clone());

        self.ir.statement(Node::Loop { running, span });
        self.flow.alive = if is_lockstep { entered } else { running };
        if is_budgeted {
            let one = self.ir.uint(1);
            self.flow.cells[TURNS] = self.ir.op(Op::IntAdd, &[inner[TURNS], one]);
        }
        let function = self.target(Jump::Return).expect("statements are inside functions");
        let earlier_returns = self.targets[function].arrivals.len();
        let (truth, next) = self.landing(Jump::Break, |this| (this.turn(it), this.flow.clone()));
        // A `return` ends the loop as a `break` does, and goes on to its target afterwards.
        let returns = self.targets[function].arrivals.split_off(earlier_returns);
        let may_return = !returns.is_empty();
        returns.into_iter().for_each(|arrival| self.join(arrival.alive, arrival));
        let left = std::mem::replace(&mut self.flow, next).cells;
        let mut updates = vec![];
        // A derivative reads neighbours that have left, in which the two `Var`s differ.
        let has_derivative = self.ir.code.after(running).any(|(_, node)| matches!(node, Node::Derivative(..)));
        for cell in carried {
            let next = self.flow.cells[cell];
            updates.push((inner[cell], next));
            if left[cell] == inner[cell] && next == inner[cell] {
                outer[cell] = before[cell];
            } else if !is_lockstep {
                updates.push((outer[cell], self.ir.select(running, left[cell], outer[cell])));
                self.ir.code.twins.extend((!has_derivative).then_some((inner[cell], outer[cell])));
            }
        }
        updates.push((running, self.may_turn(truth, is_lockstep, is_budgeted)));
        self.set_all(updates);
        self.ir.statement(Node::End);

        self.flow = Flow { alive: entered, cells: outer };
        if is_budgeted {
            self.blame_if_exhausted(before[TURNS], span, is_outermost_budgeted);
        }
        self.frame().way_out = enclosing;
        if may_return {
            way_out.result.iter().for_each(|&(cell, var)| self.flow.cells[cell] = var);
            let returned = self.ir.op(Op::Copy, &[way_out.is_taken]);
            self.flow.alive = self.ir.and(entered, returned);
            let _ = self.jump(Jump::Return, span);
            let stayed = self.ir.not(returned);
            self.flow.alive = self.ir.and(entered, stayed);
        }
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("statements are inside functions")
    }

    fn new_way_out(&mut self) -> WayOut {
        let (start, never) = (self.frame().result_start, self.ir.bool(false));
        let cells = start..start + self.frame().result.len();
        WayOut {
            is_taken: self.ir.var(never),
            result: cells.map(|cell| (cell, self.ir.var(self.flow.cells[cell]))).collect(),
        }
    }

    /// Call when a `return` has given its result.
    pub(super) fn take_way_out(&mut self) {
        let Some(WayOut { is_taken, result }) = self.frame().way_out.clone() else { return };
        let always = self.ir.bool(true);
        let given = result.into_iter().map(|(cell, var)| (var, self.flow.cells[cell])).chain([(is_taken, always)]);
        let updates = given.map(|(var, value)| (var, self.ir.select(self.flow.alive, value, var))).collect();
        self.set_all(updates);
    }

    fn carried_cells(&mut self, effects: &Effects) -> Vec<usize> {
        let mut cells = self.cells_of(effects.assigned_in_body.union(&effects.assigned_in_header));
        cells.extend([DISCARDED, TURNS, RUNAWAY].iter().chain(&self.changing_globals));
        cells.sort_unstable();
        cells.dedup();
        self.interface.steps += cells.len() + self.flow.cells.len() / 16;
        cells
    }

    /// Whether an invocation whose condition is `truth` takes another turn.
    fn may_turn(&mut self, truth: Id, is_lockstep: bool, is_budgeted: bool) -> Id {
        let mut turns = if is_lockstep { truth } else { self.ir.and(self.flow.alive, truth) };
        if is_budgeted {
            let (kept, affordable) =
                (self.ir.not(self.flow.cells[DISCARDED]), self.turns_below(self.flow.cells[TURNS], LOOP_TURNS));
            turns = [kept, affordable].into_iter().fold(turns, |all, one| self.ir.and(all, one));
        }
        turns
    }

    fn turns_below(&mut self, turns: Id, limit: u32) -> Id {
        let limit = self.ir.uint(limit);
        self.ir.op(Op::UintLess, &[turns, limit])
    }

    /// All new values are copied before any is set, since one may be another's old value.
    fn set_all(&mut self, mut updates: Vec<(Id, Id)>) {
        let when = self.ir.bool(true);
        updates.retain(|(var, value)| var != value);
        for (var, value) in &mut updates {
            if let Some(name) = self.ir.code.name(*value).cloned() {
                self.ir.name(*var, || name);
            }
            *value = self.ir.op(Op::Copy, &[*value]);
        }
        updates.into_iter().for_each(|(var, value)| self.ir.statement(Node::Set { var, value, when }));
    }

    /// An exhausted budget ends every open loop. The culprit is the innermost that spent most of it.
    fn blame_if_exhausted(&mut self, turns_before: Id, span: Span, is_outermost: bool) {
        let (turns, earlier) = (self.flow.cells[TURNS], self.flow.cells[RUNAWAY]);
        let spent = self.ir.op(Op::IntSub, &[turns, turns_before]);
        let is_within_budget = self.turns_below(turns, LOOP_TURNS);
        let spent_little = self.turns_below(spent, if is_outermost { 1 } else { LOOP_TURNS / 2 });
        let is_first = self.turns_below(earlier, 1);
        let is_innocent = self.ir.or(is_within_budget, spent_little);

        self.interface.loops.push(self.blame(span));
        let number = self.ir.uint(self.interface.loops.len() as u32);
        let blamed = self.ir.select(is_innocent, earlier, number);
        self.flow.cells[RUNAWAY] = self.ir.select(is_first, blamed, earlier);
    }
}
