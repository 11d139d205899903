//! What the workspace asks of the platform.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::jobs::Job;
use crate::platform::{DialogRequest, FileRef};
use crate::scene::Picture;
use crate::store::Changes;

pub enum Effect {
    /// Gives the worker of this name a job, after those that it has.
    Start(&'static str, Job),
    /// None of this worker's jobs is wanted any more.
    Cancel(&'static str),
    Save(Changes),
    Flush,
    Watch(BTreeSet<FileRef>),
    Dialog(DialogRequest),
    CopyText(String),
    CopyPicture(Arc<Picture>),
    Fullscreen(bool),
    /// If it `is_forced`, the student has given up whatever has not been written yet.
    Close {
        is_forced: bool,
    },
}
