//! How many rows go into one submission.
//!
//! A submission cannot be interrupted. A slow frame is therefore drawn in strips, so that the desktop and our own
//! window get their share of the GPU, the system's watchdog never fires, and a newer frame can take over. The first
//! strip is small, and the time that each takes decides the size of the next.

use std::time::Duration;

use crate::compiler::{LOOP_ITERATIONS, Program};
use crate::scene::Scene;

/// How long a strip may take.
const STRIP_TIME: Duration = Duration::from_millis(50);
/// The most that is drawn before anything is known of the cost.
const FIRST_PIXELS: f64 = 16_384.0;
/// The most operations that the first strip may run, should every loop use all its iterations.
const FIRST_OPERATIONS: f64 = 2e10;
const ALL_PIXELS: f64 = Scene::MAX_SIDE.pow(2) as f64;

pub struct Strips {
    pixels: f64,
    least_pixels: f64,
    /// The quickest strip so far. It bounds what a strip costs whatever its size, since each shades the whole mesh.
    quickest: Duration,
}

impl Strips {
    /// For a frame of unknown cost.
    pub fn cautious(program: &Program) -> Self {
        let operations: usize = program.passes.iter().map(|pass| pass.stages.fragment.len()).sum();
        let iterations = if program.loops.is_empty() { 1 } else { LOOP_ITERATIONS };
        Self::of_at_least(FIRST_PIXELS.min(FIRST_OPERATIONS / (operations as f64 * f64::from(iterations))))
    }

    pub fn whole_frame() -> Self {
        Self::of_at_least(ALL_PIXELS)
    }

    fn of_at_least(pixels: f64) -> Self {
        Self { pixels, least_pixels: pixels, quickest: Duration::MAX }
    }

    pub fn rows(&self, width: u32) -> u32 {
        ((self.pixels / f64::from(width)) as u32).max(1)
    }

    /// Grows or shrinks in coarse steps, as a strip's time is only partly in proportion to its pixels.
    pub fn record(&mut self, pixels: u32, elapsed: Duration) {
        self.quickest = self.quickest.min(elapsed);
        // Where even the quickest strip is slow, smaller ones would only repeat the mesh's cost more often.
        let load = elapsed.div_duration_f64(STRIP_TIME.max(3 * self.quickest));
        let drawn = f64::from(pixels);
        self.pixels = match load {
            ..0.5 => self.pixels.max(drawn * (0.5 / load).clamp(2.0, 8.0)),
            ..1.0 => self.pixels,
            _ => drawn / 2.0,
        }
        .clamp(self.least_pixels, ALL_PIXELS);
    }
}

/// Whether two frames of a program cost about the same. Any value may switch work on, and time may lengthen a loop
/// whose count the compiler does not know.
pub fn cost_is_alike(program: &Program, before: &Scene, now: &Scene) -> bool {
    let time_matters = !program.loops.is_empty() && program.is_animated();
    *before == Scene { time: if time_matters { now.time } else { before.time }, ..now.clone() }
}
