//! What surrounds the panels.

pub mod contents;
pub mod dialog;
pub mod export;
pub mod header;
pub mod notices;
pub mod settings;
pub mod shortcuts;
