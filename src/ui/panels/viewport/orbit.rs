//! Turning the camera round the origin, and the dial that turns the light.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use egui::{Color32, CursorIcon, Mesh, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};
use glam::{Mat3, Vec3};

use crate::label;
use crate::scene::{Camera, Light};
use crate::ui::ViewContext;
use crate::ui::widgets::theme::GAP;
use crate::workspace::scene::SceneAction;

pub fn follow_pointer(ui: &Ui, pane: &Response, cx: &mut ViewContext) {
    const DEGREES_PER_POINT: f32 = 0.45;
    const POINTS_PER_DOUBLING: f32 = 300.0;
    let wheel =
        |input: &egui::InputState| input.zoom_delta() * (input.smooth_scroll_delta.y / POINTS_PER_DOUBLING).exp2();
    let zoom = if pane.hovered() { ui.input(wheel) } else { 1.0 };
    let turn = glam::Vec2::new(pane.drag_delta().x, pane.drag_delta().y) * DEGREES_PER_POINT;
    let is_solid = cx.workspace.scene.scene.camera != Camera::Flat;
    cx.send_if(is_solid && (turn != glam::Vec2::ZERO || zoom != 1.0), SceneAction::Orbit { turn, zoom });
}

/// A lit ball in the picture's corner, with a sun to drag. Over the ball the sun is on the camera's
/// side; in the ring around it, behind the scene.
pub fn light_dial(ui: &Ui, picture: Rect, cx: &mut ViewContext) {
    let (scene, language) = (&cx.workspace.scene.scene, cx.language);
    let radius = (picture.size().min_elem() * 0.12).clamp(18.0, 48.0);
    let centre = picture.right_bottom() - Vec2::splat(radius + GAP);
    let dial = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
    let name = label!(language, window.drag_the_sun);
    let response = ui.interact(dial, ui.unique_id().with("light dial"), Sense::CLICK | Sense::DRAG);
    let response = response.on_hover_cursor(CursorIcon::Grab).on_hover_text(name);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));

    let to_view = Mat3::from_mat4(scene.camera.view());
    if let Some(pointer) = response.interact_pointer_pos() {
        let direction = to_view.transpose() * from_disc((pointer - centre) / radius);
        cx.send_if(direction != scene.light.direction, SceneAction::Light(Light { direction, ..scene.light }));
    }
    let light = Light { direction: to_view * scene.light.direction.normalize_or(Vec3::Y), ..scene.light };
    let painter = ui.painter();
    painter.circle(centre, radius, Color32::from_black_alpha(170), Stroke::new(1.0, Color32::from_white_alpha(50)));
    painter.add(lit_ball(centre, radius * FRAC_1_SQRT_2, light));
    let sun = centre + to_disc(light.direction) * radius;
    let size = if response.hovered() || response.dragged() { 6.5 } else { 5.5 };
    painter.circle(sun, size, Color32::from_rgb(255, 200, 60), Stroke::new(1.5, Color32::BLACK));
}

/// Lambert's equal-area map of every direction onto the unit disc, with +Z in the middle and y down.
fn to_disc(direction: Vec3) -> Vec2 {
    vec2(direction.x, -direction.y) / (2.0 + 2.0 * direction.z).sqrt().max(1e-4)
}

fn from_disc(point: Vec2) -> Vec3 {
    let point = point / (point.length() / 0.999).max(1.0);
    let across = point * 2.0 * (1.0 - point.length_sq()).sqrt();
    Vec3::new(across.x, -across.y, 1.0 - 2.0 * point.length_sq())
}

fn lit_ball(centre: Pos2, radius: f32, light: Light) -> Mesh {
    const RINGS: u32 = 8;
    const SPOKES: u32 = 32;
    let mut mesh = Mesh::default();
    for (ring, spoke) in (0..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke))) {
        let (out, z) = (TAU / 4.0 * ring as f32 / RINGS as f32).sin_cos();
        let offset = Vec2::angled(TAU * spoke as f32 / SPOKES as f32) * out;
        let lambert = Vec3::new(offset.x, -offset.y, z).dot(light.direction).max(0.0);
        let [r, g, b] = (light.color * lambert * 170.0 + 40.0).to_array().map(|channel| channel as u8);
        mesh.colored_vertex(centre + offset * radius, Color32::from_rgb(r, g, b));
        if ring < RINGS {
            let (here, beside) = (ring * SPOKES + spoke, ring * SPOKES + (spoke + 1) % SPOKES);
            mesh.indices.extend([here, here + SPOKES, beside + SPOKES, here, beside + SPOKES, beside]);
        }
    }
    mesh
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_stays_where_it_is_dragged() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..1000 {
            let point = Vec2::angled(TAU * random.f32()) * 0.99 * random.f32();
            assert!(from_disc(point).is_normalized());
            assert!((to_disc(from_disc(point)) - point).length() < 1e-3);
        }
    }
}
