//! Tokens to syntax tree, by recursive descent.
//!
//! The parser reads on after a mistake, so that the student sees several at once. A missing
//! semicolon is simply supplied. After anything worse it skips the statement and marks the function
//! as damaged, so that no later stage reports the consequences.

mod expr;
mod item;
mod name;
mod number;
mod stmt;
mod variable;

use rustc_hash::FxHashSet;

pub use self::name::KEYWORDS;
pub use self::variable::QUALIFIERS;
use super::ast::{Attribute, Expr, Item};
use super::lexer::Kind;
use super::token::{Cursor, Name, Token};
use crate::compiler::diagnostics::{Feature, Wanted};
use crate::compiler::{Diagnostic, Limit, Problem, Span};

type Parsed<T> = Result<T, Diagnostic>;

/// Fails at the first mistake outside a function's body. Those inside go into `diagnostics`.
pub fn parse(tokens: &[Token], end: Span, diagnostics: &mut Vec<Diagnostic>) -> Parsed<Vec<Item>> {
    let mut parser = Parser::new(tokens, end, diagnostics);
    while !parser.cursor.is_done() {
        parser.item()?;
    }
    Ok(parser.items)
}

/// Parses tokens that must be exactly one expression, such as the condition of an `#if`.
pub fn expression(tokens: &[Token], end: Span) -> Parsed<Expr> {
    let mut unused = Vec::new();
    let mut parser = Parser::new(tokens, end, &mut unused);
    let expr = parser.expression()?;
    if parser.cursor.is_done() { Ok(expr) } else { Err(parser.cursor.unexpected(Wanted::End)) }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    diagnostics: &'a mut Vec<Diagnostic>,
    items: Vec<Item>,
    /// The structs and typedefs so far. Without them `(a) - b` cannot be told from a cast.
    type_names: FxHashSet<Name>,
    /// The full names of the namespaces and structs around the cursor, innermost last.
    namespaces: Vec<Name>,
    /// The full name of everything that has been declared inside a namespace.
    members: FxHashSet<Name>,
    depth: usize,
    /// Whether a statement of the function being read had to be skipped.
    is_damaged: bool,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token], end: Span, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            cursor: Cursor::new(tokens, end),
            diagnostics,
            items: Vec::new(),
            type_names: FxHashSet::default(),
            namespaces: Vec::new(),
            members: FxHashSet::default(),
            depth: 0,
            is_damaged: false,
        }
    }

    /// Notes a mistake that does not stop the reading.
    fn report(&mut self, problem: Problem, span: Span) {
        self.diagnostics.push(problem.at(span));
    }

    /// Counts one more level of the tree. Every later stage recurses over it, so its depth is limited.
    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        Limit::Nesting.check(self.depth, self.cursor.peek().span)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let parsed = self.descend().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    /// A semicolon that is missing where a line or a statement plainly ends is reported and supplied.
    fn semicolon(&mut self) -> Parsed<()> {
        let Err(missing) = self.cursor.expect(";") else { return Ok(()) };
        let next = self.cursor.peek();
        let starts_statement =
            next.is("}") || next.is("return") || self.is_type(next) && self.cursor.ahead(1).kind == Kind::Word;
        if !next.starts_line && !starts_statement && next.span.start != self.cursor.previous().start {
            return Err(self.cursor.unexpected(Wanted::Operator));
        }
        self.diagnostics.push(missing);
        Ok(())
    }

    /// Reads the `{` at the cursor, then calls `parse` for each thing up to the matching `}`.
    fn braced(&mut self, mut parse: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        let open = self.cursor.expect("{")?;
        while !self.cursor.eat("}") {
            if self.cursor.is_done() {
                return Err(Problem::Unclosed("{", "}").at(open));
            }
            self.nested(&mut parse)?;
        }
        Ok(())
    }

    fn attributes(&mut self) -> Parsed<Vec<Attribute>> {
        let mut attributes = Vec::new();
        while self.cursor.eat("[") {
            let name = self.word(Wanted::Name)?;
            if matches!(&*name.text, "maxvertexcount" | "domain" | "partitioning") {
                return Err(Problem::Unsupported(Feature::GeometryStage).at(name.span));
            }
            let arguments = if self.cursor.eat("(") { self.arguments(")")? } else { Vec::new() };
            self.cursor.expect("]")?;
            attributes.push(Attribute { name, arguments });
        }
        Ok(attributes)
    }
}
