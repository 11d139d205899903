//! Wrappers that wait, for the commands, the tests and a native worker thread. A browser cannot use them.

use std::sync::Arc;

use super::strips::Strips;
use super::{Error, Gpu, Rendered};
use crate::compiler::Program;
use crate::scene::{Picture, Scene};

impl Gpu {
    /// [`Gpu::open`], on any back end.
    pub fn headless() -> Result<Self, Error> {
        pollster::block_on(Self::open(wgpu::Backends::all()))
    }

    /// Sleeps until [`Gpu::poll`] can make progress: for one strip at most.
    pub fn wait(&self) {
        self.poll_device(wgpu::PollType::wait_indefinitely());
    }

    pub fn render(&mut self, program: &Arc<Program>, scene: &Scene) -> Result<Picture, Error> {
        self.render_timed(program, scene).map(|rendered| rendered.picture)
    }

    /// Draws a whole frame. A device that fails is replaced, and if it had never drawn, the other adapters are tried.
    pub fn render_timed(&mut self, program: &Arc<Program>, scene: &Scene) -> Result<Rendered, Error> {
        let first = self.render_once(program, scene);
        while self.failure.get().is_some() {
            let had_drawn = self.has_drawn;
            let Ok(other) = pollster::block_on(self.reopen()) else { break };
            *self = other;
            if had_drawn || self.has_failed_before() {
                break;
            }
            match self.render_once(program, scene) {
                Err(Error::Device(_)) => {}
                outcome => return outcome,
            }
        }
        first
    }

    fn render_once(&mut self, program: &Arc<Program>, scene: &Scene) -> Result<Rendered, Error> {
        // Strips would gain nothing: this call cannot be cancelled, and no desktop or watchdog waits for a software
        // GPU.
        if self.is_software() {
            self.start_in(Strips::whole_frame(), program, scene);
        } else {
            self.start(program, scene);
        }
        loop {
            if let Some(outcome) = self.poll() {
                return outcome;
            }
            self.wait();
        }
    }
}
