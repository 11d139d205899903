//! A question for the CPU renderer that is asked again whenever its subject changes.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use egui::Context;

use crate::app::job::{Job, Panic};
use crate::compiler::Program;
use crate::cpu::Stop;
use crate::scene::Scene;

/// What decides a frame.
#[derive(Clone)]
pub struct Shot {
    pub program: Arc<Program>,
    pub scene: Scene,
}

impl PartialEq for Shot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.program, &other.program) && self.scene == other.scene
    }
}

pub struct Query<Question, Answer> {
    job: Job<Question, Result<Answer, Stop>>,
    answered: Option<(Question, Answer)>,
}

impl<Question: Clone + PartialEq + Send + Sync + 'static, Answer: Send + 'static> Query<Question, Answer> {
    pub fn new(
        ctx: &Context,
        name: &str,
        work: impl Fn(&Question, &AtomicBool) -> Result<Answer, Stop> + Send + 'static,
    ) -> Self {
        Self { job: Job::new(ctx, name, work), answered: None }
    }

    /// Lets a running question finish, so that answers keep coming while time plays.
    pub fn follow(&mut self, question: Option<Question>) -> Result<(), Panic> {
        self.ask(question, Job::follow_with)
    }

    /// Abandons a running question, for those that take long.
    pub fn restart(&mut self, question: Option<Question>) -> Result<(), Panic> {
        self.ask(question, Job::start)
    }

    fn ask(
        &mut self,
        question: Option<Question>,
        send: fn(&mut Job<Question, Result<Answer, Stop>>, Question),
    ) -> Result<(), Panic> {
        let Some(question) = question else {
            self.job.cancel();
            self.answered = None;
            return Ok(());
        };
        let answer = self.job.poll();
        if self.job.latest().as_deref() != Some(&question) {
            send(&mut self.job, question);
        }
        if let Some(answer) = answer {
            // An endless loop leaves no answer. The panes have met it too, and the editor reports it.
            self.answered = answer.output?.ok().map(|output| (answer.request, output));
        }
        Ok(())
    }

    /// The newest answer, with the question that it answers, which may be a frame or two old.
    pub fn answered(&self) -> Option<(&Question, &Answer)> {
        self.answered.as_ref().map(|(question, answer)| (question, answer))
    }
}
