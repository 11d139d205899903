//! The pixel debugger's state.
//!
//! It runs no shader itself. At each update it puts to the CPU renderer only the questions that the open view needs
//! (`query`), and keeps only the answers that are current.

mod cursor;
mod hazards;
mod history;
mod listing;
mod query;
mod scale;
pub mod value;
mod variable;

use glam::UVec2;

pub use cursor::{Cursor, Focus};
pub use hazards::{FindHazards, HazardSite, Hazards};
pub use history::{History, RecordHistory};
pub use listing::{Function, Line, Listing, TracePixel};
pub use query::FrameQuery;
pub use scale::{NOT_FINITE, Scale};
pub use variable::{Variable, VariablePicture, WatchVariable};

use super::revision::Current;
use super::session::Session;
use crate::compiler::FileId;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum DebugView {
    #[default]
    Lines,
    Textures,
    Variable,
    Hazards,
}

#[derive(Clone)]
pub enum DebugAction {
    /// Counted from the top left.
    Pick(UVec2),
    /// Forgets the pixel and the variable.
    Stop,
    View(DebugView),
    Cursor(Cursor),
    /// Which variable to show as a picture.
    Watch(Option<Variable>),
    /// Which of the pixel's texture reads to show, counted from 0.
    Read(usize),
}

/// What the debugger found on a line, counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct LineValue {
    pub line: usize,
    pub text: String,
}

pub struct Debugger {
    /// Inside the frame.
    pub pixel: Option<UVec2>,
    pub view: DebugView,
    pub cursor: Cursor,
    pub variable: Option<Variable>,
    pub read: usize,
    pub listing: FrameQuery<TracePixel, Listing>,
    pub picture: FrameQuery<WatchVariable, VariablePicture>,
    pub history: FrameQuery<RecordHistory, History>,
    pub hazards: FrameQuery<FindHazards, Hazards>,
}

impl Default for Debugger {
    fn default() -> Self {
        Self {
            pixel: None,
            view: DebugView::default(),
            cursor: Cursor::default(),
            variable: None,
            read: 0,
            listing: FrameQuery::new("trace"),
            picture: FrameQuery::new("variable"),
            history: FrameQuery::new("history"),
            hazards: FrameQuery::new("hazards"),
        }
    }
}

impl Debugger {
    /// The part of the pixel's trace that the cursor points at.
    pub fn focus(&self) -> Option<Focus<'_>> {
        let (question, listing) = self.listing.answered()?;
        listing.focus(question)
    }

    /// The picked pixel's values, to stand beside `code`. There are none unless that is the code that was traced.
    pub fn line_values(&self, code: &str) -> Vec<LineValue> {
        let is_of_code = |focus: &Focus| *focus.program.report.sources.get(FileId::MAIN).text == *code;
        let Some(focus) = self.focus().filter(is_of_code) else { return Vec::new() };
        let functions = self.listing.answered().into_iter().flat_map(|(_, listing)| &listing.functions);
        let lines = functions.filter(|function| function.file == FileId::MAIN).flat_map(|function| &function.lines);
        let values = lines.filter_map(|(&line, ran)| {
            let &step = ran.steps.last()?;
            Some(LineValue { line, text: value::brief(focus.probe(step), &focus.run.steps[step].value) })
        });
        values.collect()
    }

    pub(super) fn apply(&mut self, action: DebugAction, frame_size: UVec2) {
        match action {
            DebugAction::Pick(pixel) => self.pick(pixel, frame_size),
            DebugAction::Stop => self.stop(),
            DebugAction::View(view) => self.view = view,
            DebugAction::Cursor(cursor) => self.cursor = cursor,
            DebugAction::Watch(variable) => self.variable = variable,
            DebugAction::Read(index) => self.read = index,
        }
    }

    pub(super) fn pick(&mut self, pixel: UVec2, frame_size: UVec2) {
        self.pixel = Some(pixel.min(frame_size - 1));
    }

    /// A resized pane keeps the pick at the same place in the picture.
    pub(super) fn rescale(&mut self, old: UVec2, new: UVec2) {
        self.pixel = self.pixel.map(|pixel| (2 * pixel + 1) * new / (2 * old));
    }

    pub(super) fn stop(&mut self) {
        self.pixel = None;
        self.variable = None;
        self.view = DebugView::default();
        self.cursor = Cursor::default();
    }

    /// `seconds` is the length of the time bar.
    pub(super) fn advance(&mut self, current: Option<&Current>, seconds: f32, session: &mut Session) {
        let picked = current.map(|current| current.inputs.clone()).zip(self.pixel);
        let when = |is_wanted: bool| picked.clone().filter(|_| is_wanted);

        let watch =
            when(self.view != DebugView::Hazards).zip(self.variable.as_ref()).and_then(|((inputs, _), variable)| {
                Some(WatchVariable { probe: variable.find(&inputs.program)?, component: variable.component, inputs })
            });
        let wants_history = self.view == DebugView::Textures || (self.view == DebugView::Variable && watch.is_some());
        let history = when(wants_history).map(|(inputs, pixel)| RecordHistory { inputs, pixel, seconds });
        let hazards = when(self.view == DebugView::Hazards).map(|(inputs, _)| FindHazards(inputs));
        let trace = picked.map(|(inputs, pixel)| TracePixel { inputs, pixel, cursor: self.cursor });

        self.listing.follow(trace, current, session);
        self.picture.follow(watch, current, session);
        self.history.follow(history, current, session);
        self.hazards.follow(hazards, current, session);
    }
}
