//! Texture reads at a given mip level: wrapping, and filtering in full f32 precision.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, u64x8};
use glam::{UVec2, Vec2};

use super::lanes::{Floats, Ints, LANES, Lanes, clamp};
use crate::scene::{Filter, Slot, Wrap};

/// Where a block reads in one mip level.
pub struct Place<S: Simd> {
    level: usize,
    columns: Neighbours<S>,
    rows: Neighbours<S>,
    /// The index of the first texel in each of those rows.
    row_starts: [Ints<S>; 2],
    /// How much the level counts: fully at its own number, and not at all from one away.
    share: Floats<S>,
}

/// Finds the place in each level that any lane needs: nearly always one level, or two.
#[inline(always)]
pub fn locate<S: Simd>(slot: &Slot, [u, v, lod]: [Floats<S>; 3], mut visit: impl FnMut(Place<S>)) {
    let (u, v, levels) = (wrapped(slot.wrap, u), wrapped(slot.wrap, v), slot.texture.levels());
    let lod = clamp(lod, 0.0, (levels.len() as i32 - 1) as f32);
    let mut index = 0;
    while lod.simd_ge((index + 1) as f32).all_true() {
        index += 1;
    }
    loop {
        let level = levels[index as usize];
        let (columns, rows) = (Neighbours::of(slot, u, level.size.x), Neighbours::of(slot, v, level.size.y));
        let (width, offset) = (level.size.x.cast_signed(), level.offset.cast_signed());
        let row_starts = [rows.texels[0] * width + offset, rows.texels[1] * width + offset];
        visit(Place {
            level: index as usize,
            columns,
            rows,
            row_starts,
            share: (1.0 - (lod - index as f32).abs()).max(0.0),
        });
        if !lod.simd_gt(index as f32).any_true() {
            break;
        }
        index += 1;
    }
}

/// A [`Place`] as the indices and weights of four texels: the lower row's two, then the upper's.
#[derive(bytemuck::Zeroable)]
pub struct Footprint {
    indices: [Lanes; 4],
    weights: [Lanes; 4],
    are_adjacent: bool,
}

impl<S: Simd> Place<S> {
    #[inline(always)]
    pub fn store(&self, footprint: &mut Footprint) {
        footprint.are_adjacent = self.columns.are_adjacent;
        for corner in 0..4 {
            let (row, column) = (corner / 2, corner % 2);
            footprint.indices[corner].set_ints(self.row_starts[row] + self.columns.texels[column]);
            footprint.weights[corner].set_floats(self.share * self.rows.weights[row] * self.columns.weights[column]);
        }
    }
}

impl Footprint {
    /// Gives the weighted sum of each channel that has somewhere to go.
    #[inline(always)]
    pub fn filter<S: Simd, T>(
        &self,
        simd: S,
        texels: &[u32],
        [r, g, b, a]: [Option<T>; 4],
        mut give: impl FnMut(T, Floats<S>),
    ) {
        let ([t0, t1], [t2, t3]) = (self.row(simd, texels, 0), self.row(simd, texels, 2));
        // A byte stays where it is in the texel, and is scaled down once at the end.
        if let Some(to) = r {
            give(to, self.weigh([t0, t1, t2, t3], 0xff));
        }
        if let Some(to) = g {
            give(to, self.weigh([t0, t1, t2, t3], 0xff00));
        }
        if let Some(to) = b {
            give(to, self.weigh([t0, t1, t2, t3], 0xff_0000));
        }
        if let Some(to) = a {
            give(to, self.weigh([t0 >> 24, t1 >> 24, t2 >> 24, t3 >> 24], 0xff));
        }
    }

    #[inline(always)]
    fn weigh<S: Simd>(&self, texels: [Ints<S>; 4], byte: i32) -> Floats<S> {
        let simd = texels[0].simd;
        let mut terms = [Floats::splat(simd, 0.0); 4];
        for ((term, texel), weight) in terms.iter_mut().zip(texels).zip(&self.weights) {
            *term = (texel & byte).to_float::<Floats<S>>() * weight.floats(simd);
        }
        ((terms[0] + terms[1]) + (terms[2] + terms[3])) * (1.0 / byte as f32)
    }

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, texels: &[u32], left: usize) -> [Ints<S>; 2] {
        let indices = &self.indices[left];
        let last = texels.len() as i32 - 1;
        if self.are_adjacent
            && cfg!(target_endian = "little")
            && !(indices.ints(simd) | (last - 1 - indices.ints(simd))).simd_lt(0).any_true()
        {
            // Reading the indices from memory is quicker than picking them out of vector registers.
            let indices = std::hint::black_box(indices);
            // SAFETY: every index has just been found to have another texel after it.
            let pair =
                |lane: usize| unsafe { texels.as_ptr().add(indices.0[lane] as usize).cast::<u64>().read_unaligned() };
            let (upper, lower) = (u64x8::from_fn(simd, pair), u64x8::from_fn(simd, |lane| pair(LANES / 2 + lane)));
            return upper.bitcast::<Ints<S>>().deinterleave(lower.bitcast::<Ints<S>>()).into();
        }
        [fetch(texels, indices).ints(simd), fetch(texels, &self.indices[left + 1]).ints(simd)]
    }
}

#[inline(never)]
fn fetch(texels: &[u32], indices: &Lanes) -> Lanes {
    Lanes(indices.0.map(|index| u32::from_le(texels[index as usize])))
}

/// A coordinate brought into 0 to 1.
#[inline(always)]
fn wrapped<S: Simd>(wrap: Wrap, at: Floats<S>) -> Floats<S> {
    let inside = match wrap {
        Wrap::Clamp => at,
        Wrap::Repeat => at - at.floor(),
        Wrap::Mirror => (at - (at * 0.5).round_ties_even() * 2.0).abs(),
    };
    clamp(inside, 0.0, 1.0)
}

/// Along one axis, the texels whose centres lie on either side of a coordinate.
struct Neighbours<S: Simd> {
    texels: [Ints<S>; 2],
    weights: [Floats<S>; 2],
    /// Whether the second is straight after the first in every lane, as it is away from the sides.
    are_adjacent: bool,
}

impl<S: Simd> Neighbours<S> {
    #[inline(always)]
    fn of(slot: &Slot, coordinate: Floats<S>, size: u32) -> Self {
        let (simd, last) = (coordinate.simd, size.cast_signed() - 1);
        let position = coordinate * size.cast_signed() as f32 - 0.5;
        let whole = position.floor();
        let mut past = position - whole;
        if slot.filter == Filter::Point {
            past = (past + 0.5).floor();
        }
        let lower: Ints<S> = whole.to_int();
        let are_adjacent = !(lower | (last - 1 - lower)).simd_lt(0).any_true();
        let mut texels = [lower, lower + 1];
        if !are_adjacent {
            let (before_first, after_last) = if slot.wrap == Wrap::Repeat { (last, 0) } else { (0, last) };
            texels[0] = lower.simd_lt(0).select(Ints::splat(simd, before_first), lower);
            texels[1] = lower.simd_lt(last).select(texels[1], Ints::splat(simd, after_last));
        }
        Self { texels, weights: [1.0 - past, past], are_adjacent }
    }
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

/// The texels behind a `ProbeKind::Sample` step, whose probe's name is the slot's property.
pub fn taps(slot: &Slot, uv: Vec2, lod: f32) -> Vec<Tap> {
    let mut taps = Vec::new();
    dispatch!(SimdLevel::baseline(), simd => locate(slot, [uv.x, uv.y, lod].map(|it| Floats::splat(simd, it)), |place| {
        let mut footprint: Footprint = bytemuck::Zeroable::zeroed();
        place.store(&mut footprint);
        taps.extend((0..4).map(|corner| Tap {
            level: place.level,
            texel: glam::IVec2::new(place.columns.texels[corner % 2][0], place.rows.texels[corner / 2][0]).as_uvec2(),
            color: fetch(slot.texture.texels(), &footprint.indices[corner]).0[0].to_le_bytes(),
            weight: f32::from_bits(footprint.weights[corner].0[0]),
        }));
    }));
    taps.retain(|tap| tap.weight > 0.0);
    taps
}
