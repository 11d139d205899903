//! Cg's rules for vectors, matrices, structs, calls and macros, on values worked out by hand.

use shadebook::scene::Value;

use super::{Renderer, on_both_renderers};

pub const DECLARATIONS: &str = "
    struct Inner { float2 at; int count; };
    struct Outer { Inner inner[2]; float weight; };
    typedef float3 Colour;
    static const float TABLE[] = { 2, 3, 5, 7 };
    static const int COUNT = 2 + 1;
    static float calls = 0;
    float later(float x);
    float pick(float x) { return 1; }
    float pick(float2 x) { return 2; }
    float pick(float3 x) { return 3; }
    float pick(int x) { return 4; }
    half same(half x) { return x; }
    float same(float x) { return x; }
    float scaled(float x, float by = 10) { return x * by; }
    void split(float x, out float whole, inout float total) { whole = floor(x); total += x; }
    float counted() { calls++; return later(calls); }
    float later(float x) { return x; }
    float first_over(float limit) { for (int k = 0; k < 100; k++) if (k * k > limit) return k; return -1; }
    float sum(float parts[3]) { return parts[0] + parts[1] + parts[2]; }
    float saturate(float2 a, float2 b) { return 42; }
    float ignored = 5;
    static const float USUAL = 3;
    float or_usual(float x = USUAL) { return x; }
    float next_ticket() { static float ticket = 10; return ticket++; }
    struct Twin { float x, y; int count; };
    struct Counter {
        float total;
        static const float STEP = 2;
        void add(float times) { for (int k = 0; k < times; k++) bump(); }
        void bump() { total += STEP; }
        float half_of(float total);
        static float unit() { return 1; }
    };
    float Counter::half_of(float total) { return (total + this.total) / 2; }
    float shade() { return 1; }
    namespace Ink {
        static const float DEPTH = 7;
        struct Pot { float level; };
        float shade() { return DEPTH; }
        namespace Dark { float darker(float DEPTH) { return shade() + ::shade() + DEPTH; } }
    }
    float distance(float2 a, float2 b) { return -1; }
    #define SQUARE(x) ((x) * (x))
    #define JOIN(a, b) a##b
    #define APPLY SQUARE
    #define SELF SELF
    #define LONG 1 + \\
        2
    #if defined(SQUARE) && !defined UNKNOWN && (2 + 3) * 2 == 10 && UNKNOWN == 0
        #define CHOSEN 1
    #elif 1
        #define CHOSEN 2
    #else
        #error never
    #endif
    #ifndef CHOSEN
        this is skipped ；
    #endif
";

/// Statements, an expression, and its components. `one` is 1, but no compiler knows that.
pub const CASES: &[(&str, &str, &[f32])] = &[
    // Matrices
    ("float2x2 m = float2x2(one, 2, 3, 4);", "m[0], m[1][0]", &[1.0, 2.0, 3.0]),
    ("float2x2 m = { one, 2, 3, 4 };", "mul(m, float2(5, 6)), mul(float2(5, 6), m)", &[17.0, 39.0, 23.0, 34.0]),
    ("float2x2 m = { one, 2, 3, 4 };", "m * m, mul(m, m)", &[1.0, 4.0, 9.0, 16.0, 7.0, 10.0, 15.0, 22.0]),
    (
        "float2x3 m = { one, 2, 3, 4, 5, 6 };",
        "transpose(m), m._m12, m._21_13",
        &[1.0, 4.0, 2.0, 5.0, 3.0, 6.0, 6.0, 4.0, 3.0],
    ),
    ("float3x3 m = { one, 2, 3, 0, 1, 4, 5, 6, 0 };", "determinant(m), (float2x2)m", &[1.0, 1.0, 2.0, 0.0, 1.0]),
    (
        "float4x4 m = 0; m._11_22_33_44 = float4(one, 2, 3, 4); m[0].w = 9;",
        "determinant(m), mul(m, float3(1, 1, 1))",
        &[24.0, 1.0, 2.0, 3.0, 0.0],
    ),
    // Conversions
    ("float3 v = one; float2 cut = float4(one, 2, 3, 4);", "v, cut, cut + v", &[1.0, 1.0, 1.0, 1.0, 2.0, 2.0, 3.0]),
    ("float3 v = (one, 2, 3);", "v", &[3.0, 3.0, 3.0]),
    (
        "int k = -2.7 * one; bool b = 0.1 * one;",
        "k, b + b, 7 / 2, 7 / 2.0, (fixed)300, 010, 0x1F, 1e2f, .5h",
        &[-2.0, 2.0, 3.0, 3.5, 300.0, 8.0, 31.0, 100.0, 0.5],
    ),
    (
        "Colour c = one.xxx * 0.5.xxx; vector<int, 2> v = 2.5; unsigned int u = 3;",
        "c.bg, v, u",
        &[0.5, 0.5, 2.0, 2.0, 3.0],
    ),
    // Swizzles and operators
    ("float4 v = float4(one, 2, 3, 4); v.zx = v.xz; v.yw.x += 10;", "v, v.wzyx.rg", &[3.0, 12.0, 1.0, 4.0, 4.0, 1.0]),
    (
        "float2 v = float2(one, -1);",
        "v > 0 ? float2(1, 2) : 9, v > 0 && true, !(v > 0)",
        &[1.0, 9.0, 1.0, 0.0, 0.0, 1.0],
    ),
    ("int k = one, a = 0, b = 0; bool r = k == 1 || a++; k == 1 ? k : b++;", "a, b, r", &[1.0, 1.0, 1.0]),
    (
        "int k = one; int a = k++, b = ++k; k <<= 2; k %= 5; k ^= 1;",
        "a, b, k, 1 + 2 * 3 << 1 & 15, -one - -one",
        &[1.0, 3.0, 3.0, 14.0, 0.0],
    ),
    // Arrays and structs
    (
        "float a[COUNT] = { 4, 5, 6 }; a[one] = 50; a[one + 1] += 1;",
        "sum(a), TABLE[one * 3], TABLE[one * 9]",
        &[61.0, 7.0, 7.0],
    ),
    (
        "Outer o = (Outer)0; o.inner[one].at.y = 8; Outer p = o; o.weight = 3;",
        "p.inner[1].at, p.weight, o.weight",
        &[0.0, 8.0, 0.0, 3.0],
    ),
    (
        "Inner a = { one, 2, 3.9 }, b = (Inner)7; Inner c = b; if (one > 0) c = a;",
        "c.at, c.count, b.count, (float3)a",
        &[1.0, 2.0, 3.0, 7.0, 1.0, 2.0, 3.0],
    ),
    (
        "int grid[2][3] = { { 1, 2, 3 }, { 4, 5, 6 } }; float4 v = 0; for (int k = 0; k < 3 * one; k++) v[k] = k == 2 ? 5 : 0;",
        "grid[one][one + 1], v",
        &[6.0, 0.0, 0.0, 5.0, 0.0],
    ),
    // Calls
    ("", "pick(one), pick(one.xx), pick(one.xxx), pick(2), same(one)", &[1.0, 2.0, 3.0, 4.0, 1.0]),
    ("float2 v = float2(0, 1); split(2.5 * one, v.x, v.y);", "v, scaled(one), scaled(one, 2)", &[2.0, 3.5, 10.0, 2.0]),
    ("counted(); if (one > 2) counted(); for (int k = 0; k < 20 * one; k++) counted();", "counted()", &[22.0]),
    ("", "first_over(50 * one), first_over(1e6 * one), saturate(one, 2), saturate(2 * one)", &[8.0, -1.0, 42.0, 1.0]),
    // Loops and switches
    ("float a = 0, b = 1; for (int k = 0; k < 20 * one; k++) { float t = a; a = b; b += t; }", "a, k", &[6765.0, 20.0]),
    ("int n = 0; do { n++; } while (one < 0); while (true) { if (++n > 5 * one) break; }", "n", &[6.0]),
    (
        "int n = 0; for (int k = 0; k < 9; k++) { if (k % 2 == one) continue; if (k > 6 * one) break; n += k; }",
        "n",
        &[12.0],
    ),
    ("int n = 0; for (int k = 0; k < 3000 * one; k++) n += k;", "n", &[4_498_500.0]),
    (
        "int n = 0; switch (int(one)) { case 0: n = 9; break; case 1: case 2: n += 3; break; default: n = 7; break; }",
        "n",
        &[3.0],
    ),
    ("int n = 0; [branch] switch (int(5 * one)) { default: n = 7; break; case 1: n = 1; break; }", "n", &[7.0]),
    ("float v = one; { float v = 5; v++; } float w = v; for (float v = 0; v < 2; v++) {}", "w, v", &[1.0, 2.0]),
    ("int n = 0; [unroll(2)] for (int k = 0; k < 4; k++) n++;", "n, k", &[2.0, 2.0]),
    (
        "int n = 0; [unroll(20)] for (int k = 0; k < 40; k++) n++; [unroll(0)] for (int k = 0; k < 3; k++) n++;",
        "n",
        &[23.0],
    ),
    (
        "int m = 0, n = 0; [unroll(3)] while (m < 9 * one) m++; [unroll(3)] while (n < 2 * one) n++;",
        "m, n",
        &[3.0, 2.0],
    ),
    ("int m = 0, n = 0; [unroll(2)] while (true) m++; [unroll(2)] do n++; while (n < 9);", "m, n", &[2.0, 3.0]),
    // Globals, static locals and default arguments
    ("float USUAL = 8;", "ignored, or_usual(), USUAL", &[0.0, 3.0, 8.0]),
    (
        "next_ticket(); if (one > 2) next_ticket(); for (int k = 0; k < 20 * one; k++) next_ticket();",
        "next_ticket()",
        &[31.0],
    ),
    ("float last = 0; for (int k = 0; k < 3; k++) { static float sum; sum += one; last = sum; }", "last", &[3.0]),
    // Casts, methods and namespaces
    (
        "float4 wide[1] = { one, 2, 3, 4 }; float2 narrow[2] = (float2[2])wide;",
        "narrow[1], narrow.Length, float4(wide).y",
        &[3.0, 4.0, 2.0, 2.0],
    ),
    (
        "Inner a = { one, 2, 3 }; Twin b = a; struct { float p, q; } c = { 4, 5 }; typedef int Whole;",
        "b.y, c.q, (Whole)2.5, min(1.#INF, 6)",
        &[2.0, 5.0, 2.0, 6.0],
    ),
    (
        "Counter c[2] = { 0, 1 }; c[one].add(20 * one); c[0].bump();",
        "c[1].total, c[0].half_of(4), Counter::unit(), Counter::STEP",
        &[41.0, 3.0, 1.0, 2.0],
    ),
    (
        "Ink::Pot pot = (Ink::Pot)Ink::DEPTH;",
        "pot.level, shade(), Ink::shade(), Ink::Dark::darker(one)",
        &[7.0, 1.0, 7.0, 9.0],
    ),
    ("", "distance(one.xxx, 0), distance(one, 3)", &[-1.0, -1.0]),
    // Vector intrinsics
    (
        "",
        "cross(float3(one, 2, 3), float3(4, 5, 6)), reflect(float2(one, -1), float2(0, 1))",
        &[-3.0, 6.0, -3.0, 1.0, 1.0],
    ),
    (
        "",
        "refract(float2(0.6, -0.8) * one, float2(0, 1), 4.0 / 3), refract(float2(0.8, -0.6) * one, float2(0, 1), 2)",
        &[0.8, -0.6, 0.0, 0.0],
    ),
    (
        "",
        "faceforward(float2(1, 2), one.xx, float2(1, 0)), lit(0.5 * one, 0.5, 3), dst(2 * one, 3)",
        &[-1.0, -2.0, 1.0, 0.5, 0.125, 1.0, 1.0, 6.0, 2.0, 3.0],
    ),
    (
        "",
        "lerp(float3(0, 2, 4), 10, 0.5 * one), max(float4(one, 2, 3, 4), float2(2, 0)), D3DCOLORtoUBYTE4(float4(one, 0, 0, 1))",
        &[5.0, 6.0, 7.0, 2.0, 2.0, 0.0, 0.0, 255.0, 255.0],
    ),
    // The preprocessor and Unity's includes
    (
        "float SELF = 4;",
        "SQUARE(one + 1), APPLY(3), JOIN(o, ne), SQUARE(SQUARE(2)), SELF, LONG, CHOSEN",
        &[4.0, 9.0, 1.0, 16.0, 4.0, 3.0, 1.0],
    ),
    (
        "",
        "UnpackNormal(float4(0.8, 0.5, 0, one)), Luminance(float3(0, one, 0)), DecodeFloatRG(EncodeFloatRG(0.3 * one))",
        &[0.6, 0.0, 0.8, 0.707, 0.3],
    ),
    (
        "",
        "ComputeScreenPos(float4(one, -2, 3, 2)), MultiplyUV(UNITY_MATRIX_TEXTURE0, float2(one, 2))",
        &[1.5, 0.0, 3.0, 2.0, 1.0, 2.0],
    ),
    ("", "Linear01Depth(one), LinearEyeDepth(one - 1), GammaToLinearSpaceExact(0.5 * one)", &[1.0, 0.3, 0.214_04]),
];

fn language_rules(renderer: Renderer) {
    let mut code = DECLARATIONS.to_owned();
    let mut start = 0;
    let total: usize = CASES.iter().map(|(_, _, expected)| expected.len()).sum();
    code += &format!("uint compute(int column, int row) {{ float one = row + 1, all[{total}];\n");
    for (statements, expression, expected) in CASES {
        let len = expected.len();
        code += &format!(
            "{{ {statements} float got[{len}] = {{ {expression} }}; for (int at = 0; at < {len}; at++) all[{start} + at] = got[at]; }}\n"
        );
        start += len;
    }
    code += "return asuint(all[column]); }";
    let mut results = renderer.compute(&code, total, 1, Default::default()).remove(0).into_iter().map(f32::from_bits);
    for (statements, expression, expected) in CASES {
        let found: Vec<f32> = results.by_ref().take(expected.len()).collect();
        let agrees = found.iter().zip(*expected).all(|(found, expected)| (found - expected).abs() <= 2e-4);
        assert!(agrees, "{statements} {expression} gives {found:?}, not {expected:?}");
    }
}

fn large_uniform_arrays_take_any_index(renderer: Renderer) {
    let code = "float3 _Points[1000]; int _Counts[500]; float4 _A, _B;
        uint compute(int column, int row) {
            float mixed[] = { _A.w, _B.x, _B.y };
            return _Points[column * 37 + row].z + _Counts[column] + mixed[column % 3] + _A[row];
        }";
    let counting = |len: u16, by: f32| Value::Numbers((0..len).map(|index| f32::from(index) * by).collect());
    let values = [
        ("_Points", counting(3000, 1.0)),
        ("_Counts", counting(500, 10.0)),
        ("_A", counting(4, 100.0)),
        ("_B", counting(4, 7.0)),
    ];
    for (row, results) in
        (0..).zip(renderer.compute(code, 30, 4, values.map(|(name, value)| (name.to_owned(), value)).into()))
    {
        let expected = |column: u32| {
            3 * (column * 37 + row).min(999) + 2 + 10 * column + [300, 0, 7][column as usize % 3] + 100 * row
        };
        assert_eq!(results, (0..30).map(expected).collect::<Vec<_>>());
    }
}

fn long_tables_keep_their_bits(renderer: Renderer) {
    let entry = |index: u32| index.wrapping_mul(0x9e37_79b9) >> (index % 32);
    let entries: Vec<_> = (0..512).map(|index| format!("{}u", entry(index))).collect();
    let code = format!(
        "static const uint TABLE[] = {{ {} }};
        uint compute(int column, int row) {{ return TABLE[TABLE[column] & 511] ^ TABLE[column]; }}",
        entries.join(", ")
    );
    let expected: Vec<_> = (0..64).map(|column| entry(entry(column) & 511) ^ entry(column)).collect();
    assert_eq!(renderer.compute(&code, 64, 1, Default::default()), [expected]);
}

/// Each pixel leaves on a turn of its own, by the condition, a `break` or a `return`.
fn loops_give_back_what_each_pixel_left_with(renderer: Renderer) {
    let code = "
        struct Pair { int low, high; };
        Pair factors(int product) {
            Pair found = { 0, 0 };
            for (found.low = 2; found.low < 40; found.low++)
                for (found.high = found.low; found.high < 40; found.high++)
                    if (found.low * found.high == product) return found;
            return (Pair)1;
        }
        void fibonacci(int limit, int turns, out int a, out int b) {
            a = 0; b = 1;
            while (turns-- > 0) {
                if (a > limit) return;
                int sum = a + b; a = b; b = sum;
                if (b == 21) break;
            }
            a = -a;
        }
        uint compute(int column, int row) {
            int a, b;
            fibonacci(column / 4, row, a, b);
            Pair pair = factors(column + 32 * row);
            return pair.low + 64 * (pair.high + 64 * (b + 64 * a));
        }";
    let fibonacci = |limit: i32, turns: i32| {
        let (mut a, mut b) = (0, 1);
        for _ in 0..turns.min(7) {
            if a > limit {
                return (a, b);
            }
            (a, b) = (b, a + b);
        }
        (-a, b)
    };
    for (row, results) in (0..).zip(renderer.compute(code, 64, 10, Default::default())) {
        let expected = |column: i32| {
            let mut pairs = (2..40).flat_map(|low| (low..40).map(move |high| (low, high)));
            let (low, high) = pairs.find(|(low, high)| low * high == column + 32 * row).unwrap_or((1, 1));
            let (a, b) = fibonacci(column / 4, row);
            (low + 64 * (high + 64 * (b + 64 * a))).cast_unsigned()
        };
        assert_eq!(results, (0..64).map(expected).collect::<Vec<_>>(), "row {row}");
    }
}

on_both_renderers! {
    language_rules
    large_uniform_arrays_take_any_index
    long_tables_keep_their_bits
    loops_give_back_what_each_pixel_left_with
}
