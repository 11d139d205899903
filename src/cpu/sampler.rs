//! Texture reads at a given mip level: wrapping, and filtering in full f32 precision.

use glam::{UVec2, Vec2};

use super::lanes::{LANES, Lanes, each};
use crate::compiler::ir::math::{clamp, to_int};
use crate::scene::{Filter, Level, Slot, Wrap};

type Floats = [f32; LANES];

/// Red, green, blue and, if asked for, alpha.
#[inline(always)]
pub fn sample(slot: &Slot, u: &Lanes, v: &Lanes, lod: &Lanes, has_alpha: bool) -> [Lanes; 4] {
    let (u, v) = (wrapped(slot.wrap, u), wrapped(slot.wrap, v));
    let levels = slot.texture.levels();
    let lod: Floats = each(|lane| clamp(lod.float(lane), 0.0, (levels.len() - 1) as f32));
    // Positive floats are ordered as their bits are, and integers compare faster.
    let lowest = f32::from_bits(lod.iter().fold(u32::MAX, |lowest, lod| lowest.min(lod.to_bits())));
    let highest = f32::from_bits(lod.iter().fold(0, |highest, lod| highest.max(lod.to_bits())));

    let mut sums = [[0.0; LANES]; 4];
    for index in to_int(lowest)..to_int(highest.ceil()) + 1 {
        let level = levels[index as usize];
        let share = each(|lane| level_share(lod[lane], index as f32));
        let (columns, rows) = (Neighbours::of(slot, &u, level.size.x), Neighbours::of(slot, &v, level.size.y));
        for row in 0..2 {
            for column in 0..2 {
                let texels = gather(slot.texture.texels(), level, &columns.texels[column], &rows.texels[row]);
                let weight: Floats = each(|lane| share[lane] * rows.weights[row][lane] * columns.weights[column][lane]);
                for (channel, sum) in sums.iter_mut().enumerate().take(3) {
                    // The byte stays where it is, and is scaled down once at the end.
                    *sum = each(|lane| {
                        sum[lane] + weight[lane] * (texels[lane] & (0xff << (8 * channel))).cast_signed() as f32
                    });
                }
                if has_alpha {
                    sums[3] = each(|lane| sums[3][lane] + weight[lane] * (texels[lane] >> 24).cast_signed() as f32);
                }
            }
        }
    }
    let mut color = [Lanes::splat(0); 4];
    for (channel, full) in [0xff, 0xff00, 0xff_0000, 0xff].into_iter().enumerate() {
        color[channel] = Lanes::from_floats(|lane| sums[channel][lane] * (1.0 / full as f32));
    }
    color
}

/// How much a level counts: fully at its own number, and not at all from one away.
#[inline(always)]
fn level_share(lod: f32, level: f32) -> f32 {
    clamp(1.0 - (lod - level).abs(), 0.0, 1.0)
}

/// A coordinate brought into 0 to 1.
#[inline(always)]
fn wrapped(wrap: Wrap, coordinate: &Lanes) -> Floats {
    let at = |lane| coordinate.float(lane);
    let inside: Floats = match wrap {
        Wrap::Clamp => each(at),
        Wrap::Repeat => each(|lane| at(lane) - at(lane).floor()),
        Wrap::Mirror => each(|lane| (at(lane) - 2.0 * (at(lane) * 0.5).round_ties_even()).abs()),
    };
    each(|lane| clamp(inside[lane], 0.0, 1.0))
}

/// Along one axis, the texels whose centres lie on either side of a coordinate.
struct Neighbours {
    texels: [[i32; LANES]; 2],
    weights: [Floats; 2],
}

impl Neighbours {
    #[inline(always)]
    fn of(slot: &Slot, coordinate: &Floats, size: u32) -> Self {
        let last = size.cast_signed() - 1;
        let (before_first, after_last) = if slot.wrap == Wrap::Repeat { (last, 0) } else { (0, last) };
        let position: Floats = each(|lane| coordinate[lane] * size as f32 - 0.5);
        let whole: Floats = each(|lane| position[lane].floor());
        let mut past: Floats = each(|lane| position[lane] - whole[lane]);
        if slot.filter == Filter::Point {
            past = each(|lane| if past[lane] < 0.5 { 0.0 } else { 1.0 });
        }
        let lower: [i32; LANES] = each(|lane| to_int(whole[lane]));
        Self {
            texels: [
                each(|lane| if lower[lane] < 0 { before_first } else { lower[lane] }),
                each(|lane| if lower[lane] < last { lower[lane] + 1 } else { after_last }),
            ],
            weights: [each(|lane| 1.0 - past[lane]), past],
        }
    }
}

#[inline(always)]
fn gather(texels: &[u32], level: Level, x: &[i32; LANES], y: &[i32; LANES]) -> [u32; LANES] {
    let last = (texels.len() - 1) as u32;
    let index = |lane: usize| y[lane].cast_unsigned().wrapping_mul(level.size.x).wrapping_add(x[lane].cast_unsigned());
    let indices: [u32; LANES] = each(|lane| index(lane).wrapping_add(level.offset).min(last));
    // SAFETY: no index is past `last`, and a texture has at least one texel.
    each(|lane| u32::from_le(*unsafe { texels.get_unchecked(indices[lane] as usize) }))
}

/// One texel's part in a texture read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    pub level: usize,
    /// From the level's bottom left.
    pub texel: UVec2,
    pub color: [u8; 4],
    pub weight: f32,
}

/// The texels behind a `ProbeKind::Sample` step, whose probe's name is the slot's property.
pub fn taps(slot: &Slot, uv: Vec2, lod: f32) -> Vec<Tap> {
    let [u, v] = [uv.x, uv.y].map(|coordinate| wrapped(slot.wrap, &Lanes::splat(coordinate.to_bits())));
    let mut taps = Vec::new();
    for (index, &level) in slot.texture.levels().iter().enumerate() {
        let (columns, rows) = (Neighbours::of(slot, &u, level.size.x), Neighbours::of(slot, &v, level.size.y));
        for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (x, y) = (&columns.texels[column], &rows.texels[row]);
            taps.push(Tap {
                level: index,
                texel: UVec2::new(x[0].cast_unsigned(), y[0].cast_unsigned()),
                color: gather(slot.texture.texels(), level, x, y)[0].to_le_bytes(),
                weight: level_share(lod, index as f32) * rows.weights[row][0] * columns.weights[column][0],
            });
        }
    }
    taps.retain(|tap| tap.weight > 0.0);
    taps
}
