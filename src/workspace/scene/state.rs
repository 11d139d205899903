//! The scene, with the lesson's rules for changing it.

use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Clock, SphericalAngles};
use crate::course::{ScenePatch, SceneSpec};
use crate::scene::{Camera, Mesh, Scene, Shape, Slot, Texture, Value, Values, View};
use crate::workspace::jobs::{Host, Task};

pub struct SceneState {
    pub spec: SceneSpec,
    pub scene: Scene,
    pub clock: Clock,
    /// What a reset goes back to: the lesson's scene, with the student's pictures in it.
    pub opening: Scene,
    /// The pictures that the lesson's button goes through.
    pub slideshow: Vec<Arc<Texture>>,
    /// The lesson's own pictures, to put back without decoding them again.
    lessons_values: Values,
    lessons_slideshow: Vec<Arc<Texture>>,
}

/// A place for a picture.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TextureKey {
    /// By the property's name.
    Slot(String),
    /// Counted from 0.
    Slideshow(usize),
}

/// A task, since it decodes the lesson's pictures.
#[derive(Clone)]
pub struct BuildScene(pub SceneSpec);

impl Task for BuildScene {
    type Output = SceneState;

    fn run(&self, _: &mut dyn Host) -> SceneState {
        SceneState::new(self.0.clone())
    }
}

impl SceneState {
    pub(in crate::workspace) fn new(spec: SceneSpec) -> Self {
        let scene = spec.scene(UVec2::ONE);
        let slideshow = spec.button.as_ref().map_or_else(Vec::new, |button| button.pictures());
        Self {
            // A loop would cut short whatever a late press of the button starts.
            clock: Clock::new(spec.seconds, spec.plays, spec.button.is_none()),
            opening: scene.clone(),
            lessons_values: scene.values.clone(),
            lessons_slideshow: slideshow.clone(),
            spec,
            scene,
            slideshow,
        }
    }

    /// The times at which the student pressed the lesson's button. The first event is the lesson's own.
    pub fn presses(&self) -> Vec<f32> {
        self.scene.events.iter().skip(1).map(|event| event.time).collect()
    }

    /// Where the picture that a slot now shows is kept.
    pub fn key_of(&self, slot: &str) -> TextureKey {
        let presses = self.presses().iter().filter(|&&time| time <= self.scene.time).count();
        self.slide_in(slot, presses).map_or_else(|| TextureKey::Slot(slot.to_owned()), TextureKey::Slideshow)
    }

    /// Which of the slideshow's pictures a slot holds after so many presses, if the button fills that slot.
    fn slide_in(&self, slot: &str, presses: usize) -> Option<usize> {
        let (button, len) = (self.spec.button.as_ref()?, self.slideshow.len());
        let place = [&button.previous, &button.next].iter().position(|name| *name == slot)?;
        Some((presses + place + len - 1) % len)
    }

    pub(in crate::workspace) fn play_on(&mut self, elapsed: Duration) {
        self.scene.time = self.clock.advance(self.scene.time, elapsed.as_secs_f32());
    }

    pub(in crate::workspace) fn try_out(&mut self, patch: &ScenePatch) {
        patch.apply(&mut self.scene);
        self.clock.playing = patch.plays().unwrap_or(self.clock.playing);
    }

    /// Goes back to an earlier scene, in the pane's present size.
    pub(in crate::workspace) fn restore(&mut self, scene: Scene) {
        self.scene = Scene { size: self.scene.size, ..scene };
    }

    /// The quad fills the frame, and any other mesh is seen from three quarters.
    pub(in crate::workspace) fn set_mesh(&mut self, mesh: Arc<Mesh>) {
        let is_quad = mesh == Shape::Quad.mesh();
        self.scene.camera = if is_quad { Camera::Flat } else { Camera::framing(&mesh) };
        self.scene.view = if is_quad { View::Shaded } else { self.scene.view };
        self.scene.mesh = mesh;
    }

    pub(super) fn orbit(&mut self, turn: Vec2, zoom: f32) {
        let Camera::Perspective { position } = self.scene.camera else { return };
        let SphericalAngles { azimuth, elevation } = SphericalAngles::of(position);
        let direction = SphericalAngles { azimuth: azimuth - turn.x, elevation: elevation + turn.y }.direction();
        let distance = (position.length() / zoom).clamp(2.0 * Camera::NEAR, Camera::FAR / 2.0);
        self.scene.camera = Camera::Perspective { position: direction * distance };
    }

    pub(super) fn set_presses(&mut self, times: &[f32]) {
        if let Some(button) = &self.spec.button {
            button.press(&mut self.scene, &self.slideshow, times);
        }
    }

    pub(super) fn press_button(&mut self) {
        self.set_presses(&[self.presses(), vec![self.scene.time]].concat());
        self.clock.playing = true;
    }

    /// Changes this one value and no other: a link or a failed check may have set the button's hidden ones. A texture's
    /// settings hold for whichever picture a press puts in its slot.
    pub(super) fn set(&mut self, name: &str, value: Value) {
        let pressed = self.scene.events.iter_mut().filter_map(|event| event.values.get_mut(name));
        for old in pressed {
            if let (Value::Texture(old), Value::Texture(new)) = (old, &value) {
                *old = Slot { texture: old.texture.clone(), ..*new };
            }
        }
        self.scene.values.insert(name.to_owned(), value);
    }

    pub(super) fn reset(&mut self, name: &str) {
        match self.opening.values.get(name) {
            Some(value) => self.set(name, value.clone()),
            None => drop(self.scene.values.remove(name)),
        }
    }

    /// `None` puts back the lesson's picture, or else the shader's default.
    pub(super) fn put(&mut self, key: &TextureKey, picture: Option<Arc<Texture>>) {
        match key {
            &TextureKey::Slideshow(index) => self.put_slide(index, picture),
            TextureKey::Slot(name) => self.put_in_slot(name, picture),
        }
    }

    fn put_slide(&mut self, index: usize, picture: Option<Arc<Texture>>) {
        let (Some(button), Some(lessons)) = (self.spec.button.clone(), self.lessons_slideshow.get(index)) else {
            return;
        };
        self.slideshow[index] = picture.unwrap_or_else(|| lessons.clone());
        for name in [&button.previous, &button.next] {
            let slides: Vec<_> = (0..=self.scene.events.len()).map(|presses| self.slide_in(name, presses)).collect();
            // Before the start, things stand as the lesson's own press leaves them.
            let pressed = self.scene.events.iter_mut().map(|event| &mut event.values).zip(&slides);
            for (values, _) in
                pressed.chain([(&mut self.scene.values, &slides[0])]).filter(|(_, slide)| **slide == Some(index))
            {
                if let Some(Value::Texture(slot)) = values.get_mut(name) {
                    slot.texture = self.slideshow[index].clone();
                }
            }
        }
    }

    fn put_in_slot(&mut self, name: &str, picture: Option<Arc<Texture>>) {
        let picture = picture.or_else(|| Some(self.lessons_values.get(name)?.as_slot()?.texture.clone()));
        for scene in [&mut self.scene, &mut self.opening] {
            let shape = self.spec.shape.aspect(scene);
            let old = scene.values.remove(name);
            let slot = picture.clone().map(|texture| match old {
                Some(Value::Texture(slot)) => Slot { texture, ..slot },
                _ => Slot::new(texture),
            });
            scene.values.extend(slot.map(|slot| (name.to_owned(), slot.into())));
            if self.spec.shape.aspect(scene) != shape {
                self.spec.shape.fit(scene);
            }
        }
    }
}
