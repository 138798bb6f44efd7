//! A game that logs what its platform tells it, and makes a request on each of a few keys.

use footlight::prelude::*;
use footlight::{
    BackLeavesGame, Click, CrashReport, LinkOpened, Loading, Message, Notification,
    NotificationOpened, PermissionAnswer, Wheel,
};
use serde::{Deserialize, Serialize};

footlight::assets!();

/// The probe has `net` where that needs no C compiler. `test` is for the lints.
#[cfg(any(target_os = "android", target_arch = "wasm32", test))]
mod network {
    use footlight::prelude::*;
    use footlight::{Message, Packet, Request, SocketEvent};
    use serde::{Deserialize, Serialize};

    /// With a body, it is a `POST`.
    #[derive(Serialize, Deserialize)]
    struct Visit {
        url: String,
        body: Option<String>,
        seconds: f32,
        /// How many megabytes a socket sends first.
        #[serde(default)]
        ballast: usize,
    }

    impl Message for Visit {
        const NAME: &str = "visit";
    }

    pub fn visit(cx: &mut Context) {
        let Some(Visit { url, body, seconds, ballast }) = cx.device_mut().receive() else { return };
        let request = match body {
            Some(body) => Request::post(&url).with_header("X-Token", "4711").with_body(body),
            None => Request::get(&url),
        };
        let request = request.with_timeout(seconds).with_limit(100_000);
        if url.starts_with("ws") {
            let socket = cx.tasks().connect(request, |event, cx| match event {
                SocketEvent::Received(Packet::Text(text)) if text == "leave" => {
                    let socket = *cx.resource();
                    cx.tasks().send(socket, "goodbye");
                    log::info!("net left {}", cx.tasks().cancel(socket));
                }
                SocketEvent::Failed(error) => log::info!("net {:?}", error.kind()),
                other => log::info!("net {other:?}"),
            });
            cx.set_resource(socket);
            (0..ballast).for_each(|_| _ = cx.tasks().send(socket, vec![0; 1 << 20]));
            for packet in [Packet::from("é💎"), vec![0, 255].into(), "close".into()] {
                cx.tasks().send(socket, packet);
            }
        } else {
            cx.tasks().fetch(request, |answer, _| match answer {
                Ok(it) => log::info!("net {} {:?} {}", it.status(), it.header("X-Mood"), it.text()),
                Err(error) => log::info!("net {:?}", error.kind()),
            });
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Buy {
    product: String,
}

#[derive(Debug, Serialize, Deserialize)]
struct Bought {
    product: String,
    coins: u32,
}

impl Message for Buy {
    const NAME: &str = "buy";
}

impl Message for Bought {
    const NAME: &str = "bought";
}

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
        log_messages(cx);
        #[cfg(any(target_os = "android", target_arch = "wasm32", test))]
        network::visit(cx);
        if cx.named("field").is_some() {
            return;
        }
        use_the_package(cx);
        use_the_phone(cx);
        if cx.keyboard().was_pressed(Key::W) {
            log::info!("W is {}", cx.controls().label(Key::W));
        }
        for key in [Key::Slash, Key::Apostrophe, Key::Backquote] {
            if cx.keyboard().was_released(key) {
                log::info!("released {key:?}");
            }
        }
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
        if cx.keyboard().was_pressed(Key::F) {
            let game = std::thread::current().id();
            cx.tasks().spawn(
                move |_| std::thread::current().id() != game,
                |is_apart, _| log::info!("worked on another thread: {is_apart}"),
            );
        }
        if cx.keyboard().was_pressed(Key::L) {
            println!("printed {}", cx.device().locale());
        }
        if cx.keyboard().was_pressed(Key::T) {
            let tone = footlight::Sound::from_fn(0.002, |time| {
                0.5 * (500.0 * std::f32::consts::TAU * time).sin()
            });
            cx.audio().play(footlight::Playback::new(tone).looping().with_pan(-1.0));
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
            let field = TextField::new("")
                .at(vec2(50.0, 75.0))
                .on_change(|field, _| log::info!("text {:?}", field.text()));
            let field = cx.add(field.on_submit(|field, cx| {
                log::info!("typed {:?}", field.text());
                cx.remove(cx.me());
            }));
            cx.set_name(field, "field");
            cx.focus(field);
            log::info!("typing");
        }
        if cx.keyboard().was_pressed(Key::Q) {
            log::info!("caught {}", std::panic::catch_unwind(|| panic!("harmless")).is_err());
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

fn log_messages(cx: &mut Context) {
    fn log_each<M: Message + std::fmt::Debug>(cx: &mut Context) {
        std::iter::from_fn(|| cx.device_mut().receive::<M>())
            .for_each(|message| log::info!("{message:?}"));
    }
    log_each::<Bought>(cx);
    log_each::<LinkOpened>(cx);
    log_each::<PermissionAnswer>(cx);
    log_each::<NotificationOpened>(cx);
    log_each::<CrashReport>(cx);
}

fn use_the_package(cx: &mut Context) {
    if cx.keyboard().was_pressed(Key::X) {
        let bytes = res::all()
            .bytes("far/every byte #1.bin")
            .map(|bytes| bytes.iter().copied().eq(0..=255));
        log::info!("far {bytes:?} {:?}", res::all().text("far/é.txt"));
        let notices = footlight::licenses().unwrap_or_default();
        log::info!(
            "notices {}",
            ["miniquad", "Mozilla Public License", "Bitstream"]
                .iter()
                .all(|part| notices.contains(part))
        );
        let folder = cx.device().data_folder();
        log::info!(
            "folder {:?}",
            folder.map(|folder| std::fs::write(folder.join("mine"), "mine").is_ok())
        );
    }
    if cx.keyboard().was_pressed(Key::G) {
        let loaded = |cx: &mut Context| {
            log::info!(
                "loaded {:?}",
                res::all().load::<Image>("far/star.png").map(|star| star.width() > 0)
            );
            cx.pop_screen();
        };
        cx.push_screen(Loading::new(loaded).with_path::<Image>(&res::all(), "far/star.png"));
    }
}

fn use_the_phone(cx: &mut Context) {
    if cx.keyboard().was_pressed(Key::M) {
        cx.device_mut().send(&Buy { product: "gems 💎".into() });
    }
    if cx.keyboard().was_pressed(Key::H) {
        cx.device_mut().share("I scored 9");
    }
    if cx.keyboard().was_pressed(Key::N) {
        let device = cx.device_mut();
        device.ask_permission("POST_NOTIFICATIONS");
        device.ask_permission("CAMERA");
        device.notify(Notification::new("never", "Withdrawn").after(30.0));
        device.notify(Notification::new("bread #1", "Bread").with_body("It is ready.").after(60.0));
        device.cancel_notification("never");
    }
    if cx.keyboard().was_pressed(Key::E) {
        cx.set_resource(BackLeavesGame);
    }
    if cx.keyboard().was_pressed(Key::U) {
        cx.add(Button::new("Play", |_, _| log::info!("clicked")).at(vec2(50.0, 25.0)));
        let slider =
            Slider::new(0.0..=10.0, 4.0, |slider, _| log::info!("volume {}", slider.value()));
        cx.add(slider.with_step(1.0).with_accessible_label("Volume").at(vec2(50.0, 75.0)));
    }
}

struct Fingers;

#[entity(implements(Touchable))]
impl Entity for Fingers {
    fn on_attach(&mut self, cx: &mut Context) {
        self.listen(cx, 0, |_, wheel: &mut Wheel, _| log::info!("wheel {}", wheel.notches + 0.0));
        self.listen(cx, 0, |_, click: &mut Click, _| {
            log::info!("{:?} {}", click.button, click.is_down)
        });
    }
}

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
