//! The student's files on disk.

use std::path::{Path, PathBuf};

use crate::compiler::{Includes, Source, Unreadable};
use crate::course::{self, Course};
use crate::disk::{self, DiskIncludes};
use crate::files::Error;
use crate::files::export::Clip;
use crate::platform::{FileRef, Files, FrameSource};

impl FileRef {
    pub fn of(path: impl AsRef<Path>) -> Self {
        Self::new(disk::name_of(path.as_ref()))
    }

    /// A path as people type and paste it: perhaps in quotes, perhaps starting from `~`.
    pub fn typed(text: &str) -> Self {
        let path = Path::new(text.trim().trim_matches(['"', '\'']));
        match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => Self::of(home.join(rest)),
            _ => Self::of(path),
        }
    }

    pub(super) fn path(&self) -> PathBuf {
        disk::path_of(self.as_str())
    }
}

#[derive(Default)]
pub struct DiskFiles {
    pub includes: DiskIncludes,
}

impl Includes for DiskFiles {
    fn find(&self, name: &str, from: &Source) -> Option<Result<Source, Unreadable>> {
        self.includes.find(name, from)
    }
}

impl Files for DiskFiles {
    fn resolve(&self, file: &FileRef) -> FileRef {
        FileRef::of(disk::resolve(&file.path()))
    }

    fn exists(&self, file: &FileRef) -> bool {
        file.path().exists()
    }

    fn read(&self, file: &FileRef, limit_mib: u64) -> Result<Vec<u8>, Error> {
        disk::read(&file.path(), limit_mib)
    }

    fn write(&self, file: &FileRef, bytes: &[u8]) -> Result<(), Error> {
        disk::write(&file.path(), bytes)
    }

    fn write_animation(&self, file: &FileRef, clip: Clip, render: &mut FrameSource) -> Result<(), Option<Error>> {
        disk::save_animation(&file.path(), clip, |time| render(time).ok_or(None))
    }

    fn read_course(&self, folder: &FileRef) -> Result<Course, course::Error> {
        Course::open(&folder.path())
    }
}
