//! WASAPI on Windows and Core Audio on Apple's systems, through cpal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::thread::TURN;
use crate::audio::Mix;

const FRAMES_AT_A_TIME: usize = 512;

pub(super) struct Device {
    _stream: cpal::Stream,
    is_lost: Arc<AtomicBool>,
}

impl Device {
    pub fn open(mix: &Arc<Mix>, _: &str) -> Result<Self, String> {
        let device = cpal::default_host().default_output_device().ok_or("the system has none")?;
        Self::start(&device, Arc::clone(mix)).map_err(|error| error.to_string())
    }

    fn start(device: &cpal::Device, mix: Arc<Mix>) -> Result<Self, cpal::Error> {
        let config = cpal::StreamConfig::from(device.default_output_config()?);
        mix.set_rate(config.sample_rate);
        let (channels, is_lost) =
            (usize::from(config.channels.max(1)), Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&is_lost);
        let on_error = move |error: cpal::Error| {
            // The stream goes on after these.
            if !matches!(
                error.kind(),
                ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied
            ) {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let on_data = move |out: &mut [f32], _: &_| render(&mix, out, channels);
        let stream = device.build_output_stream(config, on_data, on_error, None)?;
        stream.play()?;
        Ok(Self { _stream: stream, is_lost })
    }

    /// Returns false once the device has gone.
    pub fn play_a_while(&mut self, _: &Mix) -> bool {
        std::thread::sleep(TURN);
        !self.is_lost.load(Ordering::Relaxed)
    }
}

fn render(mix: &Mix, out: &mut [f32], channels: usize) {
    let mut stereo = [[0.0; 2]; FRAMES_AT_A_TIME];
    for part in out.chunks_mut(FRAMES_AT_A_TIME * channels) {
        let stereo = &mut stereo[..part.len() / channels];
        mix.render(stereo);
        part.fill(0.0);
        for (frame, [left, right]) in part.chunks_mut(channels).zip(stereo) {
            match frame {
                [mono] => *mono = left.midpoint(*right),
                _ => frame[..2].copy_from_slice(&[*left, *right]),
            }
        }
    }
}
