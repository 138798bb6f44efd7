//! What a game asks of its device, and the harness's fakes.

use footlight::prelude::*;
use footlight::{CalendarTime, DeviceRequest, StageEvent};

use crate::support::*;

#[test]
fn requests_are_bounded_and_kept_in_order() {
    let mut game = empty_game();
    game.with_context(|cx| {
        let device = cx.device_mut();
        [0.5, 0.0, -1.0, f32::NAN, f32::INFINITY]
            .into_iter()
            .for_each(|seconds| device.vibrate(seconds));
        [true, true, false].into_iter().for_each(|keep_on| device.set_keep_screen_on(keep_on));
        device.set_frame_rate_cap(Some(0));
        assert_eq!(device.frame_rate_cap(), Some(4));
    });
    let expected = [
        DeviceRequest::Vibrate { seconds: 0.5 },
        DeviceRequest::Vibrate { seconds: 10.0 },
        DeviceRequest::KeepScreenOn(true),
        DeviceRequest::KeepScreenOn(false),
    ];
    assert_eq!(game.take_device_requests(), expected);
    assert_eq!(game.take_device_requests(), []);
}

#[test]
fn only_web_and_mail_urls_are_opened() {
    let allowed = [
        "https://example.invalid/?a=1&b=%20",
        "HTTP://example.invalid/é",
        "mailto:help@example.invalid",
    ];
    let refused = [
        "javascript:alert(1)",
        "file:///a",
        "game.exe",
        "--help",
        "https://a b",
        "https://a\"b",
        "https://a\0",
        "ééééé",
        "",
    ];
    let mut game = empty_game();
    for url in allowed.into_iter().chain(refused) {
        assert_eq!(
            game.with_context(|cx| cx.device_mut().open_url(url)),
            allowed.contains(&url),
            "{url}"
        );
    }
    assert_eq!(game.take_device_requests(), allowed.map(|url| DeviceRequest::OpenUrl(url.into())));
}

#[test]
fn the_locale_and_calendar_are_fixed_until_a_test_sets_them() {
    let mut game = empty_game();
    let read = |game: &mut Harness| {
        game.with_context(|cx| (cx.device().locale().to_owned(), cx.device().calendar_time()))
    };
    game.advance(2.0);
    assert_eq!(read(&mut game), ("en-US".into(), CalendarTime::new(0, 0)));

    let new_york = CalendarTime::new(3_600, -5 * 3_600);
    game.set_locale("he");
    game.set_calendar_time(new_york);
    assert_eq!(read(&mut game), ("he".into(), new_york));
    assert_eq!((new_york.local_day(), new_york.local_second_of_day()), (-1, 20 * 3_600));
}

#[test]
fn every_screen_hears_of_low_memory_even_in_the_background() {
    struct Hoarder(Log, &'static str);

    impl Screen for Hoarder {
        fn on_enter(&mut self, _: &mut Context) {}

        fn on_low_memory(&mut self, _: &mut Context) {
            self.0.note(self.1);
        }
    }

    let log = Log::default();
    let mut game = Harness::new(App::new("Memory", Hoarder(log.clone(), "beneath")));
    game.with_context(|cx| cx.push_screen(Hoarder(log.clone(), "top")));
    game.pause();
    game.send(StageEvent::LowMemory);
    assert_eq!(log.take(), "beneath, top");
}
