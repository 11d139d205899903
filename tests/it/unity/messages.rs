//! The messages about ShaderLab, directives and includes, as a student reads them.

use super::snapshot::{assert_snapshot, messages};
use super::*;

#[test]
fn each_mistake_reads_as_it_should() {
    let properties = |properties| Shader { properties, ..PLAIN }.text();
    let subshader = |subshader| Shader { subshader, ..PLAIN }.text();
    let pass = |pass| Shader { pass, ..PLAIN }.text();
    let head = |head| Shader { head, ..PLAIN }.text();
    let fragment = |fragment| Shader { fragment, ..PLAIN }.text();
    let reading = |properties, head, fragment| Shader { properties, head, fragment, ..PLAIN }.text();
    let glow = r#"[Toggle] _Glow ("Glow", Float) = 1"#;
    let shadertoy = "void mainImage(out vec4 fragColor, in vec2 fragCoord) { fragColor = vec4(1.0); }";
    let shadows = "#pragma multi_compile_fwdbase\n#include \"UnityCG.cginc\"\n#include \"AutoLight.cginc\"";
    let fog = "#pragma multi_compile_fog\n#include \"UnityCG.cginc\"";
    let cases = [
        (
            "a Shader Graph file",
            "{\n\"m_SGVersion\": 3,\n\"m_Type\": \"UnityEditor.ShaderGraph.GraphData\"\n}".to_owned(),
        ),
        ("a Shadertoy file", shadertoy.to_owned()),
        ("Shadertoy code inside a pass", head(shadertoy)),
        ("only a SubShader for URP", subshader(r#"Tags { "RenderPipeline" = "UniversalPipeline" }"#)),
        ("a program outside a pass", subshader("CGPROGRAM float x; ENDCG")),
        ("a Fallback inside the SubShader", subshader("Fallback Off")),
        ("a pass inside a pass", pass("Pass { }")),
        ("a stencil command outside its block", pass("Ref 1")),
        ("another command inside it", pass("Stencil { ZTest Always }")),
        ("a blend that few platforms have", pass("Blend One One BlendOp Multiply")),
        ("a semicolon after a property", properties(r#"_Gain ("Gain", Float) = 1;"#)),
        ("a property twice", properties(r#"_Gain ("Gain", Float) = 1 _Gain ("Again", Float) = 2"#)),
        ("a default of the wrong form", properties(r#"_Tint ("Tint", Color) = 1"#)),
        ("no fragment pragma", PLAIN.text().replace("#pragma fragment frag", "")),
        ("a stray #endif", head("#endif")),
        ("#error", head("#error needs a normal map")),
        ("#warning", head("#warning it isn't finished")),
        ("a misspelt include", head("#include \"UnityGC.cginc\"")),
        ("an include that only Unity has", head("#include \"UnitySprites.cginc\"")),
        ("a function that only Unity has", fragment("return DecodeLightmap(1).r;")),
        ("a variable of another include", fragment("return _LightColor0;")),
        ("a macro of another include", Shader { fields: "SHADOW_COORDS(1)", ..PLAIN }.text()),
        ("Unity's variable declared again", head("uniform float4 _Time;")),
        ("Unity's name for a variable of one's own", head("float _Time;")),
        ("a fixed type that Unity lacks", head("fixed2x3 _Shear;")),
        ("shadows with no room for them", Shader { head: shadows, vertex: "TRANSFER_SHADOW(o)", ..PLAIN }.text()),
        ("fog in a slot that is taken", Shader { head: fog, fields: "UNITY_FOG_COORDS(0)", ..PLAIN }.text()),
        ("a test for the stage", head("#ifdef SHADER_STAGE_VERTEX\n#endif")),
        (
            "a misspelt tag",
            Shader {
                pass: r#"Tags { "LightModel" = "ForwardBase" }"#,
                fragment: "return _WorldSpaceLightPos0;",
                ..PLAIN
            }
            .text(),
        ),
        ("a misspelt LightMode", pass(r#"Tags { "LightMode" = "FowardBase" }"#)),
        ("a misspelt queue", subshader(r#"Tags { "Queue" = "Transparant+1" } ZWrite Off"#)),
        ("no depth in the opaque queue", pass("ZWrite Off")),
        ("a queue in the pass, where Unity ignores it", pass(r#"Tags { "Queue" = "Transparent" } ZWrite Off"#)),
        ("light with no LightMode", fragment("return _WorldSpaceLightPos0;")),
        ("the sky's light with no LightMode", fragment("return ShadeSH9(float4(0, 1, 0, 1)).r;")),
        (
            "a variable in another case",
            reading(r#"_Gain ("", Float) = 1 _Size ("", Float) = 1"#, "float _gain;", "return _gain;"),
        ),
        (
            "a variable of another name",
            reading(r#"_Tint ("", Color) = (1, 1, 1, 1)"#, "float4 _Color;", "return _Color;"),
        ),
        (
            "the tiling of a misspelt texture",
            reading(r#"_MainTex ("", 2D) = "" {}"#, "float4 _Maintex_ST;", "return _Maintex_ST;"),
        ),
        (
            "a misspelt property in a command",
            Shader { properties: r#"_Culling ("", Float) = 2"#, pass: "Cull [_Culing]", ..PLAIN }.text(),
        ),
        ("a toggle's keyword wrong in the pragma", reading(glow, "#pragma shader_feature _GLOW", "return 1;")),
        (
            "a toggle's keyword wrong in the test",
            reading(glow, "#pragma shader_feature _GLOW_ON\n#ifdef GLOW_ON\n#endif", "return 1;"),
        ),
        ("a toggle's keyword with no pragma", reading(glow, "#ifdef _GLOW_ON\n#endif", "return 1;")),
    ];
    let read = |(title, text): &(&str, String)| {
        let report = compile_with(text, &NoIncludes).map_or_else(|report| report, |program| program.report);
        assert!(!report.diagnostics.is_empty(), "nothing is said of {title}");
        format!("# {title}\n{}", messages(&report))
    };
    assert_snapshot("tests/it/unity/messages.txt", &cases.iter().map(read).collect::<Vec<_>>().join("\n"));
}
