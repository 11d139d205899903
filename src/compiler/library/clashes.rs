//! Names that a shader declares although one of Unity's includes has already done so.

use super::{Declaration, intrinsics, name};
use crate::compiler::preprocess::Preprocessed;
use crate::compiler::syntax::ast::{Body, Function, Item, Variable};
use crate::compiler::syntax::token::Token;
use crate::compiler::{Diagnostic, ShaderlabProblem, Sources, Span};

/// Unity's editor comments out a shader's own declaration of these, so it is no mistake.
const REWRITTEN_ON_IMPORT: [&str; 2] = ["_Object2World", "_World2Object"];

pub fn redeclarations(text: &Preprocessed, items: &[Item], sources: &Sources) -> Vec<Diagnostic> {
    let (ours, written): (Vec<&Item>, Vec<&Item>) = items.iter().partition(|item| item.name().span.file.is_built_in());
    let redeclaration = |item: &&Item| {
        let declared = item.name();
        let is_namesake = |it: &&Declaration| it.name.text == declared.text && it.name.span.file != intrinsics();
        let earlier = text.library.iter().find(is_namesake)?;
        let spelling = sources.text(declared.span);
        let mut deletion = None;
        match item {
            Item::Function(function) if earlier.is_function => {
                ours.iter().find(|ours| matches!(ours, Item::Function(ours) if repeats(function, ours)))?;
            }
            Item::Global(_) if REWRITTEN_ON_IMPORT.contains(&spelling) => return None,
            Item::Global(variable) if ours.iter().any(|it| matches!(it, Item::Global(it) if is_twin(variable, it))) => {
                deletion = whole_declaration(variable, &text.tokens);
            }
            _ => {}
        }
        let include = name(earlier.name.span.file);
        Some(ShaderlabProblem::DeclaredByUnity { name: spelling.to_owned(), include, deletion }.at(declared.span))
    };
    written.iter().filter_map(redeclaration).collect()
}

/// Whether a function defines the same overload again. To Unity's compiler, `half` and `float` are different types.
fn repeats(written: &Function, ours: &Function) -> bool {
    fn signature(function: &Function) -> impl Iterator<Item = (&str, usize, bool)> {
        function.parameters.iter().map(|it| (&*it.type_name.text, it.dimensions.len(), it.qualifiers.is_out))
    }
    written.signature.name.text == ours.signature.name.text
        && !matches!(written.body, Body::Absent)
        && signature(written).eq(signature(ours))
}

/// Whether a variable has the name and the shape of ours, so that ours can take its place.
fn is_twin(written: &Variable, ours: &Variable) -> bool {
    written.name.text == ours.name.text
        && written.type_name.text.replace("half", "float") == *ours.type_name.text
        && written.initial.is_none()
}

/// The span of `uniform float4 name;`, if the variable is declared as simply as that.
fn whole_declaration(variable: &Variable, tokens: &[Token]) -> Option<Span> {
    let [before, first, name, last] = tokens.array_windows().find(|[_, _, name, _]| name.span == variable.name.span)?;
    let is_simple = first.span == variable.type_name.span && last.is(";") && last.span != name.span;
    let start = if before.is("uniform") { before } else { first };
    (is_simple && !variable.qualifiers.is_static && !variable.qualifiers.is_const).then(|| start.span.to(last.span))
}
