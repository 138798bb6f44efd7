//! A snapshot as the JSON of a save. docs/snapshots.md describes it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{Deserializer as _, Error as _, IgnoredAny, MapAccess, Visitor};

use super::globals::Globals;
use super::rows;
use super::view::View;
use crate::assets::text::json_cause;
use crate::document::describe::ROOT;
use crate::document::invalid;
use crate::error::{Error, ErrorKind, Result};
use crate::inspect::Document;
use crate::prefab::Factory;

const FORMAT: u32 = 1;
/// The kinds of the rows of depth 0 after the two roots, whose children are the globals and then the prefabs.
const SECTIONS: [&str; 5] = ["Screen", "Shared", "Resources", "Services", "Prefabs"];

pub(super) struct Snapshot {
    pub view: View,
    pub globals: Globals,
    /// Each prefab that has a copy in it, as that was at the time.
    pub prefabs: BTreeMap<Arc<str>, Document>,
    /// The world's, then the HUD's.
    pub roots: [Document; 2],
}

/// `rows` has the two roots already.
pub(super) fn to_json(
    view: &View,
    mut rows: rows::Writer,
    globals: Globals,
    prefabs: Vec<Document>,
) -> String {
    for (name, children) in SECTIONS.into_iter().zip(globals.0.into_iter().chain([prefabs])) {
        rows.tree(&Document { children, ..Document::new(name) }, 0, false);
    }
    let view = serde_json::to_string(view).expect("every value has a form in JSON");
    [&format!(r#"{{"snapshot":{FORMAT},"view":{view},"rows":["#), &*rows.finish(), "]}"].concat()
}

struct FileVisitor<'a> {
    factory: &'a Factory,
    format: &'a mut Option<u32>,
}

impl<'de> Visitor<'de> for FileVisitor<'_> {
    type Value = Option<(View, Vec<Document>)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a snapshot")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut view, mut tops) = (None, None);
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "snapshot" => *self.format = Some(map.next_value()?),
                _ if self.format.is_some_and(|format| format != FORMAT) => {
                    _ = map.next_value::<IgnoredAny>()?
                }
                "view" => view = Some(map.next_value()?),
                "rows" => tops = Some(map.next_value_seed(rows::Reader::new(self.factory))?),
                _ => return Err(A::Error::unknown_field(&key, &["snapshot", "view", "rows"])),
            }
        }
        Ok(view.zip(tops))
    }
}

impl Snapshot {
    /// `migrate` is handed each tree.
    pub fn from_json(
        name: &str,
        json: &str,
        factory: &Factory,
        migrate: impl FnMut(&mut Document),
    ) -> Result<Self> {
        let mut format = None;
        let visitor = FileVisitor { factory, format: &mut format };
        let parts = serde_json::Deserializer::from_str(json).deserialize_map(visitor);
        let damaged = |cause: &str| invalid(name, format!("the snapshot is damaged: {cause}"));
        match format {
            Some(FORMAT) => {}
            Some(later) if later > FORMAT => {
                let cause = format!("the snapshot is from a newer game, with format {later}");
                return Err(Error::new(ErrorKind::TooNew, name, cause));
            }
            _ => return Err(invalid(name, "the save is not a snapshot")),
        }
        let mut parts = parts.map_err(|cause| damaged(&json_cause(&cause)))?;
        parts.iter_mut().flat_map(|(_, tops)| tops).for_each(migrate);
        parts.and_then(Self::of_parts).ok_or_else(|| damaged("its parts make no scene"))
    }

    fn of_parts((view, tops): (View, Vec<Document>)) -> Option<Self> {
        let [world, hud, sections @ ..] = <[Document; 7]>::try_from(tops).ok()?;
        let roots = [world, hud];
        let is_sound = view.is_sound()
            && roots.iter().zip(1..).all(|(root, serial)| root.kind() == ROOT && root.id == serial)
            && sections.iter().map(Document::kind).eq(SECTIONS);
        let [globals @ .., prefabs] = sections.map(|section| section.children);
        let prefabs =
            prefabs.into_iter().map(|baseline| Some((baseline.prefab.clone()?, baseline)));
        is_sound.then_some(Self {
            view,
            globals: Globals(globals),
            prefabs: prefabs.collect::<Option<_>>()?,
            roots,
        })
    }
}
