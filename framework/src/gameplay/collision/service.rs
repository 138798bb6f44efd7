//! The collision world's part of a fixed step.

use std::mem;

use rustc_hash::FxHashMap;

use super::contact::Contact;
use super::overlaps::Overlaps;
use super::shove::shove_all;
use super::track::Moment;
use super::{Index, SolidChanged};
use crate::scene::{Context, EntityId, Service, SweepDue};

/// The event that has physics take its step. The root gets it.
#[derive(Default)]
pub(crate) struct SolveBodies {
    /// Of the bodies that push each other, or a solid. They are left as they are by a step that moves nothing.
    pub contacts: Vec<Contact>,
    pub has_changed: bool,
}

#[derive(Default)]
pub(super) struct Collisions {
    overlaps: Overlaps,
    solved: SolveBodies,
    /// Whether each side of a pair has had an `Enter` and no `Exit`.
    entered: FxHashMap<[EntityId; 2], [bool; 2]>,
    /// The pairs to look at again even if no body stirs: those that overlap, or have yet to hear something.
    open: Vec<[EntityId; 2]>,
    due: Vec<Contact>,
    now: Moment,
}

impl Service for Collisions {
    fn fixed_update(&mut self, cx: &mut Context) {
        if cx.is_heard::<SolveBodies>(cx.root()) {
            // Bodies meet the solids where the entities' turns have left them.
            self.follow_moves(cx, false);
            let outcome = cx.send_now(cx.root(), mem::take(&mut self.solved));
            self.solved = outcome.map(|outcome| outcome.event).unwrap_or_default();
        }
        self.detect(cx);
        self.now.step += 1;
    }

    fn update(&mut self, _: &mut Context) {
        self.now.frame += 1;
    }
}

impl Collisions {
    pub fn install(cx: &mut Context) {
        cx.add_service(Self::default());
        cx.listen_to(cx.root(), 0, |_: &mut SweepDue, cx| {
            let Some(mut collisions) = cx.service_mut::<Self>().map(mem::take) else { return };
            collisions.detect(cx);
            if let Some(place) = cx.service_mut::<Self>() {
                *place = collisions;
            }
        });
    }

    /// Traces the paths of the fast, has solids shove what they have run into, and tells the root of changed solids.
    fn follow_moves(&mut self, cx: &mut Context, with_bodies: bool) {
        let Some(index) = Index::current(cx) else { return };
        index.trace_paths(self.now, with_bodies);
        let has_shoved = shove_all(cx);
        let Some(index) = Index::current(cx) else { return };
        if has_shoved {
            index.file_paths();
        }
        let (changes, root) = (mem::take(&mut index.changed_solids), cx.root());
        if cx.is_heard::<SolidChanged>(root) {
            changes.into_iter().for_each(|change| _ = cx.send_now(root, change));
        }
    }

    fn detect(&mut self, cx: &mut Context) {
        self.follow_moves(cx, true);
        let Some(index) = cx.try_resource_mut::<Index>() else { return };
        self.overlaps.update(index);
        index.end_step();
        self.list_due();
        for contact in self.due.drain(..) {
            let had_entered = self.entered.get(&contact.pair).copied().unwrap_or_default();
            let mut has_entered = had_entered;
            contact.report(&mut has_entered, cx);
            if !has_entered.contains(&true) {
                self.entered.remove(&contact.pair);
            } else if has_entered != had_entered {
                self.entered.insert(contact.pair, has_entered);
            }
            self.open.extend((has_entered != contact.hears).then_some(contact.pair));
        }
    }

    /// One contact for each pair: in the order that they met in the step, and then by when their entities were added.
    fn list_due(&mut self) {
        let Self {
            overlaps,
            solved: SolveBodies { contacts, has_changed },
            entered,
            open,
            due,
            ..
        } = self;
        due.extend(overlaps.contacts().chain(open.drain(..).map(Contact::parted)));
        open.extend(overlaps.contacts().map(|contact| contact.pair));
        if mem::take(has_changed) {
            merge_pairs(contacts);
            let has_parted = |pair: &[EntityId; 2]| {
                contacts.binary_search_by_key(pair, |contact| contact.pair).is_err()
            };
            due.extend(entered.keys().copied().filter(has_parted).map(Contact::parted));
            due.extend_from_slice(contacts);
            contacts.iter_mut().for_each(|contact| contact.is_at_rest = true);
            merge_pairs(due);
        } else {
            // Bodies at rest cost nothing, but for the few of these pairs.
            merge_pairs(due);
            for contact in due.iter_mut() {
                if let Ok(place) = contacts.binary_search_by_key(&contact.pair, |old| old.pair) {
                    contact.merge(&contacts[place]);
                }
            }
        }
        due.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.pair.cmp(&b.pair)));
    }
}

/// Leaves them in the order of their pairs, with one for each.
fn merge_pairs(contacts: &mut Vec<Contact>) {
    contacts.sort_unstable_by_key(|contact| contact.pair);
    contacts
        .dedup_by(|later, first| (later.pair == first.pair).then(|| first.merge(later)).is_some());
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    type Pair = [EntityId; 2];

    /// Has a kind of fixture bring the kinds that keep what touches what.
    pub(crate) fn with_collisions<T: 'static>(kind: KindBuilder<T>) -> KindBuilder<T> {
        kind.with_companion::<Collisions>("Collisions").with_companion::<Index>("CollisionIndex")
    }

    impl Collisions {
        fn touches(&self) -> Vec<(Pair, [bool; 2])> {
            let mut all = Vec::from_iter(self.entered.iter().map(|(pair, sides)| (*pair, *sides)));
            all.sort_unstable();
            all
        }

        /// A restore can change which of two is the older.
        fn put_touches(&mut self, touches: Vec<(Pair, [bool; 2])>) {
            let in_order = |([a, b], [first, second]): (Pair, [bool; 2])| {
                if a < b { ([a, b], [first, second]) } else { ([b, a], [second, first]) }
            };
            self.entered = touches.into_iter().map(in_order).collect();
            self.open = self.entered.keys().copied().collect();
            self.solved = SolveBodies::default();
        }
    }

    impl Inspect for Collisions {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::<Self>::existing(), |all| {
                /// Each pair that touches, with whether each side has heard so.
                state touches: Vec<(Pair, [bool; 2])> = Vec::new() => all.touches(), all.put_touches(touches);
                /// The pairs that overlapped after the last step.
                state overlaps: Vec<Pair> = Vec::new() => all.overlaps.pairs().collect(),
                    all.overlaps.assume(overlaps.into_iter().map(|[a, b]| [a.min(b), a.max(b)]));
                /// How many steps and frames it has seen.
                state now: Moment => all.now;
            })
            .service()
        }
    }
}

#[cfg(feature = "prefab")]
pub(crate) use kind::with_collisions;
