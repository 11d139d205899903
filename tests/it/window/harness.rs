//! The whole window in a harness, worked through its accessible names as a student would work it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use egui::{Key, Modifiers, Pos2, Role, Vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder, Node};
use shadebook::app::{Launch, Options, Window};
use shadebook::language::Language;
use shadebook::platform::{Clock, DialogOutcome, DialogRequest, Dialogs, Storage};
use shadebook::scene::{Picture, Scene};
use shadebook::workspace::viewport::RenderedFrame;

use crate::support::{Scratch, wait_until};

pub const LAPTOP: Vec2 = Vec2::new(1366.0, 768.0);

pub struct Student {
    pub harness: Harness<'static, Window>,
    pub storage: Arc<dyn Storage>,
}

/// A sixtieth of a second for each frame, however long that takes.
struct FrameClock(AtomicU32);

impl Clock for FrameClock {
    fn now(&self) -> Duration {
        Duration::from_secs(self.0.fetch_add(1, Ordering::Relaxed).into()) / 60
    }
}

/// Never answers. A real dialog, or a box for a path, would let a stray key write outside the test's folder.
struct NoDialogs;

impl Dialogs for NoDialogs {
    fn show(&mut self, _: DialogRequest) {}

    fn poll(&mut self) -> Option<DialogOutcome> {
        None
    }
}

/// A driver aborts if the tests end while a worker is still closing its device, so this waits for them.
impl Drop for Student {
    fn drop(&mut self) {
        self.harness.state_mut().shut_down(Duration::from_secs(60));
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Student {
    /// Paused at time 0, on a step or a file.
    pub fn at(scratch: &Scratch, target: &str) -> Self {
        Self::with(scratch, Options { target: Some(target.into()), ..Options::default() })
    }

    pub fn with(scratch: &Scratch, options: Options) -> Self {
        Self::built(scratch, options, Harness::builder())
    }

    /// With a device from the start, as a real window has, and so painted by our lean painter.
    pub fn on_a_device(scratch: &Scratch, target: &str) -> Self {
        Self::built(scratch, Options { target: Some(target.into()), ..Options::default() }, Harness::builder().wgpu())
    }

    fn built(scratch: &Scratch, options: Options, builder: HarnessBuilder<Window>) -> Self {
        let launch =
            Launch::new(Options { language: options.language.or(Some(Language::English)), ..options }).unwrap();
        let builder = builder.with_size(LAPTOP).with_step_dt(1.0 / 60.0).with_render_cursor(false);
        let mut storage = None;
        let harness = builder.build_eframe(|creation| {
            let (workspace, mut platform, _) = launch.open(scratch.path("data"), &creation.egui_ctx);
            platform.clock = Box::new(FrameClock(0.into()));
            platform.dialogs = Box::new(NoDialogs);
            platform.abandon_workers = || ();
            storage = Some(platform.storage.clone());
            Window::new(creation, workspace, platform)
        });
        let mut student = Self { harness, storage: storage.unwrap() };
        student.settle();
        student.press(Modifiers::NONE, Key::Home);
        student
    }

    /// Runs until every worker is done. Time is paused as soon as it is seen to run.
    pub fn settle(&mut self) {
        let mut quiet_frames = 0;
        wait_until("the window settles", || {
            self.harness.step();
            let pause =
                ["Pause", "暂停"].into_iter().find_map(|name| self.harness.query_by_role_and_label(Role::Button, name));
            let paused = pause.inspect(Node::click_accesskit).is_some();
            if paused {
                // The button takes the click in one frame, and its new name in the next.
                self.harness.step();
            }
            quiet_frames = if paused || !self.harness.state().workspace().is_idle() { 0 } else { quiet_frames + 1 };
            quiet_frames == 3
        });
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        wait_until(what, || {
            self.settle();
            holds(self)
        });
    }

    pub fn node<'a>(&'a self, role: Role, name: &'a str) -> Node<'a> {
        let mut nodes = self.harness.query_all_by_role_and_label(role, name);
        nodes.next().unwrap_or_else(|| panic!("no {role:?} named {name:?} among {:#?}", self.texts()))
    }

    pub fn click(&mut self, name: &str) {
        self.click_role(Role::Button, name);
    }

    /// Reaches a control even if it has scrolled out of view.
    pub fn click_role(&mut self, role: Role, name: &str) {
        self.node(role, name).click_accesskit();
        self.settle();
    }

    pub fn click_containing(&mut self, role: Role, part: &str) {
        let name = self
            .harness
            .query_all_by_role(role)
            .filter_map(|node| node.accesskit_node().label())
            .find(|name| name.contains(part));
        self.click_role(role, &name.unwrap_or_else(|| panic!("no {role:?} with {part:?} among {:#?}", self.texts())));
    }

    pub fn choose(&mut self, list: &str, option: &str) {
        self.click_role(Role::ComboBox, list);
        self.node(Role::Button, option).click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.harness.drop_at(to);
        self.settle();
    }

    /// Drags a slider's handle to a share of its rail.
    pub fn slide(&mut self, name: &str, share: f32) {
        let rail = self.node(Role::Slider, name).rect();
        assert!(egui::Rect::from_min_size(Pos2::ZERO, LAPTOP).contains_rect(rail), "{name} is out of view");
        self.drag(rail.center(), rail.lerp_inside([share, 0.5]));
    }

    /// Replaces a field's text, and presses Enter.
    pub fn enter(&mut self, role: Role, name: &str, text: &str) {
        self.node(role, name).focus();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Replaces all the code.
    pub fn write(&mut self, code: &str) {
        self.harness.get_by_role(Role::MultilineTextInput).focus();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Paste(code.into()));
        self.press(Modifiers::NONE, Key::Escape);
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
        self.settle();
    }

    /// All that a screen reader would be told, apart from the code.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let said = nodes.filter(|node| !matches!(node.role(), Role::TextRun | Role::MultilineTextInput | Role::Math));
        said.filter_map(|node| node.label().or(node.value())).collect()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    pub fn scene(&self) -> &Scene {
        &self.harness.state().workspace().scene.scene
    }

    pub fn number(&self, property: &str) -> Option<f32> {
        self.scene().value(property)?.as_number()
    }

    pub fn panes(&self) -> [Option<&RenderedFrame>; 2] {
        self.harness.state().workspace().viewport.panes().each_ref().map(|pane| pane.frame.as_ref())
    }

    /// Both panes' pictures, which must be of the scene as it now is.
    pub fn pictures(&self) -> [Picture; 2] {
        self.panes().map(|pane| {
            let drawn = pane.unwrap_or_else(|| panic!("a pane is empty: {:#?}", self.texts()));
            assert_eq!(&*drawn.request.inputs.scene, self.scene());
            Picture::clone(&drawn.picture)
        })
    }

    /// Does something, and sees both panes change.
    #[track_caller]
    pub fn sees_change(&mut self, act: impl FnOnce(&mut Self)) {
        let before = self.pictures();
        act(self);
        let after = self.pictures();
        assert!(before[0] != after[0] && before[1] != after[1], "a pane did not change");
    }
}
