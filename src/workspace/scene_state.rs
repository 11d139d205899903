//! The scene that the student is handling, and the lesson's rules for it.

use std::sync::Arc;

use glam::UVec2;

use crate::course::{Setup, Staging};
use crate::scene::{Camera, Mesh, Scene, Shape, Slot, Texture, Value, Values, View};
use crate::workspace::clock::Clock;

pub struct SceneState {
    pub staging: Staging,
    pub scene: Scene,
    pub clock: Clock,
    /// What a reset goes back to: the lesson's scene, with the student's pictures in it.
    pub opening: Scene,
    /// The pictures that the lesson's button goes through.
    slideshow: Vec<Arc<Texture>>,
    /// The lesson's pictures, to put back without decoding them again.
    lessons_values: Values,
    lessons_slideshow: Vec<Arc<Texture>>,
}

/// A place for a picture.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextureKey {
    Slot(String),
    Slideshow(usize),
}

impl SceneState {
    /// Blocks while the lesson's pictures are decoded.
    pub fn new(staging: Staging) -> Self {
        let scene = staging.scene(UVec2::ONE);
        let slideshow = staging.button.as_ref().map_or_else(Vec::new, |button| button.pictures());
        // A loop would cut short whatever a late press of the button starts.
        let clock = Clock::new(staging.seconds, staging.plays, staging.button.is_none());
        let (opening, lessons_values, lessons_slideshow) = (scene.clone(), scene.values.clone(), slideshow.clone());
        Self { staging, scene, clock, opening, slideshow, lessons_values, lessons_slideshow }
    }

    pub fn step(&mut self, frames: f32) {
        self.scene.time = self.clock.step(self.scene.time, frames);
    }

    pub fn try_out(&mut self, setup: &Setup) {
        setup.apply(&mut self.scene);
        self.clock.playing = setup.plays().unwrap_or(self.clock.playing);
    }

    /// Goes back to an earlier scene, in the pane's present size.
    pub fn restore(&mut self, scene: Scene) {
        self.scene = Scene { size: self.scene.size, ..scene };
    }

    /// The quad fills the frame, and any other mesh is seen from three quarters.
    pub fn set_mesh(&mut self, mesh: Arc<Mesh>) {
        let is_quad = mesh == Shape::Quad.mesh();
        self.scene.camera = if is_quad { Camera::Flat } else { Camera::framing(&mesh) };
        self.scene.view = if is_quad { View::Shaded } else { self.scene.view };
        self.scene.mesh = mesh;
    }

    /// The times at which the student pressed the lesson's button. The first event is the lesson's own.
    pub fn presses(&self) -> Vec<f32> {
        self.scene.events.iter().skip(1).map(|event| event.time).collect()
    }

    pub fn set_presses(&mut self, times: &[f32]) {
        if let Some(button) = &self.staging.button {
            button.press(&mut self.scene, &self.slideshow, times);
        }
    }

    pub fn press_button(&mut self) {
        self.set_presses(&[self.presses(), vec![self.scene.time]].concat());
        self.clock.playing = true;
    }

    /// A texture's settings hold whichever picture the button puts in its slot.
    pub fn set(&mut self, name: &str, value: Value) {
        self.scene.values.insert(name.to_owned(), value);
        self.set_presses(&self.presses());
    }

    /// Goes back to the lesson's value, or else the shader's.
    pub fn reset(&mut self, name: &str) {
        match self.opening.values.get(name) {
            Some(value) => self.set(name, value.clone()),
            None => drop(self.scene.values.remove(name)),
        }
    }

    pub fn slideshow(&self) -> &[Arc<Texture>] {
        &self.slideshow
    }

    /// Where the picture that a slot now shows is kept.
    pub fn key_of(&self, slot: &str) -> TextureKey {
        let presses = self.presses().iter().filter(|&&time| time <= self.scene.time).count();
        match &self.staging.button {
            Some(button) if button.next == slot => TextureKey::Slideshow(presses % self.slideshow.len()),
            Some(button) if button.previous == slot => {
                TextureKey::Slideshow((presses + self.slideshow.len() - 1) % self.slideshow.len())
            }
            _ => TextureKey::Slot(slot.to_owned()),
        }
    }

    /// `None` puts back the lesson's picture, or else the shader's default.
    pub fn put(&mut self, key: &TextureKey, picture: Option<Arc<Texture>>) {
        match key {
            &TextureKey::Slideshow(index) => {
                let Some(lessons) = self.lessons_slideshow.get(index) else { return };
                self.slideshow[index] = picture.unwrap_or_else(|| lessons.clone());
                self.set_presses(&self.presses());
            }
            TextureKey::Slot(name) => {
                let picture = picture.or_else(|| Some(self.lessons_values.get(name)?.as_slot()?.texture.clone()));
                for scene in [&mut self.scene, &mut self.opening] {
                    let shape = self.staging.frame.aspect(scene);
                    let old = scene.values.remove(name);
                    let slot = picture.clone().map(|texture| match old {
                        Some(Value::Texture(slot)) => Slot { texture, ..slot },
                        _ => Slot::new(texture),
                    });
                    scene.values.extend(slot.map(|slot| (name.clone(), slot.into())));
                    if self.staging.frame.aspect(scene) != shape {
                        self.staging.frame.fit(scene);
                    }
                }
            }
        }
    }
}
