//! The course on show. A teacher's is read again whenever its files change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use crate::app::job::Job;
use crate::course::{self, Course, Step};
use crate::files::Watcher;
use crate::language::Language;
use crate::ui::shell::notices;

pub struct Library {
    pub course: Arc<Course>,
    /// Why the course on disk is not the one on show.
    pub error: Option<course::Error>,
    teacher: Option<Teacher>,
}

struct Teacher {
    folder: PathBuf,
    watcher: Watcher,
    reading: Job<PathBuf, Result<Course, course::Error>>,
}

impl Library {
    /// `folder` is where the course was read from, unless it is the built-in one.
    pub fn new(ctx: &Context, course: Course, folder: Option<&Path>, language: Language) -> Self {
        let teacher = folder.map(|folder| {
            let waker = ctx.clone();
            let watcher = Watcher::new(move || waker.request_repaint());
            Teacher {
                folder: folder.into(),
                watcher,
                reading: Job::new(ctx, "course", |folder: &PathBuf, _| Course::open(folder)),
            }
        });
        let mut library = Self { course: Arc::new(course), error: None, teacher };
        library.watch(ctx, language);
        library
    }

    /// The step so many places on from the one with this number.
    pub fn beyond(&self, number: &str, by: isize) -> Option<&Step> {
        let index = self.course.steps().position(|step| step.number == number)?;
        self.course.steps().nth(index.checked_add_signed(by)?)
    }

    /// Says whether the course has just been replaced.
    pub fn update(&mut self, ctx: &Context, language: Language) -> bool {
        let Some(Teacher { folder, watcher, reading }) = &mut self.teacher else { return false };
        if !watcher.changed().is_empty() {
            reading.start(folder.clone());
        }
        match reading.poll().map(|answer| answer.output) {
            Some(Ok(Ok(course))) => {
                (self.course, self.error) = (Arc::new(course), None);
                self.watch(ctx, language);
                return true;
            }
            Some(Ok(Err(error))) => self.error = Some(error),
            Some(Err(panic)) => notices::problem(ctx, panic.message(language)),
            None => {}
        }
        false
    }

    fn watch(&mut self, ctx: &Context, language: Language) {
        if let Some(Teacher { folder, watcher, .. }) = &mut self.teacher
            && let Err(error) = watcher.watch(self.course.files.iter().chain([&*folder]))
        {
            notices::problem(ctx, error.message(language));
        }
    }
}
