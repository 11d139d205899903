//! One section's Markdown events to a [`Text`], with its excerpts, plots and links resolved.

use std::collections::BTreeMap;
use std::iter::Peekable;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::files::CourseFiles;
use super::manifest::{self, Labels};
use super::outline::{Document, Section};
use crate::compiler::Source;
use crate::course::error::problem;
use crate::course::{Block, Error, Excerpt, Inline, Link, Plot, Text};
use crate::language::Language;

const MAX_DEPTH: usize = 16;

/// What the text may refer to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub shader: &'a Source,
    pub plots: &'a BTreeMap<String, manifest::Plot>,
    pub labels: &'a Labels,
    pub language: Language,
}

pub fn parse(section: &Section, context: Context, files: &mut CourseFiles) -> Result<Text, Error> {
    let events = section.events.iter().peekable();
    Reader { events, document: section.document(), context, files, offset: 0, depth: 0 }.blocks()
}

struct Reader<'a> {
    events: Peekable<std::slice::Iter<'a, (Event<'a>, usize)>>,
    document: &'a Document,
    context: Context<'a>,
    files: &'a mut CourseFiles,
    /// The byte at which the last event taken starts.
    offset: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn next_if(&mut self, wanted: impl Fn(&Event) -> bool) -> Option<&'a Event<'a>> {
        let (event, offset) = self.events.next_if(|(event, _)| wanted(event))?;
        self.offset = *offset;
        Some(event)
    }

    /// The next event inside the current element, or `None` once its end has been taken.
    fn child(&mut self) -> Option<&'a Event<'a>> {
        self.next_if(|_| true).filter(|event| !matches!(event, Event::End(_)))
    }

    /// Reads each of the current element's children, which are elements themselves.
    fn children<T>(&mut self, read: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        std::iter::from_fn(|| self.child().map(|_| read(self))).collect()
    }

    fn place(&self) -> String {
        self.document.place(self.offset)
    }

    fn blocks(&mut self) -> Result<Text, Error> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(problem!(self.place(), course.too_deep, limit = MAX_DEPTH));
        }
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list hold their text with no paragraph around it.
            let bare = self.inlines()?;
            blocks.extend((!bare.is_empty()).then_some(Block::Paragraph(bare)));
            let Some(event) = self.child() else { break };
            match event {
                Event::Start(Tag::Paragraph) => blocks.extend(self.blocks()?),
                Event::Start(Tag::Heading { .. }) => blocks.push(Block::Heading(self.line()?)),
                Event::Start(Tag::BlockQuote(_)) => blocks.push(Block::Aside(self.blocks()?)),
                Event::Start(Tag::List(first)) => {
                    blocks.push(Block::List { ordered: first.is_some(), items: self.children(Self::blocks)? });
                }
                Event::Start(Tag::Table(_)) => {
                    blocks.push(Block::Table(self.children(|row| row.children(Self::line))?))
                }
                Event::Start(Tag::CodeBlock(kind)) => blocks.push(self.code_block(kind)?),
                Event::DisplayMath(formula) => blocks.push(Block::Formula(formula.trim().into())),
                _ => return Err(self.unsupported()),
            }
        }
        self.depth -= 1;
        Ok(blocks)
    }

    /// Reads an element that holds only text.
    fn line(&mut self) -> Result<Vec<Inline>, Error> {
        let inlines = self.inlines()?;
        if self.child().is_some() { Err(self.unsupported()) } else { Ok(inlines) }
    }

    fn inlines(&mut self) -> Result<Vec<Inline>, Error> {
        let mut inlines = Vec::new();
        // How many spans of each style are open.
        let (mut bold, mut italic) = (0, 0);
        while let Some(event) = self.next_if(is_inline) {
            let push_text = |inlines: &mut Vec<Inline>, more: &str| match inlines.last_mut() {
                Some(Inline::Text { text, bold: b, italic: i }) if (*b, *i) == (bold > 0, italic > 0) => *text += more,
                _ => inlines.push(Inline::Text { text: more.into(), bold: bold > 0, italic: italic > 0 }),
            };
            match event {
                Event::Text(text) => push_text(&mut inlines, text),
                Event::SoftBreak | Event::HardBreak if inlines.is_empty() => {}
                Event::SoftBreak | Event::HardBreak => push_text(&mut inlines, self.line_break()),
                Event::Code(code) => inlines.push(Inline::Code(code.to_string())),
                Event::InlineMath(formula) => inlines.push(Inline::Formula(formula.to_string())),
                Event::Start(Tag::Link { dest_url, .. }) => {
                    inlines.push(Inline::Link { to: self.link(dest_url)?, text: self.plain_text()? });
                }
                Event::Start(Tag::Strong) => bold += 1,
                Event::Start(_) => italic += 1,
                Event::End(end) if *end == Tag::Strong.to_end() => bold -= 1,
                _ => italic -= 1,
            }
        }
        Ok(inlines)
    }

    /// What the line break just taken stands for. Chinese has no spaces between its words.
    fn line_break(&mut self) -> &'static str {
        let is_chinese = |c: char| matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
        let before = self.document.text.get(..self.offset).and_then(|text| text.chars().next_back());
        let after = self.events.peek().and_then(|&&(_, offset)| self.document.text.get(offset..)?.chars().next());
        if before.into_iter().chain(after).any(is_chinese) { "" } else { " " }
    }

    /// Reads an element that holds text without styles.
    fn plain_text(&mut self) -> Result<String, Error> {
        let mut plain = String::new();
        while let Some(event) = self.child() {
            match event {
                Event::Text(text) | Event::Code(text) => plain += text,
                Event::SoftBreak => plain += self.line_break(),
                _ => return Err(problem!(self.place(), course.styled_link)),
            }
        }
        Ok(plain)
    }

    fn link(&self, address: &str) -> Result<Link, Error> {
        match address.split_once(':') {
            Some(("try", patch)) => patch
                .parse()
                .map(|patch| Link::Try(Box::new(patch)))
                .map_err(|cause| problem!(self.place(), course.bad_try_link, address, cause)),
            Some(("step", number)) => Ok(Link::Step(number.into())),
            Some(("http" | "https", _)) => Ok(Link::Web(address.into())),
            _ => Err(problem!(self.place(), course.unknown_link, address)),
        }
    }

    fn code_block(&mut self, kind: &CodeBlockKind) -> Result<Block, Error> {
        let Context { shader, plots, labels, language } = self.context;
        let code = self.plain_text()?;
        let name = code.trim();
        match kind {
            CodeBlockKind::Fenced(info) if info.trim() == "excerpt" => {
                self.files.count(shader.text.len(), &self.document.path)?;
                let file = &shader.name;
                Excerpt::find(name, &shader.text)
                    .map(Block::Excerpt)
                    .ok_or_else(|| problem!(self.place(), course.excerpt_not_found, name, file))
            }
            CodeBlockKind::Fenced(info) if info.trim() == "plot" => {
                let plot = plots.get(name).ok_or_else(|| problem!(self.place(), course.plot_not_found, name))?;
                let plot = Plot::new(name, plot, |label| labels.translate(label, language));
                self.files.count(plot.code().len(), &self.document.path)?;
                Ok(Block::Plot(plot))
            }
            _ => Ok(Block::Code(code.trim_end().into())),
        }
    }

    fn unsupported(&self) -> Error {
        problem!(self.place(), course.unsupported_markdown)
    }
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => matches!(tag, Tag::Strong | Tag::Emphasis | Tag::Link { .. }),
        Event::End(end) => [Tag::Strong.to_end(), Tag::Emphasis.to_end()].contains(end),
        _ => matches!(
            event,
            Event::Text(_) | Event::Code(_) | Event::InlineMath(_) | Event::SoftBreak | Event::HardBreak
        ),
    }
}
