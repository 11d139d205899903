//! Colours as the frame stores them, and blending.

use fearless_simd::prelude::*;

use crate::compiler::ir::math::ROUNDER;
use crate::compiler::state::{Blend, BlendOp, Factor, RenderState};
use crate::cpu::machine::lanes::{Floats, Ints, clamp};

/// Colours as RGBA8, with red in the low byte.
#[inline(always)]
pub fn pack<S: Simd>([r, g, b, a]: [Floats<S>; 4]) -> Ints<S> {
    byte(r, 0) | byte(g, 1) | byte(b, 2) | byte(a, 3)
}

/// One channel in its place in a pixel.
#[inline(always)]
fn byte<S: Simd>(value: Floats<S>, channel: usize) -> Ints<S> {
    ((clamp(value, 0.0, 1.0) * 255.0 + ROUNDER).bitcast::<Ints<S>>() & 0xff) << (8 * channel as u32)
}

#[inline(always)]
fn unpack<S: Simd>(stored: Ints<S>, channel: usize) -> Floats<S> {
    ((stored >> (8 * channel as u32)) & 0xff).to_float::<Floats<S>>() * (1.0 / 255.0)
}

/// A pass's blending, worked out so that applying it takes no choices.
pub struct Blender {
    /// For each channel that is written: the factors of the new and the old value, and the operation.
    channels: [Option<([Weight; 2], BlendOp)>; 4],
}

/// A blend factor as `offset + scale × terms[term]`. The terms are the four new channels, the four old ones, and the
/// factor of `SrcAlphaSaturate`.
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
    /// `None` for a pass that does not blend.
    pub fn of(state: &RenderState, written: [bool; 4]) -> Option<Self> {
        let channel = |channel| {
            let Blend { source, target, op } = if channel < 3 { state.color_blend } else { state.alpha_blend };
            let source = Weight::new(source, channel, op == BlendOp::ReverseSubtract);
            written[channel].then_some(([source, Weight::new(target, channel, op == BlendOp::Subtract)], op))
        };
        state.blends().then(|| Self { channels: std::array::from_fn(channel) })
    }

    /// Blends a colour, whose channels are from 0 to 1, with stored pixels.
    #[inline(always)]
    pub fn blend<S: Simd>(&self, [r, g, b, a]: [Floats<S>; 4], stored: Ints<S>) -> Ints<S> {
        let old_alpha = unpack(stored, 3);
        let terms =
            [r, g, b, a, unpack(stored, 0), unpack(stored, 1), unpack(stored, 2), old_alpha, a.min(1.0 - old_alpha)];
        let mut blended = Ints::splat(r.simd, 0);
        for (channel, recipe) in self.channels.iter().enumerate() {
            let Some(([source, target], op)) = recipe else { continue };
            let (new, old) = (terms[channel], terms[4 + channel]);
            let value = match op {
                BlendOp::Min => new.min(old),
                BlendOp::Max => new.max(old),
                _ => {
                    new * (terms[source.term] * source.scale + source.offset)
                        + old * (terms[target.term] * target.scale + target.offset)
                }
            };
            blended |= byte(value, channel);
        }
        blended
    }
}
