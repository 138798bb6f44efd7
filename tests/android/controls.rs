//! Gamepads, tilt and typing.

use crate::PROBE_LIBRARY;
use crate::stand_in::{self, key};

/// From `MotionEvent`.
const AXIS_Y: i32 = 1;
const AXIS_HAT_X: i32 = 15;
const AXIS_GAS: i32 = 22;
const GRAVITY: f32 = 9.81;

#[test]
#[ignore = "needs the x86_64-linux-android target and Mesa's EGL"]
fn a_pad_pushes_actions_until_it_is_unplugged() {
    stand_in::play(&PROBE_LIBRARY, 26, |phone| {
        phone.launch();
        phone.wait_for_line("enter ");
        assert!(phone.press(key::BUTTON_A));
        phone.wait_for_line("pressed Pad(South)");
        phone.move_pad(&[(AXIS_HAT_X, -1.0)]);
        phone.wait_for_line("walk [-100, 0]");
        phone.move_pad(&[(AXIS_Y, 0.6), (AXIS_GAS, 1.0)]);
        phone.wait_for_line("pressed Pad(RightTrigger)");
        phone.wait_for_line("walk [0, 50]");
        phone.unplug_pad();
        phone.wait_for_line("walk [0, 0]");
    });
}

#[test]
#[ignore = "needs the x86_64-linux-android target and Mesa's EGL"]
fn tilt_follows_the_picture_and_is_sensed_only_in_the_foreground() {
    stand_in::play(&PROBE_LIBRARY, 26, |phone| {
        phone.launch();
        phone.wait_until("the accelerometer start", |phone| phone.senses_tilt());
        // The device stands on its own bottom edge, which `ROTATION_90` makes the picture's right.
        for (turns, heading) in
            [(0, "[0, 100]"), (1, "[100, 0]"), (2, "[0, -100]"), (3, "[-100, 0]")]
        {
            phone.configure(|phone| phone.quarter_turns = turns);
            phone.accelerate([0.0, GRAVITY, 0.0]);
            phone.wait_for_line(&format!("walk {heading}"));
        }
        phone.configure(|phone| phone.quarter_turns = 0);
        phone.accelerate([-GRAVITY, 0.0, 0.0]);
        phone.wait_for_line("walk [100, 0]");
        phone.go_home();
        assert!(!phone.senses_tilt());
        phone.come_back();
        assert!(phone.senses_tilt());
        phone.press(key::BACK);
        phone.wait_for_finish();
        assert!(!phone.senses_tilt());
    });
}

#[test]
#[ignore = "needs the x86_64-linux-android target and Mesa's EGL"]
fn a_text_field_brings_up_the_keyboard_and_takes_its_letters() {
    stand_in::play(&PROBE_LIBRARY, 36, |phone| {
        phone.launch();
        phone.wait_for_line("enter ");
        phone.press(key::K);
        phone.wait_until("the keyboard", |phone| phone.settings().shows_keyboard);
        phone.wait_for_line("insets [0, 0] [0, 80]");
        for code in [key::A, key::L, key::L, key::DEL, key::A, key::ENTER] {
            assert!(phone.press(code));
        }
        assert_eq!(phone.wait_for_line("typed "), r#""ala""#);
        phone.wait_until("the keyboard go", |phone| !phone.settings().shows_keyboard);
    });
}
