//! The pixel debugger: the Pixel tab, and what it draws over the panes.

mod chooser;
mod hazards;
mod lines;
mod magnifier;
mod overlay;
mod plots;
mod reads;
mod stepper;
mod tab;
mod triangle;

pub use overlay::Overlay;
pub use tab::{PixelTab, toolbar};

use crate::label;
use crate::language::Language;

/// The keys, and what they do.
pub fn shortcuts(language: Language) -> Vec<(String, &'static str)> {
    let shortcuts = [
        ("Enter", label!(language, debugger.key_picks_pixel)),
        ("← ↑ → ↓", label!(language, debugger.keys_move_pick)),
        ("F11, Shift+F11", label!(language, debugger.step_forward_step_back)),
        ("F10", label!(language, debugger.step_over_calls)),
    ];
    shortcuts.map(|(keys, effect)| (keys.to_owned(), effect)).into()
}
