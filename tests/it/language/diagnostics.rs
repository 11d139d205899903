//! What a student reads after a mistake, and where it points.

use shadebook::compiler::Report;
use shadebook::language::Language;

use super::{fragment, pass, program, shader, try_compile};

/// Compiles text in which each `‸` marks where a message must begin, and checks each message's words.
#[track_caller]
pub fn expect(marked: &str, words: &[&str]) -> Report {
    let report = try_compile(&marked.replace('‸', "")).map_or_else(|report| report, |program| program.report);
    let places: Vec<usize> =
        marked.match_indices('‸').enumerate().map(|(count, (at, mark))| at - count * mark.len()).collect();
    let found: Vec<usize> = report.diagnostics.iter().map(|diagnostic| diagnostic.span.start as usize).collect();
    assert_eq!(found, places, "{marked}\n{report}");
    for (diagnostic, words) in report.diagnostics.iter().zip(words) {
        assert!(diagnostic.message(Language::English).contains(words), "no `{words}` in:\n{report}");
        assert!(diagnostic.message(Language::Chinese).contains(|c| ('一'..='龥').contains(&c)));
    }
    report
}

fn in_frag(body: &str) -> String {
    let code = format!("sampler2D _MainTex;\nfloat4 frag(v2f_img i) : SV_Target {{\n{body}\n}}");
    shader("_MainTex (\"\", 2D) = \"\" {} _Speed (\"\", Float) = 1", &pass("", "vert_img", &code))
}

#[test]
fn each_mistake_has_one_message_at_its_place() {
    for (body, words) in [
        ("float a = 1‸ // 注释\n\nreturn a;", "semicolon"),
        ("return 1‸", "semicolon"),
        ("float length2 = 1; return ‸lenght2;", "Did you mean `length2`?"),
        ("return ‸tex2d(_MainTex, i.uv);", "Did you mean `tex2D`?"),
        ("‸flaot3 c = 1; return c.x;", "Did you mean `float3`?"),
        ("‸vec3 c = 1; return c.x;", "In Cg, write `float3`"),
        ("return i.‸uvs.x;", "Did you mean `uv`?"),
        ("return i.uv.‸z;", "`float2` has no `.z`"),
        ("float3 c = ‸i.uv; return c.x;", "is a `float2`, but a `float3`"),
        ("return ‸float4(i.uv, 1);", "exactly 4 numbers, but here there are 3"),
        ("return ‸_Speed;", "Add `float _Speed;`"),
        ("return ‸TRANSFORM_TEX(i.uv, _MainTex).x;", "Add `float4 _MainTex_ST;`"),
        ("return ‸_LightColor0;", "#include \"UnityLightingCommon.cginc\""),
        ("return ‸lerp(1, 2);", "takes 3 arguments, not 2"),
        ("return ‸tex2D(i.uv, _MainTex);", "is given (float2, sampler2D)"),
        ("return sin(i.uv.x‸;", "`)` is missing"),
        ("return max(1‸ 2);", "`,` is missing"),
        ("return 1 + ‸;", "should be a value"),
        ("float a = 0‸,5; return a;", "with a point"),
        ("return i.uv.x ‸** 2;", "pow(a, b)"),
        ("return ‸PI;", "Did you mean `UNITY_PI`?"),
        ("‸radius = length(i.uv); return radius;", "`float radius = …`"),
        ("float a = 1; } ‸return a;", "outside any function"),
        ("‸/* open", "has no `*/`"),
        ("float a = 1; if (‸a = 2) a++; if ((a = 3)) a++; return a;", "write `==`"),
        ("return ‸0 < i.uv.x < 1;", "a < x && x < b"),
        ("return ‸1 / 2 + 4 / 2;", "`1.0 / 2`"),
        ("return ‸2x;", "not a number"),
        ("return ‸i.uv.x ^ 2;", "pow(a, b)"),
        ("if (‸i.uv > 0) return 1; return 0;", "any("),
        ("float a = 1; float ‸a = 2; return a;", "already declared on line 5"),
        ("float a[2] = { 1, 2 }; return a[‸2];", "no element 2"),
        ("const float a = 1; ‸a = 2; return a;", "cannot be changed"),
        ("i.uv.‸xx = 1; return 0;", "twice"),
        ("‸break; return 0;", "inside a loop"),
        ("return ‸frag(i);", "calls itself"),
        ("return ‸float2x2(1, 0, 0, 1) * i.uv.xyx;", "`mul`"),
        ("return sin‸（1);", "full-width bracket `（` (U+FF08)"),
        ("return‸\u{a0}1;", "no-break space"),
        ("float4 c = 0; ‸for (int k = 0; k < i.uv.x * 9; k++) c += tex2D(_MainTex, c.xy); return c;", "tex2Dlod"),
    ] {
        expect(&in_frag(body), &[words]);
    }
}

#[test]
fn several_mistakes_show_at_once_and_none_twice() {
    let body = "float a = ‸sine(1)‸\nfloat3 b = ‸i.uv;\nfor (int k = 0; k < 3; k++) a += ‸c;\nreturn a + b.x‸；";
    expect(&in_frag(body), &["`sine`", "semicolon", "float3", "`c`", "full-width semicolon"]);
    let helpers = "float broken() { float a = ‸* 2; return a; }\nfloat uncalled() { return ‸b; }
        float4 frag() : COLOR { return broken() + broken() + ‸d; }";
    expect(&fragment(helpers), &["a value", "`b`", "`d`"]);
}

#[test]
fn mistakes_around_functions_and_stages() {
    let frag = "float4 frag() : COLOR { return 1; }";
    for (code, words) in [
        ("float4 ‸frag(v2f_img i) : COLOR { if (i.uv.x > 0) return 1; }".to_owned(), "must `return` a `float4`"),
        ("float4 ‸frag() { return 1; }".into(), "needs a semantic"),
        ("float4 frag() : ‸SV_Targt { return 1; }".into(), "Did you mean `SV_Target`?"),
        ("float4 frag(float x : ‸TEXCOORD3) : COLOR { return x; }".into(), "passes on nothing"),
        ("float4 frag() : COLOR { return ‸late(); } float late() { return 1; }".into(), "further down"),
        (format!("float open() ‸{{ return 1;\n{frag}"), "has no `}`"),
        (format!("struct A {{ float x; }}‸\n{frag}"), "semicolon"),
        (format!("float ‸k = 2; {frag}"), "Unity ignores the value"),
        (format!("#include ‸\"UnityGC.cginc\"\n{frag}"), "Did you mean `UnityCG.cginc`?"),
        (format!("‸#if 1\n{frag}"), "`#endif`"),
    ] {
        expect(&fragment(&code), &[words]);
    }
    let sampling =
        format!("sampler2D _T; float4 vert(float4 v : POSITION) : POSITION {{ return ‸tex2D(_T, v.xy); }} {frag}");
    expect(&shader("", &pass("", "vert", &sampling)), &["tex2Dlod"]);
    expect(&shader("", &pass("", "‸vert_imag", frag)), &["Did you mean `vert_img`?"]);
    expect(&shader("_A (\"\", Float) = 1‸;", &pass("", "vert_img", frag)), &["without a semicolon"]);
    expect(&shader("_A (\"\", Color) = ‸1", &pass("", "vert_img", frag)), &["`= (1, 1, 1, 1)`"]);
    expect(&shader("_A (\"\", Float)‸", &pass("", "vert_img", frag)), &["`= 1`"]);
    expect(&shader("_A (‸'A‸', Float) = 1", &pass("", "vert_img", frag)), &["plain `\"`"]);
    expect(&fragment(frag).replace("#include", "‸stray\n#include"), &["`struct`"]);
    expect(&shader("", &pass("Cull ‸Of", "vert_img", frag)), &["`Of`"]);
}

#[test]
fn fixes_mend_what_a_chinese_keyboard_or_a_web_page_leaves() {
    let mut text = in_frag("float3\u{3000}c\u{a0}＝ float3（1，0。5，\u{200b}0）；\nreturn float4(c, 1)");
    for diagnostic in try_compile(&text).unwrap_err().diagnostics.iter().rev() {
        text.replace_range(diagnostic.span.range(), &diagnostic.fix().unwrap());
    }
    assert_eq!(text, in_frag("float3 c = float3(1,0.5,0);\nreturn float4(c, 1);"));
}

#[test]
fn the_terminal_form_counts_columns_in_characters() {
    let report = try_compile(&in_frag("/* 半径 */ return radius;")).unwrap_err();
    assert!(report.to_string().contains("test.shader:5:17"), "{report}");
}

#[test]
fn the_wgsl_keeps_the_students_names() {
    let code = "float _Gain; float twice(float x) { float doubled = x * 2; return doubled; }
        float4 frag(v2f_img i) : COLOR { float len = length(i.uv); float2 wave = twice(len) * i.uv; return wave.xyxy * _Gain; }";
    let wgsl = program(&fragment(code)).wgsl();
    for name in ["let len =", "let wave_y =", "let twice_doubled =", "_Gain", "i_uv_x"] {
        assert!(wgsl.contains(name), "no `{name}` in:\n{wgsl}");
    }
}
