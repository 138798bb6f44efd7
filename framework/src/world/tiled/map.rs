use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{BVec2, Vec2};

use super::{MapObject, Properties, reader};
use crate::assets::{Decode, Image, Reading, Versions, impl_asset};
use crate::color::Color;
use crate::draw::BlendMode;
use crate::error::Result;
use crate::geometry::Rect;
use crate::world::tiles::{CellRange, TileLayer};
use crate::world::{TileLayout, Tileset};

/// A map from the Tiled editor, as TMX or JSON, with its tilesets, templates and images. It needs the
/// feature `tiled`. Cloning is cheap.
///
/// [`Context::spawn_map`](crate::Context::spawn_map) makes entities of it. One of its pixels is one
/// logical unit.
///
/// ```
/// # use footlight::{Assets, TiledMap, prelude::*};
/// let assets = Assets::from_files([("cave.tmx", r#"
///     <map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
///       <properties><property name="depth" type="int" value="3"/></properties>
///     </map>"#)]);
/// let cave: TiledMap = assets.load("cave.tmx")?;
/// assert_eq!(cave.bounds().size(), vec2(320.0, 160.0));
/// assert_eq!(cave.properties().get::<u32>("depth")?, 3);
/// # Ok::<(), footlight::Error>(())
/// ```
///
/// Every frame of a tile's animation fills the size of its tile, or of its object. A frame whose tile has been
/// deleted is left out.
#[derive(Clone)]
pub struct TiledMap(Arc<Versions<Arc<MapData>>>);

/// One version of a map.
pub struct MapData {
    pub(crate) name: String,
    pub(crate) layout: TileLayout,
    pub(crate) tileset: Tileset,
    /// The name and first number of each of its tilesets, in order of number.
    #[cfg_attr(not(feature = "paths"), expect(dead_code))]
    pub(crate) tileset_starts: Vec<(String, u32)>,
    #[cfg_attr(not(feature = "paths"), expect(dead_code))]
    pub(crate) cells: CellRange,
    /// From the measure of its objects to its pixels.
    #[cfg(feature = "design")]
    pub(crate) projection: glam::Affine2,
    pub(crate) bounds: Rect,
    pub(crate) background: Option<Color>,
    pub(crate) parallax_origin: Vec2,
    /// From the bottom up, each group before what it holds.
    pub(crate) layers: Vec<Layer>,
    /// Each object's layer and its place in that, by its id.
    pub(super) object_places: OnceLock<BTreeMap<u32, (usize, usize)>>,
    pub(crate) properties: Properties,
    pub(crate) images: Vec<Image>,
    #[cfg_attr(not(any(feature = "__viewer", feature = "design")), expect(dead_code))]
    pub(crate) format: Format,
}

/// How the file was written.
#[cfg_attr(not(feature = "__viewer"), expect(dead_code))]
pub(crate) struct Format {
    pub orientation: String,
    pub is_infinite: bool,
    pub encodings: BTreeSet<String>,
}

pub(crate) struct Layer {
    pub id: u32,
    pub name: String,
    /// The id of its group.
    pub parent: Option<u32>,
    pub offset: Vec2,
    /// With those of its groups.
    pub total_offset: Vec2,
    pub total_parallax: Vec2,
    pub opacity: f32,
    pub tint: Color,
    pub blend_mode: BlendMode,
    pub is_visible: bool,
    pub properties: Properties,
    pub content: Content,
}

pub(crate) enum Content {
    Group,
    Tiles(TileLayer),
    Image { image: Option<Image>, repeats: BVec2 },
    Objects { objects: Vec<MapObject>, is_y_sorted: bool },
}

impl Layer {
    pub fn tiles(&self) -> Option<&TileLayer> {
        if let Content::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    pub fn objects(&self) -> &[MapObject] {
        match &self.content {
            Content::Objects { objects, .. } => objects,
            _ => &[],
        }
    }
}

impl MapData {
    pub(crate) fn object(&self, id: u32) -> Option<&MapObject> {
        self.place_of(id).map(|(layer, place)| &self.layers[layer].objects()[place])
    }

    /// The index of an object's layer, and its place in that.
    pub(crate) fn place_of(&self, id: u32) -> Option<(usize, usize)> {
        let places = self.object_places.get_or_init(|| {
            let layers = self.layers.iter().map(Layer::objects).enumerate();
            let place = |(layer, objects): (usize, &[MapObject])| {
                Vec::from_iter(
                    objects.iter().enumerate().map(|(place, object)| (object.id(), (layer, place))),
                )
            };
            layers.flat_map(place).collect()
        });
        places.get(&id).copied()
    }

    /// The layer with the property `actors`, or else the topmost object layer that is shown.
    #[cfg(feature = "paths")]
    pub(crate) fn actors(&self) -> Option<&Layer> {
        let from_top = self.layers.iter().rev();
        let mut layers = from_top.filter(|layer| matches!(layer.content, Content::Objects { .. }));
        let marked = layers.clone().find(|layer| layer.properties.flag("actors") == Some(true));
        marked.or(layers.find(|layer| layer.is_visible))
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = (&Layer, &MapObject)> {
        self.layers
            .iter()
            .flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)))
    }
}

impl TiledMap {
    /// The file name that messages use.
    pub fn name(&self) -> &str {
        &self.data().name
    }

    /// The rectangle around its grid or, if it is infinite, around the chunks that have tiles.
    pub fn bounds(&self) -> Rect {
        self.data().bounds
    }

    /// Where its cells lie.
    pub fn layout(&self) -> TileLayout {
        self.data().layout
    }

    /// The tiles of all its tilesets.
    pub fn tileset(&self) -> &Tileset {
        &self.data().tileset
    }

    /// Its background colour, if it has one.
    pub fn background(&self) -> Option<Color> {
        self.data().background
    }

    /// The map's own properties.
    pub fn properties(&self) -> &Properties {
        &self.data().properties
    }

    /// The properties of the first layer of this name.
    pub fn layer_properties(&self, name: &str) -> Option<&Properties> {
        self.data().layers.iter().find(|layer| layer.name == name).map(|layer| &layer.properties)
    }

    /// The objects of all its layers, in the file's order.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.data().objects().map(|(_, object)| object)
    }

    pub(crate) fn data(&self) -> &Arc<MapData> {
        self.0.latest()
    }
}

impl_asset!(TiledMap);
crate::inspect::by_path!(TiledMap);

impl Decode for TiledMap {
    type Data = Arc<MapData>;

    fn decode(file: &Reading) -> Result<Arc<MapData>> {
        reader::read(file).map(Arc::new)
    }

    fn images(&self) -> Vec<Image> {
        self.data().images.clone()
    }
}

impl fmt::Debug for TiledMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TiledMap({:?})", self.name())
    }
}
