//! Reads, writes and watches shader files, off the UI thread.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use super::SharedIncludes;
use crate::app::job::{Answer, Job};
use crate::compiler::Source;
use crate::files::{self, Watcher};
use crate::language::Language;
use crate::ui::shell::notices;

#[derive(Clone)]
pub struct Writing {
    pub path: PathBuf,
    pub text: Arc<str>,
}

pub struct Disk {
    opener: Job<(PathBuf, SharedIncludes), Result<Source, files::Error>>,
    reloader: Job<PathBuf, Result<Source, files::Error>>,
    writer: Job<Writing, Result<(), files::Error>>,
    watcher: Watcher,
}

impl Disk {
    pub fn new(ctx: &Context) -> Self {
        let waker = ctx.clone();
        Self {
            opener: Job::new(ctx, "open shader", |(path, _): &(PathBuf, _), _| files::text::read_source(path)),
            reloader: Job::new(ctx, "reload shader", |path: &PathBuf, _| files::text::read_source(path)),
            writer: Job::new(ctx, "save shader", |Writing { path, text }, _| files::text::save(path, text)),
            watcher: Watcher::new(move || waker.request_repaint()),
        }
    }

    pub fn open(&mut self, path: PathBuf, includes: SharedIncludes) {
        self.opener.start((std::path::absolute(&path).unwrap_or(path), includes));
    }

    pub fn opened(&mut self, ctx: &Context, language: Language) -> Option<((PathBuf, SharedIncludes), Source)> {
        told(self.opener.poll()?, ctx, language)
    }

    pub fn reload(&mut self, path: PathBuf) {
        self.reloader.start(path);
    }

    /// A file that cannot be read is passed over: editors remove one for a moment as they save it.
    pub fn reloaded(&mut self) -> Option<(PathBuf, Source)> {
        let Answer { request, output, .. } = self.reloader.poll()?;
        Some((request, output.ok()?.ok()?))
    }

    pub fn save(&mut self, writing: Writing) {
        // What it has read so far is older than what is about to be written.
        self.reloader.cancel();
        self.writer.follow_with(writing);
    }

    pub fn saved(&mut self, ctx: &Context, language: Language) -> Option<Writing> {
        Some(told(self.writer.poll()?, ctx, language)?.0)
    }

    /// Which of `paths` have changed since the last call.
    pub fn changes(&mut self, paths: impl Iterator<Item = PathBuf>, ctx: &Context, language: Language) -> Vec<PathBuf> {
        if let Err(error) = self.watcher.watch(paths) {
            notices::problem(ctx, error.message(language));
        }
        self.watcher.changed()
    }
}

/// The answer if it is good. Otherwise the student is told why not.
fn told<Request, T>(
    answer: Answer<Request, Result<T, files::Error>>,
    ctx: &Context,
    language: Language,
) -> Option<(Request, T)> {
    let message = match answer.output {
        Ok(Ok(output)) => return Some((answer.request, output)),
        Ok(Err(error)) => error.message(language),
        Err(panic) => panic.message(language),
    };
    notices::problem(ctx, message);
    None
}
