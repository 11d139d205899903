//! The text field: egui's `TextEdit`, with code's keys before it and code's pointer tools over it.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::text_selection::text_cursor_state::byte_index_from_char_index;
use egui::{
    Event, EventFilter, Frame, Id, Key, Modifiers, Rect, Response, ScrollArea, TextBuffer, TextEdit, Ui, UiBuilder,
    vec2,
};

use super::completion::{Completion, Outcome};
use super::edit::Edit;
use super::glossary::{Help, glossary, help_on_call, help_on_word};
use super::layout::Layout;
use super::number::Number;
use super::page::{Marks, Page};
use super::pointer::{self, Gesture, NumberHandle};
use super::syntax::CodeStyle;
use super::typing::{Indenting, LineCommand};
use crate::label;
use crate::language::Language;
use crate::ui::widgets::theme::GAP;

const LETTERS_TO_COMPLETE: usize = 2;

pub struct Field {
    id: Id,
    layout: Layout,
    /// The width of the longest line.
    width: f32,
    /// The height of the view, which shrinks when problems are listed under it.
    height: f32,
    /// A selection to make when the field is next shown.
    selection: Option<Range<usize>>,
    top_line: Option<usize>,
    completion: Option<Completion>,
    number_handle: NumberHandle,
}

impl Field {
    pub fn new(key: &str) -> Self {
        let id = Id::unique(("code", key));
        Self {
            id,
            layout: Layout::default(),
            width: 0.0,
            height: 0.0,
            selection: None,
            top_line: None,
            completion: None,
            number_handle: NumberHandle::default(),
        }
    }

    pub fn has_focus(&self, ui: &Ui) -> bool {
        ui.memory(|memory| memory.has_focus(self.id))
    }

    /// Selects, and takes the keyboard.
    pub fn go_to(&mut self, ui: &Ui, range: Range<usize>) {
        self.select(range);
        ui.memory_mut(|memory| memory.request_focus(self.id));
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.selection = Some(range);
        self.completion = None;
    }

    /// For a change that did not come from the keyboard, such as an undo. Puts the caret after a change within a line,
    /// or at the start of a longer one.
    pub fn follow_change(&mut self, old: &str, new: &str) {
        let edit = Edit::between(old, new);
        let caret = if edit.insert.contains('\n') { edit.range.start } else { edit.inserted().end };
        self.select(caret..caret);
    }

    /// Scrolls a line, counted from 1, to near the top.
    pub fn reveal(&mut self, line: usize) {
        self.top_line = Some(line.saturating_sub(1));
    }

    /// Fills the `ui`. `marks` are asked for once the text has taken this frame's keys.
    /// Gives help on whatever is at the caret.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        text: &mut String,
        marks: impl FnOnce(&Ui, &str) -> Marks,
        language: Language,
    ) -> Option<&'static Help> {
        let style = CodeStyle::of(ui);
        if self.has_focus(ui) {
            self.keys(ui, text);
        }
        let whole = ui.available_rect_before_wrap();
        let gutter_width = style.gutter_width(ui, self.layout.lexed(text).line_count());
        let (gutter, rest) = whole.split_left_right_at_x(whole.left() + gutter_width);
        let gutter_ui = ui.new_child(UiBuilder::new().max_rect(gutter));

        let mut scroll = ScrollArea::both().id_salt(self.id).auto_shrink(false).animated(false);
        if let Some(line) = self.top_line.take() {
            scroll = scroll.scroll_offset(vec2(0.0, line.saturating_sub(1) as f32 * style.line_height));
        }
        let contents = |ui: &mut Ui, viewport: Rect| {
            let line_at = |y: f32| (y / style.line_height) as usize;
            let in_view = line_at(viewport.top() - GAP)..line_at(viewport.bottom() + GAP) + 1;
            // Keys in the frame that asked for the selection may have moved the text under it.
            let selected = self.selection.take().filter(|range| text.get(range.clone()).is_some());
            selected.iter().for_each(|range| self.set_selection(ui, text, range));
            let output = self.text_edit(ui, text, viewport, &style, &in_view);
            let field = output.response.response.accessible_name(label!(language, editor.shader_code));
            let caret = output.cursor_range.map(|range| byte_at(text, range.primary));

            let (lexed, marks) = (self.layout.lexed(text), marks(ui, text));
            let page =
                Page { lexed: &lexed, galley: &output.galley, origin: output.galley_pos, style: &style, in_view };
            page.paint_marks(ui, &marks);
            page.paint_gutter(&gutter_ui, &marks, caret);
            let has_shrunk = viewport.height() < std::mem::replace(&mut self.height, viewport.height()) - 1.0;
            let kept_in_view = caret.filter(|_| has_shrunk).map(|caret| caret..caret);
            if let Some(range) = selected.filter(|_| !field.changed()).or(kept_in_view) {
                ui.scroll_to_rect(page.rect(range).expand(style.line_height), None);
            }
            pointer::explain(ui, &field, &page, &marks, language);
            match self.number_handle.show(ui, &field, &page, language) {
                Some(Gesture::Click(range)) => self.go_to(ui, range),
                Some(Gesture::Drag(dragged)) => *text = dragged,
                None => {}
            }
            let help = self.complete(ui, &field, &page, text, caret, language);
            help.or_else(|| help_on_word(&lexed, caret?)).or_else(|| help_on_call(&lexed, caret?))
        };
        ui.scope_builder(UiBuilder::new().max_rect(rest), |ui| scroll.show_viewport(ui, contents).inner).inner
    }

    fn text_edit(
        &mut self,
        ui: &mut Ui,
        text: &mut String,
        viewport: Rect,
        style: &CodeStyle,
        in_view: &Range<usize>,
    ) -> egui::text_edit::TextEditOutput {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| self.layout.galley(ui, text.as_str(), style, in_view);
        let escape = self.completion.is_some();
        let output = TextEdit::multiline(&mut Indenting(text))
            .id(self.id)
            .font(style.font.clone())
            .event_filter(EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape })
            .frame(Frame::new().inner_margin(egui::Margin::symmetric(2, 4)))
            .cursor_at_end(false)
            .min_size(viewport.size().max(vec2(self.width + 4.0 * GAP, 0.0)))
            .layouter(&mut layouter)
            .show(ui);
        if std::mem::replace(&mut self.width, output.galley.size().x) != self.width {
            ui.request_repaint();
        }
        output
    }

    fn set_selection(&self, ui: &Ui, text: &str, range: &Range<usize>) {
        let [start, end] = [range.start, range.end].map(|place| CCursor::end_of_str(&text[..place]));
        let mut state = TextEditState::load(ui.ctx(), self.id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
        state.store(ui.ctx(), self.id);
    }

    /// Leaves the caret after the new text.
    fn apply(&mut self, edit: &Edit, text: &mut String) {
        edit.apply(text);
        self.select(edit.inserted().end..edit.inserted().end);
    }

    fn keys(&mut self, ui: &Ui, text: &mut String) {
        let cursor = TextEditState::load(ui.ctx(), self.id).and_then(|state| state.cursor.char_range());
        let [start, end] = cursor.unwrap_or_default().sorted_cursors().map(|cursor| byte_at(text, cursor));
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));

        let nudge =
            i64::from(pressed(Modifiers::ALT, Key::ArrowUp)) - i64::from(pressed(Modifiers::ALT, Key::ArrowDown));
        let command = if pressed(Modifiers::COMMAND, Key::Slash) {
            Some(LineCommand::ToggleComment)
        } else if pressed(Modifiers::SHIFT, Key::Tab) {
            Some(LineCommand::Outdent)
        } else {
            (start < end && pressed(Modifiers::NONE, Key::Tab)).then_some(LineCommand::Indent)
        };
        if let Some(command) = command {
            let edit = command.edit(text, start..end);
            self.apply(&edit, text);
            if start < end {
                self.select(edit.inserted());
            }
        } else if let Some(number) = Number::at(&self.layout.lexed(text), end).filter(|_| nudge != 0) {
            self.apply(&number.moved(nudge), text);
        } else if pressed(Modifiers::CTRL, Key::Space) {
            self.completion = Completion::at(&self.layout.lexed(text), end, 1);
        } else {
            match self.completion.as_mut().map(|completion| completion.keys(ui, text)) {
                Some(Outcome::Accepted(edit)) => self.apply(&edit, text),
                Some(Outcome::Dismissed) => self.completion = None,
                Some(Outcome::Open) | None => {}
            }
        }
    }

    /// Opens, shows and closes the list of completions. Gives help on the selected one.
    fn complete(
        &mut self,
        ui: &Ui,
        field: &Response,
        page: &Page,
        text: &mut String,
        caret: Option<usize>,
        language: Language,
    ) -> Option<&'static Help> {
        let typed = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Text(_))));
        if field.changed() && (typed || self.completion.is_some()) {
            self.completion = caret.and_then(|caret| Completion::at(page.lexed, caret, LETTERS_TO_COMPLETE));
        }
        self.completion.take_if(|completion| caret != Some(completion.typed().end));
        let completion = self.completion.as_ref()?;
        let help = glossary().get(completion.selected());
        if let Some(edit) = completion.show(ui, self.id, page.rect(completion.typed()), language) {
            edit.apply(text);
            self.go_to(ui, edit.inserted().end..edit.inserted().end);
        }
        help
    }
}

pub fn byte_at(text: &str, cursor: CCursor) -> usize {
    byte_index_from_char_index(text, cursor.index).0
}
