//! Sound, translations and saves.

use footlight::{OldSave, Save, Value};
use serde::{Deserialize, Serialize};

use super::{Call, Library};
use crate::convert;
use crate::vm::{Outcome, Val};

/// A save waits for the disk.
const SAVE_STEPS: usize = 50_000;

pub const GLOBALS: Library = &[
    ("escape", |call| Ok(call.memory().text(&footlight::Markup::escape(call.text(0)?)))),
    ("tr", |call| translate(call, false)),
    ("tr_markup", |call| translate(call, true)),
];

pub const SAVES: Library = &[
    ("load", |call| {
        let slot = call.text(0)?;
        call.memory().spend(SAVE_STEPS / 10)?;
        let saved = call.with_cx(|cx| Ok(cx.saves().load::<AnyVersion>(slot)))?;
        // A damaged save is the player's bad luck and not the script's fault. `Saves` keeps a copy.
        let saved = saved.inspect_err(|error| log::warn!("{error}")).ok().flatten();
        Ok(saved.map_or(Val::Nil, |saved| convert::to_lua(call.runtime, &saved.0)))
    }),
    ("save", |call| {
        let (slot, value) = (
            call.text(0)?,
            convert::stored(call.runtime, call.get(1)).or_else(|cause| call.error(cause))?,
        );
        call.memory().spend(SAVE_STEPS)?;
        let outcome = call.with_cx(|cx| {
            Ok(if let Value::None = value {
                cx.saves().delete(slot)
            } else {
                cx.saves().save(slot, &Saved(value))
            })
        })?;
        match outcome {
            Err(error) if error.kind() == footlight::ErrorKind::InvalidData => Err(error.into()),
            outcome => Ok(Val::Bool(outcome.inspect_err(|error| log::warn!("{error}")).is_ok())),
        }
    }),
];

#[derive(Serialize, Deserialize)]
struct Saved(Value);

impl Save for Saved {}

/// Reads what Rust has saved too, whichever version that has reached.
#[derive(Serialize, Deserialize)]
struct AnyVersion(Value);

impl Save for AnyVersion {
    const VERSION: u32 = u32::MAX;

    fn migrate(old: &OldSave) -> footlight::Result<Self> {
        old.read().map(|Saved(value)| Self(value))
    }
}

#[cfg(not(all(
    feature = "audio",
    feature = "ink",
    feature = "net",
    feature = "paths",
    feature = "translations"
)))]
pub fn needs(call: &Call, feature: &str) -> Outcome {
    call.error(format_args!("it needs the feature `{feature}` of footlight-lua, in Cargo.toml"))
}

#[cfg(not(feature = "audio"))]
pub const SOUND: Library = &[
    ("play", |call| needs(call, "audio")),
    ("music", |call| needs(call, "audio")),
    ("bus", |call| needs(call, "audio")),
];

#[cfg(feature = "audio")]
pub const SOUND: Library = &[
    ("play", |call| {
        #[derive(Default, Deserialize)]
        struct Options {
            volume: Option<f32>,
            pitch: Option<f32>,
            at: Option<footlight::Vec2>,
            bus: Option<String>,
        }
        let Options { volume, pitch, at, bus } =
            call.read::<Option<Options>>(1)?.unwrap_or_default();
        let playback = footlight::Playback::new(sound(call)?)
            .with_volume(volume.unwrap_or(1.0))
            .with_pitch(pitch.unwrap_or(1.0))
            .with_bus(bus.as_deref().map_or(footlight::Bus::EFFECTS, Into::into));
        call.act(|cx| match at {
            Some(point) => cx.play_at(point, playback),
            None => _ = cx.audio().play(playback),
        })
    }),
    ("music", |call| {
        let (music, fade) = (
            (!call.get(0).is_nil()).then(|| sound(call)).transpose()?,
            call.optional(1, Call::number)?.unwrap_or(0.0),
        );
        call.act(|cx| match music {
            Some(music) => _ = cx.audio().play_music(music, fade),
            None => cx.audio().stop_music(fade),
        })
    }),
    ("bus", |call| {
        use footlight::{Bus, BusEffects};

        #[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Options {
            volume: Option<f32>,
            low_pass: Option<f32>,
            high_pass: Option<f32>,
            reverb: Option<f32>,
            room: Option<f32>,
            ducked_by: Option<String>,
            ducked_to: Option<f32>,
        }
        let (bus, options) =
            (Bus::from(call.text(0)?), call.read::<Option<Options>>(1)?.unwrap_or_default());
        let mut effects = BusEffects::new()
            .with_reverb(options.reverb.unwrap_or(0.0), options.room.unwrap_or(0.5));
        effects = options.low_pass.into_iter().fold(effects, BusEffects::with_low_pass);
        effects = options.high_pass.into_iter().fold(effects, BusEffects::with_high_pass);
        if let Some(other) = options.ducked_by.as_deref() {
            effects = effects.ducked_by(other.into(), options.ducked_to.unwrap_or(0.3));
        }
        call.act(|cx| {
            options.volume.into_iter().for_each(|volume| cx.audio().set_bus_volume(bus, volume));
            cx.audio().set_bus_effects(bus, effects);
        })
    }),
];

#[cfg(feature = "audio")]
fn sound(call: &Call) -> Outcome<footlight::Sound> {
    let (path, assets) = (call.text(0)?, call.runtime.factory.assets());
    call.memory().spend(1_000)?;
    call.with_cx(|cx| {
        Ok(crate::roster::Roster::of(call.runtime, cx).cached(path, || assets.load(path))?)
    })
}

#[cfg(not(feature = "translations"))]
fn translate(call: &Call, _: bool) -> Outcome {
    needs(call, "translations")
}

#[cfg(feature = "translations")]
fn translate(call: &Call, is_markup: bool) -> Outcome {
    let (id, given) = (call.text(0)?, call.fields(1)?);
    let arguments = given.iter().map(|(name, value)| match value {
        Value::Text(text) => Ok((&**name, text.as_str().into())),
        _ => value
            .to::<f64>()
            .map(|number| (&**name, number.into()))
            .or_else(|_| call.error(format_args!("`{name}` must be a number or a string"))),
    });
    let arguments = arguments.collect::<Outcome<Vec<_>>>()?;
    call.with_cx(|cx| match cx.service::<footlight::Translations>() {
        Some(_) if is_markup => Ok(call.memory().text(cx.tr_markup(id, &arguments).source())),
        Some(_) => Ok(call.memory().text(&cx.tr_with(id, &arguments))),
        None => call.error("the game has no `Translations`"),
    })
}
