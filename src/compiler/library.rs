//! Our own versions of Unity's includes, and the words that they and the language provide.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::diagnostics::Feature;
use super::preprocess::Preprocessor;
use super::syntax::ast::Item;
use super::syntax::parser;
use super::syntax::token::{Token, tokenize};
use super::types::SCALARS;
use super::{FileId, NoIncludes, Problem, ShaderlabProblem, Source, Sources, Span, lower, shaderlab};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders/include");

/// What every pass has without asking.
pub const AUTOMATIC: [&str; 3] = ["Intrinsics.cginc", "HLSLSupport.cginc", "UnityShaderVariables.cginc"];

/// The macros that ask for a shadow, and here always find full light.
pub const SHADOW_MACROS: [&str; 4] =
    ["SHADOW_ATTENUATION", "LIGHT_ATTENUATION", "UNITY_LIGHT_ATTENUATION", "UNITY_SHADOW_ATTENUATION"];

/// Includes of Unity's whose parts that we have stand in another file.
const ALIASES: [(&str, &str); 4] = [
    ("Lighting.cginc", "UnityStandardUtils.cginc"),
    ("UnityPBSLighting.cginc", "UnityStandardUtils.cginc"),
    ("UnityStandardBRDF.cginc", "UnityStandardUtils.cginc"),
    ("UnityShaderUtilities.cginc", "UnityShaderVariables.cginc"),
];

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

fn names() -> impl Iterator<Item = &'static str> {
    FILES.files().filter_map(|file| file.path().to_str())
}

/// Letter case is ignored, as it is where most shaders are written.
pub fn find(name: &str) -> Option<Source> {
    let name = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name)).map_or(name, |&(_, file)| file);
    let name = names().find(|known| known.eq_ignore_ascii_case(name))?;
    Some(Source::new(name, FILES.get_file(name)?.contents_utf8()?))
}

/// Each keystroke compiles the library again, so a thread lexes it only once.
pub fn tokens(source: &Source, file: FileId) -> Vec<Token> {
    thread_local!(static LEXED: RefCell<BTreeMap<Arc<str>, Vec<Token>>> = RefCell::default());
    LEXED.with_borrow_mut(|lexed| {
        let tokens = lexed.entry(source.name.clone()).or_insert_with(|| tokenize(&source.text, file));
        tokens.iter().map(|token| Token { span: Span { file, ..token.span }, ..token.clone() }).collect()
    })
}

pub fn closest(name: &str) -> Option<String> {
    super::token::closest(name, names().chain(ALIASES.map(|(alias, _)| alias)))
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

/// Why a name that is known elsewhere is not known here.
pub fn explain(name: &str) -> Option<Problem> {
    let glsl =
        || GLSL.iter().find(|&&(glsl, _)| glsl == name).map(|&(_, cg)| Problem::GlslName { name: name.to_owned(), cg });
    let include = || DECLARED.get(name).filter(|include| !AUTOMATIC.contains(include));
    let include = || {
        include().map(|&include| Problem::Shaderlab(ShaderlabProblem::NeedsInclude { name: name.to_owned(), include }))
    };
    let constant =
        || DECLARED.get_key_value(&format!("UNITY_{}", name.to_uppercase())).filter(|(known, _)| known.ends_with("PI"));
    let constant =
        || constant().map(|(known, _)| Problem::UnknownName { name: name.to_owned(), suggestion: Some(known.clone()) });
    Feature::named(name).map(Problem::Unsupported).or_else(glsl).or_else(include).or_else(constant)
}

/// Each name in the library, with the first include that provides it.
static DECLARED: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
    const SOUND: &str = "the library compiles";
    let mut declared = BTreeMap::new();
    for include in
        ["HLSLSupport.cginc", "UnityCG.cginc", "UnityLightingCommon.cginc", "AutoLight.cginc", "UnityUI.cginc"]
    {
        let (text, mut diagnostics) = (format!("#include \"{include}\""), Vec::new());
        let mut sources = Sources::new(Source::new("", text.as_str()));
        let unit = Preprocessor::new(&NoIncludes, &mut sources, &mut diagnostics)
            .run(&tokenize(&text, FileId::MAIN), &[])
            .expect(SOUND);
        for item in parser::parse(&unit.tokens, Span::default(), &mut diagnostics).expect(SOUND) {
            let name = match item {
                Item::Struct(it) => it.name,
                Item::Typedef(variable) | Item::Global(variable) => variable.name,
                Item::Function(function) => function.signature.name,
            };
            let is_intrinsic = *sources.get(name.span.file).name == *AUTOMATIC[0];
            declared.entry(name.text.to_string()).or_insert(if is_intrinsic { AUTOMATIC[0] } else { include });
        }
        unit.macros.iter().for_each(|name| _ = declared.entry(name.to_string()).or_insert(include));
    }
    declared.retain(|name, _| !name.starts_with("__"));
    declared
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    /// Of Cg or ShaderLab.
    Keyword,
    Type,
    Intrinsic,
    /// A function, variable, struct or macro of Unity's.
    Unity,
}

/// Every word that a shader can use without declaring it.
pub fn vocabulary() -> &'static BTreeMap<String, WordClass> {
    static WORDS: LazyLock<BTreeMap<String, WordClass>> = LazyLock::new(|| {
        let class = |include: &str| if include == AUTOMATIC[0] { WordClass::Intrinsic } else { WordClass::Unity };
        let mut words: BTreeMap<_, _> = DECLARED.iter().map(|(name, include)| (name.clone(), class(include))).collect();
        let keywords = parser::KEYWORDS.into_iter().chain(parser::QUALIFIERS).chain(shaderlab::KEYWORDS);
        words.extend(keywords.map(|word| (word.to_owned(), WordClass::Keyword)));
        words.extend(lower::NATIVE.map(|name| (name.to_owned(), WordClass::Intrinsic)));
        words.extend(type_names().iter().map(|name| (name.clone(), WordClass::Type)));
        words
    });
    &WORDS
}
