//! Notices when another program changes a file on disk.
//!
//! Editors save by renaming a new file over the old one, which ends a watch on the file itself. So its folder is
//! watched, and the events are sifted by name. A watch also ends with its folder, as on a `git checkout`. Then the
//! nearest folder that is left is watched instead, until the way down to the file is there again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use notify::event::{EventKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::disk;
use crate::files::{Error, Fault};
use crate::platform::{FileRef, Wake, Watcher};

pub struct DiskWatcher {
    wake: Wake,
    watched: BTreeSet<FileRef>,
    system: Option<RecommendedWatcher>,
    sender: Sender<Change>,
    changes: Receiver<Change>,
}

struct Change {
    file: FileRef,
    /// Whether the file, or a folder above it, came or went, which may have ended a watch.
    is_structural: bool,
}

impl DiskWatcher {
    pub fn new(wake: Wake) -> Self {
        let (sender, changes) = mpsc::channel();
        Self { wake, watched: BTreeSet::new(), system: None, sender, changes }
    }

    fn start(&self) -> notify::Result<RecommendedWatcher> {
        // Events carry real paths, whatever links the student's spelling goes through.
        let places: Vec<_> = self.watched.iter().map(|file| (file.clone(), disk::resolve(&file.path()))).collect();
        let (sender, wake, sought) = (self.sender.clone(), self.wake.clone(), places.clone());
        let mut system = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Reading is an event too, and a reload must not cause another.
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let comes_or_goes = matches!(
                event.kind,
                EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
            );
            for (file, real) in &sought {
                let is_structural = comes_or_goes && event.paths.iter().any(|path| real.starts_with(path));
                if is_structural || event.need_rescan() || event.paths.iter().any(|path| path.starts_with(real)) {
                    sender.send(Change { file: file.clone(), is_structural }).ok();
                    wake();
                }
            }
        })?;

        // Folders may come and go while the watches are being set, so this ends only once they have held still.
        let mut watches = BTreeSet::new();
        loop {
            let wanted: BTreeSet<_> = places.iter().filter_map(|(_, real)| watch_for(real)).collect();
            if wanted == watches {
                return Ok(system);
            }
            // A second watch on a folder replaces the first, so the recursive ones, which sort last, remain.
            for (depth, folder) in &wanted {
                system
                    .watch(folder, (*depth).into())
                    .or_else(|error| if folder.is_dir() { Err(error) } else { Ok(()) })?;
            }
            watches = wanted;
        }
    }
}

/// The watch that sees a path change.
fn watch_for(path: &Path) -> Option<(Depth, PathBuf)> {
    let folder = path.ancestors().find(|folder| folder.is_dir())?;
    Some((if folder == path { Depth::Whole } else { Depth::Top }, folder.to_owned()))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Top,
    Whole,
}

impl From<Depth> for RecursiveMode {
    fn from(depth: Depth) -> Self {
        match depth {
            Depth::Top => Self::NonRecursive,
            Depth::Whole => Self::Recursive,
        }
    }
}

impl Watcher for DiskWatcher {
    fn watch(&mut self, files: BTreeSet<FileRef>) -> Result<(), Error> {
        self.watched = files;
        self.system = match self.watched.first() {
            Some(first) => Some(self.start().map_err(|error| Fault::Watch(error.to_string()).in_file(first.as_str()))?),
            None => None,
        };
        Ok(())
    }

    fn poll(&mut self) -> BTreeSet<FileRef> {
        let changes: Vec<_> = self.changes.try_iter().filter(|change| self.watched.contains(&change.file)).collect();
        if changes.iter().any(|change| change.is_structural) {
            self.system = self.start().ok().or(self.system.take());
        }
        changes.into_iter().map(|change| change.file).collect()
    }
}
