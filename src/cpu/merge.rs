//! What happens to a block of fragments at the frame: the stencil and depth tests, and blending.

use fearless_simd::prelude::*;

use super::lanes::{Floats, Ints, Lanes, Mask, clamp};
use crate::compiler::ir::math::ROUNDER;
use crate::compiler::state::{Blend, BlendOp, Compare, Factor, RenderState, StencilOp};

/// Depth is stored in 24 bits, above 8 of stencil.
const FAR: i32 = (1 << 24) - 1;
pub const CLEAR_DEPTH_STENCIL: u32 = (FAR as u32) << 8;

#[inline(always)]
fn passes<S: Simd>(test: Compare, new: Ints<S>, old: Ints<S>) -> Mask<S> {
    // The tests stand in an order whose three bits mean less, equal and greater.
    let [less, equal, greater] = [test as u8 & 1 != 0, test as u8 & 2 != 0, test as u8 & 4 != 0];
    new.simd_lt(old) & Mask::splat(new.simd, less)
        | new.simd_eq(old) & Mask::splat(new.simd, equal)
        | new.simd_gt(old) & Mask::splat(new.simd, greater)
}

/// Tests and updates a block's depth and stencil, and gives the lanes of `covered` that passed.
#[inline(always)]
pub fn test<S: Simd>(
    state: &RenderState,
    has_stencil: bool,
    is_front: bool,
    covered: Mask<S>,
    depth: Floats<S>,
    stored: &mut Lanes,
) -> Mask<S> {
    let depth: Ints<S> = (clamp(depth, 0.0, 1.0) * FAR as f32).to_int();
    let old = stored.ints(depth.simd);
    let mut passed = covered & passes(state.depth_test, depth, (old.cast_unsigned() >> 8).cast_signed());
    if has_stencil {
        let (stencil, old) = (&state.stencil, old & 0xff);
        let face = if is_front { stencil.front } else { stencil.back };
        let (reference, read_mask) = (Ints::splat(old.simd, stencil.reference.into()), i32::from(stencil.read_mask));
        let allowed = passes(face.test, reference & read_mask, old & read_mask);
        let if_allowed =
            passed.select(stencil_after(face.pass, old, reference), stencil_after(face.depth_fail, old, reference));
        stored.update(
            allowed.select(if_allowed, stencil_after(face.fail, old, reference)),
            covered,
            stencil.write_mask.into(),
        );
        passed &= allowed;
    }
    stored.update(depth << 8, passed, -i32::from(state.depth_write) << 8);
    passed
}

/// Only the low byte counts.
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

/// Channels from 0 to 1 as RGBA8, red in the low byte.
#[inline(always)]
pub fn pack<S: Simd>(color: [Floats<S>; 4]) -> Ints<S> {
    let mut packed = Ints::splat(color[0].simd, 0);
    for (channel, shift) in color.into_iter().zip([0, 8, 16, 24]) {
        packed |= ((channel * 255.0 + ROUNDER).bitcast::<Ints<S>>() & 0xff) << shift;
    }
    packed
}

#[inline(always)]
pub fn blend<S: Simd>(state: &RenderState, new: [Floats<S>; 4], stored: Ints<S>) -> [Floats<S>; 4] {
    let (mut old, mut blended) = (new, new);
    for (old, shift) in old.iter_mut().zip([0, 8, 16, 24]) {
        *old = ((stored >> shift) & 0xff).to_float::<Floats<S>>() * (1.0 / 255.0);
    }
    for (channel, blended) in blended.iter_mut().enumerate() {
        let Blend { source, target, op } = if channel < 3 { state.color_blend } else { state.alpha_blend };
        let (a, b) =
            (new[channel] * factor(source, channel, &new, &old), old[channel] * factor(target, channel, &new, &old));
        let sum = match op {
            BlendOp::Add => a + b,
            BlendOp::Subtract => a - b,
            BlendOp::ReverseSubtract => b - a,
            BlendOp::Min => new[channel].min(old[channel]),
            BlendOp::Max => new[channel].max(old[channel]),
        };
        *blended = clamp(sum, 0.0, 1.0);
    }
    blended
}

#[inline(always)]
fn factor<S: Simd>(factor: Factor, channel: usize, new: &[Floats<S>; 4], old: &[Floats<S>; 4]) -> Floats<S> {
    match factor {
        Factor::Zero => Floats::splat(new[0].simd, 0.0),
        Factor::SrcColor => new[channel],
        Factor::DstColor => old[channel],
        Factor::SrcAlpha => new[3],
        Factor::DstAlpha => old[3],
        Factor::OneMinusSrcColor => 1.0 - new[channel],
        Factor::OneMinusDstColor => 1.0 - old[channel],
        Factor::OneMinusSrcAlpha => 1.0 - new[3],
        Factor::OneMinusDstAlpha => 1.0 - old[3],
        Factor::SrcAlphaSaturate if channel < 3 => new[3].min(1.0 - old[3]),
        Factor::One | Factor::SrcAlphaSaturate => Floats::splat(new[0].simd, 1.0),
    }
}
