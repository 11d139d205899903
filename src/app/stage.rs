//! The scene that the student is handling, and the lesson's rules for it.

use std::sync::Arc;

use glam::UVec2;

use super::clock::Clock;
use crate::course::{Setup, Staging};
use crate::scene::{Camera, Mesh, Scene, Shape, Slot, Texture, Value, Values, View};

pub struct Stage {
    pub staging: Staging,
    pub scene: Scene,
    pub clock: Clock,
    /// What a reset goes back to: the lesson's scene, with the student's pictures in it.
    pub opening: Scene,
    /// The pictures that the lesson's button goes through.
    reel: Vec<Arc<Texture>>,
    /// The lesson's pictures, to put back without decoding them again.
    lessons_values: Values,
    lessons_reel: Vec<Arc<Texture>>,
}

/// A place for a picture.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Slot(String),
    Reel(usize),
}

impl Stage {
    /// Blocks while the lesson's pictures are decoded.
    pub fn new(staging: Staging) -> Self {
        let scene = staging.scene(UVec2::ONE);
        let reel = staging.button.as_ref().map_or_else(Vec::new, |button| button.pictures());
        // A loop would cut short whatever a late press of the button starts.
        let clock = Clock::new(staging.seconds, staging.plays, staging.button.is_none());
        let (opening, lessons_values, lessons_reel) = (scene.clone(), scene.values.clone(), reel.clone());
        Self { staging, scene, clock, opening, reel, lessons_values, lessons_reel }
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
            button.press(&mut self.scene, &self.reel, times);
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

    pub fn reel(&self) -> &[Arc<Texture>] {
        &self.reel
    }

    /// Where the picture that a slot now shows is kept.
    pub fn holder_of(&self, slot: &str) -> Holder {
        let presses = self.presses().iter().filter(|&&time| time <= self.scene.time).count();
        match &self.staging.button {
            Some(button) if button.next == slot => Holder::Reel(presses % self.reel.len()),
            Some(button) if button.previous == slot => Holder::Reel((presses + self.reel.len() - 1) % self.reel.len()),
            _ => Holder::Slot(slot.to_owned()),
        }
    }

    /// `None` puts back the lesson's picture, or else the shader's default.
    pub fn put(&mut self, holder: &Holder, picture: Option<Arc<Texture>>) {
        match holder {
            &Holder::Reel(index) => {
                let Some(lessons) = self.lessons_reel.get(index) else { return };
                self.reel[index] = picture.unwrap_or_else(|| lessons.clone());
                self.set_presses(&self.presses());
            }
            Holder::Slot(name) => {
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
