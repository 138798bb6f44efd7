//! Reads rapier's contacts for the collision world. Pairs that nobody listens to are never looked at.

use glam::Vec2;
use rapier2d::prelude as rapier;

use super::BodyKind;
use super::simulation::{Simulation, slot_of};
use crate::gameplay::{Collider, Contact};
use crate::scene::{Collision, Context, EntityId};

impl Simulation {
    pub fn find_contacts(&self, contacts: &mut Vec<Contact>, cx: &Context) {
        // Going through them all, as they lie, is quicker than following most bodies' links.
        if self.heard.len() * 4 > self.body_count() {
            let heard =
                self.world.contact_pairs().filter_map(|pair| self.contact_of(None, pair, cx));
            return contacts.extend(heard);
        }
        let bodies = self.heard.iter().filter_map(|slot| self.member(*slot));
        let bodies = bodies.map(|body| (body.entity, self.world.bodies[body.handle].colliders()));
        let solids = self.solids.by_owner().filter(|(owner, _)| cx.is_heard::<Collision>(*owner));
        for (entity, colliders) in bodies.chain(solids) {
            let pairs = colliders.iter().flat_map(|&own| self.world.contact_pairs_with(own));
            contacts.extend(pairs.filter_map(|pair| self.contact_of(Some(entity), pair, cx)));
        }
    }

    /// Whether a pause has made one of the pair fixed, so that rapier no longer sees that they touch.
    pub fn is_frozen(&self, contact: &Contact, cx: &Context) -> bool {
        let bodies = contact.pair.iter().filter_map(|entity| self.member_for(*entity));
        bodies.clone().all(|body| body.kind != BodyKind::Dynamic)
            && bodies.clone().any(|body| body.settings.kind == BodyKind::Dynamic)
            && contact.pair.iter().all(|entity| cx.contains(*entity))
    }

    /// `None` also for one that the other side finds.
    fn contact_of(
        &self,
        finder: Option<EntityId>,
        found: &rapier::ContactPair,
        cx: &Context,
    ) -> Option<Contact> {
        let manifold = found.manifolds().iter().find(|one| !one.data.solver_contacts.is_empty())?;
        let handles = [found.collider1, found.collider2];
        let owners = [self.owner(handles[0])?, self.owner(handles[1])?];
        let older = usize::from(owners[1] < owners[0]);
        let pair = [owners[older], owners[1 - older]];
        let is_heard = |side: usize| match self.world.colliders[handles[side]].parent() {
            Some(body) => self.member(slot_of(body)).is_some_and(|member| member.is_heard),
            None => cx.is_heard::<Collision>(owners[side]),
        };
        let is_wanted = match finder {
            Some(finder) => pair[0] == finder || !is_heard(older),
            None => is_heard(0) || is_heard(1),
        };
        if !is_wanted {
            return None;
        }
        let colliders = handles.map(|handle| &self.world.colliders[handle]);
        let bodies = colliders.map(|collider| Some(&self.world.bodies[collider.parent()?]));

        // rapier also keeps contacts that are only near.
        let slop = self.world.integration_parameters.allowed_linear_error();
        let points = manifold.points.iter().filter(|at| at.dist <= slop || at.data.impulse > 0.0);
        let depth = points.clone().map(|at| -at.dist).reduce(f32::max)?.max(0.0);
        // The slower side has moved the least since the points were found.
        let speeds = bodies.map(|body| body.map_or(0.0, |body| body.linvel().length_squared()));
        let slower = usize::from(speeds[1] < speeds[0]);
        let sum: Vec2 = points.clone().map(|at| [at.local_p1, at.local_p2][slower]).sum();

        let filter = |side: usize| match colliders[side].parent() {
            Some(body) => {
                self.member(slot_of(body)).map(|of| (of.settings.layers, of.settings.mask))
            }
            None => cx.component::<Collider>(owners[side]).map(|of| (of.layers(), of.mask())),
        };
        let [(layers, mask), (other_layers, other_mask)] = [filter(older)?, filter(1 - older)?];
        Some(Contact {
            pair,
            hears: [mask & other_layers != 0, other_mask & layers != 0],
            normal: if older == 0 { -manifold.data.normal } else { manifold.data.normal },
            depth,
            point: colliders[slower].position() * (sum / points.count() as f32),
            impulse: found.total_impulse_magnitude(),
            time: 1.0,
            is_at_rest: bodies.iter().flatten().all(|body| body.is_fixed() || body.is_sleeping()),
        })
    }
}
