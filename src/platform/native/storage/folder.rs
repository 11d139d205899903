//! The records on disk, a file each. Nothing that this window has not seen is ever overwritten.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::disk;
use crate::files::{Error, Fault, text};
use crate::platform::{FileRef, StorageEvent};
use crate::store::{Flaw, Key, Record, RecordKind, Records, merge_progress};

/// Room for a draft and its original at the limit of a text file, however they are escaped.
const MAX_RECORD_MIB: u64 = 16 * text::MAX_MIB;

pub struct Folder {
    path: PathBuf,
    /// This window's name, which each record that it writes carries.
    window: String,
    /// Each record's value as this window last read or wrote it.
    seen: BTreeMap<Key, Value>,
    has_met_newer: bool,
    events: Vec<StorageEvent>,
}

/// What a record's file holds.
enum Content {
    Nothing,
    Record(Record),
    /// A record in a later version of the format, which only that version may touch.
    Newer,
}

impl Folder {
    pub fn load(path: PathBuf, window: &str) -> Self {
        let mut folder =
            Self { path, window: window.into(), seen: BTreeMap::new(), has_met_newer: false, events: Vec::new() };
        for kind in RecordKind::ALL {
            let entries = folder.path.join(kind.folder()).read_dir().into_iter().flatten().flatten();
            for file in entries.map(|entry| entry.path()).filter(|file| file.extension() == Some("json".as_ref())) {
                match folder.read(&file, kind) {
                    Ok(Content::Record(record)) => folder.admit(&file, kind, record),
                    Ok(Content::Nothing | Content::Newer) => {}
                    Err(error) => folder.events.push(StorageEvent::NotRead(error)),
                }
            }
        }
        folder
    }

    pub fn records(&self) -> Records {
        Records::new(self.seen.clone())
    }

    pub fn take_events(&mut self) -> Vec<StorageEvent> {
        std::mem::take(&mut self.events)
    }

    /// `None` removes the record.
    pub fn save(&mut self, key: &Key, value: Option<&Value>) -> Result<(), Error> {
        let subfolder = self.subfolder(key.kind.folder())?;
        let _other_windows_wait = self.lock();
        remove_unfinished_writes(&subfolder);

        let [usual, spare] = self.files_of(key);
        let (file, content) = match self.read(&usual, key.kind)? {
            Content::Record(record) => (usual, Content::Record(record)),
            Content::Nothing if !spare.exists() => (usual, Content::Nothing),
            Content::Nothing | Content::Newer => (spare.clone(), self.read(&spare, key.kind)?),
        };
        let mut value = value.cloned();
        if let Content::Record(theirs) = content {
            let is_unseen = self.seen.get(key) != Some(&theirs.value) && value.as_ref() != Some(&theirs.value);
            match key.kind {
                RecordKind::Draft if is_unseen => self.keep_other_draft(key, &theirs)?,
                RecordKind::Progress => value = value.map(|ours| merge_progress(&ours, &theirs.value)),
                RecordKind::Draft | RecordKind::Setting => {}
            }
        }
        match value {
            Some(value) => {
                disk::write(&file, Record::new(key, &self.window, value.clone()).to_json().as_bytes())?;
                self.seen.insert(key.clone(), value);
            }
            None if file.exists() => fs::remove_file(&file).map_err(not_written(&file))?,
            None => {}
        }
        Ok(())
    }

    /// Where a record usually is, and where it is while a newer shadebook's has that place.
    fn files_of(&self, key: &Key) -> [PathBuf; 2] {
        ["json", "v1.json"].map(|ending| self.path.join(key.kind.folder()).join(format!("{}.{ending}", key.stem())))
    }

    /// A copy of a record under another name, as a file-syncing service makes, is left alone.
    fn admit(&mut self, file: &Path, kind: RecordKind, record: Record) {
        let key = Key::new(kind, record.key);
        let [usual, spare] = self.files_of(&key);
        if file == usual || (file == spare && !self.seen.contains_key(&key)) {
            self.seen.insert(key, record.value);
        }
    }

    /// A damaged file is moved out of harm's way.
    fn read(&mut self, file: &Path, kind: RecordKind) -> Result<Content, Error> {
        let parsed = match disk::read(file, MAX_RECORD_MIB) {
            Ok(bytes) => Record::parse(&bytes, kind),
            Err(error) if error.fault.is_not_found() => return Ok(Content::Nothing),
            Err(Error { fault: Fault::FileTooLarge { .. }, .. }) => Err(Flaw::Damaged),
            Err(error) => return Err(error),
        };
        match parsed {
            Ok(record) => Ok(Content::Record(record)),
            Err(Flaw::Damaged) => self.set_aside(file).map(|()| Content::Nothing),
            Err(Flaw::Newer) => {
                let is_news = !std::mem::replace(&mut self.has_met_newer, true);
                self.events.extend(is_news.then_some(StorageEvent::Newer));
                Ok(Content::Newer)
            }
        }
    }

    fn set_aside(&mut self, file: &Path) -> Result<(), Error> {
        let folder = self.subfolder("set-aside")?;
        let stem = file.file_stem().unwrap_or_default().display();
        let mut names = (1..).map(|copy| folder.join(format!("{stem}.{copy}.json")));
        let kept = names.find(|name| !name.exists()).expect("there is no end of names");
        fs::rename(file, &kept).map_err(not_written(file))?;
        self.events.push(StorageEvent::Damaged { kept: FileRef::of(kept) });
        Ok(())
    }

    /// Keeps one file for each other window, holding the last of its text that was replaced.
    fn keep_other_draft(&mut self, key: &Key, theirs: &Record) -> Result<(), Error> {
        let window = theirs.window.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let kept = self.subfolder("set-aside")?.join(format!("{}.{window}.shader", key.stem()));
        let is_news = !kept.exists();
        disk::write(&kept, theirs.draft().expect("drafts are checked as they are read").text.as_bytes())?;
        self.events.extend(is_news.then(|| StorageEvent::OtherDraft { kept: FileRef::of(kept) }));
        Ok(())
    }

    fn subfolder(&self, name: &str) -> Result<PathBuf, Error> {
        let folder = self.path.join(name);
        fs::create_dir_all(&folder).map_err(not_written(&folder))?;
        Ok(folder)
    }

    /// Some network drives have no locks. Saving unguarded there is better than not saving.
    fn lock(&self) -> Option<File> {
        File::create(self.path.join("lock")).ok().filter(|file| file.lock().is_ok())
    }
}

fn not_written(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Fault::writing(error).at(path)
}

/// While the lock is held, any temporary file is one that a kill left behind.
fn remove_unfinished_writes(folder: &Path) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(".tmp")) {
        fs::remove_file(entry.path()).ok();
    }
}
