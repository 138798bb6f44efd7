//! Replays: all that a stage was given, one line of JSON each. `docs/replays.md` has the format.

mod digest;
mod playback;
mod recorder;

use glam::UVec2;
pub(crate) use playback::Replay;
pub(crate) use recorder::Recorder;
use serde::{Deserialize, Serialize};

use super::StageEvent;
use crate::draw::Insets;
use crate::input::{CalendarTime, Key};

const FORMAT: u32 = 2;
/// How the first line of every format begins.
const MARK: &str = r#"{"footlight_replay":"#;

#[derive(Serialize, Deserialize)]
struct Header {
    footlight_replay: u32,
    game: String,
    seed: u64,
    pixels: UVec2,
    density: f32,
    insets: Insets,
    locale: String,
    calendar: CalendarTime,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    layout: Vec<(Key, char)>,
    saves: Vec<(String, SaveFile)>,
}

/// A damaged one need not be text.
#[derive(Serialize, Deserialize)]
enum SaveFile {
    Text(String),
    Bytes(Vec<u8>),
}

/// Each line after the header. All end in a brace, so none that is cut off can be misread.
#[derive(Serialize, Deserialize)]
enum Entry {
    Frame(f32),
    /// Of the game as the frame before it left it. Format 1 has none.
    Digest(u32),
    Event(StageEvent),
    Locale(String),
    Calendar(CalendarTime),
}
