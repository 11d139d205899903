//! Measures the real window: `cargo bench --bench window [-- MINUTES]`. It needs a display, and
//! `xvfb-run -s '-screen 0 1920x1080x24'` will do. Memory is read from `/proc`, so on Linux only.
//!
//! Each measurement is a process of its own, in which a scripted student works the window.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, PointerButton, RawInput, Ui, ViewportCommand};
use shadebook::app::{self, Launch, Options, Window};
use shadebook::course::Course;
use shadebook::store::Store;

const STARTS: usize = 9;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["empty"] => open(|_| Box::new(Empty)),
        ["start"] => study(None, Vec::new()),
        ["lesson", lesson] => study(
            Some(lesson),
            [(Phase::Play, 4.0), (Phase::Scrub, 3.0), (Phase::Type, 5.0), (Phase::Rest, 4.0)].into(),
        ),
        ["soak", lesson, minutes] => {
            study(Some(lesson), [(Phase::Play, 40.0), (Phase::Type, 20.0)].repeat(minutes.parse()?))
        }
        [] => survey("0"),
        [minutes] => survey(minutes),
        _ => anyhow::bail!("usage: cargo bench --bench window [-- MINUTES]"),
    }
}

fn survey(minutes: &str) -> anyhow::Result<()> {
    let myself = || std::env::current_exe().map(Command::new);
    let (mut times, mut memory) = ([Vec::new(), Vec::new()], [String::new(), String::new()]);
    for (which, role) in ["empty", "start"].into_iter().enumerate().cycle().take(2 * STARTS) {
        let start = Instant::now();
        let mut child = myself()?.arg(role).stdout(Stdio::piped()).spawn()?;
        memory[which].clear();
        BufReader::new(child.stdout.take().expect("it was piped")).read_line(&mut memory[which])?;
        times[which].push(start.elapsed());
        anyhow::ensure!(child.wait()?.success(), "the window did not open");
    }
    let [empty, lesson] = times.map(|mut times| quantile(&mut times, 0.5));
    println!("start to first frame, median of {STARTS}:");
    println!("  empty eframe window  {empty:6.1} ms  {}", memory[0].trim());
    println!("  lesson, both panes   {lesson:6.1} ms  {}  {:.2}× the time", memory[1].trim(), lesson / empty);

    let lessons = Course::built_in().lessons;
    for lesson in &lessons {
        println!("lesson {}:", lesson.number);
        myself()?.args(["lesson", &lesson.number]).status()?;
    }
    if minutes != "0" {
        let last = &lessons[lessons.len() - 1].number;
        println!("lesson {last} for {minutes} minutes:");
        myself()?.args(["soak", last, minutes]).status()?;
    }
    Ok(())
}

fn open(create: impl FnOnce(&Context) -> Box<dyn eframe::App>) -> anyhow::Result<()> {
    let mut options = app::native_options();
    options.viewport = options.viewport.with_inner_size([1920.0, 1080.0]);
    eframe::run_native("bench", options, Box::new(|creation| Ok(create(&creation.egui_ctx))))
        .map_err(|error| anyhow::anyhow!("{error}"))
}

fn study(target: Option<&str>, mut script: Vec<(Phase, f32)>) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let launch = Launch::new(Options { target: target.map(String::from), ..Options::default() })?;
    script.reverse();
    open(|ctx| {
        let window = Window::new(ctx, launch, Arc::new(Store::open(folder.path(), || {})));
        Box::new(Scripted { window, script, shown: 0, run: None, events: Vec::new() })
    })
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

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Play,
    Scrub,
    Type,
    Rest,
}

struct Scripted {
    window: Window,
    /// Last first, each with its seconds.
    script: Vec<(Phase, f32)>,
    /// How many frames have had a picture in both panes.
    shown: u32,
    run: Option<Run>,
    events: Vec<Event>,
}

struct Run {
    phase: Phase,
    end: Instant,
    frames: Vec<Duration>,
    /// When the last key was typed, and the length of the code that the CPU pane then showed.
    typed: Option<(Instant, usize)>,
    next_key: Instant,
    latencies: Vec<Duration>,
}

impl eframe::App for Scripted {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.window.clear_color(visuals)
    }

    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.append(&mut self.events);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let (waited, start) = (time_without_a_core(), Instant::now());
        self.window.ui(ui, frame);
        let took = start.elapsed().saturating_sub(time_without_a_core() - waited);
        self.shown += u32::from(self.window.panes().iter().all(Option::is_some));
        match &mut self.run {
            Some(run) if start < run.end => {
                run.frames.push(took);
                self.act(ui);
            }
            _ if self.shown >= 2 => self.next_phase(ui),
            _ if self.shown == 1 => ui.request_repaint(),
            _ => {}
        }
    }
}

impl Scripted {
    fn next_phase(&mut self, ctx: &Context) {
        let before = self.run.take().map(|run| self.report(run));
        let Some((phase, seconds)) = self.script.pop() else {
            if before.is_none() && self.shown == 2 {
                println!("{}", memory());
            }
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        };
        match phase {
            Phase::Play if before.is_some() => self.events.extend([key(Key::Escape), key(Key::Space)].concat()),
            Phase::Play | Phase::Scrub => {}
            Phase::Type => {
                // A frame's step pauses time, and the code is at the bottom right.
                let (pos, button, modifiers) =
                    (ctx.content_rect().lerp_inside([0.97, 0.85]), PointerButton::Primary, Modifiers::NONE);
                self.events.extend(key(Key::Period));
                self.events.extend([true, false].map(|pressed| Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers,
                }));
            }
            Phase::Rest => self.events.push(Event::PointerGone),
        }
        let (now, after) = (Instant::now(), Duration::from_secs_f32);
        self.run = Some(Run {
            phase,
            end: now + after(seconds),
            frames: Vec::new(),
            typed: None,
            next_key: now + after(1.5),
            latencies: Vec::new(),
        });
        ctx.request_repaint();
    }

    fn act(&mut self, ctx: &Context) {
        let Some(run) = &mut self.run else { return };
        let now = Instant::now();
        match run.phase {
            Phase::Play => {}
            Phase::Scrub => self.events.extend(key(Key::Comma)),
            Phase::Type => {
                let shown = self.window.panes()[1].and_then(|drawn| drawn.shot.program.report.sources.written().next());
                let length = shown.map_or(0, |source| source.text.len());
                if let Some((at, _)) = run.typed.take_if(|&mut (_, before)| length != before) {
                    run.latencies.push(now - at);
                }
                if run.typed.is_none() && now >= run.next_key {
                    (run.typed, run.next_key) = (Some((now, length)), now + Duration::from_millis(200));
                    self.events.push(Event::Text(" ".into()));
                }
            }
            // The first moments of rest finish what typing began.
            Phase::Rest if now < run.next_key => run.frames.clear(),
            Phase::Rest => {}
        }
        let wake = if run.phase == Phase::Type && run.typed.is_none() { run.next_key } else { run.end };
        ctx.request_repaint_after(if self.events.is_empty() {
            wake.saturating_duration_since(now)
        } else {
            Duration::ZERO
        });
    }

    fn report(&self, Run { phase, mut frames, mut latencies, .. }: Run) {
        let count = frames.len();
        let mut line = format!("  {:5} {count:4} frames", format!("{phase:?}"));
        if phase != Phase::Rest {
            let (median, slow) = (quantile(&mut frames, 0.5), quantile(&mut frames, 0.99));
            line += &format!(", UI thread {median:.2} ms median, {slow:.2} ms at the 99th percentile, {}", memory());
        }
        if phase == Phase::Type {
            let (size, median) = (self.window.scene().size, quantile(&mut latencies, 0.5));
            line += &format!(", key to {}×{} CPU picture {median:.1} ms median", size.x, size.y);
        }
        println!("{line}");
    }
}

fn key(key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    })
}

/// In milliseconds.
fn quantile(times: &mut [Duration], share: f32) -> f32 {
    times.sort();
    times.get((times.len() as f32 * share) as usize).map_or(f32::NAN, |time| time.as_secs_f32() * 1000.0)
}

/// How long this thread has stood ready while others had every core, as a software GPU's often do.
/// Time spent blocked is not in it, and so still counts against the UI thread.
fn time_without_a_core() -> Duration {
    let times = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(times.split(' ').nth(1).and_then(|nanos| nanos.parse().ok()).unwrap_or(0))
}

fn memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let resident =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse::<f32>().ok());
    format!("{:.0} MB resident", resident.unwrap_or(f32::NAN) * 1024.0 / 1e6)
}
