use std::fmt;
use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};

use super::object_def::{ObjectDef, ObjectShape, Text};
use super::outline::Outline;
use super::properties::{Properties, SolidFlags};
use super::tile_sprite::TileSprite;
use super::tileset_list::TileRef;
use crate::animation::ImageAnimation;
use crate::assets::SpriteSheet;
use crate::draw::Filter;
use crate::error::Result;
use crate::geometry::{Anchor, Shape};
use crate::scene::{AnimatableExt, Component, Context, Entity, EntityId, Transformable};
use crate::sprite::{Group, ImageSprite, Sprite, TextSprite};
use crate::world::tiles::{Fit, Solid};

/// An object of a [`TiledMap`](crate::TiledMap), and the component that its entity gets. Cloning is cheap.
#[derive(Clone, PartialEq)]
pub struct MapObject(pub(crate) Arc<ObjectData>);

#[derive(PartialEq)]
pub(crate) struct ObjectData {
    /// What messages call its map.
    map: Arc<str>,
    id: u32,
    name: String,
    class: String,
    /// In its layer.
    pub position: Vec2,
    pub rotation: f32,
    size: Vec2,
    pub is_visible: bool,
    pub opacity: f32,
    pub outline: Outline,
    /// From its position, before it is turned.
    pub solids: Vec<Solid>,
    /// Like `solids`, but they are only touched.
    pub triggers: Vec<Shape>,
    visual: Visual,
    properties: Properties,
}

#[derive(PartialEq)]
enum Visual {
    Nothing,
    Tile { frames: TileFrames, anchor: Anchor, scale: Vec2, fit: Fit, flips: [bool; 2] },
    Text(Text),
}

/// A tile's picture, or those of its animation.
struct TileFrames(SpriteSheet);

impl PartialEq for TileFrames {
    fn eq(&self, other: &Self) -> bool {
        let [mine, theirs] = [self, other].map(|Self(sheet)| {
            let frames = (0..sheet.frame_count()).map(|number| sheet.frame(number));
            frames.map(|(frame, image)| (frame.region(), frame.milliseconds, image.data().key))
        });
        mine.eq(theirs)
    }
}

impl MapObject {
    /// Its id, which no other object of its map has.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// Its name, which can be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its class or else its tile's, which can be empty.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// Where it stands in its layer, in the map's pixels.
    pub fn position(&self) -> Vec2 {
        self.0.position
    }

    /// Its width and height in Tiled. A point, a polygon and a polyline have none.
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// The corners of its shape or line, from its position and before it is turned. A point has none.
    pub fn points(&self) -> &[Vec2] {
        &self.0.outline.points
    }

    /// Its properties, with those of its template and tile.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// `projection` leads from the map's own measure to its pixels.
    pub(super) fn new(id: u32, def: ObjectDef, map: &str, projection: Affine2) -> Result<Self> {
        let owner = match [&def.name, &def.class].into_iter().find(|label| !label.is_empty()) {
            Some(label) => format!("{map}: object {id} ({label})"),
            None => format!("{map}: object {id}"),
        };
        let mut own = SolidFlags::of(&def.properties);
        own.is_solid = own.is_solid.or(own.is_one_way.filter(|is_one_way| *is_one_way));
        let mut data = ObjectData {
            map: map.into(),
            id,
            outline: Outline::new(&def, projection.matrix2),
            name: def.name,
            class: def.class,
            position: projection.transform_point2(def.position),
            rotation: def.degrees.to_radians(),
            size: def.size,
            is_visible: def.is_visible,
            opacity: def.opacity,
            solids: Vec::new(),
            triggers: Vec::new(),
            visual: match def.shape {
                ObjectShape::Text(text) => Visual::Text(text),
                _ => Visual::Nothing,
            },
            properties: Properties::new(&owner, def.properties),
        };
        match def.tile {
            Some(tile) => data.show_tile(tile, own, projection != Affine2::IDENTITY)?,
            None if own.is_solid == Some(true) || data.is_trigger() => {
                let is_one_way = own.is_one_way == Some(true);
                let pieces = data.outline.pieces().into_iter();
                data.solids = pieces.map(|shape| Solid { shape, is_one_way }).collect();
            }
            None => {}
        }
        if data.is_trigger() {
            data.triggers = data.solids.drain(..).map(|solid| solid.shape).collect();
        }
        Ok(Self(Arc::new(data)))
    }

    /// Hands `put` the entity that it is when no prefab stands for it.
    pub(super) fn put_plain(
        &self,
        filter: Filter,
        cx: &mut Context,
        put: impl FnOnce(Box<dyn Entity>, &mut Context) -> EntityId,
    ) -> EntityId {
        let position = self.position();
        let add = |entity| put(entity, cx);
        match &self.0.visual {
            Visual::Nothing => add(Box::new(Sprite::new().at(position))),
            Visual::Tile { frames: TileFrames(sheet), anchor, scale, fit, flips } => {
                let mut sprite =
                    ImageSprite::from_sheet(sheet).with_anchor(*anchor).with_filter(filter);
                sprite.set_flip_x(flips[0]);
                sprite.set_flip_y(flips[1]);
                if sheet.frame_count() > 1 {
                    sprite.set_animation(ImageAnimation::new(0..sheet.frame_count()));
                }
                let (size, sprite) = (self.size(), sprite.with_scale(*scale).at(position));
                let is_stretched_already =
                    |number| fit.scale(sheet.frame(number).0.size.as_vec2(), size) == *scale;
                if (0..sheet.frame_count()).all(is_stretched_already) {
                    add(Box::new(sprite))
                } else {
                    add(Box::new(TileSprite { sprite, fit: *fit, size, scale: *scale }))
                }
            }
            Visual::Text(Text { words, size, color, align, anchor, wraps }) => {
                let mut text = TextSprite::new(words)
                    .with_font_size(*size)
                    .with_color(*color)
                    .with_align(*align);
                if *wraps && self.size().x > 0.0 {
                    text = text.with_max_width(self.size().x);
                }
                let frame = add(Box::new(Group::new().at(position)));
                cx.add_to(frame, text.with_anchor(*anchor).at(self.size() * anchor.fraction()));
                frame
            }
        }
    }
}

impl ObjectData {
    /// If it shows a tile, how that is stretched and flipped.
    #[cfg(feature = "design")]
    pub fn tile_pose(&self) -> Option<(Vec2, [bool; 2])> {
        if let Visual::Tile { scale, flips, .. } = self.visual {
            Some((scale, flips))
        } else {
            None
        }
    }

    fn is_trigger(&self) -> bool {
        self.properties.flag("trigger") == Some(true)
    }

    fn show_tile(&mut self, tile: TileRef, mut own: SolidFlags, is_isometric: bool) -> Result<()> {
        let TileRef { tileset, id, flips } = tile;
        let tiles = tileset.kinds();
        let missing = || self.properties.error(format!("its tileset has no tile {id}"));
        let kind = tiles.get(&id).ok_or_else(missing)?;
        let frames = kind.frames.iter().map(|(id, milliseconds)| (&tiles[id], Some(*milliseconds)));
        let frames = frames.chain(kind.frames.is_empty().then_some((kind, None)));
        let frames =
            frames.map(|(tile, milliseconds)| (tile.image.clone(), tile.part, milliseconds));
        let frames = SpriteSheet::of_cutouts(frames.collect());
        let frames = TileFrames(frames.map_err(|cause| self.properties.error(cause))?);

        if let Some((class, properties)) = kind.labels.as_deref() {
            self.properties = self.properties.clone().over(properties);
            if self.class.is_empty() {
                self.class.clone_from(class);
            }
        }

        let (natural, fit) = (kind.part.size().max(Vec2::ONE), kind.fit);
        self.size = Vec2::select(self.size.cmpgt(Vec2::ZERO), self.size, natural);
        let usual = if is_isometric { Anchor::BOTTOM } else { Anchor::BOTTOM_LEFT };
        let corner = tileset.alignment.unwrap_or(usual).fraction();
        let fraction = corner - fit.offset / natural;
        let (anchor, scale) = (Anchor::new(fraction.x, fraction.y), self.size / natural);
        self.outline = Outline::of_box(-fraction * self.size, self.size, Mat2::IDENTITY);
        self.visual = Visual::Tile { frames, anchor, scale, fit, flips };

        // A trigger has the shapes that it would have as a solid.
        own.is_solid = self.is_trigger().then_some(true).or(own.is_solid);
        let solids = match own {
            SolidFlags { is_solid: Some(false), .. } => Vec::new(),
            SolidFlags { is_solid: None, is_one_way: None } => kind.solids.clone(),
            _ => tileset.solids(id, natural, own),
        };
        let stretch = fit.scale(natural, self.size);
        let center = (0.5 - corner) * self.size + fit.offset * stretch;
        let stretch = stretch * (1.0 - 2.0 * Vec2::from(flips.map(f32::from)));
        let placement =
            Affine2::from_scale_angle_translation(stretch, 0.0, center - stretch * natural / 2.0);
        self.solids = solids.iter().map(|solid| solid.transformed(placement)).collect();
        Ok(())
    }
}

impl Component for MapObject {}

impl fmt::Debug for MapObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MapObject({})", self.0.properties.owner)
    }
}

mod kind {
    use super::*;
    use crate::inspect::{AssetName, Inspect, KindBuilder, fields};
    use crate::world::TiledMap;

    type Source = (AssetName<TiledMap>, u32);

    impl MapObject {
        /// One that an update has taken out of its map keeps its id, and nothing else.
        pub(in crate::world) fn of(map: &TiledMap, id: u32) -> Self {
            let blank = || Self::new(id, ObjectDef::default(), map.name(), Affine2::IDENTITY);
            map.data()
                .object(id)
                .cloned()
                .unwrap_or_else(|| blank().expect("it has no tile to miss"))
        }
    }

    impl Inspect for MapObject {
        fn kind() -> KindBuilder<Self> {
            fn find((AssetName(_, map), id): Source) -> MapObject {
                MapObject::of(&map.expect("it has just been read"), id)
            }
            fields!(KindBuilder::new(|arguments| arguments.take("source").map(find)), |object| {
                /// Its map, and its id in that.
                param source: Source => (AssetName(object.0.map.to_string(), None), object.id()), *object = find(source);
            })
            .component()
        }
    }
}
