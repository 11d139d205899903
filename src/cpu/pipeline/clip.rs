//! From clip space to the screen, cutting triangles that reach outside what can be rasterised.
//!
//! The sides are clipped only far off screen, where coordinates would overflow. Nearer than that,
//! the rasteriser simply visits no pixel outside the frame.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{IVec2, UVec2, Vec2, Vec3A, Vec4};

use crate::compiler::ir::math::ROUNDER;
use crate::cpu::machine::lanes::{Floats, Ints, LANES, clamp};

/// Vertices snap to this many steps a pixel, as on a GPU.
pub const SUBPIXELS: i32 = 256;
/// How many pixels across the unclipped region is.
const GUARD_BAND: f32 = 16_384.0;

/// A vertex on the screen. Only `outside` means anything unless that is 0.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Projected {
    /// In subpixels from the top left.
    position: IVec2,
    depth: f32,
    inverse_w: f32,
    /// The outcode: a bit for each clip plane that the vertex is beyond, or [`UNDRAWABLE`].
    pub outside: i32,
}

/// A corner of a triangle, or of a piece that clipping left of one.
#[derive(Clone, Copy, Default)]
pub struct ScreenVertex {
    pub position: IVec2,
    pub depth: f32,
    /// Its barycentric coordinates in the mesh's triangle, divided by w, which makes them linear on the screen.
    pub weights: Vec3A,
}

impl Projected {
    #[inline(always)]
    pub fn corner(self, shares: Vec3A) -> ScreenVertex {
        ScreenVertex { position: self.position, depth: self.depth, weights: shares * self.inverse_w }
    }
}

#[derive(Clone, Copy)]
pub struct Viewport {
    half_size: Vec2,
    /// The guard band's edge, in normalised device coordinates.
    reach: f32,
}

impl Viewport {
    pub fn new(size: UVec2) -> Self {
        Self { half_size: size.as_vec2() / 2.0, reach: GUARD_BAND / size.max_element() as f32 }
    }

    /// How far inside the near, far and four side planes a point is.
    #[inline(always)]
    fn distances<T: Number>(self, [x, y, z, w]: [T; 4]) -> [T; 6] {
        let side = w * self.reach;
        [z, w - z, side + x, side - x, side + y, side - y]
    }

    /// A clip position's place in pixels from the top left.
    #[inline(always)]
    pub fn to_screen<T: Number>(self, x: T, y: T, inverse_w: T) -> [T; 2] {
        let half = self.half_size;
        [x * inverse_w * half.x + half.x, y * inverse_w * -half.y + half.y]
    }

    /// Divides a block of clip positions by w, snaps them to subpixels, and finds their outcodes.
    #[inline(always)]
    pub fn project<S: Simd>(self, clip @ [x, y, z, w]: [Floats<S>; 4]) -> [Projected; LANES] {
        let mut beyond = Ints::splat(w.simd, 0);
        for distance in self.distances(clip) {
            beyond = (beyond << 1) | (distance.simd_lt(0.0).to_vector() & 1);
        }
        let is_finite = x.is_finite() & y.is_finite() & z.is_finite() & w.is_finite();
        let is_drawable = is_finite & (beyond.simd_gt(0) | w.simd_gt(0.0));
        let (outside, inverse_w) = (is_drawable.select(beyond, Ints::splat(w.simd, UNDRAWABLE)), 1.0 / w);
        let ([x, y], depth) = (self.to_screen(x, y, inverse_w), z * inverse_w);
        let (x, y) = (snapped(x, self.half_size.x), snapped(y, self.half_size.y));
        std::array::from_fn(|lane| Projected {
            position: IVec2::new(x[lane], y[lane]),
            depth: depth[lane],
            inverse_w: inverse_w[lane],
            outside: outside[lane],
        })
    }

    /// What is left of a triangle inside all six planes, as a fan of triangles. This is Sutherland and Hodgman's
    /// algorithm.
    pub fn clip(self, triangle: [Vec4; 3]) -> Vec<[ScreenVertex; 3]> {
        let mut polygon: Vec<(Vec4, Vec3A)> = triangle.into_iter().zip(Vec3A::AXES).collect();
        for plane in 0..6 {
            let mut kept = Vec::new();
            for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                let [here, there] = [from, to].map(|(clip, _)| self.distances(clip.to_array())[plane]);
                kept.extend((here >= 0.0).then_some(from));
                if (here >= 0.0) != (there >= 0.0) {
                    // Always from the inside out, so that two triangles cut their shared edge alike.
                    let (inner, outer, t) = if here >= 0.0 {
                        (from, to, here / (here - there))
                    } else {
                        (to, from, there / (there - here))
                    };
                    kept.push((inner.0 + (outer.0 - inner.0) * t, inner.1.lerp(outer.1, t)));
                }
            }
            polygon = kept;
        }
        let project = |&(clip, shares): &(Vec4, Vec3A)| {
            dispatch!(Level::baseline(), simd => self.project(clip.to_array().map(|it| Floats::splat(simd, it))))[0]
                .corner(shares)
        };
        let corners: Vec<ScreenVertex> = polygon.iter().filter(|(clip, _)| clip.w > 0.0).map(project).collect();
        corners.array_windows().skip(1).map(|&[b, c]| [corners[0], b, c]).collect()
    }
}

/// Pixels to subpixels. Rounding may leave a clipped corner far outside the guard band, where the
/// rasteriser's sums would overflow.
#[inline(always)]
fn snapped<S: Simd>(pixels: Floats<S>, centre: f32) -> Ints<S> {
    let pixels = clamp(pixels, centre - GUARD_BAND / 2.0, centre + GUARD_BAND / 2.0);
    (pixels * SUBPIXELS as f32 + ROUNDER).bitcast::<Ints<S>>() - ROUNDER.to_bits().cast_signed()
}

/// In `Projected::outside`: no triangle with this vertex is drawn.
pub const UNDRAWABLE: i32 = 1 << 7;

/// One float, or a block of them.
pub trait Number:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Add<f32, Output = Self> + Mul<f32, Output = Self>
{
}

impl Number for f32 {}
impl<S: Simd> Number for Floats<S> {}
