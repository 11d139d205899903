//! The row above the panes.

use egui::{Align, Layout, RichText, Ui};

use crate::compare::{Comparison, TOLERANCE};
use crate::language::Language;
use crate::scene::{Camera, View};
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::Palette;
use crate::ui::widgets::{choice, segmented};
use crate::workspace::Activity;
use crate::workspace::scene::SceneAction;
use crate::workspace::viewport::{Against, Mode, ViewAction};
use crate::{label, tr};

pub fn toolbar(ui: &mut Ui, cx: &mut ViewContext) {
    let (workspace, language) = (cx.workspace, cx.language);
    let (viewport, scene) = (&workspace.viewport, &workspace.scene.scene);
    let modes = [
        (Mode::SideBySide, label!(language, window.side_by_side)),
        (Mode::Split, label!(language, window.split)),
        (Mode::Difference, label!(language, window.difference)),
    ];
    cx.send_some(segmented(ui, viewport.mode, modes).map(ViewAction::Mode));
    if let Activity::Exercise(_) = workspace.activity {
        let options = [
            (Against::Target, label!(language, window.against_the_target)),
            (Against::Reference, label!(language, window.gpu_against_cpu)),
        ];
        let chosen = choice(ui, label!(language, window.what_to_compare), viewport.against, options);
        cx.send_some(chosen.map(ViewAction::Against));
    }
    if scene.camera != Camera::Flat {
        let options = [
            (View::Shaded, label!(language, window.shaded)),
            (View::Wireframe, label!(language, window.wireframe)),
            (View::ShadedWireframe, label!(language, window.shaded_wireframe)),
        ];
        cx.send_some(choice(ui, label!(language, window.view), scene.view, options).map(SceneAction::View));
    }
    if let Some(compared) = viewport.compared() {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| agreement(ui, &compared.comparison, language));
    }
}

fn agreement(ui: &mut Ui, comparison: &Comparison, language: Language) {
    let palette = Palette::of(ui);
    // Rounded down, so that only every pixel makes 100%.
    let percent = (comparison.within_tolerance * 10_000.0).floor() / 100.0;
    let (tolerance, error) = (TOLERANCE, comparison.max_error);
    let share = tr!(language, window.share_within_tolerance, percent, tolerance);
    let largest = tr!(language, window.largest_error, error);
    let text = if ui.available_width() > 270.0 { format!("{share}  ·  {largest}") } else { share };
    ui.add(egui::Label::new(RichText::new(text).size(12.0).weak()).truncate()).on_hover_text(tr!(
        language,
        window.agreement_tooltip,
        largest
    ));
    let (icon, color) = if percent >= 99.0 { (Icon::Check, palette.good) } else { (Icon::Warning, palette.warning) };
    if ui.available_width() >= Icon::SIZE {
        icon.show(ui, color);
    }
}
