//! Input past a limit is refused by name, and input just short of one fits a thread's usual stack.

use shadebook::compiler::{Includes, Limit, Problem, ShaderlabProblem, Source, Unreadable, compile};

use super::{Renderer, assert_color, flat, fragment, pass, program, shader, try_compile};

fn returning(declarations: &str, value: &str) -> String {
    fragment(&format!("{declarations}\nfloat4 frag(v2f_img i) : COLOR {{ float x = i.uv.x; return {value}; }}"))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|index| line(index) + "\n").collect()
}

/// Shaders that give 0.5 at the frame's centre, and nest `depth` deep in one way each.
fn nestings(depth: usize) -> Vec<String> {
    let wrapped = |open: &str, close: &str| format!("{}x{}", open.repeat(depth), close.repeat(depth));
    let function = |body: String| returning(&format!("float f(float x) {{ {body} return x; }}"), "f(x)");
    let calls = lines(depth / 2, |k| format!("float f{k}(float x) {{ return f{}(x); }}", k - 1));
    let structs = lines(depth, |k| format!("struct S{k} {{ S{} inner; }};", k - 1));
    vec![
        returning("", &wrapped("(", ")")),
        returning("", &wrapped("abs(", ")")),
        returning("", &wrapped("+ ", "")),
        returning("", &wrapped("", " + 0")),
        returning("", &wrapped("", ".x")),
        returning("#define SAME(a) a", &format!("{}x{}", "SAME(".repeat(depth), ")".repeat(depth))),
        returning(&format!("float f0(float x) {{ return x; }}\n{calls}"), &format!("f{}(x)", depth / 2)),
        returning(&format!("struct S0 {{ float x; }};\n{structs}"), &format!("(float)(S{depth})x")),
        function("{".repeat(depth) + &"}".repeat(depth)),
        function("if (x > 2) x = 0; else ".repeat(depth) + ";"),
        function("while (x > 2) ".repeat(depth) + "x = 0;"),
    ]
}

#[test]
fn deep_nesting_below_the_limit_runs() {
    for text in nestings(Limit::Nesting.value() - 16) {
        let program = program(&text);
        assert_color(&Renderer::Cpu.render(&program, &flat(1, 1)), [0, 0], [0.5; 3]);
    }
}

#[track_caller]
fn refusal(text: &str) -> Limit {
    match &try_compile(text).map(drop).unwrap_err().diagnostics[..] {
        [only] if let Problem::OverLimit(limit) = only.problem => limit,
        others => panic!("{others:?}"),
    }
}

#[test]
fn each_limit_refuses_with_one_message() {
    nestings(600).iter().for_each(|text| assert_eq!(refusal(text), Limit::Nesting));
    assert_eq!(refusal(&shader("", &"Category { ".repeat(10_000))), Limit::Nesting);

    let macros = lines(40, |k| format!("#define M{k} M{0} M{0}", k - 1));
    assert_eq!(refusal(&returning(&macros, "M40")), Limit::Tokens);
    assert_eq!(
        refusal(&returning("#define D(a) a a", &format!("{}x{}", "D(".repeat(40), ")".repeat(40)))),
        Limit::Tokens
    );
    let calls = lines(40, |k| format!("float f{k}(float x) {{ return f{0}(x) + f{0}(x + 1); }}", k - 1));
    assert_eq!(refusal(&returning(&format!("float f0(float x) {{ return x; }}\n{calls}"), "f40(x)")), Limit::Expansion);
    let chain = lines(15, |k| format!("float f{k}(float x) {{ return f{0}(f{0}(x)); }}", k - 1));
    assert_eq!(
        refusal(&returning(&format!("float f0(float x) {{ return sin(x * x); }}\n{chain}"), "f15(x)")),
        Limit::Operations
    );

    assert_eq!(refusal(&returning("static float huge[2000000000];", "0")), Limit::Numbers);
    assert_eq!(refusal(&returning("struct A { float4x4 a[500]; }; struct B { A a, b; };", "0")), Limit::Numbers);
    assert_eq!(refusal(&returning("float4 a[2000], b[2000], c[2000];", "a[0] + b[0] + c[0]")), Limit::Uniforms);
    let reads = lines(17, |k| format!("+ tex2D(t{k}, x)"));
    assert_eq!(refusal(&returning(&lines(17, |k| format!("sampler2D t{k};")), &reads)), Limit::Textures);
    assert_eq!(refusal(&shader("", &pass("", "vert_img", "").repeat(65))), Limit::Passes);
    let wide =
        "float4 vert(float4 v : POSITION, out float many[60] : A) : POSITION { many = (float[60])v.x; return v; }
        float4 frag(float4 at : POSITION, float many[60] : A) : COLOR { return many[at.x]; }";
    assert_eq!(refusal(&shader("", &pass("", "vert", wide))), Limit::Varyings);
}

struct Files(fn(&str) -> String);

impl Includes for Files {
    fn find(&self, name: &str, _from: &Source) -> Option<Result<Source, Unreadable>> {
        (name != "UnityCG.cginc").then(|| Ok(Source::new(name, self.0(name))))
    }
}

#[test]
fn include_cycles_and_chains_end() {
    let problem = |files| {
        let source = Source::new("test.shader", returning("#include \"a\"", "0"));
        compile(&source, &Files(files), &Default::default())
            .err()
            .map(|mut report| report.diagnostics.remove(0).problem)
    };
    assert_eq!(
        problem(|_| "#include \"a\"".into()),
        Some(Problem::Shaderlab(ShaderlabProblem::IncludeCycle("a".into())))
    );
    assert_eq!(problem(|name| format!("#include \"{name}a\"")), Some(Problem::OverLimit(Limit::Includes)));
    let doubling =
        |name: &str| if name.len() < 30 { format!("#include \"{name}a\"\n").repeat(2) } else { String::new() };
    assert_eq!(problem(doubling), Some(Problem::OverLimit(Limit::Tokens)));
    assert_eq!(problem(|_| "#ifndef A\n#define A\n#include \"a\"\n#endif".into()), None);
    assert_eq!(problem(|_| "#pragma once\n#include \"a\"".into()), None);
}
