//! Going from place to place.

use egui::Context;

use super::Window;
use crate::app::workspace::Arrival;
use crate::compiler::Source;
use crate::course::{Block, Staging};
use crate::ui::panels::lesson::{Page, lines_to_write};
use crate::ui::panels::tools::Tab;
use crate::workspace::route::{Route, Scratch};

pub const PASTED_KEY: &str = "playground/pasted";

impl Window {
    /// After a crash the draft is shown but not run, since it may be what caused the crash.
    pub(super) fn start_at(&mut self, ctx: &Context, place: Route, arrival: Arrival) {
        self.resume(ctx, place, arrival);
        let is_the_students = self.page.is_none() || self.store.draft(&self.draft_key()).is_some();
        if self.store.interrupted() && is_the_students {
            self.workspace.editor.hold();
        }
    }

    /// Goes to a place that was saved, whose file may have gone since.
    pub(super) fn resume(&mut self, ctx: &Context, place: Route, arrival: Arrival) {
        if matches!(place, Route::Playground(Scratch::File(_))) {
            // Somewhere to be while the file is read, and if it cannot be.
            self.go(ctx, Route::Playground(Scratch::default()), arrival);
        }
        self.go(ctx, place, arrival);
    }

    fn draft_key(&self) -> String {
        match &self.place {
            Route::Step(number) => self.progress.key(number),
            Route::Exercise(number) => self.progress.key(&format!("{number}/exercise")),
            Route::Playground(Scratch::Template(template)) => format!("playground/{template:?}").to_lowercase(),
            Route::Playground(_) => PASTED_KEY.to_owned(),
        }
    }

    /// A step that the course no longer has leads to its first.
    pub(super) fn go(&mut self, ctx: &Context, place: Route, arrival: Arrival) {
        match place {
            Route::Step(number) => self.open_step(ctx, &number, false, arrival),
            Route::Exercise(number) => self.open_step(ctx, &number, true, arrival),
            Route::Playground(Scratch::File(path)) => self.workspace.editor.open_file(path, self.includes.clone()),
            Route::Playground(scratch) => {
                let source = match scratch {
                    Scratch::Template(template) => template.source(),
                    _ => Source::new("Pasted.shader", ""),
                };
                self.enter_playground(ctx, scratch);
                self.workspace.editor.open(&self.draft_key(), source, self.includes.clone());
            }
        }
    }

    pub(super) fn enter_playground(&mut self, ctx: &Context, scratch: Scratch) {
        self.arrive(Route::Playground(scratch));
        self.page = None;
        self.playground.begin();
        self.workspace.open(ctx, Staging::playground(), None, Arrival::AsStaged);
    }

    fn open_step(&mut self, ctx: &Context, number: &str, to_exercise: bool, arrival: Arrival) {
        let course = self.library.course.clone();
        let step = course.find(number).unwrap_or(&course.lessons[0].steps[0]);
        let exercise = step.exercise.as_ref().filter(|_| to_exercise);
        let (place, source, staging) = match exercise {
            Some(exercise) => (Route::Exercise(step.number.clone()), &exercise.starter, &exercise.staging),
            None => (Route::Step(step.number.clone()), &step.shader, &step.staging),
        };
        self.arrive(place);
        self.page = Some(Page::new(ctx, &course, step, exercise.is_some()));
        self.workspace.editor.open(&self.draft_key(), source.clone(), self.includes.clone());
        self.workspace.open(ctx, staging.clone(), exercise.map(|exercise| exercise.solution.clone()), arrival);

        // The code opens where it is to be written, or at the lines that the text is about.
        let excerpt = step.text.get(self.language()).iter().find_map(|block| match block {
            Block::Excerpt(excerpt) => Some(*excerpt.lines(self.workspace.editor.text())?.start()),
            _ => None,
        });
        let line = exercise.map(|exercise| lines_to_write(exercise).start.saturating_sub(1)).or(excerpt);
        if let Some(line) = line.filter(|_| arrival != Arrival::Unmoved) {
            self.workspace.editor.reveal(line);
        }
    }

    fn arrive(&mut self, place: Route) {
        self.progress.bookmark(&place);
        self.place = place;
        self.tab = Tab::Code;
    }
}
