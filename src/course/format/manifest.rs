//! `lesson.toml`, as it is written.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use crate::course::error::{line_of, problem};
use crate::course::{Error, Localized, QuadShape, ScenePatch};
use crate::disk;
use crate::language::Language;

pub const FILE_NAME: &str = "lesson.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(deserialize_with = "lesson_number")]
    pub number: u32,
    /// The step that shows the finished effect. By default it is the last.
    pub finished: Option<String>,
    #[serde(default)]
    pub scene: Scene,
    #[serde(default)]
    pub sliders: BTreeMap<String, Slider>,
    #[serde(default)]
    pub plots: BTreeMap<String, Plot>,
    #[serde(default)]
    pub labels: Labels,
    #[serde(rename = "step", deserialize_with = "between::<1, 100, _, _>")]
    pub steps: Vec<Step>,
}

impl Lesson {
    pub fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        from_toml(text).map_err(|error| {
            let cause = error.message();
            let Some(span) = error.span() else { return Error::new(disk::name_of(path), |_| cause.into()) };
            let place = line_of(path, text, span.start);
            // A Chinese keyboard's punctuation looks too like the real thing to be found by eye.
            match text.get(span.start..).and_then(|rest| rest.chars().next()).filter(|c| !c.is_ascii()) {
                Some(found) => {
                    let code = u32::from(found);
                    problem!(place, course.wide_punctuation, cause, found, code)
                }
                None => Error::new(place, |_| cause.into()),
            }
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub number: String,
    pub shader: String,
    #[serde(default)]
    pub scene: Scene,
    pub exercise: Option<Exercise>,
    #[serde(default, rename = "question", deserialize_with = "between::<0, 20, _, _>")]
    pub questions: Vec<Question>,
}

/// A step's scene adds to its lesson's, and an exercise's to its step's.
#[derive(Default, Deserialize)]
pub struct Scene {
    #[serde(default, deserialize_with = "positive")]
    pub seconds: Option<f32>,
    /// Each picture's sample or file, by the name of its slot.
    #[serde(default)]
    pub pictures: BTreeMap<String, String>,
    pub frame: Option<QuadShape>,
    pub button: Option<Button>,
    #[serde(flatten)]
    pub patch: ScenePatch,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Button {
    pub label: String,
    #[serde(deserialize_with = "between::<1, 20, _, _>")]
    pub pictures: Vec<String>,
    pub previous: String,
    pub next: String,
    pub pressed_at: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Slider {
    pub unit: Option<String>,
    pub range: Option<Range>,
    pub marks: BTreeMap<String, f32>,
    pub pauses: bool,
    pub hidden: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    pub x_label: String,
    pub x_range: Range,
    pub y_range: Range,
    pub cursor: Option<String>,
    #[serde(default)]
    pub code: String,
    #[serde(deserialize_with = "between::<1, 8, _, _>")]
    pub curves: Vec<Curve>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    pub label: String,
    pub y: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub starter: String,
    pub solution: String,
    #[serde(default)]
    pub scene: Scene,
    #[serde(deserialize_with = "between::<1, 20, _, _>")]
    pub trials: Vec<ScenePatch>,
    #[serde(default, rename = "mistake", deserialize_with = "between::<0, 20, _, _>")]
    pub mistakes: Vec<Mistake>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub replace: String,
    pub with: String,
    pub says: Localized<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The shader that the choices draw. By default it is the step's.
    pub shader: Option<String>,
    #[serde(default)]
    pub scene: ScenePatch,
    /// The code in whose place each choice puts its own.
    pub replace: Option<String>,
    #[serde(deserialize_with = "between::<2, 8, _, _>")]
    pub choices: Vec<Choice>,
}

#[derive(Deserialize)]
pub struct Choice {
    #[serde(default)]
    pub correct: bool,
    pub with: Option<String>,
    #[serde(flatten)]
    pub patch: ScenePatch,
}

/// Translations of the short labels that shaders and the manifest hold.
#[derive(Debug, Default, Deserialize)]
pub struct Labels(BTreeMap<Language, BTreeMap<String, String>>);

impl Labels {
    pub fn translate(&self, label: &str, language: Language) -> String {
        self.0.get(&language).and_then(|labels| labels.get(label)).map_or(label, String::as_str).into()
    }

    pub fn lack(&self, label: &str, language: Language) -> bool {
        self.0.get(&language).is_none_or(|labels| !labels.contains_key(label))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<f32>")]
pub struct Range(pub [f32; 2]);

impl TryFrom<Vec<f32>> for Range {
    type Error = String;

    fn try_from(numbers: Vec<f32>) -> Result<Self, Self::Error> {
        let [low, high] = exactly(numbers)?;
        if low < high {
            Ok(Self([low, high]))
        } else {
            Err("a range runs from a smaller number to a larger one".into())
        }
    }
}

/// Reads a vector. Use it for every list of fixed length: asked for an array, `toml` drops any further numbers unseen.
pub fn vector<'de, const LEN: usize, D: Deserializer<'de>, V: From<[f32; LEN]>>(
    deserializer: D,
) -> Result<Option<V>, D::Error> {
    exactly(Vec::deserialize(deserializer)?).map(|numbers| Some(numbers.into())).map_err(D::Error::custom)
}

fn exactly<const LEN: usize>(numbers: Vec<f32>) -> Result<[f32; LEN], String> {
    numbers.try_into().map_err(|numbers: Vec<f32>| {
        let advice = if numbers.len() > LEN { ". A decimal is written with a point: 0.5, not 0,5" } else { "" };
        format!("this list takes {LEN} numbers, not {}{advice}", numbers.len())
    })
}

/// Refuses `nan`, `inf` and their neighbours wherever they stand, as no scene has a use for them.
pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, toml::de::Error> {
    fn is_moderate(value: &toml::Value) -> bool {
        match value {
            toml::Value::Float(number) => number.abs() <= 1e9,
            toml::Value::Integer(number) => number.unsigned_abs() <= 1_000_000_000,
            toml::Value::Array(values) => values.iter().all(is_moderate),
            toml::Value::Table(table) => table.values().all(is_moderate),
            _ => true,
        }
    }
    if !is_moderate(&toml::from_str(text)?) {
        return Err(toml::de::Error::custom("numbers must lie between -1e9 and 1e9, so `nan` and `inf` will not do"));
    }
    toml::from_str(text)
}

fn lesson_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    u32::deserialize(deserializer).map_err(|_| D::Error::custom("expected a whole number with no quotes, such as 1"))
}

pub fn positive<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f32>, D::Error> {
    let number = f32::deserialize(deserializer)?;
    if number >= 0.01 { Ok(Some(number)) } else { Err(D::Error::custom("expected a number of at least 0.01")) }
}

fn between<'de, const MIN: usize, const MAX: usize, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    let items = Vec::deserialize(deserializer)?;
    match items.len() {
        len if (MIN..=MAX).contains(&len) => Ok(items),
        len => Err(D::Error::custom(format!("this list takes {MIN} to {MAX} entries, not {len}"))),
    }
}
