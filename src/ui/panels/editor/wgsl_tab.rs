//! The WGSL tab: the program as the GPU is given it.

use egui::{Frame, Label, RichText, ScrollArea, Sides, Ui};

use super::syntax::{CodeStyle, Lexed};
use crate::compiler::WordClass;
use crate::label;
use crate::ui::ViewContext;
use crate::ui::widgets::quiet_button;
use crate::ui::widgets::theme::{Palette, RADIUS};
use crate::workspace::editor::EditAction;

#[derive(Default)]
pub struct WgslTab {
    wgsl: Lexed,
}

impl WgslTab {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let (editor, language) = (&cx.workspace.editor, cx.language);
        if editor.compilation.program().is_none() {
            ui.weak(label!(language, editor.no_wgsl_yet));
            return;
        }
        let wgsl = editor.wgsl.clone().unwrap_or_default();
        if self.wgsl.text() != &*wgsl {
            self.wgsl = Lexed::new(wgsl);
        }
        let about = label!(language, editor.about_wgsl);
        let (_, copy) = Sides::new().shrink_left().show(
            ui,
            |ui| ui.add(Label::new(RichText::new(about).small().weak()).truncate()),
            |ui| ui.add(quiet_button(label!(language, editor.copy))),
        );
        cx.send_if(copy.clicked(), EditAction::CopyWgsl);

        let style = CodeStyle { classify, ..CodeStyle::of(ui) };
        Frame::new().fill(Palette::of(ui).well).corner_radius(RADIUS).inner_margin(8).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let scroll = ScrollArea::both().id_salt("wgsl").auto_shrink(false);
            scroll.show_rows(ui, style.line_height, self.wgsl.line_count(), |ui, lines| {
                for line in lines {
                    ui.add(Label::new(self.wgsl.job(self.wgsl.line(line), &style)).extend().selectable(true));
                }
            });
        });
    }
}

fn classify(word: &str) -> Option<WordClass> {
    const KEYWORDS: &str = "break case const continue continuing default discard else false fn if let loop return \
                            struct switch true var";
    const TYPES: &str = "array bool f32 i32 sampler texture_2d u32 vec2 vec3 vec4";
    let is_among = |words: &str| words.split(' ').any(|known| known == word);
    is_among(KEYWORDS).then_some(WordClass::Keyword).or(is_among(TYPES).then_some(WordClass::Type))
}
