//! Play, step, scrub, speed and loop, and the lesson's button with its marks.

use egui::{Align, Layout, Ui};

use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::slider::{self, Rail};
use crate::ui::widgets::theme::ROW;
use crate::ui::widgets::{choice, icon_button, icon_toggle, primary_button};
use crate::workspace::scene::{Clock, SceneAction};
use crate::{label, tr};

const SPEEDS: [(f32, &str); 6] = [(0.1, "0.1×"), (0.25, "0.25×"), (0.5, "0.5×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let (clock, language) = (&cx.workspace.scene.clock, cx.language);
    ui.spacing_mut().item_spacing.x = 2.0;
    let (icon, name) = match clock.playing {
        true => (Icon::Pause, label!(language, window.pause)),
        false => (Icon::Play, label!(language, window.play)),
    };
    let play = primary_button(ui, icon.atom()).accessible_name(name).on_hover_text(name);
    cx.send_if(play.clicked(), SceneAction::PlayOrPause);
    ui.add_space(4.0);
    for (icon, name, frames) in [
        (Icon::StepBack, label!(language, window.one_frame_back), -1.0),
        (Icon::StepForward, label!(language, window.one_frame_on), 1.0),
    ] {
        cx.send_if(icon_button(ui, icon, name).clicked(), SceneAction::Step(frames));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        lesson_button(ui, cx);
        let looping = icon_toggle(ui, Icon::Loop, label!(language, window.loop), clock.looping);
        cx.send_if(looping.clicked(), SceneAction::Loop(!clock.looping));
        cx.send_some(choice(ui, label!(language, window.speed), clock.speed, SPEEDS).map(SceneAction::Speed));
        scrubber(ui, cx);
    });
}

fn lesson_button(ui: &mut Ui, cx: &mut ViewContext) {
    let (state, language) = (&cx.workspace.scene, cx.language);
    let Some(button) = &state.spec.button else { return };
    cx.send_if(primary_button(ui, button.label.get(language).as_str()).clicked(), SceneAction::Press);
    let name = label!(language, window.clear_the_marks);
    let clear = ui.add_enabled_ui(!state.presses().is_empty(), |ui| icon_button(ui, Icon::Close, name));
    cx.send_if(clear.inner.clicked(), SceneAction::ClearPresses);
}

fn scrubber(ui: &mut Ui, cx: &mut ViewContext) {
    let (state, language) = (&cx.workspace.scene, cx.language);
    let name = label!(language, window.time);
    let mark = |time| (tr!(language, window.pressed_at, time), time);
    let marks: Vec<_> = state.presses().into_iter().map(mark).collect();
    let mut time = state.scene.time;
    let field = slider::field(&mut time).speed(0.02).fixed_decimals(2).suffix(" s").range(0.0..=Clock::LATEST);
    let field = ui.add_sized([slider::FIELD_WIDTH, ROW], field).accessible_name(name);
    let rail = Rail { name, range: (0.0, state.clock.end()), marks: &marks, ..Rail::default() };
    let rail = rail.show(ui, &mut time, ui.available_width() - 4.0);
    let is_held = state.clock.playing && (field.has_focus() || rail.dragged());
    cx.send_if(is_held || field.changed() || rail.changed(), SceneAction::Scrub(time));
}
