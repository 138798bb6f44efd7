//! Activities, windows and GL contexts come and go, and the game lives on.

use crate::stand_in::{self, Phone, key};
use crate::support::assert_is_the_probes_crash;
use crate::{PROBE_APP, is_the_probe};

pub fn the_game_waits_for_a_window_and_has_paused_before_android_goes_on(phone: &mut Phone) {
    phone.create_activity();
    phone.resume();
    phone.assert_idle();
    assert_eq!(phone.count_lines("enter"), 0);
    phone.show_window();
    assert!(is_the_probe(&phone.last_frame()), "the first redraw is answered before it returns");
    assert_eq!(phone.count_lines("pause"), 0);

    phone.finger_down(0, 20.0, 40.0);
    phone.pause();
    assert_eq!([phone.count_lines("Finger(0) Cancel"), phone.count_lines("pause")], [1, 1]);
    phone.assert_idle();
    phone.finger_up(0);

    // A paused game can be seen, beside another app or under a dialog.
    phone.configure(|phone| phone.size = [120, 120]);
    assert!(phone.last_frame().width() == 120 && is_the_probe(&phone.last_frame()));
    phone.resume();
    phone.wait_for_line("resume");

    phone.set_focus(false);
    assert_eq!(phone.count_lines("pause"), 2);
    phone.assert_idle();
    phone.set_focus(true);
}

pub fn the_hint_about_full_screen_does_not_pause_the_game(phone: &mut Phone) {
    phone.launch();
    phone.set_focus(false);
    phone.wait_for_frame("the probe", is_the_probe);
    assert_eq!(phone.count_lines("pause"), 0);
}

pub fn one_game_lasts_through_any_number_of_activities(phone: &mut Phone) {
    for _ in 0..5 {
        phone.create_activity();
        phone.destroy_activity();
        phone.launch();
        phone.go_home();
        phone.destroy_activity();
    }
    phone.launch();
    // As when a link opens it in another task: the old activity stops after the new one shows.
    phone.pause();
    phone.launch();
    phone.act("destroyOldActivity", &[]);
    phone.wait_for_frame("the probe", is_the_probe);
    phone.tap(100.0, 100.0);
    phone.wait_for_line("Finger(0) Up [50, 50]");
    assert_eq!(phone.count_lines("enter"), 1);

    phone.press(key::J);
    assert!(phone.is_the_vm_and_the_activity(&phone.wait_for_line("java ")));
}

pub fn a_refused_frame_or_a_lost_context_only_interrupts_the_game(phone: &mut Phone) {
    phone.launch();
    phone.refuse_a_frame();
    phone.expect_warning("the window refused a frame");
    phone.wait_for_frame("the probe again", is_the_probe);
    for _ in 0..2 {
        phone.lose_gl_context();
        phone.wait_for_line("the GL context was lost");
        phone.wait_for_frame("the probe again", is_the_probe);
    }
    phone.go_home();
    phone.lose_gl_context();
    phone.come_back();
    phone.wait_for_line("the GL context was lost");
    phone.wait_for_frame("the probe again", is_the_probe);
}

pub fn quitting_finishes_the_activity_and_the_next_launch_starts_afresh(phone: &mut Phone) {
    for games in 1..=3 {
        phone.launch();
        phone.wait_for_frame("the probe", is_the_probe);
        assert_eq!(phone.count_lines("enter"), games);
        phone.back();
        phone.wait_for_finish();
    }
}

#[test]
#[ignore = "needs the x86_64-linux-android target, Mesa's EGL and Robolectric"]
fn a_panic_reaches_logcat_and_leaves_a_report_for_the_next_start() {
    let log = stand_in::play(&PROBE_APP, 26, |phone| {
        phone.launch();
        if phone.internal_files().join("crash").exists() {
            return assert_is_the_probes_crash(&phone.wait_for_line("CrashReport "), "android");
        }
        phone.press(key::K);
        phone.wait_until("the keyboard", |phone| phone.is("showsKeyboard"));
        phone.act("commit", &[&"secret"]);
        phone.act("pressDone", &[]);
        phone.wait_until("the keyboard go", |phone| !phone.is("showsKeyboard"));
        phone.press(key::P);
        phone.wait_for_finish();
    });
    assert!(
        log.contains("F panicked at src/main.rs") && log.contains("<b>on purpose</b>"),
        "{log}"
    );
}

pub fn a_still_picture_is_not_drawn_again_until_it_changes_or_its_window_does(phone: &mut Phone) {
    phone.launch();
    phone.wait_for_line("enter ");
    phone.press(key::Z);
    phone.wait_for_line("still for a second");
    let before = phone.frames_drawn();
    phone.wait_for_line("still for two");
    assert_eq!(phone.frames_drawn(), before);
    let is_dark = |frame: &footlight::Image| frame.pixel(0, 0) == Some(footlight::Color::BLACK);
    phone.wait_for_picture("what a timer changed", before, is_dark);
    phone.go_home();
    let before = phone.frames_drawn();
    phone.come_back();
    phone.wait_for_picture("the same in a new window", before, is_dark);
}
