//! Macro expansion.
//!
//! A token from a macro's body takes the place of the macro's use, and one from an argument keeps
//! its own, so an error always points at text that the student can see at that spot.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::compiler::diagnostics::{Feature, Wanted};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::{Cursor, Name, Token, tokenize};
use crate::compiler::{Diagnostic, Limit, Problem, Span, library};

type Expanded<T> = Result<T, Diagnostic>;

struct Macro {
    /// `None` for a macro that is used without brackets.
    parameters: Option<Vec<Name>>,
    body: Vec<Token>,
}

#[derive(Default)]
pub struct Macros {
    defined: FxHashMap<Name, Rc<Macro>>,
    /// Those being expanded, which do not expand again inside themselves.
    expanding: Vec<Name>,
    depth: usize,
    spent: usize,
}

/// The tokens still to be read, last first. `None` marks the end of a macro's expansion.
type Pending = Vec<Option<Token>>;

impl Macros {
    pub fn define(&mut self, line: &[Token], directive: Span) -> Expanded<()> {
        let mut cursor = Cursor::new(line, line.last().map_or(directive, |last| last.span).after());
        let name = cursor.expect_kind(Kind::Word, Wanted::Name)?;
        let mut parameters = None;
        if cursor.peek().span.start == name.span.end && cursor.eat("(") {
            let names = parameters.insert(Vec::new());
            while !cursor.eat(")") {
                if !names.is_empty() {
                    cursor.expect(",")?;
                }
                names.push(cursor.expect_kind(Kind::Word, Wanted::Name)?.text);
            }
        }
        self.defined.insert(name.text, Rc::new(Macro { parameters, body: line[cursor.position..].to_vec() }));
        Ok(())
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn names(&self) -> Vec<Name> {
        self.defined.keys().cloned().collect()
    }

    /// Counts tokens against the limit for a pass.
    pub fn spend(&mut self, tokens: usize, span: Span) -> Expanded<()> {
        self.spent += tokens;
        Limit::Tokens.check(self.spent, span)
    }

    pub fn expand(&mut self, tokens: &[Token], diagnostics: &mut Vec<Diagnostic>) -> Expanded<Vec<Token>> {
        let mut pending: Pending = tokens.iter().rev().cloned().map(Some).collect();
        let mut output = Vec::with_capacity(tokens.len());
        while let Some(token) = self.next(&mut pending) {
            self.spend(1, token.span)?;
            let found = (token.kind == Kind::Word).then(|| self.defined.get(&token.text)).flatten();
            let is_called = || pending.iter().rev().flatten().next().is_some_and(|next| next.is("("));
            let Some(definition) = found
                .filter(|found| !self.expanding.contains(&token.text) && (found.parameters.is_none() || is_called()))
                .cloned()
            else {
                output.push(token);
                continue;
            };
            if library::SHADOW_MACROS.contains(&&*token.text) {
                diagnostics.push(Problem::LeftOut(Feature::Shadows).at(token.span));
            } else if token.text.starts_with("UNITY_APPLY_FOG") {
                diagnostics.push(Problem::LeftOut(Feature::Fog).at(token.span));
            }
            let (arguments, span) = match &definition.parameters {
                Some(parameters) => self.arguments(&token, parameters.len(), &mut pending)?,
                None => (Vec::new(), token.span),
            };
            self.depth += 1;
            Limit::Nesting.check(self.depth + self.expanding.len(), span)?;
            let replacement = self.substitute(&definition, &arguments, span, diagnostics)?;
            self.depth -= 1;
            self.expanding.push(token.text);
            pending.push(None);
            pending.extend(replacement.into_iter().rev().map(Some));
        }
        Ok(output)
    }

    fn next(&mut self, pending: &mut Pending) -> Option<Token> {
        loop {
            match pending.pop()? {
                Some(token) => return Some(token),
                None => self.expanding.pop(),
            };
        }
    }

    /// Reads from `(` to `)`, and gives the span of the whole use too.
    fn arguments(&mut self, name: &Token, wanted: usize, pending: &mut Pending) -> Expanded<(Vec<Vec<Token>>, Span)> {
        let (mut arguments, mut depth) = (Vec::<Vec<Token>>::new(), 0);
        loop {
            let token = self.next(pending).ok_or_else(|| Problem::Unclosed("(", ")").at(name.span))?;
            self.spend(1, name.span)?;
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            match (depth, &*token.text, arguments.last_mut()) {
                (0, ..) => {
                    let given = if wanted == 0 && arguments[0].is_empty() { 0 } else { arguments.len() };
                    let span = name.span.to(token.span);
                    return if given == wanted {
                        Ok((arguments, span))
                    } else {
                        Err(Problem::ArgumentCount { name: name.text.to_string(), wanted, given }.at(span))
                    };
                }
                (1, "(" | ",", _) | (_, _, None) => arguments.push(Vec::new()),
                (_, _, Some(argument)) => argument.push(token),
            }
        }
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        span: Span,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Expanded<Vec<Token>> {
        let is_paste =
            |at: Option<usize>| at.and_then(|at| definition.body.get(at)).is_some_and(|token| token.is("##"));
        let mut output: Vec<Token> = Vec::new();
        let mut left_is_empty = true;
        for (index, token) in definition.body.iter().enumerate().filter(|(_, token)| !token.is("##")) {
            let follows_paste = is_paste(index.checked_sub(1));
            let parameter = definition.parameters.iter().flatten().position(|name| *name == token.text);
            let mut piece = match parameter {
                Some(parameter) if follows_paste || is_paste(Some(index + 1)) => arguments[parameter].clone(),
                Some(parameter) => self.expand(&arguments[parameter], diagnostics)?,
                None => vec![Token { span, ..token.clone() }],
            };
            self.spend(piece.len(), span)?;
            if follows_paste && !left_is_empty && !piece.is_empty() {
                let left = output.pop().expect("the left side is not empty");
                let joined = format!("{}{}", left.text, piece[0].text);
                self.spend(joined.len() / 8, span)?;
                piece.splice(..1, tokenize(&joined, span.file).into_iter().map(|token| Token { span, ..token }));
                left_is_empty = piece.is_empty();
            }
            left_is_empty = piece.is_empty() && (left_is_empty || !follows_paste);
            output.extend(piece);
        }
        Ok(output)
    }
}
