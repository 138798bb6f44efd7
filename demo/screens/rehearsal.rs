//! What the editor plays a map or a prefab in: a night that nothing is saved of, and that never ends.

use footlight::prelude::*;
use footlight::{Factory, TiledMap};
use footlight_lua::Scripts;

use crate::saved_game::SavedGame;
use crate::world;

/// Where a prefab stands, from the hero.
const IN_SIGHT: Vec2 = vec2(48.0, 0.0);

/// The screen that plays a file, given its path.
pub fn rehearse(file: &str) -> Option<Box<dyn Screen>> {
    let file = file.to_owned();
    Some(Box::new(move |cx: &mut Context| {
        let factory = cx.service::<Scripts>().expect("the app has them").factory().clone();
        bring_on(&file, &factory, cx).unwrap_or_else(|error| cx.fail(error));
    }))
}

fn bring_on(file: &str, factory: &Factory, cx: &mut Context) -> footlight::Result<()> {
    world::populate(&SavedGame::default(), factory, cx)?;
    let hero = cx.named("hero").expect("it has just been added");
    let Some(area) = file.strip_prefix("maps/").and_then(|name| name.strip_suffix(".tmx")) else {
        let place = cx[hero].expect::<dyn Transformable>().position() + IN_SIGHT;
        cx.spawn(&factory.load(file)?, cx.parent(hero).unwrap_or(cx.root()), place);
        return Ok(());
    };
    let map: TiledMap = factory.assets().load(file)?;
    let has = |name: &&str| map.objects().any(|object| object.name() == *name);
    // The error for a map with none of these asks for an entrance.
    let place = ["start", "entrance", "inn step"].into_iter().find(has).unwrap_or("entrance");
    cx.enter_area(&format!("{area}/{place}"), hero)
}
