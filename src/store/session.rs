//! Tells whether the last window ended well.
//!
//! A window keeps a locked file while it is open, and removes it as it closes. The system drops the
//! lock however a process ends, so a file that is there and unlocked marks a crash or a kill.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

pub struct Session {
    name: String,
    marker: PathBuf,
    lock: Option<File>,
    follows_interruption: bool,
    is_abandoned: AtomicBool,
}

impl Session {
    /// A folder that cannot be written is reported by the first save, not here.
    pub fn begin(store: &Path) -> Self {
        let folder = store.join("open");
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let name = format!("{}-{}", started.as_micros(), std::process::id());
        let marker = folder.join(&name);

        let earlier = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let stale: Vec<_> =
            earlier.filter(|other| File::open(other).is_ok_and(|file| file.try_lock().is_ok())).collect();
        let lock =
            fs::create_dir_all(&folder).and_then(|()| File::create(&marker)).ok().filter(|file| file.lock().is_ok());
        for other in &stale {
            fs::remove_file(other).ok();
        }
        Self { name, marker, lock, follows_interruption: !stale.is_empty(), is_abandoned: false.into() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn follows_interruption(&self) -> bool {
        self.follows_interruption
    }

    pub fn abandon(&self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
        // The next window may start before this process has ended.
        if let Some(lock) = &self.lock {
            lock.unlock().ok();
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if !*self.is_abandoned.get_mut() && !std::thread::panicking() {
            fs::remove_file(&self.marker).ok();
        }
    }
}
