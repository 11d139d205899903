//! The student's own files, in and out. Every call blocks, so the window makes them from a worker.

mod disk;
mod error;
pub mod export;
mod includes;
pub mod obj;
pub mod picture;
pub mod samples;
pub mod text;
mod watcher;

pub(crate) use disk::{read, write};
pub use error::{Error, Fault};
pub use includes::DiskIncludes;
pub use watcher::Watcher;
