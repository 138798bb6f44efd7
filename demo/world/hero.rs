use footlight::prelude::*;
use footlight::{AreaEntered, Body, Inspect};

use super::dusk::firelight;
use super::facing::Facing;
use crate::{res, style};

const WALKING_SPEED: f32 = 96.0;
const RUNNING_SPEED: f32 = 144.0;
const STRENGTH: f32 = 520.0;
const FRAMES_PER_ROW: usize = 4;

/// The lamplighter, who walks by the controls or towards a touch.
#[derive(Inspect)]
#[inspect(new = Self::new())]
pub struct Hero {
    #[inspect(base)]
    body: MovingEntity<ImageSprite>,
    #[inspect(state)]
    destination: Option<Vec2>,
    #[inspect(state)]
    facing: Facing,
    #[inspect(state)]
    is_walking: bool,
    /// Where the last stride began, and its direction.
    #[inspect(state)]
    last_stride: (Vec2, Vec2),
}

impl Hero {
    pub(super) fn new() -> Self {
        let sprite = style::pixel_art(res::HERO_PNG).with_grid(FRAMES_PER_ROW as u32, 3);
        let sprite = sprite.with_anchor(Anchor::new(0.5, 22.0 / 24.0));
        let body = MovingEntity::new(sprite, Motion::new().with_mover(Slide::new()));
        Self {
            body,
            destination: None,
            facing: Facing::Down,
            is_walking: false,
            last_stride: Default::default(),
        }
    }

    pub(super) fn is_within(reach: f32, point: Vec2, scene: &Scene) -> bool {
        scene.find::<Self>("hero").is_some_and(|hero| hero.position().distance(point) < reach)
    }

    pub(crate) fn is_walking(&self) -> bool {
        self.is_walking
    }

    pub(super) fn walk_to(&mut self, destination: Vec2) {
        self.destination = Some(destination);
    }

    fn next_stride(&mut self, cx: &Context) -> Vec2 {
        let heading = cx.controls().direction("walk");
        let speed = if cx.controls().is_down("run") { RUNNING_SPEED } else { WALKING_SPEED };
        let (position, reach) = (self.position(), speed * cx.dt());
        self.destination.take_if(|place| heading != Vec2::ZERO || place.distance(position) < 0.5);
        match self.destination {
            Some(place) => (place - position).clamp_length_max(reach),
            None => heading * reach,
        }
    }

    /// Leans on any body that the last stride met, and returns whether one is giving way.
    fn push(&self, cx: &mut Context) -> bool {
        let mut is_yielding = false;
        for bump in self.motion().mover::<Slide>().map_or(&[][..], Slide::touched) {
            if let Some(body) = cx.component_mut::<Body>(bump.solid) {
                body.apply_force(-bump.normal * STRENGTH);
                is_yielding |= body.velocity().length() > 1.0;
            }
        }
        is_yielding
    }

    fn animate_stride(&mut self, stride: Vec2) {
        self.is_walking = stride != Vec2::ZERO;
        if let Some(facing) = Facing::along(stride) {
            self.facing = facing;
            self.set_flip_x(stride.x < 0.0);
        }
        // The rows of hero.png are in the order of `Facing`, and each begins with standing.
        let first = self.facing as usize * FRAMES_PER_ROW;
        self.body.play(match self.is_walking {
            true => ImageAnimation::new(first..first + FRAMES_PER_ROW).with_start_frame(1),
            false => ImageAnimation::new([first]),
        });
    }
}

#[entity(extends(body: MovingEntity<ImageSprite>))]
impl Entity for Hero {
    fn on_attach(&mut self, cx: &mut Context) {
        self.body.on_attach(cx);
        self.listen(cx, 0, |hero, _: &mut AreaEntered, _| {
            hero.destination = None;
        });
        cx.add_to(cx.me(), firelight(90.0));
    }

    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        let stride = self.next_stride(cx);
        let now = (self.position(), stride.normalize_or_zero());
        let before = std::mem::replace(&mut self.last_stride, now);
        // A wall in the way ends the walk.
        let is_stuck =
            !self.push(cx) && now.0.distance(before.0) < 0.05 && now.1.dot(before.1) > 0.99;
        self.destination.take_if(|_| is_stuck);
        self.motion_mut().velocity = stride / cx.dt();
        self.animate_stride(if is_stuck { Vec2::ZERO } else { stride });
        Activity::Awake
    }
}
