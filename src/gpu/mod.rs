//! The wgpu renderer. Every call blocks, so the window makes them from a worker thread.

mod cache;
mod pipeline;
mod resources;
mod target;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use glam::UVec2;

pub use self::target::Target;

use self::cache::Cache;
use self::pipeline::Pipelines;
use self::resources::MeshBuffers;
use crate::compiler::Program;
use crate::cpu::{self, Stop};
use crate::scene::{Bindings, Mesh, Picture, Scene, Texture};

/// How much of a new program is drawn before anything is known of its cost.
const FIRST_STRIP_PIXELS: f64 = 16_384.0;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "no GPU adapter was found. Install your graphics card's Vulkan driver or, with no card, Mesa's \
         (on Debian and Ubuntu: mesa-vulkan-drivers and libvulkan1). The CPU renderer needs neither"
    )]
    NoAdapter,
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error("the GPU failed: {0}")]
    Device(String),
}

impl Error {
    fn device(cause: impl std::fmt::Display) -> Self {
        Self::Device(cause.to_string())
    }
}

/// Keeps pipelines, meshes and textures for as long as their owners live.
pub struct Gpu {
    /// A frame that takes longer is drawn in strips, so that the desktop and our own window get their
    /// turns on the GPU, and the system's watchdog never fires.
    strip_time: Duration,
    /// For benchmarks: programs drawn from now on leave the mip level to the driver.
    pub uses_drivers_mip_level: bool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    programs: Cache<Program, Pipelines>,
    meshes: Cache<Mesh, MeshBuffers>,
    textures: Cache<Texture, wgpu::TextureView>,
}

impl Gpu {
    /// A device of its own, so that no shader can queue ahead of a window's drawing or lose its device.
    /// The instance is its own too, since lavapipe draws for an instance's devices in turn.
    pub fn headless() -> Result<Self, Error> {
        Self::among(wgpu::Backends::all())
    }

    /// The same, from only those back ends.
    pub fn among(backends: wgpu::Backends) -> Result<Self, Error> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends &= backends;
        let instance = wgpu::Instance::new(descriptor);
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| Error::NoAdapter)?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(Error::device)?;
        let (programs, meshes, textures) = Default::default();
        Ok(Self {
            uses_drivers_mip_level: false,
            strip_time: Duration::from_millis(50),
            device,
            queue,
            programs,
            meshes,
            textures,
        })
    }

    /// Draws every frame in one submission, so that a benchmark's baseline pays nothing for strips.
    pub fn without_strips(self) -> Self {
        Self { strip_time: Duration::MAX, ..self }
    }

    pub fn adapter_name(&self) -> String {
        self.device.adapter_info().name
    }

    pub fn target(&self, size: UVec2) -> Result<Target, Error> {
        checked(&self.device, || Ok(Target::new(&self.device, size)))
    }

    pub fn read(&self, target: &Target) -> Result<Picture, Error> {
        checked(&self.device, || target.read(&self.device, &self.queue))
    }

    /// Draws and reads back.
    pub fn render(&mut self, program: &Arc<Program>, scene: &Scene) -> Result<Picture, Error> {
        let target = self.target(scene.size)?;
        self.draw(program, scene, &target, &AtomicBool::new(false))?;
        self.read(&target)
    }

    /// Draws into a target of the scene's size, and gives the time from submit to completion.
    pub fn draw(
        &mut self,
        program: &Arc<Program>,
        scene: &Scene,
        target: &Target,
        cancel: &AtomicBool,
    ) -> Result<Duration, Error> {
        assert_eq!(target.size(), scene.size, "the target has the scene's size");
        if !program.loops.is_empty() {
            cpu::rehearse(program, scene, cancel)?;
        }
        let drawn = checked(&self.device.clone(), || {
            let frame = self.prepare(program, scene);
            self.draw_strips(program, &frame, target, cancel)
        });
        if let Err(Error::Device(_)) = drawn {
            (self.programs, self.meshes, self.textures) = Default::default();
        }
        drawn
    }

    fn prepare(&mut self, program: &Arc<Program>, scene: &Scene) -> Frame {
        let Self { uses_drivers_mip_level, device, queue, programs, meshes, textures, .. } = self;
        programs.drop_orphans();
        meshes.drop_orphans();
        textures.drop_orphans();
        let Bindings { uniforms, slots } = Bindings::new(program, scene);
        let views: Vec<_> = slots
            .iter()
            .map(|slot| textures.get(&slot.texture, || resources::texture(device, queue, &slot.texture)).clone())
            .collect();
        let pipelines = programs.get(program, || Pipelines::new(device, program, *uses_drivers_mip_level));
        let bind_group = pipelines.bind(device, queue, &uniforms, &slots, &views);
        let has_depth = !scene.ignores_depth(program);
        let mut draws = Vec::new();
        for (pass, mesh) in scene.draws(program) {
            let buffers = meshes.get(mesh, || MeshBuffers::new(device, mesh)).clone();
            draws.push((pipelines.of_pass(device, program, pass, has_depth), buffers, pass.state.stencil.reference));
        }
        let opaque = program.keeps_alpha().then(|| pipelines.opaque(device, has_depth));

        Frame { bind_group, draws, opaque, has_depth, clear_color: scene.clear_color() }
    }

    fn draw_strips(
        &mut self,
        program: &Arc<Program>,
        frame: &Frame,
        target: &Target,
        cancel: &AtomicBool,
    ) -> Result<Duration, Error> {
        let Self { device, queue, programs, strip_time, .. } = self;
        let pipelines = programs.get(program, || unreachable!("the frame was prepared"));
        let (size, mut top, mut total) = (target.size(), 0, Duration::ZERO);
        while top < size.y {
            if cancel.load(Ordering::Relaxed) {
                return Err(Stop::Cancelled.into());
            }
            let rows = ((pipelines.strip_pixels / f64::from(size.x)) as u32).clamp(1, size.y - top);
            let (commands, start) = (frame.strip(device, target, top..top + rows), Instant::now());
            queue.submit([commands]);
            device.poll(wgpu::PollType::wait_indefinitely()).map_err(Error::device)?;
            let elapsed = start.elapsed();
            pipelines.strip_pixels = next_strip(
                pipelines.strip_pixels,
                f64::from(rows) * f64::from(size.x),
                elapsed.div_duration_f64(*strip_time),
            );
            (top, total) = (top + rows, total + elapsed);
            if let Some(runaway @ 1..) = pipelines.runaway(device, queue)? {
                return Err(Stop::EndlessLoop(program.endless_loop(runaway)).into());
            }
        }
        Ok(total)
    }
}

/// All that drawing any strip of one frame takes.
struct Frame {
    bind_group: wgpu::BindGroup,
    /// Each pass, with its stencil reference.
    draws: Vec<(wgpu::RenderPipeline, MeshBuffers, u8)>,
    opaque: Option<wgpu::RenderPipeline>,
    has_depth: bool,
    clear_color: [u8; 4],
}

impl Frame {
    fn strip(&self, device: &wgpu::Device, target: &Target, rows: Range<u32>) -> wgpu::CommandBuffer {
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = target.begin(&mut encoder, (rows.start == 0).then_some(self.clear_color), self.has_depth);
        pass.set_scissor_rect(0, rows.start, target.size().x, rows.end - rows.start);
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
        drop(pass);
        encoder.finish()
    }
}

/// Halves or doubles, as a strip's time is only partly in proportion to its pixels: every strip
/// shades the whole mesh, and the first also waits for the driver's compiler.
fn next_strip(planned: f64, drawn: f64, load: f64) -> f64 {
    let whole_frame = f64::from(Scene::MAX_SIDE).powi(2);
    match load {
        ..0.5 => planned.max(drawn * (0.5 / load).clamp(2.0, 8.0)).min(whole_frame),
        ..1.0 => planned,
        _ => (drawn / 2.0).max(FIRST_STRIP_PIXELS),
    }
}

/// Turns whatever wgpu objects to into an error. Left uncaught, it would be a panic.
fn checked<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Internal, OutOfMemory, Validation].map(|filter| device.push_error_scope(filter));
    let result = work();
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.first().map_or(result, |error| Err(Error::device(error)))
}
