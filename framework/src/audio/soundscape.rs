//! Gives each of a scene's placed sounds a voice, as loud as it is where the listener stands.

use glam::Vec2;

use super::{Audio, Playback, Voice};
use crate::scene::{Context, EntityId, Scene, Service};

/// # Placed sound
impl Context<'_> {
    /// Plays a sound from a point of the world, as a [`Soundable`](crate::Soundable) there would, for
    /// something that is about to be removed. It ends with the scene, so give a loop to a `Soundable`. It needs the feature `audio`.
    #[track_caller]
    pub fn play_at(&mut self, point: Vec2, playback: impl Into<Playback>) {
        Soundscape::of(self).add(Emitter::Point(point), playback.into());
    }
}

/// A scene's placed sounds.
pub(super) struct Soundscape {
    audio: Audio,
    placed: Vec<SpatialSound>,
    pub ears: Vec<EntityId>,
    is_covered: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emitter {
    Entity(EntityId),
    Point(Vec2),
}

struct SpatialSound {
    source: Emitter,
    playback: Playback,
    voice: Option<Voice>,
}

impl Soundscape {
    pub fn of<'a>(cx: &'a mut Context) -> &'a mut Self {
        if cx.service::<Self>().is_none() {
            let audio = cx.audio();
            let soundscape =
                Self { audio, placed: Vec::new(), ears: Vec::new(), is_covered: false };
            cx.install(|cx| cx.add_service(soundscape));
        }
        cx.service_mut().expect("it was just added")
    }

    pub fn add(&mut self, source: Emitter, playback: Playback) {
        self.placed.push(SpatialSound { source, playback, voice: None });
    }

    pub fn playbacks_of(&mut self, source: Emitter) -> impl Iterator<Item = &mut Playback> {
        let own = self.placed.iter_mut().filter(move |sound| sound.source == source);
        own.map(|sound| &mut sound.playback)
    }

    pub fn end(&mut self, is_ending: impl Fn(&Emitter) -> bool) {
        let ended = self.placed.extract_if(.., |sound| is_ending(&sound.source));
        ended.filter_map(|sound| sound.voice).for_each(|voice| self.audio.stop(voice, 0.0));
    }
}

impl SpatialSound {
    /// `offset` is from the listener, with x to the right on screen. Returns whether it is still wanted.
    fn follow(&mut self, offset: Vec2, is_paused: bool, audio: &Audio) -> bool {
        let Playback { controls, range: (near, far), is_looping, .. } = self.playback;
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
            audio.set_volume(voice, controls.volume * nearness * nearness);
            audio.set_pitch(voice, controls.pitch);
            audio.set_pan(voice, controls.pan + offset.x / far);
            audio.set_paused(voice, is_paused);
        }
        true
    }
}

impl Service for Soundscape {
    fn late_update(&mut self, cx: &mut Context) {
        let listener = self.ears.last().and_then(|ears| place_of(*ears, cx));
        let listener = listener.unwrap_or(cx.camera().position);
        let upright = Vec2::from_angle(-cx.camera().rotation);
        self.placed.retain_mut(|placed| {
            let (point, is_paused) = match placed.source {
                Emitter::Entity(entity) => {
                    (place_of(entity, cx).unwrap_or(Vec2::NAN), cx.is_paused(entity))
                }
                Emitter::Point(point) => (point, false),
            };
            let offset = upright.rotate(point - listener);
            placed.follow(offset, is_paused || self.is_covered, &self.audio)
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
    let (point, top) = (scene.world_position(entity)?, scene.lineage(entity).last());
    Some(if top == Some(scene.hud()) { scene.screen_to_world(point) } else { point })
}

impl Drop for Soundscape {
    fn drop(&mut self) {
        self.end(|_| true);
    }
}
