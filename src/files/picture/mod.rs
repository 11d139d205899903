//! Any picture that a student has, as a viewer shows it: upright, in sRGB, with straight alpha.
//!
//! `decode` gives the pixels as they are stored. `fit` scales them to a texture's size, and only
//! then are they turned and their `profile` applied, since that is cheaper on fewer pixels.

mod decode;
mod fit;
mod profile;
mod tiff;

use std::path::Path;
use std::sync::Arc;

use glam::{UVec2, Vec2Swizzles};
use image::DynamicImage;
use image::metadata::Orientation;

use super::Error;
use crate::scene::Texture;

/// Above the 200 megapixels of the largest phone cameras.
pub const MAX_PIXELS: u64 = 1 << 28;
pub const MAX_DECODED_MIB: u64 = 1024;
const MAX_FILE_MIB: u64 = 512;

/// For file dialogs, some of which tell the letter cases apart.
pub const EXTENSIONS: &[&str] = &[
    "png", "jpg", "jpeg", "jfif", "heic", "heif", "webp", "gif", "bmp", "tga", "tif", "tiff", //
    "PNG", "JPG", "JPEG", "JFIF", "HEIC", "HEIF", "WEBP", "GIF", "BMP", "TGA", "TIF", "TIFF",
];

#[derive(Clone, Debug)]
pub struct Loaded {
    pub texture: Arc<Texture>,
    /// Upright, before any scaling.
    pub original_size: UVec2,
}

impl Loaded {
    /// Whether it was over [`Texture::MAX_SIDE`].
    pub fn was_scaled(&self) -> bool {
        self.original_size != self.texture.size()
    }
}

pub fn load(path: &Path) -> Result<Loaded, Error> {
    decode(path, &super::read(path, MAX_FILE_MIB)?)
}

/// The content decides the format. `name` is for messages, and for TGA, which has no signature.
pub fn decode(name: &Path, bytes: &[u8]) -> Result<Loaded, Error> {
    let decode::Stored { pixels, orientation, profile } =
        decode::stored(name, bytes).map_err(|fault| fault.at(name))?;
    let stored_size = UVec2::new(pixels.width(), pixels.height());

    let mut picture = fit::within(pixels, Texture::MAX_SIDE);
    if let Some(profile) = profile {
        profile::convert_to_srgb(&mut picture, &profile);
    }
    let mut picture = DynamicImage::from(picture);
    picture.apply_orientation(orientation);

    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let lay_sideways = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    let original_size = if lay_sideways { stored_size.yx() } else { stored_size };
    Ok(Loaded { texture: Texture::new(&picture.into_rgba8()), original_size })
}
