//! Diagnostics: what went wrong and where. Their wording is in `problem.rs`.

use super::{Problem, Sources, Span};
use crate::language::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
}

/// Diagnostics, errors first, with the files that they point into.
#[derive(Clone, Debug)]
pub struct Report {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
}

impl std::fmt::Display for Report {
    /// For a terminal: `file:line:column`, the message, and the line underlined.
    fn fmt(&self, _f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        todo!()
    }
}

impl std::error::Error for Report {}
