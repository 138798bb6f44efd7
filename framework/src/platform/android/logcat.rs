//! Sends `log`, panics and printed text to logcat, under the tag `footlight`.

use std::ffi::{CString, c_int};
use std::io::{self, BufRead, BufReader};
use std::os::fd::AsRawFd;
use std::sync::Once;
use std::thread;

use log::Level;
use ndk_sys::android_LogPriority as Priority;

/// logcat cuts a longer message off.
const MAX_MESSAGE_BYTES: usize = 4_000;

pub fn write_log(level: Level, message: &str) {
    let priority = match level {
        Level::Error => Priority::ANDROID_LOG_ERROR,
        Level::Warn => Priority::ANDROID_LOG_WARN,
        Level::Info => Priority::ANDROID_LOG_INFO,
        Level::Debug => Priority::ANDROID_LOG_DEBUG,
        Level::Trace => Priority::ANDROID_LOG_VERBOSE,
    };
    write(priority, message);
}

/// A panic aborts the process before a line on standard error would get through. The hook is set
/// before `main` runs, so that a game's own replaces it.
pub fn report_panics() {
    static SET: Once = Once::new();
    SET.call_once(|| {
        std::panic::set_hook(Box::new(|panic| {
            write(Priority::ANDROID_LOG_FATAL, &panic.to_string())
        }));
    });
}

/// Android throws both streams away, and with them an error that `main` returns.
pub(super) fn capture_standard_streams() {
    static CAPTURED: Once = Once::new();
    CAPTURED.call_once(|| {
        for (stream, level) in
            [(libc::STDOUT_FILENO, Level::Info), (libc::STDERR_FILENO, Level::Warn)]
        {
            if let Err(cause) = capture(stream, level) {
                write_log(Level::Warn, &format!("printed text will be lost: {cause}"));
            }
        }
    });
}

fn capture(stream: c_int, level: Level) -> io::Result<()> {
    let (reader, writer) = io::pipe()?;
    thread::Builder::new().name("logcat".into()).spawn(move || {
        for line in BufReader::new(reader).split(b'\n').map_while(Result::ok) {
            write_log(level, &String::from_utf8_lossy(&line));
        }
    })?;
    // SAFETY: both descriptors are open.
    match unsafe { libc::dup2(writer.as_raw_fd(), stream) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

fn write(priority: Priority, message: &str) {
    let message = message.replace('\0', "\u{fffd}");
    let mut rest = message.as_str();
    while !rest.is_empty() {
        let (part, later) = rest.split_at(rest.floor_char_boundary(MAX_MESSAGE_BYTES));
        let text = CString::new(part).unwrap_or_default();
        // SAFETY: both are C strings.
        unsafe {
            ndk_sys::__android_log_write(priority.0 as c_int, c"footlight".as_ptr(), text.as_ptr())
        };
        rest = later;
    }
}
