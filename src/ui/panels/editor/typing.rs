//! What keys do to code that they would not do to prose: indentation and comments.

use std::ops::Range;

use egui::TextBuffer;
use egui::text::{CCursor, CharIndex};

use super::edit::Edit;
use super::syntax::indentation;
use crate::compiler::lexer::{Kind, lex};

const SPACES: &str = "    ";

/// Text that indents itself. Working inside `TextEdit` keeps the order of several keys in one frame.
pub struct Indenting<'a>(pub &'a mut String);

impl TextBuffer for Indenting<'_> {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        self.0
    }

    fn insert_text(&mut self, text: &str, at: CharIndex) -> usize {
        TextBuffer::insert_text(self.0, text, at)
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        self.0.delete_char_range(range);
    }

    fn insert_text_at(&mut self, cursor: &mut CCursor, typed: &str, _char_limit: usize) {
        let (edit, caret) = type_at(self.0, self.byte_index_from_char_index(cursor.index).0, typed);
        edit.apply(self.0);
        cursor.index = CharIndex(self.0[..caret].chars().count());
    }

    fn type_id(&self) -> std::any::TypeId {
        std::any::TypeId::of::<Indenting<'static>>()
    }
}

/// The edit that typing makes, and where it leaves the caret.
fn type_at(text: &str, caret: usize, typed: &str) -> (Edit, usize) {
    let line = whole_lines(text, caret..caret);
    let (before, after) = (&text[line.start..caret], &text[caret..line.end]);
    let indent = indentation(before);
    let edit = match typed {
        "\n" => {
            let last = lex(before).filter(|lexeme| lexeme.kind != Kind::Comment).last();
            let opens = last.is_some_and(|lexeme| &before[lexeme.range] == "{");
            let mut insert = format!("\n{indent}{}", if opens { level(indent) } else { "" });
            let new_caret = caret + insert.len();
            if opens && after.trim_start().starts_with('}') {
                insert += &format!("\n{indent}");
            }
            return (Edit::new(caret..caret + indentation(after).len(), insert), new_caret);
        }
        "\t" => Edit::new(caret..caret, level(indent)),
        "}" if indent == before => {
            let opener = unclosed_brace(&text[..caret]).map(|place| &text[whole_lines(text, place..place)]);
            Edit::new(line.start..caret, format!("{}}}", opener.map_or(indent, indentation)))
        }
        pasted => Edit::new(caret..caret, pasted.replace("\r\n", "\n").replace('\r', "\n")),
    };
    let caret = edit.inserted().end;
    (edit, caret)
}

/// One more level, in the manner of the indentation that is there.
fn level(indent: &str) -> &'static str {
    if indent.contains('\t') { "\t" } else { SPACES }
}

fn unclosed_brace(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    for lexeme in lex(text) {
        match &text[lexeme.range.clone()] {
            "{" => open.push(lexeme.range.start),
            "}" => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}

/// The lines that a selection reaches into, without the last one's line end.
fn whole_lines(text: &str, selection: Range<usize>) -> Range<usize> {
    let end = selection.end - usize::from(text[selection.clone()].ends_with('\n'));
    let start = text[..selection.start].rfind('\n').map_or(0, |place| place + 1);
    start..text[end..].find('\n').map_or(text.len(), |place| end + place)
}

#[derive(Clone, Copy)]
pub enum LineCommand {
    Indent,
    Outdent,
    ToggleComment,
}

impl LineCommand {
    pub fn edit(self, text: &str, selection: Range<usize>) -> Edit {
        let range = whole_lines(text, selection);
        let lines = || text[range.clone()].split('\n');
        let all_comments = lines().map(str::trim_start).all(|code| code.is_empty() || code.starts_with("//"));
        let change = |line: &str| {
            let (indent, code) = line.split_at(indentation(line).len());
            match self {
                _ if code.is_empty() => line.to_owned(),
                Self::Indent => format!("{}{line}", level(indent)),
                Self::Outdent => line[indent.len().min(level(indent).len())..].to_owned(),
                Self::ToggleComment if all_comments => {
                    format!("{indent}{}", code.strip_prefix("// ").or(code.strip_prefix("//")).unwrap_or(code))
                }
                Self::ToggleComment => format!("{indent}// {code}"),
            }
        };
        Edit::new(range.clone(), lines().map(change).collect::<Vec<_>>().join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks the caret.
    fn typed(text: &str, key: &str) -> String {
        let mut plain = text.replace('|', "");
        let (edit, caret) = type_at(&plain, text.find('|').unwrap(), key);
        edit.apply(&mut plain);
        plain.insert(caret, '|');
        plain
    }

    #[test]
    fn new_lines_and_closing_braces_find_their_depth() {
        assert_eq!(typed("  a; // 注释|", "\n"), "  a; // 注释\n  |");
        assert_eq!(typed("  if (a) { // why|", "\n"), "  if (a) { // why\n      |");
        assert_eq!(typed("\tf() {|}", "\n"), "\tf() {\n\t\t|\n\t}");
        assert_eq!(typed("  a; // {|", "\n"), "  a; // {\n  |");
        assert_eq!(typed("  f() {\n      { }\n      |", "}"), "  f() {\n      { }\n  }|");
        assert_eq!(typed("|", "a\r\nb\rc"), "a\nb\nc|");
    }

    #[test]
    fn line_commands_undo_each_other() {
        let original = "    a;\n\n\tb; // c\nd";
        for [first, second] in [[LineCommand::Indent, LineCommand::Outdent], [LineCommand::ToggleComment; 2]] {
            let mut text = original.to_owned();
            let edit = first.edit(&text, 5..original.len() - 1);
            edit.apply(&mut text);
            assert!(text != original && text.ends_with("\nd"));
            second.edit(&text, edit.inserted()).apply(&mut text);
            assert_eq!(text, original);
        }
    }
}
