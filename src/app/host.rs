//! What a worker's thread gives the workspace's tasks: the files, and the two renderers.
//!
//! The GPU draws on a device apart from the window's, and its picture is read back, as the comparison needs it to be
//! anyway. Sharing the window's device would save a copy, but then the controls would queue behind a student's heavy
//! shader, and be lost with the device if it crashed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cpu;
use crate::gpu::{self, Gpu};
use crate::platform::Files;
use crate::platform::native::Runner;
use crate::scene::Picture;
use crate::workspace::FrameInputs;
use crate::workspace::jobs::{Host, Job, Reply};
use crate::workspace::viewport::{RenderError, RenderRequest, Renderer};

/// Runs one thread's jobs. A panic costs that job, and whatever GPU the thread had.
pub fn runner(files: Arc<dyn Files>) -> Runner<Job, Reply> {
    let mut gpu = GpuPane::default();
    Box::new(move |&Job { id, ref request }, cancel, reply| {
        let progress = &|parts| reply(Reply::Progress(id, parts));
        let mut host = ThreadHost { files: &*files, gpu: &mut gpu, cancel, progress };
        match catch_unwind(AssertUnwindSafe(|| request.run(&mut host))) {
            Ok(answer) => reply(Reply::Done(id, answer)),
            Err(payload) => {
                gpu = GpuPane::default();
                let text = payload.downcast_ref::<String>().map(String::as_str);
                reply(Reply::Panicked(id, text.or(payload.downcast_ref().copied()).unwrap_or_default().to_owned()));
            }
        }
    })
}

struct ThreadHost<'a> {
    files: &'a dyn Files,
    gpu: &'a mut GpuPane,
    cancel: &'a AtomicBool,
    progress: &'a dyn Fn(u32),
}

impl Host for ThreadHost<'_> {
    fn files(&self) -> &dyn Files {
        self.files
    }

    fn cancel(&self) -> &AtomicBool {
        self.cancel
    }

    fn report_progress(&self, parts_done: u32) {
        (self.progress)(parts_done);
    }

    fn render(&mut self, request: &RenderRequest) -> Result<(Picture, Duration), RenderError> {
        match request.renderer {
            Renderer::Gpu => self.gpu.render(&request.inputs, self.cancel),
            Renderer::Cpu => render_on_cpu(&request.inputs, self.cancel),
        }
    }
}

fn render_on_cpu(inputs: &FrameInputs, cancel: &AtomicBool) -> Result<(Picture, Duration), RenderError> {
    /// Leaves a core to the controls and the GPU's driver.
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).build().expect("the system can start threads")
    });
    let (mut picture, start) = (Picture::default(), Instant::now());
    POOL.install(|| cpu::render_into(&inputs.program, &inputs.scene, &mut picture, cancel))?;
    Ok((picture, start.elapsed()))
}

#[derive(Default)]
struct GpuPane {
    /// Opened for the first frame, which is after the window has its own device.
    gpu: Option<Gpu>,
    has_failed: bool,
    /// The last frame whose loops the CPU has seen to end.
    checked: Option<FrameInputs>,
}

impl GpuPane {
    fn render(&mut self, inputs: &FrameInputs, cancel: &AtomicBool) -> Result<(Picture, Duration), RenderError> {
        // Time and the camera seldom decide whether a loop ends, and the GPU's own guard catches what this misses.
        let is_checked =
            |last: &FrameInputs| last.program == inputs.program && last.scene.values == inputs.scene.values;
        if !self.checked.as_ref().is_some_and(is_checked) {
            cpu::check_loops(&inputs.program, &inputs.scene, cancel)?;
            self.checked = Some(inputs.clone());
        }

        let gpu = self.open()?;
        gpu.start(&inputs.program.value, &inputs.scene);
        let outcome = loop {
            match gpu.poll() {
                Some(outcome) => break outcome,
                None if cancel.load(Ordering::Relaxed) => return Err(RenderError::Cancelled),
                None => gpu.wait(),
            }
        };
        self.has_failed = matches!(outcome, Err(gpu::Error::Device(_)));
        Ok(outcome.map(|rendered| (rendered.picture, rendered.time))?)
    }

    fn open(&mut self) -> Result<&mut Gpu, gpu::Error> {
        let gpu = match self.gpu.take() {
            Some(gpu) if std::mem::take(&mut self.has_failed) => pollster::block_on(gpu.reopen())?,
            Some(gpu) => gpu,
            None => Gpu::headless()?,
        };
        Ok(self.gpu.insert(gpu))
    }
}

impl From<gpu::Error> for RenderError {
    fn from(error: gpu::Error) -> Self {
        match error {
            gpu::Error::NoAdapter => Self::NoAdapter,
            gpu::Error::EndlessLoop(report) => Self::EndlessLoop(report),
            gpu::Error::Device(cause) => Self::Device(cause),
        }
    }
}
