//! The Pixel tab: the magnifier, beside one of four views.

use egui::{Align, Button, DragValue, Frame, Layout, ScrollArea, Ui, UiBuilder};
use glam::UVec2;

use super::variable::Variable;
use super::{Debugger, View, chooser, magnifier, plots};
use crate::language::Language;
use crate::scene;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, RADIUS, ROW, strong};
use crate::ui::widgets::{icon_button, remark};

const SIDE_WIDTH: f32 = 126.0;

impl Debugger {
    /// For the tab bar, from right to left.
    pub fn tools(&mut self, ui: &mut Ui, language: Language) {
        let Some((mut pixel, subject)) = self.pixel.zip(self.subject.as_ref()) else { return };
        let last = subject.scene.size - 1;
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        let closes = icon_button(ui, Icon::Close, language.pick("Stop inspecting", "停止检查")).clicked();
        for (axis, prefix, name) in [
            (1, "y ", language.pick("Pixel's row", "像素所在行")),
            (0, "x ", language.pick("Pixel's column", "像素所在列")),
        ] {
            ui.add(DragValue::new(&mut pixel[axis]).range(0..=last[axis]).prefix(prefix)).accessible_name(name);
        }
        let focus = self.listing.answered().and_then(|(moment, listing)| listing.focus(moment));
        if let Some(focus) = focus.filter(|_| matches!(self.view, View::Lines | View::Textures)) {
            self.cursor.stage_menu(ui, focus, language);
        }
        if closes { self.clear() } else { self.pick(pixel) }
    }

    /// Fills the `ui`.
    pub fn tab(&mut self, ui: &mut Ui, language: Language) {
        let Some((pixel, subject)) = self.pixel.zip(self.subject.as_ref()) else {
            return self.invitation(ui, language);
        };
        let whole = ui.available_rect_before_wrap();
        let (side, main) = whole.split_left_right_at_x(whole.left() + SIDE_WIDTH);
        let mut side = ui.new_child(UiBuilder::new().max_rect(side));
        let mut view = self.view;
        let shown = ScrollArea::vertical().id_salt("magnifier").show(&mut side, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP / 2.0);
            view_switch(ui, &mut view, language);
            magnifier::show(ui, subject, pixel, self.focus().map(|focus| focus.fragment), language)
        });
        self.view = view;
        self.pick(pixel.saturating_add_signed(shown.inner));

        ui.scope_builder(UiBuilder::new().max_rect(main.with_min_x(main.left() + GAP)), |ui| match self.view {
            View::Lines | View::Textures => self.run_view(ui, language),
            View::Variable => self.variable_view(ui, pixel, language),
            View::Hazards => {
                let asked = self.hazards.answered().and_then(|(shot, hazards)| hazards.show(ui, shot, language));
                if let Some(pixel) = asked {
                    self.pick(pixel);
                    (self.view, self.cursor) = Default::default();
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

    fn run_view(&mut self, ui: &mut Ui, language: Language) {
        let Some((moment, listing)) = self.listing.answered() else { return };
        let palette = Palette::of(ui);
        let Some(focus) = listing.focus(moment) else {
            let news = match moment.shot.scene.view {
                scene::View::Wireframe => language.pick(
                    "The wireframe view does not run your fragment shader. Choose a shaded view to trace a pixel.",
                    "线框视图不会运行你的片元着色器。请改用着色视图来追踪像素。",
                ),
                _ => language.pick(
                    "No triangle covers this pixel, so no shader ran here. It shows the background.",
                    "没有三角形覆盖这个像素，着色器没有在这里运行，显示的是背景色。",
                ),
            };
            remark(ui, Icon::Info, palette.weak, news);
            return;
        };
        if self.view == View::Textures {
            let history = self.history.answered().filter(|(span, _)| span.is_of(&moment.shot.program));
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
        let mut lines = ui.new_child(UiBuilder::new().max_rect(upper.with_max_y(upper.bottom() - GAP / 2.0)));
        if let Some(probe) =
            self.lines.show(&mut lines, focus, &listing.functions, &mut self.cursor, pictured, language)
        {
            self.variable = (pictured != Some(probe)).then(|| Variable::new(focus.program, probe));
        }
        let row = UiBuilder::new().max_rect(lower).layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(row, |ui| self.cursor.stepper(ui, focus, language));
    }

    fn variable_view(&mut self, ui: &mut Ui, pixel: UVec2, language: Language) {
        let Some(subject) = &self.subject else { return };
        ui.horizontal(|ui| {
            chooser::menu(ui, &subject.program, &mut self.variable, language);
            let back = language.pick("Show the colours again", "恢复显示颜色");
            self.variable.take_if(|_| icon_button(ui, Icon::Close, back).clicked());
        });
        if let Some(picture) = self.picture.answered() {
            return plots::show(ui, picture, self.history.answered(), pixel, language);
        }
        ui.weak(language.pick(
            "See any value as a picture, along this row and over time.",
            "查看任意一个值在整幅画面上、沿这一行以及随时间的变化。",
        ));
        let Some((moment, listing)) = self.listing.answered() else { return };
        if let Some(suggested) =
            listing.focus(moment).and_then(|focus| chooser::suggestions(ui, focus, &listing.functions))
        {
            self.variable = Some(suggested);
        }
    }
}

fn view_switch(ui: &mut Ui, current: &mut View, language: Language) {
    let views = [
        [(View::Lines, language.pick("Lines", "逐行")), (View::Textures, language.pick("Textures", "纹理"))],
        [(View::Variable, language.pick("Variable", "变量")), (View::Hazards, language.pick("Hazards", "隐患"))],
    ];
    Frame::new().fill(Palette::of(ui).raised).corner_radius(RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        ui.spacing_mut().button_padding.x = 2.0;
        for row in views {
            ui.horizontal(|ui| {
                for (view, name) in row {
                    if ui.add_sized([SIDE_WIDTH / 2.0, ROW], Button::selectable(*current == view, name)).clicked() {
                        *current = view;
                    }
                }
            });
        }
    });
}
