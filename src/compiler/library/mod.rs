//! Our own versions of Unity's includes, which stand in `shaders/include/`.

mod clashes;
mod names;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

pub use self::clashes::redeclarations;
pub use self::names::{WordClass, explain, first_not_included, function_names, type_names, vocabulary};
use super::syntax::token::{self, Token, tokenize};
use super::{FileId, Source, Span};

/// The language's own functions. They are no include of Unity's, so a shader cannot name this file.
const INTRINSICS: &str = "Intrinsics.cginc";

/// The rest of Unity's includes, of which we have no version.
const ABSENT: &str = "
    GraniteShaderLib3 SpeedTree8Common SpeedTreeBillboardCommon SpeedTreeCommon SpeedTreeShaderLibrary SpeedTreeVertex
    SpeedTreeWind TerrainEngine TerrainPreview TerrainSplatmapCommon TerrainTool Tessellation TextCoreProperties
    TextCore_Properties TextCore_SDF_SSD UnityBuiltin2xTreeLibrary UnityBuiltin3xTreeLibrary UnityColorGamut
    UnityCustomRenderTexture UnityDeferredLibrary UnityDeprecated UnityIndirect UnityLegacyTextureStack UnityMetaPass
    UnityRayQuery UnityRayTracingMeshUtils UnitySprites UnityStandardCore UnityStandardCoreForward
    UnityStandardCoreForwardSimple UnityStandardInput UnityStandardMeta UnityStandardParticleEditor
    UnityStandardParticleInstancing UnityStandardParticleShadow UnityStandardParticles UnityStandardShadow
    UnityUIEFilter";

/// Every file of the library, in the order of their [`FileId`]s.
pub fn sources() -> &'static [Source] {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders/include");
    static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| {
        let source = |file: &include_dir::File| Some(Source::new(file.path().to_str()?, file.contents_utf8()?));
        FOLDER.files().map(|file| source(file).expect("the library is UTF-8")).collect()
    });
    &SOURCES
}

pub fn name(file: FileId) -> &'static str {
    &sources()[file.library_index()].name
}

pub fn intrinsics() -> FileId {
    static FILE: LazyLock<FileId> = LazyLock::new(|| named(INTRINSICS).expect("the library has the intrinsics"));
    *FILE
}

/// The file that `#include "name"` means.
pub fn find(name: &str) -> Option<FileId> {
    named(name).filter(|&file| file != intrinsics())
}

/// Whether `#include "name"` needs no file, since the library has one of that name.
pub fn is_built_in_include(name: &str) -> bool {
    find(name).is_some()
}

/// Letter case is ignored, as it is on the systems where most shaders are written.
fn named(name: &str) -> Option<FileId> {
    sources().iter().position(|source| source.name.eq_ignore_ascii_case(name)).map(FileId::of_library)
}

/// Whether Unity has an include of this name that we lack.
pub fn is_absent(name: &str) -> bool {
    name.strip_suffix(".cginc").is_some_and(|stem| ABSENT.split_whitespace().any(|it| it.eq_ignore_ascii_case(stem)))
}

/// The include that `name` is most likely a misspelling of.
pub fn closest(name: &str) -> Option<String> {
    token::closest(name, sources().iter().map(|source| &*source.name).filter(|&name| name != INTRINSICS))
}

/// A file's tokens. Every keystroke compiles, so a thread lexes each file only once.
pub fn tokens(file: FileId) -> Rc<[Token]> {
    thread_local!(static LEXED: Vec<OnceCell<Rc<[Token]>>> = vec![OnceCell::new(); sources().len()]);
    let index = file.library_index();
    LEXED.with(|lexed| lexed[index].get_or_init(|| tokenize(&sources()[index].text, file).into()).clone())
}

/// A function, struct or variable that one of our includes declares.
#[derive(Clone)]
pub struct Declaration {
    pub name: Token,
    pub is_function: bool,
    /// Where all of its text stands, or `None` if only Unity's file of that name has it.
    pub text: Option<Span>,
}

impl Declaration {
    /// Cuts a stretch of the library that holds no directive into its declarations, without parsing them.
    pub fn split(tokens: &[Token]) -> impl Iterator<Item = Self> {
        let mut depth = 0;
        let continues = move |token: &Token, next: &Token| {
            depth += i32::from(token.is("{")) - i32::from(token.is("}"));
            depth > 0 || !(token.is(";") || token.is("}") && !next.is(";"))
        };
        tokens.chunk_by(continues).map(|text| {
            let follows_name = |token: &Token| matches!(&*token.text, "(" | "{" | "[" | "=" | ";");
            let after_name = text.iter().position(follows_name).expect("a declaration has a name");
            Self {
                name: text[after_name - 1].clone(),
                is_function: text[after_name].is("("),
                text: Some(text[0].span.to(text[text.len() - 1].span)),
            }
        })
    }
}
