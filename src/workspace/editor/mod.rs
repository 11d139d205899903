//! The shader being edited, and its program.

mod document;
mod files;
mod history;

use std::collections::HashMap;
use std::sync::Arc;

pub use document::{Document, Home};
pub(super) use files::{ReadShader, SaveShader, ShaderFile, Snapshot};

use super::compilation::Compilation;
use super::dialog::Purpose;
use super::jobs::{Host, Query, Queue, SHADER_WRITER, Task};
use super::session::Session;
use super::{Effect, Tab, Versioned, Workspace};
use crate::compiler::{Program, Source};
use crate::label;
use crate::store::RecordKind;

#[derive(Clone)]
pub enum EditAction {
    /// The text as typing has left it. It names its document, since the same frame may have opened another.
    Type {
        key: String,
        text: String,
    },
    /// Replaces the text as one step of the undo history.
    Replace(String),
    Undo,
    Redo,
    Reset,
    /// Keeps the student's text after its file or lesson has changed.
    KeepEdits,
    Save,
    SaveAs,
    /// Runs a draft that was held back after a crash.
    Run,
    CopyWgsl,
}

pub struct Editor {
    pub document: Document,
    pub compilation: Compilation,
    /// Whether nothing is compiled until the student asks, since the draft may be what ended the last window.
    pub is_held: bool,
    /// The program's WGSL, while that tab is open.
    pub wgsl: Option<Arc<str>>,
    /// Those opened earlier, each with its own undo history.
    closed: HashMap<String, Document>,
    /// Whether the document's file has changed since it was last read.
    is_file_changed: bool,
    reloading: Query<ReadShader>,
    saving: Queue<SaveShader>,
    translating: Query<TranslateToWgsl>,
}

#[derive(Clone, PartialEq)]
pub struct TranslateToWgsl(Versioned<Program>);

impl Task for TranslateToWgsl {
    type Output = String;

    fn run(&self, _: &mut dyn Host) -> String {
        self.0.wgsl()
    }
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            document: Document::new("", Source::new("", ""), Home::BuiltIn, None),
            compilation: Compilation::new("compiler"),
            is_held: false,
            wgsl: None,
            closed: HashMap::new(),
            is_file_changed: false,
            reloading: Query::new("reload"),
            saving: Queue::new(SHADER_WRITER),
            translating: Query::new("wgsl"),
        }
    }
}

impl Editor {
    /// Opens the draft that is kept under `key`, or else `original`.
    pub(super) fn open(&mut self, key: &str, original: Source, home: Home, session: &mut Session) {
        if key != self.document.key() {
            let new = || Document::new(key, original.clone(), home.clone(), session.records.draft(key));
            let document = self.closed.remove(key).unwrap_or_else(new);
            let previous = std::mem::replace(&mut self.document, document);
            self.closed.insert(previous.key().to_owned(), previous);
            self.compilation.clear(session);
        }
        self.reloading.cancel(session);
        self.is_file_changed = false;
        self.document.follow(original, home, session);
        self.document.touch();
    }

    /// Deletes a draft. The open document goes back to its original instead, which can be undone.
    pub(super) fn discard(&mut self, key: &str, session: &mut Session) {
        if key == self.document.key() {
            self.document.reset(session);
        } else {
            self.closed.remove(key);
            session.records.remove(RecordKind::Draft, key);
        }
    }

    fn document_mut(&mut self, key: &str) -> Option<&mut Document> {
        if key == self.document.key() { Some(&mut self.document) } else { self.closed.get_mut(key) }
    }

    fn advance_wgsl(&mut self, is_shown: bool, session: &mut Session) {
        let answer = self.translating.poll(session);
        match self.compilation.program().filter(|_| is_shown).cloned().map(TranslateToWgsl) {
            Some(task) if self.translating.asked() == Some(&task) => {
                self.wgsl = answer.map(|(_, wgsl)| wgsl.into()).or(self.wgsl.take());
            }
            Some(task) => {
                self.wgsl = None;
                self.translating.start(task, session);
            }
            None => {
                self.wgsl = None;
                self.translating.cancel(session);
            }
        }
    }
}

impl Workspace {
    pub(super) fn apply_edit(&mut self, action: EditAction) {
        let Self { editor, session, .. } = self;
        let before = editor.document.source.revision;
        match action {
            EditAction::Type { key, text } => {
                editor.document_mut(&key).into_iter().for_each(|document| document.type_text(&text, session));
            }
            EditAction::Replace(text) => editor.document.replace(text.into(), session),
            EditAction::Undo => editor.document.undo(session),
            EditAction::Redo => editor.document.redo(session),
            EditAction::Reset => editor.document.reset(session),
            EditAction::KeepEdits => editor.document.keep_edits(session),
            EditAction::Save if let Home::File { file, .. } = editor.document.home.clone() => {
                editor.save(Snapshot::of(&editor.document), file, session);
            }
            EditAction::Save | EditAction::SaveAs => {
                self.ask_for_file(Purpose::SaveShader(Snapshot::of(&self.editor.document)));
            }
            EditAction::Run => editor.is_held = false,
            EditAction::CopyWgsl => {
                if let Some(wgsl) = &editor.wgsl {
                    session.effects.push(Effect::CopyText(wgsl.to_string()));
                    session.done(label!(session.language, editor.copied_the_wgsl));
                }
            }
        }
        // An edit is meant to be seen.
        if self.editor.document.source.revision != before {
            self.end_preview();
        }
    }

    pub(super) fn advance_editor(&mut self) {
        self.advance_saves();
        let Self { editor, session, .. } = self;
        editor.advance_reload(session);
        if !editor.is_held {
            let Document { source, original, .. } = &editor.document;
            editor.compilation.follow(source, Some(original), &self.scene.scene.switches(), session);
        }
        editor.advance_wgsl(self.tab == Tab::Wgsl, session);
    }
}
