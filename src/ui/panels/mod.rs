//! The panels that fill the window.

pub mod banner;
pub mod controls;
pub mod debugger;
pub mod editor;
pub mod lesson;
pub mod playground;
pub mod time_bar;
pub mod tools;
pub mod viewport;
