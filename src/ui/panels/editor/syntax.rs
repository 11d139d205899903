//! Code cut into lines and lexemes by the compiler's own lexer, and the colours that they take.

use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Painter, Pos2, Rect, TextFormat, TextStyle, Ui};

use super::edit::Edit;
use crate::compiler::lexer::{Kind, Lexeme, lex};
use crate::compiler::{WordClass, vocabulary};
use crate::ui::widgets::theme::GAP;

/// Places are byte offsets, and lines count from 0.
pub struct Lexed {
    text: Arc<str>,
    lexemes: Vec<Lexeme>,
    line_starts: Vec<usize>,
}

impl Default for Lexed {
    fn default() -> Self {
        Self::new("")
    }
}

impl Lexed {
    pub fn new(text: impl Into<Arc<str>>) -> Self {
        let text = text.into();
        Self::with(lex(&text).collect(), text)
    }

    fn with(lexemes: Vec<Lexeme>, text: Arc<str>) -> Self {
        Self { lexemes, line_starts: codespan_reporting::files::line_starts(&text).collect(), text }
    }

    /// Lexes only from the line before the change until it is back in step with the old lexemes.
    pub fn edited(&self, text: &str) -> Self {
        let edit = Edit::between(&self.text, text);
        let before = &self.lexemes[..self.lexemes.partition_point(|lexeme| lexeme.range.end < edit.range.start)];
        let kept = before.iter().rposition(|lexeme| lexeme.starts_line);
        let (kept, restart) = kept.map_or((0, 0), |kept| (kept, before[kept].range.start));
        let moved = |lexeme: &Lexeme, from: usize, to: usize| Lexeme {
            range: lexeme.range.start + to - from..lexeme.range.end + to - from,
            ..*lexeme
        };
        let shifted = |old: &Lexeme| moved(old, edit.range.end, edit.inserted().end);

        let mut lexemes = Vec::with_capacity(self.lexemes.len() + 1);
        lexemes.extend_from_slice(&self.lexemes[..kept]);
        let mut after = &self.lexemes[self.lexemes.partition_point(|lexeme| lexeme.range.start < edit.range.end)..];
        for new in lex(&text[restart..]).map(|lexeme| moved(&lexeme, 0, restart)) {
            after = &after[after.iter().take_while(|old| shifted(old).range.start < new.range.start).count()..];
            if after.first().is_some_and(|old| shifted(old) == new) {
                lexemes.extend(after.iter().map(shifted));
                break;
            }
            lexemes.push(new);
        }
        Self::with(lexemes, text.into())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// Without its line end.
    pub fn line(&self, line: usize) -> Range<usize> {
        self.line_starts[line]..self.line_starts.get(line + 1).map_or(self.text.len(), |next| next - 1)
    }

    pub fn line_at(&self, place: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= place) - 1
    }

    /// The lexemes that overlap a range.
    pub fn lexemes(&self, range: Range<usize>) -> &[Lexeme] {
        let from = &self.lexemes[self.lexemes.partition_point(|lexeme| lexeme.range.end <= range.start)..];
        &from[..from.partition_point(|lexeme| lexeme.range.start < range.end)]
    }

    /// The lexeme of this kind that holds a place, or begins or ends at it.
    pub fn touching(&self, place: usize, kind: Kind) -> Option<Range<usize>> {
        let near = self.lexemes(place.saturating_sub(1)..place + 1);
        near.iter().find(|lexeme| lexeme.kind == kind).map(|lexeme| lexeme.range.clone())
    }

    /// The lexemes that end by a place, nearest first, each with its text.
    pub fn before(&self, place: usize) -> impl Iterator<Item = (Kind, &str)> {
        let whole = self.lexemes(0..place).iter().rev().skip_while(move |lexeme| lexeme.range.end > place);
        whole.map(|lexeme| (lexeme.kind, &self.text[lexeme.range.clone()]))
    }

    /// A range of the text, coloured.
    pub fn job(&self, range: Range<usize>, style: &CodeStyle) -> LayoutJob {
        let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
        // ShaderLab starts its Cg three blocks deep. Narrow indentation leaves room for the code.
        let mut done = range.start + indentation(&self.text[range.clone()]).len();
        let narrow = FontId { size: style.font.size * style.indent_scale, ..style.font.clone() };
        job.append(&self.text[range.start..done], 0.0, TextFormat { font_id: narrow, ..style.format(style.plain) });

        let mut is_directive = false;
        for lexeme in self.lexemes(done..range.end) {
            let word = &self.text[lexeme.range.clone()];
            let opens_directive = lexeme.starts_line && word == "#";
            let color = if is_directive || opens_directive { style.keyword } else { style.color(lexeme.kind, word) };
            is_directive = opens_directive;
            let end = lexeme.range.end.min(range.end);
            job.append(&self.text[done..end], 0.0, style.format(color));
            done = end;
        }
        job.append(&self.text[done..range.end], 0.0, style.format(style.plain));
        job
    }
}

pub fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

pub struct CodeStyle {
    pub classify: fn(&str) -> Option<WordClass>,
    pub font: FontId,
    pub line_height: f32,
    pub indent_scale: f32,
    pub plain: Color32,
    pub comment: Color32,
    pub keyword: Color32,
    pub type_name: Color32,
    pub intrinsic: Color32,
    pub unity: Color32,
    pub number: Color32,
    pub string: Color32,
}

impl CodeStyle {
    pub fn of(ui: &Ui) -> Self {
        let font = TextStyle::Monospace.resolve(ui.style());
        let pick = |dark: u32, light: u32| {
            let [_, r, g, b] = if ui.visuals().dark_mode { dark } else { light }.to_be_bytes();
            Color32::from_rgb(r, g, b)
        };
        // Whole pixels, so that a line's place follows from its number.
        let line_height = (font.size * 1.4 * ui.pixels_per_point()).round() / ui.pixels_per_point();
        Self {
            classify: |word| vocabulary().get(word).copied(),
            font,
            line_height,
            indent_scale: 0.5,
            plain: pick(0xd7dbe4, 0x24292f),
            comment: pick(0x828c9e, 0x69717d),
            keyword: pick(0xc79bf2, 0x8235c4),
            type_name: pick(0x5fd0c5, 0x087568),
            intrinsic: pick(0x7cb7ff, 0x1259c3),
            unity: pick(0xe9cd7c, 0x845f00),
            number: pick(0xffa574, 0xb6440b),
            string: pick(0xa5d68a, 0x2f7420),
        }
    }

    pub fn format(&self, color: Color32) -> TextFormat {
        let line_height = Some(self.line_height);
        TextFormat { line_height, valign: Align::Center, ..TextFormat::simple(self.font.clone(), color) }
    }

    /// Text that sits on the baseline of the code beside it.
    pub fn paint(&self, painter: &Painter, at: Pos2, anchor: Align2, text: &str, color: Color32) -> Rect {
        let galley = painter.layout_job(LayoutJob::simple_format(text.to_owned(), self.format(color)));
        let rect = anchor.anchor_size(at, galley.size());
        painter.galley(rect.min, galley, color);
        rect
    }

    /// Room for line numbers up to `last_line`.
    pub fn gutter_width(&self, ui: &Ui, last_line: usize) -> f32 {
        let digits = last_line.max(10).ilog10() + 1;
        digits as f32 * ui.fonts_mut(|fonts| fonts.glyph_width(&self.font, '0')) + 2.0 * GAP
    }

    pub fn color(&self, kind: Kind, text: &str) -> Color32 {
        match kind {
            Kind::Word => match (self.classify)(text) {
                Some(WordClass::Keyword) => self.keyword,
                Some(WordClass::Type) => self.type_name,
                Some(WordClass::Intrinsic) => self.intrinsic,
                Some(WordClass::Unity) => self.unity,
                None => self.plain,
            },
            Kind::Number => self.number,
            Kind::String => self.string,
            Kind::Comment => self.comment,
            Kind::Punctuation | Kind::Stray => self.plain,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lexing_an_edit_gives_what_lexing_it_all_would() {
        let pieces = ["a", "1", ".", "x", " ", "\n", "\n", "/*", "*/", "//", "\"", "\\", "<", "=", "#", "色"];
        let mut rng = fastrand::Rng::with_seed(5);
        let (mut text, mut lexed) = (String::new(), Lexed::default());
        for _ in 0..20_000 {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..=text.len() / 12));
            text.replace_range(start..end, rng.choice(pieces).unwrap());
            lexed = lexed.edited(&text);
            assert_eq!(lexed.lexemes, Lexed::new(text.as_str()).lexemes, "{text:?}");
        }
    }
}
