//! Where a NaN or an infinity is first made, over the whole frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::UVec2;

use super::NOT_FINITE;
use super::query::AboutFrame;
use super::variable::picture_of;
use crate::compiler::Span;
use crate::cpu::{self, HazardKind, Stop};
use crate::scene::Picture;
use crate::workspace::FrameInputs;
use crate::workspace::jobs::{Host, Task};

/// Darkens the pixels that meet no hazard.
const SAFE: [u8; 4] = [0, 0, 0, 120];

#[derive(Clone, PartialEq)]
pub struct FindHazards(pub FrameInputs);

pub struct Hazards {
    /// To lay over the frame.
    pub picture: Arc<Picture>,
    pub sites: Vec<HazardSite>,
}

/// One operation in the code, whichever call reached it.
pub struct HazardSite {
    pub span: Span,
    /// What went wrong at `first`.
    pub kind: HazardKind,
    pub first: UVec2,
    pub pixels: usize,
}

impl AboutFrame for FindHazards {
    fn inputs(&self) -> &FrameInputs {
        &self.0
    }
}

impl Task for FindHazards {
    type Output = Result<Hazards, Stop>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        let FrameInputs { program, scene } = &self.0;
        let field = cpu::hazards(program, scene, host.cancel())?;
        let mut found = BTreeMap::new();
        for (probe, index) in field.iter().zip(0..).filter_map(|(probe, index)| Some((probe?, index))) {
            let first = UVec2::new(index % field.size.x, index / field.size.x);
            found.entry(program.probe(probe).span).or_insert((first, 0)).1 += 1;
        }
        let mut sites = Vec::new();
        for (span, (first, pixels)) in found {
            let trace = cpu::trace(program, scene, first)?;
            let mut hazards = trace.fragments.iter().flat_map(|fragment| &fragment.run.hazards);
            let hazard = hazards.find(|hazard| program.probe(hazard.probe).span == span);
            sites.extend(hazard.map(|hazard| HazardSite { span, kind: hazard.kind, first, pixels }));
        }
        let colors = field.iter().map(|probe| if probe.is_some() { NOT_FINITE } else { SAFE });
        Ok(Hazards { picture: picture_of(field.size, colors), sites })
    }
}
