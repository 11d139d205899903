//! An exercise's task, its hints and solution, and the verdict on an answer.

use egui::{Color32, RichText, Sense, Ui, Vec2};

use super::prose::{Prose, listing};
use crate::course::{Exercise, Failure, Verdict};
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette};
use crate::ui::widgets::{caption, card, primary_button, remark};
use crate::workspace::StepProgress;
use crate::workspace::editor::EditAction;
use crate::workspace::lesson::{ExercisePage, LessonAction, lines_to_write};
use crate::{label, tr};

pub fn show(ui: &mut Ui, exercise: &Exercise, page: &ExercisePage, progress: &StepProgress, prose: &mut Prose) {
    let (language, count) = (prose.cx.language, exercise.hints.len());
    ui.push_id("task", |ui| prose.text(ui, exercise.task.get(language)));
    for (number, hint) in (1..=progress.hints).zip(&exercise.hints) {
        ui.push_id(("hint", number), |ui| {
            card(ui, Palette::of(ui).warning, |ui| {
                ui.spacing_mut().item_spacing.y = GAP / 2.0;
                caption(ui, &tr!(language, window.hint_number, number, count));
                prose.text(ui, hint.get(language));
            });
        });
    }
    let cx = &mut *prose.cx;
    if page.shows_solution {
        caption(ui, label!(language, window.solution_heading));
        listing(ui, &solution_lines(exercise));
        if ui.button(label!(language, window.put_in_editor)).clicked() {
            cx.send(EditAction::Replace(exercise.solution.text.to_string()));
        }
    }
    let help = ui.horizontal_wrapped(|ui| {
        let label = match progress.hints {
            0 => label!(language, window.give_me_a_hint),
            _ => label!(language, window.another_hint),
        };
        let hint = progress.hints < count && ui.button(label).clicked();
        let solution = !page.shows_solution && ui.button(label!(language, window.show_the_solution)).clicked();
        cx.send_if(hint, LessonAction::Hint);
        cx.send_if(solution, LessonAction::ShowSolution);
        hint || solution
    });
    if help.inner {
        // What was asked for takes the place of these buttons.
        help.response.scroll_to_me(Some(egui::Align::Min));
    }
}

/// The verdict and the button that asks for one, which stay in view however long the task is.
pub fn footer(ui: &mut Ui, page: &ExercisePage, progress: &StepProgress, cx: &mut ViewContext) {
    let (verdict, language, palette) = (cx.workspace.verdict(), cx.language, Palette::of(ui));
    if let Some(verdict) = verdict {
        let (icon, color, title) = match verdict {
            Verdict::Passed => (Icon::Check, palette.good, label!(language, window.passed)),
            Verdict::Differs(_) => (Icon::Warning, palette.warning, label!(language, window.not_yet)),
            _ => (Icon::Warning, palette.error, label!(language, window.does_not_run_yet)),
        };
        card(ui, color, |ui| {
            remark(ui, icon, color, theme::strong(title).color(color));
            match verdict {
                Verdict::Differs(failure) => explain(ui, failure, cx),
                _ => drop(ui.label(verdict.message(language))),
            }
        });
    }
    ui.horizontal_wrapped(|ui| {
        cx.send_if(primary_button(ui, label!(language, window.check_my_answer)).clicked(), LessonAction::Check);
        if cx.workspace.is_grading() {
            ui.spinner();
        } else if page.was_checked() && verdict.is_none() {
            ui.weak(label!(language, window.changed_since_check));
        } else if progress.passed && verdict.is_none() {
            Icon::Check.show(ui, palette.good);
            ui.weak(label!(language, window.passed_before));
        }
    });
}

fn explain(ui: &mut Ui, failure: &Failure, cx: &mut ViewContext) {
    let language = cx.language;
    if let Some(diagnosis) = &failure.diagnosis {
        ui.label(RichText::new(diagnosis.message(language)).strong());
    }
    ui.label(failure.message(language));
    ui.horizontal_wrapped(|ui| {
        for (label, [r, g, b, _]) in
            [(label!(language, window.yours), failure.actual), (label!(language, window.target), failure.expected)]
        {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
            ui.painter().rect(
                swatch,
                3,
                Color32::from_rgb(r, g, b),
                (1.0, Palette::of(ui).weak),
                egui::StrokeKind::Inside,
            );
            ui.label(label).on_hover_text(format!("{r}, {g}, {b}"));
        }
        if ui.button((Icon::Target.atom(), label!(language, window.inspect_the_worst_pixel))).clicked() {
            cx.send(LessonAction::InspectFailure);
        }
    });
}

/// The lines that the student has to write, without their common indent.
fn solution_lines(exercise: &Exercise) -> String {
    let lines: Vec<_> = exercise.solution.text.lines().collect();
    let lines = &lines[lines_to_write(exercise)];
    let written = lines.iter().filter(|line| !line.trim().is_empty());
    let indent = written.map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or_default();
    lines.iter().map(|line| line.get(indent..).unwrap_or_default()).collect::<Vec<_>>().join("\n")
}
