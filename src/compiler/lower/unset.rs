//! Variables that have no value yet, by the rules of Unity's compiler.
//!
//! Such a variable holds a placeholder, which is a zero that nothing folds. Placeholders may be copied, passed and
//! returned freely. Computing with one is a mistake, but only if an output turns out to need the result: so
//! `colour *= 2; colour.a = 1;` is fine with the alpha unset. Where only some paths set a variable Unity says nothing
//! and draws whatever the register held, so there we warn.

use std::rc::Rc;

use super::{Lowerer, Value};
use crate::compiler::ir::{Id, Scalar};
use crate::compiler::syntax::ast::Variable;
use crate::compiler::syntax::token::Token;
use crate::compiler::types::Type;
use crate::compiler::{Problem, Span};

/// What is known of a placeholder.
#[derive(Clone)]
pub struct Unset {
    /// The variable or field that it was made for, such as `o.uv`.
    pub name: Rc<str>,
    /// False if some paths do give a value.
    pub is_certain: bool,
    /// Whether a path with no value has come by a jump. Unity's compiler notices those, unlike the sides of a plain
    /// `if`.
    pub is_jumped_over: bool,
    /// Where an ` = 0` would give the variable a value.
    initialiser: Option<Span>,
}

impl Lowerer<'_> {
    /// What a local with no initial value starts as.
    pub(super) fn unset_local(&mut self, variable: &Variable, ty: &Type) -> Value {
        let initialiser = matches!(ty, Type::Numeric(..)).then_some(variable.name.span.after());
        self.placeholders(&variable.name, ty, initialiser)
    }

    pub(super) fn unset_value(&mut self, name: &Token, ty: &Type) -> Value {
        self.placeholders(name, ty, None)
    }

    /// The scalars of one field share a placeholder, so that an element picked from an unset array is unset too.
    fn placeholders(&mut self, variable: &Token, ty: &Type, initialiser: Option<Span>) -> Value {
        if self.in_library() {
            return self.zero(ty);
        }
        let mut ids = Vec::with_capacity(ty.len());
        let mut previous: Option<((String, Scalar), Id)> = None;
        for (index, scalar) in ty.scalars().enumerate() {
            let field = (ty.field_path(index), scalar);
            let shared = previous.take().filter(|(earlier, _)| *earlier == field);
            let id = shared.map(|(_, id)| id).unwrap_or_else(|| {
                let id = self.unknown_scalar(scalar);
                let name = format!("{}{}", variable.text, field.0).into();
                self.unset.insert(id, Unset { name, is_certain: true, is_jumped_over: false, initialiser });
                id
            });
            ids.push(id);
            previous = Some((field, id));
        }
        Value { ty: ty.clone(), ids }
    }

    /// Call on the operands of whatever computes with them.
    pub(super) fn read(&mut self, ids: &mut [Id], span: Span) {
        self.read_with(ids, span, false);
    }

    /// `is_sum` is for the variable of a `+=`, which was surely meant to start at zero.
    pub(super) fn read_with(&mut self, ids: &mut [Id], span: Span, is_sum: bool) {
        for id in ids {
            if let Some(Unset { name, is_certain, initialiser, .. }) = self.unset.get(id).cloned() {
                let name = name.to_string();
                let problem = match is_certain {
                    true => Problem::Unset { name, initialiser: initialiser.filter(|_| is_sum) },
                    false => Problem::MaybeUnset { name, initialiser },
                };
                *id = self.report_if_needed(*id, problem, span);
            }
        }
    }

    /// What is known of the first of these scalars that has no value, or else of the first that may have none.
    pub(super) fn first_unset(&self, ids: &[Id]) -> Option<Unset> {
        ids.iter().filter_map(|id| self.unset.get(id)).min_by_key(|unset| !unset.is_certain).cloned()
    }

    /// Records that `copy` is unset wherever `original` is.
    pub(super) fn inherit_unset(&mut self, copy: Id, original: Id) {
        if copy != original
            && let Some(unset) = self.unset.get(&original).cloned()
        {
            self.unset.insert(copy, unset);
        }
    }

    /// Records that `merged` is one or the other of `sides`, by the path that was taken.
    pub(super) fn merge_unset(&mut self, merged: Id, sides: [Id; 2], by_jump: bool) {
        if let Some(unset) = self.first_unset(&sides).filter(|_| !sides.contains(&merged)) {
            let is_certain = sides.iter().all(|side| self.unset.get(side).is_some_and(|unset| unset.is_certain));
            self.unset.insert(merged, Unset { is_certain, is_jumped_over: unset.is_jumped_over || by_jump, ..unset });
        }
    }

    /// Lowers a loop that Unity's compiler keeps as a loop. It cannot tell the first iteration from the later ones,
    /// so a cell that the loop assigns to is not certain to be unset inside it.
    pub(super) fn with_uncertain_cells(&mut self, cells: &[usize], lower: impl FnOnce(&mut Self)) {
        let mut replaced = Vec::new();
        for &cell in cells {
            let original = self.flow.cells[cell];
            if let Some(unset) = self.unset.get(&original).cloned() {
                let uncertain = self.ir.var(original);
                self.unset.insert(uncertain, Unset { is_certain: false, ..unset });
                self.flow.cells[cell] = uncertain;
                replaced.push((cell, original, uncertain));
            }
        }
        lower(self);
        for (cell, original, uncertain) in replaced {
            if self.flow.cells[cell] == uncertain {
                self.flow.cells[cell] = original;
            }
        }
    }
}
