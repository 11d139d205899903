//! A student who works the window from a script, and prints a row of the table after each phase.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, RawInput, Ui, ViewportCommand};
use shadebook::app::Window;
use shadebook::compiler::FileId;

use crate::gauges::{Stopwatch, memory, quantile};
use crate::gestures::{add_number, change_number, click, key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Play,
    Scrub,
    Type,
    Rest,
    /// Plays, with a pixel in the debugger.
    Inspect,
    /// Goes to the next step once a second.
    Turn,
}

pub struct Scripted {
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

    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        self.window.logic(ctx, frame);
    }

    fn on_exit(&mut self) {
        self.window.on_exit();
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
    pub fn new(window: Window, lesson: Option<&str>, script: &[(Phase, f32)]) -> Self {
        let script = script.iter().rev().copied().collect();
        Self { window, lesson: lesson.map(String::from), script, shown: 0, run: None, events: Vec::new() }
    }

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
        self.window.workspace().viewport.panes().iter().all(|pane| pane.frame.is_some())
    }

    fn next_phase(&mut self, ctx: &Context) {
        let before = self.run.take().map(|run| self.report(run));
        let Some((phase, seconds)) = self.script.pop() else {
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        };
        match phase {
            Phase::Play if before.is_some() => self.events.extend([key(Key::Escape), key(Key::Space)].concat()),
            Phase::Play | Phase::Scrub | Phase::Turn => {}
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
            Phase::Turn if now < run.next_key => {}
            Phase::Turn => {
                run.next_key += Duration::from_secs(1);
                self.events.extend(key(Key::ArrowRight));
            }
            Phase::Type => {
                let typed = run.typed.take_if(|(_, before)| shown_code(&self.window) != *before);
                run.latencies.extend(typed.map(|(at, _)| now - at));
            }
            // The first moments of rest finish what typing began.
            Phase::Rest if now < run.next_key => run.frames.clear(),
            Phase::Rest => {}
        }
        let has_key = matches!(run.phase, Phase::Type | Phase::Turn) && run.typed.is_none();
        let wake = if has_key { run.next_key } else { run.end };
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
        let size = self.window.workspace().scene.scene.size;
        let latency =
            (phase == Phase::Type).then(|| format!("{:.0} ms at {}×{}", quantile(&mut latencies, 0.5), size.x, size.y));
        println!("| {lesson} | {phase:?} | {count} | {work} | {} | {} |", latency.unwrap_or_default(), memory());
    }
}

/// The shader whose picture is in the CPU's pane.
fn shown_code(window: &Window) -> Arc<str> {
    let drawn = window.workspace().viewport.panes()[1].frame.as_ref().expect("the script waits for pictures");
    drawn.request.inputs.program.report.sources.get(FileId::MAIN).text.clone()
}
