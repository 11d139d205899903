//! Pictures as students have them. `tests/pictures/remake` makes the files.

use std::io::Cursor;
use std::path::Path;

use glam::UVec2;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, imageops};
use moxcms::ColorProfile;
use shadebook::files::picture::Content;
use shadebook::files::{Error, Fault, picture, samples};
use shadebook::language::Language;
use shadebook::scene::{Picture, Texture};
use shadebook::{compare, disk};
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::CMYK8;
use tiff::tags::Tag;

use crate::support::Scratch;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const CARD: [[u8; 4]; 4] = [RED, GREEN, BLUE, WHITE];
/// What lossy compression may do to a flat colour.
const LOSSY: u8 = 4;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures").join(name)).unwrap()
}

fn decode(name: &str, bytes: &[u8]) -> Result<Picture, Error> {
    Ok(picture::decode(name, bytes, Content::Colors)?.texture.thumbnail(Texture::MAX_SIDE))
}

fn png_with(picture: impl Into<DynamicImage>, add: impl FnOnce(&mut PngEncoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = PngEncoder::new(&mut bytes);
    add(&mut encoder);
    picture.into().write_with_encoder(encoder).unwrap();
    bytes
}

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    png_with(picture, |_| ())
}

fn oriented_png(picture: impl Into<DynamicImage>, orientation: u8) -> Vec<u8> {
    let exif = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[orientation], &[0; 6]].concat();
    png_with(picture, |encoder| encoder.set_exif_metadata(exif).unwrap())
}

#[track_caller]
fn assert_near(actual: [u8; 4], expected: [u8; 4], tolerance: u8, what: &str) {
    let is_near = actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= tolerance);
    assert!(is_near, "{what}: {actual:?} is not {expected:?}");
}

/// In reading order.
#[track_caller]
fn assert_quarters(picture: &Picture, expected: [[u8; 4]; 4], tolerance: u8, what: &str) {
    for ((x, y), expected) in [(1, 1), (3, 1), (1, 3), (3, 3)].into_iter().zip(expected) {
        assert_near(picture[(x * picture.width() / 4, y * picture.height() / 4)].0, expected, tolerance, what);
    }
}

fn srgb(linear: f64) -> u8 {
    let encoded = if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (255.0 * encoded).round() as u8
}

#[test]
fn every_format_gives_the_upright_card() {
    let exact = "card.png palette.png 16-bit.png interlaced.png card.gif palette.bmp card.tga card.tif 16-bit.tif \
                 cmyk.tif big.tif palette.tif sideways.tif lossless.webp";
    let lossy = "baseline.jpg progressive.jpg cmyk.jpg sideways.jpg jpeg.tif lossy.webp card.heic sideways.heic";
    for (names, tolerance) in [(exact, 0), (lossy, LOSSY)] {
        for name in names.split_whitespace() {
            let picture = decode(name, &fixture(name)).unwrap();
            assert_eq!(picture.dimensions(), (64, 32), "{name}");
            assert_quarters(&picture, CARD, tolerance, name);
        }
    }
}

#[test]
fn grey_stays_grey_and_alpha_stays_straight() {
    assert_eq!(decode("", &fixture("grey.png")).unwrap()[(1, 2)].0, [128, 128, 128, 255]);
    assert_eq!(decode("", &fixture("grey-alpha.tif")).unwrap()[(1, 2)].0, [128, 128, 128, 51]);
    assert_eq!(decode("", &fixture("grey-4-bit.tif")).unwrap()[(1, 2)].0, [136, 136, 136, 255]);
    for name in ["alpha.png", "alpha.tga", "alpha.bmp", "alpha.tif", "alpha.webp"] {
        assert_near(decode(name, &fixture(name)).unwrap()[(1, 2)].0, [200, 100, 50, 51], 0, name);
    }
    // A fifth of the colour was stored, so it is known to a fifth of the precision.
    assert_near(decode("", &fixture("premultiplied.tif")).unwrap()[(1, 2)].0, [200, 100, 50, 51], 3, "premultiplied");
    let invisible = Picture::from_pixel(1, 1, [9, 99, 199, 0].into());
    assert_eq!(decode("", &png(invisible.clone())).unwrap(), invisible);
}

#[test]
fn content_decides_the_format_under_any_name() {
    let scratch = Scratch::new();
    let named =
        [("baseline.jpg", "a.png"), ("card.heic", "IMG.JPG"), ("card.png", "我的 照片, (1)"), ("card.gif", "a.tga")];
    for (source, name) in named.into_iter().chain([("card.tga", "CARD.TGA")]) {
        let loaded = disk::load_picture(&scratch.write(name, fixture(source)), Content::Colors).unwrap();
        assert_quarters(&loaded.texture.thumbnail(64), CARD, LOSSY, name);
    }
}

#[test]
fn each_exif_orientation_applies() {
    // From the EXIF standard: where the stored quarters, in reading order, are shown.
    let shown = [
        [0, 1, 2, 3],
        [1, 0, 3, 2],
        [3, 2, 1, 0],
        [2, 3, 0, 1],
        [0, 2, 1, 3],
        [2, 0, 3, 1],
        [3, 1, 2, 0],
        [1, 3, 0, 2],
    ];
    let card = Picture::from_fn(598, 330, |x, y| CARD[(x / 299 + 2 * (y / 165)) as usize].into());
    for (orientation, quarters) in (1..).zip(shown) {
        let bytes = oriented_png(card.clone(), orientation);
        let loaded = picture::decode("", &bytes, Content::Colors).unwrap();
        assert_eq!(loaded.original_size, if orientation < 5 { UVec2::new(598, 330) } else { UVec2::new(330, 598) });
        assert!(!loaded.was_scaled());
        assert_quarters(&loaded.texture.thumbnail(598), quarters.map(|at| CARD[at]), 0, &orientation.to_string());
    }
}

#[test]
fn icc_profiles_apply() {
    let through = |picture: DynamicImage, profile: Vec<u8>| {
        decode("", &png_with(picture, |encoder| encoder.set_icc_profile(profile).unwrap())).unwrap()[(0, 0)].0
    };
    let colour = || Picture::from_pixel(1, 1, [150, 100, 50, 77].into()).into();

    // Adobe RGB's gamma, and its matrix to linear sRGB.
    let [r, g, b] = [150.0, 100.0, 50.0].map(|byte: f64| (byte / 255.0).powf(563.0 / 256.0));
    let expected = [srgb(1.398_36 * r - 0.398_36 * g), srgb(g), srgb(1.042_93 * b - 0.042_93 * g), 77];
    assert_near(through(colour(), ColorProfile::new_adobe_rgb().encode().unwrap()), expected, 1, "Adobe RGB");

    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let grey = srgb(100.0 / 255.0);
    assert_near(through(GrayImage::from_pixel(1, 1, [100].into()).into(), linear), [grey, grey, grey, 255], 1, "grey");

    assert_eq!(through(colour(), ColorProfile::new_srgb().encode().unwrap()), [150, 100, 50, 77]);
    assert_eq!(through(colour(), b"not a profile".into()), [150, 100, 50, 77]);
}

pub fn png_with_profile(picture: Picture, profile: &ColorProfile) -> Vec<u8> {
    png_with(picture, |encoder| encoder.set_icc_profile(profile.encode().unwrap()).unwrap())
}

#[test]
fn a_normal_map_keeps_its_bytes_whatever_its_profile() {
    let mut linear = ColorProfile::new_srgb();
    linear.cicp = None;
    for curve in [&mut linear.red_trc, &mut linear.green_trc, &mut linear.blue_trc] {
        *curve = Some(moxcms::curve_from_gamma(1.0));
    }
    let bumps = Picture::from_fn(40, 40, |x, y| {
        let normal = glam::Vec3::new((x as f32 * 0.7).sin(), (y as f32 * 0.9).cos(), 1.5).normalize();
        (normal * 0.5 + 0.5).extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8).into()
    });
    let flat = |color: [u8; 4]| Picture::from_pixel(3, 3, color.into());
    for profile in [linear, ColorProfile::new_adobe_rgb(), ColorProfile::new_display_p3()] {
        let is_kept = |stored: &Picture, content| {
            let bytes = png_with_profile(stored.clone(), &profile);
            picture::decode("", &bytes, content).unwrap().texture.thumbnail(64) == *stored
        };
        assert!(is_kept(&bumps, Content::Colors) && is_kept(&flat([128, 128, 255, 255]), Content::Colors));
        // The second has length 1 as a vector.
        for color in [[150, 100, 50, 255], [200, 100, 230, 255]] {
            assert!(is_kept(&flat(color), Content::Normals) && !is_kept(&flat(color), Content::Colors));
        }
    }
}

#[test]
fn a_heif_with_a_video_curve_is_shown_as_srgb() {
    let options = heifer::EncodeOptions { quality: 100, ..Default::default() };
    let through = |color: [u8; 3], primaries: u8, transfer: u8| {
        let mut bytes = heifer::encode_rgb8(16, 16, &color.repeat(256), &options).unwrap();
        let tag = bytes.windows(8).position(|window| window == b"colrnclx").unwrap();
        bytes[tag + 8..][..4].copy_from_slice(&[0, primaries, 0, transfer]);
        decode("", &bytes).map(|picture| picture[(8, 8)].0)
    };
    // The numbers are those of ITU-T H.273.
    for (primaries, transfer) in [(1, 13), (1, 1), (5, 1), (6, 6), (1, 14), (2, 2)] {
        assert_near(through([64, 128, 32], primaries, transfer).unwrap(), [64, 128, 32, 255], 2, "a video curve");
    }
    let grey = srgb(64.0 / 255.0);
    assert_near(through([64; 3], 1, 8).unwrap(), [grey, grey, grey, 255], 2, "linear");

    // Display P3's matrix to linear sRGB.
    let [r, g, b] = [150.0, 100.0, 50.0].map(|byte: f64| ((byte / 255.0 + 0.055) / 1.055).powf(2.4));
    let shown =
        [srgb(1.2249 * r - 0.2249 * g), srgb(1.0421 * g - 0.0421 * r), srgb(1.0983 * b - 0.0196 * r - 0.0786 * g), 255];
    assert_near(through([150, 100, 50], 12, 13).unwrap(), shown, 3, "Display P3");
    assert!(through([64; 3], 9, 16).unwrap_err().to_string().contains("PQ"));
}

/// The ICC profile of a press on which any full ink prints L* = 40, and bare paper is white.
fn dull_press() -> Vec<u8> {
    let identity = [1_u32, 0, 0, 0, 1, 0, 0, 0, 1].map(|entry| (entry << 16).to_be_bytes());
    let straight: Vec<u8> = (0..=255).collect();
    let corners = [[255, 128, 128].as_slice(), &[102, 128, 128].repeat(15)].concat();
    let table =
        [b"mft1\0\0\0\0\x04\x03\x02\0", identity.as_flattened(), &straight.repeat(4), &corners, &straight.repeat(3)]
            .concat();
    let word = |number: usize| (number as u32).to_be_bytes();
    let mut header =
        [&word(144 + table.len()), b"\0\0\0\0\x02\x10\0\0prtrCMYKLab ".as_slice(), &[0; 12], b"acsp"].concat();
    header.resize(128, 0);
    [header.as_slice(), &word(1), b"A2B0", &word(144), &word(table.len()), &table].concat()
}

#[test]
fn inks_go_through_their_profile() {
    let (jpeg, marker) = (fixture("cmyk.jpg"), [b"ICC_PROFILE\0\x01\x01".as_slice(), &dull_press()].concat());
    let bytes = [&jpeg[..2], b"\xff\xe2", &(marker.len() as u16 + 2).to_be_bytes(), &marker, &jpeg[2..]].concat();
    let grey = srgb(((40.0_f64 + 16.0) / 116.0).powi(3));
    let inked = [grey, grey, grey, 255];
    assert_quarters(&decode("", &bytes).unwrap(), [inked, inked, inked, WHITE], LOSSY, "JPEG");

    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<CMYK8>(2, 2).unwrap();
    image.encoder().write_tag(Tag::IccProfile, &dull_press()[..]).unwrap();
    image.write_data([[255, 0, 0, 0], [0, 255, 0, 0], [0, 0, 0, 255], [0; 4]].as_flattened()).unwrap();
    assert_quarters(&decode("", bytes.get_ref()).unwrap(), [inked, inked, inked, WHITE], compare::TOLERANCE, "TIFF");
}

#[test]
fn odd_sizes_load_and_large_ones_are_scaled() {
    let sizes =
        [((1, 1), (1, 1)), ((7, 3), (7, 3)), ((4096, 1), (4096, 1)), ((100_000, 1), (4096, 1)), ((3, 6000), (2, 4096))];
    for (size, expected) in sizes {
        let loaded =
            picture::decode("", &png(Picture::from_pixel(size.0, size.1, BLUE.into())), Content::Colors).unwrap();
        assert_eq!((loaded.original_size, loaded.texture.size()), (size.into(), expected.into()));
        assert_eq!(loaded.was_scaled(), size != expected);
        assert!(loaded.texture.thumbnail(4096).pixels().all(|pixel| pixel.0 == BLUE));
    }
}

#[test]
fn scaling_has_no_seams() {
    let wave = |y: f64| 127.5 + 127.0 * (y / 20.0).sin();
    let mut random = fastrand::Rng::with_seed(1);
    for (orientation, is_wide) in [1, 3, 6, 8].into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let height = random.u32(4097..9000);
        let tall = GrayImage::from_fn(5, height, |_, y| [wave(f64::from(y) + 0.5).round() as u8].into());
        let upright = if is_wide { imageops::rotate270(&tall) } else { tall };
        let stored = match orientation {
            1 => upright,
            3 => imageops::rotate180(&upright),
            6 => imageops::rotate270(&upright),
            _ => imageops::rotate90(&upright),
        };
        let scaled = decode("", &oriented_png(stored, orientation)).unwrap();
        let scaled = if is_wide { imageops::rotate90(&scaled) } else { scaled };
        for y in 1..4095 {
            let expected = wave((f64::from(y) + 0.5) * f64::from(height) / 4096.0);
            assert!((f64::from(scaled[(0, y)][0]) - expected).abs() < 1.5, "row {y} from {height}");
        }
    }
}

#[test]
fn scaling_leaves_no_dark_fringe() {
    let stripes = Picture::from_fn(6000, 4, |x, _| if x % 20 < 10 { [250, 200, 10, 40] } else { [0; 4] }.into());
    let scaled = decode("", &png(stripes)).unwrap();
    assert!(scaled.pixels().any(|pixel| (1..40).contains(&pixel[3])));
    // A pixel that is a quarter covered has its colour to within four 255ths.
    for pixel in scaled.pixels().filter(|pixel| pixel[3] >= 10) {
        assert_near(pixel.0, [250, 200, 10, pixel[3]], 4, "a visible pixel");
    }
}

/// One bit a pixel, white above and black below. With no `rows`, only the header is sound.
fn huge_png(width: u32, height: u32, rows: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::Fastest);
    let mut writer = encoder.write_header().unwrap();
    if rows {
        let half = (width / 8 * height / 2) as usize;
        writer.write_image_data(&[vec![255; half], vec![0; half]].concat()).unwrap();
    } else {
        writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    }
    drop(writer);
    bytes
}

#[test]
fn two_hundred_megapixels_load() {
    let picture = decode("", &huge_png(16320, 12240, true)).unwrap();
    assert_eq!(picture.dimensions(), (4096, 3072));
    assert_quarters(&picture, [WHITE, WHITE, [0, 0, 0, 255], [0, 0, 0, 255]], 0, "200 MP");
}

#[test]
fn the_limit_is_checked_before_any_pixel_is_read() {
    let error = decode("poster.png", &huge_png(100_000, 100_000, false)).unwrap_err();
    assert!(matches!(error.fault, Fault::PictureTooLarge(_)), "{error}");
    assert!(error.to_string().contains("100000×100000") && error.to_string().contains("268 megapixels"), "{error}");
}

#[test]
fn formats_that_we_do_not_read_are_named() {
    for format in ["AVIF", "PSD", "HDR", "EXR"] {
        let error = decode("misnamed.png", &fixture(&format!("card.{}", format.to_lowercase()))).unwrap_err();
        for message in Language::ALL.map(|language| error.message(language)) {
            assert!(message.contains(format) && message.contains("PNG"), "{message}");
        }
    }
}

#[test]
fn a_bad_file_is_named_with_its_fault() {
    let scratch = Scratch::new();
    let cases = [
        (scratch.write("empty.png", ""), "not a picture"),
        (scratch.write("page.jpg", "<html>"), "not a picture"),
        (scratch.write("cut.png", &fixture("card.png")[..60]), "damaged"),
        (scratch.path("missing.png"), "no such file"),
        (scratch.folder().into(), "could not be read"),
    ];
    for (path, fault) in cases {
        let message = disk::load_picture(&path, Content::Colors).unwrap_err().to_string();
        assert!(message.starts_with(path.to_str().unwrap()) && message.contains(fault), "{message}");
    }
}

#[test]
fn a_damaged_file_gives_a_picture_or_an_error() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut bmp = Cursor::new(Vec::new());
    Picture::new(4, 4).write_to(&mut bmp, ImageFormat::Bmp).unwrap();
    let names = ["interlaced.png", "progressive.jpg", "cmyk.jpg", "lossy.webp", "card.heic", "card.tif", "palette.tif"];
    for sound in names.map(fixture).into_iter().chain([bmp.into_inner()]) {
        for _ in 0..40 {
            let mut bytes = sound[..random.usize(sound.len() / 2..=sound.len())].to_vec();
            let at = random.usize(..bytes.len());
            bytes[at] ^= 1 << random.u8(..4);
            if let Err(error) = decode("damaged", &bytes) {
                assert!(error.to_string().starts_with("damaged: "));
            }
        }
    }
}

#[test]
fn a_sample_in_use_is_shared() {
    assert_eq!(
        Vec::from_iter(samples::names()),
        ["aurora", "blossom", "city", "dunes", "lava-ramp", "reef", "uv-grid"]
    );
    for name in samples::names() {
        let size = if name == "lava-ramp" { (256, 16) } else { (1024, 768) };
        assert_eq!(samples::get(name).unwrap().size(), size.into());
        assert_eq!(samples::get(name), samples::get(name));
    }
    assert!(samples::get("unknown").is_none());
    assert_eq!(samples::icon().dimensions(), (256, 256));

    let ramp = samples::get("lava-ramp").unwrap().thumbnail(256);
    for (x, expected) in
        [(0, [8, 4, 6, 255]), (89, [190, 25, 5, 255]), (204, [255, 220, 60, 255]), (255, [255, 255, 240, 255])]
    {
        assert_near(ramp[(x, 8)].0, expected, 1, "the ramp");
    }
}
