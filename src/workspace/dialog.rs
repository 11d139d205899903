//! Asking for a file: through the system's dialog, or by a typed path where the system has none.

use super::editor::Snapshot;
use super::export::{Animation, Content};
use super::jobs::{Host, Query, Task};
use super::scene::{SceneAction, TextureKey, TextureOrigin};
use super::{Effect, MeshChoice, Route, Scratch, Workspace};
use crate::files::picture;
use crate::label;
use crate::language::Language;
use crate::platform::{DialogOutcome, DialogRequest, FileRef};

/// Why a file is wanted. What is to be saved is held here, however long the dialog stays open.
pub enum Purpose {
    OpenShader,
    OpenPicture(TextureKey),
    OpenMesh,
    SaveShader(Snapshot),
    Export { name: String, content: Content },
    Animation { name: String, animation: Animation },
}

impl Purpose {
    fn request(&self, language: Language) -> DialogRequest {
        let open = |title: &str, endings| DialogRequest::Open { title: title.into(), endings };
        let save = |title: &str, name: &str| DialogRequest::Save { title: title.into(), name: name.into() };
        match self {
            Self::OpenShader => open(label!(language, window.open_a_shader), &["shader"]),
            Self::OpenPicture(_) => open(label!(language, window.choose_a_picture), picture::EXTENSIONS),
            Self::OpenMesh => open(label!(language, window.choose_a_mesh), &["obj"]),
            Self::SaveShader(shader) => save(label!(language, window.save_the_shader), &shader.suggested_name),
            Self::Export { name, .. } => save(label!(language, window.save), name),
            Self::Animation { name, .. } => save(label!(language, window.save_the_animation), name),
        }
    }
}

pub enum DialogAction {
    Answered(DialogOutcome),
    /// The path in the box is confirmed.
    Typed(FileRef),
    Cancel,
}

pub struct Dialog {
    purpose: Purpose,
    /// Present once the system has turned out to have no dialog.
    prompt: Option<PathPrompt>,
    checking: Query<Exists>,
}

/// A box to type a path into.
pub struct PathPrompt {
    pub title: String,
    pub suggestion: String,
    /// A file that is there already. Confirming its path again replaces it.
    pub existing: Option<FileRef>,
    is_saving: bool,
}

#[derive(Clone)]
pub struct Exists(FileRef);

impl Task for Exists {
    type Output = bool;

    fn run(&self, host: &mut dyn Host) -> bool {
        host.files().exists(&self.0)
    }
}

impl Workspace {
    pub fn path_prompt(&self) -> Option<&PathPrompt> {
        self.dialog.as_ref()?.prompt.as_ref()
    }

    pub(super) fn ask_for_file(&mut self, purpose: Purpose) {
        if self.dialog.is_some() {
            return self.session.problem(label!(self.language(), window.dialog_is_open));
        }
        self.session.effects.push(Effect::Dialog(purpose.request(self.language())));
        self.dialog = Some(Dialog { purpose, prompt: None, checking: Query::new("exists") });
    }

    pub(super) fn apply_dialog(&mut self, action: DialogAction) {
        let Some(dialog) = &mut self.dialog else { return };
        let needs_check = |prompt: &PathPrompt, file| prompt.is_saving && prompt.existing.as_ref() != Some(file);
        match action {
            DialogAction::Cancel | DialogAction::Answered(DialogOutcome::Cancelled) => self.dialog = None,
            DialogAction::Answered(DialogOutcome::Unavailable { suggestion }) => {
                let (title, is_saving) = match dialog.purpose.request(self.session.language) {
                    DialogRequest::Open { title, .. } => (title, false),
                    DialogRequest::Save { title, .. } => (title, true),
                };
                dialog.prompt = Some(PathPrompt { title, suggestion, existing: None, is_saving });
            }
            DialogAction::Typed(ref file) if dialog.prompt.as_ref().is_some_and(|prompt| needs_check(prompt, file)) => {
                dialog.checking.start(Exists(file.clone()), &mut self.session);
            }
            DialogAction::Typed(ref file) | DialogAction::Answered(DialogOutcome::Chosen(ref file)) => {
                self.use_file(file.clone());
            }
        }
    }

    pub(super) fn advance_dialog(&mut self) {
        let Some(Dialog { prompt: Some(prompt), checking, .. }) = &mut self.dialog else { return };
        match checking.poll(&mut self.session) {
            Some((Exists(file), true)) => prompt.existing = Some(file),
            Some((Exists(file), false)) => self.use_file(file),
            None => {}
        }
    }

    fn use_file(&mut self, file: FileRef) {
        let Some(dialog) = self.dialog.take() else { return };
        match dialog.purpose {
            Purpose::OpenShader => self.visit(Route::Playground(Scratch::File(file))),
            Purpose::OpenPicture(key) => {
                self.apply_scene(SceneAction::LoadPicture(Some(key), TextureOrigin::File(file)))
            }
            Purpose::OpenMesh => self.choose_mesh(MeshChoice::File(file)),
            Purpose::SaveShader(shader) => self.editor.save(shader, file, &mut self.session),
            Purpose::Export { content, .. } => self.exports.write(content, file, &mut self.session),
            Purpose::Animation { animation, .. } => self.exports.start_animation(animation, file, &mut self.session),
        }
    }
}
