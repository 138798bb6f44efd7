use glam::{Affine2, DVec2, Vec2};

use crate::geometry::Rect;
use crate::scene::{Context, EntityId, Service};

/// A [`Service`] that keeps the scene's camera on an entity. It sets the camera's position, and leaves
/// its rotation to the game, and its zoom too except during a [`zoom_to`](Self::zoom_to).
///
/// ```
/// # use footlight::{FollowCamera, prelude::*};
/// let mut scene = Scene::new();
/// let hero = scene.add(Sprite::new().at(vec2(2_000.0, 100.0)));
/// scene.add_service(
///     FollowCamera::new(hero)
///         .with_smoothing(0.15)
///         .with_dead_zone(vec2(60.0, 40.0))
///         .with_bounds(Rect::new(0.0, 0.0, 4_000.0, 1_000.0)),
/// );
/// scene.advance(0.1);
/// assert_eq!(scene.camera().position, vec2(2_000.0, 270.0));
///
/// scene.service_mut::<FollowCamera>().unwrap().shake(8.0, 0.3);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(alias("CameraComponent"))]
pub struct FollowCamera {
    /// What it follows. While that is gone, it stays where it is.
    pub target: EntityId,
    /// From the target to the point that it looks at.
    pub offset: Vec2,
    /// The seconds in which it closes half of the distance, at any frame rate. At 0 it does not lag.
    pub smoothing: f32,
    /// The size of a rectangle of the world, in the middle of the screen, within which the target
    /// moves without moving the camera.
    pub dead_zone: Vec2,
    /// The part of the world that it may show. One that is smaller than the screen is centred.
    pub bounds: Rect,
    /// Where it looks, shaking apart. `None` until it has jumped to the target.
    focus: Option<Vec2>,
    shake: Shake,
    zoom: Option<Zoom>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
struct Zoom {
    goal: f32,
    seconds_left: f32,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
struct Shake {
    distance: f32,
    seconds: f32,
    seconds_left: f32,
}

impl FollowCamera {
    /// One that keeps `target` in the very middle.
    pub fn new(target: impl Into<EntityId>) -> Self {
        Self {
            target: target.into(),
            offset: Vec2::ZERO,
            smoothing: 0.0,
            dead_zone: Vec2::ZERO,
            bounds: Rect::EVERYTHING,
            focus: None,
            shake: Shake::default(),
            zoom: None,
        }
    }

    /// Sets the [`offset`](Self::offset) while building.
    #[must_use]
    pub fn with_offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Sets the [`smoothing`](Self::smoothing) while building.
    #[must_use]
    pub fn with_smoothing(self, smoothing: f32) -> Self {
        Self { smoothing, ..self }
    }

    /// Sets the [`dead_zone`](Self::dead_zone) while building.
    #[must_use]
    pub fn with_dead_zone(self, dead_zone: Vec2) -> Self {
        Self { dead_zone, ..self }
    }

    /// Sets the [`bounds`](Self::bounds) while building.
    #[must_use]
    pub fn with_bounds(self, bounds: Rect) -> Self {
        Self { bounds, ..self }
    }

    /// Goes straight to the target before the next frame is drawn, as after a teleport.
    pub fn jump(&mut self) {
        self.focus = None;
    }

    /// Shakes by up to `distance` along each axis, dying away over `seconds`. A stronger shake that is
    /// under way goes on instead. It can show that much past the bounds.
    pub fn shake(&mut self, distance: f32, seconds: f32) {
        if distance.is_finite() && seconds.is_finite() && distance >= self.shake.reach() {
            self.shake = Shake { distance, seconds, seconds_left: seconds };
        }
    }

    /// Changes the camera's zoom to `zoom` over `seconds`, by the same factor in each moment, which looks steady.
    /// It replaces a change that is under way. A zoom that is not positive, or a number that is not finite, is ignored.
    pub fn zoom_to(&mut self, zoom: f32, seconds: f32) {
        if zoom > 0.0 && zoom.is_finite() && seconds.is_finite() {
            self.zoom = Some(Zoom { goal: zoom, seconds_left: seconds });
        }
    }

    fn advance_zoom(&mut self, cx: &mut Context) {
        let Some(Zoom { goal, seconds_left }) = self.zoom.take() else { return };
        let (dt, zoom) = (cx.dt(), &mut cx.camera_mut().zoom);
        let next = *zoom * (goal / *zoom).powf(dt / seconds_left);
        if dt < seconds_left && next.is_finite() {
            (*zoom, self.zoom) = (next, Some(Zoom { goal, seconds_left: seconds_left - dt }));
        } else {
            *zoom = goal;
        }
    }

    fn follow(&mut self, dt: f32, cx: &mut Context) {
        let target = cx.drawn_transform(self.target).map(|placed| placed.translation + self.offset);
        let target = target.filter(|target| target.is_finite());
        let Some(from) = self.focus.or(target) else { return };
        let slack = self.dead_zone.max(Vec2::ZERO) / 2.0;
        let pulled = target.map_or(from, |target| from.max(target - slack).min(target + slack));
        let wanted = held_in_bounds(pulled, self.bounds, cx);
        let lag = if self.smoothing > 0.0 { (-dt / self.smoothing).exp2() } else { 0.0 };
        let focus = held_in_bounds(wanted + (from - wanted) * lag, self.bounds, cx);
        self.focus = Some(focus);
        cx.camera_mut().position = focus + self.shake.offset(cx.elapsed());
    }
}

/// The nearest position from which the scene's camera shows nothing outside `bounds`.
pub(super) fn held_in_bounds(focus: Vec2, bounds: Rect, cx: &Context) -> Vec2 {
    let (camera, screen) = (cx.camera(), cx.viewport());
    let scale = Vec2::splat(camera.zoom.recip());
    let to_world = Affine2::from_scale_angle_translation(scale, camera.rotation, Vec2::ZERO);
    let seen = screen.visible().moved_by(-screen.logical_size() / 2.0).transformed(to_world);
    let (min, max) = (bounds.min - seen.min, bounds.max - seen.max);
    let held = Vec2::select(min.cmple(max), focus.max(min).min(max), (min + max) / 2.0);
    if held.is_finite() { held } else { focus }
}

impl Shake {
    fn reach(self) -> f32 {
        if self.seconds_left > 0.0 { self.distance * self.seconds_left / self.seconds } else { 0.0 }
    }

    /// Waves that never line up, so that the game's random numbers are left alone.
    fn offset(self, time: f64) -> Vec2 {
        let wave = |a: f64, b: f64| 0.6 * (a * time).sin() + 0.4 * (b * time).sin();
        DVec2::new(wave(71.0, 113.0), wave(83.0, 127.0)).as_vec2() * self.reach()
    }
}

impl Service for FollowCamera {
    fn update(&mut self, cx: &mut Context) {
        self.shake.seconds_left -= cx.dt();
        self.advance_zoom(cx);
        self.follow(cx.dt(), cx);
    }

    /// The screen may have moved the target or changed the zoom since.
    fn late_update(&mut self, cx: &mut Context) {
        self.follow(0.0, cx);
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for FollowCamera {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|arguments| arguments.take::<EntityId>("target").map(Self::new)), |camera| {
                /// What it follows.
                param target: EntityId => camera.target;
                /// From the target to the point that it looks at.
                param offset: Vec2 = Vec2::ZERO => camera.offset;
                /// The seconds in which it closes half of the distance.
                param smoothing: f32 = 0.0 => camera.smoothing;
                /// The size of the rectangle within which the target moves freely.
                param dead_zone: Vec2 = Vec2::ZERO => camera.dead_zone;
                /// The part of the world that it may show.
                param bounds: Rect = Rect::EVERYTHING => camera.bounds;
                /// Where it looks, shaking apart.
                state focus: Option<Vec2> => camera.focus;
                /// How it is shaking.
                state shake: Shake => camera.shake;
                /// The change of zoom that is under way.
                state zoom: Option<Zoom> => camera.zoom;
            })
            .service()
        }
    }
}
