//! Running one frame of a scene, and the list of entities that are awake.

use std::mem;

use smallvec::SmallVec;

use super::component::{Hooks, Turn};
use super::entity::Hook;
use super::graph::{Flags, Room};
use super::merge::merge_into;
use super::prefetch::prefetch;
use super::view::Crowd;
use super::{Activity, Component, Context, EntityId, Scene, Service, SweepDue};
use crate::input::Beat;

const GROUP: usize = Crowd::SIZE;
/// How many turns each stage of prefetching is ahead of the next.
const LEAD: usize = 6;

/// The entities to visit, in the order they were added, which is also kind to memory.
#[derive(Default)]
pub(super) struct AwakeList {
    sorted: Vec<EntityId>,
    /// Woken since the last pass began.
    pub woken: Vec<EntityId>,
    /// Whether any of them may want the next fixed step.
    pub wants_step: bool,
}

impl AwakeList {
    /// Takes the list out for a pass, with the newly woken merged in.
    fn take(&mut self) -> Vec<EntityId> {
        merge_into(&mut self.sorted, &mut self.woken);
        mem::take(&mut self.sorted)
    }

    pub fn trim(&mut self, room: Room) {
        self.sorted.shrink_to(room.work);
        self.woken.shrink_to(room.work);
    }
}

impl Scene {
    /// Runs one frame of `dt` seconds, with as many fixed steps as fall in it.
    ///
    /// A [`Stage`](crate::Stage) does this for its top scene. Call it yourself to test a scene
    /// alone.
    ///
    /// # Panics
    /// If called from a callback, or if `dt` is negative or not finite.
    #[track_caller]
    pub fn advance(&mut self, dt: f32) {
        assert!(!self.is_in_callback(), "a scene cannot be advanced from one of its own callbacks");
        assert!(dt.is_finite() && dt >= 0.0, "a scene cannot be advanced by {dt} seconds");
        // With no stage to carry them out, they would hold up the fixed steps for good.
        self.host.requests.clear();
        self.run_frame(dt, |_, _| {});
    }

    /// `owner` is the screen's turn, which comes last in each step and in the frame.
    pub(crate) fn run_frame(&mut self, dt: f32, mut owner: impl FnMut(Beat, &mut Context)) {
        // In fast forward, so that tweens and updates move things by no more at a time than they usually do.
        let parts = self.wanted_speed().ceil() as u32;
        for part in 1..=parts {
            self.run_part(dt / parts as f32, part == 1, part == parts, &mut owner);
        }
        self.clock.dt = dt;
        self.call_all_services(Service::update);
        self.with_context(|cx| owner(Beat::Frame, cx));
        self.call_all_services(Service::late_update);
        self.host.input.end_frame();

        self.cancel_lost_touches();
        self.rest_still_entities();
        self.trim_lists();
    }

    /// The steps, timers and entities' turns of a frame, or of a part of one.
    fn run_part(
        &mut self,
        dt: f32,
        is_first: bool,
        is_last: bool,
        owner: &mut impl FnMut(Beat, &mut Context),
    ) {
        self.clock.begin_frame(dt, self.wanted_speed());
        // Without the first test, a slow frame would repeat a step's request to open a dialog.
        while self.host.requests.is_empty() && self.clock.begin_step() {
            self.run_step(owner);
        }

        self.clock.end_steps(dt);
        // The last part is the one that the services and the screen see too.
        if is_last {
            self.host.input.begin(Beat::Frame);
        } else {
            self.host.input.hide_edges();
        }
        // The next step's first rounds may fall before the end of this frame.
        self.run_timers_until(if self.rounds() > 1 {
            self.clock.stepped_time()
        } else {
            self.clock.now
        });
        // Before the updates, which place whatever they visit.
        self.advance_blends();
        if is_first || self.host.requests.is_empty() {
            self.update_entities();
            self.finish_travel();
        }
    }

    fn run_step(&mut self, owner: &mut impl FnMut(Beat, &mut Context)) {
        let rounds = self.rounds();
        for rounds_left in (0..rounds).rev() {
            let is_first = rounds_left + 1 == rounds;
            self.clock.begin_round(rounds_left, rounds);
            // Only the last round has every entity, so that is the one that sees each press.
            if rounds_left == 0 {
                self.host.input.begin(Beat::Step);
            } else if is_first {
                self.host.input.hide_edges();
            }
            self.run_timers_until(self.clock.now);
            if is_first {
                self.begin_blending();
            }
            self.step_entities();
            if rounds_left > 0 {
                self.send(self.root(), SweepDue);
            }
        }
        self.call_all_services(Service::fixed_update);
        self.with_context(|cx| owner(Beat::Step, cx));
        self.end_blending();
        self.clock.end_step(self.wanted_speed());
    }

    /// How many entities the last frame updated.
    pub(crate) fn entities_updated(&self) -> usize {
        self.entities_updated
    }

    fn step_entities(&mut self) {
        if !mem::take(&mut self.awake.wants_step) {
            return;
        }
        let list = self.awake.take();
        for &id in &list {
            let Some(node) = self.live_node_mut(id) else { continue };
            if node.flags.contains(Flags::WANTS_STEP) && !node.flags.contains(Flags::PAUSED) {
                if !self.is_stepping(id) {
                    self.awake.wants_step = true;
                    continue;
                }
                self.nodes[id.slot()].flags.remove(Flags::WANTS_STEP);
                let activity = self.call(id, |entity, cx| Hook::FixedUpdate.run(entity, cx));
                if self.with_components(id, activity, Hooks::FIXED_UPDATE, Component::fixed_update)
                {
                    self.wake(id);
                }
            }
        }
        self.awake.sorted = list;
    }

    fn update_entities(&mut self) {
        self.entities_updated = 0;
        let mut list = self.awake.take();
        self.slack.note_work(list.len());
        let (mut kept, mut crowd) = (0, Crowd::new());
        for start in (0..list.len()).step_by(GROUP) {
            let group =
                SmallVec::<[_; GROUP]>::from_slice(&list[start..list.len().min(start + GROUP)]);
            // The processor foresees a walk over neighbours by itself.
            let is_scattered =
                group[0].slot().abs_diff(group[group.len() - 1].slot()) > GROUP + GROUP / 4;
            for (turn, &id) in (start..).zip(&group) {
                if is_scattered {
                    self.prefetch_turns(&list[turn..]);
                }
                list[kept] = id;
                kept += usize::from(self.update_entity(id));
            }
            self.place_after_turns(&group, &mut crowd);
        }
        list.truncate(kept);
        self.awake.sorted = list;
    }

    /// A node leads to its entity, and that to its handlers, so each is asked for when the one before has come.
    #[inline(never)]
    fn prefetch_turns(&self, coming: &[EntityId]) {
        let Some(coming) = coming.get(..=3 * LEAD) else { return };
        let [near, middle, far] = [1, 2, 3].map(|stage| coming[stage * LEAD].slot());
        prefetch(&self.nodes[far]);
        self.prefetch_placement(far, middle);
        if let Some(entity) = &self.nodes[middle].entity {
            prefetch(&**entity);
        }
        if let Some(entity) = &self.nodes[near].entity {
            entity.__prefetch_handlers();
        }
    }

    /// Follows an entity's turn with its components', and returns whether any asks for another.
    #[inline]
    fn with_components(&mut self, id: EntityId, own: Activity, hook: Hooks, turn: Turn) -> bool {
        let has_any = self.nodes[id.slot()].flags.contains(Flags::HAS_COMPONENTS);
        (has_any && self.run_components(id, hook, turn)) || own == Activity::Awake
    }

    /// Returns whether the entity stays awake.
    #[inline]
    fn update_entity(&mut self, id: EntityId) -> bool {
        let Some(node) = self.live_node_mut(id) else { return false };
        let flags = node.flags;
        if flags & (Flags::PAUSED | Flags::WANTS_FRAME) != Flags::WANTS_FRAME {
            // Unpausing wakes it again.
            node.flags.set(
                Flags::AWAKE,
                flags & (Flags::PAUSED | Flags::WANTS_STEP) == Flags::WANTS_STEP,
            );
            return node.flags.contains(Flags::AWAKE);
        }
        node.flags = flags - Flags::WANTS_FRAME;
        // The turn may make work for the next step, as setting a velocity does.
        if flags.contains(Flags::HAS_FIXED_UPDATE) {
            node.flags.insert(Flags::WANTS_STEP);
        }
        let activity = self.run_entity_frame(id);
        self.entities_updated += 1;

        let Some(node) = self.live_node_mut(id) else { return false };
        const MORE_TO_DO: Flags =
            Flags::HAS_COMPONENTS.union(Flags::HAS_FIXED_UPDATE).union(Flags::WANTS_STEP);
        if activity == Activity::Awake && !node.flags.intersects(MORE_TO_DO) {
            node.flags.insert(Flags::WANTS_FRAME);
            return true;
        }
        self.finish_turn(id, activity)
    }

    #[inline(never)]
    fn finish_turn(&mut self, id: EntityId, activity: Activity) -> bool {
        let asks_for_more = self.with_components(id, activity, Hooks::UPDATE, Component::update);
        let Some(node) = self.live_node_mut(id) else { return false };
        if asks_for_more {
            node.want_updates();
        }
        let wants_step = node.flags.contains(Flags::WANTS_STEP);
        let stays_awake = wants_step || node.flags.contains(Flags::WANTS_FRAME);
        node.flags.set(Flags::AWAKE, stays_awake);
        self.awake.wants_step |= wants_step;
        stays_awake
    }
}
