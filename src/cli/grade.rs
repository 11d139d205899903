//! `shadebook grade`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result, anyhow};
use clap::Args;
use glam::UVec2;
use serde::Serialize;
use serde_json::json;

use super::{Context, output, target};
use crate::compiler::Includes;
use crate::course::{Course, Exercise, Verdict};
use crate::language::Language;
use crate::{disk, tr};

#[derive(Args)]
#[command(after_help = "\
Examples:
  shadebook grade 28.4 Ripple.shader
  shadebook grade 29.2 answers/*.shader --json")]
pub struct Grade {
    /// A step that has an exercise, such as 28.4
    step: String,
    /// The answers
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Graded {
    file: String,
    pass: bool,
    verdict: &'static str,
    message: String,
}

impl Graded {
    /// The line for a spreadsheet, with tabs between its cells.
    fn row(&self) -> String {
        let Self { file, message, .. } = self;
        // A student chose the file's name. A cell that starts with `=`, `+`, `-` or `@` would be run as a formula, and
        // one that starts with a quote would take in the rows below. After `./` it is plain text, and the same file.
        let prefix = if file.starts_with(|c: char| c.is_whitespace() || "=+-@\"'".contains(c)) { "./" } else { "" };
        let message_prefix = if message.starts_with(file) { prefix } else { "" };
        format!("{}\t{prefix}{file}\t{message_prefix}{message}", if self.pass { "pass" } else { "FAIL" })
    }
}

impl Grade {
    pub fn run(&self, context: &Context) -> Result<ExitCode> {
        let course = context.course()?;
        let exercise = self.exercise(&course, context.language())?;
        // While this lives, its sample pictures are not decoded again for each file.
        let _scene = exercise.spec.scene(UVec2::ONE);

        let includes = exercise.confined_includes(&context.include_folders);

        let progress = output::progress(self.files.len() as u64, "files");
        let mut results = Vec::new();
        for file in progress.wrap_iter(self.files.iter()) {
            let graded = grade(exercise, file, &includes, context.language())?;
            if !self.json {
                progress.suspend(|| output::print(graded.row()))?;
            }
            results.push(graded);
        }

        let passed = results.iter().filter(|graded| graded.pass).count();
        if self.json {
            output::json(&json!({"step": self.step, "pass": passed == results.len(), "results": results}))?;
        }
        output::note(tr!(context.language(), cli.passed_count, passed, count = results.len()));
        Ok(super::verdict(passed == results.len()))
    }

    fn exercise<'a>(&self, course: &'a Course, language: Language) -> Result<&'a Exercise> {
        let step = target::find_step(course, &self.step, language)?;
        step.exercise.as_ref().ok_or_else(|| {
            let others: Vec<_> =
                course.steps().filter(|step| step.exercise.is_some()).map(|step| &*step.number).collect();
            anyhow!(tr!(language, cli.no_exercise, number = step.number, others = others.join(", ")))
        })
    }
}

/// Only a fault in the course is an error. Whatever is wrong with the answer is its grade.
fn grade(exercise: &Exercise, path: &Path, includes: &dyn Includes, language: Language) -> Result<Graded> {
    let (verdict, message) = match disk::read_source(path) {
        Err(error) => ("unreadable", error.message(language)),
        Ok(answer) => {
            let verdict = exercise.grade(&answer, includes).with_context(|| tr!(language, cli.broken_solution))?;
            let name = match verdict {
                Verdict::Passed => "passed",
                Verdict::Broken(_) | Verdict::OverBudget => "broken",
                Verdict::Differs(_) => "differs",
            };
            (name, verdict.message(language))
        }
    };
    // A message can quote the answer, which must not add a line or a column to the results.
    let message = output::shortened(&message.replace(char::is_control, " "));
    Ok(Graded { file: disk::name_of(path), pass: verdict == "passed", verdict, message })
}
