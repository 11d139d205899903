//! What surrounds a pane's picture: its outline, its caption, its status and the split view's divider.

use std::time::Duration;

use egui::{
    Align2, Color32, CursorIcon, EventFilter, FontId, Key, Rect, Response, Role, Sense, Ui, UiBuilder, Vec2,
    WidgetInfo, pos2, vec2,
};

use crate::ui::ViewContext;
use crate::ui::panels::editor::sentence;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette, SMALL};
use crate::ui::widgets::{badge, card, remark};
use crate::workspace::viewport::{Motion, RenderWorker, ViewAction};
use crate::{label, tr};

fn surface_id(side: usize) -> egui::Id {
    egui::Id::unique(("pane", side))
}

/// Whether one of the pictures has the keyboard's focus.
pub fn has_focus(ctx: &egui::Context) -> bool {
    ctx.memory(|memory| (0..2).any(|side| memory.has_focus(surface_id(side))))
}

/// Outlines a picture, and takes its clicks and drags.
pub fn surface(ui: &Ui, side: usize, rect: Rect, name: &str) -> Response {
    let response = ui.interact(rect, surface_id(side), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    let palette = Palette::of(ui);
    let outline = if response.has_focus() { palette.accent } else { palette.line };
    ui.painter().rect_stroke(rect, 0, (1.0, outline), egui::StrokeKind::Outside);
    response
}

/// A pane's name and frame time, above the left or the right corner of its picture.
pub fn caption(ui: &Ui, picture: Rect, corner: Align2, name: &str, frame_time: Option<Duration>) {
    let palette = Palette::of(ui);
    let mut text = egui::text::LayoutJob::default();
    text.append(name, 0.0, egui::TextFormat::simple(theme::bold(12.0), palette.text));
    if let Some(time) = frame_time {
        let time = format!("{:.1} ms", time.as_secs_f32() * 1000.0);
        text.append(&time, GAP, egui::TextFormat::simple(FontId::proportional(12.0), palette.weak));
    }
    let galley = ui.painter().layout_job(text);
    let room = Rect::from_min_size(picture.min - vec2(0.0, galley.size().y + 5.0), picture.size());
    ui.painter().galley(corner.align_size_within_rect(galley.size(), room).min, galley, palette.text);
}

/// Says why a pane's picture is not the newest, or why it is empty. `who` names its renderer.
pub fn status(ui: &mut Ui, picture: Rect, pane: &RenderWorker, who: &str, cx: &ViewContext) {
    /// Under 15 frames a second.
    const SLOW: Duration = Duration::from_millis(66);
    let (workspace, language, palette) = (cx.workspace, cx.language, Palette::of(ui));
    if let Some((_, error)) = &pane.error {
        return note(ui, picture, Icon::Warning, palette.error, &error.message(language));
    }
    let current = workspace.viewport.own_frames().find(|&frame| Some(frame) == pane.frame.as_ref());
    if let Some(absence) = current.and_then(|frame| frame.absence.as_ref()) {
        let cause = absence.cause.message(language);
        let text = tr!(language, window.nothing_is_drawn, cause);
        return note(ui, picture, Icon::Info, palette.warning, &text);
    }
    let text = match pane.frame_time.filter(|&time| workspace.motion() != Motion::Still && time > SLOW) {
        Some(time) => {
            let rate = time.as_secs_f32().recip();
            tr!(language, window.pane_is_slow, who, rate)
        }
        None if pane.is_late(workspace.now()) => tr!(language, window.pane_is_late, who),
        None => return,
    };
    badge(ui, Align2::CENTER_TOP, picture.center_top() + vec2(0.0, GAP), &text, Palette::DARK.warning);
}

/// A card over the top of a picture, which lets clicks through to it.
fn note(ui: &mut Ui, picture: Rect, icon: Icon, color: Color32, text: &str) {
    let mut over = ui.new_child(UiBuilder::new().max_rect(picture.shrink(GAP)));
    over.shrink_clip_rect(picture);
    let text = sentence(ui, text, SMALL + 1.0);
    card(&mut over, color, |ui| remark(ui, icon, color, text));
}

/// The split view's handle.
pub fn divider(ui: &Ui, picture: Rect, cx: &mut ViewContext) {
    let (before, language) = (cx.workspace.viewport.split, cx.language);
    let mut share = before;
    let at = |share: f32| pos2(picture.lerp_inside(Vec2::splat(share)).x, picture.center().y);
    let grip = Rect::from_center_size(at(share), vec2(14.0, picture.height()));
    let response = ui.interact(grip, ui.unique_id().with("divider"), Sense::drag());
    let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    if let Some(pointer) = response.interact_pointer_pos() {
        share = (pointer.x - picture.left()) / picture.width();
    }
    if response.has_focus() {
        let arrows = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
        share += 0.02 * (presses(Key::ArrowRight) - presses(Key::ArrowLeft));
    }
    cx.send_if(share != before, ViewAction::Split(share));
    response.widget_info(|| WidgetInfo::slider(true, f64::from(share), label!(language, window.divider)));

    let (centre, painter) = (at(before), ui.painter());
    let color = if response.hovered() || response.has_focus() { Palette::DARK.accent } else { Color32::WHITE };
    painter.vline(centre.x, picture.y_range(), (3.0, Color32::from_black_alpha(90)));
    painter.vline(centre.x, picture.y_range(), (1.0, color));
    painter.circle(centre, 12.0, color, (1.0, Color32::from_black_alpha(120)));
    for (icon, offset) in [(Icon::Back, -4.0), (Icon::Next, 4.0)] {
        icon.paint(painter, Rect::from_center_size(centre + vec2(offset, 0.0), Vec2::splat(12.0)), Color32::BLACK);
    }
}
