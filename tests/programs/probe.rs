//! A game that logs what its platform tells it, and makes a request on each of a few keys.

use footlight::prelude::*;
use footlight::{Playback, Sound};

struct Probe {
    frames: u32,
    counted_since: f64,
    heading: Vec2,
}

/// Once it is shared, a pause saves.
struct Farewell;

impl Screen for Probe {
    fn on_enter(&mut self, cx: &mut Context) {
        let time = cx.device().calendar_time();
        log::info!("enter {} {} {}", cx.device().locale(), time.utc_offset, time.unix_seconds);
        cx.set_background(Color::hex(0x0000ff));
        cx.add(
            ImageSprite::new(Image::from_fn(50, 50, |_, _| Color::hex(0xff0000)))
                .at(vec2(50.0, 50.0)),
        );
        cx.add(Fingers);
        // It keeps frames coming until Z is pressed.
        let speck =
            ImageSprite::new(Image::from_fn(1, 1, |_, _| Color::WHITE)).at(vec2(90.0, 10.0));
        let speck = cx.add(speck.with_animation(Tween::rotate_by(1.0, 1.0).forever()));
        cx.set_name(speck, "speck");
    }

    fn on_resize(&mut self, cx: &mut Context) {
        log::info!("size {} at {}", cx.viewport().pixel_size(), cx.viewport().density());
        let (all, safe) = (cx.viewport().visible(), cx.viewport().safe_area());
        let in_pixels = |units: Vec2| (units * cx.viewport().scale()).round().as_uvec2();
        log::info!("insets {} {}", in_pixels(safe.min - all.min), in_pixels(all.max - safe.max));
    }

    fn update(&mut self, cx: &mut Context) {
        self.frames += 1;
        if cx.keyboard().was_pressed(Key::R) {
            let device = cx.device_mut();
            device.vibrate(0.25);
            device.open_url("https://example.invalid/a?b=c");
            device.set_keep_screen_on(true);
        }
        if cx.keyboard().was_pressed(Key::C) {
            cx.device_mut().set_frame_rate_cap(Some(5));
            (self.frames, self.counted_since) = (0, cx.elapsed());
        }
        if cx.device().frame_rate_cap().is_some() && self.frames == 5 {
            log::info!("five frames took {}", cx.elapsed() - self.counted_since);
        }
        if let Some(activity) = cx.device().java_activity()
            && cx.keyboard().was_pressed(Key::J)
        {
            log::info!("java {:?} {:?}", activity.vm(), activity.object());
        }
        if cx.keyboard().was_pressed(Key::O) {
            cx.set_shared(Farewell);
            log::info!("saving on pause");
        }
        if cx.keyboard().was_pressed(Key::L) {
            println!("printed {}", cx.device().locale());
        }
        if cx.keyboard().was_pressed(Key::T) {
            let tone =
                Sound::from_fn(0.002, |time| 0.5 * (500.0 * std::f32::consts::TAU * time).sin());
            cx.audio().play(Playback::new(tone).looping().with_pan(-1.0));
        }
        for (key, length) in [(Key::S, 1), (Key::B, 6 << 20)] {
            if cx.keyboard().was_pressed(key) {
                let old: String = cx.saves().load("Notes").unwrap().unwrap_or_default();
                let outcome = cx.saves().save("Notes", &format!("{old}{}", "é".repeat(length)));
                log::info!(
                    "saved after {old:?}: {:?} in {:?}",
                    outcome.map_err(|error| error.kind()),
                    cx.saves().slots().unwrap()
                );
            }
        }
        for action in ["South", "North", "RightTrigger"]
            .into_iter()
            .filter(|name| cx.controls().was_pressed(name))
        {
            log::info!("pressed Pad({action})");
        }
        let heading = cx.controls().direction("walk");
        if std::mem::replace(&mut self.heading, heading) != heading {
            log::info!("walk {}", (100.0 * heading).round().as_ivec2());
        }
        if let Some(speck) = cx.named("speck").filter(|_| cx.keyboard().was_pressed(Key::Z)) {
            cx.remove(speck);
            cx.after(1.0, |_| log::info!("still for a second"));
            cx.after(2.0, |_| log::info!("still for two"));
            cx.after(4.0, |cx| cx.set_background(Color::BLACK));
        }
        if cx.keyboard().was_pressed(Key::K) {
            let field = cx.add(TextField::new("").on_submit(|field, cx| {
                log::info!("typed {:?}", field.text());
                cx.remove(cx.me());
            }));
            cx.focus(field);
        }
        assert!(!cx.keyboard().was_pressed(Key::P), "<b>on purpose</b>");
    }

    fn on_pause(&mut self, cx: &mut Context) {
        if let Some(&Farewell) = cx.try_shared() {
            cx.saves().save("farewell", &true).unwrap();
        }
        log::info!("pause");
    }

    fn on_low_memory(&mut self, _: &mut Context) {
        log::info!("low memory");
    }

    fn on_resume(&mut self, _: &mut Context) {
        log::info!("resume");
    }
}

struct Fingers;

#[entity(implements(Touchable))]
impl Entity for Fingers {}

impl Touchable for Fingers {
    fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
        log::info!("{:?} {:?} {}", touch.pointer(), touch.phase(), touch.screen_position().round());
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere
    }
}

fn main() -> footlight::Result<()> {
    App::new("Probe", Probe { frames: 0, counted_since: 0.0, heading: Vec2::ZERO })
        .with_controls(
            Controls::new()
                .with_action("South", [PadButton::South.into()])
                .with_action("North", [PadButton::North.into()])
                .with_action("RightTrigger", [PadButton::RightTrigger.into()])
                .with_direction("walk", [Input::LEFT_STICK, Input::DPAD, Input::TILT]),
        )
        .with_size(vec2(100.0, 100.0))
        .with_scaling(Scaling::Expand)
        .run()
}
