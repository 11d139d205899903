//! The two ways of giving tasks to a worker.

use std::collections::VecDeque;
use std::time::Duration;

use super::JobId;
use super::task::Listed;
use crate::workspace::session::Session;

/// Tasks of which only the newest matters. At most one is with the worker, so no backlog can build up.
pub struct Query<T> {
    worker: &'static str,
    /// The last task handed out, answered or not.
    asked: Option<T>,
    /// Its job, and when that began.
    running: Option<(JobId, Duration)>,
}

impl<T: Listed> Query<T> {
    pub fn new(worker: &'static str) -> Self {
        Self { worker, asked: None, running: None }
    }

    pub fn asked(&self) -> Option<&T> {
        self.asked.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn busy_since(&self) -> Option<Duration> {
        self.running.map(|(_, since)| since)
    }

    pub fn progress(&self, session: &Session) -> u32 {
        self.running.map_or(0, |(id, _)| session.jobs.progress(id))
    }

    /// Abandons the running task for this one.
    pub fn start(&mut self, task: T, session: &mut Session) {
        session.cancel(self.worker);
        self.running = Some((session.start(self.worker, task.clone().request()), session.now));
        self.asked = Some(task);
    }

    pub fn cancel(&mut self, session: &mut Session) {
        if self.running.take().is_some() {
            session.cancel(self.worker);
        }
        self.asked = None;
    }

    /// The running task with its output, once it has one.
    pub fn poll(&mut self, session: &mut Session) -> Option<(T, T::Output)> {
        let answer = session.jobs.take(self.running?.0)?;
        self.running = None;
        Some((self.asked.clone()?, T::output(answer?)))
    }
}

impl<T: Listed + PartialEq> Query<T> {
    /// Starts `task` unless it was the last one, or the running one is `worth_finishing`. A stream of tasks, such as
    /// frames, would never be answered if each abandoned the one before. Call it at every update.
    pub fn follow_while(&mut self, task: T, worth_finishing: impl Fn(&T) -> bool, session: &mut Session) {
        let waits = |asked: &T| *asked == task || (self.is_busy() && worth_finishing(asked));
        if !self.asked.as_ref().is_some_and(waits) {
            self.start(task, session);
        }
    }

    /// The same for tasks that are usually quick: a running one gets a second to finish.
    pub fn follow(&mut self, task: T, session: &mut Session) {
        const PATIENCE: Duration = Duration::from_secs(1);
        let deadline = self.busy_since().map(|since| since + PATIENCE).filter(|&deadline| session.now < deadline);
        deadline.into_iter().for_each(|deadline| session.wake_at(deadline));
        self.follow_while(task, |_| deadline.is_some(), session);
    }
}

/// Tasks that must all be run, in order, such as writing files.
pub struct Queue<T> {
    worker: &'static str,
    pending: VecDeque<(JobId, T)>,
}

impl<T: Listed> Queue<T> {
    pub fn new(worker: &'static str) -> Self {
        Self { worker, pending: VecDeque::new() }
    }

    pub fn push(&mut self, task: T, session: &mut Session) {
        self.pending.push_back((session.start(self.worker, task.clone().request()), task));
    }

    pub fn pending(&self) -> impl Iterator<Item = &T> {
        self.pending.iter().map(|(_, task)| task)
    }

    pub fn is_busy(&self) -> bool {
        !self.pending.is_empty()
    }

    /// The oldest task with its output, once it has one.
    pub fn poll(&mut self, session: &mut Session) -> Option<(T, T::Output)> {
        loop {
            let answer = session.jobs.take(self.pending.front()?.0)?;
            let (_, task) = self.pending.pop_front()?;
            if let Some(answer) = answer {
                return Some((task, T::output(answer)));
            }
        }
    }
}
