//! The piece of the frame that a thread is drawing.
//!
//! A tile goes through every pass before it is written out, so its colour and depth stay in the
//! cache, and no depth buffer the size of the frame ever exists.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use glam::{IVec2, UVec2};

use super::depth::CLEAR_DEPTH_STENCIL;
use super::rect::Rect;
use crate::cpu::machine::lanes::{LANES, Lanes, SIDE, place};

/// A tile's blocks: across, down and in all.
pub const COLUMNS: usize = 32;
pub const ROWS: usize = 8;
pub const TILE_BLOCKS: usize = COLUMNS * ROWS;
/// A tile's size in pixels.
pub const TILE_SIZE: UVec2 = UVec2::new((COLUMNS * SIDE) as u32, (ROWS * SIDE) as u32);

pub type Pixel = [u8; 4];

/// A tile's blocks are numbered row by row.
#[inline(always)]
pub fn number_of(block: IVec2) -> u8 {
    (block.y * COLUMNS as i32 + block.x) as u8
}

#[inline(always)]
pub fn block_numbered(number: u8) -> IVec2 {
    IVec2::new(i32::from(number) % COLUMNS as i32, i32::from(number) / COLUMNS as i32)
}

/// Which of the frame's pixels are drawn: those in both a chosen column and a chosen row. It cuts tiles off at the
/// frame's edge, and lets a trace or the check for loops shade only a few pixels.
pub struct PixelMask {
    /// A bit for each chosen lane, in each column of blocks and in each row.
    masks: [Vec<u16>; 2],
}

impl PixelMask {
    /// `is_chosen` is given an axis, 0 for x or 1 for y, and a pixel's place along it.
    pub fn new(size: UVec2, is_chosen: impl Fn(usize, u32) -> bool) -> Self {
        let masks = |axis: usize| {
            let lanes_at: [u16; SIDE] = std::array::from_fn(|step| {
                (0..LANES).map(|lane| u16::from(place(lane)[axis] == step) << lane).sum::<u16>()
            });
            let is_drawn = |&(pixel, _): &(u32, u16)| pixel < size[axis] && is_chosen(axis, pixel);
            let mask = |first: u32| (first..).zip(lanes_at).filter(is_drawn).map(|(_, lanes)| lanes).sum::<u16>();
            (0..size[axis].next_multiple_of(TILE_SIZE[axis])).step_by(SIDE).map(mask).collect()
        };
        Self { masks: [masks(0), masks(1)] }
    }
}

pub struct Tile<'a> {
    pub rect: Rect,
    pub color: Box<[Lanes; TILE_BLOCKS]>,
    /// `None` if depth decides nothing.
    pub depth_stencil: Option<Box<[Lanes; TILE_BLOCKS]>>,
    pixel_mask: &'a PixelMask,
}

impl<'a> Tile<'a> {
    pub fn new(pixel_mask: &'a PixelMask, has_depth: bool) -> Self {
        let depth_stencil = has_depth.then(bytemuck::zeroed_box);
        Self { rect: Rect::EMPTY, color: bytemuck::zeroed_box(), depth_stencil, pixel_mask }
    }

    #[inline(always)]
    pub fn start(&mut self, origin: UVec2, clear: u32) {
        self.rect = Rect::new(origin, TILE_SIZE);
        self.color.fill(Lanes::splat(clear));
        if let Some(depth_stencil) = &mut self.depth_stencil {
            depth_stencil.fill(Lanes::splat(CLEAR_DEPTH_STENCIL));
        }
    }

    /// The pixel mask's lanes in each of the tile's columns, or rows.
    #[inline(always)]
    pub fn chosen<const N: usize>(&self, axis: usize) -> &'a [u16; N] {
        &self.pixel_mask.masks[axis].as_chunks().0[self.rect.min[axis] as usize / (N * SIDE)]
    }

    /// Writes the tile, with the bits of `opaque_bits` set, into lines of pixels that start where it does.
    #[inline(always)]
    pub fn write<'l, S: Simd>(&self, simd: S, opaque_bits: u32, mut lines: impl Iterator<Item = &'l mut [Pixel]>) {
        let mut unpacked = [[Lanes::splat(0); COLUMNS / SIDE]; SIDE];
        for row in self.color.as_chunks::<COLUMNS>().0 {
            for (at, [a, b, c, d]) in row.as_chunks().0.iter().enumerate() {
                // Two pixels side by side move as one number, and a quad is two of those.
                let pairs =
                    |block: &Lanes| (block.ints(simd) | opaque_bits.cast_signed()).bitcast::<u64x8<S>>().split();
                let (a, b, c, d) = (pairs(a), pairs(b), pairs(c), pairs(d));
                let upper = a.0.combine(b.0).deinterleave(c.0.combine(d.0));
                let lower = a.1.combine(b.1).deinterleave(c.1.combine(d.1));
                for (line, pixels) in unpacked.iter_mut().zip([upper.0, upper.1, lower.0, lower.1]) {
                    line[at].set_ints(pixels.bitcast());
                }
            }
            for (unpacked, line) in unpacked.iter().zip(&mut lines) {
                line.copy_from_slice(&bytemuck::cast_slice(unpacked)[..line.len()]);
            }
        }
    }
}
