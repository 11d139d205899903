//! One frame on its way through the GPU: a submission for each strip of rows, and then one for the picture.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::readback::Readback;
use super::resources::MeshBuffers;
use super::strips::{self, Strips};
use super::target::RenderTarget;
use super::{Error, Rendered};
use crate::compiler::Program;
use crate::scene::{Picture, Scene};

/// All that drawing any strip of one frame takes.
pub struct Commands {
    pub target: RenderTarget,
    pub bind_group: wgpu::BindGroup,
    /// Where a fragment names a loop that it had to give up.
    pub runaway: wgpu::Buffer,
    /// Where that is copied to be read, after each strip.
    pub readable_runaway: wgpu::Buffer,
    /// Each pass, with its mesh and its stencil reference.
    pub draws: Vec<(wgpu::RenderPipeline, MeshBuffers, u8)>,
    /// A last pass that sets alpha back to 1, if the others had to keep it.
    pub opaque: Option<wgpu::RenderPipeline>,
    pub has_depth: bool,
    pub clear_color: [u8; 4],
}

impl Commands {
    fn draw(&self, encoder: &mut wgpu::CommandEncoder, rows: Range<u32>) {
        let mut pass = self.target.begin(encoder, (rows.start == 0).then_some(self.clear_color), self.has_depth);
        pass.set_scissor_rect(0, rows.start, self.target.size().x, rows.end - rows.start);
        pass.set_bind_group(0, &self.bind_group, &[]);
        for (pipeline, buffers, stencil_reference) in &self.draws {
            pass.set_pipeline(pipeline);
            pass.set_stencil_reference((*stencil_reference).into());
            buffers.draw(&mut pass);
        }
        if let Some(opaque) = &self.opaque {
            pass.set_pipeline(opaque);
            pass.draw(0..3, 0..1);
        }
    }
}

/// What a frame is drawn for.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Picture,
    /// Only its time. The picture is not read back, and is given as empty.
    Time,
}

/// What a frame last submitted.
enum Progress {
    Nothing,
    Strip(Range<u32>),
    Picture,
    Finished,
}

pub struct Frame {
    program: Arc<Program>,
    scene: Scene,
    commands: Commands,
    strips: Strips,
    output: Output,
    progress: Progress,
    time: Duration,
}

impl Frame {
    pub fn new(program: &Arc<Program>, scene: &Scene, commands: Commands, strips: Strips, output: Output) -> Self {
        let (program, scene) = (program.clone(), scene.clone());
        Self { program, scene, commands, strips, output, progress: Progress::Nothing, time: Duration::ZERO }
    }

    /// What this frame has learnt about strips, if it also holds for another.
    pub fn strips_for(self, program: &Arc<Program>, scene: &Scene) -> Option<Strips> {
        let is_alike = Arc::ptr_eq(&self.program, program) && strips::cost_is_alike(program, &self.scene, scene);
        is_alike.then_some(self.strips)
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.progress, Progress::Finished)
    }

    pub fn finish(&mut self) {
        self.progress = Progress::Finished;
    }

    pub fn submit_next(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Readback {
        let size = self.scene.size;
        let top = if let Progress::Strip(rows) = &self.progress { rows.end } else { 0 };
        if top == size.y {
            self.progress = Progress::Picture;
            return self.commands.target.read_back(device, queue);
        }
        let rows = top..top + self.strips.rows(size.x).min(size.y - top);
        self.progress = Progress::Strip(rows.clone());
        let Commands { runaway, readable_runaway, .. } = &self.commands;
        Readback::submit(device, queue, readable_runaway, |encoder| {
            self.commands.draw(encoder, rows);
            encoder.copy_buffer_to_buffer(runaway, 0, readable_runaway, 0, runaway.size());
        })
    }

    /// Takes in a submission that is done, and gives the frame if that was its last.
    pub fn receive(&mut self, bytes: &[u8], elapsed: Duration) -> Result<Option<Rendered>, Error> {
        match &self.progress {
            // The submission was that of a frame which this one replaced.
            Progress::Nothing | Progress::Finished => Ok(None),
            Progress::Strip(rows) => {
                self.strips.record((rows.end - rows.start) * self.scene.size.x, elapsed);
                self.time += elapsed;
                let is_last = self.output == Output::Time && rows.end == self.scene.size.y;
                match bytemuck::pod_read_unaligned(bytes) {
                    0 => Ok(is_last.then(|| Rendered { picture: Picture::default(), time: self.time })),
                    runaway => Err(Error::EndlessLoop(self.program.endless_loop(runaway))),
                }
            }
            Progress::Picture => Ok(Some(Rendered { picture: self.commands.target.picture(bytes), time: self.time })),
        }
    }
}
