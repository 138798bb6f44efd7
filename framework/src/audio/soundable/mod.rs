//! The components that sound from a place, and that listen from one.

#[cfg(feature = "prefab")]
mod kind;

use std::mem;

use super::Playback;
use super::playback::{as_pitch, as_volume};
use super::soundscape::{Emitter, Soundscape};
use crate::scene::{Activity, Component, Context, Entity};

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
///     cx.attach(hero, Ears::new());
/// }
/// ```
#[derive(Debug, Default)]
#[doc(alias("AudioStreamPlayer2D"))]
pub struct Soundable {
    waiting: Vec<Playback>,
    should_stop: bool,
    new_volume: Option<f32>,
    new_pitch: Option<f32>,
    /// The loops that it is playing, once it has been attached.
    loops: Option<Vec<Playback>>,
    /// What it was made to play.
    #[cfg(feature = "prefab")]
    first: kind::Recipe,
}

/// A component that makes its owner the listener of the scene's placed sounds. Of several, the one that
/// was attached last counts. It needs the feature `audio`.
///
/// ```
/// # use footlight::{Ears, prelude::*};
/// let mut scene = Scene::new();
/// let hero = scene.add(TextSprite::new("@"));
/// // Sounds are now heard from the hero, wherever the camera is.
/// scene.attach(hero, Ears::new());
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ears;

impl Ears {
    /// One for the entity that listens.
    pub fn new() -> Self {
        Self
    }
}

impl Soundable {
    /// One that is silent for now.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that plays a sound once it is attached.
    #[track_caller]
    pub fn playing(playback: impl Into<Playback>) -> Self {
        let playback = playback.into();
        Self {
            #[cfg(feature = "prefab")]
            first: kind::Recipe::of(&playback),
            waiting: vec![playback],
            ..Self::default()
        }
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
        (self.should_stop, self.new_volume, self.new_pitch) = (true, None, None);
        self.waiting.clear();
        self.loops.iter_mut().for_each(Vec::clear);
    }

    fn flush(&mut self, cx: &mut Context) {
        let (volume, pitch) = (self.new_volume.take(), self.new_pitch.take());
        let loops = self.loops.get_or_insert_default();
        if self.should_stop || !self.waiting.is_empty() || volume.or(pitch).is_some() {
            let (source, soundscape) = (Emitter::Entity(cx.me()), Soundscape::of(cx));
            if mem::take(&mut self.should_stop) {
                soundscape.end(|other| *other == source);
            }
            self.waiting.drain(..).for_each(|playback| soundscape.add(source, playback));
            for Playback { controls, .. } in soundscape.playbacks_of(source) {
                controls.volume = volume.unwrap_or(controls.volume);
                controls.pitch = pitch.unwrap_or(controls.pitch);
            }
            *loops = soundscape
                .playbacks_of(source)
                .filter(|own| own.is_looping)
                .map(|own| own.clone())
                .collect();
        }
    }
}

impl Component for Soundable {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.flush(cx);
    }

    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.stop();
        self.flush(cx);
    }

    fn update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
        self.flush(cx);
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
        Soundscape::of(cx).ears.retain(|ears| *ears != me);
    }
}
