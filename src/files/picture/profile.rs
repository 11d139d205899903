//! ICC profiles. One that cannot be used leaves the colours as they are, as it does in a viewer.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};
use rayon::prelude::*;

use crate::scene::Picture;

const PIXELS_PER_TASK: usize = 1 << 14;
const WHOLE: &str = "both sides hold the same number of whole pixels";

pub fn convert_to_srgb(picture: &mut Picture, profile: &ColorProfile) {
    match profile.color_space {
        DataColorSpace::Rgb => convert_colours(picture, profile),
        DataColorSpace::Gray => convert_greys(picture, profile),
        _ => {}
    }
}

/// From four bytes a pixel, with 0 for no ink, to three.
pub fn inks_to_srgb(inks: &[u8], profile: &ColorProfile) -> Option<Vec<u8>> {
    let transform =
        to_srgb(profile, Layout::Rgba, Layout::Rgb).filter(|_| profile.color_space == DataColorSpace::Cmyk)?;
    let mut rgb = vec![0; inks.len() / 4 * 3];
    let tasks = inks.par_chunks(4 * PIXELS_PER_TASK).zip(rgb.par_chunks_mut(3 * PIXELS_PER_TASK));
    tasks.try_for_each(|(inks, rgb)| transform.transform(inks, rgb)).ok()?;
    Some(rgb)
}

fn to_srgb(profile: &ColorProfile, from: Layout, to: Layout) -> Option<Arc<Transform8BitExecutor>> {
    profile.create_transform_8bit(from, &ColorProfile::new_srgb(), to, TransformOptions::default()).ok()
}

fn convert_colours(picture: &mut Picture, profile: &ColorProfile) {
    let Some(transform) = to_srgb(profile, Layout::Rgba, Layout::Rgba) else { return };
    if !only_rounds(&*transform) {
        let tasks = picture.par_chunks_mut(4 * PIXELS_PER_TASK);
        tasks.for_each_init(Vec::new, |stored, pixels| {
            (*pixels).clone_into(stored);
            transform.transform(stored, pixels).expect(WHOLE);
        });
    }
}

/// Most profiles are one of the many editions of sRGB, and a picture in sRGB keeps its exact bytes.
fn only_rounds(transform: &Transform8BitExecutor) -> bool {
    const LEVELS: [u8; 6] = [0, 16, 64, 128, 192, 255];
    let pairs = LEVELS.into_iter().flat_map(|r| LEVELS.map(|g| (r, g)));
    let lattice: Vec<u8> = pairs.flat_map(|(r, g)| LEVELS.map(|b| [r, g, b, u8::MAX])).flatten().collect();
    let mut converted = lattice.clone();
    transform.transform(&lattice, &mut converted).expect(WHOLE);
    lattice.iter().zip(converted).all(|(stored, converted)| stored.abs_diff(converted) <= 2)
}

fn convert_greys(picture: &mut Picture, profile: &ColorProfile) {
    let Some(transform) = to_srgb(profile, Layout::Gray, Layout::Rgb) else { return };
    let greys: Vec<u8> = (0..=u8::MAX).collect();
    let mut shown = [[0; 3]; 256];
    transform.transform(&greys, shown.as_flattened_mut()).expect(WHOLE);
    for pixel in picture.pixels_mut() {
        pixel.0[..3].iter_mut().for_each(|channel| *channel = shown[usize::from(*channel)][1]);
    }
}
