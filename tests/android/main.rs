//! Real x86_64-linux-android libraries, played with the activity on Android's own Java classes.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod controls;
mod demo;
mod dungeon;
mod lifecycle;
mod phone_features;
#[path = "../framework/server.rs"]
#[expect(dead_code, reason = "shared with the tests of the framework")]
mod server;
mod services;
mod stand_in;
#[path = "../programs/support.rs"]
#[expect(dead_code, reason = "shared with the tests of programs")]
mod support;
#[path = "../programs/visits.rs"]
mod visits;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use footlight::{Color, Image};
use stand_in::Phone;
use support::*;

static DEMO_APP: LazyLock<PathBuf> =
    LazyLock::new(|| app(x86_apk(Path::new(ROOT)).arg(cross_features_flag()), "demo"));
static PROBE_APP: LazyLock<PathBuf> =
    LazyLock::new(|| app(&mut x86_apk(&full_probe_package("Probe").1), "probe"));
static DUNGEON_APP: LazyLock<PathBuf> =
    LazyLock::new(|| app(&mut x86_apk(&dungeon_package().1), "dungeon"));

/// Packs a game, and unpacks its APK.
fn app(pack: &mut Command, name: &str) -> PathBuf {
    let out = Path::new(SCRATCH_TARGET).join("stand-in").join(name);
    succeed(pack.arg("--out").arg(out.join("game.apk")));
    succeed(Command::new("unzip").args(["-oq", "game.apk"]).current_dir(&out));
    out
}

/// Android takes seconds to start, so these share a process. Each has a game of its own.
const ON_EVERY_ANDROID: &[fn(&mut Phone)] = &[
    controls::a_pad_pushes_actions_until_it_is_unplugged,
    controls::tilt_follows_the_picture_and_is_sensed_only_in_the_foreground,
    controls::an_input_method_composes_and_corrects_in_a_field_that_stays_above_it,
    controls::a_key_goes_by_its_place_and_a_mouse_has_all_its_buttons,
    phone_features::messages_go_both_ways_and_a_banner_takes_its_own_touches,
    phone_features::files_are_read_from_the_package_and_written_to_the_apps_folder,
    phone_features::a_link_reaches_the_game_once_whether_it_was_running_or_not,
    phone_features::permissions_are_asked_in_turn_and_a_notification_outlasts_a_restart,
    phone_features::the_game_pauses_and_is_silent_for_a_call_and_when_headphones_come_out,
    phone_features::back_is_left_to_android_only_when_the_game_says_so,
    phone_features::talkback_reads_finds_and_works_the_widgets,
    services::fingers_are_told_apart_by_id_and_not_by_their_place_in_an_event,
    services::keys_reach_the_game_and_the_volume_is_left_to_android,
    services::the_display_is_followed_and_requests_are_served,
    services::sound_follows_the_device_and_closes_in_the_background,
    services::work_is_done_on_a_thread_and_servers_are_reached,
    services::saves_are_among_the_apps_internal_files,
    services::a_java_exception_is_only_a_warning,
];

#[test]
#[ignore = "needs the x86_64-linux-android target, Mesa's EGL and Robolectric"]
fn the_probe_is_played_on_android_8() {
    stand_in::play(&PROBE_APP, 26, |phone| phone.play_each(ON_EVERY_ANDROID));
}

#[test]
#[ignore = "needs the x86_64-linux-android target, Mesa's EGL and Robolectric"]
fn the_probe_is_played_on_android_16() {
    stand_in::play(&PROBE_APP, 36, |phone| phone.play_each(ON_EVERY_ANDROID));
}

/// This version has notches, and not yet today's calls for insets.
#[test]
#[ignore = "needs the x86_64-linux-android target, Mesa's EGL and Robolectric"]
fn the_probe_lives_through_everything_on_android_9() {
    stand_in::play(&PROBE_APP, 28, |phone| {
        phone.play_each(&[
            services::the_display_is_followed_and_requests_are_served,
            lifecycle::the_game_waits_for_a_window_and_has_paused_before_android_goes_on,
            lifecycle::the_hint_about_full_screen_does_not_pause_the_game,
            lifecycle::one_game_lasts_through_any_number_of_activities,
            lifecycle::a_refused_frame_or_a_lost_context_only_interrupts_the_game,
            lifecycle::quitting_finishes_the_activity_and_the_next_launch_starts_afresh,
            lifecycle::a_still_picture_is_not_drawn_again_until_it_changes_or_its_window_does,
        ])
    });
}

/// A red square in the middle of blue, sharp to the pixel.
fn is_the_probe(frame: &Image) -> bool {
    let (edge, middle) =
        (frame.width() / 2 - frame.width().min(frame.height()) / 4, frame.height() / 2);
    [frame.pixel(edge - 1, middle), frame.pixel(edge, middle)]
        == [0x0000ff, 0xff0000].map(|rgb| Some(Color::hex(rgb)))
}
