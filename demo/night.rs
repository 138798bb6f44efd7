//! The five nights, and how far the player has come through them.

use footlight::Inspect;
use serde::{Deserialize, Serialize};

/// The rules of one night. Each is harder than the last.
pub struct Night {
    /// The hour and minute at which it begins.
    pub begins: (u32, u32),
    /// The embers that a lantern takes.
    pub cost: u32,
    /// How fast a lizard chases. The hero walks at 96, and runs at 144.
    pub chase: f32,
    /// How far a lizard sees.
    pub sight: f32,
    /// The lizards at first.
    pub lizards: u32,
    /// How long it takes for there to be one more.
    pub seconds_per_lizard: f32,
}

/// In order.
#[rustfmt::skip]
pub const NIGHTS: [Night; 5] = [
    Night { begins: (17, 30), cost: 3, chase: 48.0, sight: 70.0, lizards: 5, seconds_per_lizard: 20.0 },
    Night { begins: (18, 00), cost: 4, chase: 52.0, sight: 76.0, lizards: 5, seconds_per_lizard: 16.0 },
    Night { begins: (19, 30), cost: 4, chase: 60.0, sight: 86.0, lizards: 6, seconds_per_lizard: 14.0 },
    Night { begins: (21, 30), cost: 5, chase: 70.0, sight: 100.0, lizards: 7, seconds_per_lizard: 11.0 },
    Night { begins: (23, 00), cost: 6, chase: 84.0, sight: 120.0, lizards: 9, seconds_per_lizard: 8.0 },
];

/// How the current game stands. It is shared, so that every screen can read it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Inspect, Serialize, Deserialize)]
pub struct Tally {
    /// Nights that are behind the player.
    pub nights_won: usize,
    /// Embers that the hero carries.
    pub embers: u32,
    /// Lanterns that burn tonight.
    pub lanterns_lit: u32,
    /// Points.
    pub score: u32,
}

impl Tally {
    /// Tonight's rules.
    pub fn night(self) -> &'static Night {
        &NIGHTS[self.nights_won.min(NIGHTS.len() - 1)]
    }

    /// Whether the hero carries enough for a lantern.
    pub fn can_light(self) -> bool {
        self.embers >= self.night().cost
    }

    /// As the next night begins.
    pub fn after_dawn(self) -> Self {
        Self { nights_won: self.nights_won + 1, score: self.score, ..Self::default() }
    }
}
