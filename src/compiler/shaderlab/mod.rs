//! The ShaderLab around the Cg: properties, passes, tags and render state.
//!
//! Its keywords ignore letter case. Each block of Cg is kept as tokens for the preprocessor.

mod outline;
mod properties;
mod state;
mod tags;

pub use self::outline::{Code, Dialect, opens_block};
pub use self::properties::Declared;
pub use self::state::Commands;
pub use self::tags::Tags;
use super::diagnostics::{Feature, Wanted};
use super::syntax::lexer::Kind;
use super::syntax::token::{Cursor, Token, closest};
use super::{Diagnostic, Limit, Problem, ShaderlabProblem, Span};

type Parsed<T> = Result<T, Diagnostic>;

/// The words that the editor colours, and that a misspelt command is compared with.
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
    /// Where the word `Shader` stands.
    pub span: Span,
    pub properties: Vec<Declared>,
    /// The passes of the first `SubShader` for the built-in pipeline, which is the one that Unity runs on a desktop.
    pub passes: Vec<Pass>,
}

/// A pass, with the tags and commands that it inherits from the blocks around it.
pub struct Pass {
    /// Where the word `Pass` stands.
    pub span: Span,
    pub tags: Tags,
    pub commands: Commands,
    /// The program, with the `CGINCLUDE` or `HLSLINCLUDE` blocks in front of it. A fixed-function pass has none.
    pub program: Option<Code>,
}

/// Reads a `.shader` file. Mistakes that can be read past go into `diagnostics`.
pub fn parse(text: &str, diagnostics: &mut Vec<Diagnostic>) -> Parsed<Shader> {
    let outline = outline::outline(text, diagnostics)?;
    let mut parser = Parser {
        cursor: Cursor::new(&outline.tokens, outline.end),
        blocks: outline.blocks.into_iter(),
        diagnostics,
        properties: Vec::new(),
        shared: Vec::new(),
        other_pipeline: None,
        depth: 0,
    };
    if !parser.eat_keyword("Shader") {
        return Err(parser.cursor.unexpected(Wanted::Shader));
    }
    let span = parser.cursor.previous();
    parser.cursor.expect_kind(Kind::String, Wanted::Text)?;
    let mut passes = parser.block("Shader")?.into_passes();
    if !parser.cursor.is_done() {
        return Err(parser.cursor.unexpected(Wanted::End));
    }
    if let Some(span) = parser.other_pipeline.filter(|_| passes.is_empty()) {
        return Err(Problem::Unsupported(Feature::Urp).at(span));
    }
    for Code { dialect, tokens, .. } in passes.iter_mut().flat_map(|pass| &mut pass.program) {
        let shared = parser.shared.iter().filter(|shared| shared.dialect == *dialect);
        tokens.splice(..0, shared.flat_map(|shared| shared.tokens.iter().cloned()));
    }
    Ok(Shader { span, properties: parser.properties, passes })
}

/// The words that only certain blocks may hold, each with those blocks. A missing or extra `}` often shows this way.
const PLACES: [(&str, &[&str]); 6] = [
    ("Properties", &["Shader"]),
    ("Fallback", &["Shader"]),
    ("CustomEditor", &["Shader"]),
    ("SubShader", &["Shader", "Category"]),
    ("Pass", &["SubShader"]),
    ("UsePass", &["SubShader"]),
];

/// Any of `Shader`, `Category`, `SubShader` and `Pass`: they differ little in what they may hold.
#[derive(Default)]
struct Block {
    /// The word that opens it.
    kind: &'static str,
    tags: Tags,
    commands: Commands,
    passes: Vec<Pass>,
    program: Option<Code>,
}

impl Block {
    /// A block's settings apply to its passes wherever in it they are written.
    fn into_passes(mut self) -> Vec<Pass> {
        for pass in &mut self.passes {
            pass.tags.inherit(&self.tags);
            pass.commands.inherit(&self.commands);
        }
        self.passes
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// The blocks of code whose opening words the cursor has yet to reach.
    blocks: std::vec::IntoIter<Code>,
    diagnostics: &'a mut Vec<Diagnostic>,
    properties: Vec<Declared>,
    /// The `CGINCLUDE` and `HLSLINCLUDE` blocks.
    shared: Vec<Code>,
    /// What showed the first skipped `SubShader` or `Pass` to be for URP or HDRP.
    other_pipeline: Option<Span>,
    /// How many braces are open.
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

    fn block(&mut self, kind: &'static str) -> Parsed<Block> {
        let mut block = Block { kind, ..Block::default() };
        self.braced(|parser| parser.item(&mut block))?;
        match &block.program {
            Some(program) if kind != "Pass" => Err(outside_pass(program, &self.shared)),
            _ => Ok(block),
        }
    }

    fn item(&mut self, block: &mut Block) -> Parsed<()> {
        let word = self.cursor.expect_kind(Kind::Word, Wanted::Command)?;
        if let Some((_, places)) = PLACES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&word.text))
            && !places.contains(&block.kind)
        {
            return Err(misplaced(&word, places[0], block.kind));
        }
        match word.text.to_ascii_lowercase().as_str() {
            "properties" => self.braced(Self::property)?,
            "subshader" | "category" if !block.passes.is_empty() => self.skip_block()?,
            "subshader" | "pass" if let Some(span) = self.mark_of_other_pipeline() => {
                self.other_pipeline.get_or_insert(span);
                self.skip_block()?;
            }
            "subshader" => block.passes = self.subshader("SubShader")?,
            "category" => block.passes = self.subshader("Category")?,
            "pass" => {
                Limit::Passes.check(block.passes.len() + 1, word.span)?;
                let Block { tags, commands, program, .. } = self.block("Pass")?;
                // Unity reads the queue from the SubShader only.
                let tags = Tags { queue: None, ..tags };
                block.passes.push(Pass { span: word.span, tags, commands, program });
            }
            "tags" => self.braced(|parser| parser.tag(&mut block.tags))?,
            _ if word.is("CGPROGRAM") || word.is("HLSLPROGRAM") => block.program = self.blocks.next(),
            _ if opens_block(&word.text) => self.shared.extend(self.blocks.next()),
            "stencil" => self.braced(|parser| {
                let name = parser.cursor.expect_kind(Kind::Word, Wanted::Command)?;
                parser.command(name, "Stencil", &mut block.commands)
            })?,
            "grabpass" => return Err(Problem::Unsupported(Feature::GrabPass).at(word.span)),
            "usepass" => self.use_pass(word.span)?,
            name => {
                if !self.skip_inert(name)? {
                    self.command(word, block.kind, &mut block.commands)?;
                }
            }
        }
        Ok(())
    }

    /// Reads a `SubShader` or a `Category`. One that has passes for URP and none to draw gives no passes.
    fn subshader(&mut self, kind: &'static str) -> Parsed<Vec<Pass>> {
        let shared_before = self.shared.len();
        let passes = self.block(kind)?.into_passes();
        let for_urp = passes.iter().find(|pass| pass.tags.is_for_urp()).and_then(|pass| pass.tags.light_mode.as_ref());
        match for_urp {
            Some(mode) if !passes.iter().any(|pass| pass.tags.is_drawn()) => {
                self.other_pipeline.get_or_insert(mode.span);
                self.shared.truncate(shared_before);
                Ok(Vec::new())
            }
            _ => Ok(passes),
        }
    }

    /// Looks through the block ahead for a `RenderPipeline` tag or a requirement of a pipeline's package. Such a block
    /// is skipped unread, as Unity skips it, since it may hold things that we would refuse.
    fn mark_of_other_pipeline(&self) -> Option<Span> {
        let mut depth = 0;
        for distance in 0.. {
            let token = self.cursor.ahead(distance);
            depth += i32::from(token.is("{")) - i32::from(token.is("}"));
            if depth <= 0 || token.text.is_empty() {
                break;
            }
            // At depth 2 stand the block's own `Tags` and `PackageRequirements`.
            let value = self.cursor.ahead(distance + 2);
            if depth == 2 && token.unquoted().eq_ignore_ascii_case("RenderPipeline") && !value.unquoted().is_empty() {
                return Some(value.span);
            } else if depth == 2 && token.unquoted().starts_with("com.unity.render-pipelines") {
                return Some(token.span);
            }
        }
        None
    }

    /// A borrowed pass is refused, unless it only casts shadows or bakes light and so would not be drawn anyway.
    fn use_pass(&mut self, span: Span) -> Parsed<()> {
        let path = self.cursor.expect_kind(Kind::String, Wanted::Text)?;
        let name = path.unquoted().rsplit('/').next().unwrap_or_default();
        if !["ShadowCaster", "ShadowCollector", "Meta"].iter().any(|unseen| name.eq_ignore_ascii_case(unseen)) {
            return Err(Problem::Unsupported(Feature::UsePass).at(span));
        }
        self.diagnostics.push(Problem::LeftOut(Feature::Pass(name.to_owned())).at(span.to(path.span)));
        Ok(())
    }

    /// Skips the arguments of a command that cannot change the picture, and says whether `name` is one. These serve
    /// Unity's editor, or else the fixed-function pipeline, which a program replaces.
    fn skip_inert(&mut self, name: &str) -> Parsed<bool> {
        match name {
            "fog" | "bindchannels" | "packagerequirements" | "material" => self.skip_block()?,
            "lod" | "name" | "customeditor" | "lighting" | "colormaterial" | "separatespecular" | "color" => {
                self.skip_value()?;
            }
            "fallback" => {
                self.skip_value()?;
                if self.cursor.eat(",") {
                    self.number()?;
                }
            }
            "dependency" | "customeditorforrenderpipeline" => {
                self.cursor.expect_kind(Kind::String, Wanted::Text)?;
                self.cursor.eat("=");
                self.cursor.expect_kind(Kind::String, Wanted::Text)?;
            }
            "alphatest" => {
                if !self.eat_keyword("Off") {
                    self.skip_value()?;
                    self.skip_value()?;
                }
            }
            "settexture" => {
                self.skip_value()?;
                self.skip_block()?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Skips a word, a number, a string, a `[property]` or a vector.
    fn skip_value(&mut self) -> Parsed<()> {
        if self.cursor.at("(") {
            self.vector()?;
        } else if self.cursor.take().is("[") {
            self.cursor.take();
            self.cursor.expect("]")?;
        }
        Ok(())
    }

    fn skip_block(&mut self) -> Parsed<()> {
        self.braced(|parser| {
            if parser.cursor.at("{") {
                return parser.skip_block();
            }
            if opens_block(&parser.cursor.take().text) {
                parser.blocks.next();
            }
            Ok(())
        })
    }

    /// Reads a number with its sign.
    fn number(&mut self) -> Parsed<f32> {
        let sign = if self.cursor.eat("-") { -1.0 } else { 1.0 };
        self.cursor.eat("+");
        let token = self.cursor.expect_kind(Kind::Number, Wanted::Number)?;
        let number = token.text.trim_end_matches(['f', 'F']).parse::<f32>().ok().filter(|number| number.is_finite());
        number.map(|number| sign * number).ok_or_else(|| Problem::BadNumber(token.text.to_string()).at(token.span))
    }
}

/// A program outside any pass is a surface shader, or else a mistake.
fn outside_pass(program: &Code, shared: &[Code]) -> Diagnostic {
    let mut pairs = shared.iter().chain([program]).flat_map(|code| code.tokens.array_windows());
    match pairs.find(|[first, second]| first.is("pragma") && second.is("surface")) {
        Some([pragma, surface]) => Problem::Unsupported(Feature::Surface).at(pragma.span.to(surface.span)),
        None => ShaderlabProblem::ProgramOutsidePass.at(program.tokens.first().map_or(program.end, |first| first.span)),
    }
}

fn misplaced(word: &Token, wanted: &'static str, found: &'static str) -> Diagnostic {
    ShaderlabProblem::Misplaced { word: word.text.to_string(), wanted, found }.at(word.span)
}

/// The error for a word that is none of the `known` ones.
fn unknown<'a>(word: &Token, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    Problem::UnknownWord { word: word.text.to_string(), suggestion: closest(&word.text, known) }.at(word.span)
}
