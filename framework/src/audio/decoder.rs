//! From a file's bytes to samples, a packet at a time.

use std::io::{self, Cursor};
use std::sync::Arc;

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Failure;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

use super::truncation::{self, CUT_OFF, has_container};

const RATES: std::ops::RangeInclusive<u32> = 100..=768_000;
const MAX_CHANNELS: usize = 8;

pub(super) struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    declared_frames: Option<u64>,
    /// Of the packets so far.
    frames: u64,
    last_packet: Vec<u8>,
    pub rate: u32,
    pub channels: usize,
    samples: Vec<f32>,
}

impl Decoder {
    /// The error is the cause, for a message.
    pub fn open(bytes: &Arc<[u8]>) -> Result<Self, String> {
        let file = Cursor::new(Arc::clone(bytes));
        // If it could seek, it would guess the length of an MP3 that gives none, and drop all after that.
        let source: Box<dyn MediaSource> =
            if has_container(bytes) { Box::new(file) } else { Box::new(ReadOnlySource::new(file)) };
        let source = MediaSourceStream::new(source, Default::default());
        let probe = symphonia::default::get_probe();
        let found = probe.probe(&Hint::new(), source, Default::default(), Default::default());
        let unknown = |detail: &str| {
            format!(
                "not a sound that can be read ({detail}); the formats are WAV, Ogg Vorbis, MP3 and FLAC"
            )
        };
        let refuse = |failure| match failure {
            Failure::Unsupported(detail) => unknown(detail),
            other => damaged(other),
        };
        let reader = found.map_err(refuse)?;
        let track =
            reader.default_track(TrackType::Audio).ok_or_else(|| unknown("no audio track"))?;
        let format = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let format = format.ok_or_else(|| unknown("no codec"))?;
        let rate = format.sample_rate.unwrap_or(0);
        let channels = format.channels.as_ref().map_or(0, |channels| channels.count());
        check_format(channels, rate)?;
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(format, &AudioDecoderOptions::default());
        Ok(Self {
            codec: codec.map_err(refuse)?,
            track: track.id,
            declared_frames: track.num_frames,
            frames: 0,
            last_packet: Vec::new(),
            reader,
            rate,
            channels,
            samples: Vec::new(),
        })
    }

    /// The next samples, with the channels interleaved, or `None` at the end. A packet that is damaged
    /// gives none, as in other players.
    pub fn next(&mut self) -> Result<Option<&[f32]>, String> {
        let Some(packet) = self.next_packet()? else { return Ok(None) };
        self.samples.clear();
        match self.codec.decode(&packet) {
            Ok(decoded) if decoded.spec().channels().count() == self.channels => {
                decoded.copy_to_vec_interleaved(&mut self.samples)
            }
            Ok(_) | Err(Failure::DecodeError(_) | Failure::IoError(_)) => {}
            Err(other) => return Err(damaged(other)),
        }
        self.samples.iter_mut().for_each(|sample| *sample = as_level(*sample));
        Ok(Some(&self.samples))
    }

    /// Adds the frames that are left to those so far, without decoding them. A header's count is often
    /// missing or wrong.
    pub fn count(&mut self, mut frames: u64) -> Result<u64, String> {
        let mut padding = 0_u64;
        while let Some(packet) = self.next_packet()? {
            frames = frames.saturating_add(packet.dur.get());
            padding = padding.saturating_add(packet.trim_end.get());
        }
        // The packets of an MP3 count their padding, and the others do not.
        let unpadded = frames.saturating_sub(padding);
        Ok(if self.declared_frames == Some(unpadded) { unpadded } else { frames })
    }

    /// Once all has been read, tells whether the file stopped too soon.
    pub fn check_complete(&self, file: &[u8]) -> Result<(), String> {
        if has_container(file) {
            return Ok(());
        }
        truncation::check_packets(
            file,
            &self.last_packet,
            self.frames,
            self.declared_frames,
            self.rate,
        )
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, String> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Ok(Some(packet)) => {
                    self.frames = self.frames.saturating_add(packet.dur.get());
                    packet.data[..].clone_into(&mut self.last_packet);
                    return Ok(Some(packet));
                }
                Ok(None) => return Ok(None),
                // A header can promise a little more than there is.
                Err(Failure::IoError(cause)) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                Err(Failure::ResetRequired) => {
                    return Err("it is several sounds chained in one file; export it as one".into());
                }
                Err(other) => return Err(damaged(other)),
            }
        }
    }
}

pub(super) fn check_format(channels: usize, rate: u32) -> Result<(), String> {
    if RATES.contains(&rate) && (1..=MAX_CHANNELS).contains(&channels) {
        return Ok(());
    }
    let (least, most) = RATES.into_inner();
    Err(format!(
        "it has {channels} channels at {rate} Hz, and a sound can have 1 to {MAX_CHANNELS} at {least} to {most} Hz"
    ))
}

/// Far beyond what is heard, and far short of overflowing a sum.
pub(super) fn as_level(sample: f32) -> f32 {
    if sample.is_finite() { sample.clamp(-1e6, 1e6) } else { 0.0 }
}

fn damaged(failure: Failure) -> String {
    match failure {
        Failure::IoError(_) => CUT_OFF.into(),
        other => format!("the sound is damaged ({other})"),
    }
}

/// Folds one frame of any number of channels, in WAV's order, into two.
pub(super) fn to_stereo(channels: &[f32]) -> kira::Frame {
    let (left, right, center, around) = match *channels {
        [] => (0.0, 0.0, 0.0, &[][..]),
        [mono] => (mono, mono, 0.0, &[][..]),
        [left, right] | [left, right, _, _] => (left, right, 0.0, &channels[2..]),
        [left, right, center] | [left, right, center, _, _] => {
            (left, right, center, &channels[3..])
        }
        // The fourth is for a subwoofer.
        [left, right, center, ..] => (left, right, center, &channels[4..]),
    };
    let side = |first: usize| center + around.iter().skip(first).step_by(2).sum::<f32>();
    kira::Frame::new(left, right)
        + kira::Frame::new(side(0), side(1)) * std::f32::consts::FRAC_1_SQRT_2
}
