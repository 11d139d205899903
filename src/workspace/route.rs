//! Where the student can be. It is saved, so that the window reopens there.

use serde::{Deserialize, Serialize};

use crate::compiler::Source;
use crate::platform::FileRef;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Route {
    /// By the step's number.
    Step(String),
    Exercise(String),
    Playground(Scratch),
}

/// One of the playground's shaders. Each keeps a draft of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scratch {
    Template(Template),
    File(FileRef),
    /// A draft that stands alone, by its key: one that was pasted, or whose file or lesson is out of reach.
    Draft(String),
}

impl Default for Scratch {
    fn default() -> Self {
        Self::Template(Template::Pattern)
    }
}

impl Scratch {
    /// The name of its draft's record.
    pub(super) fn key(&self) -> String {
        match self {
            Self::Template(template) => format!("playground/{template:?}").to_lowercase(),
            Self::File(file) => format!("file:{file}"),
            Self::Draft(key) => key.clone(),
        }
    }

    pub(super) fn of_key(key: &str) -> Self {
        let template = Template::ALL.map(Self::Template).into_iter().find(|template| template.key() == key);
        let file = key.strip_prefix("file:").map(|file| Self::File(FileRef::new(file)));
        template.or(file).unwrap_or_else(|| Self::Draft(key.to_owned()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Template {
    Pattern,
    Picture,
    Lit,
    Wave,
}

impl Template {
    pub const ALL: [Self; 4] = [Self::Pattern, Self::Picture, Self::Lit, Self::Wave];

    pub fn source(self) -> Source {
        match self {
            Self::Pattern => Source::new("Pattern.shader", include_str!("../../shaders/templates/Pattern.shader")),
            Self::Picture => Source::new("Picture.shader", include_str!("../../shaders/templates/Picture.shader")),
            Self::Lit => Source::new("Lit.shader", include_str!("../../shaders/templates/Lit.shader")),
            Self::Wave => Source::new("Wave.shader", include_str!("../../shaders/templates/Wave.shader")),
        }
    }
}
