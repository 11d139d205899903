//! A line over the panes that says why they are not simply the student's code, running.

use egui::{Align2, Color32, Frame, Label, Layout, RichText, Ui, UiBuilder, vec2};

use crate::app::workspace::Workspace;
use crate::compiler::Report;
use crate::language::Language;
use crate::tr;
use crate::ui::panels::editor::sentence;
use crate::ui::panels::tools::Tab;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{BODY, GAP, Palette, RADIUS, ROW};
use crate::ui::widgets::{badge, quiet_button};
use crate::workspace::action::Action;

/// It floats over the foot of `ui`, so that a half-typed line does not resize the pictures.
pub fn show(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>, language: Language) {
    let palette = Palette::of(ui);
    let see_code = language.pick("Show", "查看");
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let text = language.pick("Drop a picture, a shader or an OBJ mesh", "松开即可载入图片、着色器或 OBJ 网格");
        badge(ui, Align2::CENTER_CENTER, ui.max_rect().center(), text, Color32::WHITE);
    } else if workspace.editor.is_held() {
        let text = language.pick(
            "The last window did not close properly, so your draft has not been run.",
            "上次窗口没有正常关闭，所以你的草稿尚未运行。",
        );
        if banner(ui, Icon::Warning, palette.warning, text, language.pick("Run it", "运行")) {
            workspace.editor.release();
        }
    } else if let Some(letter) = workspace.previewed() {
        let text = tr!(language, "The panes show choice {letter}.", "画面显示的是选项 {letter}。");
        if banner(
            ui,
            Icon::Info,
            palette.accent,
            &text,
            language.pick("Back to the lesson's shader", "回到本课的着色器"),
        ) {
            actions.push(Action::Preview(None));
        }
    } else if let Some(error) = workspace.editor.first_error(language) {
        let text = match workspace.viewport.frame() {
            Some(_) => tr!(language, "Stale picture. {error}", "画面已过时。{error}"),
            None => error,
        };
        actions.extend(banner(ui, Icon::Warning, palette.error, &text, see_code).then_some(Action::Tab(Tab::Code)));
    } else if let Some(text) = workspace.program().and_then(|program| notes(&program.report, language)) {
        actions.extend(banner(ui, Icon::Info, palette.warning, &text, see_code).then_some(Action::Tab(Tab::Code)));
    }
}

/// What was left out, or may not be as in Unity.
fn notes(report: &Report, language: Language) -> Option<String> {
    let (first, others) = report.diagnostics.split_first()?;
    let first = first.message(language);
    Some(if others.is_empty() {
        first
    } else {
        tr!(language, "{first} (and {} more)", "{first}（另有 {} 条）", others.len())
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
