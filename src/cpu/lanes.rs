//! The unit of all work: one scalar for each pixel of a 4×4 block, or for each of 16 vertices.
//!
//! Code that works on lanes is compiled once for each SIMD level. That holds only for what is
//! inlined into a `dispatch!`, hence all the `#[inline(always)]`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};

pub const SIDE: usize = 4;
pub const LANES: usize = SIDE * SIDE;

/// Lanes in the processor's registers.
pub type Floats<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;
pub type Mask<S> = mask32x16<S>;

/// Each lane's x and y within its block.
#[inline(always)]
pub fn places<S: Simd>(simd: S) -> [Ints<S>; 2] {
    [Ints::from_fn(simd, |lane| (lane % SIDE) as i32), Ints::from_fn(simd, |lane| (lane / SIDE) as i32)]
}

/// NaN gives `low`, at every SIMD level.
#[inline(always)]
pub fn clamp<S: Simd>(x: Floats<S>, low: f32, high: f32) -> Floats<S> {
    x.simd_gt(low).select(x, Floats::splat(x.simd, low)).min(high)
}

/// Lanes in memory: bits of any type, row by row. A mask is 0 or all ones in each lane.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [u32; LANES]);

impl Lanes {
    #[inline(always)]
    pub const fn splat(bits: u32) -> Self {
        Self([bits; LANES])
    }

    pub fn mask_of(holds: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|lane| u32::from(holds(lane)).wrapping_neg()))
    }

    #[inline(always)]
    pub fn ints<S: Simd>(&self, simd: S) -> Ints<S> {
        Ints::load_array_ref(simd, bytemuck::cast_ref(&self.0))
    }

    #[inline(always)]
    pub fn floats<S: Simd>(&self, simd: S) -> Floats<S> {
        Floats::load_array_ref(simd, bytemuck::cast_ref(&self.0))
    }

    #[inline(always)]
    pub fn mask<S: Simd>(&self, simd: S) -> Mask<S> {
        Mask::from_slice(simd, bytemuck::cast_slice(&self.0))
    }

    #[inline(always)]
    pub fn set_ints<S: Simd>(&mut self, ints: Ints<S>) {
        ints.store_array(bytemuck::cast_mut(&mut self.0));
    }

    #[inline(always)]
    pub fn set_floats<S: Simd>(&mut self, floats: Floats<S>) {
        floats.store_array(bytemuck::cast_mut(&mut self.0));
    }

    /// Takes the bits of `new` that are set in `bits`, in the lanes of `mask`.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, new: Ints<S>, mask: Mask<S>, bits: i32) {
        let old = self.ints(new.simd);
        self.set_ints(old ^ ((old ^ new) & mask.to_vector() & bits));
    }
}

/// Each lane's neighbour in its 2×2 quad: 1 lane away across, or `SIDE` down.
#[inline(always)]
pub fn partners<S: Simd, const STEP: usize>(ints: Ints<S>) -> Ints<S> {
    if STEP == 1 {
        let order = fearless_simd::u8x64::from_fn(ints.simd, |byte| (byte % 16) as u8 ^ 4);
        ints.swizzle_dyn_within_blocks(order)
    } else {
        let (upper, lower) = ints.split();
        upper.slide::<SIDE>(upper).combine(lower.slide::<SIDE>(lower))
    }
}

/// The mask of every 2×2 quad that has a lane in this one.
#[inline(always)]
pub fn whole_quads<S: Simd>(mask: Mask<S>) -> Ints<S> {
    let pairs = mask.to_vector() | partners::<S, 1>(mask.to_vector());
    pairs | partners::<S, SIDE>(pairs)
}
