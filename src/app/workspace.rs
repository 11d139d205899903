//! The path from a shader's text to its pictures: editor, program, stage, viewport, debugger.

use std::sync::Arc;

use egui::Context;

use crate::app::job::Job;
use crate::compiler::{self, Program, Report, Source, Switches};
use crate::course::{Setup, Staging};
use crate::gpu::Gpu;
use crate::language::Language;
use crate::scene::Scene;
use crate::store::Store;
use crate::ui::panels::debugger::{DebugFrame, Debugger};
use crate::ui::panels::editor::{Editor, SharedIncludes};
use crate::ui::panels::viewport::{Against, Renderer, Viewport};
use crate::ui::shell::notices;
use crate::workspace::scene_state::SceneState;
use crate::workspace::user_textures::UserTextures;

/// A frame that comes later than this, as after a stall, does not jump ahead by all that it missed.
const LONGEST_TICK: f32 = 0.25;

pub struct Workspace {
    pub editor: Editor,
    pub state: SceneState,
    pub user_textures: UserTextures,
    pub viewport: Viewport,
    pub debugger: Debugger,
    /// Present until the next stage has its pictures.
    arriving: Option<Arrival>,
    staging: Job<Staging, SceneState>,
    /// An exercise's solution.
    target: Option<Fixed>,
    previewing: Option<Previewing>,
}

/// How time stands when a stage opens.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    AsStaged,
    Playing,
    /// As on the stage before, for a teacher who is editing the step.
    Unmoved,
}

/// A quiz's choice.
#[derive(Clone)]
pub struct Preview {
    pub letter: char,
    pub shader: Source,
    pub setup: Setup,
}

struct Previewing {
    letter: char,
    shader: Fixed,
    /// To go back to.
    before: Scene,
}

/// A shader of the course's that is drawn but not edited.
struct Fixed {
    job: Job<Switches, Result<Program, Report>>,
    program: Option<Arc<Program>>,
}

impl Fixed {
    fn new(ctx: &Context, source: Source, includes: SharedIncludes) -> Self {
        let job = Job::new(ctx, "compile", move |switches, _| compiler::compile(&source, &*includes, switches));
        Self { job, program: None }
    }

    fn update(&mut self, ctx: &Context, switches: &Switches, language: Language) {
        if let Some(answer) = self.job.poll() {
            self.program = notices::unless_failed(ctx, answer.output, language).map(Arc::new).or(self.program.take());
        }
        let suits = self.program.as_ref().is_some_and(|program| program.suits(switches));
        if !suits && self.job.latest().as_deref() != Some(switches) {
            self.job.start(switches.clone());
        }
    }
}

impl Workspace {
    pub fn new(ctx: &Context, store: Arc<Store>, gpu: Option<Gpu>) -> Self {
        let viewport = Viewport::new(ctx, gpu);
        Self {
            editor: Editor::new(ctx, store, viewport.relay()),
            state: SceneState::new(Staging::default()),
            user_textures: UserTextures::default(),
            viewport,
            debugger: Debugger::new(ctx),
            arriving: None,
            staging: Job::new(ctx, "stage", |staging: &Staging, _| SceneState::new(staging.clone())),
            target: None,
            previewing: None,
        }
    }

    /// Sets the stage for the shader that the editor has just opened.
    pub fn open(&mut self, ctx: &Context, staging: Staging, target: Option<Source>, arrival: Arrival) {
        self.staging.start(staging);
        self.arriving = Some(arrival);
        self.target = target.map(|source| Fixed::new(ctx, source, self.editor.includes()));
        self.previewing = None;
        self.viewport.against = if self.has_target() { Against::Target } else { Against::Reference };
        self.viewport.clear();
        self.debugger.clear();
    }

    pub fn is_ready(&self) -> bool {
        self.arriving.is_none()
    }

    pub fn has_target(&self) -> bool {
        self.target.is_some()
    }

    /// The one in the panes.
    pub fn program(&self) -> Option<&Arc<Program>> {
        let program = self.previewing.as_ref().map_or(self.editor.program(), |preview| preview.shader.program.as_ref());
        program.filter(|_| self.is_ready())
    }

    /// The letter of the choice that is being drawn.
    pub fn previewed(&self) -> Option<char> {
        self.previewing.as_ref().map(|preview| preview.letter)
    }

    pub fn preview(&mut self, ctx: &Context, preview: Option<Preview>) {
        if let Some(Previewing { before, .. }) = self.previewing.take() {
            self.state.restore(before);
            self.user_textures.apply_textures(&mut self.state);
        }
        if let Some(Preview { letter, shader, setup }) = preview {
            let shader = Fixed::new(ctx, shader, self.editor.includes());
            self.previewing = Some(Previewing { letter, shader, before: self.state.scene.clone() });
            self.state.try_out(&setup);
        }
    }

    /// Takes in what the workers have made, and moves time on.
    pub fn begin_frame(&mut self, ctx: &Context, language: Language) {
        match self.staging.poll().map(|answer| answer.output) {
            Some(Ok(state)) => self.arrive(state),
            Some(Err(panic)) => notices::problem(ctx, panic.message(language)),
            None => {}
        }
        self.user_textures.update(ctx, &mut self.state, language);
        if self.viewport.poll() {
            self.state.clock.playing = false;
        }
        let endless_loop = self.editor.program().and_then(|program| self.viewport.endless_loop(program)).cloned();
        self.editor.stopped(endless_loop);
        if self.program().is_some() && ctx.current_pass_index() == 0 {
            let elapsed = ctx.input(|input| input.stable_dt).min(LONGEST_TICK);
            self.state.scene.time = self.state.clock.advance(self.state.scene.time, elapsed);
        }
        self.debugger.update(self.subject(), language);
    }

    fn arrive(&mut self, mut state: SceneState) {
        self.user_textures.apply_textures(&mut state);
        match self.arriving.take() {
            Some(Arrival::Playing) => state.clock.playing = true,
            Some(Arrival::Unmoved) => {
                (state.scene.time, state.clock.playing) = (self.state.scene.time, self.state.clock.playing)
            }
            _ => {}
        }
        self.state = state;
    }

    /// The newest frame that both renderers have drawn, or else that one has.
    fn subject(&self) -> Option<DebugFrame> {
        let pair = self.viewport.compared().filter(|_| self.viewport.against == Against::Reference);
        let drawn =
            pair.map_or_else(|| self.viewport.frame().into_iter().collect(), |compared| Vec::from_iter(&compared.pair));
        let by = |renderer| drawn.iter().find(|drawn| drawn.shot.renderer == renderer).map(|drawn| drawn.image.clone());
        let shot = &drawn.first()?.shot;
        let (program, scene) = (shot.program.clone(), shot.scene.clone());
        Some(DebugFrame {
            program,
            scene,
            gpu: by(Renderer::Gpu),
            cpu: by(Renderer::Cpu),
            seconds: self.state.clock.end(),
        })
    }

    /// Asks for the pictures of the scene as the panels have left it. Says whether a pixel was picked.
    pub fn end_frame(&mut self, ctx: &Context, language: Language) -> bool {
        let switches = self.state.scene.switches();
        let previewed = self.previewing.as_mut().map(|preview| &mut preview.shader);
        self.target.iter_mut().chain(previewed).for_each(|fixed| fixed.update(ctx, &switches, language));

        if let Some(program) = self.program().cloned() {
            let target = self.target.as_ref().and_then(|target| target.program.as_ref());
            self.viewport.draw(ctx, &program, target, &self.state);
            if self.state.clock.playing {
                ctx.request_repaint();
            }
        }
        // Last, or asking for the old program's pictures might undo the relay of the new one.
        self.editor.compile(&switches);
        self.viewport.found_pixel(&self.state.scene).map(|pixel| self.debugger.pick(pixel)).is_some()
    }
}
