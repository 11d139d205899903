//! What Unity accepts runs here and gives its values, and what Unity refuses is refused. The verdicts on Cg are those
//! of Unity's compiler with Unity's own includes, and those on ShaderLab follow its manual.

mod includes;
mod messages;
mod shaderlab;
pub mod snapshot;
mod values;

use std::sync::Arc;

use glam::UVec2;
use shadebook::compiler::{Includes, NoIncludes, Program, Report, Source, Switches, Unreadable, compile};
use shadebook::cpu;
use shadebook::scene::Scene;

/// The parts of a one-pass shader that a test cares about.
#[derive(Clone, Copy)]
struct Shader<'a> {
    properties: &'a str,
    /// What stands in the `SubShader` before the pass.
    subshader: &'a str,
    /// What stands in the `Pass` before the program.
    pass: &'a str,
    /// What stands in the program before its own structs and functions.
    head: &'a str,
    /// Further fields of `Passed`, the vertex shader's output.
    fields: &'a str,
    /// Further statements of the vertex shader, which fills `o` from `v`.
    vertex: &'a str,
    /// The body of the fragment shader, which is given `i`.
    fragment: &'a str,
}

const PLAIN: Shader = Shader {
    properties: "",
    subshader: "",
    pass: "",
    head: "#include \"UnityCG.cginc\"",
    fields: "",
    vertex: "",
    fragment: "return 1;",
};

const FORWARD_BASE: &str = r#"Tags { "LightMode" = "ForwardBase" }"#;

impl Shader<'_> {
    fn text(self) -> String {
        let Self { properties, subshader, pass, head, fields, vertex, fragment } = self;
        format!(
            "Shader \"Test\" {{ Properties {{
                {properties}
            }} SubShader {{
                {subshader}
                Pass {{
                    {pass}
                    CGPROGRAM
                    #pragma vertex vert
                    #pragma fragment frag
                    {head}
                    struct Corner {{ float4 vertex : POSITION; float2 uv : TEXCOORD0; }};
                    struct Passed {{ float4 pos : SV_POSITION; float2 uv : TEXCOORD0; {fields} }};
                    Passed vert(Corner v) {{
                        Passed o = (Passed)0;
                        o.pos = UnityObjectToClipPos(v.vertex);
                        o.uv = v.uv;
                        {vertex}
                        return o;
                    }}
                    float4 frag(Passed i) : SV_Target {{
                        {fragment}
                    }}
                    ENDCG
                }}
            }} }}"
        )
    }
}

fn in_hlsl(text: &str) -> String {
    text.replace("CGPROGRAM", "HLSLPROGRAM").replace("ENDCG", "ENDHLSL")
}

/// The files beside the shader, each a name and a text.
struct Beside<'a>(&'a [(&'a str, &'a str)]);

impl Includes for Beside<'_> {
    fn find(&self, name: &str, _from: &Source) -> Option<Result<Source, Unreadable>> {
        self.0.iter().find(|&&(known, _)| known == name).map(|&(name, text)| Ok(Source::new(name, text)))
    }
}

fn compile_with(text: &str, includes: &dyn Includes) -> Result<Program, Report> {
    compile(&Source::new("test.shader", text), includes, &Switches::new())
}

#[track_caller]
fn accepted(text: &str) -> Program {
    compile_with(text, &NoIncludes).unwrap_or_else(|report| panic!("{report}"))
}

#[track_caller]
fn refused(text: &str) -> Report {
    compile_with(text, &NoIncludes).err().unwrap_or_else(|| panic!("this should be refused:\n{text}"))
}

#[track_caller]
fn assert_silent(text: &str) {
    let report = accepted(text).report;
    assert!(report.diagnostics.is_empty(), "{report}");
}

/// The red, green and blue at the middle of a quad.
fn centre(program: Program, scene: Scene) -> [u8; 3] {
    let [red, green, blue, _] = cpu::render(&Arc::new(program), &scene).unwrap().get_pixel(0, 0).0;
    [red, green, blue]
}

fn one_pixel() -> Scene {
    Scene::flat(UVec2::ONE)
}

#[track_caller]
fn color(text: &str) -> [u8; 3] {
    centre(accepted(text), one_pixel())
}
