//! Edits to many entities of a prefab at once, at the cost of a few readings of its file.

use std::collections::BTreeMap;

use super::reading::{gone, with_paths};
use super::source::Item;
use super::{Design, Piece, Source, refuse};
use crate::assets::text;
use crate::document::splice::{self, indent_at, line_start};
use crate::document::{Action, Change, Editor, Patch, PrefabText};
use crate::error::Result;
use crate::inspect::Document;
use crate::inspect::path::{self, Step};
use crate::prefab::{Description, Factory, Record};
use crate::scene::Value;

const INDENT: &str = "    ";

fn rewrite<R>(
    design: &Design,
    file: &str,
    edit: impl FnOnce(&mut PrefabText) -> Result<R>,
) -> Result<(Vec<u8>, R)> {
    let original = design.factory.assets().bytes(file)?;
    let mut prefab = PrefabText::read(&design.factory, file, &original)?;
    let result = edit(&mut prefab)?;
    Ok((text::encode_like(&original, &prefab.text), result))
}

fn way(source: &Source) -> &[usize] {
    source.way().unwrap_or_default()
}

fn find<'d>(top: &'d Description, way: &[usize]) -> Option<&'d Description> {
    way.iter().try_fold(top, |entity, index| entity.children.get(*index).map(|child| &**child))
}

/// Whether its record alone would do as a prefab.
fn stands_alone(entity: &Description, editor: &Editor) -> bool {
    editor.is_own(&entity.span) && !entity.is_override
}

pub(super) fn patch(design: &Design, file: &str, patches: &[&(Source, Patch)]) -> Result<Vec<u8>> {
    let (read, mut changes) = (design.prefab(file)?, Vec::new());
    for (source, patch) in patches {
        let (entity, document) = read.at(source)?;
        for change in &patch.0 {
            changes
                .push((way(source), as_written(change, entity, document, &design.factory, file)?));
        }
    }
    Ok(rewrite(design, file, |prefab| change_all(prefab, changes))?.0)
}

/// A part of an entity, with one field changed and without those that are at their defaults.
pub(super) fn changed_part(
    part: &Document,
    field: &str,
    action: &Action,
    factory: &Factory,
) -> Document {
    let mut part = Document { fields: part.fields.clone(), ..Document::new(part.kind()) };
    match action {
        Action::Set(Ok(value)) => part.put(field, value.clone()),
        _ => _ = part.remove(field),
    }
    for known in factory.kind(part.kind()).into_iter().flat_map(|kind| kind.fields()) {
        part.fields.retain(|(name, value)| {
            name != known.name() || !(known.is_state() || known.default_value() == Some(value))
        });
    }
    part
}

/// A file need not list a part that its entity has: the kind may give it, or it is the field `animation`.
fn as_written(
    change: &Change,
    entity: &Description,
    document: &Document,
    factory: &Factory,
    file: &str,
) -> Result<Change> {
    let animation =
        |value| Change { start: None, path: "animation".into(), action: Action::Set(Ok(value)) };
    let is_listed = |part: &str| {
        Step::new(part).find("", entity.components.iter().map(|own| &*own.kind)).is_ok()
    };
    let own_animation = entity.record.get("animation").filter(|span| span.file_name() == file);
    let (_, part, field) = path::of_field(&change.path);
    Ok(match (&change.action, part) {
        (Action::Remove, _) if field == "ImageAnimation" && !is_listed(field) => {
            animation(Value::None)
        }
        (Action::Remove, _) if !is_listed(field) => {
            return Err(refuse(
                file,
                format!("the `{field}` comes with the kind `{}`", document.kind()),
            ));
        }
        (Action::Set(_) | Action::Unset, Some(part))
            if !(is_listed(part) || part == "ImageAnimation" && own_animation.is_some()) =>
        {
            let found =
                with_paths(document.components(), Document::kind).find(|(path, _)| path == part);
            let Some((_, old)) = found else { return Ok(change.clone()) };
            let new = changed_part(old, field, &change.action, factory);
            match part {
                "ImageAnimation" => animation(Value::Record(new.fields)),
                _ => Change {
                    start: None,
                    path: String::new(),
                    action: Action::Add(Box::new(new), None),
                },
            }
        }
        _ => change.clone(),
    })
}

/// Each change is made in the nearest record above it that stands alone, so that no other is read again for it.
fn change_all(prefab: &mut PrefabText, changes: Vec<(&[usize], Change)>) -> Result<()> {
    let mut by_depth = BTreeMap::<usize, BTreeMap<&[usize], Patch>>::new();
    let (top, editor) = prefab.open()?;
    for (way, mut change) in changes {
        let is_anchor = |depth: &usize| {
            find(&top, &way[..*depth]).is_some_and(|entity| stands_alone(entity, &editor))
        };
        let depth = (0..=way.len()).rfind(is_anchor).unwrap_or(0);
        change.path.insert_str(
            0,
            &String::from_iter(way[depth..].iter().map(|index| format!("[{index}]/"))),
        );
        by_depth.entry(depth).or_default().entry(&way[..depth]).or_default().0.push(change);
    }
    for patches in by_depth.into_values().rev() {
        let (top, mut splices) = (prefab.open()?.0, Vec::new());
        for (way, patch) in patches {
            let range = find(&top, way).expect("no deeper change moves it").span.range();
            let mut record = PrefabText { text: prefab.text[range.clone()].into(), ..*prefab };
            record.patch(&patch)?;
            splices.push((range, record.text));
        }
        prefab.splice(splices);
    }
    Ok(())
}

pub(super) fn insert(
    design: &Design,
    pieces: &[Piece],
    parent: &Source,
    before: Option<&Source>,
) -> Result<(Vec<u8>, Vec<Source>)> {
    let records = pieces.iter().map(|piece| piece.to_ron(design)).collect::<Result<Vec<_>>>()?;
    let (contents, first) =
        rewrite(design, parent.file(), |prefab| add_children(prefab, &records, parent, before))?;
    Ok((contents, (first..first + pieces.len()).map(|index| parent.child(index)).collect()))
}

/// Returns the index of the first.
fn add_children(
    prefab: &mut PrefabText,
    records: &[String],
    parent: &Source,
    before: Option<&Source>,
) -> Result<usize> {
    let (top, editor) = prefab.open()?;
    let owner = find(&top, way(parent)).ok_or_else(|| gone(parent))?;
    if !editor.is_own(&owner.span) {
        let overriding = Patch::new().set("name", &owner.name).0;
        change_all(prefab, overriding.into_iter().map(|change| (way(parent), change)).collect())?;
        return add_children(prefab, records, parent, before);
    }
    let (text, newline, count) = (&editor.text, prefab.newline, owner.children.len());
    // What it inherits always comes first.
    let from = before.and_then(|sibling| way(sibling).last().copied()).unwrap_or(count);
    let index =
        (from..count).find(|index| stands_alone(&owner.children[*index], &editor)).unwrap_or(count);
    let records = Vec::from_iter(records.iter().map(|record| record.replace('\n', newline)));
    let comma_after = |place: usize| match text[line_start(text, place)..place].trim().is_empty() {
        true => format!(",{newline}{}", indent_at(text, place)),
        false => ", ".into(),
    };
    let list = Record::read(&owner.span)?.take_items("children")?;
    let splices = match (owner.children.get(index), list.last()) {
        _ if records.is_empty() => Vec::new(),
        (Some(next), _) => {
            let (start, comma) = (next.span.range().start, comma_after(next.span.range().start));
            let start = start_of_comments(text, start);
            vec![(start..start, records.join(&comma) + &comma)]
        }
        (None, Some(last)) => editor.append_to_list(
            &owner.span,
            "children",
            &records.join(&comma_after(last.range().start)),
        )?,
        (None, None) => {
            let own = indent_at(text, owner.span.range().start);
            let outer = if owner.span.text().contains('\n') {
                format!("{own}{INDENT}")
            } else {
                own.into()
            };
            let lines = String::from_iter(
                records.iter().map(|record| format!("{outer}{INDENT}{record},{newline}")),
            );
            editor.set(&owner.span, "children", &format!("[{newline}{lines}{outer}]"))?
        }
    };
    prefab.splice(splices);
    if find(&prefab.open()?.0, way(parent))
        .is_none_or(|owner| owner.children.len() != count + records.len())
    {
        return Err(refuse(parent.file(), "a child that it inherits has that name already"));
    }
    Ok(index)
}

/// Where the lines of comment begin that stand above an item, or else the item's own start.
fn start_of_comments(text: &str, mut start: usize) -> usize {
    while text[line_start(text, start)..start].trim().is_empty()
        && let Some(end) = line_start(text, start).checked_sub(1)
        && text[line_start(text, end)..end].trim_start().starts_with("//")
    {
        start = line_start(text, end) + indent_at(text, end).len();
    }
    start
}

pub(super) fn remove(design: &Design, file: &str, sources: &[&Source]) -> Result<Vec<u8>> {
    Ok(rewrite(design, file, |prefab| {
        remove_all(prefab, sources.iter().map(|source| way(source).into()).collect())
    })?
    .0)
}

fn remove_all(prefab: &mut PrefabText, ways: Vec<Vec<usize>>) -> Result<()> {
    let (top, editor) = prefab.open()?;
    let alone = |way: &[usize]| find(&top, way).filter(|entity| stands_alone(entity, &editor));
    let (own, mut inherited): (Vec<_>, Vec<_>) =
        ways.into_iter().partition(|way| alone(way).is_some());
    let spans = own.iter().filter_map(|way| alone(way)).map(|entity| entity.span.range());
    prefab.splice(spans.flat_map(|range| splice::remove(&editor.text, range)).collect());
    inherited.sort_unstable_by(|a, b| b.cmp(a));
    let inherited = Vec::from_iter(inherited.iter().map(|way| after_removal(way, &own)));
    let removal = |way: &[usize]| Change {
        start: None,
        path: format!("[{}]", way[way.len() - 1]),
        action: Action::Remove,
    };
    change_all(prefab, inherited.iter().map(|way| (&way[..way.len() - 1], removal(way))).collect())
}

/// What a way becomes once the entities at the ends of some others are gone.
fn after_removal(way: &[usize], removed: &[Vec<usize>]) -> Vec<usize> {
    let earlier = |depth: usize| {
        let is_earlier = |gone: &&Vec<usize>| {
            gone.len() == depth + 1 && gone[..depth] == way[..depth] && gone[depth] < way[depth]
        };
        removed.iter().filter(is_earlier).count()
    };
    (0..way.len()).map(|depth| way[depth] - earlier(depth)).collect()
}

pub(super) fn rearrange(
    design: &Design,
    sources: &[Source],
    parent: &Source,
    before: Option<&Source>,
) -> Result<(Vec<u8>, Vec<Source>)> {
    if sources.iter().any(|source| way(parent).starts_with(way(source))) {
        return Err(refuse(parent.file(), "an entity cannot be put below itself"));
    }
    let (contents, first) = rewrite(design, parent.file(), |prefab| {
        let (top, editor) = prefab.open()?;
        let record =
            |source| match find(&top, way(source)).filter(|entity| stands_alone(entity, &editor)) {
                Some(entity) => Ok(entity.span.text().replace("\r\n", "\n")),
                None => Err(refuse(
                    parent.file(),
                    "an inherited child can be moved only in the prefab that it comes from",
                )),
            };
        let records = sources.iter().map(record).collect::<Result<Vec<_>>>()?;
        let (first, depth) = (add_children(prefab, &records, parent, before)?, way(parent).len());
        let mut old = Vec::from_iter(sources.iter().map(|source| way(source).to_vec()));
        for own in old.iter_mut().filter(|own| own.starts_with(way(parent)) && own[depth] >= first)
        {
            own[depth] += records.len();
        }
        let first = after_removal(way(&parent.child(first)), &old);
        remove_all(prefab, old).map(|()| first)
    })?;
    let (index, above) = first.split_last().expect("it is a child");
    let parent = parent.with(Item::Node(above.into()));
    Ok((contents, (*index..index + sources.len()).map(|index| parent.child(index)).collect()))
}

/// The text of a record that makes an entity like this one.
pub(super) fn copy(design: &Design, source: &Source) -> Result<String> {
    let read = design.prefab(source.file())?;
    let (entity, document) = read.at(source)?;
    if source.is_top() {
        Ok(format!("(extends: {})", Value::Text(source.file().into())))
    } else if entity.span.file_name() == source.file() && !entity.is_override {
        Ok(entity.span.text().into())
    } else {
        let mut document = document.clone();
        document.remove("name");
        Ok(design.factory.write(&document)?.trim_end().into())
    }
}
