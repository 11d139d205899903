//! The Hazards view: each line that makes a NaN or an infinity, with its remedy.

use egui::{Label, RichText, ScrollArea, Sides, Ui};
use glam::UVec2;

use crate::compiler::Report;
use crate::cpu::HazardKind;
use crate::language::Language;
use crate::ui::panels::editor::place;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{Palette, strong};
use crate::ui::widgets::{card, remark};
use crate::workspace::debugger::{HazardSite, Hazards};
use crate::{label, tr};

/// Gives the pixel that the student asked to trace.
pub fn show(ui: &mut Ui, hazards: &Hazards, report: &Report, language: Language) -> Option<UVec2> {
    let palette = Palette::of(ui);
    let about = label!(language, debugger.about_hazards);
    let mut asked = None;
    ScrollArea::vertical().id_salt("hazards").auto_shrink(false).show(ui, |ui| {
        if hazards.sites.is_empty() {
            let news = label!(language, debugger.no_hazards);
            remark(ui, Icon::Check, palette.good, news);
        }
        for &HazardSite { span, kind, first, pixels } in &hazards.sites {
            card(ui, palette.error, |ui| {
                let title = format!(
                    "{} · {} · {}",
                    place(report, span, language),
                    kind.name(language),
                    count(pixels, language)
                );
                let (_, trace) = Sides::new().shrink_left().truncate().show(
                    ui,
                    |ui| ui.label(strong(title)),
                    |ui| ui.button(label!(language, debugger.trace_it)),
                );
                ui.add(Label::new(RichText::new(report.sources.text(span)).monospace()).truncate());
                ui.label(remedy(kind, language));
                asked = asked.or(trace.clicked().then_some(first));
            });
        }
        ui.label(RichText::new(about).small().weak());
    });
    asked
}

pub fn count(pixels: usize, language: Language) -> String {
    match pixels {
        1 => tr!(language, debugger.one_pixel),
        _ => tr!(language, debugger.pixels, pixels),
    }
}

fn remedy(kind: HazardKind, language: Language) -> &'static str {
    match kind {
        HazardKind::ZeroOverZero | HazardKind::DivisionByZero => label!(language, debugger.remedy_division),
        HazardKind::NormalizeZero => label!(language, debugger.remedy_normalize),
        HazardKind::RootOfNegative | HazardKind::PowerOfNegative => {
            label!(language, debugger.remedy_negative)
        }
        HazardKind::Logarithm => label!(language, debugger.remedy_logarithm),
        HazardKind::Angle => label!(language, debugger.remedy_angle),
        HazardKind::Overflow => label!(language, debugger.remedy_overflow),
    }
}
