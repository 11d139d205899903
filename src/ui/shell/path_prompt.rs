//! A box to type a path into, where the system has no file dialog.

use egui::{Context, Key, TextEdit};

use crate::label;
use crate::ui::ViewContext;
use crate::ui::widgets::theme::GAP;
use crate::ui::widgets::{primary_button, sheet};
use crate::workspace::{DialogAction, FileRef};

#[derive(Default)]
pub struct PathBox {
    typed: Option<String>,
}

impl PathBox {
    pub fn show(&mut self, ctx: &Context, cx: &mut ViewContext) {
        let language = cx.language;
        let Some(prompt) = cx.workspace.path_prompt() else { return self.typed = None };
        let typed = self.typed.get_or_insert_with(|| prompt.suggestion.clone());
        let mut is_cancelled = false;
        let stays_open = sheet(ctx, &prompt.title, 460.0, language, |ui| {
            ui.label(label!(language, window.no_file_dialog));
            let field = ui.add(TextEdit::singleline(typed).desired_width(f32::INFINITY));
            let field = field.accessible_name(label!(language, window.path));
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let file = FileRef::typed(typed);
            let replaces = prompt.existing.as_ref() == Some(&file);
            ui.add_space(GAP);
            ui.horizontal(|ui| {
                let label =
                    if replaces { label!(language, window.replace_that_file) } else { label!(language, window.ok) };
                // A second Enter comes too easily to be taken for consent.
                cx.send_if(primary_button(ui, label).clicked() || (entered && !replaces), DialogAction::Typed(file));
                is_cancelled = ui.button(label!(language, window.cancel)).clicked();
            });
        });
        cx.send_if(is_cancelled || !stays_open, DialogAction::Cancel);
    }
}
