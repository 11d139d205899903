//! The vertex stage: a mesh's vertices to clip space, and on to the screen.

use fearless_simd::Level;
use glam::Vec4;
use rayon::prelude::*;

use super::Halt;
use super::clip::{Projected, Viewport};
use super::lanes::LANES;
use super::machine::{Machine, Observer};
use super::tape::{Register, Tape};
use crate::compiler::ir::{Input, Output};
use crate::scene::{Slot, Vertex};

/// Less than a machine could take, so that a small mesh still keeps every thread busy.
const BATCH: usize = 16 * LANES;

/// What the vertex shader made of every vertex.
pub struct Vertices {
    /// For each vertex in turn: its clip position, then the varyings that were asked for.
    outputs: Vec<u32>,
    stride: usize,
    pub projected: Vec<Projected>,
}

impl Vertices {
    pub fn shade(
        tape: &Tape,
        varyings: &[usize],
        mesh: &[Vertex],
        slots: &[Slot],
        viewport: Viewport,
        simd: Level,
    ) -> Result<Self, Halt> {
        let wanted = (0..4).map(Output::Position).chain(varyings.iter().copied().map(Output::Varying));
        let registers: Vec<Register> =
            wanted.map(|output| tape.output(output).expect("the stages are linked")).collect();
        let stride = registers.len();
        let (mut outputs, mut projected) = (vec![0; mesh.len() * stride], vec![Projected::default(); mesh.len()]);
        let batches = (mesh.par_chunks(BATCH), outputs.par_chunks_mut(BATCH * stride), projected.par_chunks_mut(BATCH));
        batches.into_par_iter().try_for_each_init(
            || Machine::new(tape, slots, simd),
            |machine, (vertices, outputs, projected)| {
                run(machine, tape, vertices, None)?;
                for (index, (outputs, projected)) in outputs.chunks_exact_mut(stride).zip(projected).enumerate() {
                    for (output, &register) in outputs.iter_mut().zip(&registers) {
                        *output = machine.get(register, index / LANES).0[index % LANES];
                    }
                    *projected = viewport.project(position(outputs));
                }
                Ok(())
            },
        )?;
        Ok(Self { outputs, stride, projected })
    }

    pub fn clip_position(&self, vertex: u32) -> Vec4 {
        position(&self.outputs[vertex as usize * self.stride..])
    }

    #[inline(always)]
    pub fn varyings(&self, vertex: u32) -> &[u32] {
        &self.outputs[vertex as usize * self.stride..][4..self.stride]
    }
}

fn position(outputs: &[u32]) -> Vec4 {
    Vec4::from_slice(bytemuck::cast_slice(outputs))
}

/// Runs the shader on at most one batch of vertices.
pub fn run(
    machine: &mut Machine,
    tape: &Tape,
    vertices: &[Vertex],
    observer: Option<&mut Observer>,
) -> Result<(), Halt> {
    for (block, vertices) in vertices.chunks(LANES).enumerate() {
        for &(input, register) in &tape.inputs {
            let Input::Attribute(float) = input else { unreachable!("a vertex has only attributes") };
            for (lane, vertex) in machine.get_mut(register, block).0.iter_mut().zip(vertices) {
                *lane = bytemuck::cast_slice(std::slice::from_ref(vertex))[float];
            }
        }
    }
    machine.run(vertices.len(), observer);
    let Some(runaway) = tape.flag(Output::Runaway) else { return Ok(()) };
    (0..vertices.len()).try_for_each(|index| Halt::unless_zero(machine.get(runaway, index / LANES).0[index % LANES]))
}
