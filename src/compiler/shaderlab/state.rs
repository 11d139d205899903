//! Render state commands, such as `Blend One [_Target]`.
//!
//! A word and a property's value both come down to a number in one of Unity's enums.

use super::{KEYWORDS, Parsed, Parser, misplaced, unknown};
use crate::compiler::diagnostics::{Feature, Wanted};
use crate::compiler::state::{Blend, BlendOp, Compare, Cull, Factor, RenderState, StencilFace, StencilOp};
use crate::compiler::syntax::lexer::Kind;
use crate::compiler::syntax::token::Token;
use crate::compiler::{Problem, Span};

/// A block's commands in the order in which they apply, so that a later one overrides an earlier one.
#[derive(Clone, Default)]
pub struct Commands(Vec<Command>);

#[derive(Clone)]
struct Command {
    /// In lower case.
    name: String,
    span: Span,
    arguments: Vec<Argument>,
}

#[derive(Clone)]
enum Argument {
    Number(f32),
    Property(Token),
}

/// The words that an argument may be, in the order of their numbers, and then other spellings with their numbers.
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

/// The last four also come with `Front` or `Back` after them.
const STENCIL_COMMANDS: [&str; 7] = ["Ref", "ReadMask", "WriteMask", "Comp", "Pass", "Fail", "ZFail"];

/// Whether the word is one of the operations that Unity offers on a few platforms only.
fn is_rare_blend_op(word: &str) -> bool {
    const PHOTO_EDITING: &str =
        "Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion";
    word.starts_with("Logical") || word.starts_with("HSL") || PHOTO_EDITING.split(' ').any(|known| known == word)
}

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

/// Gives each word its index as its value.
pub fn numbered(words: &[impl ToString]) -> Vec<(String, f32)> {
    words.iter().enumerate().map(|(number, word)| (word.to_string(), number as f32)).collect()
}

impl Parser<'_> {
    /// Reads the arguments of the command `word`, which stands in a block of the kind `inside`.
    pub(super) fn command(&mut self, word: Token, inside: &'static str, commands: &mut Commands) -> Parsed<()> {
        let name = word.text.to_ascii_lowercase();
        let for_either_face = name.trim_end_matches("front").trim_end_matches("back");
        match (inside == "Stencil", STENCIL_COMMANDS.iter().any(|it| it.eq_ignore_ascii_case(for_either_face))) {
            (true, false) => return Err(unknown(&word, STENCIL_COMMANDS)),
            (false, true) => return Err(misplaced(&word, "Stencil", inside)),
            _ => {}
        }
        let mut target = if name.starts_with("blend") { self.render_target()? } else { 0.0 };
        let arguments = match name.as_str() {
            "cull" => vec![self.argument(&CULL)?],
            "zwrite" => vec![self.argument(&SWITCH)?],
            "ztest" | "comp" | "compfront" | "compback" => vec![self.argument(&COMPARE)?],
            "blend" if self.eat_keyword("Off") => Vec::new(),
            "blend" => self.colour_then_alpha(&FACTOR, 2)?,
            "blendop" if is_rare_blend_op(&self.cursor.peek().text) => {
                let command = format!("BlendOp {}", self.cursor.take().text);
                return Err(Problem::Unsupported(Feature::Command(command)).at(self.cursor.previous()));
            }
            "blendop" => self.colour_then_alpha(&BLEND_OP, 1)?,
            "colormask" => {
                let mask = self.color_mask()?;
                target = self.render_target()?;
                vec![mask]
            }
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
        // The frame is target 0, and there is no other.
        if target == 0.0 {
            commands.0.push(Command { name, span: word.span.to(self.cursor.previous()), arguments });
        }
        Ok(())
    }

    /// Reads the number of the render target that a command is for, as in `Blend 1 Off`. It is 0 if left out.
    fn render_target(&mut self) -> Parsed<f32> {
        if self.cursor.peek().kind == Kind::Number { self.number() } else { Ok(0.0) }
    }

    /// Reads `count` arguments for the colour, then as many for alpha, which by default are the same.
    fn colour_then_alpha(&mut self, words: &Words, count: usize) -> Parsed<Vec<Argument>> {
        let mut arguments = (0..count).map(|_| self.argument(words)).collect::<Parsed<Vec<_>>>()?;
        let separate = self.cursor.eat(",");
        for index in 0..count {
            arguments.push(if separate { self.argument(words)? } else { arguments[index].clone() });
        }
        Ok(arguments)
    }

    /// Reads letters such as `RGB` as Unity's bit mask, in which red is 8 and alpha 1.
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
            return Ok(Argument::Property(property));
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

impl Commands {
    /// Puts the commands of the enclosing block first.
    pub(super) fn inherit(&mut self, outer: &Self) {
        self.0.splice(..0, outer.0.iter().cloned());
    }

    /// The state that the commands set. `property` gives the value of a `[property]`.
    pub fn state(&self, mut property: impl FnMut(&str) -> f32) -> RenderState {
        let mut state = RenderState::default();
        self.0.iter().for_each(|command| command.apply(&mut state, &mut property));
        // Only `Blend` switches blending on. Without it, `BlendOp` does nothing.
        if self.last("blend").is_none_or(|blend| blend.arguments.is_empty()) {
            state.color_blend = Blend::REPLACE;
            state.alpha_blend = Blend::REPLACE;
        }
        state
    }

    /// The names that stand in square brackets.
    pub fn properties(&self) -> impl Iterator<Item = &Token> {
        self.0.iter().flat_map(|command| &command.arguments).filter_map(|argument| match argument {
            Argument::Property(name) => Some(name),
            Argument::Number(_) => None,
        })
    }

    /// Where `ZWrite Off` stands, if that is in force and does not come from a property.
    pub fn depth_write_off(&self) -> Option<Span> {
        self.last("zwrite").filter(|it| matches!(it.arguments[..], [Argument::Number(0.0)])).map(|it| it.span)
    }

    fn last(&self, name: &str) -> Option<&Command> {
        self.0.iter().rfind(|command| command.name == name)
    }
}

impl Command {
    fn apply(&self, state: &mut RenderState, mut property: impl FnMut(&str) -> f32) {
        let value = |argument: &Argument| match argument {
            Argument::Number(number) => *number,
            Argument::Property(name) => property(&name.text),
        };
        let values: Vec<f32> = self.arguments.iter().map(value).collect();
        let (color, alpha, stencil) = (&mut state.color_blend, &mut state.alpha_blend, &mut state.stencil);
        match (self.name.as_str(), &values[..]) {
            ("cull", &[mode]) => state.cull = pick(Cull::ALL, mode),
            ("zwrite", &[on]) => state.depth_write = on != 0.0,
            ("ztest", &[test]) => state.depth_test = compare(test),
            ("blend", &[source, target, alpha_source, alpha_target]) => {
                color.source = pick(Factor::ALL, source);
                color.target = pick(Factor::ALL, target);
                alpha.source = pick(Factor::ALL, alpha_source);
                alpha.target = pick(Factor::ALL, alpha_target);
            }
            ("blend", _) => {}
            ("blendop", &[op, alpha_op]) => {
                color.op = pick(BlendOp::ALL, op);
                alpha.op = pick(BlendOp::ALL, alpha_op);
            }
            ("colormask", &[mask]) => state.color_mask = [8, 4, 2, 1].map(|bit| mask as u8 & bit != 0),
            ("offset", &[factor, units]) => {
                state.offset_factor = factor;
                state.offset_units = units as i32;
            }
            ("ref", &[value]) => stencil.reference = value as u8,
            ("readmask", &[mask]) => stencil.read_mask = mask as u8,
            ("writemask", &[mask]) => stencil.write_mask = mask as u8,
            // What is left is a stencil command, for the face that its name ends in or else for both.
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

/// The comparison with this number in Unity's enum, where 0 disables the test.
fn compare(number: f32) -> Compare {
    if number < 1.0 { Compare::Always } else { pick(Compare::ALL, number - 1.0) }
}

/// The variant with this number, or the nearest if a property's value is out of range.
fn pick<T: Copy>(all: &[T], number: f32) -> T {
    all[(number as usize).min(all.len() - 1)]
}
