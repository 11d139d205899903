//! Time and memory.

use std::time::{Duration, Instant};

use egui::{Context, FullOutput, RawInput};

/// In milliseconds.
pub fn quantile(times: &mut [Duration], share: f32) -> f32 {
    times.sort();
    times.get((times.len() as f32 * share) as usize).map_or(f32::NAN, |time| time.as_secs_f32() * 1000.0)
}

/// Times a frame from its input to its triangles and textures being on their way to the GPU. Plugins
/// run in the order added, so the window's lean painter has finished before this stops.
#[derive(Default)]
pub struct Stopwatch {
    started: Option<(Instant, Duration)>,
    pub last_frame: Duration,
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

pub fn memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let resident =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse::<f32>().ok());
    format!("{:.0} MB", resident.unwrap_or(f32::NAN) * 1024.0 / 1e6)
}
