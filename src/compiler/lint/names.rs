//! A control that does nothing, because the code spells its variable or its keyword in another way.

use super::Lint;
use crate::compiler::pass::DrawnPass;
use crate::compiler::syntax::token::Token;
use crate::compiler::{Diagnostic, Origin, Property, PropertyKind, ShaderlabProblem, TextureInfo};

impl Lint<'_> {
    /// Pairs the uniforms that no property sets with the properties that nothing reads. A script may well set a
    /// uniform, so two names must look alike, or else be the only ones of their kind that are left over.
    pub(super) fn misspelt_variables(&self, properties: &[Property]) -> Vec<Diagnostic> {
        let global = |property: &Property| self.globals.iter().find(|global| global.is(&property.name));
        let is_unread = |property: &&Property| {
            // A hidden property is there for a script or an editor, and has no control that could fail.
            matches!(property.origin, Origin::Declared { .. })
                && !property.hidden
                && global(property).is_none()
                && !self.variant.consulted.contains_key(&property.name)
        };
        let unset: Vec<_> = properties.iter().filter(|property| property.origin == Origin::Script).collect();
        let unread: Vec<_> = properties.iter().filter(is_unread).collect();
        let warning = |variable: &&Property| {
            let fitting = unread.iter().filter(|property| property.is_texture() == variable.is_texture());
            let meant = match most_alike(&variable.name, fitting.map(|property| property.name.as_str())) {
                Some(name) => unread.iter().copied().find(|property| property.name == name),
                None => only_of_kind(&unset, variable).and(only_of_kind(&unread, variable)),
            }?;
            let Origin::Declared { name: place, .. } = meant.origin else { return None };
            let problem =
                ShaderlabProblem::MisspeltVariable { name: variable.name.clone(), property: meant.name.clone(), place };
            Some(problem.at(global(variable).filter(|name| !name.span.file.is_built_in())?.span))
        };
        unset.iter().filter_map(warning).collect()
    }

    /// Finds a property's name misspelt in a command such as `Cull [_Cull]`, or in a variable such as `_MainTex_ST`.
    pub(super) fn misspelt_references(&self, drawn: &[DrawnPass], properties: &[Property]) -> Vec<Diagnostic> {
        let in_commands =
            drawn.iter().flat_map(|pass| pass.shaderlab.commands.properties()).map(|word| (word, &*word.text));
        let in_variables = self.globals.iter().filter_map(|word| Some((word, TextureInfo::named(&word.text)?.0)));
        let warning = |(word, name): (&Token, &str)| {
            if word.span.file.is_built_in()
                || properties.iter().any(|property| property.name == name || word.is(&property.name))
            {
                return None;
            }
            let meant = most_alike(name, self.declared.iter().map(|declared| declared.property.name.as_str()))?;
            let mended = word.text.replacen(name, meant, 1);
            Some(ShaderlabProblem::NoSuchProperty { name: name.to_owned(), mended }.at(word.span))
        };
        in_commands.chain(in_variables).filter_map(warning).collect()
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

/// The property that has the same kind of value as `model`, if there is exactly one.
fn only_of_kind<'a>(properties: &[&'a Property], model: &Property) -> Option<&'a Property> {
    let components = |property: &Property| match property.kind {
        PropertyKind::Texture { .. } => Some(0),
        PropertyKind::Number { .. } | PropertyKind::Toggle { .. } | PropertyKind::Choice { .. } => Some(1),
        PropertyKind::Color { .. } | PropertyKind::Vector { .. } => Some(4),
        PropertyKind::List { .. } => None,
    };
    let mut of_kind = properties.iter().copied().filter(|property| components(property) == components(model));
    of_kind.next().filter(|_| of_kind.next().is_none())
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
