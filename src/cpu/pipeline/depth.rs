//! The stencil and depth tests.

use fearless_simd::prelude::*;

use crate::compiler::state::{Compare, RenderState, Stencil, StencilOp};
use crate::cpu::machine::lanes::{Floats, Ints, Lanes, Mask, clamp};

/// Depth is stored in 24 bits, above 8 of stencil.
const FAR: i32 = (1 << 24) - 1;
pub const CLEAR_DEPTH_STENCIL: u32 = (FAR as u32) << 8;

/// A comparison as the range of differences that pass it, so that every kind takes the same add and compare.
#[derive(Clone, Copy)]
struct Comparison {
    /// What must be added to move the range's start to `i32::MIN`.
    shift: i32,
    /// Where the range then ends.
    end: i32,
}

impl Comparison {
    #[inline(always)]
    fn new(test: Compare) -> Self {
        // In the order of `Compare`. A range may wrap around, which is how `NotEqual` reaches the negative numbers.
        const RANGES: [(i32, i32); 8] =
            [(0, 0), (-FAR, 0), (0, 1), (-FAR, 1), (1, FAR + 1), (1, 0), (0, FAR + 1), (-FAR, FAR + 1)];
        let (start, end) = RANGES[test as usize];
        let shift = i32::MIN.wrapping_sub(start);
        Self { shift, end: end.wrapping_add(shift) }
    }

    #[inline(always)]
    fn lanes<S: Simd>(self, new: Ints<S>, old: Ints<S>) -> Mask<S> {
        (new - old + self.shift).simd_lt(self.end)
    }
}

pub struct Tests {
    depth: Comparison,
    depth_bits_written: i32,
    stencil: Option<Stencil>,
}

impl Tests {
    pub fn new(state: &RenderState) -> Self {
        Self {
            depth: Comparison::new(state.depth_test),
            depth_bits_written: -i32::from(state.depth_write) << 8,
            stencil: state.uses_stencil().then_some(state.stencil),
        }
    }

    /// Tests and updates a block's depth and stencil, and gives the lanes of `covered` that passed.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, is_front: bool, covered: Mask<S>, depth: Floats<S>, stored: &mut Lanes) -> Mask<S> {
        let depth: Ints<S> = (clamp(depth, 0.0, 1.0) * FAR as f32).to_int();
        let old = stored.ints(depth.simd);
        let mut passed = covered & self.depth.lanes(depth, (old.cast_unsigned() >> 8).cast_signed());
        if let Some(stencil) = &self.stencil {
            let (face, old) = (if is_front { stencil.front } else { stencil.back }, old & 0xff);
            let (reference, read_mask) =
                (Ints::splat(old.simd, stencil.reference.into()), i32::from(stencil.read_mask));
            let allowed = Comparison::new(face.test).lanes(reference & read_mask, old & read_mask);
            let if_allowed =
                passed.select(stencil_after(face.pass, old, reference), stencil_after(face.depth_fail, old, reference));
            let new = allowed.select(if_allowed, stencil_after(face.fail, old, reference));
            stored.update(new, covered, stencil.write_mask.into());
            passed &= allowed;
        }
        stored.update(depth << 8, passed, self.depth_bits_written);
        passed
    }
}

/// A stencil value after an operation. Only its low byte counts.
#[inline(always)]
fn stencil_after<S: Simd>(op: StencilOp, old: Ints<S>, reference: Ints<S>) -> Ints<S> {
    match op {
        StencilOp::Keep => old,
        StencilOp::Zero => Ints::splat(old.simd, 0),
        StencilOp::Replace => reference,
        StencilOp::IncrementSaturate => (old + 1).min(0xff),
        StencilOp::DecrementSaturate => (old - 1).max(0),
        StencilOp::Invert => !old,
        StencilOp::IncrementWrap => old + 1,
        StencilOp::DecrementWrap => old - 1,
    }
}
