//! Wrappers that wait, for the commands, the tests and a native worker thread. A browser cannot use them.

use std::sync::Arc;
use std::time::Duration;

use super::frame::Output;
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
        self.draw(program, scene, Output::Picture).map(|rendered| rendered.picture)
    }

    /// Times a frame without reading it back, which would empty the processor's caches and so slow a software
    /// adapter's next frame.
    pub fn time(&mut self, program: &Arc<Program>, scene: &Scene) -> Result<Duration, Error> {
        self.draw(program, scene, Output::Time).map(|rendered| rendered.time)
    }

    /// Draws a whole frame. A device that fails is replaced, and if it had never drawn, the other adapters are tried.
    fn draw(&mut self, program: &Arc<Program>, scene: &Scene, output: Output) -> Result<Rendered, Error> {
        let first = self.draw_once(program, scene, output);
        while self.failure.get().is_some() {
            let had_drawn = self.has_drawn;
            let Ok(other) = pollster::block_on(self.reopen()) else { break };
            *self = other;
            if had_drawn || self.has_failed_before() {
                break;
            }
            match self.draw_once(program, scene, output) {
                Err(Error::Device(_)) => {}
                outcome => return outcome,
            }
        }
        first
    }

    fn draw_once(&mut self, program: &Arc<Program>, scene: &Scene, output: Output) -> Result<Rendered, Error> {
        // Strips would gain nothing: this call cannot be cancelled, and no desktop or watchdog waits for a software
        // GPU.
        let strips = if self.is_software() { Strips::whole_frame() } else { self.take_strips(program, scene) };
        self.start_in(strips, program, scene, output);
        loop {
            if let Some(outcome) = self.poll() {
                return outcome;
            }
            self.wait();
        }
    }
}
