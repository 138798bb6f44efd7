//! Things to put into a map or a prefab, and how each becomes what the other holds.

use std::fmt;
use std::rc::Rc;

use super::map_file::{self, NewObject};
use super::{Design, Source, prefab_file, refuse};
use crate::assets::path;
use crate::draw::Filter;
use crate::error::Result;
use crate::inspect::Document;
use crate::prefab::{Peers, Recipes, Record, Span, prefab_path};
use crate::scene::{Scene, Value};
use crate::world::MapObject;
use crate::world::tiled::Placing;

/// An entity in the form that [`Edits::insert`](crate::Edits::insert) takes: a [copy](Design::copy) of one, or an
/// entry of the [palette](Design::palette). Later edits to files do not change a piece, so it can be kept on a
/// clipboard.
///
/// ```
/// # use footlight::{Assets, Design, Factory, Piece};
/// let assets = Assets::from_files([("coin.ron", r#"TextSprite(text: "$")"#)]);
/// let design = Design::new(Factory::new(assets.clone()));
/// design.edit(|edits| edits.create_prefab("prize", &[Piece::of_prefab("coin.ron")]))?;
/// assert_eq!(assets.text("prefabs/prize.ron")?.trim(), r#"(extends: "coin.ron")"#);
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone)]
pub struct Piece {
    name: String,
    form: Form,
}

#[derive(Clone)]
enum Form {
    /// A child's record, in RON.
    Record(String),
    /// With the object that it is a copy of.
    Object(Rc<NewObject>, Option<MapObject>),
}

impl Piece {
    /// One that `extends` a prefab.
    pub fn of_prefab(file: &str) -> Self {
        let name = path::split_extension(path::file_name(file)).0;
        Self::of_record(name, format!("(extends: {})", Value::Text(file.into())))
    }

    pub(super) fn of_record(name: &str, record: String) -> Self {
        Self { name: name.into(), form: Form::Record(record) }
    }

    pub(super) fn of_object(name: &str, object: NewObject, original: Option<MapObject>) -> Self {
        Self { name: name.into(), form: Form::Object(Rc::new(object), original) }
    }

    /// What a palette calls it. A copy has the name of its entity, which can be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn to_ron(&self, design: &Design) -> Result<String> {
        let object = match &self.form {
            Form::Record(record) => return Ok(record.clone()),
            Form::Object(_, Some(object)) => object,
            Form::Object(_, None) => return Err(refuse(&self.name, "only a map can have one")),
        };
        let (factory, properties, mut scene) = (&design.factory, object.properties(), Scene::new());
        let recipe =
            Recipes::new(factory).get(&properties.owner, object.class(), &properties.values)?;
        let is_plain =
            !factory.has_class(object.class()) && prefab_path(object.class(), factory).is_none();
        let is_a_shape = !object.points().is_empty() && object.0.tile_pose().is_none();
        if is_plain && (is_a_shape || !properties.values.is_empty() || !object.class().is_empty()) {
            return Err(properties.error("only a map can hold its shape, class and properties"));
        }
        scene.end();
        let placing =
            Placing { object, layer: scene.root(), filter: Filter::Nearest, peers: Peers::NONE };
        let entity = scene.with_context(|cx| placing.add(recipe, cx));
        let mut document = factory.describe(&scene, entity)?;
        document.retain(|part| part.kind() != "MapObject");
        Ok(factory.write(&document)?.trim_end().into())
    }

    pub(super) fn to_object(&self, design: &Design) -> Result<Rc<NewObject>> {
        let text = match &self.form {
            Form::Record(text) => text,
            Form::Object(object, _) => return Ok(Rc::clone(object)),
        };
        let mut record = Record::read(&Span::of_text(&self.name, text.clone(), false)?)?;
        let class = class_of(
            record.take("extends").map(|file| file.parse()).transpose()?,
            &record.kind,
            design,
        )?;
        let name = record.take("name").map(|name| name.parse()).transpose()?.unwrap_or_default();
        let position =
            record.take("position").map(|place| place.parse()).transpose()?.unwrap_or_default();
        let (mut properties, mut listed) = (Vec::new(), Vec::new());
        let parts = record
            .take_items("components")?
            .iter()
            .map(Record::read)
            .collect::<Result<Vec<_>>>()?;
        for part in &parts {
            if part.fields.is_empty()
                || parts.iter().filter(|other| other.kind == part.kind).count() > 1
            {
                listed.push(part.span.text());
            } else {
                properties.extend(
                    part.fields.iter().map(|(name, value)| {
                        (format!("{}.{name}", part.kind), value.text().into())
                    }),
                );
            }
        }
        properties.extend(
            (!listed.is_empty()).then(|| ("components".into(), format!("[{}]", listed.join(", ")))),
        );
        properties.extend(
            record.fields.iter().map(|(name, value)| (name.clone(), value.text().to_owned())),
        );
        let typed = |(name, text): (String, String)| match text.parse()? {
            value @ (Value::Bool(_) | Value::Int(_) | Value::F64(_) | Value::Text(_)) => {
                Ok((name, value))
            }
            _ => Ok((name, Value::Text(text))),
        };
        let properties = properties.into_iter().map(typed).collect::<Result<_>>()?;
        Ok(Rc::new(NewObject { class, name, position, properties, ..NewObject::default() }))
    }
}

/// The class that makes a map's object a copy of a prefab, or else one of a kind.
pub(super) fn class_of(extended: Option<String>, kind: &str, design: &Design) -> Result<String> {
    let factory = &design.factory;
    let Some(file) = extended else {
        let is_class = factory.has_class(kind) && prefab_path(kind, factory).is_none();
        return is_class.then(|| kind.into()).ok_or_else(|| {
            refuse(format_args!("`{kind}`"), "a map can have one only as a prefab")
        });
    };
    let (file, stem) =
        (factory.assets().resolve(&file)?, path::split_extension(path::file_name(&file)).0);
    let capitalized = |word: &str| {
        String::from_iter(
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)),
        )
    };
    let classes = [String::from_iter(stem.split('_').map(capitalized)), stem.into()];
    let class =
        classes.into_iter().find(|class| prefab_path(class, factory).as_ref() == Some(&file));
    class.ok_or_else(|| {
        refuse(file, "a map can have a prefab only if that is right in the folder `prefabs`")
    })
}

/// # Pieces
impl Design {
    /// A copy of each entity, with all below it.
    ///
    /// # Errors
    /// If one is a map or a layer, or is no longer in its file.
    pub fn copy(&self, sources: &[Source]) -> Result<Vec<Piece>> {
        let mut objects = map_file::Copier::new(self);
        let copy = |source: &Source| match source.is_in_map() {
            true => objects.copy(source),
            false => {
                let name = self.prefab(source.file())?.at(source)?.1.name().to_owned();
                Ok(Piece::of_record(&name, prefab_file::copy(self, source)?))
            }
        };
        sources.iter().map(copy).collect()
    }

    /// A piece of what no file has, such as a [description](crate::Factory::describe) of something that code has made.
    ///
    /// # Errors
    /// As for [`Factory::write`](crate::Factory::write).
    pub fn piece(&self, document: &Document) -> Result<Piece> {
        Ok(Piece::of_record(document.name(), self.factory.write(document)?.trim_end().into()))
    }

    /// What a piece would spawn, with its children.
    ///
    /// # Errors
    /// If only a map can have it.
    pub fn describe(&self, piece: &Piece) -> Result<Document> {
        Ok(self.factory.read(piece.name(), piece.to_ron(self)?)?.document())
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Piece").field(&self.name).finish()
    }
}
