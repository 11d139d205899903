//! Which pixels a triangle covers, and where in it each one lies.
//!
//! Coverage is exact: integer edge functions at pixel centres, with the top-left rule, so that
//! triangles which share an edge never both draw a pixel and never both miss it.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{IVec2, Vec4};

use super::clip::{Corner, SUBPIXELS};
use super::lanes::{Floats, Ints, Mask, SIDE, places};

/// Twice the area in square subpixels. With y down, it is positive for a clockwise triangle.
#[inline(always)]
pub fn signed_area([a, b, c]: [IVec2; 3]) -> i64 {
    (b - a).as_i64vec2().perp_dot((c - a).as_i64vec2())
}

/// Along one axis, the blocks that hold a pixel centre between the least and greatest coordinate.
#[inline(always)]
pub fn blocks_spanned([a, b, c]: [i32; 3], pixels: u32) -> Range<usize> {
    let first = ((a.min(b).min(c) + SUBPIXELS / 2 - 1) >> SUBPIXELS.ilog2()).max(0);
    let last = ((a.max(b).max(c) - SUBPIXELS / 2) >> SUBPIXELS.ilog2()).min(pixels.cast_signed() - 1);
    if first > last { 0..0 } else { first as usize / SIDE..last as usize / SIDE + 1 }
}

/// A triangle, set up for one row of blocks.
pub struct Triangle<S: Simd> {
    pub is_front: bool,
    /// The blocks of the row that it may touch.
    pub columns: Range<usize>,
    /// One for each corner, which is 0 along the opposite edge and grows towards the corner.
    edges: [Edge<S>; 3],
    /// The mesh vertices' weights over w, and depth, at the first of `columns`, with their steps a
    /// pixel right and down. These are what is linear on the screen.
    first: Vec4,
    right: Vec4,
    down: Vec4,
    /// Each of those four in a block's lanes, less its value in the first lane.
    offsets: [Floats<S>; 4],
    area: f32,
}

/// An edge function in units of one subpixel by one pixel. Pixel centres are whole pixels apart, so
/// the bits below that never decide a sign.
struct Edge<S: Simd> {
    /// At the row's first pixel centre.
    start: i64,
    right: i32,
    down: i32,
    offsets: Ints<S>,
}

impl<S: Simd> Edge<S> {
    #[inline(always)]
    fn new(from: IVec2, to: IVec2, row: usize, [xs, ys]: [Ints<S>; 2]) -> Self {
        let (right, down) = (from.y - to.y, to.x - from.x);
        // A pixel on an edge that is neither top nor left belongs to the neighbour.
        let tie = i64::from((right, down) <= (0, 0));
        let start = (signed_area([from, to, centre(0, row)]) - tie) >> SUBPIXELS.ilog2();
        Self { start, right, down, offsets: xs * right + ys * down }
    }

    /// Far from the edge only the sign matters, so 32 bits are enough.
    #[inline(always)]
    fn at(&self, column: usize) -> Ints<S> {
        self.offsets + (self.start + i64::from(self.right) * (column * SIDE) as i64).clamp(-1 << 30, 1 << 30) as i32
    }

    /// Drops the blocks that lie wholly outside.
    #[inline(always)]
    fn narrow(&self, columns: &mut Range<usize>) {
        let best = self.start + i64::from(self.right.max(0) + self.down.max(0)) * (SIDE as i64 - 1);
        let step = i64::from(self.right) * SIDE as i64;
        match step.signum() {
            1 => columns.start = columns.start.max((-best / step).max(0) as usize),
            -1 => columns.end = columns.end.min((best / -step + 1).max(0) as usize),
            _ => {}
        }
    }
}

/// The centre of a block's first pixel.
#[inline(always)]
fn centre(column: usize, row: usize) -> IVec2 {
    IVec2::new(column as i32, row as i32) * (SIDE as i32 * SUBPIXELS) + SUBPIXELS / 2
}

impl<S: Simd> Triangle<S> {
    /// The corners enclose some area.
    #[inline(always)]
    pub fn new(simd: S, [a, b, c]: [Corner; 3], row: usize, width: u32) -> Self {
        let area = signed_area([a.position, b.position, c.position]);
        let (b, c) = if area > 0 { (b, c) } else { (c, b) };
        let (pa, pb, pc) = (a.position, b.position, c.position);
        let places = places(simd);
        let edges = [Edge::new(pb, pc, row, places), Edge::new(pc, pa, row, places), Edge::new(pa, pb, row, places)];
        let mut columns = blocks_spanned([pa.x, pb.x, pc.x], width);
        if columns.len() > 4 {
            edges.iter().for_each(|edge| edge.narrow(&mut columns));
        }

        let size = area.abs() as f32;
        let at = |corner: Corner| corner.weights.extend((corner.depth - a.depth) / size);
        let (at_a, at_b, at_c) = (at(a), at(b), at(c));
        let mix = |shares: [f32; 3]| at_a * shares[0] + at_b * shares[1] + at_c * shares[2];
        let origin = centre(columns.start, row);
        let first = mix([
            signed_area([pb, pc, origin]) as f32,
            signed_area([pc, pa, origin]) as f32,
            signed_area([pa, pb, origin]) as f32,
        ]);
        let right = mix([edges[0].right as f32, edges[1].right as f32, edges[2].right as f32]) * SUBPIXELS as f32;
        let down = mix([edges[0].down as f32, edges[1].down as f32, edges[2].down as f32]) * SUBPIXELS as f32;
        let (xs, ys): (Floats<S>, Floats<S>) = (places[0].to_float(), places[1].to_float());
        let offsets = [
            xs * right.x + ys * down.x,
            xs * right.y + ys * down.y,
            xs * right.z + ys * down.z,
            xs * right.w + ys * down.w,
        ];
        Self { is_front: area > 0, columns, edges, first: first + Vec4::W * a.depth, right, down, offsets, area: size }
    }

    #[inline(always)]
    pub fn coverage(&self, column: usize) -> Mask<S> {
        let [a, b, c] = &self.edges;
        (a.at(column) | b.at(column) | c.at(column)).simd_gt(-1)
    }

    /// The linear functions at a block's first pixel.
    #[inline(always)]
    fn linear_at(&self, column: usize) -> Vec4 {
        self.first + self.right * ((column - self.columns.start) * SIDE) as i32 as f32
    }

    #[inline(always)]
    pub fn depth(&self, column: usize) -> Floats<S> {
        self.offsets[3] + self.linear_at(column).w
    }

    /// `Offset`: moves the triangle by a multiple of its steeper slope, and by steps of the depth buffer.
    #[inline(always)]
    pub fn offset_depth(&mut self, factor: f32, units: i32) {
        self.first.w += factor * self.right.w.abs().max(self.down.w.abs()) + units as f32 / (1 << 24) as f32;
    }

    #[inline(always)]
    pub fn weights(&self, column: usize) -> Weights<S> {
        let first = self.linear_at(column);
        let (a, b, c) = (self.offsets[0] + first.x, self.offsets[1] + first.y, self.offsets[2] + first.z);
        let sum = a + b + c;
        // True divisions, so that the middle of a quad comes out as exactly the middle.
        Weights { second: b / sum, third: c / sum, sum }
    }

    #[inline(always)]
    pub fn inverse_w(&self, weights: &Weights<S>) -> Floats<S> {
        weights.sum / self.area
    }
}

/// The perspective-correct share of the mesh triangle's second and third vertex in each pixel.
pub struct Weights<S: Simd> {
    pub second: Floats<S>,
    pub third: Floats<S>,
    sum: Floats<S>,
}

impl<S: Simd> Weights<S> {
    #[inline(always)]
    pub fn interpolate(&self, first: f32, second: f32, third: f32) -> Floats<S> {
        self.second * (second - first) + first + self.third * (third - first)
    }
}
