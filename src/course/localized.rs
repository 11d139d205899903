//! Things that come in more than one language.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::language::Language;

/// A value in at least one language, which stands in for any that is missing.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<Language, T>")]
pub struct Localized<T>(BTreeMap<Language, T>);

impl<T> Localized<T> {
    pub(super) fn each(mut value: impl FnMut(Language) -> T) -> Self {
        Self(Language::ALL.map(|language| (language, value(language))).into())
    }

    pub(super) fn map<'a, U>(&'a self, mut change: impl FnMut(&'a T) -> U) -> Localized<U> {
        Localized(self.iter().map(|(language, value)| (language, change(value))).collect())
    }

    pub(super) fn try_map<'a, U, E>(
        &'a self,
        mut change: impl FnMut(Language, &'a T) -> Result<U, E>,
    ) -> Result<Localized<U>, E> {
        let changed = self.iter().map(|(language, value)| Ok((language, change(language, value)?)));
        changed.collect::<Result<_, E>>().map(Localized)
    }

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
