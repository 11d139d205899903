//! Opening the window, and opening it again if the graphics device is lost.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context as _, anyhow, bail};
use egui::{Context, IconData, ViewportBuilder};

use crate::app::Window;
use crate::app::job;
use crate::course::Course;
use crate::files::samples;
use crate::gpu::{self, Gpu};
use crate::language::Language;
use crate::store::{self, Store};
use crate::ui::shell::notices;
use crate::ui::widgets::fonts::SystemFonts;

/// A reopened window whose device is lost within this time is not reopened again.
const AT_ONCE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A teacher's folder, in place of the built-in course.
    pub course: Option<PathBuf>,
    /// A step, a lesson or a `.shader` file to open, playing.
    pub target: Option<String>,
    pub include_folders: Vec<PathBuf>,
    pub language: Option<Language>,
}

/// What the window starts from. Its options have been checked, so that a mistake is told in the terminal.
pub struct Launch {
    pub(crate) course: Course,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) target: Option<Target>,
    pub(crate) include_folders: Vec<PathBuf>,
    pub(crate) language: Option<Language>,
    pub(crate) fonts: SystemFonts,
    /// For the GPU's pane. Without one, its first shot tries again, and says what is wrong.
    pub(crate) gpu: Option<Gpu>,
}

pub(crate) enum Target {
    Step(String),
    File(PathBuf),
}

impl Launch {
    pub fn new(Options { course: folder, target, include_folders, language }: Options) -> anyhow::Result<Self> {
        // OpenGL is left for later, since the window may be setting it up just now.
        let gpu = catch_unwind(|| Gpu::among(wgpu::Backends::PRIMARY).ok()).unwrap_or_default();
        let fonts = SystemFonts::find();
        let folder = folder.map(std::path::absolute).transpose()?;
        let course = Course::open_or_built_in(folder.as_deref())?;
        let target = target.map(|target| match course.find(&target) {
            Some(step) => Ok(Target::Step(step.number.clone())),
            None if Path::new(&target).is_file() => Ok(Target::File(std::path::absolute(target)?)),
            None => bail!("`{target}` is neither a step of the course nor a file; `shadebook list` gives the steps"),
        });
        Ok(Self { target: target.transpose()?, course, folder, include_folders, language, fonts, gpu })
    }
}

/// The window's size, name and icon.
pub fn native_options() -> eframe::NativeOptions {
    let icon = samples::icon();
    let icon = IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() };
    let viewport =
        ViewportBuilder::default().with_app_id("shadebook").with_icon(icon).with_min_inner_size([760.0, 480.0]);
    eframe::NativeOptions {
        viewport: viewport.with_inner_size([1600.0, 940.0]).with_clamp_size_to_monitor_size(true),
        // Dithering would put noise into pictures whose every value is compared.
        dithering: false,
        // The theme adds a provider that prefers Simplified Chinese.
        system_font_fallback: false,
        ..eframe::NativeOptions::default()
    }
}

pub fn run(options: Options) -> anyhow::Result<()> {
    let opened = Instant::now();
    let kept_store = OnceLock::new();
    let create = |creation: &eframe::CreationContext, launch| {
        let (ctx, waker) = (&creation.egui_ctx, creation.egui_ctx.clone());
        let store =
            kept_store.get_or_init(|| Arc::new(Store::open(store::default_folder(), move || waker.request_repaint())));
        if let Some(state) = &creation.wgpu_render_state {
            let interrupted = store.interrupted();
            guard_device(&state.device, ctx, store, move || hand_over(interrupted && opened.elapsed() < AT_ONCE));
        }
        Window::new(creation, launch, store.clone())
    };
    catch_unwind(AssertUnwindSafe(|| open(options, native_options(), create))).unwrap_or_else(|panic| {
        kept_store.get().inspect(|store| store.abandon());
        resume_unwind(panic)
    })
}

/// Loads the drivers and reads the course on another thread, while eframe connects to the display.
pub fn open<App: eframe::App + 'static>(
    options: Options,
    native: eframe::NativeOptions,
    create: impl FnOnce(&eframe::CreationContext, Launch) -> App,
) -> anyhow::Result<()> {
    let mut launching = Some(job::spawn("launch", || Launch::new(options)));
    let mut finish = || launching.take().map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
    let outcome = eframe::run_native(
        "shadebook",
        native,
        Box::new(|creation| Ok(Box::new(create(creation, finish().expect("there is one window")?)))),
    );
    // A mistake in the options is told even where no window can open.
    finish().transpose()?;
    outcome.map_err(explain)
}

/// Turns the device's errors, on which wgpu would panic, into notices. If it is lost, saves the
/// work and calls `on_loss`.
pub fn guard_device(device: &wgpu::Device, ctx: &Context, store: &Arc<Store>, on_loss: impl Fn() + Send + 'static) {
    let (ctx, store) = (ctx.clone(), Arc::downgrade(store));
    device.on_uncaptured_error(Arc::new(move |error| notices::problem(&ctx, format!("GPU: {error}"))));
    device.set_device_lost_callback(move |_, _| {
        store.upgrade().inspect(|store| store.abandon());
        on_loss();
    });
}

/// Never returns to eframe: on a lost device its painter panics, and dropping the surface then aborts.
fn hand_over(was_just_reopened: bool) -> ! {
    let outcome = reopen(was_just_reopened).inspect_err(|error| eprintln!("error: {error:#}"));
    std::process::exit(outcome.is_err().into())
}

/// eframe cannot replace its device, so a new process takes over. It finds the last window
/// interrupted, and so holds the draft.
fn reopen(was_just_reopened: bool) -> anyhow::Result<()> {
    if was_just_reopened {
        bail!("the graphics device keeps being lost; your work is saved. Updating the graphics driver may help");
    }
    eprintln!("The graphics device was lost. Your work is saved, and the window is reopening.");
    let mut command = std::process::Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1)).spawn().map(drop).context("the window could not be reopened")
}

fn explain(error: eframe::Error) -> anyhow::Error {
    match error {
        eframe::Error::AppCreation(mistake) => anyhow::Error::from_boxed(mistake),
        eframe::Error::Wgpu(_) => anyhow!("{} ({error})", gpu::Error::NoAdapter),
        _ => anyhow!(
            "there is no display to open a window on\n`shadebook render` draws a step or a shader to a file without one"
        ),
    }
}
