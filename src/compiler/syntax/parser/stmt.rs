//! Statements.

use super::{Parsed, Parser, QUALIFIERS};
use crate::compiler::Problem;
use crate::compiler::diagnostics::Wanted;
use crate::compiler::syntax::ast::{Case, Expr, Loop, Stmt, StmtKind};
use crate::compiler::syntax::lexer::Kind;

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parsed<Vec<Stmt>> {
        let open = self.cursor.expect("{")?;
        let stmts = self.statements()?;
        if self.cursor.eat("}") { Ok(stmts) } else { Err(Problem::Unclosed("{", "}").at(open)) }
    }

    /// Up to a `}`, a `case`, or the start of a function, which means that a `}` was forgotten.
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
                    self.damaged = true;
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
        self.attributes()?;
        let span = self.cursor.peek().span;
        Ok(Stmt { kind: self.nested(Self::statement_kind)?, span })
    }

    fn statement_kind(&mut self) -> Parsed<StmtKind> {
        if self.cursor.at("{") {
            return self.block().map(StmtKind::Block);
        }
        if self.at_declaration() {
            let first = self.variable()?;
            return self.declaration(first).map(StmtKind::Declare);
        }
        let start = self.cursor.position;
        let kind = match &*self.cursor.take().text {
            ";" => return Ok(StmtKind::Block(Vec::new())),
            "struct" => return self.structure().map(StmtKind::Struct),
            "if" => {
                let (condition, yes) = (self.bracketed()?, self.statement()?);
                let no = if self.cursor.eat("else") { Some(Box::new(self.statement()?)) } else { None };
                return Ok(StmtKind::If(condition, Box::new(yes), no));
            }
            "for" => return self.for_loop(),
            "while" => {
                let (condition, body) = (Some(self.bracketed()?), self.statement()?);
                return Ok(StmtKind::Loop(Box::new(Loop {
                    setup: None,
                    condition,
                    step: None,
                    body,
                    tests_first: true,
                })));
            }
            "switch" => return self.switch(),
            "do" => {
                let body = self.statement()?;
                self.cursor.expect("while")?;
                let condition = Some(self.bracketed()?);
                StmtKind::Loop(Box::new(Loop { setup: None, condition, step: None, body, tests_first: false }))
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
        let (first, second) = (self.cursor.peek(), self.cursor.ahead(1));
        let two_names =
            first.kind == Kind::Word && second.kind == Kind::Word && !super::KEYWORDS.contains(&&*first.text);
        two_names && (!second.starts_line || self.is_type(first) || QUALIFIERS.contains(&&*first.text))
            || (first.is("vector") || first.is("matrix")) && second.is("<")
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
        Ok(StmtKind::Loop(Box::new(Loop { setup, condition, step, body: self.statement()?, tests_first: true })))
    }

    fn switch(&mut self) -> Parsed<StmtKind> {
        let selector = self.bracketed()?;
        self.cursor.expect("{")?;
        let mut cases = Vec::new();
        while !self.cursor.eat("}") {
            let label = if self.cursor.eat("case") {
                Some(self.conditional()?)
            } else if self.cursor.eat("default") {
                None
            } else {
                return Err(self.cursor.unexpected(Wanted::Case));
            };
            self.cursor.expect(":")?;
            cases.push(Case { label, body: self.statements()? });
        }
        Ok(StmtKind::Switch(selector, cases))
    }
}
