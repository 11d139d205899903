//! What the compiler makes: properties for the controls, and passes for the renderers.

use std::collections::BTreeMap;

use super::ir::{Code, Input, Output};
use super::state::RenderState;
use super::{BuiltIn, Probe, ProbeId, Problem, Property, Report, Span, emit};

/// The scene's numbers by name. Those that set a keyword or render state decide what is compiled.
pub type Switches = BTreeMap<String, f32>;

#[derive(Debug)]
pub struct Program {
    /// The `Properties` block, then keywords, then the uniforms that a script would set.
    pub properties: Vec<Property>,
    /// The passes that are drawn, of which there is at least one.
    pub passes: Vec<Pass>,
    pub wireframe: Wireframe,
    /// The uniforms that some pass reads, in the order of their places in the buffer.
    pub uniforms: Vec<Uniform>,
    /// The samplers' names.
    pub textures: Vec<String>,
    /// The places where the debugger can watch a value.
    pub probes: Vec<Probe>,
    /// The loops that are not provably short, and so run on a budget.
    pub loops: Vec<Span>,
    /// The sources, with warnings and notes on what was left out.
    pub report: Report,
    /// The switches that this program depends on.
    pub(super) variant: super::variant::Consulted,
}

impl Program {
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    pub fn probe(&self, id: ProbeId) -> &Probe {
        &self.probes[id.index()]
    }

    pub fn probe_ids(&self) -> impl Iterator<Item = ProbeId> + use<> {
        (0..self.probes.len()).map(ProbeId::from_index)
    }

    /// Whether compiling with these switches would give this same program.
    pub fn suits(&self, switches: &Switches) -> bool {
        self.variant.iter().all(|(name, &given)| switches.get(name).copied() == given)
    }

    /// Whether the program reads normals or the light, and so looks best on a sphere.
    pub fn is_lit(&self) -> bool {
        self.passes.iter().any(|pass| pass.stages.reads(Attribute::Normal)) || self.reads(&[BuiltIn::LightPosition])
    }

    /// Whether the picture can change with time.
    pub fn is_animated(&self) -> bool {
        self.reads(&[BuiltIn::Time, BuiltIn::SinTime, BuiltIn::CosTime])
    }

    pub fn reads(&self, any_of: &[BuiltIn]) -> bool {
        self.uniforms.iter().any(|uniform| BuiltIn::named(&uniform.name).is_some_and(|it| any_of.contains(&it)))
    }

    /// Whether a blend reads the frame's alpha, which must then be kept until the last pass is done.
    pub fn keeps_alpha(&self) -> bool {
        self.passes.iter().any(|pass| pass.state.reads_frame_alpha())
    }

    /// What the GPU runs, as text for a student to read.
    pub fn wgsl(&self) -> String {
        let heading =
            |index: usize| if self.passes.len() > 1 { format!("// Pass {}\n", index + 1) } else { String::new() };
        let passes =
            self.passes.iter().enumerate().map(|(index, pass)| heading(index) + &emit::wgsl(&self.module(pass)));
        passes.collect::<Vec<_>>().join("\n")
    }

    /// A pass as naga IR.
    pub fn module(&self, pass: &Pass) -> naga::Module {
        emit::module(self, &pass.stages)
    }

    /// The error for a nonzero [`super::ir::Output::Runaway`].
    pub fn endless_loop(&self, runaway: u32) -> Report {
        Report::new(self.report.sources.clone(), vec![Problem::EndlessLoop.at(self.loops[runaway as usize - 1])])
    }

    /// The index of the uniform that holds a float of the buffer.
    pub(super) fn uniform_at(&self, offset: usize) -> usize {
        self.uniforms.partition_point(|uniform| uniform.offset <= offset) - 1
    }

    /// How many floats the uniforms take, padding included.
    pub fn uniform_len(&self) -> usize {
        self.uniforms.last().map_or(4, Uniform::end)
    }
}

#[derive(Debug)]
pub struct Pass {
    pub state: RenderState,
    /// The optimised code, which draws frames.
    pub stages: Stages,
    /// The code as it was lowered, which still has the debugger's probes.
    pub probed: Stages,
}

/// A pass's two shaders, and the numbers that go from one to the other.
#[derive(Clone, Debug)]
pub struct Stages {
    pub vertex: Code,
    pub fragment: Code,
    pub varyings: Vec<Varying>,
}

impl Stages {
    /// Whether the vertex stage reads the attribute.
    pub fn reads(&self, attribute: Attribute) -> bool {
        self.vertex
            .inputs()
            .any(|(input, _)| matches!(input, Input::Attribute(float) if attribute.floats().contains(&float)))
    }

    /// The same stages without probes, and without the varyings that the fragment stage never reads.
    pub fn optimised(mut self) -> Self {
        self.fragment = self.fragment.optimised();
        let is_read = |index| self.fragment.inputs().any(|(input, _)| input == Input::Varying(index));
        self.vertex.outputs.retain(|&(output, _)| !matches!(output, Output::Varying(index) if !is_read(index)));
        self.vertex = self.vertex.optimised();
        self
    }
}

/// One number passed from the vertex to the fragment stage.
#[derive(Clone, Copy, Debug)]
pub struct Varying {
    /// The number is taken from the triangle's first corner, not interpolated.
    pub is_flat: bool,
}

/// The `float4`s of a [`crate::scene::Vertex`], in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    Position,
    Normal,
    Tangent,
    Uv,
    Corner,
}

impl Attribute {
    pub const ALL: [Self; 5] = [Self::Position, Self::Normal, Self::Tangent, Self::Uv, Self::Corner];

    /// Where the attribute lies among the vertex's floats.
    pub fn floats(self) -> std::ops::Range<usize> {
        4 * self as usize..4 * self as usize + 4
    }
}

/// The first pass's vertex stage, drawing the edges of its triangles.
#[derive(Debug)]
pub struct Wireframe {
    /// Every edge, with nothing to hide it.
    pub alone: Pass,
    /// The edges that show over the shaded passes.
    pub overlay: Pass,
}

/// A run of floats in the uniform buffer, starting at a multiple of four.
#[derive(Clone, Debug)]
pub struct Uniform {
    pub name: String,
    pub offset: usize,
    pub len: usize,
    /// The bits of a table of constants. It is empty for a uniform whose value the scene gives.
    pub table: Vec<u32>,
}

impl Uniform {
    /// The offset at which the next uniform can start.
    pub fn end(&self) -> usize {
        self.offset + self.len.next_multiple_of(4)
    }
}
