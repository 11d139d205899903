//! Where a batch's values lie in the machine's memory.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::lanes::{Floats, LANES, Lanes, QUAD};

/// Blocks that an instruction handles in straight-line code, and that leave a loop or skip a branch together.
pub const GROUP: usize = 2;
/// Blocks in a batch. More would spread the cost of choosing each instruction, and fewer keep the registers in the
/// cache.
pub const BLOCKS: usize = 48;
/// The blocks that a quad's one-byte index can reach. The memory goes on this far past its last register, so that any
/// such index is in bounds without a check.
pub const REACH: usize = 256 / QUAD;

/// A value for each block of a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Register {
    /// Its offset in bytes, which leaves kernels no arithmetic to do.
    pub start: u32,
    /// Bytes from one group to the next: 0 for a value that is the same everywhere, whose one group serves all.
    pub stride: u32,
}

impl Register {
    /// A new register at the end of a memory that is `len` blocks long, and grows by it.
    pub fn appended(len: &mut usize, varies: bool) -> Self {
        let start = (*len * size_of::<Lanes>()) as u32;
        // The spare block takes what a scatter spills, and keeps registers out of the same cache sets.
        *len += if varies { BLOCKS + 1 } else { GROUP };
        Self { start, stride: if varies { (GROUP * size_of::<Lanes>()) as u32 } else { 0 } }
    }

    #[inline(always)]
    pub fn is_uniform(self) -> bool {
        self.stride == 0
    }

    #[inline(always)]
    pub fn view(self, memory: &[Lanes]) -> View<'_> {
        let blocks = memory[self.start as usize / size_of::<Lanes>()..].first_chunk();
        View::new(blocks.expect("the memory has room to spare"), !self.is_uniform())
    }

    /// The memory from the register on. Only the first [`BLOCKS`] and one more are its own, or the first [`GROUP`] if
    /// it is uniform.
    #[inline(always)]
    pub fn blocks_mut(self, memory: &mut [Lanes]) -> &mut [Lanes; REACH] {
        memory[self.start as usize / size_of::<Lanes>()..].first_chunk_mut().expect("the memory has room to spare")
    }
}

/// A register's contents.
#[derive(Clone, Copy)]
pub struct View<'a> {
    blocks: &'a [Lanes; REACH],
    /// A mask for indices: all ones, or 0 for a uniform register, so that every index leads to its one value.
    varies: u32,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(blocks: &'a [Lanes; REACH], varies: bool) -> Self {
        Self { blocks, varies: u32::from(varies).wrapping_neg() }
    }

    #[inline(always)]
    pub fn get(self, block: usize) -> &'a Lanes {
        &self.blocks[(block & self.varies as usize) % REACH]
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> u32 {
        self.get(lane / LANES).0[lane % LANES]
    }

    /// The four quads of one of a tile's blocks, from wherever they lie in the batch.
    #[inline(always)]
    pub fn gather<S: Simd>(self, simd: S, places: QuadSlots) -> Floats<S> {
        let quads: &[[f32; QUAD]; 256] = bytemuck::cast_ref(self.blocks);
        let quad = |quad: usize| f32x4::load_array_ref(simd, &quads[QuadSlots(places.0 & self.varies).of(quad)]);
        quad(0).combine(quad(1)).combine(quad(2).combine(quad(3)))
    }
}

/// Where a block's four quads lie in a batch, a byte for each.
///
/// A batch holds only quads that a triangle touches, so that small triangles waste few lanes. An untouched quad is
/// given the slot of the next, which overwrites it: that way [`QuadSlots::scatter`] needs no branch.
#[derive(Clone, Copy)]
pub struct QuadSlots(u32);

impl QuadSlots {
    /// Gives the slots from `*next` on to the quads that have a lane in `covered`, and advances `*next` past them.
    #[inline(always)]
    pub fn claim(next: &mut usize, covered: u16) -> Self {
        /// For the lanes of two quads, a byte each that is 1 if any is set.
        static USED: [u16; 256] = {
            let (mut used, mut lanes) = ([0; 256], 0);
            while lanes < 256 {
                used[lanes] = u16::from_le_bytes([(lanes & 0x0f != 0) as u8, (lanes & 0xf0 != 0) as u8]);
                lanes += 1;
            }
            used
        };
        let used = u32::from(USED[usize::from(covered & 0xff)]) | u32::from(USED[usize::from(covered >> 8)]) << 16;
        // Multiplying sums each byte with those below it.
        let counts = used.wrapping_mul(0x0101_0101);
        let places = Self((counts << 8) + *next as u32 * 0x0101_0101);
        *next += (counts >> 24) as usize;
        places
    }

    #[inline(always)]
    fn of(self, quad: usize) -> usize {
        (self.0 >> (8 * quad) & 0xff) as usize
    }

    /// Writes a block's four quads into their slots of a register.
    #[inline(always)]
    pub fn scatter<S: Simd>(self, values: Floats<S>, blocks: &mut [Lanes; REACH]) {
        let quads: &mut [[f32; QUAD]; 256] = bytemuck::cast_mut(blocks);
        let ((a, b), (c, d)) = (values.split().0.split(), values.split().1.split());
        for (quad, values) in [a, b, c, d].into_iter().enumerate() {
            values.store_array(&mut quads[self.of(quad)]);
        }
    }
}
