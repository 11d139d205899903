//! The Code, Pixel and WGSL tabs.

use egui::{Align, Layout, Ui};

use crate::app::workspace::Workspace;
use crate::language::Language;
use crate::ui::widgets::segmented;
use crate::ui::widgets::theme::GAP;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Code,
    Pixel,
    Wgsl,
}

pub fn show(ui: &mut Ui, tab: &mut Tab, workspace: &mut Workspace, language: Language) {
    let Workspace { editor, debugger, .. } = workspace;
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
