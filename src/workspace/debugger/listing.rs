//! A run arranged for reading: each function that it entered, line by line, with the latest values.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Focus};
use super::query::AboutFrame;
use crate::compiler::{FileId, Probe, ProbeId, ProbeKind};
use crate::cpu::{self, HazardKind, Stop, Trace};
use crate::workspace::FrameInputs;
use crate::workspace::jobs::{Host, Task};

#[derive(Clone, PartialEq)]
pub struct TracePixel {
    pub inputs: FrameInputs,
    pub pixel: UVec2,
    pub cursor: Cursor,
}

impl AboutFrame for TracePixel {
    fn inputs(&self) -> &FrameInputs {
        &self.inputs
    }
}

impl Task for TracePixel {
    type Output = Result<Listing, Stop>;

    fn run(&self, _: &mut dyn Host) -> Self::Output {
        let trace = cpu::trace(&self.inputs.program, &self.inputs.scene, self.pixel)?;
        Ok(Listing { functions: self.cursor.focus(&self.inputs, &trace).map(functions).unwrap_or_default(), trace })
    }
}

/// Arranged by the worker too, since a run through long loops has many thousands of steps.
pub struct Listing {
    pub trace: Trace,
    pub functions: Vec<Function>,
}

impl Listing {
    /// `None` for an ordinary pixel of the background.
    pub fn focus<'a>(&'a self, question: &'a TracePixel) -> Option<Focus<'a>> {
        question.cursor.focus(&question.inputs, &self.trace)
    }
}

pub struct Function {
    pub name: String,
    pub file: FileId,
    /// Counted from 1. `None` if it only receives values.
    pub extent: Option<RangeInclusive<usize>>,
    /// The steps of its inputs or parameters.
    pub received: Vec<usize>,
    /// Those that have run.
    pub lines: BTreeMap<usize, Line>,
}

#[derive(Default)]
pub struct Line {
    /// The latest step for each name.
    pub steps: Vec<usize>,
    /// How often its busiest probe has run.
    pub iterations: usize,
    pub hazard: Option<HazardKind>,
}

/// The stage's entry first, then its helpers.
fn functions(focus: Focus) -> Vec<Function> {
    let Focus { program, run, .. } = focus;
    let line_of = |probe: &Probe| program.report.sources.locate(probe.span).line;
    let is_received = |probe: &Probe| matches!(probe.kind, ProbeKind::Input | ProbeKind::Parameter);
    let Some(entry) = run.steps.first().map(|step| program.probe(step.probe)) else { return Vec::new() };

    // Every probe of the stage, so that a branch that was not taken is seen too.
    let mut functions: Vec<Function> = Vec::new();
    let mut probes: Vec<_> =
        program.probes.iter().filter(|it| (it.pass, it.stage) == (entry.pass, entry.stage)).collect();
    probes.sort_by_key(|probe| (probe.calls.len(), is_received(probe)));
    for probe in probes {
        let function = function_of(&mut functions, probe);
        if !is_received(probe) {
            let line = line_of(probe);
            let (first, last) = function.extent.take().map_or((line, line), RangeInclusive::into_inner);
            function.extent = Some(first.min(line)..=last.max(line));
        }
    }

    let mut latest = FxHashMap::<ProbeId, (usize, usize)>::default();
    for (index, step) in focus.taken().iter().enumerate() {
        let (latest, iterations) = latest.entry(step.probe).or_default();
        (*latest, *iterations) = (index, *iterations + 1);
    }
    let mut latest: Vec<_> = latest.into_values().collect();
    latest.sort_unstable();
    for (step, iterations) in latest {
        let probe = focus.probe(step);
        let function = function_of(&mut functions, probe);
        let steps = if is_received(probe) {
            &mut function.received
        } else {
            let line = function.lines.entry(line_of(probe)).or_default();
            line.iterations = line.iterations.max(iterations);
            &mut line.steps
        };
        // A texture read gives way to the assignment that it feeds.
        let is_replaced = |earlier: &Probe| earlier.name == probe.name || earlier.kind == ProbeKind::Sample;
        steps.retain(|&earlier| !is_replaced(focus.probe(earlier)));
        steps.push(step);
    }
    for hazard in &run.hazards {
        let probe = program.probe(hazard.probe);
        function_of(&mut functions, probe).lines.entry(line_of(probe)).or_default().hazard.get_or_insert(hazard.kind);
    }
    functions
}

fn function_of<'a>(functions: &'a mut Vec<Function>, probe: &Probe) -> &'a mut Function {
    let (name, file) = (probe.calls.last().map_or("", String::as_str), probe.span.file);
    // An input is declared in its struct, which may be in any file.
    let holds =
        |function: &Function| function.name == name && (function.file == file || probe.kind == ProbeKind::Input);
    let index = functions.iter().position(holds).unwrap_or_else(|| {
        functions.push(Function {
            name: name.to_owned(),
            file,
            extent: None,
            received: Vec::new(),
            lines: BTreeMap::new(),
        });
        functions.len() - 1
    });
    &mut functions[index]
}
