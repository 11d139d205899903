//! A question about a frame, which is asked again whenever the frame changes.

use crate::cpu::Stop;
use crate::workspace::FrameInputs;
use crate::workspace::jobs::{Listed, Query};
use crate::workspace::revision::Current;
use crate::workspace::session::Session;

pub trait AboutFrame: Listed + PartialEq {
    fn inputs(&self) -> &FrameInputs;

    /// Whether this question's answer may stay on show until `newer` has one.
    fn can_stand_in_for(&self, _newer: &Self) -> bool {
        true
    }
}

pub struct FrameQuery<Question, Answer> {
    query: Query<Question>,
    answered: Option<(Question, Answer)>,
}

impl<Question: AboutFrame<Output = Result<Answer, Stop>>, Answer> FrameQuery<Question, Answer> {
    pub(super) fn new(worker: &'static str) -> Self {
        Self { query: Query::new(worker), answered: None }
    }

    /// The newest answer that is current, with the question that it answers.
    pub fn answered(&self) -> Option<(&Question, &Answer)> {
        self.answered.as_ref().map(|(question, answer)| (question, answer))
    }

    /// A running question is left to finish for as long as its answer would be current, so that answers keep coming
    /// while time plays.
    pub(super) fn follow(&mut self, question: Option<Question>, current: Option<&Current>, session: &mut Session) {
        let Some((question, current)) = question.zip(current) else {
            self.answered = None;
            return self.query.cancel(session);
        };
        if let Some((asked, outcome)) = self.query.poll(session) {
            // An endless loop leaves no answer. The panes have met it too, and the editor reports it.
            self.answered = outcome.ok().map(|answer| (asked, answer));
        }
        let is_useful = |asked: &Question| current.accepts(asked.inputs()) && asked.can_stand_in_for(&question);
        match &mut self.answered {
            // A question may be the same though its scene is newer, as one over all time is while time plays.
            Some((asked, _)) if *asked == question => *asked = question.clone(),
            Some((asked, _)) if !is_useful(asked) => self.answered = None,
            _ => {}
        }
        self.query.follow_while(question.clone(), is_useful, session);
    }
}
