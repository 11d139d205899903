//! Where the student is in a trace: which pass, which stage, and how far through it.

use crate::compiler::{Probe, ProbeKind, Program};
use crate::cpu::{Cause, Fragment, Run, Trace, TraceStep};
use crate::scene::Scene;
use crate::workspace::FrameInputs;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    /// `None` for the last pass that reached the pixel.
    pub pass: Option<usize>,
    /// `None` for the fragment shader.
    pub corner: Option<usize>,
    /// The step just taken. `None` once the run is over.
    pub step: Option<usize>,
}

/// The part of a trace that a cursor points at.
#[derive(Clone, Copy)]
pub struct Focus<'a> {
    pub program: &'a Program,
    pub scene: &'a Scene,
    pub trace: &'a Trace,
    /// `None` if no triangle covers the pixel. The run is then that of a vertex which shows why.
    pub fragment: Option<&'a Fragment>,
    pub run: &'a Run,
    pub step: Option<usize>,
}

impl<'a> Focus<'a> {
    pub fn probe(self, step: usize) -> &'a Probe {
        self.program.probe(self.run.steps[step].probe)
    }

    /// The steps taken so far.
    pub fn taken(self) -> &'a [TraceStep] {
        self.step.map_or(&self.run.steps, |step| &self.run.steps[..=step])
    }

    /// Inputs arrive together, so stepping starts after them.
    pub fn stops(self) -> std::ops::Range<usize> {
        let len = self.run.steps.len();
        (0..len).find(|&step| self.probe(step).kind != ProbeKind::Input).unwrap_or(len)..len
    }

    /// How often the probe of a step has run, up to that step and in all.
    pub fn iteration(self, step: usize) -> (usize, usize) {
        let count =
            |steps: &[TraceStep]| steps.iter().filter(|other| other.probe == self.run.steps[step].probe).count();
        (count(&self.run.steps[..=step]), count(&self.run.steps))
    }
}

impl Cursor {
    /// `None` for an ordinary pixel of the background.
    pub fn focus<'a>(self, inputs: &'a FrameInputs, trace: &'a Trace) -> Option<Focus<'a>> {
        let chosen = trace.fragments.iter().find(|fragment| Some(fragment.pass) == self.pass);
        let fragment = chosen.or(trace.fragments.last());
        let run = match fragment {
            Some(fragment) => self.corner.map_or(&fragment.run, |corner| &fragment.corners[corner].run),
            None => &trace.absence.as_ref().filter(|absence| absence.cause != Cause::Elsewhere)?.corner.run,
        };
        let step = self.step.filter(|&step| step < run.steps.len());
        Some(Focus { program: &inputs.program, scene: &inputs.scene, trace, fragment, run, step })
    }
}
