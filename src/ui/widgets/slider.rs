//! The two ways to set a number: a rail to drag along, and a field to type into.

use egui::{DragValue, Rect, Response, Sense, Shape, Slider, SliderClamping, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::ui::widgets::theme::Palette;

pub const FIELD_WIDTH: f32 = 90.0;

/// Refuses what is not a finite number, so `NaN`, `inf` and `1e99` leave the value as it was.
pub fn field(value: &mut f32) -> DragValue<'_> {
    let parse = |text: &str| {
        let number: f32 = text.trim().replace('−', "-").replace([',', '。'], ".").parse().ok()?;
        number.is_finite().then_some(f64::from(number))
    };
    DragValue::new(value).custom_parser(parse).clamp_existing_to_range(false).max_decimals(3)
}

pub struct Rail<'a> {
    pub name: &'a str,
    pub range: (f32, f32),
    pub whole: bool,
    /// As in Unity's `[PowerSlider]`: above 1, values near zero get more of the rail.
    pub power: f32,
    /// Named values, which can be clicked.
    pub marks: &'a [(String, f32)],
}

impl Default for Rail<'_> {
    fn default() -> Self {
        Self { name: "", range: (0.0, 1.0), whole: false, power: 1.0, marks: &[] }
    }
}

impl Rail<'_> {
    const HEIGHT: f32 = 16.0;

    /// A value outside the range is left there until the rail is touched.
    pub fn show(&self, ui: &mut Ui, value: &mut f32, width: f32) -> Response {
        let warp = |value: f32, power: f32| value.abs().powf(power).copysign(value);
        let along = |value: f32| warp(value, self.power.recip());
        let range = along(self.range.0)..=along(self.range.1);
        let mut position = along(*value);

        let palette = Palette::of(ui);
        let scope = ui.scope(|ui| {
            let style = ui.style_mut();
            style.spacing.slider_width = width.max(24.0);
            style.spacing.interact_size.y = Self::HEIGHT;
            style.visuals.selection.bg_fill = palette.accent;
            let widgets = &mut style.visuals.widgets;
            widgets.inactive.corner_radius = 2.into();
            widgets.inactive.fg_stroke = Stroke::new(2.0, palette.accent);
            (widgets.hovered.bg_fill, widgets.hovered.fg_stroke.color) = (palette.accent, palette.accent);
            (widgets.active.bg_fill, widgets.active.fg_stroke.color) = (palette.accent, palette.strong);
            let slider = Slider::new(&mut position, range.clone()).show_value(false).clamping(SliderClamping::Edits);
            ui.add(if self.whole && self.power == 1.0 { slider.step_by(1.0) } else { slider })
        });
        let mut response = scope.inner.accessible_name(self.name);
        // egui keeps the handle's centre this far inside each end.
        let travel = response.rect.x_range().shrink(response.rect.height() / 2.5);
        // egui's slider senses only drags, and so misses a tap that begins and ends within one frame.
        let tap = ui.input(|input| {
            input.pointer.interact_pos().filter(|_| input.pointer.primary_pressed() && input.pointer.primary_released())
        });
        if let Some(tap) = tap.filter(|_| response.contains_pointer() && ui.is_enabled()) {
            position = egui::remap_clamp(tap.x, travel, range.clone());
            response.mark_changed();
        }
        if response.changed() {
            *value = if self.whole { warp(position, self.power).round() } else { warp(position, self.power) };
        }

        for (index, (name, marked)) in self.marks.iter().enumerate() {
            if let Some(share) =
                egui::emath::inverse_lerp(range.clone(), along(*marked)).filter(|share| (0.0..=1.0).contains(share))
                && mark(ui, response.id.with(index), pos2(egui::lerp(travel, share), response.rect.bottom()), name)
                    .clicked()
            {
                *value = *marked;
                response.mark_changed();
            }
        }
        response
    }
}

/// A small arrow whose tip is at `tip`.
fn mark(ui: &Ui, id: egui::Id, tip: egui::Pos2, name: &str) -> Response {
    let response = ui.interact(Rect::from_center_size(tip + vec2(0.0, 3.0), Vec2::splat(10.0)), id, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
    let palette = Palette::of(ui);
    let color = if response.hovered() || response.has_focus() { palette.strong } else { palette.warning };
    let corners = [vec2(0.0, -1.0), vec2(4.0, 5.0), vec2(-4.0, 5.0)].map(|offset| tip + offset);
    ui.painter().add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
    response.on_hover_text(name)
}
