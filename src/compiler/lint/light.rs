//! A pass that reads the light although Unity does not give it one.

use crate::compiler::ir::Node;
use crate::compiler::shaderlab::Tags;
use crate::compiler::syntax::token::Token;
use crate::compiler::{BuiltIn, Diagnostic, ShaderlabProblem, Stages, Uniform};

/// The beginnings of the names of the library's functions that read the light.
const FUNCTIONS: [&str; 5] = ["UnityWorldSpaceLightDir", "WorldSpaceLightDir", "ObjSpaceLightDir", "ShadeSH", "SHEval"];

/// Whether Unity sets the uniform only for a `ForwardBase` pass.
fn is_light(name: &str) -> bool {
    use BuiltIn::{HarmonicsBlue, HarmonicsGreen, HarmonicsRed, LightColor, LightPosition};
    matches!(BuiltIn::named(name), Some(LightPosition | LightColor | HarmonicsRed | HarmonicsGreen | HarmonicsBlue))
}

/// The optimised stages say whether the light is read, so that a function which only another pass calls does not
/// count. The tokens say where.
pub fn read_without_light_mode(
    tags: &Tags,
    tokens: &[Token],
    stages: &Stages,
    uniforms: &[Uniform],
) -> Option<Diagnostic> {
    if tags.has_light_mode("ForwardBase") || tags.misspelt.contains(&"LightMode") {
        return None;
    }
    let is_read = |uniform: &Uniform| {
        let mut nodes = stages.vertex.iter().chain(stages.fragment.iter());
        nodes.any(|(_, node)| matches!(node, Node::Uniform(float) if (uniform.offset..uniform.end()).contains(float)))
    };
    uniforms.iter().find(|uniform| is_light(&uniform.name) && is_read(uniform))?;

    let is_use = |[before, token]: &&[Token; 2]| {
        let is_declaration = before.text.starts_with("float") || before.text.starts_with("half");
        let needs_light = is_light(&token.text) || FUNCTIONS.iter().any(|name| token.text.starts_with(name));
        needs_light && !is_declaration && !token.span.file.is_built_in()
    };
    let [_, first_use] = tokens.array_windows().find(is_use)?;
    Some(ShaderlabProblem::LightWithoutLightMode(first_use.text.to_string()).at(first_use.span))
}
