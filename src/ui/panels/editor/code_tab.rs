//! The Code tab: its tools, the code, the problems in it and a line of help.

use std::ops::RangeInclusive;

use egui::{Frame, Key, KeyboardShortcut, Label, Margin, Modifiers, Panel, RichText, ScrollArea, Ui, UiBuilder};

use super::field::Field;
use super::page::Marks;
use super::problems::{self, Request, problems};
use super::prose;
use crate::compiler::Report;
use crate::course::Block;
use crate::label;
use crate::language::Language;
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, RADIUS, SMALL};
use crate::ui::widgets::{card, icon_button, remark};
use crate::workspace::editor::{Document, EditAction, Home};
use crate::workspace::lesson::lines_to_write;
use crate::workspace::{Revision, Workspace};

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: [KeyboardShortcut; 2] =
    [KeyboardShortcut::new(COMMAND_SHIFT, Key::Z), KeyboardShortcut::new(Modifiers::COMMAND, Key::Y)];

/// The keys, and what they do.
pub fn shortcuts(language: Language) -> Vec<(String, &'static str)> {
    let (command, alt) = if cfg!(target_os = "macos") { ("Cmd", "Option") } else { ("Ctrl", "Alt") };
    vec![
        (format!("{command}+Z, {command}+Shift+Z"), label!(language, editor.undo_redo)),
        (format!("{command}+S, {command}+Shift+S"), label!(language, editor.save_save_as)),
        ("Ctrl+Space".to_owned(), label!(language, editor.complete_the_word)),
        (format!("{alt}+↑, {alt}+↓"), label!(language, editor.change_number_at_caret)),
        (format!("{command}+/"), label!(language, editor.toggle_comment)),
        ("Tab, Shift+Tab".to_owned(), label!(language, editor.indent_outdent)),
        ("F8".to_owned(), label!(language, editor.go_to_first_problem)),
        ("Esc".to_owned(), label!(language, editor.leave_the_code)),
    ]
}

/// The buttons beside the tabs, added from right to left.
pub fn toolbar(ui: &mut Ui, cx: &mut ViewContext) {
    let (document, language) = (&cx.workspace.editor.document, cx.language);
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut tool = |enabled, icon, name, action| {
        cx.send_if(ui.add_enabled(enabled, |ui: &mut Ui| icon_button(ui, icon, name)).clicked(), action);
    };
    let has_file = document.file().is_some();
    let reset = if has_file {
        tool(true, Icon::Export, label!(language, editor.save_as), EditAction::SaveAs);
        tool(true, Icon::Save, label!(language, editor.save), EditAction::Save);
        label!(language, editor.reset_to_file)
    } else {
        tool(true, Icon::Save, label!(language, editor.save_as_a_file), EditAction::SaveAs);
        label!(language, editor.reset_to_original)
    };
    tool(document.is_edited(), Icon::Reset, reset, EditAction::Reset);
    tool(document.can_redo(), Icon::Redo, label!(language, editor.redo), EditAction::Redo);
    tool(document.can_undo(), Icon::Undo, label!(language, editor.undo), EditAction::Undo);
    if document.is_edited() {
        ui.add_space(GAP / 2.0);
        let state = match has_file {
            true => label!(language, editor.not_saved_to_file),
            false => label!(language, editor.your_draft),
        };
        ui.add(Label::new(RichText::new(state).small().weak()).truncate());
    }
}

#[derive(Default)]
pub struct CodeTab {
    open: Option<OpenDocument>,
    visit: Option<Revision>,
    lit: Option<RangeInclusive<usize>>,
}

struct OpenDocument {
    key: String,
    field: Field,
    /// The copy that egui's field edits. What is typed into it goes to the workspace as an action.
    text: String,
}

impl CodeTab {
    /// Fills the `ui`. The `lit` lines, counted from 1, are brought into view.
    pub fn show(&mut self, ui: &mut Ui, lit: Option<RangeInclusive<usize>>, cx: &mut ViewContext) {
        let (workspace, language) = (cx.workspace, cx.language);
        let document = &workspace.editor.document;
        let OpenDocument { key, field, text } = self.follow(workspace, lit.clone());
        let history_actions = history_keys(ui, field);
        if document.has_diverged() {
            divergence(ui, document, cx);
        }

        let whole = ui.available_rect_before_wrap();
        let (upper, help_line) = whole.split_top_bottom_at_y(whole.bottom() - 1.7 * SMALL);
        let report = workspace.failure().or(workspace.editor.compilation.program().map(|program| &program.report));
        let help = ui.scope_builder(UiBuilder::new().max_rect(upper), |ui| {
            let request = report.and_then(|report| problem_list(ui, report, text, language));
            ui.painter().rect_filled(ui.available_rect_before_wrap(), RADIUS, Palette::of(ui).well);
            let marks = |ui: &Ui, text: &str| Marks {
                problems: report.map(|report| problems(ui, report, text, language)).unwrap_or_default(),
                lit,
                values: workspace.debugger.line_values(text),
            };
            let help = field.show(ui, text, marks, language);
            if **text != **document.text() {
                cx.send(EditAction::Type { key: key.clone(), text: text.clone() });
            }
            // After the field, which gives up the keyboard when it sees a click elsewhere.
            match request {
                Some(Request::GoTo(range)) => field.go_to(ui, range),
                Some(Request::Replace(text)) => cx.send(EditAction::Replace(text)),
                None => {}
            }
            help
        });
        history_actions.into_iter().for_each(|action| cx.send(action));

        let layout = egui::Layout::left_to_right(egui::Align::Max);
        ui.scope_builder(UiBuilder::new().max_rect(help_line).layout(layout), |ui| {
            let invitation = label!(language, editor.invitation);
            let label = match help.inner {
                Some(help) => Label::new(prose::help(ui, help, SMALL, language)),
                None => Label::new(RichText::new(invitation).small().weak()),
            };
            ui.add(label.truncate());
        });
    }

    /// Brings the field up to date with the workspace's document.
    fn follow(&mut self, workspace: &Workspace, lit: Option<RangeInclusive<usize>>) -> &mut OpenDocument {
        let (key, text) = (workspace.editor.document.key(), &**workspace.editor.document.text());
        self.open.take_if(|open| open.key != key);
        let open = self.open.get_or_insert_with(|| OpenDocument {
            key: key.into(),
            field: Field::new(key),
            text: text.into(),
        });
        if open.text != text {
            open.field.follow_change(&open.text, text);
            text.clone_into(&mut open.text);
        }
        if self.visit.replace(workspace.visit_revision()) != Some(workspace.visit_revision()) {
            first_line(workspace).into_iter().for_each(|line| open.field.reveal(line));
        }
        if std::mem::replace(&mut self.lit, lit.clone()) != lit {
            lit.into_iter().for_each(|lines| open.field.reveal(*lines.start()));
        }
        open
    }
}

/// A step's code opens where it is to be written, or at the lines that the text is about.
fn first_line(workspace: &Workspace) -> Option<usize> {
    if let Some(exercise) = workspace.exercise() {
        return Some(lines_to_write(exercise).start.saturating_sub(1));
    }
    workspace.step()?.text.get(workspace.language()).iter().find_map(|block| match block {
        Block::Excerpt(excerpt) => Some(*excerpt.lines(workspace.editor.document.text())?.start()),
        _ => None,
    })
}

/// The document's history spans resets and reloads, so it takes these keys from the field's own.
fn history_keys(ui: &Ui, field: &Field) -> Vec<EditAction> {
    if ui.text_edit_focused() && !field.has_focus(ui) {
        return Vec::new();
    }
    let presses =
        |keys: &KeyboardShortcut| ui.input_mut(|input| input.count_and_consume_key(keys.modifiers, keys.logical_key));
    let redos = REDO.iter().map(presses).sum();
    [vec![EditAction::Redo; redos], vec![EditAction::Undo; presses(&UNDO)]].concat()
}

fn divergence(ui: &mut Ui, document: &Document, cx: &mut ViewContext) {
    let language = cx.language;
    let news = match document.home {
        Home::File { .. } => label!(language, editor.file_changed),
        Home::BuiltIn | Home::Nowhere => label!(language, editor.lesson_changed),
    };
    let color = Palette::of(ui).warning;
    card(ui, color, |ui| {
        remark(ui, Icon::Info, color, news);
        ui.horizontal(|ui| {
            cx.send_if(ui.button(label!(language, editor.keep_mine)).clicked(), EditAction::KeepEdits);
            let take = ui.button(label!(language, editor.take_the_new_version));
            let take = take.on_hover_text(label!(language, editor.undo_brings_yours_back));
            cx.send_if(take.clicked(), EditAction::Reset);
        });
    });
}

/// At the bottom, where it can come and go without moving the code.
fn problem_list(ui: &mut Ui, report: &Report, text: &str, language: Language) -> Option<Request> {
    let problems = problems(ui, report, text, language);
    let tallest = 0.36 * ui.available_height();
    let frame = Frame::new().fill(Palette::of(ui).tint(problems.first()?.color)).corner_radius(RADIUS);
    let frame = frame.inner_margin(Margin::symmetric(8, 6)).outer_margin(Margin { top: 4, ..Margin::ZERO });
    let panel = Panel::bottom("problems").resizable(false).show_separator_line(false).frame(frame);
    let shown = panel.show(ui, |ui| {
        let scroll = ScrollArea::vertical().min_scrolled_height(tallest).max_height(tallest);
        scroll.show(ui, |ui| problems::list(ui, &problems, text, language)).inner
    });
    let first = problems.iter().find_map(|problem| problem.range.clone());
    let by_key = first.filter(|_| ui.input(|input| input.key_pressed(Key::F8))).map(Request::GoTo);
    shown.inner.or(by_key)
}
