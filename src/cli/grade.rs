//! `shadebook grade`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result, anyhow};
use clap::Args;
use glam::UVec2;
use serde::Serialize;
use serde_json::json;

use super::{Context, output, target};
use crate::course::{Course, Exercise, Verdict};
use crate::files::text;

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

impl Grade {
    pub fn run(&self, context: &Context) -> Result<ExitCode> {
        let course = context.course()?;
        let exercise = self.exercise(&course)?;
        // While this lives, its sample pictures are not decoded again for each file.
        let _scene = exercise.staging.scene(UVec2::ONE);

        let progress = output::progress(self.files.len() as u64, "files");
        let mut results = Vec::new();
        for file in progress.wrap_iter(self.files.iter()) {
            let graded = grade(exercise, file, context)?;
            if !self.json {
                let mark = if graded.pass { "pass" } else { "FAIL" };
                progress.suspend(|| output::print(format_args!("{mark}\t{}\t{}", graded.file, graded.message)))?;
            }
            results.push(graded);
        }

        let passed = results.iter().filter(|graded| graded.pass).count();
        if self.json {
            output::json(&json!({"step": self.step, "pass": passed == results.len(), "results": results}))?;
        }
        output::note(format_args!("{passed} of {} passed.", results.len()));
        Ok(super::verdict(passed == results.len()))
    }

    fn exercise<'a>(&self, course: &'a Course) -> Result<&'a Exercise> {
        let step = target::find_step(course, &self.step)?;
        step.exercise.as_ref().ok_or_else(|| {
            let others: Vec<_> =
                course.steps().filter(|step| step.exercise.is_some()).map(|step| &*step.number).collect();
            anyhow!("step {} has no exercise. The steps that have one: {}", step.number, others.join(", "))
        })
    }
}

/// Only a fault in the course is an error. Whatever is wrong with the answer is its grade.
fn grade(exercise: &Exercise, path: &Path, context: &Context) -> Result<Graded> {
    let (verdict, message) = match text::read_source(path) {
        Err(error) => ("unreadable", error.message(context.language())),
        Ok(answer) => {
            let verdict =
                exercise.grade(&answer, &context.includes()).context("the exercise's own solution is broken")?;
            let name = match verdict {
                Verdict::Passed => "passed",
                Verdict::Broken(_) => "broken",
                Verdict::Differs(_) => "differs",
            };
            (name, verdict.message(context.language()))
        }
    };
    // A student chose the file's name, and it must not add a line or a column to the results.
    let one_cell = |text: &str| text.replace(char::is_control, " ");
    Ok(Graded {
        file: one_cell(&path.to_string_lossy()),
        pass: verdict == "passed",
        verdict,
        message: one_cell(&message),
    })
}
