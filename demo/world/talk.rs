//! What the villagers say, which assets/text/villagers.ink decides.

use footlight::prelude::*;
use footlight::{Story, World};

use crate::night::Tally;
use crate::res;

/// The story, and what it can ask of the game.
pub fn story() -> footlight::Result<Story> {
    Ok(Story::load(&res::all(), "text/villagers.ink")?
        .with_query("tr", |id: String, cx| cx.tr(&id))
        .with_query("is_at_supper", |(), cx| cx.shared::<World>().area() == Some("inn"))
        .with_query("lanterns_lit", |(), cx| cx.shared::<Tally>().lanterns_lit))
}

pub(super) fn greeting(speaker: &str, cx: &mut Context) -> footlight::Result<String> {
    let (mut story, mut words) = (cx.story(), String::new());
    story.set("speaker", speaker)?;
    story.go_to("greeting")?;
    while let Some(line) = story.next_line()? {
        words += line.markup().text();
    }
    Ok(words)
}
