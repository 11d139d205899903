//! What the window remembers besides text: controls, pictures and panels.

use shadebook::platform::FileRef;
use shadebook::scene::{Light, Shape, Slot, Wrap};
use shadebook::workspace::lesson::LessonAction;
use shadebook::workspace::scene::{SceneAction, TextureKey, TextureOrigin};
use shadebook::workspace::{Action, MeshChoice, Route, SettingsAction};

use super::driver::{Driver, step};
use crate::support::{Scratch, picture_shader};

fn load(driver: &mut Driver, path: &std::path::Path) {
    driver.act(SceneAction::LoadPicture(None, TextureOrigin::File(FileRef::of(path))));
}

fn main_slot(driver: &Driver) -> Slot {
    driver.workspace.scene.scene.value("_MainTex").unwrap().as_slot().unwrap().clone()
}

#[test]
fn sliders_the_light_pictures_and_panels_come_back_after_a_restart() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, step("31.2"));
    let light = Light { direction: glam::Vec3::X, ..driver.workspace.scene.scene.light };
    driver.act(SceneAction::Light(light));
    driver.act(SettingsAction::ResizePanel("text", 0.5));
    driver.go(step("28.4"));
    driver.set("_Duration", 2.5);
    load(&mut driver, &scratch.picture("own.png", 7, 5));
    driver.act(SceneAction::Set("_MainTex".into(), Slot { wrap: Wrap::Mirror, ..main_slot(&driver) }.into()));
    drop(driver);

    let mut driver = Driver::open(&scratch);
    assert_eq!((driver.number("_Duration"), driver.workspace.settings.panels["text"]), (Some(2.5), 0.5));
    assert_eq!((main_slot(&driver).texture.size().to_array(), main_slot(&driver).wrap), ([7, 5], Wrap::Mirror));
    driver.act(SceneAction::Reset("_Duration".into()));
    let usual = driver.number("_Duration");
    driver.go(step("31.2"));
    assert_eq!(driver.workspace.scene.scene.light, light);
    driver.go(step("28.4"));
    assert!(driver.number("_Duration") == usual && usual != Some(2.5));
}

#[test]
fn a_picture_that_has_gone_is_reported_once_and_one_put_back_stays_gone() {
    let scratch = Scratch::new();
    let path = scratch.picture("own.png", 7, 5);
    load(&mut Driver::at(&scratch, step("27.1")), &path);
    std::fs::remove_file(&path).unwrap();
    assert!(Driver::open(&scratch).has_notice("own.png"));

    let mut driver = Driver::open(&scratch);
    assert!(driver.workspace.notices().is_empty());
    let lessons = main_slot(&driver).texture.size();
    load(&mut driver, &scratch.picture("own.png", 7, 5));
    driver.act(SceneAction::RemovePicture(TextureKey::Slot("_MainTex".into())));
    drop(driver);
    assert_eq!(main_slot(&Driver::open(&scratch)).texture.size(), lessons);
}

#[test]
fn a_lesson_and_its_exercise_share_their_sliders() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, step("28.4"));
    driver.set("_Duration", 2.5);
    driver.go(Route::Exercise("28.4".into()));
    assert_eq!(driver.number("_Duration"), Some(2.5));
    driver.set("_Duration", 3.5);
    driver.go(step("28.4"));
    assert_eq!(driver.number("_Duration"), Some(3.5));
}

#[test]
fn the_playground_keeps_its_mesh_and_its_picture_to_itself() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, step("27.1"));
    let lessons = main_slot(&driver).texture.size();
    driver.act(Action::Paste(picture_shader("sampler2D _MainTex;", "return tex2D(_MainTex, i.uv);")));
    load(&mut driver, &scratch.picture("tall.png", 5, 20));
    driver.act(Action::Mesh(Some(MeshChoice::Shape(Shape::Cube))));
    driver.act(Action::SwapPlayground);
    assert_eq!(main_slot(&driver).texture.size(), lessons);
    drop(driver);

    let mut driver = Driver::open(&scratch);
    driver.act(Action::SwapPlayground);
    assert_eq!(main_slot(&driver).texture.size().to_array(), [5, 20]);
    assert_eq!(driver.workspace.scene.scene.mesh, Shape::Cube.mesh());
}

#[test]
fn a_tall_picture_does_not_reshape_a_quiz_or_a_step_that_depends_on_the_quad() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, step("27.4"));
    let shapes = |driver: &mut Driver| {
        let mut shapes = Vec::new();
        for number in ["27.3", "28.4", "27.4"] {
            driver.go(step(number));
            shapes.extend((number != "27.4").then(|| (driver.workspace.aspect(), driver.number("_Aspect"))));
        }
        for choice in 0..2 {
            driver.act(LessonAction::Choose { question: 1, choice });
            shapes.push((driver.workspace.aspect(), driver.number("_Aspect")));
        }
        driver.act(LessonAction::EndPreview);
        shapes
    };
    let before = shapes(&mut driver);
    load(&mut driver, &scratch.picture("tall.png", 10, 40));
    assert_eq!(shapes(&mut driver), before);
    assert_eq!((driver.workspace.aspect(), driver.number("_Aspect")), (Some(0.25), Some(0.25)));
}

#[test]
fn a_slider_that_follows_the_picture_keeps_what_was_done_to_it_last() {
    let scratch = Scratch::new();
    let mut driver = Driver::at(&scratch, step("27.4"));
    driver.set("_Aspect", 1.5);
    load(&mut driver, &scratch.picture("wide.png", 20, 10));
    drop(driver);
    let mut driver = Driver::open(&scratch);
    assert_eq!(driver.number("_Aspect"), Some(2.0));
    driver.set("_Aspect", 1.25);
    drop(driver);
    assert_eq!(Driver::open(&scratch).number("_Aspect"), Some(1.25));
}
