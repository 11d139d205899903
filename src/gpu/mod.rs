//! The wgpu renderer: it starts a frame, and is then polled until the picture has been read back.
//!
//! Nothing here waits for the GPU, apart from the wrappers in `blocking`, so a browser's event loop can
//! drive it. A native driver does compile shaders inside [`Gpu::start`], so a window calls it from a worker.
//!
//! A shader's loops give up after [`crate::compiler::LOOP_ITERATIONS`] iterations, and the frame then ends with an error.
//! Over a whole strip that can still take seconds, so callers first run the CPU renderer's `check_loops`.

mod adapter;
mod blocking;
mod cache;
mod frame;
mod pipeline;
mod readback;
mod resources;
mod strips;
mod target;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use self::adapter::is_software;

use self::cache::Cache;
use self::frame::{Commands, Frame, Output};
use self::pipeline::Pipelines;
use self::readback::Readback;
use self::resources::MeshBuffers;
use self::strips::Strips;
use self::target::RenderTarget;
use crate::compiler::{Program, Report};
use crate::scene::{Bindings, Mesh, Picture, Scene, Texture};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "no GPU adapter was found. Install your graphics card's Vulkan driver or, with no card, Mesa's \
         (on Debian and Ubuntu: mesa-vulkan-drivers and libvulkan1). The CPU renderer needs neither"
    )]
    NoAdapter,
    /// The report has one error, on the line of a loop that used up its iterations.
    #[error("{0}")]
    EndlessLoop(Report),
    /// The device is of no further use. [`Gpu::reopen`] gives another.
    #[error("the GPU failed: {0}")]
    Device(String),
}

impl Error {
    fn device(cause: impl std::fmt::Display) -> Self {
        Self::Device(cause.to_string())
    }
}

/// A finished frame.
pub struct Rendered {
    pub picture: Picture,
    /// From submit to completion, over all strips, without the read-back.
    pub time: Duration,
}

/// Draws one frame at a time. Keeps pipelines, meshes and textures for as long as their owners live.
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first error that wgpu reported, or the reason why the device was lost.
    failure: Arc<OnceLock<String>>,
    origin: adapter::Origin,
    has_drawn: bool,
    programs: Cache<Program, Pipelines>,
    meshes: Cache<Mesh, MeshBuffers>,
    textures: Cache<Texture, wgpu::TextureView>,
    target: Option<RenderTarget>,
    /// The frame being drawn, or else the last one, whose strips tell how large the next frame's may be.
    frame: Option<Frame>,
    /// The one submission that the GPU has been given. It may belong to a frame that has since been replaced.
    in_flight: Option<Readback>,
}

impl Gpu {
    fn new(device: wgpu::Device, queue: wgpu::Queue, origin: adapter::Origin) -> Self {
        // Left uncaught, an error would be a panic.
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, reason| _ = on_loss.set(reason));
        Self {
            device,
            queue,
            failure,
            origin,
            has_drawn: false,
            programs: Cache::default(),
            meshes: Cache::default(),
            textures: Cache::default(),
            target: None,
            frame: None,
            in_flight: None,
        }
    }

    pub fn adapter_name(&self) -> String {
        self.device.adapter_info().name
    }

    /// Whether the adapter runs on the processor, as Mesa's lavapipe and Windows' WARP do.
    pub fn is_software(&self) -> bool {
        is_software(&self.device.adapter_info())
    }

    /// Starts a frame, in place of any that is unfinished. [`Gpu::poll`] draws it.
    pub fn start(&mut self, program: &Arc<Program>, scene: &Scene) {
        let strips = self.take_strips(program, scene);
        self.start_in(strips, program, scene, Output::Picture);
    }

    /// The last frame's strips if this one costs about the same, and otherwise small ones.
    fn take_strips(&mut self, program: &Arc<Program>, scene: &Scene) -> Strips {
        let remembered = self.frame.take().and_then(|last| last.strips_for(program, scene));
        remembered.unwrap_or_else(|| Strips::cautious(program))
    }

    fn start_in(&mut self, strips: Strips, program: &Arc<Program>, scene: &Scene, output: Output) {
        let commands = self.commands(program, scene);
        self.frame = Some(Frame::new(program, scene, commands, strips, output));
    }

    /// Whether a frame has been started whose outcome [`Gpu::poll`] has not yet given.
    pub fn is_busy(&self) -> bool {
        self.frame.as_ref().is_some_and(|frame| !frame.is_finished())
    }

    /// Submits the frame's next strip if the last is done. Gives the frame's outcome once, and otherwise `None`.
    pub fn poll(&mut self) -> Option<Result<Rendered, Error>> {
        if !self.is_busy() {
            return None;
        }
        let outcome = self.advance().transpose()?;
        self.frame.as_mut()?.finish();
        self.has_drawn |= outcome.is_ok();
        Some(outcome)
    }

    fn advance(&mut self) -> Result<Option<Rendered>, Error> {
        self.poll_device(wgpu::PollType::Poll);
        if let Some(failure) = self.failure.get() {
            return Err(Error::device(failure));
        }
        let Some(frame) = &mut self.frame else { return Ok(None) };
        if let Some(readback) = self.in_flight.take_if(|readback| readback.is_done())
            && let Some(rendered) = readback.read(|bytes, elapsed| frame.receive(bytes, elapsed))?
        {
            return Ok(Some(rendered));
        }
        self.in_flight.get_or_insert_with(|| frame.submit_next(&self.device, &self.queue));
        Ok(None)
    }

    /// Runs the callbacks of finished work, which a browser does by itself. wgpu panics here if the driver has failed.
    fn poll_device(&self, how: wgpu::PollType) {
        if self.failure.get().is_some() {
            return;
        }
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.device.poll(how))) {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => _ = self.failure.set(error.to_string()),
            Err(_) => _ = self.failure.set("the device was lost".into()),
        }
    }

    /// Uploads whatever the frame needs that the device does not have yet.
    fn commands(&mut self, program: &Arc<Program>, scene: &Scene) -> Commands {
        let Self { device, queue, programs, meshes, textures, target, .. } = self;
        programs.drop_orphans();
        meshes.drop_orphans();
        textures.drop_orphans();
        target.take_if(|target| target.size() != scene.size);
        let Bindings { uniforms, slots } = Bindings::new(program, scene);
        let views: Vec<_> = slots
            .iter()
            .map(|slot| textures.get(&slot.texture, || resources::texture(device, queue, &slot.texture)).clone())
            .collect();
        let pipelines = programs.get(program, || Pipelines::new(device, program));
        let has_depth = !scene.ignores_depth(program);
        let mut draws = Vec::new();
        for (pass, mesh) in scene.draws(program) {
            let buffers = meshes.get(mesh, || MeshBuffers::new(device, mesh)).clone();
            draws.push((pipelines.of_pass(device, program, pass, has_depth), buffers, pass.state.stencil.reference));
        }
        Commands {
            target: target.get_or_insert_with(|| RenderTarget::new(device, scene.size)).clone(),
            bind_group: pipelines.bind(device, queue, &uniforms, &slots, &views),
            runaway: pipelines.runaway.clone(),
            readable_runaway: pipelines.readable_runaway.clone(),
            draws,
            opaque: program.keeps_alpha().then(|| pipelines.opaque(device, has_depth)),
            has_depth,
            clear_color: scene.clear_color(),
        }
    }
}
