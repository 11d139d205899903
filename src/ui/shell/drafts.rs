//! The list of the student's shaders.

use egui::{Align, Button, Layout, RichText, Ui, vec2};

use crate::ui::ViewContext;
use crate::ui::widgets::quiet_button;
use crate::ui::widgets::theme::{GAP, Palette, ROW};
use crate::workspace::{Action, DraftEntry};
use crate::{label, tr};

pub const WIDTH: f32 = 720.0;

#[derive(Default)]
pub struct DraftList {
    /// The key of the draft whose deletion waits for a second click.
    deleting: Option<String>,
}

impl DraftList {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let drafts = cx.workspace.drafts();
        ui.weak(if drafts.is_empty() {
            label!(cx.language, window.no_drafts)
        } else {
            label!(cx.language, window.drafts_heading)
        });
        ui.add_space(GAP / 2.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        for draft in drafts {
            let row = vec2(ui.available_width(), ROW);
            ui.push_id(draft.key.clone(), |ui| {
                ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| self.row(ui, draft, cx));
            });
        }
    }

    /// Adds its widgets from right to left.
    fn row(&mut self, ui: &mut Ui, DraftEntry { key, route, title, origin }: DraftEntry, cx: &mut ViewContext) {
        let language = cx.language;
        let is_open = cx.workspace.editor.document.key() == key;
        if self.deleting.as_ref() == Some(&key) {
            let keeps = ui.button(label!(language, window.keep_it)).clicked();
            let warning = RichText::new(label!(language, window.delete_for_good)).color(Palette::of(ui).error);
            let deletes = ui.button(warning).clicked();
            cx.send_if(deletes, Action::DeleteDraft(key));
            self.deleting.take_if(|_| keeps || deletes);
        } else {
            let delete = ui.add(quiet_button(RichText::new(label!(language, window.delete)).weak()));
            if delete.accessible_name(tr!(language, window.delete_named, title)).clicked() {
                self.deleting = Some(key);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let button =
                Button::selectable(is_open, title.as_str()).right_text(RichText::new(tail(&origin)).small().weak());
            let button = ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW)));
            cx.send_if(button.accessible_name(format!("{title}, {origin}")).clicked(), Action::Go(route));
        });
    }
}

/// The end of a long path says the most.
fn tail(text: &str) -> String {
    const MOST_LETTERS: usize = 56;
    text.char_indices()
        .nth_back(MOST_LETTERS)
        .map_or_else(|| text.to_owned(), |(start, _)| format!("…{}", &text[start..]))
}
