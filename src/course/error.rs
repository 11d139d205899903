//! What is wrong with a course, and where.

use std::fmt::Display;
use std::path::Path;

use super::Localized;
use crate::language::Language;
use crate::{disk, files};

/// Its `Display` is the message in English.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.message(Language::English))]
pub struct Error(Localized<String>);

impl Error {
    /// Starts with the file, and its line where that is known.
    pub fn message(&self, language: Language) -> String {
        self.0.get(language).clone()
    }

    pub(super) fn new(place: impl Display, problem: impl Fn(Language) -> String) -> Self {
        Self(Localized::each(|language| format!("{place}: {}", problem(language))))
    }
}

impl From<files::Error> for Error {
    fn from(error: files::Error) -> Self {
        Self(Localized::each(|language| error.message(language)))
    }
}

/// An [`Error`] at a place, with a message and its arguments as `tr!` takes them.
macro_rules! problem {
    ($place:expr, $($wording:tt)*) => {
        $crate::course::Error::new(&$place, |language| $crate::tr!(language, $($wording)*))
    };
}
pub(super) use problem;

/// `file:line`, for a byte of the file's text.
pub(super) fn line_of(file: &Path, text: &str, offset: usize) -> String {
    let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    format!("{}:{line}", disk::name_of(file))
}
