//! Parts of values, and assignment to them.

use super::scope::Symbol;
use super::{Lowered, Lowerer, Value};
use crate::compiler::ir::{Id, Op};
use crate::compiler::syntax::ast::{Expr, ExprKind};
use crate::compiler::syntax::token::{Token, closest};
use crate::compiler::types::{Shape, Type};
use crate::compiler::{ProbeKind, Problem, Span};

/// What an assignment changes. A computed index could mean several sets of cells, so each set
/// comes with the condition under which it is the one.
pub struct Place {
    ty: Type,
    choices: Vec<(Id, Vec<usize>)>,
}

/// What `[]` takes out of a type, and how many of those it has.
pub fn parts(ty: &Type) -> Option<(Type, usize)> {
    match *ty {
        Type::Array(ref element, count) => Some((Type::clone(element), count)),
        Type::Numeric(scalar, Shape::Vector(len @ 2..)) => Some((Type::scalar(scalar), len)),
        Type::Numeric(scalar, Shape::Matrix { rows, columns }) => {
            Some((Type::Numeric(scalar, Shape::Vector(columns)), rows))
        }
        _ => None,
    }
}

impl Lowerer<'_> {
    pub(super) fn place(&mut self, expr: &Expr) -> Lowered<Place> {
        match &expr.kind {
            ExprKind::Name(name) => match self.symbol(name)? {
                Symbol::Variable { ty, start } => {
                    Ok(Place { choices: vec![(self.ir.bool(true), (start..start + ty.len()).collect())], ty })
                }
                _ => self.fail(Problem::ReadOnly(name.text.to_string()), name.span),
            },
            ExprKind::Member(whole, member) => {
                self.check_csharp_class(whole, member)?;
                let base = self.place(whole)?;
                let (ty, places) = self.member(whole, &base.ty, member)?;
                if matches!(base.ty, Type::Numeric(..))
                    && (1..places.len()).any(|at| places[..at].contains(&places[at]))
                {
                    return self.fail(Problem::RepeatedComponent(member.text.to_string()), member.span);
                }
                let narrow =
                    |(when, cells): (Id, Vec<usize>)| (when, places.iter().map(|&place| cells[place]).collect());
                Ok(Place { ty, choices: base.choices.into_iter().map(narrow).collect() })
            }
            ExprKind::Index(base, index) => {
                let whole = self.place(base)?;
                let Some((ty, count)) = parts(&whole.ty) else {
                    return self.fail(Problem::NotIndexable(whole.ty.to_string()), base.span);
                };
                let index = self.index(index, count)?;
                let known = self.ir.code.constant(index).map(|known| known as usize);
                // A GPU can address arrays only. Unity's compiler copes in a loop, by unrolling it.
                if known.is_none() && matches!(whole.ty, Type::Numeric(..)) && !self.loops.is_rolled {
                    self.report_if_reachable(Problem::ComputedComponent(whole.ty.to_string()), expr.span);
                }
                let mut choices = Vec::new();
                for (outer, cells) in &whole.choices {
                    for (position, cells) in
                        cells.chunks(ty.len()).enumerate().filter(|&(at, _)| known.is_none_or(|known| known == at))
                    {
                        let position = self.ir.uint(position as u32);
                        let is_meant = self.ir.op(Op::BitsEqual, &[index, position]);
                        choices.push((self.ir.and(*outer, is_meant), cells.to_vec()));
                    }
                }
                self.count_steps(choices.len() * (2 + ty.len()) + count / 16, expr.span)?;
                Ok(Place { ty, choices })
            }
            _ => self.fail(Problem::NotAssignable, expr.span),
        }
    }

    pub(super) fn load(&mut self, place: &Place) -> Value {
        let mut value = self.zero(&place.ty);
        for (when, cells) in &place.choices {
            for (id, &cell) in value.ids.iter_mut().zip(cells) {
                *id = self.ir.select(*when, self.flow.cells[cell], *id);
            }
        }
        value
    }

    /// Gives the value as it was stored. `span` is where a mismatch is reported.
    pub(super) fn store(&mut self, place: &Place, value: Value, target: &Expr, span: Span) -> Lowered<Value> {
        let value = self.convert(value, &place.ty, span)?;
        for (when, cells) in &place.choices {
            for (&id, &cell) in value.ids.iter().zip(cells) {
                self.flow.cells[cell] = self.ir.select(*when, id, self.flow.cells[cell]);
            }
        }
        self.probe(ProbeKind::Assignment, || target.label(), target.span, &value);
        Ok(value)
    }

    /// The type of a field or swizzle, and where its scalars lie in the whole.
    pub(super) fn member(&mut self, base: &Expr, ty: &Type, member: &Token) -> Lowered<(Type, Vec<usize>)> {
        let mut suggestion = None;
        match ty {
            Type::Struct(it) => {
                if let Some(field) = it.fields.iter().find(|field| field.name.text == member.text) {
                    return Ok((field.ty.clone(), (field.start..field.start + field.ty.len()).collect()));
                }
                suggestion = closest(&member.text, it.fields.iter().map(|field| &*field.name.text));
            }
            &Type::Numeric(scalar, shape) => {
                if let Some(places) = swizzle(shape, &member.text).filter(|places| (1..=4).contains(&places.len())) {
                    return Ok((Type::Numeric(scalar, Shape::Vector(places.len())), places));
                }
            }
            _ => {}
        }
        self.check_csharp_property(base, ty, member)?;
        if let ExprKind::Name(name) = &base.kind
            && let Some(line) = self.line_of_variable(&name.text).filter(|_| self.is_hiding_counter(&name.text))
        {
            return self.fail(Problem::HiddenByCounter { name: name.text.to_string(), line }, name.span);
        }
        let available = match ty {
            Type::Array(..) => "Length".to_owned(),
            Type::Struct(it) => it.fields.iter().map(|field| &*field.name.text).collect::<Vec<_>>().join(", "),
            &Type::Numeric(_, Shape::Vector(len)) => format!("{} / {}", &"xyzw"[..len], &"rgba"[..len]),
            Type::Numeric(_, Shape::Matrix { rows, columns }) => format!("_m00 … _m{}{}", rows - 1, columns - 1),
            _ => return self.fail(Problem::NotNumeric(ty.to_string()), member.span),
        };
        self.fail(
            Problem::NoMember { type_name: ty.to_string(), member: member.text.to_string(), available, suggestion },
            member.span,
        )
    }
}

/// The scalars that a swizzle picks: `xy` or `rg` on a vector, and on a matrix `_m00_m11` or, counted from 1, `_11_22`.
fn swizzle(shape: Shape, text: &str) -> Option<Vec<usize>> {
    match shape {
        Shape::Vector(len) => {
            ["xyzw", "rgba"].iter().find_map(|letters| text.chars().map(|letter| letters[..len].find(letter)).collect())
        }
        Shape::Matrix { rows, columns } => {
            let base = if text.starts_with("_m") { b'0' } else { b'1' };
            let element = |name: &str| {
                let (first, row, column) = match *name.as_bytes() {
                    [b'm', row, column] => (b'0', row, column),
                    [row, column] => (b'1', row, column),
                    _ => return None,
                };
                let [row, column] = [row, column].map(|digit| usize::from(digit.wrapping_sub(first)));
                (first == base && row < rows && column < columns).then_some(row * columns + column)
            };
            text.strip_prefix('_')?.split('_').map(element).collect()
        }
    }
}
