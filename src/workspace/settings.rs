//! Language, colours, the size of the type and of the panels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::session::Session;
use crate::language::Language;
use crate::store::{RecordKind, Records};

const KEY: &str = "window";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `None` follows the system, as does `dark`.
    pub language: Option<Language>,
    pub dark: Option<bool>,
    zoom: f32,
    /// For each panel whose edge has been dragged, its share of the room.
    pub panels: BTreeMap<String, f32>,
}

#[derive(Clone)]
pub enum SettingsAction {
    Language(Language),
    Dark(Option<bool>),
    /// `None` goes back to the usual size.
    ZoomBy(Option<f32>),
    ResizePanel(&'static str, f32),
}

impl Default for Settings {
    fn default() -> Self {
        Self { language: None, dark: None, zoom: 1.0, panels: BTreeMap::new() }
    }
}

impl Settings {
    pub fn zoom(&self) -> f32 {
        self.zoom.clamp(0.7, 2.0)
    }

    pub(super) fn load(records: &Records) -> Self {
        records.get(RecordKind::Setting, KEY).unwrap_or_default()
    }

    pub(super) fn save(&self, records: &mut Records) {
        records.set(RecordKind::Setting, KEY, self);
    }

    pub(super) fn apply(&mut self, action: SettingsAction, session: &mut Session) {
        match action {
            SettingsAction::Language(language) => {
                self.language = Some(language);
                session.language = language;
            }
            SettingsAction::Dark(dark) => self.dark = dark,
            SettingsAction::ZoomBy(change) => {
                self.zoom = change.map_or(1.0, |change| ((self.zoom() + change) * 10.0).round() / 10.0);
            }
            SettingsAction::ResizePanel(name, share) => _ = self.panels.insert(name.to_owned(), share),
        }
        self.save(&mut session.records);
    }
}
