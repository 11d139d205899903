//! Takes one pass's program from tokens to IR, and says what caused its errors where they would not say so themselves.

use super::diagnostics::Insertion;
use super::lower::{Interface, Unit, lower_pass};
use super::preprocess::{Environment, Preprocessed, Preprocessor};
use super::shaderlab::{self, Code};
use super::state::RenderState;
use super::syntax::ast::Item;
use super::syntax::parser;
use super::syntax::token::Token;
use super::types::Type;
use super::{
    Diagnostic, Fatal, Feature, Includes, Problem, Severity, ShaderlabProblem, Sources, Stages, has_errors, library,
};

/// A pass that is drawn, with the choices that its variant makes.
#[derive(Clone)]
pub struct DrawnPass<'a> {
    /// Its place among the passes that are drawn.
    pub index: usize,

    pub shaderlab: &'a shaderlab::Pass,
    pub code: &'a Code,
    pub state: RenderState,
    pub environment: Environment,
}

/// What `lint` needs to know of a program as it was written.
pub struct Written {
    pub text: Preprocessed,
    /// The names of the variables outside any function, where they are declared.
    pub globals: Vec<Token>,
}

impl DrawnPass<'_> {
    /// The stages are `None` if the pass has a mistake, which is then among the interface's diagnostics.
    pub fn lower(
        &self,
        includes: &dyn Includes,
        sources: &mut Sources,
        interface: &mut Interface,
    ) -> Fatal<(Written, Option<Stages>)> {
        let mut text = Preprocessor::new(includes, sources, &mut interface.diagnostics)
            .run(&self.code.tokens, &self.environment)?;
        refuse_other_stages(&text.pragmas)?;
        replace_fixed(&mut text, &mut interface.diagnostics);

        let earlier = interface.diagnostics.len();
        let mut outcome = self.parse_and_lower(&text, sources, interface);
        if (outcome.is_err() || has_errors(&interface.diagnostics[earlier..]))
            && let Some(cause) = shadertoy_code(&text).or_else(|| library::first_not_included(&text))
        {
            interface.diagnostics.truncate(earlier);
            outcome = Err(cause);
        }
        for diagnostic in interface.diagnostics[earlier..].iter_mut().chain(outcome.as_mut().err()) {
            // Only the shader's own declarations and macros can break our includes.
            if diagnostic.span.file.is_built_in() {
                diagnostic.span = self.shaderlab.span;
            }
            if let Problem::Shaderlab(ShaderlabProblem::NeedsInclude { insertion, .. }) = &mut diagnostic.problem {
                *insertion = self.place_for_include(sources).map(Box::new);
            }
        }
        outcome.map(|(globals, stages)| (Written { text, globals }, stages))
    }

    fn parse_and_lower(
        &self,
        text: &Preprocessed,
        sources: &Sources,
        interface: &mut Interface,
    ) -> Fatal<(Vec<Token>, Option<Stages>)> {
        let items = parser::parse(&text.tokens, self.code.end, &mut interface.diagnostics).map_err(|error| {
            if !error.span.file.is_built_in() {
                return error;
            }
            // A mistake that shows only in one of our includes was made just before it.
            let so_far = text.tokens.iter().map(|token| token.span).take_while(|&span| span != error.span);
            let last_written = so_far.filter(|span| !span.file.is_built_in()).last();
            error.problem.at(last_written.unwrap_or(self.shaderlab.span))
        })?;
        interface.diagnostics.extend(library::redeclarations(text, &items, sources));

        let entry = |stage: &'static str| {
            let named = text.pragmas.iter().rfind(|pragma| pragma[0].is(stage)).and_then(|pragma| pragma.get(1));
            named.ok_or_else(|| ShaderlabProblem::MissingPragma(stage).at(self.shaderlab.span))
        };
        let unit = Unit {
            items: &items,
            macros: &text.other_names(),
            sources,
            pass: self.index,
            target: self.environment.target,
        };
        let stages = lower_pass(&unit, [entry("vertex")?, entry("fragment")?], interface);
        let globals = items.iter().filter(|item| matches!(item, Item::Global(_))).map(|item| item.name().clone());
        Ok((globals.collect(), stages))
    }

    /// Compiles the pass with shadows on, and then with fog on too, if its `#pragma`s let Unity do so. Our scene has
    /// neither, and while they are off their macros are empty and hide any misuse.
    pub fn check_switched_on(&self, includes: &dyn Includes, sources: &mut Sources, interface: &mut Interface) {
        let mut pass = self.clone();
        for (keyword, feature) in [("SHADOWS_SCREEN", Feature::Shadows), ("FOG_LINEAR", Feature::Fog)] {
            if has_errors(&interface.diagnostics) || !pass.environment.switch_on(keyword) {
                continue;
            }
            let mut scratch = Interface::default();
            scratch.properties.clone_from(&interface.properties);
            let fatal = pass.lower(includes, sources, &mut scratch).err();
            let found: Vec<_> = scratch.diagnostics.into_iter().chain(fatal).collect();
            // Code that we cannot run may be sound in Unity, and is not needed here.
            if found.iter().any(|it| matches!(it.problem, Problem::Unsupported(_))) {
                return;
            }
            let first = found.into_iter().filter(|it| it.severity() == Severity::Error).min_by_key(|it| it.span);
            interface.diagnostics.extend(first.map(|Diagnostic { span, problem }| {
                ShaderlabProblem::BreaksWhenOn { feature, cause: Box::new(problem) }.at(span)
            }));
        }
    }

    /// Where a missing `#include` should go: after the program's opening `#pragma`s and Unity's other includes.
    fn place_for_include(&self, sources: &Sources) -> Option<Insertion> {
        let is_preamble = |line: &[Token]| match line {
            [hash, name, ..] if hash.is("#") && name.is("pragma") => true,
            [hash, name, path] => hash.is("#") && name.is("include") && library::find(path.unquoted()).is_some(),
            _ => false,
        };
        let mut lines = self.code.lines().peekable();
        let preamble = std::iter::from_fn(|| lines.next_if(|line| is_preamble(line))).last();
        let model = preamble.or_else(|| lines.next())?;
        let first = model[0].span;
        let text = &sources.get(first.file).text;
        let line = text[..first.start as usize].rsplit('\n').next()?;
        let line_break = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
        Some(match preamble {
            Some(_) => Insertion { at: model.last()?.span.after(), before: line_break, after: String::new() },
            None => Insertion { at: first.before(), before: String::new(), after: line_break },
        })
    }
}

fn refuse_other_stages(pragmas: &[Vec<Token>]) -> Fatal<()> {
    for name in pragmas.iter().map(|pragma| &pragma[0]) {
        match &*name.text {
            "surface" => return Err(Problem::Unsupported(Feature::Surface).at(name.span)),
            "geometry" | "hull" | "domain" => return Err(Problem::Unsupported(Feature::GeometryStage).at(name.span)),
            _ => {}
        }
    }
    Ok(())
}

/// Refuses each `fixed` type that no macro has replaced, since HLSL has none, and reads on as if it were `half`.
fn replace_fixed(text: &mut Preprocessed, diagnostics: &mut Vec<Diagnostic>) {
    let is_fixed = |token: &Token| token.text.starts_with("fixed") && Type::named(&token.text).is_some();
    let mut names: Vec<_> = text.tokens.iter().filter(|token| is_fixed(token)).map(|it| it.text.clone()).collect();
    names.sort();
    names.dedup();
    // A shader may give itself these types with `typedef half4 fixed4;`.
    names.retain(|name| !text.has_typedef(name));
    for token in text.tokens.iter_mut().filter(|token| names.contains(&token.text)) {
        let half = token.text.replace("fixed", "half");
        diagnostics.push(ShaderlabProblem::NoFixed { name: token.text.to_string(), half: half.clone() }.at(token.span));
        token.text = half.into();
    }
}

/// Finds Shadertoy's `mainImage(out vec4 …)` pasted as it is. A port to Cg may keep the function's name.
fn shadertoy_code(text: &Preprocessed) -> Option<Diagnostic> {
    let is_pasted = |[name, _, _, first_type]: &&[Token; 4]| name.is("mainImage") && first_type.is("vec4");
    let [name, ..] = text.tokens.array_windows().find(is_pasted)?;
    (!text.has_typedef("vec4")).then(|| ShaderlabProblem::Shadertoy.at(name.span))
}
