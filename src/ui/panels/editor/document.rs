//! One shader being edited: its text, what it started from, its draft and its undo history.

use std::path::PathBuf;
use std::sync::Arc;

use egui::util::undoer::Undoer;

use super::SharedIncludes;
use super::edit::Edit;
use super::field::Field;
use crate::compiler::Source;
use crate::store::{Draft, Store};

pub struct Document {
    key: String,
    /// The lesson's code, or the file as it is on disk.
    original: Source,
    /// What `original` was when the edits began.
    base: Arc<str>,
    /// The text as it was last put in the store.
    kept: Arc<str>,
    history: Undoer<String>,
    pub text: String,
    pub path: Option<PathBuf>,
    pub includes: SharedIncludes,
    pub field: Field,
}

impl Document {
    pub fn new(key: &str, original: Source, includes: SharedIncludes, store: &Store) -> Self {
        let draft = store.draft(key).map(|draft| (draft.text.into(), draft.original.into()));
        let (kept, base): (Arc<str>, _) = draft.unwrap_or_else(|| (original.text.clone(), original.text.clone()));
        let text = kept.to_string();
        let mut history = Undoer::default();
        history.add_undo(&text);
        Self { key: key.to_owned(), original, base, kept, history, text, path: None, includes, field: Field::new(key) }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn original(&self) -> &Source {
        &self.original
    }

    pub fn source(&self) -> Source {
        Source::new(self.original.name.clone(), self.text.as_str())
    }

    pub fn is_edited(&self) -> bool {
        *self.text != *self.original.text
    }

    /// Whether the original has changed under the student's edits.
    pub fn has_diverged(&self) -> bool {
        self.base != self.original.text && self.is_edited()
    }

    /// Takes in a reloaded lesson or file. Unsaved edits stay.
    pub fn follow(&mut self, original: Source) {
        let was_edited = self.is_edited();
        self.original = original;
        if !was_edited && self.is_edited() {
            self.reset();
        }
    }

    /// The edits are now made against the present original, which loses nothing of either.
    pub fn keep_edits(&mut self, store: &Store) {
        self.base = self.original.text.clone();
        self.store_draft(store);
    }

    /// `text` has been written to the document's own file.
    pub fn saved(&mut self, text: Arc<str>, store: &Store) {
        self.original.text = text;
        self.keep_edits(store);
    }

    pub fn reset(&mut self) {
        self.replace(self.original.text.to_string());
    }

    /// One step of the undo history.
    pub fn replace(&mut self, text: String) {
        self.history.add_undo(&self.text);
        // Feeding it first forgets what could have been redone.
        self.history.feed_state(0.0, &text);
        self.history.add_undo(&text);
        self.jump_to(text);
    }

    pub fn can_undo(&self) -> bool {
        self.history.has_undo(&self.text)
    }

    pub fn can_redo(&self) -> bool {
        self.history.has_redo(&self.text)
    }

    pub fn undo(&mut self) {
        if let Some(text) = self.history.undo(&self.text).cloned() {
            self.jump_to(text);
        }
    }

    pub fn redo(&mut self) {
        if let Some(text) = self.history.redo(&self.text).cloned() {
            self.jump_to(text);
        }
    }

    /// Puts the caret where the text changed: after a change within a line, or at the start of a longer one.
    fn jump_to(&mut self, text: String) {
        if text != self.text {
            let edit = Edit::between(&self.text, &text);
            let caret = if edit.insert.contains('\n') { edit.range.start } else { edit.inserted().end };
            self.field.select(caret..caret);
            self.text = text;
        }
    }

    /// Once a frame: groups typing into undo steps, and keeps the draft.
    pub fn record(&mut self, now: f64, store: &Store) {
        self.history.feed_state(now, &self.text);
        if !self.is_edited() && self.base != self.original.text {
            self.keep_edits(store);
        } else if *self.kept != *self.text {
            self.store_draft(store);
        }
    }

    /// Before another document is opened.
    pub fn put_away(&mut self, store: &Store) {
        self.history.add_undo(&self.text);
        self.record(0.0, store);
        self.field.forget_layout();
    }

    fn store_draft(&mut self, store: &Store) {
        self.kept = self.text.as_str().into();
        if self.is_edited() {
            store.set_draft(&self.key, Draft { text: self.text.clone(), original: self.base.to_string() });
        } else {
            store.remove_draft(&self.key);
        }
    }
}
