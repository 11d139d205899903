//! Things that come in more than one language.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::language::Language;

/// A value in at least one language, which stands in for any that is missing.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<Language, T>")]
pub struct Localized<T>(BTreeMap<Language, T>);

impl<T> Localized<T> {
    pub fn get(&self, language: Language) -> &T {
        self.0.get(&language).or_else(|| self.0.values().next()).expect("there is at least one language")
    }

    pub fn iter(&self) -> impl Iterator<Item = (Language, &T)> {
        self.0.iter().map(|(&language, value)| (language, value))
    }
}

impl<T> TryFrom<BTreeMap<Language, T>> for Localized<T> {
    type Error = &'static str;

    fn try_from(values: BTreeMap<Language, T>) -> Result<Self, Self::Error> {
        if values.is_empty() { Err("expected text under `en` or `zh`") } else { Ok(Self(values)) }
    }
}
