//! The files that a program is made from, and places in them.

use std::ops::Range;
use std::sync::Arc;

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

/// Finds the file that an `#include` names. Unity's own includes need no finding.
pub trait Includes {
    fn find(&self, name: &str, from: &Source) -> Option<Result<Source, Unreadable>>;
}

/// Why a file that was found gave no text, in each of [`Language::ALL`].
#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable(pub [String; Language::ALL.len()]);

/// For a shader that stands alone.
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

#[derive(Clone, Debug)]
pub struct Sources {
    files: Vec<File>,
}

#[derive(Clone, Debug)]
struct File {
    source: Source,
    built_in: bool,
    line_starts: Arc<[usize]>,
}

impl Sources {
    pub(super) fn new(main: Source) -> Self {
        let mut sources = Self { files: Vec::new() };
        sources.add(main, false);
        sources
    }

    pub(super) fn add(&mut self, source: Source, built_in: bool) -> FileId {
        let known = self.files.iter().position(|file| file.built_in == built_in && file.source.name == source.name);
        FileId(known.unwrap_or_else(|| {
            let line_starts = codespan_reporting::files::line_starts(&source.text).collect();
            self.files.push(File { source, built_in, line_starts });
            self.files.len() - 1
        }) as u32)
    }

    pub fn get(&self, file: FileId) -> &Source {
        &self.files[file.0 as usize].source
    }

    /// Whether the file is one of ours, which the student neither wrote nor needs to step through.
    pub fn is_built_in(&self, file: FileId) -> bool {
        self.files[file.0 as usize].built_in
    }

    /// The shader, then each file that [`Includes`] found for it.
    pub fn written(&self) -> impl Iterator<Item = &Source> {
        self.files.iter().filter(|file| !file.built_in).map(|file| &file.source)
    }

    pub fn text(&self, span: Span) -> &str {
        &self.get(span.file).text[span.range()]
    }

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
