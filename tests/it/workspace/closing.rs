//! Closing the window loses nothing without asking.

use std::fs;

use shadebook::workspace::export::{AnimationOptions, Clip, ExportAction, Product};
use shadebook::workspace::{CloseAction, Obstacle};

use super::driver::{Driver, is_gpu_frame, step};
use crate::support::{Scratch, red_shader};

#[test]
fn closing_waits_for_no_renderer() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, step("27.1"));
    driver.type_text(&red_shader(1));
    driver.answer(|request| !is_gpu_frame(request));
    driver.send(CloseAction::Request);
    driver.until("it closes", |driver| driver.has_closed);
    assert_eq!(Driver::open(&scratch).text(), red_shader(1));
}

#[test]
fn closing_asks_while_saving_fails_and_goes_ahead_once_it_works() {
    let scratch = Scratch::new();
    let obstacle = scratch.write("data/drafts", "a file where the folder should be");
    let mut driver = Driver::at(&scratch, step("27.1"));
    driver.type_text(&red_shader(1));
    driver.send(CloseAction::Request);
    driver.until("it asks", |driver| driver.workspace.obstacle_to_closing() == Some(Obstacle::UnsavedWork));
    driver.act(CloseAction::Stay);
    assert!(!driver.has_closed && driver.workspace.obstacle_to_closing().is_none());

    driver.send(CloseAction::Request);
    fs::remove_file(obstacle).unwrap();
    driver.until("it closes", |driver| driver.has_closed);
    assert!(driver.workspace.storage_failure.is_none() && driver.workspace.notices().is_empty());
    assert_eq!(Driver::open(&scratch).text(), red_shader(1));
}

#[test]
fn closing_straight_after_an_export_writes_it_or_says_why_not() {
    for (name, closes) in [("frame.png", true), ("no such folder/frame.png", false)] {
        let scratch = Scratch::new();
        let mut driver = Driver::at(&scratch, step("27.1"));
        driver.send(ExportAction::Begin(Product::Frame));
        driver.choose(&scratch.path(name));
        driver.send(CloseAction::Request);
        driver.wait(2.0);
        assert!(!driver.has_closed);
        driver.settle();
        let has_failed = |driver: &Driver| driver.workspace.obstacle_to_closing() == Some(Obstacle::FailedWrite);
        driver.until("it decides", |driver| driver.has_closed || has_failed(driver));
        assert_eq!((driver.has_closed, scratch.path(name).exists()), (closes, closes));
    }
}

#[test]
fn a_running_animation_is_stopped_only_by_its_cancel_button() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, step("28.4"));
    driver.send(ExportAction::Begin(Product::Animation));
    let clip = Clip { start: 0.0, seconds: 0.2, fps: 10 };
    driver.send(ExportAction::AnimationOptions(AnimationOptions { ending: "gif", clip, long_side: 32 }));
    let begin = |driver: &mut Driver| {
        driver.send(ExportAction::SaveAnimation);
        driver.choose(&scratch.path("ripple.gif"));
    };
    begin(&mut driver);
    driver.send(ExportAction::CancelAnimation);
    assert!(!driver.workspace.exports.is_animating());
    driver.jobs.clear();

    begin(&mut driver);
    driver.send(ExportAction::CloseAnimation);
    driver.send(CloseAction::Request);
    assert_eq!(driver.workspace.obstacle_to_closing(), Some(Obstacle::Animation));
    driver.settle();
    driver.until("it closes", |driver| driver.has_closed);
    assert_eq!(image::image_dimensions(scratch.path("ripple.gif")).unwrap().0, 32);
}
