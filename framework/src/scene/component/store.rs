//! Where components are kept, and how they are drawn.

use std::any::{Any, TypeId, type_name};
use std::cmp::Reverse;

use bitflags::bitflags;
use smallvec::SmallVec;

use super::Component;
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::scene::entity::{Caster, short_name};
use crate::scene::origin::Origin;
use crate::scene::{CustomBehavior, Entity};

bitflags! {
    /// The hooks that are worth calling. A default one takes itself off at its first call.
    #[derive(Clone, Copy)]
    pub(in crate::scene) struct Hooks: u8 {
        const UPDATE = 1 << 0;
        const FIXED_UPDATE = 1 << 1;
        const COLLISION = 1 << 2;
    }
}

/// By the owner's slot, in the order they were attached. It ends at the last slot that has had one.
#[derive(Default)]
pub(in crate::scene) struct Components {
    parts: Vec<Vec<Attached>>,
    /// No part of the slot has any other, so most turns need not look at the parts.
    hooks: Vec<Hooks>,
}

pub(in crate::scene) struct Attached {
    /// From the same count as entities, listeners and timers.
    pub serial: u64,
    /// `None` while it is lent out.
    pub component: Option<Box<dyn Component>>,
    pub hooks: Hooks,
    pub origin: Origin,
    pub has_started: bool,
    pub is_leaving: bool,
    // These can be asked while it is lent out.
    pub kind: &'static ComponentType,
    pub variant: Box<str>,
    behaviors: &'static [CustomBehavior],
}

pub(in crate::scene) struct ComponentType {
    pub type_id: TypeId,
    pub name: fn() -> &'static str,
    /// The `Caster` to the type itself.
    caster: &'static dyn Any,
}

impl Attached {
    pub fn new<C: Component>(serial: u64, origin: Origin, component: C) -> Self {
        Self {
            serial,
            origin,
            hooks: Hooks::all(),
            has_started: false,
            is_leaving: false,
            kind: &const {
                let caster =
                    &Caster::<C> { get: <dyn Any>::downcast_ref, get_mut: <dyn Any>::downcast_mut };
                ComponentType { type_id: TypeId::of::<C>(), name: type_name::<C>, caster }
            },
            variant: component.variant().into(),
            behaviors: component.custom_behaviors(),
            component: Some(Box::new(component)),
        }
    }

    pub fn type_name(&self) -> String {
        short_name((self.kind.name)())
    }

    /// Whether its hooks and listeners run.
    pub fn is_active(&self) -> bool {
        self.has_started && !self.is_leaving
    }

    /// `None` if it is not a `T`, or has been detached.
    pub fn caster<T: ?Sized + 'static>(&self) -> Option<&'static Caster<T>> {
        let by_trait = || self.behaviors.iter().find_map(CustomBehavior::caster);
        self.kind.caster.downcast_ref().or_else(by_trait).filter(|_| !self.is_leaving)
    }
}

impl Components {
    pub fn of(&self, slot: usize) -> &[Attached] {
        self.parts.get(slot).map_or(&[], Vec::as_slice)
    }

    pub fn of_mut(&mut self, slot: usize) -> &mut Vec<Attached> {
        if self.parts.len() <= slot {
            self.parts.resize_with(slot + 1, Vec::new);
            self.hooks.resize(slot + 1, Hooks::empty());
        }
        self.hooks[slot] = Hooks::all();
        &mut self.parts[slot]
    }

    /// False only if none of the slot's has written the hook.
    #[inline]
    pub fn may_have(&self, slot: usize, hook: Hooks) -> bool {
        self.hooks.get(slot).is_some_and(|hooks| hooks.contains(hook))
    }

    /// Notes which hooks the slot's are now known to lack.
    pub fn review_hooks(&mut self, slot: usize) {
        self.hooks[slot] = self.parts[slot].iter().map(|part| part.hooks).collect();
    }

    pub fn get(&self, slot: usize, serial: u64) -> Option<&Attached> {
        self.of(slot).iter().find(|part| part.serial == serial)
    }

    pub fn get_mut(&mut self, slot: usize, serial: u64) -> Option<&mut Attached> {
        self.parts.get_mut(slot)?.iter_mut().find(|part| part.serial == serial)
    }

    /// The serials of those that `choose` picks, which stay good while callbacks edit the list.
    pub fn serials(&self, slot: usize, choose: impl Fn(&Attached) -> bool) -> SmallVec<[u64; 8]> {
        self.of(slot).iter().filter(|part| choose(part)).map(|part| part.serial).collect()
    }

    /// What the slot's components draw in.
    #[inline(never)]
    pub fn bounds(&self, slot: usize) -> Rect {
        self.present(slot).fold(Rect::EMPTY, |all, component| all.union(component.bounds()))
    }

    #[inline(never)]
    pub fn render_around(&self, slot: usize, owner: &dyn Entity, canvas: &mut Canvas) {
        let mut drawn: SmallVec<[_; 4]> =
            self.present(slot).filter(|drawn| !drawn.bounds().is_empty()).collect();
        drawn.sort_by_key(|component| Reverse(component.draw_priority()));
        let (under, over) =
            drawn.split_at(drawn.partition_point(|drawn| drawn.draw_priority() > 0));
        under.iter().for_each(|component| component.render(canvas));
        owner.__render(canvas);
        over.iter().for_each(|component| component.render(canvas));
    }

    fn present(&self, slot: usize) -> impl Iterator<Item = &dyn Component> {
        self.of(slot).iter().filter_map(|part| part.component.as_deref())
    }
}
