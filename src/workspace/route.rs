//! Where the student is. It is saved, so that the window reopens there.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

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
    Pasted,
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Template {
    Pattern,
    Picture,
    Lit,
    Wave,
}

impl Default for Scratch {
    fn default() -> Self {
        Self::Template(Template::Pattern)
    }
}
