//! Saved work, and everything that might lose it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{env, fs};

use serde_json::{Value, json};
use shadebook::language::Language;
use shadebook::platform::native::DiskStorage;
use shadebook::platform::{Ending, Storage, StorageEvent};
use shadebook::store::{Draft, RecordKind, Records, merge_progress};

use crate::support::{Scratch, wait_until};

/// A test that needs a second process runs itself again, with the store's folder in this variable.
const CHILD: &str = "SHADEBOOK_TEST_STORE";

/// A window's records with their storage.
struct Store {
    records: Records,
    storage: DiskStorage,
    wakes: mpsc::Receiver<()>,
}

fn open(folder: impl Into<PathBuf>) -> Store {
    let (wake, wakes) = mpsc::channel();
    let (storage, records) = DiskStorage::open(folder, Arc::new(move || _ = wake.send(())));
    Store { records, storage, wakes }
}

impl Store {
    fn set(&mut self, kind: RecordKind, key: &str, value: &impl serde::Serialize) {
        self.records.set(kind, key, value);
        self.storage.save(self.records.take_changes());
    }

    fn set_draft(&mut self, key: &str, draft: Draft) {
        self.set(RecordKind::Draft, key, &draft);
    }

    fn remove_draft(&mut self, key: &str) {
        self.records.remove(RecordKind::Draft, key);
        self.storage.save(self.records.take_changes());
    }

    fn draft(&self, key: &str) -> Option<Draft> {
        self.records.draft(key)
    }

    fn progress<T: serde::de::DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.records.get(RecordKind::Progress, key)
    }

    /// Waits for the write, and gives all else that the storage has had to say.
    fn flush(&self) -> Vec<StorageEvent> {
        self.storage.flush();
        let mut events = Vec::new();
        while events.extract_if(.., |event| matches!(event, StorageEvent::Flushed)).count() == 0 {
            self.wakes.recv().unwrap();
            events.extend(self.storage.poll());
        }
        events
    }

    fn interrupted(&self) -> bool {
        self.storage.last_ending() == Ending::Interrupted
    }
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
    let mut store = open(scratch.folder());
    for key in keys {
        store.set_draft(key, draft(format!("// \"{key}\"\r\n\0")));
    }
    store.set(RecordKind::Progress, "27.3", &[true, false]);
    store.set(RecordKind::Setting, "language", &Language::Chinese);
    store.set_draft("reset", draft("gone"));
    store.flush();
    store.remove_draft("reset");
    drop(store);

    let store = open(scratch.folder());
    for key in keys {
        assert_eq!(store.draft(key), Some(draft(format!("// \"{key}\"\r\n\0"))));
    }
    assert_eq!(store.progress("27.3"), Some([true, false]));
    assert_eq!(store.records.get(RecordKind::Setting, "language"), Some(Language::Chinese));
    assert_eq!(store.draft("reset"), None);
    assert!(store.storage.poll().is_empty() && !store.interrupted());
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
    let (mut store, mut text) = (open(scratch.folder()), String::new());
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
        let mut store = open(folder);
        for number in number_in(&store) + 1.. {
            store.set_draft("28.4", numbered(number));
            store.set(RecordKind::Progress, "28.4", &number);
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
        assert!(store.storage.poll().is_empty() && store.interrupted());
    }
    assert!(files_in(&scratch.path("drafts")).len() <= 2, "unfinished writes are cleared away");
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_last_draft() {
    if let Some(folder) = env::var_os(CHILD) {
        let mut store = open(folder);
        store.set_draft("28.4", draft("long".repeat(10_000)));
        return assert!(matches!(store.flush()[..], [StorageEvent::Failing(Some(_))]));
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
    let mut store = open(&obstacle);
    let mut events = Vec::new();
    for text in ["first", "second"] {
        store.set_draft("28.4", draft(text));
        events.extend(store.flush());
    }
    assert!(matches!(events[..], [StorageEvent::Failing(Some(_))]));
    assert_eq!(store.draft("28.4"), Some(draft("second")));

    fs::remove_file(&obstacle).unwrap();
    wait_until("saving works again", || matches!(store.storage.poll()[..], [StorageEvent::Failing(None)]));
    assert_eq!(open(&obstacle).draft("28.4"), Some(draft("second")));
}

#[test]
fn two_windows_keep_each_others_work() {
    let scratch = Scratch::new();
    let mut windows = [open(scratch.folder()), open(scratch.folder())];
    let mut events = Vec::new();
    for round in 0..3 {
        for (store, name) in windows.iter_mut().zip(["left", "right"]) {
            store.set_draft(name, draft(name));
            store.set(RecordKind::Progress, name, &true);
            store.set_draft("both", draft(format!("{name} {round}")));
            events.extend(store.flush().into_iter().filter(|_| name == "right"));
        }
    }
    let [StorageEvent::OtherDraft { kept }] = &events[..] else { panic!("expected one notice") };
    assert_eq!(fs::read_to_string(kept.as_str()).unwrap(), "left 2");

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
fn a_damaged_file_is_set_aside_and_reported() {
    let scratch = Scratch::new();
    open(scratch.folder()).set_draft("28.4", draft("sound"));
    open(scratch.folder()).set(RecordKind::Progress, "28.4", &true);
    let file = files_in(&scratch.path("drafts")).remove(0);
    let sound = fs::read_to_string(&file).unwrap();

    let (cut, shapeless) = (&sound[..40], sound.replace("text", "txet"));
    let flawed = [cut.as_bytes(), b"", b"\xff\0\0", shapeless.as_bytes()];
    for (bytes, while_open) in flawed.into_iter().flat_map(|bytes| [(bytes, false), (bytes, true)]) {
        let earlier = while_open.then(|| open(scratch.folder()));
        fs::write(&file, bytes).unwrap();
        let mut store = earlier.unwrap_or_else(|| open(scratch.folder()));
        store.set_draft("28.4", draft(while_open.to_string()));
        let [StorageEvent::Damaged { kept }] = &store.flush()[..] else { panic!("expected one notice") };
        assert_eq!(fs::read(kept.as_str()).unwrap(), bytes);
        assert_eq!(store.progress("28.4"), Some(true));
    }
    assert_eq!(files_in(&scratch.path("set-aside")).len(), 2 * flawed.len());
}

#[test]
fn the_start_after_a_crash_knows_of_it_and_has_the_draft() {
    let scratch = Scratch::new();
    let folder = scratch.folder().to_owned();
    let crash = std::thread::spawn(move || {
        let mut store = open(folder);
        store.set_draft("28.4", draft("fatal"));
        panic!("the draft brought the window down");
    });
    assert!(crash.join().is_err());

    // A process that another test is just starting shares our locks for a moment.
    wait_until("the crash is noticed", || open(scratch.folder()).interrupted());
    let store = open(scratch.folder());
    assert!(!store.interrupted());
    assert_eq!(store.draft("28.4"), Some(draft("fatal")));

    store.storage.close(Ending::Interrupted, Duration::MAX);
    drop(store);
    wait_until("the abandoned session is noticed", || open(scratch.folder()).interrupted());
}

#[test]
fn a_newer_versions_record_stays_where_it_is_and_our_own_is_kept_beside_it() {
    let scratch = Scratch::new();
    open(scratch.folder()).set_draft("28.4", draft("theirs"));
    let file = files_in(&scratch.path("drafts")).remove(0);
    let newer = fs::read_to_string(&file).unwrap().replace("\"version\": 1", "\"version\": 2");
    fs::write(&file, &newer).unwrap();

    let mut store = open(scratch.folder());
    assert_eq!(store.draft("28.4"), None);
    store.set_draft("28.4", draft("ours"));
    assert!(matches!(store.flush()[..], [StorageEvent::Newer]));
    assert_eq!(open(scratch.folder()).draft("28.4"), Some(draft("ours")));
    store.remove_draft("28.4");
    drop(store);
    assert_eq!(open(scratch.folder()).draft("28.4"), None);
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);
}

#[test]
fn a_window_never_takes_back_anothers_progress() {
    let scratch = Scratch::new();
    let [mut first, mut second] = [open(scratch.folder()), open(scratch.folder())];
    first.set(RecordKind::Progress, "28.4", &json!({ "passed": true, "hints": 1, "solved": [0] }));
    first.flush();
    for hints in [2, 3] {
        second.set(RecordKind::Progress, "28.4", &json!({ "passed": false, "hints": hints, "solved": [1] }));
        second.flush();
    }
    assert_eq!(open(scratch.folder()).progress("28.4"), Some(json!({ "passed": true, "hints": 3, "solved": [1, 0] })));
}

#[test]
fn merged_progress_holds_all_of_both() {
    let mut random = fastrand::Rng::with_seed(13);
    let mut progress = || {
        let solved: Vec<_> = (0..4).filter(|_| random.bool()).collect();
        json!({ "passed": random.bool(), "hints": random.u8(..4), "solved": solved })
    };
    for _ in 0..200 {
        let (a, b) = (progress(), progress());
        let merged = merge_progress(&a, &b);
        assert_eq!(merged["passed"], a["passed"] == true || b["passed"] == true);
        assert_eq!(merged["hints"].as_u64(), a["hints"].as_u64().max(b["hints"].as_u64()));
        let has = |progress: &Value, question| progress["solved"].as_array().unwrap().contains(&json!(question));
        assert!((0..4).all(|question| has(&merged, question) == (has(&a, question) || has(&b, question))));
    }
}

#[test]
fn a_renamed_record_is_not_removed_until_its_copy_is_written() {
    let scratch = Scratch::new();
    open(scratch.folder()).set_draft("old", draft("mine"));
    let mut store = open(scratch.folder());
    let new_file = shadebook::store::Key::new(RecordKind::Draft, "renamed").stem() + ".json";
    fs::create_dir(scratch.path("drafts").join(new_file)).unwrap();
    store.records.rename(RecordKind::Draft, "old", "renamed");
    store.storage.save(store.records.take_changes());
    assert!(matches!(store.flush()[..], [StorageEvent::Failing(Some(_))]));
    assert_eq!(open(scratch.folder()).draft("old"), Some(draft("mine")));
}

#[test]
fn closing_need_not_wait_for_a_disk_that_stalls() {
    let scratch = Scratch::new();
    let mut store = open(scratch.folder());
    let lock = fs::File::create(scratch.path("lock")).unwrap();
    lock.lock().unwrap();
    store.set_draft("28.4", draft("mine"));
    assert!(!store.storage.close(Ending::Clean, Duration::from_millis(10)));
    lock.unlock().unwrap();
    assert!(store.storage.close(Ending::Clean, Duration::MAX));
}
