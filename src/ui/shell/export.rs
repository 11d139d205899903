//! The Export menu.

use egui::Ui;

use crate::label;
use crate::ui::ViewContext;
use crate::workspace::export::{ExportAction, Product};

pub fn menu(ui: &mut Ui, cx: &mut ViewContext) {
    let language = cx.language;
    for (product, label) in [
        (Product::Clipboard, label!(language, window.copy_the_frame)),
        (Product::Frame, label!(language, window.save_the_frame)),
        (Product::BothPanes, label!(language, window.save_both_panes)),
        (Product::Animation, label!(language, window.export_animation_item)),
        (Product::Shader, label!(language, window.save_for_unity)),
    ] {
        if ui.button(label).clicked() {
            cx.send(ExportAction::Begin(product));
            ui.close();
        }
    }
}
