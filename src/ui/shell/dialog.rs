//! The system's file dialog, and a box to type a path into where the system has none.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use egui::{Context, Key, TextEdit};
use rfd::{AsyncFileDialog, FileHandle};

use crate::language::Language;
use crate::ui::widgets::theme::GAP;
use crate::ui::widgets::{primary_button, sheet};

/// rfd reports a missing dialog service exactly as it does Cancel, but no hand cancels this fast.
const QUICKER_THAN_A_HAND: Duration = Duration::from_secs(1);

/// `Purpose` is whatever the owner needs to remember about why it asked.
pub struct Dialog<Purpose> {
    asking: Option<Asking<Purpose>>,
}

struct Asking<Purpose> {
    purpose: Purpose,
    title: String,
    saving: bool,
    typed: String,
    /// `None` once the system has turned out to have no dialog.
    system: Option<mpsc::Receiver<(Option<PathBuf>, Duration)>>,
}

impl<Purpose> Default for Dialog<Purpose> {
    fn default() -> Self {
        Self { asking: None }
    }
}

impl<Purpose> Dialog<Purpose> {
    /// Asks for a file with one of `endings`, though any other can be chosen.
    pub fn open(&mut self, ctx: &Context, purpose: Purpose, title: &str, endings: &[&str]) {
        // zenity's filters are case-sensitive, and cameras write `IMG.JPG`.
        let cased: Vec<_> = endings.iter().flat_map(|&ending| [ending.to_owned(), ending.to_uppercase()]).collect();
        let dialog = AsyncFileDialog::new().set_title(title).add_filter(title, &cased);
        self.ask(ctx, purpose, title, None, || Box::pin(dialog.add_filter("*", &["*"]).pick_file()));
    }

    pub fn save(&mut self, ctx: &Context, purpose: Purpose, title: &str, file_name: &str) {
        let dialog = AsyncFileDialog::new().set_title(title).set_file_name(file_name);
        self.ask(ctx, purpose, title, Some(file_name), || Box::pin(dialog.save_file()));
    }

    fn ask(
        &mut self,
        ctx: &Context,
        purpose: Purpose,
        title: &str,
        save_as: Option<&str>,
        show: impl FnOnce() -> Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>>,
    ) {
        if self.asking.is_some() {
            return;
        }
        let (sender, receiver) = mpsc::channel();
        let (shown, choice, ctx) = (Instant::now(), show(), ctx.clone());
        std::thread::spawn(move || {
            let path = pollster::block_on(choice).map(PathBuf::from);
            if sender.send((path, shown.elapsed())).is_ok() {
                ctx.request_repaint();
            }
        });
        let typed = save_as.and_then(|name| std::path::absolute(name).ok()).unwrap_or_default().display().to_string();
        self.asking =
            Some(Asking { purpose, title: title.to_owned(), saving: save_as.is_some(), typed, system: Some(receiver) });
    }

    /// Call once a frame. Gives the path in the frame in which it is chosen.
    pub fn poll(&mut self, ctx: &Context, language: Language) -> Option<(Purpose, PathBuf)> {
        let asking = self.asking.as_mut()?;
        let choice = match &asking.system {
            None => asking.typed_choice(ctx, language)?,
            Some(system) => match system.try_recv().ok()? {
                (None, took) if took < QUICKER_THAN_A_HAND => {
                    asking.system = None;
                    ctx.request_repaint();
                    return None;
                }
                (path, _) => path,
            },
        };
        Some((self.asking.take()?.purpose, choice?))
    }
}

impl<Purpose> Asking<Purpose> {
    /// `None` while the box is still open, and `Some(None)` when it is cancelled.
    fn typed_choice(&mut self, ctx: &Context, language: Language) -> Option<Option<PathBuf>> {
        let shown = sheet(ctx, &self.title, 460.0, language, |ui| {
            ui.label(language.pick(
                "This system has no file dialog (installing zenity adds one). Type the file's path instead.",
                "此系统没有文件对话框（安装 zenity 即可获得）。请直接输入文件路径。",
            ));
            let field = ui.add(TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY));
            let field = field.accessible_name(language.pick("Path", "路径"));
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let path = typed_path(&self.typed);
            let replaces = self.saving && path.exists();
            ui.add_space(GAP);
            let buttons = ui.horizontal(|ui| {
                let label = if replaces {
                    language.pick("Replace that file", "替换该文件")
                } else {
                    language.pick("OK", "确定")
                };
                let confirmed = primary_button(ui, label).clicked() || (entered && !replaces);
                let cancelled = ui.button(language.pick("Cancel", "取消")).clicked();
                (confirmed || cancelled).then(|| confirmed.then_some(path))
            });
            buttons.inner
        });
        shown.unwrap_or(Some(None))
    }
}

/// A path as people type and paste it: perhaps in quotes, perhaps starting from `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
