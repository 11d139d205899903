//! Which names a shader has, which it may declare, and where they come from.

use shadebook::compiler::{Feature, Problem, ShaderlabProblem};

use super::*;

const LIGHTING: &str = "#include \"Lighting.cginc\"";

fn with_head(head: &str) -> String {
    Shader { head, ..PLAIN }.text()
}

#[test]
fn a_name_that_an_include_declares_cannot_be_declared_again() {
    for declaration in [
        "float _Time;",
        "static float4 _Time;",
        "float _Time() { return 1; }",
        "uniform fixed4 _LightColor0;",
        "float4x4 unity_MatrixVP;",
        "sampler2D unity_Lightmap;",
        "struct appdata_base { float4 vertex : POSITION; };",
        "typedef float4 v2f_img;",
        "struct UnityLight { float3 color; };",
        "float Luminance;",
        "float DecodeLightmap;",
        "float Luminance(fixed3 c) { return 1; }",
        "float LinearEyeDepth(float z) { return z; }",
    ] {
        for head in [format!("{LIGHTING}\n{declaration}"), format!("{declaration}\n{LIGHTING}")] {
            let report = refused(&with_head(&head));
            let is_clash =
                |problem: &Problem| matches!(problem, Problem::Shaderlab(ShaderlabProblem::DeclaredByUnity { .. }));
            assert!(report.diagnostics.iter().any(|it| is_clash(&it.problem)), "{report}");
        }
    }
}

#[test]
fn overloads_locals_and_names_of_other_includes_are_free() {
    for declaration in [
        "float Luminance(float3 c) { return 1; }",
        "half Luminance(half3 c, float gain) { return gain; }",
        "half Luminance(half3 c);",
        "float twice(float _Time) { float Luminance = _Time; return Luminance * 2; }",
        "float4 _LightColor0; struct UnityLight { float3 color; };",
        "float3 UnpackScaleNormal(half4 texel, half scale) { return 1; }",
        "uniform float4x4 _Object2World;",
    ] {
        assert_silent(&with_head(&format!("{}\n{declaration}", PLAIN.head)));
    }
}

#[test]
fn a_missing_include_is_named_and_its_fix_adds_it() {
    let bare = Shader { head: "", ..PLAIN };
    for (text, include) in [
        (Shader { fragment: "return UnpackScaleNormal(1, 1).x;", ..PLAIN }.text(), "UnityStandardUtils"),
        (Shader { fragment: "return DotClamped(1, 1);", ..PLAIN }.text(), "UnityStandardBRDF"),
        (
            Shader { fragment: "UnityLight sun = (UnityLight)0; return sun.ndotl;", ..PLAIN }.text(),
            "UnityLightingCommon",
        ),
        (Shader { fields: "SHADOW_COORDS(1)", ..PLAIN }.text(), "AutoLight"),
        (Shader { fragment: "UNITY_LIGHT_ATTENUATION(lit, i, 0); return lit;", ..PLAIN }.text(), "AutoLight"),
        (Shader { fields: "UNITY_FOG_COORDS(1) UNITY_VERTEX_OUTPUT_STEREO", ..bare }.text(), "UnityCG"),
        (Shader { fragment: "return UNITY_PI;", ..bare }.text(), "UnityCG"),
        (in_hlsl(&bare.text()), "UnityCG"),
        (in_hlsl(&Shader { head: "CBUFFER_START(Mine) float _Gain; CBUFFER_END", ..PLAIN }.text()), "UnityCG"),
        (
            Shader { fragment: "return Luminance(1);", ..bare }.text().replace("CGPROGRAM", "CGPROGRAM float _Early;"),
            "UnityCG",
        ),
    ] {
        let report = refused(&text);
        let (span, line) = report.diagnostics[0].edit().unwrap_or_else(|| panic!("no fix: {report}"));
        assert_eq!(line.trim(), format!("#include \"{include}.cginc\""));
        let mut mended = text.clone();
        mended.replace_range(span.range(), &line);
        accepted(&mended);
    }
}

#[test]
fn an_hlsl_program_has_only_what_it_includes() {
    let timed = Shader { fragment: "fixed4 c = _Time; return c;", ..PLAIN };
    assert_silent(&in_hlsl(&timed.text()));
    assert_silent(&Shader { head: "", ..timed }.text());

    let own = "float4 _Time; float4 UnityObjectToClipPos(float4 p) { return p; }";
    let report = refused(&in_hlsl(&Shader { head: own, ..timed }.text()));
    assert_eq!(report.diagnostics.iter().map(|it| it.fix()).collect::<Vec<_>>(), [Some("half4".to_owned())]);
    assert_silent(&in_hlsl(&Shader { head: &format!("typedef half4 fixed4; {own}"), ..timed }.text()));
}

#[test]
fn what_only_unity_has_is_refused_by_name() {
    for (fields, fragment, name) in [
        ("", "return DecodeLightmap(1).x;", "DecodeLightmap"),
        ("", "return unity_WorldToShadow[0][0];", "unity_WorldToShadow"),
        ("", "UnityGIInput data = (UnityGIInput)0; return 1;", "UnityGIInput"),
        ("", "return UNITY_REVERSED_Z;", "UNITY_REVERSED_Z"),
        ("UNITY_DECLARE_TEX3D(_Smoke);", "return 1;", "UNITY_DECLARE_TEX3D"),
        ("\n#include \"Tessellation.cginc\"\n", "return 1;", "Tessellation.cginc"),
    ] {
        let report = refused(&Shader { head: LIGHTING, fields, fragment, ..PLAIN }.text());
        let problems: Vec<_> = report.diagnostics.into_iter().map(|it| it.problem).collect();
        assert_eq!(problems, [Problem::Unsupported(Feature::Lacking(name.to_owned()))]);
    }
}

#[test]
fn a_file_beside_the_shader_hides_unitys_of_the_same_name() {
    let own = [
        ("Lighting.cginc", "static const float3 _LightColor0 = float3(1, 0, 0);"),
        ("Intrinsics.cginc", "static const float green = 1;"),
    ];
    let head = "#include \"Lighting.cginc\"\n#include \"Intrinsics.cginc\"";
    let text = Shader { head, fragment: "return float4(_LightColor0.r, green, 0, 1);", ..PLAIN }.text();
    assert_eq!(centre(compile_with(&text, &Beside(&own)).unwrap(), one_pixel()), [255, 255, 0]);
}

#[test]
fn only_include_with_pragmas_passes_pragmas_on() {
    let beside = Beside(&[("Stage.cginc", "#pragma fragment frag\n#pragma multi_compile DAY NIGHT")]);
    let plain = Shader { fragment: "return DAY;", ..PLAIN };
    let with =
        |directive: &str| plain.text().replace("#pragma fragment frag", &format!("#{directive} \"Stage.cginc\""));
    assert_eq!(centre(compile_with(&with("include_with_pragmas"), &beside).unwrap(), one_pixel()), [255; 3]);
    let report = compile_with(&with("include"), &beside).unwrap_err();
    assert_eq!(report.diagnostics[0].problem, Problem::Shaderlab(ShaderlabProblem::MissingPragma("fragment")));
}

#[test]
fn a_shaders_macros_do_not_reach_into_the_includes() {
    let head = "#include \"UnityCG.cginc\"\n#define color 0\n#define dot(a, b) 0\n#undef unity_ColorSpaceLuminance";
    assert_eq!(color(&Shader { head, fragment: "return Luminance(float3(0, 1, 0));", ..PLAIN }.text()), [180; 3]);
}

/// Given as the shader's own files, every function in them is checked, whether or not anything calls it.
#[test]
fn our_includes_compile_whole() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/include")).unwrap();
    let files: Vec<_> = folder
        .map(|entry| entry.unwrap())
        .map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read_to_string(entry.path()).unwrap()))
        .filter(|(name, _)| name != "Intrinsics.cginc")
        .collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let head: String = files.iter().map(|(name, _)| format!("#include \"{name}\"\n")).collect();
    for keywords in ["", "#define SHADOWS_SCREEN\n#define _ALPHAPREMULTIPLY_ON\n"] {
        let compiled = compile_with(&in_hlsl(&with_head(&format!("{keywords}{head}"))), &Beside(&files));
        let report = compiled.map_or_else(|report| report, |program| program.report);
        assert!(report.diagnostics.is_empty(), "{report}");
    }
}

const SHADOWED: Shader = Shader {
    pass: FORWARD_BASE,
    head: "#pragma multi_compile_fwdbase\n#include \"UnityCG.cginc\"\n#include \"AutoLight.cginc\"",
    fields: "SHADOW_COORDS(1)",
    vertex: "TRANSFER_SHADOW(o)",
    fragment: "return SHADOW_ATTENUATION(i);",
    ..PLAIN
};

const FOGGY: Shader = Shader {
    head: "#pragma multi_compile_fog\n#include \"UnityCG.cginc\"",
    fields: "UNITY_FOG_COORDS(1)",
    vertex: "UNITY_TRANSFER_FOG(o, o.pos);",
    fragment: "float4 c = 1; UNITY_APPLY_FOG(i.fogCoord, c); return c;",
    ..PLAIN
};

#[test]
fn sound_shadow_and_fog_macros_leave_the_colour_alone() {
    let newer = Shader {
        fields: "UNITY_SHADOW_COORDS(1)",
        vertex: "UNITY_TRANSFER_SHADOW(o, v.uv);",
        fragment: "UNITY_LIGHT_ATTENUATION(lit, i, i.pos.xyz); return lit;",
        ..SHADOWED
    };
    let by_hand = Shader {
        fragment: "#ifdef SHADOWS_SCREEN\nreturn tex2D(_ShadowMapTexture, i.uv);\n#endif\nreturn 1;",
        ..SHADOWED
    };
    for text in [
        SHADOWED.text(),
        by_hand.text(),
        newer.text(),
        FOGGY.text(),
        FOGGY.text().replace("pragma multi_compile_fog", "define FOG_LINEAR"),
    ] {
        assert_eq!(color(&text), [255; 3]);
    }
}

#[test]
fn shadow_and_fog_macros_that_would_break_are_refused_if_they_can_be_on() {
    let both = format!("#pragma multi_compile_fog\n{}", SHADOWED.head);
    for (text, expected) in [
        (SHADOWED.text().replace("pos", "vertex"), Feature::Shadows),
        (Shader { fields: "", ..SHADOWED }.text(), Feature::Shadows),
        (Shader { fields: "SHADOW_COORDS(0)", ..SHADOWED }.text(), Feature::Shadows),
        (Shader { fields: "", vertex: "TRANSFER_VERTEX_TO_FRAGMENT(o)", ..SHADOWED }.text(), Feature::Shadows),
        (Shader { fields: "", ..FOGGY }.text(), Feature::Fog),
        (Shader { fields: "UNITY_FOG_COORDS(0)", ..FOGGY }.text(), Feature::Fog),
        (Shader { vertex: "UNITY_TRANSFER_FOG(o, o.pos)", ..FOGGY }.text(), Feature::Fog),
        (Shader { fragment: "float4 c = 1; UNITY_APPLY_FOG(i.fog, c); return c;", ..FOGGY }.text(), Feature::Fog),
        (Shader { head: &both, fields: "SHADOW_COORDS(1) UNITY_FOG_COORDS(1)", ..SHADOWED }.text(), Feature::Fog),
    ] {
        let report = refused(&text);
        let first = &report.diagnostics[0].problem;
        assert!(
            matches!(first, Problem::Shaderlab(ShaderlabProblem::BreaksWhenOn { feature, .. }) if *feature == expected),
            "{report}"
        );
        accepted(&text.replace("#pragma multi_compile", "//"));
    }
}
