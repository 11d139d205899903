//! Takes from the library only the declarations that a pass needs.
//!
//! Every keystroke compiles, and the library is many times longer than a lesson's shader. So the preprocessor sets
//! each of the library's declarations aside unread. Those whose names the shader mentions are then expanded and put
//! back in their places, with those that they mention in turn. The parser and the later stages see nothing else.

use rustc_hash::FxHashMap;

use super::macros::Macros;
use crate::compiler::library::{self, Declaration};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::Token;
use crate::compiler::{Diagnostic, Span};

/// A declaration that was set aside.
pub struct Deferred {
    pub declaration: Declaration,
    /// How many of the shader's own tokens come before it.
    pub position: usize,
}

/// Merges the shader's own tokens with the declarations that they or the `entries` need.
pub fn link<'a>(
    written: Vec<Token>,
    entries: impl Iterator<Item = &'a Token>,
    deferred: &[Deferred],
    macros: &mut Macros,
) -> Result<Vec<Token>, Diagnostic> {
    let mut unmentioned: FxHashMap<&str, Vec<(usize, Span)>> = FxHashMap::default();
    for (index, Deferred { declaration, .. }) in deferred.iter().enumerate() {
        unmentioned.entry(&declaration.name.text).or_default().extend(declaration.text.map(|text| (index, text)));
    }
    let mut mention = |token: &Token| {
        (token.kind == Kind::Word).then(|| unmentioned.remove(&*token.text)).flatten().unwrap_or_default()
    };

    let mut due: Vec<_> = entries.flat_map(&mut mention).collect();
    due.extend(written.iter().flat_map(&mut mention));
    let mut needed = Vec::new();
    while let Some((index, text)) = due.pop() {
        let file = library::tokens(text.file);
        let [start, end] = [text.start, text.end].map(|byte| file.partition_point(|token| token.span.start < byte));
        let tokens = macros.expand(&file[start..end], &mut Vec::new())?;
        due.extend(tokens.iter().flat_map(&mut mention));
        needed.push((index, tokens));
    }
    needed.sort_by_key(|&(index, _)| index);

    let mut linked = Vec::new();
    let mut written = written.into_iter();
    let mut taken = 0;
    for (index, tokens) in needed {
        let position = deferred[index].position;
        linked.extend(written.by_ref().take(position - taken).chain(tokens));
        taken = position;
    }
    linked.extend(written);
    Ok(linked)
}
