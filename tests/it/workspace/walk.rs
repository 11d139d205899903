//! A seeded random walk of actions, with workers that answer late, out of order or never.
//!
//! Every text is a shader that paints its own number in red and a slider in green, so each picture, trace and verdict
//! says what it came from. A model beside the workspace says what the student has typed where.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::UVec2;
use shadebook::compiler::FileId;
use shadebook::course::Verdict;
use shadebook::workspace::debugger::DebugAction;
use shadebook::workspace::editor::EditAction;
use shadebook::workspace::export::{ExportAction, Product};
use shadebook::workspace::jobs::{Reply, WRITERS};
use shadebook::workspace::lesson::LessonAction;
use shadebook::workspace::scene::SceneAction;
use shadebook::workspace::viewport::{Against, Mode, ViewAction};
use shadebook::workspace::{Action, Route};

use super::driver::{Driver, file, step};
use crate::support::{Scratch, shader};

const SOLUTION: u8 = 200;

fn code(red: u8) -> String {
    shader("_Green (\"Green\", Float) = 0", "float _Green;", &format!("return float4({red}, _Green, 0, 255) / 255;"))
}

/// `None` for a text that does not compile.
fn red_of(text: &str) -> Option<u8> {
    text.split_once("float4(")?.1.split_once(',')?.0.parse().ok()
}

struct Walk {
    driver: Driver,
    random: Rng,
    routes: Vec<Route>,
    /// Answers that have been worked out, and not yet delivered.
    delayed: Vec<Reply>,
    /// By draft key.
    typed: BTreeMap<String, (Route, String)>,
    /// The slider's values since the scene last stood still for long enough, the present one last.
    greens: Vec<u8>,
    /// How many comparisons, traces, verdicts and exports were there to be checked.
    seen: [usize; 4],
}

impl Walk {
    fn act(&mut self) {
        let Self { driver, random, .. } = self;
        let action: Action = match random.u8(..20) {
            0 => Action::Go(random.choice(&self.routes).unwrap().clone()),
            1..=3 => {
                let text = match random.u8(..6) {
                    0 => format!("Shader {{ // {}", random.u32(..)),
                    1 => code(SOLUTION),
                    _ => code(random.u8(..150)),
                };
                EditAction::Type { key: driver.workspace.editor.document.key().into(), text }.into()
            }
            4 => random.choice([EditAction::Undo, EditAction::Redo, EditAction::Reset]).unwrap().into(),
            5 if driver.workspace.editor.document.file().is_some() => EditAction::Save.into(),
            6 if let Some(file) = driver.workspace.editor.document.file() => Action::FileChanged(file.clone()),
            7 | 8 => SceneAction::Set("_Green".into(), f32::from(random.u8(..)).into()).into(),
            9 => SceneAction::PlayOrPause.into(),
            10 | 11 => DebugAction::Pick(UVec2::new(random.u32(..60), random.u32(..60))).into(),
            12 | 13 => LessonAction::Check.into(),
            14 => ExportAction::Begin(Product::Clipboard).into(),
            15 => ViewAction::Mode(random.choice([Mode::SideBySide, Mode::Difference]).unwrap()).into(),
            _ => {
                let seconds = random.choice([0.02, 0.1, 0.5, 1.2]).unwrap();
                if seconds > 0.4 {
                    self.greens.drain(..self.greens.len().saturating_sub(1));
                }
                return driver.wait(seconds);
            }
        };
        let expected = match &action {
            Action::Edit(EditAction::Type { text, .. }) => Some(text.clone()),
            _ => None,
        };
        let is_edit = matches!(action, Action::Edit(EditAction::Undo | EditAction::Redo | EditAction::Reset));
        driver.send(action);
        if let Some(text) = expected.or(is_edit.then(|| driver.text().to_owned())) {
            let workspace = &driver.workspace;
            self.typed.insert(workspace.editor.document.key().into(), (workspace.activity.route(), text));
        }
    }

    fn answer(&mut self) {
        let Self { driver, random, delayed, .. } = self;
        if !driver.jobs.is_empty() {
            // Each worker takes its own jobs in order.
            let worker = driver.jobs[random.usize(..driver.jobs.len())].0;
            let index = driver.jobs.iter().position(|&(name, _)| name == worker).unwrap();
            let may_hang = !WRITERS.contains(&worker) && !["scene", "open"].contains(&worker);
            if may_hang && random.u8(..40) == 0 {
                driver.jobs.remove(index);
            } else {
                delayed.push(driver.run(index));
            }
        }
        if !delayed.is_empty() && random.u8(..8) > 0 {
            driver.send(Action::Reply(delayed.swap_remove(random.usize(..delayed.len()))));
        }
    }

    fn check(&mut self) {
        let (workspace, text) = (&self.driver.workspace, self.driver.text());
        if let Some((_, typed)) = self.typed.get(workspace.editor.document.key()) {
            assert_eq!(text, typed);
        }
        let green = self.driver.number("_Green").unwrap_or(0.0) as u8;
        self.greens.push(green);
        let red = workspace.program().and_then(|program| red_of(&program.report.sources.get(FileId::MAIN).text));
        let is_current = |[r, g, ..]: [u8; 4]| Some(r) == red && self.greens.contains(&g);

        assert!(workspace.viewport.own_frames().all(|frame| is_current(frame.picture[(0, 0)].0)));
        if let Some(compared) = workspace.viewport.compared() {
            let other = if workspace.viewport.against == Against::Target { SOLUTION } else { red.unwrap() };
            assert_eq!(compared.comparison.max_error, red.unwrap().abs_diff(other));
            self.seen[0] += 1;
        }
        if let Some((_, listing)) = workspace.debugger.listing.answered() {
            assert!(is_current(listing.trace.color));
            assert!(workspace.debugger.line_values(text).is_empty() || red == red_of(text));
            self.seen[1] += 1;
        }
        if let Some(verdict) = workspace.verdict() {
            match verdict {
                Verdict::Passed => assert_eq!(red_of(text), Some(SOLUTION)),
                Verdict::Differs(failure) => assert_eq!(red_of(text), Some(failure.actual[0])),
                _ => assert_eq!(red_of(text), None),
            }
            self.seen[2] += 1;
        }
        let (typed_red, is_playing) = (red_of(text), workspace.scene.clock.playing);
        for picture in std::mem::take(&mut self.driver.copied) {
            let pixel = picture[(0, 0)].0;
            assert!(is_current(pixel) && Some(pixel[0]) == typed_red && (is_playing || pixel[1] == green));
            self.seen[3] += 1;
        }
    }
}

#[test]
fn a_random_walk_shows_nothing_stale_and_loses_no_text() {
    let mut seen = [0; 4];
    for seed in 0..12 {
        let scratch = Scratch::new();
        let course = scratch.course("course", &["A"], &code(0));
        let exercise = "[step.exercise]\nstarter = \"a.shader\"\nsolution = \"b.shader\"\ntrials = [{ _Green = 9 }]\n";
        scratch.write(
            "course/one/lesson.toml",
            format!("number = 1\n[[step]]\nnumber = \"1.1\"\nshader = \"a.shader\"\n{exercise}"),
        );
        scratch.write(
            "course/one/en.md",
            "# One\n\n## 1.1 A\n\nWords.\n\n### Task {.exercise}\n\nMore red.\n\n### Hints {.hints}\n\n1. Much more.\n",
        );
        scratch.write("course/one/b.shader", code(SOLUTION));
        let routes = vec![step("1.1"), Route::Exercise("1.1".into()), file(&scratch.write("own.shader", code(1)))];

        let open = || Driver::start(scratch.path("data"), Some(&course));
        let (delayed, typed, greens) = Default::default();
        let mut walk = Walk { driver: open(), random: Rng::with_seed(seed), routes, delayed, typed, greens, seen };
        for _ in 0..1500 {
            if walk.random.u8(..4) == 0 {
                walk.act()
            } else {
                walk.answer()
            }
            walk.check();
        }

        // The window is then killed, with whatever its workers had not yet answered.
        let Walk { driver, typed, seen: so_far, .. } = walk;
        drop(driver);
        let mut driver = open();
        for (route, text) in typed.into_values() {
            driver.go(route);
            assert_eq!(driver.text(), text, "seed {seed}");
        }
        seen = so_far;
    }
    assert!(seen.iter().all(|&count| count >= 20), "too little was checked: {seen:?}");
}
