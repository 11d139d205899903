//! A lesson's page, whose quiz draws each choice in the panes.

use std::collections::BTreeMap;

use crate::compiler::{Source, Switches};
use crate::course::QuadShape;
use crate::scene::Scene;
use crate::workspace::compilation::Compilation;
use crate::workspace::session::Session;
use crate::workspace::{Activity, Versioned, Workspace};

pub struct LessonPage {
    /// The step's number.
    pub step: String,
    /// For each question answered on this visit, the last choice.
    pub chosen: BTreeMap<usize, usize>,
    pub preview: Option<Preview>,
}

/// A choice that is drawn in place of the step's shader.
pub struct Preview {
    /// Counted from 0.
    pub choice: usize,
    pub compilation: Compilation,
    /// The quad's shape, which the question was written for, whatever picture the student has loaded.
    pub shape: QuadShape,
    source: Versioned<Source>,
    /// To go back to.
    before: Scene,
}

impl LessonPage {
    pub(in crate::workspace) fn new(step: &str) -> Self {
        Self { step: step.to_owned(), chosen: BTreeMap::new(), preview: None }
    }

    pub(in crate::workspace) fn advance(&mut self, switches: &Switches, session: &mut Session) {
        if let Some(Preview { compilation, source, .. }) = &mut self.preview
            && let Some(errors) = compilation.follow(source, None, switches, session)
        {
            session.course_problem(errors);
        }
    }
}

impl Workspace {
    pub(super) fn choose(&mut self, question: usize, index: usize) {
        self.end_preview();
        let course = self.library.course.clone();
        let Activity::Lesson(page) = &mut self.activity else { return };
        let Some(choice) = course.find(&page.step).and_then(|step| step.quiz.get(question)?.choices.get(index)) else {
            return;
        };
        page.chosen.insert(question, index);
        self.progress.update(&page.step, &mut self.session.records, |progress| {
            progress.solved.extend(choice.correct.then_some(question));
        });
        if !self.navigation.has_arrived() {
            return;
        }
        let state = &mut self.scene;
        let (shape, before) = (state.spec.quiz_shape(), state.scene.clone());
        shape.fit(&mut state.scene);
        state.try_out(&choice.patch);
        let source = Versioned::new(choice.shader.clone());
        page.preview = Some(Preview { choice: index, compilation: Compilation::new("choice"), shape, source, before });
    }

    pub(in crate::workspace) fn end_preview(&mut self) {
        if let Activity::Lesson(page) = &mut self.activity
            && let Some(Preview { before, .. }) = page.preview.take()
        {
            self.scene.restore(before);
            // A picture may have been loaded meanwhile.
            self.textures[self.scope() as usize].apply_to(&mut self.scene);
        }
    }
}
