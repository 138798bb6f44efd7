use footlight::prelude::*;
use footlight::{Inspect, MapObject, Npc, World};

use super::Hero;
use super::dusk::firelight;
use super::facing::Facing;
use super::speech::Speech;
use super::talk;
use crate::res;

const EARSHOT: f32 = 22.0;
const SECONDS_OF_TALK: f32 = 3.0;

/// The look of an NPC. The world walks it, and it stops for a word with a hero who stands beside it.
#[derive(Inspect)]
#[inspect(new = Self::new())]
pub struct Villager {
    #[inspect(base)]
    sprite: ImageSprite,
    /// What its tags in villagers.json begin with.
    look: String,
    /// Which way it faces, and whether it walks.
    #[inspect(state)]
    pose: Option<(Facing, bool)>,
    /// Until the hero has been away.
    #[inspect(state)]
    has_spoken: bool,
}

/// The event that ends a villager's stop.
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct WalkOn;

impl Villager {
    fn new() -> Self {
        let sprite = ImageSprite::from_sheet(res::VILLAGERS_JSON).with_filter(Filter::Nearest);
        let sprite = sprite.with_anchor(Anchor::new(0.5, 22.0 / 24.0));
        Self { sprite, look: "farmer".into(), pose: None, has_spoken: false }
    }

    fn take_pose(&mut self, facing: Facing, is_walking: bool) {
        if self.pose.replace((facing, is_walking)) == Some((facing, is_walking)) {
            return;
        }
        let tag = format!("{} {}", self.look, facing.word());
        if is_walking {
            self.set_animation(ImageAnimation::named(tag));
        } else {
            self.clear_animations();
            self.goto_frame_named(&format!("{tag} 0"));
        }
    }

    fn follow_walk(&mut self, cx: &Context) {
        let Some(npc) = cx.component::<Npc>(cx.me()) else { return };
        let to_hero =
            cx.find::<Hero>("hero").map_or(Vec2::ZERO, |hero| hero.position() - self.position());
        let way = if npc.is_stopped() { to_hero } else { npc.velocity() };
        let facing = Facing::along(way).or_else(|| facing_of_place(npc, cx));
        self.set_flip_x(way.x < 0.0);
        self.take_pose(facing.unwrap_or(Facing::Down), npc.velocity() != Vec2::ZERO);
    }

    fn greet_hero(&mut self, cx: &mut Context) {
        self.has_spoken &= Hero::is_within(EARSHOT, self.position(), cx);
        let is_addressed = Hero::is_within(EARSHOT, self.position(), cx)
            && cx.find::<Hero>("hero").is_some_and(|hero| !hero.is_walking());
        if self.has_spoken || !is_addressed || cx.named(Speech::NAME).is_some() {
            return;
        }
        let Some(npc) = cx.component_mut::<Npc>(cx.me()) else { return };
        npc.set_stopped(true);
        self.has_spoken = true;
        let name = npc.name().to_owned();
        match talk::greeting(&name, cx) {
            Ok(words) => Speech::add(cx, cx.me(), &cx.tr(&name), &words, SECONDS_OF_TALK),
            Err(error) => cx.fail(error),
        }
        cx.swap_component::<Delay<WalkOn>>(cx.me(), Delay::new(WalkOn, SECONDS_OF_TALK));
    }
}

/// A seat has the property `faces`.
fn facing_of_place(npc: &Npc, cx: &Context) -> Option<Facing> {
    let (_, place) = cx.shared::<World>().npc(npc.name())?.goal.split_once('/')?;
    cx.component::<MapObject>(cx.named(place)?)?.properties().get("faces").ok()?
}

#[entity(extends(sprite: ImageSprite))]
impl Entity for Villager {
    fn on_attach(&mut self, cx: &mut Context) {
        self.follow_walk(cx);
        self.listen(cx, 0, |_, WalkOn, cx| {
            if let Some(npc) = cx.component_mut::<Npc>(cx.me()) {
                npc.set_stopped(false);
            }
        });
        cx.add_to(cx.me(), firelight(30.0).with_shadow_mask(0));
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        self.greet_hero(cx);
        self.follow_walk(cx);
        Activity::Awake
    }
}
