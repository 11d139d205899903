//! One pass made ready for a frame: its fragment stage's tape, and its mesh on the screen.

use super::bin::BinnedMesh;
use super::frame::FrameContext;
use super::vertex::Vertices;
use crate::compiler::Stages;
use crate::compiler::ir::{Builder, Code, FALSE, Input, Node, Output, Scalar};
use crate::compiler::state::RenderState;
use crate::cpu::Halt;
use crate::cpu::machine::forms::specialised;
use crate::cpu::machine::register::Register;
use crate::cpu::machine::tape::Tape;
use crate::scene::Mesh;

/// What turning one node of code into a tape costs, in the units of a [`crate::cpu::Budget`].
const WORK_A_NODE: u64 = 2048;

pub struct Draw<'a> {
    pub state: RenderState,
    pub binned: BinnedMesh<'a>,
    pub fragment: Tape,
    /// The interpolated varyings that the fragment stage reads, each with its index among a vertex's.
    pub smooth: Vec<(Register, usize)>,
    /// The same for those that are taken from a triangle's first corner.
    pub flat: Vec<(Register, usize)>,
    /// The stage's other inputs: the pixel's position, and which way its triangle faces.
    pub built_ins: Vec<(Input, Register)>,
    pub results: Results,
}

/// The registers that hold what the fragment stage gives.
pub struct Results {
    pub written: Written,
    /// Present if the shader has a say in the depth test. Otherwise, hidden fragments are never shaded.
    pub depth: Option<Register>,
    pub discarded: Option<Register>,
    /// Nonzero in a lane whose loop ran out of iterations.
    pub runaway: Option<Register>,
}

/// What a fragment writes to the tile.
#[derive(Clone, Copy)]
pub enum Written {
    Color([Register; 4]),
    /// The debugger's value, stored as it is.
    Watched(Register),
}

impl<'a> Draw<'a> {
    pub fn new(state: RenderState, stages: &Stages, mesh: &'a Mesh, context: &FrameContext) -> Result<Self, Halt> {
        context.meter.spend(WORK_A_NODE * (stages.vertex.len() + stages.fragment.len()) as u64)?;
        let uniforms = &context.bindings.uniforms;
        let varying = |(input, _)| if let Input::Varying(index) = input { Some(index) } else { None };
        let read: Vec<usize> = stages.fragment.inputs().filter_map(varying).collect();
        let (binned, fragment) = rayon::join(
            || {
                let tape = Tape::new(&specialised(&stages.vertex, uniforms));
                let vertices = Vertices::shade(&tape, &read, mesh.vertices(), context)?;
                Ok(BinnedMesh::new(mesh, vertices, state.cull, context.size))
            },
            || Tape::new(&with_late_depth(specialised(&stages.fragment, uniforms))),
        );

        let (mut smooth, mut flat, mut built_ins) = (Vec::new(), Vec::new(), Vec::new());
        for &(input, register) in &fragment.inputs {
            match read.iter().position(|&index| input == Input::Varying(index)) {
                Some(place) if stages.varyings[read[place]].is_flat => flat.push((register, place)),
                Some(place) => smooth.push((register, place)),
                None => built_ins.push((input, register)),
            }
        }
        let channel = |channel| fragment.output(Output::Color(channel)).expect("a fragment has a colour");
        let results = Results {
            written: fragment
                .output(Output::Watched)
                .map_or_else(|| Written::Color([0, 1, 2, 3].map(channel)), Written::Watched),
            depth: fragment.output(Output::Depth),
            discarded: fragment.flag(Output::Discarded),
            runaway: fragment.flag(Output::Runaway),
        };
        Ok(Self { state, binned: binned?, fragment, smooth, flat, built_ins, results })
    }

    pub fn mesh(&self) -> &'a Mesh {
        self.binned.mesh
    }
}

/// A fragment that may be discarded is tested only once it is shaded, so it passes its depth on.
fn with_late_depth(code: Code) -> Code {
    let discards = code.output(Output::Discarded).is_some_and(|flag| code.constant(flag) != Some(FALSE));
    let mut builder = Builder::from(code);
    if discards && builder.code.output(Output::Depth).is_none() {
        let depth = builder.add(Node::Input(Input::Position(2)), Scalar::Float);
        builder.code.outputs.push((Output::Depth, depth));
    }
    builder.code
}
