//! The editor and the debugger in the whole window.

use egui::{Role, ViewportId, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::UVec2;

use super::harness::Student;
use crate::support::Scratch;
use crate::support::picture_shader as shader;

fn picked(student: &Student) -> UVec2 {
    let number = |name| student.node(Role::SpinButton, name).accesskit_node().numeric_value().unwrap() as u32;
    UVec2::new(number("Pixel's column"), number("Pixel's row"))
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_new_property_makes_its_control_and_the_others_keep_their_values() {
    let scratch = Scratch::new();
    let code = shader("float _Red;", "return float4(_Red, 0, 0, 1);");
    let code = code.replace("Properties {", r#"Properties { _Red ("Red", Range(0, 1)) = 0"#);
    let mut student = Student::at(&scratch, scratch.write("own.shader", &code).to_str().unwrap());
    student.slide("Red", 1.0);
    assert!(!student.shows("Green"));

    let code = code.replace("Properties {", r#"Properties { _Green ("Green", Range(0, 1)) = 0.2"#);
    student.write(&code.replace("float _Red;", "float _Red, _Green;").replace("(_Red, 0,", "(_Red, _Green,"));
    assert!(student.pictures().iter().all(|picture| picture.get_pixel(0, 0).0 == [255, 51, 0, 255]));
    student.sees_change(|student| student.slide("Green", 0.9));
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_click_picks_the_pixel_under_it_at_any_scale() {
    let scratch = Scratch::new();
    let code = shader("", "return float4(fmod(floor(i.pos.x), 256) / 255, 0, 0, 1);");
    let mut student = Student::at(&scratch, scratch.write("own.shader", code).to_str().unwrap());
    for scale in [1.0, 1.5, 2.0] {
        student.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(scale);
        student.settle();
        let size = student.scene().size;
        let panes: Vec<_> = student.harness.get_all_by_role(Role::Canvas).map(|pane| pane.rect()).collect();
        let panes: Vec<_> =
            panes.into_iter().filter(|pane| (pane.width() * scale - size.x as f32).abs() < 0.5).collect();
        assert_eq!(panes.len(), 2, "each pane has one texel to a pixel of the screen");
        for (pane, pixel) in
            [(panes[0], UVec2::ZERO), (panes[1], UVec2::new(101, 57)), (panes[0], size - UVec2::new(1, 90))]
        {
            let at = pane.min + vec2(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5) / scale;
            student.drag(at, at);
            assert_eq!(picked(&student), pixel, "at {scale}×");
            assert!(student.shows(&format!("CPU {:3}   0   0", pixel.x % 256)));
        }
    }
}
