//! The pixel debugger: the Pixel tab, and what it draws over the panes.
//!
//! It runs no shader itself. Each frame it puts to the CPU renderer only the questions that the
//! open view needs (`inquiry`), and the views show the newest answers.

mod chooser;
mod cursor;
mod hazards;
mod history;
mod lines;
mod listing;
mod magnifier;
mod overlay;
mod plots;
mod query;
mod reads;
mod scale;
mod tab;
mod triangle;
mod value;
mod variable;

use std::sync::Arc;

use egui::{ColorImage, Context};
use glam::UVec2;

use cursor::{Cursor, Focus};
use hazards::Hazards;
use history::{History, Span};
use lines::LinesView;
use listing::{Listing, Moment};
use query::{Query, Shot};
use reads::ReadsView;
use variable::{Variable, VariablePicture, Watch};

use crate::compiler::{FileId, Program};
use crate::language::Language;
use crate::scene::Scene;
use crate::ui::panels::editor::LineValue;
use crate::ui::shell::notices;

/// The frame on show.
pub struct DebugFrame {
    pub program: Arc<Program>,
    pub scene: Scene,
    pub gpu: Option<Arc<ColorImage>>,
    pub cpu: Option<Arc<ColorImage>>,
    /// The length of the time bar.
    pub seconds: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Lines,
    Textures,
    Variable,
    Hazards,
}

pub struct Debugger {
    ctx: Context,
    subject: Option<DebugFrame>,
    /// Inside the subject's frame.
    pixel: Option<UVec2>,
    view: View,
    cursor: Cursor,
    variable: Option<Variable>,
    listing: Query<Moment, Listing>,
    picture: Query<Watch, VariablePicture>,
    history: Query<Span, History>,
    hazards: Query<Shot, Hazards>,
    lines: LinesView,
    reads: ReadsView,
}

impl Debugger {
    pub fn new(ctx: &Context) -> Self {
        let (for_picture, for_hazards) = (ctx.clone(), ctx.clone());
        Self {
            ctx: ctx.clone(),
            subject: None,
            pixel: None,
            view: View::default(),
            cursor: Cursor::default(),
            variable: None,
            listing: Query::new(ctx, "trace", |moment, _| Listing::new(moment)),
            picture: Query::new(ctx, "variable", move |watch, cancel| {
                VariablePicture::draw(&for_picture, watch, cancel)
            }),
            history: Query::new(ctx, "history", History::record),
            hazards: Query::new(ctx, "hazards", move |shot, cancel| Hazards::find(&for_hazards, shot, cancel)),
            lines: LinesView::default(),
            reads: ReadsView::default(),
        }
    }

    /// Call once a frame, whichever tab is showing.
    pub fn update(&mut self, subject: Option<DebugFrame>, language: Language) {
        let sizes = [&self.subject, &subject].map(|subject| subject.as_ref().map(|subject| subject.scene.size));
        self.subject = subject;
        match (self.pixel, sizes) {
            // A resized pane keeps the pick at the same place in the picture.
            (Some(pixel), [Some(old), Some(new)]) => self.pick((2 * pixel + 1) * new / (2 * old)),
            (Some(pixel), _) => self.pick(pixel),
            (None, _) => {}
        }

        let picked = self.subject.as_ref().zip(self.pixel);
        let picked = picked.map(|(it, pixel)| (Shot { program: it.program.clone(), scene: it.scene.clone() }, pixel));
        let shot = |is_wanted: bool| picked.as_ref().filter(|_| is_wanted).map(|(shot, _)| shot.clone());
        let watch = shot(self.view != View::Hazards).zip(self.variable.as_ref()).and_then(|(shot, variable)| {
            Some(Watch { probe: variable.find(&shot.program)?, component: variable.component, shot })
        });
        let wants_history = self.view == View::Textures || (self.view == View::Variable && watch.is_some());
        let span = picked.as_ref().zip(self.subject.as_ref()).filter(|_| wants_history);
        let outcomes = [
            self.history.restart(span.map(|((shot, pixel), subject)| Span::new(shot, *pixel, subject.seconds))),
            self.picture.follow(watch),
            self.hazards.follow(shot(self.view == View::Hazards)),
            self.listing.follow(picked.map(|(shot, pixel)| Moment { shot, pixel, cursor: self.cursor })),
        ];
        for panic in outcomes.into_iter().filter_map(Result::err) {
            notices::problem(&self.ctx, panic.message(language));
        }
    }

    /// Counted from the top left.
    pub fn pick(&mut self, pixel: UVec2) {
        self.pixel = Some(self.subject.as_ref().map_or(pixel, |subject| pixel.min(subject.scene.size - 1)));
    }

    /// Forgets the pixel and the variable, and stops all work.
    pub fn clear(&mut self) {
        (self.pixel, self.variable, self.view, self.cursor) = Default::default();
    }

    /// The picked pixel's values, for the Code tab.
    pub fn line_values(&self) -> Vec<LineValue> {
        let is_current =
            |focus: &Focus| self.subject.as_ref().is_some_and(|it| std::ptr::eq(&*it.program, focus.program));
        let Some(focus) = self.focus().filter(is_current) else { return Vec::new() };
        let functions = self.listing.answered().into_iter().flat_map(|(_, listing)| &listing.functions);
        let lines = functions.filter(|function| function.file == FileId::MAIN).flat_map(|function| &function.lines);
        let values = lines.filter_map(|(&line, ran)| {
            let &step = ran.steps.last()?;
            Some(LineValue { line, text: value::brief(focus.probe(step), &focus.run.steps[step].value) })
        });
        values.collect()
    }

    fn focus(&self) -> Option<Focus<'_>> {
        let (moment, listing) = self.listing.answered()?;
        listing.focus(moment)
    }
}

/// The keys, and what they do.
pub fn shortcuts(language: Language) -> Vec<(String, &'static str)> {
    let shortcuts = [
        ("Enter", language.pick("On a picture: pick a pixel", "在画面上：选取像素")),
        (
            "← ↑ → ↓",
            language
                .pick("On the magnifier: move the pick; with Shift, by ten", "在放大镜上：移动；按住 Shift 每次十格"),
        ),
        ("F11, Shift+F11", language.pick("Step forward, step back", "前进一步、后退一步")),
        ("F10", language.pick("Step over calls", "跳过函数调用")),
    ];
    shortcuts.map(|(keys, effect)| (keys.to_owned(), effect)).into()
}
