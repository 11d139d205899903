//! Properties, keywords, inherited state, and what we do not run.

use std::sync::Arc;

use glam::Vec4;
use shadebook::compiler::state::{Compare, Cull};
use shadebook::compiler::{NoIncludes, Origin, PropertyKind, Source, compile};
use shadebook::scene::Scene;

use super::diagnostics::expect;
use super::{Renderer, assert_color, flat, fragment, pass, program, shader};

const WHITE: &str = "float4 frag() : COLOR { return 1; }";

#[test]
fn properties_and_their_attributes_make_controls() {
    let properties = r#"
        [Header(Look and feel)] [PowerSlider(3)] _A ("半径", Range(-1, 2.5)) = .5
        [IntRange] [HideInInspector] _B ("", range(0, 9)) = 3
        [HDR] _C ("", Color) = (1, 0.5, 0)
        [Toggle] _D ("", Float) = 1
        [Enum(Low, 2, High, -4)] _E ("", Int) = 2
        [NoScaleOffset] [Unheard(of)] _F ("", 2D) = "grey" {}"#;
    let code =
        "float4 _Tint; float4x4 _Frame; float _Unused; float4 frag() : COLOR { return mul(_Frame, _Tint) * _Time; }";
    let program = program(&shader(properties, &pass("", "vert_img", code)));
    let kinds: Vec<_> =
        program.properties.iter().map(|property| (property.name.as_str(), property.kind.clone())).collect();
    let expected = [
        ("_A", PropertyKind::Number { default: 0.5, range: Some((-1.0, 2.5)), whole: false, power: 3.0 }),
        ("_B", PropertyKind::Number { default: 3.0, range: Some((0.0, 9.0)), whole: true, power: 1.0 }),
        ("_C", PropertyKind::Color { default: Vec4::new(1.0, 0.5, 0.0, 1.0) }),
        ("_D", PropertyKind::Toggle { default: 1.0 }),
        ("_E", PropertyKind::Choice { default: 2.0, options: vec![("Low".into(), 2.0), ("High".into(), -4.0)] }),
        ("_F", PropertyKind::Texture { default: "grey".into() }),
        ("_Frame", PropertyKind::List { len: 16 }),
        ("_Tint", PropertyKind::Vector { default: Vec4::ZERO }),
    ];
    assert_eq!(kinds, expected);
    let [first, second, .., last] = &program.properties[..] else { unreachable!() };
    assert_eq!((first.label.as_str(), first.header.as_deref(), second.hidden), ("半径", Some("Look and feel"), true));
    assert_eq!(last.origin, Origin::Script);
}

#[test]
fn keywords_and_state_follow_the_scenes_values() {
    let code = "#pragma shader_feature RED\n#pragma multi_compile_local _MODE_DIM _MODE_FULL\n#pragma multi_compile __ BLUE
        float4 frag() : COLOR { float4 c = 0;\n#if RED\nc.r = 1;\n#endif\n#ifdef _MODE_DIM\nc.g = 0.5;\n#elif _MODE_FULL\nc.g = 1;\n#endif
        #if defined(BLUE)\nc.b = 1;\n#endif\nreturn c; }";
    let properties = r#"[Toggle(RED)] _Red ("", Float) = 1 [KeywordEnum(Dim, Full)] _Mode ("", Float) = 0
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("", Float) = 2"#;
    let source = Source::new("keywords.shader", shader(properties, &pass("Cull[_Cull]", "vert_img", code)));
    let usual = compile(&source, &NoIncludes, &Default::default()).unwrap();
    for (name, value, expected) in [
        ("_Other", 1.0, [1.0, 0.5, 0.0]),
        ("_Red", 0.0, [0.0, 0.5, 0.0]),
        ("_Mode", 1.0, [1.0, 1.0, 0.0]),
        ("BLUE", 1.0, [1.0, 0.5, 1.0]),
        ("_Cull", 1.0, [0.0; 3]),
    ] {
        let scene = Scene { values: [(name.to_owned(), value.into())].into(), ..flat(1, 1) };
        assert_eq!(usual.suits(&scene.switches()), name == "_Other");
        let program = Arc::new(compile(&source, &NoIncludes, &scene.switches()).unwrap());
        assert_color(&Renderer::Cpu.render(&program, &scene), [0, 0], expected);
    }
}

#[test]
fn passes_inherit_state_tags_and_includes_from_wherever_they_stand() {
    let program = program(&format!(
        r#"shader "" {{ CGINCLUDE #pragma target 3.0
            {WHITE}
            ENDCG
            Category {{ ztest always SubShader {{
                Tags {{ "Queue" = "Geometry" }} Tags {{ "LightMode" = "ForwardBase" }} LOD 100 Fog {{ Mode Off }}
                {} {} Cull Off
            }} SubShader {{ Pass {{ Lighting On CGPROGRAM nonsense ENDCG }} }} }}
            FallBack "Diffuse" }}"#,
        pass("", "vert_img", ""),
        pass("Name \"BACK\" Cull Front", "vert_img", "#include \"unitycg.cginc\""),
    ));
    let states: Vec<_> = program.passes.iter().map(|pass| (pass.state.cull, pass.state.depth_test)).collect();
    assert_eq!(states, [(Cull::Off, Compare::Always), (Cull::Front, Compare::Always)]);
}

#[test]
fn what_we_do_not_run_gets_one_message_that_names_it() {
    let white = pass("", "vert_img", WHITE);
    for (text, words) in [
        (
            shader("", "CGPROGRAM\n#‸pragma surface surf Lambert\nvoid surf(inout SurfaceOutput o) { oops }\nENDCG"),
            "surface shaders",
        ),
        (shader("", &format!("Tags {{ \"RenderPipeline\" = ‸\"UniversalPipeline\" }} {white}")), "URP"),
        (fragment("#include ‸\"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl\""), "URP"),
        (shader("", &format!("‸GrabPass {{ }} {white}")), "GrabPass"),
        (shader("", &format!("‸UsePass \"Other/BASE\" {white}")), "UsePass"),
        (shader("", "‸Pass { Cull Off }"), "fixed-function"),
        (fragment(&format!("#pragma ‸geometry geom\n{WHITE}")), "geometry"),
        (fragment(&format!("‸Texture2D _T; SamplerState sampler_T; {WHITE}")), "Texture2D"),
        (
            fragment(
                "sampler2D _CameraDepthTexture; float4 frag() : COLOR { return tex2D(‸_CameraDepthTexture, oops); }",
            ),
            "depth textures",
        ),
    ] {
        expect(&text, &[words]);
    }
}

#[test]
fn what_is_left_out_is_said_and_the_rest_runs() {
    let lit = "#include \"AutoLight.cginc\"
        float4 frag() : COLOR { float4 c = ‸SHADOW_ATTENUATION(i); ‸UNITY_APPLY_FOG(i.fog, c); return c; }";
    let caster = pass("Tags { \"LightMode\" = ‸\"ShadowCaster\" }", "none", "V2F_SHADOW_CASTER");
    let text = shader("", &format!("{} {caster} ‸UsePass \"VertexLit/SHADOWCASTER\"", pass("", "vert_img", lit)));
    expect(&text, &["shadows", "fog", "`ShadowCaster` pass", "`SHADOWCASTER` pass"]);
    assert_color(&Renderer::Cpu.render(&program(&text.replace('‸', "")), &flat(1, 1)), [0, 0], [1.0; 3]);
}
