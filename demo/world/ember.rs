use footlight::prelude::*;
use footlight::{Inspect, Playback};

use super::Hero;
use super::dusk::firelight;
use crate::night::Tally;
use crate::{flourishes, res, style};

const REACH: f32 = 13.0;
const POINTS: u32 = 10;
const FRAMES: usize = 6;

/// A flame that the hero gathers by walking into it.
#[derive(Inspect)]
#[inspect(new = Self::new())]
pub struct Ember {
    #[inspect(base)]
    sprite: ImageSprite,
}

impl Ember {
    pub(super) fn new() -> Self {
        let sprite = style::pixel_art(res::EMBER_PNG).with_grid(FRAMES as u32, 1);
        Self { sprite: sprite.with_anchor(Anchor::BOTTOM) }
    }
}

#[entity(extends(sprite: ImageSprite))]
impl Entity for Ember {
    fn on_attach(&mut self, cx: &mut Context) {
        self.add_animation(
            ImageAnimation::new(0..FRAMES).with_start_frame(cx.random().below(FRAMES)),
        );
        cx.add_to(cx.me(), style::glow(40.0).with_alpha(0.4).at(vec2(0.0, -5.0)));
        cx.add_to(cx.me(), flourishes::rising_sparks(2.0, 0.9).at(vec2(0.0, -9.0)));
        cx.add_to(cx.me(), firelight(44.0).with_shadow_mask(0));
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        if Hero::is_within(REACH, self.position(), cx) {
            let tally = cx.shared_mut::<Tally>();
            tally.embers += 1;
            tally.score += POINTS;
            // Each that the hero carries rings a tone higher, up to an octave.
            let pitch = ((tally.embers - 1).min(6) as f32 / 6.0).exp2();
            cx.audio().play(Playback::new(res::sounds::EMBER_WAV).with_pitch(0.75 * pitch));
            flourishes::burst(cx, self.position() - vec2(0.0, 6.0), 10);
            cx.remove(cx.me());
        }
        Activity::Awake
    }
}
