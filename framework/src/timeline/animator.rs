//! The component that plays a timeline.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Timeline;
use super::file::Clip;
use super::machine::{Facts, level_of};
use super::track::mix;
use crate::animation::ImageAnimation;
use crate::document::Inspector;
use crate::error::{Error, ErrorKind, Result, no_such};
use crate::inspect::{Inspect, KindBuilder, fields};
use crate::prefab::Factory;
use crate::scene::{
    Activity, AnimatableExt, AssetsReloaded, Component, ComponentExt, Context, Entity, EntityExt,
    Signal, Value,
};
use crate::sprite::ImageSprite;

/// Of the clips that are still fading out. One more ends the oldest.
const MOST_CLIPS: usize = 8;
const MOST_LAPS_PER_FRAME: f64 = 1_000.0;

/// A component that plays a [`Timeline`] on its owner and all below that, and changes clips by the timeline's rules. It
/// needs the feature `prefab`.
///
/// A track's name is a field of the owner, such as `"alpha"` or `"Health.max"`, or of a descendant, such as
/// `"body/arm/rotation"`. A field that the present clip does not key goes back to what it was. A clip that the timeline
/// lacks is an animation of the owner's sprite sheet. A name that fits nothing [fails](Context::fail), once.
///
/// ```
/// # use footlight::{Animator, Assets, Factory, Timeline, prelude::*};
/// let assets = Assets::from_files([("door.timeline.ron", r#"(
///     clips: {
///         "shut": (seconds: 0),
///         "open": (seconds: 1, tracks: { "leaf/rotation": [(0, 0), (1, 1.5, QuadOut)] }),
///     },
///     start: "shut",
///     transitions: [(to: "open", when: [Signal("knock")])],
/// )"#)]);
/// let (timeline, factory) = (assets.load::<Timeline>("door.timeline.ron")?, Factory::new(assets));
///
/// let mut scene = Scene::new();
/// let door = scene.add(Group::new());
/// let leaf = scene.add_to(door, Sprite::new());
/// scene.set_name(leaf, "leaf");
/// scene.attach(door, Animator::new(timeline, &factory));
/// scene.send(door, Signal::new("knock"));
/// scene.advance(1.0);
/// assert_eq!(scene[leaf].rotation(), 1.5);
/// # Ok::<(), footlight::Error>(())
/// ```
#[non_exhaustive]
#[doc(alias("AnimationPlayer", "AnimationTree", "state machine"))]
pub struct Animator {
    /// How fast its clips play, which is 1 at first. It cannot be negative.
    pub speed: f32,
    /// The seconds over which one clip fades into the next, unless a transition has its own. The default is 0.
    pub fade: f32,
    timeline: Timeline,
    factory: Factory,
    /// The last is the present one, and those before it are fading out.
    playing: Vec<Playing>,
    /// By track, what each field was before a clip took it.
    rest: BTreeMap<String, Value>,
    variables: BTreeMap<String, f32>,
    heard: Vec<String>,
    /// The names that have failed.
    faulty: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Playing {
    clip: String,
    /// `None` until its first frame.
    time: Option<f64>,
    fade: f32,
    /// The seconds since it began, which `speed` does not change.
    age: f32,
}

impl Playing {
    fn weight(&self) -> f32 {
        if self.age < self.fade { self.age / self.fade } else { 1.0 }
    }

    fn value(&self, clip: &Clip, path: &str, rest: &Value) -> Option<Value> {
        let (time, lap) = (self.time.unwrap_or(0.0), clip.looping.then_some(clip.seconds));
        let time = lap.map_or(time, |lap| time % f64::from(lap));
        Some(clip.tracks.get(path)?.at(time as f32, lap, rest))
    }
}

impl Animator {
    /// One that begins with the timeline's `start`, if it has one. `factory` knows the fields of the game's own kinds.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn new(timeline: impl Into<Timeline>, factory: &Factory) -> Self {
        let (playing, rest, variables, heard, faulty) = Default::default();
        let (timeline, factory) = (timeline.into(), factory.clone());
        Self { speed: 1.0, fade: 0.0, timeline, factory, playing, rest, variables, heard, faulty }
    }

    /// Sets the [`fade`](Self::fade) while building.
    #[must_use]
    pub fn with_fade(self, fade: f32) -> Self {
        Self { fade, ..self }
    }

    /// The name of the present clip.
    pub fn clip(&self) -> Option<&str> {
        self.playing.last().map(|present| &*present.clip).or(self.timeline.data().start.as_deref())
    }

    /// Fades into a clip, unless that is the present one. So it can be called in every frame.
    pub fn play(&mut self, clip: &str) {
        if self.playing.last().is_none_or(|present| present.clip != clip) {
            self.begin(clip, self.fade);
        }
    }

    /// Sets a variable for the conditions of the transitions: a number, or `true` or `false`. A name that is no variable is
    /// one of the owner's fields.
    pub fn set(&mut self, variable: &str, value: impl Into<f64>) {
        self.variables.insert(variable.into(), value.into() as f32);
    }

    fn begin(&mut self, clip: &str, fade: f32) {
        self.playing.drain(..self.playing.len().saturating_sub(MOST_CLIPS - 1));
        self.playing.push(Playing { clip: clip.into(), time: None, fade, age: 0.0 });
    }

    fn fail(&mut self, name: &str, cause: impl fmt::Display, cx: &mut Context) {
        if self.faulty.insert(name.into()) {
            cx.fail(Error::new(ErrorKind::InvalidData, self.timeline.name(), cause));
        }
    }

    /// One lap's, if it loops.
    fn seconds_of(&self, clip: &str, owner: &dyn Entity) -> Option<f64> {
        let own = self.timeline.data().clips.get(clip).map(|clip| clip.seconds.into());
        own.or_else(|| ImageAnimation::named(clip).seconds_on(owner.cast()?))
    }

    fn require(&mut self, clip: &str, owner: &dyn Entity, cx: &mut Context) {
        if self.seconds_of(clip, owner).is_none() {
            let sheet = owner.cast::<ImageSprite>().and_then(ImageSprite::sheet);
            let known = self
                .timeline
                .clip_names()
                .chain(sheet.into_iter().flat_map(|of| of.animation_names()));
            self.fail(clip, no_such("clip", clip, known), cx);
        }
    }

    /// Takes the first transition that is due.
    fn follow_rules(&mut self, owner: &mut dyn Entity, cx: &mut Context) {
        let (timeline, signals) = (self.timeline.clone(), std::mem::take(&mut self.heard));
        let Some(Playing { clip, time, .. }) = self.playing.last() else { return };
        // A frame's time is an `f32`, so sixty of them can fall a hair short of a second.
        let has_ended =
            time.zip(self.seconds_of(clip, owner)).is_some_and(|(time, end)| time >= end - 1e-6);
        let (inspector, mut unknown) = (self.factory.inspect_lent(owner, Some(cx)), None);
        let read = |name: &str| {
            let mut field = || {
                inspector.get(name).map_err(|error| unknown = Some((name.to_owned(), error))).ok()
            };
            self.variables.get(name).copied().or_else(|| field().as_ref().map(level_of))
        };
        let mut facts = Facts { clip, has_ended, signals: &signals, read };
        let due = timeline.data().transitions.iter().find(|rule| rule.is_due(&mut facts));
        if let Some((name, error)) = unknown {
            self.fail(
                &name,
                format_args!("`{name}` has not been set as a variable, and is no field of {error}"),
                cx,
            );
        }
        due.into_iter().for_each(|rule| self.begin(&rule.to, rule.fade.unwrap_or(self.fade)));
    }

    /// Moves the clips on, and sends the signals that the present one passes.
    fn advance(&mut self, owner: &mut dyn Entity, cx: &mut Context) {
        let (dt, Some(Playing { clip: name, time: before, .. })) =
            (cx.dt(), self.playing.last().cloned())
        else {
            return;
        };
        if before.is_none() {
            self.require(&name, owner, cx);
            show_frames(&name, owner);
        }
        let step = f64::from(dt * if self.speed.is_finite() { self.speed.max(0.0) } else { 0.0 });
        for playing in &mut self.playing {
            (playing.time, playing.age) =
                (Some(playing.time.unwrap_or(0.0) + step), playing.age + dt);
        }
        if let Some(covering) = self.playing.iter().rposition(|playing| playing.weight() == 1.0) {
            self.playing.drain(..covering);
        }
        let Some(clip) = self.timeline.data().clips.get(&name) else { return };
        let (now, lap) = (before.unwrap_or(0.0) + step + 1e-6, f64::from(clip.seconds));
        let since = before.map_or(-1e-6, |before| before + 1e-6);
        let laps = if clip.looping {
            [since, now].map(|time| (time / lap).floor().max(0.0))
        } else {
            [0.0; 2]
        };
        for number in laps[0].max(laps[1] - MOST_LAPS_PER_FRAME) as u64..=laps[1] as u64 {
            for (time, signal) in &clip.signals {
                let time = number as f64 * lap + f64::from(*time);
                if since < time && time <= now {
                    cx.send(cx.me(), Signal::new(signal.clone()));
                }
            }
        }
    }

    fn pose(&mut self, owner: &mut dyn Entity, cx: &mut Context) {
        let (timeline, mut released) = (self.timeline.clone(), std::mem::take(&mut self.rest));
        let clips =
            self.playing.iter().filter_map(|playing| timeline.data().clips.get(&playing.clip));
        let paths = BTreeSet::from_iter(clips.flat_map(|clip| clip.tracks.keys()));
        for path in paths {
            let known = released.remove_entry(path);
            let outcome = self.with_field(path, owner, cx, |inspector, field| {
                let rest = known
                    .as_ref()
                    .map_or_else(|| inspector.get(field), |known| Ok(known.1.clone()))?;
                inspector.set(field, &self.value(path, &rest)).map(|()| rest)
            });
            match (outcome, known) {
                (Some(Ok(rest)), None) => _ = self.rest.insert(path.clone(), rest),
                (Some(Err(error)), _) => {
                    self.fail(path, format_args!("the track {path:?}: {error}"), cx)
                }
                (None, None) => {
                    self.fail(path, format_args!("the track {path:?} names no entity"), cx)
                }
                // One that was there may have been removed since, as a limb that is lost.
                (_, known) => self.rest.extend(known),
            }
        }
        for (path, rest) in released {
            self.with_field(&path, owner, cx, |inspector, field| inspector.set(field, &rest));
        }
    }

    fn value(&self, path: &str, rest: &Value) -> Value {
        self.playing.iter().fold(rest.clone(), |under, playing| {
            let clip = self.timeline.data().clips.get(&playing.clip);
            let own = clip.and_then(|clip| playing.value(clip, path, rest));
            mix(&under, own.as_ref().unwrap_or(rest), playing.weight(), rest)
        })
    }

    /// `None` if the path names no entity.
    fn with_field<T>(
        &self,
        path: &str,
        owner: &mut dyn Entity,
        cx: &mut Context,
        work: impl FnOnce(&mut Inspector, &str) -> Result<T>,
    ) -> Option<Result<T>> {
        let Some((names, field)) = path.rsplit_once('/') else {
            return Some(work(&mut self.factory.inspect_lent(owner, Some(cx)), path));
        };
        let child = |parent, name| cx.children(parent).find(|child| cx.name(*child) == Some(name));
        let entity = names.split('/').try_fold(cx.me(), child)?;
        Some(self.factory.inspect(cx, entity).and_then(|mut inspector| work(&mut inspector, field)))
    }
}

/// Starts the sheet's animation of this name from its first frame, if there is one.
fn show_frames(clip: &str, owner: &mut dyn Entity) {
    let frames = ImageAnimation::named(clip);
    if let Some(sprite) =
        owner.cast_mut::<ImageSprite>().filter(|sprite| frames.seconds_on(sprite).is_some())
    {
        sprite.animation_mut().into_iter().for_each(|present| *present = frames.clone());
        sprite.play(frames);
    }
}

impl Component for Animator {
    fn on_attach(&mut self, owner: &mut dyn Entity, cx: &mut Context) {
        self.listen(cx, 0, |animator, signal: &mut Signal, _, _| {
            if !animator.heard.iter().any(|name| name == signal.name()) {
                animator.heard.push(signal.name().into());
            }
        });
        // Hearing it wakes one that had come to rest.
        self.listen(cx, 0, |animator, _: &mut AssetsReloaded, _, _| animator.faulty.clear());
        let timeline = self.timeline.clone();
        for clip in timeline.data().transitions.iter().flat_map(|rule| rule.clips()) {
            self.require(clip, owner, cx);
        }
        if let Some(start) = timeline.data().start.as_ref().filter(|_| self.playing.is_empty()) {
            self.begin(start, 0.0);
        }
    }

    fn update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
        self.follow_rules(owner, cx);
        self.advance(owner, cx);
        self.pose(owner, cx);
        let timeline = self.timeline.data();
        let is_moving = |playing: &Playing| {
            let clip = timeline.clips.get(&playing.clip);
            playing.weight() < 1.0
                || clip.is_some_and(|clip| clip.looping || playing.time < Some(clip.seconds.into()))
        };
        let is_awake = !timeline.transitions.is_empty() || self.playing.iter().any(is_moving);
        if is_awake { Activity::Awake } else { Activity::Asleep }
    }
}

impl fmt::Debug for Animator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Animator").field(&self.timeline).field(&self.clip()).finish()
    }
}

impl Inspect for Animator {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            let factory = arguments.factory.downcast_ref().expect("a factory makes it");
            Ok(Self::new(arguments.take::<Timeline>("timeline")?, factory))
        });
        fields!(kind, |animator| {
            /// Its clips and rules.
            param timeline: Timeline => animator.timeline;
            /// How fast its clips play.
            param[usually(0.0..=4.0)] speed: f32 = 1.0 => animator.speed;
            /// The seconds over which one clip fades into the next.
            param[usually(0.0..=2.0)] fade: f32 = 0.0 => animator.fade;
            /// Numbers by name, for the conditions of its transitions.
            param variables: BTreeMap<String, f32> = BTreeMap::new() => animator.variables;
            /// The present clip. Setting it fades into that.
            state clip: Option<String> => animator.playing.last().map(|present| present.clip.clone()),
                clip.iter().for_each(|clip| animator.play(clip));
            /// That, after those that are fading out.
            state playing: Vec<Playing> = Vec::new() => animator.playing;
            /// What each field was before a clip took it.
            state rest: BTreeMap<String, Value> = BTreeMap::new() => animator.rest;
            /// The signals since the last frame.
            state heard: Vec<String> = Vec::new() => animator.heard;
        })
        .component()
    }
}
