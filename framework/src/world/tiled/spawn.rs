//! Makes entities of a map, and brings them up to date when it is saved again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec2;

use super::image_layer::ImageLayer;
use super::map::{Content, Layer, MapData};
use super::placing::Placing;
use super::{MapObject, TiledMap};
use crate::draw::Filter;
use crate::entity;
use crate::error::Result;
use crate::prefab::{Factory, Instances, Peers, Recipe, Recipes};
use crate::scene::{
    AssetsReloaded, Context, Entity, EntityExt, EntityId, Handle, Propagation, Renderable,
    Transformable,
};
use crate::sprite::{Group, Sprite};
use crate::world::{Parallax, TileMap};

impl Context<'_> {
    /// Adds a map under `parent`, and returns the [`Group`] that holds it. Its background colour, if it has
    /// one, becomes the scene's. It needs the feature `tiled`.
    ///
    /// Each layer becomes an entity with the layer's name: a [`TileMap`] for tiles, and a `Group` for
    /// objects or other layers. Each object becomes one with its name and a [`MapObject`]. If its class
    /// is `Lizard`, it is made from `prefabs/lizard.ron`, or else from the factory's kind of that name,
    /// with its properties as parameters. The manual's page on maps has the rules.
    ///
    /// ```
    /// # use footlight::{Assets, Factory, TiledMap, prelude::*};
    /// let assets = Assets::from_files([
    ///     ("prefabs/rat.ron", r#"TextSprite(text: "r", components: [Health(max: 5)])"#),
    ///     ("cellar.tmx", r#"
    ///         <map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16">
    ///           <objectgroup name="Vermin"><object name="king" type="Rat" x="40" y="24">
    ///             <properties><property name="Health.max" type="int" value="50"/></properties>
    ///           </object></objectgroup>
    ///         </map>"#),
    /// ]);
    /// let cellar: TiledMap = assets.load("cellar.tmx")?;
    ///
    /// let mut scene = Scene::new();
    /// scene.with_context(|cx| cx.spawn_map(cellar, cx.root(), &Factory::new(assets)))?;
    /// let king = scene.named("king").unwrap();
    /// assert_eq!(scene.component::<Health>(king).unwrap().max(), 50.0);
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// A tile object with no prefab or kind plays its tile's animation. When the map is reloaded, its layers keep their
    /// entities.
    ///
    /// # Errors
    /// If an object's prefab, properties or drone are not right. Nothing is added then.
    #[track_caller]
    pub fn spawn_map(
        &mut self,
        map: impl Into<TiledMap>,
        parent: impl Into<EntityId>,
        factory: &Factory,
    ) -> Result<EntityId> {
        let map = map.into();
        let checked = MapRoot::check(map.clone(), Some(factory))?;
        if let Some(color) = map.background() {
            self.set_background(color);
        }
        Ok(checked.spawn(self, parent.into(), &BTreeSet::new()).id())
    }
}

pub(crate) struct MapRoot {
    group: Group,
    pub map: TiledMap,
    /// Without one, every object is plain.
    factory: Option<Factory>,
    pub spawned: SpawnedMap,
}

/// The entities that were made of one version of a map, by the ids that they have in it.
#[derive(Clone)]
pub(crate) struct SpawnedMap {
    pub version: Arc<MapData>,
    pub layers: BTreeMap<u32, EntityId>,
    /// `None` for one that was left out.
    pub objects: BTreeMap<u32, (MapObject, Option<EntityId>)>,
}

/// A map that can be spawned without fail.
pub(crate) struct CheckedMap {
    root: MapRoot,
    recipes: Vec<Recipe>,
}

impl CheckedMap {
    pub fn spawn(
        self,
        cx: &mut Context,
        parent: EntityId,
        left_out: &BTreeSet<u32>,
    ) -> Handle<MapRoot> {
        let mut spawned = self.root.spawned.clone();
        let gone = spawned.version.objects().filter(|(_, object)| left_out.contains(&object.id()));
        spawned.objects = gone.map(|(_, object)| (object.id(), (object.clone(), None))).collect();
        let map = self.root.map.clone();
        let root = cx.add_to(parent, self.root);
        spawned.update(&map, root.id(), self.recipes, false, cx);
        if let Some(root) = cx.get_mut(root) {
            root.spawned = spawned;
        }
        root
    }
}

impl MapRoot {
    pub fn check(map: TiledMap, factory: Option<&Factory>) -> Result<CheckedMap> {
        let version = Arc::clone(map.data());
        let recipes = recipes(&version, factory)?;
        let spawned = SpawnedMap { version, layers: BTreeMap::new(), objects: BTreeMap::new() };
        let root = Self { group: Group::new(), map, factory: factory.cloned(), spawned };
        Ok(CheckedMap { root, recipes })
    }

    /// A reset also undoes what play has done to its objects.
    pub fn follow_file(&mut self, is_reset: bool, cx: &mut Context) {
        if Arc::ptr_eq(self.map.data(), &self.spawned.version) && !is_reset {
            return;
        }
        match recipes(self.map.data(), self.factory.as_ref()) {
            Ok(recipes) => {
                self.spawned.version = Arc::clone(self.map.data());
                self.spawned.update(&self.map, cx.me(), recipes, is_reset, cx);
            }
            Err(error) => log::error!("{error}; the last good version stays"),
        }
    }
}

#[entity(extends(group: Group))]
impl Entity for MapRoot {
    fn on_attach(&mut self, cx: &mut Context) {
        // Before prefabs' copies follow their files, so that no object is made afresh twice.
        self.listen(cx, 3, |root, _: &mut AssetsReloaded, cx| {
            root.follow_file(false, cx);
            Propagation::Continue
        });
    }
}

/// One for each object, in order.
fn recipes(map: &MapData, factory: Option<&Factory>) -> Result<Vec<Recipe>> {
    let mut recipes = factory.map(Recipes::new);
    let recipe = |(_, object): (_, &MapObject)| {
        let properties = object.properties();
        recipes.as_mut().map_or(Ok(Recipe::Plain(None)), |recipes| {
            recipes.get(&properties.owner, object.class(), &properties.values)
        })
    };
    map.objects().map(recipe).collect()
}

impl SpawnedMap {
    /// The entity that an object was given, which may since have been removed.
    #[cfg(feature = "paths")]
    pub fn entity_of(&self, id: u32) -> Option<EntityId> {
        self.objects.get(&id)?.1
    }

    /// Whether an object's entity is still there.
    #[cfg(feature = "paths")]
    pub fn has_object(&self, id: u32, cx: &Context) -> bool {
        self.entity_of(id).is_some_and(|entity| cx.contains(entity))
    }

    /// Layers keep their entities, with whatever the game has put in them. So do objects that keep their class.
    fn update(
        &mut self,
        file: &TiledMap,
        root: EntityId,
        recipes: Vec<Recipe>,
        is_reset: bool,
        cx: &mut Context,
    ) {
        let map = Arc::clone(&self.version);
        let is_smooth = map.properties.flag("smooth") == Some(true);
        let filter = if is_smooth { Filter::Linear } else { Filter::Nearest };
        let mut old_layers = std::mem::take(&mut self.layers);
        for layer in &map.layers {
            let parent = layer.parent.map_or(root, |group| self.layers[&group]);
            let gets_no_hook = old_layers.contains_key(&layer.id) || cx.is_ending();
            let id = put_layer(file, layer, filter, parent, &mut old_layers, cx);
            if gets_no_hook && cx.is_a::<TileMap>(id) {
                cx.lend(id.cast::<TileMap>(), TileMap::give_collider);
            }
            cx.detach::<Parallax>(id);
            if layer.total_parallax != Vec2::ONE && !matches!(layer.content, Content::Group) {
                let origin = map.parallax_origin - (layer.total_offset - layer.offset);
                cx.attach(id, Parallax::new(layer.total_parallax).with_origin(origin));
            }
            self.layers.insert(layer.id, id);
        }

        let mut old_objects = std::mem::take(&mut self.objects);
        let mut heirs = BTreeMap::new();
        for ((_, object), recipe) in map.objects().zip(&recipes) {
            let Some((old, entity)) = old_objects.get(&object.id()) else { continue };
            let can_change = |entity: EntityId| {
                let is_prefab = matches!(recipe, Recipe::Prefab(_));
                cx.contains(entity)
                    && old.class() == object.class()
                    && Instances::has(cx, entity) == is_prefab
            };
            if (old == object && !is_reset) || entity.is_some_and(can_change) {
                heirs.extend(old_objects.remove_entry(&object.id()));
            }
        }
        let (ids, by_name) = reserve_ids(&map, &recipes, &heirs, cx);
        for ((layer, object), recipe) in map.objects().zip(recipes) {
            let peers = Peers { own: ids.get(&object.id()).copied(), by_name: &by_name };
            let placing = Placing { object, layer: self.layers[&layer.id], filter, peers };
            let entity = match heirs.remove(&object.id()) {
                Some((old, entity)) => entity.inspect(|&entity| {
                    let _ = cx.reparent(entity, placing.layer);
                    if old != *object || is_reset {
                        placing.renew(entity, &old, recipe, is_reset, cx);
                    }
                }),
                None => Some(placing.add(recipe, cx)),
            };
            self.objects.insert(object.id(), (object.clone(), entity));
        }
        for entity in old_objects.into_values().filter_map(|(_, entity)| entity) {
            cx.remove(entity);
        }
        for layer in old_layers.into_values() {
            // All that is left in it is the game's own.
            for child in Vec::from_iter(cx.children(layer)) {
                let _ = cx.reparent(child, root);
            }
            cx.remove(layer);
        }
    }
}

/// The entities of the objects that others refer to: by their own ids, and by the names or numbers that those give.
fn reserve_ids(
    map: &MapData,
    recipes: &[Recipe],
    heirs: &BTreeMap<u32, (MapObject, Option<EntityId>)>,
    cx: &mut Context,
) -> (BTreeMap<u32, EntityId>, BTreeMap<String, EntityId>) {
    let (mut wanted, mut ids, mut by_name) = (
        BTreeSet::from_iter(recipes.iter().flat_map(Recipe::names)),
        BTreeMap::new(),
        BTreeMap::new(),
    );
    for (_, object) in map.objects() {
        if wanted.is_empty() {
            break;
        }
        for name in [object.name(), &format!("#{}", object.id())]
            .into_iter()
            .filter_map(|name| wanted.take(name))
        {
            let entity = match heirs.get(&object.id()) {
                Some((_, kept)) => kept.unwrap_or_else(|| cx.dead_id()),
                None => *ids.entry(object.id()).or_insert_with(|| cx.reserve_id()),
            };
            by_name.insert(name, entity);
        }
    }
    (ids, by_name)
}

fn put_layer(
    file: &TiledMap,
    layer: &Layer,
    filter: Filter,
    parent: EntityId,
    old: &mut BTreeMap<u32, EntityId>,
    cx: &mut Context,
) -> EntityId {
    fn put<T: Transformable + Renderable>(
        new: T,
        layer: &Layer,
        parent: EntityId,
        old: &mut BTreeMap<u32, EntityId>,
        cx: &mut Context,
    ) -> EntityId {
        let mut new = new.at(layer.offset).with_alpha(layer.opacity).with_tint(layer.tint);
        new.set_blend_mode(layer.blend_mode);
        new.set_visible(layer.is_visible);
        let id = match old.get(&layer.id).and_then(|id| Some((*id, cx.get_mut(id.cast::<T>())?))) {
            Some((id, entity)) => {
                *entity = new;
                old.remove(&layer.id);
                let _ = cx.reparent(id, parent);
                id
            }
            None => cx.add_to(parent, new).id(),
        };
        cx.set_name(id, &layer.name);
        id
    }

    match &layer.content {
        Content::Tiles(tiles) => put(
            TileMap::from_layer(tiles.clone()).with_source(file, layer.id).with_filter(filter),
            layer,
            parent,
            old,
            cx,
        ),
        Content::Image { image: Some(image), repeats } => {
            let (sprite, image) = (Sprite::new(), image.clone());
            put(ImageLayer { sprite, image, repeats: *repeats, filter }, layer, parent, old, cx)
        }
        Content::Objects { is_y_sorted: true, .. } => {
            put(Group::y_sorted(), layer, parent, old, cx)
        }
        Content::Group | Content::Image { .. } | Content::Objects { .. } => {
            put(Group::new(), layer, parent, old, cx)
        }
    }
}

mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for MapRoot {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| {
                let (map, factory) =
                    (arguments.take::<TiledMap>("map")?, arguments.factory.downcast_ref().cloned());
                let spawned = SpawnedMap {
                    version: Arc::clone(map.data()),
                    layers: BTreeMap::new(),
                    objects: BTreeMap::new(),
                };
                Ok(Self { group: Group::new(), map, factory, spawned })
            });
            fields!(kind, |root| {
                /// The map whose layers are its children.
                state map: TiledMap => root.map.clone(), (root.spawned.version, root.map) = (Arc::clone(map.data()), map);
                /// The entity of each layer, by its id.
                state layers: BTreeMap<u32, EntityId> => root.spawned.layers;
                /// The entity of each object, by its id.
                state objects: Vec<(u32, Option<EntityId>)> => root.spawned.objects.iter().map(|(id, (_, entity))| (*id, *entity)).collect(), {
                    let object = |(id, entity)| (id, (MapObject::of(&root.map, id), entity));
                    root.spawned.objects = objects.into_iter().map(object).collect();
                };
            })
            .check(|root| {
                // An update may have added layers, which have no entities.
                for layer in &root.spawned.version.layers {
                    root.spawned.layers.entry(layer.id).or_insert(EntityId::nobody(1));
                }
                Ok(())
            })
            .entity()
        }
    }
}
