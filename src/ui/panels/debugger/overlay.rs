//! What the debugger draws over a pane, and picking a pixel there.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, StrokeKind, TextureHandle, Ui, pos2, vec2};
use glam::{UVec2, Vec2};

use super::hazards::{self, Hazards};
use super::scale::NOT_FINITE;
use super::variable::{VariablePicture, Watch};
use super::{Debugger, triangle, value};
use crate::language::Language;
use crate::scene::Camera;
use crate::tr;
use crate::ui::widgets::badge;
use crate::ui::widgets::theme::{GAP, RADIUS, SMALL};

pub const LIGHT: Color32 = Color32::from_rgb(255, 206, 84);

/// A frame's place on the screen.
#[derive(Clone, Copy)]
pub struct Pane {
    pub rect: Rect,
    pub size: UVec2,
}

impl Pane {
    /// From pixels, counted from the top left.
    pub fn to_screen(self, point: Vec2) -> Pos2 {
        self.rect.lerp_inside((point / self.size.as_vec2()).to_array())
    }

    fn centre_of(self, pixel: UVec2) -> Pos2 {
        self.to_screen(pixel.as_vec2() + 0.5)
    }

    fn pixel_at(self, pointer: Pos2) -> UVec2 {
        let share = (pointer - self.rect.min) / self.rect.size();
        (Vec2::new(share.x, share.y) * self.size.as_vec2()).as_uvec2()
    }

    fn cover(self, painter: &Painter, texture: &TextureHandle) {
        painter.image(texture.id(), self.rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    }
}

impl Debugger {
    /// `rect` is where the frame is on the screen. The picture of a variable or of the hazards goes
    /// only on a pane that `paints`. Says whether a pixel was picked.
    pub fn overlay(&mut self, ui: &mut Ui, response: &Response, rect: Rect, paints: bool, language: Language) -> bool {
        let Some(scene) = self.subject.as_ref().map(|subject| &subject.scene) else { return false };
        let (pane, is_flat) = (Pane { rect, size: scene.size }, scene.camera == Camera::Flat);
        // In 3D a drag turns the camera.
        let picks = response.clicked() || (is_flat && self.pixel.is_some() && response.dragged());
        let picked = match response.interact_pointer_pos() {
            Some(pointer) => rect.contains(pointer).then(|| pane.pixel_at(pointer)),
            None => self.pixel.or(Some(pane.size / 2)),
        };
        let picked = picked.filter(|_| picks).inspect(|&pixel| self.pick(pixel));

        let painter = ui.painter_at(rect);
        if let Some((_, hazards)) = self.hazards.answered().filter(|_| paints) {
            paint_hazards(ui, pane, hazards, language);
        } else if let Some((watch, picture)) = self.picture.answered().filter(|_| paints) {
            pane.cover(&painter, &picture.texture);
            legend(ui, pane, watch, picture, self.pixel);
        }
        let outlined = self.focus().filter(|_| !is_flat || self.cursor.corner.is_some());
        if let Some(focus) = outlined {
            triangle::show(ui, pane, focus, self.cursor.corner, language);
        }
        match self.pixel.map(|pixel| pane.centre_of(pixel)) {
            // A frame would hide a small triangle.
            Some(at) if outlined.is_some() => drop(painter.circle(at, 1.5, Color32::WHITE, (1.0, Color32::BLACK))),
            Some(at) => frame(&painter, Rect::from_center_size(at, vec2(7.0, 7.0))),
            None => {}
        }
        picked.is_some()
    }
}

/// White inside black, which shows on any picture.
pub fn frame(painter: &Painter, rect: Rect) {
    painter.rect_stroke(rect, 1, (3.0, Color32::BLACK), StrokeKind::Outside);
    painter.rect_stroke(rect.expand(0.75), 1, (1.5, Color32::WHITE), StrokeKind::Outside);
}

/// With a dark edge, which shows on any picture.
pub fn line(painter: &Painter, points: Vec<Pos2>, color: Color32) {
    for (width, color) in [(3.5, Color32::from_black_alpha(170)), (1.5, color)] {
        // One at a time, since the joins of a path that doubles back would be spikes.
        painter.extend(points.array_windows().map(|&ends| egui::Shape::line_segment(ends, (width, color))));
    }
}

fn paint_hazards(ui: &Ui, pane: Pane, hazards: &Hazards, language: Language) {
    let painter = ui.painter_at(pane.rect);
    if !hazards.places.is_empty() {
        pane.cover(&painter, &hazards.texture);
    }
    // One pixel alone would be missed.
    for place in &hazards.places {
        painter.circle_stroke(pane.centre_of(place.first), 12.0, (2.0, NOT_FINITE));
    }
    let pixels = hazards::count(hazards.places.iter().map(|place| place.pixels).sum(), language);
    let text = tr!(language, "NaN or infinity: {pixels}", "NaN 或无穷大：{pixels}");
    badge(ui, Align2::CENTER_BOTTOM, pane.rect.center_bottom() - vec2(0.0, GAP), &text, Color32::WHITE);
}

fn legend(ui: &Ui, pane: Pane, watch: &Watch, picture: &VariablePicture, pixel: Option<UVec2>) {
    let painter = ui.painter_at(pane.rect);
    let size = vec2((pane.rect.width() - 2.0 * GAP).min(220.0), 2.0 * SMALL + 14.0);
    let card = Align2::CENTER_BOTTOM.anchor_size(pane.rect.center_bottom() - vec2(0.0, GAP), size);
    painter.rect_filled(card, RADIUS, Color32::from_black_alpha(215));
    let inside = card.shrink2(vec2(GAP, 6.0));
    let bar = inside.with_max_y(inside.top() + 9.0);
    picture.scale.paint(&painter, bar);
    painter.rect_stroke(bar, 0, (1.0, Color32::from_gray(90)), StrokeKind::Outside);
    let here = pixel.and_then(|pixel| picture.field.get(pixel.min(picture.field.size - 1)));
    if let Some(here) = here.filter(|here| here.is_finite()) {
        let x = egui::lerp(bar.x_range(), picture.scale.share(here.into()));
        line(&painter, vec![pos2(x, bar.top() - 2.0), pos2(x, bar.bottom() + 2.0)], Color32::WHITE);
    }

    let [low, high] = [picture.scale.low, picture.scale.high].map(value::round_number);
    let name = watch.name();
    for (text, anchor) in [(&low, Align2::LEFT_BOTTOM), (&name, Align2::CENTER_BOTTOM), (&high, Align2::RIGHT_BOTTOM)] {
        painter.text(
            anchor.pos_in_rect(&inside) + vec2(0.0, 2.0),
            anchor,
            text,
            FontId::monospace(SMALL),
            Color32::WHITE,
        );
    }
    let about = ui.interact(card, ui.unique_id().with("legend"), egui::Sense::hover());
    about.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {low} … {high}")));
    if picture.has_non_finite {
        badge(ui, Align2::RIGHT_BOTTOM, card.right_top() - vec2(0.0, 2.0), "■ NaN, ∞", NOT_FINITE);
    }
}
