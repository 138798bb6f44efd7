#[cfg(feature = "prefab")]
mod kind;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use glam::{Affine2, IVec2, Vec2};

use super::cells::MAX_CELL;
use super::layer::{Solidity, TileLayer};
use super::{Tile, TileLayout, Tileset};
use crate::draw::{Canvas, Filter};
use crate::gameplay::Collider;
use crate::geometry::Rect;
use crate::scene::{Activity, Context, Entity, Renderable};
use crate::sprite::Sprite;
#[cfg(feature = "tiled")]
use crate::world::TiledMap;
use crate::{entity, inherit};

/// The collider's bounds, so that they need not follow the edits.
const FAR_AND_WIDE: Rect = Rect::new(-1e9, -1e9, 2e9, 2e9);

/// A [`Sprite`] that shows one layer of tiles, on a grid with no edges.
///
/// Only the chunks on screen are looked at, so a large map costs no more to draw than a small one. If
/// any tile can be solid, it gives itself a [`Collider`] on layer `1`, which follows every edit.
///
/// ```
/// # use footlight::{Tile, TileLayout, TileMap, Tileset, glam::ivec2, prelude::*};
/// # let image = Image::from_fn(32, 16, |_, _| Color::WHITE);
/// const WALL: u32 = 1;
///
/// let tileset = Tileset::new(image, 16, 16).with_solid([WALL]);
/// let mut map = TileMap::new(tileset, TileLayout::orthogonal(vec2(16.0, 16.0)));
/// for x in 0..10 {
///     map.set_tile(ivec2(x, 5), Tile::new(WALL));
/// }
///
/// let dug = map.layout().cell_at(vec2(40.0, 85.0));
/// map.set_tile(dug, None);
/// assert_eq!(map.tile(ivec2(2, 5)), None);
/// ```
#[doc(alias("TileMapLayer"))]
pub struct TileMap {
    sprite: Sprite,
    /// Shared with the collider.
    layer: Rc<RefCell<TileLayer>>,
    /// The map and the id of the layer that it was made from.
    #[cfg(feature = "tiled")]
    source: Option<(TiledMap, u32)>,
    filter: Filter,
    milliseconds: u64,
    /// What time scales have added to the scene's time, up to when it was last updated.
    seconds_ahead: f64,
    updated_at: f64,
    has_given_collider: bool,
    /// Kept for its memory.
    in_order: RefCell<Vec<(Vec2, IVec2, Tile)>>,
}

impl TileMap {
    /// An empty one, with [`Filter::Nearest`]. A tile stands on the bottom left corner of its cell, and
    /// can be larger than that.
    pub fn new(tileset: Tileset, layout: TileLayout) -> Self {
        Self::from_layer(TileLayer::new(tileset, layout))
    }

    pub(crate) fn from_layer(layer: TileLayer) -> Self {
        Self {
            sprite: Sprite::new(),
            layer: Rc::new(layer.into()),
            #[cfg(feature = "tiled")]
            source: None,
            filter: Filter::Nearest,
            milliseconds: 0,
            seconds_ahead: 0.0,
            updated_at: 0.0,
            has_given_collider: false,
            in_order: RefCell::default(),
        }
    }

    /// Sets the filter while building.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Makes the whole of every cell that has a tile solid, whatever the tileset says.
    #[must_use]
    pub fn solid(self) -> Self {
        self.layer.borrow_mut().solidity = Solidity::EveryCell;
        self
    }

    /// Where its cells lie.
    pub fn layout(&self) -> TileLayout {
        self.layer.borrow().layout
    }

    /// Its tiles.
    pub fn tileset(&self) -> Tileset {
        self.layer.borrow().tileset.clone()
    }

    /// What a cell holds.
    pub fn tile(&self, cell: IVec2) -> Option<Tile> {
        self.layer.borrow().cells.get(cell)
    }

    /// Puts a tile in a cell, or empties it with `None`.
    ///
    /// # Panics
    /// If the tileset has no such tile, or the cell is more than 1,048,576 from the origin.
    #[track_caller]
    pub fn set_tile(&mut self, cell: IVec2, tile: impl Into<Option<Tile>>) {
        let (mut layer, tile) = (self.layer.borrow_mut(), tile.into());
        if let Some(tile) = tile {
            let is_near = cell.min_element() >= -MAX_CELL && cell.max_element() <= MAX_CELL;
            assert!(is_near, "the cell {cell} is more than {MAX_CELL} from the origin");
            layer.has_animations |= !layer.tileset.expect(tile.number()).frames.is_empty();
        }
        layer.cells.set(cell, tile);
        self.has_given_collider = false;
    }

    #[cfg(feature = "paths")]
    pub(crate) fn layer(&self) -> std::cell::Ref<'_, TileLayer> {
        self.layer.borrow()
    }

    /// Each hook does this, so that a subclass can replace any, and a game can assign a new map.
    pub(crate) fn give_collider(&mut self, cx: &mut Context) {
        if std::mem::replace(&mut self.has_given_collider, true) {
            return;
        }
        if self.layer.borrow().has_solids() || cx.has_component::<Collider>(cx.me()) {
            let layer = Rc::clone(&self.layer);
            let collider = Collider::from_parts(FAR_AND_WIDE, move |area, add| {
                layer.borrow().for_each_solid_near(area, |solid| add(solid.collider()));
            })
            .solid()
            .kept_by_owner();
            match cx.component_mut::<Collider>(cx.me()) {
                Some(old) => *old = collider.with_layers(old.layers()).with_mask(old.mask()),
                None => cx.attach(cx.me(), collider.with_mask(0)),
            }
        }
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for TileMap {
    fn on_attach(&mut self, cx: &mut Context) {
        (self.updated_at, self.has_given_collider) = (cx.elapsed(), false);
        #[cfg(feature = "paths")]
        crate::world::roster::Roster::<Self>::join(cx);
        self.give_collider(cx);
    }

    #[always]
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        self.give_collider(cx);
        Activity::Asleep
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.give_collider(cx);
        // From the scene's time, so that all layers keep step.
        let since = cx.elapsed() - std::mem::replace(&mut self.updated_at, cx.elapsed());
        self.seconds_ahead += since * f64::from(cx.time_scale(cx.me()) - 1.0);
        self.milliseconds = ((cx.elapsed() + self.seconds_ahead) * 1e3).round() as u64;
        if self.layer.borrow().has_animations { Activity::Awake } else { Activity::Asleep }
    }
}

#[inherit]
impl Renderable for TileMap {
    fn render(&self, canvas: &mut Canvas) {
        let (layer, mut in_order) = (self.layer.borrow(), self.in_order.borrow_mut());
        let visible = canvas.visible_rect();
        layer.for_each_near(visible, |cell, tile| {
            in_order.push((layer.layout.box_of(cell).min * layer.order, cell, tile))
        });
        in_order.sort_unstable_by(|(a, ..), (b, ..)| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        for (_, cell, tile) in in_order.drain(..) {
            let Some(kind) = layer.tileset.get(tile.number()) else { continue };
            let Some(frame) = layer.tileset.shown(kind, self.milliseconds) else { continue };
            let placement = layer.placement(cell, tile, kind.room, frame)
                * Affine2::from_scale(frame.part.size());
            if Rect::new(0.0, 0.0, 1.0, 1.0).transformed(placement).overlaps(visible) {
                canvas.tile(&frame.image, frame.part, placement, self.filter);
            }
        }
    }

    fn bounds(&self) -> Rect {
        self.layer.borrow().bounds()
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileMap")
            .field("layout", &self.layout())
            .field("tileset", &self.tileset())
            .finish_non_exhaustive()
    }
}
