use std::f32::consts::TAU;

use footlight::prelude::*;

use crate::style::{AMBER, CREAM};

const SECONDS: f32 = 5.0;
const CENTER: Vec2 = vec2(0.0, -10.0);
const RADIUS: f32 = 16.0;
const GLINTS: u32 = 8;

/// For a few seconds nothing hurts its owner, and nothing that touches the owner lives.
#[derive(Default)]
pub struct StarPower {
    angle: f32,
}

/// The event that ends [`StarPower`].
pub struct StarExpired;

impl Component for StarPower {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.listen(cx, 100, |_, _: &mut Damage, _, _| Propagation::Stop);
        self.listen(cx, 10, |_, collision: &mut Collision, _, cx| {
            if collision.phase != CollisionPhase::Exit {
                cx.send(collision.other, Kill::new().with_source(cx.me()));
            }
            Propagation::Continue
        });
        self.listen(cx, 0, |_, StarExpired, _, cx| {
            cx.detach_self();
            Propagation::Continue
        });
        cx.swap_component::<Delay<StarExpired>>(cx.me(), Delay::new(StarExpired, SECONDS));
    }

    fn update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
        self.angle += 4.0 * cx.dt();
        Activity::Awake
    }

    fn render(&self, canvas: &mut Canvas) {
        for index in 0..GLINTS {
            let place =
                CENTER + Vec2::from_angle(self.angle + TAU * index as f32 / GLINTS as f32) * RADIUS;
            let (color, length) = if index % 2 == 0 { (CREAM, 5.0) } else { (AMBER, 3.0) };
            canvas.rect(Rect::centered(place, vec2(length, 1.0)), color);
            canvas.rect(Rect::centered(place, vec2(1.0, length)), color);
        }
    }

    fn bounds(&self) -> Rect {
        Rect::centered(CENTER, Vec2::splat(2.0 * RADIUS + 6.0))
    }
}

/// Gives [`StarPower`] to the first that touches its owner, which then goes.
pub struct StarPickup;

impl Component for StarPickup {
    fn on_collision(&mut self, collision: &Collision, _: &mut dyn Entity, cx: &mut Context) {
        // A second star starts the time afresh.
        cx.swap_component::<StarPower>(collision.other, StarPower::default());
        cx.remove(cx.me());
    }
}
