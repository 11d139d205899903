//! The platform on Linux, Windows and macOS.

mod dialogs;
mod files;
mod storage;
mod threads;
mod watcher;

use std::time::{Duration, Instant};

pub use dialogs::SystemDialogs;
pub use files::DiskFiles;
pub use storage::{DiskStorage, default_folder};
pub use threads::{Runner, Threads};
pub use watcher::DiskWatcher;

use super::Clock;

impl Clock for Instant {
    fn now(&self) -> Duration {
        self.elapsed()
    }
}
