//! How far apart two pictures of the same frame are.

use std::ops::Deref;

use glam::UVec2;

use crate::scene::Picture;

/// The error, in 255ths, that filtering and rounding may cause on hardware that works correctly.
pub const TOLERANCE: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// The largest difference in any colour channel, in 255ths.
    pub max_error: u8,
    /// The share of pixels, 0 to 1, whose error is at most [`TOLERANCE`].
    pub within_tolerance: f64,
    /// The first pixel that has the largest error.
    pub worst_pixel: UVec2,
}

impl Comparison {
    pub fn of<B: Deref<Target = [u8]>>(a: &Picture<B>, b: &Picture<B>) -> Self {
        let (mut max_error, mut worst, mut close) = (0, 0, 0_u64);
        for (index, error) in (0..).zip(errors(a, b)) {
            close += u64::from(error <= TOLERANCE);
            if error > max_error {
                max_error = error;
                worst = index;
            }
        }
        Self {
            max_error,
            within_tolerance: close as f64 / (f64::from(a.width()) * f64::from(a.height())),
            worst_pixel: UVec2::new(worst % a.width(), worst / a.width()),
        }
    }
}

/// Each pixel's largest channel difference, row by row.
pub fn errors<'a, B: Deref<Target = [u8]>>(a: &'a Picture<B>, b: &'a Picture<B>) -> impl Iterator<Item = u8> + 'a {
    assert_eq!(a.dimensions(), b.dimensions(), "only frames of one scene are compared");
    let pixels = |picture: &'a Picture<B>| picture.as_chunks::<4>().0;
    std::iter::zip(pixels(a), pixels(b))
        .map(|(a, b)| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2])))
}

/// The difference picture's colours, each with the largest error that it stands for.
/// Lightness rises with the error, so the order reads without colour vision.
pub const LEGEND: [(u8, [u8; 3]); 6] = [
    (0, [12, 14, 22]),
    (1, [32, 48, 92]),
    (TOLERANCE, [52, 94, 150]),
    (8, [176, 132, 72]),
    (32, [246, 186, 60]),
    (u8::MAX, [255, 250, 214]),
];

/// The errors between two pictures, amplified by [`LEGEND`].
pub fn difference<B: Deref<Target = [u8]>>(a: &Picture<B>, b: &Picture<B>) -> Picture {
    let palette: [[u8; 4]; 256] = std::array::from_fn(|error| {
        let [r, g, b] = LEGEND[LEGEND.partition_point(|&(limit, _)| usize::from(limit) < error)].1;
        [r, g, b, u8::MAX]
    });
    let mut picture = Picture::new(a.width(), a.height());
    for (pixel, error) in picture.pixels_mut().zip(errors(a, b)) {
        pixel.0 = palette[usize::from(error)];
    }
    picture
}
