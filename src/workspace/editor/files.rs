//! Reading, saving and reloading the student's own shader files.

use std::sync::Arc;

use super::{Document, Editor, Home};
use crate::compiler::Source;
use crate::files::{self, text};
use crate::label;
use crate::platform::{FileRef, Files};
use crate::store::RecordKind;
use crate::workspace::jobs::{Host, Task};
use crate::workspace::session::Session;
use crate::workspace::{Activity, Scratch, Workspace};

/// A file as it is on disk.
pub struct ShaderFile {
    /// In its one spelling.
    pub file: FileRef,
    pub source: Source,
    pub bytes: Arc<[u8]>,
}

impl ShaderFile {
    fn read(file: &FileRef, files: &dyn Files) -> Result<Self, files::Error> {
        let file = files.resolve(file);
        let bytes = files.read(&file, text::MAX_MIB)?;
        let source = Source::new(file.as_str(), text::decode(file.as_str(), &bytes)?);
        Ok(Self { file, source, bytes: bytes.into() })
    }

    pub fn home(&self) -> Home {
        Home::File { file: self.file.clone(), bytes: self.bytes.clone() }
    }
}

#[derive(Clone)]
pub struct ReadShader(pub FileRef);

impl Task for ReadShader {
    type Output = Result<ShaderFile, files::Error>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        ShaderFile::read(&self.0, host.files())
    }
}

/// A document as it was when the student asked to save it.
#[derive(Clone)]
pub struct Snapshot {
    key: String,
    text: Arc<str>,
    home: Home,
    pub suggested_name: String,
}

impl Snapshot {
    pub fn of(document: &Document) -> Self {
        let suggested_name = format!("{}.shader", document.stem());
        Self { key: document.key().into(), text: document.text().clone(), home: document.home.clone(), suggested_name }
    }
}

#[derive(Clone)]
pub struct SaveShader {
    shader: Snapshot,
    file: FileRef,
    /// What the document's own file may hold without anyone else's work being lost.
    replaceable: Vec<Arc<str>>,
}

pub enum Saved {
    Written(ShaderFile),
    /// Another program has changed the document's own file, which has been left as it is.
    Conflict(ShaderFile),
}

impl Task for SaveShader {
    type Output = Result<Saved, files::Error>;

    /// The disk decides whether there is a conflict, and never the watcher, which can miss a change.
    fn run(&self, host: &mut dyn Host) -> Self::Output {
        let Snapshot { text, home, .. } = &self.shader;
        let file = host.files().resolve(&self.file);
        let mut original_bytes = home.bytes();
        if matches!(home, Home::File { file: own, .. } if host.files().resolve(own) == file) {
            match ShaderFile::read(&file, host.files()) {
                Ok(there) if there.source.text == *text || self.replaceable.contains(&there.source.text) => {
                    original_bytes = there.bytes;
                }
                Ok(there) => return Ok(Saved::Conflict(there)),
                Err(error) if error.fault.is_not_found() => {}
                Err(error) => return Err(error),
            }
        }
        let bytes = text::encode(file.as_str(), text, &original_bytes)?;
        host.files().write(&file, &bytes)?;
        Ok(Saved::Written(ShaderFile { source: Source::new(file.as_str(), text.clone()), file, bytes: bytes.into() }))
    }
}

impl Editor {
    pub fn is_saving(&self) -> bool {
        self.saving.is_busy()
    }

    /// The files whose changes matter: the document's own, and its includes.
    pub(in crate::workspace) fn files(&self) -> impl Iterator<Item = FileRef> {
        let includes = self.compilation.includes().map(|source| FileRef::new(&*source.name));
        self.document.file().cloned().into_iter().chain(includes)
    }

    pub(in crate::workspace) fn notice_change(&mut self, file: &FileRef) {
        if self.document.file() == Some(file) {
            self.is_file_changed = true;
        } else if self.files().any(|include| include == *file) {
            self.document.touch();
        }
    }

    pub(in crate::workspace) fn save(&mut self, shader: Snapshot, file: FileRef, session: &mut Session) {
        let Some(document) = self.document_mut(&shader.key) else { return };
        // The student has seen the text that their edits began from, and any that an earlier save is about to write.
        let mut replaceable = vec![document.base().clone()];
        let earlier = self.saving.pending().filter(|save| save.shader.key == shader.key);
        replaceable.extend(earlier.map(|save| save.shader.text.clone()));
        // What a reload has read so far is older than what is about to be written.
        self.is_file_changed |= self.reloading.is_busy();
        self.reloading.cancel(session);
        self.saving.push(SaveShader { shader, file, replaceable }, session);
    }

    /// A file that cannot be read is passed over: editors remove one for a moment as they save it.
    pub(super) fn advance_reload(&mut self, session: &mut Session) {
        if let Some((_, Ok(read))) = self.reloading.poll(session) {
            self.document.follow(read.source.clone(), read.home(), session);
        }
        if let Some(file) = self.document.file().filter(|_| self.is_file_changed && !self.saving.is_busy()) {
            self.reloading.start(ReadShader(file.clone()), session);
            self.is_file_changed = false;
        }
    }
}

impl Workspace {
    pub(super) fn advance_saves(&mut self) {
        while let Some((SaveShader { shader, .. }, saved)) = self.editor.saving.poll(&mut self.session) {
            match self.session.ok_or_notice(saved) {
                Some(Saved::Written(written)) => self.take_written(&shader, &written),
                Some(Saved::Conflict(there)) => self.take_conflict(&shader, &there),
                None => self.note_failed_write(),
            }
        }
    }

    fn take_conflict(&mut self, shader: &Snapshot, there: &ShaderFile) {
        self.note_failed_write();
        let Self { editor, session, .. } = self;
        let Some(document) = editor.document_mut(&shader.key) else { return };
        document.follow(there.source.clone(), there.home(), session);
        session.problem(if document.has_diverged() {
            label!(session.language, editor.conflict_with_edits)
        } else {
            label!(session.language, editor.conflict_without_edits)
        });
    }

    fn take_written(&mut self, shader: &Snapshot, written: &ShaderFile) {
        self.session.saved(&written.file);
        let is_open = self.editor.document.key() == shader.key;
        let Some(document) = self.editor.document_mut(&shader.key) else { return };
        if document.file() == Some(&written.file) {
            document.saved(shader.text.clone(), written.home(), &mut self.session);
        } else if is_open {
            self.go_on_in_copy(written);
        }
    }

    /// After Save As, the playground edits the new file, in the same scene. A lesson keeps its own draft.
    fn go_on_in_copy(&mut self, copy: &ShaderFile) {
        let (adjustments, scratch) = (self.adjustments(), Scratch::File(copy.file.clone()));
        // A file that was replaced may have unsaved edits of its own, and opening it would show those.
        let has_draft = self.session.records.contains(RecordKind::Draft, &scratch.key());
        let (Activity::Playground(playground), false) = (&mut self.activity, has_draft) else { return };
        let text = self.editor.document.text().clone();
        self.editor.open(&scratch.key(), copy.source.clone(), copy.home(), &mut self.session);
        // Keys that came while the copy was being written go with it.
        self.editor.document.replace(text, &mut self.session);
        playground.scratch = scratch;
        self.progress.bookmark(&self.activity.route(), &mut self.session.records);
        self.adjust(|fresh| *fresh = adjustments);
    }
}
