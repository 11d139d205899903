//! What the compiler makes: properties for the controls, and passes for the renderers.

use std::collections::BTreeMap;

use glam::Vec4;

use super::{Report, Span};

/// The scene's numbers by name. Those that set a keyword or render state decide what is compiled.
pub type Switches = BTreeMap<String, f32>;

#[derive(Debug)]
pub struct Program {
    /// The `Properties` block, then keywords, then the uniforms that a script would set.
    pub properties: Vec<Property>,
    /// At least one.
    pub passes: Vec<Pass>,
    pub wireframe: Wireframe,
    pub uniforms: Vec<Uniform>,
    /// The samplers' names.
    pub textures: Vec<String>,
    pub probes: Vec<Probe>,
    /// The sources, with warnings and notes on what was left out.
    pub report: Report,
    /// The switches that were consulted, each as it was given.
    pub(super) variant: BTreeMap<String, Option<f32>>,
}

impl Program {
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    pub fn probe(&self, id: ProbeId) -> &Probe {
        &self.probes[id.0 as usize]
    }

    pub fn probe_ids(&self) -> impl Iterator<Item = ProbeId> + use<> {
        (0..self.probes.len() as u32).map(ProbeId)
    }

    /// Whether compiling with these switches would give this same program.
    pub fn suits(&self, switches: &Switches) -> bool {
        self.variant.iter().all(|(name, &given)| switches.get(name).copied() == given)
    }

    /// Whether it reads normals or the light, and so looks best on a sphere.
    pub fn is_lit(&self) -> bool {
        todo!()
    }

    /// Whether the picture can change with time.
    pub fn is_animated(&self) -> bool {
        todo!()
    }

    /// What the GPU runs.
    pub fn wgsl(&self) -> String {
        todo!()
    }

    /// How many floats the uniforms take, padding included.
    pub fn uniform_len(&self) -> usize {
        self.uniforms.last().map_or(4, |last| last.offset + last.len.next_multiple_of(4))
    }
}

#[derive(Debug)]
pub struct Pass {}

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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub name: String,
    pub label: String,
    pub kind: PropertyKind,
    pub origin: Origin,
    /// From `[Header(…)]`.
    pub header: Option<String>,
    /// From `[Tooltip(…)]`.
    pub tooltip: Option<String>,
    /// From `[HideInInspector]`.
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A line of the `Properties` block, whose default value is written at `default`.
    Declared { name: Span, default: Span },
    /// A `multi_compile` or `shader_feature` line that no declared property controls.
    Keyword,
    /// A uniform with no property, which in Unity a script would set.
    Script,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PropertyKind {
    Number {
        default: f32,
        range: Option<(f32, f32)>,
        /// From `Int`, `Integer` or `[IntRange]`.
        whole: bool,
        /// From `[PowerSlider(…)]`; 1 for an even slider.
        power: f32,
    },
    /// 0 or 1.
    Toggle {
        default: f32,
    },
    Choice {
        default: f32,
        options: Vec<(String, f32)>,
    },
    Color {
        default: Vec4,
    },
    Vector {
        default: Vec4,
    },
    /// A matrix, array or struct that a script would set. It starts as zeros.
    List {
        len: usize,
    },
    /// `default` names one of Unity's default textures.
    Texture {
        default: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProbeId(pub(super) u32);

/// A place in the student's code where the debugger can see a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    pub kind: ProbeKind,
    /// The target as written (`len`, `o.uv`, `pt.y`), a sampler's name, or `if`, `return` and the like.
    pub name: String,
    /// The value's type as Cg spells it.
    pub type_name: String,
    /// How many numbers the value has.
    pub len: usize,
    pub span: Span,
    /// The functions being run, from the stage's entry inwards.
    pub calls: Vec<String>,
    /// An index into [`Program::passes`].
    pub pass: usize,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProbeKind {
    /// A vertex attribute or an interpolated input, as the stage receives it.
    Input,
    /// A helper's parameter, as the call begins.
    Parameter,
    Assignment,
    /// The test of an `if` or a loop.
    Condition,
    Return,
    Discard,
    /// A texture read. Its values are u, v, the mip level, and the colour.
    Sample,
    /// An operation that can make a NaN or an infinity from finite numbers.
    Hazard(Risk),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Risk {
    Division,
    Normalize,
    Root,
    Power,
    Logarithm,
    /// `asin` or `acos` outside −1 to 1, or `atan2` of zeros.
    Angle,
    Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Fragment,
}
