//! An index of the names that the library and the language provide, for messages and for the editor.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::{INTRINSICS, intrinsics, name, sources};
use crate::compiler::preprocess::{Environment, Preprocessed, Preprocessor};
use crate::compiler::syntax::parser;
use crate::compiler::syntax::token::tokenize;
use crate::compiler::types::SCALARS;
use crate::compiler::{
    Diagnostic, Feature, FileId, NoIncludes, Problem, ShaderlabProblem, Source, Sources, lower, shaderlab,
};

const GLSL: [(&str, &str); 21] = [
    ("vec2", "float2"),
    ("vec3", "float3"),
    ("vec4", "float4"),
    ("ivec2", "int2"),
    ("ivec3", "int3"),
    ("mat2", "float2x2"),
    ("mat3", "float3x3"),
    ("mat4", "float4x4"),
    ("mix", "lerp"),
    ("fract", "frac"),
    ("mod", "fmod"),
    ("texture", "tex2D"),
    ("texture2D", "tex2D"),
    ("textureLod", "tex2Dlod"),
    ("dFdx", "ddx"),
    ("dFdy", "ddy"),
    ("inversesqrt", "rsqrt"),
    ("iTime", "_Time.y"),
    ("u_time", "_Time.y"),
    ("iResolution", "_ScreenParams.xy"),
    ("u_resolution", "_ScreenParams.xy"),
];

/// The includes that come with `UnityCG.cginc`, which is the one that a shader should name.
const PARTS_OF_UNITY_CG: [&str; 4] =
    ["HLSLSupport.cginc", "UnityShaderVariables.cginc", "UnityShaderUtilities.cginc", "UnityInstancing.cginc"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Macro,
    Function,
    /// A variable or a struct.
    Global,
}

struct Entry {
    kind: Kind,
    /// The file that declares it.
    file: FileId,
    /// Only Unity's file of that name has it.
    is_lacking: bool,
}

impl Entry {
    fn needs_include(&self, used: &str) -> ShaderlabProblem {
        let include = Some(name(self.file)).filter(|it| !PARTS_OF_UNITY_CG.contains(it)).unwrap_or("UnityCG.cginc");
        ShaderlabProblem::NeedsInclude { name: used.to_owned(), include, insertion: None }
    }
}

/// What a shader would have if it included the whole library.
static INDEX: LazyLock<BTreeMap<String, Entry>> = LazyLock::new(|| {
    let includes = sources().iter().filter(|source| *source.name != *INTRINSICS);
    let text: String = includes.map(|source| format!("#include \"{}\"\n", source.name)).collect();
    let mut sources = Sources::new(Source::new("", text.as_str()));
    let all = Preprocessor::new(&NoIncludes, &mut sources, &mut Vec::new())
        .run(&tokenize(&text, FileId::MAIN), &Environment::default())
        .expect("the library's directives are sound");

    let macros = all.macros.iter().map(|(name, is_lacking)| (name, Kind::Macro, is_lacking));
    let declarations = all.library.iter().map(|declaration| {
        let kind = if declaration.is_function { Kind::Function } else { Kind::Global };
        (&declaration.name, kind, declaration.text.is_none())
    });
    let public = macros.chain(declarations).filter(|(name, ..)| !name.text.starts_with("__"));
    public
        .map(|(name, kind, is_lacking)| (name.text.to_string(), Entry { kind, file: name.span.file, is_lacking }))
        .collect()
});

/// Why a name that is known elsewhere is not known here.
pub fn explain(name: &str) -> Option<Problem> {
    if let Some(feature) = Feature::named(name) {
        return Some(Problem::Unsupported(feature));
    }
    if let Some(&(_, cg)) = GLSL.iter().find(|&&(glsl, _)| glsl == name) {
        return Some(Problem::GlslName { name: name.to_owned(), cg });
    }
    match INDEX.get(name) {
        Some(entry) if entry.is_lacking => Some(Problem::Unsupported(Feature::lacking(name))),
        Some(entry) if is_from_include(entry) => Some(Problem::Shaderlab(entry.needs_include(name))),
        _ => {
            let constant = format!("UNITY_{}", name.to_uppercase());
            let is_known = constant.ends_with("PI") && INDEX.contains_key(&constant);
            is_known.then(|| Problem::UnknownName { name: name.to_owned(), suggestion: Some(constant) })
        }
    }
}

/// The intrinsics and the platform's macros are always there.
fn is_from_include(entry: &Entry) -> bool {
    entry.file != intrinsics() && entry.file != FileId::MAIN
}

/// The first use of a macro, or cast to a struct, whose include is missing. The parser cannot read past either, and
/// reports errors that are beside the point.
pub fn first_not_included(text: &Preprocessed) -> Option<Diagnostic> {
    let mut tried = FxHashSet::default();
    text.tokens.iter().enumerate().find_map(|(index, token)| {
        let entry = INDEX.get(&*token.text).filter(|entry| is_from_include(entry))?;
        let is_cast =
            matches!(&text.tokens[index.saturating_sub(1)..], [open, _, close, ..] if open.is("(") && close.is(")"));
        let is_missing = (entry.kind == Kind::Macro || entry.kind == Kind::Global && is_cast)
            && tried.insert(&token.text)
            && !text.macros.is_defined(&token.text)
            && !text.declares(&token.text);
        is_missing.then(|| explain(&token.text)).flatten().map(|problem| problem.at(token.span))
    })
}

/// The library's functions, as candidates for a misspelt call.
pub fn function_names<'a>() -> impl Iterator<Item = &'a str> {
    INDEX.iter().filter(|(_, entry)| entry.kind == Kind::Function && !entry.is_lacking).map(|(name, _)| name.as_str())
}

/// The types that students commonly write.
pub fn type_names() -> &'static [String] {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let sizes = ["", "2", "3", "4", "2x2", "3x3", "4x4"];
        let numeric = SCALARS[..6].iter().flat_map(|(scalar, _)| sizes.map(|size| format!("{scalar}{size}")));
        numeric.chain(["void", "sampler2D", "samplerCUBE"].map(String::from)).collect()
    });
    &NAMES
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    /// A word of Cg's or ShaderLab's grammar.
    Keyword,
    Type,
    Intrinsic,
    /// A function, variable, struct or macro of Unity's.
    Unity,
}

/// Every word that a shader can use without declaring it.
pub fn vocabulary() -> &'static BTreeMap<String, WordClass> {
    static WORDS: LazyLock<BTreeMap<String, WordClass>> = LazyLock::new(|| {
        let class = |entry: &Entry| if entry.file == intrinsics() { WordClass::Intrinsic } else { WordClass::Unity };
        let present = INDEX.iter().filter(|(_, entry)| !entry.is_lacking);
        let mut words: BTreeMap<_, _> = present.map(|(name, entry)| (name.clone(), class(entry))).collect();
        let keywords = parser::KEYWORDS.into_iter().chain(parser::QUALIFIERS).chain(shaderlab::KEYWORDS);
        words.extend(keywords.map(|word| (word.to_owned(), WordClass::Keyword)));
        words.extend(lower::NATIVE.map(|name| (name.to_owned(), WordClass::Intrinsic)));
        words.extend(type_names().iter().map(|name| (name.clone(), WordClass::Type)));
        words
    });
    &WORDS
}
