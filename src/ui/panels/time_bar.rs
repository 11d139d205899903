//! Play, step, scrub, speed and loop, and the lesson's button with its marks.

use egui::{Align, Layout, Ui};

use crate::language::Language;
use crate::tr;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::slider::{self, Rail};
use crate::ui::widgets::theme::ROW;
use crate::ui::widgets::{choice, icon_button, icon_toggle, primary_button};
use crate::workspace::clock::Clock;
use crate::workspace::scene_state::SceneState;

const SPEEDS: [(f32, &str); 6] = [(0.1, "0.1×"), (0.25, "0.25×"), (0.5, "0.5×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];

pub fn show(ui: &mut Ui, state: &mut SceneState, language: Language) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let (icon, name) = match state.clock.playing {
        true => (Icon::Pause, language.pick("Pause", "暂停")),
        false => (Icon::Play, language.pick("Play", "播放")),
    };
    state.clock.playing ^= primary_button(ui, icon.atom()).accessible_name(name).on_hover_text(name).clicked();
    ui.add_space(4.0);
    for (icon, name, frames) in [
        (Icon::StepBack, language.pick("One frame back", "后退一帧"), -1.0),
        (Icon::StepForward, language.pick("One frame on", "前进一帧"), 1.0),
    ] {
        if icon_button(ui, icon, name).clicked() {
            state.step(frames);
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        lesson_button(ui, state, language);
        state.clock.looping ^=
            icon_toggle(ui, Icon::Loop, language.pick("Loop", "循环"), state.clock.looping).clicked();
        choice(ui, language.pick("Speed", "速度"), &mut state.clock.speed, SPEEDS);
        scrubber(ui, state, language);
    });
}

fn lesson_button(ui: &mut Ui, state: &mut SceneState, language: Language) {
    let Some(button) = &state.staging.button else { return };
    if primary_button(ui, button.label.get(language).as_str()).clicked() {
        state.press_button();
    }
    let name = language.pick("Clear the marks", "清除标记");
    if ui.add_enabled_ui(!state.presses().is_empty(), |ui| icon_button(ui, Icon::Close, name)).inner.clicked() {
        state.set_presses(&[]);
    }
}

fn scrubber(ui: &mut Ui, state: &mut SceneState, language: Language) {
    let name = language.pick("Time", "时间");
    let mark = |time| (tr!(language, "Pressed at {time:.2} s", "在 {time:.2} 秒按下"), time);
    let marks: Vec<_> = state.presses().into_iter().map(mark).collect();
    let time = &mut state.scene.time;
    let field = slider::field(time).speed(0.02).fixed_decimals(2).suffix(" s").range(0.0..=Clock::LATEST);
    let field = ui.add_sized([slider::FIELD_WIDTH, ROW], field).accessible_name(name);
    let rail = Rail { name, range: (0.0, state.clock.end()), marks: &marks, ..Rail::default() };
    let rail = rail.show(ui, time, ui.available_width() - 4.0);
    if field.has_focus() || field.changed() || rail.changed() || rail.dragged() {
        state.clock.playing = false;
    }
}
