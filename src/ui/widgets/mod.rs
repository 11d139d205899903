//! Small pieces that give every panel the same look.

mod fonts;
pub mod icon;
pub mod slider;
pub mod texture;
pub mod theme;

use egui::{
    Align2, Button, Color32, FontId, Frame, InnerResponse, IntoAtoms, Label, Margin, Pos2, Rect, Response, RichText,
    Sense, Ui, Vec2, vec2,
};

pub use self::texture::color_image;
use crate::label;
use crate::language::Language;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, RADIUS, ROW, SMALL};

/// A button that is only an icon. `name` is its tooltip and its accessible name.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_toggle(ui, icon, name, false)
}

pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, Vec2::splat((ROW - Icon::SIZE) / 2.0));
    let response = ui.add(Button::selectable(on, icon.atom()));
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name).on_hover_text(name)
}

/// A button with no ground until it is pointed at.
pub fn quiet_button<'a>(atoms: impl IntoAtoms<'a>) -> Button<'a> {
    Button::new(atoms).frame_when_inactive(false)
}

/// The one thing to do next.
pub fn primary_button<'a>(ui: &mut Ui, atoms: impl IntoAtoms<'a>) -> Response {
    let palette = Palette::of(ui);
    let scope = ui.scope(|ui| {
        let lit = palette.accent.lerp_to_gamma(palette.strong, 0.2);
        let widgets = &mut ui.visuals_mut().widgets;
        widgets.active.bg_stroke.color = palette.strong;
        for (state, fill) in
            [(&mut widgets.inactive, palette.accent), (&mut widgets.hovered, lit), (&mut widgets.active, lit)]
        {
            (state.weak_bg_fill, state.fg_stroke.color) = (fill, palette.on_accent);
        }
        ui.button(atoms)
    });
    scope.inner
}

/// A row of choices, of which `current` is on. Gives another, once it is clicked.
pub fn segmented<'a, T: PartialEq>(
    ui: &mut Ui,
    current: T,
    options: impl IntoIterator<Item = (T, &'a str)>,
) -> Option<T> {
    let mut options: Vec<_> = options.into_iter().collect();
    if ui.layout().prefer_right_to_left() {
        options.reverse();
    }
    let mut clicked = None;
    Frame::new().fill(Palette::of(ui).raised).corner_radius(RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.horizontal(|ui| {
            for (value, label) in options {
                if ui.selectable_label(value == current, label).clicked() && value != current {
                    clicked = Some(value);
                }
            }
        });
    });
    clicked
}

/// A drop-down list, whose accessible name is `name`. Gives another option than `current`, once it is chosen.
pub fn choice<'a, T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    current: T,
    options: impl IntoIterator<Item = (T, &'a str)>,
) -> Option<T> {
    let options: Vec<_> = options.into_iter().collect();
    let shown = options.iter().find(|(value, _)| *value == current).map_or("–", |&(_, label)| label);
    let arrow = |ui: &Ui, rect: Rect, visuals: &egui::style::WidgetVisuals, _| {
        Icon::Down.paint(
            ui.painter(),
            Rect::from_center_size(rect.center(), Vec2::splat(Icon::SIZE)),
            visuals.text_color(),
        );
    };
    let list = egui::ComboBox::from_id_salt(name).width(0.0).height(320.0).selected_text(shown).icon(arrow);
    let mut chosen = None;
    let list = list.show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for (value, label) in options {
            // egui closes the list for the pointer's click, but not for the keyboard's.
            if ui.selectable_label(value == current, label).clicked() {
                chosen = Some(value);
                ui.close();
            }
        }
    });
    list.response.accessible_name(name);
    chosen.filter(|chosen| *chosen != current)
}

/// An on-off switch with its label. The caller turns it over when it is clicked.
pub fn switch(ui: &mut Ui, on: bool, label: &str) -> Response {
    let palette = Palette::of(ui);
    let (ground, knob) = if on { (palette.accent, palette.on_accent) } else { (palette.hovered, palette.weak) };
    let picture = egui::Atom::paint(vec2(26.0, 14.0), move |ui, args| {
        ui.painter().rect_filled(args.rect, 7, ground);
        ui.painter().circle_filled(args.rect.center() + vec2(if on { 6.0 } else { -6.0 }, 0.0), 4.5, knob);
    });
    ui.spacing_mut().button_padding.x = 3.0;
    let response = ui.add(quiet_button((picture, label)).wrap_mode(egui::TextWrapMode::Extend));
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::CheckBox, true, on, label));
    response
}

/// Ends a scroll area's contents, and brings into view whichever of them the keyboard has just reached.
pub fn follow_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
    let is_ours = |widget: &Response| widget.layer_id == ui.layer_id() && ui.min_rect().contains(widget.rect.center());
    if let Some(widget) = focused.filter(|widget| widget.gained_focus() && is_ours(widget)) {
        ui.scroll_to_rect(widget.rect, None);
    }
}

/// A column of a row: exactly `width` wide, whatever is put in it.
pub fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(width.max(0.0), ROW));
    contents(
        &mut ui
            .new_child(egui::UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(egui::Align::Center))),
    )
}

/// A sheet over the dimmed window. Says whether it is to stay open.
pub fn sheet(ctx: &egui::Context, title: &str, width: f32, language: Language, contents: impl FnOnce(&mut Ui)) -> bool {
    let room = ctx.content_rect().size() - Vec2::splat(12.0 * GAP);
    let modal = egui::Modal::new(egui::Id::unique(title)).frame(Frame::window(&ctx.global_style())).show(ctx, |ui| {
        ui.set_width(width.min(room.x).max(0.0));
        let close = |ui: &mut Ui| icon_button(ui, Icon::Close, label!(language, window.close));
        if egui::Sides::new().show(ui, |ui| ui.label(RichText::new(title).heading().strong()), close).1.clicked() {
            ui.close();
        }
        ui.add_space(GAP / 2.0);
        let height = (room.y - ROW).max(ROW);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            contents(ui);
            follow_focus(ui);
        });
    });
    !modal.should_close()
}

/// A small heading over a group of controls.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).font(theme::bold(SMALL)).weak())
}

/// A box as wide as its panel, tinted with `color`.
pub fn card<R>(ui: &mut Ui, color: Color32, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    let frame = Frame::new().fill(Palette::of(ui).tint(color)).corner_radius(RADIUS);
    frame.inner_margin(Margin::symmetric(12, 10)).show(ui, |ui| {
        ui.take_available_width();
        contents(ui)
    })
}

/// An icon with wrapped text beside it.
pub fn remark(ui: &mut Ui, icon: Icon, color: Color32, text: impl Into<egui::WidgetText>) -> Response {
    let row = ui.horizontal_top(|ui| {
        icon.show(ui, color);
        ui.add(Label::new(text).wrap())
    });
    row.inner
}

/// Text on a dark ground, which reads over any picture. Gives the place that it took.
pub fn badge(ui: &Ui, anchor: Align2, at: Pos2, text: &str, color: Color32) -> Rect {
    let galley = ui.painter().layout_no_wrap(text.to_owned(), FontId::proportional(SMALL), color);
    let padding = vec2(GAP - 1.0, 3.0);
    let rect = anchor.anchor_size(at, galley.size() + 2.0 * padding);
    ui.painter().rect_filled(rect, RADIUS, Color32::from_black_alpha(200));
    ui.painter().galley(rect.min + padding, galley, color);
    let response = ui.interact(rect, ui.unique_id().with(text), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    rect
}
