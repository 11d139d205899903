//! The window.
//!
//! `window` holds the parts and gives them their turns. `studio` takes a shader from the `editor`
//! through the `stage` to the `viewport` and the `debugger`. Every other panel draws itself from
//! what it is handed, and asks for the rest with an `action`. Whatever could be slow is a `job`.

mod action;
mod album;
mod banner;
mod bearing;
mod brush;
mod clock;
mod contents;
mod controls;
pub mod debugger;
mod dialog;
pub mod editor;
mod export;
mod fonts;
mod header;
mod icon;
pub mod job;
mod launch;
mod lesson;
mod library;
mod notices;
mod place;
mod playground;
mod progress;
mod settings;
mod shortcuts;
mod slider;
mod stage;
mod studio;
pub mod theme;
mod time_bar;
mod tools;
mod viewport;
mod widgets;
mod window;

pub use launch::{Launch, Options, guard_device, native_options, open, run};
pub use viewport::{Drawn, Renderer, Shot};
pub use window::Window;
