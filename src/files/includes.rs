//! Finds includes on disk as Unity on Windows would, on any system.

use std::env;
use std::path::{Path, PathBuf};

use super::text;
use crate::compiler::{Includes, Source, Unreadable};
use crate::language::Language;

/// Looks beside the including file, then in its Unity project and `Assets` folder, then in `folders`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiskIncludes {
    pub folders: Vec<PathBuf>,
}

impl Includes for DiskIncludes {
    fn find(&self, name: &str, from: &Source) -> Option<Result<Source, Unreadable>> {
        let name = name.replace('\\', "/");
        let from = std::path::absolute(&*from.name).ok();
        let beside = from.as_deref().and_then(Path::parent);
        let assets = beside.into_iter().flat_map(Path::ancestors).filter(|folder| is_named(folder, "Assets"));
        let projects = assets.flat_map(|assets| assets.parent().into_iter().chain([assets]));
        let mut folders = beside.into_iter().chain(projects).chain(self.folders.iter().map(PathBuf::as_path));
        let path = folders.find_map(|folder| single_name(&locate(folder, &name)?))?;
        Some(
            text::read_source(&path).map_err(|error| Unreadable(Language::ALL.map(|language| error.message(language)))),
        )
    }
}

fn locate(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut path = folder.to_owned();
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

/// The compiler tells files apart by name, so every way of reaching one must give the same.
fn single_name(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    let here = env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    Some(path.strip_prefix(here).unwrap_or(&path).to_owned())
}
