//! A small world for the tests of areas and NPCs.

use footlight::prelude::*;
use footlight::{Assets, Factory, World, WorldPlan};

use crate::support::*;

pub const CELL: f32 = 10.0;

/// `#` is a wall, and a letter is a place of that name. `doors` has letters, and where each leads.
pub fn map(rows: &[&str], doors: &[(char, &str)]) -> String {
    let (width, height) = (rows[0].len(), rows.len());
    let cells = Vec::from_iter(rows.concat().chars().map(|cell| u8::from(cell == '#').to_string()))
        .join(",");
    let letters = rows
        .concat()
        .into_bytes()
        .into_iter()
        .enumerate()
        .filter(|(_, byte)| byte.is_ascii_alphabetic());
    let objects = String::from_iter(letters.map(|(place, letter)| {
        let door = doors.iter().find(|(name, _)| *name == char::from(letter));
        let (class, to) = door.map_or(("", ""), |(_, to)| ("Door", to));
        let (x, y, name) = (place % width * 10, place / width * 10, char::from(letter));
        format!("<object id='{letter}' name='{name}' type='{class}' x='{x}' y='{y}' width='10' height='10'>
            <properties><property name='to' value='{to}'/></properties></object>")
    }));
    format!("<map orientation='orthogonal' width='{width}' height='{height}' tilewidth='10' tileheight='10'>
        <tileset firstgid='1' tilewidth='10' tileheight='10'><image source='wall.png'/></tileset>
        <layer name='Walls' width='{width}' height='{height}'><data encoding='csv'>{cells}</data>
          <properties><property name='solid' type='bool' value='true'/></properties></layer>
        <objectgroup name='Things'>{objects}</objectgroup></map>")
}

pub const FARM: [&str; 5] = [
    "a........D", //
    "..######..",
    "b.#c...#..",
    "..######..",
    "#########h",
];
/// The west and east halves are joined only by way of the inn.
pub const LANE: [&str; 3] = [
    "W......I#..J", //
    "........#...",
    "l.......#..e",
];
pub const INN: [&str; 2] = [
    "F....t", //
    "B.....",
];

/// One minute passes in each second, from 17:50.
pub fn assets(npcs: &str) -> Assets {
    let world = format!(
        "(starts_at: \"17:50\",\nareas: {{\"farm\": \"farm.tmx\", \"lane\": \"lane.tmx\", \"inn\": \"inn.tmx\"}},\nnpcs: [{npcs}])"
    );
    assets_with_world(world.as_bytes())
}

pub fn assets_with_world(world: &[u8]) -> Assets {
    let farm = map(&FARM, &[('D', "lane/W")]);
    let lane = map(&LANE, &[('W', "farm/D"), ('I', "inn/F"), ('J', "inn/B")]);
    let inn = map(&INN, &[('F', "lane/I"), ('B', "lane/J")]);
    Assets::from_files([
        ("world.ron", world),
        ("farm.tmx", farm.as_bytes()),
        ("lane.tmx", lane.as_bytes()),
        ("inn.tmx", inn.as_bytes()),
        ("wall.png", &png(&plain_image(10, 10, RED))),
    ])
}

/// One who walks a cell in each second.
pub fn npc(name: &str, schedule: &str) -> String {
    format!("(name: \"{name}\", prefab: Group(), speed: 10, schedule: {{{schedule}}}),")
}

pub fn world(assets: &Assets) -> footlight::Result<World> {
    World::new(assets.load::<WorldPlan>("world.ron")?, Factory::new(assets.clone()))
}

pub fn visiting(assets: &Assets, place: &str) -> Harness {
    let mut game = Harness::new(empty_app().with_shared(world(assets).unwrap()));
    game.with_context(|cx| {
        let hero = cx.add(Sprite::new());
        cx.set_name(hero, "hero");
    });
    go(&mut game, place);
    game
}

pub fn go(game: &mut Harness, place: &str) {
    game.with_context(|cx| cx.enter_area(place, cx.named("hero").unwrap()).unwrap());
}

pub fn middle(x: u8, y: u8) -> Vec2 {
    (vec2(x.into(), y.into()) + 0.5) * CELL
}

pub fn ask<R>(game: &mut Harness, question: impl FnOnce(&World) -> R) -> R {
    game.with_context(|cx| question(cx.shared()))
}

pub fn whereabouts(game: &mut Harness, name: &str) -> (String, Vec2) {
    ask(game, |world| world.npc(name).map(|npc| (npc.area.into(), npc.position)).unwrap())
}
