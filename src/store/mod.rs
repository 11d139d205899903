//! Drafts, progress and settings, as records in memory.
//!
//! The workspace reads and changes [`Records`], and hands the changes to the platform's storage. Each
//! record is stored by itself, so two windows that work on different steps never meet.
//! `docs/saved-work.md` describes the format.

mod merge;
mod record;

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use merge::merge_progress;
pub use record::{Flaw, Key, Record, RecordKind, fnv1a};

/// A student's version of a shader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    /// The code that the draft started from, which shows whether the lesson has changed since.
    pub original: String,
}

/// New values for some records. `None` removes one.
pub type Changes = BTreeMap<Key, Option<Value>>;

#[derive(Clone, Debug, Default)]
pub struct Records {
    values: BTreeMap<Key, Value>,
    changes: Changes,
}

impl Records {
    pub fn new(values: BTreeMap<Key, Value>) -> Self {
        Self { values, changes: Changes::new() }
    }

    /// `None` also if the record has another shape than `T`.
    pub fn get<T: DeserializeOwned>(&self, kind: RecordKind, name: &str) -> Option<T> {
        T::deserialize(self.values.get(&Key::new(kind, name))?).ok()
    }

    pub fn contains(&self, kind: RecordKind, name: &str) -> bool {
        self.values.contains_key(&Key::new(kind, name))
    }

    pub fn draft(&self, name: &str) -> Option<Draft> {
        self.get(RecordKind::Draft, name)
    }

    pub fn names(&self, kind: RecordKind) -> impl Iterator<Item = &str> {
        self.values.keys().filter(move |key| key.kind == kind).map(|key| key.name.as_str())
    }

    pub fn set(&mut self, kind: RecordKind, name: &str, value: &impl Serialize) {
        let value = serde_json::to_value(value).expect("what we save is plain data");
        let key = Key::new(kind, name);
        if self.values.get(&key) != Some(&value) {
            self.values.insert(key.clone(), value.clone());
            self.changes.insert(key, Some(value));
        }
    }

    pub fn remove(&mut self, kind: RecordKind, name: &str) {
        let key = Key::new(kind, name);
        if self.values.remove(&key).is_some() {
            self.changes.insert(key, None);
        }
    }

    /// Gives a record another name. If that name is taken, progress is merged, and any other record stays where it is.
    pub fn rename(&mut self, kind: RecordKind, from: &str, to: &str) {
        let Some(moved) = self.get::<Value>(kind, from).filter(|_| from != to) else { return };
        match self.get::<Value>(kind, to) {
            None => self.set(kind, to, &moved),
            Some(present) if kind == RecordKind::Progress => self.set(kind, to, &merge_progress(&present, &moved)),
            Some(present) if present == moved => {}
            Some(_) => return,
        }
        self.remove(kind, from);
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }
}
