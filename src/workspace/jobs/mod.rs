//! Work that the window must not wait for.
//!
//! A `task` is plain data that any kind of worker can run. A part of the workspace hands tasks out through a [`Query`],
//! where a newer one replaces an older, or through a [`Queue`], where none is dropped. Answers may come late, in any
//! order, or never.

mod query;
mod task;

use std::collections::BTreeMap;

pub(super) use query::{Query, Queue};
pub use task::{Answer, Host, Listed, Request, Task};

use super::Effect;
use super::session::Session;
use crate::tr;

/// The workers whose jobs write the student's files, and so must finish before the program ends.
pub const WRITERS: [&str; 3] = [SHADER_WRITER, EXPORT_WRITER, ANIMATION_WRITER];
pub(super) const SHADER_WRITER: &str = "save";
pub(super) const EXPORT_WRITER: &str = "export";
pub(super) const ANIMATION_WRITER: &str = "animation";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(u64);

pub struct Job {
    pub id: JobId,
    pub request: Request,
}

pub enum Reply {
    Done(JobId, Answer),
    /// So many of the job's parts are done.
    Progress(JobId, u32),
    /// A bug of ours, with its message. It costs one job, and not the student's work.
    Panicked(JobId, String),
}

/// The jobs that are still wanted. A reply to any other is thrown away.
#[derive(Default)]
pub(super) struct Jobs {
    last_id: JobId,
    wanted: BTreeMap<JobId, (&'static str, Status)>,
}

enum Status {
    Running {
        progress: u32,
    },
    /// `None` after a panic.
    Finished(Option<Answer>),
}

impl Jobs {
    pub fn is_idle(&self) -> bool {
        self.wanted.values().all(|(_, status)| matches!(status, Status::Finished(_)))
    }

    fn progress(&self, id: JobId) -> u32 {
        match self.wanted.get(&id) {
            Some(&(_, Status::Running { progress })) => progress,
            _ => 0,
        }
    }

    /// `None` while the job runs, and `Some(None)` if it has ended with no answer.
    fn take(&mut self, id: JobId) -> Option<Option<Answer>> {
        if let Some((_, Status::Running { .. })) = self.wanted.get(&id) {
            return None;
        }
        match self.wanted.remove(&id) {
            Some((_, Status::Finished(answer))) => Some(answer),
            _ => Some(None),
        }
    }
}

impl Session {
    fn start(&mut self, worker: &'static str, request: Request) -> JobId {
        let id = JobId(self.jobs.last_id.0 + 1);
        self.jobs.last_id = id;
        self.jobs.wanted.insert(id, (worker, Status::Running { progress: 0 }));
        self.effects.push(Effect::Start(worker, Job { id, request }));
        id
    }

    fn cancel(&mut self, worker: &'static str) {
        let cancelled = self.jobs.wanted.extract_if(.., |_, (owner, _)| *owner == worker);
        if cancelled.filter(|(_, (_, status))| matches!(status, Status::Running { .. })).count() > 0 {
            self.effects.push(Effect::Cancel(worker));
        }
    }

    /// Says whether it is the end of a write that has panicked.
    pub(super) fn receive(&mut self, reply: Reply) -> bool {
        let (id, news) = match reply {
            Reply::Done(id, answer) => (id, Status::Finished(Some(answer))),
            Reply::Progress(id, progress) => (id, Status::Running { progress }),
            Reply::Panicked(id, cause) => {
                self.problem(tr!(self.language, window.our_own_fault, cause));
                (id, Status::Finished(None))
            }
        };
        let Some((worker, status @ Status::Running { .. })) = self.jobs.wanted.get_mut(&id) else { return false };
        *status = news;
        matches!(status, Status::Finished(None)) && WRITERS.contains(worker)
    }
}
