//! What all scenes of one stage share. The stage lends it to whichever scene is running.

use std::any::Any;

use super::origin::Origin;
use super::resources::Resources;
use super::service::Services;
use super::tasks::TaskBoard;
use super::{Profiler, Scene, Service};
use crate::draw::Effect;
use crate::error::Error;
use crate::input::{Device, InputState};
use crate::random::Random;

/// A screen, as its scene holds it.
pub(crate) trait HeldScreen: Any {
    /// The game's own object.
    #[cfg_attr(not(feature = "prefab"), expect(dead_code))]
    fn object(&mut self) -> &mut dyn Any;

    fn type_name(&self) -> &'static str;
}

pub(crate) struct Host {
    pub input: InputState,
    pub device: Device,
    pub random: Random,
    pub tasks: TaskBoard,
    pub in_background: bool,
    /// Every screen is closing, and not because the player has left it.
    pub is_quitting: bool,
    /// On the whole stage.
    pub effects: Vec<Effect>,
    /// False wherever a run must be repeatable.
    pub is_real_time: bool,
    /// Whether anything draws on the mix, in which sounds would otherwise pile up.
    pub has_speaker: bool,
    /// What game code has asked of the layers above the scene, which know the types.
    pub requests: Vec<Box<dyn Any>>,
    /// The first fault in scripts or data that no test has seen, and the last since a reload.
    pub failure: Option<Error>,
    pub shown_failure: Option<String>,
    /// While the debug overlay is shown in a window.
    pub profiler: Option<Box<Profiler>>,
    pub(super) shared: Resources,
    pub(super) services: Services,
    last_serial: u64,
}

impl Host {
    pub fn new() -> Self {
        Self {
            input: InputState::default(),
            device: Device::new(),
            random: Random::new(0),
            tasks: TaskBoard::default(),
            in_background: false,
            is_quitting: false,
            effects: Vec::new(),
            is_real_time: false,
            has_speaker: false,
            requests: Vec::new(),
            failure: None,
            shown_failure: None,
            profiler: None,
            shared: Resources::default(),
            services: Services::default(),
            last_serial: Scene::ROOT_IDS.len() as u64,
        }
    }

    pub fn set_shared<T: 'static>(&mut self, value: T) {
        self.shared.set(value, Origin::default());
    }

    #[track_caller]
    pub fn add_service(&mut self, service: impl Service) {
        self.services.add(service, Origin::default());
    }

    /// A number larger than all before it.
    pub(super) fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }
}
