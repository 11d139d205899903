//! The fragment stage for one pass, one row of blocks at a time.
//!
//! The quads that triangles touch are packed side by side until they fill a batch, so small triangles
//! keep the machine nearly as busy as large ones. They are merged in order, which is all that
//! blending needs.

use std::ops::Range;
use std::sync::atomic::Ordering;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::Halt;
use super::clip::Corner;
use super::draw::{Draw, Paint};
use super::frame::{Row, Setting};
use super::lanes::{self, Floats, Ints, Lanes, Mask, QUAD, SIDE};
use super::machine::{Machine, Observer, Places};
use super::merge;
use super::raster::Triangle;
use super::tape::{BLOCKS, Register};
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
    places: Places,
    covered: Lanes,
    /// For the late test.
    depth: Lanes,
}

pub struct Painter<'a> {
    draw: &'a Draw<'a>,
    setting: &'a Setting<'a>,
    machine: Machine<'a>,
    queue: Vec<Queued>,
    /// How many blocks are queued, and how many of their quads.
    queued: usize,
    quads: usize,
    has_stencil: bool,
    blender: Option<merge::Blender>,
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
            queue: bytemuck::zeroed_vec(BLOCKS * QUAD),
            queued: 0,
            quads: 0,
            blender: merge::Blender::of(&draw.state),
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
                if self.quads + QUAD > self.queue.len() {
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
        let (draw, places) = (self.draw, Places::claim(&mut self.quads, covered.to_bitmask()));
        let queued = &mut self.queue[self.queued];
        self.queued += 1;
        (queued.column, queued.is_front, queued.places) = (column, triangle.is_front, places);
        queued.covered.set_ints(covered.to_vector());
        if !self.tests_early {
            queued.depth.set_floats(triangle.depth(column));
        }
        if draw.fragment.inputs.is_empty() {
            return;
        }
        let (weights, simd) = (triangle.weights(column), covered.token());
        for (((&(register, is_flat), &a), &b), &c) in draw.varyings.iter().zip(a).zip(b).zip(c) {
            let (a, b, c) = (f32::from_bits(a), f32::from_bits(b), f32::from_bits(c));
            self.machine.scatter(
                register,
                places,
                if is_flat { Floats::splat(simd, a) } else { weights.interpolate(a, b, c) },
            );
        }
        for &(input, register) in &self.built_ins {
            let values = match input {
                Input::Position(axis @ 0..2) => {
                    (lanes::places(simd)[axis] + ([column, row][axis] * SIDE) as i32).to_float::<Floats<S>>() + 0.5
                }
                Input::Position(2) => triangle.depth(column),
                Input::Position(_) => triangle.inverse_w(&weights),
                _ => Mask::splat(simd, triangle.is_front).to_vector().bitcast(),
            };
            self.machine.scatter(register, places, values);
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
        self.machine.run(self.quads * QUAD, observer);
        let fate = dispatch!(self.setting.simd, simd => self.merge(simd, row));
        (self.queued, self.quads) = (0, 0);
        fate.map(Some)
    }

    #[inline(always)]
    fn merge<S: Simd>(&self, simd: S, row: &mut Row) -> Result<Fate, Halt> {
        let (state, results) = (&self.draw.state, &self.draw.results);
        let channels = i32::from_le_bytes(state.color_mask.map(|is_on| u8::from(is_on).wrapping_neg()));
        let [mut kept, mut passed] = [Mask::splat(simd, false); 2];
        for queued in &self.queue[..self.queued] {
            kept = queued.covered.mask(simd);
            if let Some(runaway) = results.runaway {
                let runaway: Ints<S> = self.machine.gather(simd, runaway, queued.places).bitcast();
                Halt::unless_zero((runaway & kept.to_vector()).reduce_max().cast_unsigned())?;
            }
            if let Some(discarded) = results.discarded {
                kept &= self.machine.gather(simd, discarded, queued.places).bitcast::<Ints<S>>().simd_eq(0);
            }
            passed = kept;
            if let Some(stored) = row.depth_stencil(queued.column).filter(|_| !self.tests_early) {
                let depth = match results.depth {
                    Some(depth) => self.machine.gather(simd, depth, queued.places),
                    None => queued.depth.floats(simd),
                };
                passed = merge::test(state, self.has_stencil, queued.is_front, kept, depth, stored);
            }
            let stored = row.color(queued.column);
            match results.paint {
                Paint::Color(registers) => {
                    let mut color = [Floats::splat(simd, 0.0); 4];
                    for (channel, register) in color.iter_mut().zip(registers) {
                        *channel = self.machine.gather(simd, register, queued.places);
                    }
                    if let Some(blender) = &self.blender {
                        color = blender.blend(color, stored.ints(simd));
                    }
                    stored.update(merge::pack(color), passed, channels);
                }
                // What lies under a blended fragment still shows, unless that has a value of its own.
                Paint::Watched(watched) => {
                    let watched: Ints<S> = self.machine.gather(simd, watched, queued.places).bitcast();
                    let shows_through =
                        watched.simd_eq(UNSET.cast_signed()) & Mask::splat(simd, self.blender.is_some());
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
