//! The directional light's azimuth, elevation and colour.

use egui::Ui;

use super::row::{self, Row};
use crate::compiler::{BuiltIn, Program};
use crate::label;
use crate::ui::ViewContext;
use crate::ui::widgets::slider::Rail;
use crate::workspace::scene::{SceneAction, SphericalAngles};

/// Whether moving or colouring the light can change the picture.
pub fn is_lit(program: &Program) -> bool {
    program.reads(&[BuiltIn::LightPosition, BuiltIn::LightColor])
}

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let (state, language) = (&cx.workspace.scene, cx.language);
    let (mut light, opening) = (state.scene.light, state.opening.light);
    let (before, usual) = (SphericalAngles::of(light.direction), SphericalAngles::of(opening.direction));
    let mut angles = before;
    for (label, angle, usual, limit) in [
        (label!(language, window.azimuth), &mut angles.azimuth, usual.azimuth, 180.0),
        (label!(language, window.elevation), &mut angles.elevation, usual.elevation, 90.0),
    ] {
        let row = Row { label, tooltip: "_WorldSpaceLightPos0", changed: (*angle - usual).abs() > 0.01, language };
        let mut shown = (*angle * 10.0).round() / 10.0;
        let reset = row.show(ui, |ui| {
            if row::slider(ui, &Rail { name: label, range: (-limit, limit), ..Rail::default() }, &mut shown, "°") {
                *angle = shown;
            }
        });
        if reset {
            *angle = usual;
        }
    }
    if angles != before {
        light.direction = angles.direction();
    }

    let label = label!(language, window.light_colour);
    let row = Row { label, tooltip: "_LightColor0", changed: light.color != opening.color, language };
    if row.show(ui, |ui| row::color(ui, label, AsMut::<[f32; 3]>::as_mut(&mut light.color))) {
        light.color = opening.color;
    }
    cx.send_if(light != state.scene.light, SceneAction::Light(light));
}
