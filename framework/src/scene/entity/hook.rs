//! Runs a base's hook where an override has left it out and the base cannot do without it.

use std::any::TypeId;
use std::{mem, ptr};

use super::{Activity, Entity};
use crate::scene::Context;

/// One of an entity's hooks.
#[derive(Clone, Copy, PartialEq)]
pub enum Hook {
    /// `on_attach`.
    Attach,
    /// `on_detach`.
    Detach,
    /// `update`.
    Update,
    /// `fixed_update`.
    FixedUpdate,
}

/// The hooks that must run, a bit to each.
#[derive(Clone, Copy)]
pub struct EssentialHooks {
    own: u8,
    in_bases: u8,
}

/// The essential hooks that have begun, while the scene is in a hook of an entity whose bases have any.
#[derive(Default)]
pub(in crate::scene) struct HookLog {
    is_open: bool,
    begun: Vec<Call>,
}

/// A base can share its address with its subclass, and its type with one of that one's fields.
#[derive(PartialEq)]
struct Call(Hook, usize, TypeId);

impl EssentialHooks {
    /// Those of a type, and of all that it extends.
    #[inline]
    pub fn new(own: &[Hook], base: Option<&dyn Entity>) -> Self {
        let below = base.map(Entity::__essential_hooks);
        Self {
            own: own.iter().fold(0, |bits, hook| bits | hook.bit()),
            in_bases: below.map_or(0, |hooks| hooks.own | hooks.in_bases),
        }
    }
}

impl Hook {
    /// Called first thing by an essential hook.
    #[inline]
    pub fn note(self, entity: &dyn Entity, cx: &mut Context) {
        if cx.callbacks.hook_log.is_open {
            cx.callbacks.hook_log.begun.push(self.call_of(entity));
        }
    }

    /// Calls it on the entity, and then on each base that needs it and has not had it.
    #[inline]
    pub(in crate::scene) fn run(
        self,
        entity: &mut (impl Entity + ?Sized),
        cx: &mut Context,
    ) -> Activity {
        if entity.__essential_hooks().in_bases & self.bit() == 0 {
            return self.call(entity, cx);
        }
        let (was_open, start) = (
            mem::replace(&mut cx.callbacks.hook_log.is_open, true),
            cx.callbacks.hook_log.begun.len(),
        );
        let mut activity = self.call(entity, cx);
        let mut next = entity.base_mut();
        while let Some(base) = next {
            let is_due = base.__essential_hooks().own & self.bit() != 0
                && !cx.callbacks.hook_log.begun[start..].contains(&self.call_of(base));
            if is_due && self.call(base, cx) == Activity::Awake {
                activity = Activity::Awake;
            }
            next = base.base_mut();
        }
        cx.callbacks.hook_log.begun.truncate(start);
        cx.callbacks.hook_log.is_open = was_open;
        activity
    }

    #[inline]
    fn call(self, entity: &mut (impl Entity + ?Sized), cx: &mut Context) -> Activity {
        match self {
            Self::Attach => entity.on_attach(cx),
            Self::Detach => entity.on_detach(cx),
            Self::Update => return entity.update(cx),
            Self::FixedUpdate => return entity.fixed_update(cx),
        }
        Activity::Asleep
    }

    fn call_of(self, entity: &dyn Entity) -> Call {
        Call(self, ptr::from_ref(entity).addr(), entity.as_any().type_id())
    }

    #[inline]
    fn bit(self) -> u8 {
        1 << self as u8
    }
}
