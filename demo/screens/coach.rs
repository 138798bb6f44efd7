use footlight::World;
use footlight::prelude::*;

use crate::caption::Caption;
use crate::night::Tally;
use crate::world::{FIELD, Hero};

/// Teaches one thing at a time, and waits until the player has done it.
pub struct Coach {
    caption: Caption,
    has_walked: bool,
    has_run: bool,
}

impl Coach {
    pub fn new(cx: &Context) -> Self {
        Self { caption: Caption::new(cx, "", 10.0, Anchor::TOP), has_walked: false, has_run: false }
    }

    fn lesson(&self, tally: Tally, cx: &Context) -> Option<&'static str> {
        if cx.shared::<World>().area() != Some(FIELD) {
            return None;
        }
        match (tally.nights_won, tally.lanterns_lit) {
            (0, 0) if !self.has_walked => Some("hint-walk"),
            (0, 0) if tally.can_light() => Some("hint-light"),
            (_, 0) if !tally.can_light() => Some("hint-gather"),
            (0, 1) => Some("hint-shelter"),
            (0, 2..4) if !self.has_run => Some("hint-run"),
            _ => None,
        }
    }
}

#[entity(extends(caption: Caption))]
impl Entity for Coach {
    fn update(&mut self, cx: &mut Context) -> Activity {
        let is_walking = cx.find::<Hero>("hero").is_some_and(Hero::is_walking);
        self.has_walked |= is_walking;
        self.has_run |= is_walking && cx.controls().is_down("run");

        let tally = *cx.shared::<Tally>();
        let lesson = self.lesson(tally, cx);
        let words = lesson.map(|key| cx.tr_with(key, &[("cost", tally.night().cost.into())]));
        self.set_text(words.unwrap_or_default());
        Activity::Awake
    }
}
