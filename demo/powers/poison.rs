use footlight::Inspect;
use footlight::prelude::*;

const SECONDS: f32 = 4.0;
const POINTS_PER_SECOND: f32 = 6.0;
const GREEN: Color = Color::hex(0xb5f04a);
/// Bubbles rise through this.
const CLOUD: Rect = Rect::new(-8.0, -22.0, 16.0, 20.0);

/// Which side an entity is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Inspect, serde::Serialize, serde::Deserialize)]
pub enum Faction {
    /// The hero's.
    Lamplighters,
    /// The lizards'.
    Lizards,
}

impl Component for Faction {}

/// Hurts its owner for a while, and spreads to the allies that it touches.
#[derive(Clone, Copy, Inspect)]
pub struct Poison {
    seconds_left: f32,
}

impl Default for Poison {
    fn default() -> Self {
        Self { seconds_left: SECONDS }
    }
}

impl Component for Poison {
    fn update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
        let seconds = cx.dt().min(self.seconds_left);
        self.seconds_left -= seconds;
        cx.send(cx.me(), Damage::new(POINTS_PER_SECOND * seconds).with_kind("poison"));
        if self.seconds_left <= 0.0 {
            cx.detach_self();
        }
        Activity::Awake
    }

    fn on_collision(&mut self, collision: &Collision, _: &mut dyn Entity, cx: &mut Context) {
        let [mine, theirs] =
            [cx.me(), collision.other].map(|side| cx.component::<Faction>(side).copied());
        if collision.phase != CollisionPhase::Exit && mine.is_some() && mine == theirs {
            // With only the time that is left, so that two cannot pass it back and forth for ever.
            let _ = cx.try_attach(collision.other, *self);
        }
    }

    fn render(&self, canvas: &mut Canvas) {
        for (across, head_start) in [(0.2, 0.0), (0.5, 0.6), (0.8, 0.3)] {
            let risen = (head_start - self.seconds_left).rem_euclid(1.0);
            let place = CLOUD.point(Anchor::new(across, 0.9 - 0.8 * risen));
            for size in [vec2(4.0, 2.0), vec2(2.0, 4.0)] {
                canvas.rect(Rect::centered(place, size), GREEN);
            }
        }
    }

    fn bounds(&self) -> Rect {
        CLOUD
    }

    fn draw_priority(&self) -> i32 {
        -1
    }
}

/// Poisons whatever steps on its owner.
#[derive(Inspect)]
pub struct Toadstool;

impl Component for Toadstool {
    fn on_collision(&mut self, collision: &Collision, _: &mut dyn Entity, cx: &mut Context) {
        if collision.phase != CollisionPhase::Exit {
            let _ = cx.try_attach(collision.other, Poison::default());
        }
    }
}
