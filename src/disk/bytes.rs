//! Reading with a limit, and writing so that a file is either whole and new or as it was.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::files::{Error, Fault};

/// Refuses a file of more than `limit_mib` mebibytes.
pub fn read(path: &Path, limit_mib: u64) -> Result<Vec<u8>, Error> {
    let limit = limit_mib << 20;
    let too_large = || Fault::FileTooLarge { limit_mib }.at(path);
    let failed = |error| Fault::reading(error).at(path);

    let file = File::open(path).map_err(failed)?;
    let len = file.metadata().map_err(failed)?.len();
    if len > limit {
        return Err(too_large());
    }
    // A pipe or a device has no length, so the read is bounded too.
    let mut bytes = Vec::with_capacity(len as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Replaces the file in one step, keeping its permissions and any symbolic link to it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Replacement::of(path).and_then(|file| file.fill(bytes)).map_err(|error| Fault::writing(error).at(path))
}

/// Whether both paths lead to one existing file, by any spelling or link.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Files are compared by opening them, which would wait for ever on a pipe.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// A file's next content, gathered beside it. Dropping it leaves no trace.
pub struct Replacement {
    target: PathBuf,
    temporary: NamedTempFile,
}

impl Replacement {
    pub fn of(path: &Path) -> io::Result<Self> {
        // Renaming over a link would cut it, so the file that it points to is replaced.
        let target = super::resolve(path);
        let existing = fs::metadata(&target).ok();
        match &existing {
            Some(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Some(existing) if !existing.is_file() || existing.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            _ => {}
        }
        // Made as any new file is, since tempfile's own are private to their owner.
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { target, temporary })
    }

    pub fn fill(mut self, mut content: impl Read) -> io::Result<()> {
        io::copy(&mut content, self.temporary.as_file_mut())?;
        // Otherwise a power cut could leave the new name on an empty file.
        self.temporary.as_file().sync_all()?;
        self.temporary.persist(self.target)?;
        Ok(())
    }
}
