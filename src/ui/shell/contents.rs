//! The table of contents, with the student's progress.

use egui::{Atom, Button, RichText, Ui, Vec2, vec2};

use crate::course::{Lesson, Step};
use crate::language::Language;
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette, ROW};
use crate::workspace::{Action, Route, Standing};
use crate::{label, tr};

pub const WIDTH: f32 = 1080.0;
const NARROWEST_COLUMN: f32 = 320.0;

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let (workspace, language) = (cx.workspace, cx.language);
    let (course, current) = (&workspace.library.course, workspace.activity.step());
    let count = course.steps().count();
    let done = course.steps().filter(|step| workspace.standing(step) == Standing::Done).count();
    ui.weak(tr!(language, window.steps_done, done, count));

    let rows = |lesson: &Lesson| lesson.steps.len() + 2;
    let all_rows: usize = course.lessons.iter().map(rows).sum();
    let columns = ((ui.available_width() / NARROWEST_COLUMN) as usize).clamp(1, course.lessons.len());
    let mut rows_above = 0;
    ui.spacing_mut().item_spacing = vec2(2.5 * GAP, 1.0);
    ui.columns(columns, |cells| {
        for lesson in &course.lessons {
            let ui = &mut cells[(rows_above + rows(lesson) / 2) * columns / all_rows];
            rows_above += rows(lesson);
            ui.add_space(2.0 * GAP);
            let title = format!("{}  {}", lesson.number, lesson.title.get(language));
            ui.add(egui::Label::new(RichText::new(title).font(theme::bold(14.0)).strong()).truncate());
            ui.add_space(GAP / 2.0);
            for step in &lesson.steps {
                if entry(ui, step, workspace.standing(step), current == Some(&step.number), language) {
                    cx.send(Action::Go(Route::Step(step.number.clone())));
                }
            }
        }
    });
}

/// Says whether it was clicked.
fn entry(ui: &mut Ui, step: &Step, standing: Standing, current: bool, language: Language) -> bool {
    let palette = Palette::of(ui);
    let mark = Atom::paint(Vec2::splat(Icon::SIZE), move |ui, args| {
        let (painter, centre) = (ui.painter(), args.rect.center());
        match standing {
            Standing::New => drop(painter.circle_stroke(centre, 6.0, (1.2, palette.weak.gamma_multiply(0.6)))),
            Standing::Begun => Icon::Target.paint(painter, args.rect, palette.accent),
            Standing::Done => {
                painter.circle_filled(centre, 7.0, palette.accent);
                Icon::Check.paint(painter, args.rect.shrink(3.0), palette.on_accent);
            }
        }
    });
    let title = format!("{}  {}", step.number, step.title.get(language));
    let kind = match (step.exercise.is_some(), step.quiz.is_empty()) {
        (true, false) => label!(language, window.has_exercise_and_quiz),
        (true, true) => label!(language, window.has_exercise),
        (false, false) => label!(language, window.has_quiz),
        (false, true) => "",
    };
    let state = match standing {
        Standing::New => label!(language, window.not_begun),
        Standing::Begun => label!(language, window.begun),
        Standing::Done => label!(language, window.done),
    };
    let button = Button::selectable(current, (mark, title.as_str())).right_text(RichText::new(kind).small().weak());
    let response = ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW)));
    if current && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response.accessible_name(format!("{title}, {state}")).clicked()
}
