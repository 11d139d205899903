//! The row above the panes.

use egui::{Align, Layout, RichText, Ui};

use super::{Against, Mode, Viewport};
use crate::compare::{Comparison, TOLERANCE};
use crate::language::Language;
use crate::scene::{Camera, Scene, View};
use crate::tr;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::Palette;
use crate::ui::widgets::{choice, segmented};

impl Mode {
    pub const ALL: [Self; 3] = [Self::SideBySide, Self::Split, Self::Difference];

    pub fn name(self, language: Language) -> &'static str {
        match self {
            Self::SideBySide => language.pick("Side by side", "并排"),
            Self::Split => language.pick("Split", "分屏"),
            Self::Difference => language.pick("Difference", "差异"),
        }
    }
}

impl Viewport {
    pub fn toolbar(&mut self, ui: &mut Ui, scene: &mut Scene, has_target: bool, language: Language) {
        segmented(ui, &mut self.mode, Mode::ALL.map(|mode| (mode, mode.name(language))));
        if has_target {
            let options = [
                (Against::Target, language.pick("Against the target", "与目标对比")),
                (Against::Reference, language.pick("GPU against CPU", "GPU 与 CPU 对比")),
            ];
            choice(ui, language.pick("What to compare", "对比内容"), &mut self.against, options);
        }
        if scene.camera != Camera::Flat {
            let options = [
                (View::Shaded, language.pick("Shaded", "着色")),
                (View::Wireframe, language.pick("Wireframe", "线框")),
                (View::ShadedWireframe, language.pick("Shaded wireframe", "着色加线框")),
            ];
            choice(ui, language.pick("View", "视图"), &mut scene.view, options);
        }
        if let Some(compared) = self.compared() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| agreement(ui, &compared.comparison, language));
        }
    }
}

fn agreement(ui: &mut Ui, comparison: &Comparison, language: Language) {
    let palette = Palette::of(ui);
    // Rounded down, so that only every pixel makes 100%.
    let percent = (comparison.within_tolerance * 10_000.0).floor() / 100.0;
    let share = tr!(language, "{percent}% within {TOLERANCE}/255", "{percent}% 在 {TOLERANCE}/255 以内");
    let largest = tr!(language, "largest error {}", "最大误差 {}", comparison.max_error);
    let text = if ui.available_width() > 270.0 { format!("{share}  ·  {largest}") } else { share };
    ui.add(egui::Label::new(RichText::new(text).size(12.0).weak()).truncate()).on_hover_text(tr!(
        language,
        "The share of pixels on which the two pictures agree; {largest}/255.",
        "两幅图一致的像素所占的比例；{largest}/255。"
    ));
    let (icon, color) = if percent >= 99.0 { (Icon::Check, palette.good) } else { (Icon::Warning, palette.warning) };
    if ui.available_width() >= Icon::SIZE {
        icon.show(ui, color);
    }
}
