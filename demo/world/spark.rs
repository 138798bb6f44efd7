use footlight::prelude::*;

use crate::style::{AMBER, CREAM};

/// A speck of fire that flies, fades and removes itself.
pub struct Spark {
    sprite: Sprite,
}

impl Spark {
    pub fn new(velocity: Vec2, seconds: f32) -> Self {
        Self { sprite: Sprite::new().with_animation(Flight { velocity, seconds, age: 0.0 }) }
    }

    pub fn burst(cx: &mut Context, position: Vec2, count: u32) {
        for _ in 0..count {
            let random = cx.random();
            let velocity = random.direction() * random.range(15.0..55.0) - vec2(0.0, 14.0);
            let seconds = random.range(0.4..1.1);
            cx.add(Self::new(velocity, seconds).at(position));
        }
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for Spark {}

#[inherit]
impl Renderable for Spark {
    fn render(&self, canvas: &mut Canvas) {
        canvas.rect(self.bounds(), Color::WHITE);
    }

    fn bounds(&self) -> Rect {
        Anchor::CENTER.place(Vec2::splat(1.5))
    }
}

struct Flight {
    velocity: Vec2,
    seconds: f32,
    age: f32,
}

impl AnimationHandler for Flight {
    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        self.age += tick.dt();
        if self.age >= self.seconds {
            tick.remove(tick.me());
            return Progress::Finished { unused: self.age - self.seconds };
        }
        let spent = self.age / self.seconds;
        target.expect::<dyn Transformable>().move_by(self.velocity * tick.dt());
        target
            .expect::<dyn Renderable>()
            .set_tint(CREAM.lerp(AMBER, spent).with_alpha(1.0 - spent * spent));
        Progress::Running
    }
}
