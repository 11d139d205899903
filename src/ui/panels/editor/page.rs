//! Laid-out code on the screen: where its bytes are, and what is painted around them.

use std::ops::{Range, RangeInclusive};

use egui::epaint::text::cursor::LayoutCursor;
use egui::text::CharIndex;
use egui::{Align2, Color32, Galley, Painter, Pos2, Rangef, Rect, Stroke, Ui, pos2, vec2};

use super::problems::Problem;
use super::syntax::{CodeStyle, Lexed};
use crate::ui::widgets::theme::{GAP, Palette};
use crate::workspace::debugger::LineValue;

pub struct Marks {
    pub problems: Vec<Problem>,
    /// Counted from 1.
    pub lit: Option<RangeInclusive<usize>>,
    pub values: Vec<LineValue>,
}

pub struct Page<'a> {
    pub lexed: &'a Lexed,
    pub galley: &'a Galley,
    pub origin: Pos2,
    pub style: &'a CodeStyle,
    pub in_view: Range<usize>,
}

impl Page<'_> {
    fn rows(&self, line: usize) -> Rangef {
        self.galley.rows[line].rect().translate(self.origin.to_vec2()).y_range()
    }

    /// The part of a range that lies on its first line.
    pub fn rect(&self, range: Range<usize>) -> Rect {
        let row = self.lexed.line_at(range.start);
        let line = self.lexed.line(row);
        let [left, right] = [range.start, range.end.min(line.end)].map(|place| {
            let column = CharIndex(self.lexed.text()[line.start..place].chars().count());
            self.galley.pos_from_layout_cursor(&LayoutCursor { row, column })
        });
        left.union(right).translate(self.origin.to_vec2())
    }

    /// The nearest place between two characters.
    pub fn place_at(&self, pointer: Pos2) -> usize {
        super::field::byte_at(self.lexed.text(), self.galley.cursor_from_pos(pointer - self.origin))
    }

    /// What is missing has no width, so it is marked by the space that it would take.
    pub fn problem_rect(&self, problem: &Problem) -> Option<Rect> {
        let rect = self.rect(problem.range.clone()?);
        Some(rect.with_max_x(rect.right().max(rect.left() + 0.7 * self.style.font.size)))
    }

    pub fn paint_marks(&self, ui: &Ui, marks: &Marks) {
        let (painter, palette) = (ui.painter(), Palette::of(ui));
        let wash = |line, color: Color32| {
            painter.rect_filled(Rect::from_x_y_ranges(ui.clip_rect().x_range(), self.rows(line)), 0, color);
        };
        for line in self.lines().filter(|line| marks.lit.as_ref().is_some_and(|lit| lit.contains(&(line + 1)))) {
            wash(line, palette.accent.gamma_multiply(0.16));
        }
        for line in self.lines() {
            if let Some(problem) = self.problem_on(line, marks) {
                wash(line, problem.color.gamma_multiply(0.08));
            }
        }
        for problem in marks.problems.iter().rev() {
            if let Some(rect) = self.problem_rect(problem).filter(|&rect| ui.is_rect_visible(rect)) {
                squiggle(painter, rect.intersect(ui.clip_rect().expand(GAP)), problem.color);
            }
        }
        for LineValue { line, text } in marks.values.iter().filter(|value| self.lines().contains(&(value.line - 1))) {
            let end = self.lexed.line(line - 1).end;
            let at = self.rect(end..end).right_center() + vec2(2.0 * GAP, 0.0);
            // On a ground of its own, so that it is not read as code.
            let rect = self.style.paint(painter, at, Align2::LEFT_CENTER, text, palette.accent);
            painter.rect_filled(rect.expand2(vec2(GAP / 2.0, -1.0)), 4, palette.accent.gamma_multiply(0.13));
        }
    }

    pub fn paint_gutter(&self, ui: &Ui, marks: &Marks, caret: Option<usize>) {
        let gutter = ui.max_rect();
        let (painter, palette) = (ui.painter_at(gutter), Palette::of(ui));
        for line in self.lines() {
            let color = match self.problem_on(line, marks) {
                Some(problem) => problem.color,
                None if caret.is_some_and(|caret| self.lexed.line_at(caret) == line) => palette.strong,
                None => palette.weak.gamma_multiply(0.7),
            };
            let at = pos2(gutter.right() - GAP, self.rows(line).center());
            self.style.paint(&painter, at, Align2::RIGHT_CENTER, &(line + 1).to_string(), color);
        }
    }

    fn lines(&self) -> Range<usize> {
        self.in_view.start..self.in_view.end.min(self.galley.rows.len())
    }

    fn problem_on<'a>(&self, line: usize, marks: &'a Marks) -> Option<&'a Problem> {
        let is_here = |range: &Range<usize>| self.lexed.line_at(range.start) == line;
        marks.problems.iter().find(|problem| problem.range.as_ref().is_some_and(is_here))
    }
}

fn squiggle(painter: &Painter, under: Rect, color: Color32) {
    const HALF_WAVE: f32 = 2.5;
    let point = |step: usize| under.left_bottom() + vec2(step as f32 * HALF_WAVE, -1.0 - 2.0 * (step % 2) as f32);
    painter.line((0..=(under.width() / HALF_WAVE).ceil() as usize).map(point).collect(), Stroke::new(1.2, color));
}
