//! Keeps a program compiled from a text, and keeps the last one that worked.

use super::Versioned;
use super::jobs::{Host, Query, Task};
use super::session::Session;
use crate::compiler::{self, Program, Report, Source, Switches};

#[derive(Clone, PartialEq)]
pub struct Compile {
    source: Versioned<Source>,
    switches: Switches,
    /// What to show instead if `source` is broken and there is no earlier program.
    fallback: Option<Source>,
}

impl Task for Compile {
    /// The program of the source or of the fallback, and the source's errors.
    type Output = (Option<Program>, Option<Report>);

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        let compile = |source: &Source| compiler::compile(source, host.files(), &self.switches);
        match compile(&self.source) {
            Ok(program) => (Some(program), None),
            Err(errors) => (self.fallback.as_ref().and_then(|source| compile(source).ok()), Some(errors)),
        }
    }
}

pub struct Compilation {
    query: Query<Compile>,
    program: Option<Versioned<Program>>,
    errors: Option<Report>,
}

impl Compilation {
    pub(super) fn new(worker: &'static str) -> Self {
        Self { query: Query::new(worker), program: None, errors: None }
    }

    /// The last one that compiled.
    pub fn program(&self) -> Option<&Versioned<Program>> {
        self.program.as_ref()
    }

    pub fn errors(&self) -> Option<&Report> {
        self.errors.as_ref()
    }

    /// Whether the program and the errors are still those of an earlier text, or of other switches.
    pub fn is_pending(&self) -> bool {
        self.query.is_busy()
    }

    /// The files that the text includes, and those of the last good program, since one that has gone missing may come back.
    pub(super) fn includes(&self) -> impl Iterator<Item = &Source> {
        let reports = self.errors.iter().chain(self.program.as_ref().map(|program| &program.report));
        reports.flat_map(|report| report.sources.written().skip(1))
    }

    pub(super) fn clear(&mut self, session: &mut Session) {
        self.query.cancel(session);
        self.program = None;
        self.errors = None;
    }

    /// Gives the errors that have just come in, if any have.
    pub(super) fn follow(
        &mut self,
        source: &Versioned<Source>,
        fallback: Option<&Source>,
        switches: &Switches,
        session: &mut Session,
    ) -> Option<&Report> {
        let was_pending = self.is_pending();
        let answer = self.query.poll(session);
        let is_news = answer.is_some();
        if let Some((_, (program, errors))) = answer {
            self.program = program.map(Versioned::new).or(self.program.take());
            self.errors = errors;
        } else if was_pending && !self.is_pending() {
            // The compiler has panicked, and what it made of an earlier text must not pass for this one's.
            self.program = None;
            self.errors = None;
        }
        // Most numbers are only uniforms, and a change to those needs no new program.
        let suits = self.errors.is_none() && self.program.as_ref().is_some_and(|program| program.suits(switches));
        let is_asked = |asked: &Compile| asked.source == *source && (suits || asked.switches == *switches);
        if !self.query.asked().is_some_and(is_asked) {
            let fallback = fallback.filter(|_| self.program.is_none()).cloned();
            self.query.follow(Compile { source: source.clone(), switches: switches.clone(), fallback }, session);
        }
        self.errors.as_ref().filter(|_| is_news)
    }
}
