//! Plays the platform's part for a workspace. Files and storage are real, and jobs wait until a test runs them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use glam::UVec2;
use shadebook::course::Course;
use shadebook::cpu;
use shadebook::language::Language;
use shadebook::platform::native::{DiskFiles, DiskStorage};
use shadebook::platform::{DialogOutcome, DialogRequest, FileRef, Files, Storage};
use shadebook::scene::{Picture, Value};
use shadebook::workspace::editor::EditAction;
use shadebook::workspace::jobs::{Host, Job, Reply, Request};
use shadebook::workspace::scene::SceneAction;
use shadebook::workspace::viewport::{RenderError, RenderRequest, Renderer, ViewAction};
use shadebook::workspace::{Action, DialogAction, DraftEntry, Effect, Route, Scratch as Shader, Startup, Workspace};

use crate::support::{Scratch, wait_until};

/// Odd, so that one pixel lies at the very centre.
pub const SIZE: UVec2 = UVec2::new(41, 31);

pub struct Driver {
    pub workspace: Workspace,
    /// Oldest first, each with its worker. A cancelled one stays, since a real worker may answer it all the same.
    pub jobs: Vec<(&'static str, Job)>,
    pub storage: DiskStorage,
    pub dialog: Option<DialogRequest>,
    pub watched: BTreeSet<FileRef>,
    pub copied: Vec<Arc<Picture>>,
    pub has_closed: bool,
    now: Duration,
}

/// Draws the GPU's frames on the CPU too.
struct CpuHost(DiskFiles, AtomicBool);

impl Host for CpuHost {
    fn files(&self) -> &dyn Files {
        &self.0
    }

    fn cancel(&self) -> &AtomicBool {
        &self.1
    }

    fn report_progress(&self, _: u32) {}

    fn render(&mut self, request: &RenderRequest) -> Result<(Picture, Duration), RenderError> {
        Ok((cpu::render(&request.inputs.program, &request.inputs.scene)?, Duration::ZERO))
    }
}

pub fn is_gpu_frame(request: &Request) -> bool {
    matches!(request, Request::RenderRequest(frame) if frame.renderer == Renderer::Gpu)
}

pub fn step(number: &str) -> Route {
    Route::Step(number.into())
}

pub fn file(path: &Path) -> Route {
    Route::Playground(Shader::File(FileRef::of(path)))
}

impl Driver {
    /// In the built-in course, where the student left it.
    pub fn open(scratch: &Scratch) -> Self {
        Self::start(scratch.path("data"), None)
    }

    pub fn at(scratch: &Scratch, route: Route) -> Self {
        let mut driver = Self::open(scratch);
        driver.go(route);
        driver
    }

    pub fn start(data: PathBuf, course: Option<&Path>) -> Self {
        let files = DiskFiles::default();
        let folder = course.map(|folder| files.resolve(&FileRef::of(folder)));
        let course = folder.as_ref().map_or_else(Course::built_in, |folder| files.read_course(folder).unwrap());
        let (storage, records) = DiskStorage::open(data, Arc::new(|| ()));
        let (route, language, system_language, last_ending) = (None, None, Language::English, storage.last_ending());
        let startup = Startup { course, folder, route, language, system_language, records, last_ending };
        let (jobs, dialog, watched, copied, has_closed, now) = Default::default();
        let workspace = Workspace::new(startup, &files);
        let mut driver = Self { workspace, jobs, storage, dialog, watched, copied, has_closed, now };
        driver.update([]);
        driver.settle();
        driver.pause();
        driver
    }

    /// Runs no job.
    pub fn update(&mut self, actions: impl IntoIterator<Item = Action>) {
        for effect in self.workspace.update(actions) {
            match effect {
                Effect::Start(worker, job) => self.jobs.push((worker, job)),
                Effect::Save(changes) => self.storage.save(changes),
                Effect::Flush => self.storage.flush(),
                Effect::Watch(files) => self.watched = files,
                Effect::Dialog(request) => self.dialog = Some(request),
                Effect::CopyPicture(picture) => self.copied.push(picture),
                Effect::Close { .. } => self.has_closed = true,
                Effect::Cancel(_) | Effect::CopyText(_) | Effect::Fullscreen(_) => {}
            }
        }
        if self.workspace.viewport.size.is_none() {
            self.send(ViewAction::Resize(Some(SIZE)));
        }
    }

    pub fn send(&mut self, action: impl Into<Action>) {
        self.update([action.into()]);
    }

    /// Acts, and lets every worker answer.
    pub fn act(&mut self, action: impl Into<Action>) {
        self.send(action);
        self.settle();
    }

    pub fn go(&mut self, route: Route) {
        self.act(Action::Go(route));
        self.pause();
    }

    pub fn pause(&mut self) {
        self.act(SceneAction::Scrub(self.workspace.scene.scene.time));
    }

    pub fn wait(&mut self, seconds: f32) {
        self.now += Duration::from_secs_f32(seconds);
        self.send(Action::Tick { now: self.now, is_interacting: false });
    }

    /// Runs one job, and holds its answer back.
    pub fn run(&mut self, index: usize) -> Reply {
        let (_, Job { id, request }) = self.jobs.remove(index);
        Reply::Done(id, request.run(&mut CpuHost(DiskFiles::default(), false.into())))
    }

    /// Answers every job that `is_chosen`, and those that then follow.
    pub fn answer(&mut self, is_chosen: impl Fn(&Request) -> bool) {
        while let Some(index) = self.jobs.iter().position(|(_, job)| is_chosen(&job.request)) {
            let reply = self.run(index);
            self.send(Action::Reply(reply));
        }
    }

    pub fn settle(&mut self) {
        self.answer(|_| true);
    }

    /// Passes on what the storage says, until something holds.
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        wait_until(what, || {
            self.update(self.storage.poll().into_iter().map(Action::Storage));
            holds(self)
        });
    }

    /// Answers the open dialog, and runs no job.
    pub fn choose(&mut self, path: &Path) {
        self.dialog.take().expect("a dialog is open");
        self.send(DialogAction::Answered(DialogOutcome::Chosen(FileRef::of(path))));
    }

    /// Runs no job.
    pub fn type_text(&mut self, text: &str) {
        self.send(EditAction::Type { key: self.workspace.editor.document.key().into(), text: text.into() });
    }

    pub fn write(&mut self, text: &str) {
        self.type_text(text);
        self.settle();
    }

    pub fn text(&self) -> &str {
        self.workspace.editor.document.text()
    }

    pub fn set(&mut self, name: &str, number: f32) {
        self.act(SceneAction::Set(name.into(), number.into()));
    }

    pub fn number(&self, name: &str) -> Option<f32> {
        self.workspace.scene.scene.value(name).and_then(Value::as_number)
    }

    pub fn has_notice(&self, part: &str) -> bool {
        self.workspace.notices().iter().any(|notice| notice.text.contains(part))
    }

    /// The text of each of the student's shaders, got by opening it from the list.
    pub fn all_drafts(&mut self) -> Vec<String> {
        let drafts = self.workspace.drafts();
        let open = |draft: DraftEntry| {
            self.go(draft.route);
            self.text().to_owned()
        };
        drafts.into_iter().map(open).collect()
    }
}
