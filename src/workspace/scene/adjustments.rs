//! What the student has done to a scene's controls, kept from visit to visit and from run to run.
//!
//! Only what was touched is kept, so that a control which was left alone goes on following the lesson and the shader's
//! own default. A step and its exercise share their adjustments.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::SceneState;
use crate::compiler::PropertyKind;
use crate::scene::{Filter, Light, Slot, Texture, Value, Wrap};
use crate::store::RecordKind;
use crate::workspace::{Activity, MeshChoice, Workspace};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Adjustments {
    values: BTreeMap<String, Adjustment>,
    /// The direction to the light, and its colour.
    light: Option<[Vec3; 2]>,
    pub mesh: Option<MeshChoice>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Adjustment {
    Numbers(Vec<f32>),
    /// How a texture is read. `default` names its picture for a slot that neither the lesson nor the student fills.
    Sampling {
        wrap: Wrap,
        filter: Filter,
        tiling: Vec2,
        offset: Vec2,
        default: String,
    },
}

impl Adjustments {
    pub fn apply_to(self, state: &mut SceneState) {
        for (name, adjustment) in self.values {
            let value = match adjustment {
                Adjustment::Numbers(numbers) => Value::Numbers(numbers),
                Adjustment::Sampling { wrap, filter, tiling, offset, default } => {
                    let slot = state.scene.values.get(&name).and_then(Value::as_slot);
                    let texture = slot.map_or_else(|| Texture::named(&default), |slot| slot.texture.clone());
                    Slot { texture, wrap, filter, tiling, offset }.into()
                }
            };
            state.set(&name, value);
        }
        if let Some([direction, color]) = self.light {
            state.scene.light = Light { direction, color };
        }
    }
}

impl Workspace {
    pub(in crate::workspace) fn adjustments(&self) -> Adjustments {
        self.session.records.get(RecordKind::Setting, &self.adjustments_key()).unwrap_or_default()
    }

    pub(in crate::workspace) fn adjust(&mut self, change: impl FnOnce(&mut Adjustments)) {
        // A quiz's choice has a scene of its own, and until a new scene arrives the controls are the last step's.
        if self.activity.preview().is_some() || !self.navigation.has_arrived() {
            return;
        }
        let mut adjustments = self.adjustments();
        change(&mut adjustments);
        let key = self.adjustments_key();
        if adjustments == Adjustments::default() {
            self.session.records.remove(RecordKind::Setting, &key);
        } else {
            self.session.records.set(RecordKind::Setting, &key, &adjustments);
        }
    }

    /// A hidden property is not kept, since the student could neither see it nor reset it.
    pub(super) fn remember_value(&mut self, name: &str) {
        let Some(property) = self.control(name).map(|control| control.property).filter(|property| !property.hidden)
        else {
            return;
        };
        let default = Value::default_of(&property);
        let as_kept = |value: Option<&Value>| match value.unwrap_or(&default) {
            Value::Numbers(numbers) => Adjustment::Numbers(numbers.clone()),
            &Value::Texture(Slot { wrap, filter, tiling, offset, .. }) => {
                let default = match &property.kind {
                    PropertyKind::Texture { default, .. } => default.clone(),
                    _ => String::new(),
                };
                Adjustment::Sampling { wrap, filter, tiling, offset, default }
            }
        };
        let [now, usual] = [&self.scene.scene, &self.scene.opening].map(|scene| as_kept(scene.values.get(name)));
        self.adjust(|adjustments| {
            if now == usual {
                adjustments.values.remove(name);
            } else {
                adjustments.values.insert(name.to_owned(), now);
            }
        });
    }

    /// For values that have changed with no action of their own.
    pub(super) fn refresh_adjustments(&mut self) {
        self.adjustments().values.keys().for_each(|name| self.remember_value(name));
    }

    pub(super) fn remember_light(&mut self) {
        let (light, usual) = (self.scene.scene.light, self.scene.opening.light);
        self.adjust(|adjustments| adjustments.light = (light != usual).then_some([light.direction, light.color]));
    }

    fn adjustments_key(&self) -> String {
        let owner = match &self.activity {
            Activity::Lesson(page) => self.progress.key(&page.step),
            Activity::Exercise(page) => self.progress.key(&page.step),
            Activity::Playground(playground) => playground.scratch.key(),
        };
        format!("{owner}/controls")
    }
}
