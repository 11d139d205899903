//! Names, reserved words and namespaces.
//!
//! Namespaces end here: whatever is declared in one, and each use of it, gets its full name, such as `Ink::paint`.

use super::{Parsed, Parser};
use crate::compiler::Problem;
use crate::compiler::diagnostics::Wanted;
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::{Name, Token};
use crate::compiler::types::Type;

pub const KEYWORDS: [&str; 17] = [
    "if",
    "else",
    "for",
    "while",
    "do",
    "switch",
    "case",
    "default",
    "break",
    "continue",
    "discard",
    "return",
    "struct",
    "typedef",
    "namespace",
    "true",
    "false",
];

/// Whether Unity's compiler keeps a word for itself, though it is no keyword here. Most belong to other shader
/// stages, to Direct3D's effect files or to C++.
#[rustfmt::skip]
fn is_reserved(word: &str) -> bool {
    matches!(
        word,
        "static" | "const" | "uniform" | "in" | "out" | "inout" | "inline" | "extern" | "export" | "shared"
        | "groupshared" | "volatile" | "linear" | "centroid" | "nointerpolation" | "noperspective" | "row_major"
        | "column_major" | "snorm" | "unorm" | "unsigned" | "register" | "packoffset" | "cbuffer" | "tbuffer"
        // Types
        | "void" | "vector" | "matrix" | "string" | "String" | "NULL" | "sampler" | "sampler1D" | "sampler2D"
        | "sampler3D" | "samplerCUBE" | "SamplerState" | "SamplerComparisonState" | "texture" | "texture1D"
        | "texture2D" | "texture3D" | "textureCUBE" | "Texture1D" | "Texture1DArray" | "Texture2D" | "Texture2DArray"
        | "Texture2DMS" | "Texture2DMSArray" | "Texture3D" | "TextureCube" | "TextureCubeArray" | "RWTexture1D"
        | "RWTexture1DArray" | "RWTexture2D" | "RWTexture2DArray" | "RWTexture3D" | "Buffer" | "RWBuffer"
        | "ByteAddressBuffer" | "RWByteAddressBuffer" | "StructuredBuffer" | "RWStructuredBuffer"
        | "AppendStructuredBuffer" | "ConsumeStructuredBuffer"
        // Geometry and tessellation stages
        | "point" | "line" | "lineadj" | "triangle" | "triangleadj" | "PointStream" | "LineStream" | "TriangleStream"
        | "InputPatch" | "OutputPatch"
        // Effect files
        | "VertexShader" | "vertexshader" | "PixelShader" | "pixelshader" | "GeometryShader" | "HullShader"
        | "DomainShader" | "ComputeShader" | "CompileShader" | "compile" | "compile_fragment" | "asm_fragment"
        | "vertexfragment" | "pixelfragment" | "technique10" | "technique11" | "fxgroup" | "stateblock"
        | "stateblock_state" | "sampler_state" | "BlendState" | "DepthStencilState" | "DepthStencilView"
        | "RasterizerState" | "RenderTargetView"
        // C++
        | "auto" | "catch" | "class" | "const_cast" | "delete" | "dynamic_cast" | "enum" | "explicit" | "friend"
        | "goto" | "interface" | "mutable" | "new" | "operator" | "private" | "protected" | "public"
        | "reinterpret_cast" | "signed" | "sizeof" | "static_cast" | "template" | "throw" | "try" | "typename"
        | "union" | "using" | "virtual"
    ) || ["pass", "technique", "asm", "decl"].iter().any(|reserved| word.eq_ignore_ascii_case(reserved))
}

impl Parser<'_> {
    /// Any word but a keyword, as it is written.
    pub(super) fn word(&mut self, wanted: Wanted) -> Parsed<Token> {
        if KEYWORDS.contains(&&*self.cursor.peek().text) {
            return Err(self.cursor.unexpected(wanted));
        }
        self.cursor.expect_kind(Kind::Word, wanted)
    }

    /// A name that is being declared, as it is written.
    pub(super) fn new_name(&mut self) -> Parsed<Token> {
        let next = self.cursor.peek();
        let reserved = || Problem::ReservedWord(next.text.to_string()).at(next.span);
        if is_reserved(&next.text) {
            self.diagnostics.push(reserved());
        } else if KEYWORDS.contains(&&*next.text) && !next.starts_line {
            return Err(reserved());
        }
        let name = self.word(Wanted::Name)?;
        self.rest_of_path(name)
    }

    /// The full name of what a use such as `paint`, `Ink::paint` or `::paint` refers to.
    pub(super) fn path(&mut self, wanted: Wanted) -> Parsed<Token> {
        let is_absolute = self.cursor.eat("::");
        let first = self.word(wanted)?;
        let name = self.rest_of_path(first)?;
        Ok(if is_absolute { name } else { self.resolved(name) })
    }

    fn rest_of_path(&mut self, mut name: Token) -> Parsed<Token> {
        while self.cursor.eat("::") {
            let next = self.word(Wanted::Name)?;
            name.text = format!("{}::{}", name.text, next.text).into();
            name.span = name.span.to(next.span);
        }
        Ok(name)
    }

    /// The name as the innermost namespace that has it spells it in full. A local that hides such a name is spelt so
    /// too, and thus goes on hiding it.
    pub(super) fn resolved(&self, name: Token) -> Token {
        match self.full_name(&name.text) {
            Some(text) => Token { text, ..name },
            None => name,
        }
    }

    fn full_name(&self, name: &str) -> Option<Name> {
        self.namespaces.iter().rev().find_map(|outer| self.members.get(&*format!("{outer}::{name}"))).cloned()
    }

    /// Enters a name into the innermost namespace, and gives it in full.
    pub(super) fn declared(&mut self, mut name: Token) -> Token {
        if let Some(outer) = self.namespaces.last() {
            name.text = format!("{outer}::{}", name.text).into();
            self.members.insert(name.text.clone());
        }
        name
    }

    pub(super) fn in_namespace<T>(&mut self, name: &str, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.namespaces.push(name.into());
        let parsed = parse(self);
        self.namespaces.pop();
        parsed
    }

    pub(super) fn is_type(&self, token: &Token) -> bool {
        token.kind == Kind::Word
            && (Type::named(&token.text).is_some()
                || self.type_names.contains(self.full_name(&token.text).as_ref().unwrap_or(&token.text)))
    }
}
