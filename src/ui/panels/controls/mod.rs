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
use crate::label;
use crate::language::Language;
use crate::ui::ViewContext;
use crate::ui::widgets::theme::GAP;
use crate::ui::widgets::{caption, follow_focus};
use crate::workspace::scene::{SceneState, TextureKey};

/// Any wider, and the eye loses its way from a label to its number.
const WIDEST: f32 = 620.0;

#[derive(Default)]
pub struct Controls {
    slots: Slots,
}

impl Controls {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        self.slots.begin_frame();
        let (state, language) = (&cx.workspace.scene, cx.language);
        let Some(program) = cx.workspace.own_program() else { return };
        let controls = visible_controls(program, state, language);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).content_margin(1.5 * GAP).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(WIDEST));
            ui.spacing_mut().item_spacing.y = 4.0;
            if controls.is_empty() && !is_lit(program) {
                ui.weak(label!(language, window.no_properties));
            }
            let is_toggle = |control: &Control| matches!(control.property.kind, PropertyKind::Toggle { .. });
            let share_a_line = |a: &Control, b: &Control| is_toggle(a) && is_toggle(b) && b.property.header.is_none();
            for (index, line) in controls.chunk_by(share_a_line).enumerate() {
                let property = &line[0].property;
                if let Some(header) = &property.header {
                    heading(ui, header, index == 0);
                }
                ui.push_id(&property.name, |ui| match property.kind {
                    PropertyKind::Texture { .. } => self.slots.slot(ui, property, cx),
                    PropertyKind::Toggle { .. } => property::toggles(ui, line, cx),
                    _ => property::show(ui, &line[0], cx),
                });
            }
            if !state.slideshow.is_empty() {
                heading(ui, label!(language, window.the_pictures_in_turn), controls.is_empty());
                self.slots.slideshow(ui, cx);
            }
            if is_lit(program) {
                heading(ui, label!(language, window.light), controls.is_empty());
                light::show(ui, cx);
            }
            follow_focus(ui);
        });
    }

    pub fn pointed_texture(&self) -> Option<TextureKey> {
        self.slots.pointed_at.clone()
    }
}

fn visible_controls(program: &Program, state: &SceneState, language: Language) -> Vec<Control> {
    let controls = program.properties.iter().map(|property| state.spec.control(property, &state.scene, language));
    let mut controls: Vec<_> = controls.filter(|control| !control.property.hidden).collect();
    if let Some(Control { property, .. }) =
        controls.iter_mut().find(|control| control.property.origin == Origin::Script)
    {
        property.header = Some(label!(language, window.set_by_a_script).into());
    }
    controls
}

fn heading(ui: &mut Ui, text: &str, first: bool) {
    if !first {
        ui.add_space(GAP);
    }
    caption(ui, text);
}
