//! Diagnostics: what went wrong and where. Their wording is in the catalogues.

mod csharp;
mod feature;
mod problem;
mod shaderlab;
mod wording;

use codespan_reporting::diagnostic::{Diagnostic as Styled, Label};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term::{Chars, Config, emit_into_string};

pub use self::csharp::Habit;
pub use self::feature::Feature;
pub use self::problem::{Problem, Wanted};
pub use self::shaderlab::{Insertion, ShaderlabProblem};
use super::{Sources, Span};
use crate::language::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    Error,
    /// The shader runs, but perhaps not as its author meant, or not as it would in Unity.
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub span: Span,
    pub problem: Problem,
}

impl Diagnostic {
    pub fn severity(&self) -> Severity {
        self.problem.severity()
    }

    pub fn message(&self, language: Language) -> String {
        self.problem.message(language)
    }

    /// Text that mends the mistake when it replaces the span.
    pub fn fix(&self) -> Option<String> {
        self.problem.fix()
    }

    /// The change that mends the mistake: a span, which may lie elsewhere than the diagnostic's, and its new text.
    pub fn edit(&self) -> Option<(Span, String)> {
        self.fix().map(|text| (self.span, text)).or_else(|| self.problem.edit_elsewhere())
    }
}

/// Diagnostics, errors first, with the files that they point into.
#[derive(Clone, Debug)]
pub struct Report {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// More than this many would only bury the first.
    const MAX_DIAGNOSTICS: usize = 100;

    /// The first diagnostic in one line, after its place. There must be one.
    pub fn summary(&self, language: Language) -> String {
        let first = &self.diagnostics[0];
        format!("{}: {}", self.sources.locate(first.span), first.message(language))
    }

    pub(super) fn new(sources: Sources, mut diagnostics: Vec<Diagnostic>) -> Self {
        // A line with a stray character may read quite differently once that is mended.
        let line = |diagnostic: &Diagnostic| (diagnostic.span.file, sources.line(diagnostic.span));
        let is_stray = |diagnostic: &Diagnostic| matches!(diagnostic.problem, Problem::StrayCharacter { .. });
        let garbled: rustc_hash::FxHashSet<_> = diagnostics.iter().filter(|it| is_stray(it)).map(line).collect();
        diagnostics
            .retain(|it| is_stray(it) || matches!(it.problem, Problem::Missing(";")) || !garbled.contains(&line(it)));
        diagnostics.sort_by_key(|diagnostic| (diagnostic.severity(), diagnostic.span));
        diagnostics.dedup();
        // That shadows or fog are left out is said once, not at each macro.
        diagnostics.dedup_by(|a, b| matches!(a.problem, Problem::LeftOut(_)) && a.problem == b.problem);
        diagnostics.truncate(Self::MAX_DIAGNOSTICS);
        Self { sources, diagnostics }
    }
}

impl std::fmt::Display for Report {
    /// For a terminal: `file:line:column`, the message, and the line underlined.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let config = Config { chars: Chars::ascii(), ..Config::default() };
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            let source = self.sources.get(diagnostic.span.file);
            let styled = match diagnostic.severity() {
                Severity::Error => Styled::error(),
                Severity::Warning => Styled::warning(),
            };
            let styled = styled
                .with_message(diagnostic.message(Language::English))
                .with_label(Label::primary((), diagnostic.span.range()));
            let text = emit_into_string(&config, &SimpleFile::new(&source.name, &source.text), &styled)
                .map_err(|_| std::fmt::Error)?;
            write!(f, "{}{}", if index == 0 { "" } else { "\n\n" }, text.trim_end())?;
        }
        Ok(())
    }
}

impl std::error::Error for Report {}
