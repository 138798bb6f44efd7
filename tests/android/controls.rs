//! Gamepads, tilt and typing.

use crate::stand_in::{Phone, key};

/// From `MotionEvent`.
const AXIS_Y: i32 = 1;
const AXIS_HAT_X: i32 = 15;
const AXIS_GAS: i32 = 22;
const GRAVITY: f32 = 9.81;

pub fn a_pad_pushes_actions_until_it_is_unplugged(phone: &mut Phone) {
    phone.launch();
    phone.wait_for_line("enter ");
    assert!(phone.press(key::BUTTON_A));
    phone.wait_for_line("pressed Pad(South)");
    phone.act("movePad", &[&AXIS_HAT_X, &-1, &AXIS_GAS, &0]);
    phone.wait_for_line("walk [-100, 0]");
    phone.act("movePad", &[&AXIS_Y, &0.6, &AXIS_GAS, &1]);
    phone.wait_for_line("pressed Pad(RightTrigger)");
    phone.wait_for_line("walk [0, 50]");
    phone.act("unplugPad", &[]);
    phone.wait_for_line("walk [0, 0]");
}

pub fn tilt_follows_the_picture_and_is_sensed_only_in_the_foreground(phone: &mut Phone) {
    phone.launch();
    phone.wait_until("the accelerometer start", |phone| phone.is("sensesTilt"));
    // The device stands on its own bottom edge, which `ROTATION_90` makes the picture's right.
    for (turns, heading) in [(0, "[0, 100]"), (1, "[100, 0]"), (2, "[0, -100]"), (3, "[-100, 0]")] {
        phone.act("turnTo", &[&turns]);
        phone.act("accelerate", &[&0, &GRAVITY]);
        phone.wait_for_line(&format!("walk {heading}"));
    }
    phone.act("turnTo", &[&0]);
    phone.act("accelerate", &[&-GRAVITY, &0]);
    phone.wait_for_line("walk [100, 0]");
    phone.go_home();
    assert!(!phone.is("sensesTilt"));
    phone.come_back();
    assert!(phone.is("sensesTilt"));
    phone.back();
    phone.wait_for_finish();
    assert!(!phone.is("sensesTilt"));
}

pub fn an_input_method_composes_and_corrects_in_a_field_that_stays_above_it(phone: &mut Phone) {
    phone.launch();
    phone.wait_for_line("enter ");
    phone.press(key::K);
    phone.wait_until("the keyboard", |phone| phone.is("showsKeyboard"));
    phone.go_home();
    phone.destroy_activity();
    phone.launch();
    phone.wait_until("the keyboard in a new activity", |phone| phone.is("showsKeyboard"));
    phone.wait_for_line("insets [0, 0] [0, 80]");
    // The field is 48 units high, around 75 of the picture's 100. So it ends at 198 pixels, and the keyboard starts at 120.
    phone.wait_until("the picture slide up", |phone| phone.act("slide", &[]) == "-78");

    phone.tap(100.0, 72.0);
    for (method, argument, text) in [
        ("compose", "teh", "teh"),
        ("commit", "the ", "the "),
        ("compose", "にほん", ""),
        ("commit", "日本😀", "the 日本😀"),
        ("deleteBefore", "4", "the "),
        ("commit", "x", "the x"),
    ] {
        phone.act(method, &[&argument]);
        if !text.is_empty() {
            phone.wait_for_line(&format!("text {text:?}"));
        }
    }
    for code in [key::DEL, key::A] {
        assert!(phone.press(code));
    }
    phone.wait_for_line(r#"text "the a""#);
    assert_eq!(phone.count_lines("text \"the に"), 0);
    phone.forgive("DejaVu Sans: there is no glyph");

    phone.act("pressWithControl", &[&key::A]);
    phone.act("pressWithControl", &[&key::X]);
    phone.wait_until("the text on the clipboard", |phone| phone.act("clipboard", &[]) == "the a");
    phone.act("copy", &[&"Zoë"]);
    phone.act("pressWithControl", &[&key::V]);
    phone.wait_for_line(r#"text "Zoë""#);
    phone.act("pressDone", &[]);
    assert_eq!(phone.wait_for_line("typed "), r#""Zoë""#);
    phone.wait_until("the keyboard go", |phone| {
        !phone.is("showsKeyboard") && phone.act("slide", &[]) == "0"
    });
}

pub fn a_key_goes_by_its_place_and_a_mouse_has_all_its_buttons(phone: &mut Phone) {
    phone.launch();
    // A French keyboard has its Z at Linux's `KEY_W`.
    phone.act("pressAt", &[&key::Z, &17]);
    phone.wait_for_line("W is Z");
    phone.act("useMouse", &[]);
    for line in
        ["Mouse Down [50, 50]", "Mouse Up [50, 50]", "Right true", "Right false", "wheel [0, 1]"]
    {
        phone.wait_for_line(line);
    }
}
