//! The plots and formulas in a page's text. Workers draw both.

use std::collections::BTreeMap;
use std::sync::Arc;

use ratex_layout::{LayoutOptions, layout, to_display_list};
use ratex_render::{RenderOptions, render_to_png};
use ratex_types::color::Color;
use ratex_types::display_item::DisplayList;
use ratex_types::math_style::MathStyle;

use crate::course::{Graph, Plot};
use crate::scene::Picture;
use crate::workspace::FrameInputs;
use crate::workspace::jobs::{Host, Query, Task};
use crate::workspace::revision::Current;
use crate::workspace::session::Session;

pub struct Figures {
    plots: Arc<Vec<Plot>>,
    /// In the order of the plots. `None` for one that does not compile, which a course's lint reports.
    graphs: Vec<Option<Graph>>,
    /// What the graphs were drawn from.
    graphed: Option<FrameInputs>,
    plotting: Query<DrawPlots>,
    /// `None` for a formula that has not been drawn yet, or cannot be.
    formulas: BTreeMap<FormulaPrint, Option<Arc<Picture>>>,
    undrawn: Vec<FormulaPrint>,
    drawing: Query<DrawFormulas>,
}

impl Default for Figures {
    fn default() -> Self {
        Self {
            plots: Arc::default(),
            graphs: Vec::new(),
            graphed: None,
            plotting: Query::new("plots"),
            formulas: BTreeMap::new(),
            undrawn: Vec::new(),
            drawing: Query::new("formulas"),
        }
    }
}

impl Figures {
    /// `None` if the plot has not been shown yet, and `Some(None)` until it has been drawn.
    pub fn graph(&self, plot: &Plot) -> Option<Option<&Graph>> {
        let index = self.plots.iter().position(|known| is_same(known, plot))?;
        Some(self.graphs.get(index).and_then(Option::as_ref))
    }

    /// Whether the graphs are of the scene and the program as they now are.
    pub fn are_graphs_current(&self) -> bool {
        self.graphed.is_some()
    }

    /// `None` if the formula has not been shown yet, and `Some(None)` until it has been drawn.
    pub fn formula(&self, print: &FormulaPrint) -> Option<Option<&Arc<Picture>>> {
        self.formulas.get(print).map(Option::as_ref)
    }

    pub(super) fn add_plot(&mut self, plot: Plot) {
        if self.graph(&plot).is_none() {
            Arc::make_mut(&mut self.plots).push(plot);
        }
    }

    pub(super) fn add_formula(&mut self, print: FormulaPrint) {
        if self.formula(&print).is_none() {
            self.formulas.insert(print.clone(), None);
            self.undrawn.push(print);
        }
    }

    pub(in crate::workspace) fn clear(&mut self, session: &mut Session) {
        self.plotting.cancel(session);
        self.drawing.cancel(session);
        *self = Self::default();
    }

    pub(in crate::workspace) fn advance(&mut self, current: Option<&Current>, session: &mut Session) {
        if let Some((DrawFormulas(prints), pictures)) = self.drawing.poll(session) {
            self.formulas.extend(prints.into_iter().zip(pictures));
        }
        if !self.drawing.is_busy() && !self.undrawn.is_empty() {
            self.drawing.start(DrawFormulas(std::mem::take(&mut self.undrawn)), session);
        }

        if let Some((DrawPlots { inputs, .. }, graphs)) = self.plotting.poll(session) {
            self.graphs = graphs;
            self.graphed = Some(inputs);
        }
        self.graphed.take_if(|graphed| !current.is_some_and(|current| current.accepts(graphed)));
        if let Some(current) = current.filter(|_| !self.plots.is_empty()) {
            self.plotting.follow(DrawPlots { plots: self.plots.clone(), inputs: current.inputs.clone() }, session);
        }
    }
}

/// A plot has the same name in each language, but other labels.
fn is_same(a: &Plot, b: &Plot) -> bool {
    a.name == b.name && a.x_label == b.x_label && a.labels == b.labels
}

#[derive(Clone)]
pub struct DrawPlots {
    plots: Arc<Vec<Plot>>,
    inputs: FrameInputs,
}

/// A page's plots are only ever added to.
impl PartialEq for DrawPlots {
    fn eq(&self, other: &Self) -> bool {
        self.plots.len() == other.plots.len() && self.inputs == other.inputs
    }
}

impl Task for DrawPlots {
    type Output = Vec<Option<Graph>>;

    fn run(&self, _: &mut dyn Host) -> Self::Output {
        self.plots.iter().map(|plot| plot.graph(&self.inputs.program, &self.inputs.scene).ok()).collect()
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Formula {
    pub latex: String,
    pub is_on_its_own_line: bool,
}

impl Formula {
    /// In ems, and in white, to be tinted with the colour of the text. This is quick, so a formula's room is known at
    /// once. `None` if it is not LaTeX, which a course's lint reports.
    pub fn lay_out(&self) -> Option<DisplayList> {
        let style = if self.is_on_its_own_line { MathStyle::Display } else { MathStyle::Text };
        let options = LayoutOptions { style, color: Color::WHITE, ..LayoutOptions::default() };
        Some(to_display_list(&layout(&ratex_parser::parse(&self.latex).ok()?, &options)))
    }
}

/// A formula at one size.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FormulaPrint {
    pub formula: Formula,
    pub pixels_per_em: u32,
}

impl FormulaPrint {
    /// In pixels, round the picture, for strokes that overhang their boxes.
    pub const PADDING: f32 = 3.0;

    fn draw(&self) -> Option<Arc<Picture>> {
        let options = RenderOptions {
            font_size: self.pixels_per_em as f32,
            padding: Self::PADDING,
            background_color: Color { a: 0.0, ..Color::WHITE },
            ..RenderOptions::default()
        };
        let png = render_to_png(&self.formula.lay_out()?, &options).ok()?;
        Some(Arc::new(image::load_from_memory(&png).ok()?.into_rgba8()))
    }
}

#[derive(Clone)]
pub struct DrawFormulas(Vec<FormulaPrint>);

impl Task for DrawFormulas {
    type Output = Vec<Option<Arc<Picture>>>;

    fn run(&self, _: &mut dyn Host) -> Self::Output {
        self.0.iter().map(FormulaPrint::draw).collect()
    }
}
