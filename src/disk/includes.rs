//! Finds includes on disk as Unity on Windows would, on any system.

use std::path::{Path, PathBuf};

use super::{path_of, read_source, resolve};
use crate::compiler::{Includes, Source, Unreadable, is_built_in_include};
use crate::language::Language;

/// Looks beside the including file, then in its Unity project and `Assets` folder, then in `folders`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiskIncludes {
    pub folders: Vec<PathBuf>,
}

impl Includes for DiskIncludes {
    fn find(&self, name: &str, from: &Source) -> Option<Result<Source, Unreadable>> {
        let folders = folders_around(from).into_iter().chain(extra_folders(name, &self.folders).iter().cloned());
        matches(name, folders).next().map(|path| read_include(&path))
    }
}

/// For a shader that somebody else wrote, which must not read whatever the user can.
///
/// Nothing is found but `files` and what lies within the folders, however the name is spelt and wherever links lead.
/// A `.shader` is never found, since a solution or a classmate's answer may lie in one of those folders.
#[derive(Clone, Debug, Default)]
pub struct ConfinedIncludes {
    /// These stand in for the shader's own folder, and are searched in order.
    pub folders: Vec<PathBuf>,
    /// Searched next, as [`DiskIncludes::folders`] are.
    pub extra_folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
}

impl ConfinedIncludes {
    /// `path` is resolved.
    fn allows(&self, path: &Path) -> bool {
        let is_shader = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("shader"));
        let mut allowed = self.folders.iter().chain(&self.extra_folders).chain(&self.files).map(|place| resolve(place));
        !is_shader && allowed.any(|place| path.starts_with(place))
    }
}

impl Includes for ConfinedIncludes {
    fn find(&self, name: &str, from: &Source) -> Option<Result<Source, Unreadable>> {
        // An allowed include finds its neighbours as usual. The shader itself might be anywhere, so it does not.
        let is_allowed = self.allows(&resolve(&path_of(&from.name)));
        let around = if is_allowed { folders_around(from) } else { Vec::new() };
        let given = self.folders.iter().chain(extra_folders(name, &self.extra_folders));
        let given = given.flat_map(|folder| with_unity_project(folder));
        matches(name, around.into_iter().chain(given)).find(|path| self.allows(path)).map(|path| read_include(&path))
    }
}

/// Folders from outside the project never hide a built-in include. They often hold copies of Unity's own, which need
/// much that is not supported.
fn extra_folders<'a>(name: &str, folders: &'a [PathBuf]) -> &'a [PathBuf] {
    if is_built_in_include(name) { &[] } else { folders }
}

fn folders_around(source: &Source) -> Vec<PathBuf> {
    let path = std::path::absolute(path_of(&source.name)).ok();
    path.as_deref().and_then(Path::parent).map_or_else(Vec::new, with_unity_project)
}

/// The folder itself, then the root and the `Assets` of each Unity project that it lies in.
fn with_unity_project(folder: &Path) -> Vec<PathBuf> {
    let assets = folder.ancestors().filter(|ancestor| is_named(ancestor, "Assets"));
    let projects = assets.flat_map(|assets| assets.parent().into_iter().chain([assets]));
    [folder].into_iter().chain(projects).map(PathBuf::from).collect()
}

/// The resolved path of the file that `name` means in each folder that has one.
fn matches(name: &str, folders: impl Iterator<Item = PathBuf>) -> impl Iterator<Item = PathBuf> {
    let name = name.replace('\\', "/");
    folders.filter_map(move |folder| Some(resolve(&locate(folder, &name)?)))
}

/// Follows `name` from `path`, ignoring letter case where the exact spelling does not exist.
fn locate(mut path: PathBuf, name: &str) -> Option<PathBuf> {
    for part in Path::new(name) {
        let exact = path.join(part);
        path = if exact.exists() {
            exact
        } else {
            let entries = path.read_dir().ok()?.flatten().map(|entry| entry.path());
            entries.filter(|entry| is_named(entry, &part.to_string_lossy())).min()?
        };
    }
    path.is_file().then_some(path)
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.to_string_lossy().to_lowercase() == name.to_lowercase())
}

/// The compiler tells files apart by name, so `path` is resolved. It is shortened only for messages' sake.
fn read_include(path: &Path) -> Result<Source, Unreadable> {
    let here = resolve(".".as_ref());
    read_source(path.strip_prefix(here).unwrap_or(path))
        .map_err(|error| Unreadable(Language::ALL.map(|language| error.message(language))))
}
