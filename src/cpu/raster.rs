//! Which pixels a triangle covers, and where in it each one lies.
//!
//! Coverage is exact: integer edge functions at pixel centres, with the top-left rule, so that
//! triangles which share an edge never both draw a pixel and never both miss it.

use std::ops::Range;

use glam::{I64Vec3, IVec2, Mat3A, Vec3A};

use super::clip::{Corner, SUBPIXELS};
use super::lanes::{LANES, Lanes, SIDE, each};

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
pub struct Triangle {
    pub is_front: bool,
    /// Each corner's edge function, which is 0 along the opposite edge and grows towards the corner,
    /// at the row's first pixel centre. With its steps a pixel right and down, over `SUBPIXELS`.
    edges: I64Vec3,
    right: [i32; 3],
    down: [i32; 3],
    /// −1 for an edge whose own pixels belong to the neighbour, being neither top nor left.
    ties: I64Vec3,
    /// Edge functions to the mesh vertices' weights over w, and to depth.
    to_weights: Mat3A,
    to_depth: Vec3A,
    first_depth: f32,
}

impl Triangle {
    /// The corners enclose some area.
    #[inline(always)]
    pub fn new([a, b, c]: [Corner; 3], row: usize) -> Self {
        let area = signed_area([a.position, b.position, c.position]);
        let (b, c) = if area > 0 { (b, c) } else { (c, b) };
        let origin = IVec2::new(0, (row * SIDE) as i32 * SUBPIXELS) + SUBPIXELS / 2;
        let (mut edges, mut ties, mut right, mut down) = (I64Vec3::ZERO, I64Vec3::ZERO, [0; 3], [0; 3]);
        for (index, (from, to)) in
            [(b.position, c.position), (c.position, a.position), (a.position, b.position)].into_iter().enumerate()
        {
            (right[index], down[index]) = (from.y - to.y, to.x - from.x);
            edges[index] = signed_area([from, to, origin]);
            ties[index] = -i64::from((right[index], down[index]) <= (0, 0));
        }
        Self {
            is_front: area > 0,
            edges,
            right,
            down,
            ties,
            to_weights: Mat3A::from_cols(a.weights, b.weights, c.weights),
            to_depth: Vec3A::new(0.0, b.depth - a.depth, c.depth - a.depth) / area.abs() as f32,
            first_depth: a.depth,
        }
    }

    /// The edge functions at a block's first pixel centre.
    #[inline(always)]
    pub fn edges_at(&self, column: usize) -> I64Vec3 {
        self.edges + glam::IVec3::from(self.right).as_i64vec3() * (column * SIDE) as i64 * i64::from(SUBPIXELS)
    }

    /// Narrows a range of blocks to those that no edge shuts out altogether.
    #[inline(always)]
    pub fn narrow(&self, mut columns: Range<usize>) -> Range<usize> {
        for edge in 0..3 {
            let (right, down) = (i64::from(self.right[edge]), i64::from(self.down[edge]));
            let best = (self.edges[edge] >> SUBPIXELS.ilog2()) + (right.max(0) + down.max(0)) * (SIDE as i64 - 1);
            let step = right * SIDE as i64;
            match step.signum() {
                1 => columns.start = columns.start.max((-best / step).max(0) as usize),
                -1 => columns.end = columns.end.min((best / -step + 1).max(0) as usize),
                _ => {}
            }
        }
        columns
    }

    #[inline(always)]
    pub fn coverage(&self, edges: I64Vec3) -> Lanes {
        let mut signs = [0; LANES];
        for edge in 0..3 {
            // Steps are whole pixels, so the low bits never matter, and far from an edge only the sign does.
            let first = ((edges[edge] + self.ties[edge]) >> SUBPIXELS.ilog2()).clamp(-1 << 30, 1 << 30) as i32;
            signs = each(|lane| signs[lane] | first.wrapping_add(self.offset(edge, lane)));
        }
        Lanes::from_bits(|lane| (!signs[lane] >> 31).cast_unsigned())
    }

    #[inline(always)]
    fn offset(&self, edge: usize, lane: usize) -> i32 {
        self.right[edge]
            .wrapping_mul((lane % SIDE) as i32)
            .wrapping_add(self.down[edge].wrapping_mul((lane / SIDE) as i32))
    }

    /// A linear function of the edge functions, over a block.
    #[inline(always)]
    fn plane(&self, factors: Vec3A, edges: Vec3A) -> [f32; LANES] {
        let (first, [right, down]) = (factors.dot(edges), self.slopes(factors));
        each(|lane| first + (right * (lane % SIDE) as f32 + down * (lane / SIDE) as f32))
    }

    #[inline(always)]
    fn slopes(&self, factors: Vec3A) -> [f32; 2] {
        let slope = |steps: [i32; 3]| factors.dot(glam::IVec3::from(steps).as_vec3a()) * SUBPIXELS as f32;
        [slope(self.right), slope(self.down)]
    }

    /// Linear on the screen, unlike everything else that is interpolated.
    #[inline(always)]
    pub fn depth(&self, edges: I64Vec3) -> Lanes {
        let change = self.plane(self.to_depth, edges.as_vec3a());
        Lanes::from_floats(|lane| self.first_depth + change[lane])
    }

    /// The steeper of depth's two slopes, for `Offset`.
    #[inline(always)]
    pub fn depth_slope(&self) -> f32 {
        let [right, down] = self.slopes(self.to_depth);
        right.abs().max(down.abs())
    }

    #[inline(always)]
    pub fn weights(&self, edges: I64Vec3) -> Weights {
        let (edges, rows) = (edges.as_vec3a(), self.to_weights.transpose());
        let [a, b, c] =
            [self.plane(rows.x_axis, edges), self.plane(rows.y_axis, edges), self.plane(rows.z_axis, edges)];
        let sum: [f32; LANES] = each(|lane| a[lane] + b[lane] + c[lane]);
        // True divisions, so that the middle of a quad comes out as exactly the middle.
        Weights { second: each(|lane| b[lane] / sum[lane]), third: each(|lane| c[lane] / sum[lane]), sum }
    }

    #[inline(always)]
    pub fn inverse_w(&self, weights: &Weights) -> Lanes {
        let area = self.edges.element_sum() as f32;
        Lanes::from_floats(|lane| weights.sum[lane] / area)
    }
}

/// The perspective-correct share of the mesh triangle's second and third vertex in each pixel.
pub struct Weights {
    pub second: [f32; LANES],
    pub third: [f32; LANES],
    sum: [f32; LANES],
}

impl Weights {
    #[inline(always)]
    pub fn interpolate(&self, first: f32, second: f32, third: f32) -> Lanes {
        Lanes::from_floats(|lane| first + self.second[lane] * (second - first) + self.third[lane] * (third - first))
    }
}
