//! OBJ's vertices and faces. Groups, materials, lines and curves do not change what we draw.

use glam::{Vec2, Vec3};

use super::{Corner, MAX_TRIANGLES, polygon};
use crate::files::Fault;

/// Already in Unity's space.
pub fn triangles(text: &str) -> Result<Vec<[Corner; 3]>, Fault> {
    let mut model = Model::default();
    let mut statement = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split_once('#').map_or(line, |(code, _)| code).trim_end();
        statement.extend(line.trim_end_matches('\\').split_whitespace().take(MAX_TRIANGLES + 4));
        if model.triangles.len() + statement.len().saturating_sub(3) > MAX_TRIANGLES && statement.first() == Some(&"f")
        {
            return Err(Fault::TooManyTriangles);
        }
        if !line.ends_with('\\') {
            model.read(&statement).ok_or(Fault::BadMeshLine(number))?;
            statement.clear();
        }
    }
    if model.triangles.is_empty() { Err(Fault::NoTriangles) } else { Ok(model.triangles) }
}

#[derive(Default)]
struct Model {
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    /// `None` where an exporter wrote zeros or NaN.
    normals: Vec<Option<Vec3>>,
    triangles: Vec<[Corner; 3]>,
}

impl Model {
    fn read(&mut self, statement: &[&str]) -> Option<()> {
        let mirrored = |x: &str, y: &str, z: &str| Some(Vec3::new(-finite(x)?, finite(y)?, finite(z)?));
        match *statement {
            ["v", x, y, z, ..] => self.positions.push(mirrored(x, y, z)?),
            ["vn", x, y, z, ..] => self.normals.push(mirrored(x, y, z).and_then(Vec3::try_normalize)),
            ["vt", u] => self.uvs.push(Vec2::new(finite(u)?, 0.0)),
            ["vt", u, v, ..] => self.uvs.push(Vec2::new(finite(u)?, finite(v)?)),
            ["f", _, _, _, ..] => {
                let reversed = statement[1..].iter().rev().map(|corner| self.corner(corner)).collect::<Option<_>>()?;
                polygon::triangulate(reversed, &mut self.triangles);
            }
            ["v" | "vn" | "vt" | "f", ..] => return None,
            _ => {}
        }
        Some(())
    }

    /// `position`, `position/uv`, `position//normal` or `position/uv/normal`.
    fn corner(&self, text: &str) -> Option<Corner> {
        let mut indices = text.split('/');
        let mut corner = Corner { position: pick(&self.positions, indices.next()?)?, uv: None, normal: None };
        if let Some(index) = indices.next().filter(|index| !index.is_empty()) {
            corner.uv = Some(pick(&self.uvs, index)?);
        }
        if let Some(index) = indices.next().filter(|index| !index.is_empty()) {
            corner.normal = pick(&self.normals, index)?;
        }
        Some(corner)
    }
}

fn finite(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

/// Indices count from 1, or back from the end when they are negative.
fn pick<T: Copy>(list: &[T], index: &str) -> Option<T> {
    let index: isize = index.parse().ok()?;
    let at = if index < 0 { list.len().checked_add_signed(index) } else { index.unsigned_abs().checked_sub(1) };
    list.get(at?).copied()
}
