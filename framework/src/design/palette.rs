//! What there is to put in, and pictures of it.

use glam::{UVec2, Vec2, vec2};

use super::map_file::{NewObject, ObjectShape};
use super::piece::class_of;
use super::{Design, FileKind, Piece, Source, refuse};
use crate::assets::{Image, path};
use crate::backend::{Backend, Offscreen};
use crate::color::Color;
use crate::draw::{Camera, DrawList, Scaling, Viewport};
use crate::error::Result;
use crate::geometry::Rect;
use crate::inspect::{Document, Field, with_assets};
use crate::scene::{EntityId, Scene, Value, with_links};
use crate::world::Tile;

/// The built-in kinds that a level needs most, which come before the others.
const PLAIN_SPRITES: [&str; 3] = ["ImageSprite", "TextSprite", "ShapeSprite"];

/// A field that must be given starts as the first of these that it takes.
const STARTERS: [&str; 13] = [
    "10",
    "1",
    "0",
    "Circle(radius: 8)",
    "Point(0, 0)",
    "MoveTo(0, 0)",
    "(32, 32)",
    "(1, 1, 1, 1)",
    "[(0, 0), (32, 0)]",
    "[MoveBy(by: (0, -8), seconds: 1)]",
    "[]",
    "false",
    "\"#ffffff\"",
];

/// Kept for its textures.
pub(super) struct Studio(DrawList, Offscreen);

/// The box around all that is drawn at and below an entity.
pub(super) fn extent(scene: &Scene, top: EntityId) -> Rect {
    let own =
        scene.world_bounds(top).filter(|bounds| bounds.size().is_finite()).unwrap_or(Rect::EMPTY);
    scene.children(top).fold(own, |all, child| all.union(extent(scene, child)))
}

/// Whether it is a PNG to show by itself, unlike a normal map or a denser version of another.
fn is_plain_image(file: &str) -> bool {
    file.to_lowercase().strip_suffix(".png").is_some_and(|stem| {
        ![".normal", "@2x", "@3x", "@4x"].iter().any(|ending| stem.ends_with(ending))
    })
}

/// # The palette
impl Design {
    /// What can be put into a file, or with `None` straight into a scene: the game's own prefabs, kinds and images, then
    /// the built-in kinds, and a map's plain objects. A map is offered no images.
    pub fn palette(&self, file: Option<&str>) -> Vec<Piece> {
        let map = file
            .filter(|file| FileKind::of(file) == FileKind::Map)
            .and_then(|file| self.map(file).ok());
        let fits = |extended: Option<&String>, kind: &str| {
            map.is_none() || class_of(extended.cloned(), kind, self).is_ok()
        };
        let is_prefab =
            |other: &String| FileKind::of(other) == FileKind::Prefab && Some(&**other) != file;
        let prefabs =
            self.files().into_iter().filter(|other| is_prefab(other) && fits(Some(other), ""));
        let mut pieces = Vec::from_iter(prefabs.map(|file| Piece::of_prefab(&file)));
        let built_in = crate::prefab::Factory::new(crate::assets::Assets::default());
        let kinds = self.factory.kinds().filter(|kind| kind.is_entity() && fits(None, kind.name()));
        let (mut ours, own): (Vec<_>, Vec<_>) =
            kinds.map(|kind| kind.name()).partition(|name| built_in.kind(name).is_some());
        ours.sort_by_key(|name| {
            PLAIN_SPRITES.iter().position(|plain| plain == name).unwrap_or(usize::MAX)
        });
        let of_kind = |name: &str| {
            Some(Piece::of_record(
                name,
                self.factory.write(&self.starter(name).ok()?).ok()?.trim_end().into(),
            ))
        };
        pieces.extend(own.into_iter().filter_map(of_kind));
        // A map has its tiles for that, and its plain objects must stay within reach.
        if map.is_none() && ours.contains(&"ImageSprite") {
            let images = self.factory.assets().paths().into_iter();
            pieces.extend(images.filter(|file| is_plain_image(file)).map(|file| {
                let record = format!("ImageSprite(image: {})", Value::Text(file.clone()));
                Piece::of_record(path::file_name(&file), record)
            }));
        }
        pieces.extend(ours.into_iter().filter_map(of_kind));
        pieces.extend(map.into_iter().flat_map(|map| self.plain_objects(map.layout().cell_size())));
        pieces
    }

    fn plain_objects(&self, cell: Vec2) -> Vec<Piece> {
        let area = |class: &str, property: &str, value| NewObject {
            class: class.into(),
            size: cell,
            shape: ObjectShape::Rectangle,
            properties: vec![(property.into(), value)],
            ..NewObject::default()
        };
        let mut objects = vec![
            ("Marker", NewObject::default()),
            ("Wall", area("", "solid", Value::Bool(true))),
            ("Trigger", area("", "trigger", Value::Bool(true))),
            (
                "Path",
                NewObject {
                    shape: ObjectShape::Polyline(vec![Vec2::ZERO, vec2(3.0 * cell.x, 0.0)]),
                    ..NewObject::default()
                },
            ),
        ];
        if self.factory.assets().paths().iter().any(|file| FileKind::of(file) == FileKind::World) {
            objects.push(("Door", area("Door", "to", Value::Text(String::new()))));
        }
        objects.into_iter().map(|(name, object)| Piece::of_object(name, object, None)).collect()
    }

    /// An object that shows one of a map's tiles.
    ///
    /// # Errors
    /// If the source is not in a map, or that has no such tile.
    pub fn tile_piece(&self, source: &Source, tile: Tile) -> Result<Piece> {
        Ok(Piece::of_object("", NewObject::of_tile(self.map(source.file())?.data(), tile)?, None))
    }

    /// One of a kind, with a plain value in each field that must be given.
    ///
    /// # Errors
    /// If there is no such kind, or it takes none of the values that are tried.
    pub fn starter(&self, kind: &str) -> Result<Document> {
        let known = self.factory.require_kind(kind).map_err(|cause| refuse("a kind", cause))?;
        let files = self.factory.assets().paths();
        let is_image = |file: &&String| path::split_extension(file).1.eq_ignore_ascii_case(".png");
        let mut document = Document::new(kind);
        for field in known.fields().filter(|field| !field.is_state()) {
            // A sprite needs one of two fields, so each alone has a default.
            let is_needed = match field.default_value() {
                Some(Value::None) => field.name() == "image" && known.field("sheet").is_some(),
                default => default.is_none(),
            };
            if is_needed {
                let texts =
                    [field.name().into()].into_iter().chain(files.iter().find(is_image).cloned());
                let choices = field
                    .variants()
                    .iter()
                    .map(|name| Value::Choice(name.to_string().into(), None));
                let mut values = STARTERS
                    .iter()
                    .filter_map(|text| text.parse().ok())
                    .chain(choices)
                    .chain(texts.map(Value::Text));
                // A colour's text would do for any string.
                let is_fitting = |value: &Value| {
                    self.takes(field, value)
                        && (field.type_name() != "String"
                            || *value == Value::Text(field.name().into()))
                };
                let cause = || {
                    refuse(
                        format_args!("`{kind}`"),
                        format_args!("only a file or code can give its `{}`", field.name()),
                    )
                };
                document.put(
                    field.name(),
                    values
                        .find(is_fitting)
                        .filter(|_| !field.type_name().starts_with("Handle"))
                        .ok_or_else(cause)?,
                );
            }
        }
        if kind == "ShapeSprite" || kind == "MovingShape" {
            document.set("fill", Color::WHITE);
        }
        Ok(document)
    }

    fn takes(&self, field: &Field, value: &Value) -> bool {
        with_assets(self.factory.assets(), || {
            with_links(&mut Vec::new(), || field.accept(value).is_ok())
        })
    }

    /// A square picture of a piece with so many pixels a side, unless it shows nothing before its hooks have run.
    pub fn picture(&self, piece: &Piece, side: u32, background: Color) -> Option<Image> {
        let (mut scene, top) =
            self.factory.read(piece.name(), piece.to_ron(self).ok()?).ok()?.mock_up();
        let (area, side) =
            (Some(extent(&scene, top)).filter(|area| !area.is_empty())?, side.clamp(1, 1_024));
        let (viewport, fit) = (
            Viewport::new(Vec2::splat(side as f32), Scaling::Fit),
            side as f32 / area.size().max_element(),
        );
        // Whole pixels keep small art sharp.
        let camera = Camera {
            zoom: if fit >= 1.0 { fit.floor() } else { fit },
            ..Camera::looking_at(area.center())
        };
        let mut studio = self.studio.borrow_mut();
        let Studio(list, renderer) = match &mut *studio {
            Some(studio) => studio,
            empty => empty.insert(Studio(DrawList::new(), Offscreen::new(Backend::Cpu).ok()?)),
        };
        loop {
            list.begin(UVec2::splat(side), viewport.clip(), background);
            scene.paint_freely(camera, viewport, &[], list);
            if list.finish() {
                break;
            }
        }
        let is_blank =
            |picture: &Image| picture.pixels().iter().all(|pixel| *pixel == picture.pixels()[0]);
        renderer
            .render(list)
            .ok()
            .filter(|picture| !is_blank(picture) || picture.pixel(0, 0) != Some(background))
    }
}
