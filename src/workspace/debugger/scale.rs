//! Numbers to colours, over a range found from the numbers themselves.
//!
//! Both ramps lie on the blue–yellow axis, which nearly all colour-blind eyes see, and in both the
//! lightness grows with distance from zero.

use glam::U8Vec3;

const RISING: &[[u8; 3]] = &[[8, 14, 44], [38, 62, 128], [104, 116, 140], [196, 172, 98], [255, 240, 130]];
const SIGNED: &[[u8; 3]] = &[[176, 226, 255], [44, 112, 214], [16, 16, 20], [204, 112, 20], [255, 228, 150]];

/// NaN or infinity. Magenta lies on neither ramp.
pub const NOT_FINITE: [u8; 4] = [255, 40, 200, 255];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
}

impl Scale {
    /// Round ends, so that the scale holds still while time plays.
    pub fn covering(range: Option<(f64, f64)>) -> Self {
        let (least, most) = range.unwrap_or_default();
        // One value all over the frame has no range. A share, such as a fade, is the likeliest meaning.
        // Interpolating it between corners leaves rounding errors, which are no range either.
        let largest = least.abs().max(most.abs());
        let is_even = most - least <= 1e-5 * largest;
        let reach = if is_even { largest.max(1.0) } else { largest };
        if least < 0.0 {
            Self { low: -round_up(reach), high: round_up(reach) }
        } else if least < 0.75 * most || is_even {
            Self { low: 0.0, high: round_up(reach) }
        } else {
            let step = round_up((most - least) / 4.0);
            Self { low: (least / step).floor() * step, high: (most / step).ceil() * step }
        }
    }

    /// From the low end to the high.
    pub fn ramp(self) -> [[u8; 4]; 256] {
        let stops = if self.low < 0.0 { SIGNED } else { RISING };
        let stop = |index: usize| U8Vec3::from(stops[index.min(stops.len() - 1)]).as_vec3();
        std::array::from_fn(|index| {
            let place = (index * (stops.len() - 1)) as f32 / 255.0;
            let color = stop(place as usize).lerp(stop(place as usize + 1), place.fract());
            color.round().as_u8vec3().extend(u8::MAX).into()
        })
    }

    /// Where a value lies, from 0 at the low end to 1 at the high.
    pub fn share(self, value: f64) -> f32 {
        ((value - self.low) / (self.high - self.low)) as f32
    }
}

/// The least round number that is not below a positive value, give or take a `float`'s rounding.
fn round_up(value: f64) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    let rounds = [1.0, 1.5, 2.0, 3.0, 5.0].map(|digits| digits * power);
    rounds.into_iter().find(|round| value <= round * (1.0 + 1e-6)).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_covers_its_values_and_centres_negatives_on_zero() {
        assert_eq!(Scale::covering(Some((0.01, 2_f64.sqrt()))), Scale { low: 0.0, high: 1.5 });
        assert_eq!(Scale::covering(Some((0.3, 0.3000001))), Scale { low: 0.0, high: 1.0 });
        assert_eq!(Scale::covering(Some((-4.0, 0.5))), Scale { low: -5.0, high: 5.0 });
        let mut rng = fastrand::Rng::with_seed(1);
        let mut value = || f64::from((rng.f32() - 0.3) * 10_f32.powi(rng.i32(-30..30)));
        for _ in 0..2000 {
            let (a, b) = (value(), value());
            for (least, most) in [(a.min(b), a.max(b)), (a, a), (a.abs(), a.abs() * 1.01)] {
                let scale = Scale::covering(Some((least, most)));
                assert!([least, most].iter().all(|&end| (-1e-5..1.00001).contains(&scale.share(end))), "{a} {b}");
            }
        }
    }

    #[test]
    fn lightness_grows_with_distance_from_zero() {
        let luma = |&[r, g, b, _]: &[u8; 4]| 0.299 * f32::from(r) + 0.587 * f32::from(g) + 0.114 * f32::from(b);
        let rises = |colors: &[[u8; 4]]| colors.iter().step_by(8).is_sorted_by(|a, b| luma(a) < luma(b));
        assert!(rises(&Scale { low: 0.0, high: 1.0 }.ramp()));
        let mut signed = Scale { low: -1.0, high: 1.0 }.ramp();
        signed[..128].reverse();
        assert!(rises(&signed[..128]) && rises(&signed[128..]));
    }
}
