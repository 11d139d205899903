//! Carrying out what panels, keys and dropped files ask for.

use egui::{Context, ViewportCommand};

use super::Window;
use super::layout::Side;
use crate::app::workspace::Arrival;
use crate::ui::panels::viewport::{self, Against};
use crate::ui::shell::notices;
use crate::workspace::action::Action;
use crate::workspace::route::{Route, Scratch};
use crate::workspace::scene_state::TextureKey;
use crate::workspace::user_textures::Origin;

impl Window {
    pub(super) fn carry_out(&mut self, ctx: &Context, action: Action) {
        let language = self.language();
        let state = &mut self.workspace.state;
        match action {
            Action::Go(place) => {
                self.sheet = None;
                if place != self.place {
                    self.workspace.editor.release();
                    self.go(ctx, place, Arrival::AsStaged);
                }
            }
            Action::Turn(by) => {
                if let Some(step) = self.page.as_ref().and_then(|page| self.library.beyond(page.number(), by)) {
                    self.carry_out(ctx, Action::Go(Route::Step(step.number.clone())));
                }
            }
            Action::Scroll(pages) => self.page.iter_mut().for_each(|page| page.scroll(pages)),
            Action::SwapPlayground => {
                let bookmarks = self.progress.bookmarks();
                let place = if self.page.is_some() {
                    Route::Playground(bookmarks.scratch)
                } else {
                    Route::Step(bookmarks.step)
                };
                self.workspace.editor.release();
                self.resume(ctx, place, Arrival::AsStaged);
            }
            Action::OpenShader => {
                self.shader_dialog.open(ctx, (), language.pick("Open a shader", "打开着色器"), &["shader"])
            }
            Action::OpenPicture => {
                if let Some(slot) = self.slot_for_picture(ctx) {
                    self.workspace.user_textures.browse(ctx, slot, language);
                }
            }
            Action::Paste(text) => self.paste(ctx, &text),
            Action::Sheet(sheet) => self.sheet = Some(sheet),
            Action::Present(on) => {
                self.presenting = on.then_some(Side::Text);
                ctx.send_viewport_cmd(ViewportCommand::Fullscreen(on));
            }
            Action::ZoomText(change) => self.settings.zoom_by(change),
            Action::Export(product) => self.exporter.begin(ctx, product, &self.workspace, language),
            Action::Tab(tab) => {
                self.tab = tab;
                self.presenting = self.presenting.map(|_| Side::Tools);
            }
            Action::Mode(mode) => self.workspace.viewport.mode = mode,
            Action::PlayOrPause => state.clock.playing ^= true,
            Action::Step(frames) => state.step(frames),
            Action::Rewind => state.scene.time = 0.0,
            Action::Orbit { turn, zoom } => viewport::orbit(&mut state.scene, turn, zoom),
            Action::Try(setup) => {
                self.workspace.preview(ctx, None);
                self.workspace.state.try_out(&setup);
            }
            Action::Preview(preview) => self.workspace.preview(ctx, preview.map(|preview| *preview)),
            Action::Check => self.page.iter_mut().for_each(|page| page.check(&self.workspace.editor)),
            Action::Revisit { scene, inspect } => {
                state.restore(*scene);
                state.clock.playing = false;
                self.workspace.viewport.against = Against::Target;
                if inspect {
                    self.workspace.viewport.seek_worst_pixel();
                }
            }
            Action::Write(text) => self.workspace.editor.set_text(&text),
        }
    }

    /// Stray text on the clipboard must not replace a shader.
    fn paste(&mut self, ctx: &Context, text: &str) {
        if text.contains("Shader") && text.contains('{') {
            self.workspace.editor.release();
            self.go(ctx, Route::Playground(Scratch::Pasted), Arrival::AsStaged);
            if !self.workspace.editor.text().is_empty() {
                notices::done(
                    ctx,
                    self.language().pick(
                        "Pasted. Undo brings back the shader pasted before.",
                        "已粘贴。撤销可找回上次粘贴的着色器。",
                    ),
                );
            }
            self.workspace.editor.set_text(text);
        } else {
            let advice = self.language().pick(
                "The clipboard holds no whole shader. Copy everything from Shader \"…\" { to its last brace.",
                "剪贴板里没有完整的着色器。请从 Shader \"…\" { 一直复制到最后一个花括号。",
            );
            notices::problem(ctx, advice);
        }
    }

    /// A shader or a mesh goes to the playground, and anything else is taken for a picture.
    pub(super) fn take_dropped_files(&mut self, ctx: &Context, actions: &mut Vec<Action>) {
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            let path = file.path().to_owned();
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("shader") => actions.push(Action::Go(Route::Playground(Scratch::File(path)))),
                Some("obj") => {
                    actions.extend(self.page.is_some().then_some(Action::SwapPlayground));
                    self.playground.load_mesh(path);
                }
                _ => {
                    if let Some(slot) = self.slot_for_picture(ctx) {
                        self.workspace.user_textures.load(ctx, slot, Origin::File(path));
                    }
                }
            }
        }
    }

    /// Or else a notice that there is none.
    fn slot_for_picture(&self, ctx: &Context) -> Option<TextureKey> {
        let slot =
            self.workspace.program().and_then(|program| self.controls.likely_slot(program, &self.workspace.state));
        if slot.is_none() {
            notices::problem(
                ctx,
                self.language().pick("This shader has no slot for a picture.", "这个着色器没有放图片的纹理槽。"),
            );
        }
        slot
    }
}
