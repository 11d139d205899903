//! The first frame. eframe shows the window only once it has been painted, so it is laid out again
//! and again until the workers have filled it. That spares the student black panes, and two paints.

use std::num::NonZero;
use std::time::{Duration, Instant};

use egui::Context;

/// After this long, the window opens with whatever it has.
const PATIENCE: Duration = Duration::from_millis(120);
const PAUSE: Duration = Duration::from_millis(2);

pub struct Opening {
    deadline: Instant,
    usual_passes: NonZero<usize>,
    /// The panels stay empty until the panes have been asked for their pictures.
    pub is_bare: bool,
}

impl Opening {
    pub fn new(ctx: &Context) -> Self {
        let usual_passes = ctx.options_mut(|options| std::mem::replace(&mut options.max_passes, NonZero::<usize>::MAX));
        Self { deadline: Instant::now() + PATIENCE, usual_passes, is_bare: true }
    }

    /// Call at the end of a pass. Says whether that pass is to be painted.
    pub fn ends(&mut self, ctx: &Context, has_begun: bool, is_filled: bool) -> bool {
        let is_late = Instant::now() >= self.deadline;
        match self.is_bare {
            true if has_begun || is_late => self.is_bare = false,
            false if is_filled || is_late => {
                ctx.options_mut(|options| options.max_passes = self.usual_passes);
                return true;
            }
            _ => std::thread::sleep(PAUSE),
        }
        ctx.request_discard("the first pictures are on their way");
        false
    }
}
