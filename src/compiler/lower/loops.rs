//! Loops: written out if they are short, and otherwise kept, with a budget unless provably finite.

use rustc_hash::FxHashSet;

use super::Lowerer;
use super::flow::Jump;
use super::rolled::Pace;
use super::scope::Symbol;
use crate::compiler::Span;
use crate::compiler::ir::{FALSE, Id};
use crate::compiler::syntax::ast::{Body, Expr, ExprKind, Item, Loop, Part, Stmt, StmtKind};
use crate::compiler::syntax::token::Name;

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
                let pace = match self.loops.repeats {
                    None => Pace::Budgeted { is_outermost: outer.repeats.is_some() },
                    Some(_) if effects.leaves_early => Pace::Counted,
                    Some(_) => Pace::Lockstep,
                };
                let assigned = self.cells_of(effects.assigned_in_body.union(&effects.assigned_in_header));
                self.rolled(it, assigned, pace, span);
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

    pub(super) fn test(&mut self, it: &Loop) -> Id {
        match &it.condition {
            Some(condition) => self.condition_or_unknown(condition, if it.setup.is_some() { "for" } else { "while" }),
            None => self.ir.bool(true),
        }
    }

    /// One turn, and the test for the next.
    pub(super) fn turn(&mut self, it: &Loop) -> Id {
        self.landing(Jump::Continue, |this| this.scoped(|this| this.statement(&it.body)));
        it.step.iter().for_each(|step| drop(self.expr(step)));
        self.test(it)
    }

    fn unrolled(&mut self, it: &Loop, turns: u32) {
        self.test(it);
        self.landing(Jump::Break, |this| this.in_sequence(0..turns, |this, _| _ = this.turn(it)));
    }
}
