//! The sheet that exports a GIF or an animated PNG.

use egui::{Context, ProgressBar, Ui};
use glam::UVec2;

use crate::language::Language;
use crate::ui::ViewContext;
use crate::ui::widgets::theme::{GAP, Palette};
use crate::ui::widgets::{cell, primary_button, segmented, sheet, slider};
use crate::workspace::export::{Animation, AnimationOptions, Clip, ExportAction};
use crate::{label, tr};

pub fn show(ctx: &Context, cx: &mut ViewContext) {
    let (exports, language) = (&cx.workspace.exports, cx.language);
    let Some(animation) = &exports.animation else { return };
    let stays_open = sheet(ctx, label!(language, window.export_an_animation), 380.0, language, |ui| {
        let mut options = animation.options;
        ui.add_enabled_ui(!exports.is_animating(), |ui| form(ui, &mut options, language));
        cx.send_if(options != animation.options, ExportAction::AnimationOptions(options));
        ui.add_space(GAP);
        ui.horizontal(|ui| buttons(ui, animation, cx));
    });
    cx.send_if(!stays_open, ExportAction::CloseAnimation);
}

fn form(ui: &mut Ui, AnimationOptions { ending, clip, long_side }: &mut AnimationOptions, language: Language) {
    let line = |ui: &mut Ui, label: &str, control: &mut dyn FnMut(&mut Ui)| {
        ui.horizontal(|ui| {
            cell(ui, 130.0, |ui| ui.label(label));
            ui.name_inputs(label, control);
        });
    };
    line(ui, label!(language, window.format), &mut |ui| {
        let formats = [("gif", "GIF"), ("png", label!(language, window.animated_png))];
        *ending = segmented(ui, *ending, formats).unwrap_or(ending);
    });
    for (label, seconds, least) in [
        (label!(language, window.from), &mut clip.start, 0.0),
        (label!(language, window.length), &mut clip.seconds, 0.1),
    ] {
        line(ui, label, &mut |ui| {
            ui.add(slider::field(seconds).speed(0.05).range(least..=Clip::MAX_SECONDS).suffix(" s"));
        });
    }
    line(ui, label!(language, window.frames_a_second), &mut |ui| {
        let rates = [(12, "12"), (25, "25"), (30, "30"), (Clip::MAX_GIF_FPS, "50")];
        clip.fps = segmented(ui, clip.fps, rates).unwrap_or(clip.fps);
    });
    line(ui, label!(language, window.longer_side), &mut |ui| {
        let sides = [(320, "320"), (480, "480"), (720, "720"), (1280, "1280")];
        *long_side = segmented(ui, *long_side, sides).unwrap_or(*long_side);
    });
}

fn buttons(ui: &mut Ui, animation: &Animation, cx: &mut ViewContext) {
    let (frames, language) = (animation.options.clip.frames(), cx.language);
    if cx.workspace.exports.is_animating() {
        cx.send_if(ui.button(label!(language, window.cancel)).clicked(), ExportAction::CancelAnimation);
        let drawn = cx.workspace.animation_frames_drawn();
        cell(ui, 76.0, |ui| ui.weak(format!("{drawn} / {frames}")));
        ui.add(ProgressBar::new(drawn as f32 / frames as f32).desired_height(6.0).fill(Palette::of(ui).accent));
    } else {
        cx.send_if(primary_button(ui, label!(language, window.export_to_file)).clicked(), ExportAction::SaveAnimation);
        let UVec2 { x, y } = animation.size();
        ui.weak(tr!(language, window.frames_and_size, frames, x, y));
    }
}
