use footlight::prelude::*;
use footlight::{CustomBehavior, Inspect, custom_behaviors};

use crate::night::Night;

/// A component that says what a lizard wants of the hero.
pub trait Mood {
    /// The velocity that it adds to its wandering, given the way to the hero.
    fn urge(&self, to_hero: Vec2, night: &Night) -> Vec2;
}

/// Chases a hero who comes in sight.
#[derive(Inspect)]
pub struct Aggressive;

impl Mood for Aggressive {
    fn urge(&self, to_hero: Vec2, night: &Night) -> Vec2 {
        if to_hero.length() < night.sight {
            to_hero.normalize_or_zero() * night.chase
        } else {
            Vec2::ZERO
        }
    }
}

impl Component for Aggressive {
    fn custom_behaviors(&self) -> &'static [CustomBehavior] {
        custom_behaviors![Mood]
    }
}

/// Runs from the hero, in a sweat.
#[derive(Inspect)]
pub struct Scared;

impl Mood for Scared {
    fn urge(&self, to_hero: Vec2, _: &Night) -> Vec2 {
        if to_hero.length() < 120.0 { to_hero.normalize_or_zero() * -52.0 } else { Vec2::ZERO }
    }
}

impl Component for Scared {
    fn render(&self, canvas: &mut Canvas) {
        for top_left in [vec2(-4.0, -13.0), vec2(0.0, -15.0), vec2(3.0, -13.0)] {
            canvas.rect(
                Anchor::TOP_LEFT.place(vec2(1.0, 3.0)).moved_by(top_left),
                Color::hex(0x8fd3ff),
            );
        }
    }

    fn bounds(&self) -> Rect {
        Rect::new(-4.0, -15.0, 8.0, 5.0)
    }

    fn custom_behaviors(&self) -> &'static [CustomBehavior] {
        custom_behaviors![Mood]
    }
}
