//! Standard output, standard error, tables and progress bars.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::compiler::Report;
use crate::{cpu, gpu};

/// A line of the result. A reader that has left, as `head` does, changes nothing else.
pub fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("the result could not be written"),
    }
}

pub fn json(value: &serde_json::Value) -> Result<()> {
    print(format_args!("{value:#}"))
}

/// A message. If it cannot be written, there is nowhere to say so.
pub fn note(message: impl Display) {
    writeln!(io::stderr(), "{}", message.to_string().trim_end()).ok();
}

/// Diagnostics start with their place and severity, so they need no prefix.
pub fn error(error: &anyhow::Error) {
    let is_diagnostic = error.is::<Report>()
        || error.is::<cpu::Stop>()
        || matches!(error.downcast_ref(), Some(gpu::Error::EndlessLoop(_)));
    note(format_args!("{}{error:#}", if is_diagnostic { "" } else { "error: " }));
}

pub fn warnings(report: &Report) {
    if !report.diagnostics.is_empty() {
        note(report);
    }
}

/// The first column is aligned left, and the others right.
pub fn table<const COLUMNS: usize>(header: [&str; COLUMNS], rows: Vec<[String; COLUMNS]>) -> Result<()> {
    let rows = [vec![header.map(String::from)], rows].concat();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in &rows {
        let rest = (1..COLUMNS).map(|column| format!("  {:>1$}", row[column], width(column)));
        print(format!("{:<1$}{2}", row[0], width(0), rest.collect::<String>()).trim_end())?;
    }
    Ok(())
}

/// Drawn only on a terminal, and gone when it is dropped.
pub fn progress(len: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left").expect("the template is valid");
    ProgressBar::new(len).with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}
