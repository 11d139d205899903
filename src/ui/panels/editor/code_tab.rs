//! The Code tab: its tools, the code, the problems in it and a line of help.

use egui::{
    Context, Frame, Key, KeyboardShortcut, Label, Margin, Modifiers, Panel, RichText, ScrollArea, Ui, UiBuilder,
};

use super::page::{LineValue, Marks};
use super::problems::{self, Request, problems};
use super::{Editor, prose};
use crate::compiler::FileId;
use crate::language::Language;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::{GAP, Palette, RADIUS, SMALL};
use crate::ui::widgets::{card, icon_button, remark};

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: [KeyboardShortcut; 2] =
    [KeyboardShortcut::new(COMMAND_SHIFT, Key::Z), KeyboardShortcut::new(Modifiers::COMMAND, Key::Y)];
const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const SAVE_AS: KeyboardShortcut = KeyboardShortcut::new(COMMAND_SHIFT, Key::S);

/// The keys, and what they do.
pub fn shortcuts(language: Language) -> Vec<(String, &'static str)> {
    let (command, alt) = if cfg!(target_os = "macos") { ("Cmd", "Option") } else { ("Ctrl", "Alt") };
    vec![
        (format!("{command}+Z, {command}+Shift+Z"), language.pick("Undo, redo", "撤销、重做")),
        (format!("{command}+S, {command}+Shift+S"), language.pick("Save, save as", "保存、另存为")),
        ("Ctrl+Space".to_owned(), language.pick("Complete the word", "补全单词")),
        (format!("{alt}+↑, {alt}+↓"), language.pick("Change the number at the caret", "增减光标处的数")),
        (format!("{command}+/"), language.pick("Comment the lines out, or back in", "注释或取消注释")),
        ("Tab, Shift+Tab".to_owned(), language.pick("Indent, outdent", "增加、减少缩进")),
        ("F8".to_owned(), language.pick("Go to the first problem", "跳到第一个问题")),
        ("Esc".to_owned(), language.pick("Leave the code", "离开代码区")),
    ]
}

impl Editor {
    /// For the tab bar, from right to left.
    pub fn code_tools(&mut self, ui: &mut Ui, language: Language) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut tool =
            |enabled, icon, name| ui.add_enabled(enabled, |ui: &mut Ui| icon_button(ui, icon, name)).clicked();
        let (save, reset) = match self.path() {
            Some(_) => (language.pick("Save", "保存"), language.pick("Reset to the saved file", "恢复为已保存的文件")),
            None => (
                language.pick("Save as a file…", "另存为文件…"),
                language.pick("Reset to the original code", "恢复为原始代码"),
            ),
        };
        let wants_copy = self.path().is_some() && tool(true, Icon::Export, language.pick("Save as…", "另存为…"));
        let wants_save = tool(true, Icon::Save, save);
        let document = &mut self.document;
        if tool(document.is_edited(), Icon::Reset, reset) {
            document.reset();
        }
        if tool(document.can_redo(), Icon::Redo, language.pick("Redo", "重做")) {
            document.redo();
        }
        if tool(document.can_undo(), Icon::Undo, language.pick("Undo", "撤销")) {
            document.undo();
        }
        if document.is_edited() {
            ui.add_space(GAP / 2.0);
            let state = match document.path {
                Some(_) => language.pick("Not saved to the file", "尚未保存到文件"),
                None => language.pick("Your draft", "你的草稿"),
            };
            ui.add(Label::new(RichText::new(state).small().weak()).truncate());
        }
        if wants_save {
            self.save(ui.ctx(), language);
        } else if wants_copy {
            self.save_as(ui.ctx(), language);
        }
    }

    /// Fills the `ui`. `values` are written beside their lines.
    pub fn code_tab(&mut self, ui: &mut Ui, language: Language, values: &[LineValue]) {
        self.history_keys(ui);
        if self.document.has_diverged() {
            self.divergence(ui, language);
        }
        let help_height = 1.7 * SMALL;
        let whole = ui.available_rect_before_wrap();
        let (upper, help_line) = whole.split_top_bottom_at_y(whole.bottom() - help_height);
        let help = ui.scope_builder(UiBuilder::new().max_rect(upper), |ui| {
            let request = self.problem_list(ui, language);
            ui.painter().rect_filled(ui.available_rect_before_wrap(), RADIUS, Palette::of(ui).well);
            let report = self.compiling.report();
            let is_traced = self
                .program()
                .is_some_and(|program| *program.report.sources.get(FileId::MAIN).text == *self.document.text);
            let marks = |ui: &Ui, text: &str| Marks {
                problems: report.map(|report| problems(ui, report, text, language)).unwrap_or_default(),
                lit: self.lit.clone(),
                values: if is_traced { values } else { &[] },
            };
            let help = self.document.field.show(ui, &mut self.document.text, marks, language);
            // After the field, which gives up the keyboard when it sees a click elsewhere.
            match request {
                Some(Request::GoTo(range)) => self.document.field.go_to(ui, range),
                Some(Request::Replace(text)) => self.document.replace(text),
                None => {}
            }
            help
        });

        let layout = egui::Layout::left_to_right(egui::Align::Max);
        ui.scope_builder(UiBuilder::new().max_rect(help_line).layout(layout), |ui| {
            let invitation = language.pick(
                "Type, or drag any number: both pictures follow.",
                "直接输入，或拖动任意数字：两幅画面会随之更新。",
            );
            let label = match help.inner {
                Some(help) => Label::new(prose::help(ui, help, SMALL, language)),
                None => Label::new(RichText::new(invitation).small().weak()),
            };
            ui.add(label.truncate());
        });
    }

    /// The document's history spans resets and reloads, so it takes these keys from the field's own.
    fn history_keys(&mut self, ui: &Ui) {
        if ui.text_edit_focused() && !self.document.field.has_focus(ui) {
            return;
        }
        let presses = |keys: &KeyboardShortcut| {
            ui.input_mut(|input| input.count_and_consume_key(keys.modifiers, keys.logical_key))
        };
        (0..REDO.iter().map(presses).sum()).for_each(|_: usize| self.document.redo());
        (0..presses(&UNDO)).for_each(|_| self.document.undo());
    }

    pub(super) fn save_keys(&mut self, ctx: &Context, language: Language) {
        if ctx.input_mut(|input| input.consume_shortcut(&SAVE_AS)) {
            self.save_as(ctx, language);
        } else if ctx.input_mut(|input| input.consume_shortcut(&SAVE)) {
            self.save(ctx, language);
        }
    }

    fn divergence(&mut self, ui: &mut Ui, language: Language) {
        let news = match self.path() {
            Some(_) => language.pick(
                "Another program has changed this file. Your unsaved edits are still here.",
                "其他程序修改了此文件。你尚未保存的修改仍在这里。",
            ),
            None => language.pick(
                "The lesson's code has changed since you began this draft.",
                "你开始写这份草稿之后，课程代码有了变化。",
            ),
        };
        let color = Palette::of(ui).warning;
        card(ui, color, |ui| {
            remark(ui, Icon::Info, color, news);
            ui.horizontal(|ui| {
                if ui.button(language.pick("Keep mine", "保留我的版本")).clicked() {
                    self.document.keep_edits(&self.store);
                }
                let take = ui.button(language.pick("Take the new version", "改用新版本"));
                if take.on_hover_text(language.pick("Undo brings yours back", "撤销即可找回你的版本")).clicked()
                {
                    self.document.reset();
                }
            });
        });
    }

    /// At the bottom, where it can come and go without moving the code.
    fn problem_list(&self, ui: &mut Ui, language: Language) -> Option<Request> {
        let report = self.compiling.report().filter(|report| !report.diagnostics.is_empty())?;
        let problems = problems(ui, report, &self.document.text, language);
        let tallest = 0.36 * ui.available_height();
        let frame = Frame::new().fill(Palette::of(ui).tint(problems[0].color)).corner_radius(RADIUS);
        let frame = frame.inner_margin(Margin::symmetric(8, 6)).outer_margin(Margin { top: 4, ..Margin::ZERO });
        let panel = Panel::bottom("problems").resizable(false).show_separator_line(false).frame(frame);
        let shown = panel.show(ui, |ui| {
            let scroll = ScrollArea::vertical().min_scrolled_height(tallest).max_height(tallest);
            scroll.show(ui, |ui| problems::list(ui, &problems, &self.document.text, language)).inner
        });
        let first = problems.iter().find_map(|problem| problem.range.clone());
        let by_key = first.filter(|_| ui.input(|input| input.key_pressed(Key::F8))).map(Request::GoTo);
        shown.inner.or(by_key)
    }
}
