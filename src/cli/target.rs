//! From a `TARGET` and the scene's flags to something that can be drawn.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use clap::Args;

use super::flags::SceneFlags;
use super::{Context, output};
use crate::compiler::{self, Program, Source};
use crate::course::{Course, SceneSpec, Step};
use crate::disk;
use crate::language::Language;
use crate::scene::Scene;
use crate::tr;

pub const HELP: &str = "A step (27.3), a lesson's finished effect (28) or a .shader file";

pub struct Target {
    /// The step's number or the file's name, as it was asked for.
    pub name: String,
    source: Source,
    spec: Option<SceneSpec>,
    /// For a step, the files that its course was read from.
    course_files: Vec<PathBuf>,
}

impl Target {
    pub fn find(name: &Path, context: &Context) -> Result<Self> {
        let is_shader = name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("shader"));
        let text = disk::name_of(name);
        if is_shader || (name.exists() && !name.is_dir()) {
            return Ok(Self { name: text, source: disk::read_source(name)?, spec: None, course_files: Vec::new() });
        }
        let course = context.course()?;
        Ok(Self::of_step(&text, find_step(&course, &text, context.language())?, &course))
    }

    fn of_step(name: &str, step: &Step, course: &Course) -> Self {
        Self {
            name: name.into(),
            source: step.shader.clone(),
            spec: Some(step.spec.clone()),
            course_files: course.files.clone(),
        }
    }

    /// Compiles the shader and builds its scene. It prints the shader's warnings, so that nothing is left out of a picture in silence.
    pub fn stage(&self, flags: &SceneFlags, context: &Context) -> Result<(Arc<Program>, Scene)> {
        let mut scene = self.spec.as_ref().map_or_else(|| Scene::flat(flags.size), |spec| spec.scene(flags.size));
        flags.apply(&mut scene, context.language())?;

        let mut switches = scene.switches();
        switches.extend(flags.properties.switches());
        let mut program = compiler::compile(&self.source, &context.includes(), &switches)?;
        flags.properties.apply(&program, &mut scene, context.language())?;
        if !program.suits(&scene.switches()) {
            program = compiler::compile(&self.source, &context.includes(), &scene.switches())?;
        }
        output::warnings(&program.report);
        Ok((Arc::new(program), scene))
    }

    /// Refuses an output that would replace any file that was read to make `program` and its scene.
    pub fn check_output(&self, output: &Path, program: &Program, flags: &SceneFlags, context: &Context) -> Result<()> {
        let sources = program.report.sources.written().map(|source| disk::path_of(&source.name));
        let mut inputs = sources.chain(flags.files()).chain(self.course_files.iter().cloned());
        if let Some(input) = inputs.find(|input| disk::is_same_file(input, output)) {
            bail!(tr!(
                context.language(),
                cli.output_is_input,
                output = disk::name_of(output),
                input = disk::name_of(&input)
            ));
        }
        Ok(())
    }
}

pub fn find_step<'a>(course: &'a Course, number: &str, language: Language) -> Result<&'a Step> {
    course.find(number).ok_or_else(|| anyhow!(tr!(language, cli.no_such_target, number)))
}

/// Any number of targets, for the commands that print a table.
#[derive(Args)]
pub struct Targets {
    #[arg(value_name = "TARGET", help = HELP, required_unless_present = "all")]
    pub names: Vec<PathBuf>,
    /// Every step of the course
    #[arg(long)]
    pub all: bool,
}

impl Targets {
    pub fn find(&self, context: &Context) -> Result<Vec<Target>> {
        let mut targets = Vec::new();
        if self.all {
            let course = context.course()?;
            targets.extend(course.steps().map(|step| Target::of_step(&step.number, step, &course)));
        }
        for name in &self.names {
            targets.push(Target::find(name, context)?);
        }
        Ok(targets)
    }
}
