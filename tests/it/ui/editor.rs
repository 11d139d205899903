//! Editing a shader, as a student does it.

use egui::{Event, ImeEvent, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use shadebook::language::Language;

use super::rig::Rig;
use crate::support::Scratch;
use crate::support::picture_shader as shader;
use crate::workspace::driver::{file, step};
use shadebook::workspace::SettingsAction;
use shadebook::workspace::editor::EditAction;

const RED: [u8; 4] = [255, 0, 0, 255];
const YELLOW: [u8; 4] = [255, 255, 0, 255];

fn red() -> String {
    shader("", "    float green = 0.0;\n    return float4(1, green, 0, 1);")
}

fn make_yellow(rig: &mut Rig) {
    rig.caret_after("green = 0.0");
    rig.write(" + 1");
}

#[test]
fn the_picture_follows_typing_and_outlives_an_error() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &red());
    assert_eq!(rig.color(), RED);
    make_yellow(&mut rig);
    assert_eq!(rig.color(), YELLOW);

    rig.press(Modifiers::NONE, Key::Delete);
    assert!(rig.is_stale() && rig.shows("Line 7"));
    assert_eq!(rig.color(), YELLOW);
    rig.act(SettingsAction::Language(Language::Chinese));
    assert!(rig.shows("第 7 行"));

    rig.write(" - 1;");
    assert!(!rig.is_stale() && !rig.shows("第 7 行"));
    assert_eq!(rig.color(), RED);
}

#[test]
fn clicking_a_problem_puts_the_caret_where_it_is() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &red().replace("0.0;", "/* 绿色 */ 0.0"));
    rig.click_containing("Line 7  ");
    rig.write(";");
    assert_eq!(rig.text(), red().replace("0.0;", "/* 绿色 */ 0.0;"));
}

#[test]
fn full_width_punctuation_is_fixed_one_at_a_time_or_all_at_once() {
    let scratch = Scratch::new();
    let typed = red().replace("0.0;", "0.0；").replace("(1, green, ", "（1，\u{a0}green，");
    let mut rig = Rig::new(&scratch, &typed);
    rig.click("Fix");
    assert_eq!(rig.text(), typed.replace('；', ";"));
    rig.click_containing("Fix all");
    assert_eq!(rig.text(), red().replace("green, ", "green,"));
    assert_eq!(rig.color(), RED);
    rig.click("Undo");
    assert_eq!(rig.text(), typed.replace('；', ";"));
}

#[test]
fn an_endless_loop_is_an_error_on_its_line() {
    let scratch = Scratch::new();
    let body = "float x = i.uv.x;\nwhile (x < 2) { x += 0.0; }\nreturn x;";
    let mut rig = Rig::new(&scratch, &shader("", body));
    assert!(rig.is_stale() && rig.shows("Line 8"));
    rig.caret_after("x += 0.0");
    rig.write("1");
    assert!(!rig.is_stale() && !rig.shows("Line 8"));
}

#[test]
fn new_lines_are_indented_and_words_are_completed() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &red());
    rig.caret_after("0.0;");
    rig.press(Modifiers::NONE, Key::Enter);
    rig.write("gre");
    rig.press(Modifiers::NONE, Key::Tab);
    rig.write(" = satu");
    assert!(rig.shows("kept between 0 and 1"));
    rig.press(Modifiers::NONE, Key::Enter);
    rig.write("(7);");
    assert_eq!(rig.text(), red().replace("0.0;", "0.0;\n    green = saturate(7);"));
    assert_eq!(rig.color(), YELLOW);
}

#[test]
fn chinese_is_composed_in_a_comment() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &red());
    rig.caret_after("0.0;");
    rig.write(" // ");
    for text in ["l", "lv", "lv se"] {
        rig.send(Event::Ime(ImeEvent::Preedit { text: text.to_owned(), active_range_chars: None }));
    }
    rig.send(Event::Ime(ImeEvent::Commit("绿色".to_owned())));
    rig.press(Modifiers::NONE, Key::Enter);
    rig.write("green = 1;");
    assert_eq!(rig.text(), red().replace("0.0;", "0.0; // 绿色\n    green = 1;"));
    assert_eq!(rig.color(), YELLOW);
}

#[test]
fn a_number_is_dragged_or_nudged() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &shader("", "return float4(1,\n0.0\n, 0, 1);"));
    let number = rig.harness.get_by_value("0.0\n").rect().center();
    rig.drag(number, number + vec2(52.0, 0.0));
    assert!(rig.text().contains("\n1.0\n"), "{}", rig.text());
    assert_eq!(rig.color(), YELLOW);

    rig.caret_after("\n1.0");
    rig.press(Modifiers::ALT, Key::ArrowDown);
    rig.press(Modifiers::ALT, Key::ArrowDown);
    assert_eq!(rig.color(), [255, 204, 0, 255]);
}

#[test]
fn each_step_keeps_its_own_draft_and_undo() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &red());
    make_yellow(&mut rig);
    let draft = rig.text();
    rig.driver().go(step("1.2"));
    rig.settle();
    rig.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.text(), red());

    rig.driver().go(step("1.1"));
    rig.settle();
    assert_eq!(rig.text(), draft);
    rig.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.text(), red());
    rig.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    drop(rig);
    assert_eq!(Rig::new(&scratch, &red()).text(), draft);
}

#[test]
fn a_reset_can_be_undone() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &red());
    make_yellow(&mut rig);
    rig.click("Reset to the original code");
    assert_eq!((rig.text(), rig.has_draft()), (red(), false));
    rig.click("Undo");
    assert_eq!((rig.color(), rig.has_draft()), (YELLOW, true));
}

#[test]
fn a_broken_draft_outlives_a_change_to_its_lesson() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &red());
    rig.act(EditAction::Replace("Shader {".into()));
    drop(rig);

    let mut rig = Rig::new(&scratch, &red().replace("0.0", "1.0"));
    assert_eq!((rig.text().as_str(), rig.color()), ("Shader {", YELLOW));
    assert!(rig.is_stale() && rig.shows("The lesson's code has changed"));
    rig.click("Keep mine");
    assert!(rig.text() == "Shader {" && !rig.shows("The lesson's code has changed"));
}

#[test]
fn a_file_and_its_includes_reload_but_never_over_unsaved_edits() {
    let scratch = Scratch::new();
    let code = shader("#include \"blue.cginc\"", "float green = 0.0;\nreturn float4(1, green, BLUE, 1);");
    scratch.write("blue.cginc", "#define BLUE 0");
    let path = scratch.write("own.shader", &code);
    let mut rig = Rig::new(&scratch, &red());
    rig.driver().go(file(&path));
    rig.settle();
    assert_eq!(rig.text(), code);

    rig.after(
        || drop(scratch.write("blue.cginc", "#define BLUE 1")),
        "the include reloads",
        |rig| rig.color() == [255, 0, 255, 255],
    );
    let code = code.replace("float4(1,", "float4(0,");
    rig.after(|| drop(scratch.write("own.shader", &code)), "the file reloads", |rig| rig.color() == [0, 0, 255, 255]);

    make_yellow(&mut rig);
    let (mine, theirs) = (rig.text(), code.replace("0.0", "0.2"));
    rig.after(
        || drop(scratch.write("own.shader", &theirs)),
        "the change is noticed",
        |rig| rig.shows("Another program has changed this file"),
    );
    rig.press(Modifiers::COMMAND, Key::S);
    assert_eq!((rig.text(), std::fs::read_to_string(&path).unwrap()), (mine.clone(), theirs));

    rig.click("Keep mine");
    rig.press(Modifiers::COMMAND, Key::S);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), mine);
    assert!(!rig.shows("Not saved to the file") && !rig.shows("Another program"));
}

#[test]
fn random_keys_never_break_the_field() {
    let scratch = Scratch::new();
    let mut rig = Rig::new(&scratch, &red());
    rig.caret_after("0.0");
    let mut rng = fastrand::Rng::with_seed(7);
    let keys = [
        Key::Enter,
        Key::Tab,
        Key::Backspace,
        Key::Delete,
        Key::ArrowUp,
        Key::ArrowDown,
        Key::ArrowLeft,
        Key::Z,
        Key::Slash,
        Key::Space,
        Key::F8,
    ];
    let modifiers =
        [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT, Modifiers::COMMAND | Modifiers::CTRL];
    for _ in 0..600 {
        // Several events in one frame, and frames that do not wait for the compiler.
        for _ in 0..rng.usize(1..4) {
            let event = if rng.bool() {
                Event::Text(
                    rng.choice(["fl", "o", "}", "{", "-", "1.", "，", "色", "/*", "*/", "("]).unwrap().to_owned(),
                )
            } else {
                let (key, modifiers) = (rng.choice(keys).unwrap(), rng.choice(modifiers).unwrap());
                Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
            };
            rig.harness.input_mut().events.push(event);
        }
        rig.harness.step();
    }
    rig.settle();
    assert_ne!(rig.text(), red());
    assert_eq!(rig.code().value(), Some(rig.text()));
}
