//! How far the student has come in one course.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Route, Scratch, Workspace};
use crate::course::Step;
use crate::store::{RecordKind, Records};

/// What has been done on one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepProgress {
    pub visited: bool,
    /// The questions that have been answered rightly, counted from 0.
    pub solved: BTreeSet<usize>,
    /// How many of the exercise's hints have been asked for.
    pub hints: usize,
    pub passed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    New,
    /// Read, but with an exercise or a question still open.
    Begun,
    Done,
}

/// Where the student last was: at all, in the course, and in the playground.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmarks {
    #[serde(rename = "place")]
    pub route: Option<Route>,
    pub step: String,
    pub scratch: Scratch,
}

pub struct Progress {
    /// Starts every key, so that two courses with a step of the same number keep apart.
    prefix: String,
}

impl Progress {
    pub fn new(prefix: String) -> Self {
        Self { prefix }
    }

    /// The name under which something of this course's is saved.
    pub fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    pub fn draft_key(&self, route: &Route) -> String {
        match route {
            Route::Step(number) => self.key(number),
            Route::Exercise(number) => self.key(&format!("{number}/exercise")),
            Route::Playground(scratch) => scratch.key(),
        }
    }

    fn of_step(&self, step: &str, records: &Records) -> StepProgress {
        records.get(RecordKind::Progress, &self.key(step)).unwrap_or_default()
    }

    pub fn update(&self, step: &str, records: &mut Records, change: impl FnOnce(&mut StepProgress)) {
        let mut progress = self.of_step(step, records);
        change(&mut progress);
        records.set(RecordKind::Progress, &self.key(step), &progress);
    }

    pub fn bookmarks(&self, records: &Records) -> Bookmarks {
        records.get(RecordKind::Setting, &self.key("bookmarks")).unwrap_or_default()
    }

    pub fn bookmark(&self, route: &Route, records: &mut Records) {
        let mut bookmarks = Bookmarks { route: Some(route.clone()), ..self.bookmarks(records) };
        match route.clone() {
            Route::Step(number) | Route::Exercise(number) => bookmarks.step = number,
            Route::Playground(scratch) => bookmarks.scratch = scratch,
        }
        records.set(RecordKind::Setting, &self.key("bookmarks"), &bookmarks);
    }
}

impl Workspace {
    pub fn progress_of(&self, step: &Step) -> StepProgress {
        self.progress.of_step(&step.number, &self.session.records)
    }

    pub fn standing(&self, step: &Step) -> Standing {
        let StepProgress { visited, solved, passed, .. } = self.progress_of(step);
        let finished = (passed || step.exercise.is_none()) && (0..step.quiz.len()).all(|index| solved.contains(&index));
        match (visited, finished) {
            (false, _) => Standing::New,
            (true, false) => Standing::Begun,
            (true, true) => Standing::Done,
        }
    }
}
