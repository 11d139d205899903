//! One record: its file's name and content.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Draft;

const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    Drafts,
    Progress,
    Settings,
}

impl Shelf {
    pub const ALL: [Self; 3] = [Self::Drafts, Self::Progress, Self::Settings];

    pub fn folder(self) -> &'static Path {
        Path::new(match self {
            Self::Drafts => "drafts",
            Self::Progress => "progress",
            Self::Settings => "settings",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub shelf: Shelf,
    pub name: String,
}

impl Key {
    pub fn new(shelf: Shelf, name: impl Into<String>) -> Self {
        Self { shelf, name: name.into() }
    }

    /// A key may be any text, such as a long path. The end of it is there for people, and its hash
    /// tells apart the keys that a file system would not.
    pub fn stem(&self) -> String {
        const READABLE_LEN: usize = 40;
        let readable: String = self.name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        format!("{}-{:016x}", &readable[readable.len().saturating_sub(READABLE_LEN)..], fnv1a(&self.name))
    }

    /// Within the store's folder.
    pub fn file(&self) -> PathBuf {
        self.shelf.folder().join(self.stem() + ".json")
    }
}

/// Part of the format, so it cannot be a hasher that may change with its library.
fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u64,
    pub key: String,
    /// The session that wrote it.
    pub window: String,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Damaged,
    Newer,
}

impl Record {
    pub fn new(key: &Key, window: &str, value: Value) -> Self {
        Self { version: VERSION, key: key.name.clone(), window: window.into(), value }
    }

    pub fn parse(text: &str, shelf: Shelf) -> Result<Self, Flaw> {
        let json: Value = serde_json::from_str(text).map_err(|_| Flaw::Damaged)?;
        if json["version"].as_u64() > Some(VERSION) {
            return Err(Flaw::Newer);
        }
        let is_sound = |record: &Self| shelf != Shelf::Drafts || record.draft().is_some();
        Self::deserialize(json).ok().filter(is_sound).ok_or(Flaw::Damaged)
    }

    pub fn draft(&self) -> Option<Draft> {
        Draft::deserialize(&self.value).ok()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a record is JSON already") + "\n"
    }
}
