//! The Code, Pixel and WGSL tabs.

use egui::{Align, Layout, Ui};

use super::studio::Studio;
use super::theme::GAP;
use super::widgets::segmented;
use crate::language::Language;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Code,
    Pixel,
    Wgsl,
}

pub fn show(ui: &mut Ui, tab: &mut Tab, studio: &mut Studio, language: Language) {
    let Studio { editor, debugger, .. } = studio;
    ui.horizontal(|ui| {
        let tabs = [
            (Tab::Code, language.pick("Code", "代码")),
            (Tab::Pixel, language.pick("Pixel", "像素")),
            (Tab::Wgsl, "WGSL"),
        ];
        segmented(ui, tab, tabs);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match tab {
            Tab::Code => editor.code_tools(ui, language),
            Tab::Pixel => debugger.tools(ui, language),
            Tab::Wgsl => {}
        });
    });
    ui.add_space(GAP / 4.0);
    match tab {
        Tab::Code => editor.code_tab(ui, language, &debugger.line_values()),
        Tab::Pixel => debugger.tab(ui, language),
        Tab::Wgsl => editor.wgsl_tab(ui, language),
    }
}
