//! One pane: what its worker has been asked to draw, and what it last drew.

use std::sync::Arc;
use std::time::Duration;

use crate::compiler::Report;
use crate::cpu::{self, Absence};
use crate::language::Language;
use crate::scene::Picture;
use crate::tr;
use crate::workspace::FrameInputs;
use crate::workspace::jobs::{Host, Query, Task};
use crate::workspace::revision::GRACE;
use crate::workspace::session::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    Gpu,
    Cpu,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RenderRequest {
    pub renderer: Renderer,
    pub inputs: FrameInputs,
}

impl RenderRequest {
    pub fn same_shader(&self, other: &Self) -> bool {
        self.renderer == other.renderer && self.inputs.program == other.inputs.program
    }
}

impl Task for RenderRequest {
    /// With how long the frame took.
    type Output = Result<(RenderedFrame, Duration), RenderError>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        let (picture, took) = host.render(self)?;
        let FrameInputs { program, scene } = &self.inputs;
        // Any other colour shows that something was drawn, which spares most frames the question.
        let background = scene.clear_color();
        let is_blank = self.renderer == Renderer::Cpu && picture.pixels().all(|pixel| pixel.0 == background);
        let absence = if is_blank { cpu::why_empty(program, scene, host.cancel())? } else { None };
        Ok((RenderedFrame { request: self.clone(), picture: Arc::new(picture), absence: absence.map(Arc::new) }, took))
    }
}

#[derive(Clone)]
pub struct RenderedFrame {
    pub request: RenderRequest,
    pub picture: Arc<Picture>,
    /// Why no triangle covers any pixel, in a frame of the CPU's that is empty.
    pub absence: Option<Arc<Absence>>,
}

impl PartialEq for RenderedFrame {
    fn eq(&self, other: &Self) -> bool {
        self.request == other.request
    }
}

pub enum RenderError {
    EndlessLoop(Report),
    NoAdapter,
    Device(String),
    /// The frame was no longer wanted, so nobody sees this.
    Cancelled,
}

impl From<cpu::Stop> for RenderError {
    fn from(stop: cpu::Stop) -> Self {
        match stop {
            cpu::Stop::EndlessLoop(report) => Self::EndlessLoop(report),
            _ => Self::Cancelled,
        }
    }
}

impl RenderError {
    pub fn message(&self, language: Language) -> String {
        match self {
            Self::EndlessLoop(_) => {
                tr!(language, window.endless_loop)
            }
            Self::NoAdapter => {
                tr!(language, window.no_gpu)
            }
            Self::Device(cause) => tr!(language, window.gpu_failed, cause),
            Self::Cancelled => String::new(),
        }
    }
}

pub struct RenderWorker {
    pub frame: Option<RenderedFrame>,
    /// Why the last request gave no picture.
    pub error: Option<(RenderRequest, RenderError)>,
    /// Smoothed, so that it can be read while it changes.
    pub frame_time: Option<Duration>,
    pub(super) query: Query<RenderRequest>,
}

impl RenderWorker {
    pub(super) fn new(worker: &'static str) -> Self {
        Self { frame: None, error: None, frame_time: None, query: Query::new(worker) }
    }

    /// Whether the frame that is being drawn has kept the student waiting.
    pub fn is_late(&self, now: Duration) -> bool {
        self.query.busy_since().is_some_and(|since| now >= since + GRACE)
    }

    /// Whether the picture on show is, or in a moving scene keeps being, noticeably old.
    pub(super) fn lags(&self, now: Duration, is_moving: bool) -> bool {
        self.is_late(now) || (is_moving && self.query.is_busy() && self.frame_time >= Some(GRACE))
    }

    pub(super) fn clear(&mut self, session: &mut Session) {
        self.query.cancel(session);
        self.frame = None;
        self.error = None;
        self.frame_time = None;
    }

    pub(super) fn draw(&mut self, request: &RenderRequest, session: &mut Session) {
        if self.query.asked() != Some(request) {
            // The message points into the code, which has changed.
            self.error.take_if(|(failed, error)| {
                matches!(error, RenderError::EndlessLoop(_)) && failed.inputs.program != request.inputs.program
            });
            self.query.start(request.clone(), session);
        }
    }

    /// Takes in a finished frame, and says whether it is the first of late to fail.
    pub(super) fn poll(&mut self, session: &mut Session) -> bool {
        let Some((request, outcome)) = self.query.poll(session) else { return false };
        let was_well = self.error.is_none();
        self.error = match outcome {
            Ok((frame, took)) => {
                let same_shader = self.frame.as_ref().is_some_and(|last| last.request.same_shader(&request));
                let before = self.frame_time.filter(|_| same_shader).unwrap_or(took);
                // A driver compiles during the first frame, which must not be remembered for long.
                self.frame_time = Some(((before * 7 + took) / 8).min(2 * took));
                self.frame = Some(frame);
                None
            }
            Err(RenderError::Cancelled) => None,
            Err(error) => Some((request, error)),
        };
        was_well && self.error.is_some()
    }
}
