//! The student's own shader files, and the list of their drafts.

use std::fs;

use shadebook::platform::{DialogOutcome, FileRef};
use shadebook::scene::Shape;
use shadebook::workspace::editor::EditAction;
use shadebook::workspace::scene::SceneAction;
use shadebook::workspace::{Action, DialogAction, MeshChoice, Route, Scratch as Shader, Template};

use super::driver::{Driver, file, step};
use crate::support::{Scratch, red_shader, shader};

#[test]
fn saving_compares_with_the_disk_though_no_change_was_noticed() {
    let scratch = Scratch::new();
    let path = scratch.write("project/own.shader", red_shader(1));
    let mut driver = Driver::at(&scratch, file(&path));
    driver.write(&red_shader(2));
    fs::remove_dir_all(scratch.path("project")).unwrap();
    scratch.write("project/own.shader", red_shader(3));

    for _ in 0..2 {
        driver.act(EditAction::Save);
        assert!(driver.has_notice("Not saved") && driver.workspace.editor.document.has_diverged());
        assert_eq!((driver.text(), fs::read_to_string(&path).unwrap()), (&*red_shader(2), red_shader(3)));
    }
    driver.act(EditAction::KeepEdits);
    driver.act(EditAction::Save);
    assert_eq!(fs::read_to_string(&path).unwrap(), red_shader(2));
    assert!(driver.workspace.drafts().is_empty());
}

#[test]
fn saves_in_quick_succession_are_all_written_and_are_no_conflict() {
    let scratch = Scratch::new();
    let path = scratch.write("own.shader", red_shader(0));
    let mut driver = Driver::at(&scratch, file(&path));
    for red in 1..=3 {
        driver.type_text(&red_shader(red));
        driver.send(EditAction::Save);
        driver.send(Action::FileChanged(driver.workspace.editor.document.file().unwrap().clone()));
    }
    driver.settle();
    assert_eq!((driver.text(), fs::read_to_string(&path).unwrap()), (&*red_shader(3), red_shader(3)));
    assert!(!driver.has_notice("Not saved") && !driver.workspace.editor.document.is_edited());
}

#[test]
fn a_file_has_one_draft_however_it_is_spelt() {
    let scratch = Scratch::new();
    let path = scratch.write("a/own.shader", red_shader(1));
    scratch.write("b/other", "");
    Driver::at(&scratch, file(&scratch.path("b/../a/./own.shader"))).write(&red_shader(2));
    let mut driver = Driver::at(&scratch, step("27.1"));
    driver.go(file(&path));
    assert_eq!((driver.text(), driver.workspace.drafts().len()), (&*red_shader(2), 1));
}

#[test]
fn every_paste_and_every_stranded_edit_is_in_the_list() {
    let scratch = Scratch::new();
    let path = scratch.write("own.shader", red_shader(0));
    let mut driver = Driver::at(&scratch, file(&path));
    driver.write(&red_shader(1));
    driver.act(Action::Paste(red_shader(2)));
    driver.write(&red_shader(3));
    for red in [2, 4, 4] {
        driver.act(Action::Paste(red_shader(red)));
    }
    driver.go(Route::Playground(Shader::Template(Template::Lit)));
    driver.write(&red_shader(5));
    driver.go(Route::Exercise("27.2".into()));
    driver.write(&red_shader(6));
    drop(driver);
    Driver::start(scratch.path("data"), Some(&scratch.course("course", &["A"], &red_shader(0)))).write(&red_shader(7));
    fs::rename(&path, scratch.path("renamed.shader")).unwrap();

    let mut driver = Driver::open(&scratch);
    let mut drafts = driver.all_drafts();
    drafts.sort();
    assert_eq!(drafts, [1, 2, 3, 4, 5, 6, 7].map(red_shader));
    assert!(driver.has_notice("Your unsaved edits to it are open"));

    while let Some(draft) = driver.workspace.drafts().pop() {
        driver.go(draft.route);
        driver.act(Action::DeleteDraft(draft.key.clone()));
        assert!(driver.workspace.drafts().iter().all(|left| left.key != draft.key));
    }
}

#[test]
fn save_as_keeps_the_scene_and_a_gbk_files_comments() {
    let scratch = Scratch::new();
    let code = shader("_Red (\"Red\", Range(0, 1)) = 0", "float _Red; // COMMENT", "return _Red;");
    let (head, tail) = code.split_once("COMMENT").unwrap();
    let in_gbk = |tail: &str| [head.as_bytes(), b"\xba\xec\xc9\xab", tail.as_bytes()].concat();
    let mut driver = Driver::at(&scratch, file(&scratch.write("own.shader", in_gbk(tail))));
    driver.act(Action::Mesh(Some(MeshChoice::Shape(Shape::Cube))));
    driver.act(SceneAction::Orbit { turn: glam::Vec2::splat(20.0), zoom: 1.5 });
    driver.act(SceneAction::Scrub(2.5));
    driver.set("_Red", 0.5);
    driver.write(&driver.text().replace("return _Red", "return 2 * _Red"));
    let before = driver.workspace.scene.scene.clone();

    driver.send(EditAction::SaveAs);
    driver.choose(&scratch.path("copy.shader"));
    driver.settle();
    assert_eq!(fs::read(scratch.path("copy.shader")).unwrap(), in_gbk(&tail.replace("return _Red", "return 2 * _Red")));
    assert_eq!(driver.workspace.editor.document.file().unwrap().name(), "copy.shader");
    assert_eq!(driver.workspace.scene.scene, before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_shader_in_a_folder_whose_name_is_not_utf8_opens_saves_and_comes_back() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    let folder = std::path::Path::new(std::ffi::OsStr::from_bytes(b"\xd7\xf7\xd2\xb5"));
    scratch.write(folder.join("red.cginc"), "#define RED 1");
    let code = shader("", "#include \"red.cginc\"", "return RED;");
    let path = scratch.write(folder.join("own.shader"), &code);
    Driver::at(&scratch, file(&path)).write(&format!("// mine\n{code}"));

    let mut driver = Driver::open(&scratch);
    assert!(driver.workspace.failure().is_none() && driver.watched.len() == 2);
    driver.act(EditAction::Save);
    assert_eq!(fs::read_to_string(path).unwrap(), format!("// mine\n{code}"));
}

#[test]
fn a_path_is_asked_for_only_where_there_is_no_dialog_and_replaces_nothing_unasked() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, step("27.1"));
    driver.send(EditAction::SaveAs);
    driver.act(DialogAction::Answered(DialogOutcome::Cancelled));
    assert!(driver.workspace.path_prompt().is_none());

    let path = scratch.write("taken.shader", "theirs");
    driver.send(EditAction::SaveAs);
    driver.act(DialogAction::Answered(DialogOutcome::Unavailable { suggestion: String::new() }));
    driver.act(DialogAction::Typed(FileRef::of(&path)));
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    driver.act(DialogAction::Typed(FileRef::of(&path)));
    assert_eq!(fs::read_to_string(&path).unwrap(), driver.text());
}
