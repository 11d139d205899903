//! What the debugger draws over a pane, and picking a pixel there.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Response, StrokeKind, Ui, pos2, vec2};
use glam::{UVec2, Vec2};

use super::{hazards, triangle};
use crate::language::Language;
use crate::scene::Camera;
use crate::tr;
use crate::ui::ViewContext;
use crate::ui::widgets::badge;
use crate::ui::widgets::texture::FrameTexture;
use crate::ui::widgets::theme::{GAP, RADIUS, SMALL};
use crate::workspace::debugger::{self, DebugAction, Hazards, Scale, VariablePicture, WatchVariable, value};
use crate::workspace::{Action, Tab};

const NOT_FINITE: Color32 = opaque(debugger::NOT_FINITE);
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
}

#[derive(Default)]
pub struct Overlay {
    texture: FrameTexture,
}

impl Overlay {
    /// `response` is the picture's. A variable or the hazards are painted only over a pane that `is_covered`.
    pub fn show(&mut self, ui: &mut Ui, response: &Response, is_covered: bool, cx: &mut ViewContext) {
        let (debugger, language, rect) = (&cx.workspace.debugger, cx.language, response.rect);
        let Some(scene) = cx.workspace.program().map(|_| &cx.workspace.scene.scene) else { return };
        let (pane, is_flat) = (Pane { rect, size: scene.size }, scene.camera == Camera::Flat);
        // In 3D a drag turns the camera.
        let picks = response.clicked() || (is_flat && debugger.pixel.is_some() && response.dragged());
        let picked = match response.interact_pointer_pos() {
            Some(pointer) => rect.contains(pointer).then(|| pane.pixel_at(pointer)),
            None => debugger.pixel.or(Some(pane.size / 2)),
        };
        if let Some(pixel) = picked.filter(|_| picks) {
            cx.send(DebugAction::Pick(pixel));
            cx.send(Action::Tab(Tab::Pixel));
        }

        let painter = ui.painter_at(rect);
        if let Some((_, hazards)) = debugger.hazards.answered().filter(|_| is_covered) {
            if !hazards.sites.is_empty() {
                self.texture.paint(&painter, rect, &hazards.picture, Color32::WHITE);
            }
            mark_hazards(ui, pane, hazards, language);
        } else if let Some((watch, picture)) = debugger.picture.answered().filter(|_| is_covered) {
            self.texture.paint(&painter, rect, &picture.picture, Color32::WHITE);
            legend(ui, pane, watch, picture, debugger.pixel);
        }
        let outlined = debugger.focus().and_then(|focus| Some((focus, focus.fragment?)));
        let outlined = outlined.filter(|_| !is_flat || debugger.cursor.corner.is_some());
        if let Some((focus, fragment)) = outlined {
            triangle::show(ui, pane, focus, fragment, debugger.cursor.corner, language);
        }
        match debugger.pixel.map(|pixel| pane.centre_of(pixel)) {
            // A frame would hide a small triangle.
            Some(at) if outlined.is_some() => drop(painter.circle(at, 1.5, Color32::WHITE, (1.0, Color32::BLACK))),
            Some(at) => frame(&painter, Rect::from_center_size(at, vec2(7.0, 7.0))),
            None => {}
        }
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

fn mark_hazards(ui: &Ui, pane: Pane, hazards: &Hazards, language: Language) {
    let painter = ui.painter_at(pane.rect);
    // One pixel alone would be missed.
    for site in &hazards.sites {
        painter.circle_stroke(pane.centre_of(site.first), 12.0, (2.0, NOT_FINITE));
    }
    let pixels = hazards::count(hazards.sites.iter().map(|site| site.pixels).sum(), language);
    let text = tr!(language, debugger.nan_or_infinity, pixels);
    badge(ui, Align2::CENTER_BOTTOM, pane.rect.center_bottom() - vec2(0.0, GAP), &text, Color32::WHITE);
}

fn legend(ui: &Ui, pane: Pane, watch: &WatchVariable, picture: &VariablePicture, pixel: Option<UVec2>) {
    let painter = ui.painter_at(pane.rect);
    let size = vec2((pane.rect.width() - 2.0 * GAP).min(220.0), 2.0 * SMALL + 14.0);
    let card = Align2::CENTER_BOTTOM.anchor_size(pane.rect.center_bottom() - vec2(0.0, GAP), size);
    painter.rect_filled(card, RADIUS, Color32::from_black_alpha(215));
    let inside = card.shrink2(vec2(GAP, 6.0));
    let bar = inside.with_max_y(inside.top() + 9.0);
    paint_scale(&painter, bar, picture.scale);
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

fn paint_scale(painter: &Painter, bar: Rect, scale: Scale) {
    let mut mesh = Mesh::default();
    for (index, color) in (0_u16..).zip(scale.ramp()) {
        let x = |index| egui::lerp(bar.x_range(), f32::from(index) / 256.0);
        mesh.add_colored_rect(Rect::from_x_y_ranges(x(index)..=x(index + 1), bar.y_range()), opaque(color));
    }
    painter.add(mesh);
}

const fn opaque([r, g, b, _]: [u8; 4]) -> Color32 {
    Color32::from_rgb(r, g, b)
}
