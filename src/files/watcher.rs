//! Notices when another program changes a file.
//!
//! Editors save by renaming a new file over the old one, which ends a watch on the file itself. So
//! its folder is watched, and the events are sifted by name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::{Error, Fault};

pub struct Watcher {
    wake: Arc<dyn Fn() + Send + Sync>,
    watched: BTreeSet<PathBuf>,
    system: Option<RecommendedWatcher>,
    sender: Sender<PathBuf>,
    changes: Receiver<PathBuf>,
}

impl Watcher {
    /// `wake` is called from another thread whenever [`Watcher::changed`] has news.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (sender, changes) = mpsc::channel();
        Self { wake: Arc::new(wake), watched: BTreeSet::new(), system: None, sender, changes }
    }

    /// Watches these files and folders instead of the last ones. It costs nothing if they are the same.
    pub fn watch(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<(), Error> {
        let paths: BTreeSet<PathBuf> = paths.into_iter().map(Into::into).collect();
        if paths == self.watched {
            return Ok(());
        }
        self.watched = paths;
        self.system = match self.watched.first() {
            Some(first) => Some(self.start().map_err(|error| Fault::Watch(error.to_string()).at(first))?),
            None => None,
        };
        Ok(())
    }

    /// The watched paths, as they were given, that have changed since the last call.
    pub fn changed(&self) -> Vec<PathBuf> {
        let changed: BTreeSet<_> = self.changes.try_iter().filter(|path| self.watched.contains(path)).collect();
        changed.into_iter().collect()
    }

    fn start(&self) -> notify::Result<RecommendedWatcher> {
        let places: Vec<_> = self.watched.iter().filter_map(|path| Some((path.clone(), real_path(path)?))).collect();
        let (sender, wake, sought) = (self.sender.clone(), self.wake.clone(), places.clone());
        let mut system = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Reading is an event too, and a reload must not cause another.
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            for (given, real) in &sought {
                let is_touched = event.need_rescan() || event.paths.iter().any(|path| path.starts_with(real));
                if is_touched && sender.send(given.clone()).is_ok() {
                    wake();
                }
            }
        })?;

        // Folders go last: a second watch on one replaces the first, and the deeper must remain.
        let (folders, files): (Vec<_>, Vec<_>) = places.iter().map(|(_, real)| real).partition(|real| real.is_dir());
        for folder in files.iter().filter_map(|file| file.parent()) {
            system.watch(folder, RecursiveMode::NonRecursive)?;
        }
        for folder in folders {
            system.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(system)
    }
}

/// The path that events will carry. The file may be missing, as it is in the middle of some saves.
fn real_path(path: &Path) -> Option<PathBuf> {
    let in_real_folder =
        || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder)
}
