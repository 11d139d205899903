//! Draws one shader in many scenes, on the CPU.

use crate::compiler::{self, Includes, Program, Report, Source, Switches};
use crate::cpu::{self, Budget, Stop};
use crate::scene::{Picture, Scene};

/// Compiles the shader again for a scene that sets other keywords.
pub struct ShaderRunner<'a> {
    source: &'a Source,
    includes: &'a dyn Includes,
    /// The shader with its default keywords.
    pub program: Program,
    /// Counts the work of [`Self::draw`], and never runs out.
    meter: Budget,
}

impl<'a> ShaderRunner<'a> {
    pub fn new(source: &'a Source, includes: &'a dyn Includes) -> Result<Self, Report> {
        let program = compiler::compile(source, includes, &Switches::new())?;
        Ok(Self { source, includes, program, meter: Budget::new(u64::MAX) })
    }

    /// A runner for another shader, with the same includes.
    pub fn sibling(&self, source: &'a Source) -> Result<Self, Report> {
        Self::new(source, self.includes)
    }

    /// Takes however long it takes, so it is for the course's own shaders.
    pub fn draw(&self, scene: &Scene) -> Result<Picture, Report> {
        Ok(self.draw_within(scene, &self.meter)?.expect("the meter has no limit"))
    }

    /// The work that [`Self::draw`] has done so far.
    pub fn work(&self) -> u64 {
        self.meter.spent()
    }

    /// Gives `None` once `budget` is spent.
    pub fn draw_within(&self, scene: &Scene, budget: &Budget) -> Result<Option<Picture>, Report> {
        match self.run(scene, |program| cpu::render_within(program, scene, budget))? {
            Err(Stop::OverBudget) => Ok(None),
            drawn => drawn.map(Some).map_err(endless_loop),
        }
    }

    /// Calls `work` with the program that has the scene's keywords.
    pub fn run<T>(&self, scene: &Scene, work: impl FnOnce(&Program) -> T) -> Result<T, Report> {
        let switches = scene.switches();
        if self.program.suits(&switches) {
            return Ok(work(&self.program));
        }
        Ok(work(&compiler::compile(self.source, self.includes, &switches)?))
    }
}

/// The reason that a frame stopped, when nothing could cancel it or limit its work.
pub fn endless_loop(stop: Stop) -> Report {
    match stop {
        Stop::EndlessLoop(report) => report,
        Stop::Cancelled | Stop::OverBudget => unreachable!("the frame had no cancel flag and no limit"),
    }
}
