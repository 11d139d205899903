//! One pane's renderer, on a thread of its own.
//!
//! The GPU draws on a device apart from the window's, and its picture is read back, as the
//! comparison needs it to be anyway. Sharing the window's device would save a copy, but then the
//! controls would queue behind a student's heavy shader, and be lost with the device if it crashed.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use egui::{ColorImage, Context};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::app::job::{Amender, Job, Panic};
use crate::compiler::{Program, Report};
use crate::cpu::{self, Stop};
use crate::gpu::{self, Gpu, Target};
use crate::language::Language;
use crate::scene::{Picture, Scene};
use crate::tr;
use crate::ui::widgets::color_image;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    Gpu,
    Cpu,
}

/// Everything that decides a picture.
#[derive(Clone)]
pub struct RenderRequest {
    pub renderer: Renderer,
    pub program: Arc<Program>,
    pub scene: Scene,
}

impl RenderRequest {
    pub fn same_shader(&self, other: &Self) -> bool {
        self.renderer == other.renderer && Arc::ptr_eq(&self.program, &other.program)
    }
}

impl PartialEq for RenderRequest {
    fn eq(&self, other: &Self) -> bool {
        self.same_shader(other) && self.scene == other.scene
    }
}

#[derive(Clone)]
pub struct RenderedFrame {
    pub shot: RenderRequest,
    pub image: Arc<ColorImage>,
}

impl RenderedFrame {
    /// The same bytes, since a frame is opaque.
    pub fn picture(&self) -> Picture<&[u8]> {
        let size = self.shot.scene.size;
        Picture::from_raw(size.x, size.y, self.image.as_raw()).expect("it was drawn at the scene's size")
    }
}

impl PartialEq for RenderedFrame {
    fn eq(&self, other: &Self) -> bool {
        self.shot == other.shot
    }
}

pub enum RenderError {
    EndlessLoop(Arc<Program>, Report),
    NoAdapter,
    Device(String),
    Bug(Panic),
}

impl RenderError {
    pub fn message(&self, language: Language) -> String {
        match self {
            Self::EndlessLoop(..) => {
                tr!(language, "A loop does not end. The code shows which.", "有一个循环不会结束，代码中已标出。")
            }
            Self::NoAdapter => {
                tr!(
                    language,
                    "No GPU was found. Install its driver, or Mesa's.",
                    "未找到 GPU。请安装显卡驱动或 Mesa 驱动。"
                )
            }
            Self::Device(cause) => tr!(
                language,
                "The GPU failed, and starts afresh at the next change: {cause}",
                "GPU 出错，下一次改动时会重新启动：{cause}"
            ),
            Self::Bug(panic) => panic.message(language),
        }
    }
}

pub struct RenderWorker {
    job: Job<RenderRequest, Result<(RenderedFrame, Duration), gpu::Error>>,
    /// When the shot now being drawn was asked for.
    busy_since: Option<Instant>,
    pub drawn: Option<RenderedFrame>,
    /// Why the last shot gave no picture.
    pub trouble: Option<RenderError>,
    /// Smoothed, so that it can be read while it changes.
    pub frame_time: Option<Duration>,
}

impl RenderWorker {
    /// Without a `gpu`, it opens one when it needs to.
    pub fn new(ctx: &Context, gpu: Option<Gpu>) -> Self {
        let (mut device, mut picture) = (gpu.map(|gpu| (gpu, None)), Picture::default());
        let job = Job::new(ctx, "pane", move |shot: &RenderRequest, cancel| {
            let took = match shot.renderer {
                Renderer::Gpu => draw_on_gpu(&mut device, shot, &mut picture, cancel)?,
                Renderer::Cpu => draw_on_cpu(shot, &mut picture, cancel)?,
            };
            Ok((RenderedFrame { shot: shot.clone(), image: Arc::new(color_image(&picture)) }, took))
        });
        Self { job, busy_since: None, drawn: None, trouble: None, frame_time: None }
    }

    /// The shot last asked for, whether it has been drawn, has failed or is being drawn.
    pub fn asked(&self) -> Option<Arc<RenderRequest>> {
        self.job.latest()
    }

    pub fn amender(&self) -> Amender<RenderRequest> {
        self.job.amender()
    }

    pub fn busy_for(&self) -> Option<Duration> {
        self.busy_since.map(|since| since.elapsed())
    }

    pub fn draw(&mut self, shot: &RenderRequest) {
        if self.asked().as_deref() != Some(shot) {
            self.job.start(shot.clone());
            self.busy_since = Some(Instant::now());
        } else if self.job.is_busy() {
            self.busy_since.get_or_insert_with(Instant::now);
        }
    }

    pub fn clear(&mut self) {
        self.job.cancel();
        (self.busy_since, self.drawn, self.trouble, self.frame_time) = (None, None, None, None);
    }

    /// Takes in a finished shot, and says whether it is the first of late to fail.
    pub fn poll(&mut self) -> bool {
        let Some(answer) = self.job.poll() else { return false };
        let was_well = self.trouble.is_none();
        self.busy_since = None;
        self.trouble = match answer.output {
            Ok(Ok((drawn, took))) => {
                let same_shader = self.drawn.as_ref().is_some_and(|last| last.shot.same_shader(&drawn.shot));
                let before = self.frame_time.filter(|_| same_shader).unwrap_or(took);
                // A driver compiles during the first frame, which must not be remembered for long.
                self.frame_time = Some(((before * 7 + took) / 8).min(2 * took));
                self.drawn = Some(drawn);
                None
            }
            Ok(Err(gpu::Error::Stopped(Stop::Cancelled | Stop::OverBudget))) => None,
            Ok(Err(gpu::Error::Stopped(Stop::EndlessLoop(report)) | gpu::Error::EndlessLoop(report))) => {
                Some(RenderError::EndlessLoop(answer.request.program, report))
            }
            Ok(Err(gpu::Error::NoAdapter)) => Some(RenderError::NoAdapter),
            Ok(Err(gpu::Error::Device(cause))) => Some(RenderError::Device(cause)),
            Err(panic) => Some(RenderError::Bug(panic)),
        };
        was_well && self.trouble.is_some()
    }
}

/// A lane ends with the window. A driver aborts if the process exits while a thread is still closing its device.
impl Drop for RenderWorker {
    fn drop(&mut self) {
        if let Some(worker) = self.job.close() {
            _ = worker.join();
        }
    }
}

fn draw_on_gpu(
    kept: &mut Option<(Gpu, Option<Target>)>,
    RenderRequest { program, scene, .. }: &RenderRequest,
    picture: &mut Picture,
    cancel: &AtomicBool,
) -> Result<Duration, gpu::Error> {
    // The device is put back only if it still works, so a failure or a panic leads to a new one.
    let (mut gpu, target) = kept.take().map_or_else(|| Gpu::headless().map(|gpu| (gpu, None)), Ok)?;
    let target = target.filter(|target| target.size() == scene.size).map_or_else(|| gpu.target(scene.size), Ok)?;
    let result = gpu.draw(program, scene, &target, cancel).and_then(|took| {
        *picture = gpu.read(&target)?;
        Ok(took)
    });
    if !matches!(result, Err(gpu::Error::Device(_))) {
        *kept = Some((gpu, Some(target)));
    }
    result
}

fn draw_on_cpu(
    RenderRequest { program, scene, .. }: &RenderRequest,
    picture: &mut Picture,
    cancel: &AtomicBool,
) -> Result<Duration, Stop> {
    /// Leaves a core to the controls and the GPU's driver.
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).build().expect("the system can start threads")
    });
    let start = Instant::now();
    POOL.install(|| cpu::render_into(program, scene, picture, cancel))?;
    Ok(start.elapsed())
}
