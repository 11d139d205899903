//! One pixel's values from the start of the time bar to its end.

use std::sync::atomic::Ordering;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::query::AboutFrame;
use crate::compiler::ProbeId;
use crate::cpu::{self, Run, Stop, Trace};
use crate::scene::Scene;
use crate::workspace::FrameInputs;
use crate::workspace::jobs::{Host, Task};

const INTERVALS: u16 = 160;

#[derive(Clone)]
pub struct RecordHistory {
    pub inputs: FrameInputs,
    pub pixel: UVec2,
    pub seconds: f32,
}

impl RecordHistory {
    fn scene_at(&self, time: f32) -> Scene {
        Scene { time, ..Scene::clone(&self.inputs.scene) }
    }
}

/// The scene's own time does not count, so that playing does not change the question.
impl PartialEq for RecordHistory {
    fn eq(&self, other: &Self) -> bool {
        (&self.inputs.program, self.pixel, self.seconds) == (&other.inputs.program, other.pixel, other.seconds)
            && self.scene_at(other.inputs.scene.time) == *other.inputs.scene
    }
}

impl AboutFrame for RecordHistory {
    fn inputs(&self) -> &FrameInputs {
        &self.inputs
    }

    /// Nothing in a plot says which pixel it is of.
    fn can_stand_in_for(&self, newer: &Self) -> bool {
        self.pixel == newer.pixel
    }
}

impl Task for RecordHistory {
    type Output = Result<History, Stop>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        let moment = |index| {
            if host.cancel().load(Ordering::Relaxed) {
                return Err(Stop::Cancelled);
            }
            let time = self.seconds * f32::from(index) / f32::from(INTERVALS);
            Ok((time, last_values(&cpu::trace(&self.inputs.program, &self.scene_at(time), self.pixel)?)))
        };
        (0..=INTERVALS).map(moment).collect::<Result<_, _>>().map(History)
    }
}

type LastValues = FxHashMap<ProbeId, Vec<f64>>;

pub struct History(Vec<(f32, LastValues)>);

impl History {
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
