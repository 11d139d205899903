//! The kinds of TIFF that `image` refuses or gets wrong: palettes, grey with alpha, JPEG
//! compression, inks with a profile, and the premultiplied alpha that Photoshop writes.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbImage, Rgba};
use moxcms::ColorProfile;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, ExtraSamples, PhotometricInterpretation, Tag};

use super::decode::{self, Stored, bad, check_size};
use crate::files::Fault;
use crate::scene::Picture;

pub fn stored(bytes: &[u8]) -> Result<Stored, Fault> {
    let mut tags = Decoder::new(Cursor::new(bytes)).map_err(bad)?;
    let mut stored = if let Ok(palette) = tags.get_tag_u16_vec(Tag::ColorMap) {
        let grey = relabelled_as_grey(&mut tags, bytes).ok_or_else(|| bad("the palette is not used"))?;
        let colours = palette.len() / 3;
        let entry = |index: usize| (palette.get(index).unwrap_or(&0) >> 8) as u8;
        unpacked(&grey, |index| {
            let [r, g, b] = [0, 1, 2].map(|channel| entry(channel * colours + usize::from(index[0])));
            [r, g, b, index.get(1).copied().unwrap_or(u8::MAX)]
        })?
    } else {
        match tags.colortype().map_err(bad)? {
            ColorType::Multiband { num_samples: 2, .. } => unpacked(bytes, |pixel| [0, 0, 0, 1].map(|at| pixel[at]))?,
            ColorType::Gray(depth @ (2 | 4)) => {
                let step = u8::MAX / ((1 << depth) - 1);
                unpacked(bytes, |pixel| [step * pixel[0], step * pixel[0], step * pixel[0], u8::MAX])?
            }
            ColorType::CMYK(_) => {
                cmyk_with_profile(bytes).map_or_else(|| decode::common(bytes, ImageFormat::Tiff), Ok)?
            }
            ColorType::YCbCr(8) => unpacked(bytes, from_ycbcr)?,
            _ => decode::common(bytes, ImageFormat::Tiff)?,
        }
    };
    let extras = tags.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).ok().flatten().unwrap_or_default();
    if extras.first() == Some(&ExtraSamples::AssociatedAlpha.to_u16()) {
        stored.pixels = straightened(stored.pixels.into_rgba8()).into();
    }
    Ok(stored)
}

/// The tiff crate will not read a palette's indices, but reads the same bytes as greys.
fn relabelled_as_grey(tags: &mut Decoder<Cursor<&[u8]>>, bytes: &[u8]) -> Option<Vec<u8>> {
    let short = if tags.byte_order() == ByteOrder::BigEndian { u16::to_be_bytes } else { u16::to_le_bytes };
    let mut bytes = bytes.to_vec();
    // A directory is a two-byte count and then entries: tag, type, count, and the value at byte 8.
    let entries = bytes.get_mut(tags.ifd_pointer()?.0 as usize + 2..)?.as_chunks_mut::<12>().0;
    let entry = entries.iter_mut().find(|entry| entry[..2] == short(Tag::PhotometricInterpretation.to_u16()))?;
    entry[8..10].copy_from_slice(&short(PhotometricInterpretation::BlackIsZero.to_u16()));
    Some(bytes)
}

/// Decodes the raw samples, and has `colour` turn each pixel's, a byte each, into RGBA.
fn unpacked(bytes: &[u8], colour: impl Fn(&[u8]) -> [u8; 4]) -> Result<Stored, Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(bad)?;
    let ((width, height), kind) = (decoder.dimensions().map_err(bad)?, decoder.colortype().map_err(bad)?);
    let (channels, depth) = (usize::from(kind.num_samples()), usize::from(kind.bit_depth()));
    check_size((width, height), 4 + (channels * depth).div_ceil(8).min(64) as u8)?;

    let orientation = decoder.get_tag_unsigned(Tag::Orientation).ok().and_then(Orientation::from_exif);
    let profile = decoder.get_tag_u8_vec(Tag::IccProfile).ok().and_then(|icc| ColorProfile::new_from_slice(&icc).ok());
    let (samples, depth) = match decoder.with_limits(Limits::unlimited()).read_image().map_err(bad)? {
        DecodingResult::U8(samples) if 8 % depth == 0 => (samples, depth),
        DecodingResult::U16(samples) => (samples.iter().map(|sample| (sample >> 8) as u8).collect(), 8),
        _ => return Err(bad(format_args!("{depth} bits a sample"))),
    };
    let row_len = (width as usize * channels * depth).div_ceil(8);
    if channels > 4 || samples.len() < row_len * height as usize {
        return Err(bad("an unusual layout of samples"));
    }

    let pixels = Picture::from_fn(width, height, |x, y| {
        let sample = |channel: usize| {
            let bit = (x as usize * channels + channel.min(channels - 1)) * depth;
            (samples[y as usize * row_len + bit / 8] << (bit % 8)) >> (8 - depth)
        };
        Rgba(colour(&[0, 1, 2, 3].map(sample)[..channels]))
    });
    let orientation = orientation.unwrap_or(Orientation::NoTransforms);
    Ok(Stored { pixels: DynamicImage::from(pixels), orientation, profile })
}

/// Decodes CMYK through its profile, or gives `None` if it has none that can be used.
fn cmyk_with_profile(bytes: &[u8]) -> Option<Stored> {
    let inks = unpacked(bytes, |pixel| [0, 1, 2, 3].map(|at| pixel[at])).ok()?;
    let rgb = super::profile::inks_to_srgb(inks.pixels.as_bytes(), inks.profile.as_ref()?)?;
    Some(Stored { pixels: RgbImage::from_vec(inks.pixels.width(), inks.pixels.height(), rgb)?.into(), ..inks })
}

/// Converts to RGBA as JPEG defines it: BT.601, over the full range.
fn from_ycbcr(pixel: &[u8]) -> [u8; 4] {
    let (y, cb, cr) = (f32::from(pixel[0]), f32::from(pixel[1]) - 128.0, f32::from(pixel[2]) - 128.0);
    [y + 1.402 * cr, y - 0.344_136 * cb - 0.714_136 * cr, y + 1.772 * cb, 255.0].map(|channel| channel.round() as u8)
}

/// Turns premultiplied alpha into straight alpha.
fn straightened(mut picture: Picture) -> Picture {
    for Rgba([colour @ .., alpha]) in picture.pixels_mut().filter(|pixel| pixel[3] != 0) {
        *colour = colour.map(|channel| (f32::from(channel) * 255.0 / f32::from(*alpha)).round() as u8);
    }
    picture
}
