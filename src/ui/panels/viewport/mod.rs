//! The two panes, and how closely they agree.

mod frame_pairer;
mod layout;
mod legend;
mod orbit;
mod panes;
mod render_worker;
mod toolbar;

use std::sync::Arc;

use egui::{Align2, Context, Rect, Ui, UiBuilder, vec2};

pub use frame_pairer::Compared;
use frame_pairer::FramePairer;
use layout::Layout;
pub use orbit::orbit;
use panes::Screen;
pub use panes::has_focus;
use render_worker::{RenderError, RenderWorker};
pub use render_worker::{RenderRequest, RenderedFrame, Renderer};

use crate::compiler::{Program, Report};
use crate::gpu::Gpu;
use crate::language::Language;
use crate::scene::Scene;
use crate::ui::panels::debugger::Debugger;
use crate::workspace::scene_state::SceneState;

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

pub struct Viewport {
    pub mode: Mode,
    pub against: Against,
    pairer: FramePairer,
    screens: [Screen; 2],
    split: f32,
    /// Whether the panes have room to be seen.
    visible: bool,
    /// Whether the worst pixel is to be picked as soon as the present frame has been compared.
    seeks_worst: bool,
}

impl Viewport {
    pub fn new(ctx: &Context, gpu: Option<Gpu>) -> Self {
        Self {
            mode: Mode::default(),
            against: Against::default(),
            pairer: FramePairer::new(ctx, gpu),
            screens: Default::default(),
            split: 0.5,
            visible: false,
            seeks_worst: false,
        }
    }

    /// For the compiler's thread: the CPU starts on a new program in place of an old one at once. The GPU
    /// follows in the window's next frame, since its driver would take the cores for a long compilation.
    pub fn relay(&self) -> impl Fn(&Arc<Program>, &Arc<Program>) + Send + use<> {
        let lanes = self.pairer.lanes.each_ref().map(RenderWorker::amender);
        move |old, new| {
            for lane in &lanes {
                lane.amend(|shot| {
                    let is_replaced = shot.renderer == Renderer::Cpu && Arc::ptr_eq(&shot.program, old);
                    is_replaced.then(|| RenderRequest { program: new.clone(), ..shot.clone() })
                });
            }
        }
    }

    /// The newest pair of pictures of one and the same scene.
    pub fn compared(&self) -> Option<&Compared> {
        self.pairer.compared.as_ref()
    }

    pub fn panes(&self) -> [Option<&RenderedFrame>; 2] {
        self.pairer.lanes.each_ref().map(|lane| lane.drawn.as_ref())
    }

    /// The newest picture of the student's shader.
    pub fn frame(&self) -> Option<&RenderedFrame> {
        let panes = if self.against == Against::Target { 1 } else { 2 };
        self.pairer.lanes[..panes].iter().filter(|lane| lane.trouble.is_none()).find_map(|lane| lane.drawn.as_ref())
    }

    pub fn clear(&mut self) {
        self.pairer.clear();
        self.seeks_worst = false;
    }

    /// Takes in the finished pictures. Says whether a renderer has newly failed.
    pub fn poll(&mut self) -> bool {
        self.pairer.poll()
    }

    /// The loop of `program` that stopped a renderer's last frame.
    pub fn endless_loop(&self, program: &Arc<Program>) -> Option<&Report> {
        self.pairer.lanes.iter().find_map(|lane| match &lane.trouble {
            Some(RenderError::EndlessLoop(stopped, report)) if Arc::ptr_eq(stopped, program) => Some(report),
            _ => None,
        })
    }

    pub fn seek_worst_pixel(&mut self) {
        self.seeks_worst = true;
    }

    /// The pixel that was sought, once `scene` has been compared.
    pub fn found_pixel(&mut self, scene: &Scene) -> Option<glam::UVec2> {
        let compared = self.pairer.compared.as_ref().filter(|compared| compared.pair[0].shot.scene == *scene)?;
        std::mem::take(&mut self.seeks_worst).then_some(compared.comparison.worst_pixel)
    }

    /// Asks for the pictures, if they are not the ones already asked for.
    pub fn draw(&mut self, ctx: &Context, program: &Arc<Program>, target: Option<&Arc<Program>>, state: &SceneState) {
        let shot = |renderer, program: &Arc<Program>| RenderRequest {
            renderer,
            program: program.clone(),
            scene: state.scene.clone(),
        };
        let wanted = match (self.against, target) {
            (Against::Reference, _) => [shot(Renderer::Gpu, program), shot(Renderer::Cpu, program)],
            (Against::Target, Some(target)) => [shot(Renderer::Cpu, program), shot(Renderer::Cpu, target)],
            (Against::Target, None) => return,
        };
        if self.visible {
            self.pairer.draw(&wanted, is_moving(ctx, state), self.mode == Mode::Difference);
        }
    }

    /// Sizes the scene to its pane. Says whether a pixel was picked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &mut SceneState,
        lit: bool,
        debugger: &mut Debugger,
        language: Language,
    ) -> bool {
        let aspect = state.staging.frame.aspect(&state.scene);
        let layout =
            Layout::new(ui.available_rect_before_wrap(), self.mode != Mode::Split, aspect, ui.pixels_per_point());
        self.visible = layout.is_some();
        let Some(Layout { pixels, pictures }) = layout else { return false };
        state.scene.size = pixels;

        let (names, drawers) = match self.against {
            Against::Reference => (["GPU", language.pick("CPU reference", "CPU 参考")], ["GPU", "CPU"]),
            Against::Target => (language.pick(["Your shader", "Target"], ["你的着色器", "目标"]), ["CPU", "CPU"]),
        };
        let surfaces = match self.mode {
            Mode::SideBySide => self.side_by_side(ui, pictures, names),
            Mode::Split => self.split(ui, pictures[0], names, language),
            Mode::Difference => self.difference(ui, pictures, state, language),
        };

        let mut picked = false;
        // A variable's picture covers the CPU's pane, so that the shader's own stays in view.
        let painted = if self.against == Against::Reference { surfaces.len() - 1 } else { 0 };
        for (index, &(rect, name)) in surfaces.iter().enumerate() {
            let pane = panes::surface(ui, index, rect, name);
            orbit::follow_pointer(ui, &pane, &mut state.scene);
            // The target is another program's picture, of which the debugger knows nothing.
            if index == 0 || self.against == Against::Reference {
                picked |= debugger.overlay(ui, &pane, rect, index == painted, language);
            }
        }
        if self.mode == Mode::Split {
            panes::divider(ui, pictures[0], &mut self.split, language);
        }
        if lit {
            orbit::light_dial(ui, pictures[0], &mut state.scene, language);
        }
        for (side, (lane, who)) in self.pairer.lanes.iter().zip(drawers).enumerate() {
            let room = match surfaces.get(side) {
                Some(&(rect, _)) => rect,
                None => pictures[0].with_min_y(pictures[0].top() + 32.0),
            };
            panes::lane_status(ui, room, lane, who, is_moving(ui.ctx(), state), language);
        }
        picked
    }

    fn side_by_side<'a>(&mut self, ui: &Ui, pictures: [Rect; 2], names: [&'a str; 2]) -> Vec<(Rect, &'a str)> {
        for (side, lane) in self.pairer.lanes.iter().enumerate() {
            let rect = pictures[side];
            self.screens[side].paint(ui, rect, rect, lane.drawn.as_ref().map(|drawn| &drawn.image));
            panes::caption(ui, rect, Align2::LEFT_TOP, names[side], lane.frame_time);
        }
        pictures.into_iter().zip(names).collect()
    }

    /// Both halves are of one moment, or the seam would show a difference that is not there.
    fn split(&mut self, ui: &Ui, rect: Rect, names: [&str; 2], language: Language) -> Vec<(Rect, &'static str)> {
        let (left, right) = rect.split_left_right_at_fraction(self.split);
        for (side, (half, corner)) in [(left, Align2::LEFT_TOP), (right, Align2::RIGHT_TOP)].into_iter().enumerate() {
            let lane = &self.pairer.lanes[side];
            let drawn = self.pairer.compared.as_ref().map(|compared| &compared.pair[side]).or(lane.drawn.as_ref());
            self.screens[side].paint(ui, rect, half, drawn.map(|drawn| &drawn.image));
            panes::caption(ui, rect, corner, names[side], lane.frame_time);
        }
        vec![(rect, language.pick("Split picture", "分屏画面"))]
    }

    fn difference(
        &mut self,
        ui: &mut Ui,
        pictures: [Rect; 2],
        state: &mut SceneState,
        language: Language,
    ) -> Vec<(Rect, &'static str)> {
        let ([rect, beside], compared) = (pictures, self.pairer.compared.as_ref());
        let name = language.pick("Amplified difference", "放大后的差异");
        self.screens[0].paint(ui, rect, rect, compared.and_then(|compared| compared.difference.as_ref()));
        panes::caption(ui, rect, Align2::LEFT_TOP, name, None);

        let corner = beside.min + vec2(4.0, -layout::CAPTION + 2.0);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(Rect::from_min_max(corner, ui.max_rect().max)));
        if legend::show(&mut ui, compared.map(|compared| &compared.comparison), self.against, language) {
            state.clock.playing = false;
            self.seek_worst_pixel();
        }
        vec![(rect, name)]
    }
}

/// Whether another frame is about to be wanted.
fn is_moving(ctx: &Context, state: &SceneState) -> bool {
    state.clock.playing || ctx.input(|input| input.pointer.any_down() || !input.keys_down.is_empty())
}
