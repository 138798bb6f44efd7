//! What the activity's Java adds: messages, links, notifications, sharing the speaker, and TalkBack.

use crate::stand_in::{Phone, key};
use crate::support::{PROBE_READS_ITS_PACKAGE, is_the_tone};

pub fn messages_go_both_ways_and_a_banner_takes_its_own_touches(phone: &mut Phone) {
    phone.act("sendFromJava", &[&"bought", &r#"{"product": "early", "coins": 1}"#]);
    phone.launch();
    phone.wait_for_line(r#"Bought { product: "early""#);
    phone.press(key::M);
    phone.wait_for_line(r#"Bought { product: "gems 💎", coins: 100 }"#);
    phone.act("showBanner", &[]);
    phone.tap(100.0, 10.0);
    phone.tap(100.0, 100.0);
    phone.wait_for_line("the banner is tapped");
    phone.wait_for_line("Finger(0) Up [50, 50]");
    assert_eq!(phone.count_lines("Finger"), 2);
    phone.press(key::H);
    phone.wait_for_line("started android.intent.action.CHOOSER I scored 9");
}

pub fn files_are_read_from_the_package_and_written_to_the_apps_folder(phone: &mut Phone) {
    phone.launch();
    phone.press(key::X);
    PROBE_READS_ITS_PACKAGE
        .into_iter()
        .chain(["folder Some(true)"])
        .for_each(|line| _ = phone.wait_for_line(line));
    assert!(phone.internal_files().join("mine").exists());
    phone.press(key::G);
    phone.wait_for_line("loaded Ok(true)");
}

pub fn a_link_reaches_the_game_once_whether_it_was_running_or_not(phone: &mut Phone) {
    assert!(!phone.is_true("openLink", &[&"https://example.invalid/elsewhere"]));
    for link in ["probe://level/\"3\"", "https://example.invalid/play?seed=7"] {
        assert!(phone.is_true("openLink", &[&link]));
        phone.show_window();
        phone.wait_for_line(&format!("LinkOpened {{ url: {link:?} }}"));
    }
    phone.act("recreateActivity", &[]);
    phone.show_window();
    phone.press(key::L);
    phone.wait_for_line("printed ");
    assert_eq!(phone.count_lines("LinkOpened"), 2);
}

pub fn permissions_are_asked_in_turn_and_a_notification_outlasts_a_restart(phone: &mut Phone) {
    phone.launch();
    phone.press(key::N);
    if phone.api_level() >= 33 {
        phone.wait_until("a question", |phone| {
            phone.is_true("answer", &[&"POST_NOTIFICATIONS", &true])
        });
    }
    phone.wait_for_line(
        r#"PermissionAnswer { permission: "POST_NOTIFICATIONS", is_granted: true }"#,
    );
    phone.wait_until("the next question", |phone| phone.is_true("answer", &[&"CAMERA", &false]));
    phone.wait_for_line(r#"PermissionAnswer { permission: "CAMERA", is_granted: false }"#);

    phone.wait_until("one alarm", |phone| phone.act("minutesToAlarms", &[]) == "[1]");
    phone.act("restart", &[]);
    assert_eq!(phone.act("minutesToAlarms", &[]), "[1]");
    assert_eq!(phone.act("ringAlarm", &[]), "Bread: It is ready.");
    phone.act("tapNotification", &[]);
    phone.wait_for_line(r#"NotificationOpened { id: "bread #1" }"#);
}

pub fn the_game_pauses_and_is_silent_for_a_call_and_when_headphones_come_out(phone: &mut Phone) {
    const LOSS_TRANSIENT: i32 = -2;
    const GAIN: i32 = 1;
    let hear_the_tone =
        |phone: &Phone| phone.wait_for_sound("the tone", |heard| is_the_tone(heard, 48_000.0));
    phone.change_sound_device(Some(48_000));
    phone.launch();
    phone.press(key::T);
    phone.wait_until("the game ask for the speaker", |phone| phone.is("hasAudioFocus"));
    hear_the_tone(phone);

    phone.act("changeAudioFocus", &[&LOSS_TRANSIENT]);
    phone.wait_until("silence", |phone| !phone.has_sound_open());
    phone.act("changeAudioFocus", &[&GAIN]);
    hear_the_tone(phone);

    phone.finger_down(0, 20.0, 20.0);
    phone.act("unplugHeadphones", &[]);
    phone.finger_move(0, 30.0, 30.0);
    phone.finger_up(0);
    phone.press(key::VOLUME_UP);
    // Robolectric prints each broadcast.
    phone.expect_warning("Intent = ");
    phone.wait_until("silence", |phone| !phone.has_sound_open());
    assert_eq!(phone.count_lines("pause"), 2);
    phone.tap(100.0, 100.0);
    hear_the_tone(phone);
    phone.go_home();
    assert!(!phone.is("hasAudioFocus"));
    phone.come_back();
}

pub fn back_is_left_to_android_only_when_the_game_says_so(phone: &mut Phone) {
    phone.launch();
    assert!(phone.is("takesBack"));
    phone.press(key::E);
    phone.wait_until("Back be left to Android", |phone| !phone.is("takesBack"));
}

pub fn talkback_reads_finds_and_works_the_widgets(phone: &mut Phone) {
    const CLICK: i32 = 0x10;
    const SCROLL_FORWARD: i32 = 0x1000;
    phone.launch();
    phone.press(key::U);
    phone.act("turnTalkBackOn", &[]);
    phone.wait_until("the widgets", |phone| {
        phone.act("readScreen", &[]) == "Button Play; SeekBar Volume, 4; "
    });
    assert_eq!(phone.act("feel", &[&100, &50]), "Play");
    phone.act("assist", &[&"Play", &CLICK]);
    phone.wait_for_line("clicked");
    phone.act("assist", &[&"Volume, 4", &SCROLL_FORWARD]);
    phone.wait_for_line("volume 5");
    phone
        .wait_until("the new value", |phone| phone.act("readScreen", &[]).ends_with("Volume, 5; "));
}
