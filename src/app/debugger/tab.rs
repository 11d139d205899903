//! The Pixel tab: the magnifier, beside one of four views.

use egui::{Align, DragValue, Layout, RichText, Sides, Ui, UiBuilder};
use glam::UVec2;

use super::variable::Variable;
use super::{Debugger, View, magnifier, plots};
use crate::app::icon::Icon;
use crate::app::theme::{GAP, Palette, ROW, strong};
use crate::app::widgets::{icon_button, remark, segmented};
use crate::language::Language;

const MAGNIFIER_WIDTH: f32 = 117.0;

impl Debugger {
    /// For the tab bar, from right to left.
    pub fn tools(&mut self, ui: &mut Ui, language: Language) {
        let Some((mut pixel, subject)) = self.pixel.zip(self.subject.as_ref()) else { return };
        let last = subject.scene.size - 1;
        let closes = icon_button(ui, Icon::Close, language.pick("Stop inspecting", "停止检查")).clicked();
        for (axis, prefix, name) in [
            (1, "y ", language.pick("Pixel's row", "像素所在行")),
            (0, "x ", language.pick("Pixel's column", "像素所在列")),
        ] {
            ui.add(DragValue::new(&mut pixel[axis]).range(0..=last[axis]).prefix(prefix)).accessible_name(name);
        }
        if closes { self.clear() } else { self.pick(pixel) }
    }

    /// Fills the `ui`.
    pub fn tab(&mut self, ui: &mut Ui, language: Language) {
        let Some((pixel, subject)) = self.pixel.zip(self.subject.as_ref()) else {
            return self.invitation(ui, language);
        };
        let whole = ui.available_rect_before_wrap();
        let (side, main) = whole.split_left_right_at_x(whole.left() + MAGNIFIER_WIDTH);
        let moved = magnifier::show(&mut ui.new_child(UiBuilder::new().max_rect(side)), subject, pixel, language);
        self.pick(pixel.saturating_add_signed(moved));

        ui.scope_builder(UiBuilder::new().max_rect(main.with_min_x(main.left() + GAP)), |ui| {
            self.view_bar(ui, language);
            match self.view {
                View::Lines | View::Textures => self.run_view(ui, language),
                View::Variable => self.variable_view(ui, pixel, language),
                View::Hazards => {
                    let asked = self.hazards.answered().and_then(|(shot, hazards)| hazards.show(ui, shot, language));
                    if let Some(pixel) = asked {
                        self.pick(pixel);
                        (self.view, self.cursor) = Default::default();
                    }
                }
            }
        });
    }

    fn invitation(&mut self, ui: &mut Ui, language: Language) {
        ui.add_space((ui.available_height() / 2.0 - 90.0).max(0.0));
        ui.vertical_centered(|ui| {
            let (_, rect) = ui.allocate_space(egui::Vec2::splat(32.0));
            Icon::Target.paint(ui.painter(), rect, Palette::of(ui).accent);
            ui.label(strong(language.pick("Ask a pixel why it has its colour", "问问一个像素：它为什么是这个颜色")));
            ui.weak(language.pick(
                "Click anywhere in either picture to see each line's value there.",
                "点击任一画面中的任意位置，即可看到每一行代码在那里的值。",
            ));
            ui.add_space(GAP);
            let Some(centre) = self.subject.as_ref().map(|subject| subject.scene.size / 2) else { return };
            if ui.button(language.pick("Start with the centre pixel", "从中心像素开始")).clicked() {
                self.pick(centre);
            }
        });
    }

    fn view_bar(&mut self, ui: &mut Ui, language: Language) {
        let views = [
            (View::Lines, language.pick("Lines", "逐行")),
            (View::Textures, language.pick("Textures", "纹理")),
            (View::Variable, language.pick("Variable", "变量")),
            (View::Hazards, language.pick("Hazards", "隐患")),
        ];
        let has_stages = matches!(self.view, View::Lines | View::Textures);
        let focus = self.trace.answered().and_then(|((shot, _), trace)| self.cursor.focus(shot, trace));
        Sides::new().height(ROW).show(
            ui,
            |ui| segmented(ui, &mut self.view, views),
            |ui| focus.filter(|_| has_stages).map(|focus| self.cursor.stage_menu(ui, focus, language)),
        );
    }

    fn run_view(&mut self, ui: &mut Ui, language: Language) {
        let Some(((shot, _), trace)) = self.trace.answered() else { return };
        let palette = Palette::of(ui);
        let Some(focus) = self.cursor.focus(shot, trace) else {
            let news = language.pick(
                "No triangle covers this pixel, so no shader ran here. It shows the background.",
                "没有三角形覆盖这个像素，着色器没有在这里运行，显示的是背景色。",
            );
            remark(ui, Icon::Info, palette.weak, news);
            return;
        };
        if self.view == View::Textures {
            let history = self.history.answered().filter(|(span, _)| span.is_of(&shot.program));
            return self.reads.show(ui, focus, history.map(|(_, history)| history), language);
        }
        if focus.run.steps.is_empty() {
            let news = language.pick(
                "This stage is one of Unity's own functions, so none of your lines ran in it.",
                "这个阶段用的是 Unity 自带的函数，其中没有你写的代码。",
            );
            remark(ui, Icon::Info, palette.weak, news);
            return;
        }
        if focus.fragment.discarded {
            let news = language.pick("The shader discarded this pixel.", "着色器丢弃了这个像素。");
            remark(ui, Icon::Info, palette.warning, news);
        }

        let whole = ui.available_rect_before_wrap();
        let (upper, lower) = whole.split_top_bottom_at_y(whole.bottom() - ROW);
        let pictured = self.variable.as_ref().and_then(|variable| variable.find(focus.program));
        let mut listing = ui.new_child(UiBuilder::new().max_rect(upper.with_max_y(upper.bottom() - GAP / 2.0)));
        if let Some(probe) = self.lines.show(&mut listing, focus, &mut self.cursor, pictured, language) {
            self.variable = (pictured != Some(probe)).then(|| Variable::new(focus.program, probe));
        }
        let row = UiBuilder::new().max_rect(lower).layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(row, |ui| self.cursor.stepper(ui, focus, language));
    }

    fn variable_view(&mut self, ui: &mut Ui, pixel: UVec2, language: Language) {
        let Some(subject) = &self.subject else { return };
        ui.horizontal(|ui| {
            plots::chooser(ui, &subject.program, &mut self.variable, language);
            let back = language.pick("Show the colours again", "恢复显示颜色");
            self.variable.take_if(|_| icon_button(ui, Icon::Close, back).clicked());
        });
        match self.picture.answered() {
            Some(picture) => plots::show(ui, picture, self.history.answered(), pixel, language),
            None => drop(
                ui.label(
                    RichText::new(language.pick(
                        "The CPU pane will show it over the whole frame, and its plots will appear here.",
                        "CPU 画面会显示它在整幅画面上的取值，这里会出现它的曲线。",
                    ))
                    .weak(),
                ),
            ),
        }
    }
}
