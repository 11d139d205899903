//! Why nothing is drawn, at one pixel or in a whole frame.
//!
//! The pipeline drops a triangle without a trace, so this looks at the vertex shader's positions again, and asks of
//! each triangle what became of it. Triangles are lost in different ways, and [`Cause`]'s order decides between them.

use std::sync::atomic::AtomicBool;

use glam::{DMat3, DVec3, UVec2, Vec2, Vec4, Vec4Swizzles};

use super::trace::{Corner, Tracer};
use crate::compiler::state::Cull;
use crate::compiler::{Pass, Program};
use crate::cpu::pipeline::draw::Draw;
use crate::cpu::pipeline::frame::FrameContext;
use crate::cpu::pipeline::raster::signed_area;
use crate::cpu::pipeline::rect::Rect;
use crate::cpu::{Halt, Stop};
use crate::language::Language;
use crate::scene::{Mesh, Scene};
use crate::tr;

/// The likely reason why nothing is drawn, with a vertex that shows it.
#[derive(Clone, Debug)]
pub struct Absence {
    pub cause: Cause,
    pub pass: usize,
    /// The vertex's index in the mesh.
    pub vertex: u32,
    /// What the vertex shader made of it.
    pub corner: Corner,
}

/// The most telling first. From inside, for example, a cube is partly behind the camera, but culling is what hides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// A triangle covers the pixel, but fails the depth or stencil test.
    FailsTest,
    BackFaceCulled,
    FrontFaceCulled,
    /// A position holds a NaN or an infinity.
    NotFinite,
    ZeroW,
    /// The corners are in view, but in one line, or so close together that no pixel's centre lies between them.
    NoArea,
    BeforeNearPlane,
    BeyondFarPlane,
    BehindCamera,
    /// Left of the view, right of it, above it or below it.
    OutsideView,
    /// Nothing is wrong: the mesh is drawn, but not at this pixel.
    Elsewhere,
}

impl Cause {
    /// A name for scripts.
    pub fn code(self) -> &'static str {
        match self {
            Self::FailsTest => "fails-test",
            Self::BackFaceCulled => "back-face-culled",
            Self::FrontFaceCulled => "front-face-culled",
            Self::NotFinite => "nan",
            Self::ZeroW => "zero-w",
            Self::NoArea => "no-area",
            Self::BeforeNearPlane => "before-near-plane",
            Self::BeyondFarPlane => "beyond-far-plane",
            Self::BehindCamera => "behind-camera",
            Self::OutsideView => "outside-view",
            Self::Elsewhere => "elsewhere",
        }
    }

    /// A few sentences for a beginner: what happened, and what to try.
    pub fn message(self, language: Language) -> String {
        match self {
            Self::FailsTest => tr!(language, renderers.absent_fails_test),
            Self::BackFaceCulled => tr!(language, renderers.absent_back_face_culled),
            Self::FrontFaceCulled => tr!(language, renderers.absent_front_face_culled),
            Self::NotFinite => tr!(language, renderers.absent_not_finite),
            Self::ZeroW => tr!(language, renderers.absent_zero_w),
            Self::NoArea => tr!(language, renderers.absent_no_area),
            Self::BeforeNearPlane => tr!(language, renderers.absent_before_near_plane),
            Self::BeyondFarPlane => tr!(language, renderers.absent_beyond_far_plane),
            Self::BehindCamera => tr!(language, renderers.absent_behind_camera),
            Self::OutsideView => tr!(language, renderers.absent_outside_view),
            Self::Elsewhere => tr!(language, renderers.absent_elsewhere),
        }
    }
}

impl Absence {
    /// A sentence with the vertex's position, and another with the line that made its NaN or infinity, if it has one.
    pub fn evidence(&self, program: &Program, language: Language) -> String {
        // Adding zero drops the sign of a negative one.
        let [x, y, z, w] = (self.corner.clip_position + 0.0).to_array();
        let position = tr!(language, renderers.absent_vertex, vertex = self.vertex, x, y, z, w);
        let Some(hazard) = self.corner.run.hazards.first().filter(|_| self.cause == Cause::NotFinite) else {
            return position;
        };
        let place = program.report.sources.locate(program.probe(hazard.probe).span);
        let hazard = hazard.kind.name(language);
        tr!(language, renderers.absent_hazard, position, file = place.file, line = place.line, hazard)
    }
}

/// Why no triangle covers any pixel, or `None` if one may. It shades no fragment, so it costs a small part of a frame,
/// and takes no account of `discard` or the depth test.
pub fn why_empty(program: &Program, scene: &Scene, cancel: &AtomicBool) -> Result<Option<Absence>, Stop> {
    let tracer = Tracer { program, scene, context: FrameContext::new(program, scene, Some(cancel)) };
    let explain = || {
        let draws = tracer.context.draws(program, scene)?;
        if draws.iter().any(is_drawn) {
            return Ok(None);
        }
        let passes = draws.iter().zip(scene.draws(program));
        tracer.likeliest(passes.map(|(draw, (pass, _))| (in_frame(draw, scene.size), pass, draw.mesh())).collect())
    };
    explain().map_err(|halt: Halt| halt.explained(program))
}

/// A cause, and the index of a vertex that shows it.
type Suspect = Option<(Cause, u32)>;

impl Tracer<'_> {
    /// Traces the vertex of the most telling among the passes' suspects.
    pub(in crate::cpu) fn likeliest(&self, suspects: Vec<(Suspect, &Pass, &Mesh)>) -> Result<Option<Absence>, Halt> {
        let named = suspects.into_iter().filter_map(|(suspect, pass, mesh)| Some((suspect?, pass, mesh)));
        // An outline pass culls on purpose, so beside a pass that is drawn, it needs no explaining.
        let rank = |cause| (cause != Cause::FailsTest, cause != Cause::Elsewhere, cause);
        let Some(((cause, vertex), pass, mesh)) = named.min_by_key(|&((cause, _), ..)| rank(cause)) else {
            return Ok(None);
        };
        // The wireframe has the first pass's vertex stage.
        let pass = self.index_of(pass).unwrap_or(0);
        Ok(Some(Absence { cause, pass, vertex, corner: self.corner(mesh, &self.vertex_tape(pass), vertex)? }))
    }
}

fn is_drawn(draw: &Draw) -> bool {
    !draw.binned.bounds().is_empty()
}

/// Each triangle's vertices, with their positions in clip space, where depth runs from 0 to w.
fn triangles<'a>(draw: &'a Draw) -> impl Iterator<Item = ([u32; 3], [Vec4; 3])> + 'a {
    let positions = |indices: [u32; 3]| indices.map(|index| draw.binned.vertices.clip_position(index));
    draw.mesh().triangles().iter().map(move |&indices| (indices, positions(indices)))
}

/// The suspect in a pass that draws nothing anywhere.
fn in_frame(draw: &Draw, size: UVec2) -> Suspect {
    let suspect = |(indices, positions)| {
        unplaceable(indices, positions).unwrap_or_else(|| (unseen(draw, size, positions), indices[0]))
    };
    triangles(draw).map(suspect).min()
}

/// A vertex that has no place on any screen.
fn unplaceable(indices: [u32; 3], positions: [Vec4; 3]) -> Suspect {
    let not_finite = positions.iter().position(|position| !position.is_finite());
    let all_zero_w = positions.iter().all(|position| position.w == 0.0);
    not_finite.map(|corner| (Cause::NotFinite, indices[corner])).or(all_zero_w.then_some((Cause::ZeroW, indices[0])))
}

/// Why a triangle with sound positions covers no pixel.
fn unseen(draw: &Draw, size: UVec2, positions: [Vec4; 3]) -> Cause {
    let all = |test: fn(Vec4) -> bool| positions.into_iter().all(test);
    if all(|it| it.w <= 0.0) {
        return Cause::BehindCamera;
    } else if all(|it| it.z < 0.0) {
        return Cause::BeforeNearPlane;
    } else if all(|it| it.z > it.w) {
        return Cause::BeyondFarPlane;
    }
    let pieces = draw.binned.vertices.viewport.clip(positions);
    let mut pieces = pieces.iter().map(|piece| piece.map(|corner| corner.position));
    let frame = Rect::new(UVec2::ZERO, size);
    // A piece that has an area in the frame would have been drawn, had it faced the other way.
    match pieces.find(|&piece| signed_area(piece) != 0 && Rect::around(piece).meets(frame)) {
        Some(piece) if signed_area(piece) > 0 => Cause::FrontFaceCulled,
        Some(_) => Cause::BackFaceCulled,
        None if positions.iter().any(|it| it.xy().abs().max_element() <= it.w) => Cause::NoArea,
        None => Cause::OutsideView,
    }
}

/// The suspect in a pass that gave a pixel no fragment. `covering` is a triangle that the rasteriser did find there.
pub(in crate::cpu) fn at_pixel(draw: &Draw, size: UVec2, pixel: UVec2, covering: Option<u32>) -> Suspect {
    if let Some(triangle) = covering {
        return Some((Cause::FailsTest, draw.mesh().triangles()[triangle as usize][0]));
    }
    if !is_drawn(draw) {
        return in_frame(draw, size);
    }
    let point = ((pixel.as_vec2() + 0.5) / size.as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
    let over_point =
        |([first, ..], positions): ([u32; 3], _)| Some((cause_at(point, positions, draw.state.cull)?, first));
    let causes: Vec<_> = triangles(draw).filter_map(over_point).collect();
    // On a silhouette, snapping may move a visible triangle off the pixel. The culled one behind it is not to blame.
    let is_on_silhouette = causes.iter().any(|&(cause, _)| cause == Cause::Elsewhere);
    let removed = causes.into_iter().min().filter(|_| !is_on_silhouette);
    removed
        .or_else(|| triangles(draw).filter_map(|(indices, positions)| unplaceable(indices, positions)).min())
        .or_else(|| Some((Cause::Elsewhere, nearest_vertex(draw, point)?)))
}

/// What removed a triangle from a point in normalised device coordinates, if the triangle lies over that point at all.
fn cause_at(point: Vec2, positions: [Vec4; 3], cull: Cull) -> Option<Cause> {
    // The weights that mix the corners' x, y and w into the point. They need no clipping, as nothing is divided by w.
    let [a, b, c] = positions.map(|position| position.xyw().as_dvec3());
    let corners = DMat3::from_cols(a, b, c);
    let weights = corners.try_inverse()? * point.as_dvec2().extend(1.0);
    let depth = weights.dot(DVec3::from(positions.map(|position| f64::from(position.z))));
    // With y up, a clockwise triangle has a negative determinant.
    let is_front = corners.determinant() < 0.0;
    weights.cmpge(DVec3::ZERO).all().then_some(match cull {
        _ if depth < 0.0 => Cause::BeforeNearPlane,
        _ if depth > 1.0 => Cause::BeyondFarPlane,
        Cull::Back if !is_front => Cause::BackFaceCulled,
        Cull::Front if is_front => Cause::FrontFaceCulled,
        _ => Cause::Elsewhere,
    })
}

fn nearest_vertex(draw: &Draw, point: Vec2) -> Option<u32> {
    let distance = |&index: &u32| {
        let clip = draw.binned.vertices.clip_position(index);
        if clip.w > 0.0 { point.distance(clip.xy() / clip.w) } else { f32::INFINITY }
    };
    (0..draw.mesh().vertices().len() as u32).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
