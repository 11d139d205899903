//! Render state commands, such as `Blend One [_Target]`.
//!
//! A word and a property's value both come down to a number in one of Unity's enums.

use super::{KEYWORDS, Parsed, Parser, Scope, unknown};
use crate::compiler::Problem;
use crate::compiler::diagnostics::{Feature, Wanted};
use crate::compiler::state::{Blend, BlendOp, Compare, Cull, Factor, RenderState, StencilFace, StencilOp};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::{Name, Token};

#[derive(Clone)]
pub struct Command {
    name: String,
    arguments: Vec<Argument>,
}

#[derive(Clone)]
enum Argument {
    Number(f32),
    Property(Name),
}

/// The words that an argument may be, in the order of their numbers, and other spellings of them.
struct Words(&'static [&'static str], &'static [(&'static str, usize)]);

const NUMBER: Words = Words(&[], &[]);
const SWITCH: Words = Words(&["Off", "On"], &[("False", 0), ("True", 1)]);
const CULL: Words = Words(&["Off", "Front", "Back"], &[("False", 0), ("None", 0), ("On", 2)]);
const COMPARE: Words = Words(
    &["Disabled", "Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual", "GreaterEqual", "Always"],
    &[("Off", 0), ("False", 0), ("LEqual", 4), ("On", 4), ("True", 4), ("GEqual", 7)],
);
const FACTOR: Words = Words(
    &[
        "Zero",
        "One",
        "DstColor",
        "SrcColor",
        "OneMinusDstColor",
        "SrcAlpha",
        "OneMinusSrcColor",
        "DstAlpha",
        "OneMinusDstAlpha",
        "SrcAlphaSaturate",
        "OneMinusSrcAlpha",
    ],
    &[],
);
const BLEND_OP: Words = Words(&["Add", "Subtract", "ReverseSubtract", "Min", "Max"], &[("Sub", 1), ("RevSub", 2)]);
const STENCIL_OP: Words = Words(
    &["Keep", "Zero", "Replace", "IncrementSaturate", "DecrementSaturate", "Invert", "IncrementWrap", "DecrementWrap"],
    &[("IncrSat", 3), ("DecrSat", 4), ("IncrWrap", 6), ("DecrWrap", 7)],
);

/// The options of `[Enum(UnityEngine.Rendering.BlendMode)]` and its kin.
pub fn unity_enum(name: &str) -> Option<Vec<(String, f32)>> {
    let Words(words, _) = match name.rsplit('.').next()? {
        "CullMode" => CULL,
        "CompareFunction" => COMPARE,
        "BlendMode" => FACTOR,
        "BlendOp" => BLEND_OP,
        "StencilOp" => STENCIL_OP,
        _ => return None,
    };
    Some(numbered(words))
}

pub fn numbered(words: &[impl ToString]) -> Vec<(String, f32)> {
    words.iter().enumerate().map(|(number, word)| (word.to_string(), number as f32)).collect()
}

impl Parser<'_> {
    pub(super) fn command(&mut self, word: Token, scope: &mut Scope) -> Parsed<()> {
        let name = word.text.to_ascii_lowercase();
        let arguments = match name.as_str() {
            "cull" => vec![self.argument(&CULL)?],
            "zwrite" => vec![self.argument(&SWITCH)?],
            "ztest" | "comp" | "compfront" | "compback" => vec![self.argument(&COMPARE)?],
            "blend" if self.eat_keyword("Off") => Vec::new(),
            "blend" => self.colour_then_alpha(&FACTOR, 2)?,
            "blendop" => self.colour_then_alpha(&BLEND_OP, 1)?,
            "colormask" => vec![self.color_mask()?],
            "offset" => {
                let factor = self.argument(&NUMBER)?;
                self.cursor.expect(",")?;
                vec![factor, self.argument(&NUMBER)?]
            }
            "ref" | "readmask" | "writemask" => vec![self.argument(&NUMBER)?],
            "pass" | "fail" | "zfail" | "passfront" | "failfront" | "zfailfront" | "passback" | "failback"
            | "zfailback" => {
                vec![self.argument(&STENCIL_OP)?]
            }
            "alphatomask" | "conservative" | "zclip" => {
                let usual = f32::from(name == "zclip");
                if !matches!(self.argument(&SWITCH)?, Argument::Number(number) if number == usual) {
                    self.diagnostics.push(Problem::LeftOut(Feature::Command(word.text.to_string())).at(word.span));
                }
                return Ok(());
            }
            _ => return Err(unknown(&word, KEYWORDS)),
        };
        scope.commands.push(Command { name, arguments });
        Ok(())
    }

    /// `count` arguments for the colour, then as many for alpha, which by default are the same.
    fn colour_then_alpha(&mut self, words: &Words, count: usize) -> Parsed<Vec<Argument>> {
        let mut arguments = (0..count).map(|_| self.argument(words)).collect::<Parsed<Vec<_>>>()?;
        let separate = self.cursor.eat(",");
        for index in 0..count {
            arguments.push(if separate { self.argument(words)? } else { arguments[index].clone() });
        }
        Ok(arguments)
    }

    fn color_mask(&mut self) -> Parsed<Argument> {
        if self.cursor.peek().kind != Kind::Word {
            return self.argument(&NUMBER);
        }
        let letters = self.cursor.take();
        let bit = |letter: char| "ABGR".find(letter.to_ascii_uppercase()).map(|place| 1_u8 << place);
        let mask = letters.text.chars().try_fold(0, |mask, letter| Some(mask | bit(letter)?));
        mask.map(|mask| Argument::Number(mask.into())).ok_or_else(|| unknown(&letters, ["RGB", "RGBA"]))
    }

    fn argument(&mut self, Words(words, aliases): &Words) -> Parsed<Argument> {
        if self.cursor.eat("[") {
            let property = self.cursor.expect_kind(Kind::Word, Wanted::Name)?;
            self.cursor.expect("]")?;
            return Ok(Argument::Property(property.text));
        }
        if words.is_empty() {
            return self.number().map(Argument::Number);
        }
        let word = self.cursor.take();
        let spellings = words.iter().copied().zip(0..).chain(aliases.iter().copied());
        match spellings.clone().find(|(spelling, _)| spelling.eq_ignore_ascii_case(&word.text)) {
            Some((_, number)) => Ok(Argument::Number(number as f32)),
            None => Err(unknown(&word, spellings.map(|(spelling, _)| spelling))),
        }
    }
}

impl Command {
    pub fn apply(&self, state: &mut RenderState, mut property: impl FnMut(&str) -> f32) {
        let value = |argument: &Argument| match argument {
            Argument::Number(number) => *number,
            Argument::Property(name) => property(name),
        };
        let values: Vec<f32> = self.arguments.iter().map(value).collect();
        let (color, alpha, stencil) = (&mut state.color_blend, &mut state.alpha_blend, &mut state.stencil);
        match (self.name.as_str(), &values[..]) {
            ("cull", &[mode]) => state.cull = pick(Cull::ALL, mode),
            ("zwrite", &[on]) => state.depth_write = on != 0.0,
            ("ztest", &[test]) => state.depth_test = compare(test),
            ("blend", &[source, target, alpha_source, alpha_target]) => {
                (color.source, color.target) = (pick(Factor::ALL, source), pick(Factor::ALL, target));
                (alpha.source, alpha.target) = (pick(Factor::ALL, alpha_source), pick(Factor::ALL, alpha_target));
            }
            ("blend", _) => (*color, *alpha) = (Blend::REPLACE, Blend::REPLACE),
            ("blendop", &[op, alpha_op]) => {
                (color.op, alpha.op) = (pick(BlendOp::ALL, op), pick(BlendOp::ALL, alpha_op))
            }
            ("colormask", &[mask]) => state.color_mask = [8, 4, 2, 1].map(|bit| mask as u8 & bit != 0),
            ("offset", &[factor, units]) => (state.offset_factor, state.offset_units) = (factor, units as i32),
            ("ref", &[value]) => stencil.reference = value as u8,
            ("readmask", &[mask]) => stencil.read_mask = mask as u8,
            ("writemask", &[mask]) => stencil.write_mask = mask as u8,
            (name, values) => {
                if !name.ends_with("back") {
                    set_stencil(&mut stencil.front, name.trim_end_matches("front"), values[0]);
                }
                if !name.ends_with("front") {
                    set_stencil(&mut stencil.back, name.trim_end_matches("back"), values[0]);
                }
            }
        }
    }
}

fn set_stencil(face: &mut StencilFace, name: &str, value: f32) {
    match name {
        "comp" => face.test = compare(value),
        "pass" => face.pass = pick(StencilOp::ALL, value),
        "fail" => face.fail = pick(StencilOp::ALL, value),
        _ => face.depth_fail = pick(StencilOp::ALL, value),
    }
}

/// Unity's 0 disables the test.
fn compare(number: f32) -> Compare {
    if number < 1.0 { Compare::Always } else { pick(Compare::ALL, number - 1.0) }
}

fn pick<T: Copy>(all: &[T], number: f32) -> T {
    all[(number as usize).min(all.len() - 1)]
}
