//! A line over the panes that says why they are not simply the student's code, running.

use egui::{Align2, Color32, Frame, Label, Layout, RichText, Ui, UiBuilder, vec2};

use crate::compiler::Report;
use crate::language::Language;
use crate::ui::ViewContext;
use crate::ui::panels::editor::{place, sentence};
use crate::ui::panels::lesson::letter_of;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{BODY, GAP, Palette, RADIUS, ROW};
use crate::ui::widgets::{badge, quiet_button};
use crate::workspace::editor::EditAction;
use crate::workspace::lesson::LessonAction;
use crate::workspace::{Action, Tab};
use crate::{label, tr};

/// It floats over the foot of `ui`, so that a half-typed line does not resize the pictures.
pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let (workspace, language, palette) = (cx.workspace, cx.language, Palette::of(ui));
    let see_code = label!(language, window.show_in_code);
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let text = label!(language, window.drop_a_file);
        badge(ui, Align2::CENTER_CENTER, ui.max_rect().center(), text, Color32::WHITE);
    } else if workspace.editor.is_held {
        let text = label!(language, window.draft_held_after_crash);
        cx.send_if(banner(ui, Icon::Warning, palette.warning, text, label!(language, window.run_it)), EditAction::Run);
    } else if let Some(preview) = workspace.activity.preview() {
        let letter = letter_of(preview.choice);
        let text = tr!(language, window.showing_choice, letter);
        let back = label!(language, window.back_to_lessons_shader);
        cx.send_if(banner(ui, Icon::Info, palette.accent, &text, back), LessonAction::EndPreview);
    } else if let Some(report) = workspace.failure() {
        let first = &report.diagnostics[0];
        let error = format!("{} · {}", place(report, first.span, language), first.message(language));
        let has_picture = workspace.viewport.panes().iter().any(|pane| pane.frame.is_some() && pane.error.is_none());
        let text = if has_picture { tr!(language, window.stale_picture, error) } else { error };
        cx.send_if(banner(ui, Icon::Warning, palette.error, &text, see_code), Action::Tab(Tab::Code));
    } else if let Some(text) = workspace.program().and_then(|program| notes(&program.report, language)) {
        cx.send_if(banner(ui, Icon::Info, palette.warning, &text, see_code), Action::Tab(Tab::Code));
    }
}

/// What was left out, or may not be as in Unity.
fn notes(report: &Report, language: Language) -> Option<String> {
    let (first, others) = report.diagnostics.split_first()?;
    let first = first.message(language);
    Some(if others.is_empty() {
        first
    } else {
        let count = others.len();
        tr!(language, window.and_more, first, count)
    })
}

/// Says whether the button was clicked.
fn banner(ui: &mut Ui, icon: Icon, color: Color32, text: &str, button: &str) -> bool {
    let room = ui.max_rect();
    let width = |text: &str| ui.painter().layout_job(sentence(ui, text, BODY)).size().x;
    let size = vec2((width(text) + width(button) + 9.0 * GAP).min(room.width()).max(0.0), ROW + GAP);
    let rect = Align2::CENTER_BOTTOM.align_size_within_rect(size, room);
    let frame = Frame::new().fill(Palette::of(ui).tint(color)).stroke((1.0, color.gamma_multiply(0.5)));
    let frame = frame.corner_radius(RADIUS + 2).shadow(ui.visuals().popup_shadow).inner_margin(vec2(GAP, 3.0));
    let layout = Layout::right_to_left(egui::Align::Center);
    let shown = frame.show(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)), |ui| {
        let clicked = ui.add(quiet_button(RichText::new(button).color(color))).clicked();
        ui.with_layout(Layout::left_to_right(egui::Align::Center), |ui| {
            icon.show(ui, color);
            ui.add(Label::new(sentence(ui, text, BODY)).truncate());
        });
        clicked
    });
    shown.inner
}
