//! Input, the display, and what a game asks of the device.

use std::time::SystemTime;

use serde_json::{Value, json};

use crate::is_the_probe;
use crate::server::{Server, certificates};
use crate::stand_in::{Phone, key};
use crate::support::is_the_tone;
use crate::visits::lead_the_probe;

pub fn fingers_are_told_apart_by_id_and_not_by_their_place_in_an_event(phone: &mut Phone) {
    phone.launch();
    phone.finger_down(0, 20.0, 40.0);
    phone.finger_down(1, 140.0, 160.0);
    phone.finger_down(2, 60.0, 60.0);
    phone.finger_up(0);
    phone.finger_move(2, 80.0, 60.0);
    phone.act("rejectAsPalm", &[&1]);
    phone.act("cancelTouches", &[]);
    for line in [
        "Finger(0) Down [10, 20]",
        "Finger(1) Down [70, 80]",
        "Finger(2) Down [30, 30]",
        "Finger(0) Up [10, 20]",
        "Finger(2) Move [40, 30]",
        "Finger(1) Cancel",
        "Finger(2) Cancel",
    ] {
        phone.wait_for_line(line);
    }
    assert_eq!(phone.count_lines("Finger"), 7);
}

pub fn keys_reach_the_game_and_the_volume_is_left_to_android(phone: &mut Phone) {
    phone.launch();
    assert!(!phone.press(key::VOLUME_UP));
    assert!(phone.press(key::C));
    // A slow machine can only make it longer.
    let seconds: f32 = phone.wait_for_line("five frames took ").parse().unwrap();
    assert!(seconds > 0.85, "{seconds}");
    assert_eq!(phone.act("frameRate", &[]), if phone.api_level() >= 30 { "5.0" } else { "0.0" });
}

pub fn the_display_is_followed_and_requests_are_served(phone: &mut Phone) {
    let has_notches = phone.api_level() >= 28;
    let insets = |[left, top, right, bottom]: [u32; 4]| {
        format!("insets [{left}, {top}] [{right}, {bottom}]")
    };
    phone.configure(|phone| {
        (phone.size, phone.dots_per_inch, phone.notch) = ([200, 400], 420, [0, 30, 0, 0])
    });
    phone.launch();
    let seconds: u64 = phone.wait_for_line("enter pt-BR 32400 ").parse().unwrap();
    assert!(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs().abs_diff(seconds) < 600);
    assert_eq!(phone.wait_for_line("size "), "[200, 400] at 2.625");
    phone.wait_for_line(&insets(if has_notches { [0, 30, 0, 0] } else { [0; 4] }));
    assert!(phone.is("hidesBars"));

    phone.configure(|phone| {
        (phone.size, phone.dots_per_inch, phone.notch) = ([400, 200], 480, [30, 0, 0, 0])
    });
    phone.wait_for_line("size [400, 200] at 3");
    phone.wait_for_frame("the probe turned", |frame| frame.width() == 400 && is_the_probe(frame));
    if has_notches {
        phone.configure(|phone| phone.notch.rotate_left(2));
        phone.wait_for_line(&insets([0, 0, 30, 0]));
    }
    phone.set_focus(false);
    phone.set_focus(true);
    assert!(phone.is("hidesBars"));

    phone.press(key::R);
    phone.wait_for_line("started android.intent.action.VIEW https://example.invalid/a?b=c");
    assert_eq!(phone.act("vibration", &[]), "250 ms for a game");
    phone.wait_until("the screen kept on", |phone| phone.is("keepsScreenOn"));
    phone.act("warnOfLowMemory", &[]);
    phone.wait_for_line("low memory");

    phone.go_home();
    phone.destroy_activity();
    phone.configure(|phone| phone.locale = "ja-JP");
    phone.launch();
    assert!(phone.is("keepsScreenOn") && phone.is("hidesBars"));
    phone.press(key::L);
    phone.wait_for_line("printed ja-JP");
}

pub fn a_java_exception_is_only_a_warning(phone: &mut Phone) {
    phone.launch();
    phone.act("uninstallBrowser", &[]);
    phone.press(key::R);
    phone.expect_warning("could not open https://example.invalid/a?b=c");
    phone.wait_for_frame("the probe", is_the_probe);
}

pub fn sound_follows_the_device_and_closes_in_the_background(phone: &mut Phone) {
    phone.change_sound_device(None);
    phone.launch();
    phone.wait_for_line("enter ");
    phone.press(key::T);
    phone.expect_warning(
        "there is no sound device, so the game is silent: AAUDIO_ERROR_UNAVAILABLE",
    );
    for rate in [48_000, 44_100] {
        phone.change_sound_device(Some(rate));
        phone.wait_for_sound("the tone", |heard| is_the_tone(heard, rate as f32));
    }
    phone.go_home();
    phone.wait_until("the stream close", |phone| !phone.has_sound_open());
    phone.come_back();
    phone.wait_for_sound("the tone again", |heard| is_the_tone(heard, 44_100.0));
    phone.back();
    phone.wait_for_finish();
    phone.wait_until("the stream close for good", |phone| !phone.has_sound_open());
}

pub fn saves_are_among_the_apps_internal_files(phone: &mut Phone) {
    let saves = footlight::Saves::in_folder(phone.internal_files().join("saves"));
    saves.save("Notes", &String::from("old")).unwrap();
    phone.launch();
    phone.wait_for_line("enter ");
    phone.press(key::S);
    assert_eq!(phone.wait_for_line("saved after "), r#""old": Ok(()) in ["Notes"]"#);
    assert_eq!(saves.load("Notes"), Ok(Some(String::from("oldé"))));
}

pub fn work_is_done_on_a_thread_and_servers_are_reached(phone: &mut Phone) {
    phone.launch();
    phone.wait_for_line("enter ");
    phone.press(key::F);
    assert_eq!(phone.wait_for_line("worked on another thread: "), "true");
    let visit = |message: Value, lines| {
        phone.act("sendFromJava", &[&"visit", &message]);
        Vec::from_iter((0..lines).map(|_| phone.wait_for_line("net ")))
    };
    let plain = Server::start();
    lead_the_probe(&plain, visit);

    let folder = certificates();
    phone.act("trust", &[&folder.path().join("trusted.pem").display()]);
    let secure = Server::with_tls(folder.path(), "good");
    let url = secure.url("https", "/chunks");
    assert_eq!(visit(json!({ "url": url, "seconds": 60 }), 1), ["200 None abc"]);
    let url = secure.url("wss", "/socket/echo");
    assert!(visit(json!({ "url": url, "seconds": 60 }), 4)[3].starts_with("Closed { code: 4000"));
    for name in ["untrusted", "misnamed"] {
        let server = Server::with_tls(folder.path(), name);
        for url in [server.url("https", "/hello"), server.url("wss", "/socket/echo")] {
            assert_eq!(visit(json!({ "url": url, "seconds": 60 }), 1), ["Network"], "{name} {url}");
        }
        assert_eq!(server.notes(), [""; 0]);
    }

    for url in [plain.url("ws", "/socket/deaf"), secure.url("wss", "/socket/deaf")] {
        visit(json!({ "url": url, "seconds": 0.5, "ballast": 16 }), 0);
        // A slow machine may not even open it in that time.
        let mut lines = std::iter::repeat_with(|| phone.wait_for_line("net "));
        assert_eq!(lines.find(|line| line != "Opened").unwrap(), "TimedOut");
    }
}
