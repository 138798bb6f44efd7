//! How a tileset is written in files.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Solid, Source, TileKind, Tileset};
use crate::assets::Image;
use crate::geometry::{Rect, Shape};
#[cfg(feature = "tiled")]
use crate::{inspect::AssetName, world::TiledMap};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Tileset", default, deny_unknown_fields)]
struct Form {
    /// The Tiled map whose tiles these are, in place of `image` and `size`.
    #[cfg(feature = "tiled")]
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<AssetName<TiledMap>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<Image>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solid: Vec<u32>,
    /// Each shape with whether it is one-way.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    colliders: BTreeMap<u32, Vec<(Shape, bool)>>,
    /// Each frame with its milliseconds.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    animations: BTreeMap<u32, Vec<(u32, u32)>>,
}

fn whole(kind: &TileKind) -> Vec<Solid> {
    let shape = Shape::rect(Rect::from_corners(Vec2::ZERO, kind.part.size()));
    vec![Solid { shape, is_one_way: false }]
}

/// As its `image` and the `size` of a tile, or its `map`, with what has been added to its tiles.
impl Serialize for Tileset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut form = Form::default();
        match &self.0.source {
            Source::Nothing => return Err(S::Error::custom("a tileset that has no tiles")),
            Source::Image(image, size) => {
                (form.image, form.size) = (Some(image.clone()), Some((*size).into()))
            }
            #[cfg(feature = "tiled")]
            Source::Map(name) => form.map = Some(AssetName(name.clone(), None)),
        }
        for &number in &self.0.changed {
            let kind = self.expect(number);
            if kind.solids == whole(kind) {
                form.solid.push(number);
            } else if !kind.solids.is_empty() {
                let shapes =
                    kind.solids.iter().map(|solid| (solid.shape.clone(), solid.is_one_way));
                form.colliders.insert(number, shapes.collect());
            }
            form.animations
                .extend((!kind.frames.is_empty()).then(|| (number, kind.frames.clone())));
        }
        form.serialize(serializer)
    }
}

/// From the form that it is written in.
impl<'de> Deserialize<'de> for Tileset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Form::deserialize(deserializer)?.tileset().map_err(D::Error::custom)
    }
}

impl Form {
    fn unchanged(&self) -> Option<Tileset> {
        #[cfg(feature = "tiled")]
        if let Some(AssetName(_, Some(map))) = &self.map {
            return Some(map.tileset().clone());
        }
        let (width, height) = self.size.filter(|(width, height)| *width > 0 && *height > 0)?;
        Some(Tileset::new(self.image.as_ref()?, width, height))
    }

    fn tileset(self) -> Result<Tileset, String> {
        let mut tileset =
            self.unchanged().ok_or("a tileset needs an `image`, and a `size` above 0")?;
        let frames = self.animations.values().flatten().map(|(frame, _)| frame);
        let mut numbers = self
            .solid
            .iter()
            .chain(self.colliders.keys())
            .chain(self.animations.keys())
            .chain(frames);
        if let Some(number) = numbers.find(|number| tileset.get(**number).is_none()) {
            return Err(format!("the tileset has no tile {number}"));
        }
        for number in self.solid {
            tileset = tileset.with_change(number, |kind| kind.solids = whole(kind));
        }
        for (number, shapes) in self.colliders {
            let solids = shapes.into_iter().map(|(shape, is_one_way)| Solid { shape, is_one_way });
            tileset = tileset.with_change(number, |kind| kind.solids = solids.collect());
        }
        for (number, frames) in self.animations {
            tileset = tileset.with_change(number, |kind| kind.frames = frames);
        }
        Ok(tileset)
    }
}

#[cfg(feature = "tiled")]
impl Tileset {
    /// Notes what messages call the map that it is of.
    pub(crate) fn of_map(mut self, name: &str) -> Self {
        std::sync::Arc::make_mut(&mut self.0).source = Source::Map(name.into());
        self
    }
}
