//! Language, colours and the size of the type.

use egui::{Context, ThemePreference, Ui};
use serde::{Deserialize, Serialize};

use crate::language::Language;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::{caption, icon_button, quiet_button, segmented};
use crate::workspace::action::{Action, Sheet};

/// How much larger everything is while presenting.
const PRESENTING_ZOOM: f32 = 1.35;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `None` follows the system, as does `dark`.
    pub language: Option<Language>,
    dark: Option<bool>,
    zoom: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { language: None, dark: None, zoom: 1.0 }
    }
}

impl Settings {
    /// `None` goes back to the usual size.
    pub fn zoom_by(&mut self, change: Option<f32>) {
        self.zoom = change.map_or(1.0, |change| ((self.zoom() + change) * 10.0).round() / 10.0);
    }

    fn zoom(&self) -> f32 {
        self.zoom.clamp(0.7, 2.0)
    }

    pub fn apply(&self, ctx: &Context, presenting: bool) {
        ctx.set_zoom_factor(self.zoom() * if presenting { PRESENTING_ZOOM } else { 1.0 });
        ctx.set_theme(self.dark.map_or(ThemePreference::System, |dark| egui::Theme::from_dark_mode(dark).into()));
    }

    pub fn menu(&mut self, ui: &mut Ui, actions: &mut Vec<Action>, language: Language) {
        caption(ui, language.pick("Colours", "配色"));
        let themes = [
            (None, language.pick("System", "跟随系统")),
            (Some(false), language.pick("Light", "浅色")),
            (Some(true), language.pick("Dark", "深色")),
        ];
        segmented(ui, &mut self.dark, themes);
        caption(ui, language.pick("Text size", "文字大小"));
        ui.horizontal(|ui| {
            if icon_button(ui, Icon::Minus, language.pick("Smaller text", "缩小文字")).clicked() {
                self.zoom_by(Some(-0.1));
            }
            ui.label(format!("{:.0}%", 100.0 * self.zoom()));
            if icon_button(ui, Icon::Plus, language.pick("Larger text", "放大文字")).clicked() {
                self.zoom_by(Some(0.1));
            }
        });
        if ui.add(quiet_button(language.pick("Keyboard shortcuts", "键盘快捷键")).shortcut_text("F1")).clicked() {
            actions.push(Action::Sheet(Sheet::Shortcuts));
            ui.close();
        }
    }
}
