//! Tokens that know their text and place, and the cursor that the parsers read them with.

use std::rc::Rc;

use super::lexer::{Kind, lex};
use crate::compiler::{Diagnostic, FileId, Problem, Span, Wanted};

pub type Name = Rc<str>;

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Name,
    pub span: Span,
    pub starts_line: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }

    /// A string's text without its quotes.
    pub fn unquoted(&self) -> &str {
        self.text.trim_matches('"')
    }
}

/// A file's tokens without its comments.
pub fn tokenize(text: &str, file: FileId) -> Vec<Token> {
    let is_kept =
        |kind, text: &str| kind != Kind::Comment || text.strip_prefix("/*").is_some_and(|rest| !rest.ends_with("*/"));
    lex(text)
        .filter(|lexeme| is_kept(lexeme.kind, &text[lexeme.range.clone()]))
        .map(|lexeme| Token {
            kind: lexeme.kind,
            text: text[lexeme.range.clone()].into(),
            span: Span::new(file, lexeme.range),
            starts_line: lexeme.starts_line,
        })
        .collect()
}

/// The only comment that is kept as a token is one that never ends.
pub fn unclosed_comment(token: &Token) -> Option<Diagnostic> {
    (token.kind == Kind::Comment)
        .then(|| Problem::Unclosed("/*", "*/").at(Span { end: token.span.start + 2, ..token.span }))
}

/// Reports a character that does not belong, and gives the token that was probably meant, so that
/// one full-width bracket causes one error.
pub fn without_stray(token: Token, diagnostics: &mut Vec<Diagnostic>) -> Option<Token> {
    match token.kind {
        Kind::Comment => {
            diagnostics.extend(unclosed_comment(&token));
            None
        }
        Kind::Stray => {
            let found = token.text.chars().next()?;
            let meant = look_alike(found);
            diagnostics.push(Problem::StrayCharacter { found, meant }.at(token.span));
            let meant = tokenize(meant?, token.span.file).pop()?;
            Some(Token { span: token.span, starts_line: token.starts_line, ..meant })
        }
        _ => Some(token),
    }
}

/// The plain character in whose place a Chinese keyboard, a word processor or a web page puts this one.
fn look_alike(found: char) -> Option<&'static str> {
    const ASCII: &str =
        r##"!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;
    Some(match found {
        '！'..='～' => &ASCII[found as usize - '！' as usize..][..1],
        '。' => ".",
        '、' => ",",
        '“' | '”' | '\'' | '‘' | '’' => "\"",
        '【' => "[",
        '】' => "]",
        '《' => "<",
        '》' => ">",
        '–' | '—' | '−' => "-",
        '×' => "*",
        '÷' => "/",
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => "",
        _ if found.is_whitespace() => " ",
        _ => return None,
    })
}

pub struct Cursor<'a> {
    tokens: &'a [Token],
    pub position: usize,
    /// A token with no text, which is what every read past the last token gives.
    end: Token,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token], end: Span) -> Self {
        Self {
            tokens,
            position: 0,
            end: Token { kind: Kind::Punctuation, text: "".into(), span: end, starts_line: true },
        }
    }

    pub fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> &Token {
        self.tokens.get(self.position + distance).unwrap_or(&self.end)
    }

    pub fn is_done(&self) -> bool {
        self.position >= self.tokens.len()
    }

    pub fn take(&mut self) -> Token {
        let token = self.peek().clone();
        self.position = self.tokens.len().min(self.position + 1);
        token
    }

    /// Where the last token taken stands.
    pub fn previous(&self) -> Span {
        self.position.checked_sub(1).map_or(self.peek().span, |last| self.tokens[last].span)
    }

    pub fn at(&self, text: &str) -> bool {
        self.peek().is(text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    /// Missing punctuation is reported where it should be, not at whatever comes next.
    pub fn expect(&mut self, text: &'static str) -> Result<Span, Diagnostic> {
        if self.eat(text) { Ok(self.previous()) } else { Err(Problem::Missing(text).at(self.previous().after())) }
    }

    pub fn expect_kind(&mut self, kind: Kind, wanted: Wanted) -> Result<Token, Diagnostic> {
        if self.peek().kind == kind { Ok(self.take()) } else { Err(self.unexpected(wanted)) }
    }

    pub fn unexpected(&self, wanted: Wanted) -> Diagnostic {
        Problem::Expected { wanted, found: self.peek().text.to_string() }.at(self.peek().span)
    }
}

/// The known name that `name` is most likely a misspelling of.
pub fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let lowercase = name.to_lowercase();
    let tolerance = (name.len() / 3).min(3);
    let near =
        known.into_iter().filter(|known| known.len().abs_diff(name.len()) <= tolerance && !known.starts_with("__"));
    let (distance, best) = near.map(|known| (strsim::osa_distance(&lowercase, &known.to_lowercase()), known)).min()?;
    (distance <= tolerance && best != name).then(|| best.to_owned())
}
