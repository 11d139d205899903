//! The end of the window, with its real threads.

use egui::{Key, Modifiers};
use shadebook::app::Options;
use shadebook::workspace::editor::EditAction;
use shadebook::workspace::export::{ExportAction, Product};
use shadebook::workspace::{Action, DialogAction, FileRef};

use super::harness::Student;
use crate::support::{Scratch, red_shader};

/// On macOS, Cmd+Q calls `on_exit` and then ends the process, with no further frame and nothing dropped.
#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn quitting_with_no_warning_keeps_the_last_edit_and_the_last_export_and_is_no_crash() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27.1");
    student.harness.state_mut().update([ExportAction::Begin(Product::Frame).into()]);
    let chosen = shadebook::platform::DialogOutcome::Chosen(FileRef::of(scratch.path("frame.png")));
    let last_actions: [Action; 2] = [DialogAction::Answered(chosen).into(), EditAction::Replace(red_shader(7)).into()];
    student.harness.state_mut().update(last_actions);
    eframe::App::on_exit(student.harness.state_mut());
    assert!(scratch.path("frame.png").exists());

    let next = Student::with(&scratch, Options::default());
    assert_eq!(next.pictures()[1][(0, 0)].0, [7, 0, 0, 255]);
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_failing_save_is_on_show_until_it_works_and_closing_asks_first() {
    let scratch = Scratch::new();
    let obstacle = scratch.write("data/drafts", "a file where the folder should be");
    let mut student = Student::at(&scratch, "27.1");
    student.write(&red_shader(7));
    student.until("the failure shows", |student| student.shows("not saved yet"));
    let root = student.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    root.events.push(egui::ViewportEvent::Close);
    student.until("it asks", |student| student.shows("closing now would lose it"));
    student.harness.input_mut().viewports.values_mut().for_each(|viewport| viewport.events.clear());
    student.press(Modifiers::NONE, Key::Escape);
    assert!(!student.shows("Close anyway"));

    std::fs::remove_file(obstacle).unwrap();
    student.until("the failure goes", |student| !student.shows("not saved yet"));
}
