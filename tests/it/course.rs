//! The course format: the built-in course, and a teacher's folder with things wrong in it.

use std::f64::consts::TAU;

use glam::UVec2;
use shadebook::compiler::{NoIncludes, Switches, compile};
use shadebook::course::{Block, Course, Error, Graph, Inline, Link, ScenePatch, Step, lint};
use shadebook::language::Language::{self, Chinese, English};
use shadebook::scene::{Picture, Scene, Slot, Texture, Wrap};

use crate::support::Scratch;

const SIZE: UVec2 = UVec2::new(8, 6);

/// The files of the lesson that the manual gives as its example.
pub fn example() -> Vec<(&'static str, String)> {
    let manual = include_str!("../../docs/writing-a-course.md").replace("\r\n", "\n");
    let listing = |fence: &str, language: &str| {
        let (_, rest) = manual.split_once(&format!("{fence}{language}\n")).unwrap();
        rest.split_once(&format!("\n{fence}\n")).unwrap().0.to_owned() + "\n"
    };
    let shader = listing("```", "hlsl");
    vec![
        ("lesson.toml", listing("```", "toml")),
        ("en.md", listing("````", "markdown")),
        ("starter.shader", shader.replace("i.uv.x * _Level", "0")),
        ("grey.shader", shader),
    ]
}

fn write(files: &[(&str, String)]) -> Scratch {
    let scratch = Scratch::new();
    for (name, text) in files {
        scratch.write(format!("grey/{name}"), text);
    }
    scratch
}

fn edited(file: &str, old: &str, new: &str) -> Scratch {
    let mut files = example();
    let (_, text) = files.iter_mut().find(|(name, _)| *name == file).unwrap();
    assert!(text.contains(old), "{file} has no {old}");
    *text = text.replacen(old, new, 1);
    write(&files)
}

/// Everything that `shadebook check` would say.
fn complaints(scratch: &Scratch) -> String {
    let errors = Course::open(scratch.folder()).map_or_else(|error| vec![error], |course| lint(&course));
    errors.iter().map(Error::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_built_in_course_is_clean() {
    assert_eq!(lint(&Course::built_in()).iter().map(Error::to_string).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_built_in_course_is_the_same_from_its_folder() {
    let on_disk = Course::open(concat!(env!("CARGO_MANIFEST_DIR"), "/lessons").as_ref()).unwrap();
    let contents = |course: &Course| {
        course.steps().map(|step| (step.shader.text.clone(), format!("{:?}", step.text))).collect::<Vec<_>>()
    };
    assert_eq!(contents(&on_disk), contents(&Course::built_in()));
    assert!(on_disk.files.iter().any(|file| file.ends_with("shaders/28-ripple/ripple.shader")));
}

#[test]
fn every_lesson_has_its_steps_two_exercises_and_a_closing_quiz() {
    let course = Course::built_in();
    let lessons: Vec<_> = course.lessons.iter().map(|lesson| (&*lesson.number, lesson.steps.len())).collect();
    assert_eq!(lessons, [("0", 1), ("27", 4), ("28", 4), ("29", 5), ("30", 2), ("31", 2), ("32", 6)]);
    for lesson in &course.lessons[1..] {
        assert!(lesson.steps.iter().flat_map(|step| &step.exercise).count() >= 2, "{}", lesson.number);
        assert!(!lesson.steps.last().unwrap().quiz.is_empty(), "{}", lesson.number);
        assert_ne!(lesson.title.get(English), lesson.title.get(Chinese));
    }
}

#[test]
fn a_target_is_a_step_or_a_lessons_finished_effect() {
    let course = Course::built_in();
    let found = ["27.3", "28", "29", "27.9", "33", ""].map(|target| course.find(target).map(|step| &*step.number));
    assert_eq!(found, [Some("27.3"), Some("28.4"), Some("29.3"), None, None, None]);
}

#[test]
fn the_button_fires_at_the_start_and_its_presses_replay_at_any_time() {
    let course = Course::built_in();
    let spec = &course.find("29").unwrap().spec;
    let (button, mut scene) = (spec.button.as_ref().unwrap(), spec.scene(SIZE));
    let pictures = button.pictures();
    let showing = |scene: &Scene, time| {
        let scene = Scene { time, ..scene.clone() };
        let index = |name| pictures.iter().position(|it| *it == scene.value(name).unwrap().as_slot().unwrap().texture);
        (index("_TextureA").unwrap(), index("_TextureB").unwrap(), scene.value("_StartTime").unwrap().numbers()[0])
    };
    assert_eq!(showing(&scene, 0.0), (4, 0, 0.0));

    "_TextureB.wrap='clamp'".parse::<ScenePatch>().unwrap().apply(&mut scene);
    button.press(&mut scene, &pictures, &[5.0, 1.0, 2.0, 4.0, 3.0]);
    let shown = [9.0, 2.5, 1.0, 0.5, -1.0].map(|time| showing(&scene, time));
    assert_eq!(shown, [(4, 0, 5.0), (1, 2, 2.0), (0, 1, 1.0), (4, 0, 0.0), (4, 0, 0.0)]);
    assert_eq!(scene.events[3].values["_TextureB"].as_slot().unwrap().wrap, Wrap::Clamp);
}

#[test]
fn the_quad_takes_a_pictures_shape_and_the_aspect_follows() {
    let course = Course::built_in();
    let step = course.find("27").unwrap();
    let mut scene = step.spec.scene(SIZE);
    assert_eq!(step.spec.shape.aspect(&scene), Some(4.0 / 3.0));

    scene.values.insert("_MainTex".into(), Slot::new(Texture::new(&Picture::new(30, 60))).into());
    step.spec.shape.fit(&mut scene);
    assert_eq!(scene.value("_Aspect"), Some(&0.5.into()));
    let program = compile(&step.shader, &NoIncludes, &Switches::new()).unwrap();
    let control = step.spec.control(program.property("_Aspect").unwrap(), &scene, Chinese);
    assert_eq!((&*control.property.label, control.marks[0].1), ("宽高比", 0.5));

    let solid = &course.find("30").unwrap().spec;
    assert_eq!(solid.shape.aspect(&solid.scene(SIZE)), None);
}

#[test]
fn only_the_steps_that_say_so_take_the_shape_of_a_students_picture() {
    let tall = || Slot::new(Texture::new(&Picture::new(30, 60))).into();
    for step in Course::built_in().steps() {
        let (spec, mut scene) = (&step.spec, step.spec.scene(SIZE));
        let own_shape = spec.shape.aspect(&scene);
        scene.values.insert("_AnotherShadersSlot".into(), tall());
        assert_eq!(spec.shape.aspect(&scene), own_shape, "{}", step.number);

        scene.values.insert("_MainTex".into(), tall());
        let follows = ["27.1", "27.2", "27.4"].contains(&&*step.number);
        assert_eq!(spec.shape.aspect(&scene), if follows { Some(0.5) } else { own_shape }, "{}", step.number);
        assert_eq!(spec.quiz_shape().aspect(&scene), own_shape, "{}", step.number);
    }
}

#[test]
fn a_picture_in_a_slot_that_the_lesson_does_not_fill_leaves_the_quad_alone() {
    let scratch = edited("lesson.toml", "[sliders]", "[scene]\npictures._Main = 'reef'\n[sliders]");
    let course = Course::open(scratch.folder()).unwrap();
    let spec = &course.find("1").unwrap().spec;
    let mut scene = spec.scene(SIZE);
    for (slot, aspect) in [("_Another", 4.0 / 3.0), ("_Main", 0.5)] {
        scene.values.insert(slot.into(), Slot::new(Texture::new(&Picture::new(30, 60))).into());
        assert_eq!(spec.shape.aspect(&scene), Some(aspect));
    }
}

fn graphs(step: &Step, patch: &str) -> Vec<Graph> {
    let mut scene = step.spec.scene(SIZE);
    patch.parse::<ScenePatch>().unwrap().apply(&mut scene);
    let program = compile(&step.shader, &NoIncludes, &Switches::new()).unwrap();
    let graph = |block: &Block| match block {
        Block::Plot(plot) => Some(plot.graph(&program, &scene).unwrap()),
        _ => None,
    };
    step.text.get(English).iter().filter_map(graph).collect()
}

#[test]
fn a_plot_follows_the_sliders_and_carries_the_time() {
    let course = Course::built_in();
    for (patch, duration) in [("time=7", 6.0), ("time=7&_Duration=2.5", 2.5)] {
        let [sawtooth, delta] = &graphs(course.find("28.3").unwrap(), patch)[..] else { panic!("two plots") };
        assert_eq!(sawtooth.cursor, Some(7.0));
        assert!((sawtooth.curves[0].at_cursor.unwrap() - 7.0 % duration).abs() < 1e-5);
        let points = &delta.curves[0].points;
        assert!(points[0][0] == 0.0 && (points[points.len() - 1][0] - 12.0).abs() < 1e-5);
        assert!(points.iter().all(|&[x, y]| (y - ((TAU * x / duration).sin() + 1.0) / 2.0).abs() < 1e-4));
    }
}

#[test]
fn the_manuals_example_is_a_clean_course() {
    let scratch = write(&example());
    assert_eq!(complaints(&scratch), "");

    let course = Course::open(scratch.folder()).unwrap();
    let step = course.find("1").unwrap();
    assert_eq!(step.title.get(Chinese), "A ramp");
    let [Block::Paragraph(words), Block::Excerpt(excerpt), Block::Plot(_), Block::Aside(aside)] =
        &step.text.get(English)[..]
    else {
        panic!("{:?}", step.text)
    };
    assert_eq!(words[1], Inline::Formula("u".into()));
    assert_eq!(excerpt.code, "float grey = i.uv.x * _Level;\nreturn fixed4(grey, grey, grey, 1);");
    assert_eq!(excerpt.lines(&step.shader.text), Some(12..=13));
    assert_eq!(excerpt.lines(&format!("// A draft.\n{}", step.shader.text)), Some(13..=14));
    let Block::Paragraph(words) = &aside[0] else { panic!("{aside:?}") };
    let Inline::Link { to: Link::Try(patch), .. } = &words[2] else { panic!("{words:?}") };
    assert_eq!((patch.time, patch.plays()), (Some(0.0), Some(false)));
    assert!(step.quiz[0].choices[1].shader.text.contains("(1 - i.uv.x) * _Level"));
}

#[test]
fn a_line_break_is_a_space_except_in_chinese() {
    for (written, shown) in [("one\ntwo", "one two"), ("第一行，\n第二行", "第一行，第二行"), ("> 一\n> 二", "一二")]
    {
        let scratch = edited("en.md", "The grey is $u$ times the level.", written);
        let course = Course::open(scratch.folder()).unwrap();
        assert!(format!("{:?}", course.lessons[0].steps[0].text).contains(&format!("text: {shown:?}")), "{written}");
    }
}

#[test]
fn files_as_people_save_them_give_the_same_course() {
    let summary = |scratch: &Scratch| {
        let course = Course::open(scratch.folder()).unwrap();
        let step = course.find("1.1").unwrap();
        format!("{:?} {:?} {}", step.title, step.text, step.shader.text)
    };
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.replace("# ", "#\u{a0}").replace("number = ", "number =\u{a0}").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let scratch = Scratch::new();
        for (name, text) in example() {
            scratch.write(format!("第 1 课/{name}"), encode(&text));
        }
        scratch.write(".git/config", "not a lesson");
        assert_eq!(summary(&scratch), summary(&write(&example())));
    }
}

#[test]
fn gbk_is_named_wherever_a_student_would_see_it() {
    let cases = [
        ("en.md", "The grey is", "灰色是", Some("en.md:5: this line is not UTF-8")),
        ("lesson.toml", "The ramp runs", "渐变", Some("lesson.toml:24: this line is not UTF-8")),
        ("lesson.toml", "half =", "一半 =", Some("lesson.toml:4: this line is not UTF-8")),
        ("lesson.toml", "number = 1", "number = 1 # 第一课", None),
        ("grey.shader", "\"Level\"", "\"亮度\"", Some("1.1: a shader of this step is not UTF-8")),
        ("grey.shader", "* _Level;", "* _Level; // 灰色", Some("1.1: a shader of this step is not UTF-8")),
        ("grey.shader", "float _Level;", "float _Level; // 亮度", None),
    ];
    for (file, old, new, expected) in cases {
        let scratch = edited(file, old, new);
        let path = scratch.path("grey").join(file);
        std::fs::write(&path, encoding_rs::GBK.encode(&std::fs::read_to_string(&path).unwrap()).0).unwrap();
        let said = complaints(&scratch);
        assert!(
            expected.map_or(said.is_empty(), |words| said.contains(words)) && !said.contains('\n'),
            "{new}: {said}"
        );
    }
}

#[test]
fn utf_16_with_no_mark_gets_one_message() {
    for (name, text) in example() {
        let scratch = write(&example());
        scratch.write(format!("grey/{name}"), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
        let said = complaints(&scratch);
        assert!(said.contains(&format!("{name}: ")) && said.contains("UTF-16") && !said.contains('\n'), "{said}");
    }
}

#[test]
fn each_fault_in_a_course_is_named() {
    let deep = format!("{} deep", "> ".repeat(10_000));
    let long = "word ".repeat(60_000);
    let many = format!("trials = [{}", "{}, ".repeat(30));
    let faults = [
        ("lesson.toml", "number = 1", "numbr = 1", "lesson.toml:1: unknown field `numbr`"),
        ("lesson.toml", "[sliders]", "[sliders", "lesson.toml:3:"),
        ("lesson.toml", "number = 1", "number = '1'", "lesson.toml:1: expected a whole number with no quotes"),
        ("lesson.toml", "\"1.1\"", "“1.1”", "at `“` (U+201C)"),
        ("lesson.toml", "number = 1", "number = 2", "\"1.1\" does not fit"),
        ("lesson.toml", "number = 1", "number = 1\nfinished = \"1.2\"", "not a step of this lesson"),
        ("lesson.toml", "range = [0, 1]", "range = [1, 0]", "lesson.toml:4: a range runs from a smaller"),
        ("lesson.toml", "range = [0, 1]", "range = [0,5, 1]", "lesson.toml:4: this list takes 2 numbers, not 3. A dec"),
        ("lesson.toml", "x_range = [0, 1]", "x_range = [0]", "lesson.toml:8: this list takes 2 numbers, not 1"),
        ("lesson.toml", "_Level = 0.4", "camera = [0, 1,5, -3]", "takes 3 numbers, not 4"),
        ("lesson.toml", "_Level = 0.4", "light = [0, 1,5, -3]", "takes 3 numbers, not 4"),
        ("lesson.toml", "_Level = 0.4", "light_color = [1, 1, 0,5]", "takes 3 numbers, not 4"),
        ("lesson.toml", "[sliders]", "[scene]\nbackground = [0, 0, 0,5]\n[sliders]", "takes 3 numbers, not 4"),
        ("lesson.toml", "_Level = 0.4", "_Tex.tiling = [1,5, 1]", "two numbers each"),
        ("lesson.toml", "_Level = 0.4", "_Level = [0,4]", "`_Level` is given 2 numbers, but has room for 1"),
        ("lesson.toml", "[sliders]", "[scene]\n_Level = [0,4]\n[sliders]", "`_Level` is given 2 numbers"),
        ("en.md", "try:_Level=0.3", "try:light=[0,1,0,5]", "takes 3 numbers, not 4"),
        ("lesson.toml", "_Level = 0.4", "_Level = nan", "`nan` and `inf`"),
        ("lesson.toml", "_Level = 0.4", "_Level = 'low'", "a property takes a number"),
        ("lesson.toml", "_Level = 0.4", "_Level = 1", "no trial changes `_Level`"),
        ("lesson.toml", "_Level = 0.4", "_Level.wrap = 'clamp'", "wrong kind of value"),
        ("lesson.toml", "trials = [", &many, "1 to 20 entries, not 32"),
        ("lesson.toml", "_Level = { range", "_Levle = { range", "has a property `_Levle`"),
        ("lesson.toml", "[sliders]", "[scene]\nseconds = 0\n[sliders]", "at least 0.01"),
        ("lesson.toml", "[sliders]", "[scene]\npictures._A = 'cat.png'\n[sliders]", "cat.png"),
        ("lesson.toml", "\"grey.shader\"", "\"gray.shader\"", "gray.shader"),
        ("lesson.toml", "\"starter.shader\"", "\"grey.shader\"", "the starter already passes"),
        ("lesson.toml", "replace = \"i.uv.x\"", "replace = \"grey\"", "must occur exactly once"),
        ("lesson.toml", "\"i.uv.y\"", "\"i.uv.x * 1\"", "mistake 1 passes"),
        ("lesson.toml", ", correct = true", "", "exactly one correct choice"),
        ("lesson.toml", "(1 - i.uv.x)", "(1 - i.uv.x", "grey.shader:12:"),
        ("lesson.toml", "x * _Level", "x * _Other", "a plot reads `_Other`"),
        ("lesson.toml", "x * _Level", "sine(x)", "[plots.ramp]"),
        ("en.md", "# Shades of grey", "Shades of grey", "en.md:1: the file must start with the lesson's title"),
        ("en.md", "## 1.1 A ramp", "Hello.\n\n## 1.1 A ramp", "en.md:3: this text belongs to no step"),
        ("en.md", "## 1.1", "## 1.2", "are steps [1.2], but lesson.toml has [1.1]"),
        ("en.md", "float grey ...", "float gray ...", "en.md:7: the excerpt `float gray ... return` is not in"),
        ("en.md", "\nramp\n", "\nslope\n", "no `[plots.slope]`"),
        ("en.md", "$u$", "$\\frac{u$}", "raw markup"),
        ("en.md", "$u$", "$\\nonsense$", "cannot read the formula `\\nonsense`"),
        ("en.md", "$u$", "<b>u</b>", "en.md:5: lessons cannot hold HTML"),
        ("en.md", "$u$", "**重点。**后文", "raw markup"),
        ("en.md", "$u$", "[run](file:///bin/sh)", "must start with `try:`"),
        ("en.md", "$u$", "[on](step:1.7)", "no step 1.7"),
        ("en.md", "try:_Level=0.3", "try:_Level=", "cannot read the link"),
        ("en.md", "try:_Level", "try:_Lvl", "no property `_Lvl`"),
        ("en.md", "{.hints}", "{.hint}", "`.hint` is not one of"),
        ("en.md", " {.hints}", "", "this step needs 1 `{.exercise}`, 1 `{.hints}`"),
        ("en.md", "\n   That is 1 at the left.", "", "its explanation"),
        ("en.md", "2. `1 - i.uv.x`", "", "has 1 items"),
        ("en.md", "The grey is", &deep, "at most 16 deep"),
        ("en.md", "The grey is", &long, "at most 256 KiB"),
        ("grey.shader", "* _Level;", "* _Level", "grey.shader:12:"),
        ("starter.shader", "grey = 0;", "grey = 0; while (grey < 1) {}", "starter.shader:12:"),
    ];
    let missed = faults.iter().filter_map(|(file, old, new, expected)| {
        let said = complaints(&edited(file, old, new));
        (!said.contains(expected)).then(|| format!("expected {expected:?}, but got {said:?}"))
    });
    assert_eq!(missed.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn languages_must_match() {
    let with_chinese = |old, new| {
        let mut files = example();
        files.push(("zh.md", files[1].1.replacen(old, new, 1)));
        complaints(&write(&files))
    };
    assert!(with_chinese("_Level=0.3", "_Level=0.5").contains("the languages differ"));
    assert!(with_chinese("across?", "across?\n2. More.").contains("has 2 items"));
    let untranslated = with_chinese("", "");
    assert!(untranslated.contains("lacks \"Level\"") && untranslated.contains("says nothing in `zh`"));
    assert!(!untranslated.contains("the languages differ"));
}

#[test]
fn a_folder_that_is_no_course_is_refused() {
    let scratch = Scratch::new();
    assert!(complaints(&scratch).contains("but this one has 0"));
    assert!(Course::open(&scratch.path("gone")).unwrap_err().message(Chinese).contains("无法打开"));

    let twins = write(&example());
    for (name, text) in example() {
        twins.write(format!("copy/{name}"), text);
    }
    assert!(complaints(&twins).contains("is lesson 1 too"));
}

/// The text after a few diagnoses of the hand: runs deleted, copied or replaced by something awkward.
pub fn mutated(text: &str, random: &mut fastrand::Rng) -> String {
    const AWKWARD: &str = "( ) [ ] { } < > # ## $ $$ * ** ` ``` | \\ \" ' , . ; = - & \n \n\n \n> \n- \n\t \r \0 \
                           0 -1 1e38 nan 99999999999 x _ 。 \u{a0} \u{301} 😀 /* // {.hints} ![a](b) [a](try:) ...";
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..random.usize(1..4) {
        let mut run = || {
            let start = random.usize(..=chars.len());
            let longest = [1, 6, 80][random.usize(..3)];
            start..(start + random.usize(..=longest)).min(chars.len())
        };
        let (target, source) = (run(), run());
        let new: Vec<char> = match random.u8(..3) {
            0 => Vec::new(),
            1 => chars[source].into(),
            _ => random.choice(AWKWARD.split(' ').collect::<Vec<_>>()).unwrap().chars().collect(),
        };
        chars.splice(target, new);
    }
    chars.into_iter().collect()
}

/// `SHADEBOOK_FUZZ_ROUNDS` makes this a long run.
#[test]
fn a_mangled_course_loads_or_is_refused_in_words() {
    let rounds = std::env::var("SHADEBOOK_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let originals = example();
    let scratch = write(&originals);
    let mut loaded = 0;
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let (name, text) = &originals[random.usize(..2)];
        let path = scratch.write(format!("grey/{name}"), mutated(text, &mut random));
        let errors = match Course::open(scratch.folder()) {
            Ok(course) => {
                loaded += 1;
                // Linting draws many frames, and would crowd out the loading.
                if loaded % 20 == 0 { lint(&course) } else { Vec::new() }
            }
            Err(error) => vec![error],
        };
        let names_its_place =
            |error: &Error| Language::ALL.iter().all(|&language| error.message(language).contains("grey"));
        assert!(errors.iter().all(names_its_place), "seed {seed}: {errors:?}");
        std::fs::write(path, text).unwrap();
    }
    assert!(loaded > rounds / 20, "most mangled courses should get past the first check");
}
