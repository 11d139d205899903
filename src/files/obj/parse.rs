//! OBJ's vertices and faces. Groups, materials, lines and curves do not change what we draw.

use glam::{Vec2, Vec3};

use super::{Corner, MAX_TRIANGLES, polygon};
use crate::files::Fault;

/// The file's triangles, already in Unity's space.
pub fn triangles(text: &str) -> Result<Vec<[Corner; 3]>, Fault> {
    let mut model = Model::default();
    let mut triangles = Vec::new();
    // The words of one statement, which a backslash continues on the next line.
    let mut statement = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = without_comment(line).trim_end();
        statement.extend(line.trim_end_matches('\\').split_whitespace().take(MAX_TRIANGLES + 4));
        if triangles.len() + statement.len().saturating_sub(3) > MAX_TRIANGLES && statement.first() == Some(&"f") {
            return Err(Fault::TooManyTriangles);
        }
        if !line.ends_with('\\') {
            let face = model.read(&statement).ok_or(Fault::BadMeshLine(number))?;
            polygon::triangulate(&face, &mut triangles)?;
            statement.clear();
        }
    }
    if triangles.is_empty() { Err(Fault::NoTriangles) } else { Ok(triangles) }
}

/// A `#` starts a comment, unless it is part of a number.
fn without_comment(line: &str) -> &str {
    let start = line.match_indices('#').map(|(at, _)| at).find(|&at| !is_windows_nan(line, at));
    &line[..start.unwrap_or(line.len())]
}

/// Whether the `#` at this byte is that of `-1.#IND00` or the like, as Windows' C library printed NaN and infinity.
fn is_windows_nan(text: &str, hash: usize) -> bool {
    let (before, rest) = text.split_at(hash);
    before.ends_with("1.") && ["#IND", "#INF", "#QNAN", "#SNAN"].iter().any(|start| rest.starts_with(start))
}

/// What faces refer to. A uv or a normal is `None` where the exporter could not compute it, and so is made afresh.
#[derive(Default)]
struct Model {
    positions: Vec<Vec3>,
    uvs: Vec<Option<Vec2>>,
    normals: Vec<Option<Vec3>>,
}

impl Model {
    /// Gives a face's corners in Unity's order, and no corners for any other statement. `None` if it is malformed.
    fn read(&mut self, statement: &[&str]) -> Option<Vec<Corner>> {
        let mirrored = |x: &str, y: &str, z: &str| Some(Vec3::new(-number(x)?, number(y)?, number(z)?));
        let finite = |uv: Vec2| uv.is_finite().then_some(uv);
        match *statement {
            ["v", x, y, z, ..] => self.positions.push(mirrored(x, y, z).filter(|position| position.is_finite())?),
            ["vn", x, y, z, ..] => self.normals.push(mirrored(x, y, z).and_then(Vec3::try_normalize)),
            ["vt", u] => self.uvs.push(finite(Vec2::new(number(u)?, 0.0))),
            ["vt", u, v, ..] => self.uvs.push(finite(Vec2::new(number(u)?, number(v)?))),
            ["f", ref corners @ ..] => return corners.iter().rev().map(|corner| self.corner(corner)).collect(),
            ["v" | "vn" | "vt", ..] => return None,
            _ => {}
        }
        Some(Vec::new())
    }

    /// `position`, `position/uv`, `position//normal` or `position/uv/normal`.
    fn corner(&self, text: &str) -> Option<Corner> {
        let mut indices = text.split('/');
        let mut corner = Corner { position: pick(&self.positions, indices.next()?)?, uv: None, normal: None };
        if let Some(index) = indices.next().filter(|index| !index.is_empty()) {
            corner.uv = pick(&self.uvs, index)?;
        }
        if let Some(index) = indices.next().filter(|index| !index.is_empty()) {
            corner.normal = pick(&self.normals, index)?;
        }
        Some(corner)
    }
}

fn number(text: &str) -> Option<f32> {
    // Newer versions of Windows' C library print `-nan(ind)`.
    let is_nan = || text.contains("nan(") || text.find('#').is_some_and(|at| is_windows_nan(text, at));
    text.parse().ok().or_else(|| is_nan().then_some(f32::NAN))
}

/// Indices count from 1, or back from the end when they are negative.
fn pick<T: Copy>(list: &[T], index: &str) -> Option<T> {
    let index: isize = index.parse().ok()?;
    let at = if index < 0 { list.len().checked_add_signed(index) } else { index.unsigned_abs().checked_sub(1) };
    list.get(at?).copied()
}
