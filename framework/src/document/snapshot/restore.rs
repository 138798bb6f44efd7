//! The steps of a restore. Nothing changes until all that can fail has been tried.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::file::Snapshot;
use super::kept;
use super::rebase::{baseline, rebase};
use crate::document::SCREEN;
use crate::document::build::Plan;
use crate::document::slots::object_of;
use crate::inspect::{Document, History};
use crate::prefab::Factory;
use crate::scene::{Context, EntityId, Made, Scene, Service};

/// Returns what has been lost after all, which takes a hook that does not do as it did.
pub(super) fn restore(
    factory: &Factory,
    snapshot: Snapshot,
    cx: &mut Context,
) -> Result<Vec<String>, String> {
    let Snapshot { view, globals, prefabs: baselines, mut roots } = snapshot;
    // They are held, so that their images are decoded once.
    let prefabs = BTreeMap::from_iter(
        baselines.keys().filter_map(|path| Some((&**path, factory.load(path).ok()?))),
    );
    for (path, prefab) in &prefabs {
        let (old, new) = (&baselines[*path], baseline(prefab));
        let mut follow = |part: &mut Document| {
            _ = (part.prefab() == Some(path)).then(|| rebase(part, old, &new))
        };
        if *old != new {
            roots.iter_mut().for_each(|root| root.for_each_mut(&mut follow));
        }
    }

    let is_same_screen = roots[0].history.made == cx.counts_of(SCREEN);
    if is_same_screen {
        check_subscriptions(&roots[0].history, cx)?;
    }
    let kept = kept::find(factory, &roots, cx);
    let mut plan = Plan::of_scene(factory, roots, &kept, is_same_screen, cx)?;
    let globals = globals
        .check(factory, plan.references(), cx)
        .and_then(|globals| globals.try_out(cx).map(|()| globals));
    let mut globals = globals.inspect_err(|_| plan.abandon(cx))?;

    cx.cancel_all_touches();
    cx.begin_restoring();
    clear(factory, &kept.into_values().collect(), is_same_screen, cx);
    cx.flush();
    plan.halt_kept(cx);
    cx.flush();
    cx.set_clock(view.clock);
    // Both before the hooks, which may read them, and after, since they may change them.
    globals.add_and_remove(factory, cx);
    globals.conform(cx);
    view.apply(cx);
    plan.begin(cx);
    plan.finish(cx, true);
    globals.documents_mut().for_each(|document| plan.redirect(document));
    globals.conform(cx);
    view.apply(cx);

    for (id, prefab) in plan.instances().filter_map(|(id, path)| Some((id, prefabs.get(path)?))) {
        prefab.follow_restored(id, cx);
    }
    // A restored scene is often paused at once, and must be laid out for this screen first.
    cx.call_all_services(Service::late_update);
    let mut failures = globals.conform(cx);
    view.apply(cx);
    failures.append(&mut plan.failures);
    Ok(failures)
}

/// The closures that `on_enter` made cannot be made again in this scene.
fn check_subscriptions(stored: &History, scene: &Scene) -> Result<(), String> {
    let own = scene
        .subscribed(scene.root())
        .filter(|own| own.origin.maker().is_some() && !own.origin.is_transient());
    let present =
        FxHashSet::from_iter(own.map(|own| (own.timer().is_some(), own.origin.ordinal())));
    let listeners = (0..stored.made[Made::Listener as usize])
        .filter(|ordinal| stored.ended_listeners.binary_search(ordinal).is_err());
    let mut needed = stored
        .timers
        .iter()
        .map(|timer| (true, timer.0))
        .chain(listeners.map(|ordinal| (false, ordinal)));
    if needed.all(|key| present.contains(&key)) {
        return Ok(());
    }
    Err("a timer or a listener that `on_enter` made has ended since. Restore it in the `on_enter` of a new screen".into())
}

/// Removes all that the snapshot will replace.
fn clear(factory: &Factory, kept: &FxHashSet<EntityId>, is_same_screen: bool, scene: &mut Scene) {
    let mut all = Vec::from_iter(scene.live_ids());
    let (mut staying, mut staying_makers) = (FxHashSet::default(), FxHashSet::from_iter([SCREEN]));
    // Makers are older than what they have made.
    all.sort_unstable();
    for &id in all.iter().filter(|id| !kept.contains(id)) {
        let (object, _) = object_of(scene, id);
        let is_transient = factory.leaves_out(&object);
        let is_new_control = !is_same_screen
            && object.origin.maker() == Some(SCREEN)
            && scene.lineage(id).last() == Some(scene.hud())
            // The copy of a prefab follows that by itself.
            && !scene.lineage(id).any(|above| kept.contains(&above) && scene.prefab_of(above).is_some());
        let is_below_one = scene.parent(id).is_some_and(|parent| staying.contains(&parent));
        if is_below_one
            || is_new_control
            || (is_transient
                && object.origin.maker().is_none_or(|maker| staying_makers.contains(&maker)))
        {
            staying.insert(id);
            staying_makers
                .extend(scene.listed_components(id).map(|part| part.serial).chain([id.serial()]));
        }
    }
    let has_kept_parent =
        |id: EntityId, scene: &Scene| scene.parent(id).is_some_and(|parent| kept.contains(&parent));
    for &id in &all {
        if kept.contains(&id) && !has_kept_parent(id, scene) {
            let _ = scene.reparent(id, scene.root());
        }
    }
    for id in all.into_iter().filter(|id| !kept.contains(id) && !staying.contains(id)) {
        if has_kept_parent(id, scene) {
            scene.remove(id);
        }
    }
    let from_play = scene
        .subscribed(scene.root())
        .filter(|own| own.origin.maker().is_none() && !own.origin.is_transient());
    for own in Vec::from_iter(from_play) {
        scene.end_subscription(own.subscription);
    }
}
