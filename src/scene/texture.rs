//! Texels and their mip chain, computed once for both renderers.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use fast_image_resize::images::{CroppedImage, CroppedImageMut, Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use glam::{UVec2, Vec2};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Picture;

/// RGBA8 texels. Rows run from the bottom up, as v does.
///
/// Each level repeats its first column after its last, and its first row above its last, so that the
/// four texels around any point are always neighbours in memory.
pub struct Texture {
    levels: Vec<Level>,
    texels: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub size: UVec2,
    /// Where the level starts in [`Texture::texels`].
    pub offset: u32,
    /// Texels from one row to the next.
    pub pitch: u32,
}

impl Level {
    fn new(size: UVec2, offset: u32) -> Self {
        // An odd number of cache lines, or a column's texels would all compete for the same few.
        const LINE: u32 = 16;
        Self { size, offset, pitch: ((size.x + 1).div_ceil(LINE) | 1) * LINE }
    }

    fn range(self) -> Range<usize> {
        self.offset as usize..(self.offset + self.pitch * (self.size.y + 1)) as usize
    }

    fn repeat_edges(self, texels: &mut [u32]) {
        let (pitch, size) = (self.pitch as usize, self.size.as_usizevec2());
        texels.chunks_exact_mut(pitch).for_each(|row| row[size.x] = row[0]);
        texels.copy_within(..pitch, size.y * pitch);
    }
}

impl Texture {
    pub const MAX_SIDE: u32 = 4096;

    /// Each side of `picture` is from 1 to [`Texture::MAX_SIDE`].
    pub fn new(picture: &Picture) -> Arc<Self> {
        Self::filled(picture.dimensions().into(), |rows| {
            let sources = picture.par_chunks_exact(4 * picture.width() as usize);
            rows.par_iter_mut().zip(sources).with_min_len(256).for_each(|(row, source)| row.copy_from_slice(source));
        })
    }

    /// A texture whose rows, from the top down, `fill` writes in place, which spares a large picture a copy.
    pub fn filled(mut size: UVec2, fill: impl FnOnce(&mut [&mut [u8]])) -> Arc<Self> {
        assert!(size.min_element() >= 1 && size.max_element() <= Self::MAX_SIDE);
        let (mut levels, mut len) = (Vec::new(), 0);
        for _ in 0..=size.max_element().ilog2() {
            let level = Level::new(size, len as u32);
            levels.push(level);
            len = level.range().end;
            size = (size / 2).max(UVec2::ONE);
        }

        let mut texels = vec![0_u32; len];
        let Level { size, pitch, .. } = levels[0];
        let rows = texels.chunks_exact_mut(pitch as usize).take(size.y as usize).rev();
        fill(&mut Vec::from_iter(rows.map(|row| bytemuck::cast_slice_mut(&mut row[..size.x as usize]))));
        for &[larger, smaller] in levels.array_windows() {
            let (above, below) = texels.split_at_mut(smaller.offset as usize);
            shrink(&above[larger.range()], larger, below, smaller);
        }
        levels.iter().for_each(|level| level.repeat_edges(&mut texels[level.range()]));
        Arc::new(Self { levels, texels })
    }

    /// One of Unity's default textures. An unknown name is grey.
    pub fn named(name: &str) -> Arc<Self> {
        static DEFAULTS: LazyLock<[(&str, Arc<Texture>); 5]> = LazyLock::new(|| {
            [
                ("gray", [128, 128, 128, 128]),
                ("white", [255, 255, 255, 255]),
                ("black", [0, 0, 0, 0]),
                ("bump", [128, 128, 255, 255]),
                ("red", [255, 0, 0, 0]),
            ]
            .map(|(name, texel)| (name, Texture::new(&Picture::from_pixel(1, 1, texel.into()))))
        });
        let found = DEFAULTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.unwrap_or(&DEFAULTS[0]).1.clone()
    }

    pub fn size(&self) -> UVec2 {
        self.levels[0].size
    }

    /// From the full picture down to 1×1.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// Every level, one after another. A texel's bytes in memory are R, G, B, A.
    pub fn texels(&self) -> &[u32] {
        &self.texels
    }

    pub fn bytes(&self, level: Level) -> &[u8] {
        bytemuck::cast_slice(&self.texels()[level.range()])
    }

    /// The largest level with no side over `max_side`, upright.
    pub fn thumbnail(&self, max_side: u32) -> Picture {
        let too_large = self.levels.partition_point(|level| level.size.max_element() > max_side.max(1));
        let level = self.levels[too_large];
        let rows = self.bytes(level).chunks_exact(4 * level.pitch as usize).take(level.size.y as usize);
        let rows: Vec<_> = rows.rev().map(|row| &row[..4 * level.size.x as usize]).collect();
        Picture::from_vec(level.size.x, level.size.y, rows.concat()).expect("a level holds all its rows")
    }
}

/// Averages each channel alone, as Unity's box filter does: shaders keep any data in alpha, so it
/// must not weigh the colours.
fn shrink(source: &[u32], from: Level, target: &mut [u32], to: Level) {
    const FITS: &str = "a level's texels match its size";
    let source = ImageRef::new(from.pitch, from.size.y, bytemuck::cast_slice(source), PixelType::U8x4).expect(FITS);
    let source = CroppedImage::new(&source, 0, 0, from.size.x, from.size.y).expect(FITS);
    let mut target =
        Image::from_slice_u8(to.pitch, to.size.y, bytemuck::cast_slice_mut(target), PixelType::U8x4).expect(FITS);
    let mut target = CroppedImageMut::new(&mut target, 0, 0, to.size.x, to.size.y).expect(FITS);
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Box)).use_alpha(false);
    Resizer::new().resize(&source, &mut target, &options).expect("both levels are RGBA8");
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Texture({}×{})", self.size().x, self.size().y)
    }
}

/// A texture and how it is read.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub texture: Arc<Texture>,
    pub wrap: Wrap,
    pub filter: Filter,
    /// With `offset`, what `TRANSFORM_TEX` applies.
    pub tiling: Vec2,
    pub offset: Vec2,
}

impl Slot {
    pub fn new(texture: Arc<Texture>) -> Self {
        Self { texture, wrap: Wrap::default(), filter: Filter::default(), tiling: Vec2::ONE, offset: Vec2::ZERO }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Filter {
    /// One texel of the nearest mip level.
    Point,
    /// Four texels of the nearest mip level.
    Bilinear,
    /// Four texels of each of two mip levels.
    #[default]
    Trilinear,
}
