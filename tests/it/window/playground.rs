//! Shaders that students bring, and their controls.

use egui::{Event, Role};
use shadebook::scene::{Camera, Shape};

use super::harness::Student;
use crate::support::picture_shader as shader;
use crate::support::{Scratch, red_shader};

fn centre(student: &Student) -> [[u8; 4]; 2] {
    student.pictures().map(|picture| picture[(picture.width() / 2, picture.height() / 2)].0)
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn templates_open_on_the_mesh_that_suits_them() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27.1");
    student.click("Playground");
    let templates = [
        ("A moving pattern", Shape::Quad),
        ("A tinted picture", Shape::Quad),
        ("Waving vertices", Shape::Sphere),
        ("A lit surface", Shape::Sphere),
    ];
    for [(before, _), (template, shape)] in templates.array_windows() {
        student.click(before);
        student.sees_change(|student| student.click(template));
        assert_eq!(student.scene().mesh, shape.mesh(), "{template}");
    }
    student.sees_change(|student| student.choose("Mesh", "Cube"));
    student.sees_change(|student| {
        student.drop_file(
            &scratch.write("wedge.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"),
        )
    });
    assert_eq!(student.scene().mesh.triangles().len(), 4);
    student.click("Back to the course");
    assert!(student.shows("27.1  ·") && student.scene().camera == Camera::Flat);
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn every_kind_of_property_has_a_control_that_reaches_the_picture() {
    let scratch = Scratch::new();
    let properties = r#"_Plain ("Plain", Float) = 0
        [IntRange] _Whole ("Whole", Range(0, 4)) = 0
        [Toggle(LIT)] _On ("On", Float) = 0
        [Enum(Low, 0, High, 5)] _Level ("Level", Float) = 0
        _Tint ("Tint", Color) = (0, 0, 0, 1)
        _Place ("Place", Vector) = (0, 0, 0, 0)
        [HideInInspector] _Secret ("Secret", Float) = 0
        _MainTex"#;
    let helpers =
        "#pragma shader_feature LIT\nfloat _Plain, _Whole, _Level, _Scripted; float4 _Tint, _Place; float4x4 _Matrix;";
    let body = "float sum = _Plain + _Whole + _Level + _Tint.g + _Place.z + _Scripted + _Matrix[1][2];
        #ifdef LIT
        sum += 10;
        #endif
        return float4(sum / 255, 0, 0, 1);";
    let file = scratch.write("kinds.shader", shader(helpers, body).replace("_MainTex", properties));
    let mut student = Student::at(&scratch, file.to_str().unwrap());
    assert!(!student.shows("Secret") && student.shows("Set by a script"));

    let mut red = 0;
    let mut adds = |amount: u8, act: &dyn Fn(&mut Student)| {
        act(&mut student);
        red += amount;
        assert_eq!(centre(&student), [[red, 0, 0, 255]; 2]);
    };
    adds(20, &|student| student.enter(Role::SpinButton, "Plain", "20"));
    adds(3, &|student| student.slide("Whole", 0.7));
    adds(10, &|student| student.click_role(Role::CheckBox, "On"));
    adds(5, &|student| student.choose("Level", "High"));
    adds(1, &|student| student.enter(Role::SpinButton, "Tint G", "1"));
    adds(7, &|student| student.enter(Role::SpinButton, "Place z", "7"));
    adds(2, &|student| student.enter(Role::SpinButton, "_Scripted", "2"));
    adds(30, &|student| {
        student.node(Role::Button, "16 numbers…").scroll_to_me();
        student.harness.run_steps(60);
        student.click("16 numbers…");
        student.enter(Role::SpinButton, "_Matrix 6", "30");
    });
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn a_pasted_shader_runs_and_its_troubles_are_told() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27.1");
    student.harness.event(Event::Paste("a shopping list".into()));
    student.settle();
    assert!(student.shows("no whole shader") && student.shows("27.1  ·"));

    let green = shader("", "return float4(0, 1, 0, 1);");
    let shadow = r#"ENDCG } Pass { Tags { "LightMode" = "ShadowCaster" } }"#;
    student.harness.event(Event::Paste(green.replace("ENDCG }", shadow)));
    student.settle();
    assert!(student.shows("ShadowCaster"));

    student.write(&green.replace("1);", "1)"));
    assert!(student.shows("Stale picture"));
    assert_eq!(centre(&student), [[0, 255, 0, 255]; 2]);

    student.write(&shader("", "float x = 1;\nwhile (x > 0) x += i.uv.x;\nreturn x;"));
    assert!(student.shows("Line 8"));
    student.write(&shader("", "return float4(0, 0, 1, 1);"));
    assert!(!student.shows("Line 8") && student.shows("100% within"));
    assert_eq!(centre(&student), [[0, 0, 255, 255]; 2]);
}

#[test]
#[cfg_attr(not(has_adapter), ignore = "needs a GPU adapter")]
fn an_earlier_paste_is_opened_and_deleted_from_the_list() {
    let scratch = Scratch::new();
    let mut student = Student::at(&scratch, "27.1");
    for (name, red) in [("First", 10), ("Second", 20)] {
        student.harness.event(Event::Paste(red_shader(red).replace("Test", name)));
        student.settle();
    }
    student.click("My shaders");
    student.click("First, Pasted");
    assert_eq!(centre(&student), [[10, 0, 0, 255]; 2]);

    student.click("My shaders");
    student.click("Delete Second");
    assert!(student.shows("Second, Pasted"));
    student.click("Delete for good");
    assert!(student.shows("First, Pasted") && !student.shows("Second"));
}
