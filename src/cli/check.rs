//! `shadebook check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;

use super::{Context, output};
use crate::compiler::{self, Switches};
use crate::course::{self, Course};
use crate::disk::{self, name_of};
use crate::language::Language;
use crate::tr;

#[derive(Args)]
#[command(after_help = "\
Examples:
  shadebook check Wave.shader Fire.shader
  shadebook check Wave.shader --wgsl
  shadebook check my-course")]
pub struct Check {
    /// Shader files and course folders
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print the WGSL that the GPU runs
    #[arg(long)]
    wgsl: bool,
}

impl Check {
    pub fn run(&self, context: &Context) -> Result<ExitCode> {
        let language = context.language();
        let mut passed = true;
        for path in &self.paths {
            match if path.is_dir() { lint(path, language) } else { self.compile(path, context) } {
                Ok(()) => output::note(tr!(language, cli.ok, file = name_of(path))),
                Err(error) => {
                    output::error(&error, language);
                    passed = false;
                }
            }
        }
        Ok(super::verdict(passed))
    }

    fn compile(&self, path: &Path, context: &Context) -> Result<()> {
        let program = compiler::compile(&disk::read_source(path)?, &context.includes(), &Switches::new())?;
        output::warnings(&program.report);
        if self.wgsl { output::print(program.wgsl().trim_end()) } else { Ok(()) }
    }
}

fn lint(folder: &Path, language: Language) -> Result<()> {
    let problems = course::lint(&Course::open(folder)?);
    problems.iter().for_each(|problem| output::note(problem.message(language)));
    let folder = name_of(folder);
    match problems.len() {
        0 => Ok(()),
        1 => bail!(tr!(language, cli.one_problem, folder)),
        count => bail!(tr!(language, cli.problems, folder, count)),
    }
}
