//! Binning: a mesh's triangles clipped, culled, and sorted by the rows of tiles that they reach.
//!
//! Each thread sorts a chunk of the mesh into lists of its own, so none waits for a lock. A tile then reads the chunks
//! in order, which keeps the triangles in the mesh's order, as blending needs.

use std::ops::Range;

use glam::{UVec2, Vec3A};
use rayon::prelude::*;

use super::clip::{ScreenVertex, UNDRAWABLE};
use super::raster::signed_area;
use super::rect::Rect;
use super::tile::TILE_SIZE;
use super::vertex::Vertices;
use crate::compiler::state::Cull;
use crate::scene::Mesh;

/// Triangles that one thread sorts.
const CHUNK: usize = 512;

pub struct BinnedMesh<'a> {
    pub mesh: &'a Mesh,
    pub vertices: Vertices,
    cull: Cull,
    /// For each chunk, its visible triangles with their bounds, row by row. One that reaches several rows is listed in
    /// each.
    chunks: Vec<Vec<(u32, Rect)>>,
    /// For each row of tiles, the chunks that reach into it, in the mesh's order.
    rows: Vec<Vec<Bin>>,
}

/// A chunk's triangles in one row of tiles. Neighbours in a mesh are mostly neighbours on the screen,
/// so a tile can pass over most bins whole.
#[derive(Clone)]
struct Bin {
    rect: Rect,
    chunk: usize,
    triangles: Range<usize>,
}

impl<'a> BinnedMesh<'a> {
    pub fn new(mesh: &'a Mesh, vertices: Vertices, cull: Cull, size: UVec2) -> Self {
        let rows = vec![Vec::new(); size.y.div_ceil(TILE_SIZE.y) as usize];
        let mut binned = Self { mesh, vertices, cull, chunks: Vec::new(), rows };
        let chunks = (0..mesh.triangles().len().div_ceil(CHUNK)).into_par_iter();
        for (triangles, bins) in chunks.map(|chunk| binned.sort(chunk, size)).collect::<Vec<_>>() {
            binned.chunks.push(triangles);
            let filled = binned.rows.iter_mut().zip(bins).filter(|(_, bin)| !bin.triangles.is_empty());
            filled.for_each(|(row, bin)| row.push(bin));
        }
        binned
    }

    /// Sorts one chunk's triangles by row, and gives its bin in each row. It is a counting sort, so that a chunk takes
    /// one allocation however many rows it reaches.
    fn sort(&self, chunk: usize, size: UVec2) -> (Vec<(u32, Rect)>, Vec<Bin>) {
        let mut bins = vec![Bin { rect: Rect::EMPTY, chunk, triangles: 0..0 }; self.rows.len()];
        let (frame, mut shown) = (Rect::new(UVec2::ZERO, size), Vec::with_capacity(CHUNK));
        for triangle in (chunk * CHUNK..self.mesh.triangles().len().min((chunk + 1) * CHUNK)).map(|index| index as u32)
        {
            let mut rect = Rect::EMPTY;
            self.pieces(
                triangle,
                #[inline(always)]
                |[a, b, c]| rect = rect.union(Rect::around([a.position, b.position, c.position])),
            );
            rect = rect.within(frame);
            if !rect.is_empty() {
                shown.push((triangle, rect));
                for bin in &mut bins[rows_of(rect)] {
                    bin.rect = bin.rect.union(rect);
                    bin.triangles.end += 1;
                }
            }
        }
        // Each bin's count becomes an empty range at its start, which then grows as the bin is filled.
        let len =
            bins.iter_mut().fold(0, |start, bin| start + std::mem::replace(&mut bin.triangles, start..start).len());
        let mut sorted = vec![(0, Rect::EMPTY); len];
        for (triangle, rect) in shown {
            for bin in &mut bins[rows_of(rect)] {
                sorted[bin.triangles.end] = (triangle, rect);
                bin.triangles.end += 1;
            }
        }
        (sorted, bins)
    }

    /// The pixels that any triangle might cover.
    pub fn bounds(&self) -> Rect {
        self.rows.iter().flatten().fold(Rect::EMPTY, |all, bin| all.union(bin.rect))
    }

    /// The triangles that might cover part of a rectangle inside one row of tiles, in the mesh's order.
    pub fn triangles_in(&self, rect: Rect) -> impl Iterator<Item = u32> {
        let bins = self.rows[rows_of(rect).start].iter().filter(move |bin| bin.rect.meets(rect));
        let triangles = bins.flat_map(|bin| &self.chunks[bin.chunk][bin.triangles.clone()]);
        triangles.filter(move |(_, around)| around.meets(rect)).map(|&(triangle, _)| triangle)
    }

    /// Visits what is left of a triangle after clipping and culling: nearly always itself or nothing.
    #[inline(always)]
    pub fn pieces(&self, triangle: u32, mut visit: impl FnMut([ScreenVertex; 3])) {
        let indices @ [a, b, c] = self.mesh.triangles()[triangle as usize];
        let projected = &self.vertices.projected;
        let (a, b, c) = (projected[a as usize], projected[b as usize], projected[c as usize]);
        let (beyond_any, beyond_all) = (a.outside | b.outside | c.outside, a.outside & b.outside & c.outside);
        if beyond_all != 0 || beyond_any & UNDRAWABLE != 0 {
            return;
        }
        // One call of `visit` serves both cases, since it is large and inlined.
        let (mut next, mut rest) =
            (Some([a.corner(Vec3A::X), b.corner(Vec3A::Y), c.corner(Vec3A::Z)]), Vec::new().into_iter());
        if beyond_any != 0 {
            rest = self.vertices.viewport.clip(indices.map(|index| self.vertices.clip_position(index))).into_iter();
            next = rest.next();
        }
        while let Some(piece @ [a, b, c]) = next {
            let area = signed_area([a.position, b.position, c.position]);
            if area != 0 && self.cull != if area > 0 { Cull::Front } else { Cull::Back } {
                visit(piece);
            }
            next = rest.next();
        }
    }
}

fn rows_of(area: Rect) -> Range<usize> {
    let row = |y: i32| (y.cast_unsigned() / TILE_SIZE.y) as usize;
    row(area.min.y)..row(area.max.y) + 1
}
