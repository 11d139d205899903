//! What each name means at the place being lowered.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Lowered, Lowerer, Reported, Value};
use crate::compiler::syntax::token::{Name, Token, closest};
use crate::compiler::types::Type;
use crate::compiler::{Problem, PropertyKind, Span, library};

#[derive(Clone)]
pub enum Symbol {
    /// Its scalars are the cells from `start` on.
    Variable {
        ty: Type,
        start: usize,
    },
    Constant(Rc<Value>),
    Uniform(Type),
    Type(Type),
    /// Its declaration had a mistake, so its uses say nothing more.
    Poisoned,
}

struct Entry {
    symbol: Symbol,
    span: Span,
    /// How many calls were open when it was declared: 0 for a global.
    frame: usize,
    /// Its place in `Scopes::declared`.
    order: usize,
    /// The counter of a finished `for`, which Unity's compiler keeps in scope.
    lingers: bool,
}

#[derive(Default)]
pub struct Scopes {
    entries: FxHashMap<Name, Vec<Entry>>,
    declared: Vec<Name>,
    /// Where the innermost block's names begin in `declared`.
    block_start: usize,
}

impl Scopes {
    /// How many names have been declared. A function sees only the globals before it.
    pub fn count(&self) -> usize {
        self.declared.len()
    }
}

impl Lowerer<'_> {
    pub(super) fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (start, cells) = (self.scopes.count(), self.flow.cells.len());
        let outer = std::mem::replace(&mut self.scopes.block_start, start);
        let result = lower(self);
        for name in self.scopes.declared.drain(start..) {
            self.scopes.entries.get_mut(&name).and_then(Vec::pop);
        }
        self.scopes.block_start = outer;
        self.flow.cells.truncate(cells);
        result
    }

    /// A scope whose names stay usable after it, unless they hide others.
    pub(super) fn loosely_scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.scopes.count();
        let outer = std::mem::replace(&mut self.scopes.block_start, start);
        let result = lower(self);
        self.scopes.block_start = outer;
        for (order, name) in self.scopes.declared.iter().enumerate().skip(start) {
            let entries = self.scopes.entries.get_mut(name).into_iter().flatten();
            entries.filter(|entry| entry.order == order).for_each(|entry| entry.lingers = true);
        }
        result
    }

    pub(super) fn define(&mut self, name: &Token, symbol: Symbol) {
        if let Some(earlier) = self.entry(&name.text)
            && earlier.order >= self.scopes.block_start
            && !earlier.lingers
            && !self.is_built_in(earlier.span)
            && !self.is_built_in(name.span)
        {
            let line = self.unit.sources.line(earlier.span);
            self.report(Problem::Redeclared { name: name.text.to_string(), line }, name.span);
        }
        let entry =
            Entry { symbol, span: name.span, frame: self.frames.len(), order: self.scopes.count(), lingers: false };
        self.scopes.entries.entry(name.text.clone()).or_default().push(entry);
        self.scopes.declared.push(name.text.clone());
    }

    /// Gives a variable its cells, and says where they start.
    pub(super) fn define_variable(&mut self, name: &Token, value: Value) -> usize {
        let start = self.flow.cells.len();
        self.flow.cells.extend(value.ids);
        self.define(name, Symbol::Variable { ty: value.ty, start });
        start
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        let globals = self.frames.last().map_or(usize::MAX, |frame| frame.visible_globals);
        let is_visible =
            |entry: &&Entry| if entry.frame == 0 { entry.order < globals } else { entry.frame == self.frames.len() };
        let mut visible = self.scopes.entries.get(name)?.iter().rev().filter(is_visible);
        visible.clone().find(|entry| !entry.lingers).or_else(|| visible.next())
    }

    pub(super) fn find(&self, name: &str) -> Option<&Symbol> {
        self.entry(name).map(|entry| &entry.symbol)
    }

    pub(super) fn symbol(&mut self, name: &Token) -> Lowered<Symbol> {
        match self.find(&name.text) {
            Some(Symbol::Poisoned) => Err(Reported),
            Some(symbol) => Ok(symbol.clone()),
            None if self.functions.contains_key(&name.text) || Type::named(&name.text).is_some() => {
                self.fail(Problem::NotAValue(name.text.to_string()), name.span)
            }
            None => Err(self.unknown(name, |symbol| !matches!(symbol, Symbol::Type(_)), [])),
        }
    }

    pub(super) fn unknown<'n>(
        &mut self,
        name: &Token,
        fits: fn(&Symbol) -> bool,
        others: impl IntoIterator<Item = &'n str>,
    ) -> Reported {
        if self.spend(self.scopes.count(), name.span).is_err() {
            return Reported;
        }
        let problem = self.explain(name, fits, others);
        self.report(problem, name.span)
    }

    /// Explains a name that means nothing here, as helpfully as what we know of it allows.
    pub(super) fn explain<'n>(
        &self,
        name: &Token,
        fits: fn(&Symbol) -> bool,
        others: impl IntoIterator<Item = &'n str>,
    ) -> Problem {
        let text = name.text.to_string();
        let is_later =
            self.scopes.entries.get(&name.text).is_some_and(|entries| entries.iter().any(|entry| entry.frame == 0));
        if is_later {
            Problem::DeclaredLater(text)
        } else if let Some(type_name) = self.type_of_property(&text) {
            Problem::UndeclaredProperty { name: text, type_name }
        } else if let Some(problem) = library::explain(&text) {
            problem
        } else {
            let visible = self.scopes.entries.keys().filter(|known| self.find(known).is_some_and(fits));
            let known = visible.chain(self.unit.macros).map(|known| &**known);
            let others: Vec<&str> = others.into_iter().collect();
            let suggestion = closest(&text, known.chain(others));
            Problem::UnknownName { name: text, suggestion }
        }
    }

    fn type_of_property(&self, name: &str) -> Option<&'static str> {
        let texture = crate::compiler::TextureInfo::named(name).map(|(texture, _)| texture);
        Some(match self.interface.property(texture.unwrap_or(name))?.kind {
            PropertyKind::Texture { .. } if texture.is_none() => "sampler2D",
            PropertyKind::Texture { .. } | PropertyKind::Color { .. } | PropertyKind::Vector { .. } => "float4",
            _ => "float",
        })
    }
}
