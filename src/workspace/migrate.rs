//! Finding saved work that is kept under a path, and moving it to the key that it has now.
//!
//! The first release kept a teacher's course under its folder, and a file's draft under its path, each spelt as it
//! happened to be given. Nothing is dropped here: a draft whose new key is taken stays where it is, and the list of the
//! student's shaders still reaches it.

use serde_json::{Value, json};

use super::Scratch;
use super::course_key::{COURSES, Outline};
use super::progress::Progress;
use crate::course::Course;
use crate::platform::{FileRef, Files};
use crate::store::{RecordKind, Records};

pub fn run(records: &mut Records, course: &Course, folder: Option<&FileRef>, progress: &Progress, files: &dyn Files) {
    if let Some(folder) = folder {
        // Every course that was opened has bookmarks.
        let prefixes = records.names(RecordKind::Setting).filter_map(|name| name.strip_suffix("/bookmarks"));
        let old_folders = prefixes.filter(|prefix| !prefix.starts_with(COURSES)).map(FileRef::new);
        let ours: Vec<_> = old_folders.filter(|old| is_this_course(old, course, folder, records, files)).collect();
        ours.iter().for_each(|old| move_course(records, old, progress));
    }
    move_file_drafts(records, files);
    name_pasted_draft(records, &progress.key("bookmarks"));
}

fn is_this_course(old: &FileRef, course: &Course, folder: &FileRef, records: &Records, files: &dyn Files) -> bool {
    if files.resolve(old) == *folder {
        return true;
    }
    // Asked first, since it spares reading most other courses.
    let visited = names_under(records, RecordKind::Progress, old);
    if !visited.iter().any(|number| course.find(number).is_some()) {
        return false;
    }
    if let Ok(there) = files.read_course(old) {
        return Outline::new(&there, old).likeness(&Outline::new(course, folder)).is_some();
    }
    // The folder is gone, or was on another computer. Its name and the drafts' starting code are all that is left.
    let began_here = |name: &String| {
        let (number, is_exercise) = name.strip_suffix("/exercise").map_or((&**name, false), |number| (number, true));
        let step = course.find(number)?;
        let code = if is_exercise { &step.exercise.as_ref()?.starter } else { &step.shader };
        Some(records.draft(&format!("{old}/{name}"))?.original == *code.text)
    };
    old.name() == folder.name()
        || names_under(records, RecordKind::Draft, old).iter().any(|name| began_here(name) == Some(true))
}

/// The names of an old course's records, without its folder. Those of a course in a folder below it are left out.
fn names_under(records: &Records, kind: RecordKind, folder: &FileRef) -> Vec<String> {
    let prefix = format!("{folder}/");
    let names = records.names(kind).filter_map(|name| name.strip_prefix(&prefix));
    names.filter(|name| !name.trim_end_matches("/exercise").contains('/')).map(str::to_owned).collect()
}

fn move_course(records: &mut Records, old: &FileRef, progress: &Progress) {
    for kind in RecordKind::ALL {
        for name in names_under(records, kind, old) {
            records.rename(kind, &format!("{old}/{name}"), &progress.key(&name));
        }
    }
    // If another spelling's bookmarks came first, these would only have the folder looked at again.
    records.remove(RecordKind::Setting, &format!("{old}/bookmarks"));
}

fn move_file_drafts(records: &mut Records, files: &dyn Files) {
    let drafts: Vec<_> = records.names(RecordKind::Draft).map(Scratch::of_key).collect();
    for draft in drafts {
        if let Scratch::File(file) = &draft
            && files.exists(file)
        {
            records.rename(RecordKind::Draft, &draft.key(), &Scratch::File(files.resolve(file)).key());
        }
    }
}

/// There was one pasted shader, which bookmarks called `"pasted"`.
fn name_pasted_draft(records: &mut Records, key: &str) {
    let Some(mut bookmarks) = records.get::<Value>(RecordKind::Setting, key) else { return };
    for field in ["/place/playground", "/scratch"] {
        if let Some(scratch) = bookmarks.pointer_mut(field).filter(|scratch| *scratch == "pasted") {
            *scratch = json!(Scratch::Draft("playground/pasted".into()));
        }
    }
    records.set(RecordKind::Setting, key, &bookmarks);
}
