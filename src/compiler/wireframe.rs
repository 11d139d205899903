//! The wireframe views: the student's vertex stage, with a fragment stage of ours that draws edges.
//!
//! GPUs each draw lines their own way, so the edges are found from barycentrics instead.

use std::sync::LazyLock;

use super::ir::{Builder, Input, Node, Output, Scalar};
use super::state::{Blend, Compare, Cull, RenderState};
use super::{Attribute, NoIncludes, Pass, Source, Stages, Switches, Wireframe, translate};

static EDGES: LazyLock<Stages> = LazyLock::new(|| {
    let source = Source::new("Wireframe.shader", include_str!("../../shaders/Wireframe.shader"));
    translate(&source, &NoIncludes, &Switches::new()).expect("the wireframe shader compiles").passes.remove(0).stages
});

pub fn of(shaded: &Pass) -> Wireframe {
    let mut vertex = Builder::from(shaded.stages.vertex.clone());
    vertex.code.outputs.retain(|(output, _)| !matches!(output, Output::Varying(_)));
    for (varying, float) in Attribute::Corner.floats().take(3).enumerate() {
        let barycentric = vertex.add(Node::Input(Input::Attribute(float)), Scalar::Float);
        vertex.code.outputs.push((Output::Varying(varying), barycentric));
    }
    let stages = Stages { vertex: vertex.code.optimised(), ..EDGES.clone() };
    let pass = |state| Pass { state, stages: stages.clone(), probed: stages.clone() };
    let lines = RenderState {
        color_blend: Blend::OVER,
        alpha_blend: Blend::KEEP,
        depth_write: false,
        ..RenderState::default()
    };
    Wireframe {
        alone: pass(RenderState { cull: Cull::Off, depth_test: Compare::Always, ..lines }),
        overlay: pass(RenderState { cull: shaded.state.cull, offset_factor: -1.0, offset_units: -4, ..lines }),
    }
}
