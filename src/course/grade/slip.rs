//! Naming the way in which an answer is wrong. A slip is named only if it explains every frame.

use image::imageops::{flip_horizontal, flip_vertical};

use super::{ShaderRunner, Trial, look_alike};
use crate::course::{Localized, Mistake};
use crate::language::Language;
use crate::scene::{Picture, Scene, Slot, Texture, Value};
use crate::tr;

/// A recognisable way of being wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum Slip {
    Flipped,
    Mirrored,
    Swapped(String, String),
    /// A property that should change the picture, and does not.
    NoEffect(String),
    IgnoresTime,
    IgnoresLight,
    Foreseen(Localized<String>),
}

impl Slip {
    pub fn message(&self, language: Language) -> String {
        match self {
            Self::Flipped => tr!(
                language,
                "The picture is flipped upside down. Remember that v is 0 at the bottom.",
                "画面上下颠倒了。别忘了 v 在底部是 0。"
            ),
            Self::Mirrored => tr!(
                language,
                "The picture is mirrored left to right. Remember that u is 0 at the left.",
                "画面左右镜像了。别忘了 u 在左边是 0。"
            ),
            Self::Swapped(a, b) => {
                tr!(language, "The pictures {a} and {b} are swapped.", "{a} 和 {b} 两张图片用反了。")
            }
            Self::NoEffect(name) => tr!(
                language,
                "{name} has no effect on your picture, but it changes the target.",
                "{name} 对你的画面没有影响，但它会改变目标画面。"
            ),
            Self::IgnoresTime => tr!(
                language,
                "Time has no effect on your picture, but the target moves.",
                "时间对你的画面没有影响，但目标画面是会动的。"
            ),
            Self::IgnoresLight => tr!(
                language,
                "The light's direction has no effect on your picture, but it changes the target.",
                "光照方向对你的画面没有影响，但它会改变目标画面。"
            ),
            Self::Foreseen(explanation) => explanation.get(language).clone(),
        }
    }
}

/// `trials` starts with the worst, which rules most slips out at once.
pub(super) fn recognise(
    trials: &[Trial],
    solution: &ShaderRunner,
    answer: &ShaderRunner,
    mistakes: &[Mistake],
) -> Option<Slip> {
    let case = Case { trials, solution, answer };
    // An answer that ignores an input is often a plain starter, of which nothing subtler is true.
    (case.foreseen(mistakes).or_else(|| case.ignored_input()))
        .or_else(|| case.is_reflected(flip_vertical).then_some(Slip::Flipped))
        .or_else(|| case.is_reflected(flip_horizontal).then_some(Slip::Mirrored))
        .or_else(|| case.swapped())
}

struct Case<'a> {
    trials: &'a [Trial<'a>],
    solution: &'a ShaderRunner<'a>,
    answer: &'a ShaderRunner<'a>,
}

impl Trial<'_> {
    fn redraw(&self, runner: &ShaderRunner, change: impl Fn(&mut Scene)) -> Option<Picture> {
        let mut scene = self.scene.clone();
        change(&mut scene);
        runner.draw(&scene).ok()
    }
}

impl Case<'_> {
    /// Whether the answer draws what `runner` does in a changed scene.
    fn is_explained_by(&self, runner: &ShaderRunner, change: impl Fn(&mut Scene)) -> bool {
        self.trials.iter().all(|trial| trial.redraw(runner, &change).is_some_and(|it| look_alike(&it, &trial.attempt)))
    }

    fn slots(&self) -> impl Iterator<Item = (&String, &Slot)> {
        let values = self.trials[0].scene.values.iter();
        values.filter_map(|(name, value)| Some((name, value.as_slot()?)))
    }

    fn foreseen(&self, mistakes: &[Mistake]) -> Option<Slip> {
        let made = |mistake: &&Mistake| {
            self.solution.sibling(&mistake.shader).is_ok_and(|runner| self.is_explained_by(&runner, |_| {}))
        };
        mistakes.iter().find(made).map(|mistake| Slip::Foreseen(mistake.explanation.clone()))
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

    fn swapped(&self) -> Option<Slip> {
        let names = || self.slots().map(|(name, _)| name);
        let mut pairs = names().flat_map(|a| names().filter(move |&b| a < b).map(move |b| (a.clone(), b.clone())));
        let (a, b) = pairs.find(|(a, b)| {
            self.is_explained_by(self.solution, |scene| {
                let swapped = [(a.clone(), scene.values[b].clone()), (b.clone(), scene.values[a].clone())];
                scene.values.extend(swapped);
            })
        })?;
        Some(Slip::Swapped(a, b))
    }

    fn ignored_input(&self) -> Option<Slip> {
        let mut names = self.solution.program.properties.iter().map(|property| &property.name);
        let ignores_property = |name: &&String| {
            self.ignores(|scene| match scene.values.get_mut(*name) {
                Some(Value::Numbers(numbers)) => numbers.iter_mut().for_each(|number| *number = nudged(*number)),
                Some(Value::Texture(slot)) => slot.texture = Texture::named("red"),
                None => {}
            })
        };
        (names.find(ignores_property).map(|name| Slip::NoEffect(name.clone())))
            .or_else(|| self.ignores(|scene| scene.time = nudged(scene.time)).then_some(Slip::IgnoresTime))
            .or_else(|| self.ignores(|scene| scene.light.direction *= -1.0).then_some(Slip::IgnoresLight))
    }

    /// Whether a change shows in the target, and never in the answer.
    fn ignores(&self, change: impl Fn(&mut Scene)) -> bool {
        let moves_target = |trial: &Trial| {
            trial.redraw(self.solution, &change).is_some_and(|picture| !look_alike(&picture, &trial.target))
        };
        self.trials.iter().all(|trial| trial.redraw(self.answer, &change).is_some_and(|it| it == trial.attempt))
            && self.trials.iter().any(moves_target)
    }
}

/// Well away from the number, by no round amount. It also throws a toggle, from 0 or from 1.
fn nudged(number: f32) -> f32 {
    if number == 1.0 { 0.0 } else { 1.37 * number + 1.13 }
}
