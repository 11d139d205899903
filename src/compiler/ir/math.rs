//! Elementary functions in straight-line arithmetic, which vectorises where libm's would not.
//!
//! The polynomials are minimax fits whose own error is far below an f32's rounding. The sine's last
//! coefficient is raised a little, so that its peaks round to exactly 1.

use std::f32::consts::{FRAC_1_PI, FRAC_1_SQRT_2};

/// Adding this rounds to a whole number, which then stands in the sum's low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// NaN gives `low`.
#[inline(always)]
pub fn clamp(x: f32, low: f32, high: f32) -> f32 {
    let x = if x > low { x } else { low };
    if x < high { x } else { high }
}

/// Towards zero and saturating, with 0 for NaN, as Direct3D's `ftoi` does. So does `as`, but it does not vectorise on
/// x86.
#[inline(always)]
pub fn to_int(x: f32) -> i32 {
    // SAFETY: the clamp leaves a finite number in range.
    let whole: i32 = unsafe { clamp(x, i32::MIN as f32, 2_147_483_520.0).to_int_unchecked() };
    let whole = if x >= i32::MAX as f32 { i32::MAX } else { whole };
    if x.is_nan() { 0 } else { whole }
}

#[inline(always)]
pub fn to_uint(x: f32) -> u32 {
    // SAFETY: as in `to_int`.
    let whole = unsafe { clamp(x, 0.0, 4_294_967_040.0).to_int_unchecked() };
    if x >= u32::MAX as f32 { u32::MAX } else { whole }
}

/// No processor divides whole numbers in vectors. An f64's quotient is too close to cross a whole number.
/// Dividing by zero gives all ones, as Direct3D's `udiv` does.
#[inline(always)]
pub fn uint_quotient(a: u32, b: u32) -> u32 {
    const LOW_BITS_ARE_WHOLE: f64 = (1_u64 << 52) as f64;
    let quotient = ((f64::from(a) / f64::from(b)).floor() + LOW_BITS_ARE_WHOLE).to_bits() as u32;
    if b == 0 { u32::MAX } else { quotient }
}

/// Divides the sizes and then sets the sign, as Unity's compiler does. Dividing by zero therefore gives −1, or 1 for a
/// negative dividend.
#[inline(always)]
pub fn int_quotient(a: i32, b: i32) -> i32 {
    let size = uint_quotient(a.unsigned_abs(), b.unsigned_abs()).cast_signed();
    if a ^ b < 0 { size.wrapping_neg() } else { size }
}

#[inline(always)]
pub fn sin(x: f32) -> f32 {
    acute_sine(acute_for_sine(x))
}

#[inline(always)]
pub fn cos(x: f32) -> f32 {
    acute_sine(acute_for_cosine(x))
}

/// The angle within a quarter turn of zero that has the same sine.
#[inline(always)]
pub fn acute_for_sine(x: f32) -> f32 {
    let half_turns = x * FRAC_1_PI + ROUNDER;
    angle_past(x, half_turns - ROUNDER, half_turns.to_bits())
}

/// The angle within a quarter turn of zero whose sine is this one's cosine.
#[inline(always)]
pub fn acute_for_cosine(x: f32) -> f32 {
    let half_turns = (x * FRAC_1_PI + 0.5) + ROUNDER;
    angle_past(x, (half_turns - ROUNDER) - 0.5, half_turns.to_bits())
}

/// `x − half_turns·π`, negated if `parity` is odd.
#[inline(always)]
fn angle_past(x: f32, half_turns: f32, parity: u32) -> f32 {
    // π in three parts, the first two short enough that their products are exact.
    let rest = x - half_turns * 3.140_625 - half_turns * 9.675_026e-4 - half_turns * 1.509_958e-7;
    f32::from_bits(rest.to_bits() ^ (parity << 31))
}

#[inline(always)]
pub fn acute_sine(x: f32) -> f32 {
    let z = x * x;
    let sine = x + x * z * polynomial(z, [-0.166_666_57, 8.332_998_5e-3, -1.980_523_4e-4, 2.597_511_6e-6]);
    // A huge angle is reduced badly, but its sine still stays within ±1.
    sine.clamp(-1.0, 1.0)
}

#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    let x = x.clamp(-127.0, 128.0);
    let whole = x.floor();
    let rest = x - whole;
    // An exponent field of 0 makes the scale zero, and one of 255 infinite.
    let scale = f32::from_bits((whole + (ROUNDER + 127.0)).to_bits() << 23);
    (1.0 + rest * polynomial(rest, EXP2)) * scale
}

const EXP2: [f32; 6] = [0.69314706, 0.24022931, 0.055485282, 0.009675452, 0.0012467845, 0.00021612919];

#[inline(always)]
pub fn log2(x: f32) -> f32 {
    log2_given(x, log_ratio(x))
}

/// The bits of `x` less those of √½: an exponent, and then a mantissa that runs from √½ to √2.
#[inline(always)]
fn from_root_half(x: f32) -> i32 {
    x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()).cast_signed()
}

/// (m − 1) / (m + 1) for that mantissa, in which its logarithm is a short odd series. Always finite.
#[inline(always)]
pub fn log_ratio(x: f32) -> f32 {
    let mantissa = f32::from_bits((from_root_half(x).cast_unsigned() & 0x7f_ffff) + FRAC_1_SQRT_2.to_bits());
    (mantissa - 1.0) / (mantissa + 1.0)
}

#[inline(always)]
pub fn log2_given(x: f32, ratio: f32) -> f32 {
    let whole = if x < f32::INFINITY { (from_root_half(x) >> 23) as f32 } else { x };
    let whole = if x < f32::MIN_POSITIVE { f32::NEG_INFINITY } else { whole };
    let whole = if x < 0.0 { f32::from_bits(u32::MAX) } else { whole };
    whole + ratio * polynomial(ratio * ratio, [2.885_39, 0.961_798_85, 0.576_713_26, 0.431_761_5])
}

/// Coefficients run from the constant term up.
#[inline(always)]
fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    let mut sum = coefficients[N - 1];
    for index in (0..N - 1).rev() {
        sum = sum * x + coefficients[index];
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_agree_with_f64() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let angle = (random.f32() - 0.5) * 10_f32.powi(random.i32(-2..5));
            assert!((f64::from(sin(angle)) - f64::from(angle).sin()).abs() < 2e-7, "sin {angle}");
            assert!((f64::from(cos(angle)) - f64::from(angle).cos()).abs() < 2e-7, "cos {angle}");
            let power = (random.f32() - 0.5) * 250.0;
            assert!((f64::from(exp2(power)) / f64::from(power).exp2() - 1.0).abs() < 2e-7, "exp2 {power}");
            let exact = f64::from(power.exp2()).log2();
            assert!((f64::from(log2(power.exp2())) - exact).abs() < 2e-7 * exact.abs().max(1.0), "log2 2^{power}");
        }
    }

    #[test]
    fn quotients_are_exact() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any = || match random.u8(..4) {
            0 => [0, 1, u32::MAX, u32::MAX - 1, 1 << 31, (1 << 31) - 1][random.usize(..6)],
            _ => (random.i32(..) >> random.u8(..32)).cast_unsigned(),
        };
        for _ in 0..100_000 {
            let (b, times) = (any(), any());
            for a in [times, b.wrapping_mul(times), b.wrapping_mul(times).wrapping_sub(1)] {
                assert_eq!(uint_quotient(a, b), a.checked_div(b).unwrap_or(u32::MAX), "{a} / {b}");
                let (a, b) = (a.cast_signed(), b.cast_signed());
                let by_zero = if a < 0 { 1 } else { -1 };
                assert_eq!(int_quotient(a, b), if b == 0 { by_zero } else { a.wrapping_div(b) }, "{a} / {b}");
            }
        }
    }

    #[test]
    fn landmarks_are_exact() {
        assert_eq!([sin(0.0), cos(0.0), exp2(10.0), log2(0.25)], [0.0, 1.0, 1024.0, -2.0]);
        assert_eq!([exp2(f32::NEG_INFINITY), exp2(128.0), log2(0.0)], [0.0, f32::INFINITY, f32::NEG_INFINITY]);
        assert!([log2(-1.0), exp2(f32::NAN), sin(f32::INFINITY), log2(f32::NAN)].iter().all(|x| x.is_nan()));
    }
}
