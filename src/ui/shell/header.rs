//! The bar along the top: where the student is, and the ways to go elsewhere.

use egui::{Align, Button, Layout, Popup, PopupCloseBehavior, Rect, RichText, Sense, Ui, vec2};

use crate::course::Course;
use crate::language::Language;
use crate::ui::shell::export;
use crate::ui::shell::settings::Settings;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette, ROW};
use crate::ui::widgets::{icon_button, icon_toggle, primary_button, quiet_button};
use crate::workspace::action::{Action, Sheet};
use crate::workspace::progress::{Progress, Standing};
use crate::workspace::route::Route;

pub struct Header<'a> {
    pub course: &'a Course,
    pub progress: &'a Progress,
    /// The step's number. `None` in the playground.
    pub number: Option<&'a str>,
    pub presenting: bool,
    pub language: Language,
}

impl Header<'_> {
    pub fn show(&self, ui: &mut Ui, settings: &mut Settings, actions: &mut Vec<Action>) {
        let language = self.language;
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        if ui.available_width() > 800.0 {
            ui.add_space(GAP + 2.0);
            ui.label(RichText::new("shadebook").font(theme::bold(15.0)).strong());
            ui.add_space(1.5 * GAP);
        }
        if ui.add(quiet_button((Icon::Contents.atom(), language.pick("Contents", "目录")))).clicked() {
            actions.push(Action::Sheet(Sheet::Contents));
        }
        if ui
            .add(Button::selectable(self.number.is_none(), (Icon::Flask.atom(), language.pick("Playground", "实验场"))))
            .clicked()
        {
            actions.push(Action::SwapPlayground);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.pager(ui, actions);
            ui.add_space(1.5 * GAP);
            self.menus(ui, settings, actions);
            self.trail(ui, actions);
        });
    }

    /// From right to left.
    fn pager(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let language = self.language;
        let Some(index) = self.course.steps().position(|step| Some(&*step.number) == self.number) else {
            let back = primary_button(ui, language.pick("Back to the course", "回到课程"));
            return actions.extend(back.clicked().then_some(Action::SwapPlayground));
        };
        let count = self.course.steps().count();
        let next = |ui: &mut Ui| primary_button(ui, (language.pick("Next", "下一步"), Icon::Next.atom()));
        actions.extend(ui.add_enabled(index + 1 < count, next).clicked().then_some(Action::Turn(1)));
        ui.add_sized([56.0, ROW], egui::Label::new(RichText::new(format!("{} / {count}", index + 1)).weak()));
        let back = Button::new((Icon::Back.atom(), language.pick("Back", "上一步")));
        actions.extend(ui.add_enabled(index > 0, back).clicked().then_some(Action::Turn(-1)));
    }

    fn menus(&self, ui: &mut Ui, settings: &mut Settings, actions: &mut Vec<Action>) {
        let language = self.language;
        let button = icon_button(ui, Icon::Settings, language.pick("Settings", "设置"));
        let popup = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.gap(4.0).show(|ui| settings.menu(ui, actions, language));
        if icon_toggle(ui, Icon::Present, language.pick("Present", "演示模式"), self.presenting).clicked() {
            actions.push(Action::Present(!self.presenting));
        }
        let button = icon_button(ui, Icon::Export, language.pick("Export", "导出"));
        Popup::menu(&button).gap(4.0).show(|ui| export::menu(ui, actions, language));
        if ui.add(quiet_button(language.pick("中文", "English"))).clicked() {
            settings.language = Some(language.pick(Language::Chinese, Language::English));
        }
    }

    /// A dash for each step, grouped by lesson. The contents is the way there by keyboard.
    fn trail(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let (room, palette) = (ui.available_rect_before_wrap().shrink2(vec2(3.0 * GAP, 0.0)), Palette::of(ui));
        let slots = self.course.steps().count() as f32 + 0.5 * (self.course.lessons.len() - 1) as f32;
        let pitch = (room.width() / slots).min(20.0).floor();
        if pitch < 6.0 {
            return;
        }
        let mut left = (room.center().x - pitch * slots / 2.0).round();
        for lesson in &self.course.lessons {
            for step in &lesson.steps {
                let slot = Rect::from_x_y_ranges(left..=left + pitch, room.y_range());
                let response = ui.interact(slot, ui.unique_id().with(&step.number), Sense::CLICK);
                let here = Some(&*step.number) == self.number;
                let color = match self.progress.standing(step) {
                    _ if here => palette.strong,
                    Standing::New => palette.hovered,
                    Standing::Begun => palette.hovered.lerp_to_gamma(palette.accent, 0.4),
                    Standing::Done => palette.accent,
                };
                let height = if here || response.hovered() { 8.0 } else { 4.0 };
                ui.painter().rect_filled(Rect::from_center_size(slot.center(), vec2(pitch - 3.0, height)), 2, color);
                let name = format!("{}  {}", step.number, step.title.get(self.language));
                response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ListItem, true, &name));
                if response.on_hover_text(name).clicked() {
                    actions.push(Action::Go(Route::Step(step.number.clone())));
                }
                left += pitch;
            }
            left += (pitch / 2.0).round();
        }
    }
}
