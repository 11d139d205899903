//! Live plots.

use crate::compiler::{Program, Report};
use crate::scene::Scene;

#[derive(Debug)]
pub struct Plot {
    pub x_label: String,
    pub x_range: [f32; 2],
    /// Values that the y axis always spans, so that it holds still while the curves move.
    pub y_range: [f32; 2],
}

/// A plot at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub curves: Vec<Curve>,
    /// Where on the x axis the scene now is.
    pub cursor: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub label: String,
    /// Finite, from left to right.
    pub points: Vec<[f64; 2]>,
    /// The curve's height at the cursor.
    pub at_cursor: Option<f64>,
}

impl Plot {
    /// `program` is the step's, and gives the defaults. Quick enough to call for every frame.
    pub fn graph(&self, _program: &Program, _scene: &Scene) -> Result<Graph, Report> {
        todo!()
    }
}
