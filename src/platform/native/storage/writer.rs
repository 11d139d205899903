//! The thread that writes changes out, so that the window never waits for the disk.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::Shared;
use super::folder::Folder;
use crate::files::Error;
use crate::platform::{StorageEvent, Wake};

/// Counted from the first unsaved change, not the last: steady typing must not put a save off.
const DELAY: Duration = Duration::from_millis(250);
const RETRY_DELAY: Duration = Duration::from_secs(1);

enum Request {
    WriteSoon,
    Flush,
    /// Answered by dropping the sender.
    Stop(#[expect(dead_code, reason = "it is only dropped")] Sender<()>),
}

pub struct Writer {
    requests: Sender<Request>,
}

impl Writer {
    pub fn start(folder: Folder, mailbox: Shared, wake: Wake) -> Self {
        let (requests, inbox) = mpsc::channel();
        std::thread::spawn(move || serve(inbox, folder, &mailbox, &*wake));
        Self { requests }
    }

    pub fn write_soon(&self) {
        self.requests.send(Request::WriteSoon).ok();
    }

    pub fn flush(&self) {
        self.requests.send(Request::Flush).ok();
    }

    /// Waits for the last write, and says whether the thread has ended in time.
    pub fn stop(&self, patience: Duration) -> bool {
        let (sender, done) = mpsc::channel();
        self.requests.send(Request::Stop(sender)).ok();
        done.recv_timeout(patience) != Err(RecvTimeoutError::Timeout)
    }
}

fn serve(inbox: Receiver<Request>, mut folder: Folder, mailbox: &Shared, wake: &dyn Fn()) {
    let mut due: Option<Instant> = None;
    let mut was_failing = false;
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

        let failure = write_unsaved(&mut folder, mailbox);
        let is_failing = failure.is_some();
        let mut events = folder.take_events();
        events.extend((is_failing != was_failing).then_some(StorageEvent::Failing(failure)));
        events.extend(matches!(request, Ok(Request::Flush)).then_some(StorageEvent::Flushed));
        if !events.is_empty() {
            mailbox.lock().events.extend(events);
            wake();
        }
        if matches!(request, Ok(Request::Stop(_)) | Err(RecvTimeoutError::Disconnected)) {
            return;
        }
        due = is_failing.then(|| Instant::now() + RETRY_DELAY);
        was_failing = is_failing;
    }
}

/// Gives the last failure. Whatever was not saved goes back into the mailbox.
fn write_unsaved(folder: &mut Folder, mailbox: &Shared) -> Option<Error> {
    let mut unsaved = Vec::from_iter(std::mem::take(&mut mailbox.lock().unsaved));
    // A record that is renamed is written and removed. So removals come last, and wait while any write fails.
    unsaved.sort_by_key(|(_, value)| value.is_none());
    let mut failure = None;
    for (key, value) in unsaved {
        let outcome = match (&value, &failure) {
            (None, Some(error)) => Err(Error::clone(error)),
            _ => folder.save(&key, value.as_ref()),
        };
        if let Err(error) = outcome {
            // A change that came in the meantime is newer.
            mailbox.lock().unsaved.entry(key).or_insert(value);
            failure = Some(error);
        }
    }
    failure
}
