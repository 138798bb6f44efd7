use footlight::{Image, Tolerance};

use crate::DEMO_APP;
use crate::stand_in;
use crate::support::*;

#[test]
#[ignore = "needs the x86_64-linux-android target, Mesa's EGL and Robolectric"]
fn the_demo_is_played_with_two_fingers_and_outlives_its_activity() {
    stand_in::play(&DEMO_APP, 36, |phone| {
        let [title, field, pause] = golden_frames();
        phone.configure(|phone| (phone.size, phone.dots_per_inch) = ([960, 540], 320));
        phone.launch();
        phone.wait_for_frame("the title", |frame| same_in(frame, &title, HEADING));
        phone.wait_for_sound("the music", is_the_title_music);

        phone.tap(480.0, 300.0);
        let start = phone.wait_for_frame("the field", |frame| same_in(frame, &field, PAUSE_BUTTON));
        phone.finger_down(0, 80.0, 270.0);
        phone.wait_for_frame("a walk", |frame| !same_in(frame, &start, GROUND));
        phone.finger_down(1, 924.0, 36.0);
        phone.finger_up(1);
        phone.finger_up(0);
        let paused =
            phone.wait_for_picture("the pause dialog", 0, |frame| same_in(frame, &pause, PANEL));

        phone.go_home();
        assert!(phone.internal_files().join("saves/night.save").exists());
        phone.assert_idle();
        phone.destroy_activity();
        phone.assert_idle();
        phone.lose_gl_context();
        let before = phone.frames_drawn();
        phone.launch();
        phone.wait_for_picture("the game as it was left", before, |frame| {
            Tolerance::GOLDEN.compare(&paused, frame).is_ok()
        });

        phone.tap(480.0, 372.0);
        phone.wait_for_frame("the title again", |frame| same_in(frame, &title, HEADING));
        phone.back();
        phone.wait_for_finish();
    });
}

#[test]
#[ignore = "needs the x86_64-linux-android target, Mesa's EGL and Robolectric"]
fn the_demo_resumes_after_its_process_is_killed() {
    stand_in::play(&DEMO_APP, 36, |phone| {
        let [title, field, pause] = golden_frames();
        let picture = phone.internal_files().join("left.png");
        phone.configure(|phone| (phone.size, phone.dots_per_inch) = ([960, 540], 320));
        phone.launch();
        if let Ok(file) = std::fs::read(&picture) {
            let left = Image::from_bytes("left.png", &file).unwrap();
            phone.wait_for_picture("the field as it was left", 0, |frame| {
                same_in(frame, &pause, PANEL) && same_in(frame, &left, GROUND)
            });
            return assert!(!same_in(&left, &pause, GROUND));
        }
        phone.wait_for_frame("the title", |frame| same_in(frame, &title, HEADING));
        phone.tap(480.0, 300.0);
        let start = phone.wait_for_frame("the field", |frame| same_in(frame, &field, PAUSE_BUTTON));
        phone.finger_down(0, 80.0, 270.0);
        phone.wait_for_frame("a walk", |frame| !same_in(frame, &start, GROUND));
        phone.finger_up(0);
        phone.back();
        let left =
            phone.wait_for_picture("the pause dialog", 0, |frame| same_in(frame, &pause, PANEL));
        left.save_png(picture).unwrap();
        phone.go_home();
        stand_in::kill_and_play_again();
    });
}
