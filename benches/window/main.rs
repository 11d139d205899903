//! Measures the real window: `cargo bench --bench window [-- MINUTES]`. It needs a display, and
//! `xvfb-run -s '-screen 0 1920x1080x24'` will do. Memory is read from `/proc`, so on Linux only.
//!
//! Each measurement is a process of its own, in which a scripted student works the window.

mod gauges;
mod gestures;
mod student;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use egui::{Ui, ViewportCommand};
use shadebook::app::{self, Launch, Options, Window};
use shadebook::course::Course;

use gauges::{memory, quantile};
use student::{Phase, Scripted};

const STARTS: usize = 9;

fn main() -> anyhow::Result<()> {
    use Phase::*;
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["empty"] => eframe::run_native("empty", full_hd(), Box::new(|_| Ok(Box::new(Empty))))
            .map_err(|error| anyhow::anyhow!("{error}")),
        ["start"] => study(None, &[]),
        ["lesson", lesson] => {
            study(Some(lesson), &[(Play, 10.0), (Scrub, 10.0), (Type, 12.0), (Rest, 4.0), (Inspect, 10.0)])
        }
        ["course"] => study(Some("0.1"), &[(Turn, 25.0)]),
        ["heavy"] => study(Some("benches/shaders/crawl.shader"), &[(Play, 10.0), (Scrub, 10.0)]),
        ["soak", lesson, minutes] => study(Some(lesson), &[(Play, 40.0), (Type, 20.0)].repeat(minutes.parse()?)),
        [] => survey("0"),
        [minutes] => survey(minutes),
        _ => anyhow::bail!("usage: cargo bench --bench window [-- MINUTES]"),
    }
}

fn survey(minutes: &str) -> anyhow::Result<()> {
    let myself = || std::env::current_exe().map(Command::new);
    let (mut empty, mut page, mut panes) = (Start::default(), Start::default(), Start::default());
    for _ in 0..STARTS {
        Start::measure(myself()?.arg("empty"), [&mut empty])?;
        Start::measure(myself()?.arg("start"), [&mut page, &mut panes])?;
    }
    println!("\n| start, median of {STARTS} | time | over an empty window | memory |\n|---|--:|--:|--:|");
    let baseline = quantile(&mut empty.times, 0.5);
    for (name, mut start) in
        [("an empty eframe window", empty), ("a lesson's first frame", page), ("pictures in both panes", panes)]
    {
        let time = quantile(&mut start.times, 0.5);
        println!("| {name} | {time:.0} ms | {:.2}× | {} |", time / baseline, start.memory);
    }

    println!(
        "\n| lesson | doing | frames | a second | UI thread: median | 99th percentile | key to CPU picture | memory |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let lessons = Course::built_in().lessons;
    for lesson in &lessons {
        myself()?.args(["lesson", &lesson.number]).status()?;
    }
    myself()?.arg("course").status()?;
    myself()?.arg("heavy").status()?;
    if minutes != "0" {
        let last = &lessons[lessons.len() - 1].number;
        myself()?.args(["soak", last, minutes]).status()?;
    }
    Ok(())
}

/// How long processes took to reach some point.
#[derive(Default)]
struct Start {
    times: Vec<Duration>,
    memory: String,
}

impl Start {
    /// The process prints its memory at each of the points.
    fn measure<const N: usize>(command: &mut Command, points: [&mut Self; N]) -> anyhow::Result<()> {
        let start = Instant::now();
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().expect("it was piped")).lines();
        for (point, line) in points.into_iter().zip(lines) {
            point.times.push(start.elapsed());
            point.memory = line?;
        }
        anyhow::ensure!(child.wait()?.success(), "the window did not open");
        Ok(())
    }
}

fn full_hd() -> eframe::NativeOptions {
    let options = app::native_options();
    eframe::NativeOptions { viewport: options.viewport.clone().with_inner_size([1920.0, 1080.0]), ..options }
}

fn study(target: Option<&str>, script: &[(Phase, f32)]) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let options = Options { target: target.map(Into::into), ..Options::default() };
    let launch = Launch::new(options)?;
    let create = |creation: &eframe::CreationContext| {
        let (workspace, platform, _) = launch.open(folder.path().into(), &creation.egui_ctx);
        let student = Scripted::new(Window::new(creation, workspace, platform), target, script);
        Ok(Box::new(student) as Box<dyn eframe::App>)
    };
    eframe::run_native("shadebook", full_hd(), Box::new(create)).map_err(|error| anyhow::anyhow!("{error}"))
}

struct Empty;

impl eframe::App for Empty {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        ui.request_repaint();
        // The first frame is on the screen once the second begins.
        if ui.cumulative_frame_nr() == 1 {
            println!("{}", memory());
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
