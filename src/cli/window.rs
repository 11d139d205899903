//! `shadebook` with no command.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};

use super::Context;
use super::target::Target;
use crate::app;

const WITHOUT_A_WINDOW: &str =
    "`shadebook render` saves pictures with no window: try `shadebook render 28 -o ripple.png`.";

pub fn open(target: Option<PathBuf>, context: Context) -> Result<ExitCode> {
    // A slip in typing is best answered in the terminal where it was made.
    if let Some(target) = &target {
        Target::find(target, &context)?;
    }
    ensure!(has_display(), "there is no display to open a window on.\n{WITHOUT_A_WINDOW}");

    let Context { course, include_folders, language } = context;
    let target = target.map(|target| target.to_string_lossy().into());
    let opened = app::run(app::Options { course, target, include_folders, language });
    opened.map_err(|error| anyhow!("{error:#}\n{WITHOUT_A_WINDOW}"))?;
    Ok(ExitCode::SUCCESS)
}

fn has_display() -> bool {
    let is_set = |variable| env::var_os(variable).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
