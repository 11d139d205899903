//! A mesh on the screen: its triangles clipped, culled, and sorted by the rows of tiles that they reach.

use std::ops::Range;

use glam::{UVec2, Vec3A};
use rayon::prelude::*;

use super::clip::{Corner, UNDRAWABLE};
use super::raster::signed_area;
use super::rect::Area;
use super::tile::TILE_SIZE;
use super::vertex::Vertices;
use crate::compiler::state::Cull;
use crate::scene::Mesh;

/// Triangles that one thread sorts.
const BUNCH: usize = 512;

pub struct Geometry<'a> {
    pub mesh: &'a Mesh,
    pub vertices: Vertices,
    cull: Cull,
    /// The triangles that show in each bunch, row by row. One that reaches several rows is there for each.
    bunches: Vec<Vec<(u32, Area)>>,
    /// For each row of tiles, the bunches that reach into it, in the mesh's order.
    rows: Vec<Vec<Bin>>,
}

/// A bunch's triangles in one row of tiles. Neighbours in a mesh are mostly neighbours on the screen,
/// so a tile can pass over most bins whole.
#[derive(Clone)]
struct Bin {
    area: Area,
    bunch: usize,
    triangles: Range<usize>,
}

impl<'a> Geometry<'a> {
    pub fn new(mesh: &'a Mesh, vertices: Vertices, cull: Cull, size: UVec2) -> Self {
        let rows = vec![Vec::new(); size.y.div_ceil(TILE_SIZE.y) as usize];
        let mut geometry = Self { mesh, vertices, cull, bunches: Vec::new(), rows };
        let bunches = (0..mesh.triangles().len().div_ceil(BUNCH)).into_par_iter();
        for (triangles, bins) in bunches.map(|bunch| geometry.sort(bunch, size)).collect::<Vec<_>>() {
            geometry.bunches.push(triangles);
            let filled = geometry.rows.iter_mut().zip(bins).filter(|(_, bin)| !bin.triangles.is_empty());
            filled.for_each(|(row, bin)| row.push(bin));
        }
        geometry
    }

    /// A counting sort, so that a bunch takes one allocation however many rows it reaches.
    fn sort(&self, bunch: usize, size: UVec2) -> (Vec<(u32, Area)>, Vec<Bin>) {
        let mut bins = vec![Bin { area: Area::EMPTY, bunch, triangles: 0..0 }; self.rows.len()];
        let (frame, mut shown) = (Area::new(UVec2::ZERO, size), Vec::with_capacity(BUNCH));
        for triangle in (bunch * BUNCH..self.mesh.triangles().len().min((bunch + 1) * BUNCH)).map(|index| index as u32)
        {
            let mut area = Area::EMPTY;
            self.pieces(
                triangle,
                #[inline(always)]
                |[a, b, c]| area = area.union(Area::around([a.position, b.position, c.position])),
            );
            area = area.within(frame);
            if !area.is_empty() {
                shown.push((triangle, area));
                for bin in &mut bins[rows_of(area)] {
                    (bin.area, bin.triangles.end) = (bin.area.union(area), bin.triangles.end + 1);
                }
            }
        }
        let len =
            bins.iter_mut().fold(0, |start, bin| start + std::mem::replace(&mut bin.triangles, start..start).len());
        let mut sorted = vec![(0, Area::EMPTY); len];
        for (triangle, area) in shown {
            for bin in &mut bins[rows_of(area)] {
                sorted[bin.triangles.end] = (triangle, area);
                bin.triangles.end += 1;
            }
        }
        (sorted, bins)
    }

    /// The pixels that any triangle might cover.
    pub fn area(&self) -> Area {
        self.rows.iter().flatten().fold(Area::EMPTY, |all, bin| all.union(bin.area))
    }

    /// The triangles that might cover part of an area inside one row of tiles, in the mesh's order.
    pub fn triangles_in(&self, area: Area) -> impl Iterator<Item = u32> {
        let bins = self.rows[rows_of(area).start].iter().filter(move |bin| bin.area.meets(area));
        let triangles = bins.flat_map(|bin| &self.bunches[bin.bunch][bin.triangles.clone()]);
        triangles.filter(move |(_, around)| around.meets(area)).map(|&(triangle, _)| triangle)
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

fn rows_of(area: Area) -> Range<usize> {
    let row = |y: i32| (y.cast_unsigned() / TILE_SIZE.y) as usize;
    row(area.min.y)..row(area.max.y) + 1
}
