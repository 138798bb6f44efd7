//! What Continue brings back. A night that is under way has a snapshot besides.

use footlight::prelude::*;
use footlight::{Save, SavedWorld};
use serde::{Deserialize, Serialize};

use crate::night::Tally;

const SLOT: &str = "game";

/// How a game stood as its night began. The default is a new one.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedGame {
    /// Saves of format 1 can be from the middle of a night, and then have this and `health`.
    pub world: Option<SavedWorld>,
    pub tally: Tally,
    pub health: Option<f32>,
    pub seconds: f64,
}

impl Save for SavedGame {}

impl SavedGame {
    pub fn between_nights(tally: Tally, seconds: f64) -> Self {
        Self { tally, seconds, ..Self::default() }
    }

    pub fn load(cx: &mut Context) -> Option<Self> {
        cx.saves().load(SLOT).inspect_err(|error| log::warn!("{error}")).ok()?
    }

    pub fn save(&self, cx: &mut Context) {
        cx.saves().save(SLOT, self).unwrap_or_else(|error| log::error!("{error}"));
    }

    pub fn forget(cx: &mut Context) {
        cx.saves().delete(SLOT).unwrap_or_else(|error| log::error!("{error}"));
    }
}
