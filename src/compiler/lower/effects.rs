//! What code may change, as far as its text shows. Loops and globals must know that before the code is lowered.

use rustc_hash::FxHashSet;

use super::scope::Symbol;
use super::{Lowerer, Unit};
use crate::compiler::syntax::ast::{Binary, Body, Expr, ExprKind, Item, Loop, Part, Stmt, StmtKind};
use crate::compiler::syntax::token::Name;
use crate::compiler::types::Type;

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
        Part::Stmt(stmt) => matches!(stmt.kind, StmtKind::If(_) | StmtKind::Switch(_) | StmtKind::Loop(_)),
        Part::Expr(Expr { kind: ExprKind::Call(name, _), .. }) => {
            Type::named(&name.text).is_none() && !["abs", "min", "max"].contains(&&*name.text)
        }
        Part::Expr(expr) => matches!(expr.kind, ExprKind::Binary(Binary::Divide, ..) | ExprKind::MethodCall(..)),
    }
}

/// What a loop does, as far as its text shows.
#[derive(Default)]
pub struct Effects {
    pub assigned_in_body: FxHashSet<Name>,
    /// The names in the condition and the step.
    pub header: FxHashSet<Name>,
    pub assigned_in_header: FxHashSet<Name>,
    /// Whether the body has a `break` or a `return`.
    pub leaves_early: bool,
    /// Whether the body does more than plain arithmetic.
    pub is_costly: bool,
    /// How many statements and expressions the body has.
    pub size: usize,
}

impl Lowerer<'_> {
    pub(super) fn effects(&self, it: &Loop) -> Effects {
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

    /// The cells of those names that are variables.
    pub(super) fn cells_of<'n>(&self, names: impl IntoIterator<Item = &'n Name>) -> Vec<usize> {
        let cells = |name: &Name| match self.find(name) {
            Some(Symbol::Variable { ty, start }) => *start..start + ty.len(),
            _ => 0..0,
        };
        names.into_iter().flat_map(cells).collect()
    }

    /// The cells that may change though the code does not name them.
    pub(super) fn cells_that_calls_change(&mut self) -> Vec<usize> {
        self.frame().receiver.clone().chain(self.changing_globals.iter().copied()).collect()
    }
}
