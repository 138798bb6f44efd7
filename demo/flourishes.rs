//! Sparks, glitter and flashes.

use std::f32::consts::FRAC_PI_2;

use footlight::Inspect;
use footlight::prelude::*;

use crate::res;
use crate::style::{AMBER, CREAM};

const UP: f32 = -FRAC_PI_2;
const FLASH_SECONDS: f32 = 0.25;

fn sparks() -> ParticleEmitter {
    ParticleEmitter::new(res::SPARK_PNG)
        .with_filter(Filter::Nearest)
        .with_color_over_life([(0.0, CREAM), (0.6, AMBER), (1.0, AMBER.with_alpha(0.0))])
        .with_size(0.5..0.9)
        .with_blend_mode(BlendMode::Add)
}

/// Adds a puff of sparks, which goes when they have.
pub fn burst(cx: &mut Context, position: Vec2, count: u32) {
    let puff = sparks().with_burst(count).with_speed(25.0..90.0).with_lifetime(0.4..1.1);
    cx.add(puff.with_drag(2.5).with_gravity(vec2(0.0, -40.0)).removed_when_done().at(position));
}

/// Sparks that drift up from a fire, so many in a second.
pub fn rising_sparks(rate: f32, seconds: f32) -> ParticleEmitter {
    sparks()
        .with_rate(rate)
        .with_direction(UP - 0.3..UP + 0.4)
        .with_speed(14.0..34.0)
        .with_lifetime(0.6 * seconds..seconds)
}

/// Glints that twinkle around a point, and stay behind as it moves.
pub fn glitter(radius: f32) -> ParticleEmitter {
    ParticleEmitter::new(res::GLINT_PNG)
        .with_filter(Filter::Nearest)
        .with_rate(40.0)
        .within(Shape::circle(Vec2::ZERO, radius))
        .with_lifetime(0.4..0.8)
        .with_size_over_life([(0.0, 0.0), (0.3, 1.0), (1.0, 0.0)])
        .with_color_over_life([(0.0, CREAM), (1.0, AMBER)])
        .in_world_space()
}

/// Stars that slowly come and go.
pub fn stars(sky: Rect) -> ParticleEmitter {
    let unseen = CREAM.with_alpha(0.0);
    ParticleEmitter::new(res::SPARK_PNG)
        .with_filter(Filter::Nearest)
        .with_burst(30)
        .with_rate(6.0)
        .within(Shape::rect(sky))
        .with_size(0.3..0.6)
        .with_lifetime(4.0..10.0)
        .with_color_over_life([(0.0, unseen), (0.2, CREAM), (1.0, unseen)])
}

/// Turns an entity white for a moment.
#[derive(Default, Inspect)]
pub struct Flash {
    #[inspect(state)]
    seconds: f32,
}

impl AnimationHandler for Flash {
    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        self.seconds += tick.dt();
        let look = target.expect::<dyn Renderable>();
        if self.seconds >= FLASH_SECONDS {
            look.set_effects(&[]);
            return Progress::Finished { unused: self.seconds - FLASH_SECONDS };
        }
        let faded = Easing::QuadIn.apply(self.seconds / FLASH_SECONDS);
        look.set_effects(&[Effect::tint(Color::WHITE.with_alpha(1.0 - faded))]);
        Progress::Running
    }
}
