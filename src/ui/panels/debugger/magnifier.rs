//! The pixels around the picked one, enlarged, and its colour from each renderer.

use egui::{
    Color32, EventFilter, Key, Mesh, Rect, RichText, Role, Sense, StrokeKind, Ui, Vec2, WidgetAtom, WidgetInfo,
};
use glam::{IVec2, UVec2};

use super::lines::swatch;
use super::{overlay, triangle};
use crate::label;
use crate::scene::Camera;
use crate::ui::ViewContext;
use crate::ui::widgets::theme::Palette;
use crate::workspace::viewport::{RenderedFrame, Renderer};

/// How many pixels show on each side of the picked one.
const REACH: i32 = 4;

/// As wide as the `ui`. Gives how far the student moved the pick.
pub fn show(ui: &mut Ui, pixel: UVec2, &ViewContext { workspace, language, .. }: &ViewContext) -> IVec2 {
    let frame_of = |renderer| workspace.viewport.own_frames().find(|frame| frame.request.renderer == renderer);
    let (gpu, cpu) = (frame_of(Renderer::Gpu), frame_of(Renderer::Cpu));
    let fragment = workspace.debugger.focus().and_then(|focus| focus.fragment);
    ui.spacing_mut().interact_size.y = 0.0;
    let cell = (ui.available_width() / (2 * REACH + 1) as f32).floor();
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(cell * (2 * REACH + 1) as f32), Sense::click());
    let name = label!(language, debugger.magnifier);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    let response = response.on_hover_text(name);

    let palette = Palette::of(ui);
    let cell_at = |offset: IVec2| {
        Rect::from_center_size(rect.center() + cell * Vec2::from(offset.as_vec2().to_array()), Vec2::splat(cell))
    };
    let mut mesh = Mesh::default();
    for offset in (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| IVec2::new(x, y))) {
        let color = pixel.checked_add_signed(offset).and_then(|pixel| color_at(cpu, pixel));
        mesh.add_colored_rect(cell_at(offset), color.unwrap_or(palette.well));
    }
    ui.painter().add(mesh);
    if let Some(fragment) = fragment.filter(|_| workspace.scene.scene.camera != Camera::Flat) {
        let enlarged =
            |point: glam::Vec2| rect.center() + cell * Vec2::from((point - pixel.as_vec2() - 0.5).to_array());
        triangle::outline(&ui.painter_at(rect), fragment, enlarged);
    }
    overlay::frame(ui.painter(), cell_at(IVec2::ZERO));
    let edge = if response.has_focus() { (2.0, palette.accent) } else { (1.0, palette.line) };
    ui.painter().rect_stroke(rect, 0, edge, StrokeKind::Inside);

    for (renderer, frame) in [("GPU", gpu), ("CPU", cpu)] {
        if let Some(color) = color_at(frame, pixel) {
            let channels = format!("{:3} {:3} {:3}", color.r(), color.g(), color.b());
            let atoms = (
                RichText::new(renderer).small().weak(),
                egui::Atom::grow(),
                swatch(color),
                RichText::new(&channels).font(egui::FontId::monospace(11.0)),
            );
            let row = ui.add(WidgetAtom::new(atoms).gap(3.0).min_size(Vec2::new(rect.width(), 0.0)));
            row.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{renderer} {channels}")));
            row.on_hover_text(label!(language, debugger.about_channels));
        }
    }

    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        response.request_focus();
        let offset = ((pointer - rect.center()) / cell).round();
        return IVec2::new(offset.x as i32, offset.y as i32);
    }
    if !response.has_focus() {
        return IVec2::ZERO;
    }
    let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
    let presses = |key| ui.input(|input| input.num_presses(key) as i32 * if input.modifiers.shift { 10 } else { 1 });
    IVec2::new(presses(Key::ArrowRight) - presses(Key::ArrowLeft), presses(Key::ArrowDown) - presses(Key::ArrowUp))
}

fn color_at(frame: Option<&RenderedFrame>, pixel: UVec2) -> Option<Color32> {
    let [r, g, b, _] = frame?.picture.get_pixel_checked(pixel.x, pixel.y)?.0;
    Some(Color32::from_rgb(r, g, b))
}
