//! Lays code out for `TextEdit` at a cost that hardly grows with its length.
//!
//! `TextEdit` wants one galley of the whole text, and egui's cache would hash every coloured section
//! of it each frame. So the galley is joined from lines, and only those in view are really laid out.
//! The others are never painted. They need the right characters, for the caret and for screen
//! readers, but only roughly the right shape, so each is a blank line with its characters written in.

use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Galley, Ui};
use rustc_hash::FxHashMap;

use super::syntax::{CodeStyle, Lexed, indentation};

#[derive(Default)]
pub struct Layout {
    lexed: Arc<Lexed>,
    unseen: FxHashMap<Box<str>, Arc<Galley>>,
    /// The line height that `unseen` were laid out with.
    line_height: f32,
}

impl Layout {
    pub fn lexed(&mut self, text: &str) -> Arc<Lexed> {
        if self.lexed.text() != text {
            self.lexed = Arc::new(self.lexed.edited(text));
        }
        self.lexed.clone()
    }

    pub fn galley(&mut self, ui: &Ui, text: &str, style: &CodeStyle, in_view: &Range<usize>) -> Arc<Galley> {
        let lexed = self.lexed(text);
        if self.line_height != style.line_height {
            self.line_height = style.line_height;
            self.unseen.clear();
        } else if self.unseen.len() > 2 * lexed.line_count() {
            self.unseen = text.split('\n').filter_map(|line| self.unseen.remove_entry(line)).collect();
        }

        let galley_of = |number| {
            let line = &text[lexed.line(number)];
            if in_view.contains(&number) {
                ui.fonts_mut(|fonts| fonts.layout_job(lexed.job(lexed.line(number), style)))
            } else if let Some(known) = self.unseen.get(line) {
                known.clone()
            } else {
                self.unseen.entry(line.into()).or_insert(stand_in(ui, line, style)).clone()
            }
        };
        let lines: Vec<_> = (0..lexed.line_count()).map(galley_of).collect();
        let whole = LayoutJob::simple(text.to_owned(), style.font.clone(), style.plain, f32::INFINITY);
        Arc::new(Galley::concat(Arc::new(whole), &lines, ui.pixels_per_point()))
    }
}

/// Lines of one length share their blank, which egui lays out once.
fn stand_in(ui: &Ui, line: &str, style: &CodeStyle) -> Arc<Galley> {
    let indent = indentation(line);
    let mut job = Lexed::new(indent).job(0..indent.len(), style);
    job.append(&" ".repeat(line[indent.len()..].chars().count()), 0.0, style.format(style.plain));
    let mut galley = ui.fonts_mut(|fonts| fonts.layout_job(job));
    let glyphs = Arc::make_mut(&mut galley).rows.iter_mut().flat_map(|row| &mut Arc::make_mut(&mut row.row).glyphs);
    glyphs.zip(line.chars()).for_each(|(glyph, character)| glyph.chr = character);
    galley
}
