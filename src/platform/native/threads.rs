//! Workers as threads.
//!
//! A thread cannot be stopped from outside, and a driver's compiler never looks at our cancel flag. So a worker that is
//! stuck is left behind, to end when it can, and a new thread takes over its name and its jobs.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::platform::{Wake, Workers};

/// How long a cancelled job may hold up the next one.
const STUCK_AFTER: Duration = Duration::from_secs(1);
/// Each thread that is left behind still takes a core and memory.
const MOST_LEFT_BEHIND: usize = 4;

/// What one thread does with its jobs. It is given a job, that job's cancel flag, and a way to reply.
pub type Runner<Job, Reply> = Box<dyn FnMut(&Job, &AtomicBool, &dyn Fn(Reply))>;

pub struct Threads<Job, Reply> {
    new_runner: Arc<dyn Fn() -> Runner<Job, Reply> + Send + Sync>,
    wake: Wake,
    workers: BTreeMap<&'static str, Worker<Job>>,
    left_behind: Vec<JoinHandle<()>>,
    reply_sender: mpsc::Sender<Reply>,
    replies: mpsc::Receiver<Reply>,
}

struct Assignment<Job> {
    job: Job,
    is_cancelled: AtomicBool,
}

/// The thread holds an assignment until it is done with it, so one that a `Weak` still reaches is unfinished.
struct Worker<Job> {
    inbox: mpsc::Sender<Arc<Assignment<Job>>>,
    thread: JoinHandle<()>,
    is_replaced: Arc<AtomicBool>,
    wanted: Vec<Weak<Assignment<Job>>>,
    /// Oldest first, each with when it was cancelled.
    cancelled: Vec<(Weak<Assignment<Job>>, Instant)>,
}

impl<Job> Worker<Job> {
    fn give(&mut self, assignment: Arc<Assignment<Job>>) {
        self.wanted.retain(|earlier| earlier.strong_count() > 0);
        self.wanted.push(Arc::downgrade(&assignment));
        self.inbox.send(assignment).ok();
    }

    fn cancel(&mut self) {
        self.cancelled.retain(|(earlier, _)| earlier.strong_count() > 0);
        for assignment in self.wanted.drain(..).filter_map(|assignment| assignment.upgrade()) {
            assignment.is_cancelled.store(true, Relaxed);
            self.cancelled.push((Arc::downgrade(&assignment), Instant::now()));
        }
    }

    /// How long a cancelled job has been in the way of a wanted one.
    fn held_up_for(&self) -> Option<Duration> {
        let (_, since) = self.cancelled.iter().find(|(assignment, _)| assignment.strong_count() > 0)?;
        (!self.wanted.is_empty()).then(|| since.elapsed())
    }
}

impl<Job: Send + Sync + 'static, Reply: Send + 'static> Threads<Job, Reply> {
    /// `new_runner` is called on each thread as it starts, which is when its worker gets a first job.
    pub fn new(wake: Wake, new_runner: impl Fn() -> Runner<Job, Reply> + Send + Sync + 'static) -> Self {
        let (reply_sender, replies) = mpsc::channel();
        let new_runner = Arc::new(new_runner);
        Self { new_runner, wake, workers: BTreeMap::new(), left_behind: Vec::new(), reply_sender, replies }
    }

    fn spawn(&self, name: &str) -> Worker<Job> {
        let (inbox, assignments) = mpsc::channel::<Arc<Assignment<Job>>>();
        let is_replaced = Arc::new(AtomicBool::new(false));
        let stop = is_replaced.clone();
        let (new_runner, replies, wake) = (self.new_runner.clone(), self.reply_sender.clone(), self.wake.clone());
        let serve = move || {
            let mut run = new_runner();
            let reply = |reply| replies.send(reply).map_or((), |()| wake());
            for assignment in assignments.iter().take_while(|_| !stop.load(Relaxed)) {
                if !assignment.is_cancelled.load(Relaxed) {
                    run(&assignment.job, &assignment.is_cancelled, &reply);
                }
            }
        };
        // The compiler recurses, so a worker gets as much stack as a main thread.
        let builder = std::thread::Builder::new().name(name.to_owned()).stack_size(8 << 20);
        let thread = builder.spawn(serve).expect("the system can start a thread");
        Worker { inbox, thread, is_replaced, wanted: Vec::new(), cancelled: Vec::new() }
    }

    fn replace(&mut self, name: &'static str) {
        let mut fresh = self.spawn(name);
        let stuck = self.workers.remove(name).expect("only a worker that exists is stuck");
        stuck.is_replaced.store(true, Relaxed);
        stuck.wanted.iter().filter_map(Weak::upgrade).for_each(|assignment| fresh.give(assignment));
        self.left_behind.push(stuck.thread);
        self.workers.insert(name, fresh);
    }
}

impl<Job: Send + Sync + 'static, Reply: Send + 'static> Workers<Job, Reply> for Threads<Job, Reply> {
    fn start(&mut self, name: &'static str, job: Job) {
        let mut worker = self.workers.remove(name).unwrap_or_else(|| self.spawn(name));
        worker.give(Arc::new(Assignment { job, is_cancelled: false.into() }));
        self.workers.insert(name, worker);
    }

    fn cancel(&mut self, name: &'static str) {
        self.workers.get_mut(name).map(Worker::cancel);
    }

    fn poll(&mut self) -> Vec<Reply> {
        self.replies.try_iter().collect()
    }

    fn replace_stuck(&mut self) -> Option<Duration> {
        self.left_behind.retain(|thread| !thread.is_finished());
        let waits = self.workers.iter().filter_map(|(&name, worker)| Some((worker.held_up_for()?, name)));
        let (longest, name) = waits.max()?;
        if longest < STUCK_AFTER {
            return Some(STUCK_AFTER - longest);
        }
        if self.left_behind.len() >= MOST_LEFT_BEHIND {
            return Some(STUCK_AFTER);
        }
        self.replace(name);
        self.replace_stuck()
    }

    fn shut_down(&mut self, finishing: &[&str], patience: Duration) -> bool {
        let mut busy = Vec::new();
        // A thread ends once its inbox has been dropped and is empty.
        for (name, mut worker) in std::mem::take(&mut self.workers) {
            if finishing.contains(&name) {
                busy.push(worker.thread);
            } else {
                worker.cancel();
                self.left_behind.push(worker.thread);
            }
        }
        for thread in busy {
            thread.join().ok();
        }
        let start = Instant::now();
        let have_ended = || self.left_behind.iter().all(JoinHandle::is_finished);
        while !have_ended() && start.elapsed() < patience {
            std::thread::sleep(Duration::from_millis(2));
        }
        have_ended()
    }
}
