//! Texture reads at a given mip level: wrapping, and filtering in full f32 precision.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, i32x4, u64x2};
use glam::{UVec2, Vec2};

use super::lanes::{Floats, Ints, LANES, Lanes, QUAD, at_least, clamp};
use super::register::{BLOCKS, Register, View};
use crate::scene::{Filter, Level, Slot, Wrap};

/// Where a block reads in one mip level.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Footprint {
    /// The index of the lower left of four texels. All four lie in the level.
    corner: Lanes,
    /// How far the point is from that texel towards the next: right, and up.
    past: [Lanes; 2],
    /// The level's weight in trilinear filtering: 1 where the mip level is its own number, and 0 from one away.
    share: Lanes,
}

/// Finds all the addresses first and then reads all the texels, so that each loop is short enough for
/// the processor to work on several blocks at once. As one, they would wait for each other's results.
#[derive(Default)]
pub struct Sampler {
    /// For each level that is read, a footprint for each block.
    footprints: Vec<[Footprint; BLOCKS]>,
    /// For each of those levels, its pitch, and a bit for each block that reads it.
    reads: Vec<(u32, u64)>,
}

impl Sampler {
    #[inline(never)]
    pub fn sample(
        &mut self,
        simd: SimdLevel,
        slot: &Slot,
        memory: &mut [Lanes],
        at: [Register; 3],
        to: [Option<Register>; 4],
        blocks: Range<usize>,
    ) {
        dispatch!(simd, simd => self.locate(simd, slot, at.map(|register| register.view(memory)), blocks));
        dispatch!(simd, simd => self.filter(simd, slot.texture.texels(), memory, to));
    }

    /// Works out which levels the blocks read, and their footprints in each.
    #[inline(always)]
    fn locate<S: Simd>(&mut self, simd: S, slot: &Slot, [u, v, lod]: [View; 3], blocks: Range<usize>) {
        let levels = slot.texture.levels();
        let last = (levels.len() as i32 - 1) as f32;
        let (mut least, mut most) = (Floats::splat(simd, last), Floats::splat(simd, 0.0));
        for block in blocks.clone() {
            let lod = at_least(lod.get(block).floats(simd), 0.0);
            least = least.min(lod);
            most = most.max(lod);
        }
        // Nearly always one level, or two.
        let wanted = least.reduce_min() as usize..most.reduce_max().min(last).ceil() as usize + 1;
        if self.footprints.len() < wanted.len() {
            self.footprints = bytemuck::zeroed_vec(wanted.len());
        }
        self.reads.clear();
        let (is_mixed, filter) = (wanted.len() > 1, (slot.wrap, slot.filter));
        for (number, footprints) in wanted.zip(&mut self.footprints) {
            let (level, mut readers) = (levels[number], 0);
            for (block, footprint) in blocks.clone().zip(&mut footprints[blocks.clone()]) {
                let mut share = Floats::splat(simd, 1.0);
                if is_mixed {
                    share = share_of(number, clamp(lod.get(block).floats(simd), 0.0, last));
                    if !share.simd_gt(0.0).any_true() {
                        continue;
                    }
                }
                footprint.set(filter, level, [u.get(block).floats(simd), v.get(block).floats(simd)], share);
                readers |= 1 << block;
            }
            self.reads.push((level.pitch, readers));
        }
    }

    /// Reads each footprint's texels, and sums the levels' weighted colours into the registers.
    #[inline(always)]
    fn filter<S: Simd>(&self, simd: S, texels: &[u32], memory: &mut [Lanes], to: [Option<Register>; 4]) {
        // A bit for each block that already holds another level's part.
        let mut begun = 0;
        for (footprints, &(pitch, readers)) in self.footprints.iter().zip(&self.reads) {
            let (above, mut left) = (&texels[pitch as usize..], readers);
            while left != 0 {
                let block = left.trailing_zeros() as usize;
                left &= left - 1;
                let footprint = &footprints[block];
                // SAFETY: `locate` has just made the footprint, for a level of this texture that has this pitch.
                let ([a, b], [c, d]) =
                    unsafe { (pairs(simd, texels, &footprint.corner), pairs(simd, above, &footprint.corner)) };
                let mut give = |register: Register, value: Floats<S>| {
                    let lanes = &mut register.blocks_mut(memory)[block];
                    lanes.set_floats(if begun >> block & 1 == 0 { value } else { value + lanes.floats(simd) });
                };
                // A byte stays where it is in the texel, and is scaled down once at the end.
                if let Some(red) = to[0] {
                    give(red, footprint.weigh([a, b, c, d], 0xff));
                }
                if let Some(green) = to[1] {
                    give(green, footprint.weigh([a, b, c, d], 0xff00));
                }
                if let Some(blue) = to[2] {
                    give(blue, footprint.weigh([a, b, c, d], 0xff_0000));
                }
                if let Some(alpha) = to[3] {
                    give(alpha, footprint.weigh([a >> 24, b >> 24, c >> 24, d >> 24], 0xff));
                }
            }
            begun |= readers;
        }
    }
}

/// The texel at each index, and the one after it.
///
/// # Safety
///
/// Both are in `texels`.
#[inline(always)]
unsafe fn pairs<S: Simd>(simd: S, texels: &[u32], indices: &Lanes) -> [Ints<S>; 2] {
    // SAFETY: the caller vouches for it.
    let pair = |lane: usize| unsafe { texels.as_ptr().add(indices.0[lane] as usize).cast::<u64>().read_unaligned() };
    let mut quads = [(i32x4::splat(simd, 0), i32x4::splat(simd, 0)); QUAD];
    for (quad, first) in quads.iter_mut().zip((0..LANES).step_by(QUAD)) {
        let (upper, lower) =
            (u64x2::from_fn(simd, |lane| pair(first + lane)), u64x2::from_fn(simd, |lane| pair(first + 2 + lane)));
        *quad = upper.bitcast::<i32x4<S>>().deinterleave(lower.bitcast::<i32x4<S>>());
    }
    let [a, b, c, d] = quads;
    [a.0.combine(b.0).combine(c.0.combine(d.0)), a.1.combine(b.1).combine(c.1.combine(d.1))]
}

impl Footprint {
    #[inline(always)]
    fn set<S: Simd>(&mut self, filter: (Wrap, Filter), level: Level, [u, v]: [Floats<S>; 2], share: Floats<S>) {
        let ((column, right), (row, up)) =
            (texel_before(filter, u, level.size.x), texel_before(filter, v, level.size.y));
        self.corner.set_ints(row * level.pitch.cast_signed() + column + level.offset.cast_signed());
        self.past[0].set_floats(right);
        self.past[1].set_floats(up);
        self.share.set_floats(share);
    }

    /// One byte of the lower row's two texels and the upper's, blended.
    #[inline(always)]
    fn weigh<S: Simd>(&self, [a, b, c, d]: [Ints<S>; 4], byte: i32) -> Floats<S> {
        let (right, up) = (self.past[0].floats(a.simd), self.past[1].floats(a.simd));
        let (a, b, c, d) = (a & byte, b & byte, c & byte, d & byte);
        let lower = a.to_float::<Floats<S>>() + right * (b - a).to_float::<Floats<S>>();
        let upper = c.to_float::<Floats<S>>() + right * (d - c).to_float::<Floats<S>>();
        (lower + up * (upper - lower)) * (self.share.floats(a.simd) * (1.0 / byte as f32))
    }
}

#[inline(always)]
fn share_of<S: Simd>(level: usize, lod: Floats<S>) -> Floats<S> {
    (1.0 - (lod - level as i32 as f32).abs()).max(0.0)
}

/// Along one axis, the last texel whose centre is not past a coordinate, and how far past it that is.
/// Whatever the coordinate, the texel is from 0 to `size - 1`.
#[inline(always)]
fn texel_before<S: Simd>((wrap, filter): (Wrap, Filter), at: Floats<S>, size: u32) -> (Ints<S>, Floats<S>) {
    let size = size.cast_signed();
    let position = if wrap == Wrap::Repeat {
        at_least(at - at.floor(), 0.0) * size as f32 - 0.5
    } else {
        let inside = if wrap == Wrap::Clamp { at } else { (at - (at * 0.5).round_ties_even() * 2.0).abs() };
        clamp(inside * size as f32 - 0.5, 0.0, (size - 1) as f32)
    };
    let whole = position.floor();
    let past = if filter == Filter::Point { (position - whole + 0.5).floor() } else { position - whole };
    // Before the first centre of a repeating texture, −1 is the greatest unsigned number, and so becomes the last
    // texel.
    let texel = whole.to_int::<Ints<S>>().cast_unsigned().min(size.cast_unsigned() - 1);
    (texel.cast_signed(), past)
}

/// One texel's part in a texture read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    pub level: usize,
    /// From the level's bottom left.
    pub texel: UVec2,
    pub color: [u8; 4],
    pub weight: f32,
}

/// The texels that a read at `uv` and mip level `lod` blends, for the debugger.
pub fn taps(slot: &Slot, uv: Vec2, lod: f32) -> Vec<Tap> {
    let (mut taps, levels) = (Vec::new(), slot.texture.levels());
    for (number, level) in levels.iter().enumerate() {
        let share = dispatch!(SimdLevel::baseline(), simd => {
            share_of(number, clamp(Floats::splat(simd, lod), 0.0, (levels.len() - 1) as f32))[0]
        });
        let [columns, rows] = [0, 1].map(|axis| {
            let (before, past) = dispatch!(SimdLevel::baseline(), simd => {
                let (before, past) = texel_before((slot.wrap, slot.filter), Floats::splat(simd, uv[axis]), level.size[axis]);
                (before[0].cast_unsigned(), past[0])
            });
            [(before, 1.0 - past), ((before + 1) % level.size[axis], past)]
        });
        for (y, up) in rows {
            taps.extend(columns.map(|(x, across)| Tap {
                level: number,
                texel: UVec2::new(x, y),
                color: slot.texture.texels()[(level.offset + y * level.pitch + x) as usize].to_ne_bytes(),
                weight: share * across * up,
            }));
        }
    }
    taps.retain(|tap| tap.weight > 0.0);
    taps
}
