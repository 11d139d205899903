//! The `Tags` that decide whether and when a pass is drawn.

use super::{Parsed, Parser};
use crate::compiler::ShaderlabProblem;
use crate::compiler::diagnostics::Wanted;
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::{Token, closest};

/// The keys that change the picture. Any other is allowed, since scripts can read tags.
const KEYS: [&str; 3] = ["LightMode", "Queue", "RenderPipeline"];

/// Those of the built-in pipeline. Unity skips a pass with any other.
const LIGHT_MODES: [&str; 14] = [
    "Always",
    "ForwardBase",
    "ForwardAdd",
    "Deferred",
    "ShadowCaster",
    "ShadowCollector",
    "MotionVectors",
    "Meta",
    "Vertex",
    "VertexLM",
    "VertexLMRGBM",
    "PrepassBase",
    "PrepassFinal",
    "Never",
];

const QUEUES: [(&str, i32); 5] =
    [("Background", 1000), ("Geometry", 2000), ("AlphaTest", 2450), ("Transparent", 3000), ("Overlay", 4000)];

#[derive(Clone, Default)]
pub struct Tags {
    pub light_mode: Option<Token>,
    /// The pass's place in the order of drawing, from the `Queue` tag.
    pub queue: Option<i32>,
    /// The keys that were meant by a misspelt key or value, of which a warning has been given.
    pub misspelt: Vec<&'static str>,
}

impl Tags {
    pub fn has_light_mode(&self, mode: &str) -> bool {
        self.light_mode.as_ref().is_some_and(|own| own.unquoted().eq_ignore_ascii_case(mode))
    }

    /// Whether the pass is one of those that draw an object's own colour under the main light.
    pub fn is_drawn(&self) -> bool {
        self.light_mode.is_none() || self.has_light_mode("Always") || self.has_light_mode("ForwardBase")
    }

    /// Whether only URP knows the pass's `LightMode`.
    pub(super) fn is_for_urp(&self) -> bool {
        let mode = self.light_mode.as_ref().map_or("", Token::unquoted);
        ["Universal", "Lightweight", "SRP"].iter().any(|prefix| mode.starts_with(prefix))
    }

    /// Fills in what is not set here from the tags of the enclosing block.
    pub(super) fn inherit(&mut self, outer: &Self) {
        self.light_mode = self.light_mode.take().or_else(|| outer.light_mode.clone());
        self.queue = self.queue.or(outer.queue);
        self.misspelt.extend(&outer.misspelt);
    }
}

impl Parser<'_> {
    /// Reads `"Key" = "Value"`.
    pub(super) fn tag(&mut self, tags: &mut Tags) -> Parsed<()> {
        let key = self.tag_text()?;
        self.cursor.expect("=")?;
        let value = self.tag_text()?;
        self.cursor.eat(",");
        match key.unquoted().to_ascii_lowercase().as_str() {
            "lightmode" => {
                tags.misspelt
                    .extend(self.warn_if_misspelt(&value, value.unquoted(), &LIGHT_MODES).map(|_| "LightMode"));
                tags.light_mode = Some(value);
            }
            "queue" => {
                let text = value.unquoted();
                let (name, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
                let named = QUEUES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
                let base = named.map(|&(_, number)| number).or_else(|| name.parse().ok());
                tags.queue = base.map(|base| base.saturating_add(offset.replace(' ', "").parse().unwrap_or(0)));
                tags.misspelt
                    .extend(self.warn_if_misspelt(&value, name.trim(), &QUEUES.map(|it| it.0)).map(|_| "Queue"));
            }
            _ => tags.misspelt.extend(self.warn_if_misspelt(&key, key.unquoted(), &KEYS)),
        }
        Ok(())
    }

    /// A key or a value, whose quotes may be left out if it is one word.
    fn tag_text(&mut self) -> Parsed<Token> {
        let kind = if self.cursor.peek().kind == Kind::Word { Kind::Word } else { Kind::String };
        self.cursor.expect_kind(kind, Wanted::Text)
    }

    /// Warns if `word`, which is part of `token`, is nearly one of the `known` words. Gives the one that was meant.
    fn warn_if_misspelt(&mut self, token: &Token, word: &str, known: &[&'static str]) -> Option<&'static str> {
        let meant = closest(word, known.iter().copied()).filter(|meant| !meant.eq_ignore_ascii_case(word))?;
        let mended = token.text.replacen(word, &meant, 1);
        self.diagnostics.push(ShaderlabProblem::MisspeltTag { word: word.to_owned(), mended }.at(token.span));
        known.iter().copied().find(|&known| known == meant)
    }
}
