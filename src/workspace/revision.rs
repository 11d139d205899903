//! Revisions, which give "is this current?" one answer.
//!
//! Every text, program and scene is [`Versioned`], and whatever a worker makes carries the versions that it came from.
//! A result is current if it is of the program in the panes, and of the present scene. A scene that moves is always
//! ahead of its pictures, so two kinds of earlier scene count as present too: one that differs only by the time that
//! has played since, and one that was replaced less than [`GRACE`] ago.

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::session::Session;
use crate::compiler::Program;
use crate::scene::Scene;

/// Long enough that readouts do not flicker while a slider is dragged, and too short to read a wrong one.
pub const GRACE: Duration = Duration::from_millis(400);

/// No two are alike, and a later one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A value that never changes. Two are equal only if they are the same version.
#[derive(Debug)]
pub struct Versioned<T> {
    pub revision: Revision,
    pub value: Arc<T>,
}

impl<T> Versioned<T> {
    pub(super) fn new(value: T) -> Self {
        Self { revision: Revision::next(), value: Arc::new(value) }
    }
}

impl<T> Clone for Versioned<T> {
    fn clone(&self) -> Self {
        Self { revision: self.revision, value: self.value.clone() }
    }
}

impl<T> PartialEq for Versioned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl<T> Deref for Versioned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// All that decides a frame.
#[derive(Clone, Debug, PartialEq)]
pub struct FrameInputs {
    pub program: Versioned<Program>,
    pub scene: Versioned<Scene>,
}

/// What results must come from to be shown.
pub struct Current {
    pub inputs: FrameInputs,
    oldest_scene: Revision,
}

impl Current {
    pub fn accepts(&self, inputs: &FrameInputs) -> bool {
        inputs.program == self.inputs.program && self.accepts_scene(&inputs.scene)
    }

    pub fn accepts_scene(&self, scene: &Versioned<Scene>) -> bool {
        scene.revision >= self.oldest_scene
    }
}

/// Gives the scene a new revision whenever it changes, and knows which earlier ones still count.
pub struct SceneRevisions {
    latest: Versioned<Scene>,
    oldest: Revision,
    /// What `oldest` is going to become, each with when.
    upcoming: VecDeque<(Revision, Duration)>,
}

impl SceneRevisions {
    pub fn new(scene: &Scene) -> Self {
        let latest = Versioned::new(scene.clone());
        Self { oldest: latest.revision, latest, upcoming: VecDeque::new() }
    }

    pub fn follow(&mut self, scene: &Scene, is_playing: bool, session: &mut Session) {
        let mut is_edited = false;
        if *self.latest != *scene {
            is_edited = *self.latest != Scene { time: self.latest.time, ..scene.clone() };
            self.latest = Versioned::new(scene.clone());
        }
        let last_marked = self.upcoming.back().map_or(self.oldest, |&(revision, _)| revision);
        if (is_edited || !is_playing) && last_marked != self.latest.revision {
            self.upcoming.push_back((self.latest.revision, session.now + GRACE));
        }
        while let Some((revision, _)) = self.upcoming.pop_front_if(|(_, due)| *due <= session.now) {
            self.oldest = revision;
        }
        if let Some(&(_, due)) = self.upcoming.back() {
            session.wake_at(due);
        }
    }

    pub fn current(&self, program: Versioned<Program>) -> Current {
        Current { inputs: FrameInputs { program, scene: self.latest.clone() }, oldest_scene: self.oldest }
    }
}
