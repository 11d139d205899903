//! All that the window needs from the system: workers, files, storage, dialogs and the clock.
//!
//! Each is a small interface, shaped so that a browser can implement it too. Nothing that the window's own thread
//! calls waits for an answer: it asks, is woken, and polls. [`native`] implements them for a desktop.

pub mod native;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::compiler::Includes;
use crate::course::{self, Course};
use crate::files::{self, export::Clip};
use crate::scene::Picture;
use crate::store::Changes;

/// Asks the window to poll soon. Any thread may call it.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Runs jobs away from the window's thread. Each worker has a name, and takes its jobs one at a time.
pub trait Workers<Job, Reply> {
    /// Gives a worker a job, to be run after those that it has.
    fn start(&mut self, worker: &'static str, job: Job);

    /// Tells a worker that none of its jobs is wanted any more. A running one may still reply.
    fn cancel(&mut self, worker: &'static str);

    fn poll(&mut self) -> Vec<Reply>;

    /// Replaces each worker whose cancelled job goes on holding up a wanted one, as inside a driver's compiler. Gives
    /// how soon to call it again, if some worker may yet turn out to be stuck.
    fn replace_stuck(&mut self) -> Option<Duration>;

    /// Only for the end of the program. Lets the workers named in `finishing` complete their jobs, cancels all others,
    /// and says whether every worker has then ended within `patience`.
    fn shut_down(&mut self, finishing: &[&str], patience: Duration) -> bool;
}

/// A file or folder of the student's. Only the platform knows what the text means, but it can be shown and saved, and
/// it is the name that the file's [`crate::compiler::Source`] has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FileRef(String);

impl FileRef {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The last part, such as `Wave.shader`. Saved work may come from another system, so either slash parts them.
    pub fn name(&self) -> &str {
        self.0.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default()
    }

    /// The name before its last dot, and the ending after it.
    pub fn stem_and_ending(&self) -> (&str, &str) {
        self.name().rsplit_once('.').unwrap_or((self.name(), ""))
    }
}

impl fmt::Display for FileRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The student's files. These calls block, so they are for workers, and for the start.
pub trait Files: Includes + Send + Sync {
    /// The one spelling that all ways of naming this file lead to.
    fn resolve(&self, file: &FileRef) -> FileRef;

    fn exists(&self, file: &FileRef) -> bool;

    fn read(&self, file: &FileRef, limit_mib: u64) -> Result<Vec<u8>, files::Error>;

    /// Afterwards the file is either whole and new, or as it was.
    fn write(&self, file: &FileRef, bytes: &[u8]) -> Result<(), files::Error>;

    /// The same for an animation, which may be too large to hold. `render` gives the frame for each time, or `None` to
    /// give up, and then that is the error.
    fn write_animation(&self, file: &FileRef, clip: Clip, render: &mut FrameSource)
    -> Result<(), Option<files::Error>>;

    fn read_course(&self, folder: &FileRef) -> Result<Course, course::Error>;
}

pub type FrameSource<'a> = dyn FnMut(f32) -> Option<Picture> + 'a;

/// Notices when another program changes a file.
pub trait Watcher {
    /// Watches these files and folders instead of the last ones.
    fn watch(&mut self, files: BTreeSet<FileRef>) -> Result<(), files::Error>;

    /// Those that have changed since the last call, spelt as they were given.
    fn poll(&mut self) -> BTreeSet<FileRef>;
}

/// Keeps records from one run to the next.
pub trait Storage: Send + Sync {
    /// Writes the changes soon, and goes on trying until that works.
    fn save(&self, changes: Changes);

    /// Writes every change at once. [`StorageEvent::Flushed`] follows, whether that worked or not.
    fn flush(&self);

    fn poll(&self) -> Vec<StorageEvent>;

    /// Only for the end of the program, since it waits, up to `patience`, until every change has been tried. Says
    /// whether all were saved. After an `Interrupted` ending, the next window does not run its draft until asked.
    fn close(&self, ending: Ending, patience: Duration) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Clean,
    Interrupted,
}

#[derive(Clone, Debug)]
pub enum StorageEvent {
    /// Saving has begun to fail for this reason or, with `None`, works again.
    Failing(Option<files::Error>),
    Flushed,
    NotRead(files::Error),
    Damaged {
        kept: FileRef,
    },
    /// Some records are in a later version of the format. They have been left as they are.
    Newer,
    /// Two windows edited one draft, and this one saved last.
    OtherDraft {
        kept: FileRef,
    },
}

/// The system's file dialog. One is open at a time.
pub trait Dialogs {
    fn show(&mut self, request: DialogRequest);

    fn poll(&mut self) -> Option<DialogOutcome>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DialogRequest {
    /// Suggests files with these endings, though any other can be chosen.
    Open {
        title: String,
        endings: &'static [&'static str],
    },
    Save {
        title: String,
        name: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DialogOutcome {
    Chosen(FileRef),
    Cancelled,
    /// The system has no file dialog. `suggestion` is for a box that the path can be typed into.
    Unavailable {
        suggestion: String,
    },
}

pub trait Clock: Send + Sync {
    /// Counted from any fixed moment.
    fn now(&self) -> Duration;
}
