//! The files that a program is made from, and places in them.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::library;
use crate::language::Language;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call the file: its path, where it has one.
    pub name: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<Arc<str>>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// Finds the file that an `#include` names. It is asked first, so that a shader's own file hides one of
/// Unity's includes that has the same name.
pub trait Includes {
    fn find(&self, name: &str, from: &Source) -> Option<Result<Source, Unreadable>>;
}

/// Why a file that was found gave no text, in each of [`Language::ALL`].
#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable(pub [String; Language::ALL.len()]);

/// Finds nothing, for a shader that stands alone.
pub struct NoIncludes;

impl Includes for NoIncludes {
    fn find(&self, _name: &str, _from: &Source) -> Option<Result<Source, Unreadable>> {
        None
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

impl FileId {
    /// The `.shader` file itself.
    pub const MAIN: Self = Self(0);

    /// The library's files come next. Their ids are the same in every program, so their tokens can be kept.
    pub(super) fn of_library(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    pub(super) fn is_built_in(self) -> bool {
        (1..=library::sources().len()).contains(&(self.0 as usize))
    }

    pub(super) fn library_index(self) -> usize {
        self.0 as usize - 1
    }
}

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of a later one in the same file.
    pub fn to(self, later: Self) -> Self {
        if later.file == self.file { Self { end: later.end.max(self.end), ..self } } else { self }
    }

    /// The empty span just before this one.
    pub fn before(self) -> Self {
        Self { end: self.start, ..self }
    }

    /// The empty span just after this one.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }
}

/// Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Arc<str>,
    pub line: usize,
    pub column: usize,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// The files that spans point into: the shader, the library, then the shader's own includes.
#[derive(Clone, Debug)]
pub struct Sources {
    files: Vec<File>,
}

#[derive(Clone, Debug)]
struct File {
    source: Source,

    line_starts: Arc<[usize]>,
}

impl File {
    fn new(source: Source) -> Self {
        Self { line_starts: codespan_reporting::files::line_starts(&source.text).collect(), source }
    }
}

impl Sources {
    pub(super) fn new(main: Source) -> Self {
        static LIBRARY: LazyLock<Vec<File>> =
            LazyLock::new(|| library::sources().iter().map(|source| File::new(source.clone())).collect());
        Self { files: std::iter::once(File::new(main)).chain(LIBRARY.iter().cloned()).collect() }
    }

    /// Adds a file that the shader includes, unless one of that name is there already.
    pub(super) fn add(&mut self, source: Source) -> FileId {
        let known = self.written_ids().find(|&file| self.get(file).name == source.name);
        known.unwrap_or_else(|| {
            self.files.push(File::new(source));
            FileId(self.files.len() as u32 - 1)
        })
    }

    pub fn get(&self, file: FileId) -> &Source {
        &self.files[file.0 as usize].source
    }

    /// Whether the file is one of ours, which the student neither wrote nor needs to step through.
    pub fn is_built_in(&self, file: FileId) -> bool {
        file.is_built_in()
    }

    /// The shader, then each file that [`Includes`] found for it.
    pub fn written(&self) -> impl Iterator<Item = &Source> {
        self.written_ids().map(|file| self.get(file))
    }

    fn written_ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId).filter(|file| !file.is_built_in())
    }

    pub fn text(&self, span: Span) -> &str {
        &self.get(span.file).text[span.range()]
    }

    /// The line on which a span starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.files[span.file.0 as usize].line_starts.partition_point(|&line_start| line_start <= span.start as usize)
    }

    pub fn locate(&self, span: Span) -> Location {
        let File { source, line_starts, .. } = &self.files[span.file.0 as usize];
        let (start, line) = (span.start as usize, self.line(span));
        let column = source.text[line_starts[line - 1]..start].chars().count() + 1;
        Location { file: source.name.clone(), line, column }
    }
}
