use glam::Vec2;

use crate::input::{PointerId, TouchPhase};
use crate::scene::EntityId;

/// One phase of a finger or of the mouse, as one [`Touchable`](crate::Touchable) sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Touch {
    pub(super) pointer: PointerId,
    pub(super) phase: TouchPhase,
    pub(super) position: Vec2,
    pub(super) delta: Vec2,
    pub(super) world_position: Vec2,
    pub(super) screen_position: Vec2,
    pub(super) screen_start: Vec2,
    pub(super) velocity: Vec2,
    pub(super) heading: Vec2,
    pub(super) fingers: usize,
    pub(super) is_inside: bool,
    pub(super) is_drag: bool,
}

impl Touch {
    /// Which finger it is.
    pub fn pointer(&self) -> PointerId {
        self.pointer
    }

    /// Where it is in its life.
    pub fn phase(&self) -> TouchPhase {
        self.phase
    }

    /// Where it is, in the entity's local space.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// How far it has moved since its last phase, in the space of the entity's parent.
    /// So `move_by(touch.delta())` makes the entity follow the finger.
    pub fn delta(&self) -> Vec2 {
        self.delta
    }

    /// How fast it has moved over the last tenth of a second, in the same space as [`delta`](Self::delta).
    /// It is zero if the finger came to rest first.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The way that it set out when it became a drag, in the entity's local space and of length 1. Zero until then.
    pub fn heading(&self) -> Vec2 {
        self.heading
    }

    /// How many pointers are down on the entity and those below it, with this one.
    pub fn fingers(&self) -> usize {
        self.fingers
    }

    /// The point of the world that it is over, also through a [`CameraView`](crate::CameraView).
    pub fn world_position(&self) -> Vec2 {
        self.world_position
    }

    /// Where it is on screen, in logical units.
    pub fn screen_position(&self) -> Vec2 {
        self.screen_position
    }

    /// Where it went down on screen, in logical units.
    pub fn screen_start(&self) -> Vec2 {
        self.screen_start
    }

    /// Whether it is within the entity's hit shape, or its [least size](crate::Touchable::min_target_size).
    pub fn is_inside(&self) -> bool {
        self.is_inside
    }

    /// Whether it has ever been more than 8 density-independent pixels from where it went down.
    pub fn is_drag(&self) -> bool {
        self.is_drag
    }

    /// Whether it has just been lifted without having been dragged.
    /// It counts even if the entity has moved from under it meanwhile.
    pub fn is_tap(&self) -> bool {
        self.phase == TouchPhase::Up && !self.is_drag
    }

    /// The same touch as a `Cancel`, for a subclass that has used it up to pass to its base.
    #[must_use]
    pub fn cancelled(&self) -> Self {
        Self { phase: TouchPhase::Cancel, ..self.clone() }
    }
}

/// The event that tells an entity's components of a touch that it has heard.
pub(crate) struct Overheard(pub Touch);

/// The root's event, just before a tap ends, with the first entity that will hear it.
pub(crate) struct Tapped(pub Option<EntityId>);

/// The root's event before the screen's `on_back`, which stopping it prevents.
pub(crate) struct Back;

/// The event that the player has gone over to touch, or away from it.
pub(crate) struct InputChanged;

/// What a listener or a [`Touchable`](crate::Touchable) returns, to say whether the event or touch goes on to the
/// next in line.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let dragon = scene.add(Sprite::new());
/// scene.attach(dragon, Health::new(100.0));
/// scene.listen_to(dragon, 1, |damage: &mut Damage, _| {
///     if damage.kind == "fire" { Propagation::Stop } else { Propagation::Continue }
/// });
///
/// scene.send(dragon, Damage::new(40.0).with_kind("fire"));
/// assert_eq!(scene.component::<Health>(dragon).unwrap().current(), 100.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Propagation {
    /// Pass it on.
    Continue,
    /// It ends here.
    Stop,
}

/// A listener that returns nothing lets the event go on.
impl From<()> for Propagation {
    fn from((): ()) -> Self {
        Self::Continue
    }
}
