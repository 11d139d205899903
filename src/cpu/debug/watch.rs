//! Frames that show something other than colour: a variable, or where hazards arise.
//!
//! The probe in question becomes an assignment to an extra output. All that the output does not
//! need is then optimised away, so such a frame seldom costs as much as a plain one.

use std::sync::atomic::AtomicBool;

use glam::UVec2;

use super::hazard;
use crate::compiler::ir::{Builder, Code, Id, Input, Node, Op, Output, Scalar};
use crate::compiler::{Pass, ProbeId, ProbeKind, Program, Stage, Stages, Varying};
use crate::cpu::Stop;
use crate::cpu::pipeline::draw::Draw;
use crate::cpu::pipeline::frame::FrameContext;
use crate::scene::Scene;

/// A NaN that no arithmetic makes, for pixels where the code did not run.
pub(in crate::cpu) const UNSET: u32 = 0x7fc0_5eed;

/// A value for each pixel, from the top row down. `None` where the code did not run.
#[derive(Clone, Debug)]
pub struct Field<T> {
    pub size: UVec2,
    bits: Vec<[u8; 4]>,
    decode: fn(u32) -> T,
}

impl<T> Field<T> {
    pub fn get(&self, pixel: UVec2) -> Option<T> {
        pixel.cmplt(self.size).all().then(|| self.value(self.bits[(pixel.y * self.size.x + pixel.x) as usize]))?
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<T>> {
        self.bits.iter().map(|&bytes| self.value(bytes))
    }

    fn value(&self, bytes: [u8; 4]) -> Option<T> {
        Some(u32::from_le_bytes(bytes)).filter(|&bits| bits != UNSET).map(self.decode)
    }
}

/// One component of a probe's last value at each pixel. A vertex stage's value is interpolated.
pub fn watch(
    program: &Program,
    scene: &Scene,
    wanted: ProbeId,
    component: usize,
    cancel: &AtomicBool,
) -> Result<Field<f32>, Stop> {
    let watching = |code: &Code| {
        code.watching(UNSET, |ir, probe, values, _| {
            let value = *values.get(component).filter(|_| probe == wanted)?;
            Some((ir.convert(value, Scalar::Float), ir.bool(true)))
        })
    };
    let probe = program.probe(wanted);
    let stages = |Stages { vertex, fragment, varyings }: &Stages| match probe.stage {
        Stage::Fragment => Stages { vertex: vertex.clone(), fragment: watching(fragment), varyings: varyings.clone() },
        Stage::Vertex => passed_on(watching(vertex), fragment, varyings),
    };
    field(program, &program.passes[..=probe.pass], stages, scene, cancel, f32::from_bits)
}

/// Carries the vertex stage's watched value to the frame through one more varying.
fn passed_on(mut vertex: Code, fragment: &Code, varyings: &[Varying]) -> Stages {
    let extra = varyings.len();
    vertex
        .outputs
        .iter_mut()
        .filter(|(output, _)| *output == Output::Watched)
        .for_each(|(output, _)| *output = Output::Varying(extra));
    let mut fragment = Builder::from(fragment.clone());
    let value = fragment.add(Node::Input(Input::Varying(extra)), Scalar::Float);
    fragment.code.outputs.push((Output::Watched, value));
    Stages { vertex, fragment: fragment.code, varyings: [varyings, &[Varying { is_flat: false }]].concat() }
}

/// The probe at which each pixel's fragment shader first made a NaN or an infinity.
pub fn hazards(program: &Program, scene: &Scene, cancel: &AtomicBool) -> Result<Field<ProbeId>, Stop> {
    let note_first = |ir: &mut Builder, id: ProbeId, values: &[Id], so_far: Id| {
        let probe = Some(program.probe(id)).filter(|probe| matches!(probe.kind, ProbeKind::Hazard(_)))?;
        let (results, operands) = values.split_at(probe.len);
        let is_made = hazard::test(ir, results, operands);
        let (so_far, unset) = (ir.op(Op::Copy, &[so_far]), ir.constant(UNSET, Scalar::Float));
        let is_first = ir.op(Op::BitsEqual, &[so_far, unset]);
        Some((ir.constant(id.index() as u32, Scalar::Float), ir.and(is_made, is_first)))
    };
    let stages = |probed: &Stages| Stages { fragment: probed.fragment.watching(UNSET, note_first), ..probed.clone() };
    field(program, &program.passes, stages, scene, cancel, |index| ProbeId::from_index(index as usize))
}

/// Draws the passes with the stages that `watched` makes of them, into a frame that holds bits and not colours.
fn field<T>(
    program: &Program,
    passes: &[Pass],
    watched: impl Fn(&Stages) -> Stages,
    scene: &Scene,
    cancel: &AtomicBool,
    decode: fn(u32) -> T,
) -> Result<Field<T>, Stop> {
    let mut context = FrameContext::new(program, scene, Some(cancel));
    context.clear = UNSET;
    context.opaque_bits = 0;
    let draw = |pass: &Pass| {
        let mut stages = watched(&pass.probed);
        stages.fragment.outputs.retain(|(output, _)| !matches!(output, Output::Color(_)));
        Draw::new(pass.state, &stages.optimised(), &scene.mesh, &context)
    };
    let mut bits = vec![[0; 4]; scene.size.element_product() as usize];
    let painted = passes
        .iter()
        .map(draw)
        .collect::<Result<Vec<_>, _>>()
        .and_then(|draws| context.render_tiles(&draws, &mut bits));
    painted.map(|()| Field { size: scene.size, bits, decode }).map_err(|halt| halt.explained(program))
}
