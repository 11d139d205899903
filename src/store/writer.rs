//! The thread that writes changes out, so that the window never waits for the disk.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::folder::Folder;
use super::{Notice, Shared};

/// Counted from the first unsaved change, not the last: steady typing must not put a save off.
const DELAY: Duration = Duration::from_millis(250);
const RETRY_DELAY: Duration = Duration::from_secs(1);

enum Request {
    WriteSoon,
    /// Answered by dropping the sender.
    Flush(Sender<()>),
    Stop,
}

pub struct Writer {
    requests: Sender<Request>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(folder: Folder, state: Shared, wake: impl Fn() + Send + 'static) -> Self {
        let (requests, inbox) = mpsc::channel();
        Self { requests, thread: Some(thread::spawn(move || serve(&inbox, folder, &state, wake))) }
    }

    pub fn write_soon(&self) {
        self.requests.send(Request::WriteSoon).ok();
    }

    pub fn flush(&self) {
        let (sender, done) = mpsc::channel();
        self.requests.send(Request::Flush(sender)).ok();
        done.recv().ok();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.requests.send(Request::Stop).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

fn serve(inbox: &Receiver<Request>, mut folder: Folder, state: &Shared, wake: impl Fn()) {
    let mut due: Option<Instant> = None;
    loop {
        let request = match due {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        if let Ok(Request::WriteSoon) = request
            && Instant::now() < *due.get_or_insert_with(|| Instant::now() + DELAY)
        {
            continue;
        }
        if write_unsaved(&mut folder, state) {
            wake();
        }
        due = state.lock().is_failing.then(|| Instant::now() + RETRY_DELAY);
        match request {
            Ok(Request::Flush(done)) => drop(done),
            Ok(Request::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            Ok(Request::WriteSoon) | Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

/// Says whether the window has something new to show.
fn write_unsaved(folder: &mut Folder, state: &Shared) -> bool {
    let unsaved = std::mem::take(&mut state.lock().unsaved);
    let mut failure = None;
    for (key, value) in unsaved {
        if let Err(error) = folder.save(&key, value.as_ref()) {
            // A change that came in the meantime is newer.
            state.lock().unsaved.entry(key).or_insert(value);
            failure = Some(error);
        }
    }

    let mut state = state.lock();
    let was_failing = std::mem::replace(&mut state.is_failing, failure.is_some());
    state.notices.extend(folder.take_notices());
    state.notices.extend(failure.filter(|_| !was_failing).map(Notice::NotSaved));
    !state.notices.is_empty() || was_failing != state.is_failing
}
