//! One pixel's values from the start of the time bar to its end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::query::Shot;
use crate::compiler::{ProbeId, Program};
use crate::cpu::{self, Run, Stop, Trace};
use crate::scene::Scene;

const INTERVALS: u16 = 160;

#[derive(Clone, PartialEq)]
pub struct Span {
    /// At time 0, so that playing does not change the question.
    start: Shot,
    pixel: UVec2,
    pub seconds: f32,
}

impl Span {
    pub fn new(shot: &Shot, pixel: UVec2, seconds: f32) -> Self {
        let start = Shot { program: shot.program.clone(), scene: Scene { time: 0.0, ..shot.scene.clone() } };
        Self { start, pixel, seconds }
    }

    /// Probes of one program mean nothing in another.
    pub fn is_of(&self, program: &Arc<Program>) -> bool {
        Arc::ptr_eq(&self.start.program, program)
    }
}

type LastValues = FxHashMap<ProbeId, Vec<f64>>;

pub struct History(Vec<(f32, LastValues)>);

impl History {
    pub fn record(span: &Span, cancel: &AtomicBool) -> Result<Self, Stop> {
        let Shot { program, mut scene } = span.start.clone();
        let moment = |index| {
            if cancel.load(Ordering::Relaxed) {
                return Err(Stop::Cancelled);
            }
            scene.time = span.seconds * f32::from(index) / f32::from(INTERVALS);
            Ok((scene.time, last_values(&cpu::trace(&program, &scene, span.pixel)?)))
        };
        (0..=INTERVALS).map(moment).collect::<Result<_, _>>().map(Self)
    }

    /// Each time, with the probe's value if it ran then.
    pub fn of(&self, probe: ProbeId) -> impl Iterator<Item = (f32, Option<&[f64]>)> {
        self.0.iter().map(move |(time, values)| (*time, values.get(&probe).map(Vec::as_slice)))
    }
}

/// As [`cpu::watch`] has them: a vertex stage's values are interpolated.
fn last_values(trace: &Trace) -> LastValues {
    let last = |run: &Run| -> LastValues { run.steps.iter().map(|step| (step.probe, step.value.clone())).collect() };
    let mut values = LastValues::default();
    for fragment in &trace.fragments {
        values.extend(last(&fragment.run));
        for (corner, weight) in fragment.corners.iter().zip(fragment.weights.to_array()) {
            for (probe, value) in last(&corner.run) {
                let sum = values.entry(probe).or_insert_with(|| vec![0.0; value.len()]);
                sum.iter_mut().zip(value).for_each(|(sum, component)| *sum += f64::from(weight) * component);
            }
        }
    }
    values
}
