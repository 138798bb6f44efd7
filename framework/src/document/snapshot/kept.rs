//! Finds the entities of a snapshot among those that this run's `on_enter` has made.

use rustc_hash::FxHashMap;

use crate::document::SCREEN;
use crate::document::build::entity_type;
use crate::document::describe::Describer;
use crate::document::pairing::Pairing;
use crate::inspect::Document;
use crate::prefab::Factory;
use crate::scene::{EntityId, Made, Scene};

/// Those entities, by the serials that they had in the snapshot. With the roots.
pub(super) fn find(
    factory: &Factory,
    roots: &[Document; 2],
    scene: &Scene,
) -> FxHashMap<u64, EntityId> {
    let mut kept = FxHashMap::from_iter([(1, scene.root()), (2, scene.hud())]);
    let is_screens = |id: &EntityId| {
        scene.origin_of(*id).maker() == Some(SCREEN) && !scene.origin_of(*id).is_transient()
    };
    let mut live = Vec::from_iter(
        scene.live_ids().filter(is_screens).map(|id| (scene.origin_of(id).ordinal(), id)),
    );
    if live.is_empty() {
        return kept;
    }
    let mut stored = Vec::new();
    for root in roots {
        root.for_each(&mut |part| {
            if let Some((SCREEN, ordinal)) = part.history.origin
                && let Some(kind) = factory.kind(part.kind()).filter(|kind| kind.role.is_node())
            {
                stored.push((ordinal, entity_type(kind), part));
            }
        });
    }
    live.sort_unstable();
    stored.sort_by_key(|entry| entry.0);

    // A button's closure must not come under another's label.
    let has_moved = |&(ordinal, _, part): &(u32, _, &Document)| {
        let namesake =
            Some(part.name()).filter(|name| !name.is_empty()).and_then(|name| scene.named(name));
        let is_named = |place: usize| scene.name(live[place].1) == Some(part.name());
        part.fields().any(|(_, value)| value.needs_code())
            && namesake.is_some_and(|id| is_screens(&id))
            && live
                .binary_search_by_key(&ordinal, |entry| entry.0)
                .is_ok_and(|place| !is_named(place))
    };
    let entities = Made::Entity as usize;
    let is_updated = roots[0].history.made[entities] != scene.counts_of(SCREEN)[entities]
        || stored.iter().any(has_moved);
    let pairing = if is_updated {
        let describer = Describer { factory, scene, is_storing: true };
        let described = Vec::from_iter(
            live.iter().map(|(_, id)| describer.without_children(*id, 0).unwrap_or_default()),
        );
        Pairing::of_documents(
            &Vec::from_iter(stored.iter().map(|entry| entry.2)),
            &Vec::from_iter(&described),
        )
    } else {
        let live_key = |place: usize| (live[place].0, scene[live[place].1].as_any().type_id());
        Pairing::new(stored.len(), live.len())
            .by(|place| (stored[place].0, stored[place].1), live_key)
    };
    kept.extend(
        stored
            .iter()
            .zip(pairing.partners)
            .filter_map(|(entry, partner)| Some((entry.2.id, live[partner?].1))),
    );
    kept
}
