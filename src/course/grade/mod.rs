//! Grading by pictures: the answer and the solution each draw every trial on the CPU, and the
//! answer is as good as its worst frame. Its text is never looked at.

mod slip;

use glam::UVec2;

pub use self::slip::Slip;
use super::{Exercise, Setting, Setup};
use crate::compare::Comparison;
use crate::compiler::{self, Includes, Program, Report, Source, Switches};
use crate::cpu::{self, Stop};
use crate::files::DiskIncludes;
use crate::language::Language;
use crate::scene::{Camera, Light, Picture, Scene, Value};
use crate::tr;

/// Even, so that no pixel lies on the exact centre, where an unguarded `pos / len` is 0/0.
const SIZE: UVec2 = UVec2::new(192, 144);
/// Two right answers may round differently, and so put a few pixels on either side of a hard edge.
const PASSING_SHARE: f64 = 0.998;

#[derive(Clone, Debug)]
pub enum Verdict {
    Passed,
    /// The answer does not compile, or has an endless loop.
    Broken(Report),
    Differs(Box<Failure>),
}

/// The trial in which the answer was furthest from the solution.
#[derive(Clone, Debug)]
pub struct Failure {
    /// Exactly what was drawn. The worst pixel counts in this scene's size.
    pub scene: Scene,
    /// Takes the exercise's scene to the trial's time, values, camera and light.
    pub setup: Setup,
    pub comparison: Comparison,
    /// The solution's colour at the worst pixel.
    pub expected: [u8; 4],
    pub actual: [u8; 4],
    pub slip: Option<Slip>,
}

impl Verdict {
    /// One line, with the slip, the time and values, and the worst pixel.
    pub fn message(&self, language: Language) -> String {
        match self {
            Self::Passed => language.pick("Every frame matches the target.", "每一帧都与目标一致。").into(),
            Self::Broken(report) => {
                let first = &report.diagnostics[0];
                format!("{}: {}", report.sources.locate(first.span), first.message(language))
            }
            Self::Differs(failure) => {
                let parts = failure.slip.iter().map(|slip| slip.message(language)).chain([failure.message(language)]);
                parts.collect::<Vec<_>>().join(language.pick(" ", ""))
            }
        }
    }
}

impl Failure {
    /// The time, the values and how much of the picture differs.
    pub fn message(&self, language: Language) -> String {
        let list = |numbers: &[f32]| {
            let rounded = numbers.iter().map(|number| ((number * 1e3).round() / 1e3).to_string());
            let list = rounded.collect::<Vec<_>>().join(", ");
            if numbers.len() == 1 { list } else { format!("({list})") }
        };
        let value = |name: &String| format!("{name} = {}", list(self.scene.values[name].numbers()));
        let moved = self.setup.light.filter(|&direction| direction != Light::default().direction);
        let light = moved.map(|light| tr!(language, "light = {}", "光照方向 = {}", list(&light.to_array())));
        let numbers = self.setup.properties.iter().filter(|(_, setting)| !matches!(setting, Setting::Slot(_)));
        let moment = [tr!(language, "time {} s", "时间 {} 秒", list(&[self.scene.time]))].into_iter();
        let moment: Vec<_> = moment.chain(numbers.map(|(name, _)| value(name))).chain(light).collect();
        let moment = moment.join(language.pick(", ", "、"));

        let percent = 100.0 * (1.0 - self.comparison.within_tolerance);
        let [x, y] = self.comparison.worst_pixel.to_array();
        let [width, height] = self.scene.size.to_array();
        let [actual, expected] = [self.actual, self.expected].map(|[r, g, b, _]| format!("({r}, {g}, {b})"));
        tr!(
            language,
            "At {moment}, {percent:.1}% of the pixels differ. The worst is {x},{y} of {width}×{height}: it is {actual} and should be {expected}.",
            "在{moment} 时，{percent:.1}% 的像素不同。差别最大的是 {width}×{height} 画面中的 {x},{y}：现在是 {actual}，应为 {expected}。"
        )
    }
}

impl Exercise {
    /// Blocks for some tens of milliseconds. It is an error if the course's own solution is broken.
    pub fn grade(&self, answer: &Source, includes: &dyn Includes) -> Result<Verdict, Report> {
        let course_includes = DiskIncludes::default();
        let solution = ShaderRunner::new(&self.solution, &course_includes)?;
        let answer = match ShaderRunner::new(answer, includes) {
            Ok(answer) => answer,
            Err(report) => return Ok(Verdict::Broken(report)),
        };
        let mut trials = Vec::new();
        for setup in &self.trials {
            let scene = self.trial_scene(setup, &solution.program);
            let target = solution.draw(&scene)?;
            match answer.draw(&scene) {
                Ok(attempt) => {
                    trials.push(Trial { comparison: Comparison::of(&target, &attempt), setup, scene, target, attempt });
                }
                Err(report) => return Ok(Verdict::Broken(report)),
            }
        }
        trials.sort_by(|a, b| a.comparison.within_tolerance.total_cmp(&b.comparison.within_tolerance));
        let Some(worst) = trials.first().filter(|worst| worst.comparison.within_tolerance < PASSING_SHARE) else {
            return Ok(Verdict::Passed);
        };
        let [x, y] = worst.comparison.worst_pixel.to_array();
        Ok(Verdict::Differs(Box::new(Failure {
            scene: worst.scene.clone(),
            setup: worst.spelled_out(&solution.program),
            comparison: worst.comparison,
            expected: worst.target[(x, y)].0,
            actual: worst.attempt[(x, y)].0,
            slip: slip::recognise(&trials, &solution, &answer, &self.mistakes),
        })))
    }

    /// Gives every property a value, so that an answer's own defaults do not count.
    pub(super) fn trial_scene(&self, trial: &Setup, solution: &Program) -> Scene {
        let mut scene = self.staging.scene(SIZE);
        scene.events.clear();
        for property in &solution.properties {
            scene.values.entry(property.name.clone()).or_insert_with(|| Value::default_of(property));
        }
        trial.apply(&mut scene);
        scene
    }
}

/// One trial, drawn by the solution and by the answer.
pub(super) struct Trial<'a> {
    setup: &'a Setup,
    pub scene: Scene,
    pub target: Picture,
    pub attempt: Picture,
    comparison: Comparison,
}

impl Trial<'_> {
    /// The setup with all that it leaves unsaid: the student may have moved anything.
    fn spelled_out(&self, solution: &Program) -> Setup {
        let Scene { time, camera, light, values, .. } = &self.scene;
        let numbers = solution.properties.iter().filter_map(|property| match values[&property.name].numbers() {
            [] => None,
            &[number] => Some((property.name.clone(), Setting::Number(number))),
            numbers => Some((property.name.clone(), Setting::Numbers(numbers.into()))),
        });
        self.setup.then(&Setup {
            time: Some(*time),
            play: Some(false),
            camera: (*camera != Camera::Flat).then(|| camera.position()),
            light: Some(light.direction),
            light_color: Some(light.color),
            properties: numbers.collect(),
            ..Setup::default()
        })
    }
}

pub(super) fn look_alike(a: &Picture, b: &Picture) -> bool {
    Comparison::of(a, b).within_tolerance >= PASSING_SHARE
}

/// Draws a shader in any scene, whatever keywords the scene sets.
pub(super) struct ShaderRunner<'a> {
    source: &'a Source,
    includes: &'a dyn Includes,
    pub program: Program,
}

impl<'a> ShaderRunner<'a> {
    pub fn new(source: &'a Source, includes: &'a dyn Includes) -> Result<Self, Report> {
        Ok(Self { source, includes, program: compiler::compile(source, includes, &Switches::new())? })
    }

    /// Another shader, with the same includes.
    pub fn sibling(&self, source: &'a Source) -> Result<Self, Report> {
        Self::new(source, self.includes)
    }

    pub fn draw(&self, scene: &Scene) -> Result<Picture, Report> {
        let switches = scene.switches();
        let picture = if self.program.suits(&switches) {
            cpu::render(&self.program, scene)
        } else {
            cpu::render(&compiler::compile(self.source, self.includes, &switches)?, scene)
        };
        picture.map_err(endless_loop)
    }
}

pub(super) fn endless_loop(stop: Stop) -> Report {
    match stop {
        Stop::EndlessLoop(report) => report,
        Stop::Cancelled | Stop::OverBudget => unreachable!("nothing here cancels a frame"),
    }
}
