//! Every scalar operator and intrinsic on awkward values, against the HLSL reference's definitions in f64.
//!
//! The operands differ from row to row of the picture, so no compiler can fold them.

use shadebook::scene::{Value, Values};

use super::{Renderer, on_both_renderers};

const NAN: f64 = f64::NAN;
const INFINITY: f64 = f64::INFINITY;

const FLOATS: [f32; 20] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    -0.5,
    1.5,
    2.5,
    -2.5,
    0.3,
    -0.999,
    3.0,
    -7.25,
    1e-6,
    40.1,
    65_504.0,
    -3e9,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];
const INTS: [i32; 14] = [0, 1, -1, 2, -2, 7, -7, 31, 32, 33, 0x00ff_1200, 123_456_789, i32::MAX, i32::MIN];

/// `None` where the reference leaves the result open, or lets hardware be too rough to test.
type FloatRule = fn(f64, f64, f64) -> Option<f64>;
type IntRule = fn(i32, i32, i32) -> Option<i32>;

/// Vulkan lets a driver assume that arithmetic meets no NaN or infinity.
fn finite(operands: &[f64], result: f64) -> Option<f64> {
    operands.iter().all(|operand| operand.is_finite()).then_some(result).filter(|result| result.abs() < 1e37)
}

fn truth(holds: bool) -> Option<f64> {
    Some(holds.into())
}

fn saturate(x: f64) -> f64 {
    if x.is_nan() { 0.0 } else { x.clamp(0.0, 1.0) }
}

fn small(operands: &[f64], result: f64) -> Option<f64> {
    finite(operands, result).filter(|_| operands.iter().all(|operand| operand.abs() < 50.0))
}

fn remainder(a: f64, b: f64) -> Option<f64> {
    // Next to a whole quotient, a division's last bit decides between 0 and the divisor.
    let is_clear = (a / b).abs() < 1e4 && ((a / b) - (a / b).round()).abs() > 1e-3;
    small(&[a, b], a % b).filter(|_| is_clear)
}

const FLOAT_RULES: &[(&str, FloatRule)] = &[
    ("a + b", |a, b, _| Some(a + b)),
    ("a - b", |a, b, _| Some(a - b)),
    ("a * b", |a, b, _| Some(a * b)),
    ("a / b", |a, b, _| Some(a / b)),
    ("a % b", |a, b, _| remainder(a, b)),
    ("-a", |a, _, _| Some(-a)),
    ("+a", |a, _, _| Some(a)),
    ("a < b", |a, b, _| truth(a < b)),
    ("a <= b", |a, b, _| truth(a <= b)),
    ("a > b", |a, b, _| truth(a > b)),
    ("a >= b", |a, b, _| truth(a >= b)),
    ("a == b", |a, b, _| truth(a == b)),
    ("a != b", |a, b, _| truth(a != b)),
    ("!a", |a, _, _| truth(a == 0.0)),
    ("a && b", |a, b, _| truth(a != 0.0 && b != 0.0)),
    ("a || b", |a, b, _| truth(a != 0.0 || b != 0.0)),
    ("a ? b : c", |a, b, c| Some(if a != 0.0 { b } else { c })),
    // Direct3D's `ftoi` and `ftou` saturate and make NaN 0, as Rust's `as` does.
    ("(int)a", |a, _, _| Some((a as i32).into())),
    ("(uint)a", |a, _, _| Some((a as u32).into())),
    ("(int)-a & 255", |a, _, _| Some((-a as i32 & 255).into())),
    ("(uint)a & 255", |a, _, _| Some((a as u32 & 255).into())),
    ("float3(4, 5, 6)[(int)a]", |a, _, _| (a.is_nan() || (0.0..3.0).contains(&a)).then(|| f64::from(4 + a as i32))),
    ("abs(a)", |a, _, _| Some(a.abs())),
    ("sign(a)", |a, _, _| Some(f64::from(a > 0.0) - f64::from(a < 0.0))),
    ("min(a, b)", |a, b, _| Some(a.min(b))),
    ("max(a, b)", |a, b, _| Some(a.max(b))),
    ("clamp(a, b, c)", |a, b, c| Some(a.max(b).min(c))),
    ("saturate(a)", |a, _, _| Some(saturate(a))),
    ("floor(a)", |a, _, _| Some(a.floor())),
    ("ceil(a)", |a, _, _| Some(a.ceil())),
    ("trunc(a)", |a, _, _| Some(a.trunc())),
    ("round(a)", |a, _, _| Some(a.round_ties_even())),
    ("frac(a)", |a, _, _| finite(&[a], a - a.floor())),
    ("fmod(a, b)", |a, b, _| remainder(a, b)),
    ("modf(a, spare)", |a, _, _| finite(&[a], a.fract())),
    ("(modf(a, spare), spare)", |a, _, _| Some(a.trunc())),
    ("frexp(a, spare) * exp2(spare)", |a, _, _| finite(&[a], a)),
    ("(frexp(a, spare), spare)", |a, _, _| finite(&[a], if a == 0.0 { 0.0 } else { a.abs().log2().floor() + 1.0 })),
    ("ldexp(a, b)", |a, b, _| small(&[a, b], a * b.exp2())),
    ("mad(a, b, c)", |a, b, c| small(&[a, b, c], a * b + c)),
    ("lerp(a, b, c)", |a, b, c| small(&[a, b, c], a + c * (b - a))),
    ("step(a, b)", |a, b, _| truth(b >= a)),
    ("smoothstep(a, b, c)", |a, b, c| {
        let t = if a == b { f64::from(c > a) } else { saturate((c - a) / (b - a)) };
        finite(&[a, b, c], t * t * (3.0 - 2.0 * t))
    }),
    ("smoothstep(0.5, 0.5, a)", |a, _, _| truth(a > 0.5)),
    ("rcp(a)", |a, _, _| Some(1.0 / a)),
    ("sqrt(a)", |a, _, _| Some(a.sqrt())),
    ("rsqrt(a)", |a, _, _| (a != 0.0).then(|| 1.0 / a.sqrt())),
    ("exp(a)", |a, _, _| small(&[a], a.exp())),
    ("exp2(a)", |a, _, _| Some(if a >= 128.0 { INFINITY } else { a.exp2() })),
    ("log(a)", |a, _, _| Some(a.ln())),
    ("log2(a)", |a, _, _| Some(a.log2())),
    ("log10(a)", |a, _, _| Some(a.log10())),
    ("pow(a, b)", |a, b, _| match a {
        ..0.0 => (b.is_finite() && b != 0.0).then_some(NAN),
        _ => small(&[a, b], a.powf(b)).filter(|_| a != 0.0 || b != 0.0),
    }),
    ("pow(a, 2)", |a, _, _| Some(a * a)),
    ("pow(a, 5.0)", |a, _, _| finite(&[a], a.powi(5))),
    ("pow(a, -3)", |a, _, _| small(&[a], a.powi(-3))),
    ("pow(a, 0)", |_, _, _| Some(1.0)),
    ("sin(a)", |a, _, _| small(&[a], a.sin())),
    ("cos(a)", |a, _, _| small(&[a], a.cos())),
    ("tan(a)", |a, _, _| small(&[a], a.tan())),
    ("(sincos(a, spare, spare2), spare - spare2)", |a, _, _| small(&[a], a.sin() - a.cos())),
    ("asin(a)", |a, _, _| a.is_finite().then(|| a.asin())),
    ("acos(a)", |a, _, _| a.is_finite().then(|| a.acos())),
    ("atan(a)", |a, _, _| (!a.is_nan()).then(|| a.atan())),
    ("atan2(a, b)", |a, b, _| finite(&[a, b], (a + 0.0).atan2(b)).filter(|_| a != 0.0 || b != 0.0)),
    ("sinh(a)", |a, _, _| small(&[a], a.sinh())),
    ("cosh(a)", |a, _, _| small(&[a], a.cosh())),
    ("tanh(a)", |a, _, _| (!a.is_nan()).then(|| a.tanh())),
    ("radians(a)", |a, _, _| Some(a.to_radians())),
    ("degrees(a)", |a, _, _| Some(a.to_degrees())),
    ("isnan(a)", |a, _, _| truth(a.is_nan())),
    ("isinf(a)", |a, _, _| truth(a.is_infinite())),
    ("isfinite(a)", |a, _, _| truth(a.is_finite())),
    ("any(float2(a, b))", |a, b, _| truth(a != 0.0 || b != 0.0)),
    ("all(float2(a, b))", |a, b, _| truth(a != 0.0 && b != 0.0)),
    ("length(float2(a, b))", |a, b, _| finite(&[a, b], a.hypot(b))),
    ("distance(float2(a, b), c)", |a, b, c| small(&[a, b, c], (a - c).hypot(b - c))),
    ("normalize(float2(a, b)).x", |a, b, _| (a.is_finite() && b.is_finite()).then(|| a / a.hypot(b))),
    ("dot(float2(a, b), float2(c, 2))", |a, b, c| small(&[a, b, c], a * c + 2.0 * b)),
    ("f16tof32(f32tof16(a))", |a, _, _| {
        (a.is_nan() || a.is_infinite() || a.abs() < 7e4 && (a * 4.0).fract() == 0.0).then_some(a)
    }),
];

fn unsigned(a: i32, b: i32, rule: fn(u32, u32) -> Option<u32>) -> Option<i32> {
    rule(a.cast_unsigned(), b.cast_unsigned()).map(u32::cast_signed)
}

/// Direct3D's `udiv` gives all ones for both results. Unity's compiler gives it the sizes, and then restores the sign.
fn by_zero(a: i32) -> Option<i32> {
    Some(if a < 0 { 1 } else { -1 })
}

const INT_RULES: &[(&str, IntRule)] = &[
    ("a + b", |a, b, _| Some(a.wrapping_add(b))),
    ("a - b", |a, b, _| Some(a.wrapping_sub(b))),
    ("a * b", |a, b, _| Some(a.wrapping_mul(b))),
    ("a / b", |a, b, _| if b == 0 { by_zero(a) } else { Some(a.wrapping_div(b)) }),
    ("a % b", |a, b, _| if b == 0 { by_zero(a) } else { Some(a.wrapping_rem(b)) }),
    ("a / 4", |a, _, _| Some(a / 4)),
    ("-a", |a, _, _| Some(a.wrapping_neg())),
    ("~a", |a, _, _| Some(!a)),
    ("!a", |a, _, _| Some((a == 0).into())),
    ("a & b", |a, b, _| Some(a & b)),
    ("a | b", |a, b, _| Some(a | b)),
    ("a ^ b", |a, b, _| Some(a ^ b)),
    ("a << b", |a, b, _| Some(a << (b & 31))),
    ("a >> b", |a, b, _| Some(a >> (b & 31))),
    ("a >> 33", |a, _, _| Some(a >> 1)),
    ("a < b", |a, b, _| Some((a < b).into())),
    ("a <= b", |a, b, _| Some((a <= b).into())),
    ("a > b", |a, b, _| Some((a > b).into())),
    ("a >= b", |a, b, _| Some((a >= b).into())),
    ("a == b", |a, b, _| Some((a == b).into())),
    ("a != b", |a, b, _| Some((a != b).into())),
    ("(uint)a / b", |a, b, _| unsigned(a, b, u32::checked_div).or(Some(-1))),
    ("(uint)a % b", |a, b, _| unsigned(a, b, u32::checked_rem).or(Some(-1))),
    ("(uint)a >> b", |a, b, _| unsigned(a, b, |a, b| Some(a >> (b & 31)))),
    ("(uint)a < b", |a, b, _| unsigned(a, b, |a, b| Some((a < b).into()))),
    ("abs(a)", |a, _, _| Some(a.wrapping_abs())),
    ("sign(a)", |a, _, _| Some(a.signum())),
    ("min(a, b)", |a, b, _| Some(a.min(b))),
    ("max(a, b)", |a, b, _| Some(a.max(b))),
    ("min((uint)a, (uint)b)", |a, b, _| unsigned(a, b, |a, b| Some(a.min(b)))),
    ("max((uint)a, (uint)b)", |a, b, _| unsigned(a, b, |a, b| Some(a.max(b)))),
    ("clamp(a, b, c)", |a, b, c| Some(a.max(b).min(c))),
    ("mad(a, b, c)", |a, b, c| Some(a.wrapping_mul(b).wrapping_add(c))),
    ("dot(int2(a, b), int2(c, 3))", |a, b, c| Some(a.wrapping_mul(c).wrapping_add(b.wrapping_mul(3)))),
    ("countbits(a)", |a, _, _| Some(a.count_ones().cast_signed())),
    ("reversebits(a)", |a, _, _| Some(a.reverse_bits())),
    ("firstbitlow(a)", |a, _, _| Some(if a == 0 { -1 } else { a.trailing_zeros().cast_signed() })),
    ("firstbithigh((uint)a)", |a, _, _| Some(31 - a.leading_zeros().cast_signed())),
    ("firstbithigh(a)", |a, _, _| Some(31 - (if a < 0 { !a } else { a }).leading_zeros().cast_signed())),
    ("asint((float)a)", |a, _, _| Some((a as f32).to_bits().cast_signed())),
    ("asint((float)(uint)a)", |a, _, _| Some((a.cast_unsigned() as f32).to_bits().cast_signed())),
];

/// Every pair of values as `a` and `b`, with `c` moving through them at another pace.
fn operands(row: usize, count: usize) -> [usize; 3] {
    [row % count, row / count, (row + 3 * (row / count) + 1) % count]
}

/// Each expression's bits for each row of operands, which travel as two exact halves.
fn evaluate(renderer: Renderer, ty: &str, values: &[u32], expressions: &[&str]) -> Vec<Vec<u32>> {
    let count = values.len();
    let results: Vec<_> = expressions.iter().map(|expression| format!("bits(({ty})({expression}))")).collect();
    let code = format!(
        "float2 _Halves[{count}];
        {ty} operand(int k) {{ return as{ty}(uint(_Halves[k].x) << 16 | uint(_Halves[k].y)); }}
        uint bits(int x) {{ return x; }}
        // Which NaN, and which zero, is left open.
        uint bits(float x) {{ return isnan(x) ? 0x7fc00000 : x == 0 ? 0 : asuint(x); }}
        uint compute(int column, int row) {{
            {ty} a = operand(row % {count}), b = operand(row / {count}), c = operand((row + 3 * (row / {count}) + 1) % {count});
            float spare, spare2;
            uint results[] = {{ {} }};
            return results[column];
        }}",
        results.join(", ")
    );
    let halves = values.iter().flat_map(|bits| [(bits >> 16) as f32, (bits & 0xffff) as f32]).collect();
    renderer.compute(
        &code,
        expressions.len(),
        count * count,
        Values::from([("_Halves".into(), Value::Numbers(halves))]),
    )
}

fn floats(renderer: Renderer) {
    let expressions: Vec<_> = FLOAT_RULES.iter().map(|&(expression, _)| expression).collect();
    let mut wrong = Vec::new();
    for (row, results) in evaluate(renderer, "float", &FLOATS.map(f32::to_bits), &expressions).into_iter().enumerate() {
        let [a, b, c] = operands(row, FLOATS.len()).map(|index| f64::from(FLOATS[index]));
        for (&(expression, rule), bits) in FLOAT_RULES.iter().zip(results) {
            let Some(expected) = rule(a, b, c) else { continue };
            let found = f64::from(f32::from_bits(bits));
            // A few last places of the largest intermediate value.
            let is_close = expected.is_finite() && (found - expected).abs() <= 3e-5 * expected.abs().max(1.0);
            if !(is_close || found == expected || found.is_nan() && expected.is_nan()) {
                wrong.push(format!("{expression} with {a}, {b}, {c} is {found}, not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn integers(renderer: Renderer) {
    let expressions: Vec<_> = INT_RULES.iter().map(|&(expression, _)| expression).collect();
    for (row, results) in evaluate(renderer, "int", &INTS.map(i32::cast_unsigned), &expressions).into_iter().enumerate()
    {
        let [a, b, c] = operands(row, INTS.len()).map(|index| INTS[index]);
        for (&(expression, rule), bits) in INT_RULES.iter().zip(results) {
            assert!(
                rule(a, b, c).is_none_or(|expected| expected == bits.cast_signed()),
                "{expression} with {a}, {b}, {c} is {bits:#x}"
            );
        }
    }
}

on_both_renderers! { floats integers }
