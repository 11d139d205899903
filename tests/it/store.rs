//! Saved work, and everything that might lose it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use shadebook::language::Language;
use shadebook::store::{Draft, Notice, Store};

use crate::support::{Scratch, wait_until};

/// A test that needs a second process runs itself again, with the store's folder in this variable.
const CHILD: &str = "SHADEBOOK_TEST_STORE";

fn open(folder: impl Into<PathBuf>) -> Store {
    Store::open(folder, || ())
}

fn draft(text: impl Into<String>) -> Draft {
    Draft { text: text.into(), original: "the lesson's code".into() }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn this_test_again(mut command: Command, folder: &Path) -> Command {
    let test = std::thread::current().name().unwrap().to_owned();
    command.args(["--exact", &test, "--nocapture"]).env(CHILD, folder).stdout(Stdio::null()).stderr(Stdio::piped());
    command
}

#[test]
fn work_comes_back_under_any_key() {
    let (scratch, long) = (Scratch::new(), "/课程/".repeat(200));
    let keys = ["27.3", "27_3", "a", "A", "../../out", "", "CON", &long];
    let store = open(scratch.folder());
    for key in keys {
        store.set_draft(key, draft(format!("// \"{key}\"\r\n\0")));
    }
    store.set_progress("27.3", &[true, false]);
    store.set_setting("language", &Language::Chinese);
    store.set_draft("reset", draft("gone"));
    store.flush();
    store.remove_draft("reset");
    drop(store);

    let store = open(scratch.folder());
    for key in keys {
        assert_eq!(store.draft(key), Some(draft(format!("// \"{key}\"\r\n\0"))));
    }
    assert_eq!(store.progress("27.3"), Some([true, false]));
    assert_eq!(store.setting("language"), Some(Language::Chinese));
    assert_eq!(store.draft("reset"), None);
    assert!(store.take_notices().is_empty() && !store.interrupted());
}

#[test]
fn the_documented_format_is_read_and_keeps_the_lesson_that_a_draft_began_from() {
    let scratch = Scratch::new();
    let record = r#"{"version": 1, "key": "a", "window": "1-2", "value": {"text": "mine", "original": "old lesson"}}"#;
    // FNV-1a's published hash of "a".
    scratch.write("drafts/a-af63dc4c8601ec8c.json", record);
    assert_eq!(open(scratch.folder()).draft("a"), Some(Draft { text: "mine".into(), original: "old lesson".into() }));
}

#[test]
fn steady_typing_is_saved_without_being_asked() {
    let scratch = Scratch::new();
    let (store, mut text) = (open(scratch.folder()), String::new());
    wait_until("the draft is on disk", || {
        text.push('x');
        store.set_draft("28.4", draft(&text));
        open(scratch.folder()).draft("28.4").is_some()
    });
}

#[test]
fn two_hundred_kills_lose_nothing_that_was_saved() {
    let numbered = |number: u32| draft(format!("{number}\n").repeat(5000));
    let number_in =
        |store: &Store| store.draft("28.4").map_or(0, |draft| draft.text.lines().next().unwrap().parse().unwrap());
    if let Some(folder) = env::var_os(CHILD) {
        let store = open(folder);
        for number in number_in(&store) + 1.. {
            store.set_draft("28.4", numbered(number));
            store.set_progress("28.4", &number);
            store.flush();
            eprintln!("{number}");
        }
    }

    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(5));
    for _ in 0..200 {
        let mut child = this_test_again(Command::new(env::current_exe().unwrap()), scratch.folder()).spawn().unwrap();
        let mut saved = BufReader::new(child.stderr.take().unwrap()).lines().map(|line| line.unwrap().parse().unwrap());
        let first: u32 = saved.next().unwrap();
        std::thread::sleep(Duration::from_micros(random.u64(..5000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let last = saved.fold(first, u32::max);

        let store = open(scratch.folder());
        assert!(number_in(&store) >= last && store.progress("28.4") >= Some(last));
        assert_eq!(store.draft("28.4"), Some(numbered(number_in(&store))));
        assert!(store.take_notices().is_empty() && store.interrupted());
    }
    assert!(files_in(&scratch.path("drafts")).len() <= 2, "unfinished writes are cleared away");
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_last_draft() {
    if let Some(folder) = env::var_os(CHILD) {
        let store = open(folder);
        store.set_draft("28.4", draft("long".repeat(10_000)));
        store.flush();
        return assert!(matches!(store.take_notices()[..], [Notice::NotSaved(_)]));
    }
    let scratch = Scratch::new();
    open(scratch.folder()).set_draft("28.4", draft("short"));
    let mut cramped = Command::new("sh");
    cramped.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" "$@""#]).arg(env::current_exe().unwrap());
    let child = this_test_again(cramped, scratch.folder()).output().unwrap();
    assert!(child.status.success(), "{}", String::from_utf8_lossy(&child.stderr));
    assert_eq!(files_in(&scratch.path("drafts")).len(), 1);
    assert_eq!(open(scratch.folder()).draft("28.4"), Some(draft("short")));
}

#[test]
fn a_failed_save_is_reported_once_and_tried_until_it_works() {
    let scratch = Scratch::new();
    let obstacle = scratch.write("store", "a file where the folder should be");
    let store = open(&obstacle);
    for text in ["first", "second"] {
        store.set_draft("28.4", draft(text));
        store.flush();
    }
    assert!(store.is_failing() && matches!(store.take_notices()[..], [Notice::NotSaved(_)]));
    assert_eq!(store.draft("28.4"), Some(draft("second")));

    fs::remove_file(&obstacle).unwrap();
    wait_until("saving works again", || !store.is_failing());
    assert_eq!(open(&obstacle).draft("28.4"), Some(draft("second")));
}

#[test]
fn two_windows_keep_each_others_work() {
    let scratch = Scratch::new();
    let windows = [open(scratch.folder()), open(scratch.folder())];
    for round in 0..3 {
        for (store, name) in windows.iter().zip(["left", "right"]) {
            store.set_draft(name, draft(name));
            store.set_progress(name, &true);
            store.set_draft("both", draft(format!("{name} {round}")));
            store.flush();
        }
    }
    let [Notice::OtherDraft { kept }] = &windows[1].take_notices()[..] else { panic!("expected one notice") };
    assert_eq!(fs::read_to_string(kept).unwrap(), "left 2");

    let third = open(scratch.folder());
    assert!(!third.interrupted());
    assert_eq!(third.draft("both"), Some(draft("right 2")));
    for name in ["left", "right"] {
        assert_eq!((third.draft(name), third.progress(name)), (Some(draft(name)), Some(true)));
    }

    windows[0].remove_draft("both");
    windows[0].flush();
    assert!(files_in(&scratch.path("set-aside")).iter().any(|file| fs::read(file).unwrap() == b"right 2"));
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_and_reported() {
    let scratch = Scratch::new();
    open(scratch.folder()).set_draft("28.4", draft("sound"));
    open(scratch.folder()).set_progress("28.4", &true);
    let file = files_in(&scratch.path("drafts")).remove(0);
    let sound = fs::read_to_string(&file).unwrap();

    let (cut, shapeless, newer) =
        (&sound[..40], sound.replace("text", "txet"), sound.replace("\"version\": 1", "\"version\": 2"));
    let flawed = [cut.as_bytes(), b"", b"\xff\0\0", shapeless.as_bytes(), newer.as_bytes()];
    for (bytes, while_open) in flawed.into_iter().flat_map(|bytes| [(bytes, false), (bytes, true)]) {
        let earlier = while_open.then(|| open(scratch.folder()));
        fs::write(&file, bytes).unwrap();
        let store = earlier.unwrap_or_else(|| open(scratch.folder()));
        store.set_draft("28.4", draft(while_open.to_string()));
        store.flush();

        let [notice @ (Notice::Damaged { kept } | Notice::Newer { kept })] = &store.take_notices()[..] else {
            panic!()
        };
        assert_eq!(matches!(notice, Notice::Newer { .. }), bytes == newer.as_bytes());
        assert_eq!(fs::read(kept).unwrap(), bytes);
        assert!(Language::ALL.iter().all(|&language| notice.message(language).contains(kept.to_str().unwrap())));
        assert_eq!(store.progress("28.4"), Some(true));
    }
    assert_eq!(files_in(&scratch.path("set-aside")).len(), 2 * flawed.len());
}

#[test]
fn the_start_after_a_crash_knows_of_it_and_has_the_draft() {
    let scratch = Scratch::new();
    let folder = scratch.folder().to_owned();
    let crash = std::thread::spawn(move || {
        let store = open(folder);
        store.set_draft("28.4", draft("fatal"));
        panic!("the draft brought the window down");
    });
    assert!(crash.join().is_err());

    // A process that another test is just starting shares our locks for a moment.
    wait_until("the crash is noticed", || open(scratch.folder()).interrupted());
    let store = open(scratch.folder());
    assert!(!store.interrupted());
    assert_eq!(store.draft("28.4"), Some(draft("fatal")));

    store.abandon();
    drop(store);
    wait_until("the abandoned session is noticed", || open(scratch.folder()).interrupted());
}
