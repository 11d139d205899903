//! Grading by pictures.

use super::{Exercise, Localized, Setup};
use crate::compare::Comparison;
use crate::compiler::{Includes, Report, Source};
use crate::language::Language;
use crate::scene::Scene;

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

/// A recognisable way of being wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum Slip {
    Flipped,
    Mirrored,
    Swapped(String, String),
    /// A property that should change the picture, and does not.
    NoEffect(String),
    Foreseen(Localized<String>),
}

impl Verdict {
    /// One line, with the slip, the time and values, and the worst pixel.
    pub fn message(&self, _language: Language) -> String {
        todo!()
    }
}

impl Failure {
    /// The time, the values and how much of the picture differs.
    pub fn message(&self, _language: Language) -> String {
        todo!()
    }
}

impl Slip {
    pub fn message(&self, _language: Language) -> String {
        todo!()
    }
}

impl Exercise {
    /// Blocks for some tens of milliseconds. It is an error if the course's own solution is broken.
    pub fn grade(&self, _answer: &Source, _includes: &dyn Includes) -> Result<Verdict, Report> {
        todo!()
    }
}
