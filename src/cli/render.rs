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
use crate::cpu;
use crate::files::export::{self, Clip};
use crate::gpu::{self, Gpu};
use crate::scene::{Picture, Scene};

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
    /// [default: the GPU where there is one]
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
        let (program, mut scene) = Target::find(&self.target, context)?.stage(&self.scene, context)?;
        let mut gpu = self.gpu()?;

        let Some(seconds) = seconds else {
            export::png(&self.output, &draw(gpu.as_mut(), &program, &scene)?)?;
            return Ok(ExitCode::SUCCESS);
        };
        let clip = Clip { start: scene.time, seconds, fps: self.fps };
        let progress = output::progress(clip.frames().into(), "frames");
        export::animation(&self.output, clip, |time| {
            scene.time = time;
            draw(gpu.as_mut(), &program, &scene).inspect(|_| progress.inc(1))
        })?;
        Ok(ExitCode::SUCCESS)
    }

    /// `None` for the CPU. A choice that is left to us is reported.
    fn gpu(&self) -> Result<Option<Gpu>> {
        match self.renderer {
            Some(Renderer::Cpu) => Ok(None),
            Some(Renderer::Gpu) => Ok(Some(Gpu::headless()?)),
            None => {
                let gpu = Gpu::headless();
                output::note(match &gpu {
                    Ok(gpu) => format!("Rendering on the GPU ({}).", gpu.adapter_name()),
                    Err(gpu::Error::NoAdapter) => "Rendering on the CPU: no graphics adapter was found.".into(),
                    Err(error) => format!("Rendering on the CPU: {error}"),
                });
                Ok(gpu.ok())
            }
        }
    }
}

fn draw(gpu: Option<&mut Gpu>, program: &Arc<Program>, scene: &Scene) -> Result<Picture> {
    Ok(match gpu {
        Some(gpu) => cpu::check_loops(program, scene, &false.into()).map(|()| gpu.render(program, scene))??,
        None => cpu::render(program, scene)?,
    })
}
