//! A report's diagnostics, placed in the text as it is now, and the list of them under the code.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Color32, Label, Sense, Sides, TextFormat, Ui, Vec2};

use super::edit::Edit;
use super::prose;
use crate::compiler::{FileId, Location, Report, Severity, Span};
use crate::language::Language;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{self, BODY, GAP, Palette};
use crate::workspace::FileRef;
use crate::{label, tr};

pub struct Problem {
    /// `None` in an included file.
    pub range: Option<Range<usize>>,
    pub color: Color32,
    pub message: String,
    is_error: bool,
    place: String,
    fix: Option<Edit>,
}

pub enum Request {
    GoTo(Range<usize>),
    Replace(String),
}

/// The report may be a few keystrokes behind `text`. Its marks then move with the text, and it offers no fixes.
pub fn problems(ui: &Ui, report: &Report, text: &str, language: Language) -> Vec<Problem> {
    if report.diagnostics.is_empty() {
        return Vec::new();
    }
    let compiled = &*report.sources.get(FileId::MAIN).text;
    let since = Edit::between(compiled, text);
    let palette = Palette::of(ui);
    let problems = report.diagnostics.iter().map(|diagnostic| {
        let Range { start, end } = diagnostic.span.range();
        let range = (diagnostic.span.file == FileId::MAIN).then(|| since.shift(start)..since.shift(end));
        let is_error = diagnostic.severity() == Severity::Error;
        let fix = diagnostic.edit().filter(|(span, _)| span.file == FileId::MAIN && compiled == text);
        Problem {
            fix: fix.map(|(span, text)| Edit::new(span.range(), text)),
            range,
            color: if is_error { palette.error } else { palette.warning },
            message: diagnostic.message(language),
            is_error,
            place: place(report, diagnostic.span, language),
        }
    });
    problems.collect()
}

/// A line, with its file's name unless that is the shader itself.
pub fn place(report: &Report, span: Span, language: Language) -> String {
    let Location { file, line, .. } = report.sources.locate(span);
    if span.file == FileId::MAIN {
        return tr!(language, editor.line, line);
    }
    let file = FileRef::new(&*file);
    let file = file.name();
    tr!(language, editor.file_and_line, file, line)
}

pub fn list(ui: &mut Ui, problems: &[Problem], text: &str, language: Language) -> Option<Request> {
    let mut request = None;
    ui.spacing_mut().interact_size.y = Icon::SIZE + 2.0;
    ui.spacing_mut().item_spacing.y = GAP / 2.0;
    let fixes = || problems.iter().filter_map(|problem| problem.fix.as_ref());
    let count = fixes().count();
    if count > 1 && ui.small_button(tr!(language, editor.fix_all, count)).clicked() {
        request = Some(Request::Replace(fixed(text, fixes().collect())));
    }
    for problem in problems {
        let fix_button = |ui: &mut Ui| {
            let fix = problem.fix.as_ref()?;
            ui.small_button(label!(language, editor.fix)).clicked().then(|| Request::Replace(fixed(text, vec![fix])))
        };
        let (go, fix) = Sides::new().shrink_left().wrap().show(ui, |ui| row(ui, problem), fix_button);
        request = request.or(go).or(fix);
    }
    request
}

fn row(ui: &mut Ui, problem: &Problem) -> Option<Request> {
    let row = ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(Icon::SIZE), Sense::hover());
        if problem.is_error { Icon::Warning } else { Icon::Info }.paint(ui.painter(), rect, problem.color);
        let mut job = LayoutJob::default();
        job.append(&format!("{}  ", problem.place), 0.0, TextFormat::simple(theme::bold(BODY), problem.color));
        prose::append(&mut job, ui, &problem.message, BODY);
        ui.add(Label::new(job).wrap().sense(Sense::click()))
    });
    let range = problem.range.clone()?;
    row.inner.on_hover_cursor(egui::CursorIcon::PointingHand).clicked().then_some(Request::GoTo(range))
}

/// Of fixes that overlap, only the last is made.
fn fixed(text: &str, mut fixes: Vec<&Edit>) -> String {
    fixes.sort_by_key(|fix| (fix.range.start, fix.range.end));
    fixes.dedup();
    let mut text = text.to_owned();
    let mut untouched = text.len();
    for fix in fixes.into_iter().rev() {
        if fix.range.end <= untouched {
            fix.apply(&mut text);
            untouched = fix.range.start;
        }
    }
    text
}
