//! Writes a shader's includes out in their places, so that it stands alone.
//!
//! Unity compiles each pass apart, and in several variants, so which `#include` of a file comes first is not known
//! here. A file that says `#pragma once` is therefore written out wherever it might be the first, inside a guard.

use std::ops::Range;
use std::sync::Arc;

use crate::compiler::lexer::{self, Kind, Lexeme};
use crate::compiler::{Includes, Source, opens_block};
use crate::files::{Fault, text};

/// A range of bytes, and the text that replaces it.
pub type Edit = (Range<usize>, String);

/// The edits must not overlap.
pub fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let mut text = text.to_owned();
    for (range, replacement) in edits.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    text
}

pub struct Inliner<'a> {
    includes: &'a dyn Includes,
    /// The files being written out, from the shader inwards.
    open: Vec<Arc<str>>,
    /// The `#pragma once` files met so far. A file's index numbers its guard.
    guarded: Vec<Arc<str>>,
    /// Those of them that this block of Cg has included outside any `#if`, and so need not be written again.
    settled: Vec<Arc<str>>,
    /// How many `#if`s are open.
    conditionals: usize,
    /// The bytes of includes written so far. Files that include each other can multiply them without end.
    written: usize,
}

impl<'a> Inliner<'a> {
    pub fn new(includes: &'a dyn Includes) -> Self {
        Self { includes, open: Vec::new(), guarded: Vec::new(), settled: Vec::new(), conditionals: 0, written: 0 }
    }

    /// The edits that replace each `#include` in `source`. One that is not found is Unity's own, and stays.
    pub fn edits(&mut self, source: &Source) -> Result<Vec<Edit>, Fault> {
        self.open.push(source.name.clone());
        let mut edits = Vec::new();
        for line in lines(&source.text) {
            if let Some(found) = line.included_name(&source.text).and_then(|name| self.includes.find(name, source)) {
                let keeps_pragmas = line.words[1] == "include_with_pragmas";
                edits.push((line.range, self.written_out(&found.map_err(Fault::UnreadableInclude)?, keeps_pragmas)?));
            }
            match line.words[..] {
                ["#", "if" | "ifdef" | "ifndef", ..] => self.conditionals += 1,
                ["#", "endif", ..] => self.conditionals = self.conditionals.saturating_sub(1),
                [.., word] if opens_block(word) => self.settled.clear(),
                _ => {}
            }
        }
        self.open.pop();
        Ok(edits)
    }

    fn written_out(&mut self, source: &Source, keeps_pragmas: bool) -> Result<String, Fault> {
        let Source { name, text, .. } = source;
        // A file that includes itself has a guard of some kind, or it would not have compiled.
        if self.open.contains(name) || self.settled.contains(name) {
            return Ok(String::new());
        }
        self.written += text.len();
        if self.written as u64 > text::MAX_MIB << 20 {
            return Err(Fault::IncludesTooLarge);
        }

        let lines = lines(text);
        let is_once = |line: &Line| line.words == ["#", "pragma", "once"];
        let has_pragma_once = lines.iter().any(is_once);
        if has_pragma_once && self.conditionals == 0 {
            self.settled.push(name.clone());
        }
        let mut edits = self.edits(source)?;
        let dropped = lines.iter().filter(|line| is_once(line) || (line.is_unity_pragma() && !keeps_pragmas));
        edits.extend(dropped.map(|line| (line.range.clone(), String::new())));
        // A comment in an unknown encoding cannot be carried into another file. It is still in its own.
        let is_garbled = |range: &Range<usize>| text[range.clone()].contains(char::REPLACEMENT_CHARACTER);
        let comments = lexer::lex(text).filter(|lexeme| lexeme.kind == Kind::Comment).map(|comment| comment.range);
        for comment in comments.filter(is_garbled) {
            if !edits.iter().any(|(range, _)| range.contains(&comment.start)) {
                edits.push((comment, " ".into()));
            }
        }

        let body = apply(text, edits);
        if !has_pragma_once {
            return Ok(body + "\n");
        }
        let guard = self.guard_of(name);
        Ok(format!("#ifndef {guard}\n#define {guard}\n{body}\n#endif\n"))
    }

    fn guard_of(&mut self, name: &Arc<str>) -> String {
        let index = self.guarded.iter().position(|guarded| guarded == name).unwrap_or_else(|| {
            self.guarded.push(name.clone());
            self.guarded.len() - 1
        });
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_uppercase();
        format!("INCLUDED_{}_{}", index + 1, file_name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
    }
}

/// A line as the preprocessor sees it, without its comments.
struct Line<'a> {
    /// From the start of the first word to the end of the last.
    range: Range<usize>,
    words: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// The name between the quotes or angle brackets, if this line of `text` is an `#include`.
    fn included_name(&self, text: &'a str) -> Option<&'a str> {
        let ["#", "include" | "include_with_pragmas", ..] = self.words[..] else { return None };
        text[self.range.clone()].split(['"', '<', '>']).nth(1)
    }

    /// Unity ignores its own pragmas in a plain `#include`, but would obey them once written out. HLSL's count anywhere.
    fn is_unity_pragma(&self) -> bool {
        matches!(self.words[..], ["#", "pragma", name, ..] if !["def", "message", "pack_matrix", "warning"].contains(&name))
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let lexemes: Vec<_> = lexer::lex(text).filter(|lexeme| lexeme.kind != Kind::Comment).collect();
    let word = |lexeme: &Lexeme| &text[lexeme.range.clone()];
    let line = |lexemes: &[Lexeme]| Line {
        range: lexemes[0].range.start..lexemes[lexemes.len() - 1].range.end,
        words: lexemes.iter().map(word).collect(),
    };
    lexemes.chunk_by(|before, lexeme| !lexeme.starts_line && !opens_block(word(before))).map(line).collect()
}
