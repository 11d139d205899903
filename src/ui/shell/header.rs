//! The bar along the top: where the student is, and the ways to go elsewhere.

use egui::{Align, Button, Layout, Popup, PopupCloseBehavior, Rect, RichText, Sense, Ui, vec2};

use super::{export, settings};
use crate::label;
use crate::language::Language;
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette, ROW};
use crate::ui::widgets::{icon_button, icon_toggle, primary_button, quiet_button};
use crate::workspace::{Action, Route, SettingsAction, Sheet, Side, Standing};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let language = cx.language;
    ui.spacing_mut().item_spacing.x = GAP / 2.0;
    if ui.available_width() > 800.0 {
        ui.add_space(GAP + 2.0);
        ui.label(RichText::new("shadebook").font(theme::bold(15.0)).strong());
        ui.add_space(1.5 * GAP);
    }
    let contents = quiet_button((Icon::Contents.atom(), label!(language, window.contents)));
    cx.send_if(ui.add(contents).clicked(), Action::Sheet(Some(Sheet::Contents)));
    let is_in_playground = cx.workspace.activity.step().is_none();
    let playground = Button::selectable(is_in_playground, (Icon::Flask.atom(), label!(language, window.playground)));
    cx.send_if(ui.add(playground).clicked(), Action::SwapPlayground);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        pager(ui, cx);
        ui.add_space(1.5 * GAP);
        menus(ui, cx);
        progress_bar(ui, cx);
    });
}

/// Adds its widgets from right to left.
fn pager(ui: &mut Ui, cx: &mut ViewContext) {
    let (course, number, language) = (&cx.workspace.library.course, cx.workspace.activity.step(), cx.language);
    let Some(index) = course.steps().position(|step| Some(&*step.number) == number) else {
        let back = primary_button(ui, label!(language, window.back_to_the_course));
        return cx.send_if(back.clicked(), Action::SwapPlayground);
    };
    let count = course.steps().count();
    let next = |ui: &mut Ui| primary_button(ui, (label!(language, window.next), Icon::Next.atom()));
    cx.send_if(ui.add_enabled(index + 1 < count, next).clicked(), Action::TurnPage(1));
    ui.add_sized([56.0, ROW], egui::Label::new(RichText::new(format!("{} / {count}", index + 1)).weak()));
    let back = Button::new((Icon::Back.atom(), label!(language, window.back)));
    cx.send_if(ui.add_enabled(index > 0, back).clicked(), Action::TurnPage(-1));
}

/// Adds its widgets from right to left.
fn menus(ui: &mut Ui, cx: &mut ViewContext) {
    let (is_presenting, language) = (cx.workspace.presenting.is_some(), cx.language);
    let button = icon_button(ui, Icon::Settings, label!(language, window.settings));
    let popup = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.gap(4.0).show(|ui| settings::menu(ui, cx));
    let present = icon_toggle(ui, Icon::Present, label!(language, window.present), is_presenting);
    cx.send_if(present.clicked(), Action::Present((!is_presenting).then_some(Side::Text)));
    let button = icon_button(ui, Icon::Export, label!(language, window.export));
    Popup::menu(&button).gap(4.0).show(|ui| export::menu(ui, cx));
    let other = match language {
        Language::English => Language::Chinese,
        Language::Chinese => Language::English,
    };
    cx.send_if(ui.add(quiet_button(label!(other, window.language_name))).clicked(), SettingsAction::Language(other));
}

/// A dash for each step, grouped by lesson. The contents is the way there by keyboard.
fn progress_bar(ui: &mut Ui, cx: &mut ViewContext) {
    let (workspace, course) = (cx.workspace, &cx.workspace.library.course);
    let (room, palette) = (ui.available_rect_before_wrap().shrink2(vec2(3.0 * GAP, 0.0)), Palette::of(ui));
    let slots = course.steps().count() as f32 + 0.5 * (course.lessons.len() - 1) as f32;
    let pitch = (room.width() / slots).min(20.0).floor();
    if pitch < 6.0 {
        return;
    }
    let mut left = (room.center().x - pitch * slots / 2.0).round();
    for lesson in &course.lessons {
        for step in &lesson.steps {
            let slot = Rect::from_x_y_ranges(left..=left + pitch, room.y_range());
            let response = ui.interact(slot, ui.unique_id().with(&step.number), Sense::CLICK);
            let here = Some(&*step.number) == workspace.activity.step();
            let color = match workspace.standing(step) {
                _ if here => palette.strong,
                Standing::New => palette.hovered,
                Standing::Begun => palette.hovered.lerp_to_gamma(palette.accent, 0.4),
                Standing::Done => palette.accent,
            };
            let height = if here || response.hovered() { 8.0 } else { 4.0 };
            ui.painter().rect_filled(Rect::from_center_size(slot.center(), vec2(pitch - 3.0, height)), 2, color);
            let name = format!("{}  {}", step.number, step.title.get(cx.language));
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ListItem, true, &name));
            if response.on_hover_text(name).clicked() {
                cx.send(Action::Go(Route::Step(step.number.clone())));
            }
            left += pitch;
        }
        left += (pitch / 2.0).round();
    }
}
