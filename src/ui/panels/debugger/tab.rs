//! The Pixel tab: the magnifier, beside one of four views.

use egui::{Align, Button, DragValue, Frame, Layout, ScrollArea, Ui, UiBuilder};
use glam::UVec2;

use super::lines::LinesView;
use super::reads::ReadsView;
use super::{chooser, hazards, magnifier, plots, stepper};
use crate::label;
use crate::scene;
use crate::ui::ViewContext;
use crate::ui::panels::editor::sentence;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{BODY, GAP, Palette, RADIUS, ROW, strong};
use crate::ui::widgets::{icon_button, remark};
use crate::workspace::debugger::{Cursor, DebugAction, DebugView, Focus, Variable};

const SIDE_WIDTH: f32 = 126.0;

/// The buttons beside the tabs, added from right to left.
pub fn toolbar(ui: &mut Ui, cx: &mut ViewContext) {
    let (debugger, language) = (&cx.workspace.debugger, cx.language);
    let Some(mut pixel) = debugger.pixel else { return };
    let last = cx.workspace.scene.scene.size - 1;
    ui.spacing_mut().item_spacing.x = GAP / 2.0;
    let stops = icon_button(ui, Icon::Close, label!(language, debugger.stop_inspecting)).clicked();
    for (axis, prefix, name) in
        [(1, "y ", label!(language, debugger.pixel_row)), (0, "x ", label!(language, debugger.pixel_column))]
    {
        ui.add(DragValue::new(&mut pixel[axis]).range(0..=last[axis]).prefix(prefix)).accessible_name(name);
    }
    cx.send_if(Some(pixel) != debugger.pixel, DebugAction::Pick(pixel));
    if let Some(focus) = debugger.focus().filter(|_| matches!(debugger.view, DebugView::Lines | DebugView::Textures)) {
        stepper::stage_menu(ui, focus, cx);
    }
    cx.send_if(stops, DebugAction::Stop);
}

#[derive(Default)]
pub struct PixelTab {
    lines: LinesView,
    reads: ReadsView,
}

impl PixelTab {
    /// Fills the `ui`.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let debugger = &cx.workspace.debugger;
        let Some(pixel) = debugger.pixel else { return invitation(ui, cx) };
        let whole = ui.available_rect_before_wrap();
        let (side, main) = whole.split_left_right_at_x(whole.left() + SIDE_WIDTH);
        ScrollArea::vertical().id_salt("magnifier").show(&mut ui.new_child(UiBuilder::new().max_rect(side)), |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP / 2.0);
            view_switch(ui, cx);
            let moved = pixel.saturating_add_signed(magnifier::show(ui, pixel, cx));
            cx.send_if(moved != pixel, DebugAction::Pick(moved));
        });
        ui.scope_builder(UiBuilder::new().max_rect(main.with_min_x(main.left() + GAP)), |ui| match debugger.view {
            DebugView::Lines | DebugView::Textures => self.run_view(ui, cx),
            DebugView::Variable => variable_view(ui, pixel, cx),
            DebugView::Hazards => hazards_view(ui, cx),
        });
    }

    fn run_view(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let (debugger, language, palette) = (&cx.workspace.debugger, cx.language, Palette::of(ui));
        let Some((question, listing)) = debugger.listing.answered() else { return };
        let Some(focus) = listing.focus(question) else {
            let news = match question.inputs.scene.view {
                scene::View::Wireframe => label!(language, debugger.wireframe_has_no_trace),
                _ => label!(language, debugger.background_pixel),
            };
            remark(ui, Icon::Info, palette.weak, news);
            return;
        };
        if debugger.view == DebugView::Textures {
            return self.reads.show(ui, focus, cx);
        }
        remarks(ui, focus, cx);
        if focus.run.steps.is_empty() {
            return;
        }

        let whole = ui.available_rect_before_wrap();
        let (upper, lower) = whole.split_top_bottom_at_y(whole.bottom() - ROW);
        let pictured = debugger.variable.as_ref().and_then(|variable| variable.find(focus.program));
        let mut lines = ui.new_child(UiBuilder::new().max_rect(upper.with_max_y(upper.bottom() - GAP / 2.0)));
        if let Some(probe) = self.lines.show(&mut lines, focus, &listing.functions, pictured, cx) {
            cx.send(DebugAction::Watch((pictured != Some(probe)).then(|| Variable::new(focus.program, probe))));
        }
        let row = UiBuilder::new().max_rect(lower).layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(row, |ui| stepper::stepper(ui, focus, cx));
    }
}

/// What the lines alone would not tell.
fn remarks(ui: &mut Ui, focus: Focus, &ViewContext { language, .. }: &ViewContext) {
    let palette = Palette::of(ui);
    if let Some(absence) = &focus.trace.absence {
        let news = format!("{} {}", absence.cause.message(language), absence.evidence(focus.program, language));
        let news = sentence(ui, &news, BODY);
        remark(ui, Icon::Info, palette.warning, news);
    } else if focus.run.steps.is_empty() {
        let news = label!(language, debugger.stage_is_unitys);
        remark(ui, Icon::Info, palette.weak, news);
    } else if focus.fragment.is_some_and(|fragment| fragment.discarded) {
        let news = label!(language, debugger.discarded);
        remark(ui, Icon::Info, palette.warning, news);
    }
}

fn invitation(ui: &mut Ui, cx: &mut ViewContext) {
    let language = cx.language;
    ui.add_space((ui.available_height() / 2.0 - 90.0).max(0.0));
    ui.vertical_centered(|ui| {
        let (_, rect) = ui.allocate_space(egui::Vec2::splat(32.0));
        Icon::Target.paint(ui.painter(), rect, Palette::of(ui).accent);
        ui.label(strong(label!(language, debugger.invitation_title)));
        ui.weak(label!(language, debugger.invitation_text));
        ui.add_space(GAP);
        if let Some(inputs) = cx.workspace.inputs() {
            let start = ui.button(label!(language, debugger.start_at_centre));
            cx.send_if(start.clicked(), DebugAction::Pick(inputs.scene.size / 2));
        }
    });
}

fn variable_view(ui: &mut Ui, pixel: UVec2, cx: &mut ViewContext) {
    let (debugger, language) = (&cx.workspace.debugger, cx.language);
    let Some(program) = cx.workspace.program() else { return };
    ui.horizontal(|ui| {
        chooser::menu(ui, program, cx);
        let back = label!(language, debugger.show_the_colours_again);
        cx.send_if(
            debugger.variable.is_some() && icon_button(ui, Icon::Close, back).clicked(),
            DebugAction::Watch(None),
        );
    });
    if let Some(picture) = debugger.picture.answered() {
        return plots::show(ui, picture, debugger.history.answered().map(|(_, history)| history), pixel, language);
    }
    ui.weak(label!(language, debugger.about_variables));
    if let Some((focus, (_, listing))) = debugger.focus().zip(debugger.listing.answered()) {
        cx.send_some(
            chooser::suggestions(ui, focus, &listing.functions).map(|variable| DebugAction::Watch(Some(variable))),
        );
    }
}

fn hazards_view(ui: &mut Ui, cx: &mut ViewContext) {
    let Some((question, found)) = cx.workspace.debugger.hazards.answered() else { return };
    if let Some(pixel) = hazards::show(ui, found, &question.0.program.report, cx.language) {
        cx.send(DebugAction::Pick(pixel));
        cx.send(DebugAction::View(DebugView::Lines));
        cx.send(DebugAction::Cursor(Cursor::default()));
    }
}

fn view_switch(ui: &mut Ui, cx: &mut ViewContext) {
    let (current, language) = (cx.workspace.debugger.view, cx.language);
    let views = [
        [
            (DebugView::Lines, label!(language, debugger.lines)),
            (DebugView::Textures, label!(language, debugger.textures)),
        ],
        [
            (DebugView::Variable, label!(language, debugger.variable)),
            (DebugView::Hazards, label!(language, debugger.hazards)),
        ],
    ];
    Frame::new().fill(Palette::of(ui).raised).corner_radius(RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        ui.spacing_mut().button_padding.x = 2.0;
        for row in views {
            ui.horizontal(|ui| {
                for (view, name) in row {
                    let button = ui.add_sized([SIDE_WIDTH / 2.0, ROW], Button::selectable(current == view, name));
                    cx.send_if(button.clicked(), DebugAction::View(view));
                }
            });
        }
    });
}
