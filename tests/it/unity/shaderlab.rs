//! ShaderLab's rarer forms, the preprocessor's, and the shaders that must get no warning.

use shadebook::compiler::state::{Blend, BlendOp, RenderState};

use super::*;

const WHITE: [u8; 3] = [255; 3];

fn state(commands: &str) -> RenderState {
    accepted(&Shader { pass: commands, ..PLAIN }.text()).passes[0].state
}

#[test]
fn commands_for_other_targets_or_the_fixed_function_pipeline_change_nothing() {
    for commands in [
        "Blend One One Blend 0 Off",
        "Blend 1 One One BlendOp 1 Max ColorMask 0 1 ColorMask RG 2",
        "AlphaTest Greater 0.5 AlphaTest Off ColorMaterial AmbientAndDiffuse SeparateSpecular On",
        "Color (1, 0, 0, 1) Color [_Tint] Material { Diffuse [_Tint] } SetTexture [_Map] { combine texture }",
        "Tags { LightMode = Always }",
    ] {
        assert_eq!(state(commands), RenderState::default(), "{commands}");
    }
    assert_eq!(state("Blend 0 One One ColorMask RG 0"), state("Blend One One ColorMask RG"));
}

#[test]
fn blend_op_acts_only_with_blend() {
    for commands in ["BlendOp Min", "BlendOp RevSub", "Blend Off BlendOp Max"] {
        assert_eq!(state(commands).color_blend, Blend::REPLACE, "{commands}");
    }
    for commands in ["BlendOp Min Blend One One", "BlendOp Min Blend Off Blend One One"] {
        assert_eq!(state(commands).color_blend.op, BlendOp::Min, "{commands}");
    }
}

#[test]
fn what_stands_around_the_subshader_is_read_past() {
    for line in [
        r#"Fallback "Unlit/Color", 1"#,
        "Fallback Off",
        r#"CustomEditorForRenderPipeline "Panel" "Asset""#,
        r#"Dependency "Base" = "Hidden/Base""#,
        "/* a /* 注释 /* c */ */ d */ /* e /* f */ */",
        "#warning don't ship",
    ] {
        assert_eq!(color(&PLAIN.text().replace("} SubShader", &format!("}}\n{line}\nSubShader"))), WHITE, "{line}");
    }
}

#[test]
fn comments_do_not_nest_in_cg() {
    assert_eq!(color(&Shader { fragment: "/* a /* b */ return 1; // */", ..PLAIN }.text()), WHITE);
}

#[test]
fn a_subshader_for_another_pipeline_gives_way_to_the_next() {
    let program = "HLSLPROGRAM\n#include \"Packages/com.unity.render-pipelines.universal/Core.hlsl\"\nENDHLSL";
    for first in [
        r#"GrabPass { } Tags { "RenderPipeline" = "HDRenderPipeline" } Pass {"#,
        r#"PackageRequirements { "com.unity.render-pipelines.universal": "12.0" } Pass {"#,
        r#"CGINCLUDE nonsense ENDCG Pass { Tags { "LightMode" = "UniversalForward" }"#,
    ] {
        assert_silent(&Shader { subshader: &format!("{first} {program} }} }} SubShader {{"), ..PLAIN }.text());
    }
    assert_silent(&Shader { subshader: r#"Tags { "RenderPipeline" = "" }"#, ..PLAIN }.text());
}

#[test]
fn a_shared_block_joins_only_programs_of_its_own_kind() {
    let subshader = "HLSLINCLUDE nonsense ENDHLSL CGINCLUDE static const float gain = 1; ENDCG";
    assert_eq!(color(&Shader { subshader, fragment: "return gain;", ..PLAIN }.text()), WHITE);
}

#[test]
fn a_keyword_can_be_tested_with_a_plain_if() {
    for pragma in ["shader_feature _LIT_ON", "multi_compile_local _ _LIT_ON", "dynamic_branch _LIT_ON"] {
        for (default, expected) in [(0, [0; 3]), (1, WHITE)] {
            let shader = Shader {
                properties: &format!("[Toggle] _Lit (\"\", Float) = {default}"),
                head: &format!("#pragma {pragma}\n#pragma multi_compile_fog"),
                fragment: "if (_LIT_ON && !FOG_EXP) return 1; return 0;",
                ..PLAIN
            };
            assert_eq!(color(&shader.text()), expected, "{pragma}");
        }
    }
    refused(&Shader { fragment: "if (_LIT_ON) return 1; return 0;", ..PLAIN }.text());
}

#[test]
fn the_pragmas_decide_the_target_and_the_lights_keywords() {
    for (head, condition) in [
        ("", "SHADER_TARGET == 25 && defined(UNITY_PASS_FORWARDBASE) && !defined(DIRECTIONAL)"),
        ("#pragma target 4.5", "SHADER_TARGET == 45"),
        ("#pragma multi_compile_fwdbase", "defined(USING_DIRECTIONAL_LIGHT) && LIGHTPROBE_SH"),
    ] {
        let fragment = format!("#if {condition}\nreturn 1;\n#endif");
        assert_eq!(color(&Shader { pass: FORWARD_BASE, head, fragment: &fragment, ..PLAIN }.text()), WHITE);
    }
}

#[test]
fn a_macro_may_take_any_number_of_arguments() {
    let head = "#define ALL(...) float4(__VA_ARGS__)\n#define CALL(f, first, ...) f(first, ## __VA_ARGS__)";
    for value in ["ALL(1, max(0, 0.2), 0, 1)", "CALL(saturate, ALL(2, 0.2, -1, 1))", "CALL(float4, 1, 0.2, 0, 1)"] {
        assert_eq!(color(&Shader { head, fragment: &format!("return {value};"), ..PLAIN }.text()), [255, 51, 0]);
    }
    refused(&Shader { head, fragment: "return CALL(saturate);", ..PLAIN }.text());
    refused(&Shader { head: "#if 1\n#else\n#else\n#endif", ..PLAIN }.text());
}

#[test]
fn a_property_says_whether_it_is_a_normal_map() {
    let program = accepted(
        &Shader {
            properties: r#"[Normal] _A ("", 2D) = "" {} _B ("", 2D) = "bump" {} _C ("", 2D) = "" {} _D ("", 2D) = "" {}"#,
            head: "#include \"UnityCG.cginc\"\nsampler2D _C, _D;",
            fragment: "return UnpackNormal(tex2D(_C, i.uv)).z * tex2D(_D, i.uv);",
            ..PLAIN
        }
        .text(),
    );
    assert_eq!(program.properties.iter().map(|it| it.is_normal_map).collect::<Vec<_>>(), [true, true, true, false]);
}

#[test]
fn sound_shaders_get_no_warning() {
    let lit = Shader { fragment: "return _WorldSpaceLightPos0;", ..PLAIN };
    let see_through = Shader { pass: "ZWrite Off", ..PLAIN };
    for shader in [
        Shader { pass: FORWARD_BASE, ..lit },
        Shader { subshader: FORWARD_BASE, ..lit },
        Shader { head: "float4 for_another_pass() { return _WorldSpaceLightPos0; }", ..PLAIN },
        Shader { fragment: "return unity_AmbientSky;", ..PLAIN },
        Shader { subshader: r#"Tags { "Queue" = "transparent-1" "MyOwn" = "Tag" }"#, ..see_through },
        Shader { subshader: r#"Tags { "Queue" = "Geometry+501" }"#, ..see_through },
        Shader { subshader: r#"Tags { "Queue" = "Background" }"#, ..see_through },
        Shader { pass: "Cull Off ZWrite Off ZTest Always", ..PLAIN },
        Shader { pass: "ZWrite Off ColorMask 0", ..PLAIN },
        Shader { properties: r#"_Speed ("", Float) = 1"#, head: "float4 _Mouse;", fragment: "return _Mouse;", ..PLAIN },
        Shader {
            properties: r#"_Cull ("", Float) = 2"#,
            pass: "Cull [_Cull]",
            head: "float _Gain;",
            fragment: "return _Gain;",
            ..PLAIN
        },
        Shader {
            properties: r#"[Toggle] _Glow ("", Float) = 1"#,
            head: "float _Glow;",
            fragment: "return _Glow;",
            ..PLAIN
        },
        Shader {
            properties: r#"[Toggle(GLOW)] _Glow ("", Float) = 1"#,
            head: "#pragma shader_feature GLOW\n#pragma shader_feature RAIN",
            ..PLAIN
        },
    ] {
        assert_silent(&shader.text());
    }
}
