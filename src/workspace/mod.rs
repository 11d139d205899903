//! All of the window's state, and the only code that changes it.
//!
//! [`Workspace::update`] takes [`Action`]s, from the student and from the platform alike, and gives [`Effect`]s for the
//! platform to carry out. It runs in two steps. First `update` applies each action to the state. Then
//! [`Workspace::advance`] has every part take in its workers' answers, drop what is no longer current, and ask for what
//! it now lacks. So no action needs to know which pictures, traces or verdicts it outdates.
//!
//! "Current" has one meaning, given in `revision`. Nothing here draws, waits, or touches a file.

mod action;
mod activity;
mod closing;
mod compilation;
mod course_key;
pub mod debugger;
mod dialog;
mod drafts;
pub mod editor;
mod effect;
pub mod export;
pub mod jobs;
pub mod lesson;
mod library;
mod migrate;
mod navigation;
mod notices;
mod playground;
mod progress;
mod revision;
mod route;
pub mod scene;
mod session;
mod settings;
mod update;
pub mod viewport;

use std::collections::BTreeSet;
use std::time::Duration;

pub use action::{Action, Sheet, Side, Tab};
pub use activity::Activity;
pub use closing::{CloseAction, Obstacle};
pub use dialog::{DialogAction, PathPrompt};
pub use drafts::DraftEntry;
pub use effect::Effect;
pub use notices::Notice;
pub use playground::{MeshChoice, Playground};
pub use progress::{Standing, StepProgress};
pub use revision::{FrameInputs, Revision, Versioned};
pub use route::{Route, Scratch, Template};
pub use settings::{Settings, SettingsAction};

use self::closing::Closing;
use self::debugger::Debugger;
use self::dialog::Dialog;
use self::editor::Editor;
use self::export::Exports;
use self::jobs::Query;
use self::lesson::{Figures, Grade};
use self::library::Library;
use self::navigation::Navigation;
use self::progress::Progress;
use self::revision::{Current, SceneRevisions};
use self::scene::{SceneState, Scope, UserTextures};
use self::session::Session;
use self::viewport::{Motion, Viewport};
use crate::compiler::{Program, Report};
use crate::course::{Course, SceneSpec};
use crate::files;
use crate::language::Language;
pub use crate::platform::FileRef;
use crate::platform::{Ending, Files};
use crate::store::Records;

/// What a workspace starts from.
pub struct Startup {
    pub course: Course,
    /// Where the course was read from, unless it is the built-in one.
    pub folder: Option<FileRef>,
    /// Where to start, playing. Without one the student is back where they left.
    pub route: Option<Route>,
    /// Replaces the language that the student last chose.
    pub language: Option<Language>,
    pub system_language: Language,
    pub records: Records,
    pub last_ending: Ending,
}

pub struct Workspace {
    pub activity: Activity,
    pub editor: Editor,
    pub scene: SceneState,
    pub viewport: Viewport,
    pub debugger: Debugger,
    pub figures: Figures,
    pub exports: Exports,
    pub library: Library,
    pub settings: Settings,
    pub tab: Tab,
    pub sheet: Option<Sheet>,
    /// What stands beside the panes while presenting. `None` otherwise.
    pub presenting: Option<Side>,
    /// Why drafts and progress cannot be saved just now.
    pub storage_failure: Option<files::Error>,
    /// The last OBJ file that was loaded, which stays in the playground's list of meshes.
    pub own_mesh: Option<FileRef>,
    session: Session,
    progress: Progress,
    navigation: Navigation,
    scene_revisions: SceneRevisions,
    /// For the course, and for the playground.
    textures: [UserTextures; 2],
    /// It outlives the exercise's page, so that a pass counts even if the student has moved on.
    grading: Query<Grade>,
    dialog: Option<Dialog>,
    closing: Option<Closing>,
    watched: BTreeSet<FileRef>,
    /// Whether the pointer or a key is held, so that another change is likely to follow at once.
    is_interacting: bool,
}

impl Workspace {
    /// `files` serves to find saved work that is still kept under another spelling of a path.
    pub fn new(startup: Startup, files: &dyn Files) -> Self {
        let Startup { course, folder, route, language, system_language, mut records, last_ending } = startup;
        let progress = Progress::new(course_key::find(&records, &course, folder.as_ref()));
        migrate::run(&mut records, &course, folder.as_ref(), &progress, files);
        let mut settings = Settings::load(&records);
        settings.language = language.or(settings.language);
        settings.save(&mut records);

        let textures = [progress.key("pictures"), "playground/pictures".into()];
        let scene = SceneState::new(SceneSpec::default());
        let mut workspace = Self {
            activity: Activity::Playground(Playground::new(Scratch::default()).into()),
            editor: Editor::default(),
            viewport: Viewport::default(),
            debugger: Debugger::default(),
            figures: Figures::default(),
            exports: Exports::default(),
            library: Library::new(course, folder),
            tab: Tab::default(),
            sheet: None,
            presenting: None,
            storage_failure: None,
            navigation: Navigation::default(),
            scene_revisions: SceneRevisions::new(&scene.scene),
            textures: textures.map(|key| UserTextures::load(key, &records)),
            session: Session::new(records, settings.language.unwrap_or(system_language)),
            own_mesh: None,
            grading: Query::new("grader"),
            dialog: None,
            closing: None,
            watched: BTreeSet::new(),
            is_interacting: false,
            settings,
            progress,
            scene,
        };
        workspace.library.remember(&workspace.progress, &mut workspace.session.records);
        workspace.start_at(route, last_ending);
        workspace
    }

    pub fn update(&mut self, actions: impl IntoIterator<Item = Action>) -> Vec<Effect> {
        actions.into_iter().for_each(|action| self.apply(action));
        self.advance();
        self.session.take_effects()
    }

    /// Follows the data from text to program, scene and pictures, so that one pass brings everything up to date.
    fn advance(&mut self) {
        if self.library.advance(&mut self.session) {
            self.library.remember(&self.progress, &mut self.session.records);
            self.reopen_step();
        }
        self.advance_navigation();
        self.advance_dialog();
        // A verdict changes the scene, and the scene's switches decide what is compiled.
        self.advance_grading();
        self.advance_editor();
        self.advance_activity();
        self.advance_scene();
        self.advance_pictures();
        self.advance_exports();
        self.advance_closing();
        self.watch_files();
        self.session.expire_notices();
    }

    fn advance_pictures(&mut self) {
        let current = self.current();
        let solution = self.activity.solution().cloned();
        let motion = self.motion();
        if self.viewport.poll(&mut self.session) {
            self.scene.clock.playing = false;
        }
        self.viewport.advance(current.as_ref(), solution, motion, &mut self.session);
        if self.is_compiled()
            && let Some(pixel) = self.viewport.take_worst_pixel()
        {
            self.debugger.pick(pixel, self.scene.scene.size);
            self.show_tab(Tab::Pixel);
        }
        self.debugger.advance(current.as_ref(), self.scene.clock.end(), &mut self.session);
        self.figures.advance(current.as_ref(), &mut self.session);
    }

    fn watch_files(&mut self) {
        let own: BTreeSet<_> = self.editor.files().collect();
        let wanted = || own.union(&self.library.files);
        if !self.watched.iter().eq(wanted()) {
            self.watched = wanted().cloned().collect();
            self.session.effects.push(Effect::Watch(self.watched.clone()));
        }
    }

    pub fn language(&self) -> Language {
        self.session.language
    }

    pub fn now(&self) -> Duration {
        self.session.now
    }

    /// Newest first.
    pub fn notices(&self) -> &[Notice] {
        &self.session.notices
    }

    /// How soon something changes with no further action, such as the next frame while time plays.
    pub fn wakes_after(&self) -> Option<Duration> {
        if self.scene.clock.playing && self.program().is_some() {
            return Some(Duration::ZERO);
        }
        self.session.wakes_after()
    }

    /// Whether every job that is still wanted has been answered.
    pub fn is_idle(&self) -> bool {
        self.session.jobs.is_idle()
    }

    pub fn motion(&self) -> Motion {
        match (self.is_interacting, self.scene.clock.playing) {
            (true, _) => Motion::Dragging,
            (false, true) => Motion::Playing,
            (false, false) => Motion::Still,
        }
    }

    /// The program in the panes: a quiz's choice, or else the last of the student's that compiled.
    pub fn program(&self) -> Option<&Versioned<Program>> {
        let compilation = self.activity.preview().map_or(&self.editor.compilation, |preview| &preview.compilation);
        compilation.program().filter(|_| self.navigation.has_arrived())
    }

    /// The student's last good program, once its scene is ready.
    pub fn own_program(&self) -> Option<&Versioned<Program>> {
        self.editor.compilation.program().filter(|_| self.navigation.has_arrived())
    }

    /// Why the picture is not that of the text: the compiler's errors, or a loop that does not end.
    pub fn failure(&self) -> Option<&Report> {
        let compilation = &self.editor.compilation;
        compilation.errors().or_else(|| self.viewport.endless_loop(compilation.program()?))
    }

    /// The student's own pictures for what is open.
    pub fn textures(&self) -> &UserTextures {
        &self.textures[self.scope() as usize]
    }

    /// What the next frame is to be drawn from.
    pub fn inputs(&self) -> Option<FrameInputs> {
        Some(self.current()?.inputs)
    }

    fn current(&self) -> Option<Current> {
        Some(self.scene_revisions.current(self.program()?.clone()))
    }

    /// Whether the compiler has answered for the text and the switches as they now are.
    fn is_compiled(&self) -> bool {
        let preview = self.activity.preview().map(|preview| &preview.compilation);
        preview.into_iter().chain([&self.editor.compilation]).all(|compilation| !compilation.is_pending())
    }

    fn scope(&self) -> Scope {
        match self.activity {
            Activity::Lesson(_) | Activity::Exercise(_) => Scope::Course,
            Activity::Playground(_) => Scope::Playground,
        }
    }

    fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.presenting = self.presenting.map(|_| Side::Tools);
    }
}
