//! An object that the sky is drawn over.

use std::ops::RangeInclusive;

use crate::compiler::pass::DrawnPass;
use crate::compiler::state::Compare;
use crate::compiler::{Diagnostic, ShaderlabProblem};

/// The queues of solid objects. Those before them are for a sky of one's own, and Unity's sky comes straight after.
const OPAQUE: RangeInclusive<i32> = 1500..=2500;

/// The queue of a shader that names none.
const GEOMETRY: i32 = 2000;

/// Unity draws the sky wherever the opaque queues have left no depth.
pub fn covered_by_sky(drawn: &[DrawnPass]) -> Option<Diagnostic> {
    if drawn.iter().any(|pass| pass.state.depth_write) {
        return None;
    }
    drawn.iter().find_map(|DrawnPass { shaderlab, state, .. }| {
        let is_opaque = OPAQUE.contains(&shaderlab.tags.queue.unwrap_or(GEOMETRY));
        // Any other test marks an image effect, or something that shows only against another object.
        let is_ordinary = matches!(state.depth_test, Compare::Less | Compare::LessEqual) && !state.uses_stencil();
        let is_wrong = is_opaque && is_ordinary && state.color_mask.contains(&true);
        let span = shaderlab.commands.depth_write_off()?;
        (is_wrong && !shaderlab.tags.misspelt.contains(&"Queue")).then(|| ShaderlabProblem::CoveredBySky.at(span))
    })
}
