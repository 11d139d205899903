//! The flags that describe a scene, which `render`, `compare`, `inspect` and `bench` share.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use glam::{UVec2, Vec3};

use super::set::PropertyFlags;
use crate::course::ScenePatch;
use crate::files::obj::Placement;
use crate::language::Language;
use crate::scene::{Camera, Scene, Shape, View};
use crate::{disk, tr};

#[derive(Args)]
#[command(next_help_heading = "Scene", about = None)]
pub struct SceneFlags {
    /// In pixels, up to 8192 a side
    #[arg(long, value_name = "WxH", default_value = "640x480", value_parser = size, allow_hyphen_values = true)]
    pub size: UVec2,
    /// The shader's time [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = number, allow_hyphen_values = true)]
    time: Option<f32>,
    /// quad, box, cube, sphere, plane or an .obj file [default: the step's, or for a file the quad]
    #[arg(long)]
    mesh: Option<PathBuf>,
    /// Where a 60° camera stands, looking at the origin [default: a three-quarter view of the mesh]
    #[arg(long, value_name = "X,Y,Z", value_parser = direction, allow_hyphen_values = true)]
    camera: Option<Vec3>,
    /// The direction to the light, of any length
    #[arg(long, value_name = "X,Y,Z", value_parser = direction, allow_hyphen_values = true)]
    light: Option<Vec3>,
    /// From 0 to 1
    #[arg(long, value_name = "R,G,B", value_parser = color, allow_hyphen_values = true)]
    light_color: Option<Vec3>,
    /// From 0 to 1 [default: the step's, or for a file black]
    #[arg(long, value_name = "R,G,B", value_parser = color, allow_hyphen_values = true)]
    background: Option<Vec3>,
    /// Whether the triangles' edges are drawn
    #[arg(long, default_value = "shaded")]
    view: View,
    #[command(flatten)]
    pub properties: PropertyFlags,
}

impl SceneFlags {
    /// Whatever the flags give that might be the path of a mesh or a picture.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.mesh.clone().into_iter().chain(self.properties.files())
    }

    /// Applies everything but the properties, which need the program.
    pub fn apply(&self, scene: &mut Scene, language: Language) -> Result<()> {
        let mut patch = ScenePatch::default();
        if let Some(mesh) = &self.mesh {
            patch.mesh = Shape::from_str(&mesh.to_string_lossy(), true).ok();
            if patch.mesh.is_none() {
                self.load_mesh(mesh, scene, language)?;
            }
        }
        patch.time = Some(self.time.unwrap_or(0.0));
        patch.camera = self.camera;
        patch.light = self.light;
        patch.light_color = self.light_color;
        patch.background = self.background;
        patch.view = Some(self.view);
        patch.apply(scene);
        Ok(())
    }

    fn load_mesh(&self, path: &Path, scene: &mut Scene, language: Language) -> Result<()> {
        if path.extension().is_none() && !path.exists() {
            bail!(tr!(language, cli.unknown_mesh, name = disk::name_of(path)));
        }
        let placement = if self.camera.is_some() { Placement::AsWritten } else { Placement::InView };
        scene.mesh = disk::load_mesh(path, placement)?;
        scene.camera = Camera::framing(&scene.mesh);
        Ok(())
    }
}

pub fn number(text: &str) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| format!("`{text}` is not a finite number"))
}

/// A comma list, which may stand in brackets as it does in a shader.
pub fn numbers(text: &str) -> Result<Vec<f32>, String> {
    text.trim().trim_start_matches('(').trim_end_matches(')').split(',').map(number).collect()
}

pub fn whole_pair(text: &str, separators: &[char]) -> Option<UVec2> {
    let (x, y) = text.split_once(separators)?;
    Some(UVec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

fn size(text: &str) -> Result<UVec2, String> {
    let size = whole_pair(text, &['x', 'X', '×']).filter(|size| size.min_element() >= 1);
    size.filter(|size| size.max_element() <= Scene::MAX_SIDE).ok_or_else(|| {
        format!("expected a size such as 640x480, with each side from 1 to the limit of {}", Scene::MAX_SIDE)
    })
}

fn triple(text: &str) -> Result<Vec3, String> {
    let numbers: [f32; 3] = numbers(text)?.try_into().map_err(|_| "expected three numbers with commas between them")?;
    Ok(numbers.into())
}

fn direction(text: &str) -> Result<Vec3, String> {
    Some(triple(text)?).filter(|vector| vector.try_normalize().is_some()).ok_or("it has no direction".into())
}

fn color(text: &str) -> Result<Vec3, String> {
    Some(triple(text)?).filter(|&color| color.saturate() == color).ok_or("colours run from 0 to 1".into())
}
