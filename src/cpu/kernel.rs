//! The machine's inner loops: one operation, or one fusion of several, over every active group.
//!
//! Each is the operation's scalar definition in a loop, which the compiler vectorises.

use fearless_simd::prelude::*;

use super::fusion::{FusedKernel, MAX_OPERANDS};
use super::lanes::{Ints, LANES, Lanes, places};
use super::tape::{Compute, GROUP, Register, Work};
use crate::compiler::ir::{Axis, Kernel};

/// The groups of a batch that steps apply to, a bit each.
#[derive(Clone, Copy)]
pub struct Active(pub u32);

impl Active {
    /// A uniform value is worked out once.
    #[inline(always)]
    pub fn writing(self, to: Register) -> Self {
        if to.is_uniform() { Self(1) } else { self }
    }

    #[inline(always)]
    pub fn blocks(self) -> impl Iterator<Item = usize> {
        self.flat_map(|group| group * GROUP..(group + 1) * GROUP)
    }
}

impl Iterator for Active {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let group = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(group as usize)
    }
}

/// # Safety
///
/// `memory` has the length of the tape that `step` belongs to, and `active` only groups of a batch.
#[inline(always)]
pub unsafe fn compute<S: Simd>(simd: S, step: &Compute, memory: &mut [Lanes], active: Active) {
    let sweep = Sweep { memory, step, active: active.writing(step.to) };
    match step.work {
        Work::Op(op) => op.specialise(sweep),
        Work::Fused(fusion) => fusion.specialise(sweep),
        Work::Derivative(Axis::Right) => sweep.difference::<S, 1>(simd),
        Work::Derivative(Axis::Down) => sweep.difference::<S, 2>(simd),
    }
}

struct Sweep<'a> {
    memory: &'a mut [Lanes],
    step: &'a Compute,
    active: Active,
}

impl Sweep<'_> {
    #[inline(always)]
    fn by_blocks<const N: usize>(self, compute: impl Fn([&Lanes; N]) -> Lanes) {
        let (memory, Compute { to, from, .. }) = (self.memory.as_mut_ptr(), *self.step);
        for group in self.active {
            for block in 0..GROUP {
                let place = |register: Register| register.within(memory, group).wrapping_add(block);
                let mut operands = [&const { Lanes::splat(0) }; N];
                for (operand, register) in operands.iter_mut().zip(from) {
                    // SAFETY: `compute`'s caller vouches that every active group of every register
                    // lies in the memory. A check here would cost as much as the operation.
                    *operand = unsafe { &*place(register) };
                }
                let result = compute(operands);
                // SAFETY: as above, and the operands are no longer borrowed.
                unsafe { *place(to) = result };
            }
        }
    }

    #[inline(always)]
    fn by_lanes<const N: usize>(self, definition: impl Fn([u32; N]) -> u32) {
        self.by_blocks(
            #[inline(always)]
            |blocks: [&Lanes; N]| {
                let mut result = Lanes::splat(0);
                for lane in 0..LANES {
                    let mut operands = [0; N];
                    for (operand, block) in operands.iter_mut().zip(blocks) {
                        *operand = block.0[lane];
                    }
                    result.0[lane] = definition(operands);
                }
                result
            },
        );
    }

    /// The second of each pair of lanes `STEP` apart less the first, in both of them.
    #[inline(always)]
    fn difference<S: Simd, const STEP: usize>(self, simd: S) {
        let partners = fearless_simd::u8x64::from_fn(simd, |byte| ((byte % 16) ^ (4 * STEP)) as u8);
        let sign_if_second = places(simd)[usize::from(STEP > 1)] << 31;
        self.by_blocks(
            #[inline(always)]
            |[value]| {
                let towards_partner = value.floats(simd).swizzle_dyn_within_blocks(partners) - value.floats(simd);
                let mut result = Lanes::splat(0);
                result.set_ints(sign_if_second ^ towards_partner.bitcast::<Ints<S>>());
                result
            },
        );
    }
}

impl Kernel for Sweep<'_> {
    #[inline(always)]
    fn run(self, definition: impl Fn([u32; 3]) -> u32) {
        self.by_lanes(definition);
    }
}

impl FusedKernel for Sweep<'_> {
    #[inline(always)]
    fn run(self, definition: impl Fn([u32; MAX_OPERANDS]) -> u32) {
        self.by_lanes(definition);
    }
}
