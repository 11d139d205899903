//! The preprocessor. It works on tokens, so that each keeps the place where the student wrote it.

mod condition;
mod macros;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use self::macros::Macros;
use super::diagnostics::{Feature, Wanted};
use super::syntax::lexer::Kind;
use super::syntax::token::{Cursor, Token, tokenize, vetted};
use super::{Diagnostic, FileId, Includes, Limit, Problem, ShaderlabProblem, Sources, Span, library};

type Done = Result<(), Diagnostic>;

pub struct Preprocessed {
    pub tokens: Vec<Token>,
    /// The tokens after each `#pragma`.
    pub pragmas: Vec<Vec<Token>>,
    /// The names of the macros that were defined by the end.
    pub macros: Vec<Rc<str>>,
}

pub struct Preprocessor<'a> {
    includes: &'a dyn Includes,
    sources: &'a mut Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
    macros: Macros,
    tokens: Vec<Token>,
    pragmas: Vec<Vec<Token>>,
    /// The includes being read, outermost first.
    open: Vec<FileId>,
    /// The files that are never read twice.
    once: FxHashSet<FileId>,
}

/// An `#if` that has not met its `#endif`.
struct Conditional {
    span: Span,
    active: bool,
    /// Whether no later branch may be taken.
    settled: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new(includes: &'a dyn Includes, sources: &'a mut Sources, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        let (macros, tokens, pragmas, open, once) = Default::default();
        Self { includes, sources, diagnostics, macros, tokens, pragmas, open, once }
    }

    /// Reads a pass's program after the includes that every shader has, with `keywords` defined.
    pub fn run(mut self, program: &[Token], keywords: &[String]) -> Result<Preprocessed, Diagnostic> {
        for name in library::AUTOMATIC {
            self.include(name, Span::default())?;
        }
        for keyword in keywords {
            self.macros.define(&tokenize(&format!("{keyword} 1"), FileId::MAIN), Span::default())?;
        }
        self.file(program)?;
        Ok(Preprocessed { tokens: self.tokens, pragmas: self.pragmas, macros: self.macros.names() })
    }

    fn file(&mut self, mut tokens: &[Token]) -> Done {
        let is_directive = |token: &Token| token.starts_line && token.is("#");
        let mut conditionals: Vec<Conditional> = Vec::new();
        while let [first, rest @ ..] = tokens {
            let active = conditionals.last().is_none_or(|conditional| conditional.active);
            let ends_run = |token: &Token| if is_directive(first) { token.starts_line } else { is_directive(token) };
            let run;
            (run, tokens) = tokens.split_at(1 + rest.iter().position(ends_run).unwrap_or(rest.len()));
            if is_directive(first) {
                if let [_, name, arguments @ ..] = run {
                    self.macros.spend(run.len(), first.span)?;
                    let span = first.span.to(name.span);
                    if !self.conditional(&name.text, arguments, span, &mut conditionals)? && active {
                        self.directive(&name.text, arguments, span)?;
                    }
                }
            } else if active {
                let run = self.vetted(run);
                self.tokens.extend(self.macros.expand(&run, self.diagnostics)?);
            }
        }
        conditionals.pop().map_or(Ok(()), |open| Err(Problem::Unclosed("#if", "#endif").at(open.span)))
    }

    fn vetted(&mut self, tokens: &[Token]) -> Vec<Token> {
        tokens.iter().filter_map(|token| vetted(token.clone(), self.diagnostics)).collect()
    }

    /// Says whether the directive was one of the `#if` family.
    fn conditional(
        &mut self,
        name: &str,
        arguments: &[Token],
        span: Span,
        open: &mut Vec<Conditional>,
    ) -> Result<bool, Diagnostic> {
        match name {
            "if" | "ifdef" | "ifndef" => {
                let skipped = open.last().is_some_and(|outer| !outer.active);
                open.push(Conditional { span, active: false, settled: skipped });
            }
            "elif" | "else" | "endif" => {}
            _ => return Ok(false),
        }
        let Some(current) = open.last_mut() else { return Err(ShaderlabProblem::WithoutIf(name.to_owned()).at(span)) };
        current.active = !current.settled
            && match name {
                "if" | "elif" => condition::holds(&self.vetted(arguments), span, &mut self.macros)?,
                "ifdef" | "ifndef" => {
                    let word = Cursor::new(arguments, span.after()).expect_kind(Kind::Word, Wanted::Name)?;
                    self.macros.is_defined(&word.text) == (name == "ifdef")
                }
                _ => true,
            };
        current.settled |= current.active;
        if name == "endif" {
            open.pop();
        }
        Ok(true)
    }

    fn directive(&mut self, name: &str, arguments: &[Token], span: Span) -> Done {
        let written = |tokens: &[Token]| match tokens {
            [first, .., last] => self.sources.text(first.span.to(last.span)).to_owned(),
            _ => tokens.iter().map(|token| &*token.text).collect(),
        };
        match (name, arguments) {
            ("define", _) => {
                let definition = self.vetted(arguments);
                self.macros.define(&definition, span)?;
            }
            ("undef", [word, ..]) => self.macros.undefine(&word.text),
            ("include" | "include_with_pragmas", [path, ..]) if path.kind == Kind::String => {
                self.include(path.unquoted(), path.span)?
            }
            ("include", [open, path @ .., close]) if open.is("<") && close.is(">") => {
                self.include(&written(path), open.span.to(close.span))?;
            }
            ("include" | "undef", _) => return Err(Cursor::new(arguments, span.after()).unexpected(Wanted::Text)),
            ("pragma", [once]) if once.is("once") => drop(self.once.insert(span.file)),
            ("pragma", [_, ..]) => {
                let pragma = self.vetted(arguments);
                self.pragmas.push(pragma);
            }
            ("pragma" | "line" | "warning", _) => {}
            ("error", _) => return Err(ShaderlabProblem::ErrorDirective(written(arguments)).at(span)),
            _ => {
                let suggestion =
                    super::token::closest(name, ["define", "include", "pragma", "ifdef", "ifndef", "elif", "endif"]);
                return Err(Problem::UnknownWord {
                    word: format!("#{name}"),
                    suggestion: suggestion.map(|name| format!("#{name}")),
                }
                .at(span));
            }
        }
        Ok(())
    }

    fn include(&mut self, name: &str, span: Span) -> Done {
        // Ours come first: a copy of Unity's own beside the shader needs the rest of Unity.
        let file = if let Some(source) = library::find(name) {
            self.sources.add(source, true)
        } else if let Some(source) = self.includes.find(name, self.sources.get(span.file)) {
            self.sources.add(source.map_err(|why| ShaderlabProblem::IncludeUnreadable(why.into()).at(span))?, false)
        } else if name.starts_with("Packages/com.unity.render-pipelines") {
            return Err(Problem::Unsupported(Feature::Urp).at(span));
        } else {
            return Err(ShaderlabProblem::IncludeNotFound {
                name: name.to_owned(),
                suggestion: library::closest(name),
            }
            .at(span));
        };
        if self.once.contains(&file) {
            return Ok(());
        }
        if self.sources.is_built_in(file) {
            self.once.insert(file);
        }
        // A guarded file may meet itself once, and then reads as empty.
        if self.open.iter().filter(|&&open| open == file).count() > 1 {
            return Err(ShaderlabProblem::IncludeCycle(name.to_owned()).at(span));
        }
        self.open.push(file);
        Limit::Includes.check(self.open.len(), span)?;
        let source = self.sources.get(file);
        let tokens =
            if self.sources.is_built_in(file) { library::tokens(source, file) } else { tokenize(&source.text, file) };
        self.macros.spend(tokens.len() / 4, span)?;
        self.file(&tokens)?;
        self.open.pop();
        Ok(())
    }
}
