//! Our includes give the values that Unity's give.

use glam::Vec2;
use shadebook::scene::Value;

use super::*;

/// Holds two expressions to a ten-thousandth of each other, after the declarations in `given`.
#[track_caller]
fn assert_same(target: &str, given: &str, found: &str, expected: &str) {
    let head = format!("#pragma target {target}\n#include \"UnityPBSLighting.cginc\"\n#include \"UnityUI.cginc\"");
    let fragment = format!("{given} return all(abs({found} - {expected}) < 1e-4);");
    let text = Shader { pass: FORWARD_BASE, head: &head, fragment: &fragment, ..PLAIN }.text();
    assert_eq!(color(&text), [255; 3], "{given} {found} is not {expected}");
}

/// The numbers are what Unity's compiler works out from Unity's includes, at each `#pragma target`.
#[test]
fn functions_give_what_unitys_compiler_gives() {
    let given = "float3 a = float3(0.2, 0.5, 0.9), b = float3(0.7, -0.4, 0.6); float4 t = float4(0.3, 0.8, 0.6, 0.9);
        UnityLight sun = { t.rgb, normalize(a), 0 }; UnityIndirect sky = { a / 2, t.bgr };";
    for (target, call, expected) in [
        ("2.5", "GammaToLinearSpace(float3(0.02, 0.5, 1.5))", "float3(0.000526, 0.214967, 2.58408)"),
        ("2.5", "LinearToGammaSpace(float3(0.002, 0.5, -1))", "float3(0.024192, 0.735357, 0)"),
        ("2.5", "GammaToLinearSpaceExact(0.5)", "0.214041"),
        ("2.5", "GammaToLinearSpaceExact(1.5)", "2.44006"),
        ("2.5", "LinearToGammaSpaceExact(1.5)", "1.20238"),
        ("2.5", "GammaToLinearSpaceExact(a)", "0.033105"),
        ("2.5", "Luminance(a)", "0.4614"),
        ("2.5", "DecodeHDR(t, float4(2, 3, 0, 1))", "float3(0.54, 1.44, 1.08)"),
        ("2.5", "UnityEncodeRGBM(a, 5)", "float4(0.221739, 0.554348, 0.997826, 0.180392)"),
        ("2.5", "EncodeViewNormalStereo(b)", "float2(0.623052, 0.429684)"),
        ("2.5", "DecodeViewNormalStereo(t)", "float3(-0.538022, 0.807033, -0.243374)"),
        ("2.5", "UnpackNormal(t)", "float3(-0.46, 0.6, 0.654523)"),
        ("2.5", "UnpackNormalDXT5nm(t)", "float3(0.8, 0.6, 0.000244)"),
        ("2.5", "UnpackNormalWithScale(t, 0.5)", "float3(-0.23, 0.3, 0.925797)"),
        ("2.5", "UnpackScaleNormal(t, 0.5)", "float3(-0.46, 0.6, 0.654523)"),
        ("2.5", "ParallaxOffset(0.8, 0.1, b)", "float2(0.020546, -0.011741)"),
        ("2.5", "SpecularStrength(a)", "0.2"),
        ("2.5", "DotClamped(a * 3, b)", "1"),
        ("2.5", "BlendNormals(a, b)", "float3(0.853627, 0.094847, 0.512176)"),
        ("2.5", "Pow5(b)", "float3(0.16807, -0.01024, 0.07776)"),
        ("2.5", "FresnelTerm(a, 0.3)", "float3(0.334456, 0.584035, 0.916807)"),
        ("2.5", "DisneyDiffuse(0.2, 0.4, 0.9, 0.7)", "1.26729"),
        ("2.5", "GGXTerm(0.9, 0.3)", "0.414487"),
        ("2.5", "SmithJointGGXVisibilityTerm(0.3, 0.6, 0.4)", "0.86804"),
        ("2.5", "SmithBeckmannVisibilityTerm(0.3, 0.6, 0.4)", "0.656386"),
        ("2.5", "NDFBlinnPhongNormalizedTerm(0.9, 20)", "0.425689"),
        ("2.5", "PerceptualRoughnessToSpecPower(0.6)", "13.4321"),
        ("2.5", "PerturbNormal(a, b, t.xyz, 0.2, 0.4)", "float3(-0.496139, -0, 0.868243)"),
        ("2.5", "BoxProjectedCubemapDirection(b, a, t, -2, 3)", "float3(2.35, -1.7, 2.4)"),
        ("3.0", "UnpackScaleNormal(t, 0.5)", "float3(-0.23, 0.3, 0.925797)"),
        ("2.5", "UIGammaToLinear(float3(0.056, 0.085, 0.055)) * 100", "float3(0.459535, 0.784892, 0.451038)"),
        (
            "3.0",
            "UNITY_BRDF_PBS(a, t.rgb, 0.4, 0.7, normalize(b), normalize(t.rgb), sun, sky)",
            "float4(0.339321, 1.02872, 0.889026, 1)",
        ),
        ("3.0", "SpecularStrength(a)", "0.9"),
        ("3.0", "DotClamped(a * 3, b)", "1.44"),
    ] {
        assert_same(target, given, call, expected);
    }
}

#[test]
fn decoding_undoes_encoding() {
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..10 {
        let [x, y, z] = [(); 3].map(|()| random.f32());
        let given =
            format!("float x = {x:?}; float3 c = float3(x, {y:?}, {z:?}), n = normalize(c - float3(0.5, 0.5, 0));");
        for (round_trip, original) in [
            ("DecodeFloatRGBA(EncodeFloatRGBA(x))", "x"),
            ("DecodeFloatRG(EncodeFloatRG(x))", "x"),
            ("LinearToGammaSpaceExact(GammaToLinearSpaceExact(x * 2))", "x * 2"),
            ("DecodeViewNormalStereo(EncodeViewNormalStereo(n).xyxy)", "n"),
            ("DecodeHDR(UnityEncodeRGBM(c * 5, 5), float4(5, 1, 0, 1))", "c * 5"),
            ("UnpackNormal(float4(n / 2 + 0.5, 1))", "n"),
        ] {
            assert_same("3.0", &given, round_trip, original);
        }
    }
}

#[test]
fn the_sky_is_one_colour_in_every_direction() {
    assert_same("2.5", "", "ShadeSH9(float4(0.6, -0.8, 0, 1))", "unity_AmbientSky.rgb");
    assert_same(
        "3.0",
        "float3 n = float3(0, 0, 1);",
        "ShadeSHPerPixel(n, ShadeSHPerVertex(n, 0), 0)",
        "unity_AmbientSky.rgb",
    );
}

#[test]
fn transform_tex_tiles_only_the_last_term_of_a_sum() {
    let head = "#include \"UnityCG.cginc\"\nfloat4 _Map_ST;";
    let fragment = "float2 shift = float2(-0.2, 0.6); return float4(TRANSFORM_TEX(i.uv + shift, _Map), 0, 1);";
    let tiling = Value::from(Vec2::splat(0.5).extend(0.0).extend(0.0));
    let scene = Scene { values: [("_Map_ST".to_owned(), tiling)].into(), ..one_pixel() };
    // 0.5 - 0.2 × 0.5 and 0.5 + 0.6 × 0.5.
    assert_eq!(centre(accepted(&Shader { head, fragment, ..PLAIN }.text()), scene), [102, 204, 0]);
}
