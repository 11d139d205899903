//! The list of words that could finish the one being typed.
//!
//! egui's `CompletionPopup` hangs from the whole field, which suits a prompt. Code needs it at the caret.

use std::ops::Range;

use egui::{Button, Id, Key, Modifiers, Popup, Rect, RichText, Ui};
use rustc_hash::FxHashSet;

use super::edit::Edit;
use super::glossary::glossary;
use super::syntax::{CodeStyle, Lexed};
use crate::compiler::lexer::Kind;
use crate::compiler::{WordClass, vocabulary};
use crate::label;
use crate::language::Language;

const MAX_WORDS: usize = 7;

pub struct Completion {
    /// The part of the word that lies before the caret.
    typed: Range<usize>,
    /// At least one.
    words: Vec<String>,
    selected: usize,
}

pub enum Outcome {
    Open,
    Dismissed,
    Accepted(Edit),
}

impl Completion {
    /// `shortest` is how many letters it takes for the list to open.
    pub fn at(lexed: &Lexed, caret: usize, shortest: usize) -> Option<Self> {
        let text = lexed.text();
        let word = lexed.touching(caret, Kind::Word).filter(|word| word.end == caret && word.len() >= shortest)?;
        let typed = &text[word.clone()];
        // A member is offered only what follows a dot elsewhere, and a new name is the student's to choose.
        let is_member = |range: &Range<usize>| text[..range.start].ends_with('.');
        let (_, previous) = lexed.before(word.start).next().unwrap_or((Kind::Stray, ""));
        if vocabulary().get(previous) == Some(&WordClass::Type) && !typed.starts_with('_') {
            return None;
        }

        let begins = |other: &&str| other.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed));
        let words = lexed.lexemes(0..text.len()).iter().filter(|lexeme| lexeme.kind == Kind::Word);
        let others = words.map(|lexeme| &lexeme.range).filter(|&range| begins(&&text[range.clone()]) && *range != word);
        let alike = others.filter(|range| is_member(range) == is_member(&word));
        let used: FxHashSet<&str> = alike.map(|range| &text[range.clone()]).collect();
        // Unity's includes declare hundreds of names that a student never needs, and those have no help.
        let is_common =
            |&(word, class): &(&String, &WordClass)| *class != WordClass::Unity || glossary().contains_key(word);
        let known = vocabulary().iter().filter(is_common).map(|(word, _)| word.as_str()).filter(begins);
        let unused = known.filter(|known| !is_member(&word) && !used.contains(known));

        let mut words: Vec<&str> = used.iter().copied().chain(unused).collect();
        words.sort_by_key(|&word| (word != typed, !word.starts_with(typed), !used.contains(word), word.len(), word));
        let words: Vec<String> = words.into_iter().take(MAX_WORDS).map(str::to_owned).collect();
        words.iter().any(|word| word != typed).then_some(Self { typed: word, words, selected: 0 })
    }

    pub fn typed(&self) -> Range<usize> {
        self.typed.clone()
    }

    pub fn selected(&self) -> &str {
        &self.words[self.selected]
    }

    /// Takes its keys before the field sees them.
    pub fn keys(&mut self, ui: &Ui, text: &str) -> Outcome {
        // Letters that came in this same frame have made the list out of date.
        if ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_)))) {
            return Outcome::Open;
        }
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let len = self.words.len();
        self.selected += usize::from(pressed(Key::ArrowDown)) + len - usize::from(pressed(Key::ArrowUp));
        self.selected %= len;
        // After a word that is already whole, Enter means a new line.
        let is_whole = text.get(self.typed()) == Some(self.selected());
        if pressed(Key::Escape) {
            Outcome::Dismissed
        } else if !is_whole && (pressed(Key::Tab) || pressed(Key::Enter)) {
            Outcome::Accepted(Edit::new(self.typed(), self.selected()))
        } else {
            Outcome::Open
        }
    }

    /// Shows the list under `anchor`, and gives the edit for a word that was clicked.
    pub fn show(&self, ui: &Ui, id: Id, anchor: Rect, language: Language) -> Option<Edit> {
        let style = CodeStyle::of(ui);
        // A popup keeps its size, so each length of list has its own.
        let popup = Popup::new(id.with(self.words.len()), ui.ctx().clone(), anchor, ui.layer_id());
        let shown = popup.accessible_name(label!(language, editor.completions)).show(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().button_padding.y = 1.0;
            ui.spacing_mut().interact_size.y = style.line_height;
            let mut clicked = None;
            for (index, word) in self.words.iter().enumerate() {
                let text = RichText::new(word).monospace().color(style.color(Kind::Word, word));
                let button = Button::selectable(index == self.selected, (text, egui::Atom::grow()));
                let button = button.wrap_mode(egui::TextWrapMode::Extend).min_size(egui::vec2(220.0, 0.0));
                // On the press, because by the release the field has lost the focus and closed the list.
                if ui.add(button).is_pointer_button_down_on() {
                    clicked = Some(Edit::new(self.typed(), word));
                }
            }
            clicked
        });
        shown?.inner
    }
}
