//! Sentences about code, in which `backticks` mark the code.

use egui::text::LayoutJob;
use egui::{FontId, TextFormat, Ui};

use super::glossary::Help;
use crate::language::Language;
use crate::ui::widgets::theme::Palette;

pub fn append(job: &mut LayoutJob, ui: &Ui, text: &str, size: f32) {
    let palette = Palette::of(ui);
    let words = TextFormat::simple(FontId::proportional(size), palette.text);
    let code = TextFormat::simple(FontId::monospace(size - 0.5), palette.strong);
    for (piece, format) in text.split('`').zip([words, code].iter().cycle()) {
        job.append(piece, 0.0, format.clone());
    }
}

pub fn sentence(ui: &Ui, text: &str, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    append(&mut job, ui, text, size);
    job
}

pub fn help(ui: &Ui, help: &Help, size: f32, language: Language) -> LayoutJob {
    let mut job = super::highlight(ui, &help.usage, size - 0.5);
    for section in &mut job.sections {
        section.format = TextFormat::simple(section.format.font_id.clone(), section.format.color);
    }
    append(&mut job, ui, "   ", size);
    append(&mut job, ui, help.meaning(language), size);
    job
}
