//! Text to tokens, for ShaderLab and Cg alike. It never fails, so the editor colours with it too.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// With its quotes. An unclosed one ends with its line.
    String,
    Punctuation,
    Comment,
    /// A character that the language has no use for.
    Stray,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub kind: Kind,
    pub range: Range<usize>,
    /// Whether only space and comments come before it on its line. `\` joins two lines.
    pub starts_line: bool,
}

const OPERATORS: [&str; 22] = [
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
    "^=", "##", "::",
];

pub fn lex(text: &str) -> impl Iterator<Item = Lexeme> {
    let mut position = 0;
    let mut starts_line = true;
    std::iter::from_fn(move || {
        loop {
            let rest = &text[position..];
            let first = rest.chars().next()?;
            if let Some(len) = line_join(rest) {
                position += len;
            } else if first.is_ascii_whitespace() {
                starts_line |= matches!(first, '\n' | '\r');
                position += 1;
            } else {
                let (kind, len) = token(rest, first);
                let lexeme = Lexeme { kind, range: position..position + len, starts_line };
                position += len;
                starts_line &= kind == Kind::Comment;
                return Some(lexeme);
            }
        }
    })
}

/// The length of the `\` and the line break that the text begins with, if it does.
fn line_join(text: &str) -> Option<usize> {
    let after = text.strip_prefix('\\')?.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n')?;
    Some(text.len() - after.len())
}

/// The kind and the length of the token that the text begins with.
fn token(text: &str, first: char) -> (Kind, usize) {
    let until = |end: fn(char) -> bool| text[1..].find(end).map_or(text.len(), |at| at + 1);
    match text.as_bytes() {
        [b'/', b'/', ..] => (Kind::Comment, until(|c| matches!(c, '\n' | '\r'))),
        [b'/', b'*', ..] => (Kind::Comment, text[2..].find("*/").map_or(text.len(), |at| at + 4)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_len(text.as_bytes())),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Kind::Word, until(|c| !c.is_ascii_alphanumeric() && c != '_')),
        [b'"', ..] => {
            let end = until(|c| matches!(c, '"' | '\n' | '\r'));
            (Kind::String, end + usize::from(text[end..].starts_with('"')))
        }
        _ if first.is_ascii_punctuation() && !"$@`'\\".contains(first) => {
            let operator = OPERATORS.iter().find(|&operator| text.starts_with(operator));
            (Kind::Punctuation, operator.map_or(1, |operator| operator.len()))
        }
        _ => (Kind::Stray, first.len_utf8()),
    }
}

/// Takes in any letters that follow, so `2D` and `1.5f` are one token, as is `1.#INF`, but not the swizzle of `1.0.xx`.
fn number_len(text: &[u8]) -> usize {
    let is_hex = matches!(text, [b'0', b'x' | b'X', ..]);
    let mut has_point = false;
    let continues = |at: usize| match text[at..] {
        [b'.', b'x' | b'r', ..] => false,
        [b'.', ..] => !std::mem::replace(&mut has_point, true),
        [b'#', b'I' | b'Q', ..] => text[at - 1] == b'.',
        [b'+' | b'-', ..] => !is_hex && matches!(text[at - 1], b'e' | b'E'),
        _ => text[at].is_ascii_alphanumeric() || text[at] == b'_',
    };
    (0..text.len()).map(continues).position(|more| !more).unwrap_or(text.len())
}
