//! Parts a `.shader` file into its ShaderLab and the blocks of Cg inside it, which follow different rules.

use std::borrow::Cow;

use super::Parsed;
use crate::compiler::diagnostics::Feature;
use crate::compiler::preprocess::as_written;
use crate::compiler::syntax::lexer::{Kind, lex};
use crate::compiler::syntax::token::{Token, tokenize, unclosed_comment, without_stray};
use crate::compiler::{Diagnostic, FileId, Problem, ShaderlabProblem, Span};

/// Whether a block is a `CG…` or an `HLSL…` one. Only the first gets Unity's includes without asking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Cg,
    Hlsl,
}

/// The words that open and close a block of code.
const BLOCKS: [(&str, &str, Dialect); 4] = [
    ("CGPROGRAM", "ENDCG", Dialect::Cg),
    ("CGINCLUDE", "ENDCG", Dialect::Cg),
    ("HLSLPROGRAM", "ENDHLSL", Dialect::Hlsl),
    ("HLSLINCLUDE", "ENDHLSL", Dialect::Hlsl),
];

/// What stands between two words such as `CGPROGRAM` and `ENDCG`.
pub struct Code {
    pub dialect: Dialect,
    pub tokens: Vec<Token>,
    /// Where its closing word stands.
    pub end: Span,
}

impl Code {
    pub fn lines(&self) -> impl Iterator<Item = &[Token]> {
        self.tokens.chunk_by(|_, next| !next.starts_line)
    }
}

pub struct Outline {
    /// The ShaderLab, in which only the opening word of each block is left.
    pub tokens: Vec<Token>,
    /// The blocks, in the order of their opening words.
    pub blocks: Vec<Code>,
    /// The empty span after the file's last token.
    pub end: Span,
}

/// Whether a block of code starts after this word.
pub fn opens_block(word: &str) -> bool {
    BLOCKS.iter().any(|&(open, ..)| word == open)
}

/// Mistakes that can be read past go into `diagnostics`.
pub fn outline(text: &str, diagnostics: &mut Vec<Diagnostic>) -> Parsed<Outline> {
    let tokens = tokenize(&without_nested_comments(text), FileId::MAIN);
    if let Some(diagnostic) = other_format(&tokens, text) {
        return Err(diagnostic);
    }
    let end = tokens.last().map_or(Span::default(), |last| last.span.after());
    let mut outline = Outline { tokens: Vec::new(), blocks: Vec::new(), end };
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        let rest = tokens.as_slice();
        if token.is("GLSLPROGRAM") {
            return Err(Problem::Unsupported(Feature::Glsl).at(token.span));
        } else if token.is("#")
            && let [name, ..] = rest
            && (name.is("warning") || name.is("error"))
        {
            let len = rest[1..].iter().take_while(|token| !token.starts_line).count();
            let message = as_written(&rest[1..=len], text);
            let problem =
                if name.is("error") { ShaderlabProblem::ErrorDirective } else { ShaderlabProblem::WarningDirective };
            diagnostics.push(problem(message).at(token.span.to(name.span)));
            tokens.nth(len);
            continue;
        } else if let Some(&(open, close, dialect)) = BLOCKS.iter().find(|(open, ..)| token.is(open)) {
            let Some(len) = rest.iter().position(|token| token.is(close)) else {
                // An unclosed comment may be what swallowed the end.
                let comment = rest.last().and_then(unclosed_comment);
                return Err(comment.unwrap_or(Problem::Unclosed(open, close).at(token.span)));
            };
            let end = rest[len].span;
            let mut code: Vec<Token> = tokens.by_ref().take(len).collect();
            // A directive may follow the opening word on its line.
            code.iter_mut().take(1).for_each(|first| first.starts_line = true);
            outline.blocks.push(Code { dialect, tokens: code, end });
            tokens.next();
        }
        outline.tokens.extend(without_stray(token, diagnostics));
    }
    Ok(outline)
}

/// Recognises the files that students most often take for ShaderLab.
fn other_format(tokens: &[Token], text: &str) -> Option<Diagnostic> {
    let first = tokens.first().filter(|first| !first.text.eq_ignore_ascii_case("Shader"))?;
    if first.is("{") && ["ShaderGraph", "m_SGVersion", "m_SerializableNodes"].iter().any(|mark| text.contains(mark)) {
        return Some(ShaderlabProblem::ShaderGraph.at(first.span));
    }
    let has_code = tokens.iter().any(|token| opens_block(&token.text));
    let main_image = tokens.iter().find(|token| token.is("mainImage") && !has_code)?;
    Some(ShaderlabProblem::Shadertoy.at(main_image.span))
}

/// In ShaderLab one `/* */` comment may hold another, but not in Cg, whose rule the lexer follows. This blanks out
/// the inside of each such comment, and leaves all other text at its offset.
fn without_nested_comments(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    let mut start = 0;
    while text[start..].contains("/*")
        && let Some(comment) = nested_comment(&text[start..])
    {
        let inside = start + comment.start + 2..start + comment.end - 2;
        text.to_mut().replace_range(inside.clone(), &" ".repeat(inside.len()));
        start += comment.end;
    }
    text
}

/// The first comment outside the blocks of code that holds another, and whose marks pair up.
fn nested_comment(text: &str) -> Option<std::ops::Range<usize>> {
    let mut closing_word = None;
    for lexeme in lex(text) {
        let word = &text[lexeme.range.clone()];
        if closing_word.is_some() {
            closing_word.take_if(|close| *close == word);
        } else if lexeme.kind == Kind::Comment && word.starts_with("/*") && word[2..].contains("/*") {
            let start = lexeme.range.start;
            return comment_len(&text.as_bytes()[start..]).map(|len| start..start + len);
        } else {
            closing_word = BLOCKS.iter().find(|&&(open, ..)| word == open).map(|&(_, close, _)| close);
        }
    }
    None
}

/// How far it is to the end of the `*/` that pairs up with the `/*` at the start.
fn comment_len(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let mut rest = text;
    loop {
        let (change, after) = match rest {
            [b'/', b'*', after @ ..] => (1, after),
            [b'*', b'/', after @ ..] => (-1, after),
            [_, after @ ..] => (0, after),
            [] => return None,
        };
        depth += change;
        rest = after;
        if depth == 0 {
            return Some(text.len() - rest.len());
        }
    }
}
