//! What the pointer does over code: it asks about words and mistakes, and drags numbers.

use std::ops::Range;

use egui::{CursorIcon, Pos2, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo};

use super::glossary::help_on_word;
use super::number::Number;
use super::page::{Marks, Page};
use super::prose;
use crate::compiler::lexer::Kind;
use crate::label;
use crate::language::Language;
use crate::ui::widgets::theme::BODY;

/// How far the pointer moves to change a number's last digit by one.
const POINTS_A_STEP: f32 = 5.0;

/// Where the pointer is over the field, unless it is selecting there.
fn resting_pointer(ui: &Ui, field: &Response) -> Option<Pos2> {
    ui.pointer_hover_pos().filter(|_| field.contains_pointer() && !field.is_pointer_button_down_on())
}

pub fn explain(ui: &Ui, field: &Response, page: &Page, marks: &Marks, language: Language) {
    let Some(pointer) = resting_pointer(ui, field) else { return };
    let problem = marks.problems.iter().find_map(|problem| {
        let rect = page.problem_rect(problem).filter(|rect| rect.contains(pointer))?;
        Some((rect, prose::sentence(ui, &problem.message, BODY)))
    });
    let word = || {
        let word = page.lexed.touching(page.place_at(pointer), Kind::Word)?;
        let help = help_on_word(page.lexed, word.start)?;
        Some((page.rect(word), prose::help(ui, help, BODY, language)))
    };
    if let Some((rect, text)) = problem.or_else(word) {
        ui.interact(rect, field.id.with("explanation"), Sense::hover()).on_hover_text(text);
    }
}

/// Lies over the number that is under the pointer.
#[derive(Default)]
pub struct NumberHandle {
    /// The number as the button went down, with its place and its text.
    grabbed: Option<(Number, Rect, String)>,
}

pub enum Gesture {
    /// The handle hides the field, so it has to place the caret as the field would have.
    Click(Range<usize>),
    /// The whole text, with the number changed.
    Drag(String),
}

impl NumberHandle {
    pub fn show(&mut self, ui: &Ui, field: &Response, page: &Page, language: Language) -> Option<Gesture> {
        let (number, rect, text) = self.grabbed.take().or_else(|| {
            let pointer = resting_pointer(ui, field)?;
            let number = Number::at(page.lexed, page.place_at(pointer))?;
            let rect = page.rect(number.range.clone());
            rect.contains(pointer).then(|| (number, rect, page.lexed.text().to_owned()))
        })?;
        let name = label!(language, editor.drag_to_change_number);
        let handle = ui.interact(rect, field.id.with("number"), Sense::CLICK | Sense::DRAG);
        let handle = handle.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal).on_hover_text(name);
        handle.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
        ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, Stroke::new(1.0, page.style.number));

        let gesture = if let Some(moved) = handle.total_drag_delta() {
            let mut dragged = text.clone();
            number.moved((moved.x / POINTS_A_STEP) as i64).apply(&mut dragged);
            Some(Gesture::Drag(dragged))
        } else {
            let place = handle.interact_pointer_pos().filter(|_| handle.clicked()).map(|at| page.place_at(at));
            let whole = page.lexed.touching(place.unwrap_or(0), Kind::Number).filter(|_| handle.double_clicked());
            place.map(|place| Gesture::Click(whole.unwrap_or(place..place)))
        };
        self.grabbed = handle.is_pointer_button_down_on().then_some((number, rect, text));
        gesture
    }
}
