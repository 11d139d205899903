//! What the difference picture's colours mean, and why two correct renderers may differ.

use egui::{Align2, Color32, FontId, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::Against;
use crate::compare::{Comparison, LEGEND, TOLERANCE};
use crate::language::Language;
use crate::tr;
use crate::ui::widgets::caption;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, SMALL};

/// Says whether the worst pixel was asked for.
pub fn show(ui: &mut Ui, comparison: Option<&Comparison>, against: Against, language: Language) -> bool {
    let contents = |ui: &mut Ui| {
        caption(ui, language.pick("Largest error in any channel, in 255ths", "任一通道的最大误差（单位：1/255）"));
        swatches(ui);
        let differs = comparison.is_some_and(|comparison| comparison.max_error > 0);
        let label = language.pick("Inspect the worst pixel", "检查误差最大的像素");
        let inspect = ui.add_enabled(differs, egui::Button::new((Icon::Target.atom(), label))).clicked();
        ui.add_space(GAP / 2.0);
        match against {
            Against::Reference => hardware_notes(ui, language),
            Against::Target => drop(ui.label(language.pick(
                "Both pictures are drawn by the CPU, so whatever is bright here comes from your code.",
                "两幅图都由 CPU 绘制，所以这里的亮处都来自你的代码。",
            ))),
        }
        inspect
    };
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, contents).inner
}

fn swatches(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width().min(420.0), 36.0), Sense::hover());
    let size = vec2(rect.width() / LEGEND.len() as f32, 16.0);
    let mut from = 0;
    for (index, (limit, [r, g, b])) in LEGEND.into_iter().enumerate() {
        let swatch = Rect::from_min_size(rect.min + vec2(size.x * index as f32, 0.0), size - vec2(2.0, 0.0));
        ui.painter().rect(
            swatch,
            3,
            Color32::from_rgb(r, g, b),
            (1.0, Palette::of(ui).hovered),
            egui::StrokeKind::Inside,
        );
        let range = if from == limit { limit.to_string() } else { format!("{from}–{limit}") };
        let below = swatch.center_bottom() + vec2(0.0, 3.0);
        ui.painter().text(below, Align2::CENTER_TOP, range, FontId::proportional(SMALL), Palette::of(ui).text);
        from = limit.saturating_add(1);
    }
}

fn hardware_notes(ui: &mut Ui, language: Language) {
    ui.label(tr!(
        language,
        "Blue, up to {TOLERANCE}, is agreement. A correct GPU may still differ in these ways:",
        "蓝色（不超过 {TOLERANCE}）表示一致。即使 GPU 工作正常，也可能有以下差异："
    ));
    for note in [
        language.pick(
            "A faint haze on textures: GPUs blend texels with weights of about 8 bits.",
            "纹理上淡淡的一层：GPU 混合纹素时，权重只有约 8 位精度。",
        ),
        language.pick(
            "Bright dots along an edge: a last-digit difference puts a pixel on the other side of an if, a step, a triangle or a mip level.",
            "边缘上的亮点：末位数字的差异，会让像素落到 if、step、三角形或 mip 层级的另一侧。",
        ),
        language.pick(
            "Speckled noise: sin, exp and pow are approximate, and frac(sin(x) * 43758.5) magnifies that.",
            "成片的噪点：sin、exp 和 pow 都是近似值，而 frac(sin(x) * 43758.5) 会放大误差。",
        ),
        language.pick(
            "Solid patches: a NaN, such as 0/0, has no agreed colour.",
            "整块的色斑：NaN（例如 0/0）没有公认的颜色。",
        ),
    ] {
        ui.label(RichText::new(note).size(12.0).weak());
    }
}
