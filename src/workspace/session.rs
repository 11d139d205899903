//! What every part of the workspace shares: the time, the language, the saved records, and the ways out.

use std::time::Duration;

use super::jobs::Jobs;
use super::{Effect, Notice};
use crate::language::Language;
use crate::store::Records;

pub struct Session {
    pub now: Duration,
    pub language: Language,
    pub records: Records,
    pub jobs: Jobs,
    /// Newest first.
    pub notices: Vec<Notice>,
    pub effects: Vec<Effect>,
    next_wake: Option<Duration>,
}

impl Session {
    pub fn new(records: Records, language: Language) -> Self {
        Self {
            now: Duration::ZERO,
            language,
            records,
            jobs: Jobs::default(),
            notices: Vec::new(),
            effects: Vec::new(),
            next_wake: None,
        }
    }

    /// Asks for an update at that time. Only the earliest wish is kept, so each part repeats its own at every update.
    pub fn wake_at(&mut self, time: Duration) {
        let earlier = self.next_wake.filter(|&wake| self.now < wake && wake < time);
        self.next_wake = earlier.or(Some(time));
    }

    pub fn wakes_after(&self) -> Option<Duration> {
        self.next_wake.filter(|&wake| wake > self.now).map(|wake| wake - self.now)
    }

    /// Changed records come first, so that a flush or a close finds them.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let changes = Some(self.records.take_changes()).filter(|changes| !changes.is_empty());
        changes.map(Effect::Save).into_iter().chain(self.effects.drain(..)).collect()
    }
}
