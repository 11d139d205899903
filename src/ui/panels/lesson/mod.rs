//! The page of the course that the student is on.

mod exercise;
mod formula;
mod paragraph;
mod plot;
mod prose;
mod quiz;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{Context, Frame, Margin, Panel, RichText, ScrollArea, Sides, Ui};

use exercise::Attempt;
pub use exercise::lines_to_write;
use formula::Formulas;
use prose::{Figures, Prose};
use quiz::Quiz;

use crate::app::workspace::Workspace;
use crate::course::{Course, Exercise, Lesson, Step};
use crate::language::Language;
use crate::ui::panels::editor::Editor;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette};
use crate::ui::widgets::{caption, card, follow_focus, primary_button, segmented};
use crate::workspace::action::Action;
use crate::workspace::progress::Record;
use crate::workspace::route::Route;

/// About eighty letters. A longer line is hard to follow back to its start.
const MEASURE: f32 = 600.0;
const MARGIN: Margin = Margin { left: 22, right: 22, top: 18, bottom: 18 };

pub struct Page {
    course: Arc<Course>,
    number: String,
    figures: Figures,
    quiz: Quiz,
    /// Present when the page is the step's exercise.
    attempt: Option<Attempt>,
    /// In heights of the panel, downwards.
    to_scroll: Option<f32>,
    /// The lines of code whose excerpt is under the pointer.
    pub pointed_at: Option<RangeInclusive<usize>>,
}

impl Page {
    pub fn new(ctx: &Context, course: &Arc<Course>, step: &Step, is_exercise: bool) -> Self {
        Self {
            course: course.clone(),
            number: step.number.clone(),
            figures: Figures { formulas: Formulas::new(ctx), plots: HashMap::new() },
            quiz: Quiz::default(),
            attempt: is_exercise.then(|| Attempt::new(ctx, course.clone(), step.number.clone())),
            to_scroll: None,
            pointed_at: None,
        }
    }

    pub fn number(&self) -> &str {
        &self.number
    }

    pub fn scroll(&mut self, pages: f32) {
        *self.to_scroll.get_or_insert(0.0) += pages;
    }

    pub fn check(&mut self, editor: &Editor) {
        if let Some(attempt) = &mut self.attempt {
            attempt.check(editor);
        }
    }

    /// Call once a frame, whether the page is shown or not.
    pub fn update(&mut self, ctx: &Context, record: &mut Record, actions: &mut Vec<Action>, language: Language) {
        record.visited = true;
        self.figures.formulas.update(ctx);
        if let Some(attempt) = &mut self.attempt {
            attempt.update(ctx, record, actions, language);
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        record: &mut Record,
        actions: &mut Vec<Action>,
        language: Language,
    ) {
        let mut steps =
            self.course.lessons.iter().flat_map(|lesson| lesson.steps.iter().map(move |step| (lesson, step)));
        let (lesson, step) = steps.find(|(_, step)| step.number == self.number).expect("a page is one of its course's");
        let next = steps.next().map(|(_, next)| next);
        let code = workspace.editor.text();

        if let Some(attempt) = &self.attempt {
            let frame = Frame::new().inner_margin(Margin { top: 12, bottom: 12, ..MARGIN });
            Panel::bottom("verdict")
                .frame(frame)
                .resizable(false)
                .show(ui, |ui| attempt.footer(ui, code, record.passed, actions, language));
        }
        let (program, scene) = (workspace.editor.program(), &workspace.state.scene);
        let mut prose = Prose { language, figures: &mut self.figures, program, scene, code, pointed_at: None, actions };
        let scroll = ScrollArea::vertical().id_salt((&step.number, self.attempt.is_some())).auto_shrink(false);
        scroll.content_margin(MARGIN).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(MEASURE));
            let exercise = step.exercise.as_ref().zip(self.attempt.as_mut());
            title(ui, lesson, step, exercise.as_ref().map(|&(exercise, _)| exercise), prose.actions, language);
            ui.spacing_mut().item_spacing.y = 1.25 * GAP;
            ui.add_space(GAP / 2.0);
            if let Some((exercise, attempt)) = exercise {
                attempt.show(ui, exercise, record, &mut prose);
            } else {
                prose.text(ui, step.text.get(language));
                if let Some(exercise) = &step.exercise {
                    invitation(ui, step, exercise, record.passed, prose.actions, language);
                }
                self.quiz.show(ui, &step.quiz, record, &mut prose);
                if let Some(next) = next {
                    ui.add_space(GAP);
                    let label = format!("{}  {}", next.number, next.title.get(language));
                    let button = egui::Button::new((label, Icon::Next.atom())).truncate();
                    prose.actions.extend(ui.add(button).clicked().then_some(Action::Turn(1)));
                }
            }
            follow_focus(ui);
            if let Some(pages) = self.to_scroll.take() {
                ui.scroll_with_delta(egui::vec2(0.0, -pages * ui.clip_rect().height()));
            }
        });
        self.pointed_at = prose.pointed_at;
    }
}

fn title(
    ui: &mut Ui,
    lesson: &Lesson,
    step: &Step,
    exercise: Option<&Exercise>,
    actions: &mut Vec<Action>,
    language: Language,
) {
    let palette = Palette::of(ui);
    let eyebrow = RichText::new(format!("{}  ·  {}", step.number, lesson.title.get(language))).font(theme::bold(12.0));
    let switch = |ui: &mut Ui| {
        let mut on_exercise = exercise.is_some();
        let options = [(false, language.pick("Lesson", "课文")), (true, language.pick("Exercise", "练习"))];
        if step.exercise.is_some() && segmented(ui, &mut on_exercise, options) && on_exercise != exercise.is_some() {
            let place = if on_exercise { Route::Exercise } else { Route::Step };
            actions.push(Action::Go(place(step.number.clone())));
        }
    };
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(eyebrow.color(palette.accent)), switch);
    let title = exercise.map_or(&step.title, |exercise| &exercise.title).get(language);
    ui.label(RichText::new(title).font(theme::bold(23.0)).color(palette.strong));
}

fn invitation(
    ui: &mut Ui,
    step: &Step,
    exercise: &Exercise,
    passed: bool,
    actions: &mut Vec<Action>,
    language: Language,
) {
    let palette = Palette::of(ui);
    ui.add_space(GAP / 2.0);
    card(ui, if passed { palette.good } else { palette.weak }, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        caption(
            ui,
            if passed {
                language.pick("Exercise · passed", "练习 · 已通过")
            } else {
                language.pick("Exercise", "练习")
            },
        );
        ui.label(RichText::new(exercise.title.get(language)).font(theme::bold(15.5)).strong());
        if primary_button(ui, language.pick("Open the exercise", "开始练习")).clicked() {
            actions.push(Action::Go(Route::Exercise(step.number.clone())));
        }
    });
}
