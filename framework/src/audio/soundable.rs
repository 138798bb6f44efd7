//! Sounds that come from a place in a scene.

use std::mem;

use glam::Vec2;

use super::playback::{as_pitch, as_volume};
use super::{Audio, Playback, Voice};
use crate::scene::{Activity, Component, Context, Entity, EntityId, Scene, Service};

/// A component whose sounds come from where its owner is. It needs the feature `audio`.
///
/// They are heard from the entity that has [`Ears`], or else from the camera. Within a sound's
/// [range](Playback::with_range), its volume is (1 − t)², where t goes from 0 at `near` to 1 at `far`. Its
/// pan is how far it is to the right on screen, as a part of `far`.
///
/// They stand still while the owner is paused or its screen is covered, and end when it is removed. A
/// loop that is out of range takes no voice, and starts afresh when it comes into range.
///
/// ```
/// # use footlight::{Ears, Playback, Sound, Soundable, prelude::*};
/// fn add_fountain(splash: &Sound, hero: EntityId, cx: &mut Context) {
///     let fountain = cx.add(Sprite::new().at(vec2(300.0, 80.0)));
///     let water = Playback::new(splash).looping().with_range(20.0, 200.0);
///     cx.attach(fountain, Soundable::playing(water));
///     cx.attach(hero, Ears);
/// }
/// ```
#[derive(Debug, Default)]
pub struct Soundable {
    waiting: Vec<Playback>,
    is_hushed: bool,
    new_volume: Option<f32>,
    new_pitch: Option<f32>,
}

/// A component that makes its owner the listener of the scene's placed sounds. Of several, the one that
/// was attached last counts. It needs the feature `audio`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ears;

impl Soundable {
    /// One that is silent for now.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that plays a sound once it is attached.
    #[track_caller]
    pub fn playing(playback: impl Into<Playback>) -> Self {
        Self { waiting: vec![playback.into()], ..Self::default() }
    }

    /// Plays a sound, beside any others, from its owner's next update.
    #[track_caller]
    pub fn play(&mut self, playback: impl Into<Playback>) {
        self.waiting.push(playback.into());
    }

    /// Changes the volume of the sounds that it has.
    pub fn set_volume(&mut self, volume: f32) {
        self.new_volume = Some(as_volume(volume));
    }

    /// Changes the pitch of the sounds that it has, as an engine needs.
    pub fn set_pitch(&mut self, pitch: f32) {
        self.new_pitch = Some(as_pitch(pitch));
    }

    /// Ends all its sounds.
    pub fn stop(&mut self) {
        *self = Self { is_hushed: true, ..Self::default() };
    }

    fn hand_over(&mut self, cx: &mut Context) {
        let (volume, pitch) = (self.new_volume.take(), self.new_pitch.take());
        if self.is_hushed || !self.waiting.is_empty() || volume.or(pitch).is_some() {
            let (source, scape) = (Source::Entity(cx.me()), Soundscape::of(cx));
            if mem::take(&mut self.is_hushed) {
                scape.end(|it| *it == source);
            }
            self.waiting.drain(..).for_each(|playback| scape.add(source, playback));
            for Placed { playback, .. } in scape.placed.iter_mut().filter(|it| it.source == source)
            {
                (playback.volume, playback.pitch) =
                    (volume.unwrap_or(playback.volume), pitch.unwrap_or(playback.pitch));
            }
        }
    }
}

impl Component for Soundable {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.hand_over(cx);
    }

    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.stop();
        self.hand_over(cx);
    }

    fn update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
        self.hand_over(cx);
        Activity::Asleep
    }
}

impl Component for Ears {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        let me = cx.me();
        Soundscape::of(cx).ears.push(me);
    }

    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        let me = cx.me();
        Soundscape::of(cx).ears.retain(|it| *it != me);
    }
}

/// # Placed sound
impl Context<'_> {
    /// Plays a sound from a point of the world, as a [`Soundable`](crate::Soundable) there would, for
    /// something that is about to be removed. It ends with the scene. It needs the feature `audio`.
    #[track_caller]
    pub fn play_at(&mut self, point: Vec2, playback: impl Into<Playback>) {
        Soundscape::of(self).add(Source::Point(point), playback.into());
    }
}

/// A scene's placed sounds.
struct Soundscape {
    audio: Audio,
    placed: Vec<Placed>,
    ears: Vec<EntityId>,
    is_covered: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Entity(EntityId),
    Point(Vec2),
}

struct Placed {
    source: Source,
    playback: Playback,
    voice: Option<Voice>,
}

impl Soundscape {
    fn of<'a>(cx: &'a mut Context) -> &'a mut Self {
        if cx.service::<Self>().is_none() {
            let audio = cx.audio();
            cx.add_service(Self { audio, placed: Vec::new(), ears: Vec::new(), is_covered: false });
        }
        cx.service_mut().expect("it was just added")
    }

    fn add(&mut self, source: Source, playback: Playback) {
        self.placed.push(Placed { source, playback, voice: None });
    }

    fn end(&mut self, is_it: impl Fn(&Source) -> bool) {
        for voice in self.placed.extract_if(.., |it| is_it(&it.source)).filter_map(|it| it.voice) {
            self.audio.stop(voice, 0.0);
        }
    }
}

impl Placed {
    /// `offset` is from the listener, with x to the right on screen. Returns whether it is still wanted.
    fn follow(&mut self, offset: Vec2, is_paused: bool, audio: &Audio) -> bool {
        let Playback { volume, pan, range: (near, far), is_looping, .. } = self.playback;
        let has_ended = self.voice.take_if(|voice| !audio.is_playing(*voice)).is_some();
        let distance = if offset.is_finite() { offset.length() } else { f32::INFINITY };
        let nearness =
            if distance < far { (1.0 - (distance - near) / (far - near)).min(1.0) } else { 0.0 };
        if self.voice.is_none() && !is_looping && (has_ended || nearness == 0.0) {
            return false;
        }
        if nearness == 0.0 && is_looping {
            self.voice.take().into_iter().for_each(|voice| audio.stop(voice, 0.0));
        } else if self.voice.is_some() || !is_paused {
            let voice = *self.voice.get_or_insert_with(|| audio.play(self.playback.clone()));
            audio.set_volume(voice, volume * nearness * nearness);
            audio.set_pitch(voice, self.playback.pitch);
            audio.set_pan(voice, pan + offset.x / far);
            audio.set_paused(voice, is_paused);
        }
        true
    }
}

impl Service for Soundscape {
    fn late_update(&mut self, cx: &mut Context) {
        let listener = self.ears.last().and_then(|it| place_of(*it, cx));
        let listener = listener.unwrap_or(cx.camera().position);
        let upright = Vec2::from_angle(-cx.camera().rotation);
        self.placed.retain_mut(|placed| {
            let (point, is_paused) = match placed.source {
                Source::Entity(entity) => {
                    (place_of(entity, cx).unwrap_or(Vec2::NAN), cx.is_paused(entity))
                }
                Source::Point(point) => (point, false),
            };
            placed.follow(
                upright.rotate(point - listener),
                is_paused || self.is_covered,
                &self.audio,
            )
        });
    }

    fn on_pause(&mut self, cx: &mut Context) {
        self.is_covered = true;
        self.late_update(cx);
    }

    fn on_resume(&mut self, _: &mut Context) {
        self.is_covered = false;
    }
}

/// One in the HUD is at the point of the world that it is seen over.
fn place_of(entity: EntityId, scene: &Scene) -> Option<Vec2> {
    let (point, top) = (
        scene.world_position(entity)?,
        std::iter::successors(Some(entity), |it| scene.parent(*it)).last(),
    );
    Some(if top == Some(scene.hud()) { scene.screen_to_world(point) } else { point })
}

impl Drop for Soundscape {
    fn drop(&mut self) {
        self.end(|_| true);
    }
}
