//! A whole frame, in rows of blocks that threads take one at a time.
//!
//! A row goes through every pass before it is written out, so its colour and depth stay in the
//! cache, and no depth buffer the size of the frame ever exists.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use fearless_simd::Level;
use glam::UVec2;
use rayon::prelude::*;

use super::Halt;
use super::draw::{Draw, union};
use super::lanes::{Lanes, QUAD, SIDE, place};
use super::merge::CLEAR_DEPTH_STENCIL;
use super::painter::{Painter, Sieve};
use crate::compiler::Program;
use crate::scene::{Bindings, Scene};

const ROWS_A_TURN: usize = 2;

/// What all of a frame's passes share.
pub struct Setting<'a> {
    pub size: UVec2,
    pub bindings: Bindings,
    pub simd: Level,
    pub cancel: &'a AtomicBool,
    /// What a pixel holds before any pass, and the bits that are set in it after the last.
    pub clear: u32,
    pub finish: u32,
    has_depth: bool,
}

impl<'a> Setting<'a> {
    pub fn new(program: &Program, scene: &Scene, cancel: &'a AtomicBool) -> Self {
        Self {
            size: scene.size,
            bindings: Bindings::new(program, scene),
            simd: Level::new(),
            cancel,
            clear: u32::from_le_bytes(scene.clear_color()),
            finish: u32::from_le_bytes([0, 0, 0, u8::MAX]),
            has_depth: !scene.ignores_depth(program),
        }
    }

    /// The passes of the scene's view, as they are drawn.
    pub fn draws<'s>(&self, program: &'s Program, scene: &'s Scene) -> Result<Vec<Draw<'s>>, Halt> {
        scene
            .draws(program)
            .into_par_iter()
            .map(|(pass, mesh)| Draw::new(pass.state, &pass.stages, mesh, self))
            .collect()
    }

    /// Fills `pixels`, four bytes each, from the top row down.
    pub fn paint(&self, draws: &[Draw], pixels: &mut [u8]) -> Result<(), Halt> {
        let width = self.size.x as usize;
        let sieve = Sieve { columns: columns_of(draws), step: 1, lanes: Lanes::splat(u32::MAX) };
        // Threads take turns at one queue, so that each sets up its machines once and all finish together.
        let queue = Mutex::new(pixels.as_chunks_mut().0.chunks_mut(width * SIDE * ROWS_A_TURN).enumerate());
        let next = || queue.lock().expect("taking rows cannot panic").next();
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
            let (mut row, mut painters) = (Row::default(), None);
            for (turn, pixels) in std::iter::from_fn(next) {
                let painters = painters.get_or_insert_with(|| self.painters(draws));
                for (index, pixels) in (turn * ROWS_A_TURN..).zip(pixels.chunks_mut(width * SIDE)) {
                    let is_empty = draws.iter().all(|draw| draw.triangles_in(index).next().is_none());
                    row.start(self, index, if is_empty { 0..0 } else { sieve.columns.clone() });
                    painters.iter_mut().try_for_each(|painter| painter.paint(&mut row, &sieve))?;
                    pixels
                        .chunks_exact_mut(width)
                        .enumerate()
                        .for_each(|(line, pixels)| row.write_line(self, line, pixels));
                }
            }
            Ok(())
        })
    }

    /// Shades a few hundred quads, spread evenly, and throws them away.
    pub fn rehearse(&self, draws: &[Draw]) -> Result<(), Halt> {
        const BLOCKS_A_SIDE: usize = 20;
        let columns = columns_of(draws);
        let sieve = Sieve {
            step: columns.len().div_ceil(BLOCKS_A_SIDE).max(1),
            columns,
            lanes: Lanes::mask_of(|lane| lane < QUAD),
        };
        let rows = (self.size.y as usize).div_ceil(SIDE);
        let (mut row, mut painters) = (Row::default(), self.painters(draws));
        (0..rows).step_by(rows.div_ceil(BLOCKS_A_SIDE)).try_for_each(|index| {
            row.start(self, index, sieve.columns.clone());
            painters.iter_mut().try_for_each(|painter| painter.paint(&mut row, &sieve))
        })
    }

    fn painters<'s>(&'s self, draws: &'s [Draw]) -> Vec<Painter<'s>> {
        draws.iter().map(|draw| Painter::new(draw, self)).collect()
    }
}

fn columns_of(draws: &[Draw]) -> Range<usize> {
    draws.iter().map(|draw| draw.columns.clone()).fold(0..0, union)
}

/// The part of one row of blocks that triangles may touch.
#[derive(Default)]
pub struct Row {
    pub index: usize,
    first_column: usize,
    color: Vec<Lanes>,
    /// Empty if depth decides nothing.
    depth_stencil: Vec<Lanes>,
    /// The lanes that are inside the frame: for most blocks, and for the last in the row.
    inside: Vec<Lanes>,
    last_column: usize,
}

impl Row {
    pub fn start(&mut self, setting: &Setting, index: usize, columns: Range<usize>) {
        let size = setting.size.as_usizevec2();
        (self.index, self.first_column, self.last_column) = (index, columns.start, (size.x - 1) / SIDE);
        self.color.clear();
        self.color.resize(columns.len(), Lanes::splat(setting.clear));
        self.depth_stencil.clear();
        self.depth_stencil.resize(if setting.has_depth { columns.len() } else { 0 }, Lanes::splat(CLEAR_DEPTH_STENCIL));
        let inside = |column: usize| {
            Lanes::mask_of(|lane| column * SIDE + place(lane)[0] < size.x && index * SIDE + place(lane)[1] < size.y)
        };
        self.inside.clear();
        self.inside.extend([0, self.last_column].map(inside));
    }

    #[inline(always)]
    pub fn inside(&self, column: usize) -> &Lanes {
        &self.inside[usize::from(column == self.last_column)]
    }

    #[inline(always)]
    pub fn color(&mut self, column: usize) -> &mut Lanes {
        &mut self.color[column - self.first_column]
    }

    #[inline(always)]
    pub fn depth_stencil(&mut self, column: usize) -> Option<&mut Lanes> {
        self.depth_stencil.get_mut(column - self.first_column)
    }

    fn write_line(&self, setting: &Setting, line: usize, pixels: &mut [[u8; 4]]) {
        let finish = setting.finish;
        let finished = move |pixel: u32| (pixel | finish).to_le_bytes();
        let (before, rest) = pixels.split_at_mut(self.first_column * SIDE);
        let (drawn, after) = rest.split_at_mut(rest.len().min(self.color.len() * SIDE));
        before.fill(finished(setting.clear));
        let (whole, partial) = drawn.as_chunks_mut::<SIDE>();
        // A line of a block is one pair of lanes from each of two quads.
        let first = [0, 1, 4, 5][line];
        let pair = |block: &Lanes, at: usize| block.0.as_chunks::<2>().0[at].map(finished);
        let mut lines = self
            .color
            .iter()
            .map(|block| bytemuck::cast::<_, [[u8; 4]; SIDE]>([pair(block, first), pair(block, first + 2)]));
        whole.iter_mut().zip(&mut lines).for_each(|(pixels, line)| *pixels = line);
        partial.iter_mut().zip(lines.flatten()).for_each(|(pixel, color)| *pixel = color);
        after.fill(finished(setting.clear));
    }
}
