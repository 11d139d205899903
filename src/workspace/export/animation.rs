//! Exporting a GIF or an animated PNG, with progress and cancel.

use glam::UVec2;

use super::Exports;
use crate::cpu;
use crate::files;
use crate::files::export::Clip;
use crate::label;
use crate::platform::FileRef;
use crate::scene::{Picture, Scene};
use crate::workspace::jobs::{Host, Task};
use crate::workspace::session::Session;
use crate::workspace::{FrameInputs, Workspace};

#[derive(Clone)]
pub struct Animation {
    pub options: AnimationOptions,
    pub(super) stem: String,
    inputs: FrameInputs,
}

#[derive(Clone, Copy, PartialEq)]
pub struct AnimationOptions {
    /// `gif` or `png`.
    pub ending: &'static str,
    pub clip: Clip,
    /// In pixels. The other side follows the pane's shape.
    pub long_side: u32,
}

impl Animation {
    pub(super) fn new(inputs: FrameInputs, seconds: f32, stem: String) -> Self {
        let clip = Clip { start: 0.0, seconds: seconds.min(Clip::MAX_SECONDS), fps: 25 };
        Self { options: AnimationOptions { ending: "gif", clip, long_side: 480 }, stem, inputs }
    }

    pub fn size(&self) -> UVec2 {
        let shape = self.inputs.scene.size.as_vec2();
        (shape * self.options.long_side as f32 / shape.max_element()).round().as_uvec2().max(UVec2::ONE)
    }
}

#[derive(Clone)]
pub struct ExportAnimation {
    animation: Animation,
    file: FileRef,
}

impl Task for ExportAnimation {
    /// The error is `None` if a frame could not be drawn.
    type Output = Result<(), Option<files::Error>>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        let Animation { options, inputs: FrameInputs { program, scene }, .. } = &self.animation;
        let mut frames_drawn = 0;
        let mut render = |time| {
            let scene = Scene { size: self.animation.size(), time, ..Scene::clone(scene) };
            let mut picture = Picture::default();
            cpu::render_into(program, &scene, &mut picture, host.cancel()).ok()?;
            frames_drawn += 1;
            host.report_progress(frames_drawn);
            Some(picture)
        };
        host.files().write_animation(&self.file, options.clip, &mut render)
    }
}

impl Exports {
    pub(in crate::workspace) fn start_animation(&mut self, animation: Animation, file: FileRef, session: &mut Session) {
        // Its sheet may have been closed while the dialog was open, and it is where the progress shows.
        self.animation = Some(animation.clone());
        self.animating.start(ExportAnimation { animation, file }, session);
    }

    pub(in crate::workspace) fn cancel_animation(&mut self, session: &mut Session) {
        self.animating.cancel(session);
    }
}

impl Workspace {
    pub fn animation_frames_drawn(&self) -> u32 {
        self.exports.animating.progress(&self.session)
    }

    /// After a failure the sheet stays open, to try again.
    pub(super) fn advance_animation(&mut self) {
        let Some((ExportAnimation { file, .. }, outcome)) = self.exports.animating.poll(&mut self.session) else {
            return;
        };
        let language = self.language();
        let problem = match outcome {
            Ok(()) => {
                self.exports.animation = None;
                return self.session.saved(&file);
            }
            Err(Some(error)) => error.message(language),
            Err(None) => label!(language, window.endless_loop_in_animation).to_owned(),
        };
        self.session.problem(problem);
        self.note_failed_write();
    }
}
