//! Any variable as a picture.

use std::sync::atomic::AtomicBool;

use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use glam::UVec2;

use super::query::Shot;
use super::scale::{NOT_FINITE, Scale};
use super::value;
use crate::compiler::{Probe, ProbeId, Program};
use crate::cpu::{self, Field, Stop};

/// A probe, described so that it can be found again after an edit has moved it.
#[derive(Clone)]
pub struct Variable {
    like: Probe,
    /// Among the probes that are alike, such as several assignments to one name.
    rank: usize,
    pub component: usize,
}

impl Variable {
    pub fn new(program: &Program, id: ProbeId) -> Self {
        let like = program.probe(id).clone();
        let rank = alike(program, &like).take_while(|&other| other != id).count();
        Self { component: value::visible(&like).start, rank, like }
    }

    pub fn find(&self, program: &Program) -> Option<ProbeId> {
        let id = alike(program, &self.like).take(self.rank + 1).last()?;
        value::visible(program.probe(id)).contains(&self.component).then_some(id)
    }
}

fn alike<'a>(program: &'a Program, like: &'a Probe) -> impl Iterator<Item = ProbeId> {
    let key = |probe: &'a Probe| (&probe.name, &probe.calls, probe.kind, probe.pass, probe.stage);
    program.probe_ids().filter(move |&id| key(program.probe(id)) == key(like))
}

#[derive(Clone, PartialEq)]
pub struct Watch {
    pub shot: Shot,
    pub probe: ProbeId,
    pub component: usize,
}

impl Watch {
    /// Such as `len` or `uv.x`.
    pub fn name(&self) -> String {
        let probe = self.shot.program.probe(self.probe);
        match probe.len {
            1 => probe.name.clone(),
            _ => format!("{}.{}", probe.name, value::component_name(probe, self.component)),
        }
    }
}

pub struct VariablePicture {
    pub field: Field<f32>,
    pub texture: TextureHandle,
    pub scale: Scale,
    /// The least and the most, unless no value is finite.
    pub range: Option<(f64, f64)>,
    pub has_non_finite: bool,
}

impl VariablePicture {
    pub fn draw(ctx: &Context, watch: &Watch, cancel: &AtomicBool) -> Result<Self, Stop> {
        let field = cpu::watch(&watch.shot.program, &watch.shot.scene, watch.probe, watch.component, cancel)?;
        let (mut least, mut most, mut has_non_finite) = (f32::INFINITY, f32::NEG_INFINITY, false);
        for value in field.iter().flatten() {
            if value.is_finite() {
                (least, most) = (least.min(value), most.max(value));
            } else {
                has_non_finite = true;
            }
        }
        let range = (least <= most).then_some((least.into(), most.into()));
        let scale = Scale::covering(range);
        let ramp = scale.ramp();
        let texture = paint(
            ctx,
            field.size,
            field.iter().zip(0..).map(|(value, index)| match value {
                Some(value) if value.is_finite() => ramp[usize::from((255.0 * scale.share(value.into()) + 0.5) as u8)],
                Some(_) => NOT_FINITE,
                None => hatching(index % field.size.x + index / field.size.x),
            }),
        );
        Ok(Self { field, texture, scale, range, has_non_finite })
    }
}

/// Where the code did not run. Stripes cannot be mistaken for a value.
fn hatching(diagonal: u32) -> Color32 {
    Color32::from_gray(if diagonal % 10 < 2 { 62 } else { 40 })
}

/// A texture to lay over a pane.
pub fn paint(ctx: &Context, size: UVec2, pixels: impl Iterator<Item = Color32>) -> TextureHandle {
    let image = ColorImage::new([size.x as usize, size.y as usize], pixels.collect());
    ctx.load_texture("debugger's picture", image, TextureOptions::NEAREST)
}
