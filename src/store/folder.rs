//! The records on disk. Nothing that this window has not seen is ever overwritten.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Notice;
use super::record::{Flaw, Key, Record, Shelf};
use crate::files::{self, Error, Fault, text};

/// Room for a draft and its original at the limit of a text file, however they are escaped.
const MAX_RECORD_MIB: u64 = 16 * text::MAX_MIB;

pub struct Folder {
    path: PathBuf,
    /// This window's session.
    window: String,
    /// Each record as this window last read or wrote it.
    seen: BTreeMap<Key, Record>,
    notices: Vec<Notice>,
}

impl Folder {
    pub fn load(path: PathBuf, window: &str) -> (Self, Vec<Notice>) {
        let mut folder = Self { path, window: window.into(), seen: BTreeMap::new(), notices: Vec::new() };
        for shelf in Shelf::ALL {
            let entries = folder.path.join(shelf.folder()).read_dir().into_iter().flatten().flatten();
            for file in entries.map(|entry| entry.path()).filter(|file| file.extension() == Some("json".as_ref())) {
                match folder.read(&file, shelf) {
                    Ok(Some(record)) => folder.admit(&file, shelf, record),
                    Ok(None) => {}
                    Err(error) => folder.notices.push(Notice::NotRead(error)),
                }
            }
        }
        let notices = folder.take_notices();
        (folder, notices)
    }

    pub fn values(&self) -> BTreeMap<Key, Value> {
        self.seen.iter().map(|(key, record)| (key.clone(), record.value.clone())).collect()
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// `None` removes the record.
    pub fn save(&mut self, key: &Key, value: Option<&Value>) -> Result<(), Error> {
        let file = self.path.join(key.file());
        let shelf = self.subfolder(key.shelf.folder())?;
        let _other_windows_wait = self.lock();
        remove_unfinished_writes(&shelf);

        let on_disk = self.read(&file, key.shelf)?;
        if let Some(theirs) = on_disk.filter(|theirs| key.shelf == Shelf::Drafts && Some(&theirs.value) != value)
            && self.seen.get(key).is_none_or(|seen| seen.value != theirs.value)
        {
            self.keep_other_draft(key, &theirs)?;
        }
        match value {
            Some(value) => {
                let record = Record::new(key, &self.window, value.clone());
                files::write(&file, record.to_json().as_bytes())?;
                self.seen.insert(key.clone(), record);
            }
            None if file.exists() => fs::remove_file(&file).map_err(|error| Fault::writing(error).at(&file))?,
            None => {}
        }
        Ok(())
    }

    /// A copy of a record under another name, as a file-syncing service makes, is left alone.
    fn admit(&mut self, file: &Path, shelf: Shelf, record: Record) {
        let key = Key::new(shelf, &record.key);
        if file.ends_with(key.file()) {
            self.seen.insert(key, record);
        }
    }

    /// A file that is no record of ours is moved out of harm's way.
    fn read(&mut self, file: &Path, shelf: Shelf) -> Result<Option<Record>, Error> {
        let parsed = match files::read(file, MAX_RECORD_MIB) {
            Ok(bytes) => str::from_utf8(&bytes).map_or(Err(Flaw::Damaged), |json| Record::parse(json, shelf)),
            Err(error) if error.fault.is_not_found() => return Ok(None),
            Err(Error { fault: Fault::FileTooLarge { .. }, .. }) => Err(Flaw::Damaged),
            Err(error) => return Err(error),
        };
        let Err(flaw) = parsed else { return Ok(parsed.ok()) };

        let (folder, stem) = (self.set_aside_folder()?, file.file_stem().unwrap_or_default().display());
        let mut names = (1..).map(|copy| folder.join(format!("{stem}.{copy}.json")));
        let kept = names.find(|name| !name.exists()).expect("there is no end of names");
        fs::rename(file, &kept).map_err(|error| Fault::writing(error).at(file))?;
        self.notices.push(match flaw {
            Flaw::Damaged => Notice::Damaged { kept },
            Flaw::Newer => Notice::Newer { kept },
        });
        Ok(None)
    }

    /// One file for each other window, holding the last of its text that was replaced.
    fn keep_other_draft(&mut self, key: &Key, theirs: &Record) -> Result<(), Error> {
        let window = theirs.window.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let kept = self.set_aside_folder()?.join(format!("{}.{window}.shader", key.stem()));
        let is_news = !kept.exists();
        files::write(&kept, theirs.draft().expect("drafts are checked as they are read").text.as_bytes())?;
        self.notices.extend(is_news.then_some(Notice::OtherDraft { kept }));
        Ok(())
    }

    fn set_aside_folder(&self) -> Result<PathBuf, Error> {
        self.subfolder("set-aside".as_ref())
    }

    fn subfolder(&self, name: &Path) -> Result<PathBuf, Error> {
        let folder = self.path.join(name);
        fs::create_dir_all(&folder).map_err(|error| Fault::writing(error).at(&folder))?;
        Ok(folder)
    }

    /// Some network drives have no locks. Saving unguarded there is better than not saving.
    fn lock(&self) -> Option<File> {
        File::create(self.path.join("lock")).ok().filter(|file| file.lock().is_ok())
    }
}

/// While the lock is held, any temporary file is one that a kill left behind.
fn remove_unfinished_writes(shelf: &Path) {
    let entries = shelf.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(".tmp")) {
        fs::remove_file(entry.path()).ok();
    }
}
