//! Which pixels a triangle covers, and where in it each one lies.
//!
//! Coverage is exact: integer edge functions at pixel centres, with the top-left rule, so that
//! triangles which share an edge never both draw a pixel and never both miss it.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{IVec2, Vec4};

use super::clip::{SUBPIXELS, ScreenVertex};
use super::rect::Rect;
use crate::cpu::machine::lanes::{Floats, Mask, SIDE, places};

/// Twice the area in square subpixels. With y down, it is positive for a clockwise triangle.
#[inline(always)]
pub fn signed_area([a, b, c]: [IVec2; 3]) -> i64 {
    (b - a).as_i64vec2().perp_dot((c - a).as_i64vec2())
}

/// A triangle, set up for one tile. Its blocks are counted from that tile's top left.
pub struct Triangle<S: Simd> {
    pub is_front: bool,
    /// The blocks that it may touch.
    columns: Range<i32>,
    pub rows: Range<i32>,
    /// An edge function for each corner, which is 0 along the opposite edge and grows towards the corner.
    edges: [Edge; 3],
    /// Four values that are linear on the screen, at the first block: the sum of the three barycentric coordinates over
    /// w, the second over w, the third over w, and depth. Dividing by the first corrects for perspective.
    first: Vec4,
    /// How those change from one block to the next, rightwards and downwards.
    right: Vec4,
    down: Vec4,
    /// How each of the four differs in a block's lanes from its first lane.
    offsets: [Floats<S>; 4],
    area: f32,
}

/// An edge function in units of one subpixel by one pixel. Pixel centres are whole pixels apart, so
/// the bits below that never decide a sign.
struct Edge {
    /// Its value at the first block's first pixel. One too large to change sign within the tile is clamped to fit.
    first: i32,
    /// How it changes from one pixel to the next, rightwards and downwards.
    right: i32,
    down: i32,
}

impl Edge {
    #[inline(always)]
    fn new(from: IVec2, to: IVec2, area_at_first: i64) -> Self {
        let (right, down) = (from.y - to.y, to.x - from.x);
        // The top-left rule. A left edge has `right > 0`, and a top edge has `right == 0` and `down > 0`, which one
        // comparison of the pair tests. A pixel on any other edge belongs to the neighbour.
        let tie = i64::from((i64::from(right) << 32) + i64::from(down) <= 0);
        Self { first: ((area_at_first - tie) >> SUBPIXELS.ilog2()).clamp(-1 << 30, 1 << 30) as i32, right, down }
    }

    #[inline(always)]
    fn at(&self, blocks: IVec2) -> i32 {
        self.first + (self.right * blocks.x + self.down * blocks.y) * SIDE as i32
    }

    /// Drops the blocks of a row that lie wholly outside.
    #[inline(always)]
    fn narrow(&self, row: i32, columns: &mut Range<i32>) {
        let best = self.at(IVec2::new(0, row)) + (self.right.max(0) + self.down.max(0)) * (SIDE as i32 - 1);
        match self.right * SIDE as i32 {
            step @ 1.. => columns.start = columns.start.max(-best / step),
            step @ ..0 => columns.end = columns.end.min(best / -step + 1),
            0 => {}
        }
    }
}

impl<S: Simd> Triangle<S> {
    /// The corners must enclose some area. They may run either way round.
    #[inline(always)]
    pub fn new(simd: S, [a, b, c]: [ScreenVertex; 3], tile: Rect) -> Self {
        let area = signed_area([a.position, b.position, c.position]);
        let (b, c) = if area > 0 { (b, c) } else { (c, b) };
        let (pa, pb, pc) = (a.position, b.position, c.position);
        let pixels = Rect::around([pa, pb, pc]).within(tile);
        let (least, most) = ((pixels.min - tile.min) >> SIDE.ilog2(), (pixels.max - tile.min) >> SIDE.ilog2());
        let origin = (tile.min + least * SIDE as i32) * SUBPIXELS + SUBPIXELS / 2;
        let areas = [signed_area([pb, pc, origin]), signed_area([pc, pa, origin]), signed_area([pa, pb, origin])];
        let edges = [Edge::new(pb, pc, areas[0]), Edge::new(pc, pa, areas[1]), Edge::new(pa, pb, areas[2])];

        let size = area.abs() as f32;
        let per_area = size.recip();
        let at = |ScreenVertex { weights, depth, .. }| {
            weights.with_x(weights.element_sum()).extend((depth - a.depth) * per_area)
        };
        let (at_a, at_b, at_c) = (at(a), at(b), at(c));
        let mix = |shares: [f32; 3]| at_a * shares[0] + at_b * shares[1] + at_c * shares[2];
        let first = mix([areas[0] as f32, areas[1] as f32, areas[2] as f32]) + Vec4::W * a.depth;
        let right = mix([edges[0].right as f32, edges[1].right as f32, edges[2].right as f32]) * SUBPIXELS as f32;
        let down = mix([edges[0].down as f32, edges[1].down as f32, edges[2].down as f32]) * SUBPIXELS as f32;
        let [xs, ys] = places(simd);
        let (xs, ys): (Floats<S>, Floats<S>) = (xs.to_float(), ys.to_float());
        Self {
            is_front: area > 0,
            columns: least.x..most.x + 1,
            rows: least.y..most.y + 1,
            edges,
            first,
            right: right * SIDE as f32,
            down: down * SIDE as f32,
            offsets: [
                xs * right.x + ys * down.x,
                xs * right.y + ys * down.y,
                xs * right.z + ys * down.z,
                xs * right.w + ys * down.w,
            ],
            area: size,
        }
    }

    #[inline(always)]
    fn first_block(&self) -> IVec2 {
        IVec2::new(self.columns.start, self.rows.start)
    }

    /// Visits each block that the triangle may touch, with the lanes that it covers there.
    #[inline(always)]
    pub fn cover(&self, mut visit: impl FnMut(IVec2, Mask<S>)) {
        let ([a, b, c], [xs, ys]) = (&self.edges, places(self.offsets[0].simd));
        let offsets = [xs * a.right + ys * a.down, xs * b.right + ys * b.down, xs * c.right + ys * c.down];
        for row in 0..self.rows.end - self.rows.start {
            let mut columns = 0..self.columns.end - self.columns.start;
            // For a few blocks, dividing costs more than trying them.
            if columns.end > 6 {
                self.edges.iter().for_each(|edge| edge.narrow(row, &mut columns));
                if columns.is_empty() {
                    continue;
                }
            }
            let start = IVec2::new(columns.start, row);
            let mut values = [offsets[0] + a.at(start), offsets[1] + b.at(start), offsets[2] + c.at(start)];
            for column in columns {
                visit(self.first_block() + IVec2::new(column, row), (values[0] | values[1] | values[2]).simd_gt(-1));
                for (value, edge) in values.iter_mut().zip(&self.edges) {
                    *value += edge.right * SIDE as i32;
                }
            }
        }
    }

    /// The linear functions at a block's first pixel.
    #[inline(always)]
    fn linear_at(&self, block: IVec2) -> Vec4 {
        let steps = (block - self.first_block()).as_vec2();
        self.first + self.down * steps.y + self.right * steps.x
    }

    #[inline(always)]
    pub fn depth(&self, block: IVec2) -> Floats<S> {
        self.offsets[3] + self.linear_at(block).w
    }

    /// `Offset`: moves the triangle by a multiple of its steeper slope, and by steps of the depth buffer.
    #[inline(always)]
    pub fn offset_depth(&mut self, factor: f32, units: i32) {
        let slope = self.right.w.abs().max(self.down.w.abs()) / SIDE as f32;
        self.first.w += factor * slope + units as f32 / (1 << 24) as f32;
    }

    #[inline(always)]
    pub fn weights(&self, block: IVec2) -> Weights<S> {
        let first = self.linear_at(block);
        let sum = self.offsets[0] + first.x;
        // True divisions, so that the middle of a quad comes out as exactly the middle.
        Weights { second: (self.offsets[1] + first.y) / sum, third: (self.offsets[2] + first.z) / sum, sum }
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

/// A varying across one triangle.
#[derive(Clone, Copy)]
pub struct Gradient {
    first: f32,
    to_second: f32,
    to_third: f32,
}

impl Gradient {
    #[inline(always)]
    pub fn new([first, second, third]: [f32; 3]) -> Self {
        Self { first, to_second: second - first, to_third: third - first }
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, weights: &Weights<S>) -> Floats<S> {
        weights.second * self.to_second + self.first + weights.third * self.to_third
    }
}
