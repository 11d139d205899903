//! Drafts, progress and settings, which survive a kill, a full disk and a second window.
//!
//! Each is a record in a small file of its own, so two windows that work on different steps never
//! meet. The window reads and changes records in memory, and a thread writes them out.
//! `docs/saved-work.md` describes the files.

mod folder;
mod notice;
mod record;
mod session;
mod writer;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use folder::Folder;
pub use notice::Notice;
use record::{Key, Shelf};
use session::Session;
use writer::Writer;

/// Where the platform keeps an application's data.
pub fn default_folder() -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", "shadebook");
    folders.map_or_else(|| ".shadebook".into(), |folders| folders.data_dir().into())
}

/// A student's version of a shader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    /// The code that the draft started from, which shows whether the lesson has changed since.
    pub original: String,
}

/// Only [`Store::open`], [`Store::flush`], [`Store::abandon`] and dropping wait for the disk.
pub struct Store {
    state: Shared,
    // Declared before the session, so that the last write comes before the session's clean end.
    writer: Writer,
    session: Session,
}

#[derive(Default)]
struct State {
    values: BTreeMap<Key, Value>,
    /// Changes that the disk does not have yet. `None` removes a record.
    unsaved: BTreeMap<Key, Option<Value>>,
    notices: Vec<Notice>,
    is_failing: bool,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<State>>);

impl Shared {
    /// A panic elsewhere is when saving matters most, so a poisoned lock is still used.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store {
    /// Never fails: what cannot be read or written becomes a notice, and the work stays in memory.
    /// `wake` is called from another thread when there is a notice, or saving works again.
    pub fn open(folder: impl Into<PathBuf>, wake: impl Fn() + Send + 'static) -> Self {
        let path = folder.into();
        let session = Session::begin(&path);
        let (folder, notices) = Folder::load(path, session.name());
        let state = Shared(Arc::new(Mutex::new(State { values: folder.values(), notices, ..State::default() })));
        Self { writer: Writer::start(folder, state.clone(), wake), state, session }
    }

    pub fn draft(&self, key: &str) -> Option<Draft> {
        self.get(Shelf::Drafts, key)
    }

    pub fn set_draft(&self, key: &str, draft: Draft) {
        self.set(Shelf::Drafts, key, &draft);
    }

    pub fn remove_draft(&self, key: &str) {
        self.change(Key::new(Shelf::Drafts, key), None);
    }

    pub fn progress<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.get(Shelf::Progress, key)
    }

    pub fn set_progress(&self, key: &str, progress: &impl Serialize) {
        self.set(Shelf::Progress, key, progress);
    }

    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.get(Shelf::Settings, name)
    }

    pub fn set_setting(&self, name: &str, setting: &impl Serialize) {
        self.set(Shelf::Settings, name, setting);
    }

    /// What the student should be told, each thing once.
    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut self.state.lock().notices)
    }

    /// Whether the last write failed. It is tried again until it works.
    pub fn is_failing(&self) -> bool {
        self.state.lock().is_failing
    }

    /// Whether an earlier window crashed or was killed. Its draft may be the cause, so it should
    /// not run until the student asks.
    pub fn interrupted(&self) -> bool {
        self.session.follows_interruption()
    }

    /// Writes every change now. [`Store::is_failing`] tells whether that worked.
    pub fn flush(&self) {
        self.writer.flush();
    }

    /// Saves, and has the next window start as [`Store::interrupted`].
    pub fn abandon(&self) {
        self.flush();
        self.session.abandon();
    }

    fn get<T: DeserializeOwned>(&self, shelf: Shelf, name: &str) -> Option<T> {
        T::deserialize(self.state.lock().values.get(&Key::new(shelf, name))?).ok()
    }

    fn set(&self, shelf: Shelf, name: &str, value: &impl Serialize) {
        self.change(Key::new(shelf, name), Some(serde_json::to_value(value).expect("what we save is plain data")));
    }

    /// Costs no write if nothing changes, so the window may call it every frame.
    fn change(&self, key: Key, value: Option<Value>) {
        let mut state = self.state.lock();
        if state.values.get(&key) == value.as_ref() {
            return;
        }
        match &value {
            Some(value) => state.values.insert(key.clone(), value.clone()),
            None => state.values.remove(&key),
        };
        state.unsaved.insert(key, value);
        self.writer.write_soon();
    }
}
