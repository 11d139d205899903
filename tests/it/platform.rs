//! The desktop's workers and its watcher.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use shadebook::platform::native::{DiskWatcher, Threads};
use shadebook::platform::{FileRef, Watcher, Workers};

use crate::support::{Scratch, wait_until};

/// Each job replies with its number. Job 0 then hangs, whatever its cancel flag says, until the sender is dropped.
fn workers() -> (Threads<u32, u32>, mpsc::Sender<()>) {
    let (release, gate) = mpsc::channel();
    let gate = Arc::new(Mutex::new(gate));
    let threads = Threads::new(Arc::new(|| ()), move || {
        let gate = gate.clone();
        Box::new(move |&job: &u32, _, reply| {
            reply(job);
            if job == 0 {
                gate.lock().unwrap().recv().ok();
            }
        })
    });
    (threads, release)
}

#[test]
fn a_stuck_worker_is_replaced_and_only_its_wanted_job_is_run() {
    let (mut workers, _release) = workers();
    workers.start("pane", 0);
    wait_until("the first job hangs", || workers.poll() == [0]);
    assert_eq!(workers.replace_stuck(), None, "a slow job that is still wanted is left alone");
    for job in [1, 2] {
        workers.cancel("pane");
        workers.start("pane", job);
    }
    let mut replies = Vec::new();
    wait_until("a new thread answers", || {
        workers.replace_stuck();
        replies.extend(workers.poll());
        !replies.is_empty()
    });
    assert_eq!(replies, [2]);
}

#[test]
fn shutting_down_finishes_every_write_and_leaves_a_stuck_worker_behind() {
    let (mut workers, release) = workers();
    workers.start("pane", 0);
    wait_until("the first job hangs", || workers.poll() == [0]);
    (1..=50).for_each(|job| workers.start("save", job));
    assert!(!workers.shut_down(&["save"], Duration::from_millis(10)));
    assert_eq!(workers.poll(), Vec::from_iter(1..=50));
    drop(release);
    assert!(workers.shut_down(&[], Duration::from_secs(60)));
}

#[test]
fn the_watcher_sees_saves_by_rename_and_changes_deep_in_a_folder() {
    let scratch = Scratch::new();
    let (file, quiet) = (scratch.write("a.shader", "1"), scratch.write("quiet.shader", "1"));
    let (course, lesson) = (scratch.path("course"), scratch.write("course/1/en.md", "1"));
    let mut watcher = DiskWatcher::new(Arc::new(|| ()));
    watcher.watch([&file, &quiet, &course].map(FileRef::of).into()).unwrap();

    let mut save_and_see = |saved: &Path, reported: &Path| {
        std::fs::read(&quiet).unwrap();
        shadebook::disk::write(saved, b"changed").unwrap();
        wait_until("the change is reported", || {
            let changed = watcher.poll();
            assert!(!changed.contains(&FileRef::of(&quiet)));
            changed.contains(&FileRef::of(reported))
        });
    };
    for _ in 0..2 {
        save_and_see(&file, &file);
        save_and_see(&lesson, &course);
    }
}

#[test]
fn a_watch_outlives_its_folder() {
    let scratch = Scratch::new();
    let file = FileRef::of(scratch.write("project/Assets/own.shader", "0"));
    let mut watcher = DiskWatcher::new(Arc::new(|| ()));
    watcher.watch(BTreeSet::from([file.clone()])).unwrap();
    let mut sees = |what: &str, change: &dyn Fn()| {
        // Whatever the last change still had to say.
        wait_until("quiet", || {
            std::thread::sleep(Duration::from_millis(100));
            watcher.poll().is_empty()
        });
        change();
        wait_until(what, || watcher.poll().contains(&file));
    };
    for _ in 0..2 {
        sees("the folder goes", &|| std::fs::remove_dir_all(scratch.path("project")).unwrap());
        sees("it comes back", &|| drop(scratch.write("project/Assets/own.shader", "1")));
        sees("the file changes", &|| drop(scratch.write("project/Assets/own.shader", "2")));
    }
}
