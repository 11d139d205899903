//! Nothing of an earlier revision is shown or exported, however late a worker is.

use glam::UVec2;
use shadebook::course::Verdict;
use shadebook::workspace::debugger::{DebugAction, DebugView};
use shadebook::workspace::export::{ExportAction, Product};
use shadebook::workspace::jobs::{Reply, Request};
use shadebook::workspace::lesson::LessonAction;
use shadebook::workspace::scene::SceneAction;
use shadebook::workspace::viewport::{Against, ViewAction};
use shadebook::workspace::{Action, Route};

use super::driver::{Driver, SIZE, is_gpu_frame, step};
use crate::support::{Scratch, picture_shader, red_shader, shader};

fn pasted(scratch: &Scratch, code: String) -> Driver {
    let mut driver = Driver::open(scratch);
    driver.act(Action::Paste(code));
    driver
}

fn traced_red(driver: &Driver) -> Option<u8> {
    driver.workspace.debugger.listing.answered().map(|(_, listing)| listing.trace.color[0])
}

#[test]
fn while_the_gpu_is_behind_there_is_no_agreement_and_the_rest_follows_the_new_code() {
    let scratch = Scratch::new();
    let mut driver = pasted(&scratch, red_shader(10));
    driver.act(DebugAction::Pick(UVec2::ONE));
    assert!(driver.workspace.viewport.compared().is_some() && traced_red(&driver) == Some(10));

    driver.type_text(&red_shader(20));
    assert!(driver.workspace.debugger.line_values(driver.text()).is_empty());
    driver.send(ExportAction::Begin(Product::Clipboard));
    assert!(driver.copied.is_empty(), "the export waits for the compiler");
    driver.answer(|request| matches!(request, Request::Compile(_)));
    assert!(driver.workspace.viewport.compared().is_none() && traced_red(&driver).is_none());

    driver.answer(|request| !is_gpu_frame(request));
    assert!(driver.workspace.viewport.compared().is_none());
    assert_eq!((traced_red(&driver), driver.copied[0][(0, 0)].0[0]), (Some(20), 20));

    driver.send(ExportAction::Begin(Product::BothPanes));
    assert!(driver.dialog.is_none(), "both panes are needed");
    driver.settle();
    driver.choose(&scratch.path("sheet.png"));
    driver.settle();
    assert_eq!(image::open(scratch.path("sheet.png")).unwrap().into_rgba8()[(0, 0)].0[0], 20);
}

#[test]
fn the_agreement_goes_when_the_gpu_stalls_on_a_new_value_or_a_new_time() {
    for is_playing in [false, true] {
        let scratch = Scratch::new();
        let mut driver = pasted(&scratch, shader("_Red (\"Red\", Float) = 0", "float _Red;", "return _Red;"));
        driver.send(if is_playing { SceneAction::PlayOrPause } else { SceneAction::Set("_Red".into(), 1.0.into()) });
        for _ in 0..5 {
            driver.wait(0.2);
            driver.answer(|request| !is_gpu_frame(request));
        }
        assert!(driver.workspace.viewport.compared().is_none());
        driver.settle();
        assert!(driver.workspace.viewport.compared().is_some());
    }
}

#[test]
fn broken_code_exports_nothing() {
    let scratch = Scratch::new();
    let mut driver = pasted(&scratch, red_shader(10));
    driver.type_text("Shader {");
    driver.act(ExportAction::Begin(Product::Frame));
    assert!(driver.dialog.is_none() && driver.has_notice("Mend the code first"));
}

#[test]
fn a_worker_that_never_answers_holds_up_no_later_code() {
    let scratch = Scratch::new();
    let mut driver = pasted(&scratch, red_shader(10));
    driver.act(DebugAction::Pick(UVec2::ONE));
    for red in [20, 30] {
        driver.type_text(&red_shader(red));
        if red == 30 {
            driver.wait(1.5);
            driver.answer(|request| matches!(request, Request::Compile(_)));
        }
        driver.jobs.clear();
    }
    driver.write(&red_shader(40));
    let panes =
        driver.workspace.viewport.panes().each_ref().map(|pane| pane.frame.as_ref().unwrap().picture[(0, 0)].0[0]);
    assert_eq!((panes, traced_red(&driver)), ([40; 2], Some(40)));
}

#[test]
fn the_worst_pixel_comes_from_the_comparison_with_the_target() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, Route::Exercise("27.2".into()));
    driver.act(LessonAction::Check);
    driver.act(ViewAction::Against(Against::Reference));
    driver.send(LessonAction::InspectFailure);
    assert_eq!(driver.workspace.debugger.pixel, None, "the GPU against the CPU has no worst pixel to offer");
    driver.settle();
    let comparison = driver.workspace.viewport.compared().unwrap().comparison;
    assert!(comparison.max_error > 2);
    assert_eq!(driver.workspace.debugger.pixel, Some(comparison.worst_pixel));
}

#[test]
fn a_late_verdict_is_not_shown_beside_new_code_but_a_pass_counts() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, Route::Exercise("27.2".into()));
    let solution = driver.workspace.exercise().unwrap().solution.text.clone();
    driver.type_text(&solution);
    driver.send(LessonAction::Check);
    driver.write(&red_shader(1));
    assert!(driver.workspace.verdict().is_none());
    assert!(driver.workspace.progress_of(driver.workspace.step().unwrap()).passed);

    driver.go(Route::Exercise("28.4".into()));
    driver.write(&driver.workspace.exercise().unwrap().solution.text.clone());
    driver.send(LessonAction::Check);
    driver.go(step("28.4"));
    assert!(driver.workspace.progress_of(driver.workspace.step().unwrap()).passed, "the student had left the page");
}

#[test]
fn a_slider_leaves_the_hidden_values_of_a_failed_check_alone() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, Route::Exercise("29.1".into()));
    let solution = driver.workspace.exercise().unwrap().solution.text.clone();
    driver.write(&solution.replace("_Time.y - _StartTime", "_Time.y"));
    driver.act(LessonAction::Check);
    let start = driver.number("_StartTime");
    assert!(matches!(driver.workspace.verdict(), Some(Verdict::Differs(_))) && start != Some(0.0));

    driver.set("_Duration", driver.number("_Duration").unwrap() + 0.01);
    driver.wait(1.0);
    assert_eq!(driver.number("_StartTime"), start);
    assert!(driver.workspace.viewport.compared().unwrap().comparison.max_error > 2);
}

#[test]
fn an_empty_frame_says_why_and_its_vertex_is_traced() {
    let scratch = Scratch::new();
    let vertex = "v2f_img vert(appdata_img v) { v2f_img o; o.uv = 0;\nfloat4 p = UnityObjectToClipPos(v.vertex);\n\
                  o.pos = float4(p.xyz, 0); return o; }";
    let mut driver = pasted(&scratch, picture_shader(vertex, "return 1;").replace("vert_img", "vert"));
    let absence = driver.workspace.viewport.own_frames().find_map(|frame| frame.absence.clone());
    assert_eq!(absence.unwrap().cause, shadebook::cpu::Cause::ZeroW);
    driver.act(DebugAction::Pick(SIZE / 2));
    let values = driver.workspace.debugger.line_values(driver.text());
    assert!(values.iter().any(|value| value.line == 6), "{values:?}");
}

#[test]
fn while_time_plays_a_frame_that_never_ends_gives_way_to_a_new_value() {
    let scratch = Scratch::new();
    let mut driver = pasted(&scratch, shader("_Red (\"Red\", Float) = 0", "float _Red;", "return _Red / 255;"));
    driver.send(SceneAction::PlayOrPause);
    driver.send(SceneAction::Set("_Red".into(), 10.0.into()));
    driver.jobs.clear();
    driver.send(SceneAction::Set("_Red".into(), 20.0.into()));
    driver.wait(0.5);
    driver.settle();
    assert_eq!(Vec::from_iter(driver.workspace.viewport.own_frames().map(|frame| frame.picture[(0, 0)].0[0])), [20; 2]);
}

#[test]
fn one_pixels_history_is_not_shown_for_another() {
    let scratch = Scratch::new();
    let mut driver = pasted(&scratch, red_shader(10));
    driver.send(DebugAction::Pick(UVec2::ONE));
    driver.act(DebugAction::View(DebugView::Textures));
    assert!(driver.workspace.debugger.history.answered().is_some());
    driver.send(DebugAction::Pick(UVec2::ZERO));
    assert!(driver.workspace.debugger.history.answered().is_none());
}

#[test]
fn after_a_panic_in_the_compiler_the_old_program_does_not_pass_for_the_new() {
    let scratch = Scratch::new();
    let mut driver = pasted(&scratch, red_shader(10));
    driver.type_text(&red_shader(20));
    let (_, job) = driver.jobs.pop().unwrap();
    driver.act(Action::Reply(Reply::Panicked(job.id, "oops".into())));
    driver.act(ExportAction::Begin(Product::Clipboard));
    assert!(driver.has_notice("oops") && driver.copied.is_empty());
    driver.write(&red_shader(30));
    assert!(driver.workspace.viewport.compared().is_some());
}
