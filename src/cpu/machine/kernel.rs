//! The machine's inner loops: one operation, or one fusion of several, over every active group.
//!
//! Each is the operation's scalar definition in a loop, which the compiler vectorises.

use fearless_simd::Simd;

use super::active::Span;
use super::fusion::{FusedKernel, MAX_BROADCAST, MAX_OPERANDS};
use super::lanes::Lanes;
use super::opcode::{Kernel, definition};
use super::register::{GROUP, Register};
use super::tape::{Compute, Operation};
use crate::compiler::ir::Axis;

/// The groups for which an instruction runs. A uniform result is computed for only one.
#[inline(always)]
pub fn writing(to: Register, active: &[Span]) -> &[Span] {
    if to.is_uniform() { &[Span::FIRST] } else { active }
}

/// # Safety
///
/// `memory` has the length of the tape that `instruction` belongs to.
#[inline(always)]
pub unsafe fn compute(simd: impl Simd, instruction: &Compute, memory: &mut [Lanes], active: &[Span]) {
    let sweep = Sweep { simd, memory, instruction, active: writing(instruction.to, active) };
    match instruction.operation {
        Operation::Op(op) => op.specialise(sweep),
        Operation::Fused(fusion) => fusion.specialise(sweep),
        Operation::Derivative(Axis::Right) => sweep.difference::<1>(),
        Operation::Derivative(Axis::Down) => sweep.difference::<2>(),
    }
}

/// One instruction's pass over the active groups.
struct Sweep<'a, S> {
    simd: S,
    memory: &'a mut [Lanes],
    instruction: &'a Compute,
    active: &'a [Span],
}

impl<S: Simd> Sweep<'_, S> {
    /// The loop of every kernel. `compute` gives one lane of the result from `N` blocks of operands and the broadcast
    /// values.
    #[inline(always)]
    fn by_blocks<const N: usize>(self, compute: impl Fn([&Lanes; N], [u32; MAX_BROADCAST], usize) -> u32) {
        let mut broadcast = [0; MAX_BROADCAST];
        for (bits, register) in broadcast.iter_mut().zip(self.instruction.broadcast) {
            // SAFETY: `compute`'s caller vouches that every register lies in the memory.
            *bits = unsafe { (*self.memory.as_ptr().byte_add(register.start as usize)).0[0] };
        }
        let (memory, Compute { to, from, .. }) = (self.memory.as_mut_ptr(), *self.instruction);
        for span in self.active {
            let groups = span.groups();
            let first = |register: Register| {
                memory.wrapping_byte_add(register.start as usize + groups.start * register.stride as usize)
            };
            let mut sources = [memory; N];
            for (source, register) in sources.iter_mut().zip(from) {
                *source = first(register);
            }
            let (mut target, end) = (first(to), first(to).wrapping_add(groups.len() * GROUP));
            loop {
                for block in 0..GROUP {
                    let (mut operands, mut result) = ([&const { Lanes::splat(0) }; N], Lanes::splat(0));
                    for (operand, source) in operands.iter_mut().zip(sources) {
                        // SAFETY: `compute`'s caller vouches that every register lies in the memory, and
                        // a span lies in a register. A check here would cost as much as the operation.
                        *operand = unsafe { &*source.add(block) };
                    }
                    for (lane, bits) in result.0.iter_mut().enumerate() {
                        *bits = compute(operands, broadcast, lane);
                    }
                    // SAFETY: as above, and the operands are no longer borrowed.
                    unsafe { *target.add(block) = result };
                }
                for (source, register) in sources.iter_mut().zip(from) {
                    *source = source.wrapping_byte_add(register.stride as usize);
                }
                target = target.wrapping_add(GROUP);
                if target == end {
                    break;
                }
            }
        }
    }

    /// `vectorize` makes it a function that LLVM simplifies alone, and only then inlines. With all the
    /// kernels' small loops in one function from the start, compiling would take many minutes.
    #[inline(always)]
    fn vectorised<const N: usize>(self, compute: impl Fn([&Lanes; N], [u32; MAX_BROADCAST], usize) -> u32) {
        self.simd.vectorize(
            #[inline(always)]
            || self.by_blocks(compute),
        );
    }

    /// The second of each pair of lanes `APART` apart less the first, in both of them.
    #[inline(always)]
    fn difference<const APART: usize>(self) {
        self.vectorised(
            #[inline(always)]
            |[values], _, lane| definition::Sub([values.0[lane | APART], values.0[lane & !APART], 0]),
        );
    }
}

impl<S: Simd> Kernel for Sweep<'_, S> {
    #[inline(always)]
    fn run(self, definition: impl Fn([u32; 3]) -> u32) {
        self.vectorised(
            #[inline(always)]
            |[a, b, c], _, lane| definition([a.0[lane], b.0[lane], c.0[lane]]),
        );
    }
}

impl<S: Simd> FusedKernel for Sweep<'_, S> {
    #[inline(always)]
    fn run(self, definition: impl Fn([u32; MAX_OPERANDS], [u32; MAX_BROADCAST]) -> u32) {
        self.vectorised(
            #[inline(always)]
            |[a, b, c, d, e, f], broadcast, lane| {
                definition([a.0[lane], b.0[lane], c.0[lane], d.0[lane], e.0[lane], f.0[lane]], broadcast)
            },
        );
    }
}
