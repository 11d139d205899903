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

/// A pass's blending, worked out so that applying it takes no choices.
pub struct Blender {
    /// For each channel: the factors of the new and the old value, and the operation.
    channels: [([Weight; 2], BlendOp); 4],
}

/// `offset + scale × term`, where the terms are the new channels, the old ones, and the saturated alpha.
#[derive(Clone, Copy)]
struct Weight {
    term: usize,
    offset: f32,
    scale: f32,
}

impl Weight {
    fn new(factor: Factor, channel: usize, is_subtracted: bool) -> Self {
        const OLD: usize = 4;
        let (term, offset, scale) = match factor {
            Factor::Zero => (0, 0.0, 0.0),
            Factor::SrcColor => (channel, 0.0, 1.0),
            Factor::DstColor => (OLD + channel, 0.0, 1.0),
            Factor::SrcAlpha => (3, 0.0, 1.0),
            Factor::DstAlpha => (OLD + 3, 0.0, 1.0),
            Factor::OneMinusSrcColor => (channel, 1.0, -1.0),
            Factor::OneMinusDstColor => (OLD + channel, 1.0, -1.0),
            Factor::OneMinusSrcAlpha => (3, 1.0, -1.0),
            Factor::OneMinusDstAlpha => (OLD + 3, 1.0, -1.0),
            Factor::SrcAlphaSaturate if channel < 3 => (2 * OLD, 0.0, 1.0),
            Factor::One | Factor::SrcAlphaSaturate => (0, 1.0, 0.0),
        };
        let sign = if is_subtracted { -1.0 } else { 1.0 };
        Self { term, offset: sign * offset, scale: sign * scale }
    }
}

impl Blender {
    pub fn of(state: &RenderState) -> Option<Self> {
        let channel = |channel| {
            let Blend { source, target, op } = if channel < 3 { state.color_blend } else { state.alpha_blend };
            (
                [
                    Weight::new(source, channel, op == BlendOp::ReverseSubtract),
                    Weight::new(target, channel, op == BlendOp::Subtract),
                ],
                op,
            )
        };
        state.blends().then(|| Self { channels: std::array::from_fn(channel) })
    }

    #[inline(always)]
    pub fn blend<S: Simd>(&self, [r, g, b, a]: [Floats<S>; 4], stored: Ints<S>) -> [Floats<S>; 4] {
        let old_alpha = unpack(stored, 24);
        let terms =
            [r, g, b, a, unpack(stored, 0), unpack(stored, 8), unpack(stored, 16), old_alpha, a.min(1.0 - old_alpha)];
        let mut blended = [r; 4];
        for (channel, &([source, target], op)) in self.channels.iter().enumerate() {
            let (new, old) = (terms[channel], terms[4 + channel]);
            blended[channel] = match op {
                BlendOp::Min => new.min(old),
                BlendOp::Max => new.max(old),
                _ => {
                    let sum = new * (terms[source.term] * source.scale + source.offset)
                        + old * (terms[target.term] * target.scale + target.offset);
                    sum.max(0.0).min(1.0)
                }
            };
        }
        blended
    }
}

#[inline(always)]
fn unpack<S: Simd>(stored: Ints<S>, shift: u32) -> Floats<S> {
    ((stored >> shift) & 0xff).to_float::<Floats<S>>() * (1.0 / 255.0)
}
