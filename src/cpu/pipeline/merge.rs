//! What becomes of a shaded batch: discarding, the late tests, and writing to the tile.
//!
//! Blocks are merged in the order drawn, which is all that blending needs.

use fearless_simd::prelude::*;

use super::blend::{Blender, pack};
use super::depth::Tests;
use super::draw::{Results, Written};
use super::tile::Tile;
use crate::compiler::state::{Blend, RenderState};
use crate::cpu::Halt;
use crate::cpu::debug::watch::UNSET;
use crate::cpu::machine::Machine;
use crate::cpu::machine::lanes::{Floats, Ints, Lanes, Mask, QUAD, bits, clamp};
use crate::cpu::machine::register::{QuadSlots, REACH, View};

/// What one triangle shows of itself in one block.
#[derive(Clone, Copy)]
pub struct CoveredBlock {
    /// The block's number in its tile.
    pub block: u8,
    /// Coverage, one bit for each lane.
    pub lanes: u16,
    pub places: QuadSlots,
    pub is_front: bool,
}

impl CoveredBlock {
    #[inline(always)]
    fn mask<S: Simd>(&self, simd: S) -> Mask<S> {
        Mask::from_bitmask(simd, self.lanes.into())
    }
}

/// What became of a fragment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Drawn,
    Discarded,
    /// It failed the depth or stencil test.
    Hidden,
}

pub struct OutputMerger<'a> {
    pub tests: Tests,
    results: &'a Results,
    blender: Option<Blender>,
    /// The bits of a pixel that the pass may change.
    channels: i32,
    /// Room for a batch's colours as RGBA8.
    packed: Box<[Lanes; REACH]>,
}

impl<'a> OutputMerger<'a> {
    pub fn new(state: &RenderState, results: &'a Results) -> Self {
        let mut written = state.color_mask;
        written[3] &= state.alpha_blend != Blend::KEEP;
        Self {
            tests: Tests::new(state),
            results,
            blender: Blender::of(state, written),
            channels: i32::from_le_bytes(written.map(|is_on| u8::from(is_on).wrapping_neg())),
            packed: bytemuck::zeroed_box(),
        }
    }

    /// Merges a shaded batch into the tile, and says what became of its last block, for the debugger.
    #[inline(always)]
    pub fn merge<S: Simd>(
        &mut self,
        simd: S,
        machine: &Machine,
        quads: usize,
        blocks: &mut [CoveredBlock],
        tile: &mut Tile,
    ) -> Result<Outcome, Halt> {
        if let Some(runaway) = self.results.runaway {
            for covered in &*blocks {
                let runaway: Ints<S> = machine.view(runaway).gather(simd, covered.places).bitcast();
                Halt::unless_zero((runaway & covered.mask(simd).to_vector()).reduce_max().cast_unsigned())?;
            }
        }
        if let Some(discarded) = self.results.discarded {
            for covered in &mut *blocks {
                let discarded: Ints<S> = machine.view(discarded).gather(simd, covered.places).bitcast();
                covered.lanes &= bits(discarded.simd_eq(0));
            }
        }
        let last_is_gone = |blocks: &[CoveredBlock]| blocks.last().is_some_and(|covered| covered.lanes == 0);
        let is_discarded = last_is_gone(blocks);
        if let (Some(depth), Some(stored)) = (self.results.depth, &mut tile.depth_stencil) {
            for covered in &mut *blocks {
                let (depth, stored) =
                    (machine.view(depth).gather(simd, covered.places), &mut stored[usize::from(covered.block)]);
                covered.lanes = bits(self.tests.apply(covered.is_front, covered.mask(simd), depth, stored));
            }
        }
        self.write(simd, machine, quads, blocks, tile);
        Ok(match (is_discarded, last_is_gone(blocks)) {
            (true, _) => Outcome::Discarded,
            (_, true) => Outcome::Hidden,
            _ => Outcome::Drawn,
        })
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, machine: &Machine, quads: usize, blocks: &[CoveredBlock], tile: &mut Tile) {
        let mut color = [Floats::splat(simd, 0.0); 4];
        match (self.results.written, &self.blender) {
            (Written::Color(registers), None) => {
                let views = registers.map(|register| machine.view(register));
                for (block, packed) in self.packed[..quads.div_ceil(QUAD)].iter_mut().enumerate() {
                    for (channel, view) in color.iter_mut().zip(views) {
                        *channel = view.get(block).floats(simd);
                    }
                    packed.set_ints(pack(color));
                }
                for covered in blocks {
                    let packed = View::new(&self.packed, true).gather(simd, covered.places).bitcast();
                    tile.color[usize::from(covered.block)].update(packed, covered.mask(simd), self.channels);
                }
            }
            (Written::Color(registers), Some(blender)) => {
                let views = registers.map(|register| machine.view(register));
                for covered in blocks {
                    for (channel, view) in color.iter_mut().zip(views) {
                        *channel = clamp(view.gather(simd, covered.places), 0.0, 1.0);
                    }
                    let stored = &mut tile.color[usize::from(covered.block)];
                    stored.update(blender.blend(color, stored.ints(simd)), covered.mask(simd), self.channels);
                }
            }
            // What lies under a blended fragment still shows, unless that has a value of its own.
            (Written::Watched(watched), blender) => {
                for covered in blocks {
                    let watched: Ints<S> = machine.view(watched).gather(simd, covered.places).bitcast();
                    let shows_through = watched.simd_eq(UNSET.cast_signed()) & Mask::splat(simd, blender.is_some());
                    tile.color[usize::from(covered.block)].update(watched, covered.mask(simd) & !shows_through, !0);
                }
            }
        }
    }
}
