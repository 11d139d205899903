//! Two renderers that each run at their own pace, and still meet on the same frame.
//!
//! Making them take turns would hold the quick one to the slow one's rate. Letting each draw only
//! the newest frame would leave no two pictures of the same moment to compare. So one frame at a
//! time is named the meeting: each lane draws it as soon as it is free, and otherwise the newest.

use std::sync::Arc;

use egui::{ColorImage, Context};

use super::render_worker::{RenderRequest, RenderWorker, RenderedFrame};
use crate::app::job::Job;
use crate::compare::{self, Comparison};
use crate::gpu::Gpu;
use crate::ui::widgets::color_image;

pub struct FramePairer {
    pub lanes: [RenderWorker; 2],
    meeting: Option<[Half; 2]>,
    /// The pictures of the last meeting.
    met: Option<[RenderedFrame; 2]>,
    comparing: Job<([RenderedFrame; 2], bool), Compared>,
    pub compared: Option<Compared>,
}

struct Half {
    shot: RenderRequest,
    drawn: Option<RenderedFrame>,
}

/// Two pictures of one scene.
pub struct Compared {
    pub pair: [RenderedFrame; 2],
    pub comparison: Comparison,
    pub difference: Option<Arc<ColorImage>>,
}

impl FramePairer {
    pub fn new(ctx: &Context, gpu: Option<Gpu>) -> Self {
        let comparing = Job::new(ctx, "compare", |(pair, with_difference): &([RenderedFrame; 2], bool), _| {
            let [a, b] = &pair.each_ref().map(RenderedFrame::picture);
            let difference = with_difference.then(|| Arc::new(color_image(&compare::difference(a, b))));
            Compared { pair: pair.clone(), comparison: Comparison::of(a, b), difference }
        });
        Self {
            lanes: [RenderWorker::new(ctx, gpu), RenderWorker::new(ctx, None)],
            meeting: None,
            met: None,
            comparing,
            compared: None,
        }
    }

    pub fn clear(&mut self) {
        self.lanes.iter_mut().for_each(RenderWorker::clear);
        self.forget_comparison();
    }

    fn forget_comparison(&mut self) {
        self.comparing.cancel();
        (self.meeting, self.met, self.compared) = (None, None, None);
    }

    /// Takes in what the workers have finished, and says whether a lane has newly failed.
    pub fn poll(&mut self) -> bool {
        if let Some(answer) = self.comparing.poll() {
            self.compared = answer.output.ok();
        }
        let failed = self.lanes.each_mut().map(RenderWorker::poll).contains(&true);
        if failed {
            self.forget_comparison();
        }
        failed
    }

    /// While the scene is `moving`, a frame under way is finished, or a slow lane would never show
    /// one. Otherwise it is dropped for the frame that is wanted.
    pub fn draw(&mut self, wanted: &[RenderRequest; 2], moving: bool, with_difference: bool) {
        let worth_finishing = |shot: &RenderRequest, wanted: &RenderRequest| {
            if moving { shot.same_shader(wanted) } else { shot == wanted }
        };

        self.note_arrivals();
        self.meeting.take_if(|halves| !halves.iter().zip(wanted).all(|(half, shot)| worth_finishing(&half.shot, shot)));
        if self.meeting.is_none() && self.lanes.iter().all(|lane| lane.trouble.is_none()) {
            self.meeting = Some(wanted.clone().map(|shot| Half { shot, drawn: None }));
            self.note_arrivals();
        }

        for (side, (lane, wanted)) in self.lanes.iter_mut().zip(wanted).enumerate() {
            if lane.busy_for().is_none() || !lane.asked().is_some_and(|asked| worth_finishing(&asked, wanted)) {
                let owed = self.meeting.as_ref().map(|halves| &halves[side]).filter(|half| half.drawn.is_none());
                lane.draw(owed.map_or(wanted, |half| &half.shot));
            }
        }

        let request = self.met.clone().map(|pair| (pair, with_difference));
        if let Some(request) = request.filter(|request| self.comparing.latest().as_deref() != Some(request)) {
            self.comparing.follow_with(request);
        }
    }

    /// Ends the meeting once both lanes have drawn it.
    fn note_arrivals(&mut self) {
        let Some(halves) = &mut self.meeting else { return };
        for (half, lane) in halves.iter_mut().zip(&self.lanes) {
            if let Some(drawn) = lane.drawn.as_ref().filter(|drawn| drawn.shot == half.shot) {
                half.drawn = Some(drawn.clone());
            }
        }
        if let [Half { drawn: Some(a), .. }, Half { drawn: Some(b), .. }] = halves {
            self.met = Some([a.clone(), b.clone()]);
            self.meeting = None;
        }
    }
}
