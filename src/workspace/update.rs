//! Applying one action.

use std::time::Duration;

use super::dialog::Purpose;
use super::scene::{SceneAction, TextureKey, TextureOrigin};
use super::{Action, Effect, MeshChoice, Route, Scratch, Workspace};
use crate::platform::{FileRef, StorageEvent};
use crate::tr;

/// A tick that comes later than this, as after a stall, does not jump ahead by all that it missed.
const LONGEST_TICK: Duration = Duration::from_millis(250);

impl Workspace {
    pub(super) fn apply(&mut self, action: Action) {
        match action {
            Action::Tick { now, is_interacting } => self.tick(now, is_interacting),
            Action::Reply(reply) => {
                if self.session.receive(reply) {
                    self.note_failed_write();
                }
            }
            Action::Storage(event) => self.hear_from_storage(event),
            Action::FileChanged(file) => {
                self.library.notice_change(&file, &mut self.session);
                self.editor.notice_change(&file);
            }
            Action::Problem(text) => self.session.problem(text),

            Action::Go(route) => self.visit(route),
            Action::TurnPage(by) => self.turn_page(by),
            Action::SwapPlayground => self.swap_playground(),
            Action::OpenShader => self.ask_for_file(Purpose::OpenShader),
            Action::Paste(text) => self.paste(&text),
            Action::Drop(file, texture) => self.take_dropped(file, texture),
            Action::DeleteDraft(key) => self.delete_draft(&key),

            Action::Edit(action) => self.apply_edit(action),
            Action::Scene(action) => self.apply_scene(action),
            Action::View(action) => self.apply_view(action),
            Action::Debug(action) => self.debugger.apply(action, self.scene.scene.size),
            Action::Lesson(action) => self.apply_lesson(action),
            Action::Export(action) => self.apply_export(action),
            Action::Dialog(action) => self.apply_dialog(action),
            Action::Settings(action) => self.settings.apply(action, &mut self.session),
            Action::Close(action) => self.apply_close(action),
            Action::Mesh(Some(choice)) => self.choose_mesh(choice),
            Action::Mesh(None) => self.ask_for_file(Purpose::OpenMesh),

            Action::Tab(tab) => self.show_tab(tab),
            Action::Sheet(sheet) => self.sheet = sheet,
            Action::Present(side) => {
                if side.is_some() != self.presenting.is_some() {
                    self.session.effects.push(Effect::Fullscreen(side.is_some()));
                }
                self.presenting = side;
            }
            Action::Dismiss(text) => self.session.dismiss(&text),
        }
    }

    fn tick(&mut self, now: Duration, is_interacting: bool) {
        let elapsed = now.saturating_sub(self.session.now).min(LONGEST_TICK);
        self.session.now = now;
        self.is_interacting = is_interacting;
        if self.program().is_some() {
            self.scene.play_on(elapsed);
        }
    }

    fn hear_from_storage(&mut self, event: StorageEvent) {
        let language = self.language();
        let problem = match event {
            StorageEvent::Failing(failure) => return self.storage_failure = failure,
            StorageEvent::Flushed => return self.closing.iter_mut().for_each(|closing| closing.is_flushed = true),
            StorageEvent::NotRead(error) => {
                let cause = error.message(language);
                tr!(language, window.work_not_loaded, cause)
            }
            StorageEvent::Damaged { kept } => tr!(language, window.record_damaged, kept),
            StorageEvent::Newer => tr!(language, window.record_is_newer),
            StorageEvent::OtherDraft { kept } => tr!(language, window.edited_in_another_window, kept),
        };
        self.session.problem(problem);
    }

    /// A shader or a mesh goes to the playground, and anything else is taken for a picture.
    fn take_dropped(&mut self, file: FileRef, texture: Option<TextureKey>) {
        match &*file.stem_and_ending().1.to_ascii_lowercase() {
            // The compiler explains what the last two are, which the picture decoder could not.
            "shader" | "shadergraph" | "glsl" => self.visit(Route::Playground(Scratch::File(file))),
            "obj" => {
                if self.activity.step().is_some() {
                    self.swap_playground();
                }
                self.choose_mesh(MeshChoice::File(file));
            }
            _ => self.apply_scene(SceneAction::LoadPicture(texture, TextureOrigin::File(file))),
        }
    }
}
