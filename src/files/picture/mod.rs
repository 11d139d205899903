//! Any picture that a student has, as a viewer shows it: upright, in sRGB, with straight alpha.
//!
//! `decode` gives the pixels as they are stored. The rest is done a part at a time: `scale` it,
//! apply the `profile`, and turn it. Whole passes over a photo would cost more than decoding it,
//! mostly in fresh memory, whereas a part stays in the cache and every core can take one.

mod decode;
mod heif;
mod normal_map;
mod profile;
mod scale;
mod tiff;

use std::sync::Arc;

use glam::{BVec2, UVec2, Vec2Swizzles};
use image::DynamicImage;
use image::metadata::Orientation::*;
use rayon::prelude::*;

use super::Error;
use crate::compiler::Property;
use crate::scene::Texture;
use scale::{Scaled, Scratch};

/// Above the 200 megapixels of the largest phone cameras.
pub const MAX_PIXELS: u64 = 1 << 28;
pub const MAX_DECODED_MIB: u64 = 1024;
/// The largest file that is worth reading as a picture.
pub const MAX_MIB: u64 = 512;
/// The size of the parts in which a picture is scaled, converted and turned.
const PART: UVec2 = UVec2::new(256, 128);

/// For file dialogs, some of which tell the letter cases apart.
pub const EXTENSIONS: &[&str] = &[
    "png", "jpg", "jpeg", "jfif", "heic", "heif", "webp", "gif", "bmp", "tga", "tif", "tiff", //
    "PNG", "JPG", "JPEG", "JFIF", "HEIC", "HEIF", "WEBP", "GIF", "BMP", "TGA", "TIF", "TIFF",
];

/// What a picture's numbers mean, as far as the slot that it is for can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Content {
    /// The picture's profile applies, unless its pixels are plainly a normal map's.
    #[default]
    Colors,
    /// The stored bytes are directions, so they are kept whatever profile the file carries.
    Normals,
}

impl Content {
    pub fn of(slot: &Property) -> Self {
        if slot.is_normal_map { Self::Normals } else { Self::Colors }
    }
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub texture: Arc<Texture>,
    /// The upright picture's size before any scaling.
    pub original_size: UVec2,
}

impl Loaded {
    /// Whether the picture was over [`Texture::MAX_SIDE`].
    pub fn was_scaled(&self) -> bool {
        self.original_size != self.texture.size()
    }
}

/// The bytes decide the format. `name` is for messages, and for TGA, which has no signature.
pub fn decode(name: &str, bytes: &[u8], content: Content) -> Result<Loaded, Error> {
    let decode::Stored { pixels, orientation, profile } =
        decode::stored(name, bytes).map_err(|fault| fault.in_file(name))?;
    let lies_sideways = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    // The axes of the upright picture that run against the stored one's.
    let is_reversed = BVec2::new(
        matches!(orientation, Rotate180 | FlipHorizontal | Rotate90 | Rotate270FlipH),
        matches!(orientation, Rotate180 | FlipVertical | Rotate270 | Rotate270FlipH),
    );
    let turned = |point: UVec2| if lies_sideways { point.yx() } else { point };

    let original_size = turned(UVec2::new(pixels.width(), pixels.height()));
    let profile = profile.filter(|_| content == Content::Colors && !normal_map::is_recognised(&pixels));
    let scaled = Scaled::within(pixels, Texture::MAX_SIDE);
    let conversion = profile.as_ref().and_then(profile::Conversion::to_srgb);
    let size = turned(scaled.size);

    let upright_part = |corner: UVec2, scratch: &mut Scratch| {
        let extent = PART.min(size - corner);
        let start = UVec2::select(is_reversed, size - corner - extent, corner);
        let mut part = scaled.part(turned(start), turned(start + extent), scratch);
        if let Some(conversion) = &conversion {
            conversion.apply(&mut part);
        }
        let mut part = DynamicImage::from(part);
        part.apply_orientation(orientation);
        part
    };
    let texture = Texture::filled(size, |rows| {
        rows.par_chunks_mut(PART.y as usize).enumerate().for_each_init(Scratch::default, |scratch, (index, band)| {
            for left in (0..size.x).step_by(PART.x as usize) {
                let part = upright_part(UVec2::new(left, index as u32 * PART.y), scratch);
                for (row, source) in band.iter_mut().zip(part.as_bytes().chunks_exact(4 * part.width() as usize)) {
                    row[4 * left as usize..][..source.len()].copy_from_slice(source);
                }
            }
        });
    });
    Ok(Loaded { texture, original_size })
}
