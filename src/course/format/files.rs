//! Where a course's files come from, the binary or the disk, and how much of them is allowed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::compiler::Source;
use crate::course::Error;
use crate::course::error::problem;
use crate::course::staging::Picture;
use crate::files::picture::Content;
use crate::files::text;
use crate::scene::Texture;
use crate::{disk, files};

static BUILT_IN: [(&str, Dir); 2] = [
    ("lessons", include_dir!("$CARGO_MANIFEST_DIR/lessons")),
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/shaders")),
];

const MAX_FILE_KIB: usize = 256;
const MAX_COURSE_MIB: usize = 512;

/// Reads each file once.
#[derive(Default)]
pub struct CourseFiles {
    built_in: bool,
    texts: BTreeMap<PathBuf, Arc<str>>,
    textures: BTreeMap<PathBuf, Arc<Texture>>,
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
        self.texts.into_keys().chain(self.textures.into_keys()).filter(|_| !self.built_in).collect()
    }

    pub fn subfolders(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        if self.built_in {
            return Ok(BUILT_IN[0].1.dirs().map(|lesson| folder.join(lesson.path())).collect());
        }
        let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.map_err(|cause| {
            problem!(folder.display(), "cannot open the course's folder: {cause}", "无法打开课程文件夹：{cause}")
        })?;
        Ok(entries.iter().map(std::fs::DirEntry::path).filter(|path| path.is_dir()).collect())
    }

    pub fn has(&self, path: &Path) -> bool {
        if self.built_in { embedded(path).is_some() } else { path.is_file() }
    }

    /// A manifest or Markdown. Text pasted from a web page has no-break spaces, which neither format takes for spaces.
    pub fn markup(&mut self, path: &Path) -> Result<String, Error> {
        Ok(self.text(path)?.replace('\u{a0}', " "))
    }

    fn text(&mut self, path: &Path) -> Result<Arc<str>, Error> {
        if let Some(text) = self.texts.get(path) {
            return Ok(text.clone());
        }
        let text: Arc<str> = match embedded(path).filter(|_| self.built_in) {
            Some(bytes) => text::decode(&disk::name_of(path), bytes)?.into(),
            None => disk::read_source(path)?.text,
        };
        if text.len() > MAX_FILE_KIB << 10 {
            return Err(problem!(
                path.display(),
                "a course's text files may hold at most {MAX_FILE_KIB} KiB each",
                "课程中的每个文本文件最多 {MAX_FILE_KIB} KiB"
            ));
        }
        self.count(text.len(), path)?;
        self.texts.insert(path.into(), text.clone());
        Ok(text)
    }

    /// From the lesson's folder, or else from its namesake in a `shaders` folder beside the course.
    pub fn shader(&mut self, lesson: &Path, name: &str) -> Result<Source, Error> {
        let beside_course = || {
            let lesson = if self.built_in { lesson.into() } else { lesson.canonicalize().ok()? };
            Some(lesson.parent()?.parent()?.join("shaders").join(lesson.file_name()?).join(name))
        };
        let own = lesson.join(name);
        let path = if self.has(&own) { own } else { beside_course().filter(|path| self.has(path)).unwrap_or(own) };
        Ok(Source::new(disk::name_of(&path), self.text(&path)?))
    }

    /// A sample by its name, or a file in the lesson's folder.
    pub fn picture(&mut self, lesson: &Path, name: &str) -> Result<Picture, Error> {
        if files::samples::names().any(|sample| sample == name) {
            return Ok(Picture::Sample(name.into()));
        }
        let path = lesson.join(name);
        if !self.textures.contains_key(&path) {
            let texture = disk::load_picture(&path, Content::Colors)?.texture;
            self.count(size_of_val(texture.texels()), &path)?;
            self.textures.insert(path.clone(), texture);
        }
        Ok(Picture::Own(self.textures[&path].clone()))
    }

    /// Counts what was read, and what is made from it: a short file can ask for a long one many times.
    pub fn count(&mut self, bytes: usize, cause: &Path) -> Result<(), Error> {
        self.bytes += bytes;
        if self.bytes > MAX_COURSE_MIB << 20 {
            return Err(problem!(
                cause.display(),
                "the course's text and decoded pictures come to more than {MAX_COURSE_MIB} MiB",
                "课程的文本和解码后的图片合计超过了 {MAX_COURSE_MIB} MiB"
            ));
        }
        Ok(())
    }
}

fn embedded(path: &Path) -> Option<&'static [u8]> {
    BUILT_IN.iter().find_map(|(name, folder)| Some(folder.get_file(path.strip_prefix(name).ok()?)?.contents()))
}
