#[cfg(feature = "prefab")]
mod kind;

use std::any::Any;
use std::fmt;
use std::rc::Rc;

use crate::assets::SpriteSheet;
use crate::scene::{
    Animatable, AnimatableExt, AnimationHandler, EntityExt, Progress, Signal, Tick,
};
use crate::sprite::ImageSprite;

const DEFAULT_FRAME_DELAY: f32 = 0.1;
/// Frame times are `f32`, so six sixtieths of a second can fall a hair short of a tenth.
const FRAME_TOLERANCE: f64 = 1e-4;
/// Of the frames that one tick passes, so many send their events.
const MAX_EVENT_STEPS: u64 = 10_000;

/// How an [`ImageAnimation`] goes through its list of frames.
///
/// ```
/// # use footlight::prelude::*;
/// # let sheet = Image::from_fn(4, 1, |_, _| Color::WHITE);
/// let opening = ImageAnimation::new(0..4).with_trend(Trend::Once);
/// let mut scene = Scene::new();
/// let chest = scene.add(ImageSprite::new(sheet).with_grid(4, 1).with_animation(opening));
/// scene.advance(1.0);
/// assert_eq!(scene[chest].frame(), 3);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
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
/// It panics on any other entity, and on a frame or a name that the sprite does not have.
///
/// ```
/// # use footlight::prelude::*;
/// # let sheet = Image::from_fn(6, 1, |_, _| Color::WHITE);
/// let flicker = ImageAnimation::new([3, 4, 5]).with_frame_delay(0.25).with_trend(Trend::PingPong);
/// let mut scene = Scene::new();
/// let flame = scene.add(ImageSprite::new(sheet).with_grid(6, 1).with_animation(flicker));
/// scene.advance(0.8);
/// assert_eq!(scene[flame].frame(), 4);
/// ```
#[derive(Clone, Debug)]
#[doc(alias("AnimatedSprite2D", "SpriteAnimation", "AnimationDrawable"))]
pub struct ImageAnimation {
    frames: Frames,
    /// `None` leaves these to the sheet.
    frame_delay: Option<f32>,
    trend: Option<Trend>,
    start: usize,
    elapsed: f64,
    events: Vec<FrameEvent>,
    /// The first step whose events have not been sent.
    next_step: Option<u64>,
    /// It never finishes, so that `play` can tell that it has been played.
    holds_last_frame: bool,
}

#[derive(Clone)]
struct FrameEvent {
    frame: usize,
    /// The event, if it is one that files can hold.
    #[cfg_attr(not(feature = "prefab"), expect(dead_code))]
    signal: Option<Signal>,
    send: Rc<dyn Fn(&mut Tick)>,
}

impl fmt::Debug for FrameEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FrameEvent({})", self.frame)
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Frames {
    Listed(Box<[usize]>),
    Named(Box<str>),
}

/// An animation's frames in the order and at the pace that one sprite shows them.
struct Timeline<'a> {
    frames: &'a [usize],
    goes_back: bool,
    /// How many steps there are, unless it has no end.
    length: Option<u64>,
    frame_delay: Option<f32>,
    sheet: Option<&'a SpriteSheet>,
}

impl ImageAnimation {
    /// Loops over these frame numbers, at the pace that the sprite's sheet gives them or else at ten
    /// a second.
    ///
    /// # Panics
    /// If there are none.
    #[track_caller]
    pub fn new(frames: impl IntoIterator<Item = usize>) -> Self {
        let frames = Box::from_iter(frames);
        assert!(!frames.is_empty(), "an `ImageAnimation` needs at least one frame");
        Self::of(Frames::Listed(frames))
    }

    /// Plays one of the [animations](SpriteSheet::animation_names) of the sprite's sheet, with the
    /// durations, direction and number of repeats that the sheet gives it.
    pub fn named(name: impl Into<String>) -> Self {
        Self::of(Frames::Named(name.into().into()))
    }

    fn of(frames: Frames) -> Self {
        Self {
            frames,
            frame_delay: None,
            trend: None,
            start: 0,
            elapsed: 0.0,
            events: Vec::new(),
            next_step: None,
            holds_last_frame: false,
        }
    }

    /// Sets how many seconds each frame is shown.
    ///
    /// # Panics
    /// If that is not a positive, finite number.
    #[must_use]
    #[track_caller]
    pub fn with_frame_delay(self, seconds: f32) -> Self {
        assert!(
            seconds > 0.0 && seconds.is_finite(),
            "a frame delay must be above 0 seconds, not {seconds}"
        );
        Self { frame_delay: Some(seconds), ..self }
    }

    /// Sets how the list is gone through.
    #[must_use]
    pub fn with_trend(self, trend: Trend) -> Self {
        Self { trend: Some(trend), ..self }
    }

    /// Starts at this place in the list instead of at 0.
    ///
    /// # Panics
    /// If the list is not that long.
    #[must_use]
    #[track_caller]
    pub fn with_start_frame(self, place: usize) -> Self {
        if let Frames::Listed(frames) = &self.frames {
            let length = frames.len();
            assert!(place < length, "cannot start at place {place} of a list of {length} frames");
        }
        Self { start: place, ..self }
    }

    /// Sends the entity an event each time that the sprite's frame of this number comes, also if a long tick
    /// passes over it: a footstep, or the moment of a blow.
    #[must_use]
    pub fn on_frame(mut self, frame: usize, event: impl Clone + 'static) -> Self {
        self.add_event(frame, event);
        self
    }

    fn add_event(&mut self, frame: usize, event: impl Clone + 'static) {
        let signal = <dyn Any>::downcast_ref(&event).cloned();
        let send = Rc::new(move |tick: &mut Tick| tick.send(tick.me(), event.clone()));
        self.events.push(FrameEvent { frame, signal, send });
    }

    /// How long it takes on a sprite, or one loop of it does. `None` if the sprite cannot play it.
    #[cfg(feature = "prefab")]
    pub(crate) fn seconds_on(&self, sprite: &ImageSprite) -> Option<f64> {
        let timeline = self.timeline(sprite).ok()?;
        Some(timeline.time_of(timeline.length.unwrap_or(timeline.steps_per_loop())))
    }

    /// The step that is due and, once it has ended, how many seconds ago.
    fn due(&self, timeline: &Timeline) -> (u64, Option<f64>) {
        timeline.at(timeline.time_of(self.start as u64) + self.elapsed)
    }

    fn timeline<'a>(&'a self, sprite: &'a ImageSprite) -> Result<Timeline<'a>, String> {
        let sheet = sprite.sheet();
        let (frames, length) = match (&self.frames, sheet) {
            (Frames::Listed(frames), _) => (&**frames, None),
            (Frames::Named(name), Some(sheet)) => {
                sheet.clip(name).map(|clip| (&*clip.frames, clip.length))?
            }
            (Frames::Named(name), None) => {
                return Err(format!("only a sprite from a sheet can play `{name}`"));
            }
        };
        let length = self
            .trend
            .map_or(length, |trend| (trend == Trend::Once).then_some(frames.len() as u64));
        let goes_back = self.trend == Some(Trend::PingPong);
        Ok(Timeline { frames, goes_back, length, frame_delay: self.frame_delay, sheet })
    }
}

impl ImageSprite {
    /// Plays an animation in place of its present [`ImageAnimation`], and leaves other handlers alone. It can be called
    /// on every step with whatever should show: one of the same frames and trend goes on from where it is, at the new
    /// pace, and one that plays once stays on its last frame.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// fn show_gait(hero: &mut ImageSprite, speed: f32) {
    ///     hero.play(ImageAnimation::named(if speed == 0.0 { "stand" } else { "run" }));
    /// }
    /// ```
    pub fn play(&mut self, mut animation: ImageAnimation) {
        animation.holds_last_frame = true;
        let lap = |played: &ImageAnimation| played.timeline(self).map(|line| line.loop_seconds());
        if let Some(present) = self.animation::<ImageAnimation>()
            && (&present.frames, present.trend) == (&animation.frames, animation.trend)
            && let (Ok(old_lap), Ok(new_lap)) = (lap(present), lap(&animation))
        {
            animation.elapsed = present.elapsed * (new_lap / old_lap);
            (animation.start, animation.next_step) = (present.start, present.next_step);
        }
        animation.on_start(self);
        match self.animation_mut() {
            Some(present) => *present = animation,
            None => _ = self.add_animation(animation),
        }
    }
}

impl Timeline<'_> {
    fn steps_per_loop(&self) -> u64 {
        let count = self.frames.len() as u64;
        if self.goes_back { (2 * count - 2).max(1) } else { count }
    }

    fn frame(&self, step: u64) -> usize {
        let last = self.frames.len() as u64 - 1;
        self.frames[(last - last.abs_diff(step % self.steps_per_loop())) as usize]
    }

    fn seconds(&self, step: u64) -> f64 {
        let own =
            || Some(f64::from(self.sheet?.frame(self.frame(step)).0.milliseconds?.max(1)) / 1e3);
        self.frame_delay.map(f64::from).or_else(own).unwrap_or(DEFAULT_FRAME_DELAY.into())
    }

    /// When a step begins.
    fn time_of(&self, step: u64) -> f64 {
        let per_loop = self.steps_per_loop();
        let sum = |steps| (0..steps).map(|step| self.seconds(step)).sum::<f64>();
        let whole_loops =
            if step < per_loop { 0.0 } else { (step / per_loop) as f64 * sum(per_loop) };
        whole_loops + sum(step % per_loop)
    }

    fn loop_seconds(&self) -> f64 {
        self.time_of(self.steps_per_loop())
    }

    fn at(&self, time: f64) -> (u64, Option<f64>) {
        let lenient = time + FRAME_TOLERANCE * self.seconds(0);
        if let Some(length) = self.length.filter(|length| lenient >= self.time_of(*length)) {
            return (length - 1, Some(time - self.time_of(length)));
        }
        let (steps, loop_seconds) = (self.steps_per_loop(), self.loop_seconds());
        let mut left = lenient % loop_seconds;
        let loops = ((lenient - left) / loop_seconds).round() as u64;
        let step = (0..steps).find(|step| {
            left -= self.seconds(*step);
            left < 0.0
        });
        (loops.saturating_mul(steps).saturating_add(step.unwrap_or(steps)), None)
    }
}

impl AnimationHandler for ImageAnimation {
    fn on_start(&mut self, target: &mut dyn Animatable) {
        // The target may be half built, so a mistake is left for `advance` to report.
        if let Some(sprite) = target.cast_mut::<ImageSprite>()
            && let Ok(timeline) = self.timeline(sprite)
            && let first = timeline.frame(self.due(&timeline).0)
            && first < sprite.frame_count()
        {
            sprite.goto_frame(first);
        }
    }

    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        let sprite = target.expect::<ImageSprite>();
        self.elapsed += f64::from(tick.dt());
        let timeline = match self.timeline(sprite) {
            Ok(timeline) => timeline,
            // The sheet has been saved again without it, which is no mistake of the program's.
            Err(message) if sprite.sheet().is_some_and(SpriteSheet::was_reloaded) => {
                log::error!("{message}");
                return Progress::Finished { unused: 0.0 };
            }
            Err(message) => panic!("{message}"),
        };
        let (step, overrun) = self.due(&timeline);
        let first_unsent = self.next_step.unwrap_or(self.start as u64);
        for passed in first_unsent.max(step.saturating_sub(MAX_EVENT_STEPS))..=step {
            let due = self.events.iter().filter(|event| event.frame == timeline.frame(passed));
            due.for_each(|event| (event.send)(tick));
        }
        sprite.goto_frame(timeline.frame(step));
        self.next_step = Some(step.saturating_add(1));
        overrun.filter(|_| !self.holds_last_frame).map_or(Progress::Running, |overrun| {
            Progress::Finished { unused: (overrun as f32).min(tick.dt()).max(0.0) }
        })
    }
}
