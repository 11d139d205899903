//! The Textures view: where the pixel read a texture, and which texels it got.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use egui::{
    Align2, Color32, FontId, Pos2, Rect, Role, ScrollArea, Sense, TextureHandle, TextureOptions, Ui, WidgetInfo, emath,
    pos2, vec2,
};
use glam::Vec2;

use super::overlay;
use crate::compiler::{ProbeId, ProbeKind};
use crate::cpu::{self, Tap, TraceStep};
use crate::language::Language;
use crate::scene::{Bindings, Slot, Texture, Wrap};
use crate::ui::ViewContext;
use crate::ui::widgets::texture::WHOLE;
use crate::ui::widgets::theme::{GAP, Palette, SMALL};
use crate::ui::widgets::{caption, color_image};
use crate::workspace::debugger::{DebugAction, Focus, value};
use crate::{label, tr};

#[derive(Default)]
pub struct ReadsView {
    thumbnail: Option<(Weak<Texture>, TextureHandle)>,
}

impl ReadsView {
    pub fn show(&mut self, ui: &mut Ui, focus: Focus, cx: &mut ViewContext) {
        let (debugger, language) = (&cx.workspace.debugger, cx.language);
        let is_read = |step: &&TraceStep| focus.program.probe(step.probe).kind == ProbeKind::Sample;
        let reads: BTreeMap<ProbeId, &TraceStep> =
            focus.taken().iter().filter(is_read).map(|it| (it.probe, it)).collect();
        let Some(read) = reads.values().nth(debugger.read).or(reads.values().next()) else {
            ui.weak(label!(language, debugger.no_texture_read));
            return;
        };
        ScrollArea::horizontal().id_salt("reads").show(ui, |ui| {
            ui.horizontal(|ui| {
                for (index, &id) in reads.keys().enumerate() {
                    let probe = focus.program.probe(id);
                    let line = focus.program.report.sources.locate(probe.span).line;
                    let texture = &probe.name;
                    let name = tr!(language, debugger.texture_and_line, texture, line);
                    if ui.selectable_label(id == read.probe, name).clicked() {
                        cx.send(DebugAction::Read(index));
                    }
                }
            });
        });

        let name = &focus.program.probe(read.probe).name;
        let slots = focus.program.textures.iter().zip(Bindings::new(focus.program, focus.scene).slots);
        let Some((_, slot)) = slots.into_iter().find(|(texture, _)| *texture == name) else { return };
        let path = debugger.history.answered().into_iter().flat_map(|(_, history)| history.of(read.probe));
        let path: Vec<Pos2> = path.filter_map(|(_, value)| on_picture(&slot, uv(value?))).collect();
        self.details(ui, &slot, &read.value, &path, language);
    }

    /// `path` is where the read goes as time passes.
    fn details(&mut self, ui: &mut Ui, slot: &Slot, read: &[f64], path: &[Pos2], language: Language) {
        let [u, v, level] = [0, 1, 2].map(|index| value::number(read[index], 3));
        let taps = cpu::taps(slot, uv(read), read[2] as f32);
        let point = on_picture(slot, uv(read));
        let picture = self.thumbnail(ui, &slot.texture);
        let side = ((ui.available_width() - 2.0 * GAP) / 3.0).min(ui.available_height() - 3.0 * SMALL).max(48.0);
        let size = picture.resolution_vec2() * side / picture.resolution_vec2().max_elem();
        let size = size.max(egui::Vec2::splat(side / 4.0));

        // Around the whole path, so that the close-up holds still while the point swings through it.
        let swing = Rect::from_points(if path.is_empty() { point.as_slice() } else { path });
        let close =
            Rect::from_center_size(swing.center(), egui::Vec2::splat((1.5 * swing.size().max_elem()).clamp(0.08, 1.0)));
        let close = close
            .translate((-close.min.to_vec2()).max(egui::Vec2::ZERO) + (WHOLE.max - close.max).min(egui::Vec2::ZERO));

        ui.horizontal_top(|ui| {
            let views =
                [(WHOLE, format!("uv {u}, {v}")), (close, label!(language, debugger.close_up_over_time).to_owned())];
            for (part, title) in views.into_iter().filter(|(part, _)| part.is_finite()) {
                ui.vertical(|ui| {
                    caption(ui, &title);
                    let (response, painter) = ui.allocate_painter(size, Sense::hover());
                    response.widget_info(|| {
                        WidgetInfo::labeled(Role::Image, true, label!(language, debugger.where_texture_read))
                    });
                    let to_screen = emath::RectTransform::from_to(part, response.rect);
                    painter.image(picture.id(), response.rect, part, Color32::WHITE);
                    // A long jump is the read wrapping round to the other side.
                    for stretch in path.chunk_by(|a, b| a.distance(*b) < 0.5) {
                        overlay::line(&painter, stretch.iter().map(|&at| to_screen * at).collect(), Color32::WHITE);
                    }
                    if let Some(point) = point {
                        painter.circle(to_screen * point, 4.0, overlay::LIGHT, (1.5, Color32::BLACK));
                    }
                });
            }
            ui.vertical(|ui| {
                caption(ui, &tr!(language, debugger.mip_level, level));
                let levels: Vec<_> = taps.chunk_by(|a, b| a.level == b.level).collect();
                ScrollArea::vertical().id_salt("taps").show(ui, |ui| {
                    levels.into_iter().for_each(|taps| texels(ui, slot, taps, side.min(160.0), language));
                });
            });
        });
    }

    fn thumbnail(&mut self, ui: &Ui, texture: &Arc<Texture>) -> &TextureHandle {
        self.thumbnail.take_if(|(shown, _)| shown.as_ptr() != Arc::as_ptr(texture));
        let load = || {
            let options = TextureOptions { mipmap_mode: None, ..TextureOptions::LINEAR };
            (Arc::downgrade(texture), ui.load_texture("texture read", color_image(&texture.thumbnail(512)), options))
        };
        &self.thumbnail.get_or_insert_with(load).1
    }
}

fn uv(read: &[f64]) -> Vec2 {
    Vec2::new(read[0] as f32, read[1] as f32)
}

/// From 0 to 1 across and down the upright picture.
fn on_picture(slot: &Slot, uv: Vec2) -> Option<Pos2> {
    let inside = uv.map(|t| match slot.wrap {
        Wrap::Repeat => t.rem_euclid(1.0),
        Wrap::Clamp => t.clamp(0.0, 1.0),
        Wrap::Mirror => 1.0 - (t.rem_euclid(2.0) - 1.0).abs(),
    });
    inside.is_finite().then_some(pos2(inside.x, 1.0 - inside.y))
}

/// One level's texels as they lie, each with its weight.
fn texels(ui: &mut Ui, slot: &Slot, taps: &[Tap], width: f32, language: Language) {
    let (level, size) = (taps[0].level, slot.texture.levels()[taps[0].level].size);
    ui.spacing_mut().item_spacing.y = 2.0;
    let [columns, rows] = size.to_array();
    let title = tr!(language, debugger.level_and_size, level, columns, rows);
    ui.label(egui::RichText::new(title).small().weak());
    // The first is the bottom left. At an edge that clamps, several taps are of one texel.
    let mut cells = BTreeMap::new();
    for tap in taps {
        let place = (tap.texel.x != taps[0].texel.x, tap.texel.y != taps[0].texel.y);
        cells.entry(place).or_insert(Tap { weight: 0.0, ..*tap }).weight += tap.weight;
    }
    let rows = if cells.keys().any(|&(_, is_upper)| is_upper) { 2.0 } else { 1.0 };
    let cell = vec2(width / 2.0, 24.0);
    let (id, grid) = ui.allocate_space(vec2(width, cell.y * rows));
    for ((is_right, is_upper), Tap { texel, color: [r, g, b, a], weight, .. }) in cells {
        let corner = grid.min + cell * vec2(is_right.into(), rows - 1.0 - f32::from(is_upper));
        let (rect, color) = (Rect::from_min_size(corner, cell).shrink(1.0), Color32::from_rgb(r, g, b));
        let share = format!("{:.0}%", 100.0 * weight);
        ui.painter().rect(rect, 3, color, (1.0, Palette::of(ui).line), egui::StrokeKind::Inside);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, share, FontId::monospace(SMALL), ink_on(color));
        let [x, y] = texel.to_array();
        let about = tr!(language, debugger.about_texel, x, y, level, r, g, b, a, weight);
        let response = ui.interact(rect, id.with((is_right, is_upper)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &about));
        response.on_hover_text(about);
    }
}

/// Black or white, whichever reads on `ground`.
fn ink_on(ground: Color32) -> Color32 {
    let [r, g, b, _] = egui::Rgba::from(ground).to_array();
    if 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.18 { Color32::BLACK } else { Color32::WHITE }
}
