//! Every kind of task, and what a worker gives one to work with.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::platform::Files;
use crate::scene::Picture;
use crate::workspace::compilation::Compile;
use crate::workspace::debugger::{FindHazards, RecordHistory, TracePixel, WatchVariable};
use crate::workspace::dialog::Exists;
use crate::workspace::editor::{ReadShader, SaveShader, TranslateToWgsl};
use crate::workspace::export::{ExportAnimation, ExportFile};
use crate::workspace::lesson::{DrawFormulas, DrawPlots, Grade};
use crate::workspace::library::ReadCourse;
use crate::workspace::playground::LoadMesh;
use crate::workspace::scene::{BuildScene, LoadPicture};
use crate::workspace::viewport::{Compare, RenderError, RenderRequest};

/// The worker that is running a task.
pub trait Host {
    fn files(&self) -> &dyn Files;

    /// Set once the answer is no longer wanted, so that a long task can give up.
    fn cancel(&self) -> &AtomicBool;

    fn report_progress(&self, parts_done: u32);

    /// Draws a pane's frame, and says how long that took. The host owns the GPU and decides how many cores to use.
    fn render(&mut self, request: &RenderRequest) -> Result<(Picture, Duration), RenderError>;
}

pub trait Task: Clone {
    type Output;

    fn run(&self, host: &mut dyn Host) -> Self::Output;
}

/// A task that `tasks!` lists below, and that can therefore travel as a [`Request`] and come back as an [`Answer`].
pub trait Listed: Task {
    fn request(self) -> Request;

    fn output(answer: Answer) -> Self::Output;
}

macro_rules! tasks {
    ($($task:ident),*) => {
        pub enum Request {
            $($task(Box<$task>),)*
        }

        pub enum Answer {
            $($task(Box<<$task as Task>::Output>),)*
        }

        impl Request {
            pub fn run(&self, host: &mut dyn Host) -> Answer {
                match self {
                    $(Self::$task(task) => Answer::$task(Box::new(task.run(host))),)*
                }
            }
        }

        $(impl Listed for $task {
            fn request(self) -> Request {
                Request::$task(Box::new(self))
            }

            fn output(answer: Answer) -> Self::Output {
                let Answer::$task(output) = answer else { unreachable!("a worker answers what it was asked") };
                *output
            }
        })*
    };
}

tasks!(
    BuildScene,
    Compare,
    Compile,
    DrawFormulas,
    DrawPlots,
    Exists,
    ExportAnimation,
    ExportFile,
    FindHazards,
    Grade,
    LoadMesh,
    LoadPicture,
    ReadCourse,
    ReadShader,
    RecordHistory,
    RenderRequest,
    SaveShader,
    TracePixel,
    TranslateToWgsl,
    WatchVariable
);
