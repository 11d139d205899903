//! The choices that are made when a shader is compiled: its keywords, and state set by `[property]`.

use std::collections::BTreeMap;

use super::preprocess::Environment;
use super::shaderlab::{Declared, Dialect, Tags};
use super::syntax::lexer::Kind;
use super::syntax::token::Token;
use super::{Origin, Property, PropertyKind, Switches};

/// Unity's ready-made keyword lines, each with the keywords that are on in our scene and those that are off.
const SHORTCUTS: [(&str, &str, &str); 4] = [
    (
        "multi_compile_fwdbase",
        "DIRECTIONAL LIGHTPROBE_SH",
        "SHADOWS_SCREEN SHADOWS_SHADOWMASK LIGHTMAP_ON VERTEXLIGHT_ON",
    ),
    ("multi_compile_fwdbasealpha", "DIRECTIONAL LIGHTPROBE_SH", "LIGHTMAP_ON VERTEXLIGHT_ON"),
    ("multi_compile_fog", "", "FOG_LINEAR FOG_EXP FOG_EXP2"),
    ("multi_compile_instancing", "", "INSTANCING_ON"),
];

/// Each switch that was consulted, with the value that was given for it, if any.
pub type Consulted = BTreeMap<String, Option<f32>>;

/// Makes the choices for one compile, and remembers what they depended on.
pub struct Variant<'a> {
    declared: &'a [Declared],
    given: &'a Switches,
    pub consulted: Consulted,
    /// A toggle for each keyword that no property controls.
    pub toggles: Vec<Property>,
    /// Where each of those keywords is first declared.
    pub uncontrolled: Vec<Token>,
}

impl<'a> Variant<'a> {
    pub fn new(declared: &'a [Declared], given: &'a Switches) -> Self {
        Self { declared, given, consulted: BTreeMap::new(), toggles: Vec::new(), uncontrolled: Vec::new() }
    }

    /// A property's value: the given one, or else its default.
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

    /// What the program's `#pragma` lines and the pass's tags tell the preprocessor.
    pub fn environment(&mut self, pragmas: &[Vec<Token>], dialect: Dialect, tags: &Tags) -> Environment {
        let mut environment = Environment { dialect, ..Environment::default() };
        if tags.has_light_mode("ForwardBase") {
            environment.keywords.push("UNITY_PASS_FORWARDBASE".to_owned());
        }
        let mut skipped = Vec::new();
        for (kind, words) in pragmas.iter().filter_map(|pragma| pragma.split_first()) {
            match kind.text.trim_end_matches("_vertex").trim_end_matches("_fragment").trim_end_matches("_local") {
                "target" => {
                    let model = words.first().and_then(|word| word.text.parse::<f32>().ok());
                    environment.target = model.map_or(environment.target, |model| (model * 10.0).round() as u32);
                }
                kind @ ("multi_compile" | "shader_feature" | "dynamic_branch") => {
                    self.choose(kind, words, &mut environment)
                }
                "skip_variants" => skipped.extend(words.iter().map(|word| &*word.text)),
                shortcut => {
                    let Some((_, on, off)) = SHORTCUTS.iter().find(|(name, ..)| *name == shortcut) else { continue };
                    environment.keywords.extend(on.split_whitespace().map(str::to_owned));
                    environment.conditions.extend(off.split_whitespace().map(|keyword| (keyword.to_owned(), false)));
                    skipped.extend(words.iter().any(|word| word.is("noshadow")).then_some("SHADOWS_SCREEN"));
                }
            }
        }
        environment.conditions.retain(|(keyword, _)| !skipped.contains(&keyword.as_str()));
        environment
    }

    /// Takes one keyword from a `#pragma` line: the last that is on, or else the first. `_` stands for none.
    fn choose(&mut self, kind: &str, words: &[Token], environment: &mut Environment) {
        let is_keyword = |word: &&Token| word.kind == Kind::Word && word.text.chars().any(|c| c != '_');
        let may_be_absent = kind != "multi_compile" && words.len() == 1;
        let usual = words.first().filter(|word| is_keyword(word) && !may_be_absent).map(|word| &word.text);
        let mut chosen = usual;
        for word in words.iter().filter(is_keyword) {
            if self.is_on(word, usual == Some(&word.text)) {
                chosen = Some(&word.text);
            }
        }
        for word in words.iter().filter(is_keyword) {
            match chosen == Some(&word.text) {
                true if kind != "dynamic_branch" => environment.keywords.push(word.text.to_string()),
                is_on => environment.conditions.push((word.text.to_string(), is_on)),
            }
        }
    }

    /// Asks the property that controls the keyword. If there is none, the keyword gets a toggle of its own.
    fn is_on(&mut self, word: &Token, by_default: bool) -> bool {
        let keyword = &*word.text;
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
            let kind = PropertyKind::Toggle { default: by_default.into() };
            self.toggles.push(Property::new(keyword.to_owned(), kind, Origin::Keyword));
            self.uncontrolled.push(word.clone());
        }
        self.number(keyword) != 0.0
    }
}
