use std::fmt;

use smallvec::SmallVec;

use super::{AnimationHandler, Progress, Tick};
use crate::scene::Animatable;

/// Names one of an entity's handlers, to stop or replace it. It means nothing to another entity.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct AnimationId(u64);

/// The handlers of one [`Animatable`]. Change them through [`AnimatableExt`](crate::AnimatableExt).
///
/// ```
/// # use footlight::{Animations, prelude::*};
/// // An entity that extends `Sprite` has all this already.
/// #[derive(Default)]
/// struct Director { animations: Animations }
///
/// #[entity(implements(Animatable))]
/// impl Entity for Director {}
///
/// impl Animatable for Director {
///     fn animations(&self) -> &Animations { &self.animations }
///     fn animations_mut(&mut self) -> &mut Animations { &mut self.animations }
/// }
/// ```
#[derive(Default)]
pub struct Animations {
    /// In order of id. Nearly every entity has one at most, which takes no allocation.
    slots: SmallVec<[Slot; 1]>,
    next_id: u64,
}

struct Slot {
    id: AnimationId,
    /// `None` while it runs. Its slot stays behind, so that stopping or replacing it can be seen.
    handler: Option<Box<dyn AnimationHandler>>,
}

impl Animations {
    /// How many handlers are running.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether none is.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Whether this handler is still running.
    pub fn contains(&self, id: AnimationId) -> bool {
        self.position(id).is_ok()
    }

    /// The handler that is being advanced, unless it has meanwhile been stopped or replaced.
    pub fn current(&self) -> Option<AnimationId> {
        self.slots.iter().find(|slot| slot.handler.is_none()).map(|slot| slot.id)
    }

    pub(in crate::scene) fn add(&mut self, handler: Box<dyn AnimationHandler>) -> AnimationId {
        let id = AnimationId(self.next_id);
        self.replace(id, handler);
        id
    }

    pub(in crate::scene) fn replace(
        &mut self,
        id: AnimationId,
        handler: Box<dyn AnimationHandler>,
    ) {
        let slot = Slot { id, handler: Some(handler) };
        self.next_id = self.next_id.max(id.0.saturating_add(1));
        match self.position(id) {
            Ok(position) => self.slots[position] = slot,
            Err(position) => self.slots.insert(position, slot),
        }
    }

    pub(in crate::scene) fn stop(&mut self, id: AnimationId) -> bool {
        self.position(id).map(|position| self.slots.remove(position)).is_ok()
    }

    pub(in crate::scene) fn clear(&mut self) {
        self.slots.clear();
    }

    pub(in crate::scene) fn handlers(&self) -> impl Iterator<Item = &dyn AnimationHandler> {
        self.slots.iter().filter_map(|slot| slot.handler.as_deref())
    }

    /// All but the [current](Self::current) one, in the order they were added.
    pub fn handlers_mut(&mut self) -> impl Iterator<Item = &mut dyn AnimationHandler> {
        self.slots.iter_mut().filter_map(|slot| slot.handler.as_deref_mut())
    }

    #[inline]
    fn position(&self, id: AnimationId) -> Result<usize, usize> {
        self.slots.binary_search_by_key(&id, |slot| slot.id)
    }

    /// Takes out the first handler whose id is in `from..until`.
    #[inline(always)]
    fn take_next(
        &mut self,
        from: u64,
        until: u64,
    ) -> Option<(AnimationId, Box<dyn AnimationHandler>)> {
        let mut candidates =
            self.slots.iter_mut().filter(|slot| (from..until).contains(&slot.id.0));
        candidates.find_map(|slot| Some((slot.id, slot.handler.take()?)))
    }

    #[inline(always)]
    fn put_back(
        &mut self,
        id: AnimationId,
        handler: Box<dyn AnimationHandler>,
        progress: Progress,
    ) {
        // A slot that is gone or filled means that the handler was stopped or replaced as it ran.
        if let Some(slot) =
            self.slots.iter_mut().find(|slot| slot.id == id && slot.handler.is_none())
        {
            match progress {
                Progress::Running => slot.handler = Some(handler),
                Progress::Finished { .. } => _ = self.stop(id),
            }
        }
    }
}

/// Inlined so that, for a known entity type, the calls on `target` are no longer virtual.
#[inline(always)]
pub(in crate::scene) fn run_handlers(target: &mut dyn Animatable, tick: &mut Tick) {
    let (mut from, until) = (0, target.animations().next_id);
    while from < until
        && let Some((id, mut handler)) = target.animations_mut().take_next(from, until)
    {
        let progress = handler.advance(target, tick);
        target.animations_mut().put_back(id, handler, progress);
        from = id.0 + 1;
    }
}

impl fmt::Debug for Animations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.slots.iter().map(|slot| slot.id)).finish()
    }
}

#[cfg(feature = "prefab")]
impl Animations {
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (u64, &dyn AnimationHandler)> {
        self.slots.iter().filter_map(|slot| Some((slot.id.0, slot.handler.as_deref()?)))
    }

    pub(crate) fn numbered_mut(&mut self, number: u64) -> Option<&mut dyn AnimationHandler> {
        let position = self.position(AnimationId(number)).ok()?;
        self.slots[position].handler.as_deref_mut()
    }

    /// Puts one under a number, with no `on_start`.
    pub(crate) fn put(&mut self, number: u64, handler: Box<dyn AnimationHandler>) {
        self.replace(AnimationId(number), handler);
    }

    pub(crate) fn take(&mut self, number: u64) -> Option<Box<dyn AnimationHandler>> {
        self.slots.remove(self.position(AnimationId(number)).ok()?).handler
    }

    pub(crate) fn next_id(&self) -> AnimationId {
        AnimationId(self.next_id)
    }

    pub(crate) fn next_number(&self) -> u64 {
        self.next_id
    }

    pub(crate) fn skip_to(&mut self, number: u64) {
        self.next_id = self.next_id.max(number);
    }
}
