//! The panels over a driven workspace, in a course of two steps. The panes draw at one small size, on the CPU.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, Ui, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use shadebook::platform::Watcher;
use shadebook::platform::native::DiskWatcher;
use shadebook::ui::Panels;
use shadebook::workspace::viewport::ViewAction;
use shadebook::workspace::{Action, Workspace};

use crate::support::{Scratch, wait_until};
use crate::workspace::driver::{Driver, SIZE};

pub struct Rig {
    pub harness: Harness<'static, (Driver, Option<Panels>)>,
}

fn show(ui: &mut Ui, (driver, panels): &mut (Driver, Option<Panels>)) {
    // The fonts that `Panels` installs are there from the next frame on.
    let Some(panels) = panels else { return *panels = Some(Panels::new(ui)) };
    driver.wait(0.02);
    let actions = panels.show(ui, &driver.workspace);
    driver.update(actions.into_iter().filter(|action| !matches!(action, Action::View(ViewAction::Resize(_)))));
}

impl Rig {
    pub fn new(scratch: &Scratch, code: &str) -> Self {
        let driver = Driver::start(scratch.path("data"), Some(&scratch.course("course", &["First", "Second"], code)));
        let builder = Harness::builder().with_size(vec2(1900.0, 1300.0)).with_step_dt(0.02);
        let mut rig = Self { harness: builder.build_ui_state(show, (driver, None)) };
        rig.settle();
        rig
    }

    pub fn driver(&mut self) -> &mut Driver {
        &mut self.harness.state_mut().0
    }

    pub fn workspace(&self) -> &Workspace {
        &self.harness.state().0.workspace
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.driver().act(action);
        self.settle();
    }

    /// Runs until no job has been asked for in a few frames.
    pub fn settle(&mut self) {
        let mut quiet = 0;
        while quiet <= 3 {
            self.harness.step();
            quiet = if self.driver().jobs.is_empty() { quiet + 1 } else { 0 };
            self.driver().settle();
        }
    }

    /// Changes files under a real watcher, and waits for the result.
    pub fn after(&mut self, change: impl FnOnce(), what: &str, holds: impl Fn(&mut Self) -> bool) {
        let mut watcher = DiskWatcher::new(Arc::new(|| ()));
        watcher.watch(self.driver().watched.clone()).unwrap();
        change();
        wait_until(what, || {
            self.driver().update(watcher.poll().into_iter().map(Action::FileChanged));
            self.settle();
            holds(self)
        });
    }

    pub fn text(&mut self) -> String {
        self.driver().text().to_owned()
    }

    pub fn has_draft(&self) -> bool {
        !self.workspace().drafts().is_empty()
    }

    pub fn is_stale(&self) -> bool {
        self.workspace().failure().is_some()
    }

    /// Of the centre pixel of the CPU's pane.
    pub fn color(&self) -> [u8; 4] {
        self.workspace().viewport.panes()[1].frame.as_ref().unwrap().picture[(SIZE.x / 2, SIZE.y / 2)].0
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).next().unwrap().click();
        self.settle();
    }

    pub fn click_containing(&mut self, text: &str) {
        self.harness.get_all_by_label_contains(text).next().unwrap().click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)] {
            self.harness.event(event);
            self.harness.run_steps(2);
        }
        self.settle();
    }

    pub fn code(&self) -> Node<'_> {
        self.harness.get_by_role(Role::MultilineTextInput)
    }

    /// Puts the caret after the first `marker`, by keyboard.
    pub fn caret_after(&mut self, marker: &str) {
        let text = self.text();
        let before = &text[..text.find(marker).unwrap() + marker.len()];
        self.code().focus();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::Home);
        let (lines, last) =
            before.rsplit_once('\n').map_or((0, before), |(above, last)| (above.split('\n').count(), last));
        (0..lines).for_each(|_| self.harness.key_press(Key::ArrowDown));
        last.chars().for_each(|_| self.harness.key_press(Key::ArrowRight));
        self.settle();
    }
}
