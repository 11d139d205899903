//! Recognises a normal map by its pixels.
//!
//! Paint programs tag whatever they save with a colour profile, and applying it to a normal map bends every normal.
//! Many shaders read one through a slot that does not say so, such as `_MainTex`.

use glam::{DVec3, U8Vec4};
use image::{DynamicImage, GenericImageView};

/// The pixels are sampled on a grid with this many points a side.
const GRID: u64 = 32;
/// How far from 1 a normal's length may be, after resizing and lossy compression.
const LENGTH_TOLERANCE: f64 = 0.1;
const MIN_UNIT_SHARE: f64 = 0.95;
/// How far the average normal may lean from +z, as a sine. A flat colour can have length 1 too, but points elsewhere.
const MAX_MEAN_LEAN: f64 = 0.15;

/// Whether the pixels are unit vectors around +z, as a tangent-space normal map's are and a photograph's are not.
pub fn is_recognised(pixels: &DynamicImage) -> bool {
    let coordinate = |step: u64, side: u32| ((2 * step + 1) * u64::from(side) / (2 * GRID)) as u32;
    let normal = |index: u64| {
        let (x, y) = (coordinate(index % GRID, pixels.width()), coordinate(index / GRID, pixels.height()));
        U8Vec4::from(pixels.get_pixel(x, y).0).truncate().as_dvec3() / 127.5 - 1.0
    };
    let normals: Vec<DVec3> = (0..GRID * GRID).map(normal).collect();
    let units = normals.iter().filter(|normal| normal.z >= 0.0 && (normal.length() - 1.0).abs() <= LENGTH_TOLERANCE);
    let mean = normals.iter().sum::<DVec3>().normalize_or_zero();
    units.count() as f64 >= MIN_UNIT_SHARE * normals.len() as f64 && mean.truncate().length() <= MAX_MEAN_LEAN
}
