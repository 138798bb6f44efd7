use footlight::prelude::*;
use footlight::{Inspect, Light, Playback, Soundable, Transient};

use super::Hero;
use super::dusk::firelight;
use crate::night::Tally;
use crate::{flourishes, res, style};

const REACH: f32 = 22.0;
/// Lizards leave a hero alone who is this near to a lit one.
const SHELTER: f32 = 36.0;
const EARSHOT: f32 = 150.0;
const UNLIT_RADIUS: f32 = 36.0;
const LIT_RADIUS: f32 = 206.0;
const HEALING: f32 = 20.0;
const POINTS: u32 = 100;
/// Where the glass is, from the foot of the post.
const FLAME: Vec2 = vec2(0.0, -27.0);

/// A lamp on a post, which lights when the hero brings it enough embers, and heals them a little.
#[derive(Inspect)]
#[inspect(new = Self::new(false))]
pub struct Lantern {
    #[inspect(base)]
    sprite: ImageSprite,
    #[inspect(rename = "lit")]
    is_lit: bool,
    #[inspect(skip)]
    light: Option<Handle<Light>>,
}

impl Lantern {
    /// How many stand on the field.
    pub const COUNT: u32 = 5;

    pub(crate) fn new(is_lit: bool) -> Self {
        let sprite = style::pixel_art(res::LANTERN_PNG).with_grid(5, 1).with_anchor(Anchor::BOTTOM);
        Self { sprite, is_lit, light: None }
    }

    /// Whether it burns.
    pub fn is_lit(&self) -> bool {
        self.is_lit
    }

    pub(crate) fn shelters(&self, point: Vec2) -> bool {
        self.is_lit && self.position().distance(point) < SHELTER
    }

    fn burn(&mut self, cx: &mut Context) {
        self.is_lit = true;
        self.set_animation(
            ImageAnimation::new(1..5).with_frame_delay(0.12).with_trend(Trend::PingPong),
        );
        let flicker = Tween::fade_by(0.08, 0.45).eased(Easing::SineInOut).yoyo().forever();
        cx.add_to(cx.me(), style::glow(110.0).with_alpha(0.42).at(FLAME).with_animation(flicker));
        let crackle = Playback::new(res::sounds::CRACKLE_OGG).looping().with_range(REACH, EARSHOT);
        cx.attach(cx.me(), Soundable::playing(crackle));
    }
}

#[entity(extends(sprite: ImageSprite))]
impl Entity for Lantern {
    fn on_attach(&mut self, cx: &mut Context) {
        if self.is_lit || cx.recall(cx.me(), "lit") == Some(true) {
            self.burn(cx);
        }
        let light = firelight(if self.is_lit { LIT_RADIUS } else { UNLIT_RADIUS });
        // A snapshot would keep it halfway through its swell.
        self.light = Some(cx.transient(|cx| cx.add_to(cx.me(), light)));
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        if self.is_lit {
            return Activity::Asleep;
        }
        let is_near = Hero::is_within(REACH, self.position(), cx);
        let tally = cx.shared_mut::<Tally>();
        if is_near && tally.can_light() {
            tally.embers -= tally.night().cost;
            tally.lanterns_lit += 1;
            tally.score += POINTS;
            flourishes::burst(cx, self.position() + FLAME, 36);
            cx.audio().play(res::sounds::KINDLE_OGG);
            cx.remember(cx.me(), "lit", true);
            if let Some(health) = cx.named("hero").and_then(|id| cx.component_mut::<Health>(id)) {
                health.heal(HEALING);
            }
            self.burn(cx);
            let swell = Spring::new(
                LIT_RADIUS,
                |light: &Light| light.radius,
                |light, now| light.radius = now,
            );
            if let Some(light) = self.light.and_then(|light| cx.get_mut(light)) {
                light.add_animation(Transient::new(swell.with_frequency(1.0).with_damping(0.5)));
            }
        }
        Activity::Awake
    }
}
