//! The settings menu, and giving the settings to egui.

use egui::{Context, ThemePreference, Ui};

use crate::label;
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::{caption, icon_button, quiet_button, segmented};
use crate::workspace::{Action, SettingsAction, Sheet, Workspace};

/// How much larger everything is while presenting.
const PRESENTING_ZOOM: f32 = 1.35;

pub fn apply(ctx: &Context, Workspace { settings, presenting, .. }: &Workspace) {
    ctx.set_zoom_factor(settings.zoom() * if presenting.is_some() { PRESENTING_ZOOM } else { 1.0 });
    ctx.set_theme(settings.dark.map_or(ThemePreference::System, |dark| egui::Theme::from_dark_mode(dark).into()));
}

pub(super) fn menu(ui: &mut Ui, cx: &mut ViewContext) {
    let (settings, language) = (&cx.workspace.settings, cx.language);
    caption(ui, label!(language, window.colours));
    let themes = [
        (None, label!(language, window.system)),
        (Some(false), label!(language, window.light_colours)),
        (Some(true), label!(language, window.dark_colours)),
    ];
    cx.send_some(segmented(ui, settings.dark, themes).map(SettingsAction::Dark));
    caption(ui, label!(language, window.text_size));
    ui.horizontal(|ui| {
        let smaller = icon_button(ui, Icon::Minus, label!(language, window.smaller_text));
        cx.send_if(smaller.clicked(), SettingsAction::ZoomBy(Some(-0.1)));
        ui.label(format!("{:.0}%", 100.0 * settings.zoom()));
        let larger = icon_button(ui, Icon::Plus, label!(language, window.larger_text));
        cx.send_if(larger.clicked(), SettingsAction::ZoomBy(Some(0.1)));
    });
    if ui.add(quiet_button(label!(language, window.keyboard_shortcuts)).shortcut_text("F1")).clicked() {
        cx.send(Action::Sheet(Some(Sheet::Shortcuts)));
        ui.close();
    }
}
