//! A lesson's text, block by block.

use std::ops::RangeInclusive;

use egui::{Align2, FontId, Frame, Label, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use egui::scroll_area::ScrollBarVisibility;

use super::formula::Formulas;
use super::paragraph::{FORMULA_SCALE, Paragraph, SIZE, Type};
use super::plot;
use crate::course::{Block, Inline, Link};
use crate::label;
use crate::ui::ViewContext;
use crate::ui::panels::editor;
use crate::ui::widgets::card;
use crate::ui::widgets::theme::{GAP, Palette, RADIUS};
use crate::workspace::scene::SceneAction;
use crate::workspace::{Action, Route, Tab};

pub struct Prose<'a, 'workspace> {
    pub cx: &'a mut ViewContext<'workspace>,
    pub formulas: &'a mut Formulas,
    /// The lines of the student's code, counted from 1, whose excerpt is under the pointer.
    pub pointed_lines: &'a mut Option<RangeInclusive<usize>>,
}

impl Prose<'_, '_> {
    pub fn text(&mut self, ui: &mut Ui, blocks: &[Block]) {
        for (index, block) in blocks.iter().enumerate() {
            ui.push_id(index, |ui| self.block(ui, block, index == 0));
        }
    }

    fn block(&mut self, ui: &mut Ui, block: &Block, first: bool) {
        match block {
            Block::Heading(inlines) => {
                ui.add_space(if first { 0.0 } else { 1.25 * GAP });
                self.inlines(ui, inlines, Type { size: 16.5, bold: true });
            }
            Block::Paragraph(inlines) => self.inlines(ui, inlines, Type::BODY),
            Block::List { ordered, items } => self.list(ui, *ordered, items),
            Block::Aside(blocks) => drop(card(ui, Palette::of(ui).accent, |ui| self.text(ui, blocks))),
            Block::Table(rows) => self.table(ui, rows),
            Block::Formula(latex) => self.formula(ui, latex),
            Block::Code(code) => _ = listing(ui, code),
            Block::Excerpt(excerpt) => {
                let rect = listing(ui, &excerpt.code);
                let response = ui.interact(rect, ui.unique_id().with("excerpt"), Sense::click());
                let name = label!(self.cx.language, window.show_lines_in_code);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
                if response.contains_pointer() || response.has_focus() {
                    ui.painter().rect_stroke(rect, RADIUS, (1.0, Palette::of(ui).accent), StrokeKind::Inside);
                    *self.pointed_lines = excerpt.lines(self.cx.workspace.editor.document.text());
                }
                if response.clicked() {
                    self.cx.send(Action::Tab(Tab::Code));
                }
            }
            Block::Plot(plot) => plot::show(ui, plot, self.cx),
        }
    }

    pub fn paragraph<'text>(&mut self, ui: &Ui, inlines: &'text [Inline], style: Type) -> Paragraph<'text> {
        Paragraph::new(ui, inlines, style, self.formulas)
    }

    fn inlines(&mut self, ui: &mut Ui, inlines: &[Inline], style: Type) {
        let paragraph = self.paragraph(ui, inlines, style);
        self.show(ui, paragraph);
    }

    pub fn show(&mut self, ui: &mut Ui, paragraph: Paragraph) {
        match paragraph.show(ui, self.formulas, self.cx) {
            Some(Link::Try(patch)) => self.cx.send(SceneAction::Try(patch.clone())),
            Some(Link::Step(number)) => self.cx.send(Action::Go(Route::Step(number.clone()))),
            Some(Link::Web(address)) => ui.ctx().open_url(egui::OpenUrl::new_tab(address)),
            None => {}
        }
    }

    fn list(&mut self, ui: &mut Ui, ordered: bool, items: &[Vec<Block>]) {
        ui.spacing_mut().item_spacing = vec2(0.0, GAP / 2.0);
        for (number, item) in (1..).zip(items) {
            ui.horizontal_top(|ui| {
                let (_, margin) = ui.allocate_space(vec2(22.0, 23.0));
                let marker = if ordered { format!("{number}.") } else { "•".to_owned() };
                let at = margin.right_center() - vec2(GAP, 0.0);
                ui.painter().text(at, Align2::RIGHT_CENTER, marker, FontId::proportional(SIZE), Palette::of(ui).weak);
                ui.vertical(|ui| self.text(ui, item));
            });
        }
    }

    fn table(&mut self, ui: &mut Ui, rows: &[Vec<Vec<Inline>>]) {
        let style = |row: usize| Type { size: 13.0, bold: row == 0 };
        let mut widths = vec![0.0_f32; rows.first().map_or(0, Vec::len)];
        for (index, row) in rows.iter().enumerate() {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = width.max(self.paragraph(ui, cell, style(index)).natural_width(ui) + 2.0);
            }
        }
        let spacing = vec2(1.5 * GAP, 0.75 * GAP);
        let widest = widest_column(&widths, ui.available_width() - spacing.x * (widths.len() as f32 - 1.0));
        ui.spacing_mut().item_spacing = spacing;
        let span = ui.available_rect_before_wrap().x_range();
        for (index, row) in rows.iter().enumerate() {
            let line = ui.horizontal_top(|ui| {
                for (width, cell) in widths.iter().zip(row) {
                    ui.vertical(|ui| {
                        ui.set_width(width.min(widest));
                        self.inlines(ui, cell, style(index));
                    });
                }
            });
            ui.painter().hline(span, line.response.rect.bottom() + spacing.y / 2.0, (1.0, Palette::of(ui).line));
        }
        ui.add_space(GAP / 2.0);
    }

    /// Centred, and made smaller if the column is too narrow for it.
    fn formula(&mut self, ui: &mut Ui, latex: &str) {
        let Some(formula) = self.formulas.lay_out(latex, true) else {
            listing(ui, latex);
            return;
        };
        let em = (SIZE * FORMULA_SCALE).min(ui.available_width() / formula.width).floor();
        let size = vec2(ui.available_width(), (formula.ascent + formula.descent) * em + GAP);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Math, true, latex));
        let origin = pos2(rect.center().x - formula.width * em / 2.0, rect.top() + GAP / 2.0 + formula.ascent * em);
        self.formulas.paint(ui, &formula, origin, em, Palette::of(ui).strong, self.cx);
    }
}

/// The limit on a column's width that makes all fit in `room`. Narrow columns stay whole.
fn widest_column(widths: &[f32], mut room: f32) -> f32 {
    let mut widths = widths.to_vec();
    widths.sort_by(f32::total_cmp);
    for (index, width) in widths.iter().enumerate() {
        let share = room / (widths.len() - index) as f32;
        if *width > share {
            return share.max(0.0);
        }
        room -= width;
    }
    f32::INFINITY
}

/// Code that keeps its lines: a little smaller if that makes it fit, and otherwise it scrolls.
pub fn listing(ui: &mut Ui, code: &str) -> Rect {
    let frame = Frame::new().fill(Palette::of(ui).well).corner_radius(RADIUS);
    let shown = frame.show(ui, |ui| {
        let longest = code.lines().map(|line| line.chars().count()).max().unwrap_or_default();
        let advance = ui.fonts_mut(|fonts| fonts.glyph_width(&FontId::monospace(12.0), 'm')) / 12.0;
        let fitting = (ui.available_width() - 2.5 * GAP) / (longest as f32 * advance);
        let job = editor::highlight(ui, code.trim_end(), ((2.0 * fitting).floor() / 2.0).clamp(11.0, 12.5));
        let scroll = ScrollArea::horizontal().auto_shrink([false, true]).content_margin(1.25 * GAP);
        // egui would pin the bar of a listing that is out of view to the panel's edge.
        let in_view = ui.clip_rect().bottom() > ui.cursor().top();
        let scroll = if in_view { scroll } else { scroll.scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden) };
        scroll.show(ui, |ui| ui.add(Label::new(job).extend()));
    });
    shown.response.rect
}
