//! The pixel's triangle, with arrows for the normal and the light.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Ui, pos2, vec2};
use glam::{DVec3, Mat3, Vec2, Vec3};

use super::overlay::{LIGHT, Pane, line};
use crate::compiler::{ProbeKind, Program};
use crate::cpu::{Corner, Fragment, TraceStep};
use crate::label;
use crate::language::Language;
use crate::scene::Camera;
use crate::ui::widgets::badge;
use crate::ui::widgets::theme::SMALL;
use crate::workspace::debugger::Focus;

const EDGE: Color32 = Color32::from_rgb(90, 240, 200);
const NORMAL: Color32 = Color32::from_rgb(110, 190, 255);

/// `to_screen` takes pixels, counted from the frame's top left.
pub fn outline(painter: &Painter, fragment: &Fragment, to_screen: impl Fn(Vec2) -> Pos2) {
    let path = [0, 1, 2, 0].map(|corner| fragment.corners[corner].screen.map(&to_screen));
    for stretch in path.split(Option::is_none) {
        line(painter, stretch.iter().flatten().copied().collect(), EDGE);
    }
}

/// The arrows start at the traced corner, or else at the pixel.
pub fn show(ui: &Ui, pane: Pane, focus: Focus, fragment: &Fragment, traced: Option<usize>, language: Language) {
    let painter = ui.painter_at(pane.rect);
    if focus.scene.camera != Camera::Flat {
        arrows(ui, pane, focus, fragment, traced.map_or(fragment.weights, |corner| Vec3::AXES[corner]), language);
    }
    outline(&painter, fragment, |point| pane.to_screen(point));

    let on_screen = fragment.corners.each_ref().map(|corner| corner.screen);
    if let Some((corner, at)) = traced.and_then(|corner| Some((corner, on_screen[corner]?))) {
        let outwards = on_screen.iter().flatten().map(|&other| at - other).sum::<Vec2>().normalize_or_zero();
        let at = pane.to_screen(at) + 10.0 * vec2(outwards.x, outwards.y);
        painter.circle(at, 7.0, EDGE, (1.0, Color32::BLACK));
        painter.text(at, Align2::CENTER_CENTER, corner + 1, FontId::monospace(SMALL), Color32::BLACK);
    }
}

fn arrows(ui: &Ui, pane: Pane, focus: Focus, fragment: &Fragment, weights: Vec3, language: Language) {
    let (corners, camera) = (fragment.corners.each_ref(), focus.scene.camera);
    let blend = |[a, b, c]: [Vec3; 3]| Mat3::from_cols(a, b, c) * weights;
    let origin = blend(corners.map(|corner| corner.world_position));
    let normal = match corners.map(|corner| own_normal(focus.program, corner)) {
        [Some(a), Some(b), Some(c)] => (blend([a, b, c]), label!(language, debugger.normal)),
        _ => (blend(corners.map(|corner| corner.world_normal)), label!(language, debugger.mesh_normal)),
    };
    let light = (focus.scene.light.direction, label!(language, debugger.to_the_light));

    let project = |world: Vec3| {
        let clip = camera.projection(pane.size) * camera.view() * world.extend(1.0);
        (clip.w > 0.0).then(|| pane.rect.lerp_inside([0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w]))
    };
    // About a quarter of the pane's height, however far away the camera is.
    let length = 0.28 * camera.position().distance(origin);
    // One name goes under its tip and one over, so that they stay apart when the arrows agree.
    for ((direction, name), color, anchor) in
        [(normal, NORMAL, Align2::CENTER_TOP), (light, LIGHT, Align2::CENTER_BOTTOM)]
    {
        let Some((tail, tip)) = project(origin).zip(project(origin + length * direction.normalize_or_zero())) else {
            continue;
        };
        let along = (tip - tail).normalized();
        let barb = |side: f32| tip - 8.0 * along + side * along.rot90();
        line(&ui.painter_at(pane.rect), vec![tail, tip, barb(4.0), tip, barb(-4.0)], color);
        let away = vec2(0.0, -anchor.y().to_sign());
        // An arrow that points at the camera is too short to keep its name off the pixel.
        let is_short = Rect::from_center_size(tail, vec2(110.0, 64.0)).contains(tip);
        let at = if is_short { pos2(tip.x, tail.y) + 16.0 * away } else { tip + 6.0 * along + 5.0 * away };
        let room = pane.rect.shrink2(vec2(44.0, 24.0).min(pane.rect.size() / 2.0));
        badge(ui, anchor, room.clamp(at), name, color);
    }
}

/// The world normal that the vertex shader worked out, which is not the mesh's if it bends the mesh.
fn own_normal(program: &Program, corner: &Corner) -> Option<Vec3> {
    let is_normal = |step: &&TraceStep| {
        let probe = program.probe(step.probe);
        let rest = &program.report.sources.get(probe.span.file).text[probe.span.range().start..];
        let assigned = rest.split_once('=').map_or("", |(_, assigned)| assigned.trim_start());
        probe.kind == ProbeKind::Assignment && probe.len == 3 && assigned.starts_with("UnityObjectToWorldNormal")
    };
    Some(DVec3::from_slice(&corner.run.steps.iter().rfind(is_normal)?.value).as_vec3())
}
