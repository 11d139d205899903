//! One frame of the window: hear from the platform, draw, and carry out what the workspace then asks for.

use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Ui, ViewportCommand};

use super::lean_painter;
use crate::gpu;
use crate::platform::{Clock, Dialogs, Ending, FileRef, Storage, Watcher, Workers};
use crate::ui::{Panels, color_image};
use crate::workspace::jobs::{Job, Reply, WRITERS};
use crate::workspace::{Action, CloseAction, DialogAction, Effect, Workspace};

/// How long a closing window waits for its workers, since one may be inside a driver for minutes.
const PATIENCE: Duration = Duration::from_millis(150);

pub struct Platform {
    pub workers: Box<dyn Workers<Job, Reply>>,
    pub storage: Arc<dyn Storage>,
    pub dialogs: Box<dyn Dialogs>,
    pub watcher: Box<dyn Watcher>,
    pub clock: Box<dyn Clock>,
    /// Ends the program at once, if a worker is still running when all work has been saved.
    pub abandon_workers: fn(),
}

pub struct Window {
    ctx: Context,
    workspace: Workspace,
    panels: Panels,
    platform: Platform,
    /// Whether the workspace has agreed to close.
    may_close: bool,
    /// Whether the student has chosen not to wait for the disk.
    is_forced: bool,
}

impl Window {
    pub fn new(creation: &eframe::CreationContext, workspace: Workspace, platform: Platform) -> Self {
        let ctx = creation.egui_ctx.clone();
        if let Some(state) =
            creation.wgpu_render_state.as_ref().filter(|state| gpu::is_software(&state.adapter.get_info()))
        {
            lean_painter::install(&ctx, state);
        }
        Self { panels: Panels::new(&ctx), ctx, workspace, platform, may_close: false, is_forced: false }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// Gives the workspace some actions, and carries out its effects.
    pub fn update(&mut self, actions: impl IntoIterator<Item = Action>) {
        for effect in self.workspace.update(actions) {
            self.carry_out(effect);
        }
        if let Some(delay) = self.platform.workers.replace_stuck() {
            self.ctx.request_repaint_after(delay);
        }
    }

    /// Saves the drafts, finishes the files that are being written, and gives the other workers `patience` to end.
    pub fn shut_down(&mut self, patience: Duration) {
        let (for_storage, writers) = if self.is_forced { (patience, &[][..]) } else { (Duration::MAX, &WRITERS[..]) };
        self.platform.storage.close(Ending::Clean, for_storage);
        if !self.platform.workers.shut_down(writers, patience) {
            (self.platform.abandon_workers)();
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        let Self { ctx, platform, .. } = self;
        match effect {
            Effect::Start(worker, job) => platform.workers.start(worker, job),
            Effect::Cancel(worker) => platform.workers.cancel(worker),
            Effect::Save(changes) => platform.storage.save(changes),
            Effect::Flush => platform.storage.flush(),
            Effect::Watch(files) => {
                if let Err(error) = platform.watcher.watch(files) {
                    self.update([Action::Problem(error.message(self.workspace.language()))]);
                }
            }
            Effect::Dialog(request) => platform.dialogs.show(request),
            Effect::CopyText(text) => ctx.copy_text(text),
            Effect::CopyPicture(picture) => ctx.copy_image(color_image(&picture)),
            Effect::Fullscreen(on) => ctx.send_viewport_cmd(ViewportCommand::Fullscreen(on)),
            Effect::Close { is_forced } => {
                self.is_forced |= is_forced;
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn poll_platform(&mut self) -> Vec<Action> {
        let Platform { workers, storage, dialogs, watcher, .. } = &mut self.platform;
        let mut actions = Vec::new();
        actions.extend(workers.poll().into_iter().map(Action::Reply));
        actions.extend(storage.poll().into_iter().map(Action::Storage));
        actions.extend(dialogs.poll().map(|outcome| DialogAction::Answered(outcome).into()));
        actions.extend(watcher.poll().into_iter().map(Action::FileChanged));
        actions.extend(super::device::take_errors(&self.ctx).into_iter().map(Action::Problem));
        actions
    }
}

impl eframe::App for Window {
    /// eframe calls this before each frame, and also while the window is minimised, when there are no frames. Time and
    /// the renderers then rest, but files are still written, and the window can still be closed.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        let is_visible = ctx.input(|input| input.viewport().visible()) != Some(false);
        let is_interacting = ctx.input(|input| input.pointer.any_down() || !input.keys_down.is_empty());
        let mut actions =
            Vec::from_iter(is_visible.then(|| Action::Tick { now: self.platform.clock.now(), is_interacting }));
        actions.append(&mut self.poll_platform());
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            actions.push(CloseAction::Request.into());
        }
        self.update(actions);
        if !is_visible && self.workspace.obstacle_to_closing().is_some() {
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let mut actions = self.panels.show(ui, &self.workspace);
        let dropped = ui.input(|input| input.raw.dropped_files.clone());
        actions
            .extend(dropped.iter().map(|file| Action::Drop(FileRef::of(file.path()), self.panels.pointed_texture())));
        if !actions.is_empty() {
            self.update(actions);
            ui.request_repaint();
        }
        if let Some(delay) = self.workspace.wakes_after() {
            ui.request_repaint_after(delay);
        }
    }

    /// On macOS, Cmd+Q comes straight here and nothing is dropped afterwards, so this leaves nothing undone.
    fn on_exit(&mut self) {
        self.shut_down(PATIENCE);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
