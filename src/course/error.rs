//! What is wrong with a course, and where.

use crate::language::Language;

/// Its `Display` is the message in English.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.message(Language::English))]
pub struct Error {}

impl Error {
    /// Starts with the file, and its line where that is known.
    pub fn message(&self, _language: Language) -> String {
        todo!()
    }
}
