//! Taking work out: frames, animations, and shaders for Unity.

mod animation;
mod inline;
mod unity;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::imageops;

pub use animation::{Clip, encode_animation};
pub use unity::for_unity;

use crate::compare;
use crate::scene::Picture;

pub fn encode_png(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive);
    picture.write_with_encoder(encoder).expect("a frame encodes into memory");
    bytes
}

/// The GPU's frame, the CPU's and their difference, from left to right.
pub fn sheet(gpu: &Picture, cpu: &Picture) -> Picture {
    const GAP: u32 = 8;
    let (width, height) = gpu.dimensions();
    let mut sheet = Picture::from_pixel(3 * width + 2 * GAP, height, [128, 128, 128, u8::MAX].into());
    for (place, panel) in (0..).zip([gpu, cpu, &compare::difference(gpu, cpu)]) {
        imageops::replace(&mut sheet, panel, place * i64::from(width + GAP), 0);
    }
    sheet
}
