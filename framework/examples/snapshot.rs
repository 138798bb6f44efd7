//! A pond that can be saved and wound back, and that is as you left it on the next run. It needs the feature `prefab`.

use footlight::prelude::*;
use footlight::{Assets, Factory, Inspect, Wander};

const POND: Rect = Rect::new(40.0, 140.0, 880.0, 360.0);

/// One derive, and a snapshot keeps it with its motion, its tween and its timer.
#[derive(Inspect)]
struct Fish {
    #[inspect(base)]
    body: MovingEntity<TextSprite>,
    #[inspect(state)]
    age: u32,
}

#[entity(extends(body: MovingEntity<TextSprite>))]
impl Entity for Fish {
    // It runs again on restore, and the timer gets back the time that it had left.
    fn on_attach(&mut self, cx: &mut Context) {
        self.body.on_attach(cx);
        cx.attach(cx.me(), Repeater::new(Signal::new("birthday"), 1.0));
        self.listen(cx, 0, |fish, _: &mut Signal, _| {
            fish.age += 1;
            let label = format!("><{}>", fish.age);
            fish.set_text(label);
        });
    }
}

fn add_fish(cx: &mut Context) {
    let color = Color::hex(0x8fd3ff).lerp(Color::hex(0xffb347), cx.random().range(0.0..1.0));
    let look = TextSprite::new("><0>").with_font_size(28.0).with_color(color);
    let motion = Motion::new().with_bounds(Bounds::Bounce(POND)).with_mover(Wander::new(70.0));
    let place = cx.random().point_in(POND);
    cx.add(
        Fish { body: MovingEntity::new(look, motion), age: 0 }
            .at(place)
            .with_animation(Tween::fade_in(0.4)),
    );
}

fn factory() -> Factory {
    // A game would pass `res::all()`.
    Factory::new(Assets::default()).with_kind::<Fish>("Fish")
}

/// Says how it went. A toast is not worth keeping.
fn toast<T>(outcome: footlight::Result<T>, words: &str, cx: &mut Context) {
    let words = outcome.map_or_else(|error| error.to_string(), |_| words.into());
    let fade = Tween::fade_out(1.0).then(Tween::remove());
    cx.transient(|cx| {
        cx.add_to(cx.hud(), TextSprite::new(words).at(vec2(480.0, 110.0)).with_animation(fade))
    });
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x14304a));
    (0..6).for_each(|_| add_fish(cx));

    // What `on_enter` makes stays through a restore, closures and all.
    let bar = cx.add_to(cx.hud(), Layout::row().at(vec2(480.0, 50.0)));
    cx.add_to(bar, Button::new("Add a fish", |_, cx| add_fish(cx)));
    cx.add_to(
        bar,
        Button::new("Save", |_, cx| {
            factory().save(cx, "quick", |saved, cx| toast(saved, "Saved", cx))
        }),
    );
    cx.add_to(
        bar,
        Button::new("Restore", |_, cx| {
            factory().restore(cx, "quick", |found, cx| {
                let words = if found == Ok(true) { "Restored" } else { "Save first" };
                toast(found, words, cx);
            });
        }),
    );
    factory().resume(cx, "pond", |_, _| {});
}

fn main() -> footlight::Result<()> {
    App::new("Snapshot", enter).with_id("footlight-snapshot-example").run_with(Flags::from_args())
}
