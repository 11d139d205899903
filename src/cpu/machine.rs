//! Runs a tape over a batch: each step for all the batch's blocks, then the next step.
//!
//! Going pixel by pixel would spend nearly all its time choosing steps. A block whose lanes have all
//! left a loop or missed a branch drops out of the batch until that region ends.

use fearless_simd::{Level, dispatch};

use super::fusion::{FusedKernel, MAX_OPERANDS};
use super::lanes::{LANES, Lanes, SIDE};
use super::sampler;
use super::tape::{BLOCKS, Register, Step, Tape};
use crate::compiler::ProbeId;
use crate::compiler::ir::{Axis, Kernel};
use crate::scene::Slot;

/// Is told each probe that the first block's `lane` passes, with the values there.
pub struct Observer<'a> {
    pub lane: usize,
    pub see: &'a mut dyn FnMut(ProbeId, Vec<f64>),
}

pub struct Machine<'a> {
    tape: &'a Tape,
    slots: &'a [Slot],
    simd: Level,
    memory: Vec<Lanes>,
    saved: Vec<Active>,
}

/// The blocks that steps apply to. Each is less than `BLOCKS`.
#[derive(Clone, Copy)]
struct Active {
    blocks: [u8; BLOCKS],
    len: usize,
}

impl Active {
    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.blocks[..self.len].iter().map(|&block| block.into())
    }
}

impl<'a> Machine<'a> {
    pub fn new(tape: &'a Tape, slots: &'a [Slot], simd: Level) -> Self {
        let mut memory = Vec::with_capacity(tape.len);
        memory.extend(tape.constants.iter().map(|&bits| Lanes::splat(bits)));
        memory.resize(tape.len, Lanes::splat(0));
        Self { tape, slots, simd, memory, saved: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, register: Register, block: usize) -> &Lanes {
        &self.memory[register.at(block)]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, register: Register, block: usize) -> &mut Lanes {
        &mut self.memory[register.at(block)]
    }

    /// Runs the first `blocks` blocks, whose inputs have been written.
    pub fn run(&mut self, blocks: usize, observer: Option<&mut Observer>) {
        assert!(blocks <= BLOCKS);
        let active = Active { blocks: std::array::from_fn(|block| block as u8), len: blocks };
        dispatch!(self.simd, _ => self.steps(active, observer));
    }

    #[inline(always)]
    fn steps(&mut self, mut active: Active, mut observer: Option<&mut Observer>) {
        let (steps, mut next) = (&self.tape.steps[..], 0);
        while let Some(step) = steps.get(next) {
            next += 1;
            let memory = &mut self.memory[..];
            match step {
                Step::Op { op, to, from } => op.specialise(Sweep { memory, active: &active, to: *to, from }),
                Step::Fused { fusion, to, from } => fusion.specialise(Sweep { memory, active: &active, to: *to, from }),
                &Step::Derivative { axis, to, from } => {
                    for block in active.iter() {
                        let value = memory[from.at(block)];
                        memory[to.at(block)] =
                            if axis == Axis::Right { difference::<1>(&value) } else { difference::<SIDE>(&value) };
                    }
                }
                Step::Sample { texture, at, to } => self.sample(&self.slots[*texture], at, to, &active),
                Step::Pick { to, index, options } => {
                    for block in active.iter() {
                        let option =
                            |lane: usize| options[(memory[index.at(block)].0[lane] as usize).min(options.len() - 1)];
                        memory[to.at(block)] = Lanes::from_bits(|lane| memory[option(lane).at(block)].0[lane]);
                    }
                }
                Step::Save => self.saved.push(active),
                Step::Restore => active = self.saved.pop().expect("a restore follows a save"),
                &Step::Narrow { mask, otherwise } => {
                    let before = std::mem::take(&mut active.len);
                    for index in 0..before {
                        let block = active.blocks[index];
                        active.blocks[active.len] = block;
                        active.len += usize::from(memory[mask.at(block.into())].any());
                    }
                    next = if active.len == 0 { otherwise } else { next };
                }
                &Step::Jump(to) => next = to,
                Step::Probe { probe, when, values } => {
                    if let Some(Observer { lane, see }) =
                        observer.as_deref_mut().filter(|it| memory[when.at(0)].0[it.lane] != 0)
                    {
                        see(
                            *probe,
                            values.iter().map(|&(value, scalar)| scalar.number(memory[value.at(0)].0[*lane])).collect(),
                        );
                    }
                }
            }
        }
    }

    /// Kept out of the loop over steps, whose small kernels it would rob of processor registers.
    #[inline(never)]
    fn sample(&mut self, slot: &Slot, at: &[Register; 3], to: &[Option<Register>; 4], active: &Active) {
        let has_alpha = to[3].is_some();
        dispatch!(self.simd, _ => for block in active.iter() {
            let color = sampler::sample(slot, self.get(at[0], block), self.get(at[1], block), self.get(at[2], block), has_alpha);
            for (register, channel) in to.iter().zip(&color) {
                if let Some(register) = register {
                    *self.get_mut(*register, block) = *channel;
                }
            }
        });
    }
}

/// Each lane's pair is the lane `STEP` away in its quad.
#[inline(always)]
fn difference<const STEP: usize>(value: &Lanes) -> Lanes {
    Lanes::from_floats(|lane| value.float(lane | STEP) - value.float(lane & !STEP))
}

/// One operation over every active block.
struct Sweep<'a, const N: usize> {
    memory: &'a mut [Lanes],
    active: &'a Active,
    to: Register,
    from: &'a [Register; N],
}

impl<const N: usize> Sweep<'_, N> {
    #[inline(always)]
    fn apply(self, definition: impl Fn([u32; N]) -> u32) {
        let from = *self.from;
        for block in self.active.iter() {
            let mut result = Lanes::splat(0);
            for lane in 0..LANES {
                let mut operands = [0; N];
                for (operand, register) in operands.iter_mut().zip(from) {
                    // SAFETY: the memory was sized by the tape that these registers come from, for
                    // `BLOCKS` blocks. Checking again would cost as much as the operation.
                    *operand = unsafe { self.memory.get_unchecked(register.at(block)) }.0[lane];
                }
                result.0[lane] = definition(operands);
            }
            // SAFETY: as above.
            *unsafe { self.memory.get_unchecked_mut(self.to.at(block)) } = result;
        }
    }
}

impl Kernel for Sweep<'_, 3> {
    #[inline(always)]
    fn run(self, definition: impl Fn([u32; 3]) -> u32) {
        self.apply(definition);
    }
}

impl FusedKernel for Sweep<'_, MAX_OPERANDS> {
    #[inline(always)]
    fn run(self, definition: impl Fn([u32; MAX_OPERANDS]) -> u32) {
        self.apply(definition);
    }
}
