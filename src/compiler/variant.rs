//! The choices that are made when a shader is compiled: its keywords, and state set by `[property]`.

use std::collections::BTreeMap;

use super::shaderlab::Declared;
use super::syntax::token::Token;
use super::{Origin, Property, PropertyKind, Switches};

/// Each switch that was consulted, as it was given.
pub type Consulted = BTreeMap<String, Option<f32>>;

pub struct Variant<'a> {
    declared: &'a [Declared],
    given: &'a Switches,
    pub consulted: Consulted,
    /// A toggle for each keyword that no property controls.
    pub toggles: Vec<Property>,
}

impl<'a> Variant<'a> {
    pub fn new(declared: &'a [Declared], given: &'a Switches) -> Self {
        Self { declared, given, consulted: BTreeMap::new(), toggles: Vec::new() }
    }

    pub fn number(&mut self, name: &str) -> f32 {
        let given = self.given.get(name).copied();
        self.consulted.insert(name.to_owned(), given);
        let mut properties = self.declared.iter().map(|declared| &declared.property).chain(&self.toggles);
        given.unwrap_or_else(|| {
            match properties.find(|property| property.name == name).map(|property| &property.kind) {
                Some(
                    &(PropertyKind::Number { default, .. }
                    | PropertyKind::Toggle { default }
                    | PropertyKind::Choice { default, .. }),
                ) => default,
                _ => 0.0,
            }
        })
    }

    /// One keyword from each `multi_compile` or `shader_feature` line: the last that is on, or else the first.
    pub fn keywords(&mut self, program: &[Token]) -> Vec<String> {
        let mut keywords = Vec::new();
        for line in program.chunk_by(|_, next| !next.starts_line) {
            let [hash, pragma, kind, words @ ..] = line else { continue };
            let kind = kind.text.trim_end_matches("_vertex").trim_end_matches("_fragment").trim_end_matches("_local");
            if !hash.is("#") || !pragma.is("pragma") || !matches!(kind, "multi_compile" | "shader_feature") {
                continue;
            }
            let is_keyword =
                |word: &&Token| word.kind == super::lexer::Kind::Word && word.text.chars().any(|c| c != '_');
            let may_be_absent = kind == "shader_feature" && words.len() == 1;
            let usual = words.first().filter(|word| is_keyword(word) && !may_be_absent);
            let mut chosen = usual;
            for word in words.iter().filter(is_keyword) {
                if self.is_on(&word.text, usual.is_some_and(|usual| usual.text == word.text)) {
                    chosen = Some(word);
                }
            }
            keywords.extend(chosen.map(|word| word.text.to_string()));
        }
        keywords
    }

    fn is_on(&mut self, keyword: &str, by_default: bool) -> bool {
        for Declared { property, keywords } in self.declared {
            if let Some(&(_, on)) = keywords.iter().find(|(known, _)| known == keyword) {
                let value = self.number(&property.name);
                return if matches!(property.kind, PropertyKind::Toggle { .. }) {
                    (value != 0.0) == (on != 0.0)
                } else {
                    value == on
                };
            }
        }
        if !self.consulted.contains_key(keyword) {
            self.toggles.push(Property::new(
                keyword.to_owned(),
                PropertyKind::Toggle { default: by_default.into() },
                Origin::Keyword,
            ));
        }
        self.number(keyword) != 0.0
    }
}
