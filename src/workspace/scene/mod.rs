//! The scene that the student handles: its time, values, light, camera and pictures.

mod adjustments;
mod clock;
mod spherical_angles;
mod state;
mod user_textures;

use glam::Vec2;

pub use clock::Clock;
pub use spherical_angles::SphericalAngles;
pub(super) use state::BuildScene;
pub use state::{SceneState, TextureKey};
pub(super) use user_textures::{LoadPicture, Scope};
pub use user_textures::{TextureOrigin, UserTexture, UserTextures};

use self::user_textures::PictureChange;
use super::Workspace;
use super::dialog::Purpose;
use crate::course::{Control, ScenePatch};
use crate::label;
use crate::scene::{Light, Value, View};

#[derive(Clone)]
pub enum SceneAction {
    PlayOrPause,
    /// Pauses, and moves by so many frames.
    Step(f32),
    /// Pauses at this time.
    Scrub(f32),
    Rewind,
    Speed(f32),
    Loop(bool),
    /// The lesson's button.
    Press,
    ClearPresses,

    Set(String, Value),
    /// Goes back to the lesson's value, or else the shader's.
    Reset(String),
    Light(Light),
    /// `turn` is in degrees, as a drag across and down the picture. A `zoom` above 1 moves closer.
    Orbit {
        turn: Vec2,
        zoom: f32,
    },
    View(View),
    /// A link in the lesson's text.
    Try(Box<ScenePatch>),

    /// Asks for a file. With no key, here and below, the picture is for the texture that is most on show.
    ChoosePicture(Option<TextureKey>),
    LoadPicture(Option<TextureKey>, TextureOrigin),
    RemovePicture(TextureKey),
}

impl Workspace {
    pub(super) fn apply_scene(&mut self, action: SceneAction) {
        let state = &mut self.scene;
        match action {
            SceneAction::PlayOrPause => state.clock.playing ^= true,
            SceneAction::Step(frames) => state.scene.time = state.clock.step(state.scene.time, frames),
            SceneAction::Scrub(time) => {
                state.scene.time = time;
                state.clock.playing = false;
            }
            SceneAction::Rewind => state.scene.time = 0.0,
            SceneAction::Speed(speed) => state.clock.speed = speed,
            SceneAction::Loop(looping) => state.clock.looping = looping,
            SceneAction::Press => state.press_button(),
            SceneAction::ClearPresses => state.set_presses(&[]),

            SceneAction::Set(name, value) => {
                state.set(&name, value);
                self.scene.clock.playing &= !self.control(&name).is_some_and(|control| control.pauses);
                self.remember_value(&name);
            }
            SceneAction::Reset(name) => {
                state.reset(&name);
                self.remember_value(&name);
            }
            SceneAction::Light(light) => {
                state.scene.light = light;
                self.remember_light();
            }
            SceneAction::Orbit { turn, zoom } => state.orbit(turn, zoom),
            SceneAction::View(view) => state.scene.view = view,
            SceneAction::Try(patch) => {
                self.end_preview();
                self.scene.try_out(&patch);
                patch.properties.keys().for_each(|name| self.remember_value(name));
                if patch.light.or(patch.light_color).is_some() {
                    self.remember_light();
                }
            }

            SceneAction::ChoosePicture(key) => {
                self.texture_or_main(key).into_iter().for_each(|key| self.ask_for_file(Purpose::OpenPicture(key)));
            }
            SceneAction::LoadPicture(key, origin) => {
                if let Some(key) = self.texture_or_main(key) {
                    let program = self.own_program().cloned();
                    self.textures[self.scope() as usize].load_into(key, origin, program.as_deref(), &mut self.session);
                }
            }
            SceneAction::RemovePicture(key) => {
                self.textures[self.scope() as usize].remove(&key, &mut self.scene, &mut self.session);
            }
        }
    }

    pub(super) fn advance_scene(&mut self) {
        let (open, program) = (self.scope() as usize, self.own_program().cloned());
        let changes = self.textures.each_mut().map(|textures| textures.poll(&mut self.session));
        if let Some(change) = &changes[open] {
            // This also sets a slider that follows the picture's shape, which overrules the student only for a new one.
            self.textures[open].apply_to(&mut self.scene);
            match change {
                PictureChange::Chosen => self.refresh_adjustments(),
                PictureChange::Restored => self.adjustments().apply_to(&mut self.scene),
            }
        }
        if let Some(program) = program {
            self.textures[open].load_missing(&program, &mut self.session);
        }
        self.scene_revisions.follow(&self.scene.scene, self.scene.clock.playing, &mut self.session);
    }

    /// How the lesson shows one of the shader's properties.
    fn control(&self, name: &str) -> Option<Control> {
        Some(self.scene.spec.control(self.own_program()?.property(name)?, &self.scene.scene, self.language()))
    }

    /// Posts a notice if the shader has no texture at all.
    fn texture_or_main(&mut self, key: Option<TextureKey>) -> Option<TextureKey> {
        let main = || {
            let first = self.program()?.properties.iter().find(|property| property.is_texture());
            let button = self.scene.spec.button.as_ref();
            Some(self.scene.key_of(button.map(|button| &button.next).or(first.map(|property| &property.name))?))
        };
        let key = key.or_else(main);
        if key.is_none() {
            let language = self.language();
            self.session.problem(label!(language, window.no_slot_for_picture));
        }
        key
    }
}
