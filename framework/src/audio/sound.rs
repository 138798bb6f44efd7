use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::decoder::{Decoder, as_level};
use super::{truncation, wav};
use crate::assets::{Decode, Image, Reading, Versions, impl_asset, read_file};
use crate::error::Result;

/// A sound with more is streamed. This is 2 MiB, or some six seconds of stereo.
const MAX_DECODED_SAMPLES: usize = 1 << 19;

/// A WAV, Ogg Vorbis, MP3 or FLAC file, for [`Audio`](crate::Audio) to play. It needs the feature `audio`.
/// Cloning is cheap.
///
/// Up to about six seconds of stereo are decoded when it is loaded. A longer one stays as its file, and
/// is decoded a little ahead of where it plays.
///
/// ```
/// # use footlight::{Sound, prelude::*};
/// // Most come from a file, as `res::BEEP_WAV.load()?` does.
/// let beep = Sound::from_fn(0.1, |time| 0.3 * (440.0 * std::f32::consts::TAU * time).sin());
/// let mut game = Harness::new(App::new("Beep", |_: &mut Context| {}));
/// let voice = game.with_context(|cx| cx.audio().play(&beep));
/// assert!(game.with_context(|cx| cx.audio().is_playing(voice)));
/// ```
///
/// A streamed sound is decoded half a second ahead. A file plays to its end even if the length in its header is a
/// little out, or was never filled in.
#[derive(Clone)]
pub struct Sound(Arc<Versions<Arc<SoundData>>>);

/// One version of a sound.
pub struct SoundData {
    pub(super) name: String,
    pub(super) rate: u32,
    pub(super) channels: usize,
    pub(super) frames: u64,
    pub(super) content: Content,
}

pub(super) enum Content {
    Samples(Box<[f32]>),
    File(Arc<[u8]>),
}

impl Sound {
    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, or as for [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(&path.as_ref().display().to_string(), &read_file(path.as_ref())?)
    }

    /// Reads a file's contents. `name` is what messages call it.
    ///
    /// # Errors
    /// If it is of another format, cut off, damaged or too large.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        Reading::alone(name, bytes)
    }

    /// A mono one that is computed: `sample` gives a level from -1 to 1 for each time in seconds. It is
    /// held decoded, at 48,000 frames a second.
    ///
    /// ```
    /// # use footlight::Sound;
    /// let beep = Sound::from_fn(0.2, |time| 0.3 * (440.0 * std::f32::consts::TAU * time).sin());
    /// assert_eq!(beep.frame_count(), 9_600);
    /// ```
    ///
    /// # Panics
    /// If `seconds` is not from 0 to 600.
    #[track_caller]
    pub fn from_fn(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        assert!((0.0..=600.0).contains(&seconds), "a computed sound cannot last {seconds} seconds");
        let rate = super::Mix::FIRST_RATE;
        let frames = (f64::from(seconds) * f64::from(rate)).round() as u64;
        let levels = (0..frames).map(|frame| sample((frame as f64 / f64::from(rate)) as f32));
        let content = Content::Samples(levels.map(as_level).collect());
        let data =
            SoundData { name: "a computed sound".into(), rate, channels: 1, frames, content };
        Self(Versions::new(Arc::new(data)))
    }

    /// The file name that messages use.
    pub fn name(&self) -> &str {
        &self.data().name
    }

    /// How many channels its file has. More than two are played folded into two.
    pub fn channel_count(&self) -> usize {
        self.data().channels
    }

    /// Its frames in a second.
    pub fn sample_rate(&self) -> u32 {
        self.data().rate
    }

    /// Its length, in samples of each channel.
    pub fn frame_count(&self) -> u64 {
        self.data().frames
    }

    /// Its length.
    pub fn seconds(&self) -> f32 {
        (self.frame_count() as f64 / f64::from(self.sample_rate())) as f32
    }

    /// Whether it is too long to be held decoded.
    pub fn is_streamed(&self) -> bool {
        matches!(self.data().content, Content::File(_))
    }

    pub(super) fn data(&self) -> &Arc<SoundData> {
        self.0.latest()
    }

    /// Decodes all of it, and hands over the interleaved samples a part at a time.
    #[cfg(feature = "__viewer")]
    pub(crate) fn for_each_part(&self, mut take: impl FnMut(&[f32])) {
        match &self.data().content {
            Content::Samples(samples) => take(samples),
            Content::File(bytes) => {
                let Ok(mut decoder) = Decoder::open(bytes) else { return };
                while let Ok(Some(samples)) = decoder.next() {
                    take(samples);
                }
            }
        }
    }
}

fn read(name: &str, file: &[u8]) -> Result<SoundData, String> {
    let mut bytes = Arc::from(truncation::without_last_tags(file));
    wav::repair_header(Arc::make_mut(&mut bytes))?;
    truncation::check_ogg(&bytes)?;
    let (mut decoder, mut samples) = (Decoder::open(&bytes)?, Vec::<f32>::new());
    while samples.len() <= MAX_DECODED_SAMPLES
        && let Some(more) = decoder.next()?
    {
        samples.extend(more);
    }
    let (rate, channels) = (decoder.rate, decoder.channels);
    let decoded = (samples.len() / channels) as u64;
    let is_long = samples.len() > MAX_DECODED_SAMPLES;
    let frames = if is_long { decoder.count(decoded)? } else { decoded };
    decoder.check_complete(&bytes)?;
    if samples.is_empty() {
        return Err("the sound has no samples".into());
    }
    let content = if is_long { Content::File(bytes) } else { Content::Samples(samples.into()) };
    Ok(SoundData { name: name.into(), rate, channels, frames, content })
}

impl_asset!(Sound);
#[cfg(feature = "prefab")]
crate::inspect::by_path!(Sound);

impl Decode for Sound {
    type Data = Arc<SoundData>;

    fn decode(file: &Reading) -> Result<Arc<SoundData>> {
        read(file.name(), file.bytes()).map(Arc::new).map_err(|cause| file.invalid(cause))
    }

    fn images(&self) -> Vec<Image> {
        Vec::new()
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({:?})", self.name())
    }
}
