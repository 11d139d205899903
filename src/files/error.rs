//! Why a file could not be read or written, and what to do about it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::export::Clip;
use super::{obj, picture};
use crate::language::Language;
use crate::tr;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.message(Language::English))]
pub struct Error {
    pub path: PathBuf,
    pub fault: Fault,
}

impl Error {
    pub fn message(&self, language: Language) -> String {
        let path = self.path.display();
        match self.fault {
            Fault::BadMeshLine(line) => format!("{path}:{line}: {}", self.fault.message(language)),
            _ => format!("{path}: {}", self.fault.message(language)),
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
    /// Saving would replace the bytes that could not be decoded.
    Undecodable,
    NotAPicture,
    /// A picture format that we recognise and do not read, by its name.
    ForeignFormat(&'static str),
    /// With the decoder's own words.
    BadPicture(String),
    PictureTooLarge(UVec2),
    BadMeshLine(usize),
    NoTriangles,
    TooManyTriangles,
    NotAnAnimationEnding,
    ClipOutOfRange,
    TooFastForGif,
}

impl Fault {
    pub(crate) fn reading(error: io::Error) -> Self {
        Self::Read(error.into())
    }

    pub(crate) fn writing(error: impl Into<io::Error>) -> Self {
        Self::Write(Arc::new(error.into()))
    }

    pub(crate) fn at(self, path: &Path) -> Error {
        Error { path: path.into(), fault: self }
    }

    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Read(error) if error.kind() == ErrorKind::NotFound)
    }

    fn message(&self, language: Language) -> String {
        match self {
            Self::Read(error) => tr!(language, "could not be read: {}", "无法读取：{}", cause(error, language)),
            Self::Write(error) => tr!(language, "could not be saved: {}", "无法保存：{}", cause(error, language)),
            Self::Watch(cause) => tr!(
                language,
                "changes made in other programs will not be noticed ({cause}). Open it again to reload it.",
                "无法监视其他程序所做的修改（{cause}）。如需重新载入，请再次打开它。"
            ),
            Self::FileTooLarge { limit_mib } => tr!(
                language,
                "the file is over the limit of {limit_mib} MiB. Check that it is the right one.",
                "文件超过了 {limit_mib} MiB 的上限。请确认选对了文件。"
            ),
            Self::Undecodable => tr!(
                language,
                "not overwritten, because some of its text is not UTF-8 or UTF-16 (GBK, perhaps) and would be \
                 damaged. Save under another name.",
                "未覆盖：其中部分文字不是 UTF-8 或 UTF-16（可能是 GBK），保存会损坏它们。请另存为其他文件名。"
            ),
            Self::NotAPicture => tr!(
                language,
                "not a picture that shadebook reads. Use PNG, JPEG, HEIC, WebP, GIF, BMP, TGA or TIFF.",
                "不是 shadebook 能读取的图片。请使用 PNG、JPEG、HEIC、WebP、GIF、BMP、TGA 或 TIFF。"
            ),
            Self::ForeignFormat(format) => tr!(
                language,
                "shadebook does not read {format} pictures. Convert it: open it in GIMP or Krita, and export it as PNG.",
                "shadebook 不能读取 {format} 图片。请转换格式：用 GIMP 或 Krita 打开，再导出为 PNG。"
            ),
            Self::BadPicture(cause) => tr!(
                language,
                "the picture is damaged, or of a kind that cannot be decoded ({cause}). If a viewer opens it, \
                 convert it to PNG there.",
                "图片已损坏，或属于无法解码的类型（{cause}）。如果看图软件能打开它，请在那里转存为 PNG。"
            ),
            Self::PictureTooLarge(UVec2 { x, y }) => tr!(
                language,
                "at {x}×{y} the picture is over the limit of {} megapixels or {} MiB decoded. Scale it down first.",
                "图片尺寸为 {x}×{y}，超过了 {} 百万像素或解码后 {} MiB 的上限。请先将它缩小。",
                picture::MAX_PIXELS / 1_000_000,
                picture::MAX_DECODED_MIB
            ),
            Self::BadMeshLine(_) => tr!(
                language,
                "this line lacks a number, or uses a vertex, uv or normal that no line above defines. Export the \
                 model again as Wavefront OBJ.",
                "这一行缺少有效的数字，或用到了前面没有定义的顶点、UV 或法线。请将模型重新导出为 Wavefront OBJ。"
            ),
            Self::NoTriangles => tr!(
                language,
                "no faces were found. Export the model as Wavefront OBJ, with its faces.",
                "没有找到任何面。请将模型连同它的面导出为 Wavefront OBJ。"
            ),
            Self::TooManyTriangles => tr!(
                language,
                "the mesh is over the limit of {} triangles. Simplify it first.",
                "网格超过了 {} 个三角形的上限。请先简化它。",
                obj::MAX_TRIANGLES
            ),
            Self::NotAnAnimationEnding => {
                tr!(language, "the name must end in .gif or .png.", "文件名必须以 .gif 或 .png 结尾。")
            }
            Self::ClipOutOfRange => tr!(
                language,
                "an animation lasts more than 0 and at most {} seconds, at 1 to {} frames a second.",
                "动画的时长须大于 0 且不超过 {} 秒，每秒 1 到 {} 帧。",
                Clip::MAX_SECONDS,
                Clip::MAX_FPS
            ),
            Self::TooFastForGif => tr!(
                language,
                "a GIF plays at most {} frames a second. Lower the rate, or save a .png.",
                "GIF 每秒最多播放 {} 帧。请降低帧率，或保存为 .png。",
                Clip::MAX_GIF_FPS
            ),
        }
    }
}

fn cause(error: &io::Error, language: Language) -> String {
    match error.kind() {
        ErrorKind::NotFound => {
            tr!(language, "no such file or folder. Check the path.", "文件或文件夹不存在。请检查路径。")
        }
        ErrorKind::IsADirectory => {
            tr!(language, "it is a folder. Choose a file.", "这是一个文件夹。请选择一个文件。")
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => tr!(
            language,
            "permission is denied. Change its permissions, or use another place.",
            "没有权限。请更改它的权限，或换一个位置。"
        ),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            tr!(language, "the disk is full. Free some space.", "磁盘已满。请腾出一些空间。")
        }
        _ => format!("{error}."),
    }
}
