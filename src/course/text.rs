//! A lesson's prose, parsed and resolved so that the window only has to draw it.

use std::ops::RangeInclusive;

use super::{Plot, ScenePatch};

pub type Text = Vec<Block>;

#[derive(Clone, Debug)]
pub enum Block {
    Heading(Vec<Inline>),
    Paragraph(Vec<Inline>),
    List {
        ordered: bool,
        items: Vec<Text>,
    },
    /// A block quote, set apart from the text around it. Things to try are written so.
    Aside(Text),
    /// Rows of cells, all of one length. The first row is the header.
    Table(Vec<Vec<Vec<Inline>>>),
    /// LaTeX, on a line of its own.
    Formula(String),
    /// Code that is in no shader.
    Code(String),
    Excerpt(Excerpt),
    Plot(Plot),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    /// A run of words in one style. It has no line breaks, and holds its own spaces.
    Text {
        text: String,
        bold: bool,
        italic: bool,
    },
    Code(String),
    /// LaTeX.
    Formula(String),
    Link {
        text: String,
        to: Link,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Try(Box<ScenePatch>),
    /// A step's number.
    Step(String),
    /// An `http` or `https` address.
    Web(String),
}

/// Lines of the step's shader, named by some text on the first and on the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    /// The lines as the lesson has them, without their common indent.
    pub code: String,
    first: String,
    last: String,
}

impl Excerpt {
    /// `ends` is `first ... last`, or some text of a single line.
    pub(super) fn find(ends: &str, shader: &str) -> Option<Self> {
        let (first, last) = ends.split_once(" ... ").unwrap_or((ends, ends));
        let mut excerpt = Self { code: String::new(), first: first.trim().into(), last: last.trim().into() };
        let range = excerpt.lines(shader)?;
        let lines: Vec<_> = shader.lines().take(*range.end()).skip(range.start() - 1).collect();
        let written = lines.iter().filter(|line| !line.trim().is_empty());
        let indent = written.map(|line| line.len() - line.trim_ascii_start().len()).min()?;
        excerpt.code = lines.iter().map(|line| line.get(indent..).unwrap_or("")).collect::<Vec<_>>().join("\n");
        Some(excerpt)
    }

    /// Where the excerpt is in the lesson's shader or in a student's draft of it, counting from 1.
    pub fn lines(&self, shader: &str) -> Option<RangeInclusive<usize>> {
        let start = shader.lines().position(|line| line.contains(&self.first))?;
        let further = shader.lines().skip(start).position(|line| line.contains(&self.last))?;
        Some(start + 1..=start + further + 1)
    }
}
