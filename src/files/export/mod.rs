//! Taking work out: frames, animations, and shaders for Unity.

mod animation;
mod unity;

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, imageops};

pub use animation::{Clip, animation};
pub use unity::for_unity;

use super::Error;
use crate::compare;
use crate::scene::Picture;

pub fn png(path: &Path, picture: &Picture) -> Result<(), Error> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).expect("a frame encodes into memory");
    super::write(path, bytes.get_ref())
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
