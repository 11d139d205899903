//! Tells formats apart by their content, and checks a picture's size before any pixel is allocated.

use std::io::Cursor;

use glam::UVec2;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbImage};
use moxcms::{ColorProfile, DataColorSpace};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{MAX_DECODED_MIB, MAX_PIXELS, profile};
use crate::files::Fault;

/// A picture as its file holds it, not yet turned or converted.
pub struct Stored {
    pub pixels: DynamicImage,
    pub orientation: Orientation,
    pub profile: Option<ColorProfile>,
}

pub fn stored(name: &str, bytes: &[u8]) -> Result<Stored, Fault> {
    if let Some(format) = foreign_format(bytes) {
        return Err(Fault::ForeignFormat(format));
    }
    if brands(bytes).any(|brand| matches!(brand, b"heic" | b"heix" | b"mif1")) {
        return super::heif::stored(bytes);
    }
    let is_big_tiff = bytes.starts_with(b"II+\0") || bytes.starts_with(b"MM\0+");
    let by_content = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let is_tga = bytes.ends_with(b"TRUEVISION-XFILE.\0") || ImageFormat::from_path(name).ok() == Some(ImageFormat::Tga);
    match by_content
        .or(is_big_tiff.then_some(ImageFormat::Tiff))
        .or(is_tga.then_some(ImageFormat::Tga))
        .ok_or(Fault::NotAPicture)?
    {
        ImageFormat::Tiff => super::tiff::stored(bytes),
        format => common(bytes, format),
    }
}

fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 6] = [
        (b"8BPS", "PSD"),
        (b"#?RADIANCE", "HDR"),
        (b"#?RGBE", "HDR"),
        (b"\x76\x2f\x31\x01", "EXR"),
        (b"DDS ", "DDS"),
        (b"<svg", "SVG"),
    ];
    let is_avif = brands(bytes).any(|brand| matches!(brand, b"avif" | b"avis"));
    let signed = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature));
    signed.map(|&(_, format)| format).or(is_avif.then_some("AVIF"))
}

/// The words of the `ftyp` box that opens HEIC and AVIF files.
fn brands(bytes: &[u8]) -> impl Iterator<Item = &[u8; 4]> {
    let (len, brands) = match bytes.as_chunks().0 {
        [len, [b'f', b't', b'y', b'p'], brands @ ..] => (u32::from_be_bytes(*len), brands),
        _ => (0, &[][..]),
    };
    brands.iter().take(len.saturating_sub(8) as usize / 4)
}

pub fn check_size(size: impl Into<UVec2>, bytes_per_pixel: u8) -> Result<(), Fault> {
    let size = size.into();
    let pixels = size.as_u64vec2().element_product();
    if pixels == 0 {
        Err(Fault::NotAPicture)
    } else if pixels > MAX_PIXELS || pixels * u64::from(bytes_per_pixel) > MAX_DECODED_MIB << 20 {
        Err(Fault::PictureTooLarge(size))
    } else {
        Ok(())
    }
}

pub fn bad(error: impl std::fmt::Display) -> Fault {
    Fault::BadPicture(error.to_string().trim().to_owned())
}

/// Decodes any format that the `image` crate reads rightly.
pub fn common(bytes: &[u8], format: ImageFormat) -> Result<Stored, Fault> {
    let mut limits = Limits::default();
    // TIFF's decoder counts its own copy of the picture.
    limits.max_alloc = Some(2 * (MAX_DECODED_MIB << 20));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(bad)?;
    check_size(decoder.dimensions(), decoder.color_type().bytes_per_pixel())?;

    // Like a viewer, we show a picture whose metadata is damaged.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = decoder.icc_profile().ok().flatten().and_then(|icc| ColorProfile::new_from_slice(&icc).ok());
    let inked = profile.as_ref().filter(|profile| profile.color_space == DataColorSpace::Cmyk);
    let pixels = match inked.filter(|_| format == ImageFormat::Jpeg).and_then(|profile| cmyk_jpeg(bytes, profile)) {
        Some(pixels) => pixels.into(),
        None => DynamicImage::from_decoder(decoder).map_err(bad)?,
    };
    Ok(Stored { pixels, orientation, profile })
}

/// `image` turns inks into RGB without their profile, which makes print colours garish.
fn cmyk_jpeg(bytes: &[u8], profile: &ColorProfile) -> Option<RgbImage> {
    let side = usize::from(u16::MAX);
    let options = DecoderOptions::default().set_max_width(side).set_max_height(side);
    let options = options.jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let mut inks = decoder.decode().ok()?;
    // Adobe's JPEGs store 255 for no ink.
    inks.iter_mut().for_each(|ink| *ink = !*ink);
    let (width, height) = decoder.dimensions()?;
    RgbImage::from_vec(width as u32, height as u32, profile::inks_to_srgb(&inks, profile)?)
}
