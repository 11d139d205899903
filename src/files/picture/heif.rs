//! HEIF, as phones save their photographs.
//!
//! heifer could convert the colours too, but it takes a video transfer curve at its word. BT.709's curve describes a
//! camera, not a screen, and undoing it lifts the shadows: a stored 64 would be shown as 79.

use heifer::heifer_hevc_dec::nal::NalUnit;
use heifer::heifer_hevc_dec::params::ParameterSets;
use heifer::heifer_isobmff::boxes::{ColorInfo, Property};
use heifer::heifer_isobmff::{HeifFile, ItemId};
use image::metadata::Orientation;
use moxcms::{CicpColorPrimaries, CicpProfile, ColorProfile, MatrixCoefficients, TransferCharacteristics};

use super::MAX_PIXELS;
use super::decode::{Stored, bad, check_size};
use crate::files::Fault;
use crate::scene::Picture;

pub fn stored(bytes: &[u8]) -> Result<Stored, Fault> {
    let file = HeifFile::parse(bytes).map_err(bad)?;
    if let Some(size) = file.image_size(file.primary_id).map_err(bad)? {
        check_size(size, 4)?;
    }
    let profile = match file.icc_profile(file.primary_id).map_err(bad)? {
        Some(icc) => ColorProfile::new_from_slice(icc).ok(),
        None => code_points(&file).map(profile_for).transpose()?,
    };
    let options = heifer::Options { max_pixels: MAX_PIXELS, ..Default::default() };
    let image = heifer::decode_rgba8(bytes, &options).map_err(bad)?;
    check_size((image.width, image.height), 4)?;
    let pixels = Picture::from_vec(image.width, image.height, image.data).expect("heifer gives four bytes a pixel");
    // heifer has turned the picture upright.
    Ok(Stored { pixels: pixels.into(), orientation: Orientation::NoTransforms, profile })
}

/// The picture's primaries and transfer curve, as ITU-T H.273 numbers them. A grid may leave them to its first tile.
fn code_points(file: &HeifFile) -> Option<[u16; 2]> {
    let first_tile = file.referenced_items(file.primary_id, b"dimg").first().copied();
    let mut items = [file.primary_id].into_iter().chain(first_tile);
    items.find_map(|item| in_container(file, item).or_else(|| in_video_stream(file, item)))
}

fn in_container(file: &HeifFile, item: ItemId) -> Option<[u16; 2]> {
    file.item_properties(item).ok()?.find_map(|property| match *property {
        Property::Color(ColorInfo::Nclx { primaries, transfer, .. }) => Some([primaries, transfer]),
        _ => None,
    })
}

fn in_video_stream(file: &HeifFile, item: ItemId) -> Option<[u16; 2]> {
    let mut sets = ParameterSets::default();
    for unit in &file.hevc_config(item).ok()??.nal_units {
        sets.add(&NalUnit::parse(unit).ok()?).ok()?;
    }
    let usability = sets.sps.iter().flatten().find_map(|set| set.vui.as_ref())?;
    Some([usability.colour_primaries, usability.transfer_characteristics].map(u16::from))
}

fn profile_for([primaries, transfer]: [u16; 2]) -> Result<ColorProfile, Fault> {
    let color_primaries = match primaries {
        9 => CicpColorPrimaries::Bt2020,
        11 => CicpColorPrimaries::Smpte431,
        12 => CicpColorPrimaries::Smpte432,
        // The rest are sRGB's or close to them. Phones name those of BT.601 only because they use its YCbCr matrix.
        _ => CicpColorPrimaries::Bt709,
    };
    let transfer_characteristics = match transfer {
        4 => TransferCharacteristics::Bt470M,
        5 => TransferCharacteristics::Bt470Bg,
        8 => TransferCharacteristics::Linear,
        16 | 18 => return Err(bad("HDR, with a PQ or HLG signal")),
        // The video curves are among these. Viewers show such a picture as they do sRGB.
        _ => TransferCharacteristics::Srgb,
    };
    let matrix_coefficients = MatrixCoefficients::Identity;
    Ok(ColorProfile::new_from_cicp(CicpProfile {
        color_primaries,
        transfer_characteristics,
        matrix_coefficients,
        full_range: true,
    }))
}
