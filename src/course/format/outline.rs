//! A lesson's Markdown file, cut at its headings into steps, exercises, hints and questions.

use std::path::PathBuf;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::course::Error;
use crate::course::error::{line_of, problem};

pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    pub fn place(&self, offset: usize) -> String {
        line_of(&self.path, &self.text, offset)
    }
}

pub struct Outline<'a> {
    pub document: &'a Document,
    pub title: String,
    pub pages: Vec<Page<'a>>,
}

/// Everything under a step's heading.
pub struct Page<'a> {
    pub number: String,
    pub body: Section<'a>,
    pub exercise: Option<Section<'a>>,
    pub hints: Option<Section<'a>>,
    pub questions: Vec<Section<'a>>,
}

pub struct Section<'a> {
    document: &'a Document,
    /// Where the heading starts.
    offset: usize,
    pub title: String,
    /// The section's Markdown events, each with the byte at which it starts.
    pub events: Vec<(Event<'a>, usize)>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Lesson,
    Step,
    Exercise,
    Hints,
    Question,
}

impl<'a> Section<'a> {
    pub fn document(&self) -> &'a Document {
        self.document
    }

    pub fn place(&self) -> String {
        self.document.place(self.offset)
    }
}

impl<'a> Outline<'a> {
    pub fn parse(document: &'a Document) -> Result<Self, Error> {
        let mut sections = sections(document)?.into_iter();
        let lesson = sections.next().filter(|first| first.kind == Kind::Lesson).ok_or_else(|| untitled(document))?;
        if let Some(&(_, offset)) = lesson.events.first() {
            return Err(problem!(document.place(offset), course.text_before_steps));
        }
        let mut pages: Vec<Page> = Vec::new();
        for mut section in sections {
            match (section.kind, pages.last_mut()) {
                (Kind::Step, _) => {
                    let heading = std::mem::take(&mut section.title);
                    let Some((number, title)) = heading.split_once(char::is_whitespace) else {
                        return Err(problem!(section.place(), course.step_heading));
                    };
                    section.title = title.trim().into();
                    let number = number.into();
                    pages.push(Page { number, body: section, exercise: None, hints: None, questions: Vec::new() });
                }
                (Kind::Exercise, Some(page @ Page { exercise: None, .. })) => page.exercise = Some(section),
                (Kind::Hints, Some(page @ Page { exercise: Some(_), hints: None, .. })) => page.hints = Some(section),
                (Kind::Question, Some(page)) => page.questions.push(section),
                _ => {
                    return Err(problem!(section.place(), course.misplaced_heading));
                }
            }
        }
        Ok(Self { document, title: lesson.title, pages })
    }
}

fn sections(document: &Document) -> Result<Vec<Section<'_>>, Error> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_HEADING_ATTRIBUTES;
    let mut events = Parser::new_ext(&document.text, options).into_offset_iter();
    let mut sections = Vec::<Section>::new();
    // A heading inside a list or a quote starts no section.
    let mut depth = 0;
    while let Some((event, range)) = events.next() {
        let offset = range.start;
        if depth == 0
            && let Event::Start(Tag::Heading { level, classes, .. }) = &event
            && let Some(kind) = kind(*level, classes.first().map(AsRef::as_ref), || document.place(offset))?
        {
            let heading = events.by_ref().take_while(|(event, _)| !matches!(event, Event::End(TagEnd::Heading(_))));
            let title = heading.filter_map(|(event, _)| match event {
                Event::Text(text) | Event::Code(text) => Some(text.into_string()),
                _ => None,
            });
            sections.push(Section { document, offset, title: title.collect(), events: Vec::new(), kind });
            continue;
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        sections.last_mut().ok_or_else(|| untitled(document))?.events.push((event, offset));
    }
    Ok(sections)
}

/// The kind of section that a heading starts, or `None` for a heading inside the text.
fn kind(level: HeadingLevel, class: Option<&str>, place: impl Fn() -> String) -> Result<Option<Kind>, Error> {
    Ok(match (level, class) {
        (_, Some("exercise")) => Some(Kind::Exercise),
        (_, Some("hints")) => Some(Kind::Hints),
        (_, Some("question")) => Some(Kind::Question),
        (_, Some(class)) => {
            return Err(problem!(place(), course.unknown_class, class));
        }
        (HeadingLevel::H1, None) => Some(Kind::Lesson),
        (HeadingLevel::H2, None) => Some(Kind::Step),
        (_, None) => None,
    })
}

fn untitled(document: &Document) -> Error {
    problem!(document.place(0), course.untitled)
}
