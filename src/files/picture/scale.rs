//! One part of a picture, as it is once the whole has been scaled down.

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use glam::UVec2;
use image::{ColorType, DynamicImage};

use crate::scene::Picture;

pub struct Scaled {
    /// The whole picture, in L8, RGB8 or RGBA8. A large photo is never widened to RGBA as a whole.
    source: DynamicImage,
    /// The size before scaling.
    from: UVec2,
    pub size: UVec2,
}

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    resizer: Resizer,
    bytes: Vec<u8>,
    pixels: Vec<[u8; 4]>,
}

impl Scaled {
    /// Keeps the picture's shape, as nearly as whole pixels allow.
    pub fn within(source: DynamicImage, max_side: u32) -> Self {
        let source = match source.color() {
            ColorType::L8 | ColorType::Rgb8 => source,
            color if color.has_alpha() => source.into_rgba8().into(),
            _ => source.into_rgb8().into(),
        };
        let from = UVec2::new(source.width(), source.height());
        let scale = (f64::from(max_side) / f64::from(from.max_element())).min(1.0);
        Self { source, from, size: (from.as_dvec2() * scale).round().as_uvec2().max(UVec2::ONE) }
    }

    /// The pixels from `start` up to `end`, both counted in the scaled picture.
    pub fn part(&self, start: UVec2, end: UVec2, Scratch { resizer, bytes, pixels }: &mut Scratch) -> Picture {
        const FITS: &str = "a part holds whole RGBA8 rows, and its crop lies inside what was gathered";
        let size = end - start;
        if self.size == self.from {
            self.gather(start, end, bytes, pixels);
            return Picture::from_vec(size.x, size.y, pixels.as_flattened().into()).expect(FITS);
        }

        // The filter reads one scaled pixel beyond the part.
        let in_source = |point: UVec2| point.as_dvec2() * self.from.as_dvec2() / self.size.as_dvec2();
        let first = in_source(start.saturating_sub(UVec2::ONE)).as_uvec2();
        let last = in_source((end + 1).min(self.size)).ceil().as_uvec2();
        self.gather(first, last, bytes, pixels);
        let (corner, gathered) = (in_source(start) - first.as_dvec2(), last - first);
        let extent = in_source(end) - in_source(start);
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear));
        let options = options.crop(corner.x, corner.y, extent.x, extent.y);
        let mut resize = |pixels: &[[u8; 4]], weigh_by_alpha| {
            let source = ImageRef::new(gathered.x, gathered.y, pixels.as_flattened(), PixelType::U8x4).expect(FITS);
            let mut part = Image::new(size.x, size.y, PixelType::U8x4);
            resizer.resize(&source, &mut part, &options.use_alpha(weigh_by_alpha)).expect(FITS);
            Picture::from_vec(size.x, size.y, part.into_vec()).expect(FITS)
        };
        let mut part = resize(pixels, false);

        // Alpha may hold any data, so it does not weigh the colours. But the colour of an invisible
        // pixel, usually black, must not darken the visible ones beside it.
        if self.source.has_alpha() && pixels.iter().any(|pixel| pixel[3] == 0) {
            pixels.iter_mut().filter(|pixel| pixel[3] != 0).for_each(|pixel| pixel[3] = u8::MAX);
            let visible = resize(pixels, true);
            for (pixel, visible) in part.pixels_mut().zip(visible.pixels()).filter(|(pixel, _)| pixel[3] != 0) {
                pixel.0[..3].copy_from_slice(&visible.0[..3]);
            }
        }
        part
    }

    /// Copies a rectangle of the source into `pixels`, as RGBA.
    ///
    /// Its rows lie far apart in memory, so they are first packed into `bytes`: a bare copy overlaps their cache misses.
    fn gather(&self, start: UVec2, end: UVec2, bytes: &mut Vec<u8>, pixels: &mut Vec<[u8; 4]>) {
        let channels = usize::from(self.source.color().channel_count());
        let rows = self.source.as_bytes().chunks_exact(self.from.x as usize * channels);
        bytes.clear();
        for row in rows.take(end.y as usize).skip(start.y as usize) {
            bytes.extend_from_slice(&row[start.x as usize * channels..end.x as usize * channels]);
        }
        pixels.clear();
        match channels {
            1 => pixels.extend(bytes.iter().map(|&grey| [grey, grey, grey, u8::MAX])),
            3 => widen(bytes, pixels),
            _ => pixels.extend(bytes.as_chunks().0),
        }
    }
}

/// Appends RGB pixels as RGBA. Reading each as a word, with a byte of the next, is five times as quick as by bytes.
fn widen(bytes: &[u8], pixels: &mut Vec<[u8; 4]>) {
    pixels.extend(bytes.array_windows().step_by(3).map(|&word| (u32::from_le_bytes(word) | 0xff << 24).to_le_bytes()));
    pixels.extend(bytes.last_chunk().map(|&[r, g, b]| [r, g, b, u8::MAX]));
}
