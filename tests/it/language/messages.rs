//! The messages about Cg, as a student reads them in each language, and their fixes.

use super::verdicts::{report_of, shader_of};
use crate::unity::snapshot::{assert_snapshot, messages};

/// Each is written as `verdicts.txt` describes, and has one kind of mistake.
pub const CASES: &[&str] = &[
    // Syntax
    "return 1",
    "return sin（x);",
    "return 2x;",
    "return 09;",
    "return 1f;",
    "return 1.xxxx;",
    "float a = 0,5; return a;",
    "return x ** 2;",
    "return 1 + ;",
    // Names and declarations
    "float radius = 1; return raduis;",
    "radius = 1; return radius;",
    "return fract(x);",
    "float2 point = i.uv; return point.x;",
    "float default = 1; return 1;",
    "float i = 1; return i;",
    "float length = length(i.uv); return length;",
    "for (int i = 0; i < 2; i++) x++; return i.uv.x;",
    "int k = 1; for (int k = 0; k < 2; k++) x++; return k;",
    "uniform float a = 1; return a;",
    "float a : TEXCOORD1 = 1; return a;",
    "[Range(0, 1)] float _Size; ||| return _Size;",
    "struct Wave { float height = 1; }; ||| return 1;",
    "struct Wave { float height;; }; ||| return 1;",
    "const float a; return 1;",
    "float speed = 2; ||| return speed;",
    "float twice = _A * 2; ||| return twice;",
    "struct Wave { float height; }; Wave wave; ||| return wave.height;",
    "static float first = x; return first;",
    "float f(float a = 1, float b) { return a; } ||| return 1;",
    "float f(float a); float f(float a = 1) { return a; } ||| return 1;",
    // Expressions
    "return i.uv.z;",
    "return float4(i.uv, 1);",
    "return lerp(1, 2);",
    "return i.uv.Normalize().x;",
    "return i.flip();",
    "float f(float2 a) { return 2; } float f(float3 a) { return 3; } ||| return f(x);",
    "sincos(x, 1, x); return x;",
    "bool on = true; on++; return on;",
    "return i.uv > 0 ? i.pos : -i.pos;",
    "In other = i; other = x > 0 ? i : other; return 1;",
    "i.uv[_N] = 1; return 1;",
    "return _N / 0;",
    "return x / 0;",
    "return ddx_fine(x);",
    "return (1, 0, 0, 1);",
    "return 1, 0;",
    "float across = i.uv; return across;",
    "float light = max(0, i.pos.xyz * i.pos.zyx); return light;",
    "i.uv += sin(_Time * 2); return i.uv.x;",
    "float4 vert(float4 v : POSITION) : SV_POSITION { return normalize(v); } float4 frag() : COLOR { return 1; } |||",
    "In vert(float4 v : POSITION, out float4 w : W) { w = mul(unity_ObjectToWorld, v); return (In)0; } \
     float4 frag(float4 world : W) : COLOR { return normalize(world); } |||",
    // Variables with no value
    "float shade; return shade * 2;",
    "float sum; for (int k = 0; k < 3; k++) sum += x; return sum;",
    "float sum; for (int k = 0; k < 3; k++) sum += sin(x * k); return sum;",
    "float shade; if (x > 0) shade = 1; return shade * 2;",
    "float4 c; c.rgb = x; return c;",
    "void halve(float a, out float b) { a /= 2; } ||| halve(x, x); return 1;",
    "In vert(float4 v : POSITION) { In o; o.uv = v.xy; return o; } ||| return 1;",
    // Statements
    "if (x > 0) return 1;",
    "return;",
    "void f() { return 1; } ||| return 1;",
    "float unused() { } ||| return 1;",
    "switch (_N) { case 0: x = 1; case 1: x = 2; break; } return x;",
    "switch (_N) { case 0: return 1; case 0: return 2; } return x;",
    "while (x < 1) switch (_N) { case 0: continue; default: x++; break; } return x;",
    "for (int k = 0; k < 4; ) x *= 2; return x;",
    "float a[20] = (float[20])x; for (int k = 0; k <= 20; k++) x += a[k]; return x;",
    "[unroll] for (int k = 0; k < _N; k++) x *= 2; return x;",
    "[unroll] [loop] for (int k = 0; k < 2; k++) x *= 2; return x;",
    "[unrol] for (int k = 0; k < 2; k++) x *= 2; return x;",
    "while (x < 1) x += tex2D(_T, x).r; return x;",
    "[loop] for (int k = 0; k < 8; k++) if (tex2D(_T, x * k).r > 0) break; return k;",
    "for (int k = 0; k < saturate(x) * 8; k++) i.uv += tex2D(_T, i.uv).rg; return i.uv.x;",
    "[branch] if (x > 0) return tex2D(_T, i.uv * 2); return 0;",
    // Semantics
    "float4 frag() : SV_Targt { return 1; } |||",
    "float4 frag(float2 at : SV_POSITION) : COLOR { return 1; } |||",
    "float4 frag(In i, float4 at : VPOS) : COLOR { return 1; } |||",
    "float4 frag(float3 normal : NORMAL) : COLOR { return normal.x; } |||",
    "float frag() : SV_Depth { return 1; } |||",
    "In vert(float4 v : POSITION) : SV_POSITION { return (In)0; } ||| return 1;",
    "In vert(float4 v : POSTION) { return (In)0; } ||| return 1;",
    "float2 vert() : TEXCOORD0 { return 0; } ||| return 1;",
    "In vert(out float2 extra : TEXCOORD0) { extra = 0; return (In)0; } ||| return 1;",
    "In vert(out float3x3 frame : TEXCOORD1, out float fog : TEXCOORD2) \
     { frame = 0; fog = 0; return (In)0; } ||| return 1;",
    // C#
    "return new Color(1, 0, 0, 1);",
    "return new Color(1, 0, 0);",
    "return Mathf.Sin(Time.time * Mathf.PI);",
    "return Mathf.PingPong(x, 1);",
    "return i.uv.magnitude;",
    "Vector3 up = Vector3.up; return 1;",
    "var centred = i.uv - 0.5; return centred.x;",
    "public float _Size; ||| return _Size;",
    "float[] a = { 1, 2 }; return 1;",
    "foreach (float a in i.uv) x += a; return x;",
];

#[test]
fn messages_read_as_they_did() {
    let texts: Vec<String> = CASES.iter().map(|case| messages(&report_of(&shader_of(case)))).collect();
    assert_eq!(texts.iter().position(String::is_empty).map(|silent| CASES[silent]), None);
    assert_snapshot("tests/it/language/messages.txt", &texts.join("\n"));
}

#[test]
fn where_every_message_has_a_fix_they_leave_none() {
    let mut mended = 0;
    for case in CASES {
        let mut text = shader_of(case).replace("CGPROGRAM", "CGPROGRAM\n#include \"UnityCG.cginc\"");
        let edits: Option<Vec<_>> = report_of(&text).diagnostics.iter().map(|diagnostic| diagnostic.edit()).collect();
        let Some(mut edits) = edits else { continue };
        edits.sort();
        edits.iter().rev().for_each(|(span, new)| text.replace_range(span.range(), new));
        assert_eq!(report_of(&text).to_string(), "", "{case}");
        mended += 1;
    }
    assert!(mended >= 20);
}
