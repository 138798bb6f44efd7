//! Which hook has made each entity, component, timer and listener.
//!
//! A snapshot cannot hold closures. But `on_enter` and `on_attach` make the same things in the same order when they run
//! again, so what they have made is known by its maker and its place in that order.
#![cfg_attr(not(feature = "prefab"), allow(dead_code, reason = "only snapshots read origins"))]

use std::mem;

use rustc_hash::FxHashMap;

use super::subscriptions::Scope;
use super::{Context, Scene};

const ORDINAL_BITS: u32 = 23;
const TRANSIENT: u64 = 1 << ORDINAL_BITS;

/// The maker's serial, or 0 for what was made in play; whether it is transient; and its ordinal.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Origin(u64);

/// The serial of the world's root, which stands for `on_enter` as a maker.
#[cfg(feature = "prefab")]
pub(crate) const SCREEN: u64 = 1;

/// Each is counted by itself, so that a hook which gains a listener still numbers its children alike.
#[derive(Clone, Copy)]
pub(crate) enum Made {
    Entity,
    Component,
    Timer,
    Listener,
}

/// How many of each a hook has made, by [`Made`].
pub(crate) type Counts = [u32; 4];

#[derive(Default)]
pub(super) struct Origins {
    /// Whose `on_attach` is running. For `on_enter` that is the root.
    maker: Option<Scope>,
    is_transient: bool,
    /// It ends at the last slot whose entity was not made in play.
    of_slots: Vec<Origin>,
    /// By the maker's serial.
    counts: FxHashMap<u64, Counts>,
}

impl Origin {
    pub fn new(maker: u64, ordinal: u32) -> Self {
        Self(maker << (ORDINAL_BITS + 1) | u64::from(ordinal).min(TRANSIENT - 1))
    }

    pub fn maker(self) -> Option<u64> {
        Some(self.0 >> (ORDINAL_BITS + 1)).filter(|serial| *serial > 0)
    }

    pub fn ordinal(self) -> u32 {
        (self.0 % TRANSIENT) as u32
    }

    pub fn is_transient(self) -> bool {
        self.0 & TRANSIENT != 0
    }
}

impl Origins {
    pub fn maker(&self) -> Option<Scope> {
        self.maker
    }

    /// That of a resource or a service, which needs no ordinal.
    pub fn current(&self) -> Origin {
        let transient = if self.is_transient { TRANSIENT } else { 0 };
        Origin(Origin::new(self.maker.map_or(0, Scope::serial), 0).0 | transient)
    }

    /// That of an entity or a component which is being made.
    #[inline]
    pub fn next(&mut self, made: Made) -> Origin {
        match self.maker.filter(|_| cfg!(feature = "prefab") && !self.is_transient) {
            Some(maker) => {
                let count = &mut self.counts.entry(maker.serial()).or_default()[made as usize];
                Origin::new(maker.serial(), mem::replace(count, *count + 1))
            }
            None => self.current(),
        }
    }

    /// That of a timer or a listener. It is a hook's only if it also ends with that hook's owner.
    pub fn next_in(&mut self, scope: Scope, made: Made) -> Origin {
        if self.maker == Some(scope) {
            self.next(made)
        } else {
            Origin(self.current().0 & TRANSIENT)
        }
    }

    pub fn of_slot(&self, slot: usize) -> Origin {
        self.of_slots.get(slot).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, slot: usize, origin: Origin) {
        if let Some(known) = self.of_slots.get_mut(slot) {
            *known = origin;
        } else if cfg!(feature = "prefab") && origin != Origin::default() {
            self.of_slots.resize(slot, Origin::default());
            self.of_slots.push(origin);
        }
    }

    pub fn counts(&self, maker: u64) -> Counts {
        self.counts.get(&maker).copied().unwrap_or_default()
    }

    #[inline]
    pub fn forget(&mut self, maker: u64) {
        if !self.counts.is_empty() {
            self.counts.remove(&maker);
        }
    }

    pub fn trim(&mut self, slots: usize) {
        self.of_slots.shrink_to(slots);
    }
}

impl Scene {
    /// Runs the `on_attach` of an entity or a component. All that a transient one makes is transient.
    #[inline]
    pub(super) fn as_maker(&mut self, scope: Scope, origin: Origin, hook: impl FnOnce(&mut Self)) {
        let is_transient =
            origin.is_transient() || self.origins.of_slot(scope.entity.slot()).is_transient();
        let outer = (self.origins.maker.replace(scope), self.origins.is_transient);
        self.origins.is_transient = is_transient;
        hook(self);
        (self.origins.maker, self.origins.is_transient) = outer;
    }
}

impl Context<'_> {
    /// Runs a screen's `on_enter`.
    pub(crate) fn entering(&mut self, hook: impl FnOnce(&mut Context)) {
        self.origins.maker = Some(Scope::entity(self.root()));
        hook(self);
        self.origins.maker = None;
    }

    /// Runs `make`, and marks the entities, components, drones, timers, listeners, resources and services that it
    /// adds as not worth keeping. A snapshot leaves them out, where it would otherwise store them or be an
    /// error. For an animation handler, use [`Transient`](crate::Transient).
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// fn toast(words: &str, cx: &mut Context) {
    ///     cx.transient(|cx| {
    ///         let toast = cx.add_to(cx.hud(), TextSprite::new(words));
    ///         cx.after(2.0, move |cx| _ = cx.remove(toast));
    ///     });
    /// }
    /// ```
    pub fn transient<R>(&mut self, make: impl FnOnce(&mut Context) -> R) -> R {
        let outer = mem::replace(&mut self.origins.is_transient, true);
        let made = make(self);
        self.origins.is_transient = outer;
        made
    }

    /// For what a built-in part sets up once for the whole scene, whichever entity needs it first.
    pub(crate) fn install(&mut self, set_up: impl FnOnce(&mut Context)) {
        self.with_context(|cx| cx.transient(set_up));
    }
}
