//! How time runs. The time itself is the scene's.

#[derive(Clone, Debug)]
pub struct Clock {
    pub playing: bool,
    pub speed: f32,
    pub looping: bool,
    /// The lesson's own length, in seconds.
    span: f32,
    /// The end of the time bar: a whole number of spans, which grows as time runs past it.
    end: f32,
}

impl Clock {
    pub const FRAME: f32 = 1.0 / 60.0;
    /// Past a day, an `f32` can no longer tell one frame from the next.
    pub const LATEST: f32 = 86_400.0;

    pub(super) fn new(span: f32, playing: bool, looping: bool) -> Self {
        Self { playing, speed: 1.0, looping, span, end: span }
    }

    pub fn end(&self) -> f32 {
        self.end
    }

    /// The time after `elapsed` seconds of the real world.
    pub(super) fn advance(&mut self, time: f32, elapsed: f32) -> f32 {
        self.reach(time);
        if self.playing { self.shift(time, elapsed * self.speed) } else { time }
    }

    /// Pauses, and gives the time some frames later or earlier.
    pub(super) fn step(&mut self, time: f32, frames: f32) -> f32 {
        self.playing = false;
        self.shift(time, frames * Self::FRAME)
    }

    fn shift(&self, time: f32, by: f32) -> f32 {
        if self.looping { (time + by).rem_euclid(self.end) } else { (time + by).clamp(0.0, Self::LATEST) }
    }

    /// Lengthens the time bar to hold `time`.
    fn reach(&mut self, time: f32) {
        self.end = self.end.max((time / self.span).ceil() * self.span);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_wraps_both_ways() {
        let mut clock = Clock { speed: 2.0, ..Clock::new(6.0, true, true) };
        assert_eq!(clock.advance(5.5, 0.5), 0.5);
        assert_eq!(clock.step(0.0, -30.0), 5.5);
        assert_eq!(clock.advance(1.0, 0.5), 1.0, "stepping pauses");
    }

    #[test]
    fn without_a_loop_the_bar_grows() {
        let mut clock = Clock::new(6.0, true, false);
        let time = clock.advance(5.5, 1.0);
        clock.advance(time, 0.0);
        assert_eq!((time, clock.end()), (6.5, 12.0));
    }
}
