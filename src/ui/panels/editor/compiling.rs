//! Compiles the open document off the UI thread, and keeps the last program that worked.

use std::sync::Arc;

use egui::Context;

use super::SharedIncludes;
use super::document::Document;
use crate::app::job::{Job, Panic};
use crate::compiler::{Program, Report, Source, Switches, compile};

#[derive(Clone)]
struct Request {
    source: Source,
    /// What to show instead if `source` is broken and there is no earlier program.
    fallback: Option<Source>,
    replaces: Option<Arc<Program>>,
    includes: SharedIncludes,
    switches: Switches,
}

struct Compiled {
    program: Option<Arc<Program>>,
    errors: Option<Report>,
}

pub struct Compiling {
    job: Job<Request, Compiled>,
    program: Option<Arc<Program>>,
    errors: Option<Report>,
    /// From a renderer.
    pub endless_loop: Option<Report>,
}

impl Compiling {
    pub fn new(ctx: &Context, relay: impl Fn(&Arc<Program>, &Arc<Program>) + Send + 'static) -> Self {
        let job = Job::new(ctx, "compiler", move |request: &Request, _| {
            let compile = |source: &Source| compile(source, &*request.includes, &request.switches).map(Arc::new);
            match compile(&request.source) {
                Ok(program) => {
                    request.replaces.iter().for_each(|old| relay(old, &program));
                    Compiled { program: Some(program), errors: None }
                }
                Err(errors) => {
                    let program = request.fallback.as_ref().and_then(|source| compile(source).ok());
                    Compiled { program, errors: Some(errors) }
                }
            }
        });
        Self { job, program: None, errors: None, endless_loop: None }
    }

    /// For another document.
    pub fn clear(&mut self) {
        self.invalidate();
        (self.program, self.errors, self.endless_loop) = (None, None, None);
    }

    /// Compiles again though the text is the same, as when an include has changed.
    pub fn invalidate(&mut self) {
        self.job.cancel();
    }

    pub fn poll(&mut self) -> Result<(), Panic> {
        if let Some(answer) = self.job.poll() {
            let Compiled { program, errors } = answer.output?;
            self.errors = errors;
            self.program = program.or(self.program.take());
        }
        Ok(())
    }

    pub fn follow(&mut self, document: &Document, switches: &Switches) {
        let suits = self.errors.is_none() && self.program.as_ref().is_some_and(|program| program.suits(switches));
        let is_current =
            |asked: &Request| *asked.source.text == *document.text && (suits || asked.switches == *switches);
        if !self.job.latest().as_deref().is_some_and(is_current) {
            self.job.follow_with(Request {
                source: document.source(),
                fallback: self.program.is_none().then(|| document.original().clone()),
                replaces: self.program.clone(),
                includes: document.includes.clone(),
                switches: switches.clone(),
            });
        }
    }

    pub fn program(&self) -> Option<&Arc<Program>> {
        self.program.as_ref()
    }

    /// With those of the last good program, since one that has gone missing may come back.
    pub fn includes(&self) -> impl Iterator<Item = &Source> {
        let reports = self.errors.iter().chain(self.program.as_ref().map(|program| &program.report));
        reports.flat_map(|report| report.sources.written().skip(1))
    }

    /// Why the picture is not that of the text.
    pub fn failure(&self) -> Option<&Report> {
        self.errors.as_ref().or(self.endless_loop.as_ref())
    }

    /// The errors, or else the warnings.
    pub fn report(&self) -> Option<&Report> {
        self.failure().or(self.program.as_ref().map(|program| &program.report))
    }
}
