//! The first frame. eframe shows the window only once it has been painted, so it is laid out again
//! and again until the workers have filled it. That spares the student black panes, and two paints.

use std::num::NonZero;
use std::time::{Duration, Instant};

use egui::Context;

/// After this long, the window opens with whatever it has.
const PATIENCE: Duration = Duration::from_millis(120);
const PAUSE: Duration = Duration::from_millis(4);

pub struct Opening {
    deadline: Instant,
    usual_passes: NonZero<usize>,
}

impl Opening {
    pub fn new(ctx: &Context) -> Self {
        let usual_passes = ctx.options_mut(|options| std::mem::replace(&mut options.max_passes, NonZero::<usize>::MAX));
        Self { deadline: Instant::now() + PATIENCE, usual_passes }
    }

    /// Call at the end of a pass. Says whether that pass is to be painted.
    pub fn ends(&self, ctx: &Context, is_filled: bool) -> bool {
        let ends = is_filled || Instant::now() >= self.deadline;
        if ends {
            ctx.options_mut(|options| options.max_passes = self.usual_passes);
        } else {
            std::thread::sleep(PAUSE);
            ctx.request_discard("the first pictures are on their way");
        }
        ends
    }
}
