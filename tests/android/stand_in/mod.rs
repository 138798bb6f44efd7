//! An Android to play on. Its Java is Android's own, under Robolectric on a JVM that checks every JNI call. Its native libraries
//! are our model, written from their documentation, which ends the test at any call that a phone would refuse or punish.
//!
//! | Module | Stands for |
//! | --- | --- |
//! | `phone`, `Phone.java` | The system, and the player: what a test drives |
//! | `jvm` | ART |
//! | `loader`, `bionic` | The dynamic linker, and libc on top of glibc |
//! | `assets`, `window` | libandroid |
//! | `aaudio` | libaaudio |
//! | `egl` | libEGL, on Mesa |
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
mod assets;
mod bionic;
mod egl;
mod jvm;
mod loader;
mod logcat;
mod phone;
mod window;

use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, panic, thread};

pub use phone::{Phone, key};

/// Names the folder with the APK and its contents.
const APP_VARIABLE: &str = "STAND_IN_APP";
/// Names the app's internal files.
const FILES_VARIABLE: &str = "STAND_IN_FILES";
const THE_END: &str = "played to the end";

/// Plays `script` on a phone of this API level, and returns the log. A warning there that the script has not expected fails the
/// test. If the app is killed or aborts, the script begins again, once, with the app's files as they are.
///
/// An app has a process to itself, so the calling test runs again in one, and gets no further there.
#[track_caller]
pub fn play(app: &LazyLock<PathBuf>, api_level: i32, script: fn(&mut Phone)) -> String {
    if env::var_os(APP_VARIABLE).is_some() {
        play_here(api_level, script);
    }
    jvm::compile_phone();
    let mut again = Command::new(env::current_exe().unwrap());
    again.args(["--exact", thread::current().name().unwrap(), "--ignored"]);
    let files = tempfile::tempdir().unwrap();
    again.env(FILES_VARIABLE, files.path()).env(APP_VARIABLE, &**app).env("TZ", "JST-9");
    let mut runs = vec![again.output().unwrap()];
    if matches!(runs[0].status.signal(), Some(libc::SIGKILL | libc::SIGABRT)) {
        runs.push(again.output().unwrap());
    }
    let log = String::from_iter(runs.iter().map(|run| String::from_utf8_lossy(&run.stderr)));
    let status = runs.last().unwrap().status;
    // That is how `-Xcheck:jni` complains.
    assert!(
        status.success() && log.contains(THE_END) && !log.contains("in native method"),
        "{status}\n{log}"
    );
    log
}

/// Kills the app's process, as Android does for memory.
pub fn kill_and_play_again() {
    logcat::assert_no_warnings();
    // SAFETY: it has no preconditions.
    unsafe { libc::raise(libc::SIGKILL) };
}

fn play_here(api_level: i32, script: fn(&mut Phone)) -> ! {
    logcat::print("booting");
    panic::set_hook(Box::new(|failure| {
        logcat::print(&format!("THE STAND-IN OBJECTS: {failure}"));
        exit(1)
    }));
    jvm::run(api_level, move |java| {
        script(&mut Phone::new(java, api_level));
        logcat::assert_no_warnings();
        logcat::print(THE_END);
        exit(0)
    })
}

/// As Android ends an app: at once, with its threads still running.
fn exit(status: i32) -> ! {
    // SAFETY: it has no preconditions.
    unsafe { libc::_exit(status) }
}

fn resolve(name: &str) -> Option<*const ()> {
    [aaudio::export, assets::export, window::export, egl::export, logcat::export]
        .into_iter()
        .find_map(|export| export(name))
}

fn app_folder() -> PathBuf {
    env::var(APP_VARIABLE).unwrap().into()
}

fn internal_files() -> String {
    env::var(FILES_VARIABLE).unwrap()
}
