//! The playground's shader, and the mesh to draw it on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::jobs::{Host, Query, Task};
use super::{Activity, Scratch, Workspace};
use crate::files::{self, obj};
use crate::platform::FileRef;
use crate::scene::{Mesh, Shape};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MeshChoice {
    Shape(Shape),
    File(FileRef),
}

#[derive(Clone)]
pub struct LoadMesh(MeshChoice);

impl Task for LoadMesh {
    type Output = Result<Arc<Mesh>, files::Error>;

    fn run(&self, host: &mut dyn Host) -> Self::Output {
        match &self.0 {
            MeshChoice::Shape(shape) => Ok(shape.mesh()),
            MeshChoice::File(file) => {
                obj::decode(file.as_str(), &host.files().read(file, obj::MAX_MIB)?, obj::Placement::InView)
            }
        }
    }
}

pub struct Playground {
    pub scratch: Scratch,
    /// The mesh in the scene. `None` until the shader has compiled, since that decides which suits it.
    pub mesh: Option<MeshChoice>,
    loading: Query<LoadMesh>,
}

impl Playground {
    pub(super) fn new(scratch: Scratch) -> Self {
        Self { scratch, mesh: None, loading: Query::new("mesh") }
    }
}

impl Workspace {
    pub(super) fn choose_mesh(&mut self, choice: MeshChoice) {
        self.navigation.wanted_mesh = Some(choice);
    }

    pub(super) fn advance_playground(&mut self) {
        let Some(program) = self.program().filter(|_| !self.navigation.is_reading()).cloned() else { return };
        let is_new = matches!(&self.activity, Activity::Playground(playground) if playground.mesh.is_none());
        let remembered = is_new.then(|| self.adjustments().mesh).flatten();
        let Activity::Playground(playground) = &mut self.activity else { return };
        if is_new {
            let shape = if program.is_lit() { Shape::Sphere } else { Shape::Quad };
            playground.mesh = Some(MeshChoice::Shape(shape));
            self.scene.set_mesh(shape.mesh());
            self.scene.clock.playing &= program.is_animated();
        }
        if let Some(choice) = self.navigation.wanted_mesh.take().or(remembered) {
            playground.loading.start(LoadMesh(choice), &mut self.session);
        }

        let Some((LoadMesh(choice), loaded)) = playground.loading.poll(&mut self.session) else { return };
        if let Some(mesh) = self.session.ok_or_notice(loaded) {
            self.scene.set_mesh(mesh);
            if let MeshChoice::File(file) = &choice {
                self.own_mesh = Some(file.clone());
            }
            playground.mesh = Some(choice);
        }
        // After a failure this forgets a remembered file, which would otherwise be reported at every visit.
        let shown = playground.mesh.clone();
        self.adjust(|adjustments| adjustments.mesh = shown);
    }
}
