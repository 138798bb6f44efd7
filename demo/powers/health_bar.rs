use footlight::Inspect;
use footlight::prelude::*;

use crate::style::INK;

const SIZE: Vec2 = vec2(14.0, 2.0);
const RED: Color = Color::hex(0xf0564a);

/// Shows its owner's [`Health`] overhead while that is not full.
#[derive(Inspect)]
pub struct HealthBar {
    height: f32,
    #[inspect(state)]
    lost: f32,
}

impl HealthBar {
    /// One that floats so high above its owner's feet.
    pub fn new(height: f32) -> Self {
        Self { height, lost: 0.0 }
    }
}

impl Component for HealthBar {
    // Any change to the health wakes the owner.
    fn update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
        self.lost = cx
            .component::<Health>(cx.me())
            .map_or(0.0, |health| 1.0 - health.current() / health.max());
        Activity::Asleep
    }

    fn render(&self, canvas: &mut Canvas) {
        let inside = self.bounds().grown(-1.0);
        canvas.rect(self.bounds(), INK);
        canvas.rect(
            Rect::from_corners(inside.min, inside.point(Anchor::new(1.0 - self.lost, 1.0))),
            RED,
        );
    }

    fn bounds(&self) -> Rect {
        if self.lost > 0.0 {
            Rect::centered(vec2(0.0, -self.height), SIZE).grown(1.0)
        } else {
            Rect::EMPTY
        }
    }

    fn draw_priority(&self) -> i32 {
        -2
    }
}
