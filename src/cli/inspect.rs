//! `shadebook inspect`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use glam::{UVec2, Vec2};
use serde_json::{Value as Json, json};

use super::flags::{self, SceneFlags};
use super::target::{self, Target};
use super::{Context, output};
use crate::compiler::{Location, ProbeId, ProbeKind, Program, Stage};
use crate::cpu::{self, Absence, Cause, Corner, Fragment, Hazard, Run, Tap, Trace, TraceStep};
use crate::language::Language;
use crate::scene::{Bindings, Scene};
use crate::tr;

#[derive(Args)]
#[command(after_help = "\
Examples:
  shadebook inspect 28 --time 2 --pixel 200,120
  shadebook inspect 31 --pixel 320,240 --vertices
  shadebook inspect Wave.shader --size 101x101 --pixel 50,50 --json")]
pub struct Inspect {
    #[arg(help = target::HELP)]
    target: PathBuf,
    /// Counted from the top left, from 0
    #[arg(long, value_name = "X,Y", value_parser = pixel, allow_hyphen_values = true)]
    pixel: UVec2,
    /// Also trace the vertex shader at each corner of the pixel's triangle or, if it has none, at a vertex that shows why
    #[arg(long)]
    vertices: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneFlags,
}

fn pixel(text: &str) -> Result<UVec2, &'static str> {
    flags::whole_pair(text, &[',']).ok_or("expected two whole numbers from 0, such as 200,120")
}

impl Inspect {
    pub fn run(&self, context: &Context) -> Result<ExitCode> {
        let (UVec2 { x, y }, size) = (self.pixel, self.scene.size);
        let language = context.language();
        ensure!(
            x < size.x && y < size.y,
            tr!(language, renderers.inspect_outside, x, y, width = size.x, height = size.y)
        );
        let (program, scene) = Target::find(&self.target, context)?.stage(&self.scene, context)?;
        let trace = cpu::trace(&program, &scene, self.pixel)?;
        let inspection = Inspection { command: self, program: &program, scene: &scene, trace: &trace, language };
        if self.json { output::json(&inspection.json()) } else { inspection.print() }?;
        Ok(ExitCode::SUCCESS)
    }
}

struct Inspection<'a> {
    command: &'a Inspect,
    program: &'a Program,
    scene: &'a Scene,
    trace: &'a Trace,
    language: Language,
}

impl Inspection<'_> {
    fn print(&self) -> Result<()> {
        let (UVec2 { x, y }, [r, g, b, a]) = (self.command.pixel, self.trace.color);
        let language = self.language;
        output::print(tr!(language, renderers.inspect_color, x, y, color = tuple(&self.color()), r, g, b, a))?;
        if let Some(absence @ Absence { cause, pass, vertex, corner }) = &self.trace.absence {
            if *cause != Cause::FailsTest {
                output::print(tr!(language, renderers.inspect_background))?;
            }
            output::print(cause.message(language))?;
            output::print(absence.evidence(self.program, language))?;
            if self.command.vertices {
                self.print_run(&tr!(language, renderers.inspect_vertex, pass, vertex), &corner.run)?;
            }
        }
        for Fragment { pass, corners, run, discarded, .. } in &self.trace.fragments {
            for (index, corner) in corners.iter().enumerate().filter(|_| self.command.vertices) {
                self.print_run(&tr!(language, renderers.inspect_corner, pass, index), &corner.run)?;
            }
            let title = match discarded {
                true => tr!(language, renderers.inspect_discarded, pass),
                false => tr!(language, renderers.inspect_fragment, pass),
            };
            self.print_run(&title, run)?;
        }
        for Hazard { probe, kind } in self.hazards() {
            let hazard =
                tr!(language, renderers.inspect_hazard, place = self.location(*probe), hazard = kind.name(language));
            output::print(format_args!("\n{hazard}"))?;
        }
        Ok(())
    }

    fn print_run(&self, title: &str, run: &Run) -> Result<()> {
        output::print(format_args!("\n{title}"))?;
        let mut file = None;
        for step in &run.steps {
            let (probe, place) = (self.program.probe(step.probe), self.location(step.probe));
            if file.replace(place.file.clone()).as_ref() != Some(&place.file) {
                output::print(format_args!("  {}", place.file))?;
            }
            let (name, indent) = (&probe.name, 2 * probe.calls.len());
            let event = match probe.kind {
                ProbeKind::Sample => {
                    let (uv, level, color) =
                        (tuple(&step.value[..2]), tuple(&step.value[2..3]), tuple(&step.value[3..]));
                    tr!(self.language, renderers.inspect_sample, name, uv, level, color)
                }
                ProbeKind::Condition | ProbeKind::Return | ProbeKind::Discard => {
                    format!("{name} {}", tuple(&step.value))
                }
                _ => format!("{name} = {}", tuple(&step.value)),
            };
            output::print(format_args!("{:>6}{:indent$}{event}", place.line, ""))?;
            for Tap { level, texel, color, weight } in self.taps(step) {
                let (percent, UVec2 { x, y }) = (100.0 * weight, texel);
                let tap = tr!(self.language, renderers.inspect_texel, percent, x, y, level, color);
                output::print(format_args!("{:1$}{tap}", "", indent + 8))?;
            }
        }
        Ok(())
    }

    fn json(&self) -> Json {
        let fragments = &self.trace.fragments;
        let steps = |kind| Vec::from_iter(fragments.iter().flat_map(|fragment| self.steps_json(&fragment.run, kind)));
        let hazards = self
            .hazards()
            .into_iter()
            .map(|Hazard { probe, kind }| self.placed(*probe, json!({"kind": kind.name(Language::English)})));
        let mut json = json!({
            "pixel": self.command.pixel,
            "color": numbers(&self.color()),
            "covered": !fragments.is_empty(),
            "absence": self.trace.absence.as_ref().map(|Absence { cause, pass, vertex, corner }| json!({
                "cause": cause.code(),
                "message": cause.message(self.language),
                "pass": pass,
                "vertex": vertex,
                "clip": clip_position(corner),
            })),
            "discarded": Vec::from_iter(fragments.iter().filter(|fragment| fragment.discarded).map(|fragment| fragment.pass)),
            "inputs": steps(ProbeKind::Input),
            "trace": steps(ProbeKind::Assignment),
            "samples": steps(ProbeKind::Sample),
            "hazards": Vec::from_iter(hazards),
        });
        if self.command.vertices {
            let corners = self.corners().map(|corner| {
                let steps = |kind| self.steps_json(&corner.run, kind);
                json!({
                    "clip": clip_position(corner),
                    "screen": corner.screen,
                    "inputs": steps(ProbeKind::Input),
                    "trace": steps(ProbeKind::Assignment),
                })
            });
            json["vertices"] = corners.collect();
        }
        json
    }

    fn steps_json(&self, run: &Run, kind: ProbeKind) -> Vec<Json> {
        let step_json = |step: &TraceStep| {
            let (probe, value) = (self.program.probe(step.probe), &step.value);
            let fields = if kind == ProbeKind::Sample {
                let taps = self.taps(step).into_iter().map(|Tap { level, texel, color, weight }| {
                    json!({"level": level, "texel": texel, "color": color, "weight": number(weight.into())})
                });
                let (uv, level, color) = (numbers(&value[..2]), number(value[2]), numbers(&value[3..]));
                json!({"name": probe.name, "uv": uv, "level": level, "value": color, "texels": Vec::from_iter(taps)})
            } else {
                json!({"name": probe.name, "type": probe.type_name, "value": numbers(value)})
            };
            self.placed(step.probe, fields)
        };
        run.steps.iter().filter(|step| self.program.probe(step.probe).kind == kind).map(step_json).collect()
    }

    /// Adds where in the program something happened.
    fn placed(&self, id: ProbeId, mut fields: Json) -> Json {
        let (probe, Location { file, line, column }) = (self.program.probe(id), self.location(id));
        fields["pass"] = probe.pass.into();
        fields["stage"] = if probe.stage == Stage::Vertex { "vertex" } else { "fragment" }.into();
        fields["calls"] = probe.calls.clone().into();
        fields["file"] = (*file).into();
        fields["line"] = line.into();
        fields["column"] = column.into();
        fields
    }

    fn color(&self) -> [f64; 4] {
        self.trace.color.map(|channel| (f32::from(channel) / 255.0).into())
    }

    /// The corners of each pass's triangle or, if there is none, the vertex that shows why.
    fn corners(&self) -> impl Iterator<Item = &Corner> {
        let drawn = self.trace.fragments.iter().flat_map(|fragment| &fragment.corners);
        drawn.chain(self.trace.absence.iter().map(|absence| &absence.corner))
    }

    /// The hazards of both stages, each place once.
    fn hazards(&self) -> Vec<&Hazard> {
        let mut seen = std::collections::BTreeSet::new();
        let fragments = self.trace.fragments.iter().map(|fragment| &fragment.run);
        let runs = self.corners().map(|corner| &corner.run).chain(fragments);
        runs.flat_map(|run| &run.hazards).filter(|hazard| seen.insert(hazard.probe)).collect()
    }

    fn location(&self, probe: ProbeId) -> Location {
        self.program.report.sources.locate(self.program.probe(probe).span)
    }

    /// The texels behind a step, if it is a texture read.
    fn taps(&self, step: &TraceStep) -> Vec<Tap> {
        let probe = self.program.probe(step.probe);
        let texture = self.program.textures.iter().position(|name| *name == probe.name);
        match (probe.kind, texture, &step.value[..]) {
            (ProbeKind::Sample, Some(texture), &[u, v, level, ..]) => {
                let slot = &Bindings::new(self.program, self.scene).slots[texture];
                cpu::taps(slot, Vec2::new(u as f32, v as f32), level as f32)
            }
            _ => Vec::new(),
        }
    }
}

fn clip_position(corner: &Corner) -> Json {
    numbers(&corner.clip_position.as_dvec4().to_array())
}

/// A float with the digits that tell it from its neighbours, or an integer with all of its own.
fn digits(number: f64) -> String {
    let is_integer = number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX);
    if is_integer { number.to_string() } else { format!("{:?}", number as f32) }
}

fn tuple(value: &[f64]) -> String {
    let list = value.iter().copied().map(digits).collect::<Vec<_>>().join(", ");
    if value.len() > 1 { format!("({list})") } else { list }
}

/// JSON has no NaN or infinity, so those stay as text.
fn number(number: f64) -> Json {
    let digits = digits(number);
    digits.parse().unwrap_or(Json::String(digits))
}

fn numbers(value: &[f64]) -> Json {
    value.iter().copied().map(number).collect()
}
