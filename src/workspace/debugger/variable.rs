//! Any variable as a picture.

use std::sync::Arc;

use glam::UVec2;

use super::query::AboutFrame;
use super::{NOT_FINITE, Scale, value};
use crate::compiler::{Probe, ProbeId, Program};
use crate::cpu::{self, Field, Stop};
use crate::scene::Picture;
use crate::workspace::FrameInputs;
use crate::workspace::jobs::{Host, Task};

/// A probe, described so that it can be found again after an edit has moved it.
#[derive(Clone)]
pub struct Variable {
    like: Probe,
    /// Among the probes that are alike, such as several assignments to one name.
    rank: usize,
    pub component: usize,
}

impl Variable {
    pub fn new(program: &Program, id: ProbeId) -> Self {
        let like = program.probe(id).clone();
        let rank = alike(program, &like).take_while(|&other| other != id).count();
        Self { component: value::visible(&like).start, rank, like }
    }

    pub fn find(&self, program: &Program) -> Option<ProbeId> {
        let id = alike(program, &self.like).take(self.rank + 1).last()?;
        value::visible(program.probe(id)).contains(&self.component).then_some(id)
    }
}

fn alike<'a>(program: &'a Program, like: &'a Probe) -> impl Iterator<Item = ProbeId> {
    let key = |probe: &'a Probe| (&probe.name, &probe.calls, probe.kind, probe.pass, probe.stage);
    program.probe_ids().filter(move |&id| key(program.probe(id)) == key(like))
}

#[derive(Clone, PartialEq)]
pub struct WatchVariable {
    pub inputs: FrameInputs,
    pub probe: ProbeId,
    pub component: usize,
}

impl AboutFrame for WatchVariable {
    fn inputs(&self) -> &FrameInputs {
        &self.inputs
    }
}

impl WatchVariable {
    /// Such as `len` or `uv.x`.
    pub fn name(&self) -> String {
        let probe = self.inputs.program.probe(self.probe);
        match probe.len {
            1 => probe.name.clone(),
            _ => format!("{}.{}", probe.name, value::component_name(probe, self.component)),
        }
    }
}

pub struct VariablePicture {
    pub field: Field<f32>,
    pub picture: Arc<Picture>,
    pub scale: Scale,
    /// The least and the most, unless no value is finite.
    pub range: Option<(f64, f64)>,
    pub has_non_finite: bool,
}

impl Task for WatchVariable {
    type Output = Result<VariablePicture, Stop>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        let field = cpu::watch(&self.inputs.program, &self.inputs.scene, self.probe, self.component, host.cancel())?;
        let (mut least, mut most, mut has_non_finite) = (f32::INFINITY, f32::NEG_INFINITY, false);
        for value in field.iter().flatten() {
            if value.is_finite() {
                (least, most) = (least.min(value), most.max(value));
            } else {
                has_non_finite = true;
            }
        }
        let range = (least <= most).then_some((least.into(), most.into()));
        let scale = Scale::covering(range);
        let ramp = scale.ramp();
        let picture = picture_of(
            field.size,
            field.iter().zip(0..).map(|(value, index)| match value {
                Some(value) if value.is_finite() => ramp[usize::from((255.0 * scale.share(value.into()) + 0.5) as u8)],
                Some(_) => NOT_FINITE,
                None => hatching(index % field.size.x + index / field.size.x),
            }),
        );
        Ok(VariablePicture { field, picture, scale, range, has_non_finite })
    }
}

/// Where the code did not run. Stripes cannot be mistaken for a value.
fn hatching(diagonal: u32) -> [u8; 4] {
    let grey = if diagonal % 10 < 2 { 62 } else { 40 };
    [grey, grey, grey, u8::MAX]
}

pub fn picture_of(size: UVec2, pixels: impl Iterator<Item = [u8; 4]>) -> Arc<Picture> {
    let bytes = Vec::from_iter(pixels).into_flattened();
    Arc::new(Picture::from_raw(size.x, size.y, bytes).expect("there is a colour for each pixel"))
}
