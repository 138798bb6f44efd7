use footlight::prelude::*;

use super::dusk::LightSource;
use super::{Hero, LANTERNS, Spark, Tally};
use crate::{res, style};

const REACH: f32 = 22.0;
const POINTS: u32 = 100;
/// Where the glass is, from the foot of the post.
const FLAME: Vec2 = vec2(0.0, -27.0);

/// A lamp on a post, which lights when the hero brings it enough embers.
pub struct Lantern {
    sprite: ImageSprite,
    /// `None` once it is lit.
    waiting_for: Option<Handle<Hero>>,
    /// Grows from 0 to 1 after it is lit.
    brightness: f32,
}

impl Lantern {
    /// The embers that one takes.
    pub const COST: u32 = 3;
    /// How many stand on the field.
    pub const COUNT: u32 = LANTERNS.len() as u32;

    pub(super) fn waiting_for(hero: Handle<Hero>) -> Self {
        Self { waiting_for: Some(hero), ..Self::lit() }
    }

    pub(crate) fn lit() -> Self {
        let sprite = style::pixel_art(res::LANTERN_PNG).with_grid(5, 1).with_anchor(Anchor::BOTTOM);
        Self { sprite, waiting_for: None, brightness: 0.0 }
    }

    /// Whether it burns.
    pub fn is_lit(&self) -> bool {
        self.waiting_for.is_none()
    }

    fn burn(&mut self, cx: &mut Context) {
        self.waiting_for = None;

        self.set_animation(ImageAnimation::new(1..5).frame_delay(0.12).trend(Trend::PingPong));
        self.add_animation(animate(|lantern: &mut Lantern, tick| {
            let unused = tick.dt() - (1.0 - lantern.brightness);
            lantern.brightness = (lantern.brightness + tick.dt()).min(1.0);
            if unused < 0.0 { Progress::Running } else { Progress::Finished { unused } }
        }));
        cx.add_to(cx.me(), style::glow(110.0).with_alpha(0.75).at(FLAME));
    }
}

#[entity(extends(sprite: ImageSprite), implements(LightSource))]
impl Entity for Lantern {
    fn on_attach(&mut self, cx: &mut Context) {
        if self.is_lit() {
            self.burn(cx);
        }
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        let Some(hero) = self.waiting_for else { return Activity::Asleep };
        let is_near = cx[hero].position().distance(self.position()) < REACH;
        let tally = cx.shared_mut::<Tally>();
        if is_near && tally.embers >= Self::COST {
            tally.embers -= Self::COST;
            tally.lanterns_lit += 1;
            tally.score += POINTS;
            Spark::burst(cx, self.position() + FLAME, 36);
            self.burn(cx);
        }
        Activity::Awake
    }
}

impl LightSource for Lantern {
    fn light_radius(&self) -> f32 {
        36.0 + 170.0 * self.brightness
    }
}
