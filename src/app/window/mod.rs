//! The window's parts, and the order of one frame.
//!
//! A frame takes in what the workers have finished, lays out the panels, carries out the actions
//! that they and the keys asked for, and only then asks for new pictures.

mod actions;
mod layout;
mod navigation;
mod opening;

use std::sync::Arc;

use egui::{Context, Ui};

use crate::app::job;
use crate::app::launch::{Launch, Target};
use crate::app::lean_painter;
use crate::app::workspace::{Arrival, Workspace};
use crate::compiler::Switches;
use crate::files::DiskIncludes;
use crate::language::Language;
use crate::scene::Scene;
use crate::store::Store;
use crate::ui::panels::controls::Controls;
use crate::ui::panels::editor::{Event, SharedIncludes};
use crate::ui::panels::lesson::Page;
use crate::ui::panels::playground::Playground;
use crate::ui::panels::tools::Tab;
use crate::ui::panels::viewport::RenderedFrame;
use crate::ui::shell::dialog::Dialog;
use crate::ui::shell::export::Exporter;
use crate::ui::shell::notices;
use crate::ui::shell::settings::Settings;
use crate::ui::shell::shortcuts;
use crate::ui::widgets::theme;
use crate::workspace::action::{Action, Sheet};
use crate::workspace::library::Library;
use crate::workspace::progress::Progress;
use crate::workspace::route::{Route, Scratch};
use layout::Side;
use opening::Opening;

pub struct Window {
    store: Arc<Store>,
    includes: SharedIncludes,
    settings: Settings,
    /// The language unless the student has chosen one.
    usual_language: Language,
    library: Library,
    progress: Progress,
    place: Route,
    /// `None` in the playground.
    page: Option<Page>,
    playground: Playground,
    workspace: Workspace,
    controls: Controls,
    exporter: Exporter,
    shader_dialog: Dialog<()>,
    tab: Tab,
    sheet: Option<Sheet>,
    /// What stands beside the panes while presenting. `None` otherwise.
    presenting: Option<Side>,
    opening: Option<Opening>,
}

impl Window {
    pub fn new(creation: &eframe::CreationContext, launch: Launch, store: Arc<Store>) -> Self {
        let ctx = &creation.egui_ctx;
        creation.wgpu_render_state.iter().for_each(|state| lean_painter::install(ctx, state));
        let Launch { course, folder, target, include_folders, language, fonts, gpu } = launch;
        theme::install(ctx, fonts);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let mut settings: Settings = store.setting("window").unwrap_or_default();
        settings.language = language.or(settings.language);
        settings.apply(ctx, false);
        let usual_language = Language::of_system();

        let mut window = Self {
            includes: Arc::new(DiskIncludes { folders: include_folders }),
            library: Library::new(ctx, course, folder.as_deref(), settings.language.unwrap_or(usual_language)),
            progress: Progress::new(store.clone(), folder.as_deref()),
            place: Route::Step(String::new()),
            page: None,
            playground: Playground::new(ctx),
            workspace: Workspace::new(ctx, store.clone(), gpu),
            controls: Controls::default(),
            exporter: Exporter::new(ctx),
            shader_dialog: Dialog::default(),
            tab: Tab::default(),
            sheet: None,
            presenting: None,
            opening: Some(Opening::new(ctx)),
            settings,
            usual_language,
            store,
        };
        match target {
            Some(Target::Step(number)) => window.start_at(ctx, Route::Step(number), Arrival::Playing),
            Some(Target::File(path)) => window.start_at(ctx, Route::Playground(Scratch::File(path)), Arrival::Playing),
            None => window.start_at(
                ctx,
                window.progress.bookmarks().place.unwrap_or(window.place.clone()),
                Arrival::AsStaged,
            ),
        }
        window.workspace.editor.compile(&Switches::new());
        window
    }

    fn language(&self) -> Language {
        self.settings.language.unwrap_or(self.usual_language)
    }

    /// The scene as the controls now have it.
    pub fn scene(&self) -> &Scene {
        &self.workspace.state.scene
    }

    /// What each pane last drew.
    pub fn panes(&self) -> [Option<&RenderedFrame>; 2] {
        self.workspace.viewport.panes()
    }

    fn take_in(&mut self, ctx: &Context, actions: &mut Vec<Action>) {
        let language = self.language();
        for notice in self.store.take_notices() {
            notices::problem(ctx, notice.message(language));
        }
        if self.library.update(ctx, language) && self.page.is_some() {
            self.go(ctx, self.place.clone(), Arrival::Unmoved);
        }
        if let Some(((), path)) = self.shader_dialog.poll(ctx, language) {
            actions.push(Action::Go(Route::Playground(Scratch::File(path))));
        }
        self.take_dropped_files(ctx, actions);
        self.playground.update(ctx, language);
        self.workspace.begin_frame(ctx, language);
    }

    fn update_editor(&mut self, ctx: &Context) {
        let language = self.language();
        match self.workspace.editor.update(ctx, language) {
            Some(Event::Opened(path)) => self.enter_playground(ctx, Scratch::File(path)),
            Some(Event::SavedAs(path)) if self.page.is_none() => {
                self.workspace.editor.open_file(path, self.includes.clone())
            }
            _ => {}
        }
    }

    fn hand_out(&mut self, ctx: &Context, actions: &mut Vec<Action>) {
        let language = self.language();
        if let Some(page) = &mut self.page {
            let number = page.number().to_owned();
            self.progress.update(&number, |record| page.update(ctx, record, actions, language));
            self.workspace.editor.light(page.pointed_at.take());
        }
        for action in actions.drain(..) {
            self.carry_out(ctx, action);
            ctx.request_repaint();
        }
        self.update_editor(ctx);
        if let Some(program) = self.workspace.program().filter(|_| self.page.is_none()).cloned() {
            self.playground.dress(&mut self.workspace.state, &program);
        }
        if self.workspace.end_frame(ctx, language) {
            self.carry_out(ctx, Action::Tab(Tab::Pixel));
            ctx.request_repaint();
        }
        self.settings.apply(ctx, self.presenting.is_some());
        self.store.set_setting("window", &self.settings);
    }
}

impl eframe::App for Window {
    /// eframe does not call this while the window is minimised, so time and the renderers then rest.
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        let mut actions = Vec::new();
        self.take_in(ctx, &mut actions);
        shortcuts::read(ctx, self.presenting.is_some(), &mut actions);
        self.lay_out(ui, &mut actions);
        self.hand_out(ctx, &mut actions);
        if let Some(mut opening) = self.opening.take() {
            let is_idle = job::all_answered(ctx);
            let has_begun = is_idle || self.workspace.program().is_some();
            let is_filled = is_idle || self.panes().iter().all(Option::is_some);
            self.opening = (!opening.ends(ctx, has_begun, is_filled)).then_some(opening);
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
