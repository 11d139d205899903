//! We accept the Cg that Unity's compiler accepts, and refuse what it refuses.

use std::path::Path;

use fastrand::Rng;
use shadebook::compiler::{Report, Severity, Source, Switches, compile};
use shadebook::disk::DiskIncludes;

use super::{shader, try_compile};

/// Makes a shader of a case, which is written as `verdicts.txt` describes.
pub fn shader_of(case: &str) -> String {
    let (declarations, body) = case.rsplit_once("|||").unwrap_or(("", case));
    let mut code = format!(
        "struct In {{ float4 pos : SV_POSITION; float2 uv : TEXCOORD0; }}; float _A; int _N; sampler2D _T;\n\
         {declarations}\n"
    );
    if !declarations.contains(" vert(") {
        code += "In vert(float4 v : POSITION) { In o; o.pos = v; o.uv = v.xy; return o; }\n";
    }
    if !declarations.contains(" frag(") {
        code += &format!("float4 frag(In i) : SV_Target {{ float x = i.uv.x;\n{body}\n}}\n");
    }
    shader("", &format!("Pass {{ CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n{code}ENDCG }}"))
}

pub fn report_of(text: &str) -> Report {
    try_compile(text).map_or_else(|report| report, |program| program.report)
}

#[test]
fn verdicts_are_unitys() {
    let cases = include_str!("verdicts.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let differs = |line: &&str| {
        let (verdict, case) = line.split_once(' ').unwrap();
        verdict != if try_compile(&shader_of(case)).is_ok() { "accepted" } else { "refused" }
    };
    assert_eq!(cases.filter(differs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn idioms_get_no_warning() {
    for case in [
        "float2 uv = i.pos; float3 c = tex2D(_T, i.pos) * i.pos.xyz; return float4(c, uv.x);",
        "float height = tex2D(_T, i.uv * i.uv + _Time.y) * 2; return height;",
        "float3 grey = x; float level = grey; return level + (float)i.uv;",
        "float4 waves = sin(_Time); return waves + _Time[1] + _Time.yyyy;",
        "return normalize(i.pos - i.pos.wzyx) + normalize(float4(i.uv, 0, 1)) + normalize(i.pos.xyz).x;",
        "float4 c; c.rgb = x; c *= 2; c.a = 1; return c;",
        "float a; if (x > 0) a = 1; else if (x < -1) return 0; else a = 2; return a;",
        "float a[40]; for (int k = 0; k < 40; k++) a[k] = x * k; return a[39] + a[_N];",
        "float a, b; sincos(x, a, b); int k, j; for (k = 0, j = 9; k < j; k++, j--) a += b; return a;",
        "for (int k = 0; k < 2; k++) x++; for (int k = 0; k < 3; k++) x++; for (int i = 0; i < 2; i++) x++; return x;",
        "for (int k = 0; k < 3; k++) x += k > 0 ? 6 / k : 1.0 / k; return x;",
    ] {
        assert_eq!(report_of(&shader_of(case)).to_string(), "", "{case}");
    }
}

#[test]
fn our_own_shaders_get_no_warning() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries =
        |folder: &Path| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let mut folders = entries(&root.join("shaders"));
    folders.extend(["assets/sources", "benches/shaders"].map(|folder| root.join(folder)));
    let mut paths: Vec<_> = folders.iter().flat_map(|folder| entries(folder)).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "shader"));
    assert!(paths.len() > 60);
    for path in paths {
        let source = Source::new(path.to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let program =
            compile(&source, &DiskIncludes::default(), &Switches::new()).unwrap_or_else(|report| panic!("{report}"));
        assert_eq!(program.report.to_string(), "");
    }
}

/// A variable of a random program, by the rules that `verdicts.txt` shows one at a time.
#[derive(Clone, Copy, Default)]
struct Model {
    is_set_on_some_path: bool,
    is_set_on_all_paths: bool,
    /// The worst that was read to compute the value.
    fault: Option<Severity>,
}

impl Model {
    const SET: Self = Self { is_set_on_some_path: true, is_set_on_all_paths: true, fault: None };

    fn computed_from(operands: &[Self]) -> Self {
        let own = |it: &Self| match (it.is_set_on_some_path, it.is_set_on_all_paths) {
            (false, _) => Some(Severity::Error),
            (true, false) => Some(Severity::Warning),
            (true, true) => None,
        };
        Self { fault: operands.iter().flat_map(|it| [own(it), it.fault]).flatten().min(), ..Self::SET }
    }

    fn either(self, other: Self) -> Self {
        Self {
            is_set_on_some_path: self.is_set_on_some_path || other.is_set_on_some_path,
            is_set_on_all_paths: self.is_set_on_all_paths && other.is_set_on_all_paths,
            fault: [self.fault, other.fault].into_iter().flatten().min(),
        }
    }
}

#[test]
fn a_variable_with_no_value_matters_just_when_the_result_needs_it() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let mut variables = [Model::default(); 3];
        let mut body = "float v0, v1, v2;".to_owned();
        for step in 0..random.u8(2..9) {
            let [target, a, b] = [(); 3].map(|()| random.usize(..3));
            let (value, mut model) = match random.u8(..4) {
                0 => (format!("v{a}"), variables[a]),
                1 => (format!("v{a} * sin(v{b})"), Model::computed_from(&[variables[a], variables[b]])),
                _ => (format!("x + {step}"), Model::SET),
            };
            if random.u8(..3) == 0 {
                body += &format!(" if (x > {step})");
                model = model.either(variables[target]);
            }
            body += &format!(" v{target} = {value};");
            variables[target] = model;
        }
        body += " return v0 * 2;";
        let worst = report_of(&shader_of(&body)).diagnostics.first().map(|diagnostic| diagnostic.severity());
        assert_eq!(worst, Model::computed_from(&variables[..1]).fault, "{body}");
    }
}
