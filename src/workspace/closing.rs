//! Closing the window without losing anything.
//!
//! A request to close first has every draft written out and lets files that are being saved finish. If all that works
//! the student notices nothing. If not, they are asked.

use std::time::Duration;

use super::{Effect, Workspace};

/// A disk that takes longer than this is worth telling the student about.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum CloseAction {
    Request,
    /// Keeps the window open after all.
    Stay,
    /// Closes it, and gives up what is in the way.
    Force,
}

pub struct Closing {
    since: Duration,
    pub is_flushed: bool,
    /// Whether a file that was being written has failed since the request.
    pub has_failed_write: bool,
}

/// Why the window has not closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    UnsavedWork,
    FailedWrite,
    Animation,
    SlowDisk,
}

impl Workspace {
    pub fn obstacle_to_closing(&self) -> Option<Obstacle> {
        let closing = self.closing.as_ref()?;
        if closing.is_flushed && self.storage_failure.is_some() {
            Some(Obstacle::UnsavedWork)
        } else if closing.has_failed_write {
            Some(Obstacle::FailedWrite)
        } else if self.exports.is_animating() {
            Some(Obstacle::Animation)
        } else {
            (self.now() >= closing.since + PATIENCE).then_some(Obstacle::SlowDisk)
        }
    }

    pub(super) fn apply_close(&mut self, action: CloseAction) {
        match action {
            CloseAction::Request if self.closing.is_some() => {}
            CloseAction::Request => {
                self.closing = Some(Closing { since: self.now(), is_flushed: false, has_failed_write: false });
                self.session.effects.push(Effect::Flush);
            }
            CloseAction::Stay => self.closing = None,
            CloseAction::Force => {
                self.exports.cancel_animation(&mut self.session);
                self.session.effects.push(Effect::Close { is_forced: true });
            }
        }
    }

    /// A notice that a file was not written must not vanish with the window.
    pub(super) fn note_failed_write(&mut self) {
        self.closing.iter_mut().for_each(|closing| closing.has_failed_write = true);
    }

    pub(super) fn advance_closing(&mut self) {
        let Some(closing) = &self.closing else { return };
        let is_writing = self.editor.is_saving() || self.exports.is_writing();
        if closing.is_flushed && !is_writing && self.storage_failure.is_none() && !closing.has_failed_write {
            self.session.effects.push(Effect::Close { is_forced: false });
        } else if self.now() < closing.since + PATIENCE {
            self.session.wake_at(closing.since + PATIENCE);
        }
    }
}
