//! A control that does nothing, because the code spells its variable or its keyword in another way.

use super::Lint;
use crate::compiler::pass::DrawnPass;
use crate::compiler::syntax::token::Token;
use crate::compiler::{Diagnostic, Origin, Property, PropertyKind, ShaderlabProblem};

impl Lint<'_> {
    /// Pairs the uniforms that no property sets with the properties that nothing reads. A script may well set a
    /// uniform, so two names must look alike, or else be the only ones of their kind that are left over.
    pub(super) fn misspelt_variables(&self, properties: &[Property]) -> Vec<Diagnostic> {
        let global = |property: &Property| self.globals.iter().find(|global| global.is(&property.name));
        let is_unread = |property: &&Property| {
            matches!(property.origin, Origin::Declared { .. })
                && global(property).is_none()
                && !self.variant.consulted.contains_key(&property.name)
        };
        let unset: Vec<_> = properties.iter().filter(|property| property.origin == Origin::Script).collect();
        let unread: Vec<_> = properties.iter().filter(is_unread).collect();
        let warning = |variable: &&Property| {
            let unread: Vec<_> = unread.iter().filter(|it| is_same_kind(it, variable)).collect();
            let is_alone = unset.iter().filter(|other| is_same_kind(other, variable)).count() == 1;
            let meant = most_alike(&variable.name, unread.iter().map(|property| property.name.as_str()))
                .or_else(|| unread.first().filter(|_| is_alone && unread.len() == 1).map(|only| only.name.as_str()))?;
            let Origin::Declared { name: place, .. } = unread.iter().find(|it| it.name == meant)?.origin else {
                return None;
            };
            let problem =
                ShaderlabProblem::MisspeltVariable { name: variable.name.clone(), property: meant.to_owned(), place };
            Some(problem.at(global(variable).filter(|name| !name.span.file.is_built_in())?.span))
        };
        unset.iter().filter_map(warning).collect()
    }

    /// Finds the keywords of `[Toggle]` and `[KeywordEnum]` that a `#pragma` or an `#if` has wrong, or that no
    /// `#pragma` declares.
    pub(super) fn misspelt_keywords(&self, drawn: &[DrawnPass]) -> Vec<Diagnostic> {
        let is_declared = |keyword: &str| drawn.iter().any(|pass| pass.environment.declares(keyword));
        let switched = || {
            self.declared
                .iter()
                .flat_map(|it| it.keywords.iter().map(|(keyword, _)| (keyword.as_str(), &it.property.name)))
        };
        let misspelt = |word: &Token, candidates: Vec<&str>| {
            let meant = most_alike(&word.text, candidates)?;
            let (_, property) = switched().find(|&(keyword, _)| keyword == meant)?;
            let problem = ShaderlabProblem::MisspeltKeyword {
                name: word.text.to_string(),
                property: property.clone(),
                keyword: meant.to_owned(),
            };
            Some(problem.at(word.span))
        };
        let keywords = || switched().map(|(keyword, _)| keyword);

        let undeclared: Vec<_> = keywords().filter(|keyword| !is_declared(keyword)).collect();
        let in_pragmas = self.variant.uncontrolled.iter().filter_map(|word| misspelt(word, undeclared.clone()));
        let mut tested: Vec<_> = self.undefined.iter().filter(|word| !is_declared(&word.text)).collect();
        tested.sort_by_key(|word| (&word.text, word.span));
        tested.dedup_by_key(|word| &word.text);
        let in_conditions = tested.into_iter().filter_map(|word| match undeclared.contains(&&*word.text) {
            true => Some(ShaderlabProblem::UndeclaredKeyword(word.text.to_string()).at(word.span)),
            false => misspelt(word, keywords().collect()),
        });
        in_pragmas.chain(in_conditions).collect()
    }
}

/// Whether a variable for the one property could stand for the other.
fn is_same_kind(a: &Property, b: &Property) -> bool {
    let components = |property: &Property| match property.kind {
        PropertyKind::Texture { .. } => Some(0),
        PropertyKind::Number { .. } | PropertyKind::Toggle { .. } | PropertyKind::Choice { .. } => Some(1),
        PropertyKind::Color { .. } | PropertyKind::Vector { .. } => Some(4),
        PropertyKind::List { .. } => None,
    };
    components(a) == components(b)
}

/// The candidate that is most like the name, if any is much like it. Letter case and underscores do not count, nor
/// does the `_ON` that Unity adds to a toggle's keyword.
fn most_alike<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// As measured by Jaro and Winkler, whose scale favours a common beginning.
    const MUCH_ALIKE: f64 = 0.88;
    let letters = |name: &str| name.trim_end_matches("_ON").replace('_', "").to_lowercase();
    let scored = candidates.into_iter().map(|other| (strsim::jaro_winkler(&letters(name), &letters(other)), other));
    scored.filter(|&(score, _)| score >= MUCH_ALIKE).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}
