//! A step's two pages, the lesson with its quiz and the exercise, and the figures in their text.

mod exercise;
mod figures;
mod quiz;

pub(super) use exercise::Grade;
pub use exercise::{ExercisePage, lines_to_write};
pub(super) use figures::{DrawFormulas, DrawPlots};
pub use figures::{Figures, Formula, FormulaPrint};
pub use quiz::{LessonPage, Preview};

use super::{Activity, Workspace};
use crate::course::{Exercise, Plot, Step};

#[derive(Clone)]
pub enum LessonAction {
    /// Both are counted from 0.
    Choose {
        question: usize,
        choice: usize,
    },
    /// Goes back from a quiz's choice to the lesson's shader.
    EndPreview,
    Check,
    Hint,
    ShowSolution,
    /// Goes to the frame that failed grading, and to its worst pixel.
    InspectFailure,
    /// The text has a plot, which is to follow the scene from now on.
    ShowPlot(Box<Plot>),
    /// The text has a formula that has not been drawn at this size.
    ShowFormula(FormulaPrint),
}

impl Workspace {
    /// The open step. `None` in the playground.
    pub fn step(&self) -> Option<&Step> {
        let number = self.activity.step()?;
        self.library.course.steps().find(|step| step.number == number)
    }

    /// The open exercise.
    pub fn exercise(&self) -> Option<&Exercise> {
        self.step()?.exercise.as_ref().filter(|_| matches!(self.activity, Activity::Exercise(_)))
    }

    pub(super) fn apply_lesson(&mut self, action: LessonAction) {
        match action {
            LessonAction::Choose { question, choice } => self.choose(question, choice),
            LessonAction::EndPreview => self.end_preview(),
            LessonAction::Check => self.check(),
            LessonAction::Hint => {
                if let Activity::Exercise(page) = &self.activity {
                    self.progress.update(&page.step, &mut self.session.records, |progress| progress.hints += 1);
                }
            }
            LessonAction::ShowSolution => {
                if let Activity::Exercise(page) = &mut self.activity {
                    page.shows_solution = true;
                }
            }
            LessonAction::InspectFailure => {
                if self.go_to_failure() {
                    self.viewport.seek_worst_pixel();
                }
            }
            LessonAction::ShowPlot(plot) => self.figures.add_plot(*plot),
            LessonAction::ShowFormula(print) => self.figures.add_formula(print),
        }
    }
}
