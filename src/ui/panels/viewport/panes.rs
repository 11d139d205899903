//! The pictures themselves: side by side, split, or as their difference.

use std::sync::Arc;
use std::time::Duration;

use egui::{
    Align2, Color32, ColorImage, CursorIcon, EventFilter, FontId, Key, Rect, Response, Role, Sense, TextureHandle,
    TextureOptions, Ui, UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};

use super::render_worker::RenderWorker;
use crate::language::Language;
use crate::tr;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette, SMALL};
use crate::ui::widgets::{badge, card, remark};

/// A texture that is uploaded only when its picture changes.
#[derive(Default)]
pub struct Screen(Option<(Arc<ColorImage>, TextureHandle)>);

impl Screen {
    /// Shows the part of `image` that lies in `clip`, or black until there is an image.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, clip: Rect, image: Option<&Arc<ColorImage>>) {
        let painter = ui.painter_at(clip);
        let Some(image) = image else {
            painter.rect_filled(rect, 0, Color32::BLACK);
            return;
        };
        let (shown, texture) = self.0.get_or_insert_with(|| {
            (image.clone(), ui.ctx().load_texture("pane", image.clone(), TextureOptions::NEAREST))
        });
        if !Arc::ptr_eq(shown, image) {
            // `set` would make a new texture for every frame.
            if shown.resolution() == image.resolution() {
                texture.set_partial([0, 0], image.clone(), TextureOptions::NEAREST);
            } else {
                texture.set(image.clone(), TextureOptions::NEAREST);
            }
            *shown = image.clone();
        }
        painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
}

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

/// A lane's name and frame time, above the left or the right corner of its picture.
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

/// Says why a lane's picture is not the newest, if it is not.
pub fn lane_status(ui: &mut Ui, picture: Rect, lane: &RenderWorker, who: &str, moving: bool, language: Language) {
    /// Under 15 frames a second.
    const SLOW: Duration = Duration::from_millis(66);
    const LATE: Duration = Duration::from_millis(400);
    let palette = Palette::of(ui);
    if let Some(trouble) = &lane.trouble {
        let mut over = ui.new_child(UiBuilder::new().max_rect(picture.shrink(GAP)));
        over.shrink_clip_rect(picture);
        card(&mut over, palette.error, |ui| {
            remark(ui, Icon::Warning, palette.error, egui::RichText::new(trouble.message(language)).size(SMALL + 1.0))
        });
        return;
    }
    let text = match (lane.frame_time.filter(|&time| moving && time > SLOW), lane.busy_for()) {
        (Some(time), _) => {
            let rate = time.as_secs_f32().recip();
            tr!(language, "{who} is behind: {rate:.1} frames a second", "{who} 跟不上：每秒 {rate:.1} 帧")
        }
        (None, Some(wait)) if wait >= LATE => tr!(language, "{who} is behind: still drawing", "{who} 跟不上：仍在绘制"),
        (None, Some(wait)) => return ui.ctx().request_repaint_after(LATE - wait),
        (None, None) => return,
    };
    badge(ui, Align2::CENTER_TOP, picture.center_top() + vec2(0.0, GAP), &text, Palette::DARK.warning);
}

/// The split view's handle. `share` is how much of the width lies to its left.
pub fn divider(ui: &Ui, picture: Rect, share: &mut f32, language: Language) {
    let at = |share: f32| pos2(picture.lerp_inside(Vec2::splat(share)).x, picture.center().y);
    let grip = Rect::from_center_size(at(*share), vec2(14.0, picture.height()));
    let response = ui.interact(grip, ui.unique_id().with("divider"), Sense::drag());
    let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    if let Some(pointer) = response.interact_pointer_pos() {
        *share = (pointer.x - picture.left()) / picture.width();
    }
    if response.has_focus() {
        let arrows = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
        *share += 0.02 * (presses(Key::ArrowRight) - presses(Key::ArrowLeft));
    }
    *share = share.clamp(0.0, 1.0);
    response.widget_info(|| WidgetInfo::slider(true, f64::from(*share), language.pick("Divider", "分界线")));

    let (centre, painter) = (at(*share), ui.painter());
    let color = if response.hovered() || response.has_focus() { Palette::DARK.accent } else { Color32::WHITE };
    painter.vline(centre.x, picture.y_range(), (3.0, Color32::from_black_alpha(90)));
    painter.vline(centre.x, picture.y_range(), (1.0, color));
    painter.circle(centre, 12.0, color, (1.0, Color32::from_black_alpha(120)));
    for (icon, offset) in [(Icon::Back, -4.0), (Icon::Next, 4.0)] {
        icon.paint(painter, Rect::from_center_size(centre + vec2(offset, 0.0), Vec2::splat(12.0)), Color32::BLACK);
    }
}
