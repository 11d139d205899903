//! Changes to a scene, as a "try" link, a quiz choice or a grading trial makes them.

use std::collections::BTreeMap;
use std::str::FromStr;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::format::manifest;
use crate::scene::{Camera, Filter, Scene, Shape, Slot, Value, View, Wrap};

/// Whatever is `None` or missing stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct ScenePatch {
    pub time: Option<f32>,
    pub(super) play: Option<bool>,
    pub mesh: Option<Shape>,
    #[serde(default, deserialize_with = "manifest::vector::<3, _, _>")]
    pub camera: Option<Vec3>,
    /// The direction to the light.
    #[serde(default, deserialize_with = "manifest::vector::<3, _, _>")]
    pub light: Option<Vec3>,
    #[serde(default, deserialize_with = "manifest::vector::<3, _, _>")]
    pub light_color: Option<Vec3>,
    #[serde(default, deserialize_with = "manifest::vector::<3, _, _>")]
    pub background: Option<Vec3>,
    pub view: Option<View>,
    #[serde(flatten)]
    pub properties: BTreeMap<String, Setting>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    untagged,
    expecting = "a property takes a number, a list of numbers, or wrap, filter, and tiling and offset of two numbers each"
)]
pub enum Setting {
    Number(f32),
    Numbers(Vec<f32>),
    Slot(SlotSetting),
}

/// How a texture is read, whichever picture is in the slot.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlotSetting {
    pub wrap: Option<Wrap>,
    pub filter: Option<Filter>,
    #[serde(default, deserialize_with = "manifest::vector::<2, _, _>")]
    pub tiling: Option<Vec2>,
    #[serde(default, deserialize_with = "manifest::vector::<2, _, _>")]
    pub offset: Option<Vec2>,
}

impl ScenePatch {
    /// Whether time should now run, if the patch has a say. Going to a time pauses, unless told not to.
    pub fn plays(&self) -> Option<bool> {
        self.play.or(self.time.map(|_| false))
    }

    /// This patch, and then another.
    pub(super) fn then(&self, later: &Self) -> Self {
        Self {
            time: later.time.or(self.time),
            play: later.play.or(self.play),
            mesh: later.mesh.or(self.mesh),
            camera: later.camera.or(self.camera.filter(|_| later.mesh.is_none())),
            light: later.light.or(self.light),
            light_color: later.light_color.or(self.light_color),
            background: later.background.or(self.background),
            view: later.view.or(self.view),
            properties: self.properties.clone().into_iter().chain(later.properties.clone()).collect(),
        }
    }

    /// What is set here also overrides the scene's events.
    pub fn apply(&self, scene: &mut Scene) {
        if let Some(shape) = self.mesh {
            scene.mesh = shape.mesh();
            scene.camera = if shape == Shape::Quad { Camera::Flat } else { Camera::framing(&scene.mesh) };
        }
        scene.time = self.time.unwrap_or(scene.time);
        scene.camera = self.camera.map_or(scene.camera, |position| Camera::Perspective { position });
        scene.light.direction = self.light.unwrap_or(scene.light.direction);
        scene.light.color = self.light_color.unwrap_or(scene.light.color);
        scene.background = self.background.unwrap_or(scene.background);
        scene.view = self.view.unwrap_or(scene.view);
        for (name, setting) in &self.properties {
            if !matches!(setting, Setting::Slot(_)) {
                scene.values.insert(name.clone(), Value::Numbers(Vec::new()));
            }
            let assignments = scene.events.iter_mut().map(|event| &mut event.values).chain([&mut scene.values]);
            assignments.filter_map(|values| values.get_mut(name)).for_each(|value| setting.apply(value));
        }
    }
}

impl FromStr for ScenePatch {
    type Err = String;

    /// Reads a link's `time=2&_Theta=0.5`, which is TOML with `&` for its line breaks.
    fn from_str(link: &str) -> Result<Self, String> {
        manifest::from_toml(&link.replace('&', "\n")).map_err(|error| error.message().into())
    }
}

impl Setting {
    fn apply(&self, value: &mut Value) {
        match (self, value) {
            (&Self::Number(number), value) => *value = number.into(),
            (Self::Numbers(numbers), value) => *value = Value::Numbers(numbers.clone()),
            (Self::Slot(setting), Value::Texture(slot)) => setting.apply(slot),
            (Self::Slot(_), Value::Numbers(_)) => {}
        }
    }
}

impl SlotSetting {
    pub fn apply(&self, slot: &mut Slot) {
        slot.wrap = self.wrap.unwrap_or(slot.wrap);
        slot.filter = self.filter.unwrap_or(slot.filter);
        slot.tiling = self.tiling.unwrap_or(slot.tiling);
        slot.offset = self.offset.unwrap_or(slot.offset);
    }
}
