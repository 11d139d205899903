//! Why a file could not be read or written, and what to do about it.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use glam::UVec2;

use super::export::Clip;
use super::{obj, picture, text};
use crate::compiler::Unreadable;
use crate::language::Language;
use crate::tr;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.message(Language::English))]
pub struct Error {
    /// The file's name, as its reader or writer was given it.
    pub file: String,
    pub fault: Fault,
}

impl Error {
    pub fn message(&self, language: Language) -> String {
        let (file, message) = (&self.file, self.fault.message(language));
        match self.fault {
            Fault::BadMeshLine(line) | Fault::NotUnicode(line) | Fault::WouldDamageText(line) => {
                format!("{file}:{line}: {message}")
            }
            _ => format!("{file}: {message}"),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Fault {
    Read(Arc<io::Error>),
    Write(Arc<io::Error>),
    Watch(String),
    FileTooLarge {
        limit_mib: u64,
    },
    /// The text has NULs, as binary files and unmarked UTF-16 do.
    NotText,
    /// The first line with bytes that do not decode, in a file of which every word matters.
    NotUnicode(usize),
    /// The first line on which saving would write U+FFFD in place of bytes that did not decode.
    WouldDamageText(usize),
    NotAPicture,
    /// A picture format that we recognise and do not read, by its name.
    ForeignFormat(&'static str),
    /// A picture that its decoder refused, with the decoder's own words.
    BadPicture(String),
    PictureTooLarge(UVec2),
    BadMeshLine(usize),
    NoTriangles,
    TooManyTriangles,
    TooManyCorners,
    NotAnAnimationEnding,
    ClipOutOfRange,
    TooFastForGif,
    UnreadableInclude(Unreadable),
    IncludesTooLarge,
}

impl Fault {
    pub fn reading(error: io::Error) -> Self {
        Self::Read(error.into())
    }

    pub fn writing(error: impl Into<io::Error>) -> Self {
        Self::Write(Arc::new(error.into()))
    }

    pub fn in_file(self, name: &str) -> Error {
        Error { file: name.into(), fault: self }
    }

    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Read(error) if error.kind() == ErrorKind::NotFound)
    }

    fn message(&self, language: Language) -> String {
        match self {
            Self::Read(error) => tr!(language, files.read, cause = cause(error, language)),
            Self::Write(error) => tr!(language, files.write, cause = cause(error, language)),
            Self::Watch(cause) => tr!(language, files.watch, cause),
            Self::FileTooLarge { limit_mib } => tr!(language, files.too_large, limit_mib),
            Self::NotText => tr!(language, files.not_text),
            Self::NotUnicode(_) => tr!(language, files.not_unicode),
            Self::WouldDamageText(_) => tr!(language, files.would_damage_text),
            Self::NotAPicture => tr!(language, files.not_a_picture),
            Self::ForeignFormat(format) => tr!(language, files.foreign_format, format),
            Self::BadPicture(cause) => tr!(language, files.bad_picture, cause),
            Self::PictureTooLarge(UVec2 { x, y }) => {
                let megapixels = picture::MAX_PIXELS / 1_000_000;
                tr!(language, files.picture_too_large, x, y, megapixels, mib = picture::MAX_DECODED_MIB)
            }
            Self::BadMeshLine(_) => tr!(language, files.bad_mesh_line),
            Self::NoTriangles => tr!(language, files.no_triangles),
            Self::TooManyTriangles => tr!(language, files.too_many_triangles, limit = obj::MAX_TRIANGLES),
            Self::TooManyCorners => tr!(language, files.too_many_corners, limit = obj::MAX_CONCAVE_CORNERS),
            Self::NotAnAnimationEnding => tr!(language, files.not_an_animation_ending),
            Self::ClipOutOfRange => {
                tr!(language, files.clip_out_of_range, seconds = Clip::MAX_SECONDS, fps = Clip::MAX_FPS)
            }
            Self::TooFastForGif => tr!(language, files.too_fast_for_gif, fps = Clip::MAX_GIF_FPS),
            Self::UnreadableInclude(Unreadable(causes)) => {
                tr!(language, files.unreadable_include, cause = causes[language as usize])
            }
            Self::IncludesTooLarge => tr!(language, files.includes_too_large, limit_mib = text::MAX_MIB),
        }
    }
}

fn cause(error: &io::Error, language: Language) -> String {
    match error.kind() {
        ErrorKind::NotFound => tr!(language, files.not_found),
        ErrorKind::IsADirectory => tr!(language, files.is_folder),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => tr!(language, files.denied),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => tr!(language, files.disk_full),
        _ => format!("{error}."),
    }
}
