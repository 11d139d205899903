//! The course on show. A teacher's is read again whenever its files change.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::course_key::{OUTLINE, Outline};
use super::jobs::{Host, Query, Task};
use super::progress::Progress;
use super::session::Session;
use crate::course::{self, Course, Step};
use crate::platform::FileRef;
use crate::store::{RecordKind, Records};

#[derive(Clone)]
pub struct ReadCourse(FileRef);

impl Task for ReadCourse {
    type Output = Result<Course, course::Error>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        host.files().read_course(&self.0)
    }
}

pub struct Library {
    pub course: Arc<Course>,
    /// Why the course on disk is not the one on show.
    pub error: Option<course::Error>,
    /// `None` for the built-in course.
    folder: Option<FileRef>,
    /// The folder, and every file that the course was read from.
    pub(super) files: BTreeSet<FileRef>,
    reading: Query<ReadCourse>,
}

impl Library {
    pub(super) fn new(course: Course, folder: Option<FileRef>) -> Self {
        let files = course.files.iter().map(FileRef::of).chain(folder.clone()).collect();
        Self { course: Arc::new(course), error: None, folder, files, reading: Query::new("course") }
    }

    /// The step so many places on from the one with this number.
    pub fn beyond(&self, number: &str, by: isize) -> Option<&Step> {
        let index = self.course.steps().position(|step| step.number == number)?;
        self.course.steps().nth(index.checked_add_signed(by)?)
    }

    /// Records a teacher's course as it now is, so that it is known again wherever it is opened.
    pub(super) fn remember(&self, progress: &Progress, records: &mut Records) {
        if let Some(folder) = &self.folder {
            records.set(RecordKind::Setting, &progress.key(OUTLINE), &Outline::new(&self.course, folder));
        }
    }

    pub(super) fn notice_change(&mut self, file: &FileRef, session: &mut Session) {
        if let Some(folder) = self.folder.clone().filter(|_| self.files.contains(file)) {
            self.reading.start(ReadCourse(folder), session);
        }
    }

    /// Says whether the course has just been replaced.
    pub(super) fn advance(&mut self, session: &mut Session) -> bool {
        let Some((ReadCourse(folder), read)) = self.reading.poll(session) else { return false };
        match read {
            Ok(course) => *self = Self::new(course, Some(folder)),
            Err(error) => self.error = Some(error),
        }
        self.error.is_none()
    }
}
