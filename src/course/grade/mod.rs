//! Grading by pictures: the answer and the solution each draw every trial on the CPU, and the
//! answer is as good as its worst frame. Its text is never looked at.

mod diagnosis;
mod runner;

use std::path::PathBuf;

use glam::UVec2;

pub use self::diagnosis::Diagnosis;
pub(super) use self::runner::{ShaderRunner, endless_loop};
use super::{Exercise, ScenePatch, Setting};
use crate::compare::Comparison;
use crate::compiler::{Includes, Program, Report, Source};
use crate::cpu::Budget;
use crate::disk::{self, ConfinedIncludes, DiskIncludes};
use crate::language::Language;
use crate::scene::{Camera, Light, Picture, Scene, Value};
use crate::tr;

/// The size of a graded frame. Its sides are even, so that no pixel lies on the exact centre, where an unguarded `pos / len` is 0/0.
const SIZE: UVec2 = UVec2::new(192, 144);
/// Two right answers may round differently, and so put a few pixels on either side of a hard edge.
const PASSING_SHARE: f64 = 0.998;
/// An answer may take this many times the solution's work, as [`Budget`] counts it.
const WORK_FACTOR: u64 = 50;
/// However cheap the solution, an answer may take this much work. It is enough for an ordinary endless
/// loop to be found and reported at its line.
const MIN_WORK: u64 = 10_000_000_000;

#[derive(Clone, Debug)]
pub enum Verdict {
    Passed,
    /// The answer does not compile, or has an endless loop.
    Broken(Report),
    /// The answer used up its budget of work, so it was not drawn to the end.
    OverBudget,
    Differs(Box<Failure>),
}

/// The trial in which the answer was furthest from the solution.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The scene exactly as it was drawn. The worst pixel is one of its size.
    pub scene: Scene,
    /// Takes the exercise's scene to the trial's time, values, camera and light.
    pub patch: ScenePatch,
    pub comparison: Comparison,
    /// The solution's colour at the worst pixel.
    pub expected: [u8; 4],
    /// The answer's colour at the worst pixel.
    pub actual: [u8; 4],
    pub diagnosis: Option<Diagnosis>,
}

impl Verdict {
    /// One line, with the diagnosis, the time and values, and the worst pixel.
    pub fn message(&self, language: Language) -> String {
        match self {
            Self::Passed => tr!(language, grading.passed),
            Self::Broken(report) => report.summary(language),
            Self::OverBudget => tr!(language, grading.over_budget, factor = WORK_FACTOR),
            Self::Differs(failure) => match (&failure.diagnosis, failure.message(language)) {
                (Some(diagnosis), frame) => {
                    tr!(language, grading.diagnosis_and_frame, diagnosis = diagnosis.message(language), frame)
                }
                (None, frame) => frame,
            },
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
        let moved = self.patch.light.filter(|&direction| direction != Light::default().direction);
        let light = moved.map(|light| tr!(language, grading.light, direction = list(&light.to_array())));
        let numbers = self.patch.properties.iter().filter(|(_, setting)| !matches!(setting, Setting::Slot(_)));
        let mut settings = vec![tr!(language, grading.time, seconds = list(&[self.scene.time]))];
        settings.extend(numbers.map(|(name, _)| value(name)).chain(light));
        let moment = settings.join(&tr!(language, grading.list_separator));

        let percent = 100.0 * (1.0 - self.comparison.within_tolerance);
        let [x, y] = self.comparison.worst_pixel.to_array();
        let [width, height] = self.scene.size.to_array();
        let [actual, expected] = [self.actual, self.expected].map(|[r, g, b, _]| format!("({r}, {g}, {b})"));
        tr!(language, grading.differs, moment, percent, x, y, width, height, actual, expected)
    }
}

impl Exercise {
    /// Usually blocks for some tens of milliseconds. It is an error if the course's own solution is broken.
    ///
    /// `includes` is for the answer. Warnings do not count.
    pub fn grade(&self, answer: &Source, includes: &dyn Includes) -> Result<Verdict, Report> {
        let course_includes = DiskIncludes::default();
        let solution = ShaderRunner::new(&self.solution, &course_includes)?;
        let scenes = self.trials.iter().map(|patch| self.trial_scene(patch, &solution.program));
        let targets = scenes.map(|scene| Ok((solution.draw(&scene)?, scene))).collect::<Result<Vec<_>, Report>>()?;

        let allowance = solution.work().saturating_mul(WORK_FACTOR).max(MIN_WORK);
        let answer = match ShaderRunner::new(answer, includes) {
            Ok(answer) => answer,
            Err(report) => return Ok(Verdict::Broken(report)),
        };
        let budget = Budget::new(allowance);
        let mut trials = Vec::new();
        for (patch, (target, scene)) in self.trials.iter().zip(targets) {
            let attempt = match answer.draw_within(&scene, &budget) {
                Ok(Some(attempt)) => attempt,
                Ok(None) => return Ok(Verdict::OverBudget),
                Err(report) => return Ok(Verdict::Broken(report)),
            };
            trials.push(Trial { comparison: Comparison::of(&target, &attempt), patch, scene, target, attempt });
        }

        trials.sort_by(|a, b| a.comparison.within_tolerance.total_cmp(&b.comparison.within_tolerance));
        let Some(worst) = trials.first().filter(|worst| worst.comparison.within_tolerance < PASSING_SHARE) else {
            return Ok(Verdict::Passed);
        };
        let [x, y] = worst.comparison.worst_pixel.to_array();
        Ok(Verdict::Differs(Box::new(Failure {
            scene: worst.scene.clone(),
            patch: worst.spelled_out(&solution.program),
            comparison: worst.comparison,
            expected: worst.target[(x, y)].0,
            actual: worst.attempt[(x, y)].0,
            diagnosis: diagnosis::recognise(&trials, &solution, &answer, &self.mistakes, allowance),
        })))
    }

    /// What somebody else's answer may include: whatever lies in the lesson's folders or in `folders`, and the files
    /// that the starter and the solution include from elsewhere.
    pub fn confined_includes(&self, folders: &[PathBuf]) -> ConfinedIncludes {
        let course_includes = DiskIncludes::default();
        let mut files = Vec::new();
        for shader in [&self.starter, &self.solution] {
            let report =
                ShaderRunner::new(shader, &course_includes).map_or_else(|report| report, |it| it.program.report);
            files.extend(report.sources.written().skip(1).map(|include| disk::path_of(&include.name)));
        }
        ConfinedIncludes { folders: self.folders.clone(), extra_folders: folders.to_vec(), files }
    }

    /// Gives every property a value, so that an answer's own defaults do not count.
    pub(super) fn trial_scene(&self, trial: &ScenePatch, solution: &Program) -> Scene {
        let mut scene = self.spec.scene(SIZE);
        scene.events.clear();
        for property in &solution.properties {
            scene.values.entry(property.name.clone()).or_insert_with(|| Value::default_of(property));
        }
        trial.apply(&mut scene);
        scene
    }
}

/// One trial, drawn by the solution and by the answer.
struct Trial<'a> {
    patch: &'a ScenePatch,
    scene: Scene,
    target: Picture,
    attempt: Picture,
    comparison: Comparison,
}

impl Trial<'_> {
    /// The trial's patch with every value filled in, since the student may have moved any control.
    fn spelled_out(&self, solution: &Program) -> ScenePatch {
        let Scene { time, camera, light, values, .. } = &self.scene;
        let numbers = solution.properties.iter().filter_map(|property| match values[&property.name].numbers() {
            [] => None,
            &[number] => Some((property.name.clone(), Setting::Number(number))),
            numbers => Some((property.name.clone(), Setting::Numbers(numbers.into()))),
        });
        self.patch.then(&ScenePatch {
            time: Some(*time),
            play: Some(false),
            camera: (*camera != Camera::Flat).then(|| camera.position()),
            light: Some(light.direction),
            light_color: Some(light.color),
            properties: numbers.collect(),
            ..ScenePatch::default()
        })
    }
}

fn look_alike(a: &Picture, b: &Picture) -> bool {
    Comparison::of(a, b).within_tolerance >= PASSING_SHARE
}
