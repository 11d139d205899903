//! Measures the real window: `cargo bench --bench window [-- MINUTES]`. It needs a display, and
//! `xvfb-run -s '-screen 0 1920x1080x24'` will do. Memory is read from `/proc`, so on Linux only.
//!
//! Each measurement is a process of its own, in which a scripted student works the window.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Context, Event, FullOutput, Key, Modifiers, PointerButton, RawInput, Ui, ViewportCommand};
use shadebook::app::{self, Options, Window};
use shadebook::compiler::FileId;
use shadebook::course::Course;
use shadebook::store::Store;

const STARTS: usize = 9;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["empty"] => eframe::run_native("empty", full_hd(), Box::new(|_| Ok(Box::new(Empty))))
            .map_err(|error| anyhow::anyhow!("{error}")),
        ["start"] => study(None, Vec::new()),
        ["lesson", lesson] => study(
            Some(lesson),
            [
                (Phase::Play, 10.0),
                (Phase::Scrub, 10.0),
                (Phase::Type, 12.0),
                (Phase::Rest, 4.0),
                (Phase::Inspect, 10.0),
            ]
            .into(),
        ),
        ["heavy"] => study(Some("benches/shaders/crawl.shader"), [(Phase::Play, 10.0), (Phase::Scrub, 10.0)].into()),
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

fn study(target: Option<&str>, mut script: Vec<(Phase, f32)>) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let options = Options { target: target.map(String::from), ..Options::default() };
    script.reverse();
    app::open(options, full_hd(), |creation, launch| {
        let window = Window::new(creation, launch, Arc::new(Store::open(folder.path(), || {})));
        Scripted { window, lesson: target.map(String::from), script, shown: 0, run: None, events: Vec::new() }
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
    /// Plays, with a pixel in the debugger.
    Inspect,
}

struct Scripted {
    window: Window,
    /// `None` if only the start is measured.
    lesson: Option<String>,
    /// Last first, each with its seconds.
    script: Vec<(Phase, f32)>,
    /// How many frames have had a picture in both panes.
    shown: u32,
    run: Option<Run>,
    events: Vec<Event>,
}

struct Run {
    phase: Phase,
    seconds: f32,
    end: Instant,
    frames: Vec<Duration>,
    /// When the last key was typed, and the code that the CPU pane then showed.
    typed: Option<(Instant, Arc<str>)>,
    next_key: Instant,
    latencies: Vec<Duration>,
}

impl eframe::App for Scripted {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.window.clear_color(visuals)
    }

    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.append(&mut self.events);
        let now = Instant::now();
        if let Some(run) =
            self.run.as_mut().filter(|run| run.phase == Phase::Type && run.typed.is_none() && now >= run.next_key)
        {
            let code = shown_code(&self.window);
            input.events.extend(if run.latencies.is_empty() { add_number(&code) } else { change_number() });
            (run.typed, run.next_key) = (Some((now, code)), now + Duration::from_millis(150));
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if self.lesson.is_none() {
            return self.start(ui, frame);
        }
        let start = Instant::now();
        self.window.ui(ui, frame);
        self.shown += u32::from(self.has_pictures());
        match &mut self.run {
            Some(run) if start < run.end => {
                run.frames.push(ui.plugin_or_default::<Stopwatch>().lock().last_frame);
                self.act(ui);
            }
            _ if self.shown >= 2 => self.next_phase(ui),
            _ if self.shown == 1 => ui.request_repaint(),
            _ => {}
        }
    }
}

impl Scripted {
    /// A frame is on the screen once the next begins.
    fn start(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if ui.current_pass_index() == 0 {
            if ui.cumulative_frame_nr() == 1 {
                println!("{}", memory());
            }
            if self.has_pictures() && std::mem::replace(&mut self.shown, 1) == 0 {
                println!("{}", memory());
                return ui.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        eframe::App::ui(&mut self.window, ui, frame);
        if self.has_pictures() {
            ui.request_repaint();
        }
    }

    fn has_pictures(&self) -> bool {
        self.window.panes().iter().all(Option::is_some)
    }

    fn next_phase(&mut self, ctx: &Context) {
        let before = self.run.take().map(|run| self.report(run));
        let Some((phase, seconds)) = self.script.pop() else {
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        };
        match phase {
            Phase::Play if before.is_some() => self.events.extend([key(Key::Escape), key(Key::Space)].concat()),
            Phase::Play | Phase::Scrub => {}
            // A frame's step pauses time, and the code is at the bottom right.
            Phase::Type => self.events.extend([key(Key::Period), click(ctx, [0.97, 0.85])].concat()),
            Phase::Inspect => {
                self.events.extend([key(Key::Escape), key(Key::Space), click(ctx, [0.83, 0.33])].concat())
            }
            Phase::Rest => self.events.push(Event::PointerGone),
        }
        let (now, after) = (Instant::now(), Duration::from_secs_f32);
        self.run = Some(Run {
            phase,
            seconds,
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
            Phase::Play | Phase::Inspect => {}
            Phase::Scrub => self.events.extend(key(Key::Comma)),
            Phase::Type => {
                let typed = run.typed.take_if(|(_, before)| shown_code(&self.window) != *before);
                run.latencies.extend(typed.map(|(at, _)| now - at));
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

    fn report(&self, Run { phase, seconds, mut frames, mut latencies, .. }: Run) {
        let (lesson, count) = (self.lesson.as_deref().unwrap_or_default(), frames.len());
        let work = match phase {
            Phase::Rest => "| |".to_owned(),
            _ => format!(
                "{:.0} | {:.1} ms | {:.1} ms",
                count as f32 / seconds,
                quantile(&mut frames, 0.5),
                quantile(&mut frames, 0.99)
            ),
        };
        let size = self.window.scene().size;
        let latency =
            (phase == Phase::Type).then(|| format!("{:.0} ms at {}×{}", quantile(&mut latencies, 0.5), size.x, size.y));
        println!("| {lesson} | {phase:?} | {count} | {work} | {} | {} |", latency.unwrap_or_default(), memory());
    }
}

/// The shader whose picture is in the CPU's pane.
fn shown_code(window: &Window) -> Arc<str> {
    let drawn = window.panes()[1].expect("the script waits for pictures");
    drawn.shot.program.report.sources.get(FileId::MAIN).text.clone()
}

/// Multiplies the fragment shader's colour by a number, and leaves the cursor at that number's end.
fn add_number(code: &str) -> Vec<Event> {
    let frag = code.find(" frag(").expect("the lessons call it so");
    let (head, tail) = code.split_at(frag + code[frag..].find("return ").expect("it has a colour") + "return ".len());
    let paste = |(key, text)| chord(Modifiers::CTRL | Modifiers::COMMAND, key).into_iter().chain([Event::Paste(text)]);
    [(Key::A, format!(" * {tail}")), (Key::Home, format!("{head}0.999999"))].into_iter().flat_map(paste).collect()
}

/// To one that is new, or the driver would find the shader in its cache.
fn change_number() -> Vec<Event> {
    let digits = fastrand::u32(10_000..100_000).to_string();
    digits.chars().flat_map(|_| key(Key::Backspace)).chain([Event::Text(digits.clone())]).collect()
}

/// At those shares of the window's width and height.
fn click(ctx: &Context, place: [f32; 2]) -> [Event; 2] {
    let (pos, button, modifiers) = (ctx.content_rect().lerp_inside(place), PointerButton::Primary, Modifiers::NONE);
    [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers })
}

fn key(key: Key) -> [Event; 2] {
    chord(Modifiers::NONE, key)
}

fn chord(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

/// In milliseconds.
fn quantile(times: &mut [Duration], share: f32) -> f32 {
    times.sort();
    times.get((times.len() as f32 * share) as usize).map_or(f32::NAN, |time| time.as_secs_f32() * 1000.0)
}

/// Times a frame from its input to its triangles and textures being on their way to the GPU. Plugins
/// run in the order added, so the window's brush has finished before this stops.
#[derive(Default)]
struct Stopwatch {
    started: Option<(Instant, Duration)>,
    last_frame: Duration,
}

impl egui::Plugin for Stopwatch {
    fn debug_name(&self) -> &'static str {
        "stopwatch"
    }

    fn input_hook(&mut self, _: &Context, _: &mut RawInput) {
        self.started.get_or_insert_with(|| (Instant::now(), time_without_a_core()));
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        if let Some((start, waited)) = self.started.take_if(|_| !output.platform_output.requested_discard()) {
            self.last_frame = start.elapsed().saturating_sub(time_without_a_core() - waited);
        }
    }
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
    format!("{:.0} MB", resident.unwrap_or(f32::NAN) * 1024.0 / 1e6)
}
