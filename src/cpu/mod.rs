//! The reference renderer. Every call blocks, and spreads its work over rayon's current pool.

use std::sync::atomic::AtomicBool;

use glam::{UVec2, Vec2, Vec3};

use crate::compiler::{ProbeId, Program, Report};
use crate::language::Language;
use crate::scene::{Picture, Scene, Slot};

/// Why a frame was not finished.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Stop {
    /// The report has one error, on the line of a loop that used up its turns.
    #[error("{0}")]
    EndlessLoop(Report),
    #[error("the frame was cancelled")]
    Cancelled,
}

pub fn render(_program: &Program, _scene: &Scene) -> Result<Picture, Stop> {
    todo!()
}

/// Reuses `picture`'s memory, resizing it as needed, and gives up soon after `cancel` is set.
pub fn render_into(
    _program: &Program,
    _scene: &Scene,
    _picture: &mut Picture,
    _cancel: &AtomicBool,
) -> Result<(), Stop> {
    todo!()
}

/// Everything that happened at one pixel, counted from the top left. It lies inside the frame.
pub fn trace(_program: &Program, _scene: &Scene, _pixel: UVec2) -> Result<Trace, Stop> {
    todo!()
}

/// One component of a probe's last value at each pixel. A vertex stage's value is interpolated.
pub fn watch(
    _program: &Program,
    _scene: &Scene,
    _probe: ProbeId,
    _component: usize,
    _cancel: &AtomicBool,
) -> Result<Field<f32>, Stop> {
    todo!()
}

/// The probe at which each pixel's fragment shader first made a NaN or an infinity.
pub fn hazards(_program: &Program, _scene: &Scene, _cancel: &AtomicBool) -> Result<Field<ProbeId>, Stop> {
    todo!()
}

/// A value for each pixel, from the top row down. `None` where the code did not run.
#[derive(Clone, Debug)]
pub struct Field<T> {
    pub size: UVec2,
    marker: std::marker::PhantomData<T>,
}

impl<T> Field<T> {
    pub fn get(&self, _pixel: UVec2) -> Option<T> {
        todo!()
    }
    pub fn iter(&self) -> impl Iterator<Item = Option<T>> {
        std::iter::empty()
    }
}

#[derive(Clone, Debug)]
pub struct Trace {
    /// As in the frame.
    pub color: [u8; 4],
    /// For each pass that reached the pixel, the last fragment that it shaded there.
    pub fragments: Vec<Fragment>,
}

#[derive(Clone, Debug)]
pub struct Fragment {
    pub pass: usize,
    pub corners: [Corner; 3],
    pub run: Run,
    pub discarded: bool,
}

#[derive(Clone, Debug)]
pub struct Corner {
    /// In pixels from the top left. `None` behind the camera.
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
    /// In the order run. Hazard probes are not among them.
    pub steps: Vec<Step>,
    pub hazards: Vec<Hazard>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub probe: ProbeId,
    pub value: Vec<f64>,
}

/// A NaN or an infinity, made from finite numbers.
#[derive(Clone, Debug)]
pub struct Hazard {
    pub probe: ProbeId,
    pub kind: HazardKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HazardKind {
    ZeroOverZero,
    DivisionByZero,
    NormalizeZero,
    RootOfNegative,
    PowerOfNegative,
    Logarithm,
    Angle,
    Overflow,
}

impl HazardKind {
    /// A short name, such as `0/0`.
    pub fn name(self, _language: Language) -> &'static str {
        todo!()
    }
}

/// One texel's part in a texture read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    pub level: usize,
    /// From the level's bottom left.
    pub texel: UVec2,
    pub color: [u8; 4],
    pub weight: f32,
}

/// The texels behind a `ProbeKind::Sample` step, whose probe's name is the slot's property.
pub fn taps(_slot: &Slot, _uv: Vec2, _level: f32) -> Vec<Tap> {
    todo!()
}
