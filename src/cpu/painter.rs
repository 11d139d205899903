//! The fragment stage for one pass, one row of blocks at a time.
//!
//! Blocks queue up across triangles until they fill a batch, so small triangles keep the machine as
//! busy as large ones. They leave the queue in order, which is all that blending needs.

use std::ops::Range;
use std::sync::atomic::Ordering;

use fearless_simd::dispatch;
use glam::Vec3;

use super::Halt;
use super::clip::Corner;
use super::draw::{Draw, Paint};
use super::frame::{Row, Setting};
use super::lanes::{Lanes, SIDE, mask};
use super::machine::{Machine, Observer};
use super::merge;
use super::raster::{Triangle, blocks_spanned};
use super::tape::BLOCKS;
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

#[derive(Clone, Copy)]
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
    has_stencil: bool,
    /// Hidden fragments are dropped before they are shaded, unless the shader has a say in that.
    tests_early: bool,
    /// The inputs other than varyings.
    built_ins: Vec<(Input, super::tape::Register)>,
}

impl<'a> Painter<'a> {
    pub fn new(draw: &'a Draw, setting: &'a Setting) -> Self {
        Self {
            draw,
            setting,
            machine: Machine::new(&draw.fragment, &setting.bindings.slots, setting.simd),
            queue: Vec::with_capacity(BLOCKS),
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
        dispatch!(self.setting.simd, _ => for triangle in triangles {
            self.draw.pieces(triangle, #[inline(always)] |corners| {
                if outcome.is_ok() {
                    outcome = self.piece(triangle, corners, row, sieve);
                }
            });
        });
        outcome
    }

    #[inline(always)]
    fn piece(
        &mut self,
        index: u32,
        corners @ [a, b, c]: [Corner; 3],
        row: &mut Row,
        sieve: &Sieve,
    ) -> Result<(), Halt> {
        let (draw, size) = (self.draw, self.setting.size);
        let triangle = Triangle::new(corners, row.index);
        let mut columns = blocks_spanned([a.position.x, b.position.x, c.position.x], size.x);
        if columns.len() > 4 {
            columns = triangle.narrow(columns);
        }
        let [first, second, third] = draw.mesh.triangles()[index as usize];
        let [first, second, third] =
            [draw.vertices.varyings(first), draw.vertices.varyings(second), draw.vertices.varyings(third)];
        let offset =
            draw.state.offset_factor * triangle.depth_slope() + draw.state.offset_units as f32 / (1 << 24) as f32;

        let mut next = columns.start.max(sieve.columns.start);
        if sieve.step > 1 {
            next = next.next_multiple_of(sieve.step);
        }
        while next < columns.end.min(sieve.columns.end) {
            let column = next;
            next += sieve.step;
            let edges = triangle.edges_at(column);
            let mut covered = triangle.coverage(edges).and(&sieve.lanes).and(row.inside(column));
            let plain_depth = triangle.depth(edges);
            let depth = Lanes::from_floats(|lane| plain_depth.float(lane) + offset);
            if let Some(stored) = row.depth_stencil(column).filter(|_| self.tests_early) {
                covered = merge::test(&draw.state, self.has_stencil, triangle.is_front, &covered, &depth, stored);
            }
            if !covered.any() {
                continue;
            }

            let block = self.queue.len();
            self.queue.push(Queued { column, is_front: triangle.is_front, covered, depth });
            if let Some(wanted) = draw.fragment.wanted {
                *self.machine.get_mut(wanted, block) = covered.whole_quads();
            }
            if !draw.fragment.inputs.is_empty() {
                let weights = triangle.weights(edges);
                for (varying, &(register, is_flat)) in draw.varyings.iter().enumerate() {
                    *self.machine.get_mut(register, block) = match is_flat {
                        true => Lanes::splat(first[varying]),
                        false => weights.interpolate(
                            f32::from_bits(first[varying]),
                            f32::from_bits(second[varying]),
                            f32::from_bits(third[varying]),
                        ),
                    };
                }
                for &(input, register) in &self.built_ins {
                    *self.machine.get_mut(register, block) = match input {
                        Input::Position(0) => {
                            Lanes::from_floats(|lane| (column * SIDE) as f32 + ((lane % SIDE) as f32 + 0.5))
                        }
                        Input::Position(1) => {
                            Lanes::from_floats(|lane| (row.index * SIDE) as f32 + ((lane / SIDE) as f32 + 0.5))
                        }
                        Input::Position(2) => depth,
                        Input::Position(_) => triangle.inverse_w(&weights),
                        _ => Lanes::splat(mask(triangle.is_front)),
                    };
                }
            }
            if self.queue.len() == BLOCKS {
                self.flush(row, None)?;
            }
        }
        Ok(())
    }

    /// Shades and merges what is queued. Says what became of the last block, if there was one.
    #[inline(never)]
    pub fn flush(&mut self, row: &mut Row, observer: Option<&mut Observer>) -> Result<Option<Fate>, Halt> {
        if self.setting.cancel.load(Ordering::Relaxed) {
            return Err(Halt::Cancelled);
        }
        if self.queue.is_empty() {
            return Ok(None);
        }
        self.machine.run(self.queue.len(), observer);
        let fate = dispatch!(self.setting.simd, _ => self.merge(row));
        self.queue.clear();
        fate.map(Some)
    }

    #[inline(always)]
    fn merge(&self, row: &mut Row) -> Result<Fate, Halt> {
        let (state, results) = (&self.draw.state, &self.draw.results);
        let (blends, channels) =
            (state.blends(), u32::from_le_bytes(state.color_mask.map(|is_on| u8::from(is_on).wrapping_neg())));
        let (mut kept, mut passed) = (Lanes::splat(0), Lanes::splat(0));
        for (block, queued) in self.queue.iter().enumerate() {
            let result = |register| self.machine.get(register, block);
            if let Some(runaway) = results.runaway {
                Halt::unless_zero(result(runaway).and(&queued.covered).0.into_iter().fold(0, u32::max))?;
            }
            kept = queued.covered;
            if let Some(discarded) = results.discarded {
                kept = Lanes::from_bits(|lane| kept.0[lane] & !result(discarded).0[lane]);
            }
            passed = kept;
            if let Some(stored) = row.depth_stencil(queued.column).filter(|_| !self.tests_early) {
                passed = merge::test(
                    state,
                    self.has_stencil,
                    queued.is_front,
                    &kept,
                    results.depth.map_or(&queued.depth, result),
                    stored,
                );
            }
            let stored = row.color(queued.column);
            match results.paint {
                Paint::Color([r, g, b, a]) => {
                    let color = [result(r), result(g), result(b), result(a)];
                    let packed = if blends { merge::blend(state, color, stored) } else { merge::pack(color) };
                    stored.update(&packed, &passed.and(&Lanes::splat(channels)));
                }
                // What lies under a blended fragment still shows, unless that has a value of its own.
                Paint::Watched(watched) => {
                    let hides = Lanes::from_bits(|lane| mask(!blends || result(watched).0[lane] != UNSET));
                    stored.update(result(watched), &passed.and(&hides));
                }
            }
        }
        Ok(match (kept.any(), passed.any()) {
            (false, _) => Fate::Discarded,
            (_, false) => Fate::Hidden,
            _ => Fate::Drawn,
        })
    }

    /// The share of each of a triangle's vertices in one pixel.
    pub fn shares(&self, triangle: u32, row: usize, column: usize, lane: usize) -> Vec3 {
        let mut shares = Vec3::ZERO;
        self.draw.pieces(triangle, |corners| {
            let piece = Triangle::new(corners, row);
            if piece.coverage(piece.edges_at(column)).0[lane] != 0 {
                let weights = piece.weights(piece.edges_at(column));
                shares = Vec3::new(
                    1.0 - weights.second[lane] - weights.third[lane],
                    weights.second[lane],
                    weights.third[lane],
                );
            }
        });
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
