//! Which panel goes where.
//!
//! Panels have no fill of their own, since the window is cleared to their colour. With a software
//! GPU, every pixel that is painted twice shows in the frame rate.

use egui::{CentralPanel, Color32, Context, Frame, Id, Margin, Panel, Ui, UiBuilder};

use super::Window;
use super::navigation::PASTED_KEY;
use crate::ui::panels::banner;
use crate::ui::panels::controls::is_lit;
use crate::ui::panels::playground;
use crate::ui::panels::time_bar;
use crate::ui::panels::tools::{self, Tab};
use crate::ui::shell::contents;
use crate::ui::shell::header::Header;
use crate::ui::shell::notices;
use crate::ui::shell::shortcuts;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, ROW};
use crate::ui::widgets::{remark, segmented, sheet};
use crate::workspace::action::{Action, Sheet};
use crate::workspace::route::Route;

const PADDING: Margin = Margin::same(12);

/// What a panel beside the panes can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Text,
    Controls,
    Tools,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Left,
    Bottom,
}

impl Window {
    pub(super) fn lay_out(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let language = self.language();
        bar(Panel::top("header"), ui, ROW + 2.5 * GAP, Color32::TRANSPARENT, |ui| {
            let number = self.page.as_ref().map(|page| page.number());
            let presenting = self.presenting.is_some();
            Header { course: &self.library.course, progress: &self.progress, number, presenting, language }.show(
                ui,
                &mut self.settings,
                actions,
            );
        });
        self.standing_problems(ui);

        if self.presenting.is_some() {
            panel(ui, Edge::Left, "aside", 0.33, |ui| self.aside(ui, actions));
        } else if self.page.is_some() {
            let share = (600.0 / ui.available_width()).min(0.32);
            panel(ui, Edge::Left, "text", share, |ui| self.side(ui, Side::Text, actions));
            panel(ui, Edge::Bottom, "dock", 0.4, |ui| {
                let share = (460.0 / ui.available_width()).min(0.4);
                panel(ui, Edge::Left, "controls", share, |ui| self.side(ui, Side::Controls, actions));
                let rest = UiBuilder::new().scope_id(Id::unique("tools"));
                ui.scope_builder(rest, |ui| self.side(ui, Side::Tools, actions));
            });
        } else {
            panel(ui, Edge::Left, "code", 0.44, |ui| self.side(ui, Side::Tools, actions));
            panel(ui, Edge::Bottom, "properties", 0.32, |ui| self.side(ui, Side::Controls, actions));
        }
        self.viewport(ui, actions);
        self.sheets(&ui.ctx().clone(), actions);
    }

    /// While presenting, the three take turns in one panel.
    fn aside(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let language = self.language();
        let text = self.page.is_some().then_some((Side::Text, language.pick("Text", "讲解")));
        let mut side = self.presenting.filter(|&side| side != Side::Text || text.is_some()).unwrap_or(Side::Controls);
        let others =
            [(Side::Controls, language.pick("Controls", "控件")), (Side::Tools, language.pick("Shader", "着色器"))];
        bar(Panel::top("sides"), ui, ROW + 2.0 * GAP, Color32::TRANSPARENT, |ui| {
            segmented(ui, &mut side, text.into_iter().chain(others))
        });
        self.presenting = Some(side);
        self.side(ui, side, actions);
    }

    fn side(&mut self, ui: &mut Ui, side: Side, actions: &mut Vec<Action>) {
        // Text takes long to set for the first time, and the panes can be drawing meanwhile.
        if self.opening.as_ref().is_some_and(|opening| opening.is_bare) {
            return;
        }
        let language = self.language();
        let Self { workspace, page, progress, .. } = self;
        match (side, page) {
            (Side::Text, None) => {}
            (Side::Text, Some(page)) => {
                let number = page.number().to_owned();
                progress.update(&number, |record| page.show(ui, workspace, record, actions, language));
            }
            (Side::Controls, _) => {
                if let Some(program) = workspace.editor.program().filter(|_| workspace.is_ready()) {
                    self.controls.show(ui, program, &mut workspace.state, &mut workspace.user_textures, language);
                }
            }
            (Side::Tools, _) => {
                Frame::new().inner_margin(Margin { bottom: 4, ..PADDING }).show(ui, |ui| {
                    if let Route::Playground(scratch) = &self.place {
                        playground::bar(ui, scratch, || self.store.draft(PASTED_KEY).is_some(), actions, language);
                    }
                    let before = workspace.previewed().map(|_| workspace.editor.text().to_owned());
                    tools::show(ui, &mut self.tab, workspace, language);
                    // An edit is meant to be seen, so it ends a quiz's preview.
                    actions.extend(
                        before.filter(|before| before != workspace.editor.text()).map(|_| Action::Preview(None)),
                    );
                });
            }
        }
    }

    fn viewport(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let (language, well) = (self.language(), Palette::of(ui).well);
        let workspace = &mut self.workspace;
        let has_target = workspace.has_target();
        bar(Panel::top("views").show_separator_line(false), ui, ROW + 2.0 * GAP, well, |ui| {
            if self.page.is_none() {
                self.playground.mesh_list(ui, language);
            }
            workspace.viewport.toolbar(ui, &mut workspace.state.scene, has_target, language);
        });
        bar(Panel::bottom("time").show_separator_line(false), ui, ROW + 2.5 * GAP, well, |ui| {
            time_bar::show(ui, &mut workspace.state, language);
        });
        CentralPanel::default().frame(Frame::new().fill(well).inner_margin(Margin::symmetric(12, 1))).show(ui, |ui| {
            let lit = workspace.program().is_some_and(|program| is_lit(program));
            if workspace.viewport.show(ui, &mut workspace.state, lit, &mut workspace.debugger, language) {
                actions.push(Action::Tab(Tab::Pixel));
            }
            banner::show(ui, workspace, actions, language);
        });
    }

    /// Troubles that last until they are mended, and then go by themselves.
    fn standing_problems(&self, ui: &mut Ui) {
        let (language, palette) = (self.language(), Palette::of(ui));
        let unsaved = language.pick(
            "Your work cannot be saved just now. Keep this window open: saving is tried again by itself.",
            "目前无法保存你的内容。请不要关闭窗口，程序会自动重试。",
        );
        let course = self.library.error.as_ref().map(|error| error.message(language));
        if let Some(text) = self.store.is_failing().then(|| unsaved.to_owned()).or(course) {
            let frame = Frame::new().fill(palette.tint(palette.error)).inner_margin(Margin::symmetric(20, 8));
            Panel::top("problem").frame(frame).show(ui, |ui| remark(ui, Icon::Warning, palette.error, text));
        }
    }

    fn sheets(&mut self, ctx: &Context, actions: &mut Vec<Action>) {
        let language = self.language();
        self.sheet = self.sheet.filter(|open| match open {
            Sheet::Contents => {
                let current = self.page.as_ref().map(|page| page.number());
                let show = |ui: &mut Ui| contents::show(ui, &self.library.course, &self.progress, current, language);
                let clicked = sheet(ctx, language.pick("Contents", "目录"), contents::WIDTH, language, show);
                clicked.map(|number| actions.extend(number.map(|number| Action::Go(Route::Step(number))))).is_some()
            }
            Sheet::Shortcuts => {
                let title = language.pick("Keyboard shortcuts", "键盘快捷键");
                sheet(ctx, title, shortcuts::WIDTH, language, |ui| shortcuts::show(ui, language)).is_some()
            }
        });
        self.exporter.update(ctx, language);
        notices::show(ctx, language);
    }
}

/// One row of controls.
fn bar<R>(panel: Panel, ui: &mut Ui, height: f32, fill: Color32, contents: impl FnOnce(&mut Ui) -> R) {
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(12, ((height - ROW) / 2.0) as i8));
    panel.frame(frame).resizable(false).exact_size(height).show(ui, |ui| ui.horizontal(contents));
}

/// Takes `share` of the room until its edge is dragged, and keeps its share as the window is resized.
fn panel(ui: &mut Ui, edge: Edge, name: &str, share: f32, contents: impl FnOnce(&mut Ui)) {
    let (id, axis) = (Id::unique(name), usize::from(edge == Edge::Bottom));
    let whole = ui.available_size()[axis].max(1.0);
    let size = (whole * ui.data(|data| data.get_temp(id)).unwrap_or(share)).round();
    // egui remembers a size and not a share, so to egui each amount of room has a panel of its own.
    let salt = (name, whole as u32);
    let panel = if edge == Edge::Bottom { Panel::bottom(salt) } else { Panel::left(salt) };
    let panel = panel.frame(Frame::new()).resizable(true);
    let shown = panel.default_size(size).size_range(0.15 * whole..=0.75 * whole).show(ui, |ui| {
        // In a child, so that contents which do not fit are cut off and never push the panel's edge.
        let room = ui.available_rect_before_wrap();
        contents(&mut ui.new_child(UiBuilder::new().scope_id(id).max_rect(room)));
        ui.advance_cursor_after_rect(room);
    });
    let taken = shown.response.rect.size()[axis];
    if (taken - size).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, taken / whole));
    }
}
