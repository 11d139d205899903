//! What the window shows.

pub mod panels;
pub mod shell;
pub mod widgets;
