//! Carries bodies along on the solid colliders that they rest on.
//!
//! rapier has such a solid as a fixed shape that is made anew wherever it has got to, so friction cannot do that.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine2, Vec2};
use rapier2d::prelude as rapier;

use super::simulation::{Simulation, slot_of};
use crate::geometry::invert;
use crate::scene::{Context, EntityId};

/// The cosine of the steepest slope that is still stood on.
const STEEPEST: f32 = 0.5;

#[derive(Default)]
pub(super) struct Platforms {
    /// Where the owner of each loaded solid stood in the last step.
    places: BTreeMap<EntityId, Affine2>,
    /// Those that have changed since.
    pub changed: BTreeSet<EntityId>,
    /// Those so fast that they have pushed what was in their way already.
    pub swept: BTreeSet<EntityId>,
}

impl Simulation {
    /// Called while the last step's contacts are still there.
    pub fn carry_riders(&mut self, cx: &mut Context) {
        let (changed, swept) = (
            std::mem::take(&mut self.platforms.changed),
            std::mem::take(&mut self.platforms.swept),
        );
        let (up, mut carried) = (-self.world.gravity.normalize_or_zero(), BTreeSet::new());
        for owner in changed {
            let Some((place, now)) =
                self.platforms.places.get_mut(&owner).zip(cx.world_transform(owner))
            else {
                continue;
            };
            let Some(back) = invert(std::mem::replace(place, now)).filter(|_| cx.contains(owner))
            else {
                continue;
            };
            let mut supports = self.solids.of(owner).to_vec();
            while let Some(support) = supports.pop() {
                for rider in self.resting_on(support, up) {
                    let from = self.world.bodies[rider].translation();
                    let mut way = (now * back).transform_point2(from) - from;
                    if swept.contains(&owner) {
                        way -= up * way.dot(up).max(0.0);
                    }
                    // More than a metre in a step is a teleport.
                    let is_ride = way != Vec2::ZERO
                        && way.length() < self.world.integration_parameters.length_unit;
                    if is_ride && carried.insert(slot_of(rider)) {
                        supports.extend(self.world.bodies[rider].colliders());
                        self.displace(slot_of(rider), way, cx);
                    }
                }
            }
        }
    }

    /// Called when solids have been loaded or unloaded.
    pub fn note_platforms(&mut self, cx: &Context) {
        let place = |(owner, _)| Some((owner, cx.world_transform(owner)?));
        self.platforms.places = self.solids.by_owner().filter_map(place).collect();
    }

    /// The dynamic bodies that a collider holds up.
    fn resting_on(
        &self,
        support: rapier::ColliderHandle,
        up: Vec2,
    ) -> Vec<rapier::RigidBodyHandle> {
        let riders = self.world.contact_pairs_with(support).filter_map(|pair| {
            let (other, sign) = if pair.collider1 == support {
                (pair.collider2, 1.0)
            } else {
                (pair.collider1, -1.0)
            };
            let holds = pair.manifolds().iter().any(|manifold| {
                !manifold.data.solver_contacts.is_empty()
                    && sign * manifold.data.normal.dot(up) > STEEPEST
            });
            let body = self.world.colliders.get(other)?.parent()?;
            (holds && self.world.bodies[body].is_dynamic()).then_some(body)
        });
        riders.collect()
    }
}
