//! The shader being edited, and the Code and WGSL tabs.
//!
//! [`Editor`] keeps a `document` for each step, has `compiling` follow the open one, and uses
//! `disk` for files. `code_tab` shows it in a `field`, over the list of its `problems`.

mod code_tab;
mod compiling;
mod completion;
mod disk;
mod document;
mod edit;
mod field;
mod glossary;
mod layout;
mod number;
mod page;
mod pointer;
mod problems;
mod prose;
pub(crate) mod syntax;
mod typing;
mod wgsl_tab;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Context, FontId, Ui};

pub use code_tab::shortcuts;
use compiling::Compiling;
use disk::{Disk, Writing};
use document::Document;
pub use page::LineValue;
pub(crate) use problems::place;
pub(crate) use prose::sentence;
use syntax::{CodeStyle, Lexed};
use wgsl_tab::WgslTab;

use crate::compiler::{Includes, NoIncludes, Program, Report, Source, Switches};
use crate::language::Language;
use crate::store::Store;
use crate::tr;
use crate::ui::shell::dialog::Dialog;
use crate::ui::shell::notices;

pub type SharedIncludes = Arc<dyn Includes + Send + Sync>;

pub enum Event {
    /// The file that was asked for has been read, and is now the open document.
    Opened(PathBuf),
    /// A copy of the open document has been written.
    SavedAs(PathBuf),
}

pub struct Editor {
    store: Arc<Store>,
    document: Document,
    /// Those opened earlier, each with its own undo history and scroll position.
    set_aside: HashMap<String, Document>,
    compiling: Compiling,
    held: bool,
    disk: Disk,
    save_dialog: Dialog<Arc<str>>,
    lit: Option<RangeInclusive<usize>>,
    wgsl: WgslTab,
}

impl Editor {
    /// `relay` is told, on the compiler's thread, each program that works and the one that it follows.
    pub fn new(
        ctx: &Context,
        store: Arc<Store>,
        relay: impl Fn(&Arc<Program>, &Arc<Program>) + Send + 'static,
    ) -> Self {
        Self {
            document: Document::new("", Source::new("", ""), Arc::new(NoIncludes), &store),
            set_aside: HashMap::new(),
            compiling: Compiling::new(ctx, relay),
            held: false,
            disk: Disk::new(ctx),
            save_dialog: Dialog::default(),
            lit: None,
            wgsl: WgslTab::new(ctx),
            store,
        }
    }

    /// Opens the draft that is kept under `key`, or else `original`.
    pub fn open(&mut self, key: &str, original: Source, includes: SharedIncludes) {
        if key == self.document.key() {
            self.compiling.invalidate();
        } else {
            let new = || Document::new(key, original.clone(), includes.clone(), &self.store);
            let document = self.set_aside.remove(key).unwrap_or_else(new);
            let mut previous = std::mem::replace(&mut self.document, document);
            previous.put_away(&self.store);
            self.set_aside.insert(previous.key().to_owned(), previous);
            self.compiling.clear();
        }
        self.document.includes = includes;
        self.document.follow(original);
    }

    /// The open document stays until [`Event::Opened`], and for good if the file cannot be read.
    pub fn open_file(&mut self, path: PathBuf, includes: SharedIncludes) {
        self.disk.open(path, includes);
    }

    /// Call once a frame, whichever tab is showing.
    pub fn update(&mut self, ctx: &Context, language: Language) -> Option<Event> {
        self.save_keys(ctx, language);
        if let Some((text, path)) = self.save_dialog.poll(ctx, language) {
            self.disk.save(Writing { path, text });
        }
        let event = self.take_saved(ctx, language).or_else(|| self.take_opened(ctx, language));
        self.follow_files(ctx, language);
        self.document.record(ctx.input(|input| input.time), &self.store);

        if let Err(panic) = self.compiling.poll().and(self.wgsl.poll()) {
            notices::problem(ctx, panic.message(language));
        }
        event
    }

    /// Starts on the text as it now is, unless it has been compiled.
    pub fn compile(&mut self, switches: &Switches) {
        if !self.held {
            self.compiling.follow(&self.document, switches);
        }
    }

    fn take_opened(&mut self, ctx: &Context, language: Language) -> Option<Event> {
        let ((path, includes), source) = self.disk.opened(ctx, language)?;
        self.open(&format!("file:{}", path.display()), source, includes);
        self.document.path = Some(path.clone());
        Some(Event::Opened(path))
    }

    fn take_saved(&mut self, ctx: &Context, language: Language) -> Option<Event> {
        let Writing { path, text } = self.disk.saved(ctx, language)?;
        notices::done(ctx, tr!(language, "Saved {}", "已保存 {}", path.display()));
        if self.path() != Some(&path) {
            return Some(Event::SavedAs(path));
        }
        self.document.saved(text, &self.store);
        None
    }

    fn follow_files(&mut self, ctx: &Context, language: Language) {
        let includes = self.compiling.includes().map(|source| PathBuf::from(&*source.name));
        for changed in self.disk.changes(self.document.path.iter().cloned().chain(includes), ctx, language) {
            if self.path() == Some(&changed) {
                self.disk.reload(changed);
            } else {
                self.compiling.invalidate();
            }
        }
        if let Some((_, source)) = self.disk.reloaded().filter(|(path, _)| self.path() == Some(path)) {
            self.document.follow(source);
        }
    }

    fn save(&mut self, ctx: &Context, language: Language) {
        match self.document.path.clone() {
            None => self.save_as(ctx, language),
            Some(_) if self.document.has_diverged() => notices::problem(
                ctx,
                language.pick(
                    "Not saved: another program has changed this file. Choose in the Code tab which version to keep.",
                    "未保存：其他程序修改了此文件。请先在“代码”页选择要保留的版本。",
                ),
            ),
            Some(path) => self.disk.save(Writing { path, text: self.text().into() }),
        }
    }

    fn save_as(&mut self, ctx: &Context, language: Language) {
        let Source { name, text } = self.source();
        let name = Path::new(&*name).with_extension("shader");
        let name = name.file_name().unwrap_or_default().to_string_lossy();
        self.save_dialog.save(ctx, text, language.pick("Save the shader", "保存着色器"), &name);
    }

    /// The last one that compiled. `None` until a newly opened document has.
    pub fn program(&self) -> Option<&Arc<Program>> {
        self.compiling.program()
    }

    /// Whether the picture is that of earlier code.
    pub fn is_stale(&self) -> bool {
        self.compiling.failure().is_some()
    }

    pub fn first_error(&self, language: Language) -> Option<String> {
        let report = self.compiling.failure()?;
        let error = report.diagnostics.first()?;
        Some(format!("{} · {}", place(report, error.span, language), error.message(language)))
    }

    /// How the latest frame ended: in an endless loop, or with `None` in a picture.
    pub fn stopped(&mut self, endless_loop: Option<Report>) {
        self.compiling.endless_loop = endless_loop;
    }

    pub fn text(&self) -> &str {
        &self.document.text
    }

    /// It can be undone.
    pub fn set_text(&mut self, text: &str) {
        self.document.replace(text.to_owned());
    }

    pub fn source(&self) -> Source {
        self.document.source()
    }

    pub fn includes(&self) -> SharedIncludes {
        self.document.includes.clone()
    }

    pub fn path(&self) -> Option<&Path> {
        self.document.path.as_deref()
    }

    /// Compiles nothing until released, for a draft that may be what ended the last window.
    pub fn hold(&mut self) {
        self.held = true;
    }

    pub fn is_held(&self) -> bool {
        self.held
    }

    pub fn release(&mut self) {
        self.held = false;
    }

    /// Lights lines, counted from 1, and brings them into view.
    pub fn light(&mut self, lines: Option<RangeInclusive<usize>>) {
        if let Some(lines) = lines.as_ref().filter(|&lines| Some(lines) != self.lit.as_ref()) {
            self.reveal(*lines.start());
        }
        self.lit = lines;
    }

    /// Scrolls a line, counted from 1, to near the top.
    pub fn reveal(&mut self, line: usize) {
        self.document.field.reveal(line.saturating_sub(1));
    }

    pub fn wgsl_tab(&mut self, ui: &mut Ui, language: Language) {
        self.wgsl.show(ui, self.compiling.program(), language);
    }
}

/// Cg in the editor's colours.
pub fn highlight(ui: &Ui, text: &str, size: f32) -> LayoutJob {
    let style = CodeStyle { font: FontId::monospace(size), line_height: (1.4 * size).round(), ..CodeStyle::of(ui) };
    Lexed::new(text).job(0..text.len(), &CodeStyle { indent_scale: 1.0, ..style })
}
