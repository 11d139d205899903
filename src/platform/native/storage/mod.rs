//! Records in a folder, which survive a kill, a full disk and a second window.

mod folder;
mod marker;
mod writer;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use folder::Folder;
use marker::OpenMarker;
use writer::Writer;

use crate::platform::{Ending, Storage, StorageEvent, Wake};
use crate::store::{Changes, Records};

/// Where the system keeps an application's data.
pub fn default_folder() -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", "shadebook");
    folders.map_or_else(|| ".shadebook".into(), |folders| folders.data_dir().into())
}

pub struct DiskStorage {
    mailbox: Shared,
    writer: Writer,
    marker: OpenMarker,
}

/// What passes between the window and the writer's thread.
#[derive(Default)]
struct Mailbox {
    unsaved: Changes,
    events: Vec<StorageEvent>,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Mailbox>>);

impl Shared {
    /// A panic elsewhere is when saving matters most, so a poisoned lock is still used.
    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl DiskStorage {
    /// Never fails: what cannot be read or written becomes an event, and the work stays in memory.
    pub fn open(folder: impl Into<PathBuf>, wake: Wake) -> (Self, Records) {
        let path = folder.into();
        let marker = OpenMarker::begin(&path);
        let mut folder = Folder::load(path, marker.name());
        let records = folder.records();
        let mailbox = Shared::default();
        mailbox.lock().events = folder.take_events();
        (Self { writer: Writer::start(folder, mailbox.clone(), wake), mailbox, marker }, records)
    }

    /// How the window before this one ended.
    pub fn last_ending(&self) -> Ending {
        self.marker.last_ending()
    }
}

impl Storage for DiskStorage {
    fn save(&self, changes: Changes) {
        self.mailbox.lock().unsaved.extend(changes);
        self.writer.write_soon();
    }

    fn flush(&self) {
        self.writer.flush();
    }

    fn poll(&self) -> Vec<StorageEvent> {
        std::mem::take(&mut self.mailbox.lock().events)
    }

    fn close(&self, ending: Ending, patience: Duration) -> bool {
        let is_saved = self.writer.stop(patience) && self.mailbox.lock().unsaved.is_empty();
        self.marker.end(ending);
        is_saved
    }
}

impl Drop for DiskStorage {
    fn drop(&mut self) {
        self.close(if std::thread::panicking() { Ending::Interrupted } else { Ending::Clean }, Duration::MAX);
    }
}
