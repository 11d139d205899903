//! The vertex stage: a mesh's vertices to clip space, and on to the screen.

use bytemuck::Zeroable;
use fearless_simd::dispatch;
use glam::Vec4;
use rayon::prelude::*;

use super::clip::{Projected, Viewport};
use super::frame::FrameContext;
use crate::compiler::ir::{Input, Output};
use crate::cpu::Halt;
use crate::cpu::budget::Meter;
use crate::cpu::machine::lanes::{LANES, Lanes};
use crate::cpu::machine::register::Register;
use crate::cpu::machine::tape::Tape;
use crate::cpu::machine::{Machine, Observer};
use crate::scene::Vertex;

/// Blocks of vertices in a batch. It is less than a machine could take, so that a small mesh still keeps several
/// threads busy.
const BATCH: usize = 32;

/// What the vertex shader made of every vertex.
pub struct Vertices {
    pub viewport: Viewport,
    pub projected: Vec<Projected>,
    /// For each block of vertices in turn: the clip position, and then the varyings that were asked for.
    outputs: Vec<Lanes>,
    /// Outputs for each vertex.
    stride: usize,
}

impl Vertices {
    pub fn shade(tape: &Tape, varyings: &[usize], mesh: &[Vertex], context: &FrameContext) -> Result<Self, Halt> {
        let wanted = (0..4).map(Output::Position).chain(varyings.iter().copied().map(Output::Varying));
        let registers: Vec<Register> =
            wanted.map(|output| tape.output(output).expect("the stages are linked")).collect();
        let (viewport, stride, blocks) = (Viewport::new(context.size), registers.len(), mesh.len().div_ceil(LANES));
        let mut outputs = zeroed(blocks * stride);
        let mut projected: Vec<[Projected; LANES]> = zeroed(blocks);
        let batches =
            (mesh.par_chunks(BATCH * LANES), outputs.par_chunks_mut(BATCH * stride), projected.par_chunks_mut(BATCH));
        batches.into_par_iter().try_for_each_init(
            || Machine::new(tape, &context.bindings.slots, context.simd),
            |machine, (vertices, outputs, projected)| {
                run(machine, tape, vertices, context.meter, None)?;
                dispatch!(context.simd, simd => for (block, (outputs, projected)) in outputs.chunks_mut(stride).zip(projected).enumerate() {
                    for (output, &register) in outputs.iter_mut().zip(&registers) {
                        *output = *machine.view(register).get(block);
                    }
                    let [x, y, z, w] = [&outputs[0], &outputs[1], &outputs[2], &outputs[3]];
                    *projected = viewport.project([x.floats(simd), y.floats(simd), z.floats(simd), w.floats(simd)]);
                });
                Ok(())
            },
        )?;
        Ok(Self { viewport, projected: projected.into_flattened(), outputs, stride })
    }

    #[inline(always)]
    fn output(&self, vertex: u32, place: usize) -> f32 {
        f32::from_bits(self.outputs[vertex as usize / LANES * self.stride + place].0[vertex as usize % LANES])
    }

    pub fn clip_position(&self, vertex: u32) -> Vec4 {
        Vec4::from_array(std::array::from_fn(|axis| self.output(vertex, axis)))
    }

    #[inline(always)]
    pub fn varying(&self, vertex: u32, place: usize) -> f32 {
        self.output(vertex, 4 + place)
    }
}

/// Zeroes memory on all threads, since for a large mesh one thread would take as long over it as they all take to
/// shade.
fn zeroed<T: Zeroable + Send>(len: usize) -> Vec<T> {
    const BYTES_A_THREAD: usize = 64 << 10;
    (0..len).into_par_iter().with_min_len(BYTES_A_THREAD / size_of::<T>()).map(|_| T::zeroed()).collect()
}

/// Runs the shader on at most one batch of vertices.
pub fn run(
    machine: &mut Machine,
    tape: &Tape,
    vertices: &[Vertex],
    meter: Meter,
    observer: Option<&mut Observer>,
) -> Result<(), Halt> {
    for &(input, register) in &tape.inputs {
        let Input::Attribute(float) = input else { unreachable!("a vertex has only attributes") };
        for (lane, vertex) in bytemuck::cast_slice_mut::<_, u32>(machine.input(register)).iter_mut().zip(vertices) {
            *lane = bytemuck::cast_slice(std::slice::from_ref(vertex))[float];
        }
    }
    machine.run(vertices.len(), meter, observer)?;
    let Some(runaway) = tape.flag(Output::Runaway) else { return Ok(()) };
    (0..vertices.len()).try_for_each(|index| Halt::unless_zero(machine.view(runaway).lane(index)))
}
