//! Writes a scene an entity at a time, so that it is never held as one document.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::view::View;
use super::{file, globals, rebase, rows};
use crate::document::describe::Describer;
use crate::document::invalid;
use crate::document::storable::Losses;
use crate::error::Result;
use crate::inspect::Document;
use crate::prefab::Factory;
use crate::scene::{Context, EntityId};

const ADVICE: &str = "Mark what need not be kept with `Factory::with_transient`, `Context::transient` or `Transient`.";

pub(super) fn to_json(factory: &Factory, slot: &str, cx: &mut Context) -> Result<String> {
    let (view, mut losses) = (View::of(cx), Losses::default());
    let globals = globals::describe(factory, cx, &mut losses);
    let describer = Describer { factory, scene: cx, is_storing: true };
    let mut walk =
        Walk { describer: &describer, losses, rows: Default::default(), prefabs: BTreeSet::new() };
    [cx.root(), cx.hud()].into_iter().try_for_each(|root| walk.add(root, 0, false, 0))?;

    let Walk { losses, rows, prefabs, .. } = walk;
    losses.into_lines().map_err(|lines| {
        invalid(
            format_args!("the snapshot {slot:?}"),
            format!("it would lose these:{lines}\n{ADVICE}"),
        )
    })?;
    let baselines = prefabs.into_iter().filter_map(|path| {
        let baseline = rebase::baseline(&factory.load(&path).ok()?);
        Some(Document { prefab: Some(path), ..baseline })
    });
    Ok(file::to_json(&view, rows, globals, baselines.collect()))
}

struct Walk<'a> {
    describer: &'a Describer<'a>,
    losses: Losses,
    rows: rows::Writer,
    prefabs: BTreeSet<Arc<str>>,
}

impl Walk<'_> {
    fn add(
        &mut self,
        id: EntityId,
        depth: usize,
        is_drone: bool,
        transients_before: u32,
    ) -> Result<()> {
        let describer = self.describer;
        let mut document = describer.without_children(id, depth)?;
        document.history.transients_before = transients_before;
        self.losses.add_tree(&document, None, &mut |part| {
            part.history.origin.is_some_and(|(maker, _)| describer.scene.counts_of(maker) != [0; 4])
        });
        self.rows.tree(&document, depth, is_drone);
        self.prefabs.extend(document.prefab.take());
        drop(document);
        describer.for_each_child(id, |child, is_drone, transients| {
            self.add(child, depth + 1, is_drone, transients)
        })
    }
}
