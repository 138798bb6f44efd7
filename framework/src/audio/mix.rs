//! kira's mixer: the half that the game steers, and the half that a speaker draws on.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::bus_effects::{Chain, ChainHandle};
use super::player::{Player, SMOOTHING};
use super::stream::Stream;
use super::{Bus, BusEffects};
use crate::assets::lock;

const MAX_BUSES: usize = 64;
/// With room for those that are fading out, beside all that the limit on voices allows.
const PLAYERS_PER_BUS: usize = 1_024;

/// All that is playing, as stereo frames.
pub(crate) struct Mix {
    renderer: Mutex<Renderer>,
    streams: Mutex<(Vec<Stream>, Receiver<Stream>)>,
    is_paused: AtomicBool,
}

impl Mix {
    /// Until a device asks for another.
    pub const FIRST_RATE: u32 = 48_000;

    /// Decodes ahead, so it is called at least every tenth of a second and never on a real-time thread.
    pub fn fill_streams(&self) {
        let (streams, new) = &mut *lock(&self.streams);
        streams.extend(new.try_iter());
        streams.retain_mut(Stream::fill);
    }

    /// Gives the next frames, and never waits. While paused it gives silence, and stands still.
    pub fn render(&self, out: &mut [[f32; 2]]) {
        match self.renderer.try_lock() {
            Ok(mut renderer) if !self.is_paused() => {
                renderer.on_start_processing();
                renderer.process(out.as_flattened_mut(), 2);
            }
            _ => out.fill([0.0; 2]),
        }
    }

    /// For whoever has no other thread to decode on.
    pub fn fill_and_render(&self, out: &mut [[f32; 2]]) {
        for part in out.chunks_mut(1_024) {
            self.fill_streams();
            self.render(part);
        }
    }

    pub fn set_rate(&self, rate: u32) {
        lock(&self.renderer).on_change_sample_rate(rate);
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused.load(Ordering::Relaxed)
    }

    pub(super) fn set_paused(&self, is_paused: bool) {
        self.is_paused.store(is_paused, Ordering::Relaxed);
    }
}

/// A back end that only hands kira's renderer over.
struct ManualBackend(Option<Renderer>);

impl Backend for ManualBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), Mix::FIRST_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub(super) struct Mixer {
    pub mix: Arc<Mix>,
    manager: AudioManager<ManualBackend>,
    tracks: Vec<(Bus, TrackHandle)>,
    pub chains: Vec<(Bus, ChainHandle)>,
    streams: Sender<Stream>,
}

impl Mixer {
    pub fn new((master_volume, effects): (f32, BusEffects)) -> Self {
        let mut settings = AudioManagerSettings::default();
        settings.capacities.sub_track_capacity = MAX_BUSES;
        let (chain, handle) = Chain::with_handle(effects);
        settings.main_track_builder =
            settings.main_track_builder.volume(decibels(master_volume)).with_built_effect(chain);
        let Ok(mut manager) = AudioManager::<ManualBackend>::new(settings);
        let renderer = manager.backend_mut().0.take().expect("kira starts its back end");
        let (streams, new) = mpsc::channel();
        let mix = Mix {
            renderer: renderer.into(),
            streams: Mutex::new((Vec::new(), new)),
            is_paused: false.into(),
        };
        Self {
            mix: Arc::new(mix),
            manager,
            tracks: Vec::new(),
            chains: vec![(Bus::MASTER, handle)],
            streams,
        }
    }

    /// The volume and the effects are the bus's, in case it is new.
    pub fn play(
        &mut self,
        player: Player,
        stream: Option<Stream>,
        bus: Bus,
        (volume, effects): (f32, BusEffects),
    ) {
        if bus != Bus::MASTER && self.track(bus).is_none() {
            let track =
                TrackBuilder::new().sound_capacity(PLAYERS_PER_BUS).volume(decibels(volume));
            let (chain, handle) = Chain::with_handle(effects);
            if let Ok(track) = self.manager.add_sub_track(track.with_built_effect(chain)) {
                self.tracks.push((bus, track));
                self.chains.push((bus, handle));
            }
        }
        let outcome = match self.track(bus) {
            Some(track) => track.play(player),
            None => self.manager.play(player),
        };
        // kira fills up only where nothing draws on the mix.
        if let Some(stream) = stream.filter(|_| outcome.is_ok()) {
            let _ = self.streams.send(stream);
        }
    }

    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        let tween = Tween { duration: Duration::from_secs_f32(SMOOTHING), ..Tween::default() };
        if bus == Bus::MASTER {
            self.manager.main_track().set_volume(decibels(volume), tween);
        } else if let Some(track) = self.track(bus) {
            track.set_volume(decibels(volume), tween);
        }
    }

    fn track(&mut self, bus: Bus) -> Option<&mut TrackHandle> {
        self.tracks.iter_mut().find(|(other, _)| *other == bus).map(|(_, track)| track)
    }
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}
