//! Statements.

use super::variable::Role;
use super::{KEYWORDS, Parsed, Parser, QUALIFIERS};
use crate::compiler::Problem;
use crate::compiler::diagnostics::{Feature, Habit, Wanted};
use crate::compiler::syntax::ast::{Attribute, Case, Expr, If, Item, Loop, Stmt, StmtKind, Switch, Unrolling};
use crate::compiler::syntax::lexer::Kind;

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parsed<Vec<Stmt>> {
        let open = self.cursor.expect("{")?;
        let stmts = self.statements()?;
        if self.cursor.eat("}") { Ok(stmts) } else { Err(Problem::Unclosed("{", "}").at(open)) }
    }

    /// Reads statements up to a `}`, a `case`, or the start of a function, which means that a `}` was forgotten.
    fn statements(&mut self) -> Parsed<Vec<Stmt>> {
        let mut stmts = Vec::new();
        while !self.cursor.is_done()
            && !["}", "case", "default"].iter().any(|end| self.cursor.at(end))
            && !self.at_function()
        {
            let start = self.cursor.position;
            match self.statement() {
                Ok(stmt) => stmts.push(stmt),
                Err(error) if matches!(error.problem, Problem::OverLimit(_) | Problem::Unclosed(..)) => {
                    return Err(error);
                }
                Err(error) => {
                    self.diagnostics.push(error);
                    self.is_damaged = true;
                    self.skip_statement(start);
                }
            }
        }
        Ok(stmts)
    }

    fn at_function(&self) -> bool {
        let [ty, name, bracket] = [0, 1, 2].map(|distance| self.cursor.ahead(distance));
        bracket.is("(") && name.kind == Kind::Word && !name.starts_line && self.is_type(ty)
    }

    /// Moves past the statement that began at `start` and went wrong at the cursor.
    fn skip_statement(&mut self, start: usize) {
        let mistake = std::mem::replace(&mut self.cursor.position, start);
        let mut header_semicolons = if self.cursor.at("for") { 2 } else { 0 };
        let mut braces = 0;
        while !(self.cursor.is_done() || braces == 0 && self.cursor.at("}")) {
            let token = self.cursor.take();
            braces += i32::from(token.is("{")) - i32::from(token.is("}"));
            header_semicolons -= i32::from(token.is(";"));
            let ends = token.is("}") || token.is(";") && header_semicolons < 0;
            if ends && braces == 0 && self.cursor.position > mistake && !self.cursor.at("else") {
                break;
            }
        }
    }

    fn statement(&mut self) -> Parsed<Stmt> {
        let attributes = self.attributes()?;
        let span = self.cursor.peek().span;
        let mut kind = self.nested(Self::statement_kind)?;
        self.apply_attributes(attributes, &mut kind);
        Ok(Stmt { kind, span })
    }

    /// Unity warns of an attribute that does not suit its statement.
    fn apply_attributes(&mut self, attributes: Vec<Attribute>, kind: &mut StmtKind) {
        for Attribute { name, arguments } in attributes {
            match (&mut *kind, &*name.text) {
                (StmtKind::Loop(it), "unroll" | "loop") if !matches!(it.unrolling, Unrolling::Unspecified) => {
                    self.report(Problem::RepeatedUnrolling, name.span);
                }
                (StmtKind::Loop(it), "unroll") => {
                    it.unrolling = arguments.into_iter().next().map_or(Unrolling::Fully, Unrolling::UpTo);
                }
                (StmtKind::Loop(it), "loop") => it.unrolling = Unrolling::Never,
                (StmtKind::If(it), "branch") => it.must_branch = true,
                (StmtKind::Switch(it), "branch" | "forcecase") => it.must_branch = true,
                (StmtKind::Loop(_), "fastopt" | "allow_uav_condition")
                | (StmtKind::If(_), "flatten")
                | (StmtKind::Switch(_), "flatten" | "call") => {}
                _ => self.report(Problem::IgnoredAttribute(name.text.to_string()), name.span),
            }
        }
    }

    fn statement_kind(&mut self) -> Parsed<StmtKind> {
        if self.cursor.at("{") {
            return self.block().map(StmtKind::Block);
        }
        if self.at_declaration() {
            return self.locals();
        }
        let start = self.cursor.position;
        let kind = match &*self.cursor.take().text {
            ";" => return Ok(StmtKind::Block(Vec::new())),
            "typedef" => {
                let head = self.head()?;
                let first = self.declarator(&head, Role::Alias)?;
                return self.declaration(&head, first, Role::Alias).map(StmtKind::Typedef);
            }
            "foreach" if self.cursor.at("(") && self.cursor.ahead(3).is("in") => {
                return Err(Problem::Csharp(Habit::Foreach).at(self.cursor.previous()));
            }
            "if" => {
                let (condition, yes) = (self.bracketed()?, self.statement()?);
                let no = if self.cursor.eat("else") { Some(self.statement()?) } else { None };
                return Ok(StmtKind::If(Box::new(If { condition, yes, no, must_branch: false })));
            }
            "for" => return self.for_loop(),
            "while" => {
                let condition = Some(self.bracketed()?);
                return Ok(loop_statement(None, condition, None, self.statement()?, true));
            }
            "switch" => return self.switch(),
            "do" => {
                let body = self.statement()?;
                self.cursor.expect("while")?;
                let condition = Some(self.bracketed()?);
                loop_statement(None, condition, None, body, false)
            }
            "break" => StmtKind::Break,
            "continue" => StmtKind::Continue,
            "discard" => StmtKind::Discard,
            "return" => StmtKind::Return(self.unless_at(";")?),
            _ => {
                self.cursor.position = start;
                StmtKind::Expr(self.expression()?)
            }
        };
        self.semicolon()?;
        Ok(kind)
    }

    /// Two names in a row declare something, even if the first is a misspelt type.
    fn at_declaration(&self) -> bool {
        let after_path = (1..).step_by(2).find(|&distance| !self.cursor.ahead(distance).is("::")).unwrap_or(1);
        let (first, second) = (self.cursor.peek(), self.cursor.ahead(after_path));
        let two_names = first.kind == Kind::Word && second.kind == Kind::Word && !KEYWORDS.contains(&&*first.text);
        two_names && (!second.starts_line || self.is_type(first) || QUALIFIERS.contains(&&*first.text))
            || first.is("struct")
            || self.at_template()
            || second.is("[") && self.cursor.ahead(2).is("]")
    }

    fn locals(&mut self) -> Parsed<StmtKind> {
        let (head, mut definitions) = self.head_with_struct()?;
        let structure = match definitions.pop() {
            None => None,
            Some(Item::Struct(it)) if definitions.is_empty() => Some(Box::new(it)),
            Some(_) => return Err(Problem::Unsupported(Feature::Method).at(head.type_name.span)),
        };
        if structure.is_some() && !self.at_declarator() {
            return self.semicolon().map(|()| StmtKind::Declare(structure, Vec::new()));
        }
        let first = self.declarator(&head, Role::Local)?;
        Ok(StmtKind::Declare(structure, self.declaration(&head, first, Role::Local)?))
    }

    fn bracketed(&mut self) -> Parsed<Expr> {
        self.cursor.expect("(")?;
        let expr = self.expression()?;
        self.cursor.expect(")")?;
        Ok(expr)
    }

    fn unless_at(&mut self, end: &str) -> Parsed<Option<Expr>> {
        if self.cursor.at(end) { Ok(None) } else { self.expression().map(Some) }
    }

    fn for_loop(&mut self) -> Parsed<StmtKind> {
        self.cursor.expect("(")?;
        let setup = Some(self.statement()?);
        let condition = self.unless_at(";")?;
        self.cursor.expect(";")?;
        let step = self.unless_at(")")?;
        self.cursor.expect(")")?;
        Ok(loop_statement(setup, condition, step, self.statement()?, true))
    }

    fn switch(&mut self) -> Parsed<StmtKind> {
        let selector = self.bracketed()?;
        self.cursor.expect("{")?;
        let mut cases = Vec::new();
        while cases.is_empty() || !self.cursor.eat("}") {
            let span = self.cursor.peek().span;
            let label = if self.cursor.eat("case") {
                Some(self.conditional()?)
            } else if self.cursor.eat("default") {
                None
            } else {
                return Err(self.cursor.unexpected(Wanted::Case));
            };
            self.cursor.expect(":")?;
            let body = self.statements()?;
            cases.push(Case { label, body, span, end: self.cursor.previous().after() });
        }
        Ok(StmtKind::Switch(Box::new(Switch { selector, cases, must_branch: false })))
    }
}

fn loop_statement(
    setup: Option<Stmt>,
    condition: Option<Expr>,
    step: Option<Expr>,
    body: Stmt,
    tests_first: bool,
) -> StmtKind {
    StmtKind::Loop(Box::new(Loop { setup, condition, step, body, tests_first, unrolling: Unrolling::Unspecified }))
}
