//! Going from route to route.
//!
//! The text and the code change at once. The scene follows when a worker has decoded its pictures, and until then
//! nothing is drawn. A file is read first, and the student stays where they are if it cannot be.

use super::editor::{Home, ReadShader, ShaderFile};
use super::jobs::Query;
use super::lesson::{ExercisePage, LessonPage};
use super::scene::{BuildScene, SceneState};
use super::viewport::Against;
use super::{Activity, MeshChoice, Playground, Revision, Route, Scratch, Tab, Workspace};
use crate::compiler::Source;
use crate::course::SceneSpec;
use crate::platform::{Ending, FileRef};
use crate::tr;

pub struct Navigation {
    visit: Revision,
    /// Present until the scene of what is open has been built.
    arrival: Option<Arrival>,
    building: Query<BuildScene>,
    reading: Query<ReadShader>,
    /// A mesh that has been chosen or dropped, until the playground's shader is there to be drawn on it.
    pub wanted_mesh: Option<MeshChoice>,
}

/// How time stands when a scene opens.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    AsSpecified,
    Playing,
    /// As in the scene before, for a teacher who is editing the step.
    AsBefore,
}

impl Default for Navigation {
    fn default() -> Self {
        Self {
            visit: Revision::next(),
            arrival: None,
            building: Query::new("scene"),
            reading: Query::new("open"),
            wanted_mesh: None,
        }
    }
}

impl Navigation {
    pub fn has_arrived(&self) -> bool {
        self.arrival.is_none()
    }

    /// Whether a file is being read, to be opened next.
    pub fn is_reading(&self) -> bool {
        self.reading.is_busy()
    }
}

impl Workspace {
    /// Changes each time that the student goes somewhere, so that panels can scroll to their start.
    pub fn visit_revision(&self) -> Revision {
        self.navigation.visit
    }

    /// After a crash the draft is shown but not run, since it may be what caused the crash.
    pub(super) fn start_at(&mut self, route: Option<Route>, last_ending: Ending) {
        let arrival = if route.is_some() { Arrival::Playing } else { Arrival::AsSpecified };
        let last = self.progress.bookmarks(&self.session.records).route;
        self.resume(route.or(last).unwrap_or(Route::Step(String::new())), arrival);
        let is_the_students = self.activity.step().is_none() || self.editor.document.is_edited();
        self.editor.is_held = last_ending == Ending::Interrupted && is_the_students;
    }

    pub(super) fn visit(&mut self, route: Route) {
        self.sheet = None;
        if route != self.activity.route() {
            self.editor.is_held = false;
            self.go(route, Arrival::AsSpecified);
        }
    }

    pub(super) fn turn_page(&mut self, by: isize) {
        if let Some(step) = self.activity.step().and_then(|number| self.library.beyond(number, by)) {
            self.visit(Route::Step(step.number.clone()));
        }
    }

    pub(super) fn swap_playground(&mut self) {
        let bookmarks = self.progress.bookmarks(&self.session.records);
        let route = match self.activity {
            Activity::Lesson(_) | Activity::Exercise(_) => Route::Playground(bookmarks.scratch),
            Activity::Playground(_) => Route::Step(bookmarks.step),
        };
        self.editor.is_held = false;
        self.resume(route, Arrival::AsSpecified);
    }

    /// For a course that has just been read again.
    pub(super) fn reopen_step(&mut self) {
        if self.activity.step().is_some() {
            self.go(self.activity.route(), Arrival::AsBefore);
        }
    }

    /// Goes to a route that was saved, whose file may have gone since.
    fn resume(&mut self, route: Route, arrival: Arrival) {
        if matches!(route, Route::Playground(Scratch::File(_))) {
            // Somewhere to be while the file is read, and if it cannot be.
            self.go(Route::Playground(Scratch::default()), arrival);
        }
        self.go(route, arrival);
    }

    fn go(&mut self, route: Route, arrival: Arrival) {
        self.navigation.reading.cancel(&mut self.session);
        match route {
            Route::Step(number) => self.open_step(&number, false, arrival),
            Route::Exercise(number) => self.open_step(&number, true, arrival),
            Route::Playground(Scratch::File(file)) => {
                self.navigation.reading.start(ReadShader(file), &mut self.session)
            }
            Route::Playground(Scratch::Template(template)) => {
                self.open_scratch(Scratch::Template(template), template.source(), Home::BuiltIn);
            }
            Route::Playground(Scratch::Draft(key)) => self.open_draft(key),
        }
    }

    /// A step that the course no longer has leads to its first.
    fn open_step(&mut self, number: &str, to_exercise: bool, arrival: Arrival) {
        let course = self.library.course.clone();
        let step = course.find(number).unwrap_or(&course.lessons[0].steps[0]);
        let (activity, source, spec) = match step.exercise.as_ref().filter(|_| to_exercise) {
            Some(exercise) => {
                let page = ExercisePage::new(&step.number, exercise);
                (Activity::Exercise(page.into()), &exercise.starter, &exercise.spec)
            }
            None => (Activity::Lesson(LessonPage::new(&step.number).into()), &step.shader, &step.spec),
        };
        self.progress.update(&step.number, &mut self.session.records, |progress| progress.visited = true);
        let key = self.progress.draft_key(&activity.route());
        self.editor.open(&key, source.clone(), Home::BuiltIn, &mut self.session);
        self.enter(activity, spec.clone(), arrival);
    }

    /// A draft that has been deleted leads to the first template.
    fn open_draft(&mut self, key: String) {
        let Some(draft) = self.session.records.draft(&key) else {
            return self.go(Route::Playground(Scratch::default()), Arrival::AsSpecified);
        };
        let name = match Scratch::of_key(&key) {
            Scratch::File(file) => file.to_string(),
            _ => "Pasted.shader".to_owned(),
        };
        self.open_scratch(Scratch::Draft(key), Source::new(name, draft.original), Home::Nowhere);
    }

    fn open_file(&mut self, file: &FileRef, read: Result<ShaderFile, crate::files::Error>) {
        let key = Scratch::File(file.clone()).key();
        match read {
            Ok(read) => self.open_scratch(Scratch::File(read.file.clone()), read.source.clone(), read.home()),
            Err(error) if self.session.records.draft(&key).is_some() => {
                let cause = error.message(self.language());
                self.session.problem(tr!(self.language(), window.edits_outlived_file, cause));
                self.open_draft(key);
            }
            Err(error) => self.session.problem(error.message(self.language())),
        }
    }

    fn open_scratch(&mut self, scratch: Scratch, original: Source, home: Home) {
        self.editor.open(&scratch.key(), original, home, &mut self.session);
        let playground = Playground::new(scratch);
        self.enter(Activity::Playground(playground.into()), SceneSpec::playground(), Arrival::AsSpecified);
    }

    fn enter(&mut self, activity: Activity, spec: SceneSpec, arrival: Arrival) {
        self.progress.bookmark(&activity.route(), &mut self.session.records);
        let against = if matches!(activity, Activity::Exercise(_)) { Against::Target } else { Against::Reference };
        self.activity = activity;
        self.viewport.restart(against, &mut self.session);
        self.debugger.stop();
        self.figures.clear(&mut self.session);
        self.exports.wanted = None;
        self.tab = Tab::Code;
        if arrival != Arrival::AsBefore {
            self.navigation.visit = Revision::next();
        }
        self.navigation.arrival = Some(arrival);
        self.navigation.building.start(BuildScene(spec), &mut self.session);
    }

    pub(super) fn advance_navigation(&mut self) {
        if let Some((ReadShader(file), read)) = self.navigation.reading.poll(&mut self.session) {
            self.open_file(&file, read);
        }
        if let Some((_, scene)) = self.navigation.building.poll(&mut self.session) {
            self.arrive(scene);
        }
    }

    fn arrive(&mut self, mut state: SceneState) {
        state.scene.size = self.scene.scene.size;
        self.textures().apply_to(&mut state);
        self.adjustments().apply_to(&mut state);
        match self.navigation.arrival.take() {
            Some(Arrival::Playing) => state.clock.playing = true,
            Some(Arrival::AsBefore) => {
                state.scene.time = self.scene.scene.time;
                state.clock.playing = self.scene.clock.playing;
            }
            Some(Arrival::AsSpecified) | None => {}
        }
        self.scene = state;
        // The new scene may want another shape, so nothing is drawn until the panes have been measured for it.
        self.viewport.size = None;
    }
}
