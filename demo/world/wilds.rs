use footlight::prelude::*;
use footlight::{Factory, Inspect, Prefab, TiledMap, World};

use super::{Ember, FIELD, Hero};
use crate::lizards::{Lizard, LizardMind};
use crate::night::Tally;
use crate::{flourishes, res};

/// Inside the trees.
const MEADOW: Rect = Rect::new(76.0, 96.0, 616.0, 348.0);
const FEWEST_EMBERS: usize = 8;
const MOST_LIZARDS: u32 = 30;
/// Nothing appears nearer to the hero.
const FAIR_DISTANCE: f32 = 150.0;
const SECONDS_BETWEEN_ARRIVALS: f32 = 1.0;

/// Keeps embers falling on the field, and brings ever more lizards out of the trees.
#[derive(Inspect)]
pub struct Wilds {
    hero: Handle<Hero>,
    #[inspect(skip)]
    lizard: Prefab,
    #[inspect(skip)]
    old_lizard: Prefab,
    #[inspect(skip)]
    ember_places: Vec<Vec2>,
    #[inspect(state)]
    seconds_waited: f32,
}

impl Wilds {
    pub fn new(hero: Handle<Hero>, factory: &Factory) -> footlight::Result<Self> {
        let map: TiledMap = res::maps::FIELD_TMX.load()?;
        let embers = map.objects().filter(|object| object.class() == "Ember");
        Ok(Self {
            hero,
            lizard: factory.load("prefabs/lizard.ron")?,
            old_lizard: factory.load("prefabs/old_lizard.ron")?,
            ember_places: embers.map(|ember| ember.position()).collect(),
            seconds_waited: 0.0,
        })
    }

    fn is_fair(&self, place: Vec2, cx: &Context) -> bool {
        cx[self.hero].position().distance(place) > FAIR_DISTANCE
    }

    fn drop_ember(&self, layer: EntityId, cx: &mut Context) {
        let is_free = |place: Vec2| cx.all::<Ember>().all(|(_, ember)| ember.position() != place);
        let places = self.ember_places.iter().copied();
        let places =
            Vec::from_iter(places.filter(|place| is_free(*place) && self.is_fair(*place, cx)));
        if let Some(&place) = cx.random().pick(&places) {
            cx.add_to(layer, Ember::new().at(place).with_animation(Tween::fade_in(0.6)));
            flourishes::burst(cx, place, 8);
        }
    }

    fn bring_lizard(&self, layer: EntityId, cx: &mut Context) {
        let (along, side) = (cx.random().range(0.0..1.0), cx.random().below(4));
        let (x, y) = [(0.0, along), (1.0, along), (along, 0.0), (along, 1.0)][side];
        let place = MEADOW.point(Anchor::new(x, y));
        if self.is_fair(place, cx) {
            let kind = if cx.random().chance(0.2) { &self.old_lizard } else { &self.lizard };
            let lizard = cx.spawn(kind, layer, place);
            cx[lizard].expect::<dyn Animatable>().add_animation(Tween::fade_in(0.6));
            cx.link_drone(lizard, LizardMind);
        }
    }
}

/// It goes by the clock, so a visit to the village brings no relief.
fn lizards_due(cx: &Context) -> u32 {
    let (night, time) = (cx.shared::<Tally>().night(), cx.shared::<World>().time());
    let minutes = |hour: u32, minute: u32| 60 * hour + minute;
    let now = minutes(24 * time.day() + time.hour(), time.minute());
    // A minute of the clock is a second of play.
    let seconds = now.saturating_sub(minutes(night.begins.0, night.begins.1));
    (night.lizards + (seconds as f32 / night.seconds_per_lizard) as u32).min(MOST_LIZARDS)
}

impl Drone for Wilds {
    fn fixed_update(&mut self, _: DroneId, cx: &mut Context) {
        self.seconds_waited += cx.dt();
        let is_due = self.seconds_waited >= SECONDS_BETWEEN_ARRIVALS
            && cx.shared::<World>().area() == Some(FIELD);
        let Some(layer) = cx.parent(self.hero).filter(|_| is_due) else { return };
        self.seconds_waited = 0.0;
        if cx.count::<Ember>() < FEWEST_EMBERS {
            self.drop_ember(layer, cx);
        }
        if cx.all_with::<Lizard>().count() < lizards_due(cx) as usize {
            self.bring_lizard(layer, cx);
        }
    }
}
