//! The enemy. Its looks are in the prefabs.

use footlight::prelude::*;
use footlight::{Arrived, Inspect, Navigate};

use crate::Wave;
use crate::board::LIGHTHOUSE;
use crate::level::Purse;

pub const LAYER: u32 = 1 << 1;
const CHILLED_PACE: f32 = 0.5;
const CHILLED_TINT: Color = Color::hex(0x9fd8ff);

#[derive(Inspect)]
#[inspect(new = Self::new())]
pub struct Beetle {
    #[inspect(base)]
    body: MovingEntity<Group>,
    #[inspect(state)]
    speed: f32,
    #[inspect(state)]
    bounty: u32,
    #[inspect(state)]
    seconds_chilled: f32,
    /// Its timeline looks at this.
    #[inspect(state)]
    pub is_dead: bool,
}

impl Beetle {
    fn new() -> Self {
        let body = MovingEntity::new(Group::new(), Motion::new());
        Self { body, speed: 0.0, bounty: 0, seconds_chilled: 0.0, is_dead: false }
    }

    pub fn set_out(&mut self, wave: &Wave, cx: &mut Context) {
        (self.speed, self.bounty) = (wave.speed, wave.bounty);
        self.motion_mut().add_mover(Navigate::new(LIGHTHOUSE, wave.speed));
        cx.attach(cx.me(), Health::new(wave.health));
        cx.attach(
            cx.me(),
            Collider::new(Shape::circle(Vec2::ZERO, 10.0)).with_layers(LAYER).with_mask(0),
        );
    }

    pub fn chill(&mut self, seconds: f32) {
        self.seconds_chilled = self.seconds_chilled.max(seconds);
    }

    /// How far it has yet to walk.
    pub fn distance_left(&self) -> Option<f32> {
        self.motion().mover::<Navigate>()?.distance_left(self.position())
    }
}

#[entity(extends(body: MovingEntity<Group>))]
impl Entity for Beetle {
    fn on_attach(&mut self, cx: &mut Context) {
        self.listen(cx, 0, |_, _: &mut Arrived, cx| {
            cx.resource_mut::<Purse>().lives -= 1;
            cx.remove(cx.me());
        });
        self.listen(cx, 0, |beetle, _: &mut Died, cx| {
            (beetle.is_dead, *beetle.motion_mut()) = (true, Motion::new());
            cx.detach::<Collider>(cx.me());
            cx.resource_mut::<Purse>().earn(beetle.bounty);
        });
        self.listen(cx, 0, |_, signal: &mut Signal, cx| {
            if signal.name() == "gone" {
                cx.remove(cx.me());
            }
        });
    }

    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        self.seconds_chilled -= cx.dt();
        let (pace, tint) = if self.seconds_chilled > 0.0 {
            (CHILLED_PACE, CHILLED_TINT)
        } else {
            (1.0, Color::WHITE)
        };
        let speed = self.speed * pace;
        self.set_tint(tint);
        self.motion_mut()
            .mover_mut()
            .into_iter()
            .for_each(|agent: &mut Navigate| agent.speed = speed);
        Activity::Awake
    }
}
