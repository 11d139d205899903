//! An interpreter for shaders that runs each instruction over a whole batch of pixels or vertices before the next.
//!
//! Going pixel by pixel would spend nearly all its time choosing instructions. A batch is up to 48 *blocks* of 16
//! *lanes*, and a lane is one pixel or vertex. A *register* is a run of memory with one number for each lane. Branches
//! have become masks, so all lanes run the same instructions, and only whole *groups* of two blocks skip a region.
//!
//! | file | job |
//! |---|---|
//! | `forms` | optimises the code again, with one frame's uniforms as constants |
//! | `opcode` | puts in the machine's own operations |
//! | `fusion`, `select` | the trees of operations that have a kernel, and finding them in the code |
//! | `liveness` | decides which values may share a register |
//! | `tape` | allocates the registers, and writes the instructions |
//! | `kernel`, `sampler` | the inner loops of arithmetic and of texture reads |
//! | `active`, `register`, `lanes` | which groups are running, where their values lie, and their SIMD types |

mod active;
pub mod forms;
mod fusion;
mod kernel;
pub mod lanes;
mod liveness;
mod opcode;
pub mod register;
pub mod sampler;
mod select;
pub mod tape;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::active::{Active, Span};
use self::lanes::{LANES, Lanes};
use self::register::{BLOCKS, GROUP, REACH, Register, View};
use self::sampler::Sampler;
use self::tape::{Instruction, Tape};
use crate::compiler::ProbeId;
use crate::compiler::ir::{FALSE, TRUE};
use crate::cpu::Halt;
use crate::cpu::budget::Meter;
use crate::scene::Slot;

/// Choosing an instruction takes about as long as running it on this many lanes.
const LANES_A_DISPATCH: usize = 80;
/// A long loop reports to the [`Meter`] after this much work, which is under a millisecond's.
const WORK_A_REPORT: u64 = 1 << 22;

/// Is told each probe that the first block's `lane` passes, with the values there.
pub struct Observer<'a> {
    pub lane: usize,
    pub see: &'a mut dyn FnMut(ProbeId, Vec<f64>),
}

/// One thread's registers for one tape.
pub struct Machine<'a> {
    tape: &'a Tape,
    slots: &'a [Slot],
    simd: Level,
    memory: Vec<Lanes>,
    /// The groups that were active outside each open region, to restore when it ends.
    outer: Vec<Active>,
    sampler: Sampler,
}

impl<'a> Machine<'a> {
    pub fn new(tape: &'a Tape, slots: &'a [Slot], simd: Level) -> Self {
        let mut memory = bytemuck::zeroed_vec(tape.len + REACH);
        for (&bits, register) in &tape.constants {
            register.blocks_mut(&mut memory)[..GROUP].fill(Lanes::splat(bits));
        }
        Self { tape, slots, simd, memory, outer: Vec::new(), sampler: Sampler::default() }
    }

    #[inline(always)]
    pub fn view(&self, register: Register) -> View<'_> {
        register.view(&self.memory)
    }

    /// The blocks of an input's register, for the caller to fill.
    #[inline(always)]
    pub fn input(&mut self, register: Register) -> &mut [Lanes; REACH] {
        register.blocks_mut(&mut self.memory)
    }

    /// Runs the tape on the first `lanes` lanes, at least one, whose inputs have been written.
    pub fn run(&mut self, lanes: usize, meter: Meter, observer: Option<&mut Observer>) -> Result<(), Halt> {
        let active = Active::first(lanes.div_ceil(LANES));
        if let Some(used_lanes) = self.tape.used_lanes {
            let (used, unused) = bytemuck::cast_slice_mut(&mut self.input(used_lanes)[..BLOCKS]).split_at_mut(lanes);
            used.fill(TRUE);
            unused.fill(FALSE);
        }
        if meter.budget.is_some() {
            // The last group's spare lanes still hold this thread's previous batch, which could decide a branch.
            for &(_, register) in &self.tape.inputs {
                bytemuck::cast_slice_mut::<_, u32>(self.input(register))[lanes..active.lanes].fill(0);
            }
        }
        dispatch!(self.simd, simd => self.instructions(simd, active, meter, observer))
    }

    #[inline(always)]
    fn instructions<S: Simd>(
        &mut self,
        simd: S,
        mut active: Active,
        meter: Meter,
        mut observer: Option<&mut Observer>,
    ) -> Result<(), Halt> {
        let (mut next, mut work) = (0, 0);
        while let Some(instruction) = self.tape.instructions.get(next) {
            next += 1;
            work += (instruction.cost() * (active.lanes + LANES_A_DISPATCH)) as u64;
            match *instruction {
                Instruction::Compute(ref run) => {
                    for instruction in run {
                        // SAFETY: `new` sized the memory for this tape.
                        unsafe { kernel::compute(simd, instruction, &mut self.memory, active.spans()) };
                    }
                }
                Instruction::Sample { texture, at, to } => {
                    for span in active.spans() {
                        self.sampler.sample(self.simd, &self.slots[texture], &mut self.memory, at, to, span.blocks());
                    }
                }
                Instruction::Pick { to, index, ref options } => self.pick(to, index, options, active.spans()),
                Instruction::LookUp { to, index, ref table } => self.look_up(to, index, table, active.spans()),
                Instruction::Enter { mask, end } => {
                    self.outer.push(active);
                    if !active.narrow(simd, self.view(mask)) {
                        next = end;
                    }
                }
                Instruction::Leave { again: Some((mask, start)) } if active.narrow(simd, self.view(mask)) => {
                    next = start + 1;
                    if work >= WORK_A_REPORT {
                        meter.spend(std::mem::take(&mut work))?;
                    }
                }
                Instruction::Leave { .. } => active = self.outer.pop().expect("a region is entered before it is left"),
                Instruction::Probe { probe, when, ref values } => {
                    if let Some(Observer { lane, see }) = observer.as_deref_mut()
                        && self.view(when).lane(*lane) != FALSE
                    {
                        see(
                            probe,
                            values.iter().map(|&(value, scalar)| scalar.number(self.view(value).lane(*lane))).collect(),
                        );
                    }
                }
            }
        }
        meter.spend(work)
    }

    #[inline(never)]
    fn look_up(&mut self, to: Register, index: Register, table: &[u32], active: &[Span]) {
        let last = table.len().checked_sub(1).expect("an array has an element");
        for block in kernel::writing(to, active).iter().flat_map(|span| span.blocks()) {
            let Lanes(indices) = *self.view(index).get(block);
            for (found, index) in to.blocks_mut(&mut self.memory)[block].0.iter_mut().zip(indices) {
                *found = table[last.min(index as usize)];
            }
        }
    }

    #[inline(never)]
    fn pick(&mut self, to: Register, index: Register, options: &[Register], active: &[Span]) {
        for block in kernel::writing(to, active).iter().flat_map(|span| span.blocks()) {
            let indices = self.view(index).get(block);
            let option = |lane: usize| self.view(options[(indices.0[lane] as usize).min(options.len() - 1)]).get(block);
            let picked =
                if index.is_uniform() { *option(0) } else { Lanes(std::array::from_fn(|lane| option(lane).0[lane])) };
            to.blocks_mut(&mut self.memory)[block] = picked;
        }
    }
}
