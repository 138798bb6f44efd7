//! The table `scene`.

use footlight::{
    Added, Color, Context, Entity, EntityId, Factory, FollowCamera, Rect, Shape, Value, Vec2,
};

use super::entity::{document, kind_test, send, with_position};
use super::{Call, Library, fields};
use crate::class::Hook;
use crate::convert;
use crate::roster::Roster;
use crate::site::Site;
use crate::vm::{Outcome, Val};

const SPAWN_STEPS: usize = 100;
const MAX_ENTITIES: usize = 1_000_000;
/// How often the entities are counted.
const COUNT_EVERY: u32 = 1_024;

pub const SCENE: Library = &[
    ("root", |call| call.with_cx(|cx| Ok(call.handle(cx.root())))),
    ("hud", |call| call.with_cx(|cx| Ok(call.handle(cx.hud())))),
    ("time", |call| call.with_cx(|cx| Ok(Val::Float(cx.now())))),
    ("find", |call| call.with_cx(|cx| Ok(call.handle(cx.named(call.text(0)?))))),
    ("all", all),
    ("spawn", spawn),
    ("spawn_map", spawn_map),
    ("broadcast", |call| send(call, None, 0)),
    ("overlapping", |call| {
        let (shape, mask) = (
            Shape::circle(call.vector(0)?, call.optional(1, Call::number)?.unwrap_or(0.0)),
            mask(call, 2)?,
        );
        call.with_cx(|cx| call.handles(cx.overlapping(&shape, mask)))
    }),
    ("overlapping_box", |call| {
        let (shape, mask) =
            (Shape::rect(Rect::from_corners(call.vector(0)?, call.vector(1)?)), mask(call, 2)?);
        call.with_cx(|cx| call.handles(cx.overlapping(&shape, mask)))
    }),
    ("cast_ray", |call| {
        let (from, to, mask) = (call.vector(0)?, call.vector(1)?, mask(call, 2)?);
        let hit = call.with_cx(|cx| Ok(cx.cast_ray(from, to, mask)))?;
        Ok(hit.map_or(Val::Nil, |hit| {
            let [point, normal] = [hit.point, hit.normal].map(Val::Vector);
            let fields = [
                ("entity", call.handle(hit.entity)),
                ("point", point),
                ("normal", normal),
                ("distance", hit.distance.into()),
            ];
            call.memory().record(fields).into()
        }))
    }),
    ("set_background", |call| {
        let color = call.read::<Color>(0)?;
        call.act(|cx| cx.set_background(color))
    }),
    ("size", |call| call.with_cx(|cx| Ok(Val::Vector(cx.viewport().logical_size())))),
    ("look_at", |call| {
        let (position, zoom) = (call.vector(0)?, call.optional(1, Call::number)?);
        call.act(|cx| {
            let camera = cx.camera_mut();
            (camera.position, camera.zoom) = (position, zoom.unwrap_or(camera.zoom));
        })
    }),
    ("follow", |call| {
        let (target, smoothing) = (call.entity(0)?, call.optional(1, Call::number)?.unwrap_or(0.0));
        call.with_site(|site| {
            let cx = site.cx_with(target)?;
            match cx.service_mut::<FollowCamera>() {
                Some(camera) => (camera.target, camera.smoothing) = (target, smoothing),
                None => cx.add_service(FollowCamera::new(target).with_smoothing(smoothing)),
            }
            Ok(Val::Nil)
        })
    }),
    ("resume", |call| {
        let slot = call.text(0)?;
        call.with_site(|site| {
            if site.hook != Some(Hook::Enter) {
                return call.error("it belongs at the end of a screen's `on_enter`");
            }
            let screen = site.this.and_then(|this| call.runtime.object_of(this));
            site.is_resuming = true;
            call.runtime.factory.resume(site.cx()?, slot, move |is_restored, cx| {
                screen.into_iter().for_each(|screen| screen.get_ready(is_restored, cx))
            });
            Ok(Val::Nil)
        })
    }),
    ("stop_resuming", |call| call.act(Factory::stop_resuming)),
    ("is_restoring", |call| call.with_cx(|cx| Ok(Val::Bool(cx.is_restoring())))),
];

fn mask(call: &Call, place: usize) -> Outcome<u32> {
    Ok(call.optional(place, Call::integer)?.map_or(u32::MAX, |mask| mask as u32))
}

fn all(call: &Call) -> Outcome {
    let is_of_kind = kind_test(call, call.text(0)?)?;
    call.with_site(|site| {
        let mut found = Vec::from_iter(site.cx()?.handles::<dyn Entity>().map(EntityId::from));
        call.memory().spend(found.len() / 8)?;
        found.retain(|id| site.entity(*id).is_ok_and(&is_of_kind));
        // Oldest first, which a restored scene agrees with.
        found.sort_unstable();
        call.handles(found)
    })
}

/// Runs `add` with the parent that the argument at `place` gives.
fn add_under(
    call: &Call,
    place: usize,
    add: impl FnOnce(&mut Site, EntityId) -> Outcome<EntityId>,
) -> Outcome<EntityId> {
    let parent = call.optional(place, Call::entity)?;
    call.memory().spend(SPAWN_STEPS)?;
    call.with_site(|site| {
        let cx: &mut Context = site.cx()?;
        let parent = parent.unwrap_or(cx.root());
        if call.runtime.count_addition()? % COUNT_EVERY == 0
            && cx.count::<dyn Entity>() > MAX_ENTITIES
        {
            return call.error(format_args!("the scene has more than {MAX_ENTITIES} entities"));
        }
        if !cx.contains(parent) {
            return call.error("the parent has been removed");
        }
        let added = add(site, parent)?;
        site.spawned.push(added);
        Ok(added)
    })
}

fn spawn(call: &Call) -> Outcome {
    let (what, given, factory) = (call.text(0)?, call.fields(1)?, &call.runtime.factory);
    if factory.kind(what).is_some_and(|kind| !kind.is_entity()) {
        return call.error(format_args!("`{what}` is not an entity; use `attach`"));
    }
    let id = add_under(call, 2, |site, parent| {
        if what.contains('.') {
            return spawn_prefab(call, site, what, given, parent);
        }
        let usual = factory.kind(what).and_then(|kind| {
            kind.fields().find(|field| field.name() == "position")?.default_value()?.to().ok()
        });
        match site.inspect(factory, parent)?.add(document(
            call,
            what,
            with_position(given, usual.unwrap_or_default())?,
        )?)? {
            Added::Child(child) => Ok(child),
            _ => unreachable!("the kind is of an entity"),
        }
    })?;
    Ok(call.handle(id))
}

fn spawn_prefab(
    call: &Call,
    site: &mut Site,
    path: &str,
    given: Vec<(String, Value)>,
    parent: EntityId,
) -> Outcome<EntityId> {
    let (factory, cx) = (&call.runtime.factory, site.cx()?);
    let prefab = Roster::of(call.runtime, cx).cached(path, || factory.load(path))?;
    // As an offset, so that its movers and paths start from there.
    let has_both = ["x", "y"].iter().all(|axis| given.iter().any(|(name, _)| name == axis));
    let given = if has_both { with_position(given, Vec2::ZERO)? } else { given };
    let position = given
        .iter()
        .find(|(name, _)| name == "position")
        .and_then(|(_, position)| position.to().ok());
    let id = cx.spawn(&prefab, parent, position.unwrap_or_default());
    let set = |(name, value): (String, Value)| {
        fields::set(call, site, id, &name, convert::to_lua(call.runtime, &value)).map(drop)
    };
    let outcome = given.into_iter().try_for_each(set);
    if outcome.is_err() {
        site.cx()?.remove(id);
    }
    outcome.map(|()| id)
}

#[cfg(feature = "tiled")]
fn spawn_map(call: &Call) -> Outcome {
    let factory = &call.runtime.factory;
    let map = factory.assets().load::<footlight::TiledMap>(call.text(0)?)?;
    call.memory().spend(100 * SPAWN_STEPS)?;
    Ok(call.handle(add_under(call, 1, |site, parent| {
        Ok(site.cx()?.spawn_map(map, parent, factory)?)
    })?))
}

#[cfg(not(feature = "tiled"))]
fn spawn_map(call: &Call) -> Outcome {
    super::media::needs(call, "tiled")
}
