//! Undo and redo, over whole texts.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

const MOST_STEPS: usize = 100;
/// A run of typing is one step. It ends with a pause, or when it has gone on for long.
const PAUSE: Duration = Duration::from_secs(1);
const LONGEST_RUN: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct History {
    earlier: VecDeque<Arc<str>>,
    later: Vec<Arc<str>>,
    /// When the run of typing began, and when its last key came.
    run: Option<(Duration, Duration)>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    /// `before` is about to be replaced as a step of its own.
    pub fn step(&mut self, before: Arc<str>) {
        if self.earlier.len() == MOST_STEPS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(before);
        self.later.clear();
        self.run = None;
    }

    /// `before` is about to be changed by a key.
    pub fn keystroke(&mut self, before: Arc<str>, now: Duration) {
        let run = self.run.filter(|&(start, last)| now < last + PAUSE && now < start + LONGEST_RUN);
        if run.is_none() {
            self.step(before);
        }
        self.run = Some((run.map_or(now, |(start, _)| start), now));
    }

    pub fn undo(&mut self, present: Arc<str>) -> Option<Arc<str>> {
        let text = self.earlier.pop_back()?;
        self.later.push(present);
        self.run = None;
        Some(text)
    }

    pub fn redo(&mut self, present: Arc<str>) -> Option<Arc<str>> {
        let text = self.later.pop()?;
        self.earlier.push_back(present);
        Some(text)
    }
}
