//! A sound's levels, as numbers and as a picture.

use serde_json::{Value, json};

use crate::assets::{Image, path};
use crate::audio::Sound;
use crate::color::Color;

const WIDTH: usize = 800;
const HEIGHT: u32 = 200;

pub(super) fn facts(sound: &Sound) -> Value {
    let (mut count, mut squares, mut peak) = (0_u64, 0.0, 0.0_f32);
    sound.for_each_part(|samples| {
        count += samples.len() as u64;
        squares += samples.iter().map(|level| f64::from(*level).powi(2)).sum::<f64>();
        peak = samples.iter().fold(peak, |most, level| most.max(level.abs()));
    });
    let frames = count / sound.channel_count() as u64;
    json!({
        "file": path::file_name(sound.name()),
        "channels": sound.channel_count(),
        "rate": sound.sample_rate(),
        "frames": frames,
        "seconds": frames as f64 / f64::from(sound.sample_rate()),
        "peak": peak,
        "rms": (squares / count.max(1) as f64).sqrt(),
    })
}

/// Each column spans the lowest and the highest level of its time, in any channel.
pub fn waveform(sound: &Sound) -> Image {
    let per_column = (sound.frame_count() as f64 * sound.channel_count() as f64) / WIDTH as f64;
    let (mut spans, mut count) = ([(0.0_f32, 0.0_f32); WIDTH], 0.0);
    sound.for_each_part(|samples| {
        for &level in samples {
            let (low, high) = &mut spans[((count / per_column) as usize).min(WIDTH - 1)];
            (*low, *high, count) = (low.min(level), high.max(level), count + 1.0);
        }
    });
    let pixel = 2.0 / HEIGHT as f32;
    Image::from_fn(WIDTH as u32, HEIGHT, |x, y| {
        let ((low, high), level) = (spans[x as usize], 1.0 - (y as f32 + 0.5) * pixel);
        Color::hex(0xffb347).with_alpha(f32::from((low - pixel..=high + pixel).contains(&level)))
    })
}
