//! The log, which is also the transcript that a failed test shows.

use std::ffi::{CStr, c_char, c_int};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::{LazyLock, Mutex};

exports!(__android_log_write);

pub const INFO: c_int = 4;
pub const WARN: c_int = 5;
const MAX_PAYLOAD_BYTES: usize = 4_068;

struct Line {
    priority: c_int,
    text: String,
    is_taken: bool,
}

static LINES: Mutex<Vec<Line>> = Mutex::new(Vec::new());

/// The first call keeps the real standard error, before the game redirects it.
pub fn print(text: &str) {
    static REAL: LazyLock<File> =
        LazyLock::new(|| io::stderr().as_fd().try_clone_to_owned().unwrap().into());
    let _ = (&*REAL).write_all(format!("{text}\n").as_bytes());
}

pub fn record(priority: c_int, text: &str) {
    print(&format!("{} {text}", b"??VDIWEF"[priority as usize] as char));
    LINES.lock().unwrap().push(Line { priority, text: text.into(), is_taken: false });
}

/// The rest of the first line that starts so and has not been taken before.
pub fn take(priority: c_int, start: &str) -> Option<String> {
    let mut lines = LINES.lock().unwrap();
    let line = lines
        .iter_mut()
        .find(|line| !line.is_taken && line.priority == priority && line.text.starts_with(start))?;
    line.is_taken = true;
    Some(line.text[start.len()..].into())
}

/// Takes every warning that starts so.
pub fn forgive(start: &str) {
    while take(WARN, start).is_some() {}
}

pub fn clear() {
    assert_no_warnings();
    LINES.lock().unwrap().clear();
}

pub fn count(start: &str) -> usize {
    LINES.lock().unwrap().iter().filter(|line| line.text.starts_with(start)).count()
}

pub fn assert_no_warnings() {
    assert!(
        LINES.lock().unwrap().iter().all(|line| line.priority < WARN || line.is_taken),
        "the game warned"
    );
}

unsafe extern "C" fn __android_log_write(
    priority: c_int,
    tag: *const c_char,
    text: *const c_char,
) -> c_int {
    // SAFETY: the caller passes C strings.
    let (tag, text) = unsafe { (CStr::from_ptr(tag), CStr::from_ptr(text)) };
    assert!(
        tag.count_bytes() + text.count_bytes() + 3 <= MAX_PAYLOAD_BYTES,
        "logcat would cut this off"
    );
    record(priority, text.to_str().unwrap());
    1
}
