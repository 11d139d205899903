//! What happens to a block of fragments at the frame: the stencil and depth tests, and blending.

use super::lanes::{LANES, Lanes, each, mask};
use crate::compiler::ir::math::{ROUNDER, clamp, to_int};
use crate::compiler::state::{Blend, BlendOp, Compare, Factor, RenderState, StencilOp};

/// Depth is stored in 24 bits, above 8 of stencil.
const FAR: i32 = (1 << 24) - 1;
pub const CLEAR_DEPTH_STENCIL: u32 = (FAR as u32) << 8;

#[inline(always)]
fn passes(test: Compare, new: i32, old: i32) -> u32 {
    // The tests stand in an order whose three bits mean less, equal and greater.
    let allows = |bit: u8| mask(test as u8 & bit != 0);
    mask(new < old) & allows(1) | mask(new == old) & allows(2) | mask(new > old) & allows(4)
}

/// Tests and updates a block's depth and stencil, and gives the lanes of `covered` that passed.
#[inline(always)]
pub fn test(
    state: &RenderState,
    has_stencil: bool,
    is_front: bool,
    covered: &Lanes,
    depth: &Lanes,
    stored: &mut Lanes,
) -> Lanes {
    let depth: [i32; LANES] = each(|lane| to_int(clamp(depth.float(lane), 0.0, 1.0) * FAR as f32));
    let mut passed = Lanes::from_bits(|lane| {
        covered.0[lane] & passes(state.depth_test, depth[lane], (stored.0[lane] >> 8).cast_signed())
    });
    if has_stencil {
        passed = test_stencil(state, is_front, covered, &passed, stored);
    }
    let written = mask(state.depth_write) << 8;
    stored.update(&Lanes::from_bits(|lane| depth[lane].cast_unsigned() << 8), &passed.and(&Lanes::splat(written)));
    passed
}

#[inline(never)]
fn test_stencil(state: &RenderState, is_front: bool, covered: &Lanes, is_nearer: &Lanes, stored: &mut Lanes) -> Lanes {
    let stencil = &state.stencil;
    let face = if is_front { stencil.front } else { stencil.back };
    let old: [u8; LANES] = each(|lane| stored.0[lane] as u8);
    let allowed = Lanes::from_bits(|lane| {
        passes(face.test, (stencil.reference & stencil.read_mask).into(), (old[lane] & stencil.read_mask).into())
    });
    let new = Lanes::from_bits(|lane| {
        let op = match (allowed.0[lane], is_nearer.0[lane]) {
            (0, _) => face.fail,
            (_, 0) => face.depth_fail,
            _ => face.pass,
        };
        u32::from(match op {
            StencilOp::Keep => old[lane],
            StencilOp::Zero => 0,
            StencilOp::Replace => stencil.reference,
            StencilOp::IncrementSaturate => old[lane].saturating_add(1),
            StencilOp::DecrementSaturate => old[lane].saturating_sub(1),
            StencilOp::Invert => !old[lane],
            StencilOp::IncrementWrap => old[lane].wrapping_add(1),
            StencilOp::DecrementWrap => old[lane].wrapping_sub(1),
        })
    });
    stored.update(&new, &covered.and(&Lanes::splat(stencil.write_mask.into())));
    allowed.and(is_nearer)
}

/// Channels from 0 to 1 as RGBA8, red in the low byte.
#[inline(always)]
pub fn pack([r, g, b, a]: [&Lanes; 4]) -> Lanes {
    let byte = |channel: &Lanes, lane| (channel.float(lane) * 255.0 + ROUNDER).to_bits() & 0xff;
    Lanes::from_bits(|lane| byte(r, lane) | byte(g, lane) << 8 | byte(b, lane) << 16 | byte(a, lane) << 24)
}

#[inline(always)]
pub fn blend(state: &RenderState, source: [&Lanes; 4], stored: &Lanes) -> Lanes {
    let unpacked = |channel: usize| {
        Lanes::from_floats(|lane| ((stored.0[lane] >> (8 * channel)) & 0xff).cast_signed() as f32 / 255.0)
    };
    let target_alpha = unpacked(3);
    let mut blended = [Lanes::splat(0); 4];
    for (channel, blended) in blended.iter_mut().enumerate() {
        let Blend { source: source_factor, target: target_factor, op } =
            if channel < 3 { state.color_blend } else { state.alpha_blend };
        let (new, old) = (source[channel], unpacked(channel));
        let terms = Terms { new, old: &old, new_alpha: source[3], old_alpha: &target_alpha, is_alpha: channel == 3 };
        let (a, b) = (terms.scaled(new, source_factor), terms.scaled(&old, target_factor));
        let sum: [f32; LANES] = match op {
            BlendOp::Add => each(|lane| a[lane] + b[lane]),
            BlendOp::Subtract => each(|lane| a[lane] - b[lane]),
            BlendOp::ReverseSubtract => each(|lane| b[lane] - a[lane]),
            BlendOp::Min => each(|lane| new.float(lane).min(old.float(lane))),
            BlendOp::Max => each(|lane| new.float(lane).max(old.float(lane))),
        };
        *blended = Lanes::from_floats(|lane| clamp(sum[lane], 0.0, 1.0));
    }
    pack(blended.each_ref())
}

/// What one channel's blend factors are made from.
struct Terms<'a> {
    new: &'a Lanes,
    old: &'a Lanes,
    new_alpha: &'a Lanes,
    old_alpha: &'a Lanes,
    is_alpha: bool,
}

impl Terms<'_> {
    #[inline(always)]
    fn scaled(&self, value: &Lanes, factor: Factor) -> [f32; LANES] {
        let (term, offset, sign) = match factor {
            Factor::Zero => (self.new, 0.0, 0.0),
            Factor::SrcColor => (self.new, 0.0, 1.0),
            Factor::DstColor => (self.old, 0.0, 1.0),
            Factor::SrcAlpha => (self.new_alpha, 0.0, 1.0),
            Factor::DstAlpha => (self.old_alpha, 0.0, 1.0),
            Factor::OneMinusSrcColor => (self.new, 1.0, -1.0),
            Factor::OneMinusDstColor => (self.old, 1.0, -1.0),
            Factor::OneMinusSrcAlpha => (self.new_alpha, 1.0, -1.0),
            Factor::OneMinusDstAlpha => (self.old_alpha, 1.0, -1.0),
            Factor::SrcAlphaSaturate if !self.is_alpha => {
                return each(|lane| {
                    value.float(lane) * self.new_alpha.float(lane).min(1.0 - self.old_alpha.float(lane))
                });
            }
            Factor::One | Factor::SrcAlphaSaturate => (self.new, 1.0, 0.0),
        };
        each(|lane| value.float(lane) * (offset + sign * term.float(lane)))
    }
}
