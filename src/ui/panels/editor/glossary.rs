//! One line of help for each word that a shader can use without declaring it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::syntax::Lexed;
use crate::compiler::lexer::Kind;
use crate::language::Language;

pub struct Help {
    /// How the word is written, such as `lerp(a, b, t)`.
    pub usage: String,
    meanings: BTreeMap<Language, String>,
}

impl Help {
    pub fn meaning(&self, language: Language) -> &str {
        &self.meanings[&language]
    }
}

pub fn glossary() -> &'static BTreeMap<String, Help> {
    static GLOSSARY: LazyLock<BTreeMap<String, Help>> = LazyLock::new(|| {
        let mut glossary = BTreeMap::new();
        for (language, file) in [
            (Language::English, include_str!("../../../../assets/locales/glossary/en.toml")),
            (Language::Chinese, include_str!("../../../../assets/locales/glossary/zh.toml")),
        ] {
            for (usages, meaning) in toml::from_str::<BTreeMap<String, String>>(file).expect("the tests read it") {
                for usage in usages.split(" | ") {
                    let word = usage.split_once('(').map_or(usage, |(word, _)| word);
                    let new = || Help { usage: usage.to_owned(), meanings: BTreeMap::new() };
                    glossary.entry(word.to_owned()).or_insert_with(new).meanings.insert(language, meaning.clone());
                }
            }
        }
        glossary
    });
    &GLOSSARY
}

pub fn help_on_word(lexed: &Lexed, place: usize) -> Option<&'static Help> {
    let word = lexed.touching(place, Kind::Word)?;
    let is_member = lexed.text()[..word.start].ends_with('.');
    glossary().get(&lexed.text()[word]).filter(|_| !is_member)
}

/// Help on the innermost known function whose brackets are open at a place.
pub fn help_on_call(lexed: &Lexed, place: usize) -> Option<&'static Help> {
    let mut statement = lexed.before(place).take_while(|(_, text)| !matches!(*text, ";" | "{" | "}")).peekable();
    let mut depth = 0;
    while let Some((_, text)) = statement.next() {
        match text {
            ")" => depth += 1,
            "(" if depth > 0 => depth -= 1,
            "(" if let Some(help) = glossary().get(statement.peek()?.1) => return Some(help),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compiler::{WordClass, vocabulary};

    #[test]
    fn the_glossary_and_the_compiler_know_the_same_words() {
        let needs_help = |(_, class): &(_, &WordClass)| **class == WordClass::Intrinsic;
        let words = vocabulary().iter().filter(needs_help).map(|(word, _)| word);
        let unexplained: Vec<_> = words.filter(|&word| !glossary().contains_key(word)).collect();
        assert!(unexplained.is_empty(), "{unexplained:?}");
        assert!(glossary().values().all(|help| help.meanings.len() == Language::ALL.len()));
        // Semantics and property types mean something only in their own places, so they are not vocabulary.
        let unknown = glossary().keys().filter(|&word| !vocabulary().contains_key(word)).map(String::as_str);
        let expected = "NORMAL POSITION Range SV_POSITION SV_Target TEXCOORD0 TEXCOORD1 TEXCOORD2 TEXCOORD3";
        assert_eq!(unknown.collect::<Vec<_>>().join(" "), expected);
    }

    #[test]
    fn help_is_on_the_call_that_the_caret_is_in() {
        let usage = |code: &str| help_on_call(&Lexed::new(code), code.len()).map(|help| help.usage.as_str());
        assert_eq!(usage("c = lerp(sin(x), own(1, "), Some("lerp(a, b, t)"));
        assert_eq!(usage("c = lerp(a, b, sin("), Some("sin(angle)"));
        assert_eq!(usage("c = sin(x; d = "), None);
    }
}
