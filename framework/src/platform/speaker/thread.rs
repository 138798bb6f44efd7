//! The thread that keeps a device open and the mix's streams filled. Opening one can take seconds.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Device;
use crate::audio::Mix;

/// How long a turn of the loop takes, where the device does not set the pace.
pub(super) const TURN: Duration = Duration::from_millis(10);
const BETWEEN_TRIES: Duration = Duration::from_secs(2);
/// So that a device which fails as soon as it opens does not make the thread spin.
const AFTER_A_LOSS: Duration = Duration::from_millis(100);

pub(in crate::platform) struct Speaker {
    wishes: Arc<Wishes>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Wishes {
    is_over: AtomicBool,
    is_muted: AtomicBool,
}

impl Speaker {
    /// `name` is what the system's mixer shows.
    pub fn new(mix: Arc<Mix>, name: &str) -> Self {
        let wishes = Arc::new(Wishes::default());
        let (name, shared) = (name.replace('\0', ""), Arc::clone(&wishes));
        let started =
            thread::Builder::new().name("sound".into()).spawn(move || run(&mix, &name, &shared));
        Self {
            wishes,
            thread: started.inspect_err(|cause| log::warn!("there is no sound: {cause}")).ok(),
        }
    }

    /// Called on each frame, and when the game may have paused or resumed.
    pub fn update(&mut self, is_muted: bool) {
        self.wishes.is_muted.store(is_muted, Ordering::Relaxed);
        self.thread.iter().for_each(|handle| handle.thread().unpark());
    }
}

/// The thread is not waited for, since a sound server that hangs must not keep a game from closing.
impl Drop for Speaker {
    fn drop(&mut self) {
        self.wishes.is_over.store(true, Ordering::Relaxed);
        self.update(true);
    }
}

fn run(mix: &Arc<Mix>, name: &str, wishes: &Wishes) {
    let (mut device, mut next_try, mut has_warned) = (None::<Device>, Instant::now(), false);
    let mut nowhere = [[0.0; 2]; (Mix::FIRST_RATE as u128 * TURN.as_millis() / 1_000) as usize];
    while !wishes.is_over.load(Ordering::Relaxed) {
        if mix.is_paused() {
            // An open device keeps a phone awake.
            (device, next_try) = (None, Instant::now());
            thread::park();
            continue;
        }
        mix.fill_streams();
        if wishes.is_muted.load(Ordering::Relaxed) {
            device.take().into_iter().for_each(|_| mix.set_rate(Mix::FIRST_RATE));
            next_try = Instant::now() + AFTER_A_LOSS;
        }
        match &mut device {
            Some(open) => {
                if !open.play_a_while(mix) {
                    (device, next_try) = (None, Instant::now() + AFTER_A_LOSS);
                }
            }
            None if Instant::now() >= next_try => {
                let opened = Device::open(mix, name).inspect_err(|cause| {
                    mix.set_rate(Mix::FIRST_RATE);
                    if !std::mem::replace(&mut has_warned, true) {
                        log::warn!("there is no sound device, so the game is silent: {cause}");
                    }
                });
                (device, next_try) = (opened.ok(), Instant::now() + BETWEEN_TRIES);
            }
            // Sounds run their course unheard, and do not pile up for a device that comes later.
            None => {
                mix.render(&mut nowhere);
                thread::sleep(TURN);
            }
        }
    }
}
