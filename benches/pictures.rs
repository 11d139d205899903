//! How long a photo takes to become a texture, against its bare decode.
//!
//! `cargo bench --bench pictures` makes its own 24-megapixel JPEGs. Paths after `--` are timed instead.

use std::time::Instant;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, RgbImage};
use moxcms::ColorProfile;
use shadebook::files::picture::{self, Content};

fn main() {
    let paths = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let mut photos: Vec<_> = paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect();
    if photos.is_empty() {
        photos = vec![("upright, sRGB".into(), photo(false)), ("on its side, Display P3".into(), photo(true))];
    }
    for (name, bytes) in photos {
        let bare = best_ms(|| drop(image::load_from_memory(&bytes).unwrap()));
        let whole = best_ms(|| drop(picture::decode(&name, &bytes, Content::Colors).unwrap()));
        println!("{name}: decode {bare:.0} ms, to a texture {whole:.0} ms, {:.2}×", whole / bare);
    }
}

/// Gradients under enough grain to give a camera's file size.
fn photo(as_a_phone_saves_it: bool) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let picture = RgbImage::from_fn(6000, 4000, |x, y| {
        let grain = random.u32(..16);
        [x / 26, y / 17, (x + y) / 43].map(|level| (level + grain) as u8).into()
    });
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 90);
    if as_a_phone_saves_it {
        encoder.set_icc_profile(ColorProfile::new_display_p3().encode().unwrap()).unwrap();
        encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into()).unwrap();
    }
    picture.write_with_encoder(encoder).unwrap();
    bytes
}

fn best_ms(mut work: impl FnMut()) -> f64 {
    let times = (0..7).map(|_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e3
    });
    times.fold(f64::INFINITY, f64::min)
}
