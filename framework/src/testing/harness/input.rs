use glam::Vec2;

use super::Harness;
use crate::app::SIMULATED_FRAME;
use crate::error::suggestion;
use crate::geometry::Rect;
use crate::input::{Key, MouseButton, PadButton, PointerId, TouchPhase};
use crate::scene::{EntityId, Renderable};
use crate::sprite::TextSprite;
use crate::stage::StageEvent;
use crate::ui::Button;

/// The finger that taps and drags. It is out of the way of those that a test numbers itself.
const GESTURE_FINGER: u64 = u64::MAX;

/// # Playing the player
impl Harness {
    /// Puts a finger down and lifts it, in two frames.
    pub fn tap(&mut self, place: Vec2) {
        self.touch(GESTURE_FINGER, TouchPhase::Down, place);
        self.touch(GESTURE_FINGER, TouchPhase::Up, place);
    }

    /// [Taps](Self::tap) the [`Button`] or [`TextSprite`] that has this text.
    ///
    /// # Panics
    /// If the top screen has none in sight.
    #[track_caller]
    pub fn tap_text(&mut self, text: &str) {
        let buttons =
            self.front_scene().all::<Button>().map(|(handle, button)| (handle.id(), button.text()));
        let labels = self
            .front_scene()
            .all::<TextSprite>()
            .map(|(handle, label)| (handle.id(), label.text()));
        let all = Vec::from_iter(buttons.chain(labels));
        let matching =
            Vec::from_iter(all.iter().filter(|found| found.1 == text).map(|found| found.0));
        let hint = || suggestion(text, all.iter().map(|found| found.1));
        assert!(!matching.is_empty(), "nothing has the text `{text}`{}", hint());
        match matching.into_iter().find(|id| self.is_in_sight(*id)) {
            Some(entity) => self.tap(self.place_of(entity)),
            None => panic!("the text `{text}` is hidden, clipped or off screen"),
        }
    }

    pub(super) fn is_in_sight(&self, entity: EntityId) -> bool {
        let (scene, place) = (self.front_scene(), self.place_of(entity));
        let shows = |id: EntityId| {
            let look = scene[id].as_renderable().map(Renderable::appearance).unwrap_or_default();
            let local =
                scene.screen_transform(id).unwrap_or_default().inverse().transform_point2(place);
            look.visible && look.clip().is_none_or(|clip| clip.contains(local))
        };
        scene.viewport().visible().contains(place) && scene.lineage(entity).all(shows)
    }

    /// Where on screen the middle of an entity's bounds is, or else its origin: the place to tap or drag it by.
    ///
    /// # Panics
    /// If the top screen has no such entity.
    #[track_caller]
    pub fn place_of(&self, entity: impl Into<EntityId>) -> Vec2 {
        let (scene, entity) = (self.front_scene(), entity.into());
        let bounds = scene[entity]
            .as_renderable()
            .map(Renderable::bounds)
            .filter(|bounds| !bounds.is_empty());
        let middle = bounds.map(Rect::center).filter(|point| point.is_finite()).unwrap_or_default();
        scene.screen_transform(entity).unwrap_or_default().transform_point2(middle)
    }

    /// Puts a finger down, moves it in a straight line for `seconds`, and lifts it.
    pub fn drag(&mut self, from: Vec2, to: Vec2, seconds: f32) {
        self.touch(GESTURE_FINGER, TouchPhase::Down, from);
        let moves = ((seconds / SIMULATED_FRAME).round() as u32).max(1);
        for done in 1..=moves {
            self.touch(GESTURE_FINGER, TouchPhase::Move, from.lerp(to, done as f32 / moves as f32));
        }
        self.touch(GESTURE_FINGER, TouchPhase::Up, to);
    }

    /// Plays one phase of one finger, in one frame: for holds, cancels and several fingers.
    pub fn touch(&mut self, finger: u64, phase: TouchPhase, place: Vec2) {
        let pixel = self.stage.viewport().screen_to_pixels().transform_point2(place);
        self.play(StageEvent::Touch { pointer: PointerId::Finger(finger), phase, pixel });
    }

    /// Moves the mouse to a place, in one frame.
    pub fn hover(&mut self, place: Vec2) {
        self.play(StageEvent::Hover(
            self.stage.viewport().screen_to_pixels().transform_point2(place),
        ));
    }

    /// Moves the mouse to a place, and presses and releases one of its other buttons, in three frames.
    pub fn click(&mut self, button: MouseButton, place: Vec2) {
        self.hover(place);
        let pixel = self.stage.viewport().screen_to_pixels().transform_point2(place);
        [true, false]
            .into_iter()
            .for_each(|is_down| self.play(StageEvent::MouseButton { button, is_down, pixel }));
    }

    /// Presses and releases a key, in two frames.
    pub fn press(&mut self, key: Key) {
        self.key_down(key);
        self.key_up(key);
    }

    /// Holds a key down, from this one frame on.
    pub fn key_down(&mut self, key: Key) {
        self.play(StageEvent::KeyDown(key));
    }

    /// Releases a key, in one frame.
    pub fn key_up(&mut self, key: Key) {
        self.play(StageEvent::KeyUp(key));
    }

    /// Presses and releases a button of gamepad 0, in two frames. [`send`](Self::send) moves its sticks.
    pub fn press_pad(&mut self, button: PadButton) {
        self.pad_down(button);
        self.pad_up(button);
    }

    /// Holds a button of gamepad 0 down, from this one frame on.
    pub fn pad_down(&mut self, button: PadButton) {
        self.play(StageEvent::PadButton { pad: 0, button, is_down: true });
    }

    /// Releases a button of gamepad 0, in one frame.
    pub fn pad_up(&mut self, button: PadButton) {
        self.play(StageEvent::PadButton { pad: 0, button, is_down: false });
    }

    /// Types text, in one frame.
    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|c| self.send(StageEvent::Char(c)));
        self.frame(SIMULATED_FRAME);
    }

    /// Presses Back, in one frame.
    pub fn back(&mut self) {
        self.play(StageEvent::Back);
    }

    fn play(&mut self, event: StageEvent) {
        self.send(event);
        self.frame(SIMULATED_FRAME);
    }
}
