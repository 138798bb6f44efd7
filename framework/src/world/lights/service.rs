//! Keeps what each light reaches up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

use glam::Vec2;

use super::visibility::{Source, Sweep};
use super::{AmbientLight, Light};
use crate::draw::{Beam, DrawList};
use crate::gameplay::SolidChanged;
use crate::geometry::Rect;
use crate::scene::{Context, EntityId, Scene, Service};

/// Past so many changed solids in a frame, one rectangle around them stands for all.
const MOST_AREAS: usize = 256;

#[derive(Default)]
pub(super) struct Lights {
    pub ambients: BTreeSet<EntityId>,
    shining: BTreeMap<EntityId, Shining>,
    /// Those that may differ from how they were last worked out.
    doubtful: Vec<EntityId>,
    /// Where solids have changed since then.
    changed: Vec<Rect>,
    sweep: Sweep,
}

#[derive(Default)]
struct Shining {
    /// `None` once the solids near it have changed.
    source: Option<Source>,
    edges: Vec<[Vec2; 2]>,
}

impl Lights {
    pub fn of<'a>(cx: &'a mut Context) -> &'a mut Self {
        if cx.service::<Self>().is_none() {
            cx.set_lighting(Self::give_to_list);
            cx.install(|cx| {
                cx.add_service(Self::default());
                cx.listen_to(cx.root(), 0, |change: &mut SolidChanged, cx| {
                    cx.service_mut::<Self>()
                        .into_iter()
                        .for_each(|lights| lights.note(change.area));
                });
            });
        }
        cx.service_mut().expect("it has just been added")
    }

    fn note(&mut self, area: Rect) {
        self.changed.push(area);
        if self.changed.len() > MOST_AREAS {
            self.changed = vec![self.changed.drain(..).fold(Rect::EMPTY, Rect::union)];
        }
    }

    fn give_to_list(scene: &Scene, subject: Option<EntityId>, list: &mut DrawList) {
        let Some(lights) = scene.service::<Self>() else { return };
        let is_in_picture = |id: &&EntityId| {
            scene.is_drawn(**id)
                && subject.is_none_or(|top| scene.lineage(**id).any(|above| above == top))
        };
        let ambient = lights.ambients.iter().find(is_in_picture);
        let Some(Ok(ambient)) = ambient.map(|id| scene.try_get(id.cast::<AmbientLight>())) else {
            return;
        };
        let beams = lights.shining.iter().filter_map(|(&id, Shining { source, edges })| {
            let Source { center, radius, .. } = source.filter(|_| scene.is_drawn(id))?;
            Some(Beam { center, radius, color: scene.drawn_color(id), edges })
        });
        list.light(ambient.color, ambient.softness, beams);
    }

    fn outdate_near_changes(&mut self) {
        for (id, shining) in &mut self.shining {
            let is_reached = |source: &mut Source| {
                source.mask != 0 && self.changed.iter().any(|area| area.overlaps(source.reach()))
            };
            self.doubtful.extend(shining.source.take_if(is_reached).map(|_| *id));
        }
        self.changed.clear();
    }

    /// Returns whether it is between two fixed steps, and so will have moved by the next frame.
    fn refresh(&mut self, id: EntityId, cx: &mut Context) -> Option<bool> {
        let (light, placed) = (cx.try_get(id.cast::<Light>()).ok()?, cx.drawn_transform(id)?);
        let source = Source {
            center: placed.translation,
            radius: light.radius * placed.x_axis.length().max(placed.y_axis.length()),
            facing: if light.angle < TAU { placed.x_axis.to_angle() } else { 0.0 },
            angle: light.angle.clamp(0.0, TAU),
            mask: light.shadow_mask,
        };
        let shining = self.shining.entry(id).or_default();
        let is_shining = source.is_sound() && !cx.is_in_hud(id);
        if shining.source != Some(source) || !is_shining {
            shining.source = is_shining.then_some(source);
            shining.edges.clear();
            if is_shining {
                let solids =
                    if source.mask == 0 { Vec::new() } else { cx.solids_in(source.reach()) };
                let casting = solids.iter().map(|solid| &solid.1);
                let casting = casting
                    .filter(|solid| solid.layers() & source.mask != 0 && !solid.is_one_way());
                self.sweep.run(source, casting.map(|solid| solid.shape()), &mut shining.edges);
            }
        }
        Some(cx.is_interpolating(id))
    }
}

impl Service for Lights {
    fn late_update(&mut self, cx: &mut Context) {
        let is_dark = |id: &EntityId| {
            let looks = cx.lineage(*id).filter_map(|above| cx.try_get(above).ok()?.as_renderable());
            looks.into_iter().all(|look| look.is_visible() && look.alpha() > 0.0)
        };
        if !self.ambients.iter().any(is_dark) {
            return;
        }
        cx.untold_solid_changes().iter().for_each(|change| self.note(change.area));
        if !self.changed.is_empty() {
            self.outdate_near_changes();
        }
        let mut doubtful = std::mem::take(&mut self.doubtful);
        cx.take_changed::<Self>(&mut doubtful);
        doubtful.sort_unstable();
        doubtful.dedup();
        doubtful.retain(|id| self.refresh(*id, cx) == Some(true));
        self.doubtful = doubtful;
    }

    fn on_entity_removed(&mut self, entity: EntityId, _: &mut Context) {
        self.shining.remove(&entity);
    }
}
