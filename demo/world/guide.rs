use footlight::prelude::*;
use footlight::{Inspect, World};

use super::{Ember, FIELD, Hero, Lantern};
use crate::night::Tally;
use crate::style::{AMBER, INK};

const ORBIT: f32 = 26.0;
/// An ember that is nearer is on screen, and needs no pointing out.
const PLAIN_SIGHT: f32 = 110.0;

/// Where the hero is, and the nearest ember or dark lantern to go to.
pub fn next_errand(cx: &Context) -> Option<(Vec2, Vec2)> {
    let hero = cx.find::<Hero>("hero")?.position();
    let nearer = |a: &Vec2, b: &Vec2| a.distance(hero).total_cmp(&b.distance(hero));
    let goal = if cx.shared::<Tally>().can_light() {
        let dark = cx.all::<Lantern>().filter(|(_, lantern)| !lantern.is_lit());
        dark.map(|(_, lantern)| lantern.position()).min_by(nearer)
    } else {
        cx.all::<Ember>().map(|(_, ember)| ember.position()).min_by(nearer)
    };
    Some((hero, goal?))
}

/// An arrow beside the hero, which points at the next errand.
#[derive(Inspect)]
#[inspect(new = Self::new())]
pub struct Guide {
    #[inspect(base)]
    arrow: ShapeSprite,
}

impl Guide {
    pub fn new() -> Self {
        let corners = [(5.0, 0.0), (-4.0, 5.0), (-2.0, 0.0), (-4.0, -5.0)].map(Vec2::from);
        let arrow = ShapeSprite::new(Outline::polygon(corners));
        Self { arrow: arrow.with_fill(AMBER).with_stroke(Stroke::new(1.0, INK)) }
    }
}

#[entity(extends(arrow: ShapeSprite))]
impl Entity for Guide {
    // The hero moves in steps too, so the two are drawn together between them.
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        let least = if cx.shared::<Tally>().can_light() { ORBIT } else { PLAIN_SIGHT };
        let errand = next_errand(cx).filter(|(hero, goal)| {
            hero.distance(*goal) > least && cx.shared::<World>().area() == Some(FIELD)
        });
        if let Some((hero, goal)) = errand {
            let way = (goal - hero).normalize();
            let turn = Vec2::from_angle(self.rotation()).angle_to(way);
            if !self.is_visible() || turn.abs() > 0.5 {
                cx.skip_interpolation(cx.me());
            }
            self.set_position(hero - vec2(0.0, 9.0) + way * ORBIT);
            self.rotate(turn);
        }
        self.set_visible(errand.is_some());
        Activity::Awake
    }
}
