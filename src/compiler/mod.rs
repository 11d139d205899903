//! ShaderLab and Cg to a [`Program`].

pub mod lexer;
mod program;
mod report;
mod source;

pub use program::*;
pub use report::{Diagnostic, Report, Severity};
pub use source::{FileId, Includes, Location, NoIncludes, Source, Sources, Span};

use crate::language::Language;

/// A shader with errors gives a report instead.
pub fn compile(_source: &Source, _includes: &dyn Includes, _switches: &Switches) -> Result<Program, Report> {
    todo!()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    /// Of Cg or ShaderLab.
    Keyword,
    Type,
    Intrinsic,
    /// A function, variable, struct or macro of Unity's.
    Unity,
}

/// Every word that a shader can use without declaring it.
pub fn vocabulary() -> &'static std::collections::BTreeMap<String, WordClass> {
    todo!()
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {}

impl Problem {
    fn severity(&self) -> Severity {
        todo!()
    }
    fn message(&self, _: Language) -> String {
        todo!()
    }
    fn fix(&self) -> Option<String> {
        todo!()
    }
}
