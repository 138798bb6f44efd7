use footlight::prelude::*;

use super::dusk::LightSource;
use super::{CLEARING, LANTERNS};
use crate::{res, style};

const SPEED: f32 = 96.0;
const FRAMES_PER_ROW: usize = 4;
/// How near a lantern's post the hero can come.
const ELBOW_ROOM: f32 = 12.0;

/// The lamplighter, who walks by keys or towards a touch.
pub struct Hero {
    sprite: ImageSprite,
    destination: Option<Vec2>,
    /// `None` while standing.
    walking: Option<Facing>,
}

/// The rows of hero.png.
#[derive(Clone, Copy, PartialEq)]
enum Facing {
    Down,
    Sideways,
    Up,
}

impl Hero {
    pub(super) fn new() -> Self {
        let sprite = style::pixel_art(res::HERO_PNG).with_grid(FRAMES_PER_ROW as u32, 3);
        Self {
            sprite: sprite.with_anchor(Anchor::new(0.5, 22.0 / 24.0)),
            destination: None,
            walking: None,
        }
    }

    pub(super) fn walk_to(&mut self, destination: Vec2) {
        self.destination = Some(destination.clamp(CLEARING.min, CLEARING.max));
    }

    fn next_stride(&mut self, cx: &Context) -> Vec2 {
        let keys = cx.keyboard();
        let heading = keys.direction(Key::Left, Key::Right, Key::Up, Key::Down)
            + keys.direction(Key::A, Key::D, Key::W, Key::S);
        let (position, reach) = (self.position(), SPEED * cx.dt());
        self.destination.take_if(|place| heading != Vec2::ZERO || place.distance(position) < 0.5);
        match self.destination {
            Some(place) => (place - position).clamp_length_max(reach),
            None => heading.normalize_or_zero() * reach,
        }
    }

    fn animate_stride(&mut self, stride: Vec2) {
        let facing = match stride {
            Vec2::ZERO => None,
            Vec2 { x, y } if x.abs() > 0.9 * y.abs() => Some(Facing::Sideways),
            Vec2 { y, .. } => Some(if y < 0.0 { Facing::Up } else { Facing::Down }),
        };
        if facing.is_some() {
            self.set_flip_x(stride.x < 0.0);
        }
        if std::mem::replace(&mut self.walking, facing) == facing {
            return;
        }
        let first =
            facing.map_or(self.frame() / FRAMES_PER_ROW, |row| row as usize) * FRAMES_PER_ROW;
        if facing.is_some() {
            self.set_animation(ImageAnimation::new(first..first + FRAMES_PER_ROW).start_frame(1));
        } else {
            self.clear_animations();
            self.goto_frame(first);
        }
    }
}

#[entity(extends(sprite: ImageSprite), implements(Transformable, LightSource))]
impl Entity for Hero {
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        let stride = self.next_stride(cx);
        let before = self.position();
        self.move_by(stride);
        // A post in the way ends the walk.
        let is_stuck = self.position().distance(before) < 0.01;
        self.destination.take_if(|_| is_stuck);
        self.animate_stride(if is_stuck { Vec2::ZERO } else { stride });
        Activity::Awake
    }
}

/// However the hero is moved, the forest and the lantern posts are out of bounds.
#[inherit]
impl Transformable for Hero {
    fn set_transform(&mut self, transform: Transform) {
        let mut position = transform.position.clamp(CLEARING.min, CLEARING.max);
        if let Some(post) = LANTERNS.into_iter().find(|post| post.distance(position) < ELBOW_ROOM) {
            position = post + (position - post).normalize_or(Vec2::Y) * ELBOW_ROOM;
        }
        self.sprite.set_transform(transform.with_position(position));
    }
}

impl LightSource for Hero {
    fn light_radius(&self) -> f32 {
        90.0
    }
}
