//! The command line. Each command is a file with its arguments and a `run`, thin over the library.
//!
//! Results go to standard output and messages to standard error. The exit status is 0 for success,
//! 1 for bad input or a failed verdict, and 2 for wrong usage.

mod bench;
mod check;
mod choices;
mod compare;
mod flags;
mod grade;
mod inspect;
mod output;
mod render;
mod set;
mod target;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::app;
use crate::course::Course;
use crate::disk::DiskIncludes;
use crate::language::Language;

const EXAMPLES: &str = "\
Examples:
  shadebook                                     open the course where you left it
  shadebook 28                                  open lesson 28's finished effect
  shadebook Wave.shader                         try a shader of your own
  shadebook render 28 --time 2 -o ripple.png    save a frame, with no window
  shadebook inspect 28 --pixel 200,120          ask a pixel why it has its colour
  shadebook grade 28.4 answers/*.shader         grade a class

`shadebook COMMAND --help` has more for each command.";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
#[command(override_usage = "shadebook [OPTIONS] [TARGET]\n       shadebook [OPTIONS] <COMMAND>")]
pub struct Cli {
    /// What the window opens: a step (27.3), a lesson's finished effect (28) or a .shader file
    target: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    context: Context,
}

#[derive(Subcommand)]
enum Command {
    /// List the steps: number, tab, title
    List,
    /// Compile shaders, or lint a course folder
    Check(check::Check),
    /// Save a frame or an animation
    Render(render::Render),
    /// Measure how far the GPU's picture is from the CPU's
    Compare(compare::Compare),
    /// Show everything that happened at one pixel
    Inspect(inspect::Inspect),
    /// Time both renderers
    Bench(bench::Bench),
    /// Grade answers to a step's exercise
    Grade(grade::Grade),
}

/// What every command may be told.
#[derive(Args)]
#[command(next_help_heading = "Course", about = None)]
struct Context {
    /// Use the course in this folder instead of the built-in one
    #[arg(long, value_name = "DIR", global = true)]
    course: Option<PathBuf>,
    /// Also look for includes in this folder (repeatable)
    #[arg(short = 'I', long = "include", value_name = "DIR", global = true, value_parser = PathBufValueParser::new().try_map(folder))]
    include_folders: Vec<PathBuf>,
    /// The language of the window, of titles and of grades
    #[arg(long = "lang", value_name = "LANG", global = true)]
    language: Option<Language>,
}

impl Context {
    fn course(&self) -> Result<Course> {
        Ok(Course::open_or_built_in(self.course.as_deref())?)
    }

    fn includes(&self) -> DiskIncludes {
        DiskIncludes { folders: self.include_folders.clone() }
    }

    fn language(&self) -> Language {
        self.language.unwrap_or_default()
    }
}

fn folder(path: PathBuf) -> Result<PathBuf, &'static str> {
    Some(path).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

pub fn main() -> ExitCode {
    let Cli { target, command, context } = Cli::parse();
    let language = context.language();
    let outcome = match (command, target) {
        (None, target) => open_window(target, context),
        (Some(command), None) => command.run(&context),
        (Some(_), Some(_)) => wrong_usage("the target goes after the command, as in `shadebook compare 28`"),
    };
    outcome.unwrap_or_else(|error| {
        output::error(&error, language);
        ExitCode::FAILURE
    })
}

impl Command {
    fn run(self, context: &Context) -> Result<ExitCode> {
        match self {
            Self::List => list(context),
            Self::Check(check) => check.run(context),
            Self::Render(render) => render.run(context),
            Self::Compare(compare) => compare.run(context),
            Self::Inspect(inspect) => inspect.run(context),
            Self::Bench(bench) => bench.run(context),
            Self::Grade(grade) => grade.run(context),
        }
    }
}

fn list(context: &Context) -> Result<ExitCode> {
    for step in context.course()?.steps() {
        output::print(format_args!("{}\t{}", step.number, step.title.get(context.language())))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn open_window(target: Option<PathBuf>, Context { course, include_folders, language }: Context) -> Result<ExitCode> {
    app::run(app::Options { course, target, include_folders, language })?;
    Ok(ExitCode::SUCCESS)
}

fn verdict(passed: bool) -> ExitCode {
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// For the mistakes that clap cannot be told about. It exits as clap does.
fn wrong_usage(message: &str) -> ! {
    Cli::command().error(ErrorKind::ArgumentConflict, message).exit()
}
