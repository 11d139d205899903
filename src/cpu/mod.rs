//! The reference renderer: a GPU's pipeline in software, running the same compiled program.
//!
//! | folder | job |
//! |---|---|
//! | `pipeline` | the fixed stages, from a mesh's vertices to blended pixels |
//! | `machine` | runs the two shaders for the pipeline, on many vertices or pixels at once |
//! | `debug` | the debugger's views of both |
//!
//! Every call blocks, and spreads its work over rayon's current pool.

mod budget;
mod debug;
mod machine;
mod pipeline;

use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

pub use budget::Budget;
pub use debug::absence::{Absence, Cause, why_empty};
pub use debug::hazard::{Hazard, HazardKind};
pub use debug::trace::{Corner, Fragment, Run, Trace, TraceStep, trace};
pub use debug::watch::{Field, hazards, watch};
pub use fearless_simd::Level as SimdLevel;
pub use machine::sampler::{Tap, taps};

use self::budget::Meter;
use self::pipeline::frame::FrameContext;
use crate::compiler::{Program, Report};
use crate::scene::{Picture, Scene};

/// Why a frame was not finished.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Stop {
    /// The report has one error, on the line of a loop that used up its iterations.
    #[error("{0}")]
    EndlessLoop(Report),
    #[error("the frame was cancelled")]
    Cancelled,
    /// Only [`render_within`] gives this.
    #[error("the frame takes more work than its budget allows")]
    OverBudget,
}

/// A [`Stop`] small enough for the inner loops.
#[derive(Clone, Copy)]
enum Halt {
    Runaway(u32),
    Cancelled,
    OverBudget,
}

impl Halt {
    /// Halts for a stage's `Output::Runaway`, which is 0 if all its loops ended.
    #[inline(always)]
    fn unless_zero(runaway: u32) -> Result<(), Self> {
        if runaway == 0 { Ok(()) } else { Err(Self::Runaway(runaway)) }
    }

    fn explained(self, program: &Program) -> Stop {
        match self {
            Self::Runaway(runaway) => Stop::EndlessLoop(program.endless_loop(runaway)),
            Self::Cancelled => Stop::Cancelled,
            Self::OverBudget => Stop::OverBudget,
        }
    }
}

pub fn render(program: &Program, scene: &Scene) -> Result<Picture, Stop> {
    let mut picture = Picture::default();
    render_at(SimdLevel::new(), program, scene, &mut picture).map(|()| picture)
}

/// Renders at one of [`simd_levels`], so that tests can hold each to the same picture.
pub fn render_at(simd: SimdLevel, program: &Program, scene: &Scene, picture: &mut Picture) -> Result<(), Stop> {
    render_frame(&FrameContext { simd, ..FrameContext::new(program, scene, None) }, program, scene, picture)
}

/// Reuses `picture`'s memory, resizing it as needed, and gives up soon after `cancel` is set.
pub fn render_into(program: &Program, scene: &Scene, picture: &mut Picture, cancel: &AtomicBool) -> Result<(), Stop> {
    render_frame(&FrameContext::new(program, scene, Some(cancel)), program, scene, picture)
}

/// Gives up once `budget` is spent. An endless loop that [`check_loops`] would find is reported as such first.
pub fn render_within(program: &Program, scene: &Scene, budget: &Budget) -> Result<Picture, Stop> {
    let meter = Meter { cancel: None, budget: Some(budget) };
    let context = FrameContext { meter, ..FrameContext::new(program, scene, None) };
    // The check shades its pixels in order. Among threads, a loop and the budget would race to be the reason.
    if !program.loops.is_empty() {
        shade_sparsely(&context, program, scene)?;
    }
    let mut picture = Picture::default();
    render_frame(&context, program, scene, &mut picture).map(|()| picture)
}

fn render_frame(context: &FrameContext, program: &Program, scene: &Scene, picture: &mut Picture) -> Result<(), Stop> {
    if picture.dimensions() != scene.size.into() {
        *picture = Picture::new(scene.size.x, scene.size.y);
    }
    // Moving into the pool once saves waking it for each stage.
    rayon::scope(|_| context.render_tiles(&context.draws(program, scene)?, picture.as_chunks_mut().0))
        .map_err(|halt| halt.explained(program))
}

/// Runs every vertex and a sparse grid of pixels, to catch an endless loop before a GPU meets it.
/// It returns at once if the compiler proved all loops short.
pub fn check_loops(program: &Program, scene: &Scene, cancel: &AtomicBool) -> Result<(), Stop> {
    // A pool of its own, so that a slow CPU frame cannot hold up the GPU's.
    static POOL: LazyLock<rayon::ThreadPool> =
        LazyLock::new(|| rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started"));
    if program.loops.is_empty() {
        return Ok(());
    }
    POOL.install(|| shade_sparsely(&FrameContext::new(program, scene, Some(cancel)), program, scene))
}

fn shade_sparsely(context: &FrameContext, program: &Program, scene: &Scene) -> Result<(), Stop> {
    let shaded = context.draws(program, scene).and_then(|draws| context.shade_sparsely(&draws));
    shaded.map_err(|halt| halt.explained(program))
}

/// The SIMD levels that this processor has, best last.
pub fn simd_levels() -> Vec<SimdLevel> {
    let best = SimdLevel::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let mut levels = [
        best.as_sse2().map(SimdLevel::Sse2),
        best.as_sse4_2().map(SimdLevel::Sse4_2),
        best.as_avx2().map(SimdLevel::Avx2),
        Some(best),
    ]
    .into_iter()
    .flatten()
    .collect::<Vec<_>>();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let mut levels = vec![best];
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
