//! What the window shows. It reads the [`Workspace`] and returns [`Action`]s, and never changes anything itself.
//!
//! `shell` is what surrounds the `panels`, and both are built from `widgets`. All that is kept here from frame to frame
//! is what only drawing needs: laid-out text, uploaded textures, and what is half typed into a box.

mod panels;
mod shell;
mod widgets;

use egui::{Context, Ui};

pub use widgets::color_image;

use self::panels::controls::Controls;
use self::panels::lesson::Page;
use self::panels::tools::Tools;
use self::panels::viewport::Panes;
use self::shell::sheets::Sheets;
use self::shell::shortcuts::{self, Command};
use self::widgets::theme;
use crate::language::Language;
use crate::workspace::scene::{SceneAction, TextureKey};
use crate::workspace::{Action, Workspace};

/// What every panel is handed: the state to show, and somewhere to put what the student asks for.
struct ViewContext<'a> {
    workspace: &'a Workspace,
    language: Language,
    actions: Vec<Action>,
}

impl ViewContext<'_> {
    fn send(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    fn send_if(&mut self, is_asked: bool, action: impl Into<Action>) {
        self.send_some(is_asked.then_some(action));
    }

    fn send_some(&mut self, action: Option<impl Into<Action>>) {
        self.actions.extend(action.map(Into::into));
    }
}

pub struct Panels {
    page: Page,
    controls: Controls,
    tools: Tools,
    panes: Panes,
    sheets: Sheets,
}

impl Panels {
    /// Gives `ctx` our fonts and colours.
    pub fn new(ctx: &Context) -> Self {
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Self {
            page: Page::default(),
            controls: Controls::default(),
            tools: Tools::default(),
            panes: Panes::default(),
            sheets: Sheets::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace) -> Vec<Action> {
        let mut cx = ViewContext { workspace, language: workspace.language(), actions: Vec::new() };
        shell::settings::apply(ui, workspace);
        let commands = shortcuts::read(ui, workspace);
        self.lay_out(ui, &mut cx);
        // After the panels' actions, so that a key such as Save includes what was typed just before it.
        for command in commands {
            match command {
                Command::Act(action) => cx.send(action),
                Command::ChoosePicture => cx.send(SceneAction::ChoosePicture(self.pointed_texture())),
                Command::Scroll(pages) => self.page.scroll(ui, pages),
            }
        }
        cx.actions
    }

    /// The texture whose control is under the pointer, which is where a dropped picture goes.
    pub fn pointed_texture(&self) -> Option<TextureKey> {
        self.controls.pointed_texture()
    }
}
