//! Tokens to syntax tree: declarations here, statements and expressions beside.
//!
//! The parser reads on after a mistake, so that the student sees several at once. A missing
//! semicolon is simply supplied. After anything worse it skips the statement and marks the function
//! as damaged, so that no later stage reports the consequences.

mod expr;
mod stmt;

use rustc_hash::FxHashSet;

use super::ast::{Body, Expr, Function, Item, Qualifiers, Struct, Variable};
use super::lexer::Kind;
use super::token::{Cursor, Name, Token};
use crate::compiler::diagnostics::{Feature, Wanted};
use crate::compiler::types::Type;
use crate::compiler::{Diagnostic, Limit, Problem, Span};

type Parsed<T> = Result<T, Diagnostic>;

pub const KEYWORDS: [&str; 16] = [
    "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "discard", "return",
    "struct", "typedef", "true", "false",
];
pub const QUALIFIERS: [&str; 15] = [
    "static",
    "const",
    "uniform",
    "in",
    "out",
    "inout",
    "inline",
    "nointerpolation",
    "noperspective",
    "centroid",
    "linear",
    "precise",
    "extern",
    "row_major",
    "column_major",
];

/// Fails at the first mistake outside a function's body. Those inside go into `diagnostics`.
pub fn parse(tokens: &[Token], end: Span, diagnostics: &mut Vec<Diagnostic>) -> Parsed<Vec<Item>> {
    let mut parser = Parser::new(tokens, end, diagnostics);
    let mut items = Vec::new();
    while !parser.cursor.is_done() {
        parser.item(&mut items)?;
    }
    Ok(items)
}

pub fn expression(tokens: &[Token], end: Span) -> Parsed<Expr> {
    let mut unused = Vec::new();
    let mut parser = Parser::new(tokens, end, &mut unused);
    let expr = parser.expression()?;
    if parser.cursor.is_done() { Ok(expr) } else { Err(parser.cursor.unexpected(Wanted::End)) }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// Structs and typedefs so far. Without them `(a) - b` cannot be told from a cast.
    type_names: FxHashSet<Name>,
    depth: usize,
    damaged: bool,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token], end: Span, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            cursor: Cursor::new(tokens, end),
            diagnostics,
            type_names: FxHashSet::default(),
            depth: 0,
            damaged: false,
        }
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

    fn is_type(&self, token: &Token) -> bool {
        token.kind == Kind::Word && (Type::named(&token.text).is_some() || self.type_names.contains(&token.text))
    }

    fn name(&mut self, wanted: Wanted) -> Parsed<Token> {
        if KEYWORDS.contains(&&*self.cursor.peek().text) {
            return Err(self.cursor.unexpected(wanted));
        }
        self.cursor.expect_kind(Kind::Word, wanted)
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

    /// Skips hints such as `[unroll]`.
    fn attributes(&mut self) -> Parsed<()> {
        while self.cursor.eat("[") {
            let name = self.name(Wanted::Name)?;
            if matches!(&*name.text, "maxvertexcount" | "domain" | "partitioning") {
                return Err(Problem::Unsupported(Feature::GeometryStage).at(name.span));
            }
            if self.cursor.eat("(") {
                self.arguments(")")?;
            }
            self.cursor.expect("]")?;
        }
        Ok(())
    }

    fn item(&mut self, items: &mut Vec<Item>) -> Parsed<()> {
        self.attributes()?;
        if self.cursor.eat(";") {
            return Ok(());
        }
        let (first, second) = (self.cursor.peek(), self.cursor.ahead(1));
        if ["}", "return", "if", "for", "while"].iter().any(|start| first.is(start)) || second.is("=") || second.is(".")
        {
            return Err(Problem::OutsideFunction.at(first.span));
        }
        if self.cursor.eat("struct") {
            items.push(Item::Struct(self.structure()?));
        } else if self.cursor.eat("typedef") {
            let alias = self.variable()?;
            self.type_names.insert(alias.name.text.clone());
            items.push(Item::Typedef(alias));
            self.semicolon()?;
        } else if self.cursor.eat("cbuffer") {
            self.name(Wanted::Name)?;
            self.semantic()?;
            items.extend(self.fields()?.into_iter().map(Item::Global));
        } else {
            let first = self.variable()?;
            if self.cursor.eat("(") {
                items.push(Item::Function(self.function(first)?));
            } else {
                items.extend(self.declaration(first)?.into_iter().map(Item::Global));
            }
        }
        Ok(())
    }

    fn structure(&mut self) -> Parsed<Struct> {
        let name = self.name(Wanted::Name)?;
        self.type_names.insert(name.text.clone());
        let fields = self.fields()?;
        self.semicolon()?;
        Ok(Struct { name, fields })
    }

    fn fields(&mut self) -> Parsed<Vec<Variable>> {
        let open = self.cursor.expect("{")?;
        let mut fields = Vec::new();
        while !self.cursor.eat("}") {
            if self.cursor.is_done() {
                return Err(Problem::Unclosed("{", "}").at(open));
            }
            if !self.cursor.eat(";") {
                let first = self.variable()?;
                if self.cursor.at("(") {
                    return Err(Problem::Unsupported(Feature::Method).at(first.name.span));
                }
                fields.extend(self.declaration(first)?);
            }
        }
        Ok(fields)
    }

    fn function(&mut self, mut signature: Variable) -> Parsed<Function> {
        let mut parameters = Vec::new();
        if self.cursor.ahead(1).is(")") {
            self.cursor.eat("void");
        }
        while !self.cursor.at(")") && (parameters.is_empty() || self.cursor.eat(",")) {
            parameters.push(self.variable()?);
        }
        self.cursor.expect(")")?;
        signature.semantic = self.semantic()?;
        let body = if self.cursor.eat(";") {
            Body::Absent
        } else {
            self.damaged = false;
            let block = self.block()?;
            if self.damaged { Body::Damaged } else { Body::Block(block) }
        };
        Ok(Function { signature, parameters, body })
    }

    /// The rest of `float a = 1, b;` after its first variable.
    fn declaration(&mut self, first: Variable) -> Parsed<Vec<Variable>> {
        let mut variables = vec![first];
        while self.cursor.eat(",") {
            if self.cursor.peek().kind == Kind::Number {
                return Err(Problem::DecimalComma.at(self.cursor.previous()));
            }
            variables.push(self.declarator(variables[0].qualifiers, variables[0].type_name.clone())?);
        }
        self.semicolon()?;
        Ok(variables)
    }

    fn variable(&mut self) -> Parsed<Variable> {
        let mut qualifiers = Qualifiers::default();
        while QUALIFIERS.contains(&&*self.cursor.peek().text) {
            match &*self.cursor.take().text {
                "static" => qualifiers.is_static = true,
                "const" => qualifiers.is_const = true,
                "uniform" => qualifiers.is_uniform = true,
                "in" => qualifiers.is_in = true,
                "out" => qualifiers.is_out = true,
                "inout" => (qualifiers.is_in, qualifiers.is_out) = (true, true),
                "nointerpolation" => qualifiers.is_flat = true,
                "noperspective" => qualifiers.is_screen_linear = true,
                _ => {}
            }
        }
        let type_name = self.type_name()?;
        self.declarator(qualifiers, type_name)
    }

    /// Gives `unsigned int` and `vector<float, 3>` their short names.
    fn type_name(&mut self) -> Parsed<Token> {
        let mut name = self.name(Wanted::Type)?;
        if let Some(feature) = Feature::named(&name.text) {
            return Err(Problem::Unsupported(feature).at(name.span));
        }
        if name.is("unsigned") {
            name.text = format!("u{}", self.name(Wanted::Type)?.text).into();
        } else if (name.is("vector") || name.is("matrix")) && self.cursor.eat("<") {
            let scalar = self.name(Wanted::Type)?.text;
            let mut sides = Vec::new();
            while self.cursor.eat(",") {
                sides.push(self.cursor.expect_kind(Kind::Number, Wanted::Number)?.text);
            }
            self.cursor.expect(">")?;
            name.text = format!("{scalar}{}", sides.join("x")).into();
        }
        Ok(name)
    }

    fn declarator(&mut self, qualifiers: Qualifiers, type_name: Token) -> Parsed<Variable> {
        let name = self.name(Wanted::Name)?;
        let mut dimensions = Vec::new();
        while self.cursor.eat("[") {
            Limit::Nesting.check(dimensions.len(), name.span)?;
            dimensions.push(if self.cursor.at("]") { None } else { Some(self.assignment()?) });
            self.cursor.expect("]")?;
        }
        let semantic = self.semantic()?;
        let initial = if self.cursor.eat("=") { Some(self.initialiser()?) } else { None };
        Ok(Variable { qualifiers, type_name, name, dimensions, semantic, initial })
    }

    fn semantic(&mut self) -> Parsed<Option<Token>> {
        if !self.cursor.eat(":") {
            return Ok(None);
        }
        let semantic = self.name(Wanted::Semantic)?;
        if (semantic.is("register") || semantic.is("packoffset")) && self.cursor.eat("(") {
            return self.arguments(")").map(|_| None);
        }
        Ok(Some(semantic))
    }
}
