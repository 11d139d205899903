//! `shadebook compare`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use image::ImageFormat;
use serde_json::json;

use super::flags::SceneFlags;
use super::target::Targets;
use super::{Context, output};
use crate::compare::{Comparison, TOLERANCE};
use crate::files::export;
use crate::gpu::Gpu;
use crate::{cpu, disk};

#[derive(Args)]
#[command(after_help = "\
Examples:
  shadebook compare 28 --time 2 -o sheet.png
  shadebook compare --all --time 1.5 --require 99.9")]
pub struct Compare {
    #[command(flatten)]
    targets: Targets,
    /// Save the GPU's frame, the CPU's and their difference side by side
    #[arg(short, long, value_name = "SHEET.png", conflicts_with = "all")]
    output: Option<PathBuf>,
    /// The percentage of pixels that must be within 2/255
    #[arg(long, value_name = "PERCENT", default_value = "99", value_parser = share)]
    require: f64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneFlags,
}

fn share(percent: &str) -> Result<f64, &'static str> {
    let percent = percent.trim_end_matches('%').parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
    percent.map(|percent: f64| percent / 100.0).ok_or("expected a number from 0 to 100")
}

impl Compare {
    pub fn run(&self, context: &Context) -> Result<ExitCode> {
        if let Some(sheet) = &self.output
            && (self.targets.names.len() > 1 || ImageFormat::from_path(sheet).ok() != Some(ImageFormat::Png))
        {
            super::wrong_usage("-o saves the sheet of one target, under a name that ends in .png");
        }
        let targets = self.targets.find(context)?;
        let mut gpu = Gpu::headless()?;

        let mut results = Vec::new();
        for target in output::progress(targets.len() as u64, "targets").wrap_iter(targets.iter()) {
            let (program, scene) = target.stage(&self.scene, context)?;
            // The CPU goes first, so that an endless loop never reaches the GPU.
            let on_cpu = cpu::render(&program, &scene)?;
            let on_gpu = gpu.render(&program, &scene)?;
            if let Some(sheet) = &self.output {
                target.check_output(sheet, &program, &self.scene, context)?;
                disk::save_png(sheet, &export::sheet(&on_gpu, &on_cpu))?;
            }
            results.push((&*target.name, Comparison::of(&on_gpu, &on_cpu)));
        }

        let adapter = gpu.adapter_name();
        if self.json { self.print_json(&adapter, &results) } else { self.print_table(&adapter, &results) }?;
        Ok(super::verdict(results.iter().all(|(_, comparison)| self.passes(comparison))))
    }

    fn passes(&self, comparison: &Comparison) -> bool {
        comparison.within_tolerance >= self.require
    }

    /// The outer figures are the worst of any target.
    fn print_json(&self, adapter: &str, results: &[(&str, Comparison)]) -> Result<()> {
        let comparisons = || results.iter().map(|(_, comparison)| comparison);
        let targets = results.iter().map(|(name, comparison)| {
            json!({
                "target": name,
                "pass": self.passes(comparison),
                "max_error": comparison.max_error,
                "within_2": comparison.within_tolerance,
                "worst_pixel": comparison.worst_pixel,
            })
        });
        output::json(&json!({
            "adapter": adapter,
            "pass": comparisons().all(|comparison| self.passes(comparison)),
            "max_error": comparisons().map(|comparison| comparison.max_error).max(),
            "within_2": comparisons().map(|comparison| comparison.within_tolerance).fold(1.0, f64::min),
            "targets": targets.collect::<Vec<_>>(),
        }))
    }

    fn print_table(&self, adapter: &str, results: &[(&str, Comparison)]) -> Result<()> {
        let rows = results.iter().map(|(name, comparison)| {
            let Comparison { max_error, within_tolerance, worst_pixel } = *comparison;
            [
                name.to_string(),
                // Rounded down, so that 100% means every pixel.
                format!("{:.3}%", (within_tolerance * 1e5).floor() / 1e3),
                format!("{max_error}/255"),
                if max_error == 0 { "-".into() } else { format!("{},{}", worst_pixel.x, worst_pixel.y) },
                if self.passes(comparison) { "pass" } else { "FAIL" }.into(),
            ]
        });
        output::print(format_args!("{}×{} on {adapter}", self.scene.size.x, self.scene.size.y))?;
        let within = format!("within {TOLERANCE}/255");
        output::table(["target", &within, "largest error", "worst pixel", "verdict"], rows.collect())
    }
}
