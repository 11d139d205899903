//! The unit of all work: one scalar for each pixel of four 2×2 quads, or for each of 16 vertices.
//!
//! Code that works on lanes is compiled once for each SIMD level. That holds only for what is
//! inlined into a `dispatch!`, hence all the `#[inline(always)]`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};

/// Pixels along a block's side.
pub const SIDE: usize = 4;
pub const LANES: usize = SIDE * SIDE;
/// Lanes in a quad, and quads in a block.
pub const QUAD: usize = 4;

/// Lanes in the processor's registers.
pub type Floats<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;
pub type Mask<S> = mask32x16<S>;

/// A lane's x and y within its block. Each 2×2 quad is four lanes in a row, so that it can be moved
/// as one: the bits of a lane's number are, from the lowest, x, y, x and y.
#[inline(always)]
pub const fn place(lane: usize) -> [usize; 2] {
    [lane & 1 | lane >> 1 & 2, lane >> 1 & 1 | lane >> 2 & 2]
}

/// Every lane's x, and every lane's y.
#[inline(always)]
pub fn places<S: Simd>(simd: S) -> [Ints<S>; 2] {
    [Ints::from_fn(simd, |lane| place(lane)[0] as i32), Ints::from_fn(simd, |lane| place(lane)[1] as i32)]
}

/// NaN gives `low`, at every SIMD level.
#[inline(always)]
pub fn clamp<S: Simd>(x: Floats<S>, low: f32, high: f32) -> Floats<S> {
    at_least(x, low).min(high)
}

/// NaN gives `low`. Written lane by lane, it compiles to one instruction where `max_precise` takes three.
#[inline(always)]
pub fn at_least<S: Simd>(x: Floats<S>, low: f32) -> Floats<S> {
    Floats::from_fn(
        x.simd,
        #[inline(always)]
        |lane| if x[lane] > low { x[lane] } else { low },
    )
}

/// A mask as one bit for each lane. It goes by halves, since x86 before AVX-512 has an instruction for each and none
/// for the whole.
#[inline(always)]
pub fn bits<S: Simd>(mask: Mask<S>) -> u16 {
    let (low, high) = mask.to_vector().split();
    (low.simd_lt(0).to_bitmask() | high.simd_lt(0).to_bitmask() << (LANES / 2)) as u16
}

/// Lanes in memory: bits of any type. A mask is 0 or all ones in each lane.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [u32; LANES]);

impl Lanes {
    #[inline(always)]
    pub const fn splat(bits: u32) -> Self {
        Self([bits; LANES])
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
