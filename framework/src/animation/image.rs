use crate::scene::{Animatable, AnimationHandler, EntityExt, Progress, Tick};
use crate::sprite::ImageSprite;

/// Frame times are `f32`, so six sixtieths of a second can fall a hair short of a tenth.
const FRAME_TOLERANCE: f64 = 1e-4;

/// How an [`ImageAnimation`] goes through its list of frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "prefab", derive(serde::Deserialize))]
#[non_exhaustive]
pub enum Trend {
    /// 0 1 2 0 1 2 …
    #[default]
    Loop,
    /// 0 1 2 1 0 1 …
    PingPong,
    /// 0 1 2, and it finishes when the last has had its time. That frame stays.
    Once,
}

/// Plays frames of an [`ImageSprite`], or of anything that extends one, on game time.
///
/// It panics on any other entity, and on a frame that the sprite does not have.
///
/// ```
/// # use footlight::prelude::*;
/// # let sheet = Image::from_fn(6, 1, |_, _| Color::WHITE);
/// let flicker = ImageAnimation::new([3, 4, 5]).frame_delay(0.25).trend(Trend::PingPong);
/// let mut scene = Scene::new();
/// let flame = scene.add(ImageSprite::new(sheet).with_grid(6, 1).with_animation(flicker));
/// scene.advance(0.8);
/// assert_eq!(scene[flame].frame(), 4);
/// ```
#[derive(Clone, Debug)]
pub struct ImageAnimation {
    frames: Box<[usize]>,
    frame_delay: f32,
    trend: Trend,
    start: usize,
    elapsed: f64,
}

impl ImageAnimation {
    /// Loops over these frame numbers, at ten a second.
    ///
    /// # Panics
    /// If there are none.
    #[track_caller]
    pub fn new(frames: impl IntoIterator<Item = usize>) -> Self {
        let frames = Box::from_iter(frames);
        assert!(!frames.is_empty(), "an `ImageAnimation` needs at least one frame");
        Self { frames, frame_delay: 0.1, trend: Trend::Loop, start: 0, elapsed: 0.0 }
    }

    /// Sets how many seconds each frame is shown.
    ///
    /// # Panics
    /// If that is not a positive, finite number.
    #[must_use]
    #[track_caller]
    pub fn frame_delay(self, seconds: f32) -> Self {
        assert!(
            seconds > 0.0 && seconds.is_finite(),
            "a frame delay must be above 0 seconds, not {seconds}"
        );
        Self { frame_delay: seconds, ..self }
    }

    /// Sets how the list is gone through.
    #[must_use]
    pub fn trend(self, trend: Trend) -> Self {
        Self { trend, ..self }
    }

    /// Starts at this place in the list instead of at 0.
    ///
    /// # Panics
    /// If the list is not that long.
    #[must_use]
    #[track_caller]
    pub fn start_frame(self, place: usize) -> Self {
        let length = self.frames.len();
        assert!(place < length, "cannot start at place {place} of a list of {length} frames");
        Self { start: place, ..self }
    }

    fn place_after(&self, steps: u64) -> usize {
        let last = self.frames.len() as u64 - 1;
        let place = match self.trend {
            Trend::Loop => steps % (last + 1),
            Trend::PingPong => last - last.abs_diff(steps % (2 * last).max(1)),
            Trend::Once => steps.min(last),
        };
        place as usize
    }
}

impl AnimationHandler for ImageAnimation {
    fn on_start(&mut self, target: &mut dyn Animatable) {
        // The target may be half built, so a mistake is left for `advance` to report.
        let first = self.frames[self.start];
        if let Some(sprite) = target.cast_mut::<ImageSprite>().filter(|it| first < it.frame_count())
        {
            sprite.goto_frame(first);
        }
    }

    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        self.elapsed += f64::from(tick.dt());
        let delay = f64::from(self.frame_delay);
        let steps = self.start as f64 + self.elapsed / delay;
        let whole_steps = (steps + FRAME_TOLERANCE) as u64;
        target.expect::<ImageSprite>().goto_frame(self.frames[self.place_after(whole_steps)]);

        if self.trend == Trend::Once && whole_steps >= self.frames.len() as u64 {
            let overrun = (steps - self.frames.len() as f64) * delay;
            return Progress::Finished { unused: (overrun as f32).min(tick.dt()).max(0.0) };
        }
        Progress::Running
    }
}
