//! The part of a batch that instructions apply to.
//!
//! Groups whose lanes have all left a loop or missed a branch drop out until that region ends. The rest
//! are kept as spans, which kernels stream through without looking at each group's place.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{LANES, Mask};
use super::register::{BLOCKS, GROUP, View};

const GROUPS: usize = BLOCKS / GROUP;

/// Groups that follow each other: at least one, and all inside a batch.
#[derive(Clone, Copy)]
pub struct Span {
    first: u8,
    len: u8,
}

impl Span {
    /// The one group in which a uniform value is computed.
    pub const FIRST: Self = Self { first: 0, len: 1 };

    #[inline(always)]
    pub fn groups(self) -> Range<usize> {
        usize::from(self.first)..usize::from(self.first) + usize::from(self.len)
    }

    #[inline(always)]
    pub fn blocks(self) -> Range<usize> {
        self.groups().start * GROUP..self.groups().end * GROUP
    }
}

#[derive(Clone, Copy)]
pub struct Active {
    spans: [Span; GROUPS.div_ceil(2)],
    len: usize,
    /// How many lanes the spans hold.
    pub lanes: usize,
}

impl Active {
    /// The groups that hold a batch's first `blocks` blocks.
    pub fn first(blocks: usize) -> Self {
        assert!((1..=BLOCKS).contains(&blocks));
        let groups = blocks.div_ceil(GROUP);
        Self { spans: [Span { first: 0, len: groups as u8 }; _], len: 1, lanes: groups * GROUP * LANES }
    }

    #[inline(always)]
    pub fn spans(&self) -> &[Span] {
        &self.spans[..self.len]
    }

    /// Drops groups in which no lane has the mask, and says whether any are left.
    #[inline(always)]
    pub fn narrow<S: Simd>(&mut self, simd: S, mask: View) -> bool {
        let mut kept = 0_u64;
        for span in self.spans() {
            for group in span.groups() {
                let mut any = Mask::splat(simd, false);
                for block in group * GROUP..(group + 1) * GROUP {
                    any |= mask.get(block).mask(simd);
                }
                kept |= u64::from(any.any_true()) << group;
            }
        }
        // Each run of ones becomes a span.
        self.len = 0;
        self.lanes = kept.count_ones() as usize * GROUP * LANES;
        while kept != 0 {
            let first = kept.trailing_zeros();
            let len = (kept >> first).trailing_ones();
            self.spans[self.len] = Span { first: first as u8, len: len as u8 };
            self.len += 1;
            kept &= u64::MAX << (first + len);
        }
        self.len > 0
    }
}
