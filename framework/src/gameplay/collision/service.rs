//! The collision world's part of a fixed step.

use std::mem;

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
    /// In the order of their pairs: whether each side has had an `Enter` and no `Exit`.
    entered: Vec<([EntityId; 2], [bool; 2])>,
    /// Every contact is at rest, and has been heard of.
    is_settled: bool,
    spare: Vec<(Contact, [bool; 2])>,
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
        cx.with_context(|cx| {
            cx.listen_to(cx.root(), 0, |_: &mut SweepDue, cx| {
                let Some(mut collisions) = cx.service_mut::<Self>().map(mem::take) else { return };
                collisions.detect(cx);
                if let Some(place) = cx.service_mut::<Self>() {
                    *place = collisions;
                }
            })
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
        let is_stirred =
            mem::take(&mut self.solved.has_changed) || self.overlaps.contacts().next().is_some();
        if is_stirred || !self.is_settled {
            self.report(cx);
        }
    }

    /// Pairs hear in the order that they met in the step, and then by when their entities were added.
    fn report(&mut self, cx: &mut Context) {
        let mut due = mem::take(&mut self.spare);
        let contacts = self.overlaps.contacts().chain(self.solved.contacts.iter().copied());
        due.extend(contacts.map(|contact| (contact, [false; 2])));
        due.sort_unstable_by_key(|(contact, _)| contact.pair);
        due.dedup_by(|(later, _), (first, _)| {
            (later.pair == first.pair).then(|| first.merge(later)).is_some()
        });
        let touching = due.len();
        for (pair, has_entered) in self.entered.drain(..) {
            match due[..touching].binary_search_by_key(&pair, |(contact, _)| contact.pair) {
                Ok(place) => due[place].1 = has_entered,
                Err(_) => due.push((Contact::parted(pair), has_entered)),
            }
        }
        due.sort_unstable_by(|(a, _), (b, _)| a.time.total_cmp(&b.time).then(a.pair.cmp(&b.pair)));

        self.is_settled = self.overlaps.contacts().next().is_none();
        for (contact, mut has_entered) in due.drain(..) {
            contact.report(&mut has_entered, cx);
            self.is_settled &= has_entered == contact.hears;
            self.entered.extend(has_entered.contains(&true).then_some((contact.pair, has_entered)));
        }
        self.entered.sort_unstable_by_key(|(pair, _)| *pair);
        self.solved.contacts.iter_mut().for_each(|contact| contact.is_at_rest = true);
        self.spare = due;
    }
}
