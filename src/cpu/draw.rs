//! One pass made ready for a frame: its tapes, its shaded vertices, and its triangles sorted by height.

use std::ops::Range;

use glam::{UVec2, Vec3A};
use rayon::prelude::*;

use super::Halt;
use super::clip::{Corner, UNDRAWABLE, Viewport};
use super::frame::Setting;
use super::lanes::SIDE;
use super::raster::{blocks_spanned, signed_area};
use super::tape::{Register, Tape};
use super::vertices::Vertices;
use crate::compiler::Stages;
use crate::compiler::ir::{Code, Input, Output};
use crate::compiler::state::{Cull, RenderState};
use crate::scene::Mesh;

/// Triangles that one thread sorts, and rows of blocks that share a list.
const GROUP: usize = 1024;
const BAND: usize = 8;

pub struct Draw<'a> {
    pub state: RenderState,
    pub mesh: &'a Mesh,
    pub fragment: Tape,
    /// Each varying that the fragment stage reads, in the order of [`Vertices::varyings`], and whether it is flat.
    pub varyings: Vec<(Register, bool)>,
    pub results: Results,
    pub vertices: Vertices,
    /// The blocks of a row that any triangle might touch.
    pub columns: Range<usize>,
    viewport: Viewport,
    /// For each group of triangles, and each band of the frame, those that reach into it.
    bins: Vec<Vec<Vec<Binned>>>,
}

/// The registers that hold what the fragment stage gives.
pub struct Results {
    pub paint: Paint,
    pub depth: Option<Register>,
    pub discarded: Option<Register>,
    pub runaway: Option<Register>,
}

#[derive(Clone, Copy)]
pub enum Paint {
    Color([Register; 4]),
    /// The debugger's value, stored as it is.
    Watched(Register),
}

struct Binned {
    triangle: u32,
    rows: Range<u16>,
}

impl<'a> Draw<'a> {
    pub fn new(state: RenderState, stages: &Stages, mesh: &'a Mesh, setting: &Setting) -> Result<Self, Halt> {
        let tape = |code: &Code| Tape::new(&code.specialised(&setting.bindings.uniforms));
        let (vertex, fragment) = rayon::join(|| tape(&stages.vertex), || tape(&stages.fragment));
        let varying =
            |&(input, register)| if let Input::Varying(index) = input { Some((index, register)) } else { None };
        let (read, varyings): (Vec<usize>, Vec<_>) = fragment
            .inputs
            .iter()
            .filter_map(varying)
            .map(|(index, register)| (index, (register, stages.varyings[index].is_flat)))
            .unzip();
        let color = || {
            Paint::Color(
                [0, 1, 2, 3].map(|channel| fragment.output(Output::Color(channel)).expect("a fragment has a colour")),
            )
        };
        let results = Results {
            paint: fragment.output(Output::Watched).map_or_else(color, Paint::Watched),
            depth: fragment.output(Output::Depth),
            discarded: fragment.flag(Output::Discarded),
            runaway: fragment.flag(Output::Runaway),
        };

        let viewport = Viewport::new(setting.size);
        let vertices =
            Vertices::shade(&vertex, &read, mesh.vertices(), &setting.bindings.slots, viewport, setting.simd)?;
        let mut draw =
            Self { state, mesh, fragment, varyings, results, vertices, columns: 0..0, viewport, bins: Vec::new() };
        let groups = (0..mesh.triangles().len().div_ceil(GROUP)).into_par_iter();
        let (bins, columns): (Vec<_>, Vec<_>) = groups.map(|group| draw.bin(group, setting.size)).unzip();
        (draw.bins, draw.columns) = (bins, columns.into_iter().fold(0..0, union));
        Ok(draw)
    }

    fn bin(&self, group: usize, size: UVec2) -> (Vec<Vec<Binned>>, Range<usize>) {
        let mut bands: Vec<Vec<Binned>> = (0..(size.y as usize).div_ceil(BAND * SIDE)).map(|_| Vec::new()).collect();
        let mut all_columns = 0..0;
        for triangle in group * GROUP..self.mesh.triangles().len().min((group + 1) * GROUP) {
            let mut rows = 0..0;
            self.pieces(triangle as u32, |[a, b, c]| {
                let columns = blocks_spanned([a.position.x, b.position.x, c.position.x], size.x);
                if !columns.is_empty() {
                    rows = union(rows.clone(), blocks_spanned([a.position.y, b.position.y, c.position.y], size.y));
                    all_columns = union(all_columns.clone(), columns);
                }
            });
            for band in &mut bands[rows.start / BAND..rows.end.div_ceil(BAND)] {
                band.push(Binned { triangle: triangle as u32, rows: rows.start as u16..rows.end as u16 });
            }
        }
        (bands, all_columns)
    }

    /// The triangles that reach into a row of blocks, in the mesh's order.
    pub fn triangles_in(&self, row: usize) -> impl Iterator<Item = u32> {
        let binned = self.bins.iter().flat_map(move |bands| &bands[row / BAND]);
        binned.filter(move |binned| binned.rows.contains(&(row as u16))).map(|binned| binned.triangle)
    }

    /// What is left of a triangle after clipping and culling: nearly always itself or nothing.
    #[inline(always)]
    pub fn pieces(&self, triangle: u32, mut visit: impl FnMut([Corner; 3])) {
        let indices @ [a, b, c] = self.mesh.triangles()[triangle as usize];
        let projected = &self.vertices.projected;
        let (a, b, c) = (projected[a as usize], projected[b as usize], projected[c as usize]);
        let (beyond_any, beyond_all) = (a.outside | b.outside | c.outside, a.outside & b.outside & c.outside);
        if beyond_all != 0 || beyond_any & UNDRAWABLE != 0 {
            return;
        }
        let (whole, clipped);
        let pieces: &[[Corner; 3]] = if beyond_any == 0 {
            whole = [[a.corner(Vec3A::X), b.corner(Vec3A::Y), c.corner(Vec3A::Z)]];
            &whole
        } else {
            clipped = self.viewport.clip(indices.map(|index| self.vertices.clip_position(index)));
            &clipped
        };
        for &piece @ [a, b, c] in pieces {
            let area = signed_area([a.position, b.position, c.position]);
            if area != 0 && self.state.cull != if area > 0 { Cull::Front } else { Cull::Back } {
                visit(piece);
            }
        }
    }
}

pub fn union(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b,
        (_, true) => a,
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}
