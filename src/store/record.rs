//! One record as it is stored: its name and its bytes.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Draft;

const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecordKind {
    Draft,
    Progress,
    Setting,
}

impl RecordKind {
    pub const ALL: [Self; 3] = [Self::Draft, Self::Progress, Self::Setting];

    pub fn folder(self) -> &'static str {
        match self {
            Self::Draft => "drafts",
            Self::Progress => "progress",
            Self::Setting => "settings",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub kind: RecordKind,
    pub name: String,
}

impl Key {
    pub fn new(kind: RecordKind, name: impl Into<String>) -> Self {
        Self { kind, name: name.into() }
    }

    /// The name of the record's file, without its ending. A key may be any text, such as a long path. The end of it
    /// is there for people, and its hash tells apart the keys that a file system would not.
    pub fn stem(&self) -> String {
        const READABLE_LEN: usize = 40;
        let readable: String = self.name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        format!("{}-{:016x}", &readable[readable.len().saturating_sub(READABLE_LEN)..], fnv1a(&self.name))
    }
}

/// The 64-bit FNV-1a hash. It is part of the format, so it cannot be a hasher that may change with its library.
pub fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u64,
    pub key: String,
    /// The window that wrote it.
    pub window: String,
    pub value: Value,
}

/// Why some bytes are not a record that this release can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Damaged,
    Newer,
}

impl Record {
    pub fn new(key: &Key, window: &str, value: Value) -> Self {
        Self { version: VERSION, key: key.name.clone(), window: window.into(), value }
    }

    pub fn parse(bytes: &[u8], kind: RecordKind) -> Result<Self, Flaw> {
        let json: Value = serde_json::from_slice(bytes).map_err(|_| Flaw::Damaged)?;
        if json["version"].as_u64() > Some(VERSION) {
            return Err(Flaw::Newer);
        }
        let is_sound = |record: &Self| kind != RecordKind::Draft || record.draft().is_some();
        Self::deserialize(json).ok().filter(is_sound).ok_or(Flaw::Damaged)
    }

    pub fn draft(&self) -> Option<Draft> {
        Draft::deserialize(&self.value).ok()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a record is JSON already") + "\n"
    }
}
