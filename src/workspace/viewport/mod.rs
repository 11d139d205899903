//! The two panes, and how closely they agree.

mod frame_pairer;
mod render_worker;

use glam::UVec2;

pub(super) use frame_pairer::Compare;
pub use frame_pairer::Compared;
use frame_pairer::FramePairer;
pub use render_worker::{RenderError, RenderRequest, RenderWorker, RenderedFrame, Renderer};

use super::revision::Current;
use super::session::Session;
use super::{FrameInputs, Versioned, Workspace};
use crate::compiler::{Program, Report};
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    SideBySide,
    Split,
    Difference,
}

/// What the second pane holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Against {
    /// The same shader, drawn by the CPU.
    #[default]
    Reference,
    /// An exercise's solution. Both panes are then the CPU's, as they are in grading.
    Target,
}

/// Whether the scene is about to change again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Still,
    /// Only its time is.
    Playing,
    /// The pointer or a key is held, so anything may.
    Dragging,
}

#[derive(Clone, Copy)]
pub enum ViewAction {
    Mode(Mode),
    Against(Against),
    /// The share of the split picture that lies left of its divider.
    Split(f32),
    /// The size in pixels that the panes have room for, if any.
    Resize(Option<UVec2>),
    /// Pauses, and opens the debugger where the panes differ most.
    InspectWorstPixel,
}

pub struct Viewport {
    pub mode: Mode,
    pub against: Against,
    pub split: f32,
    /// `None` while the panes have no room, and nothing is drawn.
    pub size: Option<UVec2>,
    pairer: FramePairer,
    /// What the panes ought to show.
    wanted: Option<[RenderRequest; 2]>,
    /// For each pane, whether its picture is current.
    is_current: [bool; 2],
    is_comparison_current: bool,
    seeks_worst_pixel: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            against: Against::default(),
            split: 0.5,
            size: None,
            pairer: FramePairer::default(),
            wanted: None,
            is_current: [false; 2],
            is_comparison_current: false,
            seeks_worst_pixel: false,
        }
    }
}

impl Viewport {
    /// Each keeps its last picture on show until it has a newer one.
    pub fn panes(&self) -> &[RenderWorker; 2] {
        &self.pairer.workers
    }

    /// Two pictures of one and the same scene, unless a pane has since fallen behind.
    pub fn compared(&self) -> Option<&Compared> {
        self.last_compared().filter(|_| self.is_comparison_current)
    }

    /// The newest comparison, current or not.
    pub fn last_compared(&self) -> Option<&Compared> {
        self.pairer.compared.as_ref()
    }

    /// The current pictures of the student's shader, the GPU's first. They are of one moment if that can be had.
    pub fn own_frames(&self) -> impl Iterator<Item = &RenderedFrame> {
        let sides = if self.against == Against::Target { 0..1 } else { 0..2 };
        sides.filter_map(|side| match self.compared() {
            Some(compared) => Some(&compared.pair[side]),
            None => self.panes()[side].frame.as_ref().filter(|_| self.is_current[side]),
        })
    }

    /// The loop of `program` that stopped a renderer's last frame.
    pub(super) fn endless_loop(&self, program: &Versioned<Program>) -> Option<&Report> {
        self.panes().iter().find_map(|pane| match &pane.error {
            Some((request, RenderError::EndlessLoop(report))) if request.inputs.program == *program => Some(report),
            _ => None,
        })
    }

    /// Whether a picture or a comparison that is wanted may yet come.
    pub(super) fn is_drawing(&self) -> bool {
        self.pairer.is_busy()
    }

    /// Empties the panes, since another shader has been opened.
    pub(super) fn restart(&mut self, against: Against, session: &mut Session) {
        self.against = against;
        self.pairer.clear(session);
        self.seeks_worst_pixel = false;
    }

    pub(super) fn seek_worst_pixel(&mut self) {
        self.seeks_worst_pixel = true;
    }

    /// The pixel that was sought, once exactly the wanted pictures have been compared.
    pub(super) fn take_worst_pixel(&mut self) -> Option<UVec2> {
        let (compared, wanted) = self.last_compared().zip(self.wanted.as_ref())?;
        let pixel = compared.comparison.worst_pixel;
        let is_exact = compared.pair.iter().map(|frame| &frame.request).eq(wanted);
        (is_exact && std::mem::take(&mut self.seeks_worst_pixel)).then_some(pixel)
    }

    /// Takes in the finished pictures. Says whether a renderer has newly failed.
    pub(super) fn poll(&mut self, session: &mut Session) -> bool {
        self.pairer.poll(session)
    }

    pub(super) fn advance(
        &mut self,
        current: Option<&Current>,
        solution: Option<Versioned<Program>>,
        motion: Motion,
        session: &mut Session,
    ) {
        self.wanted = current.and_then(|current| self.requests(&current.inputs, solution));
        if let Some(wanted) = self.wanted.as_ref().filter(|_| self.size.is_some()) {
            let is_worth_finishing = |scene: &Versioned<Scene>| match motion {
                Motion::Still => false,
                Motion::Playing => current.is_some_and(|current| current.accepts_scene(scene)),
                Motion::Dragging => true,
            };
            self.pairer.draw(wanted, is_worth_finishing, self.mode == Mode::Difference, session);
        }

        let is_current = |side: usize, frame: &RenderedFrame| {
            current.zip(self.wanted.as_ref()).is_some_and(|(current, wanted)| {
                frame.request.same_shader(&wanted[side]) && current.accepts_scene(&frame.request.inputs.scene)
            })
        };
        let panes = self.panes();
        let sides = [0, 1].map(|side| {
            panes[side].error.is_none() && panes[side].frame.as_ref().is_some_and(|frame| is_current(side, frame))
        });
        // While time plays, a pane that lags shows another moment than its neighbour, whatever the last pair said.
        let lags = |pane: &RenderWorker| pane.lags(session.now, motion != Motion::Still);
        let is_comparison_current = !panes.iter().any(lags)
            && self.last_compared().is_some_and(|compared| (0..2).all(|side| is_current(side, &compared.pair[side])));
        self.is_current = sides;
        self.is_comparison_current = is_comparison_current;
    }

    fn requests(&self, inputs: &FrameInputs, solution: Option<Versioned<Program>>) -> Option<[RenderRequest; 2]> {
        let own = |renderer| RenderRequest { renderer, inputs: inputs.clone() };
        Some(match self.against {
            Against::Reference => [own(Renderer::Gpu), own(Renderer::Cpu)],
            Against::Target => {
                let target = FrameInputs { program: solution?, scene: inputs.scene.clone() };
                [own(Renderer::Cpu), RenderRequest { renderer: Renderer::Cpu, inputs: target }]
            }
        })
    }
}

impl Workspace {
    pub(super) fn apply_view(&mut self, action: ViewAction) {
        match action {
            ViewAction::Mode(mode) => self.viewport.mode = mode,
            ViewAction::Against(against) => self.viewport.against = against,
            ViewAction::Split(share) => self.viewport.split = share.clamp(0.0, 1.0),
            ViewAction::Resize(size) => {
                self.viewport.size = size;
                if let Some(size) = size {
                    self.debugger.rescale(self.scene.scene.size, size);
                    self.scene.scene.size = size;
                }
            }
            ViewAction::InspectWorstPixel => {
                self.scene.clock.playing = false;
                self.viewport.seek_worst_pixel();
            }
        }
    }

    /// Width over height of the panes. `None` for a 3D scene, which fills its room.
    pub fn aspect(&self) -> Option<f32> {
        let shape = self.activity.preview().map_or(&self.scene.spec.shape, |preview| &preview.shape);
        shape.aspect(&self.scene.scene)
    }
}
