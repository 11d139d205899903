//! What becomes of a shaded batch: discarding, the late tests, and writing to the tile.
//!
//! Patches are merged in the order drawn, which is all that blending needs.

use fearless_simd::prelude::*;

use super::blend::{Blender, pack};
use super::depth::Tests;
use super::draw::{Paint, Results};
use super::tile::Tile;
use crate::compiler::state::{Blend, RenderState};
use crate::cpu::Halt;
use crate::cpu::debug::watch::UNSET;
use crate::cpu::machine::Machine;
use crate::cpu::machine::lanes::{Floats, Ints, Lanes, Mask, QUAD, bits, clamp};
use crate::cpu::machine::register::{Places, REACH, View};

/// What one triangle shows of itself in one block.
#[derive(Clone, Copy)]
pub struct Patch {
    pub block: u8,
    /// A bit for each.
    pub lanes: u16,
    pub places: Places,
    pub is_front: bool,
}

impl Patch {
    #[inline(always)]
    fn mask<S: Simd>(&self, simd: S) -> Mask<S> {
        Mask::from_bitmask(simd, self.lanes.into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Drawn,
    Discarded,
    /// It failed the depth or stencil test.
    Hidden,
}

pub struct Merger<'a> {
    pub tests: Tests,
    results: &'a Results,
    blender: Option<Blender>,
    /// The bits of a pixel that the pass may change.
    channels: i32,
    /// Room for a batch's colours as RGBA8.
    packed: Box<[Lanes; REACH]>,
}

impl<'a> Merger<'a> {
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

    /// Says what became of the last patch.
    #[inline(always)]
    pub fn merge<S: Simd>(
        &mut self,
        simd: S,
        machine: &Machine,
        quads: usize,
        patches: &mut [Patch],
        tile: &mut Tile,
    ) -> Result<Fate, Halt> {
        if let Some(runaway) = self.results.runaway {
            for patch in &*patches {
                let runaway: Ints<S> = machine.view(runaway).gather(simd, patch.places).bitcast();
                Halt::unless_zero((runaway & patch.mask(simd).to_vector()).reduce_max().cast_unsigned())?;
            }
        }
        if let Some(discarded) = self.results.discarded {
            for patch in &mut *patches {
                let discarded: Ints<S> = machine.view(discarded).gather(simd, patch.places).bitcast();
                patch.lanes &= bits(discarded.simd_eq(0));
            }
        }
        let last_is_gone = |patches: &[Patch]| patches.last().is_some_and(|patch| patch.lanes == 0);
        let is_discarded = last_is_gone(patches);
        if let (Some(depth), Some(stored)) = (self.results.depth, &mut tile.depth_stencil) {
            for patch in &mut *patches {
                let (depth, stored) =
                    (machine.view(depth).gather(simd, patch.places), &mut stored[usize::from(patch.block)]);
                patch.lanes = bits(self.tests.apply(patch.is_front, patch.mask(simd), depth, stored));
            }
        }
        self.write(simd, machine, quads, patches, tile);
        Ok(match (is_discarded, last_is_gone(patches)) {
            (true, _) => Fate::Discarded,
            (_, true) => Fate::Hidden,
            _ => Fate::Drawn,
        })
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, machine: &Machine, quads: usize, patches: &[Patch], tile: &mut Tile) {
        let mut color = [Floats::splat(simd, 0.0); 4];
        match (self.results.paint, &self.blender) {
            (Paint::Color(registers), None) => {
                let views = registers.map(|register| machine.view(register));
                for (block, packed) in self.packed[..quads.div_ceil(QUAD)].iter_mut().enumerate() {
                    for (channel, view) in color.iter_mut().zip(views) {
                        *channel = view.get(block).floats(simd);
                    }
                    packed.set_ints(pack(color));
                }
                for patch in patches {
                    let packed = View::new(&self.packed, true).gather(simd, patch.places).bitcast();
                    tile.color[usize::from(patch.block)].update(packed, patch.mask(simd), self.channels);
                }
            }
            (Paint::Color(registers), Some(blender)) => {
                let views = registers.map(|register| machine.view(register));
                for patch in patches {
                    for (channel, view) in color.iter_mut().zip(views) {
                        *channel = clamp(view.gather(simd, patch.places), 0.0, 1.0);
                    }
                    let stored = &mut tile.color[usize::from(patch.block)];
                    stored.update(blender.blend(color, stored.ints(simd)), patch.mask(simd), self.channels);
                }
            }
            // What lies under a blended fragment still shows, unless that has a value of its own.
            (Paint::Watched(watched), blender) => {
                for patch in patches {
                    let watched: Ints<S> = machine.view(watched).gather(simd, patch.places).bitcast();
                    let shows_through = watched.simd_eq(UNSET.cast_signed()) & Mask::splat(simd, blender.is_some());
                    tile.color[usize::from(patch.block)].update(watched, patch.mask(simd) & !shows_through, !0);
                }
            }
        }
    }
}
