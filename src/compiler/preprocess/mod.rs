//! The preprocessor. It works on tokens, so that each keeps the place where the student wrote it.

mod condition;
mod environment;
mod link;
mod macros;

use std::rc::Rc;

use rustc_hash::FxHashSet;

pub use self::environment::Environment;
use self::link::Deferred;
use self::macros::{Macro, Macros};
use super::diagnostics::{Feature, Wanted};
use super::library::Declaration;
use super::shaderlab::{Code, Dialect};
use super::syntax::lexer::Kind;
use super::syntax::token::{Cursor, Name, Token, closest, tokenize, without_stray};
use super::{Diagnostic, FileId, Includes, Limit, Problem, ShaderlabProblem, Sources, Span, library};

type Done = Result<(), Diagnostic>;

/// A pass's program with its includes and macros written out.
pub struct Preprocessed {
    pub tokens: Vec<Token>,
    /// The tokens after each `#pragma` that Unity would obey.
    pub pragmas: Vec<Vec<Token>>,
    /// The macros that were defined by the end.
    pub macros: Macros,
    /// All that the included part of the library declares. Only what the pass needs of it is among the tokens.
    pub library: Vec<Declaration>,
    /// The names that the shader's own `#if`s asked about, and that were no macros.
    pub undefined: Vec<Token>,
}

impl Preprocessed {
    /// The names that the pass could use although its tokens do not declare them, functions aside.
    pub fn other_names(&self) -> Vec<Name> {
        let macros = self.macros.iter().filter(|&(_, is_lacking)| !is_lacking).map(|(name, _)| name);
        let globals = self.library.iter().filter(|it| !it.is_function && it.text.is_some()).map(|it| &it.name);
        macros.chain(globals).map(|name| name.text.clone()).collect()
    }

    /// Whether the name stands where a declaration would put it, which is after a type. This needs no parsing, and
    /// so works on code that has mistakes.
    pub fn declares(&self, name: &str) -> bool {
        let may_be_type = |token: &Token| token.kind == Kind::Word && !token.is("return") && !token.is("else");
        self.tokens.array_windows().any(|[before, token]| token.is(name) && may_be_type(before))
    }

    pub fn has_typedef(&self, name: &str) -> bool {
        self.tokens.array_windows().any(|[word, _, alias]| word.is("typedef") && alias.is(name))
    }

    /// Gives the keywords that are no macros their values, as in `if (KEYWORD)`.
    fn resolve_conditions(&mut self, environment: &Environment) {
        for (keyword, is_on) in &environment.conditions {
            if !self.declares(keyword) {
                let uses = self.tokens.iter_mut().filter(|token| token.is(keyword));
                uses.for_each(|token| token.text = is_on.to_string().into());
            }
        }
    }
}

pub struct Preprocessor<'a> {
    includes: &'a dyn Includes,
    sources: &'a mut Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
    macros: Macros,
    /// The macros that the library's declarations see. They are expanded last, and without this second table a
    /// student's `#define color …` would reach into them.
    library_macros: Macros,
    tokens: Vec<Token>,
    deferred: Vec<Deferred>,
    pragmas: Vec<Vec<Token>>,
    undefined: Vec<Token>,
    /// The includes being read, outermost first.
    open: Vec<FileId>,
    /// The files that are never read twice.
    once: FxHashSet<FileId>,
}

/// An `#if` that has not met its `#endif`.
struct Conditional {
    span: Span,
    /// Whether the lines of the present branch count.
    active: bool,
    /// Whether no later branch may be taken.
    settled: bool,
    has_else: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new(includes: &'a dyn Includes, sources: &'a mut Sources, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            includes,
            sources,
            diagnostics,
            macros: Macros::default(),
            library_macros: Macros::default(),
            tokens: Vec::new(),
            deferred: Vec::new(),
            pragmas: Vec::new(),
            undefined: Vec::new(),
            open: Vec::new(),
            once: FxHashSet::default(),
        }
    }

    /// Reads a pass's program, after what Unity gives it without asking.
    pub fn run(mut self, program: &[Token], environment: &Environment) -> Result<Preprocessed, Diagnostic> {
        for (name, value) in environment.macros() {
            self.define(Macro::parse(&tokenize(&format!("{name} {value}"), FileId::MAIN), Span::default())?, true);
        }
        self.read(library::intrinsics(), Span::default())?;
        if environment.dialect == Dialect::Cg {
            // It brings `HLSLSupport.cginc` and `UnityShaderVariables.cginc` along.
            self.read(library::find("UnityShaderUtilities.cginc").expect("it is in the library"), Span::default())?;
        }
        self.lines(program)?;

        // A shader may set the library's options, and its own copy of one include may stand in for ours.
        self.library_macros.adopt(&self.macros, |name| name.starts_with("UNITY_") || name.starts_with("unity_"));
        let entries = self.pragmas.iter().flatten();
        let mut text = Preprocessed {
            tokens: link::link(self.tokens, entries, &self.deferred, &mut self.library_macros)?,
            pragmas: self.pragmas,
            macros: self.macros,
            library: self.deferred.into_iter().map(|deferred| deferred.declaration).collect(),
            undefined: self.undefined,
        };
        text.resolve_conditions(environment);
        Ok(text)
    }

    /// Reads one file's tokens, a directive or a stretch of code at a time.
    fn lines(&mut self, tokens: &[Token]) -> Done {
        let is_directive = |token: &Token| token.starts_line && token.is("#");
        let mut conditionals: Vec<Conditional> = Vec::new();
        let mut unread = tokens;
        while let [first, rest @ ..] = unread {
            let active = conditionals.last().is_none_or(|conditional| conditional.active);
            let ends_run = |token: &Token| if is_directive(first) { token.starts_line } else { is_directive(token) };
            let run;
            (run, unread) = unread.split_at(1 + rest.iter().position(ends_run).unwrap_or(rest.len()));
            if is_directive(first) {
                if let [_, name, arguments @ ..] = run {
                    self.macros.spend(run.len(), first.span)?;
                    let span = first.span.to(name.span);
                    if matches!(&*name.text, "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif") {
                        self.conditional(&name.text, arguments, span, &mut conditionals)?;
                    } else if active {
                        self.directive(&name.text, arguments, span)?;
                    }
                }
            } else if active && first.span.file.is_built_in() {
                Declaration::split(run).for_each(|declaration| self.defer(declaration));
            } else if active {
                let run = self.without_stray(run);
                self.tokens.extend(self.macros.expand(&run, self.diagnostics)?);
            }
        }
        conditionals.pop().map_or(Ok(()), |open| Err(Problem::Unclosed("#if", "#endif").at(open.span)))
    }

    fn without_stray(&mut self, tokens: &[Token]) -> Vec<Token> {
        tokens.iter().filter_map(|token| without_stray(token.clone(), self.diagnostics)).collect()
    }

    fn defer(&mut self, declaration: Declaration) {
        self.deferred.push(Deferred { declaration, position: self.tokens.len() });
    }

    fn define(&mut self, definition: Macro, is_built_in: bool) {
        let definition = Rc::new(definition);
        if is_built_in {
            self.library_macros.define(definition.clone());
        }
        self.macros.define(definition);
    }

    /// Obeys a directive of the `#if` family.
    fn conditional(&mut self, name: &str, arguments: &[Token], span: Span, open: &mut Vec<Conditional>) -> Done {
        if name.starts_with("if") {
            let skipped = open.last().is_some_and(|outer| !outer.active);
            open.push(Conditional { span, active: false, settled: skipped, has_else: false });
        }
        let Some(current) = open.last_mut().filter(|current| name == "endif" || !current.has_else) else {
            return Err(ShaderlabProblem::WithoutIf(name.to_owned()).at(span));
        };
        current.has_else = name == "else";
        current.active = !current.settled && self.takes_branch(name, arguments, span)?;
        current.settled |= current.active;
        if name == "endif" {
            open.pop();
        }
        Ok(())
    }

    fn takes_branch(&mut self, directive: &str, arguments: &[Token], span: Span) -> Result<bool, Diagnostic> {
        if matches!(directive, "else" | "endif") {
            return Ok(true);
        }
        if !span.file.is_built_in() {
            let is_undefined = |token: &&Token| token.kind == Kind::Word && !self.macros.is_defined(&token.text);
            self.undefined.extend(arguments.iter().filter(is_undefined).filter(|it| !it.is("defined")).cloned());
        }
        if matches!(directive, "if" | "elif") {
            return condition::holds(&self.without_stray(arguments), span, &mut self.macros);
        }
        let word = Cursor::new(arguments, span.after()).expect_kind(Kind::Word, Wanted::Name)?;
        Ok(self.macros.is_defined(&word.text) == (directive == "ifdef"))
    }

    /// Obeys any other directive.
    fn directive(&mut self, name: &str, arguments: &[Token], span: Span) -> Done {
        let is_built_in = span.file.is_built_in();
        let written = |tokens: &[Token]| as_written(tokens, &self.sources.get(span.file).text);
        match (name, arguments) {
            ("define", _) => {
                let line = self.without_stray(arguments);
                self.define(Macro::parse(&line, span)?, is_built_in);
            }
            ("undef", [word, ..]) => self.macros.undefine(&word.text),
            ("include" | "include_with_pragmas", _) => {
                let (path, place) = match arguments {
                    [path, ..] if path.kind == Kind::String => (path.unquoted().to_owned(), path.span),
                    [open, path @ .., close] if open.is("<") && close.is(">") => {
                        (written(path), open.span.to(close.span))
                    }
                    _ => return Err(Cursor::new(arguments, span.after()).unexpected(Wanted::Text)),
                };
                let pragmas_before = self.pragmas.len();
                self.include(&path, place)?;
                if name == "include" {
                    self.pragmas.truncate(pragmas_before);
                }
            }
            ("undef", _) => return Err(Cursor::new(arguments, span.after()).unexpected(Wanted::Name)),
            ("pragma", [once]) if once.is("once") => drop(self.once.insert(span.file)),
            ("pragma", [lacks, kind, names @ ..]) if is_built_in && lacks.is("lacks") => self.lack(&kind.text, names),
            ("pragma", _) => {
                let pragma = self.without_stray(arguments);
                self.pragmas.extend(Some(pragma).filter(|pragma| !pragma.is_empty()));
            }
            ("line", _) => {}
            ("warning", _) => self.diagnostics.push(ShaderlabProblem::WarningDirective(written(arguments)).at(span)),
            ("error", _) => return Err(ShaderlabProblem::ErrorDirective(written(arguments)).at(span)),
            _ => {
                let meant = closest(name, ["define", "include", "pragma", "ifdef", "ifndef", "elif", "endif"]);
                let suggestion = meant.map(|name| format!("#{name}"));
                return Err(Problem::UnknownWord { word: format!("#{name}"), suggestion }.at(span));
            }
        }
        Ok(())
    }

    /// Notes the `macros`, `functions` or `globals` that Unity's include has and ours does not.
    fn lack(&mut self, kind: &str, names: &[Token]) {
        for name in names.iter().cloned() {
            match kind {
                "macros" => self.define(Macro::lacking(name), false),
                _ => self.defer(Declaration { name, is_function: kind == "functions", text: None }),
            }
        }
    }

    /// Reads the file that an `#include` names. As in Unity, the shader's own files come before the library.
    fn include(&mut self, name: &str, span: Span) -> Done {
        let may_be_own = !span.file.is_built_in();
        let file = match may_be_own.then(|| self.includes.find(name, self.sources.get(span.file))).flatten() {
            Some(Ok(source)) => self.sources.add(source),
            Some(Err(why)) => return Err(ShaderlabProblem::IncludeUnreadable(why.into()).at(span)),
            None => library::find(name).ok_or_else(|| not_found(name).at(span))?,
        };
        // A guarded file may meet itself once, and then reads as empty.
        if self.open.iter().filter(|&&open| open == file).count() > 1 {
            return Err(ShaderlabProblem::IncludeCycle(name.to_owned()).at(span));
        }
        self.read(file, span)
    }

    fn read(&mut self, file: FileId, span: Span) -> Done {
        if self.once.contains(&file) {
            return Ok(());
        }
        self.open.push(file);
        Limit::Includes.check(self.open.len(), span)?;
        let tokens = if file.is_built_in() {
            self.once.insert(file);
            library::tokens(file)
        } else {
            tokenize(&self.sources.get(file).text, file).into()
        };
        // Even the lines that an `#if` skips take time, so a file that is included over and over must reach the limit.
        self.macros.spend(tokens.len() / 4, span)?;
        self.lines(&tokens)?;
        self.open.pop();
        Ok(())
    }
}

/// The tokens after each of a program's `#pragma`s. They decide the [`Environment`], and so are needed before it.
pub fn pragmas(code: &Code, includes: &dyn Includes, sources: &mut Sources) -> Vec<Vec<Token>> {
    if code.tokens.iter().any(|token| token.is("include_with_pragmas")) {
        // Only a trial run can find these. Any mistake that it meets is reported by the real one.
        let environment = Environment { dialect: code.dialect, ..Environment::default() };
        if let Ok(text) = Preprocessor::new(includes, sources, &mut Vec::new()).run(&code.tokens, &environment) {
            return text.pragmas;
        }
    }
    let pragma = |line: &[Token]| match line {
        [hash, name, words @ ..] if hash.is("#") && name.is("pragma") => Some(words.to_vec()),
        _ => None,
    };
    code.lines().filter_map(pragma).collect()
}

/// The part of a file's `text` from the first token to the last, with its spaces.
pub fn as_written(tokens: &[Token], text: &str) -> String {
    let span = tokens.iter().map(|token| token.span).reduce(Span::to);
    span.map_or_else(String::new, |span| text[span.range()].to_owned())
}

fn not_found(include: &str) -> Problem {
    if include.starts_with("Packages/com.unity.render-pipelines") {
        Problem::Unsupported(Feature::Urp)
    } else if library::is_absent(include) {
        Problem::Unsupported(Feature::Lacking(include.to_owned()))
    } else {
        let suggestion = library::closest(include);
        Problem::Shaderlab(ShaderlabProblem::IncludeNotFound { name: include.to_owned(), suggestion })
    }
}
