//! Reads a world's file, and what must be known of each area while it is not loaded.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::doors::{Door, Doors};
use super::prop::Prop;
use super::route::Location;
use super::time::{MINUTES_PER_DAY, parse_time_of_day};
use crate::assets::{Assets, Decode, Image, Reading, Versions, impl_asset, text};
use crate::error::no_such;
use crate::error::{Error, ErrorKind, Result, suggestion};
use crate::geometry::Positive;
use crate::geometry::{Rect, Shape};
use crate::prefab::{Record, Span};
use crate::world::NavGrid;
use crate::world::{MapObject, Properties, TiledMap};

const MAX_AREAS: usize = 10_000;
const MAX_DOORS_PER_AREA: usize = 128;
const MAX_NPCS: usize = 100_000;
const DEFAULT_START: f64 = 8.0 * 60.0;
const DEFAULT_SPEED: f32 = 48.0;

/// What a `world.ron` says: the areas, and who lives in them by what schedule. It needs the feature
/// `paths`. Pass it to [`World::new`](crate::World::new).
///
/// Loading it reads each area's map once, and keeps only its doors, its named places, where its objects
/// stand and a grid of where one can walk.
///
/// ```
/// # use footlight::{Assets, Factory, World, WorldPlan};
/// # let farm = r#"<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"/>"#;
/// let assets = Assets::from_files([
///     ("world.ron", r#"(starts_at: "06:30", areas: {"farm": "farm.tmx"})"#),
///     ("farm.tmx", farm),
/// ]);
/// let plan: WorldPlan = assets.load("world.ron")?;
/// let world = World::new(plan, Factory::new(assets))?;
/// assert_eq!(world.time().to_string(), "06:30");
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone)]
pub struct WorldPlan(Arc<Versions<Arc<Plan>>>);

/// One version of a plan.
pub struct Plan {
    pub(super) name: String,
    pub(super) assets: Assets,
    /// In minutes since midnight.
    pub(super) start: f64,
    pub(super) minutes_per_second: f64,
    /// In order of name.
    pub(super) areas: Vec<Area>,
    pub(super) doors: Doors,
    pub(super) people: Vec<Person>,
    pub(super) people_by_name: BTreeMap<String, usize>,
    /// The class and properties of each object that differs from all before it.
    pub(super) kinds_of_object: Vec<(String, Properties)>,
}

pub(super) struct Area {
    pub name: String,
    pub map: String,
    /// With the map's tiles, and with the solids that it gives its objects as well.
    pub floor: Arc<NavGrid>,
    pub grid: Arc<NavGrid>,
    pub props: Vec<Prop>,
    /// `None` for a name that several objects have.
    places: BTreeMap<String, Option<Vec2>>,
}

pub(super) struct Person {
    pub name: String,
    /// As RON.
    pub prefab: String,
    /// In units for each second of play.
    pub speed: f32,
    /// In order of time, and never empty.
    pub schedule: Vec<Appointment>,
}

pub(super) struct Appointment {
    pub minute: f64,
    pub place: String,
    pub location: Location,
}

impl Plan {
    fn read(file: &Reading) -> Result<Self> {
        let source = Span::of_text(file.name(), text::decode(file.name(), file.bytes())?, true)?;
        let mut world = Record::read(&source)?;
        world.refuse_all_but(&["starts_at", "seconds_per_day", "areas", "npcs"])?;
        let time = |span: &Span| {
            parse_time_of_day(&span.parse::<String>()?).map_err(|cause| span.error(cause))
        };
        let start = world.get("starts_at").map_or(Ok(DEFAULT_START), time)?;
        let seconds_per_day =
            positive(&world, "seconds_per_day")?.map_or(MINUTES_PER_DAY, f64::from);
        if seconds_per_day < 1.0 {
            return Err(world.require("seconds_per_day")?.error("a day takes at least 1 second"));
        }
        let mut plan = Self {
            name: file.name().into(),
            assets: file.assets().clone(),
            start,
            minutes_per_second: MINUTES_PER_DAY / seconds_per_day,
            areas: Vec::new(),
            doors: Doors::default(),
            people: Vec::new(),
            people_by_name: BTreeMap::new(),
            kinds_of_object: Vec::new(),
        };
        let npcs = world.take_items("npcs")?;
        if npcs.len() > MAX_NPCS {
            return Err(source.too_large(format!("a world can have at most {MAX_NPCS} NPCs")));
        }
        plan.add_areas(file, world.require("areas")?)?;
        npcs.iter().try_for_each(|npc| plan.add_person(npc))?;
        Ok(plan)
    }

    fn add_areas(&mut self, file: &Reading, areas: &Span) -> Result<()> {
        let mut entries = areas.entries()?;
        if entries.len() > MAX_AREAS {
            return Err(areas.too_large(format!("a world can have at most {MAX_AREAS} areas")));
        }
        entries.sort_by(|(a, _), (b, _)| a.cmp(b));
        // The last map is held while the next is read, so that the images that they share are decoded once.
        let (mut doors, mut _last_map) = (Vec::new(), None);
        let mut kinds = BTreeMap::new();
        for (name, path) in entries {
            if name.contains('/') || self.areas.last().is_some_and(|last| last.name == name) {
                let cause = format!("the area {name:?} is listed twice, or has a `/` in its name");
                return Err(path.error(cause));
            }
            let map = file.resolve(&path.parse::<String>()?).map_err(|error| path.error(error))?;
            let loaded: TiledMap = file.assets().load(&map)?;
            let (mut places, mut props, doors_before) = (BTreeMap::new(), Vec::new(), doors.len());
            for (layer, object) in loaded.data().objects() {
                let key = format!("{} {:?}", object.class(), object.properties().values);
                let kind = *kinds.entry(key).or_insert_with(|| {
                    self.kinds_of_object.push((object.class().into(), object.properties().clone()));
                    self.kinds_of_object.len() - 1
                });
                let prop = Prop::new(object, layer.total_offset, kind);
                let placement = Affine2::from_angle_translation(prop.rotation, prop.position);
                let position = placement.transform_point2(middle(object));
                if !object.name().is_empty() {
                    let place = places.entry(object.name().into());
                    place.and_modify(|place| *place = None).or_insert(Some(position));
                }
                if prop.is_door {
                    let pieces = object.0.outline.pieces().into_iter();
                    let mut shapes =
                        Vec::from_iter(pieces.map(|piece| piece.transformed(placement)));
                    let reach = loaded.layout().cell_size().min_element() / 2.0;
                    shapes.extend(shapes.is_empty().then(|| Shape::circle(position, reach)));
                    let at = Location { area: self.areas.len(), position };
                    let door = Door { at, to: at, object: object.id(), shapes };
                    doors.push((door, object.properties().clone()));
                }
                props.push(prop);
            }
            if doors.len() - doors_before > MAX_DOORS_PER_AREA {
                let cause = format!("an area can have at most {MAX_DOORS_PER_AREA} doors");
                return Err(Error::new(ErrorKind::TooLarge, loaded.name(), cause));
            }
            let floor = Arc::new(NavGrid::of_map(loaded.data())?);
            let solids = Vec::from_iter(props.iter().flat_map(|prop| prop.placed_solids(None)));
            let grid = Arc::new(floor.with_solids(&solids));
            self.areas.push(Area { name, map, floor, grid, props, places });
            _last_map = Some(loaded);
        }
        let doors = doors.into_iter().map(|(door, properties)| {
            let to = self.find(&properties.get::<String>("to")?);
            Ok(Door { to: to.map_err(|cause| properties.error(cause))?, ..door })
        });
        self.doors = Doors::new(doors.collect::<Result<_>>()?, &self.areas);
        Ok(())
    }

    fn add_person(&mut self, span: &Span) -> Result<()> {
        let npc = Record::read(span)?;
        npc.refuse_all_but(&["name", "prefab", "speed", "schedule"])?;
        let name: String = npc.require("name")?.parse()?;
        let mut schedule = Vec::<Appointment>::new();
        for (time, goal) in npc.require("schedule")?.entries()? {
            let minute = parse_time_of_day(&time).map_err(|cause| goal.error(cause))?;
            let place: String = goal.parse()?;
            if schedule.iter().any(|other| other.minute == minute) {
                return Err(goal.error(format!("{name} has two places to go at {time}")));
            }
            let location = self.find(&place).map_err(|cause| goal.error(cause))?;
            schedule.push(Appointment { minute, place, location });
        }
        schedule.sort_by(|a, b| a.minute.total_cmp(&b.minute));
        if schedule.is_empty() {
            return Err(span.error(format!("{name}'s schedule needs at least one place")));
        }
        if self.people_by_name.insert(name.clone(), self.people.len()).is_some() {
            return Err(span.error(format!("there are two NPCs named {name:?}")));
        }
        let prefab = npc.require("prefab")?.text();
        let prefab =
            if prefab.starts_with('"') { format!("(extends: {prefab})") } else { prefab.into() };
        let speed = positive(&npc, "speed")?.unwrap_or(DEFAULT_SPEED);
        self.people.push(Person { name, prefab, speed, schedule });
        Ok(())
    }

    pub(super) fn area_named(&self, name: &str) -> Result<usize, String> {
        let found = self.areas.binary_search_by(|area| area.name.as_str().cmp(name));
        found.map_err(|_| no_such("area", name, self.areas.iter().map(|area| &area.name)))
    }

    /// The location of `area/object`.
    pub(super) fn find(&self, place: &str) -> Result<Location, String> {
        let (area, name) = place
            .split_once('/')
            .ok_or(format!("{place:?} is not a place such as \"area/object\""))?;
        let area = self.area_named(area)?;
        let Area { map, places, .. } = &self.areas[area];
        match places.get(name) {
            Some(&Some(position)) => Ok(Location { area, position }),
            Some(None) => Err(format!("{map} has several objects named `{name}`")),
            None => {
                let hint = suggestion(name, places.keys().map(String::as_str));
                Err(format!("{map} has no object named `{name}`{hint}"))
            }
        }
    }
}

fn positive(record: &Record, field: &str) -> Result<Option<f32>> {
    match record.parse(field)? {
        Some(Positive(f32::INFINITY)) => {
            Err(record.require(field)?.error(format!("`{field}` is too large")))
        }
        number => Ok(number.map(|Positive(number)| number)),
    }
}

/// Of its shape, from its position.
fn middle(object: &MapObject) -> Vec2 {
    let Some(&first) = object.points().first() else { return Vec2::ZERO };
    let around =
        |all: Rect, point: &Vec2| Rect { min: all.min.min(*point), max: all.max.max(*point) };
    object.points().iter().fold(Rect { min: first, max: first }, around).center()
}

impl WorldPlan {
    pub(super) fn data(&self) -> &Arc<Plan> {
        self.0.latest()
    }
}

impl_asset!(WorldPlan);

impl Decode for WorldPlan {
    type Data = Arc<Plan>;
    const RELOAD_ORDER: Option<u8> = Some(2);

    fn decode(file: &Reading) -> Result<Arc<Plan>> {
        Plan::read(file).map(Arc::new)
    }

    fn images(&self) -> Vec<Image> {
        Vec::new()
    }
}

impl fmt::Debug for WorldPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WorldPlan({:?})", self.data().name)
    }
}
