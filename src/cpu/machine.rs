//! Runs a tape over a batch: each step for all the batch's blocks, then the next step.
//!
//! Going pixel by pixel would spend nearly all its time choosing steps. A group of blocks whose lanes
//! have all left a loop or missed a branch drops out of the batch until that region ends.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};

use super::kernel::{self, Active};
use super::lanes::{Floats, LANES, Lanes, QUAD};
use super::sampler::{self, Footprint};
use super::tape::{BLOCKS, GROUP, Register, Step, Tape};
use crate::compiler::ProbeId;
use crate::compiler::ir::{FALSE, TRUE};
use crate::scene::Slot;

/// Is told each probe that the first block's `lane` passes, with the values there.
pub struct Observer<'a> {
    pub lane: usize,
    pub see: &'a mut dyn FnMut(ProbeId, Vec<f64>),
}

/// Where a block's four quads lie in a batch, a byte each. An empty quad shares the place of the
/// next, which overwrites it.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Places(u32);

impl Places {
    /// Packs the quads that have a lane in `covered` from `*next` on.
    #[inline(always)]
    pub fn claim(next: &mut usize, covered: u64) -> Self {
        let is_used = |quad: usize| u32::from(covered >> (QUAD * quad) & 0xf != 0) << (8 * quad);
        // Multiplying sums each byte with those below it.
        let counts = (is_used(0) | is_used(1) | is_used(2) | is_used(3)).wrapping_mul(0x0101_0101);
        let places = Self((counts << 8) + *next as u32 * 0x0101_0101);
        *next += (counts >> 24) as usize;
        places
    }

    #[inline(always)]
    fn lane(self, quad: usize) -> usize {
        (self.0 >> (8 * quad) & 0xff) as usize * QUAD
    }

    #[inline(always)]
    fn is_whole(self) -> bool {
        self.lane(3) - self.lane(0) == 3 * QUAD
    }
}

pub struct Machine<'a> {
    tape: &'a Tape,
    slots: &'a [Slot],
    simd: Level,
    memory: Vec<Lanes>,
    /// What was active outside each open region.
    outer: Vec<Active>,
    /// Room for a sample's reads, each with its block.
    footprints: Vec<(usize, Footprint)>,
}

impl<'a> Machine<'a> {
    pub fn new(tape: &'a Tape, slots: &'a [Slot], simd: Level) -> Self {
        let mut memory = vec![Lanes::splat(0); tape.len];
        for &(register, bits) in &tape.constants {
            memory[register.at(0)..][..GROUP].fill(Lanes::splat(bits));
        }
        Self { tape, slots, simd, memory, outer: Vec::new(), footprints: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, register: Register, block: usize) -> &Lanes {
        &self.memory[register.at(block)]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, register: Register, block: usize) -> &mut Lanes {
        &mut self.memory[register.at(block)]
    }

    #[inline(always)]
    pub fn scatter<S: Simd>(&mut self, register: Register, places: Places, values: Floats<S>) {
        let lanes: &mut [f32] = bytemuck::cast_slice_mut(&mut self.memory[register.at(0)..]);
        if places.is_whole() {
            return values.store_slice(&mut lanes[places.lane(0)..][..LANES]);
        }
        let ((a, b), (c, d)) = (values.split().0.split(), values.split().1.split());
        for (quad, values) in [a, b, c, d].into_iter().enumerate() {
            values.store_slice(&mut lanes[places.lane(quad)..][..QUAD]);
        }
    }

    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, register: Register, places: Places) -> Floats<S> {
        let lanes: &[f32] = bytemuck::cast_slice(&self.memory[register.at(0)..]);
        if register.is_uniform() {
            return Floats::from_slice(simd, &lanes[..LANES]);
        }
        if places.is_whole() {
            return Floats::from_slice(simd, &lanes[places.lane(0)..][..LANES]);
        }
        let quad = |quad: usize| f32x4::from_slice(simd, &lanes[places.lane(quad)..][..QUAD]);
        quad(0).combine(quad(1)).combine(quad(2).combine(quad(3)))
    }

    /// Runs the first `lanes` lanes, whose inputs have been written.
    pub fn run(&mut self, lanes: usize, observer: Option<&mut Observer>) {
        let blocks = lanes.div_ceil(LANES);
        assert!(blocks <= BLOCKS);
        if let Some(wanted) = self.tape.wanted {
            let all = &mut self.memory[wanted.at(0)..][..blocks.next_multiple_of(GROUP)];
            let (used, unused) = bytemuck::cast_slice_mut::<_, u32>(all).split_at_mut(lanes);
            used.fill(TRUE);
            unused.fill(FALSE);
        }
        dispatch!(self.simd, simd => self.steps(simd, blocks, observer));
    }

    #[inline(always)]
    fn steps<S: Simd>(&mut self, simd: S, blocks: usize, mut observer: Option<&mut Observer>) {
        let (mut active, mut next) = (Active((1 << blocks.div_ceil(GROUP)) - 1), 0);
        while let Some(step) = self.tape.steps.get(next) {
            next += 1;
            match *step {
                Step::Compute(ref run) => {
                    for step in run {
                        // SAFETY: `new` sized the memory for this tape, and `run` checked the batch.
                        unsafe { kernel::compute(simd, step, &mut self.memory, active) };
                    }
                }
                Step::Sample { texture, ref at, ref to } => self.sample(&self.slots[texture], at, to, active, blocks),
                Step::Pick { to, index, ref options } => self.pick(to, index, options, active),
                Step::Enter { mask, end } => match self.narrowed(simd, active, mask) {
                    Active(0) => next = end + 1,
                    inside => self.outer.push(std::mem::replace(&mut active, inside)),
                },
                Step::Leave { again } => match again.map(|(mask, start)| (self.narrowed(simd, active, mask), start)) {
                    Some((still @ Active(1..), start)) => (active, next) = (still, start + 1),
                    _ => active = self.outer.pop().expect("a region is entered before it is left"),
                },
                Step::Probe { probe, when, ref values } => {
                    if let Some(Observer { lane, see }) =
                        observer.as_deref_mut().filter(|it| self.get(when, 0).0[it.lane] != 0)
                    {
                        see(
                            probe,
                            values.iter().map(|&(value, scalar)| scalar.number(self.get(value, 0).0[*lane])).collect(),
                        );
                    }
                }
            }
        }
    }

    /// The groups in which some lane has the mask.
    #[inline(always)]
    fn narrowed<S: Simd>(&self, simd: S, active: Active, mask: Register) -> Active {
        let mut kept = 0;
        for group in active {
            let blocks = &self.memory[mask.at(group * GROUP)..][..GROUP];
            let mut any = blocks[0].mask(simd);
            for block in &blocks[1..] {
                any |= block.mask(simd);
            }
            kept |= u32::from(any.any_true()) << group;
        }
        Active(kept)
    }

    /// All the addresses first and then all the texels: each loop is short enough for the processor
    /// to work on several blocks at once. As one, they would wait for each other's results.
    #[inline(never)]
    fn sample(
        &mut self,
        slot: &Slot,
        &[u, v, lod]: &[Register; 3],
        &to: &[Option<Register>; 4],
        active: Active,
        blocks: usize,
    ) {
        let (memory, footprints) = (&mut self.memory[..], &mut self.footprints);
        let mut count = 0;
        dispatch!(self.simd, simd => for block in active.blocks().take_while(|&block| block < blocks) {
            let at = [memory[u.at(block)].floats(simd), memory[v.at(block)].floats(simd), memory[lod.at(block)].floats(simd)];
            sampler::locate(slot, at, #[inline(always)] |place| {
                if count == footprints.len() {
                    footprints.push((0, bytemuck::Zeroable::zeroed()));
                }
                footprints[count].0 = block;
                place.store(&mut footprints[count].1);
                count += 1;
            });
        });
        let (texels, mut previous) = (slot.texture.texels(), None);
        dispatch!(self.simd, simd => for (block, footprint) in &footprints[..count] {
            let is_first_level = previous.replace(block) != Some(block);
            footprint.filter(simd, texels, to, #[inline(always)] |register, channel| {
                let lanes = &mut memory[register.at(*block)];
                lanes.set_floats(if is_first_level { channel } else { channel + lanes.floats(simd) });
            });
        });
    }

    #[inline(never)]
    fn pick(&mut self, to: Register, index: Register, options: &[Register], active: Active) {
        for block in active.writing(to).blocks() {
            let option = |lane: usize| options[(self.get(index, block).0[lane] as usize).min(options.len() - 1)];
            *self.get_mut(to, block) = match index.is_uniform() {
                true => *self.get(option(0), block),
                false => Lanes(std::array::from_fn(|lane| self.get(option(lane), block).0[lane])),
            };
        }
    }
}
