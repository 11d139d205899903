//! An exercise's page: its target, and the verdict on an answer.

use std::ops::Range;
use std::sync::Arc;

use crate::compiler::{Report, Source, Switches};
use crate::course::{Course, Exercise, Verdict};
use crate::workspace::compilation::Compilation;
use crate::workspace::jobs::{Host, Task};
use crate::workspace::session::Session;
use crate::workspace::viewport::Against;
use crate::workspace::{Activity, Revision, Versioned, Workspace};

pub struct ExercisePage {
    /// The step's number.
    pub step: String,
    pub shows_solution: bool,
    pub solution: Compilation,
    solution_source: Versioned<Source>,
    /// With the revision of the text that it was passed on.
    verdict: Option<(Revision, Verdict)>,
}

#[derive(Clone)]
pub struct Grade {
    course: Arc<Course>,
    step: String,
    answer: Versioned<Source>,
}

impl Task for Grade {
    /// It is an error if the course's own solution is broken.
    type Output = Result<Verdict, Report>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        let exercise = self.course.find(&self.step).and_then(|step| step.exercise.as_ref());
        exercise.expect("only an open exercise is checked").grade(&self.answer, host.files())
    }
}

impl ExercisePage {
    pub(in crate::workspace) fn new(step: &str, exercise: &Exercise) -> Self {
        Self {
            step: step.to_owned(),
            shows_solution: false,
            solution: Compilation::new("solution"),
            solution_source: Versioned::new(exercise.solution.clone()),
            verdict: None,
        }
    }

    /// Whether any answer has had a verdict on this visit, though the code may have changed since.
    pub fn was_checked(&self) -> bool {
        self.verdict.is_some()
    }

    pub(in crate::workspace) fn advance(&mut self, switches: &Switches, session: &mut Session) {
        if let Some(errors) = self.solution.follow(&self.solution_source, None, switches, session) {
            session.course_problem(errors);
        }
    }
}

impl Workspace {
    /// The verdict on the code as it now is.
    pub fn verdict(&self) -> Option<&Verdict> {
        let Activity::Exercise(page) = &self.activity else { return None };
        let (revision, verdict) = page.verdict.as_ref()?;
        (*revision == self.editor.document.source.revision).then_some(verdict)
    }

    /// Whether the code as it now is waits for its verdict.
    pub fn is_grading(&self) -> bool {
        self.grading.is_busy() && self.grading.asked().is_some_and(|asked| asked.answer == self.editor.document.source)
    }

    pub(super) fn check(&mut self) {
        if let Activity::Exercise(page) = &self.activity {
            let (course, answer) = (self.library.course.clone(), self.editor.document.source.clone());
            self.grading.start(Grade { course, step: page.step.clone(), answer }, &mut self.session);
        }
    }

    /// A pass counts whatever has happened since. A failure takes the panes to the frame that failed.
    pub(in crate::workspace) fn advance_grading(&mut self) {
        // A scene that is on its way would replace the one that failed.
        if !self.navigation.has_arrived() {
            return;
        }
        match self.grading.poll(&mut self.session) {
            Some((Grade { step, answer, .. }, Ok(verdict))) => {
                let has_passed = matches!(verdict, Verdict::Passed);
                self.progress.update(&step, &mut self.session.records, |progress| progress.passed |= has_passed);
                if let Activity::Exercise(page) = &mut self.activity
                    && page.step == step
                {
                    page.verdict = Some((answer.revision, verdict));
                    self.go_to_failure();
                }
            }
            Some((_, Err(report))) => self.session.course_problem(&report),
            None => {}
        }
    }

    /// Says whether there is a failed frame to go to.
    pub(super) fn go_to_failure(&mut self) -> bool {
        let Some(Verdict::Differs(failure)) = self.verdict() else { return false };
        let scene = failure.scene.clone();
        self.scene.restore(scene);
        self.scene.clock.playing = false;
        self.viewport.against = Against::Target;
        true
    }
}

/// The solution's lines from the first code that the starter lacks to the last, counted from 0.
pub fn lines_to_write(exercise: &Exercise) -> Range<usize> {
    let given: Vec<_> = exercise.starter.text.lines().collect();
    let lines: Vec<_> = exercise.solution.text.lines().collect();
    let is_code = |line: &str| !line.is_empty() && !line.starts_with("//") && !line.starts_with("Shader");
    let is_new = |line: &&str| is_code(line.trim()) && !given.contains(line);
    lines.iter().position(is_new).unwrap_or(0)..lines.iter().rposition(is_new).map_or(lines.len(), |last| last + 1)
}
