//! Taking work out.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Frame};
use shadebook::compiler::{NoIncludes, Source, Switches, compile};
use shadebook::disk::{self, DiskIncludes};
use shadebook::files::export::{self, Clip};
use shadebook::files::{Error, Fault};
use shadebook::scene::{Picture, Scene, Value};
use shadebook::{compare, cpu};

use crate::support::{Scratch, shader};

const CLIP: Clip = Clip { start: 1.0, seconds: 0.5, fps: 30 };

pub fn frames(path: &Path) -> Vec<Frame> {
    let file = BufReader::new(File::open(path).unwrap());
    let frames = match path.extension().unwrap().to_str() {
        Some("gif") => GifDecoder::new(file).unwrap().into_frames(),
        _ => PngDecoder::new(file).unwrap().apng().unwrap().into_frames(),
    };
    frames.collect_frames().unwrap()
}

/// Its red is the time, in thirtieths of a second.
fn clock(time: f32) -> Result<Picture, Error> {
    Ok(Picture::from_pixel(5, 3, [(time * 30.0).round() as u8, 0, 0, 255].into()))
}

#[test]
fn an_animation_has_each_frame_and_the_clips_length() {
    let scratch = Scratch::new();
    for path in [scratch.path("clip.gif"), scratch.path("clip.PNG")] {
        disk::save_animation(&path, CLIP, clock).unwrap();
        let frames = frames(&path);
        assert!(frames.iter().map(|frame| frame.buffer()[(4, 2)][0]).eq(30..45));
        let length: Duration = frames.iter().map(|frame| Duration::from(frame.delay())).sum();
        assert!((length.as_secs_f32() - CLIP.seconds).abs() < 1e-4, "{length:?}");
    }
}

#[test]
fn a_cancelled_animation_leaves_the_old_file() {
    let scratch = Scratch::new();
    let path = scratch.write("clip.gif", "old");
    let render = |time| if time < 1.2 { Ok(clock(time)?) } else { Err(anyhow::anyhow!("cancelled")) };
    assert_eq!(disk::save_animation(&path, CLIP, render).unwrap_err().to_string(), "cancelled");
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(scratch.folder().read_dir().unwrap().count(), 1);
}

#[test]
fn an_impossible_animation_is_refused_before_any_frame_is_drawn() {
    let scratch = Scratch::new();
    let fault =
        |name, clip| disk::save_animation::<Error>(&scratch.path(name), clip, |_| unreachable!()).unwrap_err().fault;
    assert!(matches!(fault("clip.mp4", CLIP), Fault::NotAnAnimationEnding));
    assert!(matches!(fault("nowhere/clip.gif", CLIP), Fault::Write(_)));
    assert!(matches!(fault("clip.gif", Clip { fps: 60, ..CLIP }), Fault::TooFastForGif));
    assert!(matches!(fault("clip.png", Clip { fps: 0, ..CLIP }), Fault::ClipOutOfRange));
    for seconds in [0.0, -1.0, 601.0, f32::NAN] {
        assert!(matches!(fault("clip.png", Clip { seconds, ..CLIP }), Fault::ClipOutOfRange));
    }
}

#[test]
fn the_sheet_is_gpu_then_cpu_then_difference() {
    let (scratch, [gpu, cpu]) = (Scratch::new(), [1.0, 2.0].map(|time| clock(time).unwrap()));
    disk::save_png(&scratch.path("sheet.png"), &export::sheet(&gpu, &cpu)).unwrap();
    let sheet = image::open(scratch.path("sheet.png")).unwrap().into_rgba8();
    let panels = [0, sheet.width() / 2, sheet.width() - 1].map(|x| sheet[(x, 0)]);
    assert_eq!(panels, [&gpu, &cpu, &compare::difference(&gpu, &cpu)].map(|panel| panel[(0, 0)]));
}

#[test]
fn a_shader_for_unity_stands_alone_with_the_sliders_values() {
    let scratch = Scratch::new();
    scratch
        .write("lib/Scale.cginc", "#pragma once\n#include \"Half.cginc\"\nfloat scale(float x) { return x * HALF; }");
    scratch.write("lib/Half.cginc", "#pragma once\n#include \"Scale.cginc\"\n#define HALF 0.5 // no line end");
    let properties = r#"_Gain ("增益", Range(-2, 2)) = -1 _Tiny ("", Float) = 1 _Tint ("", Color) = (1,1,1,1)
        _Kept ("", Float) = .50 _Tex ("", 2D) = "white" {}"#;
    let declarations = "#include \"lib/Scale.cginc\"\n#include \"lib/Half.cginc\"\nfloat _Gain; float4 _Tint;";
    let path = scratch.write("a.shader", shader(properties, declarations, "return _Tint * scale(_Gain);"));
    let program = compile(&disk::read_source(&path).unwrap(), &DiskIncludes::default(), &Switches::new()).unwrap();

    let plain = Scene::flat([2, 2].into());
    let sliders =
        [("_Gain", vec![1.6]), ("_Tiny", vec![1e-7]), ("_Tint", vec![0.25, 0.5, 1.0, 1.0]), ("_Kept", vec![0.5])];
    let values = sliders.map(|(name, numbers)| (name.into(), Value::Numbers(numbers))).into();
    let exported = export::for_unity(&program, &Scene { values, ..plain.clone() }, &DiskIncludes::default()).unwrap();

    for words in
        ["Range(-2, 2)) = 1.6 ", "= 0.0000001 ", "= (0.25, 0.5, 1, 1)", "= .50 ", "\"white\" {}", "UnityCG.cginc"]
    {
        assert!(exported.contains(words), "no `{words}` in {exported}");
    }
    let alone = compile(&Source::new("exported.shader", exported), &NoIncludes, &Switches::new()).unwrap();
    assert_eq!(cpu::render(&alone, &plain).unwrap()[(0, 0)].0, [51, 102, 204, 255]);
}

/// Exports the shader, and gives the colour that the exported file draws with no includes to find.
fn exported_color(path: &Path) -> [u8; 4] {
    let (includes, scene) = (DiskIncludes::default(), Scene::flat([1, 1].into()));
    let program = compile(&disk::read_source(path).unwrap(), &includes, &Switches::new()).unwrap();
    let exported = export::for_unity(&program, &scene, &includes).unwrap();
    assert!(!exported.contains(char::REPLACEMENT_CHARACTER), "{exported}");
    let alone = compile(&Source::new("exported.shader", exported), &NoIncludes, &Switches::new());
    cpu::render(&alone.unwrap_or_else(|report| panic!("{report}")), &scene).unwrap()[(0, 0)].0
}

#[test]
fn an_include_that_asks_to_be_read_once_reaches_every_pass_and_branch() {
    let scratch = Scratch::new();
    scratch.write("Grey.cginc", encoding_rs::GBK.encode("#pragma once\n// 灰色\nfloat grey() { return 0.2; }").0);
    let include = "#include \"Grey.cginc\"\n";
    let pass = |includes: &str| {
        format!(
            "Pass {{ Blend One One CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n\
             #include \"UnityCG.cginc\"\n{includes}float4 frag() : SV_Target {{ return grey(); }}\nENDCG }}\n"
        )
    };
    let ways = [
        include.to_owned(),
        include.repeat(2),
        format!("#if 0\n{include}#endif\n{include}"),
        format!("#if 1\n{include}#endif\n{include}"),
        "#include <Grey.cginc> // by its other spelling\n".into(),
    ];
    for includes in ways {
        let text = format!("Shader \"Two\" {{ SubShader {{ {} }} }}", pass(&includes).repeat(2));
        assert_eq!(exported_color(&scratch.write("a.shader", &text)), [102, 102, 102, 255], "{includes}");
    }
    let shared = format!("Shader \"Two\" {{ CGINCLUDE\n{include}ENDCG SubShader {{ {} }} }}", pass(include).repeat(2));
    assert_eq!(exported_color(&scratch.write("a.shader", shared)), [102, 102, 102, 255]);
}

#[test]
fn includes_that_all_include_each_other_are_written_out_once() {
    let scratch = Scratch::new();
    for file in 0..20 {
        let earlier: String = (0..file).rev().map(|earlier| format!("#include \"{earlier}.cginc\"\n")).collect();
        scratch.write(format!("{file}.cginc"), format!("#pragma once\n{earlier}static float v{file} = 0.2;"));
    }
    let path = scratch.write("a.shader", shader("", "#include \"19.cginc\"", "return v0 + v19;"));
    assert_eq!(exported_color(&path), [102, 102, 102, 255]);
}

#[test]
fn only_the_pragmas_that_unity_obeys_leave_an_include() {
    let scratch = Scratch::new();
    scratch.write("Keywords.cginc", "#pragma multi_compile FIRST SECOND");
    for (directive, grey) in [("include", 51), ("include_with_pragmas", 102)] {
        let code = "#ifdef FIRST\nreturn 0.4;\n#else\nreturn 0.2;\n#endif";
        let path = scratch.write("a.shader", shader("", &format!("#{directive} \"Keywords.cginc\""), code));
        assert_eq!(exported_color(&path), [grey, grey, grey, 255], "{directive}");
    }
}

#[test]
fn an_include_that_cannot_be_read_stops_the_export() {
    let (scratch, includes) = (Scratch::new(), DiskIncludes::default());
    scratch.write("Grey.cginc", "#define GREY 0.2");
    let path = scratch.write("a.shader", shader("", "#include \"Grey.cginc\"", "return GREY;"));
    let program = compile(&disk::read_source(&path).unwrap(), &includes, &Switches::new()).unwrap();
    scratch.write("Grey.cginc", " ".repeat(5 << 20));
    let error = export::for_unity(&program, &Scene::flat([1, 1].into()), &includes).unwrap_err().to_string();
    assert!(error.contains("Grey.cginc") && error.contains("4 MiB"), "{error}");
}
