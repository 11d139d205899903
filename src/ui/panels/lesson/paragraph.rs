//! A run of text with bold, code, formulas and links in it.
//!
//! The whole run is one galley, so that lines break and baselines agree as in plain text. A formula
//! holds its place there as an invisible word of its own width, and is painted over it.

use std::ops::Range;
use std::rc::Rc;

use egui::text::LayoutJob;
use egui::{
    Align, Color32, CursorIcon, FontId, Galley, Pos2, Rect, Role, Sense, TextFormat, Ui, WidgetInfo, pos2, vec2,
};

use super::formula::{Formulas, Measured};
use crate::course::{Inline, Link};
use crate::ui::ViewContext;
use crate::ui::widgets::theme::{self, Palette};

/// The lessons' type size.
pub const SIZE: f32 = 14.5;
/// Computer Modern's small letters are lower than Inter's.
pub const FORMULA_SCALE: f32 = 1.18;
/// Narrow, to measure finely, and a letter, so that no line breaks within a row of them.
const FILLER: char = 'i';

#[derive(Clone, Copy)]
pub struct Type {
    pub size: f32,
    pub bold: bool,
}

impl Type {
    pub const BODY: Self = Self { size: SIZE, bold: false };
}

pub struct Paragraph<'a> {
    job: LayoutJob,
    /// What is painted under or over some of the characters.
    pieces: Vec<(Range<usize>, Piece<'a>)>,
    /// For a screen reader.
    spoken: String,
    size: f32,
}

enum Piece<'a> {
    Code,
    Formula(Rc<Measured>),
    Link(&'a str, &'a Link),
}

impl<'a> Paragraph<'a> {
    pub fn new(ui: &Ui, inlines: &'a [Inline], Type { size, bold }: Type, formulas: &mut Formulas) -> Self {
        let palette = Palette::of(ui);
        let line_height = (size * if size > SIZE { 1.3 } else { 1.58 }).round();
        let format = |font_id, color| TextFormat {
            font_id,
            color,
            line_height: Some(line_height),
            valign: Align::Center,
            ..TextFormat::default()
        };
        let regular = FontId::proportional(size);
        // Lowered by a point, since the two typefaces' baselines lie at different heights in a line.
        let code = TextFormat {
            line_height: Some(line_height - 2.0),
            valign: Align::BOTTOM,
            ..format(FontId::monospace(0.92 * size), palette.strong)
        };
        let mut paragraph = Self { job: LayoutJob::default(), pieces: Vec::new(), spoken: String::new(), size };
        for inline in inlines {
            match inline {
                Inline::Text { text, bold: strong, italic } => {
                    let format = match (bold || *strong, italic) {
                        (true, _) => format(theme::bold(size), palette.strong),
                        (false, true) => format(theme::italic(size), palette.text),
                        (false, false) => format(regular.clone(), palette.text),
                    };
                    paragraph.append(text, text, format, None);
                }
                Inline::Code(text) => paragraph.append(text, text, code.clone(), Some(Piece::Code)),
                Inline::Link { text, to } => {
                    paragraph.append(text, text, format(regular.clone(), palette.accent), Some(Piece::Link(text, to)));
                }
                Inline::Formula(latex) => match formulas.lay_out(latex, false) {
                    None => paragraph.append(latex, latex, code.clone(), Some(Piece::Code)),
                    Some(formula) => {
                        let em = size * FORMULA_SCALE;
                        let advance = ui.fonts_mut(|fonts| fonts.glyph_width(&regular, FILLER));
                        let filler = FILLER.to_string().repeat((formula.width * em / advance + 0.5).ceil() as usize);
                        // The baseline lies about a third of the type's size below the line's middle.
                        let reach = (formula.ascent * em - size / 3.0).max(formula.descent * em + size / 3.0);
                        let line_height = Some(line_height.max((2.0 * reach).round()));
                        let format = TextFormat { line_height, ..format(regular.clone(), Color32::TRANSPARENT) };
                        paragraph.append(&filler, latex, format, Some(Piece::Formula(formula)));
                    }
                },
            }
        }
        paragraph
    }

    fn append(&mut self, text: &str, spoken: &str, format: TextFormat, piece: Option<Piece<'a>>) {
        const AROUND_CODE: f32 = 3.0;
        let start = self.job.text.chars().count();
        let follows_code = matches!(self.pieces.last(), Some((range, Piece::Code)) if range.end == start);
        let is_code = matches!(piece, Some(Piece::Code));
        self.job.append(text, if is_code || follows_code { AROUND_CODE } else { 0.0 }, format);
        self.spoken.push_str(spoken);
        self.pieces.extend(piece.map(|piece| (start..start + text.chars().count(), piece)));
    }

    pub fn spoken(&self) -> &str {
        &self.spoken
    }

    /// The width of the text on one line.
    pub fn natural_width(&self, ui: &Ui) -> f32 {
        ui.painter().layout_job(self.job.clone()).size().x
    }

    /// Gives the link that was clicked.
    pub fn show(mut self, ui: &mut Ui, formulas: &mut Formulas, cx: &mut ViewContext) -> Option<&'a Link> {
        self.job.wrap.max_width = ui.available_width();
        let galley = ui.painter().layout_job(self.job);
        let (rect, response) = ui.allocate_exact_size(galley.size(), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &self.spoken));
        let palette = Palette::of(ui);
        let mut clicked = None;
        for (index, (characters, piece)) in self.pieces.iter().enumerate() {
            let runs = runs(&galley, rect.min, characters, self.size);
            match piece {
                Piece::Code => {
                    for run in runs {
                        ui.painter().rect_filled(
                            run.rect.expand2(vec2(2.5, 0.0)),
                            4,
                            palette.weak.gamma_multiply(0.16),
                        );
                    }
                }
                Piece::Formula(formula) => {
                    if let Some(run) = runs.first() {
                        let em = self.size * FORMULA_SCALE;
                        let origin = pos2(run.rect.center().x - formula.width * em / 2.0, run.baseline);
                        formulas.paint(ui, formula, origin, em, palette.strong, cx);
                    }
                }
                &Piece::Link(text, to) => {
                    if link(ui, response.id.with(index), &runs, text, to) {
                        clicked = Some(to);
                    }
                }
            }
        }
        ui.painter().galley(rect.min, galley, palette.text);
        clicked
    }
}

/// The part of some characters that lies on one line.
struct Run {
    rect: Rect,
    baseline: f32,
}

fn runs(galley: &Galley, origin: Pos2, characters: &Range<usize>, size: f32) -> Vec<Run> {
    let mut row_start = 0;
    let runs = galley.rows.iter().filter_map(|row| {
        let within = |index: usize| index.saturating_sub(row_start).min(row.glyphs.len());
        let glyphs = &row.glyphs[within(characters.start)..within(characters.end)];
        row_start += row.glyphs.len();
        let (first, last) = (glyphs.first()?, glyphs.iter().rfind(|glyph| glyph.chr != ' ')?);
        let corner = origin + row.pos.to_vec2();
        let baseline = corner.y + first.pos.y;
        let (x, y) =
            (corner.x + first.pos.x..=corner.x + last.max_x(), baseline - 0.95 * size..=baseline + 0.33 * size);
        Some(Run { rect: Rect::from_x_y_ranges(x, y), baseline })
    });
    runs.collect()
}

/// Says whether it was clicked. Only a link's first line takes the keyboard's focus.
fn link(ui: &Ui, id: egui::Id, runs: &[Run], text: &str, to: &Link) -> bool {
    let lines = runs.iter().enumerate().map(|(line, run)| {
        let response = ui.interact(run.rect, id.with(line), if line == 0 { Sense::click() } else { Sense::CLICK });
        response.widget_info(|| WidgetInfo::labeled(if line == 0 { Role::Link } else { Role::Label }, true, text));
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if let Link::Web(address) = to { response.on_hover_text(address) } else { response }
    });
    let Some(response) = lines.reduce(|a, b| a | b) else { return false };
    let (accent, lit) = (Palette::of(ui).accent, response.hovered() || response.has_focus());
    for run in runs {
        if lit {
            ui.painter().rect_filled(run.rect.expand2(vec2(2.0, 0.0)), 4, accent.gamma_multiply(0.2));
        }
        ui.painter().hline(run.rect.x_range(), run.baseline + 3.0, (1.0, accent.gamma_multiply(0.55)));
    }
    response.clicked()
}
