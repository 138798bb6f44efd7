//! Turns rapier's contacts into `Collision` events. Pairs that nobody listens to are never looked at.

use std::mem;

use glam::Vec2;
use rapier2d::parry;
use rapier2d::prelude as rapier;

use super::Body;
use super::simulation::Simulation;
use super::sweep::Crossing;
use crate::gameplay::Collider;
use crate::scene::{Collision, CollisionPhase, Context, EntityId};

/// Events come by when the two met in the step, and then by when their entities were added.
#[derive(Default)]
pub(super) struct Touches {
    current: Vec<Touch>,
    last: Vec<Touch>,
    /// Whether a paused entity has yet to hear something.
    is_behind: bool,
    /// They end with the next step, even if nothing moves in it.
    had_crossings: bool,
}

#[derive(Clone, Copy)]
struct Touch {
    /// The older first.
    pair: [EntityId; 2],
    /// As the first would hear it, or `None` once they have parted.
    contact: Option<Contact>,
    /// The part of the step at which a fast body crossed a sensor, or else 0.
    time: f32,
    is_asleep: bool,
    /// Whether each has had an `Enter` and no `Exit`.
    has_entered: [bool; 2],
}

#[derive(Clone, Copy)]
struct Contact {
    point: Vec2,
    normal: Vec2,
    depth: f32,
    impulse: f32,
}

impl Touches {
    pub fn find(&mut self, simulation: &mut Simulation, cx: &Context) {
        let has_crossings = !simulation.sweeps.crossings.is_empty();
        let had_crossings = mem::replace(&mut self.had_crossings, has_crossings);
        if !simulation.is_stirred && !has_crossings && !had_crossings {
            self.current.iter_mut().for_each(|touch| touch.is_asleep = true);
            return;
        }
        mem::swap(&mut self.current, &mut self.last);
        self.current.clear();
        let bodies = simulation.heard.iter().filter_map(|slot| simulation.member(*slot));
        let bodies = bodies.map(|it| (it.entity, simulation.world.bodies[it.handle].colliders()));
        let solids =
            simulation.solids.by_owner().filter(|(owner, _)| cx.is_heard::<Collision>(*owner));
        for (entity, colliders) in bodies.chain(solids) {
            let is_found_by_other = |other| other < entity && cx.is_heard::<Collision>(other);
            for &collider in colliders {
                self.current.extend(touches_of(collider, entity, simulation, is_found_by_other));
            }
        }
        self.current.extend(simulation.sweeps.crossings.drain(..).map(Touch::of_crossing));
        self.current.sort_by_key(|touch| touch.pair);
        self.current.dedup_by(|later, first| later.pair == first.pair && first.absorb(later));

        let found = self.current.len();
        for old in &self.last {
            match self.current[..found].binary_search_by_key(&old.pair, |touch| touch.pair) {
                Ok(place) => self.current[place].has_entered = old.has_entered,
                Err(_) => self.current.push(Touch { contact: None, time: 0.0, ..*old }),
            }
        }
        self.current.sort_by(|a, b| a.time.total_cmp(&b.time).then(a.pair.cmp(&b.pair)));
        self.is_behind = true;
    }

    /// Returns whether anything was heard.
    pub fn report(&mut self, cx: &mut Context) -> bool {
        let mut was_heard = false;
        if mem::take(&mut self.is_behind) {
            self.current.retain_mut(|touch| {
                was_heard |= touch.report(cx);
                self.is_behind |= touch.pair.iter().any(|it| cx.is_paused(*it));
                touch.contact.is_some() || touch.has_entered.contains(&true)
            });
        }
        was_heard
    }
}

fn touches_of<'a>(
    collider: rapier::ColliderHandle,
    entity: EntityId,
    simulation: &'a Simulation,
    is_left_out: impl Fn(EntityId) -> bool + Copy + 'a,
) -> impl Iterator<Item = Touch> + 'a {
    let world = &simulation.world;
    let solid =
        world.contact_pairs_with(collider).map(|it| ([it.collider1, it.collider2], Some(it)));
    let sensed = world.narrow_phase.intersection_pairs_with(collider);
    let sensed = sensed.filter(|(.., overlaps)| *overlaps).map(|(a, b, _)| ([a, b], None));
    solid.chain(sensed).filter_map(move |(handles, contacts)| {
        let other = simulation.owner(handles[usize::from(handles[0] == collider)]);
        let other = other.filter(|other| !is_left_out(*other))?;
        let colliders = handles.map(|it| &world.colliders[it]);
        let bodies = colliders.map(|it| it.parent().map(|body| &world.bodies[body]));
        let mut contact = match contacts {
            Some(contacts) => {
                let speeds = bodies.map(|it| it.map_or(0.0, |body| body.linvel().length_squared()));
                let slop = world.integration_parameters.allowed_linear_error();
                Contact::between(contacts, colliders, usize::from(speeds[1] < speeds[0]), slop)?
            }
            None => Contact::overlap(colliders),
        };
        if (handles[0] == collider) != (entity < other) {
            contact.normal = -contact.normal;
        }
        Some(Touch {
            pair: [entity.min(other), entity.max(other)],
            contact: Some(contact),
            time: 0.0,
            is_asleep: bodies.iter().flatten().all(|it| it.is_fixed() || it.is_sleeping()),
            has_entered: [false; 2],
        })
    })
}

impl Contact {
    /// rapier also keeps contacts that are only near. Points are taken on the `slower` side, which has
    /// moved the least since they were found.
    fn between(
        contacts: &rapier::ContactPair,
        colliders: [&rapier::Collider; 2],
        slower: usize,
        slop: f32,
    ) -> Option<Self> {
        let manifold =
            contacts.manifolds().iter().find(|it| !it.data.solver_contacts.is_empty())?;
        let touching = manifold.points.iter().filter(|it| it.dist <= slop || it.data.impulse > 0.0);
        let depth = touching.clone().map(|it| -it.dist).reduce(f32::max)?.max(0.0);
        let sum: Vec2 = touching.clone().map(|it| [it.local_p1, it.local_p2][slower]).sum();
        Some(Self {
            point: colliders[slower].position() * (sum / touching.count() as f32),
            normal: -manifold.data.normal,
            depth,
            impulse: contacts.total_impulse_magnitude(),
        })
    }

    fn overlap([a, b]: [&rapier::Collider; 2]) -> Self {
        let found =
            parry::query::contact(a.position(), a.shape(), b.position(), b.shape(), f32::MAX);
        let (point, normal, depth) = match found {
            Ok(Some(it)) => (it.point1.midpoint(it.point2), it.normal2, (-it.dist).max(0.0)),
            _ => (a.translation().midpoint(b.translation()), Vec2::NEG_Y, 0.0),
        };
        Self { point, normal, depth, impulse: 0.0 }
    }
}

impl Touch {
    fn of_crossing(Crossing { pair: [a, b], impact }: Crossing) -> Self {
        let normal = if a < b { impact.normal } else { -impact.normal };
        Self {
            pair: [a.min(b), a.max(b)],
            contact: Some(Contact { point: impact.point, normal, depth: 0.0, impulse: 0.0 }),
            time: impact.time,
            is_asleep: false,
            has_entered: [false; 2],
        }
    }

    /// Of several pieces that touch, the impulses add up and the strongest gives the rest.
    fn absorb(&mut self, other: &Self) -> bool {
        if let (Some(mine), Some(theirs)) = (&mut self.contact, other.contact) {
            let impulse = mine.impulse + theirs.impulse;
            let is_weaker = (mine.impulse, mine.depth) < (theirs.impulse, theirs.depth);
            *mine = Contact { impulse, ..if is_weaker { theirs } else { *mine } };
        }
        true
    }

    fn report(&mut self, cx: &mut Context) -> bool {
        // An earlier pair's listeners may have removed one.
        let is_there =
            |it: &EntityId| cx.has_component::<Body>(*it) || cx.has_component::<Collider>(*it);
        let (contact, mut was_heard) =
            (self.contact.filter(|_| self.pair.iter().all(is_there)), false);
        let minds = [0, 1].map(|side| minds(self.pair[side], self.pair[1 - side], cx));
        cx.with_removal_held(self.pair, |cx| {
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let (hearer, contact) = (self.pair[side], contact.filter(|_| minds[side]));
                if cx.is_paused(hearer) {
                    continue;
                }
                let phase =
                    match (mem::replace(&mut self.has_entered[side], contact.is_some()), contact) {
                        (false, None) => continue,
                        (true, Some(_)) if self.is_asleep => continue,
                        (false, Some(_)) => CollisionPhase::Enter,
                        (true, Some(_)) => CollisionPhase::Stay,
                        (true, None) => CollisionPhase::Exit,
                    };
                let mut collision = Collision::new(self.pair[1 - side], phase);
                if let Some(Contact { point, normal, depth, impulse }) = contact {
                    collision =
                        Collision { point, normal: sign * normal, depth, impulse, ..collision };
                }
                was_heard |= cx.send_now(hearer, collision).is_ok();
            }
        });
        was_heard
    }
}

/// The owner of a solid collider hears only of the layers in its mask.
fn minds(hearer: EntityId, other: EntityId, cx: &Context) -> bool {
    let layers = cx.component::<Body>(other).map_or(0, |it| it.settings.layers);
    cx.has_component::<Body>(hearer)
        || cx.component::<Collider>(hearer).is_some_and(|it| it.mask() & layers != 0)
}
