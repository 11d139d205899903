//! What surrounds a step's shader: its scene, its time bar and how its properties are shown.

use std::sync::Arc;

use glam::UVec2;

use super::Localized;
use crate::compiler::Property;
use crate::language::Language;
use crate::scene::{Scene, Texture};

#[derive(Clone, Debug)]
pub struct Staging {
    /// The length of the time bar.
    pub seconds: f32,
    /// Whether time runs when the step opens.
    pub plays: bool,
    pub frame: Frame,
    pub button: Option<Button>,
}

impl Staging {
    /// The scene as the step opens, with the button's first press. A sample picture is decoded
    /// the first time that it is needed.
    pub fn scene(&self, _size: UVec2) -> Scene {
        todo!()
    }

    /// How to show one of the shader's properties. Any property will do, the student's own too.
    pub fn control(&self, _property: &Property, _scene: &Scene, _language: Language) -> Control {
        todo!()
    }
}

/// A property with the lesson's additions.
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// With its label, header and options translated, and its range and `hidden` as the lesson wants.
    pub property: Property,
    pub unit: Option<String>,
    /// Values worth marking on the slider, each with its name.
    pub marks: Vec<(String, f32)>,
    /// Whether dragging the slider pauses time.
    pub pauses: bool,
}

/// The shape of a flat step's quad in the window.
#[derive(Clone, Debug, Default)]
pub struct Frame {}

impl Frame {
    /// Width over height. `None` for a 3D scene, which fills its pane.
    pub fn aspect(&self, _scene: &Scene) -> Option<f32> {
        todo!()
    }

    /// Sets the property that follows the quad's shape. Call it when a picture has been loaded.
    pub fn fit(&self, _scene: &mut Scene) {
        todo!()
    }
}

/// Moves on to the next of some pictures, as a script in Unity would.
#[derive(Clone, Debug)]
pub struct Button {
    pub label: Localized<String>,
    /// The slot that gets the picture that was showing.
    pub previous: String,
    /// The slot that gets the new picture.
    pub next: String,
    /// The property that gets the time of the press.
    pub pressed_at: String,
}

impl Button {
    /// The lesson's pictures, at least one.
    pub fn pictures(&self) -> Vec<Arc<Texture>> {
        todo!()
    }

    /// Replaces the scene's events with a press at the start and one at each of `times`, in any
    /// order. The two slots keep the wrap, filter and tiling that they have in `scene.values`.
    pub fn press(&self, _scene: &mut Scene, _pictures: &[Arc<Texture>], _times: &[f32]) {
        todo!()
    }
}
