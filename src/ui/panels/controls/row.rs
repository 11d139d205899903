//! The shape that all controls share: a label, the control itself, and a reset.

use egui::{Label, RichText, Ui, vec2};

use crate::language::Language;
use crate::tr;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::slider::{self, FIELD_WIDTH, Rail};
use crate::ui::widgets::theme::ROW;
use crate::ui::widgets::{cell, icon_button};

pub struct Row<'a> {
    pub label: &'a str,
    pub tooltip: &'a str,
    /// Whether there is anything to reset.
    pub changed: bool,
    pub language: Language,
}

impl Row<'_> {
    /// Says whether the reset was clicked.
    pub fn show(&self, ui: &mut Ui, control: impl FnOnce(&mut Ui)) -> bool {
        let Self { label, tooltip, changed, language } = *self;
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let width = ui.available_width();
            cell(ui, (0.26 * width).min(170.0), |ui| ui.add(Label::new(label).truncate()).on_hover_text(tooltip));
            cell(ui, ui.available_width() - ROW - 6.0, control);
            let name = tr!(language, window.reset, label);
            ui.add_enabled_ui(changed, |ui| icon_button(ui, Icon::Reset, &name)).inner.clicked()
        });
        row.inner
    }
}

/// A rail with its field. Says whether the rail was moved.
pub fn slider(ui: &mut Ui, rail: &Rail, value: &mut f32, unit: &str) -> bool {
    let moved = rail.show(ui, value, ui.available_width() - FIELD_WIDTH - ui.spacing().item_spacing.x).changed();
    let speed = (rail.range.1 - rail.range.0).abs() / 400.0;
    number(ui, rail.name, value, speed, rail.whole, unit) || moved
}

/// A field alone. Says whether it was changed.
pub fn number(ui: &mut Ui, name: &str, value: &mut f32, speed: f32, whole: bool, unit: &str) -> bool {
    let unit = if matches!(unit, "" | "°" | "×" | "%") { unit.to_owned() } else { format!(" {unit}") };
    let field = slider::field(value).speed(speed).suffix(RichText::new(unit).small().weak()).clip_text(true);
    let field = if whole { field.max_decimals(0) } else { field };
    ui.spacing_mut().button_padding.x = 2.0;
    let changed = ui.add_sized([FIELD_WIDTH, ROW], field).accessible_name(name).changed();
    if changed && whole {
        *value = value.round();
    }
    changed
}

/// Fields that share the row's width.
pub fn numbers(ui: &mut Ui, name: &str, values: &mut [f32], parts: impl IntoIterator<Item = impl std::fmt::Display>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 2.0;
    let width = ((ui.available_width() + 4.0) / values.len() as f32 - 4.0).clamp(0.0, FIELD_WIDTH);
    for (value, part) in values.iter_mut().zip(parts) {
        let name = format!("{name} {part}");
        ui.add_sized([width, ROW], slider::field(value).speed(0.01).clip_text(true))
            .accessible_name(&name)
            .on_hover_text(name);
    }
}

/// A swatch that opens a picker. `channels` are in gamma space, as the shader gets them.
pub fn color(ui: &mut Ui, name: &str, channels: &mut [f32]) {
    use egui::color_picker::{Alpha, color_edit_button_hsva};
    use egui::ecolor::{Hsva, HsvaGamma, gamma_from_linear, linear_from_gamma};

    let alpha = channels.get(3).map(|alpha| alpha.clamp(0.0, 1.0));
    let rgb = [0, 1, 2].map(|index| linear_from_gamma(channels[index].clamp(0.0, 1.0)));
    // Grey has no hue, so the picker's own colour is kept for as long as it gives these channels.
    let id = ui.unique_id().with(name);
    let kept = ui.data(|data| data.get_temp::<(HsvaGamma, Vec<f32>)>(id)).filter(|(_, gave)| gave == channels);
    let mut picked = kept.map_or(Hsva { a: alpha.unwrap_or(1.0), ..Hsva::from_rgb(rgb) }, |(kept, _)| kept.into());
    ui.spacing_mut().interact_size = vec2(ROW + 6.0, ROW - 4.0);
    let mode = if alpha.is_some() { Alpha::OnlyBlend } else { Alpha::Opaque };
    if color_edit_button_hsva(ui, &mut picked, mode).accessible_name(name).changed() {
        let [r, g, b] = picked.to_rgb().map(gamma_from_linear);
        channels.copy_from_slice(&[r, g, b, picked.a][..channels.len()]);
        ui.data_mut(|data| data.insert_temp(id, (HsvaGamma::from(picked), channels.to_vec())));
    }
    numbers(ui, name, channels, ["R", "G", "B", "A"]);
}
