//! Has the copies of a prefab in a snapshot follow the edits that an update has made to it.
//!
//! A snapshot keeps each prefab as it was. What a copy still has in common with that, it takes from the prefab as it is.

use crate::document::describe::Describer;
use crate::document::pairing::Pairing;
use crate::inspect::{Document, History, get};
use crate::prefab::Prefab;
use crate::scene::Value;

/// A prefab as a snapshot would store a fresh copy, without its references and what is not of a kind.
pub(super) fn baseline(prefab: &Prefab) -> Document {
    let (scene, copy) = prefab.mock_up();
    let describer = Describer { factory: prefab.factory(), scene: &scene, is_storing: true };
    let mut baseline = describer.entity(copy, 0).expect("a prefab is not nested so deep");
    baseline.for_each_mut(&mut |part| {
        (part.id, part.history) = (0, History::default());
        part.for_each_reference(&mut |reference| *reference = Value::Node(u64::MAX));
        part.retain(|inner| inner.notes.is_none());
    });
    baseline
}

pub(super) fn rebase(copy: &mut Document, old: &Document, new: &Document) {
    if copy.kind != old.kind || old.kind != new.kind {
        return;
    }
    for (name, _) in old.fields.iter().chain(&new.fields) {
        let (before, after) = (get(&old.fields, name), get(&new.fields, name));
        if get(&copy.fields, name) == before
            && before != after
            && !after.is_some_and(Value::has_reference)
        {
            copy.remove(name);
            after.into_iter().for_each(|value| copy.put(name, value.clone()));
        }
    }
    rebase_list(&mut copy.components, &old.components, &new.components, true);
    rebase_list(&mut copy.children, &old.children, &new.children, false);
}

fn pair(first: &[Document], second: &[Document]) -> Pairing {
    Pairing::of_documents(&Vec::from_iter(first), &Vec::from_iter(second))
}

fn rebase_list(copies: &mut Vec<Document>, old: &[Document], new: &[Document], are_parts: bool) {
    if old == new {
        return;
    }
    let (sources, edits, twins) =
        (pair(copies, old).partners, pair(old, new), pair(copies, new).partners);
    let is_in_order = sources.iter().flatten().is_sorted();
    let mut is_there = edits.is_taken;
    // Each with its place in the prefab, if it is from that.
    let mut placed = Vec::new();
    for ((mut copy, source), twin) in std::mem::take(copies).into_iter().zip(sources).zip(twins) {
        let place = source.and_then(|source| edits.partners[source]);
        match (source, place) {
            (Some(source), Some(place)) => rebase(&mut copy, &old[source], &new[place]),
            (Some(_), None) => continue,
            // Play has added what the prefab now has. Nameless children are no more than alike.
            _ if copy.name().is_empty() && !are_parts => {}
            _ => twin.into_iter().for_each(|twin| is_there[twin] = true),
        }
        placed.push((place, copy));
    }
    placed.extend(
        (0..new.len())
            .filter(|place| !is_there[*place])
            .map(|place| (Some(place), new[place].clone())),
    );
    if is_in_order && !are_parts {
        placed.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
    }
    copies.extend(placed.into_iter().map(|(_, copy)| copy));
}
