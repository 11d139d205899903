//! The fragment stage for one pass, one tile at a time.
//!
//! The quads that triangles touch are packed side by side until they fill a batch, so small triangles
//! keep the machine nearly as busy as large ones.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use glam::{IVec2, Vec3};

use super::clip::ScreenVertex;
use super::draw::Draw;
use super::frame::FrameContext;
use super::merge::{CoveredBlock, Outcome, OutputMerger};
use super::raster::{Gradient, Triangle};
use super::rect::Rect;
use super::tile::{COLUMNS, ROWS, TILE_BLOCKS, Tile, block_numbered, number_of};
use crate::compiler::ir::Input;
use crate::cpu::Halt;
use crate::cpu::machine::lanes::{self, Floats, Mask, QUAD, SIDE};
use crate::cpu::machine::register::{BLOCKS, QuadSlots, Register};
use crate::cpu::machine::{Machine, Observer};

pub struct FragmentStage<'a> {
    draw: &'a Draw<'a>,
    context: &'a FrameContext<'a>,
    machine: Machine<'a>,
    merger: OutputMerger<'a>,
    /// The blocks whose quads are in the batch, in the order drawn.
    blocks: Vec<CoveredBlock>,
    /// How many quads the batch holds.
    quads: usize,
    /// For the triangle in hand: the number of each block where it shows, with the lanes that it covers there.
    hits: [(u8, u16); TILE_BLOCKS],
    /// For the triangle in hand: each smooth varying.
    gradients: Vec<(Register, Gradient)>,
}

impl<'a> FragmentStage<'a> {
    pub fn new(draw: &'a Draw, context: &'a FrameContext) -> Self {
        Self {
            draw,
            context,
            machine: Machine::new(&draw.fragment, &context.bindings.slots, context.simd),
            merger: OutputMerger::new(&draw.state, &draw.results),
            blocks: Vec::new(),
            quads: 0,
            hits: [(0, 0); _],
            gradients: draw.smooth.iter().map(|&(register, _)| (register, Gradient::new([0.0; 3]))).collect(),
        }
    }

    pub fn rasterise_all(&mut self, tile: &mut Tile) -> Result<(), Halt> {
        self.rasterise(self.draw.binned.triangles_in(tile.rect), tile)
    }

    /// Adds the triangles' quads to the batch, shading it whenever it is full.
    pub fn rasterise(&mut self, triangles: impl Iterator<Item = u32>, tile: &mut Tile) -> Result<(), Halt> {
        let mut outcome = Ok(());
        dispatch!(self.context.simd, simd => for triangle in triangles {
            self.draw.binned.pieces(triangle, #[inline(always)] |corners| {
                if outcome.is_ok() {
                    outcome = self.piece(simd, triangle, corners, tile);
                }
            });
        });
        outcome
    }

    /// Adds one triangle, or one piece of a clipped triangle, to the batch, and writes the shader's inputs for it.
    #[inline(always)]
    fn piece<S: Simd>(&mut self, simd: S, index: u32, corners: [ScreenVertex; 3], tile: &mut Tile) -> Result<(), Halt> {
        let Draw { state, binned, smooth, flat, built_ins, .. } = self.draw;
        let mut triangle = Triangle::new(simd, corners, tile.rect);
        triangle.offset_depth(state.offset_factor, state.offset_units);
        let hits = self.find_hits(&triangle, tile);
        if hits == 0 {
            return Ok(());
        }
        let [a, b, c] = binned.mesh.triangles()[index as usize];
        let varying = |vertex, place| binned.vertices.varying(vertex, place);
        for ((_, gradient), &(_, place)) in self.gradients.iter_mut().zip(smooth) {
            *gradient = Gradient::new([varying(a, place), varying(b, place), varying(c, place)]);
        }

        for hit in 0..hits {
            let (number, lanes) = self.hits[hit];
            let (block, places) = (block_numbered(number), QuadSlots::claim(&mut self.quads, lanes));
            self.blocks.push(CoveredBlock { block: number, lanes, places, is_front: triangle.is_front });
            let weights = triangle.weights(block);
            for (register, gradient) in &self.gradients {
                places.scatter(gradient.at(&weights), self.machine.input(*register));
            }
            for &(register, place) in flat {
                places.scatter(Floats::splat(simd, varying(a, place)), self.machine.input(register));
            }
            for &(input, register) in built_ins {
                let values = match input {
                    Input::Position(axis @ 0..2) => {
                        let corner = tile.rect.min + block * SIDE as i32;
                        (lanes::places(simd)[axis] + corner[axis]).to_float::<Floats<S>>() + 0.5
                    }
                    Input::Position(2) => triangle.depth(block),
                    Input::Position(_) => triangle.inverse_w(&weights),
                    _ => Mask::splat(simd, triangle.is_front).to_vector().bitcast(),
                };
                places.scatter(values, self.machine.input(register));
            }
            if self.quads + QUAD > BLOCKS * QUAD {
                self.flush(tile, None)?;
            }
        }
        Ok(())
    }

    /// Fills `hits` with the blocks where a triangle shows, after the early depth test, and gives their number. A small
    /// triangle's misses cannot be predicted, so this does not branch on them.
    #[inline(always)]
    fn find_hits<S: Simd>(&mut self, triangle: &Triangle<S>, tile: &mut Tile) -> usize {
        let (columns, rows) = (tile.chosen::<COLUMNS>(0), tile.chosen::<ROWS>(1));
        let mut depth_stencil = tile.depth_stencil.as_deref_mut().filter(|_| self.draw.results.depth.is_none());
        let mut count = 0;
        triangle.cover(
            #[inline(always)]
            |block, mut covered| {
                let number = number_of(block);
                if let Some(stored) = &mut depth_stencil {
                    let stored = &mut stored[usize::from(number)];
                    covered = self.merger.tests.apply(triangle.is_front, covered, triangle.depth(block), stored);
                }
                let lanes = lanes::bits(covered) & columns[block.x as usize % COLUMNS] & rows[block.y as usize % ROWS];
                self.hits[count % TILE_BLOCKS] = (number, lanes);
                count += usize::from(lanes != 0);
            },
        );
        count
    }

    /// Shades and merges the batch. Says what became of its last block, if it had any.
    #[inline(never)]
    pub fn flush(&mut self, tile: &mut Tile, observer: Option<&mut Observer>) -> Result<Option<Outcome>, Halt> {
        if self.blocks.is_empty() {
            return Ok(None);
        }
        let quads = std::mem::take(&mut self.quads);
        self.machine.run(quads * QUAD, self.context.meter, observer)?;
        let outcome =
            dispatch!(self.context.simd, simd => self.merger.merge(simd, &self.machine, quads, &mut self.blocks, tile));
        self.blocks.clear();
        outcome.map(Some)
    }

    /// The barycentric coordinates of one lane of a tile's block in a triangle, or zero if the triangle does not cover
    /// it.
    pub fn shares(&self, triangle: u32, tile: Rect, wanted: IVec2, lane: usize) -> Vec3 {
        let mut shares = Vec3::ZERO;
        dispatch!(fearless_simd::Level::baseline(), simd => self.draw.binned.pieces(triangle, |corners| {
            let piece = Triangle::new(simd, corners, tile);
            piece.cover(|block, covered| if block == wanted && covered.test(lane) {
                let weights = piece.weights(block);
                let (second, third) = (weights.second[lane], weights.third[lane]);
                shares = Vec3::new(1.0 - second - third, second, third);
            });
        }));
        shares
    }
}
