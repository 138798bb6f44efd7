//! What is done in the same way on every desktop, and on iOS.

use std::collections::BTreeSet;
use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use log::Level;

use crate::assets::{lock, read_file};
use crate::error::Result;
use crate::input::{CalendarTime, DeviceRequest, PermissionAnswer};
use crate::stage::StageEvent;
use crate::storage::folder_name;

/// `eprintln!` would panic once the terminal has gone.
pub fn write_log(level: Level, message: &str) {
    let _ = writeln!(io::stderr(), "{}: {message}", level.as_str().to_lowercase());
}

/// Panics reach standard error by themselves.
#[cfg(not(windows))]
pub fn prepare_console() {}

pub fn data_folder(id: &str) -> Option<PathBuf> {
    // An iOS app has its home to itself.
    let name = if cfg!(target_os = "ios") { String::new() } else { folder_name(id) };
    Some(dirs::data_dir()?.join(name))
}

/// Beside the program, among the resources of a macOS app or, under `cargo run`, in the game's source.
pub fn read_packaged(path: &str) -> Result<Vec<u8>> {
    let program = env::current_exe().and_then(|program| program.canonicalize()).unwrap_or_default();
    let mut beside = program.with_file_name("");
    if beside.ends_with("Contents/MacOS") {
        beside.set_file_name("Resources");
    }
    let in_source =
        env::var_os("CARGO_MANIFEST_DIR").map(|folder| PathBuf::from(folder).join(path));
    let packaged = beside.join(path);
    read_file(&in_source.filter(|file| !packaged.exists() && file.exists()).unwrap_or(packaged))
}

pub fn locale() -> Option<String> {
    sys_locale::get_locale().filter(|tag| tag != "C" && tag != "POSIX")
}

pub fn calendar_time() -> CalendarTime {
    let now = chrono::Local::now();
    CalendarTime::new(now.timestamp(), now.offset().local_minus_utc())
}

/// The requests that need no window.
pub fn carry_out(request: DeviceRequest) -> Option<StageEvent> {
    match request {
        #[cfg(not(target_os = "ios"))]
        DeviceRequest::OpenUrl(url) => {
            if let Err(cause) = open::that_detached(&url) {
                log::warn!("{url} could not be opened: {cause}");
            }
            None
        }
        DeviceRequest::AskPermission(name) => {
            Some(StageEvent::message(&PermissionAnswer::new(name, false)))
        }
        DeviceRequest::Message { name, .. } => {
            static UNHEARD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
            if lock(&UNHEARD).insert(name.clone()) {
                log::warn!(
                    "nothing hears the message `{name}`: only Android and the web have code around a game"
                );
            }
            None
        }
        _ => None,
    }
}
