//! Everything that can happen to the workspace.

use std::time::Duration;

use super::debugger::DebugAction;
use super::editor::EditAction;
use super::export::ExportAction;
use super::jobs::Reply;
use super::lesson::LessonAction;
use super::scene::SceneAction;
use super::viewport::ViewAction;
use super::{CloseAction, DialogAction, MeshChoice, Route, SettingsAction};
use crate::platform::{FileRef, StorageEvent};

pub enum Action {
    // From the platform
    /// The window is about to draw. Playing time moves on.
    Tick {
        now: Duration,
        is_interacting: bool,
    },
    Reply(Reply),
    Storage(StorageEvent),
    FileChanged(FileRef),
    /// A fault of the platform's own, already worded.
    Problem(String),

    // Going somewhere
    Go(Route),
    /// By so many steps of the course.
    TurnPage(isize),
    /// From the course to the playground, or back.
    SwapPlayground,
    OpenShader,
    Paste(String),
    /// A file dropped on the window, with the texture that was under the pointer.
    Drop(FileRef, Option<super::scene::TextureKey>),
    DeleteDraft(String),

    // For one part of the workspace
    Edit(EditAction),
    Scene(SceneAction),
    View(ViewAction),
    Debug(DebugAction),
    Lesson(LessonAction),
    Export(ExportAction),
    Dialog(DialogAction),
    Settings(SettingsAction),
    Close(CloseAction),
    /// `None` asks for an OBJ file.
    Mesh(Option<MeshChoice>),

    // What is on show
    Tab(Tab),
    Sheet(Option<Sheet>),
    Present(Option<Side>),
    Dismiss(String),
}

/// Lets a panel hand in its own kind of action as it is.
macro_rules! wraps {
    ($($variant:ident($inner:ty)),*) => {$(
        impl From<$inner> for Action {
            fn from(action: $inner) -> Self {
                Self::$variant(action)
            }
        }
    )*};
}

wraps!(
    Edit(EditAction),
    Scene(SceneAction),
    View(ViewAction),
    Debug(DebugAction),
    Lesson(LessonAction),
    Export(ExportAction),
    Dialog(DialogAction),
    Settings(SettingsAction),
    Close(CloseAction)
);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Code,
    Pixel,
    Wgsl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Contents,
    Drafts,
    Shortcuts,
}

/// What a panel beside the panes can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Text,
    Controls,
    Tools,
}
