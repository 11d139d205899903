//! What the difference picture's colours mean, and why two correct renderers may differ.

use egui::{Align2, Color32, FontId, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use crate::compare::{Comparison, LEGEND, TOLERANCE};
use crate::language::Language;
use crate::ui::widgets::caption;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, SMALL};
use crate::workspace::viewport::Against;
use crate::{label, tr};

/// Says whether the worst pixel was asked for.
pub fn show(ui: &mut Ui, comparison: Option<&Comparison>, against: Against, language: Language) -> bool {
    let contents = |ui: &mut Ui| {
        caption(ui, label!(language, window.legend_heading));
        swatches(ui);
        let differs = comparison.is_some_and(|comparison| comparison.max_error > 0);
        let label = label!(language, window.inspect_the_worst_pixel);
        let inspect = ui.add_enabled(differs, egui::Button::new((Icon::Target.atom(), label))).clicked();
        ui.add_space(GAP / 2.0);
        match against {
            Against::Reference => hardware_notes(ui, language),
            Against::Target => drop(ui.label(label!(language, window.legend_against_target))),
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
    let tolerance = TOLERANCE;
    ui.label(tr!(language, window.legend_against_reference, tolerance));
    for note in [
        label!(language, window.differs_by_filtering),
        label!(language, window.differs_at_edges),
        label!(language, window.differs_by_approximation),
        label!(language, window.differs_by_nan),
    ] {
        ui.label(RichText::new(note).size(12.0).weak());
    }
}
