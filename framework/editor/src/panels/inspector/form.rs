//! What the inspector shows of a selection, with no widgets yet.

use footlight::prelude::*;
use footlight::{Document, Field, Source, Value, Workbench};

use super::values::{leaf, number, parts};
use crate::workspace::{Workspace, field_of, value_at};

/// So many are compared, to tell which of their fields differ.
const MOST_COMPARED: usize = 64;
/// A longer value is only shown.
pub const MOST_LETTERS: usize = 4_000;
/// Those of every entity that come before a kind's own.
const LEADING: [&str; 4] = ["name", "position", "rotation", "scale"];

/// What a map's objects have besides.
const OBJECT_DOCS: [(&str, &str); 4] = [
    ("Object.class", "The prefab or the kind that it is made from."),
    ("Object.size", "Its width and height."),
    ("Object.points", "Its corners, from its position."),
    ("Object.closed", "Whether it is a polygon, and not a line."),
];

#[derive(Clone, PartialEq)]
pub struct Section {
    /// The path of a component, or nothing for the entity itself.
    pub part: String,
    pub title: String,
    pub rows: Vec<Row>,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub path: String,
    /// The indices that lead to its part of the field's value.
    pub trail: Vec<usize>,
    pub label: String,
    pub doc: String,
    pub control: Control,
}

#[derive(Clone, PartialEq)]
pub enum Control {
    Flag,
    /// How many there are, and what a drag changes one by.
    Numbers(usize, f64),
    Angle,
    Text,
    Color,
    Choice(Vec<(String, Value)>),
    /// As in a prefab.
    Ron,
    Fixed,
    /// Its parts follow.
    Heading,
}

/// One selected entity.
pub struct Subject {
    pub designed: Option<(Source, Document)>,
    live: Document,
}

impl Subject {
    pub fn all(workspace: &Workspace, game: &mut Workbench) -> Vec<Self> {
        game.with_context(|cx| {
            let subject = |entity: &EntityId| {
                let mut live = workspace.factory().inspect(cx, *entity).ok()?.describe().ok()?;
                live.retain(|part| part.kind() != "MapObject");
                Some(Self { designed: workspace.designed(cx, *entity), live })
            };
            workspace.selection.iter().rev().take(MOST_COMPARED).filter_map(subject).collect()
        })
    }

    pub fn is_saved(&self, path: &str, workspace: &Workspace) -> bool {
        self.designed.as_ref().is_some_and(|designed| workspace.is_saved(designed, path))
    }

    fn holder(&self, path: &str, workspace: &Workspace) -> &Document {
        self.designed
            .as_ref()
            .filter(|_| self.is_saved(path, workspace))
            .map_or(&self.live, |(_, document)| document)
    }

    /// Another entity is given by its name.
    pub fn value(
        &self,
        path: &str,
        trail: &[usize],
        workspace: &Workspace,
        scene: &Scene,
    ) -> Option<Value> {
        Some(match leaf(value_at(self.holder(path, workspace), path)?, trail)? {
            Value::Entity(other) => Value::Text(scene.name(other).unwrap_or_default().into()),
            value => value,
        })
    }
}

/// The path of each field of a document, by that of its component.
fn paths(document: &Document) -> Vec<(String, Vec<String>)> {
    let mut own = Vec::from_iter(document.fields().map(|(name, _)| name.to_owned()));
    own.sort_by_key(|name| !LEADING.contains(&&**name));
    let components = document.components().iter().enumerate().map(|(place, part)| {
        let earlier = document.components()[..place]
            .iter()
            .filter(|other| other.kind() == part.kind())
            .count();
        let path =
            if earlier == 0 { part.kind().into() } else { format!("{}[{earlier}]", part.kind()) };
        (path.clone(), part.fields().map(|(name, _)| format!("{path}.{name}")).collect())
    });
    [(String::new(), own)].into_iter().chain(components).collect()
}

/// The fields that all the subjects have. With `shows_state`, also what only play has.
pub fn sections(
    subjects: &[Subject],
    shows_state: bool,
    workspace: &Workspace,
    scene: &Scene,
) -> Vec<Section> {
    let Some(first) = subjects.first() else { return Vec::new() };
    let mut all = paths(first.designed.as_ref().map_or(&first.live, |(_, document)| document));
    for (part, live) in paths(&first.live).into_iter().filter(|_| shows_state) {
        match all.iter_mut().find(|(known, _)| *known == part) {
            Some((_, known)) => {
                known.extend(Vec::from_iter(live.into_iter().filter(|path| !known.contains(path))))
            }
            None => all.push((part, live)),
        }
    }
    let has_part = |subject: &Subject, part: &str| {
        let documents =
            subject.designed.iter().map(|(_, document)| document).chain([&subject.live]);
        documents.flat_map(paths).any(|(own, _)| own == part)
    };
    all.retain(|(part, _)| subjects[1..].iter().all(|subject| has_part(subject, part)));
    let files = std::cell::LazyCell::new(|| workspace.factory().assets().paths());
    let section = |(part, paths): (String, Vec<String>)| {
        let mut rows = Vec::new();
        for path in paths.into_iter().filter(|path| {
            subjects.iter().all(|subject| subject.value(path, &[], workspace, scene).is_some())
        }) {
            let field = field_of(workspace.factory(), first.holder(&path, workspace), &path);
            if shows_state || !field.is_some_and(Field::is_state) {
                let doc = field
                    .map(Field::doc)
                    .or(OBJECT_DOCS.iter().find(|(own, _)| *own == path).map(|(_, doc)| *doc));
                let label = path.split_once('.').map_or(&*path, |(_, name)| name).into();
                let row = Row {
                    label,
                    doc: doc.unwrap_or_default().into(),
                    path,
                    trail: Vec::new(),
                    control: Control::Ron,
                };
                add_rows(
                    row.clone(),
                    &first.value(&row.path, &[], workspace, scene).unwrap_or_default(),
                    field,
                    &|| files.clone(),
                    &mut rows,
                );
            }
        }
        let title =
            if part.is_empty() { first.holder("z", workspace).kind().into() } else { part.clone() };
        Section { part, title, rows }
    };
    let mut sections = Vec::from_iter(all.into_iter().map(section));
    // A sprite's many fields would bury those that are tuned, so they come last.
    let sprite = workspace.factory().kind("ImageSprite");
    let is_look = |row: &mut Row| {
        !LEADING.contains(&&*row.path)
            && sprite.is_some_and(|sprite| sprite.fields().any(|field| field.name() == row.path))
    };
    let rows = Vec::from_iter(sections[0].rows.extract_if(.., is_look));
    sections.extend((!rows.is_empty()).then(|| Section {
        part: String::new(),
        title: "Look".into(),
        rows,
    }));
    sections
}

fn add_rows(
    mut row: Row,
    value: &Value,
    field: Option<&Field>,
    files: &dyn Fn() -> Vec<String>,
    rows: &mut Vec<Row>,
) {
    row.control = control(&row, value, field, files);
    rows.push(row.clone());
    let mut below = Vec::from_iter(
        parts(value).into_iter().enumerate().map(|(index, (name, part))| (vec![index], name, part)),
    );
    match (&row.control, &below[..]) {
        (Control::Choice(_), [(_, _, held @ Value::Record(_))]) => {
            below = parts(held)
                .into_iter()
                .enumerate()
                .map(|(index, (name, part))| (vec![0, index], name, part))
                .collect();
        }
        (Control::Choice(_) | Control::Heading, _) => {}
        _ => return,
    }
    let indent = &row.label[..row.label.len() - row.label.trim_start().len()];
    for (steps, name, part) in below {
        add_rows(
            Row {
                label: format!("{indent}   {name}"),
                trail: [row.trail.clone(), steps].concat(),
                ..row.clone()
            },
            &part,
            None,
            files,
            rows,
        );
    }
}

fn control(
    row: &Row,
    value: &Value,
    field: Option<&Field>,
    files: &dyn Fn() -> Vec<String>,
) -> Control {
    let whole = field.map(Field::type_name).unwrap_or_default();
    let optional = whole.strip_prefix("Option<").and_then(|inner| inner.strip_suffix('>'));
    let (name, none) =
        (optional.unwrap_or(&whole), optional.map(|_| ("None".to_owned(), Value::None)));
    let endings: &[&str] = match name {
        "Image" => &["png", "jpg", "jpeg", "webp", "gif", "bmp", "tga", "svg"],
        "SpriteSheet" => &["json", "xml", "atlas", "ase", "aseprite"],
        "Timeline" => &["ron"],
        "Font" => &["ttf", "otf", "fnt"],
        "Sound" => &["wav", "ogg", "mp3", "flac"],
        _ => &[],
    };
    let numbers = Vec::from_iter(parts(value).into_iter().map(|(_, part)| part));
    let is_color = |text: &str| {
        name == "Color" || (name.is_empty() && text.starts_with('#') && value.to::<Color>().is_ok())
    };
    match value {
        Value::Opaque(_) => Control::Fixed,
        _ if value.to_string().len() > MOST_LETTERS => Control::Fixed,
        Value::Text(_) | Value::None if !endings.is_empty() => {
            let fits = |file: &String| {
                file.rsplit_once('.')
                    .is_some_and(|(_, ending)| endings.contains(&&*ending.to_lowercase()))
            };
            Control::Choice(
                none.into_iter()
                    .chain(
                        files()
                            .into_iter()
                            .filter(fits)
                            .map(|file| (file.clone(), Value::Text(file))),
                    )
                    .collect(),
            )
        }
        Value::Choice(..) | Value::None
            if field.is_some_and(|field| !field.variants().is_empty()) =>
        {
            let names =
                field.into_iter().flat_map(Field::variants).filter(|variant| **variant != "Exact");
            Control::Choice(
                none.into_iter()
                    .chain(names.map(|name| {
                        (name.to_string(), Value::Choice(name.to_string().into(), None))
                    }))
                    .collect(),
            )
        }
        Value::Bool(_) => Control::Flag,
        _ if row.path == "rotation" => Control::Angle,
        _ if number(value).is_some() => Control::Numbers(1, step(row, value, field)),
        Value::Vec2(_) | Value::Tuple(_)
            if (2..=4).contains(&numbers.len())
                && numbers.iter().all(|part| number(part).is_some()) =>
        {
            Control::Numbers(numbers.len(), step(row, &numbers[0], field))
        }
        Value::Record(_) => Control::Heading,
        Value::Text(text) if is_color(text) => Control::Color,
        Value::None if name == "Color" => Control::Color,
        Value::Text(_) => Control::Text,
        Value::None if name == "String" || name == "EntityId" || name.starts_with("Handle") => {
            Control::Text
        }
        _ => Control::Ron,
    }
}

/// It goes by the field's range or default, so that it does not change during a drag.
fn step(row: &Row, value: &Value, field: Option<&Field>) -> f64 {
    let span = field
        .and_then(Field::range)
        .map(|range| range.end() - range.start())
        .filter(|span| *span < 1e6);
    let usual = field.and_then(Field::default_value).and_then(number).filter(|usual| *usual != 0.0);
    let is_whole = matches!(value, Value::Int(_))
        && field.is_none_or(|field| !field.type_name().contains('f'));
    let is_fraction = ["scale", "anchor", "delay", "seconds", "factor"]
        .iter()
        .any(|word| row.path.contains(word));
    if !is_whole && (is_fraction || span.or(usual).is_some_and(|size| size.abs() <= 2.0)) {
        0.01
    } else {
        1.0
    }
}
