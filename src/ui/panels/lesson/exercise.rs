//! An exercise's task, its hints and solution, and the verdict on an answer.

use std::ops::Range;
use std::sync::Arc;

use egui::{Color32, Context, RichText, Sense, Ui, Vec2};

use super::prose::{Prose, listing};
use crate::app::job::Job;
use crate::compiler::{Report, Source};
use crate::course::{Course, Exercise, Failure, Verdict};
use crate::language::Language;
use crate::tr;
use crate::ui::panels::editor::{Editor, SharedIncludes};
use crate::ui::shell::notices;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, GAP, Palette};
use crate::ui::widgets::{caption, card, primary_button, remark};
use crate::workspace::action::Action;
use crate::workspace::progress::Record;

pub struct Attempt {
    grading: Job<(Source, SharedIncludes), Result<Verdict, Report>>,
    /// With the text that it was passed on.
    verdict: Option<(Arc<str>, Verdict)>,
    shows_solution: bool,
}

impl Attempt {
    /// `step` is the number of a step that has an exercise.
    pub fn new(ctx: &Context, course: Arc<Course>, step: String) -> Self {
        let grading = Job::new(ctx, "grading", move |(answer, includes): &(Source, SharedIncludes), _| {
            let exercise = course.find(&step).and_then(|step| step.exercise.as_ref());
            exercise.expect("the step has an exercise").grade(answer, &**includes)
        });
        Self { grading, verdict: None, shows_solution: false }
    }

    pub fn check(&mut self, editor: &Editor) {
        self.grading.start((editor.source(), editor.includes()));
    }

    /// Takes in a verdict. A failure takes the panes to the frame that failed.
    pub fn update(&mut self, ctx: &Context, record: &mut Record, actions: &mut Vec<Action>, language: Language) {
        let Some(answer) = self.grading.poll() else { return };
        let Some(verdict) = notices::unless_failed(ctx, answer.output, language) else { return };
        record.passed |= matches!(verdict, Verdict::Passed);
        if let Verdict::Differs(failure) = &verdict {
            actions.push(Action::Revisit { scene: Box::new(failure.scene.clone()), inspect: false });
        }
        self.verdict = Some((answer.request.0.text, verdict));
    }

    pub fn show(&mut self, ui: &mut Ui, exercise: &Exercise, record: &mut Record, prose: &mut Prose) {
        let language = prose.language;
        ui.push_id("task", |ui| prose.text(ui, exercise.task.get(language)));
        for (index, hint) in exercise.hints.iter().take(record.hints).enumerate() {
            ui.push_id(("hint", index), |ui| {
                card(ui, Palette::of(ui).warning, |ui| {
                    ui.spacing_mut().item_spacing.y = GAP / 2.0;
                    caption(ui, &tr!(language, "Hint {} of {}", "提示 {}，共 {} 条", index + 1, exercise.hints.len()));
                    prose.text(ui, hint.get(language));
                });
            });
        }
        if self.shows_solution {
            caption(
                ui,
                language.pick("The solution, where it differs from the starter", "参考答案（与初始代码不同的部分）"),
            );
            listing(ui, &solution_lines(exercise));
            if ui.button(language.pick("Put it in the editor", "放入编辑器")).clicked() {
                prose.actions.push(Action::Write(exercise.solution.text.clone()));
            }
        }
        let help = ui.horizontal_wrapped(|ui| {
            let label = if record.hints == 0 {
                language.pick("Give me a hint", "给我一条提示")
            } else {
                language.pick("Another hint", "再给一条提示")
            };
            let hinted = record.hints < exercise.hints.len() && ui.button(label).clicked();
            let solved =
                !self.shows_solution && ui.button(language.pick("Show the solution", "显示参考答案")).clicked();
            record.hints += usize::from(hinted);
            self.shows_solution |= solved;
            hinted || solved
        });
        if help.inner {
            // What was asked for takes the place of these buttons.
            help.response.scroll_to_me(Some(egui::Align::Min));
        }
    }

    /// The verdict and the button that asks for one, which stay in view however long the task is.
    pub fn footer(&self, ui: &mut Ui, code: &str, passed: bool, actions: &mut Vec<Action>, language: Language) {
        let palette = Palette::of(ui);
        if let Some((text, verdict)) = &self.verdict {
            let (icon, color, title) = match verdict {
                Verdict::Passed => (Icon::Check, palette.good, language.pick("Passed", "通过")),
                Verdict::Broken(_) | Verdict::OverBudget => {
                    (Icon::Warning, palette.error, language.pick("It does not run yet", "还不能运行"))
                }
                Verdict::Differs(_) => (Icon::Warning, palette.warning, language.pick("Not yet", "还差一点")),
            };
            card(ui, color, |ui| {
                remark(ui, icon, color, theme::strong(title).color(color));
                match verdict {
                    Verdict::Differs(failure) => explain(ui, failure, actions, language),
                    _ => drop(ui.label(verdict.message(language))),
                }
                if **text != *code {
                    ui.weak(language.pick("The code has changed since.", "此后代码已有改动。"));
                }
            });
        }
        ui.horizontal(|ui| {
            if primary_button(ui, language.pick("Check my answer", "检查我的答案")).clicked() {
                actions.push(Action::Check);
            }
            if self.grading.is_busy() {
                ui.spinner();
            } else if passed && self.verdict.is_none() {
                Icon::Check.show(ui, palette.good);
                ui.weak(language.pick("You have passed this one.", "你已通过这道练习。"));
            }
        });
    }
}

fn explain(ui: &mut Ui, failure: &Failure, actions: &mut Vec<Action>, language: Language) {
    if let Some(slip) = &failure.slip {
        ui.label(RichText::new(slip.message(language)).strong());
    }
    ui.label(failure.message(language));
    ui.horizontal_wrapped(|ui| {
        for (label, [r, g, b, _]) in
            [(language.pick("Yours", "你的"), failure.actual), (language.pick("Target", "目标"), failure.expected)]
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
        if ui.button((Icon::Target.atom(), language.pick("Inspect the worst pixel", "检查误差最大的像素"))).clicked()
        {
            actions.push(Action::Revisit { scene: Box::new(failure.scene.clone()), inspect: true });
        }
    });
}

/// The solution's lines from the first code that the starter lacks to the last, counted from 0.
pub fn lines_to_write(exercise: &Exercise) -> Range<usize> {
    let given: Vec<_> = exercise.starter.text.lines().collect();
    let lines: Vec<_> = exercise.solution.text.lines().collect();
    let is_code = |line: &str| !line.is_empty() && !line.starts_with("//") && !line.starts_with("Shader");
    let is_new = |line: &&str| is_code(line.trim()) && !given.contains(line);
    lines.iter().position(is_new).unwrap_or(0)..lines.iter().rposition(is_new).map_or(lines.len(), |last| last + 1)
}

/// Without their common indent.
fn solution_lines(exercise: &Exercise) -> String {
    let lines: Vec<_> = exercise.solution.text.lines().collect();
    let lines = &lines[lines_to_write(exercise)];
    let written = lines.iter().filter(|line| !line.trim().is_empty());
    let indent = written.map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or_default();
    lines.iter().map(|line| line.get(indent..).unwrap_or_default()).collect::<Vec<_>>().join("\n")
}
