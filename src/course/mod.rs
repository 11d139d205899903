//! Courses: lessons, their steps, quizzes and exercises, all read from files.
//!
//! A lesson is a folder with a manifest and a Markdown file for each language. `format` joins
//! them into the types here, which the window and the commands only have to show. A step's
//! [`SceneSpec`] makes its scene, [`Exercise::grade`] judges an answer, and [`lint`] finds what
//! loading cannot. `docs/writing-a-course.md` describes the format.

mod error;
mod format;
mod grade;
mod lint;
mod localized;
mod plot;
mod scene_patch;
mod scene_spec;
mod text;

pub use error::Error;
pub use grade::{Diagnosis, Failure, Verdict};
pub use lint::lint;
pub use localized::Localized;
pub use plot::{Curve, Graph, Plot};
pub use scene_patch::{ScenePatch, Setting, SlotSetting};
pub use scene_spec::{Button, Control, QuadShape, SceneSpec};
pub use text::{Block, Excerpt, Inline, Link, Text};

use std::path::{Path, PathBuf};

use crate::compiler::Source;
use format::CourseFiles;

#[derive(Debug)]
pub struct Course {
    /// There is at least one, and they are in the order of their numbers.
    pub lessons: Vec<Lesson>,
    /// The files on disk that the course was read from, which may lie outside its folder.
    pub files: Vec<PathBuf>,
}

impl Course {
    pub fn built_in() -> Self {
        format::load(CourseFiles::built_in(), Path::new("lessons")).expect("the tests lint the built-in course")
    }

    /// Reads a teacher's folder, and decodes its pictures.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        format::load(CourseFiles::on_disk(), folder)
    }

    pub fn open_or_built_in(folder: Option<&Path>) -> Result<Self, Error> {
        folder.map_or_else(|| Ok(Self::built_in()), Self::open)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.lessons.iter().flat_map(|lesson| &lesson.steps)
    }

    /// A step by its number, or by a lesson's number the step that shows its finished effect.
    pub fn find(&self, number: &str) -> Option<&Step> {
        let lesson = self.lessons.iter().find(|lesson| lesson.number == number);
        let number = lesson.map_or(number, |lesson| &lesson.finished);
        self.steps().find(|step| step.number == number)
    }
}

#[derive(Debug)]
pub struct Lesson {
    pub folder: PathBuf,
    pub number: String,
    pub title: Localized<String>,
    /// There is at least one.
    pub steps: Vec<Step>,
    /// The number of the step that shows the finished effect.
    pub finished: String,
}

/// One page: its text, then its exercise, then its quiz.
#[derive(Debug)]
pub struct Step {
    /// A number such as `27.3`, which is unique in the course.
    pub number: String,
    pub title: Localized<String>,
    pub text: Localized<Text>,
    pub shader: Source,
    pub spec: SceneSpec,
    pub exercise: Option<Exercise>,
    pub quiz: Vec<Question>,
}

/// A shader to write. It has a draft and a scene apart from those of its step.
#[derive(Debug)]
pub struct Exercise {
    pub title: Localized<String>,
    /// What to do. Its excerpts are from the starter.
    pub task: Localized<Text>,
    /// The window shows these one at a time.
    pub hints: Vec<Localized<Text>>,
    pub starter: Source,
    /// Drawn in the attempt's scene, this is the target picture.
    pub solution: Source,
    pub spec: SceneSpec,
    /// The frames that are compared.
    pub trials: Vec<ScenePatch>,
    /// Mistakes that the author foresaw.
    pub mistakes: Vec<Mistake>,
    /// The folders on disk that hold the lesson and its two shaders. The built-in course has none.
    folders: Vec<PathBuf>,
}

/// The solution with one thing wrong. An answer that draws the same pictures gets the explanation.
#[derive(Debug)]
pub struct Mistake {
    pub shader: Source,
    pub explanation: Localized<String>,
}

#[derive(Debug)]
pub struct Question {
    pub prompt: Localized<Text>,
    pub choices: Vec<Choice>,
}

/// To see a choice, draw its shader in the step's scene with its patch applied, in [`SceneSpec::quiz_shape`].
#[derive(Debug)]
pub struct Choice {
    pub label: Localized<Vec<Inline>>,
    pub explanation: Localized<Text>,
    pub correct: bool,
    pub shader: Source,
    pub patch: ScenePatch,
}
