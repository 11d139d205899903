//! Live plots. A curve is a Cg expression, so it means exactly what it would in the lesson's shader.
//!
//! A plot compiles to a shader that is watched over a small frame: a row for x and one for each
//! curve, a column for each sample and a last one for the cursor.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use glam::UVec2;

use super::format::manifest;
use crate::compiler::{self, NoIncludes, Program, Report, Source, Switches, lexer};
use crate::cpu;
use crate::scene::{Scene, Value};

const SAMPLES: u32 = 400;

#[derive(Clone, Debug)]
pub struct Plot {
    pub x_label: String,
    pub x_range: [f32; 2],
    /// Values that the y axis always spans, so that it holds still while the curves move.
    pub y_range: [f32; 2],
    pub name: String,
    pub labels: Vec<String>,
    has_cursor: bool,
    /// The body of the fragment shader.
    code: String,
    program: Arc<OnceLock<Result<Program, Report>>>,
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
    /// The points that are finite, from left to right.
    pub points: Vec<[f64; 2]>,
    /// The curve's height at the cursor.
    pub at_cursor: Option<f64>,
}

impl Plot {
    pub(super) fn new(name: &str, plot: &manifest::Plot, translate: impl Fn(&str) -> String) -> Self {
        let manifest::Plot { x_label, x_range, y_range, cursor, code, curves } = plot;
        let [from, to] = x_range.0;
        let (columns, rows) = (SAMPLES + 1, curves.len() + 1);
        let at = cursor.as_deref().unwrap_or("0");
        let choices = (1..).zip(curves).map(|(row, curve)| format!("plotCell.y == {row} ? ({}) :\n", curve.y));
        let choices: String = choices.collect();
        Self {
            x_label: translate(x_label),
            x_range: x_range.0,
            y_range: y_range.0,
            name: name.into(),
            labels: curves.iter().map(|curve| translate(&curve.label)).collect(),
            has_cursor: cursor.is_some(),
            code: format!(
                "float2 plotCell = floor(float2(plotUV.x, 1 - plotUV.y) * float2({columns}, {rows}));\n\
                 float x = plotCell.x == {SAMPLES} ? ({at}) : lerp({from:?}, {to:?}, plotCell.x / ({SAMPLES} - 1));\n\
                 {code}\n\
                 float plotted = {choices} x;\n\
                 return plotted;"
            ),
            program: Arc::default(),
        }
    }

    pub(super) fn code(&self) -> &str {
        &self.code
    }

    /// The step's properties that the plot reads.
    pub(super) fn properties(&self) -> BTreeSet<&str> {
        let words = lexer::lex(&self.code).map(|lexeme| &self.code[lexeme.range]);
        words.filter(|word| word.starts_with('_') && !compiler::vocabulary().contains_key(*word)).collect()
    }

    fn compile(&self) -> Result<Program, Report> {
        let uniforms: String = self.properties().iter().map(|name| format!("float {name};\n")).collect();
        let text = format!(
            "Shader \"Plot\" {{ SubShader {{ Pass {{ CGPROGRAM\n\
             #pragma vertex vert_img\n\
             #pragma fragment frag\n\
             #include \"UnityCG.cginc\"\n\
             {uniforms}\
             float4 frag(v2f_img plotInput) : SV_Target {{\n\
             float2 plotUV = plotInput.uv;\n\
             {}\n\
             }}\nENDCG }} }} }}",
            self.code
        );
        compiler::compile(&Source::new(format!("plots.{}", self.name), text), &NoIncludes, &Switches::new())
    }

    /// `step` is the step's program, and gives the defaults. Quick enough to call for every frame.
    pub fn graph(&self, step: &Program, scene: &Scene) -> Result<Graph, Report> {
        let program = self.program.get_or_init(|| self.compile()).as_ref().map_err(Report::clone)?;
        let values = program.properties.iter().filter_map(|property| {
            let default = || step.property(&property.name).map(Value::default_of);
            Some((property.name.clone(), scene.value(&property.name).cloned().or_else(default)?))
        });
        let size = UVec2::new(SAMPLES + 1, self.labels.len() as u32 + 1);
        let sheet = Scene { time: scene.time, light: scene.light, values: values.collect(), ..Scene::flat(size) };
        let plotted = program.probe_ids().find(|&id| program.probe(id).name == "plotted");
        let watch = |probe| cpu::watch(program, &sheet, probe, 0, &AtomicBool::new(false));
        let field = plotted.map(watch).transpose().map_err(super::grade::endless_loop)?;

        let cell = |column, row| field.as_ref()?.get(UVec2::new(column, row)).filter(|y| y.is_finite()).map(f64::from);
        let cursor = cell(SAMPLES, 0).filter(|_| self.has_cursor);
        let curves = (1..).zip(&self.labels).map(|(row, label)| Curve {
            label: label.clone(),
            points: (0..SAMPLES).filter_map(|column| Some([cell(column, 0)?, cell(column, row)?])).collect(),
            at_cursor: cursor.and(cell(SAMPLES, row)),
        });
        Ok(Graph { curves: curves.collect(), cursor })
    }
}
