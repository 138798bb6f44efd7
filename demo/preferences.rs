//! What the settings screen chooses.

use footlight::prelude::*;
use footlight::{Bus, Save, Translations};
use serde::{Deserialize, Serialize};

const SLOT: &str = "preferences";

/// They are shared by all screens.
#[derive(Clone, Serialize, Deserialize)]
pub struct Preferences {
    pub music: f32,
    pub sounds: f32,
    /// `None` follows the device.
    pub language: Option<String>,
}

impl Save for Preferences {}

impl Preferences {
    pub fn restore(cx: &mut Context) {
        let saved = cx.saves().load(SLOT).inspect_err(|error| log::warn!("{error}")).ok().flatten();
        cx.set_shared(saved.unwrap_or(Self { music: 1.0, sounds: 1.0, language: None }));
        Self::change(cx, |_| {});
    }

    /// Changes them, with effect at once.
    pub fn change(cx: &mut Context, change: impl FnOnce(&mut Self)) {
        change(cx.shared_mut());
        let Self { music, sounds, language } = cx.shared::<Self>().clone();
        cx.audio().set_bus_volume(Bus::MUSIC, music);
        cx.audio().set_bus_volume(Bus::EFFECTS, sounds);
        if let Some(translations) = cx.service_mut::<Translations>() {
            translations.choose(language.as_deref());
        }
    }

    pub fn save(cx: &mut Context) {
        let preferences = cx.shared::<Self>().clone();
        cx.saves().save(SLOT, &preferences).unwrap_or_else(|error| log::error!("{error}"));
    }
}
