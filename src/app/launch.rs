//! Opening the window on a desktop.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{anyhow, bail};
use egui::{IconData, Vec2, ViewportBuilder, vec2};
use egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use wgpu::Backends;

use super::device::{Loss, allowed_backends, guard_device};
use super::{Platform, Window, host};
use crate::course::Course;
use crate::disk::DiskIncludes;
use crate::files::samples;
use crate::gpu;
use crate::language::Language;
use crate::platform::native::{self, DiskFiles, DiskStorage, DiskWatcher, SystemDialogs, Threads};
use crate::platform::{Ending, FileRef, Files, Wake};
use crate::workspace::{Route, Scratch, Startup, Workspace};

const USUAL_SIZE: Vec2 = vec2(1600.0, 940.0);

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A teacher's folder, in place of the built-in course.
    pub course: Option<PathBuf>,
    /// A step, a lesson or a `.shader` file to open, playing.
    pub target: Option<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    pub language: Option<Language>,
}

/// What the window starts from. Its options have been checked, so that a mistake is told in the terminal.
pub struct Launch {
    files: Arc<DiskFiles>,
    course: Course,
    folder: Option<FileRef>,
    route: Option<Route>,
    language: Option<Language>,
}

impl Launch {
    pub fn new(Options { course, target, include_folders, language }: Options) -> anyhow::Result<Self> {
        let files = Arc::new(DiskFiles { includes: DiskIncludes { folders: include_folders } });
        let folder = course.map(|folder| files.resolve(&FileRef::of(folder)));
        let course = folder.as_ref().map_or_else(|| Ok(Course::built_in()), |folder| files.read_course(folder))?;
        let route = target.map(|path| {
            let target = FileRef::of(&path);
            match course.find(target.as_str()) {
                Some(step) => Ok(Route::Step(step.number.clone())),
                None if path.is_file() => Ok(Route::Playground(Scratch::File(target))),
                None => {
                    bail!("`{target}` is neither a step of the course nor a file; `shadebook list` gives the steps")
                }
            }
        });
        Ok(Self { route: route.transpose()?, files, course, folder, language })
    }

    /// Loads the work that is saved in `data_folder`. Also gives how the last window ended.
    pub fn open(self, data_folder: PathBuf, ctx: &egui::Context) -> (Workspace, Platform, Ending) {
        let Self { files, course, folder, route, language } = self;
        let ctx = ctx.clone();
        let wake: Wake = Arc::new(move || ctx.request_repaint());
        let (storage, records) = DiskStorage::open(data_folder, wake.clone());
        let last_ending = storage.last_ending();
        let system_language = Language::of_system();
        let startup = Startup { course, folder, route, language, system_language, records, last_ending };
        let workspace = Workspace::new(startup, &*files);
        let platform = Platform {
            workers: Box::new(Threads::new(wake.clone(), move || host::runner(files.clone()))),
            storage: Arc::new(storage),
            dialogs: Box::new(SystemDialogs::new(wake.clone())),
            watcher: Box::new(DiskWatcher::new(wake)),
            clock: Box::new(Instant::now()),
            // An ordinary exit runs the driver's destructors, which abort if one of its threads is still at work.
            abandon_workers: || signal_hook::low_level::exit(0),
        };
        (workspace, platform, last_ending)
    }
}

/// The window's size, name and icon.
pub fn native_options() -> eframe::NativeOptions {
    let icon = samples::icon();
    let icon = IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() };
    let viewport =
        ViewportBuilder::default().with_app_id("shadebook").with_icon(icon).with_min_inner_size([760.0, 480.0]);
    eframe::NativeOptions {
        viewport: viewport.with_inner_size(USUAL_SIZE),
        // Dithering would put noise into pictures whose every value is compared.
        dithering: false,
        // The theme adds a provider that prefers Simplified Chinese.
        system_font_fallback: false,
        ..eframe::NativeOptions::default()
    }
}

/// If the best back end gives the window no device, each is tried alone.
pub fn run(options: Options) -> anyhow::Result<()> {
    let mut launch = Some(Launch::new(options.clone())?);
    let mut outcome = run_on(allowed_backends(), &options, &mut launch);
    for backend in allowed_backends() {
        if matches!(outcome, Err(eframe::Error::Wgpu(_))) && launch.is_some() {
            outcome = run_on(backend, &options, &mut launch);
        }
    }
    outcome.map_err(|error| match error {
        eframe::Error::Wgpu(_) => anyhow!("{} ({error})", gpu::Error::NoAdapter),
        _ => anyhow!(
            "there is no display to open a window on\n`shadebook render` draws a step or a shader to a file without one"
        ),
    })
}

/// Takes `launch` once the window has its device.
fn run_on(backends: Backends, options: &Options, launch: &mut Option<Launch>) -> eframe::Result {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.backends = backends;
    let mut native = native_options();
    native.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(setup);

    let create = |creation: &eframe::CreationContext| {
        fit_to_screen(creation);
        let launch = launch.take().expect("there is one window");
        let (workspace, platform, last_ending) = launch.open(native::default_folder(), &creation.egui_ctx);
        if let Some(state) = &creation.wgpu_render_state {
            let (backend, opened) = (state.adapter.get_info().backend, Instant::now());
            let options = options.clone();
            guard_device(&state.device, &creation.egui_ctx, &platform.storage, move |is_saved| {
                Loss { backend, allowed: allowed_backends(), lasted: opened.elapsed(), last_ending }
                    .hand_over(is_saved, &options)
            });
        }
        Ok(Box::new(Window::new(creation, workspace, platform)) as Box<dyn eframe::App>)
    };
    eframe::run_native("shadebook", native, Box::new(create))
}

/// eframe clamps a window to its monitor, which leaves no room for the title bar or the system's task bar.
fn fit_to_screen(creation: &eframe::CreationContext) {
    /// In points. No library tells the work area, but this is more than any system's bars take.
    const BARS: Vec2 = vec2(80.0, 110.0);
    let Some(window) = creation.winit_window() else { return };
    let Some(monitor) = window.current_monitor().or_else(|| window.available_monitors().next()) else { return };
    let mut size = monitor.size().to_logical::<f32>(monitor.scale_factor());
    [size.width, size.height] = USUAL_SIZE.min(vec2(size.width, size.height) - BARS).into();
    _ = window.request_inner_size(size);
}
