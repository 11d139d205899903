//! Lays code out for `TextEdit` at a cost that hardly grows with its length.
//!
//! `TextEdit` wants one galley of the whole text, and egui's cache would hash every coloured section
//! of it each frame. So the galley is joined from lines, and only those in view are laid out afresh.
//! The others are never painted: any earlier galley of the same characters serves for the caret's
//! movements, even one with other colours or from a font atlas that has since been cleared.

use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Galley, Ui};
use rustc_hash::FxHashMap;

use super::syntax::{CodeStyle, Lexed};

#[derive(Default)]
pub struct Layout {
    lexed: Arc<Lexed>,
    lines: FxHashMap<Box<str>, Arc<Galley>>,
    /// The line height that `lines` were laid out with.
    line_height: f32,
}

impl Layout {
    pub fn lexed(&mut self, text: &str) -> Arc<Lexed> {
        if self.lexed.text() != text {
            self.lexed = Arc::new(Lexed::new(text));
        }
        self.lexed.clone()
    }

    pub fn galley(&mut self, ui: &Ui, text: &str, style: &CodeStyle, in_view: &Range<usize>) -> Arc<Galley> {
        let lexed = self.lexed(text);
        if self.line_height != style.line_height {
            self.line_height = style.line_height;
            self.lines.clear();
        } else if self.lines.len() > 2 * lexed.line_count() {
            self.lines = text.split('\n').filter_map(|line| self.lines.remove_entry(line)).collect();
        }

        let galley_of = |number| {
            let range = lexed.line(number);
            let line = &text[range.clone()];
            let lay_out = || ui.fonts_mut(|fonts| fonts.layout_job(lexed.job(range.clone(), style)));
            match self.lines.get(line) {
                Some(_) if in_view.contains(&number) => lay_out(),
                Some(known) => known.clone(),
                None => self.lines.entry(line.into()).or_insert_with(lay_out).clone(),
            }
        };
        let lines: Vec<_> = (0..lexed.line_count()).map(galley_of).collect();
        let whole = LayoutJob::simple(text.to_owned(), style.font.clone(), style.plain, f32::INFINITY);
        Arc::new(Galley::concat(Arc::new(whole), &lines, ui.pixels_per_point()))
    }
}
