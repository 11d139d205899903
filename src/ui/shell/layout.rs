//! Which panel goes where.
//!
//! Panels have no fill of their own, since the window is cleared to their colour. With a software
//! GPU, every pixel that is painted twice shows in the frame rate.

use egui::{CentralPanel, Color32, Frame, Id, Margin, Panel, Ui, UiBuilder};

use super::header;
use crate::ui::panels::{banner, playground, time_bar, viewport};
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, ROW};
use crate::ui::widgets::{remark, segmented};
use crate::ui::{Panels, ViewContext};
use crate::workspace::{Action, Activity, SettingsAction, Side};
use crate::{label, tr};

const PADDING: Margin = Margin::same(12);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Left,
    Bottom,
}

impl Panels {
    pub(in crate::ui) fn lay_out(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        bar(Panel::top("header"), ui, ROW + 2.5 * GAP, Color32::TRANSPARENT, |ui| header::show(ui, cx));
        standing_problem(ui, cx);

        self.page.pointed_lines = None;
        if let Some(side) = cx.workspace.presenting {
            panel(ui, Edge::Left, "aside", 0.33, cx, |ui, cx| self.aside(ui, side, cx));
        } else if let Activity::Playground(_) = cx.workspace.activity {
            panel(ui, Edge::Left, "code", 0.44, cx, |ui, cx| self.side(ui, Side::Tools, cx));
            panel(ui, Edge::Bottom, "properties", 0.32, cx, |ui, cx| self.side(ui, Side::Controls, cx));
        } else {
            let share = (600.0 / ui.available_width()).min(0.32);
            panel(ui, Edge::Left, "text", share, cx, |ui, cx| self.side(ui, Side::Text, cx));
            panel(ui, Edge::Bottom, "dock", 0.4, cx, |ui, cx| {
                let share = (460.0 / ui.available_width()).min(0.4);
                panel(ui, Edge::Left, "controls", share, cx, |ui, cx| self.side(ui, Side::Controls, cx));
                ui.scope_builder(UiBuilder::new().scope_id(Id::unique("tools")), |ui| self.side(ui, Side::Tools, cx));
            });
        }
        self.viewport(ui, cx);
        self.sheets.show(ui, cx);
    }

    /// While presenting, the three take turns in one panel.
    fn aside(&mut self, ui: &mut Ui, side: Side, cx: &mut ViewContext) {
        let language = cx.language;
        let text = cx.workspace.activity.step().map(|_| (Side::Text, label!(language, window.text)));
        let side = if side == Side::Text && text.is_none() { Side::Controls } else { side };
        let others =
            [(Side::Controls, label!(language, window.controls)), (Side::Tools, label!(language, window.shader))];
        bar(Panel::top("sides"), ui, ROW + 2.0 * GAP, Color32::TRANSPARENT, |ui| {
            cx.send_some(segmented(ui, side, text.into_iter().chain(others)).map(|side| Action::Present(Some(side))));
        });
        self.side(ui, side, cx);
    }

    fn side(&mut self, ui: &mut Ui, side: Side, cx: &mut ViewContext) {
        match side {
            Side::Text => self.page.show(ui, cx),
            Side::Controls => self.controls.show(ui, cx),
            Side::Tools => {
                Frame::new().inner_margin(Margin { bottom: 4, ..PADDING }).show(ui, |ui| {
                    if let Activity::Playground(playground) = &cx.workspace.activity {
                        playground::bar(ui, playground, cx);
                    }
                    self.tools.show(ui, self.page.pointed_lines.clone(), cx);
                });
            }
        }
    }

    fn viewport(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let well = Palette::of(ui).well;
        bar(Panel::top("views").show_separator_line(false), ui, ROW + 2.0 * GAP, well, |ui| {
            if let Activity::Playground(playground) = &cx.workspace.activity {
                playground::mesh_list(ui, playground, cx);
            }
            viewport::toolbar(ui, cx);
        });
        bar(Panel::bottom("time").show_separator_line(false), ui, ROW + 2.5 * GAP, well, |ui| time_bar::show(ui, cx));
        CentralPanel::default().frame(Frame::new().fill(well).inner_margin(Margin::symmetric(12, 1))).show(ui, |ui| {
            self.panes.show(ui, cx);
            banner::show(ui, cx);
        });
    }
}

/// A problem that lasts until it is mended, and then goes by itself.
fn standing_problem(ui: &mut Ui, &ViewContext { workspace, language, .. }: &ViewContext) {
    let unsaved = workspace.storage_failure.as_ref().map(|error| {
        let cause = error.message(language);
        tr!(language, window.work_not_saved_yet, cause)
    });
    if let Some(text) = unsaved.or_else(|| workspace.library.error.as_ref().map(|error| error.message(language))) {
        let palette = Palette::of(ui);
        let frame = Frame::new().fill(palette.tint(palette.error)).inner_margin(Margin::symmetric(20, 8));
        Panel::top("problem").frame(frame).show(ui, |ui| remark(ui, Icon::Warning, palette.error, text));
    }
}

/// One row of controls.
fn bar<R>(panel: Panel, ui: &mut Ui, height: f32, fill: Color32, contents: impl FnOnce(&mut Ui) -> R) {
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(12, ((height - ROW) / 2.0) as i8));
    panel.frame(frame).resizable(false).exact_size(height).show(ui, |ui| ui.horizontal(contents));
}

/// Takes `share` of the room until its edge is dragged, and keeps its share as the window is resized.
fn panel(
    ui: &mut Ui,
    edge: Edge,
    name: &'static str,
    share: f32,
    cx: &mut ViewContext,
    contents: impl FnOnce(&mut Ui, &mut ViewContext),
) {
    let (id, axis) = (Id::unique(name), usize::from(edge == Edge::Bottom));
    let whole = ui.available_size()[axis].max(1.0);
    let size = (whole * cx.workspace.settings.panels.get(name).unwrap_or(&share).clamp(0.15, 0.75)).round();
    // egui remembers a size and not a share, so to egui each amount of room has a panel of its own.
    let salt = (name, whole as u32);
    let panel = if edge == Edge::Bottom { Panel::bottom(salt) } else { Panel::left(salt) };
    let panel = panel.frame(Frame::new()).resizable(true);
    let shown = panel.default_size(size).size_range(0.15 * whole..=0.75 * whole).show(ui, |ui| {
        // In a child, so that contents which do not fit are cut off and never push the panel's edge.
        let room = ui.available_rect_before_wrap();
        contents(&mut ui.new_child(UiBuilder::new().scope_id(id).max_rect(room)), cx);
        ui.advance_cursor_after_rect(room);
    });
    let taken = shown.response.rect.size()[axis];
    let is_dragged =
        (taken - size).abs() > 1.0 && ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    cx.send_if(is_dragged, SettingsAction::ResizePanel(name, taken / whole));
}
