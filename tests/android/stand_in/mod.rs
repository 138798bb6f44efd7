//! Our model of Android, written from its documentation. It loads a game's library, gives it the
//! functions that it imports, and ends the test at any call that a phone would refuse or punish.
//!
//! | Module | Stands for |
//! | --- | --- |
//! | `phone` | The system, and the player: what a test drives |
//! | `loader`, `bionic` | The dynamic linker, and libc on top of glibc |
//! | `activity`, `window`, `input`, `looper`, `sensors` | libandroid |
//! | `aaudio` | libaaudio |
//! | `egl` | libEGL, on Mesa |
//! | `jvm`, `classes` | JNI, and the Java classes of each API level |
//! | `logcat` | liblog |
#![allow(unsafe_code, non_snake_case)]

/// Lists functions under their own names, for the loader.
macro_rules! exports {
    ($($name:ident)*) => {
        pub fn export(name: &str) -> Option<*const ()> {
            match name {
                $(stringify!($name) => Some($name as *const ()),)*
                _ => None,
            }
        }
    };
}

mod aaudio;
mod activity;
mod bionic;
mod classes;
mod egl;
mod input;
mod jvm;
mod loader;
mod logcat;
mod looper;
mod phone;
mod sensors;
mod settings;
mod window;

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::LazyLock;
use std::{env, panic, thread};

pub use input::key;
pub use phone::Phone;

const LIBRARY_VARIABLE: &str = "STAND_IN_LIBRARY";
/// Names the app's internal files.
const FILES_VARIABLE: &str = "STAND_IN_FILES";
const THE_END: &str = "played to the end";

/// Plays `script` on a phone of this API level. A warning in the log that the script has not
/// expected fails the test.
#[track_caller]
pub fn play(library: &LazyLock<PathBuf>, api_level: i32, script: fn(&mut Phone)) {
    let (status, log) = transcript(library, api_level, script);
    assert!(status.success() && log.contains(THE_END), "{status}\n{log}");
}

/// An app has a process to itself, so the calling test runs again in one, and gets no further there.
pub fn transcript(
    library: &LazyLock<PathBuf>,
    api_level: i32,
    script: fn(&mut Phone),
) -> (ExitStatus, String) {
    if let Some(library) = env::var_os(LIBRARY_VARIABLE) {
        play_here(library.as_ref(), api_level, script);
    }
    let mut again = Command::new(env::current_exe().unwrap());
    again.args(["--exact", thread::current().name().unwrap(), "--ignored"]);
    let files = tempfile::tempdir().unwrap();
    again.env(FILES_VARIABLE, files.path());
    again.env(LIBRARY_VARIABLE, &**library).env("TZ", "JST-9");
    let mut output = again.output().unwrap();
    if output.status.signal() == Some(libc::SIGKILL) {
        output = again.output().unwrap();
    }
    (output.status, String::from_utf8_lossy(&output.stderr).into())
}

/// Kills the app's process, as Android does for memory. The script then begins again, with the app's files as they are.
pub fn kill_and_play_again() {
    logcat::assert_no_warnings();
    // SAFETY: it has no preconditions.
    unsafe { libc::raise(libc::SIGKILL) };
}

fn play_here(library: &Path, api_level: i32, script: fn(&mut Phone)) -> ! {
    logcat::print("booting");
    panic::set_hook(Box::new(|failure| {
        logcat::print(&format!("THE STAND-IN OBJECTS: {failure}"));
        exit(1)
    }));
    script(&mut Phone::boot(library, api_level));
    logcat::assert_no_warnings();
    logcat::print(THE_END);
    exit(0)
}

/// As Android ends an app: at once, with its threads still running.
fn exit(status: i32) -> ! {
    // SAFETY: it has no preconditions.
    unsafe { libc::_exit(status) }
}

fn resolve(name: &str) -> Option<*const ()> {
    [
        aaudio::export,
        activity::export,
        window::export,
        input::export,
        looper::export,
        sensors::export,
        egl::export,
        logcat::export,
    ]
    .into_iter()
    .find_map(|export| export(name))
}

fn internal_files() -> String {
    env::var(FILES_VARIABLE).unwrap()
}
