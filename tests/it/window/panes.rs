//! The panes, the sliders, the time bar and the student's pictures.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Key, Modifiers, Role, vec2};
use egui_kittest::wgpu::{create_render_state, default_wgpu_setup};
use shadebook::compare::Comparison;
use shadebook::scene::{Picture, View};

use super::harness::Student;
use crate::support::{Scratch, wait_until};

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn each_of_the_five_sliders_changes_both_panes() {
    let scratch = Scratch::new();
    let lessons: [(_, &[_]); 3] =
        [("27", &["Theta", "Aspect"]), ("28", &["Duration"]), ("31", &["Radius", "Azimuth", "Elevation"])];
    for (lesson, sliders) in lessons {
        let mut student = Student::at(&scratch, lesson);
        student.enter(Role::SpinButton, "Time", "1");
        for slider in sliders {
            let before = student.pictures();
            student.sees_change(|student| student.slide(slider, 0.2));
            student.click(&format!("Reset {slider}"));
            assert!(Comparison::of(&before[1], &student.pictures()[1]).max_error <= 1, "{slider} did not reset");
        }
    }
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn dragging_theta_pauses_time_and_dragging_aspect_does_not() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27");
    student.harness.key_press(Key::Space);
    for (slider, button) in [("Aspect", "Pause"), ("Theta", "Play")] {
        student.node(Role::Slider, slider).set_value_accesskit(1.0);
        student.harness.run_steps(3);
        student.node(Role::Button, button);
    }
    assert!(student.scene().time > 0.0);
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_tap_within_one_frame_moves_a_slider() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27");
    let rail = student.node(Role::Slider, "Theta").rect();
    let (pos, button, modifiers) = (rail.lerp_inside([0.9, 0.3]), egui::PointerButton::Primary, Modifiers::NONE);
    let tap = [true, false].map(|pressed| egui::Event::PointerButton { pos, button, pressed, modifiers });
    student.harness.input_mut().events.extend([egui::Event::PointerMoved(pos)].into_iter().chain(tap));
    student.harness.run_steps(2);
    assert!(student.number("_Theta").is_some_and(|theta| theta > 2.0));
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_field_takes_numbers_and_refuses_the_rest() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "28");
    student.enter(Role::SpinButton, "Duration", "20");
    for nonsense in ["NaN", "inf", "-inf", "1e99", "six"] {
        student.enter(Role::SpinButton, "Duration", nonsense);
        student.enter(Role::SpinButton, "Time", nonsense);
        assert_eq!((student.number("_Duration"), student.scene().time), (Some(20.0), 0.0), "{nonsense}");
    }
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn scrubbing_goes_both_ways_and_a_settled_window_rests() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "28");
    student.slide("Time", 0.3);
    let (time, earlier) = (student.scene().time, student.pictures());
    student.sees_change(|student| student.slide("Time", 0.7));
    student.slide("Time", 0.3);
    assert!(student.pictures() == earlier);

    student.sees_change(|student| student.click("One frame on"));
    assert!((student.scene().time - time - 1.0 / 60.0).abs() < 1e-5);
    assert!(student.shows("within 2/255"));

    student.harness.remove_cursor();
    student.harness.run_steps(120);
    assert_eq!(student.harness.run(), 1, "a paused window asked for another frame");
    assert!(student.harness.state().workspace().is_idle());
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn scrubbing_replays_the_presses_of_next_picture() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "29");
    let slot = |student: &Student, name| student.scene().value(name).unwrap().as_slot().unwrap().texture.clone();
    let first = slot(&student, "_TextureB");
    student.enter(Role::SpinButton, "Time", "3");
    student.click("Next picture");
    assert!(student.shows("Pressed at 3.00 s"));
    assert_eq!((slot(&student, "_TextureA"), student.number("_StartTime")), (first.clone(), Some(3.0)));

    student.enter(Role::SpinButton, "Time", "2");
    assert_eq!((slot(&student, "_TextureB"), student.number("_StartTime")), (first, Some(0.0)));

    student.click("Change picture 2");
    student.enter(Role::TextInput, "Picture's path", scratch.picture("own.png", 7, 5).to_str().unwrap());
    student.enter(Role::SpinButton, "Time", "4");
    assert_eq!(slot(&student, "_TextureB").size().to_array(), [7, 5]);
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn on_screen_mid_grey_is_mid_grey_and_pictures_are_upright() {
    let scratch = Scratch::new();
    let quarters = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [128, 128, 128, 255]];
    let picture = Picture::from_fn(64, 64, |x, y| quarters[(y / 32 * 2 + x / 32) as usize].into());
    let mut student = Student::on_a_device(&scratch, "27.1");
    picture.save(scratch.path("quarters.png")).unwrap();
    student.drop_file(&scratch.path("quarters.png"));

    let screen = student.harness.render().unwrap();
    for pane in ["GPU", "CPU reference"] {
        let rect = student.node(Role::Canvas, pane).rect();
        let seen = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]].map(|share| rect.lerp_inside(share));
        assert_eq!(seen.map(|at| screen[(at.x as u32, at.y as u32)].0), quarters, "{pane}");
    }
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn the_lean_painter_paints_what_eguis_would() {
    let [ours, eguis] = [Student::on_a_device, Student::at].map(|open| {
        let scratch = Scratch::new();
        let mut student = open(&scratch, "28.4");
        student.harness.run_steps(60);
        let mut screen = student.harness.render().unwrap();
        // The frame times above the panes differ from run to run.
        let top = student.node(Role::Canvas, "GPU").rect().top() as u32;
        screen
            .enumerate_pixels_mut()
            .filter(|&(_, y, _)| (top - 24..top).contains(&y))
            .for_each(|(.., pixel)| pixel.0 = [0; 4]);
        screen
    });
    let comparison = shadebook::compare::Comparison::of(&ours, &eguis);
    assert!(comparison.max_error <= 2, "{} at {}", comparison.max_error, comparison.worst_pixel);
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_picture_shapes_the_quad_stays_and_outlives_a_bad_file() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27.4");
    student.click("Change Picture");
    student.enter(
        Role::TextInput,
        "Picture's path",
        &format!("\"{}\"", scratch.picture("宽 one.png", 300, 150).display()),
    );
    let size = student.scene().size.as_vec2();
    assert!((size.x / size.y - 2.0).abs() < 0.03);
    assert_eq!(student.number("_Aspect"), Some(2.0));

    student.drop_file(&scratch.write("broken.png", "not a picture"));
    assert!(student.shows("broken.png") && student.shows("300×150 · 宽 one.png"));
    student.click("Next");
    student.click("Next");
    assert!(student.shows("28.2  ·") && student.shows("宽 one.png"));

    student.drop_file(&scratch.picture("strip.png", 8192, 2));
    assert!(student.shows("scaled down from 8192×2 to 4096×1"));
    student.pictures();
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_solid_orbits_zooms_and_shows_its_wires() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "31");
    let (pane, distance) = (student.node(Role::Canvas, "GPU").rect(), student.scene().camera.position().length());
    student.sees_change(|student| student.drag(pane.center(), pane.center() + vec2(60.0, 10.0)));
    assert!((student.scene().camera.position().length() - distance).abs() < 1e-3);
    student.sees_change(|student| student.press(Modifiers::NONE, Key::W));
    assert!(student.scene().camera.position().length() < distance);

    let dial = student.node(Role::Image, "Drag the sun to move the light").rect();
    student.sees_change(|student| student.drag(dial.left_center() + vec2(9.0, 0.0), dial.center()));
    let to_camera = student.scene().camera.position().normalize();
    assert!(student.scene().light.direction.abs_diff_eq(to_camera, 1e-3));

    for (name, view) in [("Wireframe", View::Wireframe), ("Shaded wireframe", View::ShadedWireframe)] {
        student.sees_change(|student| student.choose("View", name));
        assert_eq!(student.scene().view, view);
    }
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn the_split_drags_and_the_difference_has_its_legend() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27");
    student.click("Split");
    let (pane, divider) =
        (student.node(Role::Canvas, "Split picture").rect(), student.node(Role::Slider, "Divider").rect());
    student.drag(divider.center(), pane.lerp_inside([0.2, 0.5]));
    assert!((student.node(Role::Slider, "Divider").rect().center().x - pane.lerp_inside([0.2, 0.5]).x).abs() < 1.0);
    student.press(Modifiers::NONE, Key::Num3);
    assert!(student.shows("A correct GPU may still differ") && student.shows("largest error"));
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_window_with_no_room_draws_nothing_and_recovers() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "31");
    let before = student.pictures();
    for size in [vec2(300.0, 120.0), vec2(1.0, 1.0), vec2(2000.0, 60.0), super::harness::LAPTOP] {
        student.harness.set_size(size);
        student.settle();
    }
    assert!(student.pictures() == before);
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_wgpu_error_is_a_notice_and_a_lost_device_saves_the_work() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27.1");
    let state = create_render_state(default_wgpu_setup(), Default::default());
    let device = &state.device;
    let lost = Arc::new(AtomicBool::new(false));
    let flag = lost.clone();
    shadebook::app::guard_device(device, &student.harness.ctx, &student.storage, move |is_saved| {
        flag.store(is_saved, Ordering::SeqCst)
    });

    let too_large = wgpu::BufferDescriptor {
        label: None,
        size: u64::MAX,
        usage: wgpu::BufferUsages::VERTEX,
        mapped_at_creation: false,
    };
    drop(device.create_buffer(&too_large));
    student.sees_change(|student| student.write(&crate::support::picture_shader("", "return 1;")));
    assert!(student.shows("GPU: ") && !lost.load(Ordering::SeqCst));

    device.destroy();
    wait_until("the loss is noticed", || {
        let _ = device.poll(wgpu::PollType::Poll);
        lost.load(Ordering::SeqCst)
    });
    drop(student);
    let mut student = Student::with(&scratch, Default::default());
    student.click("Run it");
    assert!(student.pictures()[1].pixels().all(|pixel| pixel.0 == [255; 4]));
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_dragged_panel_edge_is_there_after_a_restart() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27.1");
    let left_of_panes = |student: &Student| student.node(Role::Button, "Side by side").rect().left();
    let (before, edge) = (left_of_panes(&student), egui::pos2((0.32_f32 * 1366.0).round(), 300.0));
    student.drag(edge, edge + vec2(100.0, 0.0));
    let after = left_of_panes(&student);
    assert!((after - before - 100.0).abs() < 3.0, "{before} {after}");
    drop(student);
    assert!((left_of_panes(&Student::at(&scratch, "27.1")) - after).abs() < 1.0);
}
