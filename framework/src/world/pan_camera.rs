use std::ops::RangeInclusive;

use glam::Vec2;

use super::follow_camera::held_in_bounds;
use crate::entity;
use crate::geometry::Rect;
use crate::input::{PointerId, TouchPhase};
use crate::scene::{
    Activity, Context, Entity, EntityExt, HitShape, Propagation, Touch, Touchable, Wheel,
};
use crate::sprite::Group;

const USUAL_ZOOMS: [f32; 2] = [0.5, 4.0];
const ZOOM_PER_NOTCH: f32 = 1.2;
/// The rate at which a fling dies away.
const FRICTION: f32 = 5.0;
/// On screen, in units a second.
const SLOWEST_GLIDE: f32 = 10.0;

/// A [`Group`] that lets the player drag, fling and pinch the scene's camera, or zoom it with the wheel, within bounds.
///
/// Add the level below it. A tap then still reaches a tower, and a drag that starts on one pans. Whatever
/// [keeps](Touchable::keeps) its drags, as a slider does, is left alone.
///
/// ```
/// # use footlight::{PanCamera, prelude::*};
/// let mut game = Harness::new(App::new("Map", |cx: &mut Context| {
///     let level = cx.add(PanCamera::new(Rect::new(0.0, 0.0, 2_000.0, 2_000.0)).with_zoom_range(0.5..=3.0));
///     cx.add_to(level, TextSprite::new("X").at(vec2(700.0, 300.0)));
/// }));
/// game.drag(vec2(600.0, 300.0), vec2(400.0, 300.0), 0.5);
/// assert!(game.scene().camera().position.x > 679.0);
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct PanCamera {
    group: Group,
    /// The part of the world that it may show. One that is smaller than the screen is centred.
    pub bounds: Rect,
    zooms: [f32; 2],
    /// Each with where on screen it has moved the camera to.
    fingers: Vec<(PointerId, Vec2)>,
    /// In the world.
    velocity: Vec2,
}

impl PanCamera {
    /// One that zooms from 0.5 to 4.
    pub fn new(bounds: Rect) -> Self {
        Self {
            group: Group::new(),
            bounds,
            zooms: USUAL_ZOOMS,
            fingers: Vec::new(),
            velocity: Vec2::ZERO,
        }
    }

    /// Sets the least and the most zoom.
    #[must_use]
    pub fn with_zoom_range(self, range: RangeInclusive<f32>) -> Self {
        Self { zooms: range.into_inner().into(), ..self }
    }

    /// Zooms, and brings what was at one place on screen to another.
    fn move_camera(&self, [from, to]: [Vec2; 2], factor: f32, cx: &mut Context) {
        let (held, [least, most]) = (cx.screen_to_world(from), self.zooms);
        cx.camera_mut().zoom = (cx.camera().zoom * factor).min(most).max(least);
        let position = cx.camera().position + (held - cx.screen_to_world(to));
        cx.camera_mut().position = held_in_bounds(position, self.bounds, cx);
    }

    /// The middle of the fingers, and how far they are from it.
    fn grip(&self) -> (Vec2, f32) {
        let places = || self.fingers.iter().map(|finger| finger.1);
        let middle = places().sum::<Vec2>() / self.fingers.len() as f32;
        (middle, places().map(|place| place.distance(middle)).sum())
    }
}

#[entity(extends(group: Group), implements(Touchable))]
impl Entity for PanCamera {
    fn on_attach(&mut self, cx: &mut Context) {
        self.listen(cx, 0, |pan, wheel: &mut Wheel, cx| {
            pan.move_camera([wheel.screen_position; 2], ZOOM_PER_NOTCH.powf(-wheel.notches.y), cx);
        });
    }

    /// In every frame, since the game can move the camera and the window can change.
    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        // The camera is the player's, so fast-forward and a pause of time leave it alone.
        let dt = cx.dt_at(1.0);
        let fading = (-FRICTION * dt).exp();
        cx.camera_mut().position += self.velocity * (1.0 - fading) / FRICTION;
        let is_gliding = self.velocity.length() * cx.camera().zoom > SLOWEST_GLIDE;
        self.velocity = if is_gliding { self.velocity * fading } else { Vec2::ZERO };
        self.move_camera([cx.viewport().logical_size() / 2.0; 2], 1.0, cx);
        Activity::Awake
    }
}

impl Touchable for PanCamera {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let known = self.fingers.iter().position(|finger| finger.0 == touch.pointer());
        match (touch.phase(), known) {
            (TouchPhase::Down, _) => {
                self.fingers.push((touch.pointer(), touch.screen_position()));
                self.velocity = Vec2::ZERO;
            }
            (TouchPhase::Move, Some(finger)) if self.captures(touch) => {
                let (from, spread) = self.grip();
                self.fingers[finger].1 = touch.screen_position();
                let (to, new_spread) = self.grip();
                let is_pinch = spread.min(new_spread) > 1.0;
                self.move_camera([from, to], if is_pinch { new_spread / spread } else { 1.0 }, cx);
            }
            (TouchPhase::Up | TouchPhase::Cancel, Some(finger)) => {
                self.fingers.remove(finger);
                if touch.phase() == TouchPhase::Up && touch.is_drag() && self.fingers.is_empty() {
                    self.velocity = -touch.velocity();
                }
            }
            _ => {}
        }
        Propagation::Continue
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere
    }

    fn captures(&self, touch: &Touch) -> bool {
        touch.is_drag() || touch.fingers() > 1
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for PanCamera {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| Ok(Self::new(Rect::EVERYTHING)));
            fields!(kind.base(|pan| &pan.group, |pan| &mut pan.group), |pan| {
                /// The part of the world that it may show.
                param bounds: Rect = Rect::EVERYTHING => pan.bounds;
                /// The least zoom.
                param[positive()] min_zoom: f32 = USUAL_ZOOMS[0] => pan.zooms[0];
                /// The most zoom.
                param[positive()] max_zoom: f32 = USUAL_ZOOMS[1] => pan.zooms[1];
            })
            .entity()
        }
    }
}
