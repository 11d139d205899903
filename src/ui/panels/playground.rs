//! The playground's own controls: the ways to get a shader, and the list of meshes.

use egui::{Button, Popup, Ui, ViewportCommand};

use crate::label;
use crate::language::Language;
use crate::scene::Shape;
use crate::ui::ViewContext;
use crate::ui::widgets::icon::Icon;
use crate::ui::widgets::theme::strong;
use crate::ui::widgets::{caption, choice, quiet_button};
use crate::workspace::{Action, MeshChoice, Playground, Route, Scratch, Sheet, Template};

pub fn bar(ui: &mut Ui, playground: &Playground, cx: &mut ViewContext) {
    let (workspace, language) = (cx.workspace, cx.language);
    ui.horizontal_wrapped(|ui| {
        let title = (strong(workspace.title_of(&playground.scratch)), Icon::Down.atom());
        Popup::menu(&ui.add(Button::new(title).truncate())).gap(4.0).show(|ui| {
            caption(ui, label!(language, window.templates_heading));
            for scratch in Template::ALL.map(Scratch::Template) {
                if ui.selectable_label(scratch == playground.scratch, workspace.title_of(&scratch)).clicked() {
                    cx.send(Action::Go(Route::Playground(scratch)));
                    ui.close();
                }
            }
        });
        let mut button = |icon: Icon, label| {
            ui.add(quiet_button((icon.atom(), label)).wrap_mode(egui::TextWrapMode::Extend)).clicked()
        };
        let list = button(Icon::Contents, label!(language, window.my_shaders));
        cx.send_if(list, Action::Sheet(Some(Sheet::Drafts)));
        cx.send_if(button(Icon::Open, label!(language, window.open_file)), Action::OpenShader);
        if button(Icon::Paste, label!(language, window.paste_a_shader)) {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
    });
}

pub fn mesh_list(ui: &mut Ui, playground: &Playground, cx: &mut ViewContext) {
    let language = cx.language;
    let shapes = Shape::ALL.map(|shape| (Some(MeshChoice::Shape(shape)), shape_name(shape, language)));
    let own = cx.workspace.own_mesh.as_ref().map(|file| (Some(MeshChoice::File(file.clone())), file.name()));
    let browse = (None, label!(language, window.an_obj_file));
    let shown = playground.mesh.clone().or(Some(MeshChoice::Shape(Shape::Quad)));
    let chosen = choice(ui, label!(language, window.mesh), shown, shapes.into_iter().chain(own).chain([browse]));
    cx.send_some(chosen.map(Action::Mesh));
}

fn shape_name(shape: Shape, language: Language) -> &'static str {
    match shape {
        Shape::Quad => label!(language, window.quad),
        Shape::Box => label!(language, window.the_lessons_box),
        Shape::Cube => label!(language, window.cube),
        Shape::Sphere => label!(language, window.sphere),
        Shape::Plane => label!(language, window.plane),
    }
}
