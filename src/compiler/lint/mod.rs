//! Warnings of what Unity accepts in silence, and then draws wrongly.

mod light;
mod names;
mod queue;

use super::pass::{DrawnPass, Written};
use super::shaderlab::Declared;
use super::syntax::token::Token;
use super::variant::Variant;
use super::{Diagnostic, Feature, Problem, Property, Stages, Uniform};

/// Gathers what the passes declare and test, since a name is misspelt only if no pass has it right.
pub struct Lint<'a> {
    declared: &'a [Declared],
    variant: &'a Variant<'a>,
    /// The variables outside functions, where they are declared.
    globals: Vec<Token>,
    /// The names that an `#if` asked about, and that were no macros.
    undefined: Vec<Token>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Lint<'a> {
    pub fn new(declared: &'a [Declared], variant: &'a Variant<'a>) -> Self {
        Self { declared, variant, globals: Vec::new(), undefined: Vec::new(), warnings: Vec::new() }
    }

    pub fn add_pass(&mut self, pass: &DrawnPass, written: Written, stages: &Stages, uniforms: &[Uniform]) {
        self.warnings.extend(light::read_without_light_mode(
            &pass.shaderlab.tags,
            &written.text.tokens,
            stages,
            uniforms,
        ));
        self.globals.extend(written.globals);
        self.undefined.extend(written.text.undefined);
    }

    pub fn finish(mut self, drawn: &[DrawnPass], properties: &[Property]) -> Vec<Diagnostic> {
        let stage_tests = self.undefined.iter().filter(|name| name.text.starts_with("SHADER_STAGE_"));
        self.warnings.extend(stage_tests.map(|name| Problem::LeftOut(Feature::StageMacro).at(name.span)));
        self.warnings.extend(queue::covered_by_sky(drawn));
        self.warnings.extend(self.misspelt_variables(properties));
        self.warnings.extend(self.misspelt_references(drawn, properties));
        self.warnings.extend(self.misspelt_keywords(drawn));
        self.warnings
    }
}
