//! What NPCs cost in a world of 100 areas, from five o'clock until they have all gone to dinner at six.

use footlight::prelude::*;
use footlight::{Assets, Factory, World, WorldPlan};

use crate::Outcome;
use crate::timing::milliseconds;
use crate::workload::median;

const COUNTS: [usize; 2] = [34, 10_000];
const AREAS_PER_SIDE: i32 = 10;
const CELLS_PER_SIDE: i32 = 48;
const PLACES_PER_AREA: usize = 16;
const WALLS_PER_AREA: usize = 40;
const ROUNDS: usize = 5;
/// An hour passes in a minute.
const SIX_O_CLOCK: usize = 3_600;
const FRAMES: usize = 2 * SIX_O_CLOCK;

/// Scattered walls, places between them, and a door on each side that has a neighbour.
fn map(x: i32, y: i32, random: &mut Random) -> String {
    let (side, middle) = (16 * CELLS_PER_SIDE, 8 * CELLS_PER_SIDE + 8);
    let mut objects = String::new();
    let sides = [
        ("east", "west", 1, 0),
        ("west", "east", -1, 0),
        ("south", "north", 0, 1),
        ("north", "south", 0, -1),
    ];
    for (name, opposite, across, down) in sides {
        if [x + across, y + down].iter().all(|at| (0..AREAS_PER_SIDE).contains(at)) {
            let [left, top] = [across, down].map(|way| (middle + way * side).clamp(8, side - 8));
            let to =
                format!("<property name='to' value='{},{}/{opposite}'/>", x + across, y + down);
            objects += &format!(
                "<object name='{name}' type='Door' x='{left}' y='{top}'><properties>{to}</properties></object>"
            );
        }
    }
    // Walls lie in the blocks of a grid of streets, and places at its crossings, so all can be reached.
    let mut crossing = || [(); 2].map(|()| 96 * random.below(CELLS_PER_SIDE as usize / 6));
    for place in 0..PLACES_PER_AREA {
        let [left, top] = crossing().map(|at| at + 8);
        objects += &format!("<object name='{place}' x='{left}' y='{top}'/>");
    }
    for _ in 0..WALLS_PER_AREA {
        let [left, top] = crossing().map(|at| at + 16);
        let solid = "<properties><property name='solid' type='bool' value='true'/></properties>";
        objects += &format!("<object x='{left}' y='{top}' width='64' height='64'>{solid}</object>");
    }
    let size = format!(
        "width='{CELLS_PER_SIDE}' height='{CELLS_PER_SIDE}' tilewidth='16' tileheight='16'"
    );
    format!("<map orientation='orthogonal' {size}><objectgroup>{objects}</objectgroup></map>")
}

/// Each works anywhere in the world, and dines anywhere else.
fn assets(npcs: usize) -> Assets {
    let mut random = Random::new(1);
    let areas = Vec::from_iter(
        (0..AREAS_PER_SIDE.pow(2)).map(|index| (index % AREAS_PER_SIDE, index / AREAS_PER_SIDE)),
    );
    let mut files = Vec::from_iter(
        areas.iter().map(|&(x, y)| (format!("{x},{y}.tmx"), map(x, y, &mut random))),
    );
    let mut place = || {
        let (x, y) = areas[random.below(areas.len())];
        format!("\"{x},{y}/{}\"", random.below(PLACES_PER_AREA))
    };
    let npcs = String::from_iter((0..npcs).map(|name| {
        let schedule =
            format!("\"06:00\": {}, \"18:00\": {}, \"22:00\": {}", place(), place(), place());
        format!("(name: \"{name}\", prefab: Group(), schedule: {{{schedule}}}),\n")
    }));
    let areas =
        String::from_iter(areas.iter().map(|(x, y)| format!("\"{x},{y}\": \"{x},{y}.tmx\",")));
    files.push((
        "world.ron".into(),
        format!("(starts_at: \"17:00\", areas: {{{areas}}}, npcs: [{npcs}])"),
    ));
    Assets::from_files(files)
}

/// The time of each frame, and how many were walking a second after six.
fn play(plan: &WorldPlan, assets: &Assets) -> Outcome<(Vec<f64>, usize)> {
    let (mut scene, world) = (Scene::new(), World::new(plan, Factory::new(assets.clone()))?);
    let (player, mut walking) = (scene.add(Sprite::new()), 0);
    scene.with_context(|cx| {
        cx.set_shared(world);
        cx.enter_area("5,5/0", player)
    })?;
    let times = Vec::from_iter((0..FRAMES).map(|frame| {
        if frame == SIX_O_CLOCK + 60 {
            walking = scene.with_context(|cx| {
                cx.shared::<World>().npcs().filter(|npc| npc.is_walking).count()
            });
        }
        milliseconds(|| scene.advance(1.0 / 60.0)).1
    }));
    Ok((times, walking))
}

pub fn report() -> Outcome<()> {
    println!(
        "| NPCs | Walking at 18:01 | Loading, ms | Median frame, ms | Worst frame, ms | Worst from 17:59 to 18:05, ms |"
    );
    println!("| --- | --- | --- | --- | --- | --- |");
    for count in COUNTS {
        let assets = assets(count);
        let (plan, loading) = milliseconds(|| assets.load::<WorldPlan>("world.ron"));
        let plan = plan?;
        let rounds = (0..ROUNDS).map(|_| play(&plan, &assets)).collect::<Outcome<Vec<_>>>()?;
        // Every round does the same work in each frame, so a frame's median leaves out the machine's hiccups.
        let of_frame = |frame: usize| {
            median(&mut Vec::from_iter(rounds.iter().map(|(times, _)| times[frame])))
        };
        let mut times = Vec::from_iter((0..FRAMES).map(of_frame));
        let [worst, at_six] = [&times[..], &times[SIX_O_CLOCK - 60..SIX_O_CLOCK + 300]]
            .map(|span| span.iter().copied().fold(0.0, f64::max));
        println!(
            "| {count} | {} | {loading:.0} | {:.3} | {worst:.2} | {at_six:.2} |",
            rounds[0].1,
            median(&mut times)
        );
    }
    Ok(())
}
