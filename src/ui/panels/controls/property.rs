//! The control for a property that holds numbers.

use egui::Ui;

use super::row::{self, Row};
use crate::compiler::{Property, PropertyKind};
use crate::course::Control;
use crate::language::Language;
use crate::scene::{Scene, Value};
use crate::tr;
use crate::ui::ViewContext;
use crate::ui::widgets::slider::Rail;
use crate::ui::widgets::theme::ROW;
use crate::ui::widgets::{choice, switch};
use crate::workspace::scene::SceneAction;

pub fn show(ui: &mut Ui, Control { property, unit, marks, .. }: &Control, cx: &mut ViewContext) {
    let (state, language) = (&cx.workspace.scene, cx.language);
    let (label, unit) = (label_of(property), unit.as_deref().unwrap_or_default());
    let before = numbers_in(&state.scene, property);
    let mut numbers = before.clone();

    let row = Row {
        label,
        tooltip: &tooltip_of(property),
        changed: before != numbers_in(&state.opening, property),
        language,
    };
    let reset = row.show(ui, |ui| match &property.kind {
        &PropertyKind::Number { range: Some(range), whole, power, .. } => {
            row::slider(ui, &Rail { name: label, range, whole, power, marks }, &mut numbers[0], unit);
        }
        &PropertyKind::Number { range: None, whole, default, .. } => {
            let speed = if whole { 0.1 } else { default.abs().max(1.0) / 100.0 };
            row::number(ui, label, &mut numbers[0], speed, whole, unit);
        }
        PropertyKind::Choice { options, .. } => {
            let options = options.iter().map(|(name, value)| (*value, name.as_str()));
            numbers[0] = choice(ui, label, numbers[0], options).unwrap_or(numbers[0]);
        }
        PropertyKind::Color { .. } => row::color(ui, label, &mut numbers),
        PropertyKind::Vector { .. } => row::numbers(ui, label, &mut numbers, ["x", "y", "z", "w"]),
        PropertyKind::List { .. } => list(ui, label, &mut numbers, language),
        PropertyKind::Texture { .. } | PropertyKind::Toggle { .. } => unreachable!("these have no row"),
    });

    if reset {
        cx.send(SceneAction::Reset(property.name.clone()));
    } else if numbers != before {
        cx.send(SceneAction::Set(property.name.clone(), Value::Numbers(numbers)));
    }
}

/// Switches need no rail, so several share a line.
pub fn toggles(ui: &mut Ui, controls: &[Control], cx: &mut ViewContext) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        for Control { property, .. } in controls {
            let on = numbers_in(&cx.workspace.scene.scene, property)[0] != 0.0;
            if switch(ui, on, label_of(property)).on_hover_text(tooltip_of(property)).clicked() {
                cx.send(SceneAction::Set(property.name.clone(), f32::from(!on).into()));
            }
        }
    });
}

pub fn label_of(property: &Property) -> &str {
    if property.label.trim().is_empty() { &property.name } else { &property.label }
}

/// Gives the name by which the code knows the property.
pub fn tooltip_of(property: &Property) -> String {
    property.tooltip.as_ref().map_or_else(|| property.name.clone(), |tooltip| format!("{}: {tooltip}", property.name))
}

/// Exactly as many as the property has, though its type may have been edited since they were set.
fn numbers_in(scene: &Scene, property: &Property) -> Vec<f32> {
    let default = Value::default_of(property);
    let mut numbers =
        scene.value(&property.name).filter(|value| value.as_slot().is_none()).unwrap_or(&default).numbers().to_vec();
    numbers.resize(default.numbers().len(), 0.0);
    numbers
}

/// A matrix or an array may hold thousands of numbers, so they are in a popup, four to a row.
fn list(ui: &mut Ui, label: &str, numbers: &mut [f32], language: Language) {
    let count = numbers.len();
    let button = ui.button(tr!(language, window.list_of_numbers, count));
    let popup =
        egui::Popup::from_toggle_button_response(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        ui.set_width(300.0);
        egui::ScrollArea::vertical().max_height(280.0).show_rows(ui, ROW, numbers.len().div_ceil(4), |ui, rows| {
            for (row, four) in numbers.chunks_mut(4).enumerate().take(rows.end).skip(rows.start) {
                ui.push_id(row, |ui| ui.horizontal(|ui| row::numbers(ui, label, four, 4 * row..)));
            }
        });
    });
}
