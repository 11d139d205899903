//! Texels and their mip chain, computed once for both renderers.

use std::sync::{Arc, LazyLock};

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use glam::{UVec2, Vec2};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Picture;

/// RGBA8 texels. Rows run from the bottom up, as v does.
pub struct Texture {
    levels: Vec<Level>,
    texels: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub size: UVec2,
    /// Where the level starts in [`Texture::texels`].
    pub offset: u32,
}

impl Texture {
    pub const MAX_SIDE: u32 = 4096;

    /// Each side of `picture` is from 1 to [`Texture::MAX_SIDE`].
    pub fn new(picture: &Picture) -> Arc<Self> {
        let mut size = UVec2::from(picture.dimensions());
        assert!(size.min_element() >= 1 && size.max_element() <= Self::MAX_SIDE);
        let (mut levels, mut len) = (Vec::new(), 0);
        for _ in 0..=size.max_element().ilog2() {
            levels.push(Level { size, offset: len });
            len += size.element_product();
            size = (size / 2).max(UVec2::ONE);
        }

        let mut texels = vec![0_u32; len as usize];
        let width = picture.width() as usize;
        let rows = texels.par_chunks_exact_mut(width).zip(picture.par_chunks_exact(4 * width).rev());
        rows.with_min_len(256).for_each(|(row, source)| bytemuck::cast_slice_mut(row).copy_from_slice(source));
        for &[larger, smaller] in levels.array_windows() {
            let (above, below) = texels.split_at_mut(smaller.offset as usize);
            let below = &mut below[..smaller.size.element_product() as usize];
            shrink(&above[larger.offset as usize..], larger.size, below, smaller.size);
        }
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
        bytemuck::cast_slice(&self.texels[level.offset as usize..][..level.size.element_product() as usize])
    }

    /// The largest level with no side over `max_side`, upright.
    pub fn thumbnail(&self, max_side: u32) -> Picture {
        let too_large = self.levels.partition_point(|level| level.size.max_element() > max_side.max(1));
        let level = self.levels[too_large];
        let rows: Vec<_> = self.bytes(level).chunks_exact(4 * level.size.x as usize).rev().collect();
        Picture::from_vec(level.size.x, level.size.y, rows.concat()).expect("a level holds all its rows")
    }
}

/// Averages each channel alone, as Unity's box filter does: shaders keep any data in alpha, so it
/// must not weigh the colours.
fn shrink(source: &[u32], from: UVec2, target: &mut [u32], to: UVec2) {
    const FITS: &str = "a level's texels match its size";
    let source = ImageRef::new(from.x, from.y, bytemuck::cast_slice(source), PixelType::U8x4).expect(FITS);
    let mut target = Image::from_slice_u8(to.x, to.y, bytemuck::cast_slice_mut(target), PixelType::U8x4).expect(FITS);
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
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
