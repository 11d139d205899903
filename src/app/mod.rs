//! The window.

pub mod debugger;
pub mod dialog;
pub mod editor;
pub mod icon;
pub mod job;
pub mod notices;
pub mod theme;
pub mod widgets;

use std::path::PathBuf;

use crate::language::Language;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A teacher's folder, in place of the built-in course.
    pub course: Option<PathBuf>,
    /// A step, a lesson or a `.shader` file to open, playing.
    pub target: Option<String>,
    pub include_folders: Vec<PathBuf>,
    pub language: Option<Language>,
}

pub fn run(options: Options) -> anyhow::Result<()> {
    let mut dressed = false;
    let show = move |ui: &mut egui::Ui, _: &mut eframe::Frame| {
        if !std::mem::replace(&mut dressed, true) {
            theme::install(ui.ctx());
        }
        notices::show(ui.ctx(), options.language.unwrap_or_default());
    };
    eframe::run_ui_native("shadebook", eframe::NativeOptions::default(), show)
        .map_err(|error| anyhow::anyhow!("{error}"))
}
