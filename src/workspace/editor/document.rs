//! One shader being edited: its text, what it started from, its draft and its undo history.

use std::sync::Arc;

use super::history::History;
use crate::compiler::Source;
use crate::platform::FileRef;
use crate::store::{Draft, RecordKind};
use crate::workspace::Versioned;
use crate::workspace::session::Session;

/// Where a document's original is kept.
#[derive(Clone)]
pub enum Home {
    /// In the course, or among the templates.
    BuiltIn,
    /// `bytes` are as last read or written.
    File { file: FileRef, bytes: Arc<[u8]> },
    /// Only in the draft, which is therefore kept even with no edits.
    Nowhere,
}

impl Home {
    /// The bytes whose encoding and line ends a saved copy takes. With none, it is plain UTF-8.
    pub fn bytes(&self) -> Arc<[u8]> {
        match self {
            Self::File { bytes, .. } => bytes.clone(),
            Self::BuiltIn | Self::Nowhere => Arc::default(),
        }
    }
}

pub struct Document {
    /// The name of its draft's record.
    key: String,
    pub source: Versioned<Source>,
    /// The lesson's code, or the file as it is on disk.
    pub original: Source,
    pub home: Home,
    /// What `original` was when the edits began.
    base: Arc<str>,
    history: History,
}

impl Document {
    pub(super) fn new(key: &str, original: Source, home: Home, draft: Option<Draft>) -> Self {
        let draft = draft.map(|draft| (draft.text.into(), draft.original.into()));
        let (text, base) = draft.unwrap_or_else(|| (original.text.clone(), original.text.clone()));
        let source = Versioned::new(Source { text, ..original.clone() });
        Self { key: key.to_owned(), source, original, home, base, history: History::default() }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn text(&self) -> &Arc<str> {
        &self.source.text
    }

    pub fn file(&self) -> Option<&FileRef> {
        let Home::File { file, .. } = &self.home else { return None };
        Some(file)
    }

    /// Its name with no folder and no ending, to name what is saved from it.
    pub fn stem(&self) -> String {
        FileRef::new(&*self.original.name).stem_and_ending().0.to_owned()
    }

    pub(super) fn base(&self) -> &Arc<str> {
        &self.base
    }

    pub fn is_edited(&self) -> bool {
        *self.text() != self.original.text
    }

    /// Whether the original has changed under the student's edits.
    pub fn has_diverged(&self) -> bool {
        self.base != self.original.text && self.is_edited()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Gives the same text a new revision, because it may now compile differently, as when an include has changed.
    pub(super) fn touch(&mut self) {
        self.revise(self.text().clone());
    }

    /// Takes in a lesson or a file that has been read again. Unsaved edits stay.
    pub(super) fn follow(&mut self, original: Source, home: Home, session: &mut Session) {
        let was_edited = self.is_edited();
        self.original = original;
        self.home = home;
        if !was_edited {
            self.reset(session);
        }
        self.store(session);
    }

    /// Keeps the text, and accepts the present original as what it began from. The document has then not diverged.
    pub(super) fn keep_edits(&mut self, session: &mut Session) {
        self.base = self.original.text.clone();
        self.store(session);
    }

    /// `text` has been written to the document's own file.
    pub(super) fn saved(&mut self, text: Arc<str>, home: Home, session: &mut Session) {
        self.original.text = text;
        self.home = home;
        self.keep_edits(session);
    }

    pub(super) fn type_text(&mut self, text: &str, session: &mut Session) {
        self.history.keystroke(self.text().clone(), session.now);
        self.set_text(text.into(), session);
    }

    /// One step of the undo history.
    pub(super) fn replace(&mut self, text: Arc<str>, session: &mut Session) {
        if text != *self.text() {
            self.history.step(self.text().clone());
            self.set_text(text, session);
        }
    }

    pub(super) fn reset(&mut self, session: &mut Session) {
        self.replace(self.original.text.clone(), session);
    }

    pub(super) fn undo(&mut self, session: &mut Session) {
        if let Some(text) = self.history.undo(self.text().clone()) {
            self.set_text(text, session);
        }
    }

    pub(super) fn redo(&mut self, session: &mut Session) {
        if let Some(text) = self.history.redo(self.text().clone()) {
            self.set_text(text, session);
        }
    }

    fn set_text(&mut self, text: Arc<str>, session: &mut Session) {
        self.revise(text);
        self.store(session);
    }

    fn revise(&mut self, text: Arc<str>) {
        self.source = Versioned::new(Source { text, ..self.original.clone() });
    }

    fn store(&mut self, session: &mut Session) {
        if !self.is_edited() {
            self.base = self.original.text.clone();
        }
        if self.is_edited() || matches!(self.home, Home::Nowhere) {
            let draft = Draft { text: self.text().to_string(), original: self.base.to_string() };
            session.records.set(RecordKind::Draft, &self.key, &draft);
        } else {
            session.records.remove(RecordKind::Draft, &self.key);
        }
    }
}
