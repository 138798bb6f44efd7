//! What a bus does to its sound.

use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::effect::filter::{FilterBuilder, FilterHandle, FilterMode};
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use kira::{Frame, Tween};

use super::Bus;
use super::playback::within;

const LOWEST_HERTZ: f32 = 20.0;
const HIGHEST_HERTZ: f32 = 20_000.0;
/// How long a change of a filter or the reverb takes, since a jump would click.
const GLIDE_SECONDS: f32 = 0.05;
const DUCKING_SECONDS: f32 = 0.1;
const RECOVERY_SECONDS: f32 = 0.5;

/// Filters, reverb and ducking for a [`Bus`]. Give it to [`Audio::set_bus_effects`](crate::Audio::set_bus_effects). The
/// default does nothing, and what is off costs nothing. It needs the feature `audio`.
///
/// ```
/// # use footlight::{Bus, BusEffects, prelude::*};
/// const VOICES: Bus = Bus::named("voices");
///
/// fn enter_cave(cx: &mut Context) {
///     cx.audio().set_bus_effects(Bus::EFFECTS, BusEffects::new().with_reverb(0.4, 0.8));
///     cx.audio().set_bus_effects(Bus::MUSIC, BusEffects::new().with_low_pass(900.0).ducked_by(VOICES, 0.3));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias("AudioEffect", "sidechain", "muffle"))]
#[must_use]
pub struct BusEffects {
    low_pass: Option<f32>,
    high_pass: Option<f32>,
    reverb: f32,
    room: f32,
    pub(super) ducking: Option<(Bus, f32)>,
}

impl BusEffects {
    /// None at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Muffles what lies above so many hertz, by 12 decibels to the octave, as water or a wall does.
    pub fn with_low_pass(self, hertz: f32) -> Self {
        Self { low_pass: Some(within(hertz, LOWEST_HERTZ, HIGHEST_HERTZ)), ..self }
    }

    /// Thins out what lies below so many hertz, as a small radio does.
    pub fn with_high_pass(self, hertz: f32) -> Self {
        Self { high_pass: Some(within(hertz, LOWEST_HERTZ, HIGHEST_HERTZ)), ..self }
    }

    /// Adds a room's echo. `amount` is the share of the sound that is echo, and `room` goes from 0 for a cupboard to 1 for a
    /// cathedral.
    pub fn with_reverb(self, amount: f32, room: f32) -> Self {
        Self { reverb: within(amount, 0.0, 1.0), room: within(room, 0.0, 1.0), ..self }
    }

    /// Lowers the bus to `volume`, from 0 to 1, while anything plays on `other`. It falls in a tenth of a second, and comes
    /// back in half of one.
    pub fn ducked_by(self, other: Bus, volume: f32) -> Self {
        Self { ducking: Some((other, within(volume, 0.0, 1.0))), ..self }
    }
}

/// The game's end of a bus's effects.
pub(super) struct ChainHandle {
    filters: [FilterHandle; 2],
    reverb: ReverbHandle,
    levels: CommandWriter<Levels>,
    effects: BusEffects,
}

/// How much of the low pass, the high pass and the reverb is heard, and then the volume that ducking leaves.
type Levels = [f32; 4];

/// The mixer's end. It fades kira's effects in and out itself, so that one which is off need not run.
pub(super) struct Chain {
    stages: [Box<dyn Effect>; 3],
    commands: CommandReader<Levels>,
    wanted: Levels,
    /// `None` until it first runs, when it jumps there.
    levels: Option<Levels>,
    wet: Vec<Frame>,
}

impl Chain {
    pub fn with_handle(effects: BusEffects) -> (Box<dyn Effect>, ChainHandle) {
        let filter = |mode, hertz: f32| {
            FilterBuilder::new().mode(mode).cutoff(f64::from(hertz)).resonance(FLAT).build()
        };
        let (low, low_handle) =
            filter(FilterMode::LowPass, effects.low_pass.unwrap_or(HIGHEST_HERTZ));
        let (high, high_handle) =
            filter(FilterMode::HighPass, effects.high_pass.unwrap_or(LOWEST_HERTZ));
        let (echo, reverb) = ReverbBuilder::new()
            .feedback(feedback(effects.room))
            .damping(0.4)
            .mix(kira::Mix::WET)
            .build();
        let (levels, commands) = command_writer_and_reader();
        let chain = Self {
            stages: [low, high, echo],
            commands,
            wanted: [0.0, 0.0, 0.0, 1.0],
            levels: None,
            wet: Vec::new(),
        };
        (
            Box::new(chain),
            ChainHandle { filters: [low_handle, high_handle], reverb, levels, effects },
        )
    }
}

/// kira's resonance for a Butterworth filter, whose damping of 2 − 1.9 × this is √2.
const FLAT: f64 = (2.0 - std::f64::consts::SQRT_2) / 1.9;

fn feedback(room: f32) -> f64 {
    0.7 + 0.28 * f64::from(room)
}

impl ChainHandle {
    pub fn follow(&mut self, effects: BusEffects, is_ducked: bool) {
        let BusEffects { low_pass, high_pass, reverb, room, ducking } = effects;
        if std::mem::replace(&mut self.effects, effects) != effects {
            let glide = Tween {
                duration: std::time::Duration::from_secs_f32(GLIDE_SECONDS),
                ..Tween::default()
            };
            for (filter, hertz) in self.filters.iter_mut().zip([low_pass, high_pass]) {
                hertz.into_iter().for_each(|hertz| filter.set_cutoff(f64::from(hertz), glide));
            }
            self.reverb.set_feedback(feedback(room), glide);
        }
        let volume = ducking.filter(|_| is_ducked).map_or(1.0, |ducking| ducking.1);
        self.levels.write([low_pass.is_some().into(), high_pass.is_some().into(), reverb, volume]);
    }
}

impl Effect for Chain {
    fn init(&mut self, sample_rate: u32, buffer_size: usize) {
        self.stages.iter_mut().for_each(|stage| stage.init(sample_rate, buffer_size));
        self.wet.reserve(buffer_size);
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.stages.iter_mut().for_each(|stage| stage.on_change_sample_rate(sample_rate));
    }

    fn on_start_processing(&mut self) {
        self.stages.iter_mut().for_each(|stage| stage.on_start_processing());
        self.wanted = self.commands.read().unwrap_or(self.wanted);
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, info: &Info) {
        let levels = self.levels.get_or_insert(self.wanted);
        let approach = |level: &mut f32, wanted: f32, seconds: f32| {
            let most = dt as f32 / seconds;
            *level = wanted.clamp(*level - most, *level + most);
            *level
        };
        for ((stage, level), wanted) in self.stages.iter_mut().zip(&mut *levels).zip(self.wanted) {
            if *level > 0.0 || wanted > 0.0 {
                self.wet.clear();
                self.wet.extend_from_slice(frames);
                stage.process(&mut self.wet, dt, info);
                for (dry, wet) in frames.iter_mut().zip(&self.wet) {
                    *dry += (*wet - *dry) * approach(level, wanted, GLIDE_SECONDS);
                }
            }
        }
        let (volume, wanted) = (&mut levels[3], self.wanted[3]);
        if *volume < 1.0 || wanted < 1.0 {
            let seconds = if wanted < *volume { DUCKING_SECONDS } else { RECOVERY_SECONDS };
            frames.iter_mut().for_each(|frame| *frame *= approach(volume, wanted, seconds));
        }
    }
}
