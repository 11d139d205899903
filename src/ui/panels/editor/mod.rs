//! The Code and WGSL tabs. `code_tab` shows the open document in a `field`, over the list of its `problems`.

mod code_tab;
mod completion;
mod edit;
mod field;
mod glossary;
mod layout;
mod number;
mod page;
mod pointer;
mod problems;
mod prose;
pub(super) mod syntax;
mod typing;
mod wgsl_tab;

use egui::text::LayoutJob;
use egui::{FontId, Ui};

pub use code_tab::{CodeTab, shortcuts, toolbar};
pub(super) use problems::place;
pub(super) use prose::sentence;
use syntax::{CodeStyle, Lexed};
pub use wgsl_tab::WgslTab;

/// Cg in the editor's colours.
pub fn highlight(ui: &Ui, text: &str, size: f32) -> LayoutJob {
    let style = CodeStyle { font: FontId::monospace(size), line_height: (1.4 * size).round(), ..CodeStyle::of(ui) };
    Lexed::new(text).job(0..text.len(), &CodeStyle { indent_scale: 1.0, ..style })
}
