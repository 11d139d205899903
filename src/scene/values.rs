//! What sliders, texture slots and buttons give to a shader's properties.

use std::collections::BTreeMap;

use glam::Vec4;

use super::Slot;
use crate::compiler::{Property, PropertyKind};

/// By the name of a property, or of a uniform that a script would set.
pub type Values = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number, a vector, a colour, a matrix by rows, or an array. Missing numbers are zero.
    Numbers(Vec<f32>),
    Texture(Slot),
}

impl Value {
    pub fn default_of(property: &Property) -> Self {
        match &property.kind {
            &PropertyKind::Number { default, .. }
            | &PropertyKind::Toggle { default }
            | &PropertyKind::Choice { default, .. } => default.into(),
            &PropertyKind::Color { default } | &PropertyKind::Vector { default } => default.into(),
            &PropertyKind::List { len } => Self::Numbers(vec![0.0; len]),
            PropertyKind::Texture { default } => Self::Texture(Slot::new(super::Texture::named(default))),
        }
    }

    pub fn numbers(&self) -> &[f32] {
        match self {
            Self::Numbers(numbers) => numbers,
            Self::Texture(_) => &[],
        }
    }

    pub fn as_number(&self) -> Option<f32> {
        self.numbers().first().copied()
    }

    pub fn as_slot(&self) -> Option<&Slot> {
        match self {
            Self::Texture(slot) => Some(slot),
            Self::Numbers(_) => None,
        }
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Numbers(vec![number])
    }
}

impl From<Vec4> for Value {
    fn from(vector: Vec4) -> Self {
        Self::Numbers(vector.to_array().into())
    }
}

impl From<Slot> for Value {
    fn from(slot: Slot) -> Self {
        Self::Texture(slot)
    }
}

/// A press of a button. Keeping it as a timed assignment lets scrubbing replay it.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub time: f32,
    pub values: Values,
}
