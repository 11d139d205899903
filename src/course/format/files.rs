//! Where a course's files come from, the binary or the disk, and how much of them is allowed.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::compiler::Source;
use crate::course::Error;
use crate::course::error::problem;
use crate::course::scene_spec::PictureSource;
use crate::disk::{self, name_of};
use crate::files::picture::Content;
use crate::files::{samples, text};
use crate::scene::Texture;

static BUILT_IN: [(&str, Dir); 2] = [
    ("lessons", include_dir!("$CARGO_MANIFEST_DIR/lessons")),
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/shaders")),
];

const MAX_FILE_KIB: usize = 256;
const MAX_COURSE_MIB: usize = 512;

/// Reads each shader and picture once, however many steps name it.
#[derive(Default)]
pub struct CourseFiles {
    built_in: bool,
    shaders: BTreeMap<PathBuf, Source>,
    textures: BTreeMap<(PathBuf, Content), Arc<Texture>>,
    read_from_disk: BTreeSet<PathBuf>,
    /// What has been counted against [`MAX_COURSE_MIB`].
    bytes: usize,
}

impl CourseFiles {
    pub fn built_in() -> Self {
        Self { built_in: true, ..Self::default() }
    }

    pub fn on_disk() -> Self {
        Self::default()
    }

    pub fn files_on_disk(self) -> Vec<PathBuf> {
        self.read_from_disk.into_iter().collect()
    }

    /// The lesson's folder and those of some of its shaders, where they are on disk.
    pub fn folders_on_disk(&self, lesson: &Path, shaders: [&Source; 2]) -> Vec<PathBuf> {
        let beside_shaders = shaders.map(|shader| disk::path_of(&shader.name).with_file_name(""));
        beside_shaders.into_iter().chain([lesson.into()]).filter(|_| !self.built_in).collect()
    }

    pub fn subfolders(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        if self.built_in {
            return Ok(BUILT_IN[0].1.dirs().map(|lesson| folder.join(lesson.path())).collect());
        }
        let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.map_err(|cause| problem!(name_of(folder), course.cannot_open_folder, cause))?;
        Ok(entries.iter().map(std::fs::DirEntry::path).filter(|path| path.is_dir()).collect())
    }

    pub fn has(&self, path: &Path) -> bool {
        if self.built_in { embedded(path).is_some() } else { path.is_file() }
    }

    pub fn markdown(&mut self, path: &Path) -> Result<String, Error> {
        let bytes = self.read(path)?;
        let text = text::decode_prose(&name_of(path), &bytes)?;
        Ok(with_plain_spaces(&self.admit(text, path)?))
    }

    /// A manifest's comments may be in any encoding, since no student sees them.
    pub fn manifest(&mut self, path: &Path) -> Result<String, Error> {
        let (name, bytes) = (name_of(path), self.read(path)?);
        let text = with_plain_spaces(&self.admit(text::decode(&name, &bytes)?, path)?);
        let is_legible = |table: toml::Table| !table.to_string().contains(char::REPLACEMENT_CHARACTER);
        if !text.parse().is_ok_and(is_legible) {
            text::decode_prose(&name, &bytes)?;
        }
        Ok(text)
    }

    fn read(&mut self, path: &Path) -> Result<Cow<'static, [u8]>, Error> {
        if let Some(bytes) = embedded(path).filter(|_| self.built_in) {
            return Ok(bytes.into());
        }
        self.read_from_disk.insert(path.into());
        Ok(disk::read(path, text::MAX_MIB)?.into())
    }

    /// Gives back a file's text if it is within the limits.
    fn admit(&mut self, text: String, path: &Path) -> Result<String, Error> {
        if text.len() > MAX_FILE_KIB << 10 {
            return Err(problem!(name_of(path), course.file_too_large, limit = MAX_FILE_KIB));
        }
        self.count(text.len(), path)?;
        Ok(text)
    }

    /// Reads a shader from the lesson's folder, or else from its namesake in a `shaders` folder beside the course.
    pub fn shader(&mut self, lesson: &Path, name: &str) -> Result<Source, Error> {
        let beside_course = || {
            let lesson = if self.built_in { lesson.into() } else { disk::resolve(lesson) };
            Some(lesson.parent()?.parent()?.join("shaders").join(lesson.file_name()?).join(name))
        };
        let own = lesson.join(name);
        let path = if self.has(&own) { own } else { beside_course().filter(|path| self.has(path)).unwrap_or(own) };
        if !self.shaders.contains_key(&path) {
            let name = name_of(&path);
            let text = text::decode(&name, &self.read(&path)?)?;
            let source = Source::new(name, self.admit(text, &path)?);
            self.shaders.insert(path.clone(), source);
        }
        Ok(self.shaders[&path].clone())
    }

    /// A sample by its name, or a file in the lesson's folder.
    pub fn picture(&mut self, lesson: &Path, name: &str) -> Result<PictureSource, Error> {
        if samples::names().any(|sample| sample == name) {
            return Ok(PictureSource::Sample(name.into()));
        }
        let path = lesson.join(name);
        Ok(PictureSource::File { texture: self.texture(&path, Content::Colors)?, path })
    }

    pub fn texture(&mut self, path: &Path, content: Content) -> Result<Arc<Texture>, Error> {
        let key = (path.to_owned(), content);
        if !self.textures.contains_key(&key) {
            let texture = disk::load_picture(path, content)?.texture;
            self.count(size_of_val(texture.texels()), path)?;
            self.read_from_disk.insert(path.into());
            self.textures.insert(key.clone(), texture);
        }
        Ok(self.textures[&key].clone())
    }

    /// Counts what was read, and what is made from it: a short file can ask for a long one many times.
    pub fn count(&mut self, bytes: usize, cause: &Path) -> Result<(), Error> {
        self.bytes += bytes;
        if self.bytes > MAX_COURSE_MIB << 20 {
            return Err(problem!(name_of(cause), course.course_too_large, limit = MAX_COURSE_MIB));
        }
        Ok(())
    }
}

/// Text pasted from a web page has no-break spaces, which neither TOML nor Markdown takes for spaces.
fn with_plain_spaces(text: &str) -> String {
    text.replace('\u{a0}', " ")
}

fn embedded(path: &Path) -> Option<&'static [u8]> {
    BUILT_IN.iter().find_map(|(name, folder)| Some(folder.get_file(path.strip_prefix(name).ok()?)?.contents()))
}
