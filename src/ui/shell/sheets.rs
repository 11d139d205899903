//! Whatever opens over the dimmed window. One that is shown later lies on top.

use egui::Context;

use super::drafts::DraftList;
use super::path_prompt::PathBox;
use super::{animation, closing, contents, drafts, notices, shortcuts};
use crate::label;
use crate::ui::ViewContext;
use crate::ui::widgets::sheet;
use crate::workspace::{Action, Sheet};

#[derive(Default)]
pub struct Sheets {
    drafts: DraftList,
    path: PathBox,
}

impl Sheets {
    pub(in crate::ui) fn show(&mut self, ctx: &Context, cx: &mut ViewContext) {
        let language = cx.language;
        let stays_open = match cx.workspace.sheet {
            None => true,
            Some(Sheet::Contents) => {
                sheet(ctx, label!(language, window.contents), contents::WIDTH, language, |ui| contents::show(ui, cx))
            }
            Some(Sheet::Drafts) => {
                let title = label!(language, window.my_shaders);
                sheet(ctx, title, drafts::WIDTH, language, |ui| self.drafts.show(ui, cx))
            }
            Some(Sheet::Shortcuts) => {
                let title = label!(language, window.keyboard_shortcuts);
                sheet(ctx, title, shortcuts::WIDTH, language, |ui| shortcuts::show(ui, language))
            }
        };
        if !stays_open {
            self.drafts = DraftList::default();
            cx.send(Action::Sheet(None));
        }
        animation::show(ctx, cx);
        self.path.show(ctx, cx);
        closing::show(ctx, cx);
        notices::show(ctx, cx);
    }
}
