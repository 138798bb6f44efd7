use std::{fmt, mem, slice};

use super::{AnimationHandler, Progress, Tick};
use crate::scene::Animatable;

/// Names one of an entity's handlers, to stop or replace it. It means nothing to another entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AnimationId(u64);

/// The handlers of one [`Animatable`]. Change them through [`AnimatableExt`](crate::AnimatableExt).
pub struct Animations(Store);

/// Nearly every entity has one handler at most, which takes no list.
enum Store {
    None {
        next_id: u64,
    },
    /// No later id has been given out.
    One(Slot),
    Many(Box<List>),
}

struct List {
    /// In order of id.
    slots: Vec<Slot>,
    next_id: u64,
}

impl Default for Animations {
    fn default() -> Self {
        Self(Store::None { next_id: 0 })
    }
}

struct Slot {
    id: AnimationId,
    /// `None` while it runs. Its slot stays behind, so that stopping or replacing it can be seen.
    handler: Option<Box<dyn AnimationHandler>>,
}

impl Animations {
    /// How many handlers are running.
    pub fn len(&self) -> usize {
        self.slots().len()
    }

    /// Whether none is.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.slots().is_empty()
    }

    /// Whether this handler is still running.
    pub fn contains(&self, id: AnimationId) -> bool {
        self.position(id).is_ok()
    }

    /// The handler that is being advanced, unless it has meanwhile been stopped or replaced.
    pub fn current(&self) -> Option<AnimationId> {
        self.slots().iter().find(|slot| slot.handler.is_none()).map(|slot| slot.id)
    }

    pub(in crate::scene) fn add(&mut self, handler: Box<dyn AnimationHandler>) -> AnimationId {
        let id = AnimationId(self.next_id());
        self.replace(id, handler);
        id
    }

    pub(in crate::scene) fn replace(
        &mut self,
        id: AnimationId,
        handler: Box<dyn AnimationHandler>,
    ) {
        let (slot, next_id) = (Slot { id, handler: Some(handler) }, self.next_id().max(id.0 + 1));
        match (self.position(id), &mut self.0) {
            (Ok(position), _) => self.slots_mut()[position] = slot,
            (Err(_), Store::None { .. }) if next_id == id.0 + 1 => self.0 = Store::One(slot),
            (Err(position), _) => {
                let mut list = match mem::take(self).0 {
                    Store::None { .. } => Box::new(List { slots: Vec::new(), next_id }),
                    Store::One(first) => Box::new(List { slots: vec![first], next_id }),
                    Store::Many(list) => list,
                };
                list.slots.insert(position, slot);
                list.next_id = next_id;
                self.0 = Store::Many(list);
            }
        }
    }

    pub(in crate::scene) fn stop(&mut self, id: AnimationId) -> bool {
        let Ok(position) = self.position(id) else { return false };
        match &mut self.0 {
            Store::Many(list) => _ = list.slots.remove(position),
            _ => self.clear(),
        }
        true
    }

    pub(in crate::scene) fn clear(&mut self) {
        match &mut self.0 {
            Store::Many(list) => list.slots.clear(),
            _ => self.0 = Store::None { next_id: self.next_id() },
        }
    }

    #[inline]
    fn next_id(&self) -> u64 {
        match &self.0 {
            Store::None { next_id } => *next_id,
            Store::One(slot) => slot.id.0 + 1,
            Store::Many(list) => list.next_id,
        }
    }

    #[inline]
    fn slots(&self) -> &[Slot] {
        match &self.0 {
            Store::None { .. } => &[],
            Store::One(slot) => slice::from_ref(slot),
            Store::Many(list) => &list.slots,
        }
    }

    #[inline]
    fn slots_mut(&mut self) -> &mut [Slot] {
        match &mut self.0 {
            Store::None { .. } => &mut [],
            Store::One(slot) => slice::from_mut(slot),
            Store::Many(list) => &mut list.slots,
        }
    }

    #[inline]
    pub(in crate::scene) fn handlers(&self) -> impl Iterator<Item = &dyn AnimationHandler> {
        self.slots().iter().filter_map(|slot| slot.handler.as_deref())
    }

    /// All but the [current](Self::current) one, in the order they were added.
    pub fn handlers_mut(&mut self) -> impl Iterator<Item = &mut dyn AnimationHandler> {
        self.slots_mut().iter_mut().filter_map(|slot| slot.handler.as_deref_mut())
    }

    #[inline]
    fn position(&self, id: AnimationId) -> Result<usize, usize> {
        self.slots().binary_search_by_key(&id, |slot| slot.id)
    }

    /// Takes out the first handler whose id is in `from..until`.
    #[inline(always)]
    fn take_next(
        &mut self,
        from: u64,
        until: u64,
    ) -> Option<(AnimationId, Box<dyn AnimationHandler>)> {
        let mut candidates =
            self.slots_mut().iter_mut().filter(|slot| (from..until).contains(&slot.id.0));
        candidates.find_map(|slot| Some((slot.id, slot.handler.take()?)))
    }

    fn put_back(
        &mut self,
        id: AnimationId,
        handler: Box<dyn AnimationHandler>,
        progress: Progress,
    ) {
        // A slot that is gone or filled means that the handler was stopped or replaced as it ran.
        if let Some(slot) =
            self.slots_mut().iter_mut().find(|slot| slot.id == id && slot.handler.is_none())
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
    if let Store::One(Slot { id, handler }) = &mut target.animations_mut().0
        && let (id, Some(mut handler)) = (*id, handler.take())
    {
        let progress = handler.advance(target, tick);
        match (&mut target.animations_mut().0, progress) {
            (Store::One(Slot { id: same, handler: place @ None }), Progress::Running)
                if *same == id =>
            {
                *place = Some(handler)
            }
            _ => target.animations_mut().put_back(id, handler, progress),
        }
    } else {
        run_each(target, tick);
    }
}

fn run_each(target: &mut dyn Animatable, tick: &mut Tick) {
    let (mut from, until) = (0, target.animations().next_id());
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
        f.debug_list().entries(self.slots().iter().map(|slot| slot.id)).finish()
    }
}
