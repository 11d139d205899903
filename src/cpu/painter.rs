//! The fragment stage for one pass, one row of blocks at a time.
//!
//! Blocks queue up across triangles until they fill a batch, so small triangles keep the machine as
//! busy as large ones. They leave the queue in order, which is all that blending needs.

use std::ops::Range;
use std::sync::atomic::Ordering;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::Halt;
use super::clip::Corner;
use super::draw::{Draw, Paint};
use super::frame::{Row, Setting};
use super::lanes::{Floats, Lanes, Mask, SIDE, places, whole_quads};
use super::machine::{Machine, Observer};
use super::merge;
use super::raster::Triangle;
use super::tape::Register;
use super::watch::UNSET;
use crate::compiler::ir::Input;

/// Which of a row's pixels are drawn.
#[derive(Clone)]
pub struct Sieve {
    pub columns: Range<usize>,
    /// Only every so manyth block.
    pub step: usize,
    pub lanes: Lanes,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Queued {
    column: usize,
    is_front: bool,
    covered: Lanes,
    /// For the late test.
    depth: Lanes,
}

pub struct Painter<'a> {
    draw: &'a Draw<'a>,
    setting: &'a Setting<'a>,
    machine: Machine<'a>,
    queue: Vec<Queued>,
    queued: usize,
    has_stencil: bool,
    /// Hidden fragments are dropped before they are shaded, unless the shader has a say in that.
    tests_early: bool,
    /// The inputs other than varyings.
    built_ins: Vec<(Input, Register)>,
}

impl<'a> Painter<'a> {
    pub fn new(draw: &'a Draw, setting: &'a Setting) -> Self {
        Self {
            draw,
            setting,
            machine: Machine::new(&draw.fragment, &setting.bindings.slots, setting.simd),
            queue: bytemuck::zeroed_vec(draw.fragment.blocks),
            queued: 0,
            has_stencil: draw.state.uses_stencil(),
            tests_early: draw.results.discarded.is_none() && draw.results.depth.is_none(),
            built_ins: draw
                .fragment
                .inputs
                .iter()
                .copied()
                .filter(|(input, _)| !matches!(input, Input::Varying(_)))
                .collect(),
        }
    }

    pub fn paint(&mut self, row: &mut Row, sieve: &Sieve) -> Result<(), Halt> {
        self.rasterise(self.draw.triangles_in(row.index), row, sieve)?;
        self.flush(row, None).map(drop)
    }

    /// Queues the triangles' blocks, shading each batch that fills.
    pub fn rasterise(
        &mut self,
        triangles: impl Iterator<Item = u32>,
        row: &mut Row,
        sieve: &Sieve,
    ) -> Result<(), Halt> {
        let mut outcome = Ok(());
        dispatch!(self.setting.simd, simd => for triangle in triangles {
            self.draw.pieces(triangle, #[inline(always)] |corners| {
                if outcome.is_ok() {
                    outcome = self.piece(simd, triangle, corners, row, sieve);
                }
            });
        });
        outcome
    }

    #[inline(always)]
    fn piece<S: Simd>(
        &mut self,
        simd: S,
        index: u32,
        corners: [Corner; 3],
        row: &mut Row,
        sieve: &Sieve,
    ) -> Result<(), Halt> {
        let draw = self.draw;
        let mut triangle = Triangle::new(simd, corners, row.index, self.setting.size.x);
        triangle.offset_depth(draw.state.offset_factor, draw.state.offset_units);
        let [a, b, c] = draw.mesh.triangles()[index as usize];
        let varyings = [draw.vertices.varyings(a), draw.vertices.varyings(b), draw.vertices.varyings(c)];

        let mut column = triangle.columns.start.max(sieve.columns.start);
        if sieve.step > 1 {
            column = column.next_multiple_of(sieve.step);
        }
        while column < triangle.columns.end.min(sieve.columns.end) {
            let mut covered = triangle.coverage(column) & sieve.lanes.mask(simd) & row.inside(column).mask(simd);
            if let Some(stored) = row.depth_stencil(column).filter(|_| self.tests_early) {
                covered = merge::test(
                    &draw.state,
                    self.has_stencil,
                    triangle.is_front,
                    covered,
                    triangle.depth(column),
                    stored,
                );
            }
            if covered.any_true() {
                self.enqueue(&triangle, varyings, covered, column, row.index);
                if self.queued == self.queue.len() {
                    self.flush(row, None)?;
                }
            }
            column += sieve.step;
        }
        Ok(())
    }

    /// Gives the machine one more block's inputs.
    #[inline(always)]
    fn enqueue<S: Simd>(
        &mut self,
        triangle: &Triangle<S>,
        [a, b, c]: [&[u32]; 3],
        covered: Mask<S>,
        column: usize,
        row: usize,
    ) {
        let (draw, block) = (self.draw, self.queued);
        self.queued += 1;
        let queued = &mut self.queue[block];
        (queued.column, queued.is_front) = (column, triangle.is_front);
        queued.covered.set_ints(covered.to_vector());
        if !self.tests_early {
            queued.depth.set_floats(triangle.depth(column));
        }
        if let Some(wanted) = draw.fragment.wanted {
            self.machine.get_mut(wanted, block).set_ints(whole_quads(covered));
        }
        if draw.fragment.inputs.is_empty() {
            return;
        }
        let weights = triangle.weights(column);
        for (((&(register, is_flat), &a), &b), &c) in draw.varyings.iter().zip(a).zip(b).zip(c) {
            let lanes = self.machine.get_mut(register, block);
            if is_flat {
                *lanes = Lanes::splat(a);
            } else {
                lanes.set_floats(weights.interpolate(f32::from_bits(a), f32::from_bits(b), f32::from_bits(c)));
            }
        }
        for &(input, register) in &self.built_ins {
            let lanes = self.machine.get_mut(register, block);
            match input {
                Input::Position(axis @ 0..2) => {
                    let pixels = places(weights.second.simd)[axis] + ([column, row][axis] * SIDE) as i32;
                    lanes.set_floats(pixels.to_float::<Floats<S>>() + 0.5);
                }
                Input::Position(2) => lanes.set_floats(triangle.depth(column)),
                Input::Position(_) => lanes.set_floats(triangle.inverse_w(&weights)),
                _ => *lanes = Lanes::splat(u32::from(triangle.is_front).wrapping_neg()),
            }
        }
    }

    /// Shades and merges what is queued. Says what became of the last block, if there was one.
    #[inline(never)]
    pub fn flush(&mut self, row: &mut Row, observer: Option<&mut Observer>) -> Result<Option<Fate>, Halt> {
        if self.setting.cancel.load(Ordering::Relaxed) {
            return Err(Halt::Cancelled);
        }
        if self.queued == 0 {
            return Ok(None);
        }
        self.machine.run(self.queued, observer);
        let fate = dispatch!(self.setting.simd, simd => self.merge(simd, row));
        self.queued = 0;
        fate.map(Some)
    }

    #[inline(always)]
    fn merge<S: Simd>(&self, simd: S, row: &mut Row) -> Result<Fate, Halt> {
        let (state, results) = (&self.draw.state, &self.draw.results);
        let (blends, channels) =
            (state.blends(), i32::from_le_bytes(state.color_mask.map(|is_on| u8::from(is_on).wrapping_neg())));
        let [mut kept, mut passed] = [Mask::splat(simd, false); 2];
        for (block, queued) in self.queue[..self.queued].iter().enumerate() {
            let result = |register| self.machine.get(register, block);
            kept = queued.covered.mask(simd);
            if let Some(runaway) = results.runaway {
                Halt::unless_zero((result(runaway).ints(simd) & kept.to_vector()).reduce_max().cast_unsigned())?;
            }
            if let Some(discarded) = results.discarded {
                kept &= !result(discarded).mask(simd);
            }
            passed = kept;
            if let Some(stored) = row.depth_stencil(queued.column).filter(|_| !self.tests_early) {
                let depth = results.depth.map_or(&queued.depth, result).floats(simd);
                passed = merge::test(state, self.has_stencil, queued.is_front, kept, depth, stored);
            }
            let stored = row.color(queued.column);
            match results.paint {
                Paint::Color([r, g, b, a]) => {
                    let mut color = [
                        result(r).floats(simd),
                        result(g).floats(simd),
                        result(b).floats(simd),
                        result(a).floats(simd),
                    ];
                    if blends {
                        color = merge::blend(state, color, stored.ints(simd));
                    }
                    stored.update(merge::pack(color), passed, channels);
                }
                // What lies under a blended fragment still shows, unless that has a value of its own.
                Paint::Watched(watched) => {
                    let watched = result(watched).ints(simd);
                    let shows_through = watched.simd_eq(UNSET.cast_signed()) & Mask::splat(simd, blends);
                    stored.update(watched, passed & !shows_through, !0);
                }
            }
        }
        Ok(match (kept.any_true(), passed.any_true()) {
            (false, _) => Fate::Discarded,
            (_, false) => Fate::Hidden,
            _ => Fate::Drawn,
        })
    }

    /// The share of each of a triangle's vertices in one pixel.
    pub fn shares(&self, triangle: u32, row: usize, column: usize, lane: usize) -> Vec3 {
        let mut shares = Vec3::ZERO;
        dispatch!(self.setting.simd, simd => self.draw.pieces(triangle, |corners| {
            let piece = Triangle::new(simd, corners, row, self.setting.size.x);
            if piece.columns.contains(&column) && piece.coverage(column).test(lane) {
                let weights = piece.weights(column);
                shares = Vec3::new(1.0 - weights.second[lane] - weights.third[lane], weights.second[lane], weights.third[lane]);
            }
        }));
        shares
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Drawn,
    Discarded,
    /// It failed the depth or stencil test.
    Hidden,
}
