//! `shadebook render`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ValueEnum};
use image::ImageFormat;

use super::flags::{self, SceneFlags};
use super::target::{self, Target};
use super::{Context, output};
use crate::compiler::Program;
use crate::files::export::Clip;
use crate::gpu::{self, Gpu};
use crate::language::Language;
use crate::scene::{Picture, Scene};
use crate::{cpu, disk, tr};

#[derive(Args)]
#[command(after_help = "\
Examples:
  shadebook render 28 --time 2 -o ripple.png
  shadebook render 27 --set _MainTex=photo.jpg --set _Theta=-0.5 -o turned.png
  shadebook render 32 --seconds 4 --fps 25 --size 400x400 -o lava.gif
  shadebook render Toon.shader --mesh sphere --light -1,1,-1 --renderer cpu -o toon.png")]
pub struct Render {
    #[arg(help = target::HELP)]
    target: PathBuf,
    /// A .png or a .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// [default: the GPU where there is a real one]
    #[arg(long)]
    renderer: Option<Renderer>,
    /// Save an animation of this length, which starts at --time. Ctrl+C cancels it
    #[arg(long, value_name = "S", value_parser = flags::number, allow_hyphen_values = true)]
    seconds: Option<f32>,
    /// The animation's frames a second
    #[arg(long, value_name = "N", default_value_t = 25, requires = "seconds")]
    fps: u16,
    #[command(flatten)]
    scene: SceneFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Renderer {
    Gpu,
    Cpu,
}

impl Render {
    pub fn run(&self, context: &Context) -> Result<ExitCode> {
        let seconds = match ImageFormat::from_path(&self.output) {
            Ok(ImageFormat::Png) => self.seconds,
            Ok(ImageFormat::Gif) => self.seconds.or(Some(1.0 / f32::from(self.fps))),
            _ => super::wrong_usage("the name after -o must end in .png or .gif"),
        };
        let target = Target::find(&self.target, context)?;
        let (program, mut scene) = target.stage(&self.scene, context)?;
        target.check_output(&self.output, &program, &self.scene, context)?;
        let mut gpu = self.gpu(context.language())?;

        let Some(seconds) = seconds else {
            disk::save_png(&self.output, &draw(gpu.as_mut(), &program, &scene)?)?;
            warn_if_empty(&program, &scene, [scene.time], context.language())?;
            return Ok(ExitCode::SUCCESS);
        };
        let clip = Clip { start: scene.time, seconds, fps: self.fps };
        let progress = output::progress(clip.frames().into(), "frames");
        disk::save_animation(&self.output, clip, |time| {
            scene.time = time;
            draw(gpu.as_mut(), &program, &scene).inspect(|_| progress.inc(1))
        })?;
        progress.finish_and_clear();
        warn_if_empty(&program, &scene, (0..clip.frames()).map(|frame| clip.time_of(frame)), context.language())?;
        Ok(ExitCode::SUCCESS)
    }

    /// Opens the GPU, or gives `None` to render on the CPU. A choice that is left to us is reported.
    fn gpu(&self, language: Language) -> Result<Option<Gpu>> {
        let (gpu, choice) = match self.renderer {
            Some(Renderer::Cpu) => return Ok(None),
            Some(Renderer::Gpu) => return Ok(Some(Gpu::headless()?)),
            None => match Gpu::headless() {
                // Our own renderer is quicker than an emulated GPU, whose compiler can also take minutes over loops.
                Ok(gpu) if gpu.is_software() => {
                    (None, tr!(language, cli.on_cpu_software_adapter, adapter = gpu.adapter_name()))
                }
                Ok(gpu) => {
                    let choice = tr!(language, cli.on_gpu, adapter = gpu.adapter_name());
                    (Some(gpu), choice)
                }
                Err(gpu::Error::NoAdapter) => (None, tr!(language, cli.on_cpu_no_adapter)),
                Err(error) => (None, tr!(language, cli.on_cpu_gpu_failed, error)),
            },
        };
        output::note(choice);
        Ok(gpu)
    }
}

/// Says why nothing is drawn, if that is so at every one of `times`.
fn warn_if_empty(
    program: &Program,
    scene: &Scene,
    times: impl IntoIterator<Item = f32>,
    language: Language,
) -> Result<()> {
    let mut last = None;
    for time in times {
        last = cpu::why_empty(program, &Scene { time, ..scene.clone() }, &false.into())?;
        if last.is_none() {
            break;
        }
    }
    if let Some(absence) = last {
        let (cause, evidence) = (absence.cause.message(language), absence.evidence(program, language));
        output::note(tr!(language, cli.nothing_drawn, cause, evidence));
    }
    Ok(())
}

fn draw(gpu: Option<&mut Gpu>, program: &Arc<Program>, scene: &Scene) -> Result<Picture> {
    let Some(gpu) = gpu else { return Ok(cpu::render(program, scene)?) };
    // An endless loop could keep the GPU for a long time before it is reported.
    cpu::check_loops(program, scene, &false.into())?;
    Ok(gpu.render(program, scene)?)
}
