//! A teacher's course keeps its students' work wherever it is, and the first release's saved work opens whole.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use shadebook::language::Language;
use shadebook::platform::Storage;
use shadebook::platform::native::DiskStorage;
use shadebook::store::{Draft, RecordKind};
use shadebook::workspace::{Route, Standing};

use super::driver::{Driver, file, step};
use crate::support::{Scratch, red_shader};

fn in_course(scratch: &Scratch, folder: impl AsRef<Path>) -> Driver {
    let mut driver = Driver::start(scratch.path("data"), Some(&scratch.path(folder)));
    driver.go(step("1.1"));
    driver
}

fn standing(driver: &Driver, number: &str) -> Standing {
    driver.workspace.standing(driver.workspace.library.course.find(number).unwrap())
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

#[test]
fn a_course_is_known_under_any_path_and_through_its_teachers_edits() {
    let (scratch, original) = (Scratch::new(), red_shader(0));
    scratch.course("my-course", &["A", "B", "C"], &original);
    let mut driver = in_course(&scratch, "my-course");
    driver.write(&red_shader(1));
    driver.go(step("1.2"));
    drop(driver);

    scratch.course("usb/copy (2)", &["A", "B", "C"], &original);
    scratch.course("next-week", &["A", "B", "Renamed", "New", "Newer"], &red_shader(9));
    for folder in ["my-course/", "usb/../my-course/.", "usb/copy (2)", "next-week"] {
        let driver = in_course(&scratch, folder);
        assert_eq!((driver.text(), standing(&driver, "1.2")), (&*red_shader(1), Standing::Done), "{folder}");
    }

    scratch.course("elsewhere/my-course", &["X", "Y", "C"], &original);
    let other = in_course(&scratch, "elsewhere/my-course");
    assert_eq!((other.text(), standing(&other, "1.2")), (&*original, Standing::New));
}

#[test]
fn work_that_was_kept_under_several_spellings_of_a_path_is_all_found() {
    let scratch = Scratch::new();
    let course = scratch.course("course", &["A", "B", "C"], &red_shader(0)).display().to_string();
    let own = scratch.write("own.shader", red_shader(0));
    let (storage, mut records) = DiskStorage::open(scratch.path("data"), Arc::new(|| ()));
    let draft = |red| Draft { text: red_shader(red), original: red_shader(0) };
    for (prefix, visited, red) in [(format!("{course}/"), "1.2", 1), (format!("{course}//"), "1.3", 2)] {
        records.set(RecordKind::Setting, &format!("{prefix}bookmarks"), &serde_json::json!({ "step": "1.1" }));
        records.set(RecordKind::Progress, &format!("{prefix}{visited}"), &serde_json::json!({ "visited": true }));
        records.set(RecordKind::Draft, &format!("{prefix}1.1"), &draft(red));
    }
    records.set(RecordKind::Draft, &format!("file:{course}/../own.shader"), &draft(3));
    storage.save(records.take_changes());
    drop(storage);

    // The student opens a copy first, while the course is still in its old place too.
    scratch.course("copy", &["A", "B", "C"], &red_shader(0));
    let mut driver = in_course(&scratch, "copy");
    assert_eq!(["1.2", "1.3"].map(|number| standing(&driver, number)), [Standing::Done; 2]);
    assert!(driver.workspace.editor.document.is_edited());
    let mut drafts = driver.all_drafts();
    drafts.sort();
    assert_eq!(drafts, [1, 2, 3].map(red_shader));
    driver.go(file(&own));
    assert_eq!(driver.text(), red_shader(3));
}

/// The folder was written by the window of commit fdbd5a8, on a computer whose paths do not exist here.
#[test]
fn the_first_releases_saved_work_opens_whole() {
    let (scratch, fixture) = (Scratch::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved-work-1"));
    copy(&fixture.join("data"), &scratch.path("data"));
    copy(&fixture.join("my-course"), &scratch.path("renamed course"));
    let first_line = |driver: &Driver| driver.text().lines().next().unwrap().to_owned();

    for _ in 0..2 {
        let mut driver = Driver::open(&scratch);
        let settings = &driver.workspace.settings;
        assert_eq!((driver.workspace.language(), settings.dark, settings.zoom()), (Language::Chinese, Some(true), 1.1));
        assert_eq!(first_line(&driver), "// pasted");
        assert!(driver.workspace.notices().is_empty() && driver.storage.poll().is_empty());
        let progress = driver.workspace.progress_of(driver.workspace.library.course.find("27.2").unwrap());
        assert_eq!((progress.visited, progress.hints, progress.passed), (true, 1, true));

        let pasted = driver.workspace.activity.route();
        driver.go(step("27.2"));
        assert_eq!(first_line(&driver), "// in a lesson");
        driver.go(Route::Exercise("27.2".into()));
        assert!(driver.workspace.editor.document.is_edited());
        let drafts = driver.all_drafts();
        assert_eq!(drafts.len(), 6);
        for comment in ["// in my file", "// in a template", "// in the teacher's course"] {
            assert!(drafts.iter().any(|draft| draft.starts_with(comment)), "{comment}");
        }
        driver.go(pasted);
        drop(driver);

        let mut driver = Driver::start(scratch.path("data"), Some(&scratch.path("renamed course")));
        assert_eq!((driver.workspace.activity.route(), standing(&driver, "1.1")), (step("1.2"), Standing::Done));
        driver.go(step("1.1"));
        assert_eq!(first_line(&driver), "// in the teacher's course");
        driver.go(step("1.2"));
    }
}
