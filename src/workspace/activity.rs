//! What is open: a lesson, an exercise or the playground.

use super::lesson::{ExercisePage, LessonPage, Preview};
use super::{Playground, Route, Versioned, Workspace};
use crate::compiler::Program;

pub enum Activity {
    Lesson(Box<LessonPage>),
    Exercise(Box<ExercisePage>),
    Playground(Box<Playground>),
}

impl Activity {
    pub fn route(&self) -> Route {
        match self {
            Self::Lesson(page) => Route::Step(page.step.clone()),
            Self::Exercise(page) => Route::Exercise(page.step.clone()),
            Self::Playground(playground) => Route::Playground(playground.scratch.clone()),
        }
    }

    /// The number of the open step. `None` in the playground.
    pub fn step(&self) -> Option<&str> {
        match self {
            Self::Lesson(page) => Some(&page.step),
            Self::Exercise(page) => Some(&page.step),
            Self::Playground(_) => None,
        }
    }

    /// The quiz's choice that the panes show in place of the step's shader.
    pub fn preview(&self) -> Option<&Preview> {
        let Self::Lesson(page) = self else { return None };
        page.preview.as_ref()
    }

    /// An exercise's solution, once it has compiled.
    pub fn solution(&self) -> Option<&Versioned<Program>> {
        let Self::Exercise(page) = self else { return None };
        page.solution.program()
    }
}

impl Workspace {
    pub(super) fn advance_activity(&mut self) {
        match &mut self.activity {
            Activity::Lesson(page) => page.advance(&self.scene.scene.switches(), &mut self.session),
            Activity::Exercise(page) => page.advance(&self.scene.scene.switches(), &mut self.session),
            Activity::Playground(_) => self.advance_playground(),
        }
    }
}
