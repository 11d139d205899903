//! A control for each of the shader's properties, and for the light.

mod light;
mod property;
mod row;
mod slot;

use egui::{ScrollArea, Ui};

pub use light::is_lit;
use slot::Slots;

use crate::compiler::{Origin, Program, PropertyKind};
use crate::course::Control;
use crate::language::Language;
use crate::ui::widgets::theme::GAP;
use crate::ui::widgets::{caption, follow_focus};
use crate::workspace::scene_state::{SceneState, TextureKey};
use crate::workspace::user_textures::UserTextures;

/// Any wider, and the eye loses its way from a label to its number.
const WIDEST: f32 = 620.0;

#[derive(Default)]
pub struct Controls {
    slots: Slots,
}

impl Controls {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        program: &Program,
        state: &mut SceneState,
        user_textures: &mut UserTextures,
        language: Language,
    ) {
        self.slots.begin_frame();
        let controls = visible_controls(program, state, language);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).content_margin(1.5 * GAP).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(WIDEST));
            ui.spacing_mut().item_spacing.y = 4.0;
            if controls.is_empty() && !is_lit(program) {
                ui.weak(language.pick(
                    "This shader has no properties. Each line of its Properties block becomes a control here.",
                    "这个着色器没有属性。Properties 块里的每一行都会在这里变成一个控件。",
                ));
            }
            let is_toggle = |control: &Control| matches!(control.property.kind, PropertyKind::Toggle { .. });
            let share_a_line = |a: &Control, b: &Control| is_toggle(a) && is_toggle(b) && b.property.header.is_none();
            for (index, line) in controls.chunk_by(share_a_line).enumerate() {
                let property = &line[0].property;
                if let Some(header) = &property.header {
                    heading(ui, header, index == 0);
                }
                ui.push_id(&property.name, |ui| match property.kind {
                    PropertyKind::Texture { .. } => self.slots.slot(ui, property, state, user_textures, language),
                    PropertyKind::Toggle { .. } => property::toggles(ui, line, state),
                    _ => property::show(ui, &line[0], state, language),
                });
            }
            if !state.slideshow().is_empty() {
                heading(ui, language.pick("The pictures, in turn", "依次出现的图片"), controls.is_empty());
                self.slots.slideshow(ui, state, user_textures, language);
            }
            if is_lit(program) {
                heading(ui, language.pick("Light", "光源"), controls.is_empty());
                light::show(ui, &mut state.scene.light, state.opening.light, language);
            }
            follow_focus(ui);
        });
    }

    /// Where a picture goes if no slot is named: to the slot under the pointer, or else the one most on show.
    pub fn likely_slot(&self, program: &Program, state: &SceneState) -> Option<TextureKey> {
        let first = program.properties.iter().find(|property| property.is_texture());
        let main = state.staging.button.as_ref().map(|button| &button.next).or(first.map(|property| &property.name));
        self.slots.pointed_at.clone().or(main.map(|name| state.key_of(name)))
    }
}

fn visible_controls(program: &Program, state: &SceneState, language: Language) -> Vec<Control> {
    let controls = program.properties.iter().map(|property| state.staging.control(property, &state.scene, language));
    let mut controls: Vec<_> = controls.filter(|control| !control.property.hidden).collect();
    if let Some(Control { property, .. }) =
        controls.iter_mut().find(|control| control.property.origin == Origin::Script)
    {
        property.header = Some(language.pick("Set by a script in Unity", "在 Unity 中由脚本设置").into());
    }
    controls
}

fn heading(ui: &mut Ui, text: &str, first: bool) {
    if !first {
        ui.add_space(GAP);
    }
    caption(ui, text);
}
