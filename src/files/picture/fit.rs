//! Scales a picture down to a texture's size.
//!
//! It goes in bands, so that every core helps and a 200-megapixel photo is never copied whole.

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use glam::UVec2;
use image::{ColorType, DynamicImage};
use rayon::prelude::*;

use crate::scene::Picture;

type Pixel = [u8; 4];

const BAND_ROWS: usize = 32;

/// Keeps the picture's shape, as nearly as whole pixels allow.
pub fn within(source: DynamicImage, max_side: u32) -> Picture {
    let from = UVec2::new(source.width(), source.height());
    if from.max_element() <= max_side {
        return source.into_rgba8();
    }
    let source = match source.color() {
        ColorType::L8 | ColorType::Rgb8 => source,
        color if color.has_alpha() => source.into_rgba8().into(),
        _ => source.into_rgb8().into(),
    };
    let scale = f64::from(max_side) / f64::from(from.max_element());
    let to = (from.as_dvec2() * scale).round().as_uvec2().max(UVec2::ONE);
    let source_rows_per_row = f64::from(from.y) / f64::from(to.y);

    let mut picture = Picture::new(to.x, to.y);
    let bands = picture.as_chunks_mut().0.par_chunks_mut(BAND_ROWS * to.x as usize).enumerate();
    bands.for_each_init(Scaler::default, |scaler, (index, band)| {
        let top = (index * BAND_ROWS) as f64 * source_rows_per_row;
        let bottom = top + (band.len() / to.x as usize) as f64 * source_rows_per_row;
        scaler.scale(&source, top..bottom.min(from.y.into()), band, to.x);
    });
    picture
}

/// One thread's working memory.
#[derive(Default)]
struct Scaler {
    resizer: Resizer,
    rows: Vec<Pixel>,
}

impl Scaler {
    /// Fills `band`, which is `width` wide, from a range of the rows of an L8, RGB8 or RGBA8 picture.
    fn scale(&mut self, source: &DynamicImage, range: std::ops::Range<f64>, band: &mut [Pixel], width: u32) {
        const FITS: &str = "a band holds whole RGBA8 rows, and its crop lies inside them";
        let height = band.len() as u32 / width;
        // The filter reads this far beyond the band.
        let reach = (range.end - range.start) / f64::from(height) + 1.0;
        let (first, end) = ((range.start - reach) as u32, ((range.end + reach) as u32).min(source.height()));
        let row_len = source.as_bytes().len() / source.height() as usize;
        let bytes = &source.as_bytes()[first as usize * row_len..end as usize * row_len];
        self.rows.clear();
        match source.color() {
            ColorType::L8 => self.rows.extend(bytes.iter().map(|&grey| [grey, grey, grey, u8::MAX])),
            ColorType::Rgb8 => self.rows.extend(bytes.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, u8::MAX])),
            _ => self.rows.extend(bytes.as_chunks().0),
        }

        let (top, bottom) = (range.start - f64::from(first), range.end - f64::from(first));
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear));
        let options = options.crop(0.0, top, source.width().into(), bottom - top);
        let mut resize = |rows: &[Pixel], band: &mut [Pixel], weigh_by_alpha| {
            let rows = ImageRef::new(source.width(), end - first, rows.as_flattened(), PixelType::U8x4).expect(FITS);
            let mut band = Image::from_slice_u8(width, height, band.as_flattened_mut(), PixelType::U8x4).expect(FITS);
            self.resizer.resize(&rows, &mut band, &options.use_alpha(weigh_by_alpha)).expect(FITS);
        };
        resize(&self.rows, band, false);

        // Alpha may hold any data, so it does not weigh the colours. But the colour of an invisible
        // pixel, usually black, must not darken the visible ones beside it.
        if source.has_alpha() && self.rows.iter().any(|pixel| pixel[3] == 0) {
            self.rows.iter_mut().filter(|pixel| pixel[3] != 0).for_each(|pixel| pixel[3] = u8::MAX);
            let mut visible = band.to_vec();
            resize(&self.rows, &mut visible, true);
            for (pixel, visible) in band.iter_mut().zip(visible).filter(|(pixel, _)| pixel[3] != 0) {
                pixel[..3].copy_from_slice(&visible[..3]);
            }
        }
    }
}
