//! What surrounds a step's shader: its scene, its time bar and how its properties are shown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use glam::UVec2;
use serde::Deserialize;

use super::format::manifest::{self, Labels, Slider};
use super::{Localized, ScenePatch};
use crate::compiler::{Property, PropertyKind};
use crate::files::samples;
use crate::language::Language;
use crate::scene::{Camera, Event, Scene, Slot, Texture, Value, Values};
use crate::tr;

#[derive(Clone, Debug)]
pub struct SceneSpec {
    /// The length of the time bar.
    pub seconds: f32,
    /// Whether time runs when the step opens.
    pub plays: bool,
    pub shape: QuadShape,
    pub button: Option<Button>,
    pub(super) pictures: BTreeMap<String, PictureSource>,
    /// The lesson's patch, then the step's, then the exercise's.
    pub(super) patches: Vec<Arc<ScenePatch>>,
    pub(super) panel: Arc<Panel>,
}

/// How a lesson's properties are shown, in every step.
#[derive(Debug, Default)]
pub(super) struct Panel {
    pub sliders: BTreeMap<String, Slider>,
    pub labels: Labels,
}

#[derive(Clone, Debug)]
pub(super) enum PictureSource {
    /// A sample is kept by name, so that opening the course decodes nothing.
    Sample(String),
    File {
        path: PathBuf,
        texture: Arc<Texture>,
    },
}

impl PictureSource {
    fn texture(&self) -> Arc<Texture> {
        match self {
            Self::Sample(name) => samples::get(name).expect("the name was found among the samples"),
            Self::File { texture, .. } => texture.clone(),
        }
    }
}

impl Default for SceneSpec {
    fn default() -> Self {
        Self::new(Arc::default())
    }
}

impl SceneSpec {
    pub(super) fn new(panel: Arc<Panel>) -> Self {
        Self {
            seconds: 10.0,
            plays: true,
            shape: QuadShape::default(),
            button: None,
            pictures: BTreeMap::new(),
            patches: Vec::new(),
            panel,
        }
    }

    /// The scene spec for shaders from elsewhere: a square quad, as they draw their circles in uv, and a picture to read.
    pub fn playground() -> Self {
        let shape = QuadShape { aspect: Some(1.0), ..QuadShape::default() };
        Self {
            shape,
            pictures: [("_MainTex".into(), PictureSource::Sample("uv-grid".into()))].into(),
            ..Self::default()
        }
    }

    /// The scene as the step opens, with the button's first press. A sample picture is decoded
    /// unless it is in use already.
    pub fn scene(&self, size: UVec2) -> Scene {
        let mut scene = Scene::flat(size);
        let slots = self.pictures.iter().map(|(name, picture)| (name.clone(), Slot::new(picture.texture()).into()));
        scene.values.extend(slots);
        if let Some(button) = &self.button {
            let ends = [&button.pictures[0], &button.pictures[button.pictures.len() - 1]];
            button.press(&mut scene, &ends.map(PictureSource::texture), &[]);
        }
        self.patches.iter().for_each(|patch| patch.apply(&mut scene));
        scene
    }

    /// The frame for a quiz's choices, which keeps the shape that the lesson's own pictures give it. The author chose
    /// each choice's values for that shape, so a student's picture must not change it.
    pub fn quiz_shape(&self) -> QuadShape {
        QuadShape { aspect: Some(self.shape.flat_aspect(&self.scene(UVec2::ONE))), ..self.shape.clone() }
    }

    /// How to show one of the shader's properties. Any property will do, the student's own too.
    pub fn control(&self, property: &Property, scene: &Scene, language: Language) -> Control {
        let translate = |label: &str| self.panel.labels.translate(label, language);
        let plain = Slider::default();
        let slider = self.panel.sliders.get(&property.name).unwrap_or(&plain);

        let mut property = property.clone();
        property.label = translate(&property.label);
        property.header = property.header.as_deref().map(translate);
        property.hidden |= slider.hidden;
        match &mut property.kind {
            PropertyKind::Number { range, .. } => *range = slider.range.map(|range| range.0.into()).or(*range),
            PropertyKind::Choice { options, .. } => options.iter_mut().for_each(|(name, _)| *name = translate(name)),
            _ => {}
        }

        let mut marks: Vec<_> = slider.marks.iter().map(|(name, &value)| (translate(name), value)).collect();
        if self.shape.sets.as_ref() == Some(&property.name) {
            let name = tr!(language, course.quad_shape);
            marks.extend(self.shape.aspect(scene).map(|aspect| (name, aspect)));
        }
        Control { property, unit: slider.unit.as_deref().map(translate), marks, pauses: slider.pauses }
    }
}

/// A property with the lesson's additions.
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// The property with its label, header and options translated, and its range and `hidden` as the lesson wants.
    pub property: Property,
    pub unit: Option<String>,
    /// Values worth marking on the slider, each with its name.
    pub marks: Vec<(String, f32)>,
    /// Whether dragging the slider pauses time.
    pub pauses: bool,
}

/// The shape of a flat step's quad in the window: as given, or else a picture's, or else square.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct QuadShape {
    #[serde(deserialize_with = "manifest::positive")]
    aspect: Option<f32>,
    /// The slot whose picture gives the quad its shape, where there are several.
    pub(super) follows: Option<String>,
    /// The property that is kept equal to the shape.
    pub(super) sets: Option<String>,
    /// The slots that the lesson puts pictures in. If there are any, a picture in another slot cannot shape the quad.
    #[serde(skip)]
    pub(super) filled_slots: BTreeSet<String>,
}

impl QuadShape {
    /// The quad's width over its height. `None` for a 3D scene, which fills its pane.
    pub fn aspect(&self, scene: &Scene) -> Option<f32> {
        (scene.camera == Camera::Flat).then(|| self.flat_aspect(scene))
    }

    fn flat_aspect(&self, scene: &Scene) -> f32 {
        let named = self.follows.iter().filter_map(|name| scene.value(name));
        let is_candidate = |name: &String| self.filled_slots.is_empty() || self.filled_slots.contains(name);
        let others = scene.values.iter().filter(|(name, _)| is_candidate(name)).map(|(_, value)| value);
        let sizes = named.chain(others).filter_map(|value| Some(value.as_slot()?.texture.size()));
        // An empty slot holds a single texel.
        let mut shapes = sizes.filter(|&size| size != UVec2::ONE).map(|size| size.x as f32 / size.y as f32);
        self.aspect.or_else(|| shapes.next()).unwrap_or(1.0)
    }

    /// Sets the property that follows the quad's shape. Call it when a picture has been loaded.
    pub fn fit(&self, scene: &mut Scene) {
        if let (Some(name), Some(aspect)) = (&self.sets, self.aspect(scene)) {
            scene.values.insert(name.clone(), aspect.into());
        }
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
    pub(super) pictures: Vec<PictureSource>,
}

impl Button {
    /// The lesson's pictures, at least one.
    pub fn pictures(&self) -> Vec<Arc<Texture>> {
        self.pictures.iter().map(PictureSource::texture).collect()
    }

    /// Replaces the scene's events with a press at the start and one at each of `times`, in any
    /// order. The two slots keep the wrap, filter and tiling that they have in `scene.values`.
    pub fn press(&self, scene: &mut Scene, pictures: &[Arc<Texture>], times: &[f32]) {
        let mut times = [&[0.0], times].concat();
        times.sort_by(f32::total_cmp);
        let show = |name: &String, index: usize| {
            let texture = pictures[index % pictures.len()].clone();
            let slot = match scene.values.get(name).and_then(Value::as_slot) {
                Some(slot) => Slot { texture, ..*slot },
                None => Slot::new(texture),
            };
            (name.clone(), slot.into())
        };
        let press = |(index, time): (usize, f32)| {
            let (previous, next) = (show(&self.previous, index + pictures.len() - 1), show(&self.next, index));
            Event { time, values: Values::from([previous, next, (self.pressed_at.clone(), time.into())]) }
        };
        scene.events = times.into_iter().enumerate().map(press).collect();
        // Before the start, things stand as the first press leaves them.
        scene.values.extend(scene.events[0].values.clone());
    }
}
