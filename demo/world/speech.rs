use footlight::prelude::*;

use crate::SIZE;
use crate::caption::Caption;
use crate::style::AMBER;

/// From the speaker's feet to the bottom of the words.
const HEIGHT: f32 = 28.0;
/// From the edges of the screen, where a room has its walls.
const MARGIN: f32 = 18.0;
const LETTERS_A_SECOND: f32 = 90.0;

/// Words over someone's head, above the dusk and always on screen.
pub struct Speech {
    caption: Caption,
    speaker: EntityId,
}

impl Speech {
    pub const NAME: &str = "speech";

    pub fn add(cx: &mut Context, speaker: EntityId, name: &str, words: &str, seconds: f32) {
        let mut caption = Caption::new(cx, &format!("{name}: {words}"), 8.0, Anchor::BOTTOM);
        caption.layout_mut().set_max_width(Some(SIZE.x - 3.0 * MARGIN));
        caption.layout_mut().set_color_at(0..name.len(), AMBER);
        caption.add_animation(Typewriter::new(LETTERS_A_SECOND));
        let speech = cx.add_to(cx.hud(), Self { caption, speaker });
        cx.set_name(speech, Self::NAME);
        cx.attach(speech, Delay::new(Said, seconds));
    }

    fn follow_speaker(&mut self, cx: &mut Context) {
        let Some(feet) = cx.world_position(self.speaker) else {
            cx.remove(cx.me());
            return;
        };
        let (room, plate) = (cx.viewport().safe_area().grown(-MARGIN), self.bounds());
        let place = cx.world_to_screen(feet - vec2(0.0, HEIGHT));
        self.set_position(place.max(room.min - plate.min).min(room.max - plate.max));
    }
}

struct Said;

#[entity(extends(caption: Caption))]
impl Entity for Speech {
    fn on_attach(&mut self, cx: &mut Context) {
        self.follow_speaker(cx);
        self.listen(cx, 0, |_, Said, cx| {
            cx.remove(cx.me());
            Propagation::Stop
        });
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        self.follow_speaker(cx);
        Activity::Awake
    }
}
