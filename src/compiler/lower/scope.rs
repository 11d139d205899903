//! What each name means at the place being lowered.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Lowered, Lowerer, Reported, Value};
use crate::compiler::diagnostics::Habit;
use crate::compiler::syntax::ast::Stmt;
use crate::compiler::syntax::token::{Name, Token, closest};
use crate::compiler::types::Type;
use crate::compiler::{Problem, PropertyKind, Span, TextureInfo, library};

#[derive(Clone)]
pub enum Symbol {
    /// The variable's scalars are the cells from `start` on.
    Variable {
        ty: Type,
        start: usize,
    },
    /// Declared `const`, and so fit for an array's length if its value is known.
    Constant(Rc<Value>),
    /// A `const` parameter, or a static variable that nothing assigns to.
    ReadOnly(Rc<Value>),
    /// A local, as its own initialiser sees it.
    Initialising(Type),
    Uniform(Type),
    Type(Type),
    /// A name whose declaration had a mistake. Its uses report nothing more.
    Poisoned,
}

struct Entry {
    symbol: Symbol,
    span: Span,
    /// How many calls were open when the name was declared: 0 for a global.
    frame: usize,
    /// The entry's place in `Scopes::declared`.
    order: usize,
    /// Whether it is declared in the header of a `for`.
    is_counter: bool,
}

#[derive(Default)]
pub struct Scopes {
    entries: FxHashMap<Name, Vec<Entry>>,
    declared: Vec<Name>,
    /// Where the innermost block's names begin in `declared`.
    block_start: usize,
}

impl Scopes {
    /// Lets the names that follow hide those so far, as if a block had been opened.
    pub fn start_inner_block(&mut self) {
        self.block_start = self.count();
    }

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

    /// The scope of a statement with no braces under an `if` or a loop. A name that it declares clashes with those
    /// of the block around it.
    pub(super) fn substatement(&mut self, stmt: &Stmt) {
        let block_start = self.scopes.block_start;
        self.scoped(|this| {
            this.scopes.block_start = block_start;
            this.statement(stmt);
        });
    }

    /// The student's earlier declaration of this name in the innermost block.
    fn clashing_entry(&self, name: &Token) -> Option<&Entry> {
        let entry = self.entry(&name.text).filter(|entry| entry.order >= self.scopes.block_start)?;
        (!self.is_built_in(entry.span) && !self.is_built_in(name.span)).then_some(entry)
    }

    pub(super) fn report_redeclared(&mut self, name: &Token, earlier: Span) {
        let line = self.unit.sources.line(earlier);
        self.report(Problem::Redeclared { name: name.text.to_string(), line }, name.span);
    }

    pub(super) fn check_is_new(&mut self, name: &Token) {
        if let Some(earlier) = self.clashing_entry(name) {
            self.report_redeclared(name, earlier.span);
        }
    }

    pub(super) fn define(&mut self, name: &Token, symbol: Symbol) {
        self.check_is_new(name);
        self.push_entry(name, symbol, false);
    }

    /// Unity's compiler puts a `for` loop's counter into the block around the loop, where it takes the place of any
    /// earlier variable of that name. Replacing a parameter or another counter is common, and gets no warning.
    pub(super) fn define_counter(&mut self, name: &Token, symbol: Symbol) {
        if let Some(earlier) = self.clashing_entry(name)
            && !earlier.is_counter
            && self.frames.last().is_some_and(|frame| earlier.order >= frame.first_local)
        {
            let line = self.unit.sources.line(earlier.span);
            self.report(Problem::CounterReplaces { name: name.text.to_string(), line }, name.span);
        }
        self.push_entry(name, symbol, true);
    }

    fn push_entry(&mut self, name: &Token, symbol: Symbol, is_counter: bool) {
        let entry = Entry { symbol, span: name.span, frame: self.frames.len(), order: self.scopes.count(), is_counter };
        self.scopes.entries.entry(name.text.clone()).or_default().push(entry);
        self.scopes.declared.push(name.text.clone());
    }

    /// Gives a value cells of its own, which last to the end of the block.
    pub(super) fn allocate(&mut self, value: Value) -> Symbol {
        let start = self.flow.cells.len();
        self.flow.cells.extend(value.ids);
        Symbol::Variable { ty: value.ty, start }
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        let globals = self.frames.last().map_or(usize::MAX, |frame| frame.visible_globals);
        let is_visible =
            |entry: &&Entry| if entry.frame == 0 { entry.order < globals } else { entry.frame == self.frames.len() };
        self.scopes.entries.get(name)?.iter().rev().find(is_visible)
    }

    /// The line on which a variable of this name is declared, if there is one in scope.
    pub(super) fn line_of_variable(&self, name: &str) -> Option<usize> {
        let entry = self.entry(name).filter(|entry| !matches!(entry.symbol, Symbol::Type(_) | Symbol::Poisoned))?;
        Some(self.unit.sources.line(entry.span))
    }

    /// Whether the name is a parameter, or a local variable that is not static.
    pub(super) fn is_local_variable(&self, name: &str) -> bool {
        let first_cell = self.frames.last().map_or(usize::MAX, |frame| frame.result_start);
        matches!(self.find(name), Some(&Symbol::Variable { start, .. }) if start >= first_cell)
    }

    pub(super) fn is_counter(&self, name: &str) -> bool {
        self.entry(name).is_some_and(|entry| entry.is_counter)
    }

    /// Whether the name is a loop's counter, behind which another variable of this function is hidden.
    pub(super) fn is_hiding_counter(&self, name: &str) -> bool {
        let mut entries = self.scopes.entries.get(name).into_iter().flatten();
        self.is_counter(name) && entries.any(|entry| entry.frame == self.frames.len() && !entry.is_counter)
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

    /// Reports a name that means nothing here. A suggestion is one of the symbols that `fits`, or one of `others`.
    pub(super) fn unknown<'n>(
        &mut self,
        name: &Token,
        fits: fn(&Symbol) -> bool,
        others: impl IntoIterator<Item = &'n str>,
    ) -> Reported {
        if self.count_steps(self.scopes.count(), name.span).is_err() {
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
        if is_later && self.find(&text).is_none() {
            Problem::DeclaredLater(text)
        } else if let Some(type_name) = self.type_of_property(&text) {
            Problem::UndeclaredProperty { name: text, type_name }
        } else if let Some(habit) = Habit::of_name(&text) {
            Problem::Csharp(habit)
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
        let texture = TextureInfo::named(name).map(|(texture, _)| texture);
        Some(match self.interface.property(texture.unwrap_or(name))?.kind {
            PropertyKind::Texture { .. } if texture.is_none() => "sampler2D",
            PropertyKind::Texture { .. } | PropertyKind::Color { .. } | PropertyKind::Vector { .. } => "float4",
            _ => "float",
        })
    }
}
