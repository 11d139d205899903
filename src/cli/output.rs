//! Standard output, standard error, tables and progress bars.
//!
//! Much of what is printed quotes files that somebody else wrote, so no control character reaches the terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::compiler::Report;
use crate::language::Language;
use crate::{course, cpu, files, gpu, tr};

/// The most characters that a line of a message may have. Only a quotation from a file is ever longer.
const MAX_LINE: usize = 500;

/// Prints a line of the result. A reader that has left, as `head` does, changes nothing else.
pub fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{}", printable(&line.to_string())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("the result could not be written"),
    }
}

pub fn json(value: &serde_json::Value) -> Result<()> {
    print(format_args!("{value:#}"))
}

/// Prints a message. If it cannot be written, there is nowhere to say so.
pub fn note(message: impl Display) {
    let lines: Vec<_> = printable(message.to_string().trim_end()).lines().map(shortened).collect();
    writeln!(io::stderr(), "{}", lines.join("\n")).ok();
}

/// Each control character becomes one visible one, so that an underline still points at the right column.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// The line, or its start if it is over [`MAX_LINE`].
pub fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line.into(),
    }
}

/// Prints an error with its causes. Diagnostics start with their place and severity, so they need no prefix.
pub fn error(error: &anyhow::Error, language: Language) {
    let is_diagnostic = error.is::<Report>()
        || error.is::<cpu::Stop>()
        || matches!(error.downcast_ref(), Some(gpu::Error::EndlessLoop(_)));
    let worded = |cause: &(dyn std::error::Error + 'static)| {
        let of_file = cause.downcast_ref::<files::Error>().map(|error| error.message(language));
        let of_course = cause.downcast_ref::<course::Error>().map(|error| error.message(language));
        of_file.or(of_course).unwrap_or_else(|| cause.to_string())
    };
    let message = error.chain().map(worded).collect::<Vec<_>>().join(": ");
    note(if is_diagnostic { message } else { tr!(language, cli.error, message) });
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

/// A progress bar that is drawn only on a terminal, and is gone when it is dropped.
pub fn progress(len: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left").expect("the template is valid");
    ProgressBar::new(len).with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}
