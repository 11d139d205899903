//! From clip space to the screen, cutting triangles that reach outside what can be rasterised.
//!
//! The sides are clipped only far off screen, where coordinates would overflow. Nearer than that,
//! the rasteriser simply visits no pixel outside the frame.

use glam::{IVec2, UVec2, Vec2, Vec3A, Vec4, Vec4Swizzles};

use crate::compiler::ir::math::ROUNDER;

/// Vertices snap to this many steps a pixel, as on a GPU.
pub const SUBPIXELS: i32 = 256;
/// How many pixels across the unclipped region is.
const GUARD_BAND: f32 = 16_384.0;

/// A vertex on the screen. Only `outside` means anything unless that is 0.
#[derive(Clone, Copy, Default)]
pub struct Projected {
    /// In subpixels from the top left.
    pub position: IVec2,
    pub depth: f32,
    pub inverse_w: f32,
    /// A bit for each plane that it is beyond.
    pub outside: u8,
}

/// A corner of a triangle, or of a piece that clipping left of one.
#[derive(Clone, Copy, Default)]
pub struct Corner {
    pub position: IVec2,
    pub depth: f32,
    /// The share that each of the mesh triangle's vertices has in it, over w.
    pub weights: Vec3A,
}

impl Projected {
    #[inline(always)]
    pub fn corner(self, shares: Vec3A) -> Corner {
        Corner { position: self.position, depth: self.depth, weights: shares * self.inverse_w }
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
    fn distances(self, clip: Vec4) -> [f32; 6] {
        let side = self.reach * clip.w;
        [clip.z, clip.w - clip.z, side + clip.x, side - clip.x, side + clip.y, side - clip.y]
    }

    /// In pixels from the top left.
    #[inline(always)]
    pub fn to_screen(self, clip: Vec4) -> Vec2 {
        clip.xy() * clip.w.recip() * Vec2::new(1.0, -1.0) * self.half_size + self.half_size
    }

    #[inline(always)]
    pub fn project(self, clip: Vec4) -> Projected {
        let beyond = self.distances(clip).into_iter().fold(0, |bits, distance| bits << 1 | u8::from(distance < 0.0));
        let is_drawable = clip.is_finite() && (beyond != 0 || clip.w > 0.0);
        let snap =
            |pixels: f32| (pixels * SUBPIXELS as f32 + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed();
        let (screen, inverse_w) = (self.to_screen(clip), clip.w.recip());
        Projected {
            position: IVec2::new(snap(screen.x), snap(screen.y)),
            depth: clip.z * inverse_w,
            inverse_w,
            outside: if is_drawable { beyond } else { UNDRAWABLE },
        }
    }

    /// What is left of a triangle inside all six planes, as a fan of triangles.
    pub fn clip(self, triangle: [Vec4; 3]) -> Vec<[Corner; 3]> {
        let mut polygon: Vec<(Vec4, Vec3A)> = triangle.into_iter().zip(Vec3A::AXES).collect();
        for plane in 0..6 {
            let mut kept = Vec::new();
            for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                let [here, there] = [from, to].map(|(clip, _)| self.distances(clip)[plane]);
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
        let limit = IVec2::splat(GUARD_BAND as i32 * SUBPIXELS);
        let project = |&(clip, shares): &(Vec4, Vec3A)| {
            let corner = self.project(clip).corner(shares);
            Corner { position: corner.position.clamp(-limit, limit), ..corner }
        };
        let corners: Vec<Corner> = polygon.iter().filter(|(clip, _)| clip.w > 0.0).map(project).collect();
        corners.array_windows().skip(1).map(|&[b, c]| [corners[0], b, c]).collect()
    }
}

/// In `Projected::outside`: no triangle with this vertex is drawn.
pub const UNDRAWABLE: u8 = 1 << 7;
