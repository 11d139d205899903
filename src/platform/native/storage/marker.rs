//! Tells whether the last window ended well.
//!
//! A window keeps a locked file while it is open, and removes it as it closes. The system drops the
//! lock however a process ends, so a file that is there and unlocked marks a crash or a kill.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::SystemTime;

use crate::platform::Ending;

pub struct OpenMarker {
    /// Names this window, in its marker and in the records that it writes.
    name: String,
    path: PathBuf,
    lock: Option<File>,
    last_ending: Ending,
    ended: Once,
}

impl OpenMarker {
    /// A folder that cannot be written is reported by the first save, not here.
    pub fn begin(store: &Path) -> Self {
        let folder = store.join("open");
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let name = format!("{}-{}", started.as_micros(), std::process::id());
        let path = folder.join(&name);

        let earlier = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let stale: Vec<_> =
            earlier.filter(|other| File::open(other).is_ok_and(|file| file.try_lock().is_ok())).collect();
        let lock =
            fs::create_dir_all(&folder).and_then(|()| File::create(&path)).ok().filter(|file| file.lock().is_ok());
        for other in &stale {
            fs::remove_file(other).ok();
        }
        let last_ending = if stale.is_empty() { Ending::Clean } else { Ending::Interrupted };
        Self { name, path, lock, last_ending, ended: Once::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn last_ending(&self) -> Ending {
        self.last_ending
    }

    /// Only the first call counts.
    pub fn end(&self, ending: Ending) {
        self.ended.call_once(|| match ending {
            Ending::Clean => _ = fs::remove_file(&self.path),
            // The next window may start before this process has ended.
            Ending::Interrupted => _ = self.lock.as_ref().map(File::unlock),
        });
    }
}
