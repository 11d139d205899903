//! Macro expansion.
//!
//! A token from a macro's body takes the place of the macro's use, and one from an argument keeps
//! its own, so an error always points at text that the student can see at that spot.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::compiler::diagnostics::{Feature, Wanted};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::{Cursor, Name, Token, tokenize};
use crate::compiler::{Diagnostic, Limit, Problem, Span};

type Expanded<T> = Result<T, Diagnostic>;

/// The parameter that `...` stands for. It takes all further arguments, with their commas.
const REST: &str = "__VA_ARGS__";

/// The macros that ask for a shadow, and here always find full light.
const SHADOW_MACROS: [&str; 4] =
    ["SHADOW_ATTENUATION", "LIGHT_ATTENUATION", "UNITY_LIGHT_ATTENUATION", "UNITY_SHADOW_ATTENUATION"];

pub struct Macro {
    name: Token,
    /// `None` for a macro that is used without brackets.
    parameters: Option<Vec<Name>>,
    body: Vec<Token>,
    /// Only Unity has this macro, so using it is an error.
    is_lacking: bool,
}

impl Macro {
    /// Reads what follows `#define`.
    pub fn parse(line: &[Token], directive: Span) -> Expanded<Self> {
        let mut cursor = Cursor::new(line, line.last().map_or(directive, |last| last.span).after());
        let name = cursor.expect_kind(Kind::Word, Wanted::Name)?;
        let has_parameters = cursor.peek().span.start == name.span.end && cursor.eat("(");
        let parameters = has_parameters.then(|| parameters(&mut cursor)).transpose()?;
        Ok(Self { name, parameters, body: line[cursor.position..].to_vec(), is_lacking: false })
    }

    pub fn lacking(name: Token) -> Self {
        Self { name, parameters: None, body: Vec::new(), is_lacking: true }
    }
}

/// Reads a macro's parameters, up to and including `)`.
fn parameters(cursor: &mut Cursor) -> Expanded<Vec<Name>> {
    let mut names = Vec::new();
    while !cursor.eat(")") {
        if !names.is_empty() {
            cursor.expect(",")?;
        }
        if (0..3).all(|distance| cursor.ahead(distance).is(".")) {
            cursor.position += 3;
            names.push(REST.into());
            cursor.expect(")")?;
            break;
        }
        names.push(cursor.expect_kind(Kind::Word, Wanted::Name)?.text);
    }
    Ok(names)
}

#[derive(Default)]
pub struct Macros {
    defined: FxHashMap<Name, Rc<Macro>>,
    /// The macros being expanded, which do not expand again inside themselves.
    expanding: Vec<Name>,
    /// How many arguments are being expanded inside each other.
    depth: usize,
    /// The tokens handled so far, which count against [`Limit::Tokens`].
    spent: usize,
}

/// The tokens still to be read, last first. `None` marks the end of a macro's expansion.
type Pending = Vec<Option<Token>>;

impl Macros {
    pub fn define(&mut self, definition: Rc<Macro>) {
        self.defined.insert(definition.name.text.clone(), definition);
    }

    /// Takes over those of another table's macros that are `wanted` and are not defined here.
    pub fn adopt(&mut self, other: &Self, wanted: impl Fn(&str) -> bool) {
        for (name, definition) in other.defined.iter().filter(|(name, _)| wanted(name)) {
            self.defined.entry(name.clone()).or_insert_with(|| definition.clone());
        }
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    /// Each macro's name where it was defined, and whether only Unity has the macro.
    pub fn iter(&self) -> impl Iterator<Item = (&Token, bool)> {
        self.defined.values().map(|definition| (&definition.name, definition.is_lacking))
    }

    /// Counts tokens against the limit for a pass.
    pub fn spend(&mut self, tokens: usize, span: Span) -> Expanded<()> {
        self.spent += tokens;
        Limit::Tokens.check(self.spent, span)
    }

    /// Writes out every macro among the tokens, and those that their bodies bring in.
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
            if definition.is_lacking {
                return Err(Problem::Unsupported(Feature::lacking(&token.text)).at(token.span));
            } else if SHADOW_MACROS.contains(&&*token.text) {
                diagnostics.push(Problem::LeftOut(Feature::Shadows).at(token.span));
            } else if token.text.starts_with("UNITY_APPLY_FOG") {
                diagnostics.push(Problem::LeftOut(Feature::Fog).at(token.span));
            }
            let (arguments, span) = match &definition.parameters {
                Some(parameters) => self.arguments(&token, parameters, &mut pending)?,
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

    /// Takes the next pending token, and leaves each expansion that ends before it.
    fn next(&mut self, pending: &mut Pending) -> Option<Token> {
        loop {
            match pending.pop()? {
                Some(token) => return Some(token),
                None => self.expanding.pop(),
            };
        }
    }

    /// Reads a use's arguments from `(` to `)`. Gives one for each parameter, and the span of the whole use.
    fn arguments(
        &mut self,
        name: &Token,
        parameters: &[Name],
        pending: &mut Pending,
    ) -> Expanded<(Vec<Vec<Token>>, Span)> {
        let is_variadic = parameters.last().is_some_and(|last| **last == *REST);
        let mut arguments = Vec::<Vec<Token>>::new();
        let mut depth = 0;
        let span = loop {
            let token = self.next(pending).ok_or_else(|| Problem::Unclosed("(", ")").at(name.span))?;
            self.spend(1, name.span)?;
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            let in_rest = is_variadic && arguments.len() == parameters.len();
            match arguments.last_mut() {
                _ if depth == 0 => break name.span.to(token.span),
                Some(argument) if depth > 1 || in_rest || !token.is(",") => argument.push(token),
                _ => arguments.push(Vec::new()),
            }
        };
        let wanted = parameters.len() - usize::from(is_variadic);
        let given = if wanted == 0 && arguments[0].is_empty() { 0 } else { arguments.len() };
        if given < wanted || given > parameters.len() {
            return Err(Problem::ArgumentCount { name: name.text.to_string(), wanted, given }.at(span));
        }
        arguments.resize(parameters.len(), Vec::new());
        Ok((arguments, span))
    }

    /// A macro's body with its arguments put in, and the tokens on either side of each `##` joined.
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
        // An argument may be empty, and then `##` has nothing on that side to join.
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
            if follows_paste && token.is(REST) && output.last().is_some_and(|left| left.is(",")) {
                // `, ## __VA_ARGS__` joins nothing. It drops the comma when there are no further arguments.
                output.pop_if(|_| piece.is_empty());
            } else if follows_paste && !left_is_empty && !piece.is_empty() {
                let left = output.pop().expect("the left side is not empty");
                let joined = format!("{}{}", left.text, piece[0].text);
                // Joining a name to itself doubles its length while the number of tokens stays the same.
                self.spend(joined.len() / 8, span)?;
                piece.splice(..1, tokenize(&joined, span.file).into_iter().map(|token| Token { span, ..token }));
            }
            left_is_empty = piece.is_empty() && (left_is_empty || !follows_paste);
            output.extend(piece);
        }
        Ok(output)
    }
}
