//! `shadebook bench`.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::flags::SceneFlags;
use super::render::Renderer;
use super::target::Targets;
use super::{Context, output};
use crate::compiler::Program;
use crate::cpu;
use crate::gpu::Gpu;
use crate::scene::{Picture, Scene};

/// Frames that are not counted, in which pipelines are built, textures uploaded and caches filled.
const WARM_UP: usize = 3;

#[derive(Args)]
#[command(after_help = "\
Examples:
  shadebook bench 28 --size 1920x1080 --time 2
  shadebook bench 27 28 29 30 31 32 --size 512x512 --json")]
pub struct Bench {
    #[command(flatten)]
    targets: Targets,
    /// How many frames the median is taken from
    #[arg(long, value_name = "N", default_value_t = 21, value_parser = clap::value_parser!(u16).range(1..))]
    frames: u16,
    /// Time only this renderer
    #[arg(long)]
    renderer: Option<Renderer>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneFlags,
}

/// In milliseconds. `None` for a renderer that was not timed.
#[derive(Clone, Copy)]
struct Times {
    gpu: Option<f64>,
    cpu: Option<f64>,
}

impl Times {
    fn geometric_mean(all: &[(&str, Self)]) -> Self {
        let mean = |time: fn(Self) -> Option<f64>| {
            let logarithms: Option<f64> = all.iter().map(|&(_, times)| time(times).map(f64::ln)).sum();
            logarithms.map(|sum| (sum / all.len() as f64).exp())
        };
        Self { gpu: mean(|times| times.gpu), cpu: mean(|times| times.cpu) }
    }

    fn cpu_speed(self) -> Option<f64> {
        Some(self.gpu? / self.cpu?)
    }
}

impl Bench {
    pub fn run(&self, context: &Context) -> Result<ExitCode> {
        let targets = self.targets.find(context)?;
        let times = |renderer| self.renderer.is_none_or(|only| only == renderer);
        let mut gpu = times(Renderer::Gpu).then(Gpu::headless).transpose()?;

        let mut results = Vec::new();
        for target in output::progress(targets.len() as u64, "targets").wrap_iter(targets.iter()) {
            let (program, scene) = target.stage(&self.scene, context)?;
            let cpu = times(Renderer::Cpu).then(|| self.time_cpu(&program, &scene)).transpose()?;
            let gpu = gpu.as_mut().map(|gpu| self.time_gpu(gpu, &program, &scene)).transpose()?;
            results.push((&*target.name, Times { gpu, cpu }));
        }

        let adapter = gpu.map(|gpu| gpu.adapter_name());
        if self.json { self.print_json(adapter, &results) } else { self.print_table(adapter, results) }?;
        Ok(ExitCode::SUCCESS)
    }

    fn time_cpu(&self, program: &Program, scene: &Scene) -> Result<f64> {
        let mut picture = Picture::default();
        self.median(|| {
            let start = Instant::now();
            cpu::render_into(program, scene, &mut picture, &AtomicBool::new(false))?;
            Ok(start.elapsed())
        })
    }

    fn time_gpu(&self, gpu: &mut Gpu, program: &Arc<Program>, scene: &Scene) -> Result<f64> {
        cpu::check_loops(program, scene, &AtomicBool::new(false))?;
        self.median(|| Ok(gpu.time(program, scene)?))
    }

    fn median(&self, frame: impl FnMut() -> Result<Duration>) -> Result<f64> {
        let mut all: Vec<_> =
            std::iter::repeat_with(frame).take(WARM_UP + usize::from(self.frames)).collect::<Result<_>>()?;
        let counted = &mut all[WARM_UP..];
        counted.sort();
        Ok(counted[counted.len() / 2].as_secs_f64() * 1e3)
    }

    /// The outer figures are the geometric means.
    fn print_json(&self, adapter: Option<String>, results: &[(&str, Times)]) -> Result<()> {
        let mean = Times::geometric_mean(results);
        let targets = results.iter().map(|(name, times)| {
            json!({"target": name, "gpu_ms": times.gpu, "cpu_ms": times.cpu, "cpu_speed": times.cpu_speed()})
        });
        output::json(&json!({
            "adapter": adapter,
            "threads": rayon::current_num_threads(),
            "size": self.scene.size,
            "gpu_ms": mean.gpu,
            "cpu_ms": mean.cpu,
            "cpu_speed": mean.cpu_speed(),
            "targets": targets.collect::<Vec<_>>(),
        }))
    }

    fn print_table(&self, adapter: Option<String>, mut results: Vec<(&str, Times)>) -> Result<()> {
        if results.len() > 1 {
            results.push(("geometric mean", Times::geometric_mean(&results)));
        }
        let cell = |figure: Option<f64>, unit| figure.map_or("-".into(), |figure| format!("{figure:.2}{unit}"));
        let rows = results.iter().map(|(name, times)| {
            [name.to_string(), cell(times.gpu, " ms"), cell(times.cpu, " ms"), cell(times.cpu_speed(), "×")]
        });
        let (size, threads) = (self.scene.size, rayon::current_num_threads());
        let adapter = adapter.map(|name| format!(", GPU {name}")).unwrap_or_default();
        output::print(format_args!(
            "{}×{}, median of {} frames, {threads} CPU threads{adapter}",
            size.x, size.y, self.frames
        ))?;
        output::table(["target", "GPU", "CPU", "CPU's speed"], rows.collect())
    }
}
