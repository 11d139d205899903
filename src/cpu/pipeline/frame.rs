//! A whole frame, in runs of tiles that threads take one at a time.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use fearless_simd::{Level, dispatch};
use glam::UVec2;
use rayon::prelude::*;

use super::draw::Draw;
use super::fragment::FragmentStage;
use super::rect::Rect;
use super::tile::{Pixel, PixelMask, TILE_SIZE, Tile};
use crate::compiler::Program;
use crate::cpu::Halt;
use crate::cpu::budget::Meter;
use crate::scene::{Bindings, Scene};

/// How many runs of tiles each thread gets, on average. More keep the threads busy to the end, and fewer keep them out
/// of each other's cache lines.
const RUNS_A_THREAD: u32 = 16;

/// What all of a frame's passes share.
pub struct FrameContext<'a> {
    pub size: UVec2,
    pub bindings: Bindings,
    pub simd: Level,
    pub meter: Meter<'a>,
    /// What a pixel holds before any pass.
    pub clear: u32,
    /// The bits that are set in every pixel after the last pass: those of its alpha.
    pub opaque_bits: u32,
    pub has_depth: bool,
}

impl<'a> FrameContext<'a> {
    pub fn new(program: &Program, scene: &Scene, cancel: Option<&'a AtomicBool>) -> Self {
        Self {
            size: scene.size,
            bindings: Bindings::new(program, scene),
            simd: Level::new(),
            meter: Meter { cancel, budget: None },
            clear: u32::from_le_bytes(scene.clear_color()),
            opaque_bits: u32::from_le_bytes([0, 0, 0, u8::MAX]),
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

    /// Fills `pixels`, from the top row down.
    pub fn render_tiles(&self, draws: &[Draw], pixels: &mut [Pixel]) -> Result<(), Halt> {
        let (threads, pixel_mask) = (rayon::current_num_threads(), PixelMask::new(self.size, |_, _| true));
        let tiles_a_run = (self.size / TILE_SIZE).element_product() / (RUNS_A_THREAD * threads as u32);
        let run_width = tiles_a_run.max(1) * TILE_SIZE.x;
        // Threads take runs in turn, so that each sets up its machines once and all finish together.
        let (bands, taken) = (Vec::from_iter(bands(pixels, self.size.x).map(Mutex::new)), AtomicUsize::new(0));
        // Going down the frame first keeps those that draw at one time away from each other's locks and cache lines.
        let next = || bands[taken.fetch_add(1, Ordering::Relaxed) % bands.len()].lock().ok()?.split_off(run_width);
        (0..threads).into_par_iter().try_for_each(|_| {
            let mut thread_state = None;
            for mut run in std::iter::from_fn(next) {
                while let Some(TileRun { origin, lines }) = run.split_off(TILE_SIZE.x) {
                    if !is_drawn_on(draws, origin) {
                        lines.into_iter().for_each(|line| line.fill((self.clear | self.opaque_bits).to_le_bytes()));
                        continue;
                    }
                    let (tile, fragment_stages) =
                        thread_state.get_or_insert_with(|| self.thread_state(draws, &pixel_mask));
                    dispatch!(self.simd, _ => tile.start(origin, self.clear));
                    for fragment_stage in fragment_stages {
                        fragment_stage.rasterise_all(tile)?;
                        fragment_stage.flush(tile, None)?;
                    }
                    dispatch!(self.simd, simd => tile.write(simd, self.opaque_bits, lines.into_iter()));
                }
            }
            Ok(())
        })
    }

    /// Shades a grid of a few hundred quads, spread over all that the passes draw, and throws their colours away.
    pub fn shade_sparsely(&self, draws: &[Draw]) -> Result<(), Halt> {
        const QUADS_A_SIDE: u32 = 20;
        let drawn = draws.iter().map(|draw| draw.binned.bounds()).fold(Rect::EMPTY, Rect::union);
        if drawn.is_empty() {
            return Ok(());
        }
        let step = ((drawn.max - drawn.min).as_uvec2() / (2 * QUADS_A_SIDE) + 1) * 2;
        let pixel_mask = PixelMask::new(self.size, |axis, pixel| pixel % step[axis] < 2);
        let (mut tile, mut fragment_stages) = self.thread_state(draws, &pixel_mask);
        let starts = |axis: usize| (0..self.size[axis]).step_by(TILE_SIZE[axis] as usize);
        let has_chosen_row = |&y: &u32| y.next_multiple_of(step.y) < y + TILE_SIZE.y;
        let origins = starts(1).filter(has_chosen_row).flat_map(|y| starts(0).map(move |x| UVec2::new(x, y)));
        for origin in origins.filter(|&origin| is_drawn_on(draws, origin)) {
            tile.start(origin, self.clear);
            // Batches fill up across tiles, since it does not matter where their colours land.
            fragment_stages.iter_mut().try_for_each(|fragment_stage| fragment_stage.rasterise_all(&mut tile))?;
        }
        fragment_stages.iter_mut().try_for_each(|fragment_stage| fragment_stage.flush(&mut tile, None).map(drop))
    }

    /// What a thread needs in order to draw: a tile, and each pass's fragment stage.
    fn thread_state<'s>(&'s self, draws: &'s [Draw], pixel_mask: &'s PixelMask) -> (Tile<'s>, Vec<FragmentStage<'s>>) {
        (Tile::new(pixel_mask, self.has_depth), draws.iter().map(|draw| FragmentStage::new(draw, self)).collect())
    }
}

fn is_drawn_on(draws: &[Draw], origin: UVec2) -> bool {
    draws.iter().any(|draw| draw.binned.triangles_in(Rect::new(origin, TILE_SIZE)).next().is_some())
}

/// The frame's pixels in some tiles that stand side by side. Lines below the frame are empty.
struct TileRun<'a> {
    origin: UVec2,
    lines: [&'a mut [Pixel]; TILE_SIZE.y as usize],
}

impl<'a> TileRun<'a> {
    /// Takes the leftmost `width` pixels of each line, or as many as are left.
    fn split_off(&mut self, width: u32) -> Option<TileRun<'a>> {
        let origin = self.origin;
        self.origin.x += width;
        let left =
            |line: &mut &'a mut [Pixel]| line.split_off_mut(..line.len().min(width as usize)).unwrap_or_default();
        (!self.lines[0].is_empty()).then(|| TileRun { origin, lines: self.lines.each_mut().map(left) })
    }
}

/// Cuts the frame into runs that are one tile high and as wide as the frame.
fn bands(pixels: &mut [Pixel], width: u32) -> impl Iterator<Item = TileRun<'_>> {
    let tops = (0..).step_by(TILE_SIZE.y as usize);
    pixels.chunks_mut((width * TILE_SIZE.y) as usize).zip(tops).map(move |(band, top)| {
        let mut lines = band.chunks_mut(width as usize);
        TileRun { origin: UVec2::new(0, top), lines: std::array::from_fn(|_| lines.next().unwrap_or_default()) }
    })
}
