//! One line of help for each word that a shader can use without declaring it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::syntax::Lexed;
use crate::compiler::lexer::Kind;
use crate::language::Language;

/// How the word is written, then what it means in English and in Chinese.
#[derive(Clone, Debug, Deserialize)]
pub struct Help(String, String, String);

impl Help {
    pub fn usage(&self) -> &str {
        &self.0
    }

    pub fn meaning(&self, language: Language) -> &str {
        language.pick(&self.1, &self.2)
    }
}

pub fn glossary() -> &'static BTreeMap<String, Help> {
    static GLOSSARY: LazyLock<BTreeMap<String, Help>> = LazyLock::new(|| {
        let entries: BTreeMap<String, Help> = toml::from_str(include_str!("glossary.toml")).expect("it is tested");
        let words = entries.iter().flat_map(|(words, help)| words.split(' ').map(move |word| (word, help)));
        words.map(|(word, help)| (word.to_owned(), help.clone())).collect()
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
