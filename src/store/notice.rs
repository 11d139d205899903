//! What the student is told about saved work.

use std::path::PathBuf;

use crate::language::Language;
use crate::{files, tr};

#[derive(Clone, Debug)]
pub enum Notice {
    NotRead(files::Error),
    NotSaved(files::Error),
    Damaged {
        kept: PathBuf,
    },
    /// Written in a later version of the format.
    Newer {
        kept: PathBuf,
    },
    /// Two windows edited one draft, and this one saved last.
    OtherDraft {
        kept: PathBuf,
    },
}

impl Notice {
    pub fn message(&self, language: Language) -> String {
        match self {
            Self::NotRead(error) => {
                tr!(
                    language,
                    "Some saved work was not loaded. {}",
                    "部分已保存的内容未能载入。{}",
                    error.message(language)
                )
            }
            Self::NotSaved(error) => tr!(
                language,
                "Your work is not saved yet. Keep this window open, and it will go on trying. {}",
                "你的改动尚未保存。请不要关闭窗口，它会继续尝试。{}",
                error.message(language)
            ),
            Self::Damaged { kept } => tr!(
                language,
                "A file of saved work was damaged. It has been set aside as {}",
                "一个保存进度的文件已损坏，已将它移至 {}",
                kept.display()
            ),
            Self::Newer { kept } => tr!(
                language,
                "A file of saved work needs a newer shadebook. It has been set aside as {}",
                "一个保存进度的文件需要更新版本的 shadebook，已将它移至 {}",
                kept.display()
            ),
            Self::OtherDraft { kept } => tr!(
                language,
                "Another window also edited this shader. Its version is kept as {}",
                "另一个窗口也修改了这个着色器。它的版本保存在 {}",
                kept.display()
            ),
        }
    }
}
