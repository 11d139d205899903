//! Rectangles of pixels.

use glam::{IVec2, UVec2};

use super::clip::SUBPIXELS;

/// Both `min` and `max` are inside it.
#[derive(Clone, Copy)]
pub struct Rect {
    pub min: IVec2,
    pub max: IVec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: IVec2::MAX, max: IVec2::MIN };

    pub fn new(origin: UVec2, size: UVec2) -> Self {
        Self { min: origin.as_ivec2(), max: (origin + size).as_ivec2() - 1 }
    }

    /// The pixels whose centres lie in the box around three points, which are in subpixels.
    #[inline(always)]
    pub fn around([a, b, c]: [IVec2; 3]) -> Self {
        Self {
            min: (a.min(b).min(c) + (SUBPIXELS / 2 - 1)) >> SUBPIXELS.ilog2(),
            max: (a.max(b).max(c) - SUBPIXELS / 2) >> SUBPIXELS.ilog2(),
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// The intersection.
    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !self.within(other).is_empty()
    }

    /// The smallest rectangle that holds both.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}
