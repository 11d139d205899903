//! The student's own pictures, which stay in their slots from step to step.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use crate::app::job::Job;
use crate::files::picture::{self, Loaded};
use crate::files::{self, samples};
use crate::language::Language;
use crate::scene::Texture;
use crate::ui::shell::dialog::Dialog;
use crate::ui::shell::notices;
use crate::workspace::scene_state::{SceneState, TextureKey};

#[derive(Clone)]
pub enum Origin {
    File(PathBuf),
    Sample(&'static str),
}

pub struct Own {
    pub name: String,
    pub loaded: Loaded,
}

#[derive(Default)]
pub struct UserTextures {
    pictures: BTreeMap<TextureKey, Own>,
    /// A job each, so that a slow photo for one slot is not abandoned for another slot's.
    loading: BTreeMap<TextureKey, Job<Origin, Result<Own, files::Error>>>,
    dialog: Dialog<TextureKey>,
}

impl UserTextures {
    pub fn get(&self, key: &TextureKey) -> Option<&Own> {
        self.pictures.get(&self.keeper(key))
    }

    /// A lesson with a button has no main texture, so that picture becomes the first of its reel.
    fn keeper(&self, key: &TextureKey) -> TextureKey {
        let borrows = *key == TextureKey::Slideshow(0) && !self.pictures.contains_key(key);
        if borrows { TextureKey::Slot("_MainTex".into()) } else { key.clone() }
    }

    pub fn is_loading(&self, key: &TextureKey) -> bool {
        self.loading.contains_key(key)
    }

    pub fn browse(&mut self, ctx: &Context, key: TextureKey, language: Language) {
        self.dialog.open(ctx, key, language.pick("Choose a picture", "选择图片"), picture::EXTENSIONS);
    }

    pub fn load(&mut self, ctx: &Context, key: TextureKey, origin: Origin) {
        let mut job = Job::new(ctx, "picture", |origin: &Origin, _| match origin {
            Origin::File(path) => Ok(Own {
                name: path.file_name().unwrap_or_default().display().to_string(),
                loaded: picture::load(path)?,
            }),
            &Origin::Sample(name) => {
                let texture = samples::get(name).expect("the name is one of the samples'");
                Ok(Own { name: name.to_owned(), loaded: Loaded { original_size: texture.size(), texture } })
            }
        });
        job.start(origin);
        self.loading.insert(key, job);
    }

    pub fn remove(&mut self, key: &TextureKey, state: &mut SceneState) {
        self.pictures.remove(&self.keeper(key));
        state.put(key, self.texture(key));
    }

    /// Puts the student's pictures into a stage that has just opened.
    pub fn apply_textures(&self, state: &mut SceneState) {
        for key in self.pictures.keys().chain([&TextureKey::Slideshow(0)]) {
            state.put(key, self.texture(key));
        }
    }

    fn texture(&self, key: &TextureKey) -> Option<Arc<Texture>> {
        self.get(key).map(|own| own.loaded.texture.clone())
    }

    /// A file that cannot be loaded gives a notice, and the old picture stays.
    pub fn update(&mut self, ctx: &Context, state: &mut SceneState, language: Language) {
        if let Some((key, path)) = self.dialog.poll(ctx, language) {
            self.load(ctx, key, Origin::File(path));
        }
        self.loading.retain(|key, job| {
            let Some(answer) = job.poll() else { return true };
            if let Some(own) = notices::unless_failed(ctx, answer.output, language) {
                state.put(key, Some(own.loaded.texture.clone()));
                self.pictures.insert(key.clone(), own);
            }
            false
        });
    }
}
