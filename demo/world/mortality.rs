//! What can happen to the hero.

use footlight::FollowCamera;
use footlight::prelude::*;

use super::Hero;
use crate::powers::{Faction, HealthBar, Shield};
use crate::{flourishes, res};

const FULL_HEALTH: f32 = 100.0;
/// Poison comes in doses too small to be heard or to shake the screen.
const LEAST_JOLT: f32 = 5.0;

/// Without `health`, the hero has all of it.
pub(super) fn make_mortal(cx: &mut Context, hero: Handle<Hero>, health: Option<f32>) {
    cx.attach(hero, Collider::new(Shape::circle(Vec2::ZERO, 6.0)));
    cx.attach(hero, Faction::Lamplighters);
    cx.attach(hero, Health::new(FULL_HEALTH).with_current(health.unwrap_or(FULL_HEALTH)));
    cx.attach(hero, HealthBar::new(27.0));
    cx.attach(hero, Shield::new(30.0, 4.0));
    cx.listen_to(hero, 50, move |damage: &mut Damage, cx| {
        if damage.amount >= LEAST_JOLT {
            cx.audio().play(res::sounds::HURT_WAV);
            cx[hero].add_animation(flourishes::Flash::default());
            cx.device_mut().vibrate(0.04);
            if let Some(camera) = cx.service_mut::<FollowCamera>() {
                camera.shake(3.0, 0.25);
            }
        }
    });
    cx.listen_to(hero, 0, move |_: &mut Died, cx| {
        let place = cx[hero].position();
        flourishes::burst(cx, place, 24);
        cx[hero].set_visible(false);
        cx.detach::<Collider>(hero);
        cx.set_paused(hero, true);
    });
}
