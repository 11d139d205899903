//! Work that the UI thread must not wait for.
//!
//! A job has a thread and room for one waiting request, so a newer request replaces an older one
//! and no backlog can build up.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, mpsc};
use std::thread::JoinHandle;

use egui::{Context, Id};

use crate::language::Language;
use crate::tr;

pub struct Job<Request, Output> {
    desk: Arc<Shared<Request>>,
    answers: mpsc::Receiver<Answer<Request, Output>>,
    worker: Option<JoinHandle<()>>,
}

pub struct Answer<Request, Output> {
    pub request: Request,
    pub output: Result<Output, Panic>,
    /// Counts until the answer has been taken in.
    _ticket: Ticket,
}

/// A bug of ours, which cost one request and not the student's work.
#[derive(Clone, Debug)]
pub struct Panic(String);

impl Panic {
    pub fn message(&self, language: Language) -> String {
        tr!(language, "shadebook hit a fault of its own: {}", "shadebook 自身出现了故障：{}", self.0)
    }
}

/// What the UI thread and the worker share.
struct Shared<Request> {
    tray: Mutex<Mailbox<Request>>,
    wakeup: Condvar,
    cancel: AtomicBool,
    unanswered: Arc<AtomicUsize>,
}

struct Mailbox<Request> {
    latest: Option<Arc<Request>>,
    /// Present until the worker takes up the latest.
    waiting: Option<Ticket>,
    running: bool,
    closed: bool,
}

impl<Request> Shared<Request> {
    fn tray(&self) -> MutexGuard<'_, Mailbox<Request>> {
        self.tray.lock().expect("no work is done under the lock")
    }

    fn hand_in(&self, tray: &mut Mailbox<Request>, request: Request) {
        (tray.latest, tray.waiting) = (Some(Arc::new(request)), Some(Ticket::new(&self.unanswered)));
        self.wakeup.notify_one();
    }

    /// Blocks until there is a request, or the job is dropped.
    fn next(&self) -> Option<(Arc<Request>, Ticket)> {
        let idle = |tray: &mut Mailbox<Request>| tray.waiting.is_none() && !tray.closed;
        let mut tray = self.wakeup.wait_while(self.tray(), idle).ok()?;
        self.cancel.store(false, Ordering::Relaxed);
        tray.running = true;
        tray.latest.clone().zip(tray.waiting.take())
    }
}

impl<Request: Clone + Send + Sync + 'static, Output: Send + 'static> Job<Request, Output> {
    /// `work` may give up once its flag is set, since that answer is thrown away.
    pub fn new(
        ctx: &Context,
        name: &str,
        mut work: impl FnMut(&Request, &AtomicBool) -> Output + Send + 'static,
    ) -> Self {
        let desk = Arc::new(Shared {
            tray: Mutex::new(Mailbox { latest: None, waiting: None, running: false, closed: false }),
            wakeup: Condvar::new(),
            cancel: AtomicBool::new(false),
            unanswered: unanswered(ctx),
        });
        let (sender, answers) = mpsc::channel();
        let (shared, ctx) = (desk.clone(), ctx.clone());
        let serve = move || {
            while let Some((request, ticket)) = shared.next() {
                let output = catch_unwind(AssertUnwindSafe(|| work(&request, &shared.cancel))).map_err(|payload| {
                    let text = payload.downcast_ref::<String>().map(String::as_str);
                    Panic(text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default().to_owned())
                });
                let (request, mut tray) = (Arc::unwrap_or_clone(request), shared.tray());
                tray.running = false;
                let wanted = !shared.cancel.load(Ordering::Relaxed);
                if wanted && sender.send(Answer { request, output, _ticket: ticket }).is_ok() {
                    drop(tray);
                    ctx.request_repaint();
                }
            }
        };
        Self { desk, answers, worker: Some(spawn(name, serve)) }
    }

    /// Starts on `request`, and abandons every earlier one.
    pub fn start(&mut self, request: Request) {
        self.cancel();
        self.follow_with(request);
    }

    /// Lets the running request finish first. For a stream of requests, such as frames, which
    /// would never be answered if each abandoned the one before.
    pub fn follow_with(&mut self, request: Request) {
        self.desk.hand_in(&mut self.desk.tray(), request);
    }

    /// No earlier request will be answered.
    pub fn cancel(&mut self) {
        let mut tray = self.desk.tray();
        (tray.latest, tray.waiting) = (None, None);
        self.desk.cancel.store(true, Ordering::Relaxed);
        self.answers.try_iter().for_each(drop);
    }

    /// The last request made, answered or not. Compare with it to ask only when something changed.
    pub fn latest(&self) -> Option<Arc<Request>> {
        self.desk.tray().latest.clone()
    }

    pub fn amender(&self) -> Amender<Request> {
        Amender(self.desk.clone())
    }

    /// The newest answer since the last call.
    pub fn poll(&mut self) -> Option<Answer<Request, Output>> {
        self.answers.try_iter().last()
    }

    pub fn is_busy(&self) -> bool {
        let tray = self.desk.tray();
        tray.waiting.is_some() || (tray.running && !self.desk.cancel.load(Ordering::Relaxed))
    }
}

impl<Request, Output> Job<Request, Output> {
    /// Abandons all work, and gives the thread, which will soon end.
    pub fn close(&mut self) -> Option<JoinHandle<()>> {
        let mut tray = self.desk.tray();
        (tray.latest, tray.waiting, tray.closed) = (None, None, true);
        self.desk.cancel.store(true, Ordering::Relaxed);
        self.desk.wakeup.notify_one();
        self.worker.take()
    }
}

impl<Request, Output> Drop for Job<Request, Output> {
    fn drop(&mut self) {
        self.close();
    }
}

/// The compiler recurses, so a worker gets as much stack as a main thread.
pub fn spawn<T: Send + 'static>(name: &str, work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    let thread = std::thread::Builder::new().name(name.to_owned()).stack_size(8 << 20);
    thread.spawn(work).expect("the system can start a thread")
}

/// Lets another thread change a job's latest request, without a turn through the UI thread.
pub struct Amender<Request>(Arc<Shared<Request>>);

impl<Request> Amender<Request> {
    /// If `change` gives a request, the job abandons the running one for it.
    pub fn amend(&self, change: impl FnOnce(&Request) -> Option<Request>) {
        let mut tray = self.0.tray();
        if let Some(request) = tray.latest.as_deref().and_then(change) {
            self.0.cancel.store(true, Ordering::Relaxed);
            self.0.hand_in(&mut tray, request);
        }
    }
}

/// Whether every job of the window has been answered, and every answer taken in.
pub fn all_answered(ctx: &Context) -> bool {
    unanswered(ctx).load(Ordering::SeqCst) == 0
}

fn unanswered(ctx: &Context) -> Arc<AtomicUsize> {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Arc<AtomicUsize>>(Id::unique("unanswered requests")).clone())
}

/// Counts one request for as long as it lives.
struct Ticket(Arc<AtomicUsize>);

impl Ticket {
    fn new(count: &Arc<AtomicUsize>) -> Self {
        count.fetch_add(1, Ordering::SeqCst);
        Self(count.clone())
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait<Output: Send + 'static>(job: &mut Job<u32, Output>) -> Answer<u32, Output> {
        job.answers.recv().unwrap()
    }

    #[test]
    fn a_new_request_abandons_the_running_one() {
        let (started, has_started) = mpsc::channel();
        let mut job = Job::new(&Context::default(), "test", move |&number: &u32, cancel| {
            started.send(()).unwrap();
            while number == 0 && !cancel.load(Ordering::Relaxed) {
                std::thread::yield_now();
            }
            number * 2
        });
        job.start(0);
        has_started.recv().unwrap();
        job.start(21);
        assert_eq!(wait(&mut job).output.unwrap(), 42);
    }

    #[test]
    fn another_thread_amends_the_latest_request_unless_it_was_cancelled() {
        let mut job = Job::new(&Context::default(), "test", |&number: &u32, _| number * 2);
        job.start(20);
        assert_eq!(wait(&mut job).output.unwrap(), 40);
        let amender = job.amender();
        std::thread::spawn(move || amender.amend(|number| Some(number + 1))).join().unwrap();
        assert_eq!((wait(&mut job).output.unwrap(), job.latest()), (42, Some(Arc::new(21))));
        job.cancel();
        job.amender().amend(|number| Some(number + 1));
        assert_eq!(job.latest(), None);
    }

    #[test]
    fn a_panic_becomes_a_message_and_the_job_goes_on() {
        let ctx = Context::default();
        let mut job = Job::new(&ctx, "test", |&number: &u32, _| 6 / number);
        job.start(0);
        assert!(wait(&mut job).output.unwrap_err().message(Language::English).contains("divide by zero"));
        job.start(2);
        assert_eq!(wait(&mut job).output.unwrap(), 3);
        assert!(all_answered(&ctx));
    }
}
