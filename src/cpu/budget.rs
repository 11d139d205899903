//! Counting a frame's work, so that it can be limited without a clock.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::Halt;

/// An allowance of work, which any number of frames may draw on.
///
/// The unit is about one arithmetic operation for one pixel or vertex. What a frame spends depends only on its program
/// and scene: not on the processor, its SIMD level or the number of threads.
#[derive(Debug)]
pub struct Budget {
    limit: u64,
    spent: AtomicU64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: AtomicU64::new(0) }
    }

    /// Exact after frames that were finished. A frame that was stopped may have spent more on more threads.
    pub fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }
}

/// The two reasons to give up on a frame that has nothing wrong with it.
#[derive(Clone, Copy, Default)]
pub struct Meter<'a> {
    pub cancel: Option<&'a AtomicBool>,
    pub budget: Option<&'a Budget>,
}

impl Meter<'_> {
    /// Counts work that has been done, and says whether to go on.
    pub(super) fn spend(self, work: u64) -> Result<(), Halt> {
        if self.cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            return Err(Halt::Cancelled);
        }
        match self.budget {
            Some(Budget { limit, spent }) if spent.fetch_add(work, Ordering::Relaxed) + work > *limit => {
                Err(Halt::OverBudget)
            }
            _ => Ok(()),
        }
    }
}
