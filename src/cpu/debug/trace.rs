//! The trace of one pixel. Its quad goes through the same pipeline as a frame, with the probes left in.

use glam::{UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::absence::{self, Absence};
use super::hazard::{Hazard, HazardKind};
use crate::compiler::ir::Output;
use crate::compiler::{Pass, ProbeId, ProbeKind, Program, Stages};
use crate::cpu::machine::forms::specialised;
use crate::cpu::machine::lanes::{LANES, QUAD, SIDE, place};
use crate::cpu::machine::tape::Tape;
use crate::cpu::machine::{Machine, Observer};
use crate::cpu::pipeline::clip::Viewport;
use crate::cpu::pipeline::draw::Draw;
use crate::cpu::pipeline::fragment::FragmentStage;
use crate::cpu::pipeline::frame::FrameContext;
use crate::cpu::pipeline::merge::Outcome;
use crate::cpu::pipeline::rect::Rect;
use crate::cpu::pipeline::tile::{PixelMask, TILE_SIZE, Tile, number_of};
use crate::cpu::pipeline::vertex;
use crate::cpu::{Halt, Stop};
use crate::scene::{Mesh, Scene};

/// A loop may run for thousands of iterations, but nobody steps this far.
const MAX_STEPS: usize = 200_000;

#[derive(Clone, Debug)]
pub struct Trace {
    /// The pixel's colour, as in the frame.
    pub color: [u8; 4],
    /// For each pass that reached the pixel, the last fragment that it drew there, or else discarded.
    pub fragments: Vec<Fragment>,
    /// Why the pixel shows the background, if no fragment reached it.
    pub absence: Option<Absence>,
}

#[derive(Clone, Debug)]
pub struct Fragment {
    pub pass: usize,
    pub corners: [Corner; 3],
    /// Each corner's share in the pixel, corrected for perspective.
    pub weights: Vec3,
    pub run: Run,
    pub discarded: bool,
}

#[derive(Clone, Debug)]
pub struct Corner {
    /// What the vertex shader returned as its position. Depth runs from −w to w.
    pub clip_position: Vec4,
    /// In pixels from the top left. `None` behind the camera, or if the position is not finite.
    pub screen: Option<Vec2>,
    /// Where the vertex shader put it, worked back from clip space.
    pub world_position: Vec3,
    /// The mesh's normal.
    pub world_normal: Vec3,
    pub run: Run,
}

/// One invocation of one stage.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// The probes passed, in order, up to the first 200,000. Hazard probes are not among them.
    pub steps: Vec<TraceStep>,
    /// Each hazard once, in the order first met.
    pub hazards: Vec<Hazard>,
}

#[derive(Clone, Debug)]
pub struct TraceStep {
    pub probe: ProbeId,
    pub value: Vec<f64>,
}

impl Run {
    fn observing<T>(
        program: &Program,
        lane: usize,
        run: impl FnOnce(&mut Observer) -> Result<T, Halt>,
    ) -> Result<(Self, T), Halt> {
        let mut this = Self::default();
        let result = run(&mut Observer { lane, see: &mut |probe, value| this.record(program, probe, value) })?;
        Ok((this, result))
    }

    fn record(&mut self, program: &Program, probe: ProbeId, value: Vec<f64>) {
        if let ProbeKind::Hazard(risk) = program.probe(probe).kind {
            let (results, operands) = value.split_at(program.probe(probe).len);
            let hazard = HazardKind::of(risk, results, operands).map(|kind| Hazard { probe, kind });
            self.hazards.extend(hazard.filter(|hazard| !self.hazards.contains(hazard)));
        } else if self.steps.len() < MAX_STEPS {
            self.steps.push(TraceStep { probe, value });
        }
    }
}

/// Everything that happened at one pixel, counted from the top left. It lies inside the frame.
pub fn trace(program: &Program, scene: &Scene, pixel: UVec2) -> Result<Trace, Stop> {
    assert!(pixel.cmplt(scene.size).all(), "the pixel is inside the frame");
    Tracer { program, scene, context: FrameContext::new(program, scene, None) }
        .pixel(pixel)
        .map_err(|halt| halt.explained(program))
}

pub(in crate::cpu) struct Tracer<'a> {
    pub program: &'a Program,
    pub scene: &'a Scene,
    pub context: FrameContext<'a>,
}

impl Tracer<'_> {
    fn pixel(&self, pixel: UVec2) -> Result<Trace, Halt> {
        let origin = pixel / TILE_SIZE * TILE_SIZE;
        let (block, within) = ((pixel - origin).as_ivec2() / SIDE as i32, pixel.as_usizevec2() % SIDE);
        let lane = (0..LANES).find(|&lane| place(lane) == within.to_array()).expect("a block has every place");
        let pixel_mask = PixelMask::new(self.scene.size, |axis, other| other == pixel[axis]);
        let mut tile = Tile::new(&pixel_mask, self.context.has_depth);
        tile.start(origin, self.context.clear);

        let (mut fragments, mut suspects, mut is_reached) = (Vec::new(), Vec::new(), false);
        for (pass, mesh) in self.scene.draws(self.program) {
            // The whole mesh is only needed to find the triangle, so its vertices go without probes.
            let stages = Stages {
                vertex: pass.probed.vertex.optimised(),
                fragment: pass.probed.fragment.clone(),
                varyings: pass.probed.varyings.clone(),
            };
            let draw = Draw::new(pass.state, &stages, mesh, &self.context)?;
            let mut fragment_stage = FragmentStage::new(&draw, &self.context);
            let (mut last, mut covering) = (None, None);
            for triangle in draw.binned.triangles_in(Rect::new(pixel, UVec2::ONE)) {
                fragment_stage.rasterise([triangle].into_iter(), &mut tile)?;
                if fragment_stage.shares(triangle, tile.rect, block, lane) != Vec3::ZERO {
                    covering = Some(triangle);
                }
                // The pixel's quad is the only one in the batch.
                match Run::observing(self.program, lane % QUAD, |observer| {
                    fragment_stage.flush(&mut tile, Some(observer))
                })? {
                    (run, Some(Outcome::Drawn)) => last = Some((triangle, run, false)),
                    (run, Some(Outcome::Discarded)) if last.as_ref().is_none_or(|&(_, _, discarded)| discarded) => {
                        last = Some((triangle, run, true))
                    }
                    _ => {}
                }
            }
            is_reached |= last.is_some();
            if !is_reached {
                suspects.push((absence::at_pixel(&draw, self.scene.size, pixel, covering), pass, &**mesh));
            }
            if let Some((index, (triangle, run, discarded))) = self.index_of(pass).zip(last) {
                let tape = self.vertex_tape(index);
                let [a, b, c] = mesh.triangles()[triangle as usize].map(|vertex| self.corner(mesh, &tape, vertex));
                let weights = fragment_stage.shares(triangle, tile.rect, block, lane);
                fragments.push(Fragment { pass: index, corners: [a?, b?, c?], weights, run, discarded });
            }
        }
        Ok(Trace {
            color: (tile.color[usize::from(number_of(block))].0[lane] | self.context.opaque_bits).to_le_bytes(),
            fragments,
            absence: if is_reached { None } else { self.likeliest(suspects)? },
        })
    }

    /// The index of one of the student's passes. The wireframe's have none.
    pub fn index_of(&self, pass: &Pass) -> Option<usize> {
        self.program.passes.iter().position(|other| std::ptr::eq(other, pass))
    }

    /// A pass's vertex stage, with its probes.
    pub fn vertex_tape(&self, pass: usize) -> Tape {
        Tape::new(&specialised(&self.program.passes[pass].probed.vertex, &self.context.bindings.uniforms))
    }

    /// Runs the vertex shader on one vertex, and traces it.
    pub fn corner(&self, mesh: &Mesh, tape: &Tape, index: u32) -> Result<Corner, Halt> {
        let vertex = mesh.vertices()[index as usize];
        let mut machine = Machine::new(tape, &self.context.bindings.slots, self.context.simd);
        let (run, ()) = Run::observing(self.program, 0, |observer| {
            vertex::run(&mut machine, tape, &[vertex], self.context.meter, Some(observer))
        })?;

        let position = |axis| tape.output(Output::Position(axis)).expect("a vertex has a position");
        let clip = Vec4::from([0, 1, 2, 3].map(|axis| f32::from_bits(machine.view(position(axis)).lane(0))));
        // The compiler moves depth from OpenGL's range, which the shader sees, to run from 0 to w.
        let clip_position = clip.with_z(2.0 * clip.z - clip.w);
        let world_to_clip = self.scene.camera.projection(self.scene.size) * self.scene.camera.view();
        let world = world_to_clip.as_dmat4().inverse() * clip_position.as_dvec4();
        let screen = Vec2::from(Viewport::new(self.scene.size).to_screen(clip.x, clip.y, clip.w.recip()));
        Ok(Corner {
            clip_position,
            screen: (clip.w > 0.0 && screen.is_finite()).then_some(screen),
            world_position: (world.xyz() / world.w).as_vec3(),
            world_normal: (mesh.object_to_world().inverse().transpose() * vertex.normal).xyz().normalize_or_zero(),
            run,
        })
    }
}
