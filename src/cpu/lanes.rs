//! The unit of all work: one scalar for each pixel of a 4×4 block, or for each of 16 vertices.
//!
//! Kernels are plain loops over the lanes, which the compiler vectorises once for each SIMD level.
//! That works only for code inlined into a `dispatch!`, hence all the `#[inline(always)]`.

pub const SIDE: usize = 4;
pub const LANES: usize = SIDE * SIDE;

/// Bits of any type, row by row. A mask is 0 or all ones in each lane.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [u32; LANES]);

#[inline(always)]
pub fn each<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; LANES] {
    let mut lanes = [T::default(); LANES];
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane = value(index);
    }
    lanes
}

#[inline(always)]
pub fn mask(truth: bool) -> u32 {
    u32::from(truth).wrapping_neg()
}

impl Lanes {
    #[inline(always)]
    pub const fn splat(bits: u32) -> Self {
        Self([bits; LANES])
    }

    #[inline(always)]
    pub fn from_bits(bits: impl Fn(usize) -> u32) -> Self {
        Self(each(bits))
    }

    #[inline(always)]
    pub fn from_floats(float: impl Fn(usize) -> f32) -> Self {
        bytemuck::cast(each(float))
    }

    #[inline(always)]
    pub fn float(&self, lane: usize) -> f32 {
        f32::from_bits(self.0[lane])
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0.iter().fold(0, |any, &lane| any | lane) != 0
    }

    #[inline(always)]
    pub fn and(&self, other: &Self) -> Self {
        Self::from_bits(|lane| self.0[lane] & other.0[lane])
    }

    /// Takes the bits of `new` that are set in `mask`.
    #[inline(always)]
    pub fn update(&mut self, new: &Self, mask: &Self) {
        *self = Self::from_bits(|lane| self.0[lane] ^ ((self.0[lane] ^ new.0[lane]) & mask.0[lane]));
    }

    /// The mask of every 2×2 quad that has a lane in this one.
    #[inline(always)]
    pub fn whole_quads(&self) -> Self {
        let pairs = Self::from_bits(|lane| self.0[lane] | self.0[lane ^ 1]);
        Self::from_bits(|lane| pairs.0[lane] | pairs.0[lane ^ SIDE])
    }
}
