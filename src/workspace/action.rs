//! What a panel or a key asks of the rest of the window. Panels never reach into one another.

use std::sync::Arc;

use egui::Vec2;

use crate::app::workspace::Preview;
use crate::course::Setup;
use crate::scene::Scene;
use crate::ui::panels::tools::Tab;
use crate::ui::panels::viewport::Mode;
use crate::ui::shell::export::Product;
use crate::workspace::route::Route;

#[derive(Clone)]
pub enum Action {
    Go(Route),
    /// By so many steps of the course.
    Turn(isize),
    /// The lesson's text, by so many heights of its panel.
    Scroll(f32),
    /// From the course to the playground, or back.
    SwapPlayground,
    OpenShader,
    OpenPicture,
    Paste(String),
    Sheet(Sheet),
    Present(bool),
    ZoomText(Option<f32>),
    Export(Product),
    Tab(Tab),
    Mode(Mode),
    PlayOrPause,
    Step(f32),
    Rewind,
    Orbit {
        turn: Vec2,
        zoom: f32,
    },
    Try(Box<Setup>),
    /// Draws a quiz's choice in place of the step's shader, or stops doing so.
    Preview(Option<Box<Preview>>),
    /// Grades the exercise.
    Check,
    /// Goes to a frame that failed grading, and perhaps on to its worst pixel.
    Revisit {
        scene: Box<Scene>,
        inspect: bool,
    },
    /// Replaces the editor's text.
    Write(Arc<str>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sheet {
    Contents,
    Shortcuts,
}
