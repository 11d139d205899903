//! Two renderers that each run at their own pace, and still draw some frames in common.
//!
//! Making them take turns would hold the quick one to the slow one's rate. Letting each draw only the newest frame
//! would leave no two pictures of the same moment to compare. So one frame at a time is chosen as the next pair: each
//! worker draws its half as soon as it is free, and otherwise the newest frame.

use std::sync::Arc;

use super::{RenderRequest, RenderWorker, RenderedFrame};
use crate::compare::{self, Comparison};
use crate::scene::{Picture, Scene};
use crate::workspace::Versioned;
use crate::workspace::jobs::{Host, Query, Task};
use crate::workspace::revision::GRACE;
use crate::workspace::session::Session;

#[derive(Clone, PartialEq)]
pub struct Compare {
    pair: [RenderedFrame; 2],
    with_difference: bool,
}

/// Two pictures of one scene.
pub struct Compared {
    pub pair: [RenderedFrame; 2],
    pub comparison: Comparison,
    pub difference: Option<Arc<Picture>>,
}

impl Task for Compare {
    type Output = Compared;

    fn run(&self, _: &mut dyn Host) -> Compared {
        let [a, b] = self.pair.each_ref().map(|frame| &*frame.picture);
        let difference = self.with_difference.then(|| Arc::new(compare::difference(a, b)));
        Compared { pair: self.pair.clone(), comparison: Comparison::of(a, b), difference }
    }
}

pub struct FramePairer {
    pub workers: [RenderWorker; 2],
    pub compared: Option<Compared>,
    next_pair: Option<[Half; 2]>,
    last_pair: Option<[RenderedFrame; 2]>,
    comparing: Query<Compare>,
}

struct Half {
    request: RenderRequest,
    frame: Option<RenderedFrame>,
}

impl Default for FramePairer {
    fn default() -> Self {
        let workers = ["first pane", "second pane"].map(RenderWorker::new);
        Self { workers, compared: None, next_pair: None, last_pair: None, comparing: Query::new("compare") }
    }
}

impl FramePairer {
    pub fn is_busy(&self) -> bool {
        self.comparing.is_busy() || self.workers.iter().any(|worker| worker.query.is_busy())
    }

    pub fn clear(&mut self, session: &mut Session) {
        self.workers.iter_mut().for_each(|worker| worker.clear(session));
        self.forget_pairs(session);
    }

    fn forget_pairs(&mut self, session: &mut Session) {
        self.comparing.cancel(session);
        self.next_pair = None;
        self.last_pair = None;
        self.compared = None;
    }

    /// Takes in what the workers have finished, and says whether one has newly failed.
    pub fn poll(&mut self, session: &mut Session) -> bool {
        if let Some((_, compared)) = self.comparing.poll(session) {
            self.compared = Some(compared);
        }
        let has_failed = self.workers.each_mut().map(|worker| worker.poll(session)).contains(&true);
        if has_failed {
            self.forget_pairs(session);
        }
        has_failed
    }

    /// A frame under way is dropped for the one that is wanted, unless it is of the same shader and its scene
    /// `is_worth_finishing`. A slow worker would never show a moving scene if every frame were dropped.
    pub fn draw(
        &mut self,
        wanted: &[RenderRequest; 2],
        is_worth_finishing: impl Fn(&Versioned<Scene>) -> bool,
        with_difference: bool,
        session: &mut Session,
    ) {
        let worth_finishing = |request: &RenderRequest, wanted: &RenderRequest| {
            request == wanted || (request.same_shader(wanted) && is_worth_finishing(&request.inputs.scene))
        };

        self.collect_halves();
        self.next_pair
            .take_if(|pair| !pair.iter().zip(wanted).all(|(half, wanted)| worth_finishing(&half.request, wanted)));
        if self.next_pair.is_none() && self.workers.iter().all(|worker| worker.error.is_none()) {
            self.next_pair = Some(wanted.clone().map(|request| Half { request, frame: None }));
            self.collect_halves();
        }

        for (side, (worker, wanted)) in self.workers.iter_mut().zip(wanted).enumerate() {
            let goes_on = worker.query.is_busy() && worker.query.asked().is_some_and(|it| worth_finishing(it, wanted));
            if !goes_on {
                let owed = self.next_pair.as_ref().map(|pair| &pair[side]).filter(|half| half.frame.is_none());
                worker.draw(owed.map_or(wanted, |half| &half.request), session);
            }
            if let Some(since) = worker.query.busy_since().filter(|_| !worker.is_late(session.now)) {
                session.wake_at(since + GRACE);
            }
        }

        if let Some(pair) = self.last_pair.clone() {
            self.comparing.follow(Compare { pair, with_difference }, session);
        }
    }

    /// Completes the next pair once both workers have drawn it.
    fn collect_halves(&mut self) {
        let Some(pair) = &mut self.next_pair else { return };
        for (half, worker) in pair.iter_mut().zip(&self.workers) {
            if let Some(frame) = worker.frame.as_ref().filter(|frame| frame.request == half.request) {
                half.frame = Some(frame.clone());
            }
        }
        if let [Half { frame: Some(a), .. }, Half { frame: Some(b), .. }] = pair {
            self.last_pair = Some([a.clone(), b.clone()]);
            self.next_pair = None;
        }
    }
}
