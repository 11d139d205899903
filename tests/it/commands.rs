//! The commands, through the binary, from an empty folder and with no display.

use std::process::{Command, Stdio};

use serde_json::{Value, json};
use shadebook::course::Course;
use shadebook::files::samples;
use shadebook::language::Language;
use shadebook::scene::Picture;

use crate::exports::frames;
use crate::pictures::png_with_profile;
use crate::support::{Scratch, shader};
use crate::text_files::dialects;

const ENDLESS: &str = "float x = 0;\nwhile (x >= 0) x += i.uv.x;\nreturn x;";

struct Outcome {
    out: String,
    err: String,
}

impl Outcome {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(self.err.contains(words), "no `{words}` in: {}", self.err);
        self
    }
}

#[track_caller]
fn finish(command: &mut Command, status: i32) -> Outcome {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{out}{err}");
    Outcome { out, err }
}

impl Scratch {
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shadebook"));
        command.args(line.split_whitespace()).current_dir(self.folder());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    #[track_caller]
    fn run(&self, line: &str, status: i32) -> Outcome {
        finish(&mut self.command(line), status)
    }

    #[track_caller]
    fn render(&self, line: &str) -> Picture {
        self.run(&format!("render {line} --renderer cpu -o out.png"), 0);
        image::open(self.path("out.png")).unwrap().into_rgba8()
    }

    /// The colour of a frame of one pixel.
    #[track_caller]
    fn colour(&self, line: &str) -> [u8; 4] {
        self.render(&format!("{line} --size 1x1"))[(0, 0)].0
    }
}

fn with_shader(properties: &str, declarations: &str, code: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.shader", shader(properties, declarations, code));
    scratch
}

#[test]
fn list_gives_a_step_a_line_in_either_language() {
    let (scratch, course) = (Scratch::new(), Course::built_in());
    for (line, language) in [("list", Language::English), ("list --lang zh", Language::Chinese)] {
        let expected = course.steps().map(|step| format!("{}\t{}\n", step.number, step.title.get(language)));
        assert_eq!(scratch.run(line, 0).out, expected.collect::<String>());
    }
}

#[test]
fn every_help_has_examples() {
    for command in ["", "check", "render", "compare", "inspect", "bench", "grade"] {
        let help = Scratch::new().run(&format!("{command} --help"), 0).out;
        assert!(help.contains(&format!("Examples:\n  shadebook {command}")), "{help}");
    }
}

#[test]
fn wrong_usage_exits_2_and_bad_input_1() {
    let scratch = with_shader("_Tint (\"\", Color) = (1,1,1,1) _Tex (\"\", 2D) = \"white\" {}", "", "return 1;");
    let refused =
        |flags: &str, status| scratch.run(&format!("render a.shader --renderer cpu -o out.png {flags}"), status);
    for flags in [
        "--size 0x4",
        "--size 9",
        "--time nan",
        "--camera 1,2",
        "--light 0,0,0",
        "--background 255,0,0",
        "--set _Tint",
        "--fps 5",
        "--wrap tile",
        "-I nowhere",
    ] {
        refused(flags, 2);
    }
    refused("--size 100000x100000", 2).says("8192");
    refused("--set _Tnit=1", 1).says("_Tnit").says("_Tint");
    refused("--set _Tint=red", 1).says("R,G,B");
    refused("--set _Tex=gone.png", 1).says("gone.png");
    refused("--wrap _Tint=clamp", 1).says("not a texture");
    refused("--mesh teapot", 1).says("sphere");
    refused("--seconds -1", 1).says("seconds");
    scratch.run("render a.shader -o out.mp4", 2);
    scratch.run("render a.shader --renderer cpu -o nowhere/out.png", 1).says("nowhere/out.png");
    scratch.run("render 99.9 -o out.png", 1).says("shadebook list");
    scratch.run("render gone.shader -o out.png", 1).says("gone.shader");
    scratch.run("inspect a.shader --size 4x4 --pixel 4,0", 1).says("outside");
    assert_eq!(scratch.folder().read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_fills_the_frame_with_v_running_up() {
    let picture = with_shader("", "", "return float4(i.uv, _Time.y, 0);").render("a.shader --size 5x3 --time 0.2");
    for (x, y, pixel) in picture.enumerate_pixels() {
        let expected = [(f64::from(x) + 0.5) / 5.0, 1.0 - (f64::from(y) + 0.5) / 3.0, 0.2, 1.0];
        assert!(pixel.0.iter().zip(expected).all(|(&byte, exact)| (f64::from(byte) - 255.0 * exact).abs() <= 0.501));
    }
}

#[test]
fn set_follows_the_propertys_type() {
    let properties =
        r#"_Gain ("", Float) = 1 _Tint ("", Color) = (0,0,0,0) [KeywordEnum(Plain, Swapped)] _Mode ("", Float) = 0"#;
    let code = "#pragma multi_compile _MODE_PLAIN _MODE_SWAPPED\nfloat4 c = _Tint * _Tint.a * -_Gain + _Script.xyxy;\n\
                #ifdef _MODE_SWAPPED\nc = c.bgra;\n#endif\nreturn c;";
    let scratch = with_shader(properties, "float _Gain; float4 _Tint; float2 _Script;", code);
    let line = "a.shader --set _Gain=-2 --set _Tint=0.1,0.2,0.3";
    assert_eq!(scratch.colour(line), [51, 102, 153, 255]);
    assert_eq!(scratch.colour(&format!("{line} --set _Script=0.2,-0.4")), [102, 0, 204, 255]);
    for mode in ["1", "swapped"] {
        assert_eq!(scratch.colour(&format!("{line} --set _Mode={mode}")), [153, 102, 51, 255]);
    }
}

#[test]
fn a_picture_is_read_with_the_wrap_and_filter_asked_for() {
    let code = "return tex2Dlod(_Tex, float4(TRANSFORM_TEX(i.uv, _Tex), 0, 0));";
    let scratch = with_shader(r#"_Tex ("", 2D) = "white" {}"#, "sampler2D _Tex; float4 _Tex_ST;", code);
    Picture::from_fn(4, 1, |x, _| [60 * x as u8, 0, 0, 255].into()).save(scratch.path("a=1,2.png")).unwrap();
    let red_at =
        |u, flags| scratch.colour(&format!("a.shader --set _Tex=a=1,2.png --set _Tex_ST=0,0,{u},0.5 {flags}"))[0];
    assert_eq!(["", "--wrap clamp", "--wrap _Tex=mirror"].map(|flags| red_at(1.375, flags)), [60, 180, 120]);
    assert_eq!(["", "--filter point"].map(|flags| red_at(0.4375, flags)), [75, 60]);
    assert_eq!(
        scratch.colour("a.shader --set _Tex=lava-ramp --set _Tex_ST=0,0,0.8,0.5 --filter point"),
        [255, 220, 60, 255]
    );
}

#[test]
fn set_overrides_a_steps_button() {
    let scratch = Scratch::new();
    for (name, colour) in [("a.png", [200, 0, 0, 255]), ("b.png", [0, 0, 200, 255])] {
        Picture::from_pixel(2, 2, colour.into()).save(scratch.path(name)).unwrap();
    }
    let wipe = "29 --set _TextureA=a.png --set _TextureB=b.png --set _StartTime=100";
    assert_eq!(scratch.render(&format!("{wipe} --time 100 --size 8x8"))[(0, 0)].0, [200, 0, 0, 255]);
    assert_eq!(scratch.render(&format!("{wipe} --time 130 --size 8x8"))[(0, 0)].0, [0, 0, 200, 255]);
}

#[test]
fn mesh_camera_light_and_background_make_the_scene() {
    let scratch = with_shader("", "float4 _LightColor0;", "return _LightColor0 * -_WorldSpaceLightPos0.x;");
    let flags = "--size 101x101 --camera 0,0,-2.5 --light -3,4,0 --light-color 1,0,1 --background 0,0.2,0";
    scratch.write("square.obj", "v -.5 -.5 -.5\nv -.5 .5 -.5\nv .5 .5 -.5\nv .5 -.5 -.5\nf 1 2 3 4\n");
    for mesh in ["cube", "square.obj"] {
        let picture = scratch.render(&format!("a.shader --mesh {mesh} {flags}"));
        assert_eq!([picture[(50, 50)].0, picture[(0, 0)].0], [[153, 0, 153, 255], [0, 51, 0, 255]]);
        // The near face is 2 away, so it reaches 50.5 × 0.25 / tan 30° = 21.9 pixels from the centre.
        assert_eq!((0..101).filter(|&x| picture[(x, 50)][0] != 0).count(), 43, "{mesh}");
    }
    let wires = scratch.render(&format!("a.shader --mesh cube --view wireframe {flags}"));
    assert!(wires.pixels().all(|pixel| pixel.0 != [153, 0, 153, 255]) && wires.pixels().any(|pixel| pixel[0] != 0));
}

#[test]
fn an_animation_starts_at_the_time_given() {
    let scratch = with_shader("", "", "return _Time.y * 0.4;");
    for name in ["out.gif", "out.png"] {
        scratch.run(&format!("render a.shader --renderer cpu --size 3x3 --time 0.5 --seconds 2 --fps 2 -o {name}"), 0);
        assert!(frames(&scratch.path(name)).iter().map(|frame| frame.buffer()[(1, 1)][0]).eq([51, 102, 153, 204]));
    }
}

#[test]
fn shaders_and_includes_run_however_they_were_saved() {
    let (scratch, include) = (Scratch::new(), "// 颜色\n#define TINT \\\n    float4(0.2, 0.4, 0.6, 1)\n");
    let main = shader("", "#include \"tint.cginc\"", "// 返回颜色\nreturn TINT;");
    let saved = |text| dialects(text).into_iter().chain([encoding_rs::GBK.encode(text).0.into_owned()]);
    for (main, include) in saved(&main).zip(saved(include)) {
        scratch.write("a.shader", main);
        scratch.write("lib/Tint.cginc", include);
        assert_eq!(scratch.colour("a.shader -I lib"), [51, 102, 153, 255]);
    }
    scratch.run("check a.shader", 1).says("a.shader:6:").says("tint.cginc");
}

/// The shader with a pass that is left out of its picture, and so gives a warning.
fn with_shadow_pass(shader: &str) -> String {
    let program = "CGPROGRAM\n#pragma vertex v\n#pragma fragment f\nENDCG";
    shader.replacen("Pass {", &format!("Pass {{ Tags {{ \"LightMode\" = \"ShadowCaster\" }} {program} }} Pass {{"), 1)
}

#[test]
fn check_goes_on_past_a_broken_file_and_says_what_is_left_out() {
    let scratch = with_shader("", "", "return 1;");
    scratch.write("broken.shader", shader("", "", "return  nothing;"));
    scratch.write("shadow.shader", with_shadow_pass(&shader("", "", "return 1;")));
    scratch
        .run("check broken.shader gone.shader a.shader", 1)
        .says("broken.shader:8:9")
        .says("gone.shader")
        .says("a.shader: ok");
    scratch.run("check shadow.shader", 0).says("shadow.shader:2:").says("ShadowCaster");
    assert!(scratch.run("check a.shader --wgsl", 0).out.contains("@fragment"));
    scratch.run("check .", 1);
}

#[test]
fn an_endless_loop_exits_1_with_its_line() {
    let scratch = with_shader("", "", ENDLESS);
    for line in [
        "render a.shader --renderer cpu -o out.png",
        "render a.shader --seconds 1 -o out.gif",
        "inspect a.shader --pixel 1,1",
    ] {
        scratch.run(line, 1).says("a.shader:9:");
    }
    assert_eq!(scratch.folder().read_dir().unwrap().count(), 1);
}

#[test]
fn inspect_gives_each_assignment_and_hazard() {
    let code =
        "float2 p = i.uv * 2 - 1;\nfloat len = length(p);\nfloat2 ray = p / len;\nreturn float4(len * 0.4, 0, 0, 1);";
    let scratch = with_shader("", "", code);
    let at = |pixel| scratch.run(&format!("inspect a.shader --size 4x4 --pixel {pixel} --json"), 0).json();
    let corner = at("0,3");
    let trace = corner["trace"].as_array().unwrap();
    let places = trace.iter().map(|step| json!([step["pass"], step["file"], step["line"], step["name"]]));
    assert!(places.eq([(8, "p"), (9, "len"), (10, "ray")].map(|(line, name)| json!([0, "a.shader", line, name]))));
    assert_eq!(trace[0]["value"], json!([-0.75, -0.75]));
    assert!((corner["color"][0].as_f64().unwrap() - 0.4 * 0.75 * 2_f64.sqrt()).abs() < 0.5 / 255.0);
    assert_eq!(corner["hazards"], json!([]));

    let centre = "inspect a.shader --size 1x1 --pixel 0,0";
    let json = scratch.run(&format!("{centre} --json"), 0).json();
    assert_eq!(json["trace"][2]["value"], json!(["NaN", "NaN"]));
    assert_eq!([&json["hazards"][0]["line"], &json["hazards"][0]["kind"]], [&json!(10), &json!("0/0")]);
    let text = scratch.run(&format!("{centre} --vertices"), 0).out;
    assert!(["len = 0\n", "a.shader:10:", "0/0", "corner 2"].iter().all(|words| text.contains(words)), "{text}");
}

/// The finished ripple of step 28.4, from its formulas rather than from its solution.
const RIPPLE: &str = "float2 ray = i.uv - 0.5;
    float strength = 0.5 - 0.5 * sin(6.2831853 * _Time.y / _Duration);
    return tex2D(_MainTex, i.uv + normalize(ray) * strength * 0.03 * cos(4 * _Time.y - 24 * length(ray)));";

fn ripple_answer(declarations: &str, code: &str) -> String {
    let properties = r#"_MainTex ("", 2D) = "white" {} _Duration ("", Float) = 1"#;
    shader(properties, &format!("sampler2D _MainTex; float _Duration;\n{declarations}"), code)
}

#[test]
fn grade_gives_a_line_for_each_file_whatever_is_wrong_with_it() {
    let (scratch, course) = (Scratch::new(), Course::built_in());
    let exercise = course.find("28.4").unwrap().exercise.as_ref().unwrap();
    scratch.write("right.shader", ripple_answer("", RIPPLE));
    scratch.write("starter.shader", &*exercise.starter.text);
    scratch.write("broken.shader", "Shader {");
    scratch.write("endless.shader", shader("", "", ENDLESS));
    let class = "grade 28.4 broken.shader gone.shader endless.shader starter.shader right.shader";

    let outcome = scratch.run(class, 1);
    assert!(outcome.says("1 of 5").out.lines().map(|line| &line[..4]).eq(["FAIL", "FAIL", "FAIL", "FAIL", "pass"]));
    let json = scratch.run(&format!("{class} --json"), 1).json();
    let verdicts = json["results"].as_array().unwrap().iter().map(|result| result["verdict"].as_str().unwrap());
    assert!(verdicts.eq(["broken", "unreadable", "broken", "differs", "passed"]));
    scratch.run("grade 28.4 right.shader", 0);
    scratch.run("grade 0.1 right.shader", 1).says("28.4");
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn compare_and_bench_give_their_figures() {
    let scratch = with_shader("", "", "return float4(0.2, 0.4, 0.6, 1);");
    let is_software = shadebook::gpu::Gpu::headless().unwrap().is_software();
    scratch.run("render a.shader --size 8x8 -o out.png", 0).says(if is_software { "on the CPU" } else { "on the GPU" });
    let json = scratch.run("compare a.shader --size 8x8 --json -o sheet.png", 0).json();
    assert_eq!([&json["pass"], &json["max_error"], &json["within_2"]], [&json!(true), &json!(0), &json!(1.0)]);
    assert_eq!(image::image_dimensions(scratch.path("sheet.png")).unwrap(), (3 * 8 + 2 * 8, 8));
    assert_eq!(scratch.run("compare a.shader 28 --size 8x8 --require 0", 0).out.matches("pass\n").count(), 2);

    let json = scratch.run("bench a.shader 28 --size 8x8 --frames 1 --json", 0).json();
    for figure in ["gpu_ms", "cpu_ms"] {
        let [mean, a, b] = [&json, &json["targets"][0], &json["targets"][1]].map(|row| row[figure].as_f64().unwrap());
        assert!((mean / (a * b).sqrt() - 1.0).abs() < 1e-9 && json["adapter"].is_string());
    }
    assert!(scratch.run("bench a.shader 28 --size 8x8 --frames 1", 0).out.contains("geometric mean"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_or_adapter_the_message_says_what_to_do() {
    let scratch = with_shader("", "", "return 1;");
    scratch.run("", 1).says("no display").says("shadebook render");
    let without_adapter = |line, status| {
        let hidden = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
        finish(scratch.command(line).envs(hidden.map(|variable| (variable, scratch.path("none.json")))), status)
    };
    without_adapter("render a.shader -o out.png", 0).says("on the CPU");
    for line in ["render a.shader --renderer gpu -o out.png", "compare a.shader", "bench a.shader"] {
        without_adapter(line, 1).says("mesa-vulkan-drivers");
    }
    assert!(without_adapter("bench a.shader --renderer cpu --frames 1 --json", 0).json()["gpu_ms"].is_null());
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let scratch = Scratch::new();
    assert_eq!(finish(scratch.command("list").stdout(closed()), 0).err, "");
    finish(scratch.command("grade 28.4 gone.shader").stdout(closed()).stderr(closed()), 1);
}

#[test]
fn the_sample_pictures_sources_compile() {
    let sources = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sources");
    let shaders = samples::names().chain(["icon"]).map(|name| sources.join(format!("{name}.shader")));
    finish(Scratch::new().command("check").args(shaders), 0);
}

#[test]
fn no_output_replaces_an_input() {
    let scratch = with_shader(r#"_Tex ("", 2D) = "white" {}"#, "#include \"include.png\"", "return 1;");
    Picture::new(2, 2).save(scratch.path("own.png")).unwrap();
    scratch.write("include.png", "");
    scratch.write("shader.png", shader("", "", "return 1;"));
    scratch.write("mesh.gif", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    std::fs::hard_link(scratch.path("own.png"), scratch.path("linked.png")).unwrap();
    for (name, text) in crate::course::example() {
        scratch
            .write(format!("grey/{name}"), text.replace("[sliders]", "[scene]\npictures._A = '../own.png'\n[sliders]"));
    }
    let contents = || {
        ["own.png", "linked.png", "include.png", "shader.png", "mesh.gif"]
            .map(|name| std::fs::read(scratch.path(name)).unwrap())
    };
    let before = contents();

    for line in [
        "a.shader --set _Tex=own.png -o own.png",
        "a.shader --set _Tex=own.png -o grey/../own.png --seconds 1",
        "a.shader --set _Tex=./own.png -o linked.png",
        "a.shader --mesh mesh.gif -o mesh.gif",
        "a.shader -o include.png",
        "shader.png -o ./shader.png",
        "1.1 --course grey -o own.png",
    ] {
        scratch.run(&format!("render {line} --renderer cpu --size 2x2"), 1).says("would be replaced");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("own.png", scratch.path("alias.png")).unwrap();
        scratch.run("render a.shader --set _Tex=own.png -o alias.png --renderer cpu", 1).says("would be replaced");
    }
    #[cfg(has_adapter)]
    scratch.run("compare a.shader --set _Tex=own.png -o own.png --size 2x2", 1).says("would be replaced");
    assert_eq!(contents(), before);
    scratch.run("render a.shader --renderer cpu --size 2x2 -o own.png", 0);
}

#[test]
fn a_normal_maps_slot_keeps_a_pictures_stored_bytes() {
    let stored = [150, 100, 50, 255];
    let png = png_with_profile(Picture::from_pixel(2, 2, stored.into()), &moxcms::ColorProfile::new_adobe_rgb());
    for (property, is_kept) in [
        ("[Normal] _Tex (\"\", 2D) = \"white\"", true),
        ("_Tex (\"\", 2D) = \"bump\"", true),
        ("_Tex (\"\", 2D) = \"white\"", false),
    ] {
        let scratch = with_shader(&format!("{property} {{}}"), "sampler2D _Tex;", "return tex2D(_Tex, i.uv);");
        scratch.write("map.png", &png);
        scratch.write("en.md", "# Maps\n## 1.1 A map\n");
        scratch.write(
            "lesson.toml",
            "number = 1\nscene.pictures._Tex = 'map.png'\nstep = [{ number = '1.1', shader = 'a.shader' }]",
        );
        for line in ["a.shader --set _Tex=map.png", "1.1 --course ."] {
            assert_eq!(scratch.colour(line) == stored, is_kept, "{property} in {line}");
        }
    }
}

#[test]
fn render_says_why_nothing_is_drawn() {
    let scratch = Scratch::new();
    scratch.write("a.shader", shader("", "", "return 1;").replace("Pass {", "Pass { Cull Front"));
    scratch.run("render a.shader --renderer cpu --size 2x2 -o out.png", 0).says("nothing is drawn").says("Cull");
    assert_eq!(scratch.run("render a.shader --renderer cpu --size 2x2 --mesh cube -o out.png", 0).err, "");
}

#[test]
fn an_answer_includes_only_what_the_course_and_the_teacher_offer() {
    let scratch = Scratch::new();
    for (name, text) in crate::course::example() {
        scratch.write(
            format!("course/grey/{name}"),
            text.replace("float _Level;", "#include \"../../common/Used.cginc\"\nfloat _Level;"),
        );
    }
    let ramp = "#define RAMP i.uv.x * _Level";
    for file in [
        "course/grey/Lesson.cginc",
        "common/Used.cginc",
        "common/Other.cginc",
        "lib/deep/Inner.cginc",
        "class/Own.cginc",
        "lib/alice.shader",
    ] {
        scratch.write(file, ramp);
    }
    scratch.write("lib/deep/Outer.cginc", "#include \"Inner.cginc\"");
    scratch.write("lib/Escape.cginc", "#include \"../class/Own.cginc\"");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../class/Own.cginc", scratch.path("lib/Link.cginc")).unwrap();

    let grade = |include: &str, status| {
        let declarations = format!("#include \"{include}\"\nfloat _Level;");
        scratch.write("class/bob.shader", shader("_Level (\"\", Float) = 1", &declarations, "return RAMP;"));
        scratch.run("grade 1.1 class/bob.shader --course course -I lib", status).out
    };
    for offered in ["Lesson.cginc", "../../common/Used.cginc", "deep/Outer.cginc"] {
        grade(offered, 0);
    }
    let absolute = scratch.path("class/Own.cginc").display().to_string();
    for other in
        ["Own.cginc", "../class/Own.cginc", &absolute, "../../common/Other.cginc", "alice.shader", "Link.cginc"]
    {
        assert!(grade(other, 1).contains("class/bob.shader:6:"), "{other}");
    }
    assert!(grade("Escape.cginc", 1).contains("Escape.cginc:1:"));
}

#[test]
fn a_slow_answer_fails_with_the_reason_and_a_warning_fails_nobody() {
    let scratch = Scratch::new();
    let slow =
        "float2 p = i.uv;\nfor (int k = 0; k < 20000; k++) p = tex2Dlod(_MainTex, float4(p, 0, 0)).xy;\nreturn p.xyxy;";
    scratch.write("slow.shader", ripple_answer("", slow));
    scratch.write("warned.shader", with_shadow_pass(&ripple_answer("", RIPPLE)));
    scratch.run("check warned.shader", 0).says("warning");

    let out = scratch.run("grade 28.4 slow.shader warned.shader", 1).out;
    let [slow, warned] = out.lines().collect::<Vec<_>>()[..] else { panic!("{out}") };
    assert!(slow.starts_with("FAIL") && slow.contains("as much work") && warned.starts_with("pass"), "{out}");
}

#[test]
fn an_answer_that_draws_nothing_is_told_why() {
    let scratch = Scratch::new();
    scratch.write("a.shader", ripple_answer("", RIPPLE).replace("Pass {", "Pass { Cull Front"));
    let out = scratch.run("grade 28.4 a.shader", 1).out;
    assert!(out.contains("Nothing is drawn") && out.contains("Cull"), "{out}");
}

#[test]
#[cfg(target_os = "linux")]
fn each_files_name_makes_one_plain_cell_of_its_own() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    let names: [&[u8]; 9] = [b"=1+1", b"+1", b"-1", b"@a", b"\"quote", b"\xb2\xa8", b"\xb2\xa9", b"a\tb\n", b"a b "];
    let names = names.map(|name| std::ffi::OsStr::from_bytes(&[name, b".shader"].concat()).to_owned());
    for name in &names {
        scratch.write(name, "Shader {");
    }
    let out = finish(scratch.command("grade 28.4 --").args(&names), 1).out;
    let rows: Vec<Vec<_>> = out.lines().map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), names.len());
    for (row, name) in rows.iter().zip(names) {
        assert!(row.len() == 3 && !row.iter().any(|cell| cell.starts_with(['=', '+', '-', '@', '"'])), "{row:?}");
        assert_eq!(shadebook::disk::path_of(row[1]).file_name(), Some(&*name));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_commands_work_in_a_folder_whose_name_is_not_utf_8() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    let path = |start: &str, file: &str| {
        std::ffi::OsStr::from_bytes(&[start.as_bytes(), b"\xb2\xa8/", file.as_bytes()].concat()).to_owned()
    };
    let code = "return tex2D(_Tex, i.uv) * GAIN;";
    scratch.write(path("", "a.shader"), shader(r#"_Tex ("", 2D) = "white" {}"#, "#include \"Gain.cginc\"", code));
    scratch.write(path("", "Gain.cginc"), "sampler2D _Tex;\n#define GAIN 0.5");
    Picture::from_pixel(1, 1, [200, 100, 50, 255].into()).save(scratch.path(path("", "own.png"))).unwrap();

    let scene = [path("", "a.shader"), "--set".into(), path("_Tex=", "own.png")];
    finish(scratch.command("check").arg(&scene[0]), 0).says("<B2><A8>/a.shader: ok");
    finish(scratch.command("inspect --pixel 0,0").args(&scene), 0);
    let render = |output, status| {
        finish(scratch.command("render --renderer cpu --size 1x1 -o").arg(path("", output)).args(&scene), status)
    };
    render("out.png", 0);
    assert_eq!(image::open(scratch.path(path("", "out.png"))).unwrap().into_rgba8()[(0, 0)].0, [100, 50, 25, 255]);
    render("own.png", 1).says("would be replaced");
}

#[test]
fn messages_hold_no_escape_codes_and_no_endless_lines() {
    let scratch = Scratch::new();
    scratch.write("codes.shader", shader("", "#error \x1b[2J\x07\u{9b}31m", "return 1;"));
    scratch.write("long.shader", shader("", "", &format!("return {};", "x".repeat(200_000))));
    for line in ["check", "grade 28.4"] {
        let Outcome { out, err } = scratch.run(&format!("{line} codes.shader long.shader"), 1);
        let said = out + &err;
        assert!(said.contains("long.shader:8:8") && said.len() < 4000, "{} bytes", said.len());
        assert!(!said.contains(|c: char| c.is_control() && !c.is_ascii_whitespace()), "{said:?}");
    }
}

#[test]
fn messages_follow_the_chosen_language() {
    let scratch = with_shader(r#"_Tex ("", 2D) = "white" {}"#, "", "return 1;");
    scratch.run("render a.shader --set _Tex=gone.png -o out.png --lang zh", 1).says("gone.png: 无法读取");
    scratch.run("render a.shader --set _Gone=1 -o out.png --lang zh", 1).says("着色器没有属性 `_Gone`");
    for (name, text) in crate::course::example() {
        scratch.write(format!("grey/{name}"), text.replace(", correct = true", ""));
    }
    scratch.run("check grey --lang zh", 1).says("恰好有一个正确选项").says("1 个问题");
}
