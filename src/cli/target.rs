//! From a `TARGET` and the scene's flags to something that can be drawn.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::Args;

use super::flags::SceneFlags;
use super::{Context, output};
use crate::compiler::{self, Program, Source};
use crate::course::{Course, Staging, Step};
use crate::files::text;
use crate::scene::Scene;

pub const HELP: &str = "A step (27.3), a lesson's finished effect (28) or a .shader file";

pub struct Target {
    /// As it was asked for.
    pub name: String,
    source: Source,
    staging: Option<Staging>,
}

impl Target {
    pub fn find(name: &Path, context: &Context) -> Result<Self> {
        let is_shader = name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("shader"));
        let text = name.to_string_lossy();
        if is_shader || (name.exists() && !name.is_dir()) {
            return Ok(Self { name: text.into(), source: text::read_source(name)?, staging: None });
        }
        Ok(Self::of_step(&text, find_step(&context.course()?, &text)?))
    }

    fn of_step(name: &str, step: &Step) -> Self {
        Self { name: name.into(), source: step.shader.clone(), staging: Some(step.staging.clone()) }
    }

    /// Prints the shader's warnings, so that nothing is left out of a picture in silence.
    pub fn stage(&self, flags: &SceneFlags, context: &Context) -> Result<(Arc<Program>, Scene)> {
        let mut scene =
            self.staging.as_ref().map_or_else(|| Scene::flat(flags.size), |staging| staging.scene(flags.size));
        flags.apply(&mut scene)?;

        let mut switches = scene.switches();
        switches.extend(flags.properties.switches());
        let mut program = compiler::compile(&self.source, &context.includes(), &switches)?;
        flags.properties.apply(&program, &mut scene)?;
        if !program.suits(&scene.switches()) {
            program = compiler::compile(&self.source, &context.includes(), &scene.switches())?;
        }
        output::warnings(&program.report);
        Ok((Arc::new(program), scene))
    }
}

pub fn find_step<'a>(course: &'a Course, number: &str) -> Result<&'a Step> {
    course
        .find(number)
        .ok_or_else(|| anyhow!("there is no step, lesson or file `{number}`. `shadebook list` shows the steps."))
}

/// For the commands that print a table.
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
            targets.extend(context.course()?.steps().map(|step| Target::of_step(&step.number, step)));
        }
        for name in &self.names {
            targets.push(Target::find(name, context)?);
        }
        Ok(targets)
    }
}
