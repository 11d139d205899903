//! The student's own pictures, which stay in their slots from step to step and from run to run.
//!
//! What is saved is where each picture came from. It is decoded again when a scene that may use it is first opened.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{SceneState, TextureKey};
use crate::compiler::Program;
use crate::files::picture::{self, Content, Loaded};
use crate::files::{self, Fault, samples};
use crate::platform::FileRef;
use crate::store::{RecordKind, Records};
use crate::workspace::jobs::{Host, Queue, Task};
use crate::workspace::session::Session;

/// The course and the playground keep their pictures apart, so that an experiment cannot change a lesson.
#[derive(Clone, Copy)]
pub enum Scope {
    Course,
    Playground,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TextureOrigin {
    File(FileRef),
    Sample(String),
}

impl TextureOrigin {
    pub fn samples() -> impl Iterator<Item = Self> {
        samples::names().map(|name| Self::Sample(name.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::File(file) => file.name(),
            Self::Sample(name) => name,
        }
    }
}

pub struct UserTexture {
    pub origin: TextureOrigin,
    /// `None` until a picture from an earlier run has been decoded.
    pub loaded: Option<Loaded>,
    /// What it was last asked to be decoded as, whether or not that worked.
    content: Option<Content>,
}

#[derive(Clone)]
pub struct LoadPicture {
    key: TextureKey,
    origin: TextureOrigin,
    content: Content,
    /// Whether the student has just chosen it, rather than its being decoded again.
    is_new: bool,
}

impl Task for LoadPicture {
    /// The origin comes back with a file in its one spelling, which does not depend on the working folder.
    type Output = Result<(TextureOrigin, Loaded), files::Error>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        match &self.origin {
            TextureOrigin::File(file) => {
                let bytes = host.files().read(file, picture::MAX_MIB)?;
                let loaded = picture::decode(file.as_str(), &bytes, self.content)?;
                Ok((TextureOrigin::File(host.files().resolve(file)), loaded))
            }
            TextureOrigin::Sample(name) => {
                let texture = samples::get(name).ok_or_else(|| Fault::NotAPicture.in_file(name))?;
                Ok((self.origin.clone(), Loaded { original_size: texture.size(), texture }))
            }
        }
    }
}

pub enum PictureChange {
    /// The student has just chosen a picture.
    Chosen,
    /// One that was chosen earlier has been decoded again.
    Restored,
}

pub struct UserTextures {
    /// The name of the setting that lists them.
    record: String,
    textures: BTreeMap<TextureKey, UserTexture>,
    loading: Queue<LoadPicture>,
}

impl UserTextures {
    pub(in crate::workspace) fn load(record: String, records: &Records) -> Self {
        let saved: Vec<(TextureKey, TextureOrigin)> = records.get(RecordKind::Setting, &record).unwrap_or_default();
        let textures =
            saved.into_iter().map(|(key, origin)| (key, UserTexture { origin, loaded: None, content: None }));
        Self { record, textures: textures.collect(), loading: Queue::new("pictures") }
    }

    pub fn get(&self, key: &TextureKey) -> Option<&UserTexture> {
        self.textures.get(&self.source_of(key))
    }

    pub fn is_loading(&self, key: &TextureKey) -> bool {
        self.loading.pending().any(|load| load.key == *key)
    }

    /// A lesson with a button has no main texture, so that picture becomes the first of its slideshow.
    fn source_of(&self, key: &TextureKey) -> TextureKey {
        let borrows = *key == TextureKey::Slideshow(0) && !self.textures.contains_key(key);
        if borrows { TextureKey::Slot("_MainTex".into()) } else { key.clone() }
    }

    pub(in crate::workspace) fn apply_to(&self, state: &mut SceneState) {
        for key in self.textures.keys().chain([&TextureKey::Slideshow(0)]) {
            self.put(key, state);
        }
    }

    fn put(&self, key: &TextureKey, state: &mut SceneState) {
        state.put(key, self.get(key).and_then(|own| Some(own.loaded.as_ref()?.texture.clone())));
    }

    /// The old picture stays until the new one has loaded, and for good if it cannot be.
    pub(super) fn load_into(
        &mut self,
        key: TextureKey,
        origin: TextureOrigin,
        program: Option<&Program>,
        session: &mut Session,
    ) {
        let content = program.and_then(|program| content_of(&key, program)).unwrap_or(Content::Colors);
        self.loading.push(LoadPicture { key, origin, content, is_new: true }, session);
    }

    pub(super) fn remove(&mut self, key: &TextureKey, state: &mut SceneState, session: &mut Session) {
        self.textures.remove(&self.source_of(key));
        self.put(key, state);
        self.save(session);
    }

    /// Decodes the pictures of an earlier run, and any whose slot has become a normal map or has stopped being one.
    pub(super) fn load_missing(&mut self, program: &Program, session: &mut Session) {
        for (key, texture) in &mut self.textures {
            let content = content_of(key, program).or(texture.content).unwrap_or(Content::Colors);
            if texture.content.replace(content) != Some(content) {
                let origin = texture.origin.clone();
                self.loading.push(LoadPicture { key: key.clone(), origin, content, is_new: false }, session);
            }
        }
    }

    pub(super) fn poll(&mut self, session: &mut Session) -> Option<PictureChange> {
        let mut change = None;
        while let Some((LoadPicture { key, origin, content, is_new }, outcome)) = self.loading.poll(session) {
            let present = self.textures.get(&key).filter(|present| present.origin == origin);
            if !is_new && present.is_none() {
                continue;
            }
            match session.ok_or_notice(outcome) {
                Some((origin, loaded)) => {
                    self.textures.insert(key, UserTexture { origin, loaded: Some(loaded), content: Some(content) });
                    change = Some(if is_new { PictureChange::Chosen } else { PictureChange::Restored });
                }
                // A file that has gone since the last run is reported once, and then forgotten.
                None if present.is_some_and(|present| present.loaded.is_none()) => _ = self.textures.remove(&key),
                None => {}
            }
            self.save(session);
        }
        change
    }

    fn save(&self, session: &mut Session) {
        let origins: Vec<_> = self.textures.iter().map(|(key, texture)| (key, &texture.origin)).collect();
        session.records.set(RecordKind::Setting, &self.record, &origins);
    }
}

/// `None` if the program has no such slot.
fn content_of(key: &TextureKey, program: &Program) -> Option<Content> {
    let TextureKey::Slot(name) = key else { return None };
    program.property(name).map(Content::of)
}
