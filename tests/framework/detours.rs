//! NPCs go round what stands in their way, in areas that are loaded and in those that are not.

use footlight::glam::ivec2;
use footlight::prelude::*;
use footlight::{Assets, GoalUnreachable, Npc, SavedWorld, Tile, TileMap};

use crate::support::*;
use crate::village::*;

/// From `a` to `D` is eight cells along the top, and twelve by the bottom.
const YARD: [&str; 3] = [
    "a...g...D", //
    ".#######.",
    "p........",
];
const HUT: [&str; 1] = ["W..t"];
/// A cell on the top way, and on the bottom one.
const TOP: (u8, u8) = (4, 0);
const BOTTOM: (u8, u8) = (4, 2);
const BOX: &str = "Group(components: [Collider(shape: Rect(0, 0, 10, 10), solid: true)])";

/// `class` is that of the object `g`, and the start of its properties.
fn yard(class: &str, prefab: &str) -> Assets {
    let yard = map(&YARD, &[('D', "hut/W")]).replace(
        "name='g' type='' x='40' y='0' width='10' height='10'>
            <properties><property name='to' value=''/>",
        &format!("name='g' x='40' y='0' width='10' height='10' {class}"),
    );
    with_yard(&yard, prefab)
}

/// Ada sets out for the hut after 10 seconds. `prefab` makes the objects of class `Gate`.
fn with_yard(yard: &str, prefab: &str) -> Assets {
    let ada = npc("Ada", r#""06:00": "yard/a", "18:00": "hut/t", "20:00": "yard/a""#);
    let areas = r#"{"yard": "yard.tmx", "hut": "hut.tmx"}"#;
    let world = format!("(starts_at: \"17:50\", areas: {areas}, npcs: [{ada}])");
    let hut = map(&HUT, &[('W', "yard/D")]);
    let texts = [
        ("world.ron", &*world),
        ("yard.tmx", yard),
        ("hut.tmx", &hut),
        ("prefabs/gate.ron", prefab),
    ];
    files(&texts, &[("wall.png", plain_image(10, 10, RED))])
}

fn with_gate(prefab: &str) -> Assets {
    yard("type='Gate'><properties>", prefab)
}

fn open_yard() -> Assets {
    with_gate("Group()")
}

fn set_wall((x, y): (u8, u8), is_there: bool, game: &mut Harness) {
    let (cell, tile) = (ivec2(x.into(), y.into()), is_there.then(|| Tile::new(0)));
    game.with_context(|cx| cx.find_mut::<TileMap>("Walls").unwrap().set_tile(cell, tile));
}

fn put_box((x, y): (u8, u8), game: &mut Harness) -> Handle<Sprite> {
    game.with_context(|cx| {
        let solid = cx.add_to(cx.named("Things").unwrap(), Sprite::new().at(middle(x, y)));
        cx.attach(solid, square().solid());
        solid
    })
}

fn square() -> Collider {
    Collider::new(Shape::rect(Rect::centered(Vec2::ZERO, Vec2::splat(CELL))))
}

fn remove(name: &str, game: &mut Harness) {
    game.with_context(|cx| cx.remove(cx.named(name).unwrap()));
}

fn reports(game: &mut Harness) -> Log {
    let log = Log::default();
    let heard = log.clone();
    game.with_context(|cx| {
        cx.listen_to(cx.root(), 0, move |lost: &mut GoalUnreachable, _| heard.note(&lost.place))
    });
    log
}

/// The cells of the yard that Ada is in over some seconds, in which she never jumps.
fn walk(seconds: f32, game: &mut Harness) -> Vec<(u8, u8)> {
    let (mut cells, mut last) = (Vec::new(), whereabouts(game, "Ada"));
    for _ in 0..(seconds / FRAME).round() as u32 {
        game.advance(FRAME);
        let now = whereabouts(game, "Ada");
        assert!(
            now.0 != last.0 || now.1.distance(last.1) < CELL * FRAME + 1e-3,
            "{last:?} {now:?}"
        );
        cells.extend((now.0 == "yard").then_some(((now.1.x / CELL) as u8, (now.1.y / CELL) as u8)));
        last = now;
    }
    cells.dedup();
    cells
}

#[track_caller]
fn assert_arrives_by(way: (u8, u8), game: &mut Harness) {
    let cells = walk(35.0, game);
    assert_eq!([TOP, BOTTOM].map(|cell| cells.contains(&cell)), [way == TOP, way == BOTTOM]);
    assert_eq!(whereabouts(game, "Ada"), ("hut".into(), middle(3, 0)));
}

/// The game as it is once it has been saved as text, and restored in a new world.
fn reopened(game: &mut Harness, assets: &Assets) -> Harness {
    restored(&serde_json::to_string(&game.with_context(|cx| cx.save_world())).unwrap(), assets)
}

fn restored(save: &str, assets: &Assets) -> Harness {
    let saved: SavedWorld = serde_json::from_str(save).unwrap();
    let mut game = visiting(assets, "hut/t");
    game.with_context(|cx| cx.restore_world(&saved, cx.named("hero").unwrap())).unwrap();
    game
}

#[test]
fn a_prefabs_solid_collider_is_walked_round_alike_whether_its_area_is_loaded_or_not() {
    let nested = "Group(scale: (2, 2), children: [Group(position: (2.5, 2.5),
        components: [Collider(shape: Circle(radius: 2), solid: true)])])";
    let body = "Group(components: [Body(kind: Fixed, shape: Rect(0, 0, 10, 10), sensor: false)])";
    for (prefab, way) in [
        (BOX, BOTTOM),
        (nested, BOTTOM),
        (&BOX.replace("true", "false"), TOP),
        (body, BOTTOM),
        (&body.replace("false", "true"), TOP),
    ] {
        let assets = with_gate(prefab);
        let [mut seen, mut unseen] = ["yard/p", "hut/t"].map(|place| visiting(&assets, place));
        for _ in 0..60 {
            [&mut seen, &mut unseen].into_iter().for_each(|game| game.advance(0.5));
            assert_eq!(whereabouts(&mut seen, "Ada"), whereabouts(&mut unseen, "Ada"));
        }
        assert_arrives_by(way, &mut visiting(&assets, "hut/t"));
    }
}

#[test]
fn what_is_put_in_the_way_is_walked_round_also_by_one_who_has_set_out() {
    let changes: [fn(&mut Harness); 4] = [
        |game| set_wall(TOP, true, game),
        |game| _ = put_box(TOP, game),
        |game| game.with_context(|cx| cx.attach(cx.named("g").unwrap(), square().solid())),
        |game| {
            let pushed = put_box((4, 1), game);
            game.advance(0.1);
            game.with_context(|cx| cx[pushed].set_position(middle(4, 0)));
        },
    ];
    for (change, seconds) in changes.into_iter().flat_map(|change| [(change, 1.0), (change, 11.5)])
    {
        let mut game = visiting(&open_yard(), "yard/p");
        game.advance(seconds);
        change(&mut game);
        assert_arrives_by(BOTTOM, &mut game);
    }
}

#[test]
fn a_way_that_is_cleared_is_taken_also_after_leaving_and_after_a_restore() {
    let solid_object = "><properties><property name='solid' type='bool' value='true'/>";
    let open_gate: fn(&mut Harness) = |game| {
        game.with_context(|cx| cx.detach::<Collider>(cx.named("g").unwrap()));
    };
    for (assets, clear) in [
        (with_gate(BOX), open_gate),
        (with_gate(BOX), |game| remove("g", game)),
        (yard(solid_object, ""), |game| remove("g", game)),
    ] {
        for (leaves, restores) in [(false, false), (true, false), (true, true)] {
            let mut game = visiting(&assets, "yard/p");
            game.advance(2.0);
            clear(&mut game);
            if leaves {
                go(&mut game, "hut/t");
            }
            let mut game = if restores { reopened(&mut game, &assets) } else { game };
            assert_arrives_by(TOP, &mut game);
        }
    }
}

#[test]
fn an_area_keeps_its_edited_tiles_in_the_way_but_not_what_went_with_its_entities() {
    let assets = open_yard();
    let mut game = visiting(&assets, "yard/p");
    set_wall(TOP, true, &mut game);
    put_box(BOTTOM, &mut game);
    game.advance(1.0);
    go(&mut game, "hut/t");
    assert_arrives_by(BOTTOM, &mut reopened(&mut game, &assets));
    assert_arrives_by(BOTTOM, &mut game);
}

/// It must open in every later release. The object `g` has been moved to the bottom way.
const SAVE: &str = r#"{"version":1,"minutes":1075.0,"player":["hut",35.0,5.0],
    "npcs":{"places":{"Ada":["yard",5.0,5.0]},"gone":[]},
    "areas":{"yard":{"removed":[],"tiles":[],"tilesets":[["",0]],"values":{},
    "solids":[[103,[[[[40.0,20.0],[50.0,20.0],[50.0,30.0],[40.0,30.0]],0.0]]]]}}}"#;

#[test]
fn a_save_has_where_an_objects_solids_were_left() {
    assert_arrives_by(TOP, &mut restored(SAVE, &with_gate(BOX)));
    let on_top = SAVE.replace(",20.0]", ",0.0]").replace(",30.0]", ",10.0]");
    assert_arrives_by(BOTTOM, &mut restored(&on_top, &open_yard()));
}

#[test]
fn with_no_way_left_she_stands_and_says_so_once_and_goes_on_when_one_opens() {
    let mut game = visiting(&open_yard(), "yard/p");
    let log = reports(&mut game);
    game.advance(12.0);
    [TOP, BOTTOM].into_iter().for_each(|cell| set_wall(cell, true, &mut game));
    assert_eq!(walk(5.0, &mut game), [(2, 0)]);
    // This changes the yard, and opens nothing.
    set_wall((6, 1), false, &mut game);
    assert_eq!((walk(5.0, &mut game), log.take()), (vec![(2, 0)], "hut/t".into()));

    set_wall((3, 1), false, &mut game);
    set_wall(BOTTOM, false, &mut game);
    assert_eq!(walk(3.4, &mut game), [(2, 0), (3, 0), (3, 1), (3, 2)]);
    assert_arrives_by(BOTTOM, &mut game);
    assert_eq!(log.take(), "");
}

#[test]
fn a_door_is_shut_by_removing_it_or_by_covering_it_on_either_side() {
    type Shut = fn(&mut Harness);
    let ways: [(&str, Shut); 4] = [
        ("yard/p", |game| remove("D", game)),
        ("yard/p", |game| _ = put_box((8, 0), game)),
        ("yard/p", |game| set_wall((8, 0), true, game)),
        ("hut/t", |game| _ = put_box((0, 0), game)),
    ];
    for ((place, shut), seconds) in ways.into_iter().flat_map(|way| [(way, 1.0), (way, 12.0)]) {
        let mut game = visiting(&open_yard(), place);
        let log = reports(&mut game);
        game.advance(seconds);
        shut(&mut game);
        assert_eq!((walk(30.0, &mut game).len(), log.take()), (1, "hut/t".into()));
        assert_eq!(whereabouts(&mut game, "Ada").0, "yard");
    }

    let assets = open_yard();
    let mut game = visiting(&assets, "yard/p");
    remove("D", &mut game);
    go(&mut game, "hut/t");
    for game in [&mut reopened(&mut game, &assets), &mut game] {
        game.advance(30.0);
        assert_eq!(whereabouts(game, "Ada"), ("yard".into(), middle(0, 0)));
    }
}

#[test]
fn one_who_is_spoken_to_while_her_way_is_blocked_stands_and_then_goes_round() {
    let mut game = visiting(&open_yard(), "yard/p");
    let hold = |is_stopped, game: &mut Harness| {
        game.with_context(|cx| {
            cx.component_mut::<Npc>(cx.named("Ada").unwrap()).unwrap().set_stopped(is_stopped)
        })
    };
    game.advance(12.0);
    hold(true, &mut game);
    set_wall(TOP, true, &mut game);
    assert_eq!(walk(3.0, &mut game), [(2, 0)]);
    hold(false, &mut game);
    assert_arrives_by(BOTTOM, &mut game);
}

#[test]
fn neither_the_player_nor_an_npc_is_in_the_way() {
    let mut game = visiting(&open_yard(), "yard/g");
    game.with_context(|cx| {
        ["hero", "Ada"].map(|name| cx.attach(cx.named(name).unwrap(), square().solid()))
    });
    // She has eight cells to go, and then three.
    game.advance(20.0);
    assert_near(whereabouts(&mut game, "Ada").1, middle(2, 0));
}

#[test]
fn what_moves_by_itself_is_in_the_way_only_while_its_area_is_loaded() {
    let assets = with_gate(&BOX.replace("Group", "MovingGroup"));
    assert_arrives_by(BOTTOM, &mut visiting(&assets, "yard/p"));
    let mut game = visiting(&assets, "yard/p");
    game.advance(1.0);
    go(&mut game, "hut/t");
    assert_arrives_by(TOP, &mut game);
}

#[test]
fn a_gate_across_a_door_in_a_wall_shuts_it_until_it_is_taken_away() {
    let in_wall =
        "<layer name='House' width='9' height='1'><data encoding='csv'>0,0,0,0,0,0,0,0,1</data>
        <properties><property name='solid' type='bool' value='true'/></properties></layer></map>";
    let yard = map(&["a.......D"], &[('D', "hut/W")]).replace("</map>", in_wall);
    let mut game = visiting(&with_yard(&yard, ""), "yard/a");
    let gate = put_box((8, 0), &mut game);
    game.with_context(|cx| {
        cx[gate].set_transform(
            Transform::IDENTITY.with_position(vec2(81.0, 5.0)).with_scale(vec2(0.2, 1.0)),
        )
    });
    assert_eq!(walk(15.0, &mut game), [(0, 0)]);
    game.with_context(|cx| cx.remove(gate));
    game.advance(12.0);
    assert_eq!(whereabouts(&mut game, "Ada"), ("hut".into(), middle(3, 0)));
}

#[test]
fn a_wall_between_two_doors_is_walked_round_by_one_who_only_passes_through() {
    let lane = map(&["W.......I", ".#######.", "l........"], &[('W', "farm/D"), ('I', "inn/F")]);
    let ada = npc("Ada", r#""06:00": "farm/a", "18:00": "inn/t""#);
    let areas = r#"{"farm": "farm.tmx", "yard": "lane.tmx", "inn": "inn.tmx"}"#;
    let texts = [
        ("world.ron", &*format!("(starts_at: \"17:50\", areas: {areas}, npcs: [{ada}])")),
        ("farm.tmx", &map(&["a..D"], &[('D', "yard/W")])),
        ("lane.tmx", &lane),
        ("inn.tmx", &map(&["Ft"], &[])),
    ];
    let mut game = visiting(&files(&texts, &[("wall.png", plain_image(10, 10, RED))]), "yard/l");
    // She is on her way, in another area.
    game.advance(11.0);
    set_wall(TOP, true, &mut game);
    let cells = walk(20.0, &mut game);
    assert!(cells.contains(&BOTTOM) && !cells.contains(&TOP), "{cells:?}");
    assert_eq!(whereabouts(&mut game, "Ada"), ("inn".into(), middle(1, 0)));
}

#[test]
fn nobody_steps_into_a_wall_however_walls_come_and_go() {
    let mut rows = [".............."; 12];
    (rows[0], rows[11]) = ("a.............", ".............D");
    for seed in 0..8 {
        let mut game = visiting(&with_yard(&map(&rows, &[('D', "hut/W")]), ""), "yard/a");
        let (mut random, mut walls) = (Random::new(seed), Vec::new());
        for _ in 0..200 {
            let here = whereabouts(&mut game, "Ada").1;
            let cell = (random.below(14) as u8, random.below(12) as u8);
            if middle(cell.0, cell.1).distance(here) > 1.5 * CELL {
                set_wall(cell, true, &mut game);
                walls.push(cell);
            }
            if walls.len() > 50 {
                let old = walls.remove(0);
                set_wall(old, walls.contains(&old), &mut game);
            }
            let cells = walk(0.25, &mut game);
            assert!(cells.iter().all(|cell| !walls.contains(cell)), "{cells:?} with seed {seed}");
        }
        walls.into_iter().for_each(|cell| set_wall(cell, false, &mut game));
        game.advance(30.0);
        assert_eq!(whereabouts(&mut game, "Ada"), ("hut".into(), middle(3, 0)));
    }
}

#[test]
fn a_wall_parts_an_area_wherever_it_stands_in_a_long_row() {
    for x in [1, 63, 64, 65, 127, 128, 148] {
        let row = format!("a{}D", ".".repeat(148));
        let mut game = visiting(&with_yard(&map(&[&row], &[('D', "hut/W")]), ""), "yard/a");
        set_wall((x, 0), true, &mut game);
        assert_eq!(walk(12.0, &mut game), [(0, 0)]);
        set_wall((x, 0), false, &mut game);
        assert_eq!(walk(2.0, &mut game), [(0, 0), (1, 0), (2, 0)]);
    }
}
