//! Naming the way in which an answer is wrong. A diagnosis is given only if it explains every frame.

use image::imageops::{flip_horizontal, flip_vertical};

use super::{ShaderRunner, Trial, look_alike};
use crate::course::{Localized, Mistake};
use crate::cpu::{self, Budget};
use crate::language::Language;
use crate::scene::{Picture, Scene, Slot, Texture, Value};
use crate::tr;

/// A recognisable way of being wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum Diagnosis {
    NothingDrawn(cpu::Cause),
    Flipped,
    Mirrored,
    /// Two texture slots that are each read in the other's place.
    Swapped(String, String),
    /// A property that should change the picture, and does not.
    NoEffect(String),
    IgnoresTime,
    IgnoresLight,
    /// One of the exercise's own mistakes, with its explanation.
    Foreseen(Localized<String>),
}

impl Diagnosis {
    pub fn message(&self, language: Language) -> String {
        match self {
            Self::NothingDrawn(cause) => tr!(language, grading.nothing_drawn, cause = cause.message(language)),
            Self::Flipped => tr!(language, grading.flipped),
            Self::Mirrored => tr!(language, grading.mirrored),
            Self::Swapped(a, b) => {
                tr!(language, grading.swapped, a, b)
            }
            Self::NoEffect(name) => tr!(language, grading.no_effect, name),
            Self::IgnoresTime => tr!(language, grading.ignores_time),
            Self::IgnoresLight => tr!(language, grading.ignores_light),
            Self::Foreseen(explanation) => explanation.get(language).clone(),
        }
    }
}

/// `trials` starts with the worst, which rules most diagnoses out at once. The answer is drawn again in changed scenes,
/// where it may be slower, so it may take no more than `allowance` of work.
pub(super) fn recognise(
    trials: &[Trial],
    solution: &ShaderRunner,
    answer: &ShaderRunner,
    mistakes: &[Mistake],
    allowance: u64,
) -> Option<Diagnosis> {
    let case = Case { trials, solution, answer, budget: Budget::new(allowance) };
    // An answer that ignores an input is often a plain starter, of which nothing subtler is true.
    case.foreseen(mistakes)
        .or_else(|| case.nothing_drawn())
        .or_else(|| case.ignored_input())
        .or_else(|| case.is_reflected(flip_vertical).then_some(Diagnosis::Flipped))
        .or_else(|| case.is_reflected(flip_horizontal).then_some(Diagnosis::Mirrored))
        .or_else(|| case.swapped())
}

/// A wrong answer, and all that is known of it.
struct Case<'a> {
    trials: &'a [Trial<'a>],
    solution: &'a ShaderRunner<'a>,
    answer: &'a ShaderRunner<'a>,
    /// For drawing the answer.
    budget: Budget,
}

impl Trial<'_> {
    fn changed(&self, change: impl Fn(&mut Scene)) -> Scene {
        let mut scene = self.scene.clone();
        change(&mut scene);
        scene
    }
}

impl Case<'_> {
    /// Whether the answer draws what `runner` does in a changed scene.
    fn is_explained_by(&self, runner: &ShaderRunner, change: impl Fn(&mut Scene)) -> bool {
        self.trials
            .iter()
            .all(|trial| runner.draw(&trial.changed(&change)).is_ok_and(|it| look_alike(&it, &trial.attempt)))
    }

    fn slots(&self) -> impl Iterator<Item = (&String, &Slot)> {
        let values = self.trials[0].scene.values.iter();
        values.filter_map(|(name, value)| Some((name, value.as_slot()?)))
    }

    fn foreseen(&self, mistakes: &[Mistake]) -> Option<Diagnosis> {
        let made = |mistake: &&Mistake| {
            self.solution.sibling(&mistake.shader).is_ok_and(|runner| self.is_explained_by(&runner, |_| {}))
        };
        mistakes.iter().find(made).map(|mistake| Diagnosis::Foreseen(mistake.explanation.clone()))
    }

    fn nothing_drawn(&self) -> Option<Diagnosis> {
        let cause = |Trial { scene, .. }: &Trial| {
            let absence = self.answer.run(scene, |program| cpu::why_empty(program, scene, &false.into()));
            Some(absence.ok()?.ok()??.cause)
        };
        let causes: Vec<_> = self.trials.iter().map(cause).collect::<Option<_>>()?;
        Some(Diagnosis::NothingDrawn(causes[0]))
    }

    /// Whether the whole frame is reflected, or the pictures that it reads.
    fn is_reflected(&self, reflect: fn(&Picture) -> Picture) -> bool {
        if self.trials.iter().all(|trial| look_alike(&reflect(&trial.target), &trial.attempt)) {
            return true;
        }
        let reflected = |slot: &Slot| Texture::new(&reflect(&slot.texture.thumbnail(Texture::MAX_SIDE)));
        let textures: Vec<_> = self.slots().map(|(name, slot)| (name, reflected(slot))).collect();
        self.is_explained_by(self.solution, |scene| {
            for (name, texture) in &textures {
                if let Some(Value::Texture(slot)) = scene.values.get_mut(*name) {
                    slot.texture = texture.clone();
                }
            }
        })
    }

    fn swapped(&self) -> Option<Diagnosis> {
        let names = || self.slots().map(|(name, _)| name);
        let mut pairs = names().flat_map(|a| names().filter(move |&b| a < b).map(move |b| (a.clone(), b.clone())));
        let (a, b) = pairs.find(|(a, b)| {
            self.is_explained_by(self.solution, |scene| {
                let swapped = [(a.clone(), scene.values[b].clone()), (b.clone(), scene.values[a].clone())];
                scene.values.extend(swapped);
            })
        })?;
        Some(Diagnosis::Swapped(a, b))
    }

    fn ignored_input(&self) -> Option<Diagnosis> {
        let mut names = self.solution.program.properties.iter().map(|property| &property.name);
        let ignores_property = |name: &&String| {
            self.ignores(|scene| match scene.values.get_mut(*name) {
                Some(Value::Numbers(numbers)) => numbers.iter_mut().for_each(|number| *number = nudged(*number)),
                Some(Value::Texture(slot)) => slot.texture = Texture::named("red"),
                None => {}
            })
        };
        (names.find(ignores_property).map(|name| Diagnosis::NoEffect(name.clone())))
            .or_else(|| self.ignores(|scene| scene.time = nudged(scene.time)).then_some(Diagnosis::IgnoresTime))
            .or_else(|| self.ignores(|scene| scene.light.direction *= -1.0).then_some(Diagnosis::IgnoresLight))
    }

    /// Whether a change shows in the target, and never in the answer.
    fn ignores(&self, change: impl Fn(&mut Scene)) -> bool {
        let moves_target = |trial: &Trial| {
            self.solution.draw(&trial.changed(&change)).is_ok_and(|picture| !look_alike(&picture, &trial.target))
        };
        let leaves_answer = |trial: &Trial| {
            let redrawn = self.answer.draw_within(&trial.changed(&change), &self.budget);
            redrawn.ok().flatten().is_some_and(|picture| picture == trial.attempt)
        };
        self.trials.iter().all(leaves_answer) && self.trials.iter().any(moves_target)
    }
}

/// A number well away from this one, by no round amount. It also throws a toggle, from 0 or from 1.
fn nudged(number: f32) -> f32 {
    if number == 1.0 { 0.0 } else { 1.37 * number + 1.13 }
}
