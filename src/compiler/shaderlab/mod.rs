//! The ShaderLab around the Cg: properties, passes, tags and render state.
//!
//! Its keywords ignore letter case. Each Cg block is kept as tokens for the preprocessor.

mod properties;
mod state;

pub use properties::Declared;
pub use state::Command;

use super::diagnostics::{Feature, Wanted};
use super::syntax::lexer::Kind;
use super::syntax::token::{Cursor, Token, closest, unclosed_comment, vetted};
use super::{Diagnostic, Limit, Problem, ShaderlabProblem, Span};

type Parsed<T> = Result<T, Diagnostic>;

pub const KEYWORDS: [&str; 27] = [
    "Shader",
    "Properties",
    "SubShader",
    "Pass",
    "Tags",
    "LOD",
    "Name",
    "Fallback",
    "CustomEditor",
    "Category",
    "CGPROGRAM",
    "CGINCLUDE",
    "ENDCG",
    "HLSLPROGRAM",
    "HLSLINCLUDE",
    "ENDHLSL",
    "Cull",
    "ZWrite",
    "ZTest",
    "Blend",
    "BlendOp",
    "ColorMask",
    "Offset",
    "Stencil",
    "AlphaToMask",
    "Lighting",
    "Fog",
];

pub struct Shader {
    pub properties: Vec<Declared>,
    /// Those of the first `SubShader`, which is the one that Unity runs on a desktop.
    pub passes: Vec<Pass>,
}

pub struct Pass {
    pub span: Span,
    pub scope: Scope,
    /// With every `CGINCLUDE` block that applies in front of it.
    pub program: Vec<Token>,
    /// Where the program ends, if it has one.
    pub end: Option<Span>,
}

/// What a pass inherits from the blocks around it.
#[derive(Clone, Default)]
pub struct Scope {
    pub light_mode: Option<Token>,
    pub commands: Vec<Command>,
    includes: Vec<Token>,
}

/// Takes all the tokens of a `.shader` file. What it can read past goes into `diagnostics`.
pub fn parse(tokens: Vec<Token>, end: Span, diagnostics: &mut Vec<Diagnostic>) -> Parsed<Shader> {
    let (outline, blocks) = lift_blocks(tokens, diagnostics)?;
    let mut parser = Parser {
        cursor: Cursor::new(&outline, end),
        blocks: blocks.into_iter(),
        diagnostics,
        properties: Vec::new(),
        depth: 0,
    };
    if !parser.eat_keyword("Shader") {
        return Err(parser.cursor.unexpected(Wanted::Shader));
    }
    parser.cursor.expect_kind(Kind::String, Wanted::Text)?;
    let passes = parser.block()?.into_passes();
    if !parser.cursor.is_done() {
        return Err(parser.cursor.unexpected(Wanted::End));
    }
    Ok(Shader { properties: parser.properties, passes })
}

struct CgBlock {
    tokens: Vec<Token>,
    end: Span,
}

/// Leaves only the opening word of each Cg block among the ShaderLab.
fn lift_blocks(tokens: Vec<Token>, diagnostics: &mut Vec<Diagnostic>) -> Parsed<(Vec<Token>, Vec<CgBlock>)> {
    let (mut outline, mut blocks) = (Vec::new(), Vec::new());
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        let pair = match &*token.text {
            "CGPROGRAM" => Some(("CGPROGRAM", "ENDCG")),
            "CGINCLUDE" => Some(("CGINCLUDE", "ENDCG")),
            "HLSLPROGRAM" => Some(("HLSLPROGRAM", "ENDHLSL")),
            "HLSLINCLUDE" => Some(("HLSLINCLUDE", "ENDHLSL")),
            "GLSLPROGRAM" => return Err(Problem::Unsupported(Feature::Glsl).at(token.span)),
            _ => None,
        };
        if let Some((open, close)) = pair {
            let Some(len) = tokens.as_slice().iter().position(|token| token.is(close)) else {
                // An unclosed comment may be what swallowed the end.
                let comment = tokens.last().as_ref().and_then(unclosed_comment);
                return Err(comment.unwrap_or(Problem::Unclosed(open, close).at(token.span)));
            };
            let end = tokens.as_slice()[len].span;
            let mut program: Vec<Token> = tokens.by_ref().take(len).collect();
            program.iter_mut().take(1).for_each(|first| first.starts_line = true);
            blocks.push(CgBlock { tokens: program, end });
            tokens.next();
        }
        outline.extend(vetted(token, diagnostics));
    }
    Ok((outline, blocks))
}

/// Any of `Shader`, `Category`, `SubShader` and `Pass`: they differ little in what they may hold.
#[derive(Default)]
struct Block {
    scope: Scope,
    passes: Vec<Pass>,
    program: Option<CgBlock>,
}

impl Block {
    /// A block's settings apply to its passes wherever in it they are written.
    fn into_passes(mut self) -> Vec<Pass> {
        for Pass { scope, program, .. } in &mut self.passes {
            scope.light_mode = scope.light_mode.take().or_else(|| self.scope.light_mode.clone());
            scope.commands.splice(..0, self.scope.commands.iter().cloned());
            program.splice(..0, self.scope.includes.iter().cloned());
        }
        self.passes
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    blocks: std::vec::IntoIter<CgBlock>,
    diagnostics: &'a mut Vec<Diagnostic>,
    properties: Vec<Declared>,
    depth: usize,
}

impl Parser<'_> {
    fn eat_keyword(&mut self, keyword: &str) -> bool {
        let found = self.cursor.peek().text.eq_ignore_ascii_case(keyword);
        self.cursor.position += usize::from(found);
        found
    }

    /// Reads `{`, then items up to `}`.
    fn braced(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        let open = self.cursor.expect("{")?;
        self.depth += 1;
        Limit::Nesting.check(self.depth, open)?;
        while !self.cursor.eat("}") {
            if self.cursor.is_done() {
                return Err(Problem::Unclosed("{", "}").at(open));
            }
            item(self)?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn block(&mut self) -> Parsed<Block> {
        let mut block = Block::default();
        self.braced(|parser| parser.item(&mut block))?;
        Ok(block)
    }

    fn item(&mut self, block: &mut Block) -> Parsed<()> {
        let word = self.cursor.expect_kind(Kind::Word, Wanted::Command)?;
        let unsupported = |feature| Err(Problem::Unsupported(feature).at(word.span));
        match word.text.to_ascii_lowercase().as_str() {
            "properties" => self.braced(Self::property)?,
            "subshader" | "category" if !block.passes.is_empty() => self.skip_block()?,
            "subshader" | "category" => {
                let inner = self.block()?;
                if let Some(program) = &inner.program {
                    return Err(misplaced(program));
                }
                block.passes = inner.into_passes();
            }
            "pass" => {
                Limit::Passes.check(block.passes.len() + 1, word.span)?;
                let mut inner = self.block()?;
                let (program, end) = inner.program.take().map(|block| (block.tokens, block.end)).unzip();
                inner.passes =
                    vec![Pass { span: word.span, scope: Scope::default(), program: program.unwrap_or_default(), end }];
                block.passes.extend(inner.into_passes());
            }
            "tags" => self.braced(|parser| parser.tag(&mut block.scope))?,
            _ if matches!(&*word.text, "CGPROGRAM" | "HLSLPROGRAM") => block.program = self.blocks.next(),
            _ if matches!(&*word.text, "CGINCLUDE" | "HLSLINCLUDE") => {
                block.scope.includes.extend(self.blocks.next().into_iter().flat_map(|block| block.tokens));
            }
            "stencil" => self.braced(|parser| {
                let name = parser.cursor.expect_kind(Kind::Word, Wanted::Command)?;
                parser.command(name, &mut block.scope)
            })?,
            "lod" | "name" | "fallback" | "customeditor" | "lighting" => drop(self.cursor.take()),
            "dependency" => drop([self.cursor.take(), self.cursor.take(), self.cursor.take()]),
            "fog" | "bindchannels" | "packagerequirements" => self.skip_block()?,
            "grabpass" => return unsupported(Feature::GrabPass),
            "usepass" => {
                // A borrowed pass that only casts shadows or bakes light would not be drawn anyway.
                let path = self.cursor.expect_kind(Kind::String, Wanted::Text)?;
                let name = path.unquoted().rsplit('/').next().unwrap_or_default();
                if !["ShadowCaster", "ShadowCollector", "Meta"].iter().any(|unseen| name.eq_ignore_ascii_case(unseen)) {
                    return unsupported(Feature::UsePass);
                }
                self.diagnostics.push(Problem::LeftOut(Feature::Pass(name.to_owned())).at(word.span.to(path.span)));
            }
            "material" | "settexture" | "color" | "colormaterial" | "alphatest" | "separatespecular" => {
                return unsupported(Feature::FixedFunction);
            }
            _ => self.command(word, &mut block.scope)?,
        }
        Ok(())
    }

    fn skip_block(&mut self) -> Parsed<()> {
        self.braced(|parser| {
            if parser.cursor.at("{") {
                return parser.skip_block();
            }
            if matches!(&*parser.cursor.take().text, "CGPROGRAM" | "CGINCLUDE" | "HLSLPROGRAM" | "HLSLINCLUDE") {
                parser.blocks.next();
            }
            Ok(())
        })
    }

    fn tag(&mut self, scope: &mut Scope) -> Parsed<()> {
        let key = self.cursor.expect_kind(Kind::String, Wanted::Text)?;
        self.cursor.expect("=")?;
        let value = self.cursor.expect_kind(Kind::String, Wanted::Text)?;
        self.cursor.eat(",");
        match key.unquoted().to_ascii_lowercase().as_str() {
            "lightmode" => scope.light_mode = Some(value),
            "renderpipeline" if !value.unquoted().is_empty() => {
                return Err(Problem::Unsupported(Feature::Urp).at(value.span));
            }
            _ => {}
        }
        Ok(())
    }

    /// A number with its sign.
    fn number(&mut self) -> Parsed<f32> {
        let sign = if self.cursor.eat("-") { -1.0 } else { 1.0 };
        self.cursor.eat("+");
        let token = self.cursor.expect_kind(Kind::Number, Wanted::Number)?;
        let number = token.text.trim_end_matches(['f', 'F']).parse::<f32>().ok().filter(|number| number.is_finite());
        number.map(|number| sign * number).ok_or_else(|| Problem::BadNumber(token.text.to_string()).at(token.span))
    }
}

/// A program outside any pass is a surface shader, or else a mistake.
fn misplaced(program: &CgBlock) -> Diagnostic {
    match program.tokens.array_windows().find(|[first, second]| first.is("pragma") && second.is("surface")) {
        Some([pragma, surface]) => Problem::Unsupported(Feature::Surface).at(pragma.span.to(surface.span)),
        None => ShaderlabProblem::ProgramOutsidePass.at(program.tokens.first().map_or(program.end, |first| first.span)),
    }
}

fn unknown<'a>(word: &Token, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    Problem::UnknownWord { word: word.text.to_string(), suggestion: closest(&word.text, known) }.at(word.span)
}
