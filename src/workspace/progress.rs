//! How far the student has come in one course.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::course::Step;
use crate::store::Store;
use crate::workspace::route::{Route, Scratch};

/// What has been done on one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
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

/// The last place, and the last on the other side of the playground's door.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmarks {
    pub place: Option<Route>,
    pub step: String,
    pub scratch: Scratch,
}

pub struct Progress {
    store: Arc<Store>,
    /// Starts every key, so that two courses with a step of the same number keep apart.
    prefix: String,
}

impl Progress {
    /// `folder` is a teacher's course.
    pub fn new(store: Arc<Store>, folder: Option<&Path>) -> Self {
        Self { store, prefix: folder.map(|folder| format!("{}/", folder.display())).unwrap_or_default() }
    }

    /// The name under which something of this course's is saved.
    pub fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    pub fn record(&self, step: &str) -> Record {
        self.store.progress(&self.key(step)).unwrap_or_default()
    }

    /// Saves the record if `change` changes it.
    pub fn update(&self, step: &str, change: impl FnOnce(&mut Record)) {
        let before = self.record(step);
        let mut record = before.clone();
        change(&mut record);
        if record != before {
            self.store.set_progress(&self.key(step), &record);
        }
    }

    pub fn standing(&self, step: &Step) -> Standing {
        let Record { visited, solved, passed, .. } = self.record(&step.number);
        let finished = (passed || step.exercise.is_none()) && (0..step.quiz.len()).all(|index| solved.contains(&index));
        match (visited, finished) {
            (false, _) => Standing::New,
            (true, false) => Standing::Begun,
            (true, true) => Standing::Done,
        }
    }

    pub fn bookmarks(&self) -> Bookmarks {
        self.store.setting(&self.key("bookmarks")).unwrap_or_default()
    }

    pub fn bookmark(&self, place: &Route) {
        let mut bookmarks = Bookmarks { place: Some(place.clone()), ..self.bookmarks() };
        match place.clone() {
            Route::Step(number) | Route::Exercise(number) => bookmarks.step = number,
            Route::Playground(scratch) => bookmarks.scratch = scratch,
        }
        self.store.set_setting(&self.key("bookmarks"), &bookmarks);
    }
}
