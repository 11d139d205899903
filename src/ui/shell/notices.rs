//! Messages that float over the window's corner. Any panel or worker can post one.

use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Label, Order, Sides, vec2};

use crate::app::job::Panic;
use crate::compiler::Report;
use crate::files;
use crate::language::Language;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::icon_button;
use crate::ui::widgets::theme::{GAP, Palette};

const SECONDS_SHOWN: f64 = 4.0;
const MOST_SHOWN: usize = 4;

#[derive(Clone)]
struct Notice {
    text: String,
    /// A problem has none: it stays until it is dismissed.
    expires: Option<f64>,
}

/// Something went wrong. The text names the cause and the remedy.
pub fn problem(ctx: &Context, text: impl Into<String>) {
    post(ctx, Notice { text: text.into(), expires: None });
}

/// Something was done whose result cannot be seen, such as saving a file.
pub fn done(ctx: &Context, text: impl Into<String>) {
    post(ctx, Notice { text: text.into(), expires: Some(ctx.input(|input| input.time) + SECONDS_SHOWN) });
}

/// An error that can be told in either language.
pub trait Worded {
    fn message(&self, language: Language) -> String;
}

impl Worded for files::Error {
    fn message(&self, language: Language) -> String {
        self.message(language)
    }
}

/// On one of the course's own shaders. The student's are reported beside the code.
impl Worded for Report {
    fn message(&self, language: Language) -> String {
        let first = &self.diagnostics[0];
        format!("{}: {}", self.sources.locate(first.span), first.message(language))
    }
}

/// A job's result, or else a notice of why there is none.
pub fn unless_failed<T>(ctx: &Context, output: Result<Result<T, impl Worded>, Panic>, language: Language) -> Option<T> {
    let result = output.map_err(|panic| panic.message(language));
    let result = result.and_then(|result| result.map_err(|error| error.message(language)));
    result.map_err(|message| problem(ctx, message)).ok()
}

fn post(ctx: &Context, notice: Notice) {
    with_board(ctx, |board| {
        board.retain(|posted| posted.text != notice.text);
        board.insert(0, notice);
        board.truncate(MOST_SHOWN);
    });
    ctx.request_repaint();
}

fn with_board<R>(ctx: &Context, change: impl FnOnce(&mut Vec<Notice>) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::unique("notices"))))
}

pub(crate) fn show(ctx: &Context, language: Language) {
    let now = ctx.input(|input| input.time);
    let board = with_board(ctx, |board| {
        board.retain(|notice| notice.expires.is_none_or(|expires| now < expires));
        board.clone()
    });
    if board.is_empty() {
        return;
    }
    let area = Area::new(Id::unique("notice area")).order(Order::Foreground);
    area.anchor(Align2::RIGHT_BOTTOM, vec2(-2.0 * GAP, -2.0 * GAP)).show(ctx, |ui| {
        let palette = Palette::of(ui);
        for Notice { text, expires } in board {
            let (icon, color) =
                if expires.is_some() { (Icon::Check, palette.good) } else { (Icon::Warning, palette.error) };
            Frame::popup(ui.style()).fill(palette.tint(color)).inner_margin(12).show(ui, |ui| {
                ui.set_width(400.0);
                let (_, dismiss) = Sides::new().shrink_left().show(
                    ui,
                    |ui| {
                        icon.show(ui, color);
                        ui.add(Label::new(&text).wrap());
                    },
                    |ui| icon_button(ui, Icon::Close, language.pick("Dismiss", "关闭提示")),
                );
                if dismiss.clicked() {
                    with_board(ctx, |board| board.retain(|posted| posted.text != text));
                }
            });
            if let Some(expires) = expires {
                ctx.request_repaint_after(Duration::from_secs_f64(expires - now));
            }
        }
    });
}
