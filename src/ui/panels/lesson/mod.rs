//! The page of the course that the student is on.

mod exercise;
mod formula;
mod paragraph;
mod plot;
mod prose;
mod quiz;

use std::ops::RangeInclusive;

use egui::{Frame, Margin, Panel, RichText, ScrollArea, Sides, Ui};

use formula::Formulas;
use prose::Prose;
pub use quiz::letter_of;

use crate::course::{Exercise, Step};
use crate::label;
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette};
use crate::ui::widgets::{caption, card, follow_focus, primary_button, segmented};
use crate::workspace::{Action, Activity, Revision, Route};

/// About eighty letters. A longer line is hard to follow back to its start.
const MEASURE: f32 = 600.0;
const MARGIN: Margin = Margin { left: 22, right: 22, top: 18, bottom: 18 };

#[derive(Default)]
pub struct Page {
    /// The lines of code, counted from 1, whose excerpt is under the pointer.
    pub pointed_lines: Option<RangeInclusive<usize>>,
    visit: Option<Revision>,
    formulas: Formulas,
    /// In heights of the panel, downwards.
    to_scroll: Option<f32>,
}

impl Page {
    pub fn scroll(&mut self, ui: &Ui, pages: f32) {
        *self.to_scroll.get_or_insert(0.0) += pages;
        ui.request_repaint();
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let (workspace, language) = (cx.workspace, cx.language);
        let Some(step) = workspace.step() else { return };
        if self.visit != Some(workspace.visit_revision()) {
            *self = Self { visit: Some(workspace.visit_revision()), ..Self::default() };
        }
        let progress = workspace.progress_of(step);
        if let Activity::Exercise(page) = &workspace.activity {
            let frame = Frame::new().inner_margin(Margin { top: 12, bottom: 12, ..MARGIN });
            Panel::bottom("verdict")
                .frame(frame)
                .resizable(false)
                .show(ui, |ui| exercise::footer(ui, page, &progress, cx));
        }

        let scroll = ScrollArea::vertical().id_salt((&step.number, workspace.exercise().is_some())).auto_shrink(false);
        scroll.content_margin(MARGIN).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(MEASURE));
            title(ui, step, cx);
            ui.spacing_mut().item_spacing.y = 1.25 * GAP;
            ui.add_space(GAP / 2.0);
            let mut prose = Prose { cx, formulas: &mut self.formulas, pointed_lines: &mut self.pointed_lines };
            match (&workspace.activity, &step.exercise) {
                (Activity::Exercise(page), Some(task)) => exercise::show(ui, task, page, &progress, &mut prose),
                (Activity::Lesson(page), task) => {
                    prose.text(ui, step.text.get(language));
                    task.iter().for_each(|task| invitation(ui, step, task, progress.passed, prose.cx));
                    quiz::show(ui, &step.quiz, page, &progress, &mut prose);
                    next_step(ui, step, cx);
                }
                _ => {}
            }
            follow_focus(ui);
            if let Some(pages) = self.to_scroll.take() {
                ui.scroll_with_delta(egui::vec2(0.0, -pages * ui.clip_rect().height()));
            }
        });
    }
}

fn title(ui: &mut Ui, step: &Step, cx: &mut ViewContext) {
    let (workspace, language, palette) = (cx.workspace, cx.language, Palette::of(ui));
    let mut lessons = workspace.library.course.lessons.iter();
    let lesson = lessons.find(|lesson| lesson.steps.iter().any(|own| own.number == step.number));
    let lesson = lesson.expect("a step is in one of its course's lessons");
    let above = RichText::new(format!("{}  ·  {}", step.number, lesson.title.get(language))).font(theme::bold(12.0));
    let switch = |ui: &mut Ui| {
        let pages = [
            (Route::Step(step.number.clone()), label!(language, window.lesson)),
            (Route::Exercise(step.number.clone()), label!(language, window.exercise)),
        ];
        if step.exercise.is_some() {
            cx.send_some(segmented(ui, workspace.activity.route(), pages).map(Action::Go));
        }
    };
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(above.color(palette.accent)), switch);
    let title = workspace.exercise().map_or(&step.title, |exercise| &exercise.title).get(language);
    ui.label(RichText::new(title).font(theme::bold(23.0)).color(palette.strong));
}

fn invitation(ui: &mut Ui, step: &Step, exercise: &Exercise, passed: bool, cx: &mut ViewContext) {
    let (language, palette) = (cx.language, Palette::of(ui));
    let (color, heading) = match passed {
        true => (palette.good, label!(language, window.exercise_passed)),
        false => (palette.weak, label!(language, window.exercise)),
    };
    ui.add_space(GAP / 2.0);
    card(ui, color, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        caption(ui, heading);
        ui.label(RichText::new(exercise.title.get(language)).font(theme::bold(15.5)).strong());
        let open = primary_button(ui, label!(language, window.open_the_exercise));
        cx.send_if(open.clicked(), Action::Go(Route::Exercise(step.number.clone())));
    });
}

fn next_step(ui: &mut Ui, step: &Step, cx: &mut ViewContext) {
    if let Some(next) = cx.workspace.library.beyond(&step.number, 1) {
        ui.add_space(GAP);
        let label = format!("{}  {}", next.number, next.title.get(cx.language));
        let button = egui::Button::new((label, Icon::Next.atom())).truncate();
        cx.send_if(ui.add(button).clicked(), Action::TurnPage(1));
    }
}
