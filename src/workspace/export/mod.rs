//! Taking work out: the frame, both panes with their difference, an animation, or the shader for Unity.
//!
//! An export waits until the code has compiled and the panes have caught up, so it is never of an earlier shader. From
//! then on it holds what it needs, however long the dialog stays open.

mod animation;

use std::sync::Arc;

pub(super) use animation::ExportAnimation;
pub use animation::{Animation, AnimationOptions};

use super::dialog::Purpose;
use super::jobs::{ANIMATION_WRITER, EXPORT_WRITER, Host, Query, Queue, Task};
use super::session::Session;
use super::viewport::RenderedFrame;
use super::{Effect, FrameInputs, Workspace};
pub use crate::files::export::Clip;
use crate::files::{self, export, text};
use crate::label;
use crate::platform::FileRef;
use crate::scene::Picture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Clipboard,
    Frame,
    BothPanes,
    Animation,
    Shader,
}

#[derive(Clone)]
pub enum ExportAction {
    Begin(Product),
    AnimationOptions(AnimationOptions),
    /// Asks for the animation's file, and then starts.
    SaveAnimation,
    /// Stops a running animation, which then leaves no file.
    CancelAnimation,
    /// Closes the animation's sheet, unless it is running.
    CloseAnimation,
}

pub struct Exports {
    pub animation: Option<Animation>,
    /// Asked for, and waiting for the code or the panes.
    pub(super) wanted: Option<Product>,
    writing: Queue<ExportFile>,
    animating: Query<ExportAnimation>,
}

impl Default for Exports {
    fn default() -> Self {
        Self {
            animation: None,
            wanted: None,
            writing: Queue::new(EXPORT_WRITER),
            animating: Query::new(ANIMATION_WRITER),
        }
    }
}

#[derive(Clone)]
pub enum Content {
    Frame(Arc<Picture>),
    BothPanes([Arc<Picture>; 2]),
    /// With the bytes whose encoding it takes.
    Shader(FrameInputs, Arc<[u8]>),
}

#[derive(Clone)]
pub struct ExportFile {
    content: Content,
    file: FileRef,
}

impl Task for ExportFile {
    type Output = Result<(), files::Error>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        let bytes = match &self.content {
            Content::Frame(picture) => export::encode_png(picture),
            Content::BothPanes([a, b]) => export::encode_png(&export::sheet(a, b)),
            Content::Shader(FrameInputs { program, scene }, original_bytes) => {
                text::encode(self.file.as_str(), &export::for_unity(program, scene, host.files())?, original_bytes)?
            }
        };
        host.files().write(&self.file, &bytes)
    }
}

impl Exports {
    pub fn is_animating(&self) -> bool {
        self.animating.is_busy()
    }

    pub(super) fn is_writing(&self) -> bool {
        self.writing.is_busy() || self.is_animating()
    }

    pub(super) fn write(&mut self, content: Content, file: FileRef, session: &mut Session) {
        self.writing.push(ExportFile { content, file }, session);
    }
}

impl Workspace {
    pub(super) fn apply_export(&mut self, action: ExportAction) {
        let exports = &mut self.exports;
        match action {
            ExportAction::Begin(product) => exports.wanted = Some(product),
            ExportAction::AnimationOptions(options) => {
                exports.animation.iter_mut().for_each(|animation| animation.options = options);
            }
            ExportAction::SaveAnimation => {
                if let Some(animation) = exports.animation.clone().filter(|_| !exports.is_animating()) {
                    let name = format!("{}.{}", animation.stem, animation.options.ending);
                    self.ask_for_file(Purpose::Animation { name, animation });
                }
            }
            ExportAction::CancelAnimation => exports.cancel_animation(&mut self.session),
            ExportAction::CloseAnimation if exports.is_animating() => {}
            ExportAction::CloseAnimation => exports.animation = None,
        }
    }

    pub(super) fn advance_exports(&mut self) {
        while let Some((ExportFile { file, .. }, written)) = self.exports.writing.poll(&mut self.session) {
            match self.session.ok_or_notice(written) {
                Some(()) => self.session.saved(&file),
                None => self.note_failed_write(),
            }
        }
        self.advance_animation();

        let Some(product) = self.exports.wanted.filter(|_| self.is_compiled() && self.navigation.has_arrived()) else {
            return;
        };
        let language = self.language();
        if self.failure().is_some() {
            self.session.problem(label!(language, window.mend_before_export));
        } else if self.begin_export(product).is_none() {
            if self.viewport.is_drawing() {
                // A pane that lags never meets the other while time plays.
                self.scene.clock.playing &= product != Product::BothPanes;
                return;
            }
            self.session.problem(label!(language, window.no_picture_to_export));
        }
        self.exports.wanted = None;
    }

    /// `None` if what the product needs is not there.
    fn begin_export(&mut self, product: Product) -> Option<()> {
        let inputs = self.inputs()?;
        // While time plays, no picture is of the very newest scene.
        let is_exact = |frame: &&RenderedFrame| self.scene.clock.playing || frame.request.inputs.scene == inputs.scene;
        let picture = || Some(self.viewport.own_frames().find(is_exact)?.picture.clone());
        let stem = self.editor.document.stem();
        let (ending, content) = match product {
            Product::Clipboard => {
                self.session.effects.push(Effect::CopyPicture(picture()?));
                self.session.done(label!(self.language(), window.copied_the_frame));
                return Some(());
            }
            Product::Animation => {
                let animation = Animation::new(inputs, self.scene.clock.end(), stem);
                self.exports.animation.get_or_insert(animation);
                return Some(());
            }
            Product::Frame => (".png", Content::Frame(picture()?)),
            Product::BothPanes => {
                let pair = &self.viewport.compared().filter(|compared| is_exact(&&compared.pair[0]))?.pair;
                ("-sheet.png", Content::BothPanes(pair.each_ref().map(|frame| frame.picture.clone())))
            }
            Product::Shader => {
                let inputs = FrameInputs { program: self.own_program()?.clone(), ..inputs };
                (".shader", Content::Shader(inputs, self.editor.document.home.bytes()))
            }
        };
        self.ask_for_file(Purpose::Export { name: stem + ending, content });
        Some(())
    }
}
