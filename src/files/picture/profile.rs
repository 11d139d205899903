//! ICC profiles. One that cannot be used leaves the colours as they are, as it does in a viewer.

use std::sync::Arc;

use image::Rgba;
use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};
use rayon::prelude::*;

use crate::scene::Picture;

const PIXELS_PER_TASK: usize = 1 << 14;
const WHOLE: &str = "both sides hold the same number of whole pixels";

pub enum Conversion {
    Colors(Arc<Transform8BitExecutor>),
    /// What each stored grey is shown as.
    Greys(Vec<u8>),
}

impl Conversion {
    /// The conversion from a profile, or `None` if it would change nothing or cannot be made.
    pub fn to_srgb(profile: &ColorProfile) -> Option<Self> {
        match profile.color_space {
            DataColorSpace::Rgb => {
                let transform = transform(profile, Layout::Rgba, Layout::Rgba)?;
                (!only_rounds(&*transform)).then_some(Self::Colors(transform))
            }
            DataColorSpace::Gray => {
                let (stored, mut shown) = (Vec::from_iter(0..=u8::MAX), [[0; 3]; 256]);
                transform(profile, Layout::Gray, Layout::Rgb)?.transform(&stored, shown.as_flattened_mut()).ok()?;
                Some(Self::Greys(shown.map(|[_, green, _]| green).into()))
            }
            _ => None,
        }
    }

    pub fn apply(&self, picture: &mut Picture) {
        match self {
            Self::Colors(transform) => transform.transform(&picture.clone(), picture).expect(WHOLE),
            Self::Greys(shown) => {
                for Rgba([colour @ .., _]) in picture.pixels_mut() {
                    *colour = colour.map(|stored| shown[usize::from(stored)]);
                }
            }
        }
    }
}

/// Converts CMYK at four bytes a pixel, with 0 for no ink, to RGB at three.
pub fn inks_to_srgb(inks: &[u8], profile: &ColorProfile) -> Option<Vec<u8>> {
    let transform =
        transform(profile, Layout::Rgba, Layout::Rgb).filter(|_| profile.color_space == DataColorSpace::Cmyk)?;
    let mut rgb = vec![0; inks.len() / 4 * 3];
    let tasks = inks.par_chunks(4 * PIXELS_PER_TASK).zip(rgb.par_chunks_mut(3 * PIXELS_PER_TASK));
    tasks.try_for_each(|(inks, rgb)| transform.transform(inks, rgb)).ok()?;
    Some(rgb)
}

fn transform(profile: &ColorProfile, from: Layout, to: Layout) -> Option<Arc<Transform8BitExecutor>> {
    profile.create_transform_8bit(from, &ColorProfile::new_srgb(), to, TransformOptions::default()).ok()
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
