//! The user's files on disk. Each function joins a format from [`crate::files`] to a bounded read or an atomic write.
//!
//! Every call blocks, so the window makes them from a worker.

mod bytes;
mod includes;
mod names;

use std::io::{BufWriter, Seek};
use std::path::Path;
use std::sync::Arc;

pub use bytes::{is_same_file, read, write};
pub use includes::{ConfinedIncludes, DiskIncludes};
pub use names::{name_of, path_of, resolve};

use crate::compiler::Source;
use crate::files::export::{self, Clip};
use crate::files::obj::{self, Placement};
use crate::files::picture::{self, Content, Loaded};
use crate::files::{Error, Fault, text};
use crate::scene::{Mesh, Picture};
use bytes::Replacement;

impl Fault {
    pub(crate) fn at(self, path: &Path) -> Error {
        self.in_file(&name_of(path))
    }
}

/// The source is named by [`name_of`] its path, which is how [`DiskIncludes`] finds the files beside it.
pub fn read_source(path: &Path) -> Result<Source, Error> {
    let name = name_of(path);
    let text = text::decode(&name, &read(path, text::MAX_MIB)?)?;
    Ok(Source::new(name, text))
}

pub fn load_picture(path: &Path, content: Content) -> Result<Loaded, Error> {
    picture::decode(&name_of(path), &read(path, picture::MAX_MIB)?, content)
}

pub fn load_mesh(path: &Path, placement: Placement) -> Result<Arc<Mesh>, Error> {
    obj::decode(&name_of(path), &read(path, obj::MAX_MIB)?, placement)
}

pub fn save_png(path: &Path, picture: &Picture) -> Result<(), Error> {
    write(path, &export::encode_png(picture))
}

/// Saves what [`export::encode_animation`] gives. An error from `render` leaves `path` as it was.
pub fn save_animation<E: From<Error>>(
    path: &Path,
    clip: Clip,
    render: impl FnMut(f32) -> Result<Picture, E>,
) -> Result<(), E> {
    let failed = |error| Fault::writing(error).at(path);

    // A path that cannot be written should fail now, not after the last frame.
    Replacement::of(path).map_err(failed)?;
    // The frames gather in a file with no name, which even Ctrl+C cannot leave behind.
    let mut frames = BufWriter::new(tempfile::tempfile().map_err(failed)?);
    export::encode_animation(&name_of(path), clip, &mut frames, render)?;
    // Seeking flushes the buffer first.
    frames.rewind().map_err(failed)?;
    Ok(Replacement::of(path).and_then(|file| file.fill(frames.get_ref())).map_err(failed)?)
}
