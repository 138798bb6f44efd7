//! One voice as the mixer runs it. That can be on a real-time thread, so nothing here waits or decodes.

use std::convert::Infallible;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::{Frame, Panning};
use rtrb::Consumer;

use super::Playback;
use super::decoder::to_stereo;
use super::sound::{Content, SoundData};
use super::stream::Stream;

/// How long a change takes at the least, since a jump would click.
pub(super) const SMOOTHING: f32 = 0.005;

/// What the game wants of a voice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Controls {
    pub volume: f32,
    pub pan: f32,
    pub pitch: f32,
    /// The seconds that it fades in for or, once it is stopping, out.
    pub fade: f32,
    pub is_stopping: bool,
    pub is_paused: bool,
}

pub(super) struct Player {
    source: Samples,
    /// The frame before the current one, that, and the next two.
    window: [Frame; 4],
    /// From the current frame.
    position: f64,
    frames_past_end: u8,
    rate: f64,
    commands: CommandReader<Controls>,
    controls: Controls,
    /// From 0 to 1, evenly over a fade.
    fade_level: f32,
    /// For each channel, on its way to what the controls say.
    gain: Frame,
}

enum Samples {
    Memory { sound: Arc<SoundData>, next: usize, is_looping: bool },
    Stream(Consumer<Frame>),
}

impl Samples {
    /// `None` while a stream is behind, and `Some(None)` at the end.
    #[inline]
    fn next(&mut self) -> Option<Option<Frame>> {
        match self {
            Self::Memory { sound, next, is_looping } => {
                let Content::Samples(samples) = &sound.content else { return Some(None) };
                let start = if *next >= samples.len() && *is_looping { 0 } else { *next };
                *next = start + sound.channels;
                Some(samples.get(start..*next).map(to_stereo))
            }
            Self::Stream(ring) => match ring.pop() {
                Ok(frame) => Some(Some(frame)),
                Err(_) => ring.is_abandoned().then(|| ring.pop().ok()),
            },
        }
    }
}

impl Controls {
    pub fn stop(&mut self, fade: f32) {
        (self.is_stopping, self.fade) = (true, fade);
    }

    fn gain(&self) -> Frame {
        let volume = if self.is_paused { 0.0 } else { self.volume };
        Frame::from_mono(volume).panned(Panning(self.pan))
    }
}

impl Player {
    pub fn new(playback: &Playback) -> (Self, CommandWriter<Controls>, Option<Stream>) {
        let (sound, &Playback { controls, is_looping, .. }) = (playback.sound.data(), playback);
        let (source, stream) = match &sound.content {
            Content::Samples(_) => {
                (Samples::Memory { sound: Arc::clone(sound), next: 0, is_looping }, None)
            }
            Content::File(bytes) => {
                let (stream, ring) = Stream::new(sound, bytes, is_looping);
                (Samples::Stream(ring), Some(stream))
            }
        };
        let (writer, commands) = command_writer_and_reader();
        let player = Self {
            source,
            window: [Frame::ZERO; 4],
            // So that the first three frames are read at once.
            position: 3.0,
            frames_past_end: 0,
            rate: sound.rate.into(),
            commands,
            controls,
            fade_level: f32::from(controls.fade == 0.0),
            gain: controls.gain(),
        };
        (player, writer, stream)
    }

    #[inline]
    fn next_frame(&mut self, step: f64) -> Option<Frame> {
        while self.position >= 1.0 {
            let frame = self.source.next()?;
            self.frames_past_end = self.frames_past_end.saturating_add(frame.is_none().into());
            let [_, a, b, c] = self.window;
            self.window = [a, b, c, frame.unwrap_or(Frame::ZERO)];
            self.position -= 1.0;
        }
        let ([a, b, c, d], fraction) = (self.window, self.position as f32);
        self.position += step;
        Some(kira::interpolate_frame(a, b, c, d, fraction))
    }
}

impl kira::sound::Sound for Player {
    fn on_start_processing(&mut self) {
        self.controls = self.commands.read().unwrap_or(self.controls);
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let Controls { pitch, fade, is_stopping, is_paused, .. } = self.controls;
        if is_paused && self.gain == Frame::ZERO {
            self.fade_level *= f32::from(!is_stopping);
            return out.fill(Frame::ZERO);
        }
        // Two that cross-fade along a quarter of a sine keep their sum of power.
        let level = |player: &Self| player.gain * (player.fade_level * FRAC_PI_2).sin();
        let (seconds, from) = (dt as f32 * out.len() as f32, level(self));
        let fading = seconds / fade.max(SMOOTHING);
        self.fade_level =
            (self.fade_level + if is_stopping { -fading } else { fading }).clamp(0.0, 1.0);
        let (wanted, most) = (self.controls.gain(), seconds / SMOOTHING);
        let approach = |now: f32, wanted: f32| wanted.clamp(now - most, now + most);
        self.gain.left = approach(self.gain.left, wanted.left);
        self.gain.right = approach(self.gain.right, wanted.right);

        let (slope, mut gain) = ((level(self) - from) / out.len() as f32, from);
        for place in out {
            let frame = self.next_frame(self.rate * dt * f64::from(pitch)).unwrap_or(Frame::ZERO);
            *place = Frame::new(frame.left * gain.left, frame.right * gain.right);
            gain += slope;
        }
    }

    fn finished(&self) -> bool {
        self.frames_past_end >= 4 || (self.controls.is_stopping && self.fade_level == 0.0)
    }
}

impl kira::sound::SoundData for Player {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
