//! Knowing a teacher's course again, so that its drafts and progress come back.
//!
//! A path will not do, since a course is copied, renamed and carried to other computers. A hash of its files will not
//! either, since teachers edit them. So each course that has been opened leaves a record of its outline, which follows
//! the teacher's edits, and a course is taken for the known one with which it shares most of its steps.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::course::Course;
use crate::language::Language;
use crate::platform::FileRef;
use crate::store::{RecordKind, Records, fnv1a};

/// Starts the keys of every teacher's course. The built-in course's keys have no prefix.
pub const COURSES: &str = "course/";
/// The name of a course's outline, among its settings.
pub const OUTLINE: &str = "outline";

#[derive(Serialize, Deserialize)]
pub struct Outline {
    /// Where the course was last opened.
    pub folder: FileRef,
    /// Each step's number, with its lesson's title and its own.
    steps: BTreeSet<String>,
}

impl Outline {
    pub fn new(course: &Course, folder: &FileRef) -> Self {
        let steps = course.lessons.iter().flat_map(|lesson| {
            let lesson_title = lesson.title.get(Language::English);
            lesson
                .steps
                .iter()
                .map(move |step| format!("{} {lesson_title}: {}", step.number, step.title.get(Language::English)))
        });
        Self { folder: folder.clone(), steps: steps.collect() }
    }

    /// How many steps two courses share, if that is more than half of the shorter one's.
    pub fn likeness(&self, other: &Self) -> Option<usize> {
        let shared = self.steps.intersection(&other.steps).count();
        (2 * shared > self.steps.len().min(other.steps.len())).then_some(shared)
    }
}

/// The prefix of a course's keys. `folder` is `None` for the built-in course.
pub fn find(records: &Records, course: &Course, folder: Option<&FileRef>) -> String {
    let Some(folder) = folder else { return String::new() };
    let outline = Outline::new(course, folder);
    let known = records.names(RecordKind::Setting).filter(|name| name.starts_with(COURSES)).filter_map(|name| {
        let prefix = name.strip_suffix(OUTLINE)?;
        let known: Outline = records.get(RecordKind::Setting, name)?;
        // A course that has been rewritten in its place is still that course.
        let score = (known.likeness(&outline), known.folder == *folder);
        (score > (None, false)).then_some((score, prefix))
    });
    known.max().map_or_else(
        || format!("{COURSES}{:016x}/", fnv1a(&Vec::from_iter(outline.steps).join("\n"))),
        |(_, prefix)| prefix.to_owned(),
    )
}
