//! The Code, Pixel and WGSL tabs.

use std::ops::RangeInclusive;

use egui::{Align, Layout, Ui};

use super::debugger::{self, PixelTab};
use super::editor::{self, CodeTab, WgslTab};
use crate::label;
use crate::ui::ViewContext;
use crate::ui::widgets::segmented;
use crate::ui::widgets::theme::GAP;
use crate::workspace::{Action, Tab};

#[derive(Default)]
pub struct Tools {
    code: CodeTab,
    pixel: PixelTab,
    wgsl: WgslTab,
}

impl Tools {
    /// `lit` are the lines of code, counted from 1, that the lesson's text is pointing at.
    pub fn show(&mut self, ui: &mut Ui, lit: Option<RangeInclusive<usize>>, cx: &mut ViewContext) {
        let (tab, language) = (cx.workspace.tab, cx.language);
        ui.horizontal(|ui| {
            let tabs = [
                (Tab::Code, label!(language, window.code)),
                (Tab::Pixel, label!(language, window.pixel)),
                (Tab::Wgsl, "WGSL"),
            ];
            cx.send_some(segmented(ui, tab, tabs).map(Action::Tab));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match tab {
                Tab::Code => editor::toolbar(ui, cx),
                Tab::Pixel => debugger::toolbar(ui, cx),
                Tab::Wgsl => {}
            });
        });
        ui.add_space(GAP / 4.0);
        match tab {
            Tab::Code => self.code.show(ui, lit, cx),
            Tab::Pixel => self.pixel.show(ui, cx),
            Tab::Wgsl => self.wgsl.show(ui, cx),
        }
    }
}
