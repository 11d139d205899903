//! Messages that float over the window's corner.

use std::time::Duration;

use super::session::Session;
use crate::compiler::Report;
use crate::files;
use crate::platform::FileRef;
use crate::tr;

const SHOWN_FOR: Duration = Duration::from_secs(4);
const MOST_SHOWN: usize = 4;

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    /// When it goes by itself. `None` for a problem, which stays until it is dismissed.
    expires: Option<Duration>,
}

impl Notice {
    pub fn is_problem(&self) -> bool {
        self.expires.is_none()
    }
}

impl Session {
    /// Something went wrong. The text names the cause and the remedy.
    pub fn problem(&mut self, text: impl Into<String>) {
        self.post(Notice { text: text.into(), expires: None });
    }

    /// Something was done whose result cannot be seen.
    pub fn done(&mut self, text: impl Into<String>) {
        self.post(Notice { text: text.into(), expires: Some(self.now + SHOWN_FOR) });
    }

    pub fn saved(&mut self, file: &FileRef) {
        self.done(tr!(self.language, window.saved_file, file));
    }

    /// Gives the value, or posts the error.
    pub fn ok_or_notice<T>(&mut self, result: Result<T, files::Error>) -> Option<T> {
        result.map_err(|error| self.problem(error.message(self.language))).ok()
    }

    /// For an error in one of the course's own shaders. The student's are reported beside the code.
    pub fn course_problem(&mut self, report: &Report) {
        self.problem(report.summary(self.language));
    }

    pub fn dismiss(&mut self, text: &str) {
        self.notices.retain(|notice| notice.text != text);
    }

    pub fn expire_notices(&mut self) {
        let now = self.now;
        self.notices.retain(|notice| notice.expires.is_none_or(|expires| now < expires));
        if let Some(next) = self.notices.iter().filter_map(|notice| notice.expires).min() {
            self.wake_at(next);
        }
    }

    fn post(&mut self, notice: Notice) {
        self.dismiss(&notice.text);
        self.notices.insert(0, notice);
        self.notices.truncate(MOST_SHOWN);
    }
}
