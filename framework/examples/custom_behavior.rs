//! A behaviour that the framework has never seen, found by a scene-wide query.

use footlight::prelude::*;

trait Damageable: Entity {
    fn hurt(&mut self, amount: u32);
}

struct Barrel {
    label: TextSprite,
    health: u32,
}

#[entity(extends(label: TextSprite), implements(Damageable))]
impl Entity for Barrel {
    // Being hurt wakes it, so this runs once after each blow.
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.label.set_text(format!("Barrel\n{}", self.health));
        if self.health == 0 {
            cx.remove(cx.me());
        }
        Activity::Asleep
    }
}

impl Damageable for Barrel {
    fn hurt(&mut self, amount: u32) {
        self.health = self.health.saturating_sub(amount);
    }
}

struct Signpost {
    label: TextSprite,
}

#[entity(extends(label: TextSprite), implements(Damageable))]
impl Entity for Signpost {}

impl Damageable for Signpost {
    fn hurt(&mut self, amount: u32) {
        self.rotate(amount as f32 / 100.0);
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    let label = |text, x| {
        TextSprite::new(text).with_font_size(36.0).with_align(Align::Center).at(vec2(x, 240.0))
    };
    cx.add(Barrel { label: label("", 180.0), health: 30 });
    cx.add(Barrel { label: label("", 380.0), health: 50 });
    cx.add(Signpost { label: label("Signpost", 590.0) });
    cx.add(label("Rock", 800.0));

    let button = TextSprite::new("Click here to hurt all that is Damageable")
        .with_color(Color::hex(0xffb347));
    cx.add(TouchButton::new(button.at(vec2(480.0, 440.0)), |_, cx| {
        cx.for_each_mut::<dyn Damageable>(|_, target| target.hurt(10));
    }));
}

fn main() -> footlight::Result<()> {
    App::new("A custom behaviour", enter).run_with(Flags::from_args())
}
