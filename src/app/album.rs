//! The student's own pictures, which stay in their slots from step to step.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use super::dialog::Dialog;
use super::job::Job;
use super::notices;
use super::stage::{Holder, Stage};
use crate::files::picture::{self, Loaded};
use crate::files::{self, samples};
use crate::language::Language;
use crate::scene::Texture;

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
pub struct Album {
    pictures: BTreeMap<Holder, Own>,
    /// A job each, so that a slow photo for one slot is not abandoned for another slot's.
    loading: BTreeMap<Holder, Job<Origin, Result<Own, files::Error>>>,
    dialog: Dialog<Holder>,
}

impl Album {
    pub fn get(&self, holder: &Holder) -> Option<&Own> {
        self.pictures.get(&self.keeper(holder))
    }

    /// A lesson with a button has no main texture, so that picture becomes the first of its reel.
    fn keeper(&self, holder: &Holder) -> Holder {
        let borrows = *holder == Holder::Reel(0) && !self.pictures.contains_key(holder);
        if borrows { Holder::Slot("_MainTex".into()) } else { holder.clone() }
    }

    pub fn is_loading(&self, holder: &Holder) -> bool {
        self.loading.contains_key(holder)
    }

    pub fn browse(&mut self, ctx: &Context, holder: Holder, language: Language) {
        self.dialog.open(ctx, holder, language.pick("Choose a picture", "选择图片"), picture::EXTENSIONS);
    }

    pub fn load(&mut self, ctx: &Context, holder: Holder, origin: Origin) {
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
        self.loading.insert(holder, job);
    }

    pub fn remove(&mut self, holder: &Holder, stage: &mut Stage) {
        self.pictures.remove(&self.keeper(holder));
        stage.put(holder, self.texture(holder));
    }

    /// Puts the student's pictures into a stage that has just opened.
    pub fn furnish(&self, stage: &mut Stage) {
        for holder in self.pictures.keys().chain([&Holder::Reel(0)]) {
            stage.put(holder, self.texture(holder));
        }
    }

    fn texture(&self, holder: &Holder) -> Option<Arc<Texture>> {
        self.get(holder).map(|own| own.loaded.texture.clone())
    }

    /// A file that cannot be loaded gives a notice, and the old picture stays.
    pub fn update(&mut self, ctx: &Context, stage: &mut Stage, language: Language) {
        if let Some((holder, path)) = self.dialog.poll(ctx, language) {
            self.load(ctx, holder, Origin::File(path));
        }
        self.loading.retain(|holder, job| {
            let Some(answer) = job.poll() else { return true };
            if let Some(own) = notices::unless_failed(ctx, answer.output, language) {
                stage.put(holder, Some(own.loaded.texture.clone()));
                self.pictures.insert(holder.clone(), own);
            }
            false
        });
    }
}
