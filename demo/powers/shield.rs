use std::f32::consts::TAU;

use footlight::Inspect;
use footlight::prelude::*;

const PRIORITY: i32 = 5;
const CENTER: Vec2 = vec2(0.0, -9.0);
const RADIUS: f32 = 14.0;
const SEGMENTS: u32 = 24;
const BLUE: Color = Color::hex(0x8fd3ff);

/// Takes damage in its owner's place, and grows back. It shows as a ring until it is whole again.
#[derive(Inspect)]
pub struct Shield {
    points: f32,
    max: f32,
    points_per_second: f32,
}

impl Shield {
    /// A whole one.
    pub fn new(max: f32, points_per_second: f32) -> Self {
        Self { points: max, max, points_per_second }
    }

    /// How much it can still take.
    pub fn points(&self) -> f32 {
        self.points
    }
}

impl Component for Shield {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.listen(cx, PRIORITY, |shield, damage: &mut Damage, _, _| {
            let absorbed = damage.amount.clamp(0.0, shield.points);
            shield.points -= absorbed;
            damage.amount -= absorbed;
            if damage.amount > 0.0 { Propagation::Continue } else { Propagation::Stop }
        });
    }

    fn update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
        self.points = (self.points + self.points_per_second * cx.dt()).min(self.max);
        if self.points < self.max { Activity::Awake } else { Activity::Asleep }
    }

    fn render(&self, canvas: &mut Canvas) {
        let corner = |index: u32| {
            CENTER + Vec2::from_angle(TAU * (index as f32 / SEGMENTS as f32 - 0.25)) * RADIUS
        };
        for index in 0..(SEGMENTS as f32 * self.points / self.max) as u32 {
            canvas.line(corner(index), corner(index + 1), 1.0, BLUE);
        }
    }

    fn bounds(&self) -> Rect {
        if self.points < self.max {
            Rect::centered(CENTER, Vec2::splat(2.0 * RADIUS + 2.0))
        } else {
            Rect::EMPTY
        }
    }
}
