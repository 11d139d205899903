//! Shaders from outside the lessons, and the mesh to draw them on.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Popup, Ui, ViewportCommand};

use crate::app::job::Job;
use crate::compiler::{Program, Source};
use crate::files::{self, obj};
use crate::language::Language;
use crate::scene::{Mesh, Shape};
use crate::ui::shell::dialog::Dialog;
use crate::ui::shell::notices;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::{caption, choice, quiet_button};
use crate::workspace::action::Action;
use crate::workspace::route::{Route, Scratch, Template};
use crate::workspace::scene_state::SceneState;

impl Template {
    pub const ALL: [Self; 4] = [Self::Pattern, Self::Picture, Self::Lit, Self::Wave];

    pub fn source(self) -> Source {
        match self {
            Self::Pattern => Source::new("Pattern.shader", include_str!("../../../shaders/templates/Pattern.shader")),
            Self::Picture => Source::new("Picture.shader", include_str!("../../../shaders/templates/Picture.shader")),
            Self::Lit => Source::new("Lit.shader", include_str!("../../../shaders/templates/Lit.shader")),
            Self::Wave => Source::new("Wave.shader", include_str!("../../../shaders/templates/Wave.shader")),
        }
    }
}

impl Scratch {
    pub fn title(&self, language: Language) -> String {
        let title = match self {
            Self::Template(Template::Pattern) => language.pick("A moving pattern", "动态图案"),
            Self::Template(Template::Picture) => language.pick("A tinted picture", "染色的图片"),
            Self::Template(Template::Lit) => language.pick("A lit surface", "受光的表面"),
            Self::Template(Template::Wave) => language.pick("Waving vertices", "波动的顶点"),
            Self::Pasted => language.pick("The pasted shader", "粘贴的着色器"),
            Self::File(path) => return path.file_name().unwrap_or_default().display().to_string(),
        };
        title.to_owned()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Model {
    Shape(Shape),
    /// The student's OBJ.
    Own,
    /// The entry of the list that asks for one.
    Browse,
}

pub struct Playground {
    /// `None` leaves it to the shader.
    chosen: Option<Model>,
    shown: Option<Model>,
    own: Option<(String, Arc<Mesh>)>,
    loading: Job<PathBuf, Result<Arc<Mesh>, files::Error>>,
    dialog: Dialog<()>,
}

impl Playground {
    pub fn new(ctx: &Context) -> Self {
        let loading = Job::new(ctx, "mesh", |path: &PathBuf, _| obj::load(path));
        Self { chosen: None, shown: None, own: None, loading, dialog: Dialog::default() }
    }

    /// For a shader that has just been opened, which chooses its own mesh.
    pub fn begin(&mut self) {
        (self.chosen, self.shown) = (None, None);
    }

    pub fn load_mesh(&mut self, path: PathBuf) {
        self.loading.start(path);
    }

    pub fn update(&mut self, ctx: &Context, language: Language) {
        if let Some(((), path)) = self.dialog.poll(ctx, language) {
            self.load_mesh(path);
        }
        if let Some(answer) = self.loading.poll()
            && let Some(mesh) = notices::unless_failed(ctx, answer.output, language)
        {
            self.own = Some((answer.request.file_name().unwrap_or_default().display().to_string(), mesh));
            (self.chosen, self.shown) = (Some(Model::Own), None);
        }
    }

    /// Puts the right mesh on the stage: unless one was chosen, a sphere for a lit shader.
    pub fn dress(&mut self, state: &mut SceneState, program: &Program) {
        let model = self.chosen.unwrap_or(Model::Shape(if program.is_lit() { Shape::Sphere } else { Shape::Quad }));
        let before = self.shown.replace(model);
        if before.is_none() {
            state.clock.playing &= program.is_animated();
        }
        match (model, &self.own) {
            _ if before == Some(model) => {}
            (Model::Shape(shape), _) => state.set_mesh(shape.mesh()),
            (Model::Own, Some((_, mesh))) => state.set_mesh(mesh.clone()),
            _ => {}
        }
    }

    pub fn mesh_list(&mut self, ui: &mut Ui, language: Language) {
        let shapes = Shape::ALL.map(|shape| (Model::Shape(shape), shape_name(shape, language)));
        let own = self.own.as_ref().map(|(name, _)| (Model::Own, name.as_str()));
        let browse = (Model::Browse, language.pick("An OBJ file…", "OBJ 文件…"));
        let before = self.shown.unwrap_or(Model::Shape(Shape::Quad));
        let mut model = before;
        choice(ui, language.pick("Mesh", "网格"), &mut model, shapes.into_iter().chain(own).chain([browse]));
        if model == Model::Browse {
            self.dialog.open(ui.ctx(), (), language.pick("Choose a mesh", "选择网格"), &["obj"]);
        } else if model != before {
            self.chosen = Some(model);
        }
    }
}

fn shape_name(shape: Shape, language: Language) -> &'static str {
    match shape {
        Shape::Quad => language.pick("Quad", "面片"),
        Shape::Box => language.pick("The lessons' box", "课程中的盒子"),
        Shape::Cube => language.pick("Cube", "立方体"),
        Shape::Sphere => language.pick("Sphere", "球体"),
        Shape::Plane => language.pick("Plane", "平面"),
    }
}

/// The ways to get a shader into the playground.
pub fn bar(
    ui: &mut Ui,
    current: &Scratch,
    has_pasted: impl Fn() -> bool,
    actions: &mut Vec<Action>,
    language: Language,
) {
    ui.horizontal(|ui| {
        let list = ui.add(
            egui::Button::new((crate::ui::widgets::theme::strong(current.title(language)), Icon::Down.atom()))
                .truncate(),
        );
        Popup::menu(&list).gap(4.0).show(|ui| {
            caption(ui, language.pick("Templates. Each keeps your changes.", "模板。每个模板都会保留你的修改。"));
            for scratch in
                Template::ALL.map(Scratch::Template).into_iter().chain(has_pasted().then_some(Scratch::Pasted))
            {
                if ui.selectable_label(scratch == *current, scratch.title(language)).clicked() {
                    actions.push(Action::Go(Route::Playground(scratch)));
                    ui.close();
                }
            }
        });
        if ui.add(quiet_button((Icon::Open.atom(), language.pick("Open…", "打开…")))).clicked() {
            actions.push(Action::OpenShader);
        }
        if ui.add(quiet_button((Icon::Paste.atom(), language.pick("Paste a shader", "粘贴着色器")))).clicked() {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
    });
}
